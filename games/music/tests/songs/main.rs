//! Files made here byte by byte, played and measured.

mod formats;
mod playing;
mod support;
