//! A game in progress.

use vhw_drivers::mode13::SCREEN;
use vhw_drivers::picture::Rect;

use super::walls::Walls;
use super::{Baddy, Controls, HERO_SIZE, Hero, Progress, overlap};
use crate::files::episode::MAX_ENERGY;
use crate::files::room::{Kind, Side, Thing, Touch};
use crate::files::save::Save;
use crate::world::{Level, World};

const PELLET_SPEED: i32 = 4;
const PELLET_SIZE: i32 = 4;
/// The frames between shots.
const RELOAD: u8 = 15;
/// For this many frames after a loss, nothing more can be taken.
const MERCY: u8 = 70;
/// The same on entering a room, which he has not yet seen.
const WELCOME: u8 = 30;
/// A baddy that gives, and lives on, gives again after this many frames.
const GIVER_REST: u8 = 20;
/// A baddy's body is this much smaller all round when it comes to hurting.
const LENIENCY: i32 = 2;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pellet {
    pub area: Rect,
    way: i32,
}

#[derive(Clone)]
pub struct Game<'a> {
    pub world: &'a World,
    pub level: &'a Level,
    walls: Walls<'a>,
    pub progress: Progress,
    pub hero: Hero,
    /// The kind and index of each coin and energy item that is still in the room.
    pub items: Vec<(Kind, usize)>,
    pub baddies: Vec<Baddy>,
    pub pellets: Vec<Pellet>,
    /// The frames since he entered the room.
    pub room_frames: u32,
    /// The frames of [`MERCY`] that are left.
    pub mercy: u8,
    pub reload: u8,
    wading: bool,
    tough: bool,
    has_wings: bool,
}

fn middle(area: Rect) -> (i32, i32) {
    (area.x + area.width / 2, area.y + area.height / 2)
}

