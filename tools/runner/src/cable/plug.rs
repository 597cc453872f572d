//! What a run asks of a cable.

use anyhow::Result;
use vhw::Nanos;
use vhw::host::Signal;

/// A cable, as a run sees it. Machines are numbered from 0.
pub trait Cable {
    /// A machine has put a signal on the cable.
    fn send(&mut self, machine: usize, time: Nanos, signal: Signal);

    /// Takes the signals on their way to a machine, which has the earliest of `clocks`, with the
    /// times at which they arrive. A time already past means now. A machine that has finished
    /// reads `Nanos::MAX`.
    fn receive(&mut self, machine: usize, clocks: &[Nanos]) -> Vec<(Nanos, Signal)>;

    /// How far that machine may then run before it is asked again. It must be later than its clock.
    fn horizon(&self, machine: usize, clocks: &[Nanos]) -> Nanos;

    /// Whether it leads out of this process, so that even a headless run keeps real time.
    fn is_live(&self) -> bool;

    /// What it is waiting for, if it has no other end yet.
    fn waiting(&self) -> Option<&str> {
        None
    }

    /// Fails if the other end has refused it for good, which ends the run.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Adds any sound of its own to that of machine 0. No trace has it.
    fn mix(&mut self, _sound: &mut [[i16; 2]]) {}
}
