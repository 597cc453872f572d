//! Serial cables: what the UART of each machine in a run is plugged into.
//!
//! A [`NullModem`] joins two machines in one run. A [`LiveCable`] leads elsewhere, through a
//! [`Transport`]: a host's own, a [`room::Room`], or a [`Modem`] in front of either.

mod live;
mod modem;
mod null_modem;
mod plug;
mod protocol;
pub mod room;
#[cfg(test)]
mod tests;
mod transport;

pub use live::LiveCable;
pub use modem::Modem;
pub use null_modem::{Faults, MILLION, NullModem};
pub use plug::Cable;
pub use protocol::Protocol;
pub use transport::{OUTPUT_LIMIT, Refusal, Transport};
