//! INT 21h and its neighbours, as the MS-DOS Programmer's Reference has them for version 5.
//!
//! A call is done at once, so DOS is never busy when an interrupt comes. One that must wait for a key
//! is made again after each interrupt.
//!
//! Not here: other drives, sectors, sharing and networks, critical errors, and upper memory.

mod arena;
mod calendar;
mod console;
mod executable;
mod fcb;
mod files;
mod handles;
mod process;
mod tables;

pub use calendar::Stamp;
pub use handles::{STDIN, STDOUT};
pub use process::{COMMAND_COM, ENVIRONMENT, LONGEST_TAIL, TAIL};

use crate::board::Far;
use crate::call::{Call, Halves};
use crate::machine::Dos;
use crate::rom::Routine;
use std::collections::BTreeMap;
use vhw::{MICROSECOND, Nanos};
use vhw_x86::Registers;

/// The machine time that any call takes.
const CALL_COST: Nanos = 2 * MICROSECOND;
/// In the numbering that has A: as 0.
const DRIVE_C: u8 = 2;
const VERSION: u16 = 0x0005;

/// DOS's codes, and the other ways in which a call can fail to return as usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    InvalidFunction = 1,
    FileNotFound = 2,
    PathNotFound = 3,
    TooManyOpenFiles = 4,
    AccessDenied = 5,
    InvalidHandle = 6,
    ArenaDestroyed = 7,
    OutOfMemory = 8,
    InvalidBlock = 9,
    InvalidEnvironment = 10,
    InvalidFormat = 11,
    InvalidAccess = 12,
    InvalidDrive = 15,
    CurrentFolder = 16,
    NoMoreFiles = 18,
    FileExists = 80,
    /// This DOS lacks the function in AH.
    Missing = 0xF0,
    /// It lacks the one in AX.
    MissingSubfunction,
    /// There is no key yet.
    Wait,
    /// Ctrl-C has been pressed.
    Break,
    /// Another program now has the processor.
    Gone,
}

pub type Served<T = ()> = Result<T, Error>;

#[derive(Default)]
pub struct Kernel {
    /// The segment of the running program's prefix.
    pub psp: u16,
    /// The disk transfer area.
    dta: Far,
    files: Vec<Option<handles::OpenFile>>,
    console: console::Console,
    /// Each program's registers when it last gave way to another.
    parents: BTreeMap<u16, Registers>,
    /// How the last program ended, and its exit status.
    pub exit: u16,
    /// Why the last program could not be loaded.
    pub load_fault: Option<String>,
    last_error: u16,
    strategy: u16,
    checks_break: u8,
    verifies: u8,
}

