//! The video parameter table: IBM's register values for each mode of the VGA, and of an EGA with
//! the enhanced colour display.

use crate::bios::data::{MODE, VGA_OPTIONS};
use crate::machine::Pc;
use crate::spec::Adapter;
use crate::video::extension::ExtendedMode;

/// In a mode number: leave video memory as it is.
pub(super) const KEEP_MEMORY: u8 = 0x80;

bitflags::bitflags! {
    /// The video control byte, at 487h.
    #[derive(Clone, Copy)]
    pub(super) struct Control: u8 {
        /// A cursor's shape is not stretched.
        const LITERAL_CURSOR = 0x01;
        const MONOCHROME = 0x02;
        const MEMORY_256_KB = 0x60;
        const MEMORY_KEPT = KEEP_MEMORY;
    }

    /// The VGA's options, at 489h.
    #[derive(Clone, Copy)]
    pub(super) struct Options: u8 {
        const ACTIVE = 0x01;
        /// Colours are turned grey as they are loaded.
        const GREY = 0x02;
        const KEEP_PALETTE = 0x08;
        const LINES_400 = 0x10;
        const DISPLAY_SWITCHING = 0x40;
        const LINES_200 = 0x80;
        const AT_POWER_ON = Self::ACTIVE.bits() | Self::LINES_400.bits() | Self::DISPLAY_SWITCHING.bits();
    }
}

/// The scan lines of the VGA's text modes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lines {
    Of200,
    Of350,
    Of400,
}

/// How a mode's pixels lie in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Model {
    Text,
    /// Even lines at B8000h and odd ones at BA000h.
    Cga,
    Planar,
    /// A byte a pixel at A0000h.
    Linear,
    Banked,
}

/// What a mode set loads into the DAC.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colours {
    /// The 64 entries that imitate a 200-line monitor.
    Cga,
    /// The 64 entries that imitate the enhanced colour display.
    Ega,
    /// Black, grey and white, by the video and intensity bits.
    Monochrome,
    Rainbow,
}

#[derive(Clone, Copy)]
pub(super) struct Mode {
    pub number: u8,
    pub model: Model,
    pub columns: u8,
    /// In pixels.
    pub height: u16,
    pub character_height: u8,
    pub page_size: u16,
    pub misc: u8,
    /// From register 1.
    pub sequencer: [u8; 4],
    pub crtc: [u8; 25],
    pub palette: [u8; 16],
    /// From register 10h.
    pub attribute: [u8; 5],
    pub graphics: [u8; 9],
    pub colours: Colours,
    pub extended: ExtendedMode,
    /// The SVGA's high bits of the offset.
    pub offset_high: u8,
}

impl Mode {
    pub fn rows(&self) -> u8 {
        (self.height / u16::from(self.character_height)) as u8
    }

    pub fn is_monochrome(&self) -> bool {
        self.misc & 1 == 0
    }

    pub fn crtc_port(&self) -> u16 {
        if self.is_monochrome() { 0x3B4 } else { 0x3D4 }
    }

    /// The bits that a pixel takes in memory, or that a colour has in text.
    pub fn bits(&self) -> u32 {
        match self.model {
            Model::Text | Model::Planar => 4,
            Model::Cga => 80 / u32::from(self.columns),
            _ => self.extended.depth().map_or(8, |depth| 8 * depth.bytes() as u32),
        }
    }

    /// The palette register's value for one of the CGA's sixteen colours.
    pub fn palette_for(&self, colour: u8) -> u8 {
        (if self.colours == Colours::Cga { PALETTE_16 } else { self.palette })[usize::from(colour)]
    }

    /// Its entry in the ROM's table.
    pub fn parameters(&self) -> Vec<u8> {
        let shape = [self.columns, self.rows() - 1, self.character_height];
        let Mode { sequencer, misc, crtc, palette, attribute, graphics, .. } = self;
        let page_size = self.page_size.to_le_bytes();
        [&shape[..], &page_size, sequencer, &[*misc], crtc, palette, &attribute[..4], graphics]
            .concat()
    }
}

#[derive(Clone, Copy)]
pub(super) struct VesaMode {
    pub vesa: u16,
    /// The BIOS's own number for it.
    pub number: u8,
    height: u16,
    bits: u8,
}

