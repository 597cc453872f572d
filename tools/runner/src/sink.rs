//! Whatever takes down what a run does: a trace, a WAV file, the terminal.

use crate::machine::{Ending, Output};
use anyhow::Result;
use vhw::Nanos;
use vhw::host::Input;

bitflags::bitflags! {
    /// What a machine must work out for a sink.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Needs: u8 {
        /// Its pictures.
        const PICTURE = 1;
        /// Its sound.
        const SOUND = 2;
        /// The hashes of both.
        const HASHES = 4;
        /// What each voice is playing.
        const VOICES = 8;
        /// Its bus traffic.
        const BUS = 16;
        /// An output after every frame, since one holds only its last picture.
        const EACH_FRAME = 32;
    }
}

/// Is shown all that goes into and comes out of a run's machines, which are numbered from 0.
pub trait Sink {
    /// What it needs of a machine.
    fn needs(&self, _machine: usize) -> Needs {
        Needs::empty()
    }

    /// A machine has been given an input, which will happen at `time`.
    fn input(&mut self, _machine: usize, _time: Nanos, _input: Input) {}

    /// A machine has carried out an order. An error ends the run.
    fn output(&mut self, machine: usize, output: &Output) -> Result<()>;

    /// The run is over.
    fn finish(&mut self, _endings: &[Ending]) -> Result<()> {
        Ok(())
    }
}
