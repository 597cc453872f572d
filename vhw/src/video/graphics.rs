//! The graphics controller (index 3CEh, data 3CFh): the latches, and the logic between them, the
//! bus and the four planes. It works on all four at once, plane 0 in the low byte of a `u32`.
//!
//! | write mode | each plane gets |
//! |---|---|
//! | 0 | the rotated byte, or its set/reset bit if enabled; then the function and the bit mask |
//! | 1 | its latch |
//! | 2 | its bit of the byte; then the function and the bit mask |
//! | 3 | its set/reset bit; then the function, and the bit mask ANDed with the rotated byte |
//!
//! Read mode 0 returns one plane. Read mode 1 returns a bit for each pixel that equals colour
//! compare. Every read loads all four latches.
//!
//! Not emulated: the EGA's two position registers and its test condition bit. The EGA has no
//! write mode 3; here it acts as mode 1.

const SET_RESET: usize = 0;
const ENABLE_SET_RESET: usize = 1;
const COLOUR_COMPARE: usize = 2;
const DATA_ROTATE: usize = 3;
const READ_MAP_SELECT: usize = 4;
const MODE: usize = 5;
const MISCELLANEOUS: usize = 6;
const COLOUR_DONT_CARE: usize = 7;
const BIT_MASK: usize = 8;

/// The bits that each register has.
const BITS: [u8; 9] = [0x0F, 0x0F, 0x0F, 0x1F, 0x03, 0x7B, 0x0F, 0x0F, 0xFF];
/// In the miscellaneous register: address bit 0 picks a plane, so another bit takes its place.
const CHAIN_ODD_EVEN: u8 = 0x02;

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub(super) struct Mode: u8 {
        const WRITE_MODE = 0x03;
        const READ_MODE_1 = 0x08;
        /// Address bit 0 replaces bit 0 of read map select.
        const ODD_EVEN = 0x10;
        /// The serializers take two bits a pixel from each byte, as on the CGA.
        const SHIFT_INTERLEAVE = 0x20;
        /// The serializers take four bits at a time from each byte in turn.
        const SHIFT_256 = 0x40;
    }
}

/// FFh in the byte of each plane whose bit is set.
#[inline]
pub(super) fn spread(planes: u8) -> u32 {
    ((u32::from(planes & 0x0F) * 0x0020_4081) & 0x0101_0101) * 0xFF
}

/// A byte in every plane.
#[inline]
pub(super) fn repeat(byte: u8) -> u32 {
    u32::from_le_bytes([byte; 4])
}

#[derive(Default)]
pub(super) struct GraphicsController {
    pub index: u8,
    pub latches: u32,
    registers: [u8; 9],
}

impl GraphicsController {
    pub fn read(&self) -> u8 {
        self.registers.get(usize::from(self.index)).copied().unwrap_or(0)
    }

    pub fn write(&mut self, mut value: u8, ega: bool) {
        let index = usize::from(self.index);
        if ega && index == MODE {
            value &= !(Mode::SHIFT_256.bits() | (value & 1) << 1);
        }
        if let Some(register) = self.registers.get_mut(index) {
            *register = value & BITS[index];
        }
    }

    /// Whether writing `value` would change how the serializers shift.
    pub fn would_change_display(&self, value: u8) -> bool {
        let shift = (Mode::SHIFT_INTERLEAVE | Mode::SHIFT_256).bits();
        usize::from(self.index) == MODE && (self.registers[MODE] ^ value) & shift != 0
    }

    pub fn mode(&self) -> Mode {
        Mode::from_bits_retain(self.registers[MODE])
    }

    fn write_mode(&self) -> u8 {
        (self.mode() & Mode::WRITE_MODE).bits()
    }

    /// The first address and the size of the window that the card answers in.
    pub fn window(&self) -> (u32, u32) {
        match self.registers[MISCELLANEOUS] >> 2 {
            0 => (0xA0000, 0x20000),
            1 => (0xA0000, 0x10000),
            2 => (0xB0000, 0x8000),
            _ => (0xB8000, 0x8000),
        }
    }

    pub fn chains_odd_even(&self) -> bool {
        self.registers[MISCELLANEOUS] & CHAIN_ODD_EVEN != 0
    }

    pub fn read_map(&self) -> u8 {
        self.registers[READ_MAP_SELECT]
    }

    pub fn selected_latch(&self) -> u8 {
        self.latches.to_le_bytes()[usize::from(self.read_map())]
    }

    /// What a read returns, once it has loaded the latches.
    #[inline]
    pub fn output(&self, plane: u8) -> u8 {
        if !self.mode().contains(Mode::READ_MODE_1) {
            return self.latches.to_le_bytes()[usize::from(plane & 3)];
        }
        let differing = self.latches ^ spread(self.registers[COLOUR_COMPARE]);
        let [a, b, c, d] = (differing & spread(self.registers[COLOUR_DONT_CARE])).to_le_bytes();
        !(a | b | c | d)
    }

    /// What a write of `byte` offers to the four planes.
    #[inline]
    pub fn combine(&self, byte: u8) -> u32 {
        let rotated = repeat(byte.rotate_right(u32::from(self.registers[DATA_ROTATE] & 7)));
        let set_reset = spread(self.registers[SET_RESET]);
        let mut mask = repeat(self.registers[BIT_MASK]);
        let data = match self.write_mode() {
            0 => {
                let enabled = spread(self.registers[ENABLE_SET_RESET]);
                rotated & !enabled | set_reset & enabled
            }
            1 => return self.latches,
            2 => spread(byte),
            _ => {
                mask &= rotated;
                set_reset
            }
        };
        let result = match self.registers[DATA_ROTATE] >> 3 {
            0 => data,
            1 => data & self.latches,
            2 => data | self.latches,
            _ => data ^ self.latches,
        };
        result & mask | self.latches & !mask
    }

    /// Whether a write stores its byte as it is.
    pub fn passes_bytes(&self) -> bool {
        self.write_mode() == 0
            && self.registers[ENABLE_SET_RESET] == 0
            && self.registers[DATA_ROTATE] == 0
            && self.registers[BIT_MASK] == 0xFF
    }

    /// Whether a write stores the latches, whatever its byte.
    pub fn passes_latches(&self) -> bool {
        self.write_mode() == 1 || self.registers[BIT_MASK] == 0
    }

    pub fn registers(&self) -> &[u8] {
        &self.registers
    }

    pub fn describe(&self) -> [String; 2] {
        let [set_reset, enabled, rotate, bit_mask] =
            [SET_RESET, ENABLE_SET_RESET, DATA_ROTATE, BIT_MASK].map(|at| self.registers[at]);
        let function = ["copy", "and", "or", "xor"][usize::from(rotate >> 3 & 3)];
        [
            format!("write mode {}, {function}", self.write_mode()),
            format!("set/reset {set_reset:X}h on {enabled:04b}, bit mask {bit_mask:08b}"),
        ]
    }
}
