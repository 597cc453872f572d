//! Power-on: the ROM, the vector table, the data area and the CMOS memory, as an AT has them when
//! DOS starts a program.

use super::data::*;
use super::registers::{CpuRegisters, FarPointer, bytes_of, physical};
use super::{RomFont, keyboard, system, time, video};
use crate::machine::{CONVENTIONAL_END, EXTENDED, Pc, ROM};
use crate::spec::Slot;
use std::panic::Location;

const SEGMENT: u16 = 0xF000;
/// IBM's fixed places in the ROM.
const LOWER_FONT: FarPointer = [0xFA6E, SEGMENT];
const DUMMY_HANDLER: FarPointer = [0xFF53, SEGMENT];
const DATE: FarPointer = [0xFFF5, SEGMENT];
const MODEL: FarPointer = [0xFFFE, SEGMENT];
const IRET: u8 = 0xCF;

/// A coprocessor, a mouse, 80 columns of colour, and a game port.
const EQUIPMENT_WORD: u16 = 0x1026;
const CMOS_EQUIPMENT: u8 = 0x14;
/// The bytes of the checksum, which follows them.
const CMOS_SUMMED: std::ops::Range<u8> = 0x10..0x2E;
const CMOS_EXTENDED_FOUND: u8 = 0x30;

impl Pc {
    pub(crate) fn post(&mut self) {
        self.fill_rom();
        // Vectors 60h-6Fh are left empty for programs, which look for a free one.
        for vector in (0..0x60).chain(0x70..0x78) {
            self.set_variables(4 * vector, &bytes_of(&DUMMY_HANDLER));
        }
        self.describe_equipment();
        time::set_up(self);
        keyboard::set_up(self);
        video::set_up(self);
        let mut text_mode = CpuRegisters { ax: 3, ..CpuRegisters::default() };
        self.as_video_bios(Location::caller(), |pc| {
            _ = pc.without_log(|pc| video::call(pc, &mut text_mode))
        });
    }

    fn fill_rom(&mut self) {
        self.ram[ROM.start as usize..ROM.end as usize].fill(0xFF);
        self.set_variables(physical(LOWER_FONT), &RomFont::Rows8.bytes()[..128 * 8]);
        self.set_variables(physical(DUMMY_HANDLER), &[IRET]);
        self.set_variables(physical(DATE), b"01/01/92");
        self.set_variables(physical(MODEL), &[system::MODEL]);
        self.set_variables(physical(system::CONFIGURATION), &system::CONFIGURATION_TABLE);
    }

    fn describe_equipment(&mut self) {
        let mut ports = vec![Slot::COM1.base, Slot::COM2.base];
        if !ports.contains(&self.spec.cable.base) {
            ports.push(self.spec.cable.base);
        }
        let (base, extended) = ((CONVENTIONAL_END / 1024) as u16, (EXTENDED.len() / 1024) as u16);
        self.set_variables(COM_PORTS, &bytes_of(&ports));
        self.set_variables(EQUIPMENT, &bytes_of(&[EQUIPMENT_WORD | (ports.len() as u16) << 9]));
        self.set_variables(MEMORY_SIZE, &base.to_le_bytes());
        self.set_variables(TIMEOUTS, &[20, 20, 20, 20, 1, 1, 1, 1]);

        // The CMOS byte has 0 for a video card with its own BIOS.
        let setup = [vec![EQUIPMENT_WORD as u8 & 0x0F], bytes_of(&[base, extended])].concat();
        let sum: u16 = setup.iter().map(|&byte| u16::from(byte)).sum();
        self.rtc.preset(CMOS_EQUIPMENT, &setup);
        self.rtc.preset(CMOS_SUMMED.end, &sum.to_be_bytes());
        self.rtc.preset(CMOS_EXTENDED_FOUND, &extended.to_le_bytes());
    }
}
