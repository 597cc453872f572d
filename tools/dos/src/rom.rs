//! The code that the vectors lead to. Each routine has a slot in ROM, and a HLT there calls the native
//! service of that slot.

use crate::board::Far;
use crate::machine::Dos;

const SEGMENT: u16 = 0xF000;
const FIRST_SLOT: u16 = 0x1000;
const SLOT: u16 = 0x20;
/// Where the processor starts after a reset.
const RESET: Far = Far(SEGMENT, 0xFFF0);

const HLT: u8 = 0xF4;
const STI: u8 = 0xFB;
const INT: u8 = 0xCD;
const IRET: u8 = 0xCF;
const RETF: u8 = 0xCB;
const JMP_FAR: u8 = 0xEA;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Routine {
    Vector(u8),
    /// Sleeps until an interrupt. Its HLT is a real one.
    Idle,
    /// Likewise, and then lets resident programs know that DOS is idle.
    DosIdle,
    /// Waits until the time that is on the stack.
    Delay,
    /// Calls the program's handler of Ctrl-C.
    Break,
    /// COMMAND.COM.
    Shell,
    Xms,
    /// Puts AL in capitals.
    CaseMap,
    /// CP/M's way into DOS.
    Call5,
    /// Returns from a program's routine that EMS has called.
    EmsReturn,
}

use Routine::*;

const INTERNAL: [Routine; 9] = [Idle, DosIdle, Delay, Break, Shell, Xms, CaseMap, Call5, EmsReturn];

/// Programs look for this device's header at the start of the segment of vector 67h.
const EMS_HEADER: &[u8; 18] = b"\xFF\xFF\xFF\xFF\x00\xC0\0\0\0\0EMMXXXX0";

impl Routine {
    fn slot(self) -> Far {
        let number = match self {
            Vector(number) => number.into(),
            _ => 256 + INTERNAL.iter().take_while(|&&other| other != self).count() as u16,
        };
        Far(SEGMENT, FIRST_SLOT + SLOT * number)
    }

    pub fn entry(self) -> Far {
        match self {
            Vector(0x67) => Far(SEGMENT + self.slot().1 / 16, EMS_HEADER.len() as u16),
            _ => self.slot(),
        }
    }

    /// The routine that an address is in.
    pub fn at(address: Far) -> Option<Routine> {
        let number = address.linear().checked_sub(Vector(0).slot().linear())? / u32::from(SLOT);
        u8::try_from(number)
            .map(Vector)
            .ok()
            .or_else(|| INTERNAL.get(number as usize - 256).copied())
    }

    #[rustfmt::skip]
    fn code(self) -> &'static [u8] {
        match self {
            // push ds; push ax; push dx; int 1Ch; pop dx; pop ax; pop ds
            Vector(0x08) => &[0x1E, 0x50, 0x52, INT, 0x1C, 0x5A, 0x58, 0x1F, HLT, IRET],
            // push ax; in al, 60h; mov ah, 4Fh; stc; int 15h
            Vector(0x09) => &[0x50, 0xE4, 0x60, 0xB4, 0x4F, 0xF9, INT, 0x15, HLT, 0x58, IRET],
            // pushad; push ds; push es; …; cli; mov al, 20h; out A0h, al; out 20h, al; pop es; pop ds; popad
            Vector(0x74) => &[
                0x66, 0x60, 0x1E, 0x06, HLT, 0xFA, 0xB0, 0x20, 0xE6, 0xA0, 0xE6, 0x20, 0x07, 0x1F,
                0x66, 0x61, IRET,
            ],
            // The AT passes IRQ 9 and the coprocessor's errors to where a PC had them.
            // push ax; mov al, 20h; out A0h, al; pop ax
            Vector(0x71) => &[0x50, 0xB0, 0x20, 0xE6, 0xA0, 0x58, INT, 0x0A, IRET],
            Vector(0x75) => &[INT, 0x02, IRET],
            // mov al, 3, which is to fail
            Vector(0x24) => &[0xB0, 0x03, IRET],
            // stc; mov ax, 8002h: the drive does not answer
            Vector(0x25 | 0x26) => &[HLT, 0xF9, 0xB8, 0x02, 0x80, RETF],
            Vector(0x10 | 0x13..=0x17 | 0x1A | 0x21) | Idle | Delay => &[STI, HLT, IRET],
            Vector(
                0x00 | 0x06 | 0x0A..=0x0F | 0x11 | 0x12 | 0x18 | 0x19 | 0x1B | 0x20 | 0x23 | 0x27
                | 0x29 | 0x2E | 0x2F | 0x33 | 0x67 | 0x70 | 0x72 | 0x73 | 0x76 | 0x77,
            ) | EmsReturn => &[HLT, IRET],
            Vector(_) => &[],
            DosIdle => &[STI, HLT, INT, 0x28, IRET],
            // clc
            Break => &[0xF8, INT, 0x23, HLT],
            // …; jmp short to the start
            Shell => &[HLT, INT, 0x21, 0xEB, 0xFB],
            // The specification asks for room for a hook: jmp short; nop; nop; nop
            Xms => &[0xEB, 0x03, 0x90, 0x90, 0x90, HLT, RETF],
            CaseMap => &[HLT, RETF],
            Call5 => &[HLT, INT, 0x21, RETF],
        }
    }
}

/// An instruction that jumps to a routine.
pub fn jump_to(routine: Routine) -> Vec<u8> {
    [&[JMP_FAR], &routine.entry().bits().to_le_bytes()[..]].concat()
}

impl Dos<'_> {
    pub fn install_rom(&mut self) {
        for routine in (0..=255).map(Vector).chain(INTERNAL).filter(|it| !it.code().is_empty()) {
            self.burn(routine.entry(), routine.code());
            if let Vector(number) = routine {
                self.set_vector(number, routine.entry());
            }
        }
        self.burn(Vector(0x67).slot(), EMS_HEADER);
        self.burn(RESET, &jump_to(Vector(0x19)));
        self.set_bytes(Far(0, 4 * 0x30), &jump_to(Call5));
    }

    fn burn(&mut self, at: Far, bytes: &[u8]) {
        self.cpu.bus.socket.ram()[at.linear() as usize..][..bytes.len()].copy_from_slice(bytes);
    }
}
