//! The files of the vhw games, embedded.

include!(concat!(env!("OUT_DIR"), "/files.rs"));
