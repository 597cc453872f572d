//! Two flipped pages of sprites in front of a page of scenery.

use vhw::Pc;

use super::region::{Region, spans};
use super::registers::{self, ALL_PLANES, Registers};
use super::{PAGE_SIZE, PITCH, SCREEN, Sprite, address};
use crate::pages::{Pages, Pass, Placed};
use crate::picture::{Picture, Rect};
use crate::retrace;
use crate::text::{Align, Font};

const SCENERY: u32 = 2;

/// The screen in Mode X.
pub struct Stage {
    registers: Registers,
    pages: Pages<Region>,
    /// The first address that no parked sprite has.
    free: u32,
}

impl Stage {
    /// Sets the mode. The screen is colour 0, and the palette is that of mode 13h.
    #[track_caller]
    pub fn new(pc: &mut Pc) -> Stage {
        Stage {
            registers: Registers::set_mode(pc),
            pages: Pages::new(1),
            free: (SCENERY + 1) * PAGE_SIZE,
        }
    }

    /// Moves a sprite into spare video memory, from which the latches copy four pixels at once.
    /// Returns false if there is no room, and the sprite then works as before.
    #[track_caller]
    pub fn park(&mut self, pc: &mut Pc, sprite: &mut Sprite) -> bool {
        sprite.park(pc, &mut self.registers, &mut self.free)
    }

    /// Replaces the scenery, and both pages with it. On ISA it takes five frames, so fade out first.
    #[track_caller]
    pub fn set_scenery(&mut self, pc: &mut Pc, picture: &Picture) {
        for plane in 0..4 {
            let pixels =
                Picture::from_fn(PITCH, SCREEN.height, |x, y| picture.get(4 * x + plane, y));
            self.registers.select(pc, 1 << plane, false);
            pc.write(address(SCENERY, 0, 0), pixels.pixels());
        }
        self.registers.select(pc, ALL_PLANES, true);
        for page in 0..2 {
            pc.copy(address(SCENERY, 0, 0), address(page, 0, 0), PAGE_SIZE);
        }
        self.pages = Pages::new(self.pages.hidden);
    }

    /// Adds sprites to the scenery for good, where they cost nothing each frame.
    pub fn scenery(&mut self) -> Cast<'_> {
        Cast { stage: self, pass: Pass::Scenery, clip: SCREEN }
    }

    /// Shows a frame, and returns at the start of the retrace in which it appears.
    ///
    /// `scene` puts every sprite of the frame, from back to front. It is called once to find out
    /// what has changed and again to draw that, and must do the same both times.
    #[track_caller]
    pub fn show(&mut self, pc: &mut Pc, scene: impl Fn(&mut Pc, &mut Cast)) {
        self.pages.wanted.clear();
        scene(pc, &mut Cast { stage: self, pass: Pass::Listing, clip: SCREEN });
        self.pages.adopt_wanted();
        let (number, stale) = (self.pages.hidden as u32, &self.pages.stale[self.pages.hidden]);
        if !stale.is_empty() {
            self.registers.select(pc, ALL_PLANES, true);
            for y in 0..SCREEN.height {
                for (column, count) in spans(stale.row(y)) {
                    pc.copy(address(SCENERY, column, y), address(number, column, y), count);
                }
            }
            scene(pc, &mut Cast { stage: self, pass: Pass::Drawing, clip: SCREEN });
        }
        registers::display(pc, number);
        retrace::wait(pc);
        self.pages.flip();
    }
}

/// Takes the sprites of a frame, or of the scenery.
pub struct Cast<'a> {
    stage: &'a mut Stage,
    pass: Pass,
    clip: Rect,
}

impl Cast<'_> {
    /// The same cast, to be owned for a while.
    pub fn reborrow(&mut self) -> Cast<'_> {
        Cast { stage: self.stage, ..*self }
    }

    /// Keeps later sprites within `area`, whose sides are widened to multiples of four pixels.
    pub fn clip(&mut self, area: Rect) {
        let (left, right) = (area.x & !3, (area.right() + 3) & !3);
        self.clip = Rect::new(left, area.y, right - left, area.height).within(SCREEN);
    }

    /// Puts a sprite with its picture's top left corner at (`x`, `y`).
    #[track_caller]
    pub fn put(&mut self, pc: &mut Pc, sprite: &Sprite, x: i32, y: i32) {
        let Stage { registers, pages, .. } = &mut *self.stage;
        let place = sprite.extent.moved(x, y);
        let (visible, stale) = (place.within(self.clip), &pages.stale[pages.hidden]);
        match self.pass {
            _ if visible.width == 0 || visible.height == 0 => {}
            Pass::Listing => {
                let (identity, corner) = (sprite.identity, (place.x, place.y));
                pages.wanted.push(Placed { identity, corner, visible, opacity: u8::MAX });
            }
            Pass::Drawing if !stale.touches(visible) => {}
            Pass::Drawing => {
                sprite.draw(pc, registers, (pages.hidden as u32, stale), place, visible)
            }
            Pass::Scenery => {
                pages.spoil(visible);
                sprite.draw(pc, registers, (SCENERY, &pages.stale[0]), place, visible);
            }
        }
    }

    /// Puts a line of text with its top at `y`.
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
        for (left, glyph) in font.layout(text, x, align) {
            self.put(pc, glyph, left, y);
        }
    }
}
