//! A one-player game, and the demo.

use vhw::{Key, Pc};
use vhw_drivers::menu::Menu;
use vhw_drivers::text::grouped;
use vhw_shell::scores::Scored;
use vhw_shell::sets::Set;
use vhw_shell::settings::Settings;
use vhw_shell::{Ink, Lettering, PAUSE_KEYS, clock};

use super::credits::credits;
use super::media::{Console, arena, controls};
use super::scores::{ENDLESS_TABLE, Progress, SCORE_FILE, SCORE_TABLE, table_of};
use crate::bot::Bot;
use crate::config::Config;
use crate::draw::layout::{MIDDLE, RIGHT_PLAQUE};
use crate::draw::{Banner, Effects, Pen, field, panels};
use crate::levels::Level;
use crate::revision::Revision;
use crate::rules::{Board, Controls, Ending, FRAMES_PER_SECOND, Play, time_bonus};
use crate::sound::Effect;

/// With the hurry-up shot, the launcher fires by itself after this long.
const DAWDLE_SECONDS: u32 = 8;

fn hurries(pc: &mut Pc) -> bool {
    Revision::of(pc).has_more && Config::load(pc).is_ok_and(|config| config.hurry)
}

/// Plays from a level until the player wins, stops or closes the window, and keeps the score.
pub fn game(pc: &mut Pc, console: &mut Console, set: &Set<Level>, first: usize) {
    let progress = Progress { hurries: hurries(pc), ..Progress::at(first, &table_of(set)) };
    console.play_for_score(pc, progress, |pc, console, progress| climb(pc, console, set, progress));
}

fn climb(pc: &mut Pc, console: &mut Console, set: &Set<Level>, progress: &mut Progress) {
    while let Some(level) = set.members.get(progress.level - 1) {
        let (board, score) = (level.board(console.rng.next_u64()), progress.score);
        let mut round = Round::begin(pc, console, &level.backdrop, board, progress);
        round.introduce(pc, console, &level.name);
        match round.play(pc, console) {
            Some(Ending::Cleared) if round.progress.level == set.members.len() => {
                round.award_bonus(pc, console);
                round.finale(pc, console);
                return credits(pc, console, set, progress.score);
            }
            Some(Ending::Cleared) => {
                unlock(pc, &round.progress.table, round.progress.level + 1);
                round.award_bonus(pc, console);
                progress.level += 1;
            }
            // Another try at a puzzle costs only the points of the last.
            Some(_) if round.offer_to_continue(pc, console) => match level.shots[..] {
                [] => progress.continued = true,
                _ => progress.score = score,
            },
            _ => return,
        }
    }
}

/// Remembers that a game may start from a level.
fn unlock(pc: &mut Pc, table: &str, level: usize) {
    let note = |config: &mut Config| {
        let reached = config.reached.entry(table.into()).or_default();
        *reached = level.max(*reached);
    };
    if Revision::of(pc).has_more
        && let Err(failure) = Config::update(pc, note)
    {
        pc.warn(format_args!("{}; the level reached was not saved", failure.message));
    }
}

/// Rows keep coming, in front of one of the levels' backdrops, until one reaches the void.
pub fn endless(pc: &mut Pc, console: &mut Console, levels: &[Level]) {
    let progress = Progress { hurries: hurries(pc), ..Progress::at(1, ENDLESS_TABLE) };
    console.play_for_score(pc, progress, |pc, console, progress| {
        let backdrop =
            console.rng.pick(levels).map_or(crate::draw::VERSUS, |level| &level.backdrop);
        let board = Board::endless(console.rng.next_u64());
        let mut round = Round::begin(pc, console, backdrop, board, progress);
        round.introduce(pc, console, "The rows keep coming");
        if round.play(pc, console).is_some() {
            round.collapse(pc, console);
            round.mourn(pc, console, &mut Menu::new([(false, "Finish")]), "The rows got you.");
        }
    });
}

/// One try at a level for the editor, which keeps no score.
pub fn trial(pc: &mut Pc, console: &mut Console, level: &Level) {
    let (mut progress, seed) = (Progress::at(1, SCORE_TABLE), pc.now());
    let mut round = Round::begin(pc, console, &level.backdrop, level.board(seed), &mut progress);
    if round.play(pc, console) == Some(Ending::Cleared) {
        round.award_bonus(pc, console);
    }
}

/// The bot plays one of the levels until a key is pressed.
pub fn demo(pc: &mut Pc, console: &mut Console, levels: &[Level]) {
    const LONGEST: u32 = 45 * FRAMES_PER_SECOND;
    let (index, seed) = (console.rng.below(levels.len() as u32) as usize, console.rng.next_u64());
    let (mut progress, mut bot) = (Progress::at(index + 1, SCORE_TABLE), Bot::expert());
    let level = &levels[index];
    let mut round = Round::begin(pc, console, &level.backdrop, level.board(seed), &mut progress);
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
    /// The frames for which the launcher has been ready.
    idle: u32,
}

