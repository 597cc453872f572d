//! A thread as a program's stack. Only one of it and its caller runs at a time.

use super::coroutine::{Caller, Coroutine, Request, Task};
use super::output::Output;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// A program is stuck if it ends no frame in this many ticks. Counting ticks, not wall time,
/// forgives a process that was suspended.
const PATIENCE: u32 = 40;
const TICK: Duration = Duration::from_millis(500);
const STACK_SIZE: usize = 16 << 20;

struct MachineThread {
    requests: Sender<Request>,
    outputs: Receiver<Box<Output>>,
    frames: Arc<AtomicU64>,
}

struct CallingThread {
    requests: Receiver<Request>,
    outputs: Sender<Box<Output>>,
    frames: Arc<AtomicU64>,
}

/// Gives a task a thread.
pub fn spawn(task: Task) -> Box<dyn Coroutine> {
    let (send_request, requests) = channel();
    let (send_output, outputs) = channel();
    let frames = Arc::new(AtomicU64::new(0));
    let caller = CallingThread { requests, outputs: send_output.clone(), frames: frames.clone() };
    let body = move || {
        if let Ok(first) = caller.requests.recv() {
            _ = send_output.send(task(first, Box::new(caller)));
        }
    };
    let thread = std::thread::Builder::new().name("program".into()).stack_size(STACK_SIZE);
    thread.spawn(body).expect("room for a thread");
    Box::new(MachineThread { requests: send_request, outputs, frames })
}

impl Coroutine for MachineThread {
    fn resume(&mut self, request: Request) -> Option<Box<Output>> {
        self.requests.send(request).ok()?;
        let (mut frames_seen, mut silent_ticks) = (0, 0);
        while silent_ticks < PATIENCE {
            match self.outputs.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => {}
                answer => return answer.ok(),
            }
            let frames = self.frames.load(Ordering::Relaxed);
            silent_ticks = if frames == frames_seen { silent_ticks + 1 } else { 0 };
            frames_seen = frames;
        }
        None
    }
}

impl Caller for CallingThread {
    fn suspend(&mut self, output: Box<Output>) -> Request {
        _ = self.outputs.send(output);
        self.requests.recv().unwrap_or_default()
    }

    fn progress(&mut self) {
        self.frames.fetch_add(1, Ordering::Relaxed);
    }
}
