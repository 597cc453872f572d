//! The figures on the plaques, and the words that appear in the pit.

use vhw_drivers::menu::Menu;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::grouped;
use vhw_shell::{Ink, Lettering, Size, clock};

use super::effects::Effects;
use super::layout::{LEFT_PLAQUE, MIDDLE, RIGHT_PLAQUE, RIVAL_PIT, WELL};
use super::{Art, Banner, Pen};
use crate::rules::{Colour, FRAMES_PER_SECOND, Pit, Play};

/// The room for a line on a plaque.
pub const PLAQUE_WIDTH: i32 = 66;
const LINE: i32 = 11;

/// A heading with a number under it, as large as fits.
#[track_caller]
fn figure(pen: &mut Pen, heading: &str, number: u64, (x, y): (i32, i32)) {
    pen.caption(Ink::Accent, heading, (x, y));
    let digits = grouped(number);
    if pen.art.font(Size::Large, Ink::Gold).width(&digits) <= PLAQUE_WIDTH {
        pen.heading(Ink::Gold, &digits, (x, y + LINE));
    } else {
        pen.caption(Ink::Gold, &digits, (x, y + LINE + 2));
    }
}

/// The left side: the score, a note under it, and any drop bonus.
pub fn score(pen: &mut Pen, (label, score): (&str, u64), note: [&str; 2], effects: &Effects) {
    figure(pen, label, score, (LEFT_PLAQUE, 12));
    pen.caption(Ink::Accent, note[0], (LEFT_PLAQUE, 41));
    pen.caption(Ink::Plain, note[1], (LEFT_PLAQUE, 52));
    if let Some(bonus) = effects.bonus() {
        pen.caption(Ink::Plain, "DROP BONUS", (LEFT_PLAQUE, 80));
        pen.heading(Ink::Gold, &grouped(bonus), (LEFT_PLAQUE, 91));
    }
}

/// The right side for one player.
pub fn level(pen: &mut Pen, number: usize, play: &Play) {
    figure(pen, "LEVEL", number as u64, (RIGHT_PLAQUE, 12));
    pen.caption(Ink::Accent, "TIME", (RIGHT_PLAQUE, 41));
    pen.caption(Ink::Plain, &clock(play.frames() / FRAMES_PER_SECOND), (RIGHT_PLAQUE, 52));
    let Some(supply) = play.board().supply() else { return };
    pen.caption(Ink::Gold, "BALLS LEFT", (RIGHT_PLAQUE, 72));
    for (place, ball) in (0..).zip(supply) {
        pen.put(
            &pen.art.balls[ball.index()],
            (RIGHT_PLAQUE - 35 + place % 4 * 18, 84 + place / 4 * 18),
        );
    }
}

/// The stack, as a number and as a heap.
pub fn stack(pen: &mut Pen, size: u32) {
    const HEAP: i32 = 6 * 7;
    figure(pen, "STACK", size.into(), (RIGHT_PLAQUE, 12));
    for ball in 0..HEAP.min(size as i32) {
        let (row, column) = (ball / 7, ball % 7);
        let sprite = &pen.art.minis[(ball * 3 + row) as usize % Colour::ALL.len()];
        pen.put(sprite, (RIGHT_PLAQUE - 30 + column * 8 + row % 2 * 4, 80 - row * 7));
    }
}

/// The other player's pit at half size, under a name and a line of news.
pub fn rival(pen: &mut Pen, pit: Option<&Pit>, name: &str, news: &str) {
    pen.caption(Ink::Accent, name, (RIGHT_PLAQUE, 108));
    pen.caption(Ink::Red, news, (RIGHT_PLAQUE, 120));
    let is_pressed = pit.is_some_and(|pit| pit.depth() + 3 > Pit::VOID);
    let mood = if is_pressed { 2 } else { usize::from(pen.frame % 170 > 160) };
    pen.put(&pen.art.rival[mood], (RIGHT_PLAQUE - 14, 218));
    let Some(pit) = pit else { return };
    for cell in pit.filled() {
        let (ball, at) = (pit.get(cell).map_or(Art::STONE, Colour::index), pit.centre(cell));
        pen.put(&pen.art.minis[ball], (RIVAL_PIT.x + at.x / 2 - 4, RIVAL_PIT.y + at.y / 2 - 4));
    }
}

/// A banner in the pit with its top at `y`, and lines of small print under it.
#[track_caller]
pub fn banner(pen: &mut Pen, banner: Banner, y: i32, print: &str) {
    pen.put(&pen.art.banners[banner as usize], (WELL.x + 4, y));
    pen.paragraph(Ink::Plain, print, Rect::new(WELL.x + 3, y + 34, WELL.width - 6, 120));
}

/// A menu in the middle of the screen.
#[track_caller]
pub fn menu<T: Copy>(pen: &mut Pen, menu: &Menu<T>, top: i32, pitch: i32) {
    for (y, label, highlighted) in menu.rows(top, pitch) {
        choice(pen, y, label, highlighted);
    }
}

/// An item of a menu, with a ball at each side if it is highlighted.
#[track_caller]
pub fn choice(pen: &mut Pen, y: i32, label: &str, highlighted: bool) {
    let ink = if highlighted { Ink::Gold } else { Ink::Plain };
    pen.heading(ink, label, (MIDDLE, y));
    if highlighted {
        let reach = pen.art.font(Size::Large, ink).width(label) / 2
            + [4, 5, 6, 5][pen.frame as usize / 8 % 4];
        pen.put(&pen.art.minis[0], (MIDDLE - reach - 8, y + 3));
        pen.put(&pen.art.minis[0], (MIDDLE + reach, y + 3));
    }
}

/// The mascot in the corner of a notice, who is sorry if its heading is red.
pub fn mood(pen: &mut Pen, heading: Ink) {
    pen.put(&pen.art.moods[usize::from(heading == Ink::Red)], (254, 166));
}
