//! A one-player game, and the demo.

use vhw::{Key, Pc};
use vhw_drivers::menu::Menu;
use vhw_drivers::text::grouped;
use vhw_shell::scores::Scored;
use vhw_shell::{Ink, Lettering, PAUSE_KEYS, clock};

use super::media::{Console, arena, controls};
use super::scores::{Progress, SCORE_FILE, SCORE_TABLE};
use crate::bot::Bot;
use crate::draw::layout::RIGHT_PLAQUE;
use crate::draw::{Banner, Effects, Pen, field, panels};
use crate::levels::Level;
use crate::rules::{Controls, Ending, FRAMES_PER_SECOND, Play, time_bonus};
use crate::sound::Effect;

/// Plays from level 1 until the player wins, stops or closes the window, and keeps the score.
pub fn game(pc: &mut Pc, console: &mut Console, levels: &[Level]) {
    console.play_for_score(pc, Progress::START, |pc, console, progress| {
        climb(pc, console, levels, progress)
    });
}

fn climb(pc: &mut Pc, console: &mut Console, levels: &[Level], progress: &mut Progress) {
    while let Some(level) = levels.get(progress.level - 1) {
        let seed = console.rng.next_u64();
        let mut round = Round::begin(pc, console, level, progress, seed);
        round.introduce(pc, console, &level.name);
        match round.play(pc, console) {
            Some(Ending::Cleared) => {
                round.award_bonus(pc, console);
                if round.progress.level == levels.len() {
                    return round.finale(pc, console);
                }
                progress.level += 1;
            }
            Some(Ending::Void) if round.offer_to_continue(pc, console) => progress.continued = true,
            _ => return,
        }
    }
}

/// One try at a level for the editor, which keeps no score.
pub fn trial(pc: &mut Pc, console: &mut Console, level: &Level) {
    let (mut progress, seed) = (Progress::START, pc.now());
    let mut round = Round::begin(pc, console, level, &mut progress, seed);
    if round.play(pc, console) == Some(Ending::Cleared) {
        round.award_bonus(pc, console);
    }
}

/// The bot plays one of the levels until a key is pressed.
pub fn demo(pc: &mut Pc, console: &mut Console, levels: &[Level]) {
    const LONGEST: u32 = 45 * FRAMES_PER_SECOND;
    let (index, seed) = (console.rng.below(levels.len() as u32) as usize, console.rng.next_u64());
    let (mut progress, mut bot) = (Progress::START, Bot::expert());
    progress.level = index + 1;
    let mut round = Round::begin(pc, console, &levels[index], &mut progress, seed);
    let mut end = LONGEST;
    while console.frame < end && !console.touched() {
        if round.play.board().ending().is_some() {
            end = end.min(console.frame + FRAMES_PER_SECOND);
        }
        let controls = bot.controls(&round.play);
        round.advance(pc, console, controls);
        let ink = if console.frame % 60 < 40 { Ink::Gold } else { Ink::Red };
        round.show(pc, console, |pen| {
            pen.heading(ink, "Demo", (RIGHT_PLAQUE, 72));
            pen.caption(Ink::Plain, "Press a key", (RIGHT_PLAQUE, 88));
        });
    }
}

/// One try at one level.
pub(super) struct Round<'a> {
    pub play: Play,
    effects: Effects,
    /// Kept up to date, for the window may close at any frame.
    progress: &'a mut Progress,
    best: u64,
}

