//! A virtual PC on a thread of its own, driven like a coroutine.
//!
//! The program owns its control flow, so it needs its own stack. It runs only between an
//! [`Order`] and the report on it, and the caller's thread keeps the window and the trace, which
//! it can finish even if the program panics or stops touching the bus.

use crate::bus_log::{BusLog, LoggedLine};
use crate::hash::{self, PictureHasher};
use crate::trace::{FileAccess, FrameRecord, WatchedDisk};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;
use vhw::host::{
    BusOperation, Detail, Disk, Frame, Host, Input, Inspection, Orders, PixelOrigin, Raster,
    Signal, Stream,
};
use vhw::{Boot, Failure, Files, Main, Nanos, Pc, Program, Spec};

/// A program is stuck if it ends no frame in this many ticks. Counting ticks, not wall time,
/// forgives a process that was suspended.
const PATIENCE: u32 = 200;
const TICK: Duration = Duration::from_millis(100);
const STACK_SIZE: usize = 16 << 20;

type Body = Box<dyn FnOnce(&mut Pc) -> Result<(), Failure> + Send>;

/// What a machine is started with.
pub struct Launch {
    pub spec: Spec,
    pub boot: Boot,
    pub files: Files,
    pub disk: Box<dyn Disk + Send>,
    pub body: Body,
}

impl Launch {
    pub fn new(program: &Program, entry: Main, boot: Boot, disk: Box<dyn Disk + Send>) -> Launch {
        let spec = (program.machine)(&boot);
        Launch { spec, boot, files: program.files, disk, body: Box::new(entry) }
    }
}

/// How far to run, and what to work out on the way.
pub struct Order {
    pub inputs: Vec<(Nanos, Input)>,
    /// Stop when this many frames have ended since power-on.
    pub frames: u64,
    /// Or at this time, if it comes first.
    pub time: Nanos,
    pub detail: Detail,
    pub hashes: bool,
    pub bus_log: bool,
}

/// Something that happened during an order.
pub enum Event {
    /// Its hashes are 0 unless they were ordered and the frame had that detail.
    Frame(FrameRecord),
    Sent(Nanos, Signal),
    Message(Stream, String),
    File(FileAccess),
    Bus(LoggedLine),
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The host ended it.
    Stopped,
    Returned(Result<(), Failure>),
    Panicked(String),
    Stuck,
}

/// What a machine has put out. It travels to the machine's thread with each order, and back.
#[derive(Default)]
pub struct Output {
    pub now: Nanos,
    /// How many frames have ended.
    pub frames: u64,
    /// The last frame drawn. Its `changed` rows add up until someone clears them.
    pub raster: Raster,
    /// The origins of the last frame that had them.
    pub origins: Vec<PixelOrigin>,
    /// Of the last frame, if it was ordered.
    pub inspection: Option<Inspection>,
    /// The sound of the last order's frames.
    pub sound: Vec<[i16; 2]>,
    pub events: Vec<Event>,
    pub ending: Option<Ending>,
}

/// An order, or `None` to end the run.
type Errand = (Option<Order>, Box<Output>);

pub struct Machine {
    errands: Sender<Errand>,
    reports: Receiver<Box<Output>>,
    pulse: Arc<AtomicU64>,
    pub output: Box<Output>,
}

impl Machine {
    /// A machine that waits at power-on for its first order.
    pub fn new(launch: Launch) -> Machine {
        let ((errands, inbox), (outbox, reports)) = (channel(), channel());
        let pulse = Arc::new(AtomicU64::new(0));
        let machine = Machine { errands, reports, pulse: pulse.clone(), output: Box::default() };
        let thread = std::thread::Builder::new().name("program".into()).stack_size(STACK_SIZE);
        thread.spawn(move || serve(launch, inbox, outbox, pulse)).expect("room for a thread");
        machine
    }

    pub fn run(&mut self, order: Order) {
        self.send(Some(order));
    }

    /// Unwinds the program, which may still print and use files.
    pub fn stop(&mut self) {
        self.send(None);
    }

    fn send(&mut self, order: Option<Order>) {
        self.output.sound.clear();
        if self.output.ending.is_some() {
            return;
        }
        let (now, frames) = (self.output.now, self.output.frames);
        let stuck = Output { now, frames, ending: Some(Ending::Stuck), ..Output::default() };
        _ = self.errands.send((order, std::mem::replace(&mut self.output, Box::new(stuck))));
        let (mut last_pulse, mut silent_ticks) = (0, 0);
        while silent_ticks < PATIENCE {
            match self.reports.recv_timeout(TICK) {
                Ok(output) => return self.output = output,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {}
            }
            let pulse = self.pulse.load(Ordering::Relaxed);
            silent_ticks = if pulse == last_pulse { silent_ticks + 1 } else { 0 };
            last_pulse = pulse;
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The machine's thread.
fn serve(
    launch: Launch,
    inbox: Receiver<Errand>,
    outbox: Sender<Box<Output>>,
    pulse: Arc<AtomicU64>,
) {
    let Ok((order, output)) = inbox.recv() else { return };
    let output = Rc::new(RefCell::new(output));
    let log = output.clone();
    let disk = WatchedDisk::new(launch.disk, move |access| {
        log.borrow_mut().events.push(Event::File(access))
    });
    let host = Servant {
        inbox,
        outbox: outbox.clone(),
        pulse,
        order,
        output: output.clone(),
        hasher: PictureHasher::default(),
        bus_log: None,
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
    _ = outbox.send(output);
}

struct Servant {
    inbox: Receiver<Errand>,
    outbox: Sender<Box<Output>>,
    pulse: Arc<AtomicU64>,
    order: Option<Order>,
    output: Rc<RefCell<Box<Output>>>,
    hasher: PictureHasher,
    bus_log: Option<BusLog>,
}

impl Host for Servant {
    fn frame(&mut self, frame: Frame) {
        self.pulse.fetch_add(1, Ordering::Relaxed);
        let mut output = self.output.borrow_mut();
        let hashes = self.order.as_ref().is_some_and(|order| order.hashes);
        let mut record = FrameRecord { end: frame.end, ..FrameRecord::default() };
        if let Some(raster) = frame.raster {
            copy_changes(raster, &mut output.raster);
            record.size = (raster.width, raster.height);
            if hashes {
                (record.picture, record.sound) =
                    (self.hasher.next(raster), hash::sound(frame.sound));
            } else {
                self.hasher.forget();
            }
        }
        if !frame.origins.is_empty() {
            output.origins = frame.origins.to_vec();
        }
        output.inspection = frame.inspection.cloned();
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
                (orders.detail, orders.bus_log) = (order.detail, order.bus_log);
                return;
            }
            _ = self.outbox.send(std::mem::take(&mut output));
            (self.order, *output) = self.inbox.recv().unwrap_or_default();
        }
        orders.stop = true;
    }

    fn sent(&mut self, time: Nanos, signal: Signal) {
        self.output.borrow_mut().events.push(Event::Sent(time, signal));
    }

    fn message(&mut self, stream: Stream, text: &str) {
        self.output.borrow_mut().events.push(Event::Message(stream, text.to_owned()));
    }

    fn bus(&mut self, time: Nanos, operation: BusOperation) {
        let line = self.bus_log.get_or_insert_default().line(time, operation);
        self.output.borrow_mut().events.push(Event::Bus(line));
    }
}

fn copy_changes(from: &Raster, to: &mut Raster) {
    let shape = |raster: &Raster| (raster.width, raster.height, raster.indices.len());
    if shape(from) != shape(to) {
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
