//! Keeping a run that nobody asked to record.

use super::header::{Header, Keeps};
use super::recorder::Recorder;
use crate::machine::Output;
use crate::sink::Sink;
use anyhow::Result;
use std::cell::RefCell;
use std::rc::Rc;
use vhw::host::Input;
use vhw::{Nanos, SECOND};

/// A shorter run is a look at the title, and does not take the place of a game to be continued.
pub const WORTH_CONTINUING: Nanos = 5 * SECOND;
const IN_MEMORY: &str = "memory takes every write";

/// A trace of inputs only, in memory, which costs next to nothing. Clones share it, so one can be
/// the run's sink.
#[derive(Clone)]
pub struct Journal(Rc<RefCell<Recorder<Vec<u8>>>>);

impl Journal {
    /// An empty one, for a run that is at power-on.
    pub fn new(header: &Header) -> Journal {
        let recorder = Recorder::new("the journal", Vec::new(), &header.keeping(Keeps::InputsOnly));
        Journal(Rc::new(RefCell::new(recorder.expect(IN_MEMORY))))
    }

    /// The run so far, as the bytes of a trace.
    pub fn snapshot(&self) -> Vec<u8> {
        self.0.borrow_mut().snapshot().expect(IN_MEMORY)
    }
}

impl Sink for Journal {
    fn input(&mut self, machine: usize, time: Nanos, input: Input) {
        self.0.borrow_mut().input(machine, time, input);
    }

    fn output(&mut self, machine: usize, output: &Output) -> Result<()> {
        self.0.borrow_mut().output(machine, output)
    }
}
