//! What each instruction does. Decoding picks a handler: the commonest instructions have one for each
//! size and kind of operand, made from the same source, and the rest share [`Cpu::execute`].

mod arithmetic;
mod bits;
mod control;
mod string;
mod system;
mod transfer;

use crate::bus::Bus;
use crate::cpu::{Cpu, Exception, Flow, Outcome};
use crate::decode::MAX_LENGTH;
use crate::flags::Eflags;
use crate::instruction::{Instruction, Kind, Operand, Operation, Repeat};
use crate::registers::{Register, Segment, Size};
use arithmetic::{ADC, ADD, AND, CMP, MOV, OR, SBB, SUB, TEST, XOR};

pub(crate) type Handler<B> = fn(&mut Cpu<B>, &Instruction) -> Outcome;

/// What a handler knows of its first two operands.
const ANY: u8 = 0;
const REGISTERS: u8 = 1;
const REGISTER_AND_IMMEDIATE: u8 = 2;

/// An instruction's first two operands, with what the handler knows made constant.
#[inline(always)]
fn known<const BYTES: u8, const KINDS: u8>(i: &Instruction) -> [Operand; 2] {
    let [first, second, _] = i.operands;
    let kinds = match KINDS {
        REGISTERS => [Kind::Register, Kind::Register],
        REGISTER_AND_IMMEDIATE => [Kind::Register, Kind::Immediate],
        _ => [first.kind, second.kind],
    };
    let size = Size::of(BYTES);
    [Operand { kind: kinds[0], size, ..first }, Operand { kind: kinds[1], size, ..second }]
}

/// The instance of a handler whose last constant is the size in bytes.
macro_rules! sized {
    ($size:expr, $handler:ident $(, $constant:expr)*) => {
        match $size {
            Size::Byte => Cpu::$handler::<$({ $constant },)* 1>,
            Size::Word => Cpu::$handler::<$({ $constant },)* 2>,
            Size::Dword => Cpu::$handler::<$({ $constant },)* 4>,
        }
    };
}

fn binary<B: Bus, const OPERATION: u8>(i: &Instruction) -> Handler<B> {
    let [first, second, _] = i.operands;
    match (first.kind, second.kind) {
        (Kind::Register, Kind::Register) => sized!(first.size, binary, OPERATION, REGISTERS),
        (Kind::Register, Kind::Immediate) => {
            sized!(first.size, binary, OPERATION, REGISTER_AND_IMMEDIATE)
        }
        _ => sized!(first.size, binary, OPERATION, ANY),
    }
}

fn conditional<B: Bus>(condition: u8) -> Handler<B> {
    macro_rules! each {
        ($($condition:literal)*) => { [$(Cpu::jump_if::<$condition>),*] };
    }
    let handlers: [Handler<B>; 16] = each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    handlers[usize::from(condition & 15)]
}

pub(crate) fn handler<B: Bus>(i: &Instruction) -> Handler<B> {
    use Operation::*;
    let [first, second, _] = i.operands;
    let has = |kind| first.kind == kind || second.kind == kind;
    match i.operation {
        Mov if has(Kind::Segment) => Cpu::move_segment,
        Mov if has(Kind::Control) || has(Kind::Debug) || has(Kind::Test) => Cpu::move_special,
        Mov => binary::<B, MOV>(i),
        Add => binary::<B, ADD>(i),
        Or => binary::<B, OR>(i),
        Adc => binary::<B, ADC>(i),
        Sbb => binary::<B, SBB>(i),
        And => binary::<B, AND>(i),
        Sub => binary::<B, SUB>(i),
        Xor => binary::<B, XOR>(i),
        Cmp => binary::<B, CMP>(i),
        Test => binary::<B, TEST>(i),
        Inc => sized!(first.size, count, ADD),
        Dec => sized!(first.size, count, SUB),
        Mul | Imul if second.kind == Kind::None => sized!(first.size, multiply),
        Imul => sized!(first.size, multiply_truncated),
        Div | Idiv => sized!(first.size, divide),
        Rol | Ror | Rcl | Rcr | Shl | Shr | Sar => sized!(first.size, shift),
        Xchg => sized!(first.size, exchange),
        Lea => Cpu::load_address,
        Movzx | Movsx => sized!(second.size, extend),
        Push if first.kind != Kind::Segment => sized!(i.size, push_operand),
        Pop if first.kind == Kind::Register => sized!(i.size, pop_register),
        Lods if i.repeat == Repeat::Once => sized!(i.size, load_string),
        Stos if i.repeat == Repeat::Once => sized!(i.size, store_string),
        Movs | Cmps | Stos | Lods | Scas | Ins | Outs => sized!(i.size, string),
        In => sized!(first.size, input),
        Out => sized!(second.size, output),
        Jcc => conditional(i.opcode),
        Jmp => Cpu::jump_near,
        Loop | Loope | Loopne => Cpu::loop_while,
        Call if i.size == Size::Word => Cpu::call_near::<2>,
        Ret if i.size == Size::Word => Cpu::return_near::<2>,
        _ => Cpu::execute_restartably,
    }
}

