//! The cards' drivers, which carry out the voices' orders.

mod blaster;
mod dma;
mod gus;
mod gus_memory;
mod mixer;
mod output;

pub use blaster::Blaster;
pub use gus::Gus;
pub use output::Output;
