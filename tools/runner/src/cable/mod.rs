//! Serial cables: what the UART of each machine in a run is plugged into.

mod null_modem;
mod plug;
mod protocol;
#[cfg(test)]
mod tests;

pub use null_modem::{Faults, MILLION, NullModem};
pub use plug::Cable;
pub use protocol::Protocol;
