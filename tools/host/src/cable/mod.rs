//! Serial cables that lead out of this process.

#[cfg(feature = "serial")]
mod device;
mod live;
mod options;
mod tcp;
mod transport;

pub use options::CableOptions;
