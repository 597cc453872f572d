//! A game in progress.

use vhw_drivers::mode13::SCREEN;
use vhw_drivers::picture::Rect;

use super::combat::{Missile, Pellet};
use super::terrain::Terrain;
use super::walls::Walls;
use super::{Baddy, Controls, Difficulty, HERO_SIZE, Hero, Progress, middle, overlap};
use crate::files::episode::MAX_ENERGY;
use crate::files::room::{Kind, Side, Thing};
use crate::files::save::Save;
use crate::world::{Level, World};

/// The frames between shots.
pub(super) const RELOAD: u8 = 15;
/// For this many frames after a loss, nothing more can be taken.
pub(super) const MERCY: u8 = 70;
/// The same on entering a room, which he has not yet seen.
const WELCOME: u8 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    Died,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cheat {
    /// Nothing is taken from him.
    Tough,
    /// He can jump in the air.
    Wings,
    /// Full energy.
    Feast,
    /// A tenth of the quota.
    Loot,
}

/// Something to be seen or heard. Places are middles, but for a burst's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Entered,
    Jumped,
    Landed,
    Fired,
    /// A pellet has hit something that it cannot harm.
    Spent((i32, i32)),
    /// Cash has been gained, or lost if negative.
    Cash((i32, i32), i32),
    /// Likewise energy.
    Energy((i32, i32), i32),
    /// The room's baddy with this index has died.
    Burst((i32, i32), usize),
    /// A baddy has survived a pellet.
    Wounded((i32, i32)),
    Threw((i32, i32)),
    Sprang,
    Splashed,
    Key((i32, i32)),
    Switched((i32, i32)),
    /// A timed switch is running out.
    Ticked,
    /// The piece of terrain with this index has fallen.
    Crumbled(usize),
    /// That door, toll or secret has given way.
    Opened(usize),
    /// He is touching that door or toll, and has not got what opens it.
    Barred(usize),
}

#[derive(Clone)]
pub struct Game<'a> {
    pub world: &'a World,
    pub level: &'a Level,
    pub(super) walls: Walls<'a>,
    pub progress: Progress,
    pub hero: Hero,
    /// The kind and index of each coin and energy item that is still in the room.
    pub items: Vec<(Kind, usize)>,
    pub baddies: Vec<Baddy>,
    pub pellets: Vec<Pellet>,
    pub missiles: Vec<Missile>,
    pub terrain: Terrain,
    /// The frames since he entered the room.
    pub room_frames: u32,
    /// The frames of [`MERCY`] that are left.
    pub mercy: u8,
    pub reload: u8,
    pub(super) wading: bool,
    tough: bool,
    has_wings: bool,
}

