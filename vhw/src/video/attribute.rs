//! The attribute controller (3C0h, read at 3C1h): turns the serializers' four bits into a colour.
//!
//! One port takes an index and data in turn; reading input status 1 makes the next write an
//! index. Bit 5 of the index gives the palette either to the picture or to the bus. While the bus
//! has it the screen shows the overscan colour, and while the picture has it, it cannot be written.
//!
//! | index | register |
//! |---|---|
//! | 00h-0Fh | palette: six bits for the EGA's monitor or the VGA's DAC |
//! | 10h | mode control |
//! | 11h | overscan colour |
//! | 12h | colour plane enable |
//! | 13h | horizontal pel panning, taken at the end of vertical retrace |
//! | 14h | colour select (VGA) |
//!
//! Not emulated: the monochrome attribute bit (underlining needs none).
//! Text or graphics follows this unit's bit alone, not its twin in the graphics controller.

const PALETTE_SIZE: usize = 16;
const MODE_CONTROL: usize = 0x10;
const OVERSCAN_COLOUR: usize = 0x11;
const COLOUR_PLANE_ENABLE: usize = 0x12;
const PEL_PANNING: usize = 0x13;
const COLOUR_SELECT: usize = 0x14;

const INDEX_BITS: u8 = 0x1F;
const PALETTE_ADDRESS_SOURCE: u8 = 0x20;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct AttributeMode: u8 {
        const GRAPHICS = 0x01;
        /// Characters C0h-DFh repeat their eighth dot in the ninth.
        const LINE_GRAPHICS = 0x04;
        /// Attribute bit 7 means blinking rather than a bright background. In graphics, plane 3 blinks.
        const BLINK = 0x08;
        /// The split screen is not panned.
        const PANNING_COMPATIBILITY = 0x20;
        /// Two dots of four bits make one pixel of eight.
        const EIGHT_BIT_COLOUR = 0x40;
        /// Colour select replaces bits 4 and 5 of the palette registers.
        const P54_SELECT = 0x80;
    }
}

#[derive(Default)]
pub(super) struct AttributeController {
    address: u8,
    expects_data: bool,
    registers: [u8; 0x15],
}

impl AttributeController {
    pub fn address(&self) -> u8 {
        self.address
    }

    pub fn expect_index(&mut self) {
        self.expects_data = false;
    }

    pub fn expects_data(&self) -> bool {
        self.expects_data
    }

    pub fn read(&self) -> u8 {
        self.registers.get(usize::from(self.address & INDEX_BITS)).copied().unwrap_or(0)
    }

    /// Takes an index or data. Returns the palette register that was written, if one was.
    pub fn write(&mut self, value: u8, ega: bool) -> Option<usize> {
        self.expects_data = !self.expects_data;
        if self.expects_data {
            self.address = value & (INDEX_BITS | PALETTE_ADDRESS_SOURCE);
            return None;
        }
        let index = usize::from(self.address & INDEX_BITS);
        let bits = match index {
            ..PALETTE_SIZE if self.shows_picture() => return None,
            ..PALETTE_SIZE | COLOUR_PLANE_ENABLE => 0x3F,
            MODE_CONTROL if ega => 0x0F,
            MODE_CONTROL | OVERSCAN_COLOUR => 0xFF,
            PEL_PANNING => 0x0F,
            COLOUR_SELECT if !ega => 0x0F,
            _ => return None,
        };
        self.registers[index] = value & bits;
        (index < PALETTE_SIZE).then_some(index)
    }

    pub fn shows_picture(&self) -> bool {
        self.address & PALETTE_ADDRESS_SOURCE != 0
    }

    pub fn mode(&self) -> AttributeMode {
        AttributeMode::from_bits_retain(self.registers[MODE_CONTROL])
    }

    pub fn overscan(&self) -> u8 {
        self.registers[OVERSCAN_COLOUR]
    }

    pub fn pel_panning(&self) -> u8 {
        self.registers[PEL_PANNING]
    }

    /// The palette register that four bits from the serializers choose. When graphics blink, bit 3
    /// is set, except in the dark half for a dot that has it or has no plane 3.
    pub fn register_for(&self, dot: u8, blinked_off: Option<bool>) -> u8 {
        const PLANE_3: u8 = 0x08;
        let enabled = self.registers[COLOUR_PLANE_ENABLE] & 0x0F;
        match blinked_off {
            None => dot & enabled,
            Some(true) if (dot | !enabled) & PLANE_3 != 0 => dot & enabled & !PLANE_3,
            Some(_) => dot & enabled | PLANE_3,
        }
    }

    /// What the controller puts out for a pixel. In eight-bit colour, each half of it goes
    /// through the palette by itself.
    pub fn output(&self, pixel: u8, blinked_off: Option<bool>) -> u8 {
        let look_up = |dot| self.registers[usize::from(self.register_for(dot, blinked_off))];
        let select = self.registers[COLOUR_SELECT];
        if self.mode().contains(AttributeMode::EIGHT_BIT_COLOUR) {
            look_up(pixel >> 4) << 4 | look_up(pixel) & 0x0F
        } else if self.mode().contains(AttributeMode::P54_SELECT) {
            select << 4 | look_up(pixel) & 0x0F
        } else {
            (select & 0x0C) << 4 | look_up(pixel)
        }
    }

    pub fn registers(&self) -> &[u8] {
        &self.registers
    }
}
