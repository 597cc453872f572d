//! The ROM's three fonts.
//!
//! The 8- and 14-row shapes are those of the CGA and the monochrome adapter, from the `ibm437`
//! crate. The 16-row font has the VGA's proportions: capitals of ten rows and small letters of
//! seven, a row more than in the 14-row font. Most gain it by a longer stem, and the rest are drawn.

use std::sync::OnceLock;

use crate::text::from_cp437;

/// The pictures that the control codes have on the screen.
const CONTROL_PICTURES: &str = "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
/// Shades, boxes and blocks, which join their neighbours above and below.
const JOINING: std::ops::RangeInclusive<u8> = 0xB0..=0xDF;
/// The marks that are as tall as letters, and grow with them.
const TALL_MARKS: &str = "!#$&()?@[]{|}¡¿£¥§¶‼";
/// The characters that have no stem to lengthen, and their rows 2 to 11 in the 16-row font.
const DRAWN: &str = "2EKSXZksz";
const DRAWINGS: [&str; 10] = [
    "..#####. .####### .###..## ..#####. ##....## ######## .###.... ........ ........",
    ".##...## ..##..## ..##..## .##...## ##....## ##....## ..##.... ........ ........",
    "......## ..##...# ..##..## .##...## .##..##. #....##. ..##.... ........ ........",
    ".....##. ..##.#.. ..##.##. ..##.... ..####.. ....##.. ..##..## ..#####. .#######",
    "....##.. ..####.. ..####.. ...###.. ...##... ...##... ..##.##. .##...## .##..##.",
    "...##... ..##.#.. ..####.. .....##. ...##... ..##.... ..####.. ..##.... ....##..",
    "..##.... ..##.... ..##.##. ......## ..####.. .##..... ..####.. ...###.. ...##...",
    ".##..... ..##...# ..##..## .##...## .##..##. ##.....# ..##.##. .....##. ..##....",
    ".##...## ..##..## ..##..## .##...## ##....## ##....## ..##..## .##...## .##...##",
    ".####### .####### .###..## ..#####. ##....## ######## .###..## ..#####. .#######",
];

/// A font in the video BIOS's ROM: the 256 characters of code page 437, eight dots wide.
///
/// ```
/// use vhw::RomFont;
///
/// assert_eq!(RomFont::Rows8.glyph(b'T'), [0xFC, 0xB4, 0x30, 0x30, 0x30, 0x30, 0x78, 0x00]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RomFont {
    /// 8x8, of the 200-line modes.
    Rows8,
    /// 8x14, of the 350-line modes.
    Rows14,
    /// 8x16, of the VGA's text and 480-line modes.
    Rows16,
}

impl RomFont {
    /// The rows in a character.
    pub const fn height(self) -> usize {
        match self {
            RomFont::Rows8 => 8,
            RomFont::Rows14 => 14,
            RomFont::Rows16 => 16,
        }
    }

    /// Every character in turn, as [`RomFont::glyph`] gives them.
    pub fn bytes(self) -> &'static [u8] {
        static FONTS: [OnceLock<Vec<u8>>; 3] = [const { OnceLock::new() }; 3];
        FONTS[self as usize].get_or_init(|| (0..=255).flat_map(|code| self.shape(code)).collect())
    }

    /// A character's rows from the top, each with its leftmost dot in bit 7.
    pub fn glyph(self, code: u8) -> &'static [u8] {
        &self.bytes()[usize::from(code) * self.height()..][..self.height()]
    }

    /// The tallest font that fits in this many rows, or else the smallest.
    pub(super) fn nearest(height: u8) -> RomFont {
        match height {
            16.. => RomFont::Rows16,
            14.. => RomFont::Rows14,
            _ => RomFont::Rows8,
        }
    }

    fn shape(self, code: u8) -> Vec<u8> {
        let character = match CONTROL_PICTURES.chars().nth(code.into()) {
            Some(picture) => picture,
            None if code == 0x7F => '⌂',
            None => from_cp437(code),
        };
        match self {
            RomFont::Rows8 => cut(ibm437::IBM437_8X8_BOLD_DATA, (8, 8), character),
            RomFont::Rows14 => cut(ibm437::IBM437_9X14_REGULAR_DATA, (9, 14), character),
            RomFont::Rows16 => {
                let short = RomFont::Rows14.glyph(code);
                if let Some(place) = DRAWN.find(character) {
                    [&[0; 2][..], &DRAWINGS.map(|row| dots(&row[9 * place..][..8])), &[0; 4]]
                        .concat()
                } else if character.is_alphanumeric() || TALL_MARKS.contains(character) {
                    let stem = stem(short);
                    [&short[..=stem], &short[stem..], &[0]].concat()
                } else if JOINING.contains(&code) {
                    // The shades repeat every second row.
                    [&short[1..2], short, &short[12..13]].concat()
                } else {
                    [&[0], short, &[0]].concat()
                }
            }
        }
    }
}

fn dots(row: &str) -> u8 {
    row.bytes().fold(0, |dots, dot| dots << 1 | u8::from(dot == b'#'))
}

/// The row in the body of a 14-row shape that is best drawn twice: the lowest that is like the one
/// above it, or else the thinnest.
fn stem(shape: &[u8]) -> usize {
    let cost =
        |&row: &usize| if shape[row] == shape[row - 1] { 0 } else { shape[row].count_ones() };
    (6..10).rev().min_by_key(cost).unwrap_or(9)
}

/// The first eight dots of each of a character's rows, from one of `ibm437`'s sheets of glyphs.
fn cut(sheet: &[u8], (width, height): (usize, usize), character: char) -> Vec<u8> {
    let (place, across) = (ibm437::char_offset_impl(character), ibm437::CHARS_PER_ROW);
    let row = |row| {
        let first = ((place / across * height + row) * across + place % across) * width;
        (first..first + 8).fold(0, |dots, bit| dots << 1 | sheet[bit / 8] >> (7 - bit % 8) & 1)
    };
    (0..height).map(row).collect()
}
