//! EFLAGS, and the conditions that test it.

use crate::registers::Size;

bitflags::bitflags! {
    /// The bits of EFLAGS that real mode can change.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Eflags: u32 {
        /// Carry.
        const CF = 1;
        /// Parity.
        const PF = 1 << 2;
        /// Auxiliary carry.
        const AF = 1 << 4;
        /// Zero.
        const ZF = 1 << 6;
        /// Sign.
        const SF = 1 << 7;
        /// Trap.
        const TF = 1 << 8;
        /// Interrupts are enabled.
        const IF = 1 << 9;
        /// Direction.
        const DF = 1 << 10;
        /// Overflow.
        const OF = 1 << 11;
        /// The I/O privilege level.
        const IOPL = 3 << 12;
        /// Nested task.
        const NT = 1 << 14;
    }
}

impl Eflags {
    /// As it is pushed: bit 1 is always set.
    pub fn image(self) -> u32 {
        self.bits() | 2
    }
}

/// EFLAGS in the form that is quickest to write, since most results are never tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flags {
    pub carry: bool,
    pub overflow: bool,
    /// Bit 4 is AF.
    carries: u8,
    /// ZF says that this is zero.
    result: u32,
    /// SF is its sign, and PF the parity of its low byte.
    signed: i32,
    /// The flags that are not results.
    pub control: Eflags,
}

impl Flags {
    /// Sets SF, ZF and PF.
    #[inline(always)]
    pub fn set_result(&mut self, size: Size, result: u32) {
        self.signed = size.signed(result);
        self.result = self.signed as u32;
    }

    /// Sets AF from the exclusive or of a sum and its terms.
    #[inline(always)]
    pub fn set_carries(&mut self, carries: u32) {
        self.carries = carries as u8;
    }

    pub fn adjust(&self) -> bool {
        self.carries & 0x10 != 0
    }

    pub fn set_adjust(&mut self, set: bool) {
        self.carries = u8::from(set) << 4;
    }

    #[inline(always)]
    pub fn zero(&self) -> bool {
        self.result == 0
    }

    pub fn set_zero(&mut self, set: bool) {
        self.result = (!set).into();
    }

    #[inline(always)]
    fn sign(&self) -> bool {
        self.signed < 0
    }

    #[inline(always)]
    fn parity(&self) -> bool {
        (self.signed as u8).count_ones().is_multiple_of(2)
    }

    /// Tests the condition in the low four bits of a Jcc or SETcc opcode.
    #[inline(always)]
    pub fn meet(&self, condition: u8) -> bool {
        let holds = match condition >> 1 {
            0 => self.overflow,
            1 => self.carry,
            2 => self.zero(),
            3 => self.carry | self.zero(),
            4 => self.sign(),
            5 => self.parity(),
            6 => self.sign() != self.overflow,
            _ => self.zero() | (self.sign() != self.overflow),
        };
        holds != (condition & 1 != 0)
    }
}

impl From<Eflags> for Flags {
    #[inline]
    fn from(flags: Eflags) -> Flags {
        let has = |flag| flags.contains(flag);
        Flags {
            carry: has(Eflags::CF),
            overflow: has(Eflags::OF),
            carries: (flags & Eflags::AF).bits() as u8,
            result: (!has(Eflags::ZF)).into(),
            signed: i32::from(has(Eflags::SF)) << 31 | i32::from(!has(Eflags::PF)),
            control: flags & (Eflags::TF | Eflags::IF | Eflags::DF | Eflags::IOPL | Eflags::NT),
        }
    }
}

impl From<Flags> for Eflags {
    #[inline]
    fn from(flags: Flags) -> Eflags {
        let mut all = flags.control;
        all.set(Eflags::CF, flags.carry);
        all.set(Eflags::PF, flags.parity());
        all.set(Eflags::AF, flags.adjust());
        all.set(Eflags::ZF, flags.zero());
        all.set(Eflags::SF, flags.sign());
        all.set(Eflags::OF, flags.overflow);
        all
    }
}