impl<B: Bus> Cpu<B> {
    /// An instruction that faults after a push or a pop leaves SP as it found it.
    fn execute_restartably(&mut self, i: &Instruction) -> Outcome {
        let stack = self.registers.get(Register::SP);
        let outcome = self.execute(i);
        if outcome.is_err() {
            self.registers.set(Register::SP, stack);
        }
        outcome
    }

    #[inline(always)]
    fn execute(&mut self, i: &Instruction) -> Outcome {
        use Operation::*;
        let flags = &mut self.registers.flags;
        match i.operation {
            Not | Neg => self.negate(i)?,
            Aaa | Aas => self.adjust_unpacked(i.operation == Aas),
            Daa | Das => self.adjust_packed(i.operation == Das),
            Aam => self.adjust_after_multiplying(i.immediate)?,
            Aad => self.adjust_before_dividing(i.immediate),
            Cbw | Cwd | Salc => self.widen_accumulator(i),
            Shld | Shrd => self.shift_double(i)?,
            Bt | Bts | Btr | Btc => self.test_bit(i)?,
            Bsf | Bsr => self.scan_bits(i)?,
            Setcc => self.set(i, 0, self.registers.flags.meet(i.opcode & 15).into())?,

            Xlat => self.translate(i)?,
            Lds => self.load_pointer(i, Segment::Ds)?,
            Les => self.load_pointer(i, Segment::Es)?,
            Lfs => self.load_pointer(i, Segment::Fs)?,
            Lgs => self.load_pointer(i, Segment::Gs)?,
            Lss => self.load_pointer(i, Segment::Ss)?,
            Push => self.push(i.size, self.registers.selector(i.operands[0].segment()).into())?,
            Pop => return self.pop_operand(i),
            Pusha => self.push_all(i.size)?,
            Popa => self.pop_all(i.size)?,
            Pushf => self.push(i.size, self.registers.eflags().image())?,
            Popf => return self.pop_flags(i.size),
            Lahf => self.registers.set(Register::AH, self.registers.eflags().image()),
            Sahf => self.store_ah_in_flags(),
            Enter => self.make_frame(i)?,
            Leave => self.leave_frame(i.size)?,

            Jcxz => return self.jump_if_no_count(i),
            Jmpf | Callf => return self.transfer_far(i),
            Call => return self.call_near::<4>(i),
            Ret => return self.return_near::<4>(i),
            Retf | Iret => return self.return_far(i),
            Int => return self.interrupt(i.immediate as u8),
            Into if flags.overflow => return self.interrupt(OVERFLOW),
            Bound => self.check_bounds(i)?,

            Clc | Stc => flags.carry = i.operation == Stc,
            Cmc => flags.carry = !flags.carry,
            Cld | Std => flags.control.set(Eflags::DF, i.operation == Std),
            Cli => flags.control -= Eflags::IF,
            Sti if !flags.control.contains(Eflags::IF) => {
                flags.control |= Eflags::IF;
                return Ok(Flow::Shadow);
            }
            Nop | Sti | Into => {}
            Hlt => return Ok(Flow::Halt),
            Wait => self.wait()?,
            Esc => self.escape(i)?,
            Sgdt | Sidt | Lgdt | Lidt | Smsw | Lmsw | Clts => return self.system(i),
            _ if i.length > MAX_LENGTH => return Err(Exception::GeneralProtection),
            _ => return Err(Exception::InvalidOpcode),
        }
        Ok(Flow::Next)
    }
}

/// The vector of INTO.
const OVERFLOW: u8 = 4;
