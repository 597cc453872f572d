//! The screen before and after a game: its rules, its options, and its high scores.

use vhw::{Key, Pc};
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_drivers::scores::Entry;
use vhw_drivers::text::grouped;
use vhw_shell::scores::{Claim, Scored};
use vhw_shell::settings::{Settings, cycled};
use vhw_shell::{Ink, Lettering};

use super::media::{Console, menus, report_unsaved, show_trouble};
use super::plan::{Contest, Plan, stopwatch};
use super::play;
use super::scores::{self, Attempt};
use crate::config::{Config, TUNES};
use crate::draw::Pen;
use crate::revision::Revision;
use crate::rules::{KINDS, MAGIC, Mode};
use crate::sound::Cue;

const RULES: Rect = Rect::new(16, 20, 264, 440);
const SCORES: Rect = Rect::new(296, 20, 328, 440);
const MIDDLE: i32 = RULES.x + RULES.width / 2;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Start,
    Contest,
    Colours,
    Marker,
    Tune,
}

fn label(row: Row, plan: Plan, config: &Config) -> String {
    match (row, plan.contest) {
        (Row::Start, Contest::Ladder) => "Heights 2 to 9".into(),
        (Row::Start, _) if plan.mode == Mode::Flash => format!("Height {}", plan.start),
        (Row::Start, _) => format!("Level {}", plan.start),
        (Row::Contest, Contest::Points) => "No time limit".into(),
        (Row::Contest, Contest::Trial) => "Time trial, 3:00".into(),
        (Row::Contest, Contest::Time) => "One height".into(),
        (Row::Contest, Contest::Ladder) => "The ladder".into(),
        (Row::Colours, _) => format!("{} colours", plan.kinds),
        (Row::Marker, _) => format!("Landing marker {}", if config.marker { "on" } else { "off" }),
        (Row::Tune, _) => format!("Tune: {}", TUNES[config.tune].1),
    }
}

fn change(pc: &mut Pc, console: &mut Console, change: impl Fn(&mut Config)) {
    let before = console.config.clone();
    change(&mut console.config);
    if console.config != before {
        let saved = console.config.save_changes(pc, &before);
        report_unsaved(pc, console, saved);
    }
}

