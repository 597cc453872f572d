//! Play itself.

use vhw::{Key, Pc};
use vhw_drivers::keyboard::Keys;
use vhw_music::Repeat;
use vhw_shell::{Ink, Lettering};

use super::media::{Console, UP_KEYS, controls, melt};
use super::pause::{self, Resolve};
use super::scenes;
use crate::draw::panels::MIDDLE;
use crate::draw::{Effects, money, room};
use crate::files::demo::Demo;
use crate::files::room::Kind;
use crate::files::terrain::Role;
use crate::rules::{Cheat, Controls, Ending, Event, FRAMES_PER_SECOND, Game};
use crate::sound::Effect;
use crate::world::World;

const CHEATS: [(&str, Cheat, &str); 4] = [
    ("tough", Cheat::Tough, "Thick fur"),
    ("wings", Cheat::Wings, "Wings"),
    ("feast", Cheat::Feast, "A feast"),
    ("loot", Cheat::Loot, "Loot"),
];
const CAPTION_FRAMES: u32 = 150;
/// How much of a demo is shown at a time.
const DEMO_FRAMES: usize = 25 * FRAMES_PER_SECOND as usize;

/// Plays until the player wins, dies, gives up or closes the window, and keeps the score.
pub fn game(pc: &mut Pc, console: &mut Console, game: Game) {
    console.play_for_score(pc, game, |pc, console, game| {
        Round::new(pc, console, game).play(pc, console, game, false);
        match game.ending() {
            Some(Ending::Won) => scenes::victory(pc, console, game),
            Some(Ending::Died) => scenes::death(pc, console, game),
            None => melt(pc, console),
        }
    });
}

/// Plays for the editor, until the game ends or Esc is pressed.
pub fn trial(pc: &mut Pc, console: &mut Console, mut game: Game) {
    Round::new(pc, console, &game).play(pc, console, &mut game, true);
}

/// Shows one of a demo's first four stretches, which give little away, until a key is pressed.
pub fn attract(pc: &mut Pc, console: &mut Console, world: &World, demo: &Demo, showing: usize) {
    let mut game = Game::new(world, demo.difficulty);
    let (before, keys) = demo.keys.split_at(showing % 4 * DEMO_FRAMES % demo.keys.len().max(1));
    before.iter().for_each(|&controls| _ = game.tick(controls));
    melt(pc, console);
    let mut round = Round::new(pc, console, &game);
    for &controls in keys.iter().take(DEMO_FRAMES) {
        if console.touched() || game.ending().is_some() {
            break;
        }
        if round.caption.1 == 0 {
            round.caption = ("Demo: press any key".into(), CAPTION_FRAMES);
        }
        round.step(pc, console, &mut game, controls);
    }
}

/// What is on show besides the game itself.
struct Round {
    effects: Effects,
    /// The energy and cash that the gauges show.
    gauges: Option<(i32, i32)>,
    /// A line at the foot of the screen, and the frames for which it stays.
    caption: (String, u32),
    /// The last few letters typed.
    typed: String,
    /// How many coins have been taken in quick succession, and the frame of the last.
    streak: (usize, u32),
    /// Up has been held since he was at a ladder, so it does not jump.
    up_climbs: bool,
}

impl Round {
    fn new(pc: &mut Pc, console: &mut Console, game: &Game) -> Round {
        let mut round = Round {
            effects: Effects::new(console.rng.next_u64()),
            gauges: None,
            caption: Default::default(),
            typed: String::new(),
            streak: (0, 0),
            up_climbs: false,
        };
        round.enter(pc, console, game);
        round
    }

    /// Plays until the game ends or is given up. In a trial, Esc ends it and nothing is saved.
    fn play(&mut self, pc: &mut Pc, console: &mut Console, game: &mut Game, trial: bool) {
        while game.ending().is_none() {
            if trial && console.escaped() {
                return;
            }
            if !trial && !self.interrupt(pc, console, game) {
                return;
            }
            self.listen_for_cheats(pc, console, game);
            self.up_climbs = console.held(&UP_KEYS) && (self.up_climbs || game.is_at_ladder());
            let controls = controls(pc, console, !self.up_climbs);
            self.step(pc, console, game, controls);
        }
    }

    fn step(&mut self, pc: &mut Pc, console: &mut Console, game: &mut Game, controls: Controls) {
        for event in game.tick(controls) {
            self.effects.react(event, game);
            self.react(pc, console, game, event);
        }
        self.show(pc, console, game);
    }

    /// Opens any menu that the keys ask for. Gives whether the game goes on.
    fn interrupt(&mut self, pc: &mut Pc, console: &mut Console, game: &mut Game) -> bool {
        let keys = [Key::Esc, Key::P, Key::Pause, Key::F2, Key::F3];
        let Some(key) = keys.into_iter().find(|&key| console.keys.pressed(key)) else {
            return true;
        };
        console.sound.audio.pause(pc, true);
        let resolve = pause::open(pc, console, game, key);
        console.sound.audio.pause(pc, false);
        // The key that ends a pause does nothing in the game.
        console.keys = Keys::default();
        match resolve {
            Resolve::GoOn => self.dress(pc, console, game),
            Resolve::Saved => {
                self.dress(pc, console, game);
                self.caption = ("Saved".into(), CAPTION_FRAMES);
            }
            Resolve::Load(save) => {
                melt(pc, console);
                *game = Game::resume(game.world, save);
                *self = Round::new(pc, console, game);
            }
            Resolve::GiveUp => return false,
        }
        true
    }

