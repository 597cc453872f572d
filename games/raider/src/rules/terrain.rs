//! What terrain does: where each piece is in a frame, and what comes of touching it.

use vhw_drivers::picture::Rect;

use super::{Event, FRAMES_A_TICK, Game, HERO_SIZE, middle, overlap};
use crate::files::Place;
use crate::files::room::{Kind, Thing};
use crate::files::terrain::{KEYS, Role};

/// A crumbling piece bears him for this many frames, and is back after the second figure.
const CRUMBLE: (u32, u32) = (30, 200);
/// The frames for which a lift waits at each end.
const LIFT_REST: u32 = 36;
/// Farther from the hero than this, a piece cannot matter to him within a frame.
const NEAR: i32 = 16;

/// The state of the present room's terrain, and what he has done to that of others.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    /// How many of each colour he holds.
    pub keys: [i32; KEYS],
    /// A bit for each circuit that is on for good.
    circuits: u128,
    /// The indices of this room's pieces that are taken, opened or found.
    gone: Vec<usize>,
    /// The index of each crumbling piece that he has trodden on, and the frame in which he did.
    trodden: Vec<(usize, u32)>,
    /// The circuit that is on for a while, and the frames that it has left.
    pub timer: Option<(i32, u32)>,
}

/// Whether a jet or a blinking piece is on, and the frames until that changes.
fn phase(thing: &Thing, frame: u32) -> (bool, u32) {
    let [on, off, ahead, _] = thing.piece.settings.map(|ticks| ticks as u32 * FRAMES_A_TICK);
    let now = frame.wrapping_add(ahead) % (on + off);
    if now < on { (true, on - now) } else { (false, on + off - now) }
}

fn lift_at(thing: &Thing, frame: u32) -> Rect {
    let [across, down, ticks, _] = thing.piece.settings;
    let trip = ticks as u32 * FRAMES_A_TICK;
    let leg = trip + LIFT_REST;
    let gone = (frame % leg).saturating_sub(LIFT_REST);
    let gone = if (frame / leg).is_multiple_of(2) { gone } else { trip - gone } as i32;
    thing.area(Kind::Terrain).moved(across * gone / trip as i32, down * gone / trip as i32)
}

fn grown(area: Rect, by: i32) -> Rect {
    Rect::new(area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by)
}

impl<'a> Game<'a> {
    /// Each piece that is gone from any room, with that room.
    fn spent(&self) -> impl Iterator<Item = (Place, usize, &'a Thing)> {
        let levels = &self.world.levels;
        self.progress.gone.iter().flat_map(move |(&place, gone)| {
            gone.range((Kind::Terrain, 0)..).filter_map(move |&(kind, index)| {
                Some((place, index, levels.get(&place)?.room.things(kind).get(index)?))
            })
        })
    }

    /// How many rooms have given up their secret.
    pub fn secrets(&self) -> usize {
        let found = self.spent().filter(|it| it.2.piece.role == Role::Secret);
        Vec::from_iter(found.map(|it| it.0)).chunk_by(|a, b| a == b).count()
    }

    /// Works out from what is gone which keys he holds and which circuits are on.
    pub(super) fn take_stock(&mut self) {
        let (mut keys, mut circuits, mut gone) = ([0; KEYS], 0, Vec::new());
        let mut doors = Vec::new();
        for (place, index, thing) in self.spent() {
            let number = thing.piece.settings[0] as usize;
            match thing.piece.role {
                Role::Key => keys[number - 1] += 1,
                Role::Door if !doors.contains(&(place, number)) => {
                    doors.push((place, number));
                    keys[number - 1] -= 1;
                }
                Role::Switch => circuits |= 1 << number,
                _ => {}
            }
            gone.extend((place == self.progress.place).then_some(index));
        }
        self.terrain = Terrain { keys, circuits, gone, ..std::mem::take(&mut self.terrain) };
    }

    pub fn is_live(&self, circuit: i32) -> bool {
        self.terrain.circuits >> circuit & 1 == 1
            || self.terrain.timer.is_some_and(|timer| timer.0 == circuit)
    }

    fn wear(&self, index: usize) -> Option<u32> {
        let trodden = self.terrain.trodden.iter().find(|it| it.0 == index);
        trodden.map(|it| self.room_frames - it.1)
    }

    /// Where a piece is, unless it is not there now.
    pub fn piece_at(&self, index: usize) -> Option<Rect> {
        let thing = self.thing(Kind::Terrain, index);
        let is_there = match thing.piece.role {
            Role::Lift => return Some(lift_at(thing, self.room_frames)),
            Role::Blinking | Role::Jet => phase(thing, self.room_frames).0,
            Role::Crumbling => self.wear(index).is_none_or(|wear| wear < CRUMBLE.0),
            Role::Gate => !self.is_live(thing.piece.settings[0]),
            Role::Bridge => self.is_live(thing.piece.settings[0]),
            Role::Key | Role::Door | Role::Toll | Role::Secret => {
                !self.terrain.gone.contains(&index)
            }
            _ => true,
        };
        is_there.then(|| thing.area(Kind::Terrain))
    }

    /// The frames until a piece comes or goes by itself, if it is going to.
    pub fn piece_changes_in(&self, index: usize) -> Option<u32> {
        let thing = self.thing(Kind::Terrain, index);
        match thing.piece.role {
            Role::Blinking | Role::Jet => Some(phase(thing, self.room_frames).1),
            Role::Crumbling => CRUMBLE.0.checked_sub(self.wear(index)?),
            Role::Gate | Role::Bridge => {
                self.terrain.timer.filter(|it| it.0 == thing.piece.settings[0]).map(|it| it.1)
            }
            _ => None,
        }
    }

