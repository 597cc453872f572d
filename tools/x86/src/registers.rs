//! The registers that a program sees.

use crate::flags::{Eflags, Flags};

/// The size of an operand or an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Size {
    Byte = 1,
    Word = 2,
    Dword = 4,
}

impl Size {
    #[inline(always)]
    pub(crate) const fn of(bytes: u8) -> Size {
        match bytes {
            1 => Size::Byte,
            2 => Size::Word,
            _ => Size::Dword,
        }
    }

    /// 1, 2 or 4.
    #[inline(always)]
    pub const fn bytes(self) -> u32 {
        self as u32
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u32 {
        8 * self.bytes()
    }

    /// The value with all bits set.
    #[inline(always)]
    pub const fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits())
    }

    #[inline(always)]
    pub(crate) const fn signed(self, value: u32) -> i32 {
        (value << (32 - self.bits())) as i32 >> (32 - self.bits())
    }

    #[inline(always)]
    pub(crate) const fn top_bit(self, value: u32) -> bool {
        value >> (self.bits() - 1) & 1 != 0
    }
}

/// A general register, or a part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// As in a ModR/M byte.
    pub(crate) number: u8,
    pub(crate) size: Size,
}

#[allow(missing_docs)]
impl Register {
    pub const AL: Register = Register::AX.sized(Size::Byte);
    pub const CL: Register = Register::CX.sized(Size::Byte);
    pub const AH: Register = Register::new(4, Size::Byte);
    pub const AX: Register = Register::new(0, Size::Word);
    pub const CX: Register = Register::new(1, Size::Word);
    pub const DX: Register = Register::new(2, Size::Word);
    pub const BX: Register = Register::new(3, Size::Word);
    pub const SP: Register = Register::new(4, Size::Word);
    pub const BP: Register = Register::new(5, Size::Word);
    pub const SI: Register = Register::new(6, Size::Word);
    pub const DI: Register = Register::new(7, Size::Word);

    #[inline(always)]
    pub(crate) const fn new(number: u8, size: Size) -> Register {
        Register { number, size }
    }

    /// The register with the same number in another size, such as EAX for AX.
    #[inline(always)]
    pub const fn sized(self, size: Size) -> Register {
        Register { size, ..self }
    }

    /// The whole register that holds it, and its lowest bit there.
    #[inline(always)]
    fn place(self) -> (usize, u8) {
        match self.size {
            Size::Byte => (usize::from(self.number & 3), (self.number & 4) * 2),
            _ => (usize::from(self.number & 15), 0),
        }
    }
}

/// The number of a register that is always zero, for an address without a base or an index.
pub(crate) const NO_REGISTER: u8 = 8;

/// A segment register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Segment {
    Es,
    Cs,
    Ss,
    Ds,
    Fs,
    Gs,
}

impl Segment {
    /// In the order of their numbers.
    pub const ALL: [Segment; 6] =
        [Segment::Es, Segment::Cs, Segment::Ss, Segment::Ds, Segment::Fs, Segment::Gs];
}

/// A segment register, with the hidden part that protected mode would load from a descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Descriptor {
    pub selector: u16,
    pub base: u32,
    pub limit: u32,
}

/// GDTR or IDTR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub base: u32,
    pub limit: u16,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Cr0: u32 {
        const PE = 1;
        const MP = 1 << 1;
        const EM = 1 << 2;
        const TS = 1 << 3;
        const ET = 1 << 4;
        const PG = 1 << 31;
    }
}

/// The state of the processor. By default everything is zero, and interrupts are off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Registers {
    /// Sixteen, so that any masked number is in range.
    general: [u32; 16],
    pub(crate) segments: [Descriptor; 6],
    /// The instruction pointer.
    pub ip: u16,
    pub(crate) flags: Flags,
    pub(crate) cr0: Cr0,
    /// CR2, CR3, and the debug and test registers, which only hold what is put there.
    pub(crate) special: [[u32; 8]; 3],
    pub(crate) gdtr: Table,
    pub(crate) idtr: Table,
}

impl Default for Registers {
    fn default() -> Registers {
        Registers {
            general: [0; 16],
            segments: [Descriptor { selector: 0, base: 0, limit: 0xFFFF }; 6],
            ip: 0,
            flags: Flags::from(Eflags::empty()),
            cr0: Cr0::ET,
            special: [[0; 8]; 3],
            gdtr: Table { base: 0, limit: 0xFFFF },
            idtr: Table { base: 0, limit: 0x3FF },
        }
    }
}

impl Registers {
    /// Reads a general register.
    #[inline(always)]
    pub fn get(&self, register: Register) -> u32 {
        let (whole, shift) = register.place();
        self.general[whole] >> shift & register.size.mask()
    }

    /// Writes a general register, with as much of `value` as fits.
    #[inline(always)]
    pub fn set(&mut self, register: Register, value: u32) {
        let (whole, shift) = register.place();
        let whole = &mut self.general[whole];
        *whole ^= (*whole ^ value << shift) & register.size.mask() << shift;
    }

    /// Reads a segment register.
    #[inline]
    pub fn selector(&self, segment: Segment) -> u16 {
        self.segments[segment as usize].selector
    }

    /// Loads a segment register.
    #[inline]
    pub fn load(&mut self, segment: Segment, selector: u16) {
        let descriptor = &mut self.segments[segment as usize];
        descriptor.selector = selector;
        descriptor.base = u32::from(selector) << 4;
    }

    /// Reads EFLAGS.
    #[inline]
    pub fn eflags(&self) -> Eflags {
        self.flags.into()
    }

    /// Writes EFLAGS.
    #[inline]
    pub fn set_eflags(&mut self, flags: Eflags) {
        self.flags = flags.into();
    }
}