const fn vesa(vesa: u16, number: u8, height: u16, bits: u8) -> VesaMode {
    VesaMode { vesa, number, height, bits }
}

/// The standard has no numbers for 32 bits, so programs find those modes by their descriptions.
#[rustfmt::skip]
pub(super) const VESA_MODES: [VesaMode; 19] = [
    vesa(0x100, 0x5E, 400, 8), vesa(0x101, 0x5F, 480, 8), vesa(0x102, 0x6A, 600, 4),
    vesa(0x103, 0x5C, 600, 8), vesa(0x105, 0x60, 768, 8),
    vesa(0x10D, 0x6E, 200, 15), vesa(0x10E, 0x6F, 200, 16), vesa(0x10F, 0x70, 200, 24),
    vesa(0x110, 0x66, 480, 15), vesa(0x111, 0x64, 480, 16), vesa(0x112, 0x71, 480, 24),
    vesa(0x113, 0x67, 600, 15), vesa(0x114, 0x65, 600, 16), vesa(0x115, 0x78, 600, 24),
    vesa(0x116, 0x68, 768, 15), vesa(0x117, 0x74, 768, 16),
    vesa(0x140, 0x75, 200, 32), vesa(0x142, 0x76, 480, 32), vesa(0x143, 0x77, 600, 32),
];

/// A mode of this machine's card, with as many lines of text as have been chosen.
pub(super) fn find(pc: &mut Pc, number: u8) -> Option<Mode> {
    let lines = match Options::from_bits_retain(*pc.variable(VGA_OPTIONS)) {
        options if options.contains(Options::LINES_400) => Lines::Of400,
        options if options.contains(Options::LINES_200) => Lines::Of200,
        _ => Lines::Of350,
    };
    of_card(number, pc.adapter(), lines)
}

pub(super) fn current(pc: &mut Pc) -> Option<Mode> {
    let number = *pc.variable(MODE);
    find(pc, number)
}

pub(super) fn of_card(number: u8, adapter: Adapter, lines: Lines) -> Option<Mode> {
    let mode = match (adapter, vga(number)) {
        (Adapter::Ega, _) => ega(number)?,
        (_, Some(text)) if text.model == Model::Text => with_lines(text, lines),
        (Adapter::Svga, None) => svga(*VESA_MODES.iter().find(|mode| mode.number == number)?),
        (_, mode) => mode?,
    };
    Some(Mode { number, ..mode })
}

const PALETTE_64: [u8; 16] =
    [0, 1, 2, 3, 4, 5, 0x14, 7, 0x38, 0x39, 0x3A, 0x3B, 0x3C, 0x3D, 0x3E, 0x3F];
const PALETTE_16: [u8; 16] =
    [0, 1, 2, 3, 4, 5, 6, 7, 0x10, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x17];
const PALETTE_4: [u8; 16] =
    [0, 0x13, 0x15, 0x17, 2, 4, 6, 7, 0x10, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x17];
const PALETTE_DIRECT: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

const EIGHT_DOT_TEXT: [u8; 5] = [0x08, 0x00, 0x0F, 0x00, 0x00];

const fn black_and(white: u8) -> [u8; 16] {
    let mut palette = [white; 16];
    palette[0] = 0;
    palette
}

/// A line's registers (00h-05h), and those that differ between a frame's (06h, 07h, 09h, 10h-17h).
#[rustfmt::skip]
const fn crtc(line: [u8; 6], frame: [u8; 11]) -> [u8; 25] {
    [
        line[0], line[1], line[2], line[3], line[4], line[5], frame[0], frame[1], 0, frame[2],
        0, 0, 0, 0, 0, 0,
        frame[3], frame[4], frame[5], frame[6], frame[7], frame[8], frame[9], frame[10], 0xFF,
    ]
}

const TEXT_LINE: [u8; 6] = [0x5F, 0x4F, 0x50, 0x82, 0x55, 0x81];
const VGA_40: [u8; 6] = [0x2D, 0x27, 0x28, 0x90, 0x2B, 0x80];
const VGA_80: [u8; 6] = [0x5F, 0x4F, 0x50, 0x82, 0x54, 0x80];

