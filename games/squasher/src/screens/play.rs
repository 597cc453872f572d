//! A game, from its first level to its last words, and the demo.

use vhw::Pc;
use vhw_drivers::ega::{self, SCREEN};
use vhw_drivers::retrace;
use vhw_drivers::speaker::Tune;
use vhw_drivers::text::grouped;

use super::console::Command;
use super::{Arcade, Assets};
use crate::bot::Bot;
use crate::draw::panels::{self, Status};
use crate::draw::{Field, color};
use crate::revision::Revision;
use crate::rules::game::{Event, Game, Outcome};
use crate::rules::skill::{SKILLS, Skill};

/// The frames for which a level waits for the player's first step.
const READY: i32 = 150;
const TRIAL_SKILL: usize = 2;
const DEMO_SKILL: usize = 3;
const DEMO_FRAMES: i32 = 40 * 60;

impl<'a> Arcade<'a> {
    /// Plays a game, starting and ending with the screen dark. Returns whether another is wanted.
    pub fn play(&mut self, pc: &mut Pc) -> bool {
        let Assets { course, art, sounds, .. } = self.assets;
        let mut best = 0;
        let game = Game::new(course, Skill::ALL[self.skill], self.rng.next_u64());
        let mut state = (self, game);
        let outcome = pc.finally(
            &mut state,
            |pc, (arcade, game)| arcade.levels(pc, game),
            |pc, (arcade, game)| best = arcade.record(pc, game.score),
        );
        let (arcade, game) = state;

        let is_record = game.score > best;
        let lines = [
            format!("{} points at skill {}", grouped(game.score.into()), arcade.skill + 1),
            match (is_record, arcade.has_score_fault) {
                (true, false) => "A new high score!".into(),
                (true, true) => "A new high score, but not saved".into(),
                (false, _) => format!("The high score is {}", grouped(best.into())),
            },
        ];
        if outcome == Some(Outcome::Cleared) {
            arcade.ending(pc, &lines);
        } else {
            let heading = match outcome {
                Some(Outcome::Squashed) => "SQUASHED!",
                Some(_) => "SQUISHED!",
                None => "GAME OVER",
            };
            panels::notice(pc, art, heading, &lines, "Enter: another go   Esc: title");
            arcade
                .console
                .speaker
                .music(pc, if is_record { &sounds.record } else { &sounds.lament });
        }
        let again = arcade.console.confirm(pc);
        if again && outcome == Some(Outcome::Cleared) {
            arcade.skill = (arcade.skill + 1).min(SKILLS - 1);
        }
        arcade.console.speaker.music(pc, &Tune::default());
        arcade.console.fade_out(pc);
        again
    }

    /// Returns how the last level played ended, or nothing if the player gave up.
    fn levels(&mut self, pc: &mut Pc, game: &mut Game) -> Option<Outcome> {
        loop {
            let status = Status::new(self.skill, self.scores.0[self.skill], false);
            let mut field = self.enter(pc, game, status);
            let outcome = self.level(pc, game, &mut field)?;
            self.finale(pc, game, &mut field, outcome);
            if outcome != Outcome::Cleared || !game.next_level() {
                return Some(outcome);
            }
            self.console.fade_out(pc);
        }
    }

