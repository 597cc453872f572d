//! A page of any graphics mode as a rectangle of pixels, for characters and the mouse cursor.

use super::card::*;
use super::modes::{Mode, Model};
use super::palette;
use crate::machine::Pc;
use crate::video::extension::{Depth, LINEAR_BUFFER};

/// A rectangle of pixels.
#[derive(Clone, Copy)]
pub(in crate::bios) struct Area {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Area {
    /// Its pixels, row by row.
    pub fn places(self) -> impl Iterator<Item = (u32, u32)> {
        (self.y..self.y + self.height)
            .flat_map(move |y| (self.x..self.x + self.width).map(move |x| (x, y)))
    }
}

pub(in crate::bios) struct Surface {
    model: Model,
    depth: Option<Depth>,
    /// The bits that a pixel has in each plane.
    bits: u32,
    start: u32,
    end: u32,
    pitch: u32,
    size: [u32; 2],
}

impl Surface {
    pub(super) fn of(pc: &mut Pc, mode: &Mode, page_start: u16) -> Option<Surface> {
        let bits = if mode.model == Model::Planar { 1 } else { mode.bits() };
        let pitch = u32::from(mode.columns) * bits;
        let (memory, pitch) = match mode.model {
            Model::Text => return None,
            Model::Cga => (COLOUR_TEXT..COLOUR_TEXT + 0x4000, pitch),
            Model::Planar | Model::Linear => (GRAPHICS_MEMORY..GRAPHICS_MEMORY + 0x10000, pitch),
            Model::Banked => (LINEAR_BUFFER, line_length(pc)),
        };
        Some(Surface {
            model: mode.model,
            depth: mode.extended.depth(),
            bits,
            start: memory.start + u32::from(page_start),
            end: memory.end,
            pitch,
            size: [u32::from(mode.columns) * 8, mode.height.into()],
        })
    }

    /// The part of a rectangle that is on the screen.
    pub fn clip(&self, left: i32, top: i32, width: i32, height: i32) -> Option<Area> {
        let [across, down] = self.size.map(|size| size as i32);
        let [x, right] = [left, left + width].map(|x| x.clamp(0, across) as u32);
        let [y, bottom] = [top, top + height].map(|y| y.clamp(0, down) as u32);
        (x < right && y < bottom).then(|| Area { x, y, width: right - x, height: bottom - y })
    }

    /// Whether bit 7 of a colour means exclusive or, as it does in 16 colours or fewer.
    pub(super) fn has_xor(&self) -> bool {
        self.bits < 8
    }

    /// The pixel for a colour number. Where pixels hold their own colour, it is that of mode 13h.
    pub fn colour(&self, number: u8) -> u32 {
        let [red, green, blue] = palette::rainbow(number).map(u32::from);
        match self.depth {
            None if self.model == Model::Planar => u32::from(number & 15),
            None => u32::from(number) & ((1 << self.bits) - 1),
            Some(Depth::Bits15) => red >> 1 << 10 | green >> 1 << 5 | blue >> 1,
            Some(Depth::Bits16) => red >> 1 << 11 | green << 5 | blue >> 1,
            Some(_) => {
                [red, green, blue].iter().fold(0, |all, level| all << 8 | level << 2 | level >> 4)
            }
        }
    }

    pub fn read(&self, pc: &mut Pc, area: Area) -> Vec<u32> {
        let mut pixels = vec![0; (area.width * area.height) as usize];
        self.read_planes(pc, |pc, plane| {
            for (y, row) in (area.y..).zip(pixels.chunks_mut(area.width as usize)) {
                let (_, bytes) = self.fetch(pc, area, y);
                for (bit, pixel) in self.bit_offsets(area).zip(row) {
                    *pixel |= self.unpack(&bytes, bit) << plane;
                }
            }
        });
        pixels
    }

    pub fn write(&self, pc: &mut Pc, area: Area, pixels: &[u32]) {
        self.change_planes(pc, |pc, plane| {
            for (y, row) in (area.y..).zip(pixels.chunks(area.width as usize)) {
                let (address, mut bytes) = self.fetch(pc, area, y);
                for (bit, pixel) in self.bit_offsets(area).zip(row) {
                    self.pack(&mut bytes, bit, pixel >> plane);
                }
                if let Some(address) = address {
                    pc.write(address, &bytes);
                }
            }
        });
    }

