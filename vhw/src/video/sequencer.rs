//! The sequencer (index 3C4h, data 3C5h): the character clock, and which planes a write reaches.
//!
//! | index | register |
//! |---|---|
//! | 0 | reset: the card gives no sync unless both bits are set |
//! | 1 | clocking mode |
//! | 2 | map mask |
//! | 3 | character map select |
//! | 4 | memory mode |
//!
//! Not emulated: the loss of memory contents during a reset, the counters stopping during one,
//! the EGA's bandwidth bit, and the extended memory bit (all 256 KB are always there).

const RESET: usize = 0;
const CLOCKING_MODE: usize = 1;
const MAP_MASK: usize = 2;
const CHARACTER_MAP_SELECT: usize = 3;
const MEMORY_MODE: usize = 4;

/// The bits that each register has.
const VGA_BITS: [u8; 5] = [0x03, 0x3D, 0x0F, 0x3F, 0x0E];
const EGA_BITS: [u8; 5] = [0x03, 0x0F, 0x0F, 0x0F, 0x07];

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub(super) struct ClockingMode: u8 {
        const EIGHT_DOTS = 0x01;
        /// The serializers are loaded every second character clock.
        const SHIFT_LOAD = 0x04;
        const HALF_DOT_CLOCK = 0x08;
        /// The serializers are loaded every fourth character clock.
        const SHIFT_4 = 0x10;
        const SCREEN_OFF = 0x20;
    }

    #[derive(Clone, Copy)]
    pub(super) struct MemoryMode: u8 {
        /// Clear, even addresses are written to planes 0 and 2, and odd ones to 1 and 3.
        const SEQUENTIAL = 0x04;
        const CHAIN_4 = 0x08;
    }
}

#[derive(Default)]
pub(super) struct Sequencer {
    pub index: u8,
    registers: [u8; 5],
}

impl Sequencer {
    pub fn read(&self) -> u8 {
        self.registers.get(usize::from(self.index)).copied().unwrap_or(0)
    }

    pub fn write(&mut self, value: u8, ega: bool) {
        let index = usize::from(self.index);
        if let Some(register) = self.registers.get_mut(index) {
            *register = value & if ega { EGA_BITS[index] } else { VGA_BITS[index] };
        }
    }

    /// Whether the selected register has a say in the picture, rather than only in writes.
    pub fn selects_display_register(&self) -> bool {
        matches!(usize::from(self.index), RESET | CLOCKING_MODE | CHARACTER_MAP_SELECT)
    }

    pub fn running(&self) -> bool {
        self.registers[RESET] == VGA_BITS[RESET]
    }

    pub fn clocking(&self) -> ClockingMode {
        ClockingMode::from_bits_retain(self.registers[CLOCKING_MODE])
    }

    pub fn dots_per_character(&self) -> u32 {
        if self.clocking().contains(ClockingMode::EIGHT_DOTS) { 8 } else { 9 }
    }

    /// Ticks of the crystal in a dot.
    pub fn ticks_per_dot(&self) -> u32 {
        if self.clocking().contains(ClockingMode::HALF_DOT_CLOCK) { 2 } else { 1 }
    }

    /// Character clocks between loads of the serializers.
    pub fn characters_per_load(&self) -> u32 {
        match self.clocking() {
            mode if mode.contains(ClockingMode::SHIFT_4) => 4,
            mode if mode.contains(ClockingMode::SHIFT_LOAD) => 2,
            _ => 1,
        }
    }

    pub fn map_mask(&self) -> u8 {
        self.registers[MAP_MASK]
    }

    /// Where in plane 2 the fonts start: for attribute bit 3 clear (map B), and set (map A).
    pub fn fonts(&self) -> [u32; 2] {
        let select = u32::from(self.registers[CHARACTER_MAP_SELECT]);
        let start = |low: u32, high: u32| (low & 3) * 0x4000 + (high & 1) * 0x2000;
        [start(select, select >> 4), start(select >> 2, select >> 5)]
    }

    pub fn memory_mode(&self) -> MemoryMode {
        MemoryMode::from_bits_retain(self.registers[MEMORY_MODE])
    }

    pub fn registers(&self) -> &[u8] {
        &self.registers
    }
}