/// Plays games of one mode until the player leaves. `start` is the level or the height.
pub fn lobby(pc: &mut Pc, console: &mut Console, mode: Mode, start: &mut u32) {
    let (has_options, is_flash) = (Revision::of(pc).has_options, mode == Mode::Flash);
    let mut rows = vec![Row::Start, Row::Contest, Row::Colours, Row::Marker, Row::Tune];
    rows.retain(|&row| row == Row::Start || has_options && !(is_flash && row == Row::Colours));
    let (mut menu, range) = (Menu::new(rows.iter().map(|&row| (row, ""))), mode.starts());
    let (mut is_other_contest, mut own, mut last) = (false, None, None::<String>);
    loop {
        menus(pc, console);
        let contest = match (is_flash && has_options, is_other_contest) {
            (false, false) => Contest::Points,
            (false, true) => Contest::Trial,
            (true, false) => Contest::Time,
            (true, true) => Contest::Ladder,
        };
        let kinds = if rows.contains(&Row::Colours) { console.config.colours } else { KINDS };
        let plan = Plan { mode, contest, start: *start, kinds };
        let table = scores::load(pc, plan, own.as_ref());
        let labels = Vec::from_iter(rows.iter().map(|&row| label(row, plan, &console.config)));
        let action = console.ask(pc, &mut menu, |pen, menu| {
            rules(pen, mode);
            for ((y, _, is_current), label) in menu.rows(272, 20).zip(&labels) {
                if is_current {
                    pen.highlight(Rect::new(RULES.x + 16, y - 3, RULES.width - 32, 20));
                    pen.caption(Ink::Gold, &format!("<  {label}  >"), (MIDDLE, y));
                } else {
                    pen.caption(Ink::Plain, label, (MIDDLE, y));
                }
            }
            pen.caption(Ink::Accent, "Up rotates, Down hurries", (MIDDLE, 378));
            pen.caption(Ink::Accent, "P: pause    S: screenshot", (MIDDLE, 395));
            let prompt = if last.is_some() { "Enter: another go" } else { "Enter: play" };
            let ink = if pen.frame % 50 < 32 { Ink::Gold } else { Ink::Plain };
            pen.caption(ink, prompt, (MIDDLE, 418));
            pen.caption(Ink::Accent, "Esc: menu", (MIDDLE, 435));
            let heading = if plan.is_timed() { "Best times" } else { "High scores" };
            scores::draw(pen, (plan, &table), SCORES, heading);
            scores::footnote(pen, SCORES, last.as_deref().unwrap_or_default());
        });
        match action {
            Action::Adjusted(Row::Start, by) => {
                *start = start.saturating_add_signed(by).clamp(*range.start(), *range.end())
            }
            Action::Adjusted(Row::Contest, _) => is_other_contest ^= true,
            Action::Adjusted(Row::Colours, by) => change(pc, console, |it| {
                it.colours = cycled(&[4, 5, 6], usize::from(kinds) - 4, by)
            }),
            Action::Adjusted(Row::Marker, _) => change(pc, console, |it| it.marker ^= true),
            Action::Adjusted(Row::Tune, by) => {
                change(pc, console, |it| it.tune = cycled(&[0, 1, 2], it.tune, by));
                console.media.sound.audition(pc, &console.media.skin, console.media.config.tune);
            }
            Action::Chosen(_) => {
                let best = table.entries.ok().and_then(|entries| Some(entries.first()?.score));
                let (attempt, entry) = attempt(pc, console, plan, best);
                own = entry;
                last = Some(match attempt.score {
                    None if is_flash => "The flashing jewel got away".into(),
                    Some(score) if plan.is_timed() => {
                        format!("Last game: {}", stopwatch(score.ticks))
                    }
                    _ => format!("Last game: {}", grouped(attempt.points())),
                });
            }
            _ => return,
        }
    }
}

/// Plays a game and records it. Gives it, and any entry that it has made.
fn attempt(
    pc: &mut Pc,
    console: &mut Console,
    plan: Plan,
    best: Option<u64>,
) -> (Attempt, Option<Entry>) {
    let (remembers, mut name) = (Revision::of(pc).has_options, String::new());
    let (attempt, saved) =
        Claim::play(pc, Attempt { plan, table: plan.table(), score: None }, |pc, claim| {
            if remembers {
                claim.usual_name = console.config.name.clone();
            }
            play::game(pc, console, best, &mut claim.game);
            menus(pc, console);
            sign(pc, console, claim);
            name = claim.signature().trim().into();
        });
    if let Some(Err(message)) = &saved {
        show_trouble(pc, console, message);
    }
    if remembers {
        change(pc, console, |config| config.name = name.clone());
    }
    (attempt, saved.and_then(Result::ok))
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
                claim.signature().to_owned() + if frame % 30 < 20 { "_" } else { "" };
        }
        console.show(pc, |pen| {
            rules(pen, claim.game.plan.mode);
            pen.heading(Ink::Gold, "Well played!", (MIDDLE, 330));
            scores::draw(
                pen,
                (claim.game.plan, &table),
                SCORES,
                if claim.game.plan.is_timed() { "A best time!" } else { "A high score!" },
            );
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
            "Dig down and clear the flashing jewel, as fast as you can. The ladder is every height \
             in turn, on one clock."
        }
        Mode::Rows => {
            "The piece lies flat and breaks up as it lands. The bottom of the next box is its \
             left end."
        }
    };
    pen.paragraph(Ink::Plain, print, Rect::new(RULES.x + 16, 176, RULES.width - 32, 90));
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