    /// Moves an area of whole bytes up or down by some lines, and fills those that it leaves.
    pub(super) fn scroll(&self, pc: &mut Pc, area: Area, by: u32, up: bool, pixel: u32) {
        let (by, length) = (by.min(area.height), area.width * self.bits / 8);
        let line =
            |step| self.address(area, area.y + if up { step } else { area.height - 1 - step });
        self.change_planes(pc, |pc, _| {
            for (from, to) in (by..area.height).filter_map(|step| line(step).zip(line(step - by))) {
                pc.copy(from, to, length);
            }
        });
        let y = if up { area.y + area.height - by } else { area.y };
        self.write(pc, Area { y, height: by, ..area }, &vec![pixel; (area.width * by) as usize]);
    }

    /// Puts the graphics controller as a mode set leaves it.
    pub fn take_over(&self, pc: &mut Pc) {
        if self.model == Model::Planar {
            for index in [ENABLE_SET_RESET, DATA_ROTATE, GRAPHICS_MODE] {
                put(pc, GRAPHICS, index, 0);
            }
            put(pc, GRAPHICS, BIT_MASK, 0xFF);
        }
    }

    fn read_planes(&self, pc: &mut Pc, mut work: impl FnMut(&mut Pc, u8)) {
        if self.model != Model::Planar {
            return work(pc, 0);
        }
        for plane in (0..4).rev() {
            put(pc, GRAPHICS, READ_MAP_SELECT, plane);
            work(pc, plane);
        }
    }

    fn change_planes(&self, pc: &mut Pc, mut work: impl FnMut(&mut Pc, u8)) {
        if self.model != Model::Planar {
            return work(pc, 0);
        }
        self.take_over(pc);
        self.read_planes(pc, |pc, plane| {
            put(pc, SEQUENCER, MAP_MASK, 1 << plane);
            work(pc, plane);
        });
        put(pc, SEQUENCER, MAP_MASK, 0x0F);
    }

    /// The bytes that a line of an area touches.
    fn length(&self, area: Area) -> u32 {
        ((area.x + area.width) * self.bits).div_ceil(8) - area.x * self.bits / 8
    }

    /// Where they are, unless they run out of the card's memory.
    fn address(&self, area: Area, y: u32) -> Option<u32> {
        let line = if self.model == Model::Cga {
            y / 2 * self.pitch + y % 2 * 0x2000
        } else {
            y * self.pitch
        };
        let address = self.start.checked_add(line + area.x * self.bits / 8)?;
        (address < self.end && self.length(area) <= self.end - address).then_some(address)
    }

    fn fetch(&self, pc: &mut Pc, area: Area, y: u32) -> (Option<u32>, Vec<u8>) {
        let (address, mut bytes) = (self.address(area, y), vec![0; self.length(area) as usize]);
        if let Some(address) = address {
            pc.read(address, &mut bytes);
        }
        (address, bytes)
    }

    /// Where each pixel of a line begins among those bytes.
    fn bit_offsets(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        ((area.x * self.bits % 8) as usize..).step_by(self.bits as usize)
    }

    fn unpack(&self, bytes: &[u8], bit: usize) -> u32 {
        match self.bits as usize {
            bits @ ..8 => u32::from(bytes[bit / 8] << (bit % 8) >> (8 - bits)),
            bits => bytes[bit / 8..][..bits / 8]
                .iter()
                .rfold(0, |all, &byte| all << 8 | u32::from(byte)),
        }
    }

    fn pack(&self, bytes: &mut [u8], bit: usize, pixel: u32) {
        match self.bits as usize {
            bits @ ..8 => {
                let place = |value: u8| value << (8 - bits) >> (bit % 8);
                bytes[bit / 8] = bytes[bit / 8] & !place(0xFF) | place(pixel as u8);
            }
            bits => bytes[bit / 8..][..bits / 8].copy_from_slice(&pixel.to_le_bytes()[..bits / 8]),
        }
    }
}