/// The VGA's 400-line frame.
const fn lines_400(maximum_scan_line: u8, offset: u8, underline: u8, mode: u8) -> [u8; 11] {
    [0xBF, 0x1F, maximum_scan_line, 0x9C, 0x8E, 0x8F, offset, underline, 0x96, 0xB9, mode]
}

/// The VGA's 350-line frame.
const fn lines_350(maximum_scan_line: u8, offset: u8, underline: u8, mode: u8) -> [u8; 11] {
    [0xBF, 0x1F, maximum_scan_line, 0x83, 0x85, 0x5D, offset, underline, 0x63, 0xBA, mode]
}

/// The VGA's 480-line frame.
const fn lines_480(offset: u8, mode: u8) -> [u8; 11] {
    [0x0B, 0x3E, 0x40, 0xEA, 0x8C, 0xDF, offset, 0x00, 0xE7, 0x04, mode]
}

pub(super) const TEXT_80: Mode = Mode {
    number: 0x03,
    model: Model::Text,
    columns: 80,
    height: 400,
    character_height: 16,
    page_size: 0x1000,
    misc: 0x67,
    sequencer: [0x00, 0x03, 0x00, 0x02],
    crtc: crtc(TEXT_LINE, lines_400(0x4F, 0x28, 0x1F, 0xA3)),
    palette: PALETTE_64,
    attribute: [0x0C, 0x00, 0x0F, 0x08, 0x00],
    graphics: [0, 0, 0, 0, 0, 0x10, 0x0E, 0x00, 0xFF],
    colours: Colours::Ega,
    extended: ExtendedMode::empty(),
    offset_high: 0,
};

const TEXT_40: Mode = Mode {
    columns: 40,
    page_size: 0x0800,
    sequencer: [0x08, 0x03, 0x00, 0x02],
    crtc: crtc([0x2D, 0x27, 0x28, 0x90, 0x2B, 0xA0], lines_400(0x4F, 0x14, 0x1F, 0xA3)),
    ..TEXT_80
};

const MONOCHROME_TEXT: Mode = Mode {
    misc: 0x66,
    crtc: crtc(TEXT_LINE, lines_400(0x4F, 0x28, 0x0F, 0xA3)),
    palette: [0, 8, 8, 8, 8, 8, 8, 8, 0x10, 0x18, 0x18, 0x18, 0x18, 0x18, 0x18, 0x18],
    attribute: [0x0E, 0x00, 0x0F, 0x08, 0x00],
    graphics: [0, 0, 0, 0, 0, 0x10, 0x0A, 0x00, 0xFF],
    colours: Colours::Monochrome,
    ..TEXT_80
};

const PLANAR_640X200: Mode = Mode {
    model: Model::Planar,
    height: 200,
    character_height: 8,
    page_size: 0x4000,
    misc: 0x63,
    sequencer: [0x01, 0x0F, 0x00, 0x06],
    crtc: crtc(VGA_80, lines_400(0xC0, 0x28, 0x00, 0xE3)),
    palette: PALETTE_16,
    attribute: [0x01, 0x00, 0x0F, 0x00, 0x00],
    graphics: [0, 0, 0, 0, 0, 0x00, 0x05, 0x0F, 0xFF],
    colours: Colours::Cga,
    ..TEXT_80
};

const PLANAR_320X200: Mode = Mode {
    columns: 40,
    page_size: 0x2000,
    sequencer: [0x09, 0x0F, 0x00, 0x06],
    crtc: crtc(VGA_40, lines_400(0xC0, 0x14, 0x00, 0xE3)),
    ..PLANAR_640X200
};

const PLANAR_640X350: Mode = Mode {
    height: 350,
    character_height: 14,
    page_size: 0x8000,
    misc: 0xA3,
    crtc: crtc(VGA_80, lines_350(0x40, 0x28, 0x0F, 0xE3)),
    palette: PALETTE_64,
    colours: Colours::Ega,
    ..PLANAR_640X200
};

const PLANAR_640X480: Mode = Mode {
    height: 480,
    character_height: 16,
    page_size: 0xA000,
    misc: 0xE3,
    crtc: crtc(VGA_80, lines_480(0x28, 0xE3)),
    ..PLANAR_640X350
};

