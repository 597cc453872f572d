//! Programming the 8237s to feed a card.

use vhw::Pc;

const PAGE_PORTS: [u16; 8] = [0x87, 0x83, 0x81, 0x82, 0x8F, 0x8B, 0x89, 0x8A];
const MASK: u16 = 0xA;
const MODE: u16 = 0xB;
const CLEAR_FLIP_FLOP: u16 = 0xC;
const SET_MASK: u8 = 0x04;

/// Single transfers from memory.
#[derive(Clone, Copy)]
pub enum Mode {
    Once = 0x48,
    AutoInit = 0x58,
}

/// A channel from 0 to 7. Those from 4 move words.
#[derive(Clone, Copy)]
pub struct Channel(u8);

impl Channel {
    pub fn new(number: u8) -> Option<Channel> {
        (number < 8).then_some(Channel(number))
    }

    pub fn is_wide(self) -> bool {
        self.0 >= 4
    }

    fn port(self, register: u16) -> u16 {
        if self.is_wide() { 0xC0 + 2 * register } else { register }
    }

    fn address_register(self) -> u16 {
        2 * u16::from(self.0 & 3)
    }

    /// The buffer must lie within one 64 KB page.
    pub fn start(self, pc: &mut Pc, mode: Mode, address: u32, bytes: u32) {
        let shift = u32::from(self.is_wide());
        pc.without_interrupts(|pc| {
            self.stop(pc);
            pc.outb(self.port(MODE), mode as u8 | self.0 & 3);
            pc.outb(self.port(CLEAR_FLIP_FLOP), 0);
            for (register, word) in (self.address_register()..).zip([address, bytes - 1]) {
                for byte in ((word >> shift) as u16).to_le_bytes() {
                    pc.outb(self.port(register), byte);
                }
            }
            pc.outb(PAGE_PORTS[usize::from(self.0)], (address >> 16) as u8);
            pc.outb(self.port(MASK), self.0 & 3);
        });
    }

    pub fn stop(self, pc: &mut Pc) {
        pc.outb(self.port(MASK), SET_MASK | self.0 & 3);
    }

    /// The bytes left before the end of the buffer.
    pub fn bytes_left(self, pc: &mut Pc) -> u32 {
        let count = self.port(self.address_register() + 1);
        pc.outb(self.port(CLEAR_FLIP_FLOP), 0);
        (u32::from(u16::from_le_bytes([pc.inb(count), pc.inb(count)])) + 1)
            << u32::from(self.is_wide())
    }
}