impl<'a> Game<'a> {
    /// A game from the start of the episode, which must have its starting room.
    pub fn new(world: &'a World) -> Game<'a> {
        let episode = &world.episode;
        let progress = Progress::new(episode.start, episode.energy);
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
        self.progress.score(self.ending() == Some(Ending::Won))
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
        let stride = self.hero.tick(&self.walls, controls, self.wading, self.has_wings);
        events.extend(stride.jumped.then_some(Event::Jumped));
        events.extend(stride.landed_hard.then_some(Event::Landed));
        if let Some(side) = Walls::crossed(self.hero.x, self.hero.y) {
            self.leave(side);
            return vec![Event::Entered];
        }
        let things = self.level.room.things(Kind::Baddy);
        self.baddies.iter_mut().for_each(|baddy| baddy.tick(&things[baddy.index]));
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
        (self.hero.x, self.hero.y) = self.walls.nearest_free(self.hero.x, self.hero.y);
        let (room, gone) = (&self.level.room, &*self.progress.here());
        let left = |kind| {
            let all = (0..room.things(kind).len()).map(move |index| (kind, index));
            all.filter(|thing| !gone.contains(thing))
        };
        self.items = left(Kind::Coin).chain(left(Kind::Energy)).collect();
        let wake = |(kind, index)| Baddy::new(index, &room.things(kind)[index]);
        self.baddies = left(Kind::Baddy).map(wake).collect();
        self.pellets.clear();
        (self.room_frames, self.wading) = (0, false);
    }

    pub(super) fn body(&self, baddy: &Baddy) -> Rect {
        let (x, y) = baddy.corner();
        self.level.bodies[baddy.index].moved(x, y)
    }

    fn shoot(&mut self, trigger: bool, events: &mut Vec<Event>) {
        self.reload = self.reload.saturating_sub(1);
        if trigger && self.reload == 0 {
            let (x, y) = (self.hero.x + (HERO_SIZE - PELLET_SIZE) / 2, self.hero.y + 11);
            let area = Rect::new(x, y, PELLET_SIZE, PELLET_SIZE);
            self.pellets.push(Pellet { area, way: self.hero.facing });
            self.reload = RELOAD;
            events.push(Event::Fired);
        }
        let mut pellets = std::mem::take(&mut self.pellets);
        pellets.retain_mut(|pellet| {
            pellet.area.x += pellet.way * PELLET_SPEED;
            self.flies_on(pellet.area, events)
        });
        self.pellets = pellets;
    }

    /// A pellet passes only those baddies that neither die nor harm.
    fn flies_on(&mut self, pellet: Rect, events: &mut Vec<Event>) -> bool {
        let struck = self.baddies.iter().position(|baddy| {
            let thing = self.thing(Kind::Baddy, baddy.index);
            (thing.habits.killable || thing.value > 0) && overlap(pellet, self.body(baddy))
        });
        match struck.map(|at| (at, self.thing(Kind::Baddy, self.baddies[at].index))) {
            Some((at, thing)) if thing.habits.killable => {
                // Cash that a stray shot destroyed could put the quota out of reach.
                if thing.habits.touch == Touch::Cash && thing.value < 0 {
                    self.add_cash(middle(pellet), -thing.value, events);
                }
                self.progress.shot = self.progress.shot.saturating_add((thing.value > 0).into());
                self.kill(at, events);
            }
            None if !self.walls.has_block_in(pellet) => return overlap(pellet, SCREEN),
            _ => events.push(Event::Spent(middle(pellet))),
        }
        false
    }

    fn pick_up(&mut self, events: &mut Vec<Event>) {
        let reach = Rect::new(self.hero.x + 1, self.hero.y, HERO_SIZE - 2, HERO_SIZE);
        for at in (0..self.items.len()).rev() {
            let (kind, index) = self.items[at];
            let thing = self.thing(kind, index);
            let area = Rect::new(thing.x, thing.y, kind.size(), kind.size());
            if overlap(reach, area) {
                self.progress.here().insert(self.items.remove(at));
                match kind {
                    Kind::Coin => self.add_cash(middle(area), thing.value, events),
                    _ => self.add_energy(middle(area), thing.value, events),
                }
            }
        }
    }

    fn meet_baddies(&mut self, events: &mut Vec<Event>) {
        self.wading = false;
        for at in (0..self.baddies.len()).rev() {
            let baddy = self.baddies[at];
            let (thing, body) = (self.thing(Kind::Baddy, baddy.index), self.body(&baddy));
            let takes = thing.value > 0;
            let inset = if takes { LENIENCY.min(body.width.min(body.height) / 4) } else { 0 };
            let core = Rect::new(
                body.x + inset,
                body.y + inset,
                body.width - 2 * inset,
                body.height - 2 * inset,
            );
            if !overlap(self.hero.body(), core) {
                continue;
            }
            self.wading |= thing.habits.touch == Touch::Resistance;
            let spared = self.mercy > 0 || self.tough || self.room_frames <= WELCOME.into();
            if baddy.rest > 0 || takes && spared {
                continue;
            }
            let hero = middle(self.hero.body());
            match thing.habits.touch {
                Touch::Cash => self.add_cash(hero, -thing.value, events),
                _ => self.add_energy(hero, -thing.value, events),
            }
            if takes {
                self.mercy = MERCY;
                if thing.habits.touch != Touch::Resistance {
                    self.hero.knock(if hero.0 < middle(body).0 { -1 } else { 1 });
                }
            }
            self.baddies[at].rest = GIVER_REST;
            if thing.habits.killable {
                self.kill(at, events);
            }
        }
    }

    fn kill(&mut self, at: usize, events: &mut Vec<Event>) {
        let baddy = self.baddies.remove(at);
        self.progress.here().insert((Kind::Baddy, baddy.index));
        events.push(Event::Burst(baddy.corner(), baddy.index));
    }

    fn add_cash(&mut self, at: (i32, i32), amount: i32, events: &mut Vec<Event>) {
        self.progress.cash = self.progress.cash.saturating_add(amount).max(0);
        events.extend((amount != 0).then_some(Event::Cash(at, amount)));
    }

    fn add_energy(&mut self, at: (i32, i32), amount: i32, events: &mut Vec<Event>) {
        self.progress.energy = (self.progress.energy + amount).clamp(0, MAX_ENERGY);
        events.extend((amount != 0).then_some(Event::Energy(at, amount)));
    }
}
