//! A one-player game, and the demo.

use vhw::{Key, Pc};
use vhw_drivers::menu::Menu;
use vhw_drivers::modex::Cast;
use vhw_drivers::text::{Align, grouped};

use super::Console;
use super::scores::{self, Claim, SCORE_FILE, SCORE_TABLE};
use crate::bot::{Bot, Skill};
use crate::draw::layout::RIGHT_PLAQUE;
use crate::draw::{Art, Banner, Effects, Ink, field, panels};
use crate::levels::Level;
use crate::rules::{Controls, Ending, FRAMES_A_SECOND, Play, time_bonus};
use crate::sound::Effect;

/// Plays from level 1 until the player wins, stops or closes the window, and keeps the score.
pub fn game(pc: &mut Pc, console: &mut Console, levels: &[Level]) {
    let mut news = None;
    pc.finally(
        &mut Claim::new(),
        |pc, claim| {
            climb(pc, console, levels, claim);
            scores::sign(pc, console, claim);
        },
        |pc, claim| news = claim.record(pc),
    );
    if news.is_some() {
        scores::table(pc, console, news);
    }
}

fn climb(pc: &mut Pc, console: &mut Console, levels: &[Level], claim: &mut Claim) {
    while let Some(level) = levels.get(claim.level - 1) {
        let seed = console.rng.next_u64();
        let mut round = Round::begin(pc, console, level, claim, seed);
        round.introduce(pc, console, &level.name);
        match round.play(pc, console) {
            Some(Ending::Cleared) => {
                round.award_bonus(pc, console);
                if round.claim.level == levels.len() {
                    return round.finale(pc, console);
                }
                claim.level += 1;
            }
            Some(Ending::Void) if round.offer_to_continue(pc, console) => claim.continued = true,
            _ => return,
        }
    }
}

/// One try at a level for the editor, which keeps no score.
pub fn trial(pc: &mut Pc, console: &mut Console, level: &Level) {
    let (mut claim, seed) = (Claim::new(), pc.now());
    let mut round = Round::begin(pc, console, level, &mut claim, seed);
    if round.play(pc, console) == Some(Ending::Cleared) {
        round.award_bonus(pc, console);
    }
}

/// The bot plays one of the levels until a key is pressed.
pub fn demo(pc: &mut Pc, console: &mut Console, levels: &[Level]) {
    const LONGEST: u32 = 45 * FRAMES_A_SECOND;
    let (index, seed) = (console.rng.below(levels.len() as u32) as usize, console.rng.next_u64());
    let (mut claim, mut bot) = (Claim::new(), Bot::new(Skill::Expert));
    claim.level = index + 1;
    let mut round = Round::begin(pc, console, &levels[index], &mut claim, seed);
    let mut end = LONGEST;
    while console.frame < end && console.keys.presses().next().is_none() {
        if round.play.board().ending().is_some() {
            end = end.min(console.frame + FRAMES_A_SECOND);
        }
        let controls = bot.controls(&round.play);
        round.advance(pc, console, controls);
        let ink = if console.frame % 60 < 40 { Ink::Gold } else { Ink::Red };
        round.show(pc, console, |pc, cast, art| {
            cast.text(pc, art.large(ink), "Demo", RIGHT_PLAQUE, 72, Align::Centre);
            cast.text(pc, art.small(Ink::Silver), "Press a key", RIGHT_PLAQUE, 88, Align::Centre);
        });
    }
}

/// One try at one level.
pub(super) struct Round<'a> {
    pub play: Play,
    effects: Effects,
    /// Kept up to date, for the window may close at any frame.
    claim: &'a mut Claim,
    best: u64,
}

