//! The figures on the plaques, and the words that appear in the pit.

use vhw::Pc;
use vhw_drivers::menu::Menu;
use vhw_drivers::modex::Cast;
use vhw_drivers::text::{Align, grouped};

use super::art::{Art, Banner, Ink};
use super::effects::Effects;
use super::layout::{LEFT_PLAQUE, MIDDLE, RIGHT_PLAQUE, RIVAL_PIT, WELL};
use crate::rules::{Colour, FRAMES_A_SECOND, Pit, Play};

/// The room for a line on a plaque.
const PLAQUE_WIDTH: i32 = 66;
const LINE: i32 = 11;

/// A heading with a number under it, as large as fits.
#[track_caller]
fn figure(pc: &mut Pc, cast: &mut Cast, art: &Art, heading: &str, number: u64, (x, y): (i32, i32)) {
    cast.text(pc, art.small(Ink::Aqua), heading, x, y, Align::Centre);
    let digits = number.to_string();
    if art.large(Ink::Gold).width(&digits) <= PLAQUE_WIDTH {
        cast.text(pc, art.large(Ink::Gold), &digits, x, y + LINE, Align::Centre);
    } else {
        cast.text(pc, art.small(Ink::Gold), &grouped(number), x, y + LINE + 2, Align::Centre);
    }
}

/// The left side: the score, a note under it, and any drop bonus.
pub fn score(
    pc: &mut Pc,
    cast: &mut Cast,
    art: &Art,
    score: u64,
    note: [&str; 2],
    effects: &Effects,
) {
    figure(pc, cast, art, "SCORE", score, (LEFT_PLAQUE, 12));
    cast.text(pc, art.small(Ink::Aqua), note[0], LEFT_PLAQUE, 41, Align::Centre);
    cast.text(pc, art.small(Ink::Silver), note[1], LEFT_PLAQUE, 52, Align::Centre);
    if let Some(bonus) = effects.bonus() {
        cast.text(pc, art.small(Ink::Silver), "DROP BONUS", LEFT_PLAQUE, 80, Align::Centre);
        cast.text(pc, art.large(Ink::Gold), &bonus.to_string(), LEFT_PLAQUE, 91, Align::Centre);
    }
}

/// The right side for one player.
pub fn level(pc: &mut Pc, cast: &mut Cast, art: &Art, number: usize, play: &Play) {
    figure(pc, cast, art, "LEVEL", number as u64, (RIGHT_PLAQUE, 12));
    cast.text(pc, art.small(Ink::Aqua), "TIME", RIGHT_PLAQUE, 41, Align::Centre);
    cast.text(pc, art.small(Ink::Silver), &clock(play), RIGHT_PLAQUE, 52, Align::Centre);
}

/// The time played, as minutes and seconds.
pub fn clock(play: &Play) -> String {
    let seconds = play.frames() / FRAMES_A_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The stack, as a number and as a heap.
pub fn stack(pc: &mut Pc, cast: &mut Cast, art: &Art, size: u32) {
    const HEAP: i32 = 6 * 7;
    figure(pc, cast, art, "STACK", size.into(), (RIGHT_PLAQUE, 12));
    for ball in 0..HEAP.min(size as i32) {
        let (row, column) = (ball / 7, ball % 7);
        let sprite = &art.minis[(ball * 3 + row) as usize % Colour::ALL.len()];
        cast.put(pc, sprite, RIGHT_PLAQUE - 30 + column * 8 + row % 2 * 4, 80 - row * 7);
    }
}

/// The other player's pit at half size, under a line of news.
pub fn rival(pc: &mut Pc, cast: &mut Cast, art: &Art, pit: &Pit, news: &str) {
    cast.text(pc, art.small(Ink::Aqua), "RIVAL", RIGHT_PLAQUE, 108, Align::Centre);
    cast.text(pc, art.small(Ink::Red), news, RIGHT_PLAQUE, 120, Align::Centre);
    for cell in pit.filled() {
        let (ball, at) = (pit.get(cell).map_or(Art::STONE, Colour::index), pit.centre(cell));
        cast.put(pc, &art.minis[ball], RIVAL_PIT.x + at.x / 2 - 4, RIVAL_PIT.y + at.y / 2 - 4);
    }
}

/// A banner in the pit with its top at `y`, and lines of small print under it.
#[track_caller]
pub fn banner(pc: &mut Pc, cast: &mut Cast, art: &Art, banner: Banner, y: i32, print: &str) {
    cast.put(pc, &art.banners[banner as usize], WELL.x + 4, y);
    paragraph(pc, cast, art, print, y + 34, WELL.width - 6);
}

/// Small print, wrapped to `width` and centred on the screen.
#[track_caller]
pub fn paragraph(pc: &mut Pc, cast: &mut Cast, art: &Art, text: &str, top: i32, width: i32) {
    let font = art.small(Ink::Silver);
    for (row, line) in (0..).zip(font.wrap(text, width)) {
        cast.text(pc, font, line, MIDDLE, top + row * LINE, Align::Centre);
    }
}

/// A menu in the middle of the screen, with a ball at each side of the highlighted item.
#[track_caller]
pub fn menu<T: Copy>(
    pc: &mut Pc,
    cast: &mut Cast,
    art: &Art,
    menu: &Menu<T>,
    top: i32,
    frame: u32,
) {
    for (y, label, highlighted) in menu.rows(top, 18) {
        let font = art.large(if highlighted { Ink::Gold } else { Ink::Silver });
        cast.text(pc, font, label, MIDDLE, y, Align::Centre);
        if highlighted {
            let reach = font.width(label) / 2 + [4, 5, 6, 5][frame as usize / 8 % 4];
            cast.put(pc, &art.minis[0], MIDDLE - reach - 8, y + 3);
            cast.put(pc, &art.minis[0], MIDDLE + reach, y + 3);
        }
    }
}