const CGA_320X200: Mode = Mode {
    model: Model::Cga,
    page_size: 0x4000,
    sequencer: [0x09, 0x03, 0x00, 0x02],
    crtc: crtc(VGA_40, lines_400(0xC1, 0x14, 0x00, 0xA2)),
    palette: PALETTE_4,
    attribute: [0x01, 0x00, 0x03, 0x00, 0x00],
    graphics: [0, 0, 0, 0, 0, 0x30, 0x0F, 0x00, 0xFF],
    ..PLANAR_320X200
};

const CGA_640X200: Mode = Mode {
    model: Model::Cga,
    sequencer: [0x01, 0x01, 0x00, 0x06],
    crtc: crtc(VGA_80, lines_400(0xC1, 0x28, 0x00, 0xC2)),
    palette: black_and(0x17),
    attribute: [0x01, 0x00, 0x01, 0x00, 0x00],
    graphics: [0, 0, 0, 0, 0, 0x00, 0x0D, 0x00, 0xFF],
    ..PLANAR_640X200
};

const LINEAR_320X200: Mode = Mode {
    model: Model::Linear,
    sequencer: [0x01, 0x0F, 0x00, 0x0E],
    crtc: crtc(VGA_80, lines_400(0x41, 0x28, 0x40, 0xA3)),
    palette: PALETTE_DIRECT,
    attribute: [0x41, 0x00, 0x0F, 0x00, 0x00],
    graphics: [0, 0, 0, 0, 0, 0x40, 0x05, 0x0F, 0xFF],
    colours: Colours::Rainbow,
    ..PLANAR_320X200
};

fn vga(number: u8) -> Option<Mode> {
    Some(match number {
        0x00 | 0x01 => TEXT_40,
        0x02 | 0x03 => TEXT_80,
        0x04 | 0x05 => CGA_320X200,
        0x06 => CGA_640X200,
        0x07 => MONOCHROME_TEXT,
        0x0D => PLANAR_320X200,
        0x0E => PLANAR_640X200,
        // Plane 0 is video and plane 2 intensity, which alone blinks.
        0x0F => Mode {
            misc: 0xA2,
            palette: [0, 8, 0, 0, 0x18, 0x18, 0, 0, 0, 8, 0, 0, 0, 0x18, 0, 0],
            attribute: [0x0B, 0x00, 0x05, 0x00, 0x00],
            graphics: [0, 0, 0, 0, 0, 0x00, 0x05, 0x05, 0xFF],
            colours: Colours::Monochrome,
            ..PLANAR_640X350
        },
        0x10 => PLANAR_640X350,
        0x11 => Mode {
            crtc: crtc(VGA_80, lines_480(0x28, 0xC3)),
            palette: black_and(0x3F),
            graphics: [0, 0, 0, 0, 0, 0x00, 0x05, 0x01, 0xFF],
            ..PLANAR_640X480
        },
        0x12 => PLANAR_640X480,
        0x13 => LINEAR_320X200,
        _ => return None,
    })
}

/// A text mode of 400 lines, as the VGA shows it in place of an older card.
fn with_lines(mut mode: Mode, lines: Lines) -> Mode {
    let (line, offset) = (std::array::from_fn(|at| mode.crtc[at]), mode.columns / 2);
    if lines == Lines::Of400 {
        return mode;
    } else if mode.is_monochrome() {
        let crtc = crtc(line, lines_350(0x4D, offset, 0x0D, 0xA3));
        return Mode { height: 350, character_height: 14, misc: 0xA6, crtc, ..mode };
    }
    mode.sequencer[0] |= 1;
    let (like, frame) = match lines {
        Lines::Of200 => (PLANAR_640X200, lines_400(0xC7, offset, 0x1F, 0xA3)),
        _ => (PLANAR_640X350, lines_350(0x4D, offset, 0x1F, 0xA3)),
    };
    let Mode { height, character_height, misc, palette, colours, .. } = like;
    let (crtc, attribute) = (crtc(line, frame), EIGHT_DOT_TEXT);
    Mode { height, character_height, misc, palette, colours, crtc, attribute, ..mode }
}

