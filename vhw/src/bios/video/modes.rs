//! The video parameter table: IBM's register values for each mode of the VGA, and of an EGA with
//! the enhanced colour display.

use crate::spec::Adapter;
use crate::video::extension::ExtendedMode;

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
    Rainbow,
}

#[derive(Clone, Copy)]
pub(super) struct Mode {
    pub number: u8,
    pub model: Model,
    pub columns: u8,
    pub rows: u8,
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
}

/// Each VESA mode, and the BIOS's own number for it.
pub(super) const VESA_MODES: [(u16, u8); 3] = [(0x101, 0x5F), (0x110, 0x66), (0x111, 0x64)];

/// A mode of this card.
pub(super) fn find(number: u8, adapter: Adapter) -> Option<Mode> {
    let mode = match adapter {
        Adapter::Ega => ega(number),
        Adapter::Vga => vga(number),
        Adapter::Svga => vga(number).or_else(|| svga(number)),
    };
    mode.map(|mode| Mode { number, ..mode })
}

const PALETTE_64: [u8; 16] =
    [0, 1, 2, 3, 4, 5, 0x14, 7, 0x38, 0x39, 0x3A, 0x3B, 0x3C, 0x3D, 0x3E, 0x3F];
const PALETTE_16: [u8; 16] =
    [0, 1, 2, 3, 4, 5, 6, 7, 0x10, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x17];
const PALETTE_4: [u8; 16] =
    [0, 0x13, 0x15, 0x17, 2, 4, 6, 7, 0x10, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x17];
const PALETTE_DIRECT: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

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

const VGA_40: [u8; 6] = [0x2D, 0x27, 0x28, 0x90, 0x2B, 0x80];
const VGA_80: [u8; 6] = [0x5F, 0x4F, 0x50, 0x82, 0x54, 0x80];

/// The VGA's 400-line frame.
const fn lines_400(maximum_scan_line: u8, offset: u8, underline: u8, mode: u8) -> [u8; 11] {
    [0xBF, 0x1F, maximum_scan_line, 0x9C, 0x8E, 0x8F, offset, underline, 0x96, 0xB9, mode]
}

/// The VGA's 480-line frame.
const fn lines_480(offset: u8, mode: u8) -> [u8; 11] {
    [0x0B, 0x3E, 0x40, 0xEA, 0x8C, 0xDF, offset, 0x00, 0xE7, 0x04, mode]
}

const TEXT_80: Mode = Mode {
    number: 0x03,
    model: Model::Text,
    columns: 80,
    rows: 25,
    character_height: 16,
    page_size: 0x1000,
    misc: 0x67,
    sequencer: [0x00, 0x03, 0x00, 0x02],
    crtc: crtc([0x5F, 0x4F, 0x50, 0x82, 0x55, 0x81], lines_400(0x4F, 0x28, 0x1F, 0xA3)),
    palette: PALETTE_64,
    attribute: [0x0C, 0x00, 0x0F, 0x08, 0x00],
    graphics: [0, 0, 0, 0, 0, 0x10, 0x0E, 0x00, 0xFF],
    colours: Colours::Ega,
    extended: ExtendedMode::empty(),
};

const TEXT_40: Mode = Mode {
    columns: 40,
    page_size: 0x0800,
    sequencer: [0x08, 0x03, 0x00, 0x02],
    crtc: crtc([0x2D, 0x27, 0x28, 0x90, 0x2B, 0xA0], lines_400(0x4F, 0x14, 0x1F, 0xA3)),
    ..TEXT_80
};

const PLANAR_640X200: Mode = Mode {
    model: Model::Planar,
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
    character_height: 14,
    page_size: 0x8000,
    misc: 0xA3,
    crtc: crtc(VGA_80, [0xBF, 0x1F, 0x40, 0x83, 0x85, 0x5D, 0x28, 0x0F, 0x63, 0xBA, 0xE3]),
    palette: PALETTE_64,
    colours: Colours::Ega,
    ..PLANAR_640X200
};

const PLANAR_640X480: Mode = Mode {
    rows: 30,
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
        0x0D => PLANAR_320X200,
        0x0E => PLANAR_640X200,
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

fn svga(number: u8) -> Option<Mode> {
    let hi_colour = ExtendedMode::PACKED | ExtendedMode::HI_COLOUR;
    let (extended, offset) = match VESA_MODES.iter().find(|mode| mode.1 == number)?.0 {
        0x101 => (ExtendedMode::PACKED, 0x50),
        0x110 => (hi_colour, 0xA0),
        _ => (hi_colour | ExtendedMode::SIX_BIT_GREEN, 0xA0),
    };
    let Mode { columns, rows, character_height, misc, .. } = PLANAR_640X480;
    let (model, crtc) = (Model::Banked, crtc(VGA_80, lines_480(offset, 0xE3)));
    Some(Mode { model, columns, rows, character_height, misc, crtc, extended, ..LINEAR_320X200 })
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
        (mode.character_height, mode.attribute) = (14, [0x08, 0x00, 0x0F, 0x00, 0x00]);
        mode.sequencer[3] = 0x03;
    }
    Some(mode)
}
