//! The seam behind which a host suspends a program. A desktop uses a [thread](super::thread), and
//! a host without threads [installs](install) a way of its own.

use super::order::Order;
use super::output::Output;
use std::sync::OnceLock;

/// What a suspended program is resumed with.
#[derive(Default)]
pub struct Request {
    /// `None` ends the run.
    pub order: Option<Order>,
    /// To be filled in and handed back.
    pub output: Box<Output>,
}

/// A program on a stack of its own, as the host sees it.
pub trait Coroutine {
    /// Runs it until it suspends or ends. Returns `None` if it never will.
    fn resume(&mut self, request: Request) -> Option<Box<Output>>;
}

/// The host, as the program's stack sees it.
pub trait Caller {
    /// Returns from [`Coroutine::resume`] with `output`, and goes on at the next call of that.
    fn suspend(&mut self, output: Box<Output>) -> Request;

    /// A frame has ended, so the program is not stuck.
    fn progress(&mut self) {}
}

/// The whole life of a machine, from its first request to its last output.
pub type Task = Box<dyn FnOnce(Request, Box<dyn Caller>) -> Box<Output> + Send>;

/// Gives a task a stack. It starts when it is first resumed.
pub type Spawn = fn(Task) -> Box<dyn Coroutine>;

static SPAWN: OnceLock<Spawn> = OnceLock::new();

/// Chooses how this process suspends programs. Only the first call counts.
pub fn install(spawn: Spawn) {
    SPAWN.get_or_init(|| spawn);
}

pub(super) fn installed() -> Option<Spawn> {
    SPAWN.get().copied()
}
