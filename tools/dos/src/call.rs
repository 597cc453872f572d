//! What a service sees of the program that called it: its registers and its memory.

use crate::board::Far;
use crate::machine::Dos;
use vhw::CpuRegisters;
use vhw_x86::{Bus, Eflags, Register, Segment, Size};

/// The registers of a call, and the flags that its IRET will restore.
#[derive(Clone, Copy, Default)]
pub struct Call {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
    pub si: u16,
    pub di: u16,
    pub bp: u16,
    pub ds: u16,
    pub es: u16,
    pub carry: bool,
    pub zero: bool,
}

/// The two bytes of a register.
pub trait Halves {
    fn low(self) -> u8;
    fn high(self) -> u8;
    fn set_low(&mut self, byte: u8);
    fn set_high(&mut self, byte: u8);
}

impl Halves for u16 {
    fn low(self) -> u8 {
        self as u8
    }

    fn high(self) -> u8 {
        (self >> 8) as u8
    }

    fn set_low(&mut self, byte: u8) {
        *self = u16::from_le_bytes([byte, self.high()]);
    }

    fn set_high(&mut self, byte: u8) {
        *self = u16::from_le_bytes([self.low(), byte]);
    }
}

impl Call {
    pub fn ds_dx(&self) -> Far {
        Far(self.ds, self.dx)
    }

    pub fn ds_si(&self) -> Far {
        Far(self.ds, self.si)
    }

    pub fn es_bx(&self) -> Far {
        Far(self.es, self.bx)
    }

    pub fn es_di(&self) -> Far {
        Far(self.es, self.di)
    }

    pub fn set_es_bx(&mut self, pointer: Far) {
        Far(self.es, self.bx) = pointer;
    }

    pub fn for_bios(&self) -> CpuRegisters {
        let mut r = CpuRegisters::default();
        [r.ax, r.bx, r.cx, r.dx] = [self.ax, self.bx, self.cx, self.dx];
        [r.si, r.di, r.bp, r.es] = [self.si, self.di, self.bp, self.es];
        [r.carry, r.zero] = [self.carry, self.zero];
        r
    }

    pub fn take_from_bios(&mut self, registers: CpuRegisters) {
        let CpuRegisters { ax, bx, cx, dx, si, di, bp, es, carry, zero, .. } = registers;
        *self = Call { ax, bx, cx, dx, si, di, bp, ds: self.ds, es, carry, zero };
    }
}

const GENERAL: [Register; 7] = [
    Register::AX,
    Register::BX,
    Register::CX,
    Register::DX,
    Register::SI,
    Register::DI,
    Register::BP,
];
/// Where an interrupt's flags lie on the stack.
const STACKED_FLAGS: u16 = 4;

