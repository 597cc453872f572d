//! A game, and the demo.

use vhw::{Key, Pc};
use vhw_drivers::dac::Rgb;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::{Align, grouped};
use vhw_drivers::vesa::Wipe;
use vhw_music::Repeat;
use vhw_shell::{Ink, Lettering, PAUSE_KEYS, Point, clock};

use super::media::{Console, controls};
use super::plan::{Contest, Plan, TRIAL_TICKS, stopwatch};
use super::scores::Attempt;
use crate::bot::Bot;
use crate::draw::{Effects, Pen, field, sprite};
use crate::revision::Revision;
use crate::rules::{Controls, Ending, Event, FRAMES_PER_SECOND, Game, HEIGHT, Mode};
use crate::sound::Cue;

const READY_FRAMES: u32 = 45;

/// Plays until the game ends or the player gives up. `best` is the top of its table.
pub fn game(pc: &mut Pc, console: &mut Console, best: Option<u64>, attempt: &mut Attempt) {
    let (plan, heights) = (attempt.plan, Mode::Flash.starts());
    let starts = if plan.contest == Contest::Ladder { heights } else { plan.start..=plan.start };
    for start in starts {
        let mut round = Round::begin(pc, console, Plan { start, ..plan }, best);
        // A ladder has one clock.
        round.game.score.ticks = attempt.score.map_or(0, |score| score.ticks);
        match round.play(pc, console, attempt) {
            Some(Ending::Cleared) => round.tally(pc, console),
            Some(Ending::TimeUp) => return round.time_up(pc, console),
            Some(Ending::Overflowed) => return round.game_over(pc, console),
            None => return,
        }
    }
}

/// The bot plays until a key is pressed.
pub fn demo(pc: &mut Pc, console: &mut Console, mode: Mode) {
    let (mut round, mut bot) =
        (Round::begin(pc, console, Plan::plain(mode, 3), None), Bot::default());
    for _ in 0..40 * FRAMES_PER_SECOND {
        if round.game.ending().is_some() || console.touched() {
            return;
        }
        round.advance(pc, console, bot.controls(&round.game));
        round.show(pc, console, |pen| {
            if pen.frame % FRAMES_PER_SECOND < 40 {
                pen.shout("DEMO", in_field(pen, 150));
                pen.shout("PRESS A KEY", in_field(pen, 170));
            }
        });
    }
}

/// A point on the field's middle line.
fn in_field(pen: &Pen, down: i32) -> Point {
    let field = pen.art.kit.field();
    (field.x + field.width / 2, field.y + down)
}

struct Round {
    game: Game,
    effects: Effects,
    first_level: u32,
    border: Rgb,
    plan: Plan,
    best: Option<u64>,
    has_marker: bool,
    /// Whether the warning is on, and the music fast.
    warns: bool,
}

impl Round {
    fn begin(pc: &mut Pc, console: &mut Console, plan: Plan, best: Option<u64>) -> Round {
        let (vanish_ticks, revision) = (field::vanish_ticks(&console.art.kit), Revision::of(pc));
        let mut game = Game::new(plan.mode, plan.start, vanish_ticks, console.rng.next_u64())
            .with_kinds(plan.kinds);
        game.limit = (plan.contest == Contest::Trial).then_some(TRIAL_TICKS);
        let (first_level, mut effects) = (game.score.level, Effects::new());
        effects.is_lavish = revision.is_lavish;
        let has_marker = console.config.marker;
        let mut round = Round {
            game,
            effects,
            first_level,
            border: [255; 3],
            plan,
            best,
            has_marker,
            warns: false,
        };
        round.change_background(pc, console);
        console.media.sound.tune(pc, &console.media.skin, console.media.config.tune);
        (0..Wipe::FRAMES).for_each(|_| console.show(pc, |_| {}));
        round
    }

