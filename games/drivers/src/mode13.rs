//! Mode 13h, 320x200 in 256 colours, drawn through a back buffer.
//!
//! A [`Screen`] has two blocks of 64,000 bytes in conventional memory: the scenery, and the buffer
//! in which a frame is composed. The buffer is copied to A000 in the retrace. Rows that cannot have
//! changed are neither restored nor copied.
//!
//! ```
//! # use vhw::{Adapter, Bus, Spec, host::Rig};
//! use vhw_drivers::{mode13::{Screen, Sprite}, picture::Picture};
//! # let pc = &mut *Rig::new(Spec::new(Adapter::Vga, Bus::Pci));
//! let (mut screen, ship) = (Screen::new(pc), Sprite::new(Picture::from_fn(8, 8, |_, _| 14)));
//! for x in 0..60 {
//!     screen.begin(pc).put(pc, &ship, x, 100);
//!     screen.present(pc);
//! }
//! ```

use std::ops::Range;

use vhw::{Memory, Pc, Rng};

use crate::dac::{self, Palette};
use crate::picture::{Picture, Rect};
use crate::retrace;
use crate::text::{Align, Font};

/// The whole screen.
pub const SCREEN: Rect = Rect::new(0, 0, 320, 200);
const WIDTH: usize = SCREEN.width as usize;
const HEIGHT: usize = SCREEN.height as usize;
const SIZE: usize = WIDTH * HEIGHT;
const VIDEO_MEMORY: u32 = 0xA_0000;

/// A picture cut into the runs of pixels that are not clear.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    picture: Picture,
    /// Each run's x, y and length.
    runs: Vec<[u16; 3]>,
    extent: Rect,
}

impl Sprite {
    /// A sprite in which colour 0 is clear.
    pub fn new(picture: Picture) -> Sprite {
        let runs = picture.runs().map(|(x, y, run)| [x as u16, y as u16, run.len() as u16]);
        Sprite { runs: runs.collect(), extent: picture.extent(), picture }
    }

    /// The smallest rectangle that holds all that is not clear.
    pub fn extent(&self) -> Rect {
        self.extent
    }

    /// What it shows.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }
}

/// A flag for each row of the screen.
type Rows = [bool; HEIGHT];

/// Each unbroken band of flagged rows, as a range of bytes.
fn bands(rows: &Rows) -> impl Iterator<Item = Range<u32>> {
    let mut end = 0;
    rows.chunk_by(|a, b| a == b).filter_map(move |band| {
        let start = end;
        end += (band.len() * WIDTH) as u32;
        band[0].then_some(start..end)
    })
}

/// The scenery or the buffer, to be drawn on. Everything is clipped to the screen.
pub struct Surface<'a> {
    address: u32,
    stale: &'a mut Rows,
}