impl Dos<'_> {
    /// The registers, without the flags.
    pub fn registers(&self) -> Call {
        let registers = &self.cpu.registers;
        let [ax, bx, cx, dx, si, di, bp] = GENERAL.map(|register| registers.get(register) as u16);
        let [ds, es] = [Segment::Ds, Segment::Es].map(|segment| registers.selector(segment));
        Call { ax, bx, cx, dx, si, di, bp, ds, es, ..Call::default() }
    }

    pub fn set_registers(&mut self, r: &Call) {
        for (register, value) in GENERAL.into_iter().zip([r.ax, r.bx, r.cx, r.dx, r.si, r.di, r.bp])
        {
            self.cpu.registers.set(register, value.into());
        }
        self.cpu.registers.load(Segment::Ds, r.ds);
        self.cpu.registers.load(Segment::Es, r.es);
    }

    /// In an interrupt's handler.
    pub fn begin_call(&mut self) -> Call {
        let flags = Eflags::from_bits_truncate(self.word(self.stack().plus(STACKED_FLAGS)).into());
        let [carry, zero] = [Eflags::CF, Eflags::ZF].map(|flag| flags.contains(flag));
        Call { carry, zero, ..self.registers() }
    }

    pub fn end_call(&mut self, r: &Call) {
        let stacked = self.stack().plus(STACKED_FLAGS);
        let mut flags = Eflags::from_bits_retain(self.word(stacked).into());
        flags.set(Eflags::CF, r.carry);
        flags.set(Eflags::ZF, r.zero);
        self.set_word(stacked, flags.bits() as u16);
        self.set_registers(r);
    }

    /// CS:IP.
    pub fn here(&self) -> Far {
        Far(self.cpu.registers.selector(Segment::Cs), self.cpu.registers.ip)
    }

    pub fn jump(&mut self, Far(segment, offset): Far) {
        self.cpu.registers.load(Segment::Cs, segment);
        self.cpu.registers.ip = offset;
    }

    /// Has the service's HLT run again.
    pub fn repeat_service(&mut self) {
        self.cpu.registers.ip = self.cpu.registers.ip.wrapping_sub(1);
    }

    /// SS:SP.
    pub fn stack(&self) -> Far {
        Far(self.cpu.registers.selector(Segment::Ss), self.cpu.registers.get(Register::SP) as u16)
    }

    pub fn set_stack(&mut self, Far(segment, offset): Far) {
        self.cpu.registers.load(Segment::Ss, segment);
        self.cpu.registers.set(Register::SP, offset.into());
    }

    pub fn push(&mut self, word: u16) {
        self.set_stack(self.stack().plus(2u16.wrapping_neg()));
        self.set_word(self.stack(), word);
    }

    pub fn call_far(&mut self, routine: Far) {
        self.push(self.here().0);
        self.push(self.here().1);
        self.jump(routine);
    }

    /// Calls a routine that ends with IRET.
    pub fn call_handler(&mut self, routine: Far) {
        self.push(self.cpu.registers.eflags().image() as u16);
        self.call_far(routine);
    }

    pub fn vector(&mut self, number: u8) -> Far {
        self.pointer(Far(0, 4 * u16::from(number)))
    }

    pub fn set_vector(&mut self, number: u8, handler: Far) {
        self.set_pointer(Far(0, 4 * u16::from(number)), handler);
    }

    pub fn byte(&mut self, at: Far) -> u8 {
        self.cpu.bus.read(at.linear(), Size::Byte) as u8
    }

    pub fn word(&mut self, at: Far) -> u16 {
        self.cpu.bus.read(at.linear(), Size::Word) as u16
    }

    pub fn dword(&mut self, at: Far) -> u32 {
        self.cpu.bus.read(at.linear(), Size::Dword)
    }

    pub fn pointer(&mut self, at: Far) -> Far {
        Far::from_bits(self.dword(at))
    }

    pub fn bytes(&mut self, at: Far, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.cpu.bus.load(at.linear(), &mut bytes);
        bytes
    }

    /// The bytes before `end`, but no more than `most`.
    pub fn string(&mut self, at: Far, end: u8, most: u16) -> Vec<u8> {
        (0..most).map(|offset| self.byte(at.plus(offset))).take_while(|&byte| byte != end).collect()
    }

    pub fn set_bytes(&mut self, at: Far, bytes: &[u8]) {
        self.cpu.bus.store(at.linear(), bytes);
    }

    /// With a zero after it.
    pub fn set_string(&mut self, at: Far, bytes: &[u8]) {
        self.set_bytes(at, &[bytes, &[0]].concat());
    }

    pub fn set_word(&mut self, at: Far, word: u16) {
        self.cpu.bus.write(at.linear(), Size::Word, word.into());
    }

    pub fn set_words(&mut self, at: Far, words: &[u16]) {
        self.set_bytes(at, &words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>());
    }

    pub fn set_dword(&mut self, at: Far, dword: u32) {
        self.cpu.bus.write(at.linear(), Size::Dword, dword);
    }

    pub fn set_pointer(&mut self, at: Far, pointer: Far) {
        self.set_dword(at, pointer.bits());
    }
}