    /// Gives how the game ended, unless it was given up.
    fn play(
        &mut self,
        pc: &mut Pc,
        console: &mut Console,
        attempt: &mut Attempt,
    ) -> Option<Ending> {
        let mut ready = READY_FRAMES;
        while self.game.ending().is_none() {
            if console.pressed(&PAUSE_KEYS) || console.escaped() && Revision::of(pc).asks {
                self.pause(pc, console);
            }
            if console.escaped() {
                break;
            }
            ready = ready.saturating_sub(1);
            if ready == 0 {
                self.advance(pc, console, controls(console));
                attempt.score = self.game.counts().then_some(self.game.score).or(attempt.score);
            }
            self.show(pc, console, |pen| {
                if ready > 0 {
                    pen.shout("READY!", in_field(pen, 90));
                }
            });
        }
        self.game.ending()
    }

    /// The ticks that a time trial has left.
    fn time_left(&self) -> Option<u32> {
        self.game.limit.map(|limit| limit.saturating_sub(self.game.score.ticks))
    }

    /// The best that has been done, and the clock.
    fn notes(&self) -> Vec<(&str, String)> {
        let score = self.game.score;
        let best = match self.best {
            Some(rank) if self.plan.is_timed() => stopwatch(Plan::ticks(rank)),
            None if self.plan.is_timed() => "none".into(),
            best => grouped(best.unwrap_or(0).max(score.total())),
        };
        let left = self.time_left().map(|left| ("Left", clock(left.div_ceil(FRAMES_PER_SECOND))));
        let race = score
            .height
            .map(|height| [("Time", stopwatch(score.ticks)), ("Height", height.to_string())]);
        [("Best", best)].into_iter().chain(left).chain(race.into_iter().flatten()).collect()
    }

    fn change_background(&mut self, pc: &mut Pc, console: &mut Console) {
        match console.skin.background(pc, self.game.score.level - self.first_level) {
            Ok((picture, border)) => {
                self.border = border;
                console.backdrop(sprite(&picture));
            }
            Err(error) => pc.warn(format_args!("{error}; keeping the last background")),
        }
    }

    fn advance(&mut self, pc: &mut Pc, console: &mut Console, keys: Controls) {
        let events = self.game.tick(keys);
        self.effects.tick(&self.game);
        let is_late = self.time_left().is_some_and(|left| left < 15 * FRAMES_PER_SECOND);
        let warns = self.effects.is_lavish && (self.game.is_in_danger() || is_late);
        if std::mem::replace(&mut self.warns, warns) != warns {
            console.sound.hurry(pc, warns);
        }
        for event in &events {
            self.effects.react(event, &self.game, &console.art.kit);
            console.sound.react(pc, &console.skin, event);
            if *event == Event::LevelUp {
                self.change_background(pc, console);
            }
        }
    }

    #[track_caller]
    fn show(&self, pc: &mut Pc, console: &mut Console, overlay: impl Fn(&mut Pen)) {
        console.show(pc, |pen| {
            field::counters(pen, &self.game);
            if self.effects.is_lavish {
                field::notes(pen, &self.notes());
            } else if self.game.mode == Mode::Flash {
                let (area, time) = (pen.art.kit.field(), clock(self.game.score.seconds()));
                pen.skin_text(&time, (area.right() - 4, area.y + 6), Align::Right);
            }
            if self.warns {
                field::warning(pen);
            }
            if self.has_marker {
                field::marker(pen, &self.game);
            }
            field::next_box(pen, &self.game);
            field::jewels(pen, &self.game, self.border, 0);
            self.effects.draw(pen, &self.game);
            overlay(pen);
        });
    }

    /// The jewels are hidden, so that a pause buys no time to think.
    fn pause(&self, pc: &mut Pc, console: &mut Console) {
        console.sound.pause(pc, true);
        let lines = match console.escaped() {
            true => ["GIVE UP?", "ENTER: NO", "ESC: YES"],
            false => ["PAUSED", "P: GO ON", "ESC: GIVE UP"],
        };
        loop {
            console.show(pc, |pen| {
                field::counters(pen, &self.game);
                for (line, y) in lines.into_iter().zip([180, 230, 250]) {
                    pen.shout(line, in_field(pen, y));
                }
            });
            if console.pressed(&PAUSE_KEYS) || console.pressed(&[Key::Enter, Key::Esc]) {
                return console.sound.pause(pc, false);
            }
        }
    }

