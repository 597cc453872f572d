//! A machine on the test's own thread, for trying drivers and chips.

use super::{Frame, Host, Input, MemoryDisk, Orders, Raster, Signal, Stream};
use crate::{Boot, Files, Key, Nanos, Pc, Spec};
use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

#[derive(Default)]
struct Seen {
    frames: u64,
    raster: Raster,
    sound: Vec<[i16; 2]>,
    sent: Vec<(Nanos, Signal)>,
    messages: Vec<String>,
}

impl Host for Rc<RefCell<Seen>> {
    fn frame(&mut self, frame: Frame) {
        let mut seen = self.borrow_mut();
        seen.frames += 1;
        seen.raster = frame.raster.cloned().unwrap_or_default();
        seen.sound.extend(frame.sound);
    }

    fn poll(&mut self, _now: Nanos, _orders: &mut Orders) {}

    fn sent(&mut self, time: Nanos, signal: Signal) {
        self.borrow_mut().sent.push((time, signal));
    }

    fn message(&mut self, _stream: Stream, text: &str) {
        self.borrow_mut().messages.push(text.to_owned());
    }
}

/// A [`Pc`], to which it dereferences, with everything that it puts out kept for a test to see.
pub struct Rig {
    pc: Pc,
    seen: Rc<RefCell<Seen>>,
}

impl Rig {
    /// A machine with no arguments and no files.
    pub fn new(spec: Spec) -> Rig {
        Rig::with_files(spec, Boot::default(), &[], MemoryDisk::default())
    }

    /// A machine with these embedded files and this host folder.
    pub fn with_files(spec: Spec, boot: Boot, files: Files, disk: MemoryDisk) -> Rig {
        Rig::with_disk(spec, boot, files, Box::new(disk))
    }

    /// The same with any kind of folder, to work on a program's files without running it.
    pub fn with_disk(spec: Spec, boot: Boot, files: Files, disk: Box<dyn super::Disk>) -> Rig {
        let seen = Rc::new(RefCell::new(Seen::default()));
        let mut pc = Pc::new(spec, boot, files, Box::new(seen.clone()), disk);
        pc.power_on();
        Rig { pc, seen }
    }

    /// Schedules an input. A time already past means now.
    pub fn input(&mut self, time: Nanos, input: Input) {
        self.pc.schedule(time.max(self.pc.now()), input);
    }

    /// Presses or releases a key now. It takes a millisecond at most to arrive.
    pub fn key(&mut self, key: Key, down: bool) {
        self.input(0, Input::Key(key, down));
    }

    /// Waits for the frame being drawn to end, and returns it.
    pub fn next_frame(&mut self) -> Raster {
        let frames = self.frames();
        while self.frames() == frames {
            self.pc.delay(self.pc.frame_due().saturating_sub(self.pc.now()));
        }
        self.seen.borrow().raster.clone()
    }

    /// How many frames have ended.
    pub fn frames(&self) -> u64 {
        self.seen.borrow().frames
    }

    /// The sound of the frames that have ended since the last call.
    pub fn take_sound(&mut self) -> Vec<[i16; 2]> {
        std::mem::take(&mut self.seen.borrow_mut().sound)
    }

    /// The signals put on the cable since the last call.
    pub fn take_sent(&mut self) -> Vec<(Nanos, Signal)> {
        std::mem::take(&mut self.seen.borrow_mut().sent)
    }

    /// Every line printed, on either stream.
    pub fn messages(&self) -> Vec<String> {
        self.seen.borrow().messages.clone()
    }
}

impl Deref for Rig {
    type Target = Pc;

    fn deref(&self) -> &Pc {
        &self.pc
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Pc {
        &mut self.pc
    }
}