    fn listen_for_cheats(&mut self, pc: &mut Pc, console: &Console, game: &mut Game) {
        for letter in console.keys.presses().filter_map(|press| press.character) {
            self.typed.push(letter.to_ascii_lowercase());
            self.typed.drain(..self.typed.len().saturating_sub(8));
            if let Some((_, cheat, name)) =
                CHEATS.iter().find(|cheat| self.typed.ends_with(cheat.0))
            {
                game.cheat(*cheat);
                console.sound.play(pc, Effect::Robbed);
                self.caption = (format!("{name}! But no high score."), CAPTION_FRAMES);
            }
        }
    }

    fn enter(&mut self, pc: &mut Pc, console: &mut Console, game: &Game) {
        let room = &game.level.room;
        console.use_colours_of(&game.level.pictures.backdrop);
        self.dress(pc, console, game);
        self.caption = (room.name.clone(), CAPTION_FRAMES);
        let tune = match &*room.tune {
            "" => String::new(),
            name => game.world.episode.tune_file(pc, name),
        };
        console.sound.tune(pc, &tune, Repeat::Forever);
    }

    fn dress(&mut self, pc: &mut Pc, console: &mut Console, game: &Game) {
        let tints = console.tints();
        room::scenery(&mut console.scenery(pc), game, &tints.shadow, &tints.wet);
        self.gauges = None;
    }

    fn react(&mut self, pc: &mut Pc, console: &mut Console, game: &Game, event: Event) {
        /// A run of coins climbs the pentatonic scale.
        const SCALE: [i32; 6] = [0, 2, 4, 7, 9, 12];
        let (effect, x, semitones) = match event {
            Event::Entered => return self.enter(pc, console, game),
            Event::Jumped => (Effect::Jump, game.hero.x, 0),
            Event::Landed => (Effect::Land, game.hero.x, 0),
            Event::Fired => (Effect::Shot, game.hero.x, 0),
            Event::Spent((x, _)) => (Effect::Spent, x, 0),
            Event::Burst((x, _), _) => (Effect::Burst, x, 0),
            Event::Wounded((x, _)) => (Effect::Thud, x, 0),
            Event::Threw((x, _)) => (Effect::Throw, x, 0),
            Event::Sprang => (Effect::Boing, game.hero.x, 0),
            Event::Splashed => (Effect::Splash, game.hero.x, 0),
            Event::Key((x, _)) => (Effect::Key, x, 0),
            Event::Switched((x, _)) => (Effect::Click, x, -7),
            Event::Ticked => (Effect::Click, MIDDLE, 5),
            Event::Crumbled(index) => (Effect::Crumble, game.thing(Kind::Terrain, index).x, 0),
            Event::Opened(index) if game.thing(Kind::Terrain, index).piece.role == Role::Secret => {
                self.dress(pc, console, game);
                self.caption = ("A secret!".into(), CAPTION_FRAMES);
                (Effect::Key, game.hero.x, 5)
            }
            Event::Opened(_) => (Effect::Unlock, game.hero.x, 0),
            Event::Barred(index) => {
                let piece = game.thing(Kind::Terrain, index).piece;
                let advice = match (piece.role, piece.settings[0]) {
                    (Role::Toll, cash) => format!("Come back with {}", money(cash.into())),
                    (_, colour) => {
                        format!("It needs a {} key", ["gold", "red", "blue"][colour as usize - 1])
                    }
                };
                return self.caption = (advice, CAPTION_FRAMES / 2);
            }
            Event::Cash((x, _), ..0) => (Effect::Robbed, x, 0),
            Event::Cash((x, _), 100..) => (Effect::Jewel, x, 0),
            Event::Cash((x, _), _) => {
                let quick = game.progress.frames.abs_diff(self.streak.1) < 45;
                self.streak = (if quick { self.streak.0 + 1 } else { 0 }, game.progress.frames);
                (Effect::Coin, x, SCALE[self.streak.0.min(SCALE.len() - 1)])
            }
            Event::Energy((x, _), 0..) => (Effect::Munch, x, 0),
            Event::Energy((x, _), _) => {
                console.flush = 10;
                (Effect::Hurt, x, 0)
            }
        };
        console.sound.play_at(pc, effect, x, semitones);
    }

    fn show(&mut self, pc: &mut Pc, console: &mut Console, game: &Game) {
        let (energy, cash) = (game.progress.energy, game.progress.cash);
        let shown = self.gauges.map_or(energy, |(shown, _)| shown + (energy - shown).clamp(-2, 2));
        if self.gauges.replace((shown, cash)) != self.gauges {
            room::gauges(&mut console.scenery(pc), game, shown);
        }
        self.effects.tick();
        self.caption.1 = self.caption.1.saturating_sub(1);
        let (caption, left) = &self.caption;
        console.show(pc, |pen| {
            room::things(pen, game);
            room::hero(pen, game);
            self.effects.draw(pen);
            if *left > 0 {
                let y = 200 - (*left).min(13) as i32;
                pen.caption(Ink::Plain, caption, (MIDDLE, y));
            }
        });
    }
}