    fn enter(&mut self, pc: &mut Pc, game: &Game, status: Status) -> Field<'a> {
        let field = Field::new(pc, &self.assets.art, &self.assets.cast, game, status);
        self.console.fade_in(pc, &field.theme.palette);
        self.console.speaker.music(pc, &self.assets.sounds.ready);
        field
    }

    fn level(&mut self, pc: &mut Pc, game: &mut Game, field: &mut Field) -> Option<Outcome> {
        let (mut age, mut has_begun) = (0, false);
        loop {
            let level = &mut game.level;
            while let Some(command) = self.console.command(pc) {
                match command {
                    Command::Go(heading) => level.man.steer(&level.maze, heading),
                    Command::Stop => level.man.stop(),
                    Command::Escape if !Revision::of(pc).asks => return None,
                    Command::Pause | Command::Escape => {
                        if let Command::Go(heading) = self.pause(pc, field, command)? {
                            level.man.steer(&level.maze, heading);
                        }
                    }
                    _ => {}
                }
            }
            level.man.hold(&level.maze, &self.console.held(pc));
            age = READY.min(age + 1);
            has_begun |= level.man.is_walking || age >= READY;
            // The brackets close in on him even if he is already off.
            let gap = (63 - 2 * age).max(3 + age / 10 % 2 * 2);
            field.brackets = (!has_begun || age < 40).then_some(gap);
            let ticks = self.console.elapsed(pc);
            let outcome = self.frame(pc, game, field, if has_begun { ticks } else { 0 });
            if outcome.is_some() {
                return outcome;
            }
        }
    }

    /// Runs the rules, and shows and sounds what came of them.
    fn frame(
        &self,
        pc: &mut Pc,
        game: &mut Game,
        field: &mut Field,
        ticks: u64,
    ) -> Option<Outcome> {
        let (sounds, mut events) = (&self.assets.sounds, Vec::new());
        let outcome = (0..ticks).find_map(|_| game.tick(&mut events));
        for event in events {
            field.note(pc, &game.level, event);
            let (sound, priority) = match event {
                Event::Dot(at) => (&sounds.dots[(at.x + at.y) as usize % 2], 0),
                Event::Blow(_) => (&sounds.blow, 1),
                Event::Breach(_) => (&sounds.breach, 2),
                Event::Charge => (&sounds.charge, 3),
                Event::Bag(..) => (&sounds.bag, 4),
            };
            self.console.speaker.effect(pc, sound, priority);
        }
        retrace::wait(pc);
        field.draw(pc, game);
        outcome
    }

    /// Returns the command that ended the pause, unless that gives up the game.
    fn pause(&mut self, pc: &mut Pc, field: &mut Field, cause: Command) -> Option<Command> {
        let (heading, hint) = match cause {
            Command::Escape => ("GIVE UP?", "Enter: go on   Esc: give up"),
            _ => ("PAUSED", "P: go on   Esc: give up"),
        };
        field.spoil(panels::notice(pc, &self.assets.art, heading, &[], hint));
        loop {
            match self.console.command(pc) {
                Some(Command::Escape) => return None,
                Some(Command::Other | Command::Skill(_)) | None => pc.halt(),
                command => {
                    self.console.elapsed(pc);
                    return command;
                }
            }
        }
    }

    /// The man's triumph, or his flattening.
    fn finale(&mut self, pc: &mut Pc, game: &mut Game, field: &mut Field, outcome: Outcome) {
        let (sounds, palette) = (&self.assets.sounds, field.theme.palette);
        let (sound, sparks) = match outcome {
            Outcome::Cleared => (&sounds.cleared, [color::YELLOW, color::WHITE]),
            Outcome::Squashed => (&sounds.squashed, [color::RED, color::WHITE]),
            Outcome::Squished => (&sounds.squished, [color::GREEN, color::WHITE]),
        };
        self.console.speaker.effect(pc, sound, 5);
        game.level.man.is_walking = false;
        field.burst(game.level.man.walker.nearest_square(), 16, sparks);
        for frame in 0..80 {
            field.flattening = (outcome != Outcome::Cleared).then_some(frame / 4);
            let mut lit = palette;
            if outcome == Outcome::Cleared && (10..50).contains(&frame) {
                // The walls turn to gold.
                let gold = [color::BROWN, color::ORANGE, color::YELLOW, color::WHITE];
                lit[color::WALL.into()..].copy_from_slice(&gold.map(|at| palette[usize::from(at)]));
            }
            self.console.cut_to(pc, &lit);
            field.draw(pc, game);
        }
        self.console.flush(pc);
    }

    fn ending(&mut self, pc: &mut Pc, lines: &[String]) {
        let Assets { art, sounds, .. } = self.assets;
        let next = if self.skill + 1 < SKILLS { "try the next skill" } else { "another go" };
        self.console.fade_out(pc);
        art.ending.draw(pc);
        panels::epilogue(pc, art, "EVERY LAST BAG!", lines, &format!("Enter: {next}   Esc: title"));
        ega::reveal(pc, SCREEN);
        self.console.fade_in(pc, &art.ending.palette);
        self.console.speaker.music(pc, &sounds.ending);
        self.console.flush(pc);
    }

    /// The course's last level, to be played or only looked at.
    pub fn trial(&mut self, pc: &mut Pc, plays: bool) {
        let mut game = Game::new(&self.assets.course, Skill::ALL[TRIAL_SKILL], pc.now());
        (game.number, self.skill) = (game.course.levels, TRIAL_SKILL);
        if plays {
            self.levels(pc, &mut game);
        } else {
            self.enter(pc, &game, Status::new(TRIAL_SKILL, 0, false)).draw(pc, &game);
            self.console.confirm(pc);
        }
    }

    /// The bot plays a level, until a key is pressed.
    pub fn demo(&mut self, pc: &mut Pc) {
        let mut game = Game::new(&self.assets.course, Skill::ALL[DEMO_SKILL], self.rng.next_u64());
        let mut field = self.enter(pc, &game, Status::new(DEMO_SKILL, 0, true));
        let mut bot = Bot::default();
        for _ in 0..DEMO_FRAMES {
            if self.console.command(pc).is_some() {
                break;
            }
            bot.steer(&mut game.level);
            let ticks = self.console.elapsed(pc);
            if let Some(outcome) = self.frame(pc, &mut game, &mut field, ticks) {
                self.finale(pc, &mut game, &mut field, outcome);
                break;
            }
        }
        self.console.fade_out(pc);
    }
}
