//! A game, and the demo.

use vhw::{Key, Pc};
use vhw_drivers::dac::Rgb;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;
use vhw_drivers::vesa::Wipe;
use vhw_music::Repeat;
use vhw_shell::{Ink, Lettering, PAUSE_KEYS, Point, clock};

use super::media::{Console, controls};
use super::scores::Attempt;
use crate::bot::Bot;
use crate::draw::{Effects, Pen, field, sprite};
use crate::rules::{Controls, Ending, Event, FRAMES_PER_SECOND, Game, HEIGHT, Mode};
use crate::sound::Cue;

const READY_FRAMES: u32 = 45;

/// Plays until the game ends or the player gives up.
pub fn game(pc: &mut Pc, console: &mut Console, start: u32, attempt: &mut Attempt) {
    let mut round = Round::begin(pc, console, attempt.mode, start);
    let mut ready = READY_FRAMES;
    while round.game.ending().is_none() {
        if console.pressed(&PAUSE_KEYS) {
            round.pause(pc, console);
        }
        if console.escaped() {
            return;
        }
        ready = ready.saturating_sub(1);
        if ready == 0 {
            round.advance(pc, console, controls(console));
            attempt.score = round.game.counts().then_some(round.game.score);
        }
        round.show(pc, console, |pen| {
            if ready > 0 {
                pen.shout("READY!", in_field(pen, 90));
            }
        });
    }
    match round.game.ending() {
        Some(Ending::Cleared) => round.tally(pc, console),
        _ => round.game_over(pc, console),
    }
}

/// The bot plays until a key is pressed.
pub fn demo(pc: &mut Pc, console: &mut Console, mode: Mode) {
    let (mut round, mut bot) = (Round::begin(pc, console, mode, 3), Bot::default());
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
}

impl Round {
    fn begin(pc: &mut Pc, console: &mut Console, mode: Mode, start: u32) -> Round {
        let vanish_ticks = field::vanish_ticks(&console.art.kit);
        let game = Game::new(mode, start, vanish_ticks, console.rng.next_u64());
        let first_level = game.score.level;
        let mut round = Round { game, effects: Effects::new(), first_level, border: [255; 3] };
        round.change_background(pc, console);
        console.media.sound.play(pc, console.media.skin.music.as_ref(), Repeat::Forever);
        (0..Wipe::FRAMES).for_each(|_| console.show(pc, |_| {}));
        round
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
            if self.game.mode == Mode::Flash {
                let (area, time) = (pen.art.kit.field(), clock(self.game.score.seconds()));
                pen.skin_text(&time, (area.right() - 4, area.y + 6), Align::Right);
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
        loop {
            console.show(pc, |pen| {
                field::counters(pen, &self.game);
                pen.shout("PAUSED", in_field(pen, 180));
                pen.shout("P: GO ON", in_field(pen, 230));
                pen.shout("ESC: GIVE UP", in_field(pen, 250));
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

    fn tally(&mut self, pc: &mut Pc, console: &mut Console) {
        console.sound.play(pc, None, Repeat::Once);
        console.sound.cue(pc, Cue::Fanfare);
        let score = self.game.score;
        let lines = [
            ("Points".into(), score.points.to_string()),
            (format!("Height {}", score.height.unwrap_or(0)), format!("+{}", score.bonus())),
            (format!("Time {}", clock(score.seconds())), format!("-{}", score.penalty())),
        ];
        self.curtain(pc, console, true, |pen, age| {
            let (x, y) = in_field(pen, 120);
            pen.panel(Rect::new(x - 90, y, 180, 170));
            pen.heading(Ink::Gold, "Cleared!", (x, y + 16));
            let shown = lines.iter().take(age as usize / 15);
            for (y, (label, amount)) in (y + 54..).step_by(22).zip(shown) {
                pen.small(Ink::Accent, label, (x - 74, y), Align::Left);
                pen.small(Ink::Plain, amount, (x + 74, y), Align::Right);
            }
            if age >= FRAMES_PER_SECOND {
                pen.heading(Ink::Gold, &score.total().to_string(), (x, y + 130));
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