impl Dos<'_> {
    /// Returns whether the call only asked something that stays so until the next event.
    pub fn call_dos(&mut self) -> bool {
        let mut r = self.begin_call();
        let (ax, function) = (r.ax, r.ax.high());
        let is_idle = matches!(function, 0x0B | 0x2C) || function == 0x06 && r.dx.low() == 0xFF;
        let result = self.function(&mut r);
        let cost = CALL_COST + std::mem::take(&mut self.drive.cost);
        match result {
            Ok(()) => r.carry &= !reports_in_carry(function),
            Err(Error::Missing) => {
                self.lack(format!("INT 21h AH={function:02X}h"));
                r.ax.set_low(0);
            }
            Err(Error::MissingSubfunction) => {
                self.lack(format!("INT 21h AX={ax:04X}h"));
                self.fail(&mut r, Error::InvalidFunction);
            }
            Err(detour @ (Error::Wait | Error::Break | Error::Gone)) => {
                match detour {
                    Error::Wait => self.wait_and_retry(Routine::DosIdle),
                    Error::Break => self.begin_break(),
                    _ => self.cpu.bus.socket.advance(cost),
                }
                return false;
            }
            Err(error) => self.fail(&mut r, error),
        }
        self.end_call(&r);
        self.delay(cost);
        is_idle && (function != 0x06 || r.zero)
    }

    fn fail(&mut self, r: &mut Call, error: Error) {
        self.kernel.last_error = error as u16;
        r.ax = error as u16;
        r.carry = true;
    }

    fn function(&mut self, r: &mut Call) -> Served {
        let (al, kernel) = (r.ax.low(), &mut self.kernel);
        match r.ax.high() {
            0x01..=0x0C => self.call_console(r)?,
            0x0F..=0x17 | 0x21..=0x24 | 0x27..=0x29 => self.call_fcb(r),
            0x2A..=0x2D => self.call_calendar(r),
            0x3C..=0x40 | 0x42 | 0x44..=0x46 | 0x57 | 0x5A..=0x5C | 0x67 | 0x68 | 0x6A | 0x6C => {
                self.call_handles(r)?
            }
            0x0D
            | 0x1B
            | 0x1C
            | 0x36
            | 0x39..=0x3B
            | 0x41
            | 0x43
            | 0x47
            | 0x4E
            | 0x4F
            | 0x56
            | 0x60 => self.call_files(r)?,
            0x48..=0x4A => self.call_arena(r)?,
            0x00 | 0x26 | 0x31 | 0x4B..=0x4D | 0x50 | 0x55 => self.call_process(r)?,
            0x1F | 0x32 | 0x34 | 0x38 | 0x52 | 0x5D | 0x63 | 0x65 | 0x66 => self.call_tables(r)?,

            0x0E => r.ax.set_low(5),
            0x19 => r.ax.set_low(DRIVE_C),
            // These were kept for CP/M.
            0x18 | 0x1D | 0x1E | 0x20 => r.ax.set_low(0),
            0x1A => kernel.dta = r.ds_dx(),
            0x2F => r.set_es_bx(kernel.dta),
            0x25 => self.set_vector(al, r.ds_dx()),
            0x35 => r.set_es_bx(self.vector(al)),
            0x2E => kernel.verifies = al & 1,
            0x54 => r.ax.set_low(kernel.verifies),
            0x30 => [r.ax, r.bx, r.cx] = [VERSION, 0xFF00, 0],
            0x33 => match al {
                0 => r.dx.set_low(kernel.checks_break),
                1 | 2 => {
                    let former = std::mem::replace(&mut kernel.checks_break, r.dx.low() & 1);
                    r.dx.set_low(if al == 2 { former } else { r.dx.low() });
                }
                5 => r.dx.set_low(DRIVE_C + 1),
                6 => [r.bx, r.dx] = [VERSION, 0],
                _ => r.ax.set_low(0xFF),
            },
            0x37 => (r.ax, r.dx) = (0x3700, r.dx & 0xFF00 | u16::from(b'/')),
            0x51 | 0x62 => r.bx = kernel.psp,
            0x58 => match al {
                0 => r.ax = kernel.strategy,
                1 => kernel.strategy = r.bx,
                2 => r.ax.set_low(0),
                _ => return Err(Error::InvalidFunction),
            },
            0x59 => [r.ax, r.bx, r.cx] = describe_error(kernel.last_error),
            0x5E | 0x5F | 0x69 => return Err(Error::MissingSubfunction),
            // Programs ask after later versions and networks in this way, and DOS 5 answers so.
            0x6D.. => r.ax.set_low(0),
            _ => return Err(Error::Missing),
        }
        Ok(())
    }

    pub fn serve_dos_vector(&mut self, number: u8) {
        let r = self.registers();
        match number {
            0x1B => self.kernel.console.is_break_pressed = true,
            0x20 => self.terminate(process::NORMAL, None),
            0x23 => self.terminate(process::INTERRUPTED, None),
            0x27 => self.terminate(process::RESIDENT, Some(r.dx.div_ceil(16))),
            0x29 => self.show(&[r.ax.low()]),
            _ => self.lack(format!("INT {number:02X}h")),
        }
    }

    /// INT 2Fh. A service that is not there says so by changing nothing.
    pub fn multiplex(&mut self) -> bool {
        let mut r = self.registers();
        match r.ax {
            0x4300 => r.ax.set_low(0x80),
            0x4310 => r.set_es_bx(Routine::Xms.entry()),
            // There is no room in high memory, as DOS is not there.
            0x4A01 | 0x4A02 => [r.bx, r.es, r.di] = [0, 0xFFFF, 0xFFFF],
            _ => {}
        }
        self.set_registers(&r);
        true
    }

    /// The stack has a far return to the PSP, and under it a near return to the program.
    pub fn enter_from_call_5(&mut self) {
        let (mut r, stack) = (self.registers(), self.stack());
        let [segment, offset] = [2, 4].map(|at| self.word(stack.plus(at)));
        self.set_stack(stack.plus(2));
        self.set_pointer(self.stack(), Far(segment, offset));
        r.ax.set_high(r.cx.low());
        self.set_registers(&r);
    }
}

fn reports_in_carry(function: u8) -> bool {
    matches!(function, 0x38..=0x4F | 0x56..=0x60 | 0x65..=0x6C)
}

/// The code; its class and the action to take; and where it arose.
fn describe_error(code: u16) -> [u16; 3] {
    let (class_and_action, locus) = match code {
        0 => (0, 0),
        2 | 3 | 15 | 18 => (0x0803, 2),
        5 | 16 => (0x0303, 2),
        4 => (0x0104, 1),
        7..=10 => (0x0104, 5),
        80 => (0x0C03, 2),
        _ => (0x0704, 1),
    };
    [code, class_and_action, locus << 8]
}