/// The two largest have VESA's timings for 60 Hz.
fn svga(VesaMode { height, bits, .. }: VesaMode) -> Mode {
    let columns: u8 = match height {
        200 => 40,
        600 => 100,
        768 => 128,
        _ => 80,
    };
    let pitch = if bits == 4 {
        u16::from(columns / 2)
    } else {
        u16::from(columns) * u16::from(bits.div_ceil(8))
    };
    let [offset, offset_high] = pitch.to_le_bytes();
    let (misc, line, frame) = match height {
        200 => (0x63, VGA_40, lines_400(0x41, offset, 0x00, 0xE3)),
        400 => (0x63, VGA_80, lines_400(0x40, offset, 0x00, 0xE3)),
        480 => (0xE3, VGA_80, lines_480(offset, 0xE3)),
        600 => (
            0x2B,
            [0x7F, 0x63, 0x63, 0x83, 0x69, 0x19],
            [0x72, 0xF0, 0x60, 0x59, 0x8D, 0x57, offset, 0, 0x57, 0x73, 0xE3],
        ),
        _ => (
            0xEF,
            [0xA3, 0x7F, 0x7F, 0x87, 0x83, 0x94],
            [0x24, 0xF5, 0x60, 0x03, 0x89, 0xFF, offset, 0, 0xFF, 0x25, 0xE3],
        ),
    };
    let extended = ExtendedMode::PACKED
        | match bits {
            15 => ExtendedMode::HI_COLOUR,
            16 => ExtendedMode::HI_COLOUR | ExtendedMode::SIX_BIT_GREEN,
            24 => ExtendedMode::TRUE_COLOUR,
            32 => ExtendedMode::TRUE_COLOUR | ExtendedMode::PADDED,
            _ => ExtendedMode::empty(),
        };
    let mut mode = match bits {
        4 => Mode { page_size: 0xF000, ..PLANAR_640X480 },
        _ => Mode {
            model: Model::Banked,
            extended,
            offset_high,
            character_height: 16,
            ..LINEAR_320X200
        },
    };
    if height == 200 {
        mode.sequencer[0] = PLANAR_320X200.sequencer[0];
        mode.character_height = 8;
    }
    Mode { columns, height, misc, crtc: crtc(line, frame), ..mode }
}

/// The EGA's modes are the VGA's with other clocks and timings.
fn ega(number: u8) -> Option<Mode> {
    let lines_350 = |height: u8, offset, blanking, mode| {
        [0x6C, 0x1F, height - 1, 0x5E, 0x2B, 0x5D, offset, 0x0F, blanking, 0x0A, mode]
    };
    let narrow_200 = |height: u8, mode| {
        let frame = [0x04, 0x11, height - 1, 0xE1, 0x24, 0xC7, 0x14, 0x00, 0xE0, 0xF0, mode];
        (0x23, 0x0B, crtc([0x37, 0x27, 0x2D, 0x37, 0x30, 0x14], frame))
    };
    let wide_200 = |height: u8, mode| {
        let frame = [0x04, 0x11, height - 1, 0xE0, 0x23, 0xC7, 0x28, 0x00, 0xDF, 0xEF, mode];
        (0x23, 0x01, crtc([0x70, 0x4F, 0x59, 0x2D, 0x5E, 0x06], frame))
    };
    let (misc, clocking, crtc) = match number {
        0x00 | 0x01 => (
            0xA7,
            0x0B,
            crtc([0x2D, 0x27, 0x2B, 0x2D, 0x28, 0x6D], lines_350(14, 0x14, 0x5E, 0xA3)),
        ),
        0x02 | 0x03 => (
            0xA7,
            0x01,
            crtc([0x5B, 0x4F, 0x53, 0x37, 0x51, 0x5B], lines_350(14, 0x28, 0x5E, 0xA3)),
        ),
        0x04 | 0x05 => narrow_200(2, 0xA2),
        0x06 => wide_200(2, 0xC2),
        0x0D => narrow_200(1, 0xE3),
        0x0E => wide_200(1, 0xE3),
        0x10 => {
            (0xA7, 0x01, crtc([0x5B, 0x4F, 0x53, 0x37, 0x52, 0x00], lines_350(1, 0x28, 0x5F, 0xE3)))
        }
        _ => return None,
    };
    let mut mode = Mode { misc, crtc, ..vga(number)? };
    mode.sequencer[0] = clocking;
    if mode.model == Model::Text {
        mode = Mode { height: 350, character_height: 14, attribute: EIGHT_DOT_TEXT, ..mode };
        mode.sequencer[3] = 0x03;
    }
    Some(mode)
}
