//! A virtual PC, driven like a coroutine.
//!
//! The program owns its control flow, so it needs a stack of its own. It runs only between an
//! [`Order`] and the [`Output`] that answers it. The caller keeps the window and the trace, and
//! can finish both even if the program panics or stops touching the bus.

mod bus;
pub mod coroutine;
pub(crate) mod disk;
mod host;
mod order;
mod output;
pub mod thread;

pub use bus::BusLine;
pub use order::{FULL_RASTER, Launch, Monitor, Order};
pub use output::{Contents, Ending, Event, FileAccess, FrameRecord, Output};

use coroutine::{Coroutine, Request};

/// A machine that waits for orders.
pub struct Machine {
    program: Box<dyn Coroutine>,
    output: Box<Output>,
}

impl Machine {
    /// A machine at power-on.
    pub fn new(launch: Launch) -> Machine {
        let spawn = coroutine::installed().unwrap_or(thread::spawn);
        let task = Box::new(|first, caller| host::serve(launch, first, caller));
        Machine { program: spawn(task), output: Box::default() }
    }

    /// What it has put out.
    pub fn output(&self) -> &Output {
        &self.output
    }

    /// The sound of its last order, which has already been hashed.
    pub(crate) fn sound_mut(&mut self) -> &mut [[i16; 2]] {
        &mut self.output.sound
    }

    /// Carries out an order, unless the program has ended.
    pub fn run(&mut self, order: Order) {
        self.resume(Some(order));
    }

    /// Unwinds the program, which may still print and use files.
    pub fn stop(&mut self) {
        self.resume(None);
    }

    fn resume(&mut self, order: Option<Order>) {
        self.output.begin_order();
        if self.output.ending.is_some() {
            return;
        }
        let (now, frames) = (self.output.now, self.output.frames);
        let stuck = Output { now, frames, ending: Some(Ending::Stuck), ..Output::default() };
        let output = std::mem::replace(&mut self.output, Box::new(stuck));
        if let Some(output) = self.program.resume(Request { order, output }) {
            self.output = output;
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.stop();
    }
}
