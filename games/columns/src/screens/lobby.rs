//! The screen before and after a game: its rules, its start, and its high scores.

use vhw::{Key, Pc};
use vhw_drivers::menu::{Action, Menu, NameEntry};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::{Align, grouped};

use super::scores::{self, Claim, Table};
use super::{Console, play};
use crate::draw::{Ink, Pen};
use crate::rules::{MAGIC, Mode, SECOND};
use crate::sound::Cue;

const RULES: Rect = Rect::new(16, 20, 264, 440);
const SCORES: Rect = Rect::new(296, 20, 328, 440);
const MIDDLE: i32 = RULES.x + RULES.width / 2;
const KEYS: [(&str, &str); 5] = [
    ("Left, Right", "Move"),
    ("Up, Space", "Rotate"),
    ("Down", "Hurry"),
    ("P", "Pause"),
    ("S", "Screenshot"),
];

/// Plays games of one mode until the player leaves. `start` is the level or the height.
pub fn lobby(pc: &mut Pc, console: &mut Console, mode: Mode, start: &mut u32) {
    let (mut table, mut last) = (Table::load(pc, mode), None);
    let (mut menu, range) = (Menu::new([((), "")]), mode.starts());
    loop {
        console.menus(pc);
        console.show(pc, |pen| {
            rules(pen, mode);
            let what = if mode == Mode::Flash { "Height" } else { "Level" };
            pen.highlight(Rect::new(RULES.x + 24, 376, RULES.width - 48, 29));
            pen.heading(Ink::Gold, &format!("<  {what} {start}  >"), (MIDDLE, 380));
            let prompt = if last.is_some() { "Enter: another go" } else { "Enter: play" };
            pen.caption(
                if pen.frame % 50 < 32 { Ink::Gold } else { Ink::Silver },
                prompt,
                (MIDDLE, 416),
            );
            pen.caption(Ink::Sky, "Esc: menu", (MIDDLE, 434));
            table.draw(pen, SCORES, "High scores");
            last.iter().for_each(|last: &String| scores::footnote(pen, SCORES, last));
        });
        match console.work(pc, &mut menu) {
            Some(Action::Adjusted((), by)) => {
                *start = start.saturating_add_signed(by).clamp(*range.start(), *range.end())
            }
            Some(Action::Chosen(())) => {
                let claim = game(pc, console, mode, *start);
                table = Table::load(pc, mode);
                table.own = claim.entry.and_then(|own| table.position(&own));
                last = Some(match claim.score {
                    None if mode == Mode::Flash => "The flashing jewel got away".into(),
                    score => format!("Last game: {}", grouped(score.unwrap_or_default().total())),
                });
            }
            Some(Action::Cancelled) => return,
            _ => {}
        }
    }
}

/// Plays a game, and keeps its score however it ends.
fn game(pc: &mut Pc, console: &mut Console, mode: Mode, start: u32) -> Claim {
    let (mut claim, mut saved) = (Claim::new(mode), Ok(()));
    pc.finally(
        &mut claim,
        |pc, claim| {
            play::game(pc, console, start, claim);
            console.menus(pc);
            sign(pc, console, claim);
        },
        |pc, claim| {
            saved = claim.record(pc);
            if let (Err(message), true) = (&saved, pc.is_stopping()) {
                pc.warn(message);
            }
        },
    );
    saved.unwrap_or_else(|message| console.complain(pc, &message));
    claim
}

/// Takes the player's name, if the score has earned a place in a table that can be read.
fn sign(pc: &mut Pc, console: &mut Console, claim: &mut Claim) {
    let Some(mut table) = Table::with_claim(pc, claim) else { return };
    let mut name = NameEntry::new(scores::NAME_LENGTH);
    console.sound.cue(pc, Cue::Fanfare);
    console.typing = true;
    for frame in 0u64.. {
        let cursor = if frame % u64::from(SECOND / 2) < 20 { "_" } else { "" };
        table.rename(format!("{}{cursor}", claim.name));
        console.show(pc, |pen| {
            rules(pen, claim.mode);
            pen.heading(Ink::Gold, "Well played!", (MIDDLE, 380));
            table.draw(pen, SCORES, "A high score!");
            scores::footnote(pen, SCORES, "Type your name and press Enter");
        });
        let keys = std::mem::take(&mut console.keys);
        for press in keys.presses().filter(|press| !press.repeat || press.key == Key::Backspace) {
            match name.press(press) {
                Some(Action::Changed) => console.sound.cue(pc, Cue::Move),
                Some(_) => {
                    console.typing = false;
                    return console.sound.cue(pc, Cue::Choose);
                }
                None => {}
            }
            claim.name = name.text().into();
        }
    }
}

fn rules(pen: &mut Pen, mode: Mode) {
    pen.panel(RULES);
    pen.heading(Ink::Gold, mode.title(), (MIDDLE, 40));
    example(pen, mode);
    let print = match mode {
        Mode::Columns => {
            "Line up three alike: across, upright or slanting. The magic column takes every \
             jewel of the kind that it lands on."
        }
        Mode::Flash => {
            "Dig down and clear the flashing jewel. Each row over two earns 200, and each second \
             costs 5."
        }
        Mode::Rows => {
            "The piece lies flat and breaks up as it lands. The bottom of the next box is its \
             left end."
        }
    };
    let font = pen.art.small(Ink::Silver);
    for (y, line) in (182..).step_by(17).zip(font.wrap(print, RULES.width - 32)) {
        pen.caption(Ink::Silver, line, (MIDDLE, y));
    }
    for (y, (key, deed)) in (278..).step_by(17).zip(KEYS) {
        pen.text(pen.art.small(Ink::Sky), key, (MIDDLE - 8, y), Align::Right);
        pen.text(font, deed, (MIDDLE + 8, y), Align::Left);
    }
}

/// A small field that shows the idea, in which the jewels of kind 0 blink.
fn example(pen: &mut Pen, mode: Mode) {
    let rows = match mode {
        Mode::Columns => ["  0  6", " 03  7", "0412 8"],
        Mode::Flash => ["3 51 4", "215432", "142035"],
        Mode::Rows => [" 340  ", "      ", "251 00"],
    };
    for (y, row) in (74..).step_by(32).zip(rows) {
        for (x, digit) in (MIDDLE - 96..).step_by(32).zip(row.bytes()) {
            match digit.checked_sub(b'0').filter(|&jewel| jewel <= MAGIC[2]) {
                Some(0) if pen.frame % 60 < 12 => pen.put(&pen.art.kit.gems[0].lit, (x, y)),
                Some(jewel) => pen.gem(jewel, (x, y)),
                None => {}
            }
        }
    }
}
