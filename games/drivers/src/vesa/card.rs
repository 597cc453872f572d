//! The VESA BIOS calls, and transfers through the window.

use vhw::{Pc, Registers};

use super::depth::{LANES, SOLID};
use super::{Depth, Pixel, index};

const SET_MODE: u16 = 0x4F02;
const SET_BANK: u16 = 0x4F05;
const SET_DISPLAY_START: u16 = 0x4F07;
const SUCCEEDED: u16 = 0x004F;
const WINDOW: u32 = 0xA_0000;
const BANK_PIXELS: usize = 0x8000;
/// The first line after a page that begins a bank.
const PAGE_LINES: i32 = 512;

/// The machine's card has no hi-colour mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this program needs a VESA card that shows 640x480 in hi-colour")]
pub struct NoVesa;

pub(super) struct Card {
    pub depth: Depth,
    /// The weight of all that is written, against black.
    pub brightness: u8,
    bank: usize,
    dimmed: Vec<Pixel>,
}

#[track_caller]
fn call(pc: &mut Pc, ax: u16, bx: u16, dx: u16) -> bool {
    pc.int10(Registers { ax, bx, dx, ..Registers::default() }).ax == SUCCEEDED
}

/// Brings a pixel into the window, and gives its address and how many follow it there.
#[track_caller]
fn reach(pc: &mut Pc, bank: &mut usize, pixel: usize) -> (u32, usize) {
    if *bank != pixel / BANK_PIXELS {
        *bank = pixel / BANK_PIXELS;
        call(pc, SET_BANK, 0, *bank as u16);
    }
    let offset = pixel % BANK_PIXELS;
    (WINDOW + 2 * offset as u32, BANK_PIXELS - offset)
}

impl Card {
    #[track_caller]
    pub fn set_mode(pc: &mut Pc, depth: Depth) -> Result<Card, NoVesa> {
        let mode = if depth == Depth::Sixteen { 0x111 } else { 0x110 };
        let done = call(pc, SET_MODE, mode, 0) && call(pc, SET_BANK, 0, 0);
        done.then_some(Card { depth, brightness: SOLID, bank: 0, dimmed: Vec::new() }).ok_or(NoVesa)
    }

    /// Shows a page from the next retrace. The BIOS is not asked to wait, as it serves no interrupts.
    #[track_caller]
    pub fn display(&self, pc: &mut Pc, page: usize) {
        call(pc, SET_DISPLAY_START, 0, page as u16 * PAGE_LINES as u16);
    }

    #[track_caller]
    #[inline]
    pub fn write(&mut self, pc: &mut Pc, page: usize, first: usize, pixels: &[Pixel]) {
        let mut pixels = pixels;
        if self.brightness != SOLID {
            self.dimmed.clear();
            self.dimmed.extend(pixels.iter().chain(&[[0; 2]; LANES]));
            self.depth.tint(&mut self.dimmed, pixels.len(), [0; 2], SOLID - self.brightness);
            pixels = &self.dimmed[..pixels.len()];
        }
        let mut at = page * index(0, PAGE_LINES) + first;
        while !pixels.is_empty() {
            let (address, room) = reach(pc, &mut self.bank, at);
            let (piece, rest) = pixels.split_at(room.min(pixels.len()));
            pc.write(address, piece.as_flattened());
            (at, pixels) = (at + piece.len(), rest);
        }
    }

    /// Reads from the start of a page.
    #[track_caller]
    pub fn read(&mut self, pc: &mut Pc, page: usize, pixels: &mut [Pixel]) {
        for (bank, piece) in pixels.chunks_mut(BANK_PIXELS).enumerate() {
            let at = page * index(0, PAGE_LINES) + bank * BANK_PIXELS;
            let (address, _) = reach(pc, &mut self.bank, at);
            pc.read(address, piece.as_flattened_mut());
        }
    }
}
