//! A change of backdrop.

use vhw::Pc;

use super::{SCREEN, Sprite, Stage};
use crate::picture::Rect;

const STRIP: i32 = 32;
const STEP: i32 = 40;
/// The frames by which the outermost strips lag behind the middle ones.
const LAG: i32 = SCREEN.width / STRIP / 2 - 1;

/// New scenery that comes down in columns. Unlike a fade, it writes each pixel once.
pub struct Wipe {
    picture: Sprite,
    frame: i32,
}

impl Wipe {
    /// How long it takes.
    pub const FRAMES: i32 = SCREEN.height / STEP + LAG;

    /// A change to `picture`.
    pub fn new(picture: Sprite) -> Wipe {
        Wipe { picture, frame: 0 }
    }

    /// Adds a frame's worth to the scenery, and is used up with the last.
    pub fn advance(self, pc: &mut Pc, stage: &mut Stage) -> Option<Wipe> {
        let mut scenery = stage.scenery();
        for x in (0..SCREEN.width).step_by(STRIP as usize) {
            let lag = (x + STRIP / 2 - SCREEN.width / 2).abs() / STRIP;
            scenery.clip(Rect::new(x, (self.frame - lag) * STEP, STRIP, STEP));
            scenery.fill(pc, SCREEN, [0, 0, 0, 255]);
            scenery.put(pc, &self.picture, 0, 0);
        }
        Some(Wipe { frame: self.frame + 1, ..self }).filter(|wipe| wipe.frame < Wipe::FRAMES)
    }
}
