//! A stack for each machine's program, which the page switches between.

use crate::imports::{new_stack, switch_to};
use std::cell::Cell;
use vhw_runner::machine::coroutine::{Caller, Coroutine, Request, Task};
use vhw_runner::machine::{Ending, Output};

const HOST_STACK: u32 = 0;

// What passes at a switch.
thread_local! {
    static TASK: Cell<Option<Task>> = const { Cell::new(None) };
    static REQUEST: Cell<Option<Request>> = const { Cell::new(None) };
    static OUTPUT: Cell<Option<Box<Output>>> = const { Cell::new(None) };
}

struct ProgramStack {
    number: u32,
    task: Option<Task>,
}

struct HostStack;

pub fn spawn(task: Task) -> Box<dyn Coroutine> {
    Box::new(ProgramStack { number: new_stack(), task: Some(task) })
}

pub fn run_task() {
    let task = TASK.take().zip(REQUEST.take());
    OUTPUT.set(task.map(|(task, first)| task(first, Box::new(HostStack))));
}

impl Coroutine for ProgramStack {
    fn resume(&mut self, mut request: Request) -> Option<Box<Output>> {
        // This target cannot unwind, so a program that is stopped is only never resumed.
        if request.order.is_none() {
            request.output.ending = Some(Ending::Stopped);
            return Some(request.output);
        }
        TASK.set(self.task.take());
        REQUEST.set(Some(request));
        switch_to(self.number);
        OUTPUT.take()
    }
}

impl Caller for HostStack {
    fn suspend(&mut self, output: Box<Output>) -> Request {
        OUTPUT.set(Some(output));
        switch_to(HOST_STACK);
        REQUEST.take().unwrap_or_default()
    }
}
