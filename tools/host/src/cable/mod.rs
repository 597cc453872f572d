//! The desktop's ways out for a serial cable: TCP, a room's WebSocket, and the host's own ports.

mod address;
#[cfg(feature = "serial")]
mod device;
mod discovery;
mod options;
mod tcp;
mod web_socket;

pub(crate) use discovery::HostList;
pub use options::CableOptions;
pub(crate) use options::random;
