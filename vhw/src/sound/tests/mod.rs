//! A test a behaviour for each chip, with values from its data sheet, and what holds for them all.

mod bench;
mod blaster;
mod dma;
mod gus;
mod midi;
mod opl;
mod properties;
mod speaker;
