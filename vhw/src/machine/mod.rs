//! The motherboard: it owns the clock and the chips, and wires them to the bus.

mod a20;
mod events;
mod interrupts;
mod memory;
mod ports;
mod probe;
mod socket;
mod system_timer;
#[cfg(test)]
pub(crate) mod tests;

pub use interrupts::{Handler, Hook};
pub(crate) use memory::{CONVENTIONAL_END, EXTENDED, ROM};
pub use socket::Socket;

use crate::bios::Bios;
use crate::clock::Nanos;
use crate::dos::{Dos, Files};
use crate::game_port::GamePort;
use crate::host::{BusOperation, Detail, Disk, Host, Inspection, Orders};
use crate::keyboard::Keyboard;
use crate::origin::{Stamp, Tag, TagMap};
use crate::pic::Pics;
use crate::program::Boot;
use crate::rtc::Rtc;
use crate::serial::SerialPorts;
use crate::sound::Sound;
use crate::spec::{Adapter, Spec};
use crate::video::{Shape, Video};
use events::Schedule;
use interrupts::Interrupts;
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use system_timer::SystemTimer;

type Site = &'static Location<'static>;

/// The payload with which a stopped run unwinds.
struct Stop;

/// The virtual PC, as a program holds it.
///
/// Its clock moves only in bus accesses, [`Pc::halt`] and [`Pc::delay`]. Interrupt handlers run
/// inside those calls, and the host can end the run by unwinding out of any of them.
pub struct Pc {
    now: Nanos,
    schedule: Schedule,
    interrupts: Interrupts,
    /// The cost of a byte of (video memory, system memory).
    byte_costs: (Nanos, Nanos),
    /// The RAM, and the ROMs in their places.
    pub(crate) ram: Vec<u8>,
    /// The bits of an address that reach memory.
    address_lines: u32,
    pics: Pics,
    timer: SystemTimer,
    pub(crate) rtc: Rtc,
    keyboard: Keyboard,
    game_port: GamePort,
    video: Video,
    sound: Sound,
    serial: SerialPorts,
    pub(crate) bios: Bios,
    pub(crate) dos: Dos,
    pub(crate) spec: Spec,
    pub(crate) host: Box<dyn Host>,
    orders: Orders,
    /// The detail of the frame being drawn.
    detail: Detail,
    frame: u64,
    samples: Vec<[i16; 2]>,
    stopping: bool,
    /// The tags of system memory, once tagging has begun.
    tags: Option<TagMap>,
    /// What has been seen of this frame, while frames are inspected.
    probe: Option<Box<Inspection>>,
    /// During a video BIOS call, the line that made it.
    bios_caller: Option<Site>,
    /// The bus log will have the call being served, in place of its traffic.
    unlogged: bool,
    fitting: Option<Box<socket::Fitting>>,
}

impl Pc {
    /// A machine that is not yet switched on. [`Pc::run`] starts it.
    pub fn new(
        spec: Spec,
        boot: Boot,
        files: Files,
        host: Box<dyn Host>,
        disk: Box<dyn Disk>,
    ) -> Pc {
        let detail = Detail::FULL;
        Pc {
            now: 0,
            schedule: Schedule::default(),
            interrupts: Interrupts::default(),
            byte_costs: spec.bus.byte_costs(),
            ram: vec![0; EXTENDED.end as usize],
            address_lines: u32::MAX,
            pics: Pics::new(),
            timer: SystemTimer::new(),
            rtc: Rtc::new(),
            keyboard: Keyboard::new(),
            game_port: GamePort::default(),
            video: Video::new(spec.adapter, spec.full_raster),
            sound: Sound::new(&spec),
            serial: SerialPorts::new(spec.cable),
            bios: Bios::default(),
            dos: Dos::new(boot, files, disk),
            spec,
            host,
            orders: Orders { inputs: Vec::new(), wake: None, stop: false, detail, bus_log: false },
            detail,
            frame: 0,
            samples: Vec::new(),
            stopping: false,
            tags: None,
            probe: None,
            bios_caller: None,
            unlogged: false,
            fitting: None,
        }
    }

    /// Switches the machine on and runs a program on it. Returns `None` if the host stopped it.
    pub fn run<R>(mut self, program: impl FnOnce(&mut Pc) -> R) -> Option<R> {
        let result = catch_unwind(AssertUnwindSafe(|| {
            self.power_on();
            program(&mut self)
        }));
        match result {
            Ok(result) => Some(result),
            Err(payload) if payload.is::<Stop>() => None,
            Err(panic) => resume_unwind(panic),
        }
    }

    pub(crate) fn power_on(&mut self) {
        self.poll_host(0, true);
        self.rewire();
        self.post();
    }

    /// Runs `body` and then `cleanup`, even if the host ends the run inside `body`.
    ///
    /// This is how a game saves a score when its window is closed. In that case `cleanup` can
    /// use files and the bus, but no interrupt is delivered, and waits return at once.
    pub fn finally<S, R>(
        &mut self,
        state: &mut S,
        body: impl FnOnce(&mut Pc, &mut S) -> R,
        cleanup: impl FnOnce(&mut Pc, &mut S),
    ) -> R {
        let result = catch_unwind(AssertUnwindSafe(|| body(self, state)));
        self.stopping |= result.is_err();
        cleanup(self, state);
        result.unwrap_or_else(|payload| resume_unwind(payload))
    }

    /// Whether the run is ending, by the host's order or by a panic.
    pub fn is_stopping(&self) -> bool {
        self.stopping || std::thread::panicking()
    }

    /// The time since power-on, like a time-stamp counter. Reading it takes no time.
    #[inline]
    pub fn now(&self) -> Nanos {
        self.now
    }

    /// The video card that is fitted.
    pub fn adapter(&self) -> Adapter {
        self.spec.adapter
    }

    /// Runs video BIOS code: with interrupts off and memory free of cost, so that it takes the
    /// same time on every bus, and with its writes tagged as the caller's. A processor does pay, or
    /// a stranger's program could all but stop the clock by scrolling.
    pub(crate) fn as_video_bios<R>(&mut self, site: Site, call: impl FnOnce(&mut Pc) -> R) -> R {
        let costs = self.byte_costs;
        if self.fitting.is_none() {
            self.byte_costs = (0, 0);
        }
        let caller = self.bios_caller;
        self.bios_caller.get_or_insert(site);
        let result = call(self);
        (self.byte_costs, self.bios_caller) = (costs, caller);
        result
    }

    /// Keeps the traffic of `call` out of the bus log.
    pub(crate) fn without_log<R>(&mut self, call: impl FnOnce(&mut Pc) -> R) -> R {
        let outer = std::mem::replace(&mut self.unlogged, true);
        let result = call(self);
        self.unlogged = outer;
        result
    }

    /// The picture's measures, by which the mouse driver places the host's pointer.
    pub(crate) fn picture_shape(&self) -> Shape {
        self.video.shape()
    }

    #[inline]
    pub(crate) fn log(&mut self, operation: BusOperation) {
        if self.orders.bus_log && !self.unlogged {
            self.host.bus(self.now, operation);
        }
        if self.probe.is_some() {
            self.probe_bus(operation);
        }
    }

    /// The tag for a write made now.
    fn tag(&self, site: Site) -> Tag {
        let site = self.bios_caller.unwrap_or(site);
        let fitting = self.fitting.as_ref().filter(|_| self.detail.instructions);
        let frame = fitting.map_or(self.frame as u32, |fitting| fitting.writer);
        let stamp = Stamp { site, frame, scanline: self.video.scanline(self.now) };
        Tag { wrote: Some(stamp), drew: None }
    }
}