    fn game_over(&mut self, pc: &mut Pc, console: &mut Console) {
        console.media.sound.play(pc, console.media.skin.game_over_music.as_ref(), Repeat::Once);
        self.curtain(pc, console, false, |pen, age| {
            pen.cast.opacity((age * 16).min(255) as u8);
            pen.put(&pen.art.kit.game_over, pen.art.kit.layout.game_over);
            pen.cast.opacity(255);
        });
    }

    fn time_up(&mut self, pc: &mut Pc, console: &mut Console) {
        let score = self.game.score;
        let lines = [
            ("Jewels".into(), grouped(score.jewels.into())),
            ("Level".into(), score.level.to_string()),
        ];
        self.report(pc, console, "Time up!", &lines, &grouped(score.total()));
    }

    fn tally(&mut self, pc: &mut Pc, console: &mut Console) {
        let score = self.game.score;
        let height = format!("Height {}", score.height.unwrap_or(0));
        let lines = match self.plan.contest {
            Contest::Ladder => vec![("Rung".into(), format!("{} of 8", self.plan.start - 1))],
            _ => vec![
                ("Points".into(), grouped(score.points)),
                (height, format!("+{}", grouped(score.bonus()))),
                ("Time".into(), format!("-{}", grouped(score.penalty()))),
                ("Score".into(), grouped(score.total())),
            ],
        };
        self.report(pc, console, "Cleared!", &lines, &stopwatch(score.ticks));
    }

    /// Fireworks, and a panel on which some lines come up, and then a result.
    fn report(
        &mut self,
        pc: &mut Pc,
        console: &mut Console,
        heading: &str,
        lines: &[(String, String)],
        result: &str,
    ) {
        console.sound.play(pc, None, Repeat::Once);
        console.sound.cue(pc, Cue::Fanfare);
        self.curtain(pc, console, true, |pen, age| {
            let (x, y) = in_field(pen, 120);
            pen.panel(Rect::new(x - 90, y, 180, 170));
            pen.heading(Ink::Gold, heading, (x, y + 16));
            let shown = lines.iter().take(age as usize / 15);
            for (y, (label, amount)) in (y + 48..).step_by(19).zip(shown) {
                pen.small(Ink::Accent, label, (x - 74, y), Align::Left);
                pen.small(Ink::Plain, amount, (x + 74, y), Align::Right);
            }
            if age >= FRAMES_PER_SECOND {
                pen.heading(Ink::Gold, result, (x, y + 130));
            }
        });
    }

    /// Sweeps the field clean and shows `verdict`, which is told its age, until a key is pressed.
    fn curtain(
        &mut self,
        pc: &mut Pc,
        console: &mut Console,
        won: bool,
        verdict: impl Fn(&mut Pen, u32),
    ) {
        const LAST_LOOK: u32 = 30;
        const SWEPT: u32 = LAST_LOOK + HEIGHT as u32 * field::SWEEP_TICKS;
        for age in 0..20 * FRAMES_PER_SECOND {
            self.effects.tick(&self.game);
            if won {
                self.effects.celebrate(&console.art.kit);
            }
            console.show(pc, |pen| {
                field::counters(pen, &self.game);
                match age.checked_sub(LAST_LOOK) {
                    None => field::jewels(pen, &self.game, self.border, 0),
                    Some(age) => field::sweep(pen, &self.game, age),
                }
                self.effects.draw(pen, &self.game);
                if age >= SWEPT {
                    verdict(pen, age - SWEPT);
                }
            });
            // The player may still be hammering Space.
            let is_read = age > SWEPT + FRAMES_PER_SECOND && console.dismissed();
            if is_read || console.pressed(&[Key::Enter, Key::KpEnter, Key::Esc]) {
                return;
            }
        }
    }
}