impl<'a> Round<'a> {
    pub fn begin(
        pc: &mut Pc,
        console: &mut Console,
        level: &Level,
        progress: &'a mut Progress,
        seed: u64,
    ) -> Round<'a> {
        let scores = SCORE_FILE.load(pc).unwrap_or_else(|_| SCORE_FILE.empty());
        let best = scores.table(SCORE_TABLE).first().map_or(0, |entry| entry.score);
        arena(pc, console, &level.backdrop);
        Round {
            play: Play::new(level.board(seed), progress.score),
            effects: Effects::new(),
            progress,
            best,
        }
    }

    /// Names the level for a moment. The aimer already works, and a shot cuts it short.
    pub fn introduce(&mut self, pc: &mut Pc, console: &mut Console, name: &str) {
        const FRAMES: u32 = 75;
        while console.frame < FRAMES && !console.dismissed() && !console.pressed(&PAUSE_KEYS) {
            self.play.turn(controls(console));
            self.effects.tick(&self.play);
            self.show(pc, console, |pen| panels::banner(pen, Banner::Ready, 132, name));
        }
    }

    /// Plays until the board is finished, or the player gives up.
    pub fn play(&mut self, pc: &mut Pc, console: &mut Console) -> Option<Ending> {
        while self.play.board().ending().is_none() {
            if console.pressed(&PAUSE_KEYS) {
                self.pause(pc, console);
            }
            if console.escaped() {
                break;
            }
            self.advance(pc, console, controls(console));
            self.show(pc, console, |_| {});
        }
        self.play.board().ending()
    }

    fn advance(&mut self, pc: &mut Pc, console: &mut Console, controls: Controls) {
        let events = self.play.tick(controls);
        self.progress.score = self.play.score();
        if self.play.board().ending() == Some(Ending::Cleared) {
            self.progress.score += self.time_bonus();
        }
        console.react(pc, &events, &self.play, &mut self.effects);
    }

    /// The balls are hidden, so that a pause buys no time to think.
    fn pause(&mut self, pc: &mut Pc, console: &mut Console) {
        console.set_paused(pc, true);
        loop {
            console.show(pc, |pen| {
                field::machinery(pen, &self.play, &self.effects);
                self.plaques(pen);
                panels::banner(pen, Banner::Paused, 76, "P to go on\nEsc to give up");
            });
            if console.pressed(&PAUSE_KEYS) || console.escaped() || console.entered() {
                return console.set_paused(pc, false);
            }
        }
    }

    fn seconds(&self) -> u32 {
        self.play.frames() / FRAMES_PER_SECOND
    }

    fn time_bonus(&self) -> u64 {
        time_bonus(self.seconds())
    }

    fn award_bonus(&mut self, pc: &mut Pc, console: &mut Console) {
        const LAST_BURSTS: u32 = 30;
        console.sound.play(pc, Effect::Win);
        for _ in 0..LAST_BURSTS {
            self.effects.tick(&self.play);
            self.show(pc, console, |_| {});
        }
        let print = format!("Time {}\nBonus {}", clock(self.seconds()), grouped(self.time_bonus()));
        self.celebrate(pc, console, Banner::Clear, &print, 2 * FRAMES_PER_SECOND);
    }

    fn finale(&mut self, pc: &mut Pc, console: &mut Console) {
        let how = if self.progress.continued {
            "Now try it without continuing."
        } else {
            "And with one life, too!"
        };
        let print = format!("All {} levels are clear.\n{how}", self.progress.level);
        console.sound.play(pc, Effect::Win);
        self.celebrate(pc, console, Banner::Win, &print, 20 * FRAMES_PER_SECOND);
    }

    /// Fireworks for `frames`, of which a key skips all but the first sixth.
    fn celebrate(
        &mut self,
        pc: &mut Pc,
        console: &mut Console,
        banner: Banner,
        print: &str,
        frames: u32,
    ) {
        for frame in 0..frames {
            self.effects.tick(&self.play);
            self.effects.celebrate(self.play.board().pit());
            self.show(pc, console, |pen| panels::banner(pen, banner, 76, print));
            if frame >= frames / 6 && console.dismissed() {
                return;
            }
        }
    }

    pub fn offer_to_continue(&mut self, pc: &mut Pc, console: &mut Console) -> bool {
        console.sound.play(pc, Effect::Loss);
        while !self.effects.crumble(self.play.board().pit()) {
            self.effects.tick(&self.play);
            self.show(pc, console, |_| {});
        }
        // The default choice never throws away a place in the table.
        let (mut menu, print) = match self.progress.place(pc) {
            Some(_) => (
                Menu::new([(false, "Finish"), (true, "Continue")]),
                "If you continue, you lose your high score.",
            ),
            None => (Menu::new([(true, "Continue"), (false, "Finish")]), "Choose with Enter."),
        };
        loop {
            self.effects.crumble(self.play.board().pit());
            self.effects.tick(&self.play);
            self.show(pc, console, |pen| {
                panels::banner(pen, Banner::Lose, 62, print);
                panels::menu(pen, &menu, 128, 18);
            });
            // The player may still be hammering the trigger.
            if !console.keys.pressed(Key::Space)
                && let Some(again) = console.choose(pc, &mut menu, false)
            {
                return again;
            }
        }
    }

    #[track_caller]
    fn show(&self, pc: &mut Pc, console: &mut Console, overlay: impl Fn(&mut Pen)) {
        console.show(pc, |pen| {
            field::draw(pen, &self.play, &self.effects);
            self.plaques(pen);
            overlay(pen);
        });
    }

    fn plaques(&self, pen: &mut Pen) {
        let best = grouped(self.best.max(self.progress.score));
        let note =
            if self.progress.continued { ["CONTINUED", "unranked"] } else { ["BEST", &best] };
        panels::score(pen, ("SCORE", self.progress.score), note, &self.effects);
        panels::level(pen, self.progress.level, &self.play);
    }
}