impl Surface<'_> {
    /// Draws a sprite with its top left corner at (x, y).
    #[track_caller]
    pub fn put(&mut self, pc: &mut Pc, sprite: &Sprite, x: i32, y: i32) {
        let (width, pixels) = (sprite.picture.width(), sprite.picture.pixels());
        let area = self.touch(Rect::new(x, y, width, sprite.picture.height()));
        for run in &sprite.runs {
            let (start, row) = (x + i32::from(run[0]), y + i32::from(run[1]));
            let (left, right) = (start.max(area.x), (start + i32::from(run[2])).min(area.right()));
            if left < right && row >= area.y && row < area.bottom() {
                let first = ((row - y) * width + left - x) as usize;
                pc.write(self.at(left, row), &pixels[first..first + (right - left) as usize]);
            }
        }
    }

    /// Draws a picture, colour 0 and all, with its top left corner at (x, y).
    #[track_caller]
    pub fn picture(&mut self, pc: &mut Pc, picture: &Picture, x: i32, y: i32) {
        let area = self.touch(Rect::new(x, y, picture.width(), picture.height()));
        for row in area.y..area.bottom() {
            let first = ((row - y) * picture.width() + area.x - x) as usize;
            pc.write(self.at(area.x, row), &picture.pixels()[first..][..area.width as usize]);
        }
    }

    /// Fills a rectangle.
    #[track_caller]
    pub fn fill(&mut self, pc: &mut Pc, area: Rect, color: u8) {
        let area = self.touch(area);
        for row in area.y..area.bottom() {
            pc.fill(self.at(area.x, row), area.width as u32, color);
        }
    }

    /// Passes a rectangle's pixels through a table of colours: a shadow, or tinted glass.
    #[track_caller]
    pub fn tint(&mut self, pc: &mut Pc, area: Rect, table: &[u8; 256]) {
        let (area, mut line) = (self.touch(area), [0; WIDTH]);
        let line = &mut line[..area.width as usize];
        for row in area.y..area.bottom() {
            pc.read(self.at(area.x, row), line);
            line.iter_mut().for_each(|pixel| *pixel = table[usize::from(*pixel)]);
            pc.write(self.at(area.x, row), line);
        }
    }

    /// Prints a line with its top at `y`.
    #[track_caller]
    pub fn text(
        &mut self,
        pc: &mut Pc,
        font: &Font<Sprite>,
        text: &str,
        x: i32,
        y: i32,
        align: Align,
    ) {
        for (x, glyph) in font.layout(text, x, align) {
            self.put(pc, glyph, x, y);
        }
    }

    /// Flags the rows of an area, and returns the part of it that is on the screen.
    fn touch(&mut self, area: Rect) -> Rect {
        let area = area.within(SCREEN);
        if area.width == 0 || area.height == 0 {
            return Rect::default();
        }
        self.stale[area.y as usize..area.bottom() as usize].fill(true);
        area
    }

    fn at(&self, x: i32, y: i32) -> u32 {
        self.address + (y * SCREEN.width + x) as u32
    }
}

/// The display, its back buffer and the scenery.
pub struct Screen {
    scenery: u32,
    buffer: u32,
    /// The rows in which the buffer may differ from the scenery.
    stale: Rows,
    /// The rows restored since the last copy to the display.
    restored: Rows,
}

impl Screen {
    /// Sets the mode, with scenery of colour 0.
    ///
    /// # Panics
    /// If 128,000 bytes of conventional memory are not free.
    #[track_caller]
    pub fn new(pc: &mut Pc) -> Screen {
        pc.set_mode(0x13);
        let size = SIZE as u32;
        let scenery = pc.allocate(Memory::Conventional, 2 * size).expect("room for two screens");
        pc.fill(scenery, size, 0);
        Screen { scenery, buffer: scenery + size, stale: [true; HEIGHT], restored: [false; HEIGHT] }
    }

    /// Gives back its memory, and leaves the mode as it is.
    pub fn close(self, pc: &mut Pc) {
        pc.free(self.scenery);
    }

