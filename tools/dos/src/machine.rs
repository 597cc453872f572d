//! The processor's loop, and the way from its halts to the services.

use crate::board::{Board, Far};
use crate::drive::Drive;
use crate::idle::Idler;
use crate::kernel::Kernel;
use crate::memory::{Ems, Pool, Xms};
use crate::rom::Routine;
use crate::shell::Shell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use vhw::{Failure, MICROSECOND, MILLISECOND, Nanos, Pc};
use vhw_x86::{Cpu, Eflags, Exception, Exit, Register, Segment, Size};

/// How often the inspector is given the registers.
const DESCRIBED_EVERY: Nanos = MILLISECOND;
const INSTRUCTIONS_SHOWN: usize = 9;
/// Long enough for the last picture to be drawn whole.
const LAST_LOOK: Nanos = 40 * MILLISECOND;
/// A service may keep interrupts waiting for so long.
const MOMENT: Nanos = 100 * MICROSECOND;

pub struct Dos<'a> {
    pub cpu: Cpu<Board<'a>>,
    pub drive: Drive,
    pub kernel: Kernel,
    /// Each COMMAND.COM, by its PSP.
    pub shells: BTreeMap<u16, Shell>,
    pub pool: Pool,
    pub xms: Xms,
    pub ems: Ems,
    /// The exit status, or why it cannot go on.
    pub ending: Option<Result<u8, Failure>>,
    /// The file that was asked for, for messages.
    file: String,
    described: Nanos,
}

