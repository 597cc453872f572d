//! A host's own way of suspending programs. It is chosen once in a process, so it has one to itself.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use vhw::host::MemoryDisk;
use vhw::{Adapter, Boot, Bus, Program, SECOND, Spec};
use vhw_runner::machine::coroutine::{self, Coroutine, Request};
use vhw_runner::machine::{Launch, Output, thread};
use vhw_runner::run::Run;

static RESUMED: AtomicU32 = AtomicU32::new(0);

struct Counting(Box<dyn Coroutine>);

impl Coroutine for Counting {
    fn resume(&mut self, request: Request) -> Option<Box<Output>> {
        RESUMED.fetch_add(1, Relaxed);
        self.0.resume(request)
    }
}

#[test]
fn every_step_goes_through_the_installed_coroutine() {
    coroutine::install(|task| Box::new(Counting(thread::spawn(task))));
    let idle = Program::new(
        "idle",
        |_| Spec::new(Adapter::Vga, Bus::Pci),
        |pc| {
            pc.delay(SECOND);
            Ok(())
        },
    );
    let disk = Box::new(MemoryDisk::default());
    let mut run = Run::new([Launch::new(&idle, idle.main, Boot::default(), disk)]);
    while run.step(5, 1).unwrap().is_some() {}
    assert_eq!((run.output(0).frames, RESUMED.load(Relaxed)), (5, 5));
}
