//! The help and the notices that the host lays over a picture. No trace or screenshot has them.

use super::keys::BINDINGS;
use crate::sketch::{CELL, Sketch};
use std::time::{Duration, Instant};
use vhw::RomFont;
use vhw_runner::image::Image;

const NOTICE_TIME: Duration = Duration::from_millis(1800);
const KEY: u32 = 0xFFD75F;
const TEXT: u32 = 0xE8ECFF;
const EDGE: u32 = 0x6F86D6;

#[derive(Default)]
pub struct Overlay {
    pub help: bool,
    /// Keys, and what they do, to list in place of the host's.
    pub own_keys: &'static [(&'static str, &'static str)],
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

    fn help_rows(&self) -> Vec<(String, &'static str)> {
        let own = self.own_keys.iter().map(|&(name, what)| (name.into(), what));
        let host = BINDINGS.iter().map(|&(key, shifted, _, what)| {
            (format!("{}{}", if shifted { "Shift+" } else { "" }, key.name().to_uppercase()), what)
        });
        own.chain(host).collect()
    }

    pub fn draw(&self, picture: &mut Image) {
        let font = if picture.height >= 350 { RomFont::Rows14 } else { RomFont::Rows8 };
        let line = font.height() + 3;
        if self.help {
            let rows = self.help_rows();
            let (width, height) = (36 * CELL, rows.len() * line + 8);
            let (x, y) = (
                picture.width.saturating_sub(width) / 2,
                picture.height.saturating_sub(height) / 2,
            );
            panel(picture, x, y, width, height);
            for ((name, what), y) in rows.iter().zip((y + 6..).step_by(line)) {
                picture.write(font, x + CELL, y, &format!("{name:>9}"), KEY);
                picture.write(font, x + 12 * CELL, y, what, TEXT);
            }
        }
        if let Some((notice, _)) = &self.notice {
            let y = picture.height.saturating_sub(line + 8);
            panel(picture, 2, y, CELL * (notice.chars().count() + 1), line + 5);
            picture.write(font, 2 + CELL / 2, y + 4, notice, TEXT);
        }
    }
}

fn panel(picture: &mut Image, x: usize, y: usize, width: usize, height: usize) {
    picture.shade(x..x + width, y..y + height, |pixel| (pixel >> 3 & 0x1F1F1F) + 0x080C28);
    picture.outline(x..x + width, y..y + height, EDGE);
}