impl Dos<'_> {
    /// Runs a file of the drive, and returns its exit status.
    pub fn run(pc: &mut Pc, speed: u32, file: &str, words: &[String]) -> Result<u8, Failure> {
        let mut dos = Dos {
            drive: Drive::new(pc),
            cpu: Cpu::new(Board::new(pc, speed)),
            kernel: Kernel::default(),
            shells: BTreeMap::new(),
            pool: Pool::default(),
            xms: Xms::default(),
            ems: Ems::default(),
            ending: None,
            file: file.into(),
            described: 0,
        };
        dos.install_rom();
        dos.install_kernel();
        dos.set_a20(false);
        dos.start_shell(file, words)?;
        // What the program has written is kept, even if its window is closed.
        let ending = catch_unwind(AssertUnwindSafe(|| dos.run_to_the_end()));
        dos.flush_console();
        _ = dos.drive.flush_all(&mut dos.cpu.bus.socket);
        let status = ending.unwrap_or_else(|stop| resume_unwind(stop))?;
        dos.cpu.bus.sleep(dos.now() + LAST_LOOK, false);
        Ok(status)
    }

    pub fn now(&self) -> Nanos {
        self.cpu.bus.socket.now()
    }

    fn run_to_the_end(&mut self) -> Result<u8, Failure> {
        let mut idler = Idler::default();
        loop {
            let is_stepping = idler.observe(&mut self.cpu) || self.cpu.bus.socket.wants_writers();
            if self.now() >= self.described + DESCRIBED_EVERY {
                self.describe();
            }
            self.cpu.bus.instruction = self.here();
            self.cpu.bus.begin(idler.due.min(self.described + DESCRIBED_EVERY));
            let exit = if is_stepping { self.cpu.step() } else { self.cpu.run() };
            self.cpu.bus.settle();
            match exit {
                Exit::Halted => self.halt(),
                Exit::Faulted(Exception::StackFault | Exception::GeneralProtection)
                    if Routine::at(self.here()).is_some() =>
                {
                    self.stop_at_caller("it passes the end of a segment")
                }
                Exit::ProtectedMode => self.stop(
                    self.here(),
                    "it enters protected mode, and this processor has only real mode",
                ),
                Exit::Shutdown => self.stop(self.here(), "the processor has shut down"),
                _ => {}
            }
            if let Some(ending) = self.ending.take() {
                return ending;
            }
        }
    }

    fn halt(&mut self) {
        match Routine::at(self.here()) {
            None | Some(Routine::Idle | Routine::DosIdle) => self.sleep(Nanos::MAX),
            Some(Routine::Vector(number)) => self.serve(number),
            Some(routine) => {
                self.cpu.bus.disturb();
                match routine {
                    Routine::Delay => self.go_on_delaying(),
                    Routine::Break => self.after_break(),
                    Routine::Shell => self.run_shell(),
                    Routine::Xms => self.call_xms(),
                    Routine::CaseMap => self.map_case(),
                    Routine::Call5 => self.enter_from_call_5(),
                    _ => self.return_to_ems(),
                }
            }
        }
    }

    fn serve(&mut self, number: u8) {
        if self.cpu.bus.socket.wants_writers() {
            // What a service writes is put down to the INT that called it.
            self.cpu.bus.instruction = self.pointer(self.stack()).plus(2u16.wrapping_neg());
            self.cpu.bus.sign();
        }
        let is_idle = match number {
            0x10..=0x17 | 0x1A | 0x33 => self.call_bios(number),
            0x21 => self.call_dos(),
            0x2F => self.multiplex(),
            _ => {
                self.serve_simply(number);
                false
            }
        };
        if !is_idle {
            self.cpu.bus.disturb();
        }
    }

    fn serve_simply(&mut self, number: u8) {
        match number {
            0x00 => self.stop_at_caller("divide overflow"),
            0x06 => self.stop_at_caller("a 386 in real mode has no such instruction"),
            0x08..=0x0F | 0x70..=0x77 => self.serve_irq(number),
            0x18 | 0x19 => self.ending = Some(Ok(0)),
            0x67 => self.call_ems(),
            _ => self.serve_dos_vector(number),
        }
    }

    /// Ends the run, naming the instruction at fault.
    fn stop(&mut self, at: Far, cause: &str) {
        let (text, _) = self.cpu.bus.disassemble(at);
        let program = self.program_name().unwrap_or(self.file.clone());
        self.ending = Some(Err(Failure::unusable(format!("{program} at {at} ({text}): {cause}"))));
    }

    fn stop_at_caller(&mut self, cause: &str) {
        let at = self.pointer(self.stack());
        self.stop(at, cause);
    }

    /// Names a call that is not here, once.
    pub fn lack(&mut self, call: String) {
        self.cpu.bus.socket.warn_once(format!("this DOS has no {call}"));
    }

    fn sleep(&mut self, end: Nanos) {
        self.describe();
        self.cpu.bus.sleep(end, self.cpu.registers.eflags().contains(Eflags::IF));
    }

    /// Has the present service called again after the next interrupt.
    pub fn wait_and_retry(&mut self, idle: Routine) {
        self.repeat_service();
        self.call_handler(idle.entry());
    }

    /// Lets time pass before the service returns, with interrupts on unless it is only a moment.
    pub fn delay(&mut self, duration: Nanos) {
        if duration <= MOMENT {
            return self.cpu.bus.socket.advance(duration);
        }
        let end = self.now() + duration;
        self.call_handler(Routine::Delay.entry());
        (0..4).rev().for_each(|word| self.push((end >> (16 * word)) as u16));
    }

    fn go_on_delaying(&mut self) {
        let [low, high] = [0, 4].map(|at| Nanos::from(self.dword(self.stack().plus(at))));
        let end = high << 32 | low;
        if self.now() >= end {
            return self.set_stack(self.stack().plus(8));
        }
        self.repeat_service();
        self.sleep(end);
    }

    fn describe(&mut self) {
        self.described = self.now();
        if !self.cpu.bus.socket.is_inspected() {
            return;
        }
        let r = &self.cpu.registers;
        let whole = |register: Register| r.get(register.sized(Size::Dword));
        let [a, b, c, d] = [Register::AX, Register::BX, Register::CX, Register::DX].map(whole);
        let [si, di, bp, sp] = [Register::SI, Register::DI, Register::BP, Register::SP].map(whole);
        let [es, cs, ss, ds, fs, gs] = Segment::ALL.map(|segment| r.selector(segment));
        let flags: Vec<&str> = r.eflags().iter_names().map(|(name, _)| name).collect();
        let mut lines = vec![
            format!("EAX {a:08x} EBX {b:08x} ECX {c:08x}"),
            format!("EDX {d:08x} ESI {si:08x} EDI {di:08x}"),
            format!("EBP {bp:08x} ESP {sp:08x} SS {ss:04x}"),
            format!("CS {cs:04x} DS {ds:04x} ES {es:04x} FS {fs:04x} GS {gs:04x}"),
            format!("FLAGS {}", flags.join(" ").to_lowercase()),
            String::new(),
        ];
        let mut at = self.here();
        for _ in 0..INSTRUCTIONS_SHOWN {
            let (text, length) = self.cpu.bus.disassemble(at);
            lines.push(format!("{:04x}  {text}", at.1));
            at = at.plus(length);
        }
        self.cpu.bus.socket.describe(lines);
    }
}