    /// The pieces that are there now, with their indices.
    pub fn pieces(&self) -> impl Iterator<Item = (usize, &'a Thing, Rect)> {
        let all = self.level.room.things(Kind::Terrain).iter().enumerate();
        all.filter_map(|(index, thing)| Some((index, thing, self.piece_at(index)?)))
    }

    pub(super) fn pieces_near(&self, area: Rect) -> Vec<(&'a Thing, Rect)> {
        let near = self.pieces().filter(|it| overlap(grown(area, NEAR), it.2));
        near.map(|(_, thing, at)| (thing, at)).collect()
    }

    /// Whether Up would climb rather than jump.
    pub fn is_at_ladder(&self) -> bool {
        self.pieces().any(|it| it.1.piece.role == Role::Ladder && overlap(self.hero.grasp(), it.2))
    }

    /// Moves the terrain on by a frame, and the hero with it. Gives the pieces that are near him.
    pub(super) fn move_terrain(&mut self, events: &mut Vec<Event>) -> Vec<(&'a Thing, Rect)> {
        let frame = self.room_frames;
        for &(index, since) in &self.terrain.trodden {
            if frame - since == CRUMBLE.0 {
                events.push(Event::Crumbled(index));
            }
        }
        self.terrain.trodden.retain(|it| frame - it.1 < CRUMBLE.1);
        if let Some((circuit, left)) = self.terrain.timer {
            self.terrain.timer = (left > 1).then(|| (circuit, left - 1));
            events.extend((left % if left < 105 { 12 } else { 35 } == 0).then_some(Event::Ticked));
        }
        let near = self.pieces_near(self.hero.body());
        let (walls, soles) = (self.walls.with(&near), self.hero.soles());
        if !near.is_empty() && walls.has_block_in(self.hero.body()) {
            self.free_hero();
            return self.pieces_near(self.hero.body());
        }
        let carried = near.iter().find_map(|&(thing, now)| match thing.piece.role {
            Role::Lift if self.hero.speed.1 >= 0 && !self.hero.climbing => {
                let before = lift_at(thing, frame - 1);
                let swept = Rect::new(
                    before.x,
                    before.y.min(now.y),
                    now.width,
                    1 + (before.y - now.y).max(0),
                );
                overlap(soles, swept).then_some((now.x - before.x, now.y - soles.y))
            }
            Role::Conveyor if overlap(soles, now) => {
                let moved = |frame: u32| {
                    thing.piece.settings[0] * (frame % 4) as i32 / FRAMES_A_TICK as i32
                };
                Some((moved(frame % 2 + 1) - moved(frame % 2), 0))
            }
            _ => None,
        });
        if let Some((across, down)) = carried {
            self.hero.carry(&walls, across, down);
        }
        near
    }

    /// Moves him out of anything solid.
    pub(super) fn free_hero(&mut self) {
        let pieces: Vec<_> = self.pieces().map(|(_, thing, at)| (thing, at)).collect();
        (self.hero.x, self.hero.y) =
            self.walls.with(&pieces).nearest_free(self.hero.x, self.hero.y);
    }

    pub(super) fn touch_terrain(&mut self, events: &mut Vec<Event>) {
        let body = self.hero.body();
        let touched: Vec<_> = self.pieces().filter(|it| overlap(grown(body, 1), it.2)).collect();
        for (index, thing, at) in touched {
            let [first, second, _, last] = thing.piece.settings;
            let core = Rect::new(at.x + 4, at.y + 10, at.width - 8, at.height - 10);
            match thing.piece.role {
                _ if self.terrain.gone.contains(&index) => {}
                Role::Crumbling if self.hero.on_ground && at.y == self.hero.y + HERO_SIZE => {
                    let fresh = self.wear(index).is_none() && overlap(self.hero.soles(), at);
                    self.terrain.trodden.extend(fresh.then_some((index, self.room_frames)));
                }
                Role::Spikes | Role::Lava if overlap(body, core) => {
                    self.harm(first, events);
                    self.hero.toss();
                }
                Role::Jet if overlap(grown(body, -3), at) => self.harm(last, events),
                Role::Key => self.spend(|other, _| other == index, Event::Key(middle(at)), events),
                Role::Door if self.terrain.keys[first as usize - 1] == 0 => {
                    events.push(Event::Barred(index));
                }
                Role::Toll if self.progress.cash < first => events.push(Event::Barred(index)),
                Role::Secret if !overlap(grown(body, -4), at) => {}
                Role::Door | Role::Toll | Role::Secret => {
                    let (role, alike) = (thing.piece.role, thing.piece.settings);
                    let fellows =
                        |_, it: &Thing| (it.piece.role, it.piece.settings) == (role, alike);
                    self.spend(fellows, Event::Opened(index), events);
                }
                Role::Switch if second > 0 => {
                    events.extend((!self.is_live(first)).then_some(Event::Switched(middle(at))));
                    self.terrain.timer = Some((first, second as u32 * FRAMES_A_TICK));
                }
                Role::Switch => {
                    self.spend(|other, _| other == index, Event::Switched(middle(at)), events);
                }
                _ => {}
            }
        }
    }

    fn spend(
        &mut self,
        which: impl Fn(usize, &Thing) -> bool,
        event: Event,
        events: &mut Vec<Event>,
    ) {
        let pieces = self.level.room.things(Kind::Terrain).iter().enumerate();
        let chosen = pieces.filter(|&(index, thing)| which(index, thing));
        self.progress.here().extend(chosen.map(|(index, _)| (Kind::Terrain, index)));
        self.take_stock();
        events.push(event);
    }
}