    /// What lies behind every frame that is begun from now on.
    pub fn scenery(&mut self) -> Surface<'_> {
        Surface { address: self.scenery, stale: &mut self.stale }
    }

    /// Begins a frame: the buffer, holding only the scenery.
    #[track_caller]
    pub fn begin(&mut self, pc: &mut Pc) -> Surface<'_> {
        for band in bands(&self.stale) {
            pc.copy(self.scenery + band.start, self.buffer + band.start, band.end - band.start);
        }
        self.flag_stale_rows();
        self.stale.fill(false);
        Surface { address: self.buffer, stale: &mut self.stale }
    }

    /// Waits for the retrace, and copies the buffer to the display.
    #[track_caller]
    pub fn present(&mut self, pc: &mut Pc) {
        retrace::wait(pc);
        self.copy(pc);
    }

    /// [`Screen::present`], changing the palette in the same retrace.
    #[track_caller]
    pub fn present_with(&mut self, pc: &mut Pc, palette: &Palette) {
        retrace::wait(pc);
        // The copy may then run past the retrace, but it stays ahead of the beam.
        dac::set(pc, 0, palette);
        self.copy(pc);
    }

    #[track_caller]
    fn copy(&mut self, pc: &mut Pc) {
        self.flag_stale_rows();
        for band in bands(&self.restored) {
            pc.copy(self.buffer + band.start, VIDEO_MEMORY + band.start, band.end - band.start);
        }
        self.restored.fill(false);
    }

    /// Lets the last frame run down the screen in ragged strips, uncovering the scenery.
    /// It takes about 50 frames.
    #[track_caller]
    pub fn melt(&mut self, pc: &mut Pc, rng: &mut Rng) {
        const STRIP: usize = 4;
        const LONGEST_WAIT: i32 = 14;
        let (mut old, mut behind) = (vec![0; SIZE], vec![0; SIZE]);
        pc.read(self.buffer, &mut old);
        pc.read(self.scenery, &mut behind);
        let mut wait = rng.between(0, LONGEST_WAIT);
        let waits = [(); WIDTH / STRIP].map(|()| {
            wait = (wait + rng.between(-2, 2)).clamp(0, LONGEST_WAIT);
            wait
        });
        for frame in 1.. {
            let falls = waits.map(|wait| ((frame - wait).max(0).pow(2) / 6) as usize);
            let mut picture = behind.clone();
            for (strip, fall) in falls.into_iter().enumerate() {
                for at in (fall..HEIGHT).map(|row| row * WIDTH + strip * STRIP) {
                    picture[at..][..STRIP].copy_from_slice(&old[at - fall * WIDTH..][..STRIP]);
                }
            }
            pc.write(self.buffer, &picture);
            self.stale.fill(true);
            self.present(pc);
            if falls.iter().all(|&fall| fall >= HEIGHT) {
                break;
            }
        }
    }

    fn flag_stale_rows(&mut self) {
        self.restored.iter_mut().zip(&self.stale).for_each(|(row, stale)| *row |= stale);
    }
}

#[cfg(test)]
mod tests {
    use vhw::host::Rig;
    use vhw::{Adapter, Bus, Spec};

    use super::*;

    fn displayed(pc: &mut Pc) -> Vec<u8> {
        let mut bytes = vec![0; SIZE];
        pc.read(VIDEO_MEMORY, &mut bytes);
        bytes
    }

    #[test]
    fn every_frame_is_the_scenery_and_the_sprite_wherever_it_is() {
        let pc = &mut *Rig::new(Spec::new(Adapter::Vga, Bus::Pci));
        let (mut screen, mut rng) = (Screen::new(pc), Rng::new(1));
        let scenery = Picture::from_fn(320, 200, |x, y| (x + 3 * y) as u8);
        let sprite = Sprite::new(Picture::from_fn(50, 40, |x, y| (x * y % 5) as u8));
        screen.scenery().picture(pc, &scenery, 0, 0);
        for _ in 0..40 {
            let (left, top) = (rng.between(-60, 330), rng.between(-50, 210));
            screen.begin(pc).put(pc, &sprite, left, top);
            screen.present(pc);
            let expected =
                Picture::from_fn(320, 200, |x, y| match sprite.picture().get(x - left, y - top) {
                    0 => scenery.get(x, y),
                    color => color,
                });
            assert!(displayed(pc) == expected.pixels(), "at {left},{top}");
        }
    }

    #[test]
    fn a_melt_ends_on_the_new_scenery_and_a_whole_screen_costs_no_frame() {
        let mut pc = Rig::new(Spec::new(Adapter::Vga, Bus::Pci));
        let mut screen = Screen::new(&mut pc);
        screen.begin(&mut pc).fill(&mut pc, SCREEN, 5);
        screen.present(&mut pc);
        screen.scenery().fill(&mut pc, SCREEN, 9);
        let start = pc.frames();
        screen.melt(&mut pc, &mut Rng::new(1));
        assert!((35..=49).contains(&(pc.frames() - start)));
        assert!(displayed(&mut pc) == [9; SIZE]);
    }
}