impl<'a> Round<'a> {
    pub fn begin(
        pc: &mut Pc,
        console: &mut Console,
        level: &Level,
        claim: &'a mut Claim,
        seed: u64,
    ) -> Round<'a> {
        let scores = SCORE_FILE.load(pc).unwrap_or_else(|_| SCORE_FILE.empty());
        let best = scores.table(SCORE_TABLE).first().map_or(0, |entry| entry.score);
        console.arena(pc, &level.backdrop);
        Round {
            play: Play::new(level.board(seed), claim.score),
            effects: Effects::new(),
            claim,
            best,
        }
    }

    /// Names the level for a moment. The aimer already works, and a shot cuts it short.
    pub fn introduce(&mut self, pc: &mut Pc, console: &mut Console, name: &str) {
        const FRAMES: u32 = 75;
        while console.frame < FRAMES && !console.dismissed() && !wants_pause(console) {
            self.play.turn(console.controls());
            self.effects.tick(&self.play);
            self.show(pc, console, |pc, cast, art| {
                panels::banner(pc, cast, art, Banner::Ready, 132, name)
            });
        }
    }

    /// Plays until the board is finished, or the player gives up.
    pub fn play(&mut self, pc: &mut Pc, console: &mut Console) -> Option<Ending> {
        while self.play.board().ending().is_none() {
            if wants_pause(console) {
                self.pause(pc, console);
            }
            if console.keys.pressed(Key::Esc) {
                break;
            }
            self.advance(pc, console, console.controls());
            self.show(pc, console, |_, _, _| {});
        }
        self.play.board().ending()
    }

    fn advance(&mut self, pc: &mut Pc, console: &mut Console, controls: Controls) {
        let events = self.play.tick(controls);
        self.claim.score = self.play.score();
        if self.play.board().ending() == Some(Ending::Cleared) {
            self.claim.score += self.time_bonus();
        }
        console.present(pc, &events, &self.play, &mut self.effects);
    }

    /// The balls are hidden, so that a pause buys no time to think.
    fn pause(&mut self, pc: &mut Pc, console: &mut Console) {
        console.set_paused(pc, true);
        loop {
            console.show(pc, |pc, cast, art| {
                field::machinery(pc, cast, art, &self.play, &self.effects);
                self.plaques(pc, cast, art);
                panels::banner(pc, cast, art, Banner::Paused, 76, "P to go on\nEsc to give up");
            });
            if wants_pause(console) || console.keys.pressed(Key::Esc) || console.entered() {
                return console.set_paused(pc, false);
            }
        }
    }

    fn time_bonus(&self) -> u64 {
        time_bonus(self.play.frames() / FRAMES_A_SECOND)
    }

    fn award_bonus(&mut self, pc: &mut Pc, console: &mut Console) {
        const LAST_BURSTS: u32 = 30;
        console.sound.play(pc, Effect::Win);
        for _ in 0..LAST_BURSTS {
            self.effects.tick(&self.play);
            self.show(pc, console, |_, _, _| {});
        }
        let print =
            format!("Time {}\nBonus {}", panels::clock(&self.play), grouped(self.time_bonus()));
        self.celebrate(pc, console, Banner::Clear, &print, 2 * FRAMES_A_SECOND);
    }

    fn finale(&mut self, pc: &mut Pc, console: &mut Console) {
        let how = if self.claim.continued {
            "Now try it without continuing."
        } else {
            "And with one life, too!"
        };
        let print = format!("All {} levels are clear.\n{how}", self.claim.level);
        console.sound.play(pc, Effect::Win);
        self.celebrate(pc, console, Banner::Win, &print, 20 * FRAMES_A_SECOND);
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
            self.show(pc, console, |pc, cast, art| {
                panels::banner(pc, cast, art, banner, 76, print)
            });
            if frame >= frames / 6 && console.dismissed() {
                return;
            }
        }
    }

    pub fn offer_to_continue(&mut self, pc: &mut Pc, console: &mut Console) -> bool {
        console.sound.play(pc, Effect::Loss);
        while !self.effects.crumble(self.play.board().pit()) {
            self.effects.tick(&self.play);
            self.show(pc, console, |_, _, _| {});
        }
        // The default choice never throws away a place in the table.
        let (mut menu, print) = match self.claim.place(pc) {
            Some(_) => (
                Menu::new([(false, "Finish"), (true, "Continue")]),
                "If you continue, you lose your high score.",
            ),
            None => (Menu::new([(true, "Continue"), (false, "Finish")]), "Choose with Enter."),
        };
        loop {
            self.effects.crumble(self.play.board().pit());
            self.effects.tick(&self.play);
            let frame = console.frame;
            self.show(pc, console, |pc, cast, art| {
                panels::banner(pc, cast, art, Banner::Lose, 62, print);
                panels::menu(pc, cast, art, &menu, 128, frame);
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
    fn show(&self, pc: &mut Pc, console: &mut Console, overlay: impl Fn(&mut Pc, &mut Cast, &Art)) {
        console.show(pc, |pc, cast, art| {
            field::draw(pc, cast, art, &self.play, &self.effects);
            self.plaques(pc, cast, art);
            overlay(pc, cast, art);
        });
    }

    fn plaques(&self, pc: &mut Pc, cast: &mut Cast, art: &Art) {
        let best = grouped(self.best.max(self.claim.score));
        let note = if self.claim.continued { ["CONTINUED", "unranked"] } else { ["BEST", &best] };
        panels::score(pc, cast, art, self.claim.score, note, &self.effects);
        panels::level(pc, cast, art, self.claim.level, &self.play);
    }
}

fn wants_pause(console: &Console) -> bool {
    console.keys.pressed(Key::Pause) || console.keys.pressed(Key::P)
}
