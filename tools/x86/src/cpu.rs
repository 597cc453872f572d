//! The instruction cycle, and interrupts and exceptions (chapter 9 and section 14.3).

use crate::bus::Bus;
use crate::decode::decode;
use crate::execute::{self, Handler};
use crate::flags::Eflags;
use crate::fpu::Fpu;
use crate::instruction::Instruction;
use crate::registers::{Registers, Segment, Size};

/// A fault, as its vector. The saved IP is that of the instruction, which has changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exception {
    /// A quotient does not fit.
    DivideError = 0,
    /// BOUND has failed.
    BoundsCheck = 5,
    /// The 386 has no such instruction in real mode.
    InvalidOpcode = 6,
    /// CR0 forbids the use of the coprocessor.
    CoprocessorNotAvailable = 7,
    /// A vector lies beyond the limit of the table.
    DoubleFault = 8,
    /// An operand passes offset FFFFh of SS.
    StackFault = 12,
    /// An operand or an instruction passes offset FFFFh, or an instruction is too long.
    GeneralProtection = 13,
}

/// Why [`Cpu::run`] has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// It is between instructions, and can go on.
    Paused,
    /// It has done a HLT. Waiting for an interrupt is up to the caller.
    Halted,
    /// An instruction has faulted, and the processor has entered the handler.
    Faulted(Exception),
    /// The instruction at CS:IP would enter protected mode.
    ProtectedMode,
    /// A fault could not be handled, for want of a stack or a vector.
    Shutdown,
}

/// How an instruction ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Next,
    /// It has set IP.
    Jump,
    /// It may have set IF or TF.
    Review,
    /// No interrupt is taken until the next instruction is done.
    Shadow,
    /// Nor is a trap, since SS has been loaded and SP has not.
    StackShadow,
    /// It has entered an interrupt handler, which is not traced.
    Interrupt,
    Halt,
    ProtectedMode,
}

pub(crate) type Outcome<T = Flow> = Result<T, Exception>;

/// An instruction, and the bytes that it was decoded from. It stands for any address that now has
/// those bytes, so nothing need tell the processor that code has changed.
#[repr(align(64))]
struct Decoded<B> {
    head: u64,
    head_mask: u64,
    handler: Handler<B>,
    instruction: Instruction,
}

const CACHED: usize = 1 << 15;

struct Cache<B> {
    decoded: Box<[Decoded<B>; CACHED]>,
    /// The bytes after the eighth.
    tails: Vec<u64>,
}

/// The mask of so many low bytes, from 1.
#[inline(always)]
fn low_bytes(count: u8) -> u64 {
    u64::MAX >> (64 - 8 * count.min(8))
}

impl<B: Bus> Decoded<B> {
    fn new(head: u64, tail: u64) -> Decoded<B> {
        let instruction = decode(u128::from(tail) << 64 | u128::from(head));
        // Any byte may be the one that made an instruction invalid.
        let head_mask = if instruction.is_valid() { low_bytes(instruction.length) } else { !0 };
        Decoded { head, head_mask, handler: execute::handler(&instruction), instruction }
    }
}

impl<B: Bus> Cache<B> {
    fn new() -> Cache<B> {
        let zeros = Decoded::new(0, 0);
        let decoded: Box<[_]> = (0..CACHED).map(|_| Decoded { ..zeros }).collect();
        Cache { decoded: decoded.try_into().ok().expect("its length"), tails: vec![0; CACHED] }
    }

    #[inline(always)]
    fn get(&mut self, bus: &mut B, address: u32) -> &Decoded<B> {
        let (slot, head) = (address as usize % CACHED, bus.fetch(address));
        let known = &self.decoded[slot];
        if (head ^ known.head) & known.head_mask != 0 || known.head_mask == !0 {
            self.refresh(slot, head, bus, address);
        }
        &self.decoded[slot]
    }

    #[cold]
    #[inline(never)]
    fn refresh(&mut self, slot: usize, head: u64, bus: &mut B, address: u32) {
        let (known, tail) = (&self.decoded[slot], bus.fetch(address + 8));
        if (head, tail) != (known.head, self.tails[slot]) {
            self.decoded[slot] = Decoded::new(head, tail);
            self.tails[slot] = tail;
        }
    }
}

