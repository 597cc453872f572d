//! What moves in a backdrop: colours that go round in the DAC, and creatures that the latches copy.

use std::ops::Range;

use vhw_drivers::dac::{self, Palette};
use vhw_drivers::modex::SCREEN;
use vhw_drivers::picture::Rect;

use super::Pen;

/// The entries that go round.
const CYCLE: Range<usize> = 248..256;
/// The entries that a flash of lightning brightens.
const SKY: Range<usize> = 168..256;
/// What is in view of the scene, beside the pit and under the plaques.
const WINGS: [Rect; 2] = [Rect::new(0, 72, 84, 140), Rect::new(236, 72, 84, 140)];

/// The life of one of the shipped backdrops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    /// Its row of `LIFE.PCX`.
    World(usize),
    Storm,
}

impl Life {
    pub fn of(backdrop: &str) -> Option<Life> {
        match backdrop.strip_suffix(".PCX")? {
            "REEF" | "ENDING" => Some(Life::World(0)),
            "VERSUS" => Some(Life::Storm),
            name => {
                let others = ["DUNES", "GLACIER", "CRATER", "ORBIT"];
                Some(Life::World(1 + others.iter().position(|&other| other == name)?))
            }
        }
    }

    fn is_lightning(frame: u32) -> bool {
        matches!(frame % 410, 200..204 | 209..217 | 300..305)
    }

    pub fn draw(self, pen: &mut Pen) {
        /// Each creature's height, its head start, and the eighths of a pixel that it goes in a frame.
        const SHOAL: [(i32, u32, u32); 4] =
            [(108, 40, 4), (124, 70, 4), (150, 250, 3), (92, 180, 6)];
        let (art, frame) = (pen.art, pen.frame);
        let Life::World(row) = self else {
            if Life::is_lightning(frame) {
                pen.put(&art.bolt, (4 + 16 * i32::from(frame % 410 >= 300), 70));
            }
            return;
        };
        for wing in WINGS {
            pen.cast.clip(wing);
            for (y, ahead, speed) in SHOAL {
                let gone = frame % 100_000 * speed / 8 + ahead;
                let bob = [0, 1, 2, 2, 1, 0][gone as usize / 5 % 6];
                let sprite = &art.creatures[2 * row + gone as usize / 4 % 2];
                pen.put(sprite, (SCREEN.width - (gone % 350) as i32, y + bob));
            }
        }
        pen.cast.clip(SCREEN);
    }

    /// The first entry that changes with this frame, and the colours from there on.
    pub fn colours(self, palette: &Palette, frame: u32) -> Option<(u8, Vec<dac::Rgb>)> {
        let lit = Life::is_lightning(frame);
        match self {
            Life::Storm if lit != Life::is_lightning(frame.wrapping_sub(1)) => {
                let flash = |&color| dac::blend(color, [210, 200, 255], u32::from(lit), 6);
                Some((SKY.start as u8, palette[SKY].iter().map(flash).collect()))
            }
            Life::World(1..) if frame.is_multiple_of(6) => {
                let mut ring = palette[CYCLE].to_vec();
                ring.rotate_right(frame as usize / 6 % CYCLE.len());
                Some((CYCLE.start as u8, ring))
            }
            _ => None,
        }
    }
}