impl<'a> Round<'a> {
    pub fn begin(
        pc: &mut Pc,
        console: &mut Console,
        backdrop: &str,
        board: Board,
        progress: &'a mut Progress,
    ) -> Round<'a> {
        let scores = SCORE_FILE.load(pc).unwrap_or_else(|_| SCORE_FILE.empty());
        let best = scores.table(&progress.table).first().map_or(0, |entry| entry.score);
        arena(pc, console, backdrop);
        Round {
            play: Play::new(board, progress.score),
            effects: Effects::new(),
            progress,
            best,
            idle: 0,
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
            if console.pressed(&PAUSE_KEYS) || console.escaped() && Revision::of(pc).asks {
                self.pause(pc, console);
            }
            if console.escaped() {
                break;
            }
            let waits = self.progress.hurries && self.play.is_ready();
            self.idle = if waits { self.idle + 1 } else { 0 };
            let (left, held) = (DAWDLE_SECONDS - self.idle / FRAMES_PER_SECOND, controls(console));
            if (1..=3).contains(&left) && self.idle.is_multiple_of(FRAMES_PER_SECOND) {
                console.sound.play(pc, Effect::Blip);
            }
            self.advance(pc, console, Controls { fire: held.fire || left == 0, ..held });
            self.show(pc, console, |pen| {
                if (1..=3).contains(&left) {
                    pen.caption(Ink::Gold, &format!("HURRY UP! {left}"), (MIDDLE, 168));
                }
            });
        }
        self.play.board().ending()
    }

    fn advance(&mut self, pc: &mut Pc, console: &mut Console, controls: Controls) {
        let events = self.play.tick(controls);
        self.progress.score = self.play.score();
        self.progress.level = self.progress.level.max(self.play.board().stage() as usize);
        if self.play.board().ending() == Some(Ending::Cleared) {
            self.progress.score += self.time_bonus();
        }
        console.react(pc, &events, &self.play, &mut self.effects);
    }

    /// The balls are hidden, so that a pause buys no time to think.
    fn pause(&mut self, pc: &mut Pc, console: &mut Console) {
        console.set_paused(pc, true);
        let print = match console.escaped() {
            true => "Give up this game?\nEsc: yes\nEnter: no",
            false => "P to go on\nEsc to give up",
        };
        loop {
            console.show(pc, |pen| {
                field::machinery(pen, &self.play, &self.effects);
                self.plaques(pen);
                panels::banner(pen, Banner::Paused, 76, print);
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
        let how = if self.progress.continued { "\nNow try it without continuing." } else { "" };
        let print = format!("The last level is clear.{how}");
        let seconds = if Revision::of(pc).is_lavish { 5 } else { 20 };
        console.sound.play(pc, Effect::Win);
        self.celebrate(pc, console, Banner::Win, &print, seconds * FRAMES_PER_SECOND);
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

    fn collapse(&mut self, pc: &mut Pc, console: &mut Console) {
        console.sound.play(pc, Effect::Loss);
        while !self.effects.crumble(self.play.board().pit()) {
            self.effects.tick(&self.play);
            self.show(pc, console, |_| {});
        }
    }

    pub fn offer_to_continue(&mut self, pc: &mut Pc, console: &mut Console) -> bool {
        self.collapse(pc, console);
        // The default choice never throws away a place in the table.
        let (mut menu, print) = match self.progress.place(pc) {
            _ if self.play.board().supply().is_some() => {
                (Menu::new([(true, "Try again"), (false, "Finish")]), "Another try is free.")
            }
            Some(_) => (
                Menu::new([(false, "Finish"), (true, "Continue")]),
                "If you continue, you lose your high score.",
            ),
            None => (Menu::new([(true, "Continue"), (false, "Finish")]), "Choose with Enter."),
        };
        self.mourn(pc, console, &mut menu, print)
    }

    fn mourn(
        &mut self,
        pc: &mut Pc,
        console: &mut Console,
        menu: &mut Menu<bool>,
        print: &str,
    ) -> bool {
        loop {
            self.effects.crumble(self.play.board().pit());
            self.effects.tick(&self.play);
            self.show(pc, console, |pen| {
                panels::banner(pen, Banner::Lose, 62, print);
                panels::menu(pen, menu, 128, 18);
            });
            // The player may still be hammering the trigger.
            if !console.keys.pressed(Key::Space)
                && let Some(again) = console.choose(pc, menu, false)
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
