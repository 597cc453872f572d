//! The screen before and after a game: its rules, its start, and its high scores.

use vhw::{Key, Pc};
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::grouped;
use vhw_shell::scores::{Claim, Scored};
use vhw_shell::{Ink, Lettering};

use super::media::{Console, menus, show_trouble};
use super::play;
use super::scores::{self, Attempt};
use crate::draw::Pen;
use crate::rules::{MAGIC, Mode};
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
    let (mut table, mut last) = (scores::load(pc, mode, None), None::<String>);
    let (mut menu, range) = (Menu::new([((), "")]), mode.starts());
    loop {
        menus(pc, console);
        let action = console.ask(pc, &mut menu, |pen, _| {
            rules(pen, mode);
            let what = if mode == Mode::Flash { "Height" } else { "Level" };
            pen.highlight(Rect::new(RULES.x + 24, 376, RULES.width - 48, 29));
            pen.heading(Ink::Gold, &format!("<  {what} {start}  >"), (MIDDLE, 380));
            let prompt = if last.is_some() { "Enter: another go" } else { "Enter: play" };
            let ink = if pen.frame % 50 < 32 { Ink::Gold } else { Ink::Plain };
            pen.caption(ink, prompt, (MIDDLE, 416));
            pen.caption(Ink::Accent, "Esc: menu", (MIDDLE, 434));
            scores::draw(pen, (mode, &table), SCORES, "High scores");
            scores::footnote(pen, SCORES, last.as_deref().unwrap_or_default());
        });
        match action {
            Action::Adjusted((), by) => {
                *start = start.saturating_add_signed(by).clamp(*range.start(), *range.end())
            }
            Action::Chosen(()) => {
                let (attempt, saved) =
                    Claim::play(pc, Attempt { mode, score: None }, |pc, claim| {
                        play::game(pc, console, *start, &mut claim.game);
                        menus(pc, console);
                        sign(pc, console, claim);
                    });
                if let Some(Err(message)) = &saved {
                    show_trouble(pc, console, message);
                }
                table = scores::load(pc, mode, saved.and_then(Result::ok).as_ref());
                last = Some(match attempt.score {
                    None if mode == Mode::Flash => "The flashing jewel got away".into(),
                    _ => format!("Last game: {}", grouped(attempt.points())),
                });
            }
            _ => return,
        }
    }
}

/// Takes the player's name, if the score has earned a place in a table that can be read.
fn sign(pc: &mut Pc, console: &mut Console, claim: &mut Claim<Attempt>) {
    let Some(mut table) = claim.preview(pc) else { return };
    console.sound.cue(pc, Cue::Fanfare);
    console.is_typing = true;
    console.shoots = false;
    for frame in 0u64.. {
        if let (Ok(entries), Some(own)) = (&mut table.entries, table.own) {
            entries[own].name =
                claim.name.text().to_owned() + if frame % 30 < 20 { "_" } else { "" };
        }
        console.show(pc, |pen| {
            rules(pen, claim.game.mode);
            pen.heading(Ink::Gold, "Well played!", (MIDDLE, 380));
            scores::draw(pen, (claim.game.mode, &table), SCORES, "A high score!");
            scores::footnote(pen, SCORES, "Type your name and press Enter");
        });
        if console.type_into(pc, &mut claim.name, |it| !it.repeat || it.key == Key::Backspace) {
            break;
        }
    }
    console.is_typing = false;
    console.sound.cue(pc, Cue::Choose);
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
    pen.paragraph(Ink::Plain, print, Rect::new(RULES.x + 16, 182, RULES.width - 32, 96));
    pen.list([Ink::Accent, Ink::Plain], &KEYS, (MIDDLE, 278), 16);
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
