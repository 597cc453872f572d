//! The rules against the manual.