/// The processor, and what it is plugged into.
pub struct Cpu<B> {
    /// Its registers.
    pub registers: Registers,
    /// The coprocessor.
    pub fpu: Fpu,
    /// The rest of the machine.
    pub bus: B,
    is_shadowed: bool,
    /// It is lent out while instructions run.
    cache: Option<Cache<B>>,
}

impl<B: Bus> Cpu<B> {
    /// A processor about to run the code at 0000:0000.
    pub fn new(bus: B) -> Cpu<B> {
        let (registers, fpu) = Default::default();
        Cpu { registers, fpu, bus, is_shadowed: false, cache: None }
    }

    /// Takes an interrupt if one is due, and runs until the bus asks for a pause or an instruction
    /// gives cause to look for another.
    pub fn run(&mut self) -> Exit {
        self.run_for(false)
    }

    /// [`Cpu::run`] for one instruction at most. Taking an interrupt counts as a step.
    pub fn step(&mut self) -> Exit {
        self.run_for(true)
    }

    fn run_for(&mut self, is_single: bool) -> Exit {
        let is_shadowed = std::mem::take(&mut self.is_shadowed);
        if self.registers.flags.control.contains(Eflags::IF)
            && !is_shadowed
            && let Some(vector) = self.bus.acknowledge()
        {
            return self.enter(vector);
        }
        let is_traced = self.registers.flags.control.contains(Eflags::TF);
        let (start, outcome) = self.execute_until_pause(is_single || is_shadowed || is_traced);
        self.is_shadowed = matches!(outcome, Ok(Flow::Shadow | Flow::StackShadow));
        match outcome {
            Err(exception) => {
                self.registers.ip = start;
                self.fault(exception)
            }
            Ok(Flow::ProtectedMode) => {
                self.registers.ip = start;
                Exit::ProtectedMode
            }
            Ok(Flow::Halt) => Exit::Halted,
            Ok(Flow::StackShadow | Flow::Interrupt) => Exit::Paused,
            Ok(_) if is_traced => self.enter(SINGLE_STEP),
            Ok(_) => Exit::Paused,
        }
    }

    /// Returns the last instruction's IP, and how it ended.
    fn execute_until_pause(&mut self, is_single: bool) -> (u16, Outcome) {
        let mut cache = self.cache.take().unwrap_or_else(Cache::new);
        let mut ip = self.registers.ip;
        let last = loop {
            let address = self.registers.segments[Segment::Cs as usize].base + u32::from(ip);
            let decoded = cache.get(&mut self.bus, address);
            let (next, has_wrapped) = ip.overflowing_add(decoded.instruction.length.into());
            if has_wrapped && next != 0 {
                self.bus.spend(1);
                break Err(Exception::GeneralProtection);
            }
            self.registers.ip = next;
            let outcome = (decoded.handler)(self, &decoded.instruction);
            if self.bus.spend(1) | is_single {
                break outcome;
            }
            match outcome {
                Ok(Flow::Next) => ip = next,
                Ok(Flow::Jump) => ip = self.registers.ip,
                _ => break outcome,
            }
        };
        self.cache = Some(cache);
        (ip, last)
    }

    fn enter(&mut self, vector: u8) -> Exit {
        self.interrupt(vector).map_or_else(|exception| self.fault(exception), |_| Exit::Paused)
    }

    fn fault(&mut self, exception: Exception) -> Exit {
        self.interrupt(exception as u8).map_or(Exit::Shutdown, |_| Exit::Faulted(exception))
    }

    pub(crate) fn interrupt(&mut self, vector: u8) -> Outcome {
        let (table, entry) = (self.registers.idtr, 4 * u16::from(vector));
        if entry + 3 > table.limit {
            return Err(Exception::DoubleFault);
        }
        let handler = self.bus.read(table.base.wrapping_add(entry.into()), Size::Dword);
        self.push(Size::Word, self.registers.eflags().image())?;
        self.push(Size::Word, self.registers.selector(Segment::Cs).into())?;
        self.push(Size::Word, self.registers.ip.into())?;
        self.registers.flags.control -= Eflags::IF | Eflags::TF;
        self.registers.load(Segment::Cs, (handler >> 16) as u16);
        self.registers.ip = handler as u16;
        Ok(Flow::Interrupt)
    }
}

const SINGLE_STEP: u8 = 1;
