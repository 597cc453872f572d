//! `vhw serve`: rooms, in which two callers meet over WebSockets, and a static site.
//!
//! `docs/rooms.md` has the limits and the messages. This crate serves the `vhw` command, and may
//! change with it.

mod call;
mod limits;
mod rooms;
mod server;
mod site;

pub use server::{Options, Server};