impl<'a> Game<'a> {
    /// A game from the start of the episode, which must have its starting room.
    pub fn new(world: &'a World, difficulty: Difficulty) -> Game<'a> {
        let episode = &world.episode;
        let progress = Progress { difficulty, ..Progress::new(episode.start, episode.energy) };
        Game::resume(world, Save { progress, at: (episode.start_x, episode.start_y) })
    }

    /// A game from a save, whose room the episode must have.
    pub fn resume(world: &'a World, Save { progress, at }: Save) -> Game<'a> {
        let mut game = Game {
            world,
            level: &world.levels[&progress.place],
            walls: Walls::new(world, progress.place),
            progress,
            hero: Hero::new(at.0, at.1),
            items: Vec::new(),
            baddies: Vec::new(),
            pellets: Vec::new(),
            missiles: Vec::new(),
            terrain: Terrain::default(),
            room_frames: 0,
            mercy: 0,
            reload: RELOAD,
            wading: false,
            tough: false,
            has_wings: false,
        };
        game.enter();
        game
    }

    pub fn save(&self) -> Save {
        Save { progress: self.progress.clone(), at: (self.hero.x, self.hero.y) }
    }

    pub fn ending(&self) -> Option<Ending> {
        if self.progress.cash >= self.world.episode.quota {
            return Some(Ending::Won);
        }
        (self.progress.energy == 0).then_some(Ending::Died)
    }

    pub fn score(&self) -> u64 {
        self.progress.score(self.ending() == Some(Ending::Won), self.secrets())
    }

    pub fn thing(&self, kind: Kind, index: usize) -> &'a Thing {
        &self.level.room.things(kind)[index]
    }

    pub fn cheat(&mut self, cheat: Cheat) {
        let progress = &mut self.progress;
        progress.cheated = true;
        match cheat {
            Cheat::Tough => self.tough ^= true,
            Cheat::Wings => self.has_wings ^= true,
            Cheat::Feast => progress.energy = MAX_ENERGY,
            Cheat::Loot => {
                progress.cash = progress.cash.saturating_add((self.world.episode.quota + 9) / 10)
            }
        }
    }

    /// Plays one frame.
    pub fn tick(&mut self, controls: Controls) -> Vec<Event> {
        let mut events = Vec::new();
        self.progress.frames = (self.progress.frames + 1).min(i32::MAX as u32);
        self.room_frames = self.room_frames.saturating_add(1);
        self.mercy = self.mercy.saturating_sub(1);
        let near = self.move_terrain(&mut events);
        let stride = self.hero.tick(&self.walls.with(&near), controls, self.wading, self.has_wings);
        events.extend(stride.jumped.then_some(Event::Jumped));
        events.extend(stride.landed_hard.then_some(Event::Landed));
        events.extend(stride.sprang.then_some(Event::Sprang));
        events.extend(stride.splashed.then_some(Event::Splashed));
        if let Some(side) = Walls::crossed(self.hero.x, self.hero.y) {
            self.leave(side);
            return vec![Event::Entered];
        }
        self.touch_terrain(&mut events);
        self.move_baddies(&mut events);
        self.shoot(controls.shoot, &mut events);
        self.pick_up(&mut events);
        self.meet_baddies(&mut events);
        events
    }

    fn leave(&mut self, side: Side) {
        let (across, down) = side.step();
        self.progress.place = self.progress.place.beyond(side);
        self.hero.x -= across * SCREEN.width;
        self.hero.y -= down * SCREEN.height;
        if side == Side::Up {
            self.hero.hop();
        }
        self.enter();
    }

    fn enter(&mut self) {
        let place = self.progress.place;
        (self.level, self.walls) = (&self.world.levels[&place], Walls::new(self.world, place));
        (self.room_frames, self.wading) = (0, false);
        self.terrain = Terrain::default();
        self.take_stock();
        self.free_hero();
        let (room, gone) = (&self.level.room, &*self.progress.here());
        let left = |kind| {
            let all = (0..room.things(kind).len()).map(move |index| (kind, index));
            all.filter(|thing| !gone.contains(thing))
        };
        self.items = left(Kind::Coin).chain(left(Kind::Energy)).collect();
        let wake = |(kind, index)| Baddy::new(index, &room.things(kind)[index]);
        self.baddies = left(Kind::Baddy).map(wake).collect();
        self.pellets.clear();
        self.missiles.clear();
    }

    fn pick_up(&mut self, events: &mut Vec<Event>) {
        let reach = Rect::new(self.hero.x + 1, self.hero.y, HERO_SIZE - 2, HERO_SIZE);
        for at in (0..self.items.len()).rev() {
            let (kind, index) = self.items[at];
            let thing = self.thing(kind, index);
            let area = thing.area(kind);
            if overlap(reach, area) {
                self.progress.here().insert(self.items.remove(at));
                match kind {
                    Kind::Coin => self.add_cash(middle(area), thing.value, events),
                    _ => self.add_energy(middle(area), thing.value, events),
                }
            }
        }
    }

    pub(super) fn is_spared(&self) -> bool {
        self.mercy > 0 || self.tough || self.room_frames <= WELCOME.into()
    }

    /// Takes energy, unless he has only just lost some.
    pub(super) fn harm(&mut self, amount: i32, events: &mut Vec<Event>) {
        if !self.is_spared() {
            self.add_energy(middle(self.hero.body()), -amount, events);
            self.mercy = MERCY;
        }
    }

    pub(super) fn add_cash(&mut self, at: (i32, i32), amount: i32, events: &mut Vec<Event>) {
        self.progress.cash = self.progress.cash.saturating_add(amount).max(0);
        events.extend((amount != 0).then_some(Event::Cash(at, amount)));
    }

    pub(super) fn add_energy(&mut self, at: (i32, i32), amount: i32, events: &mut Vec<Event>) {
        let amount = self.progress.difficulty.energy(amount);
        self.progress.energy = (self.progress.energy + amount).clamp(0, MAX_ENERGY);
        events.extend((amount != 0).then_some(Event::Energy(at, amount)));
    }
}
