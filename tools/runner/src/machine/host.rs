//! The machine's side of an order: the [`Host`] that the virtual PC calls, on the program's stack.

use super::bus::BusLog;
use super::coroutine::{Caller, Request};
use super::disk::WatchedDisk;
use super::order::{Launch, Order};
use super::output::{Ending, Event, FrameRecord, Output};
use crate::hash::{self, PictureHasher};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use vhw::host::{BusOperation, Frame, Host, Orders, Raster, Signal, Stream};
use vhw::{Nanos, Pc};

/// How long a program that has asked for text is taken to want it.
const TYPING_FRAMES: u64 = 6;

/// Runs a program to its end, suspending it after each order.
pub fn serve(launch: Launch, first: Request, caller: Box<dyn Caller>) -> Box<Output> {
    let output = Rc::new(RefCell::new(first.output));
    let log = output.clone();
    let disk = WatchedDisk::new(launch.disk, move |access| {
        log.borrow_mut().events.push(Event::File(access))
    });
    let host = MachineHost {
        caller,
        order: first.order,
        output: output.clone(),
        hasher: PictureHasher::default(),
        bus_log: None,
        is_stale: false,
    };
    let pc = Pc::new(launch.spec, launch.boot, launch.files, Box::new(host), Box::new(disk));
    let ending = match catch_unwind(AssertUnwindSafe(|| pc.run(launch.body))) {
        Ok(result) => result.map_or(Ending::Stopped, Ending::Returned),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            Ending::Panicked(text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("").into())
        }
    };
    let mut output = output.take();
    output.ending = Some(ending);
    output
}

struct MachineHost {
    caller: Box<dyn Caller>,
    order: Option<Order>,
    output: Rc<RefCell<Box<Output>>>,
    hasher: PictureHasher,
    bus_log: Option<BusLog>,
    /// Whether the output has missed a picture.
    is_stale: bool,
}

impl Host for MachineHost {
    fn frame(&mut self, frame: Frame) {
        self.caller.progress();
        let mut output = self.output.borrow_mut();
        let hashes = self.order.as_ref().is_some_and(|order| order.hashes);
        let is_wanted = self.order.as_mut().is_none_or(|order| watch(order, &frame));
        let mut record = FrameRecord { end: frame.end, ..FrameRecord::default() };
        if let Some(raster) = frame.raster {
            if is_wanted {
                copy_changes(raster, &mut output.raster, self.is_stale);
            }
            self.is_stale = !is_wanted;
            record.size = (raster.width, raster.height);
            if hashes {
                record.picture = self.hasher.next(raster);
                record.sound = hash::sound(frame.sound);
            } else {
                self.hasher.forget();
            }
        }
        if !frame.origins.is_empty() {
            output.origins = frame.origins.to_vec();
            output.instructions = frame.instructions.map(<[String]>::to_vec);
        }
        output.inspection = frame.inspection.cloned();
        output.voices = frame.voices.to_vec();
        if let Some(line) = self.bus_log.as_mut().and_then(|log| log.end_frame(frame.end)) {
            output.events.push(Event::Bus(line));
        }
        output.sound.extend_from_slice(frame.sound);
        output.frames = frame.number + 1;
        output.events.push(Event::Frame(record));
    }

    fn poll(&mut self, now: Nanos, orders: &mut Orders) {
        let mut output = self.output.borrow_mut();
        output.now = now;
        while let Some(order) = &mut self.order {
            orders.inputs.append(&mut order.inputs);
            if output.frames < order.frames && now < order.time {
                orders.wake = Some(order.time);
                orders.detail = order.detail;
                orders.bus_log = order.bus_log;
                return;
            }
            let request = self.caller.suspend(std::mem::take(&mut output));
            self.order = request.order;
            *output = request.output;
        }
        orders.stop = true;
    }

    fn sent(&mut self, time: Nanos, signal: Signal) {
        self.output.borrow_mut().events.push(Event::Sent(time, signal));
    }

    fn message(&mut self, stream: Stream, text: &str) {
        self.output.borrow_mut().events.push(Event::Message(stream, text.to_owned()));
    }

    fn run_next(&mut self, arguments: &[String]) {
        self.output.borrow_mut().next_command = Some(arguments.to_vec());
    }

    fn expect_text(&mut self) {
        let mut output = self.output.borrow_mut();
        output.typing_until = output.frames + TYPING_FRAMES;
    }

    fn bus(&mut self, time: Nanos, operation: BusOperation) {
        let line = self.bus_log.get_or_insert_default().line(time, operation);
        self.output.borrow_mut().events.push(Event::Bus(line));
    }
}

/// Shows a frame to the order's monitor, if it has one. Returns whether the output needs its picture.
fn watch(order: &mut Order, frame: &Frame) -> bool {
    let Some(monitor) = &mut order.monitor else { return true };
    if !monitor(frame) {
        order.frames = 0;
    }
    frame.number + 1 >= order.frames
}

fn copy_changes(from: &Raster, to: &mut Raster, is_stale: bool) {
    let shape = |raster: &Raster| (raster.width, raster.height, raster.indices.len());
    if is_stale || shape(from) != shape(to) {
        to.clone_from(from);
        return to.changed.fill(true);
    }
    if from.palette != to.palette {
        to.palette.clone_from(&from.palette);
        to.indices.copy_from_slice(&from.indices);
    }
    for y in (0..from.height).filter(|&y| from.changed[y]) {
        let row = y * from.width..(y + 1) * from.width;
        to.changed[y] = true;
        to.pixels[row.clone()].copy_from_slice(&from.pixels[row.clone()]);
        if let Some(indices) = from.indices.get(row.clone()) {
            to.indices[row].copy_from_slice(indices);
        }
    }
}
