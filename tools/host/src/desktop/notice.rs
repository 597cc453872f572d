//! A line at the foot of the picture. No trace or screenshot has it.

use super::colours::{EDGE, TEXT};
use crate::sketch::{CELL, Sketch};
use crate::window::Size;
use std::time::{Duration, Instant};
use vhw::RomFont;
use vhw_runner::image::Image;

const TIME: Duration = Duration::from_millis(1200);
const TIME_A_CHARACTER: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct Notice(Option<(String, Instant)>);

impl Notice {
    pub fn say(&mut self, text: &str) {
        self.0 = Some((text.into(), Instant::now() + TIME + TIME_A_CHARACTER * text.len() as u32));
    }

    /// What it still says.
    pub fn text(&self) -> Option<&str> {
        self.0.as_ref().filter(|(_, until)| Instant::now() < *until).map(|(text, _)| text.as_str())
    }
}

pub fn draw(picture: &mut Image, text: &str) {
    let font = if picture.height >= 350 { RomFont::Rows14 } else { RomFont::Rows8 };
    let (width, height) = (CELL * (text.chars().count() + 1), font.height() + 8);
    let top = picture.height.saturating_sub(height + 3);
    pane(picture, (2, top), (width, height));
    picture.write(font, 2 + CELL / 2, top + 4, text, TEXT);
}

/// Dark glass in a frame.
pub fn pane(picture: &mut Image, (x, y): Size, (width, height): Size) {
    picture.shade(x..x + width, y..y + height, |pixel| (pixel >> 3 & 0x1F1F1F) + 0x080C28);
    picture.outline(x..x + width, y..y + height, EDGE);
}

/// Such as "■■■·······".
pub fn gauge(level: usize, most: usize) -> String {
    "■".repeat(level) + &"·".repeat(most.saturating_sub(level))
}
