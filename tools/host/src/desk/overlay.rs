//! The help and the notices that the host lays over a picture. No trace or screenshot has them.

use super::keys::BINDINGS;
use crate::picture::Picture;
use crate::sketch::CELL;
use std::time::{Duration, Instant};
use vhw::RomFont;

const NOTICE_TIME: Duration = Duration::from_millis(1800);
const KEY: u32 = 0xFFD75F;
const TEXT: u32 = 0xE8ECFF;
const EDGE: u32 = 0x6F86D6;
const PAD_HELP: [&str; 2] =
    ["Gamepad: Start is Enter, Select is", "Esc, and the pad is the arrows."];

#[derive(Default)]
pub struct Overlay {
    pub help: bool,
    notice: Option<(String, Instant)>,
}

impl Overlay {
    pub fn say(&mut self, notice: impl Into<String>) {
        self.notice = Some((notice.into(), Instant::now()));
    }

    /// Whether there is anything to draw.
    pub fn is_up(&mut self) -> bool {
        self.notice.take_if(|(_, since)| since.elapsed() > NOTICE_TIME);
        self.help || self.notice.is_some()
    }

    pub fn draw(&self, picture: &mut Picture) {
        let font = if picture.height >= 350 { RomFont::Rows14 } else { RomFont::Rows8 };
        let line = font.height() + 3;
        if self.help {
            let (width, height) = (36 * CELL, (BINDINGS.len() + 3) * line + 8);
            let (x, y) = (
                picture.width.saturating_sub(width) / 2,
                picture.height.saturating_sub(height) / 2,
            );
            panel(picture, x, y, width, height);
            let row = |number: usize| y + 6 + number * line;
            for (number, (key, shifted, _, what)) in BINDINGS.iter().enumerate() {
                let name = format!(
                    "{}{}",
                    if *shifted { "Shift+" } else { "" },
                    key.name().to_uppercase()
                );
                picture.write(font, x + CELL, row(number), &format!("{name:>9}"), KEY);
                picture.write(font, x + 12 * CELL, row(number), what, TEXT);
            }
            for (number, text) in (BINDINGS.len() + 1..).zip(PAD_HELP) {
                picture.write(font, x + CELL, row(number), text, EDGE);
            }
        }
        if let Some((notice, _)) = &self.notice {
            let y = picture.height.saturating_sub(line + 8);
            panel(picture, 2, y, CELL * (notice.chars().count() + 1), line + 5);
            picture.write(font, 2 + CELL / 2, y + 4, notice, TEXT);
        }
    }
}

fn panel(picture: &mut Picture, x: usize, y: usize, width: usize, height: usize) {
    picture.shade(x..x + width, y..y + height, |pixel| (pixel >> 3 & 0x1F1F1F) + 0x080C28);
    picture.outline(x..x + width, y..y + height, EDGE);
}
