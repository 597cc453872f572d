//! Two flipped pages of sprites in front of scenery.

use vhw::Pc;

use super::card::{Card, NoVesa};
use super::depth::{LANES, SOLID, weight};
use super::tiles::Tiles;
use super::{Depth, Pixel, SCREEN, Sprite, index};
use crate::bitmap::{Bitmap, Rgba, with_opacity};
use crate::pages::{Pages, Pass, Placed};
use crate::picture::Rect;
use crate::retrace;
use crate::text::{Align, Font};

/// The screen in a hi-colour VESA mode.
pub struct Stage {
    card: Card,
    pages: Pages<Tiles>,
    scenery: Vec<Pixel>,
    /// A copy of the stale tiles of the hidden page, while they are repainted.
    work: Vec<Pixel>,
}

impl Stage {
    /// Sets the mode. The screen and the scenery are black.
    #[track_caller]
    pub fn new(pc: &mut Pc, depth: Depth) -> Result<Stage, NoVesa> {
        let black = vec![[0; 2]; index(0, SCREEN.height) + LANES];
        Ok(Stage {
            card: Card::set_mode(pc, depth)?,
            pages: Pages::new(1),
            scenery: black.clone(),
            work: black,
        })
    }

    /// Replaces the scenery, from the next frame on, with a picture on black.
    pub fn set_scenery(&mut self, pc: &mut Pc, picture: &Sprite) {
        self.scenery.fill([0; 2]);
        self.pages.spoil(SCREEN);
        self.scenery().put(pc, picture, 0, 0);
    }

    /// Adds to the scenery for good, where it costs nothing each frame.
    pub fn scenery(&mut self) -> Cast<'_> {
        self.cast(Pass::Scenery)
    }

    /// Dims all later frames, from 255 (as drawn) to 0 (black). Hi-colour has no palette to fade,
    /// so each change repaints the whole screen, which takes over half a frame.
    pub fn set_brightness(&mut self, brightness: u8) {
        if self.card.brightness != weight(brightness) {
            self.card.brightness = weight(brightness);
            self.pages.spoil(SCREEN);
        }
    }

    /// Shows a frame, and returns at the start of the retrace in which it appears.
    ///
    /// `scene` puts every sprite of the frame, from back to front. It is called once to find out
    /// what has changed and again to draw that, and must do the same both times.
    #[track_caller]
    pub fn show(&mut self, pc: &mut Pc, scene: impl Fn(&mut Pc, &mut Cast)) {
        self.pages.wanted.clear();
        scene(pc, &mut self.cast(Pass::Listing));
        if !self.pages.shows_wanted() {
            self.pages.adopt_wanted();
            for part in self.pages.stale[self.pages.hidden].parts_of(SCREEN) {
                for y in part.y..part.bottom() {
                    let line = index(part.x, y)..index(part.right(), y);
                    self.work[line.clone()].copy_from_slice(&self.scenery[line.clone()]);
                    self.card.write(pc, self.pages.hidden, line.start, &self.work[line]);
                }
            }
            scene(pc, &mut self.cast(Pass::Drawing));
            self.card.display(pc, self.pages.hidden);
            self.pages.flip();
        }
        retrace::wait(pc);
    }

    /// The page on show, read back from the card. [`Bitmap::to_bmp`] makes a file of it.
    #[track_caller]
    pub fn screenshot(&mut self, pc: &mut Pc) -> Bitmap {
        self.card.read(pc, self.pages.hidden ^ 1, &mut self.work[..index(0, SCREEN.height)]);
        Bitmap::from_fn(SCREEN.width, SCREEN.height, |x, y| {
            with_opacity(self.card.depth.unpack(self.work[index(x, y)]), 255)
        })
    }

    fn cast(&mut self, pass: Pass) -> Cast<'_> {
        Cast { stage: self, pass, clip: SCREEN, opacity: SOLID }
    }
}

/// Takes the sprites of a frame, or of the scenery.
pub struct Cast<'a> {
    stage: &'a mut Stage,
    pass: Pass,
    clip: Rect,
    opacity: u8,
}

impl Cast<'_> {
    /// The same cast, to be owned for a while.
    pub fn reborrow(&mut self) -> Cast<'_> {
        Cast { stage: self.stage, ..*self }
    }

    /// Keeps later drawing within `area`.
    pub fn clip(&mut self, area: Rect) {
        self.clip = area.within(SCREEN);
    }

    /// Makes later sprites, fills and text translucent, from 255 (as they are) to 0 (unseen).
    pub fn opacity(&mut self, opacity: u8) {
        self.opacity = weight(opacity);
    }

    /// Puts a sprite with its top left corner at (`x`, `y`).
    #[track_caller]
    pub fn put(&mut self, pc: &mut Pc, sprite: &Sprite, x: i32, y: i32) {
        let visible = Rect::new(x, y, sprite.width(), sprite.height()).within(self.clip);
        let (depth, opacity) = (self.stage.card.depth, self.opacity);
        let placed = Placed { identity: sprite.identity, corner: (x, y), visible, opacity };
        self.paint(pc, placed, |part, top, line| {
            let columns = (part.x - x) as usize..(part.right() - x) as usize;
            sprite.draw(depth, (columns, (top - y) as usize), opacity, line)
        });
    }

    /// Fills a rectangle with a colour, which may be translucent.
    #[track_caller]
    pub fn fill(&mut self, pc: &mut Pc, area: Rect, [red, green, blue, opacity]: Rgba) {
        let opacity = u16::from(weight(opacity)) * u16::from(self.opacity) / u16::from(SOLID);
        let (depth, opacity) = (self.stage.card.depth, opacity as u8);
        let (color, visible) = (depth.pack([red, green, blue]), area.within(self.clip));
        let identity = u16::from_le_bytes(color).into();
        self.paint(pc, Placed { identity, corner: (0, 0), visible, opacity }, |part, _, line| {
            let length = part.width as usize;
            if opacity == SOLID {
                line[..length].fill(color);
            } else {
                depth.tint(line, length, color, opacity);
            }
            0..length
        });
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

    /// `draw` paints one line of a part of the screen, given the pixels from that line's start on,
    /// and says which it touched.
    #[track_caller]
    fn paint(
        &mut self,
        pc: &mut Pc,
        placed: Placed,
        draw: impl Fn(Rect, i32, &mut [Pixel]) -> std::ops::Range<usize>,
    ) {
        let (stage, area) = (&mut *self.stage, placed.visible);
        match self.pass {
            _ if area.width == 0 || area.height == 0 || placed.opacity == 0 => {}
            Pass::Listing => stage.pages.wanted.push(placed),
            Pass::Drawing => {
                for part in stage.pages.stale[stage.pages.hidden].parts_of(area) {
                    for y in part.y..part.bottom() {
                        let line = &mut stage.work[index(part.x, y)..];
                        let touched = draw(part, y, line);
                        let first = index(part.x, y) + touched.start;
                        stage.card.write(pc, stage.pages.hidden, first, &line[touched]);
                    }
                }
            }
            Pass::Scenery => {
                stage.pages.spoil(area);
                for y in area.y..area.bottom() {
                    draw(area, y, &mut stage.scenery[index(area.x, y)..]);
                }
            }
        }
    }
}
