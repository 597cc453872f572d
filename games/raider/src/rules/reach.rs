//! What the hero can get to, for an author to see.

use std::collections::BTreeSet;
use std::rc::Rc;

use vhw_drivers::picture::Rect;

use super::hero::RUN_SPEED;
use super::route::{Pulse, leave, prizes, take_a_prize};
use super::{Cheat, Controls, Game, HERO_SIZE, Progress};
use crate::files::Place;
use crate::files::episode::MAX_ENERGY;
use crate::files::room::{Kind, Side};
use crate::files::save::Save;
use crate::files::terrain::Role;
use crate::world::World;

type Point = (i32, i32);

/// What the solver found no way to in a room, from any of its entrances.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    pub prizes: Vec<Rect>,
    /// What they hold, in hundredths.
    pub cash: i64,
    pub exits: Vec<Side>,
}

/// Where he comes into a room, and whether that is from below.
pub type Entrance = (Point, bool);

pub fn entrances(world: &World, place: Place) -> Vec<Entrance> {
    let episode = &world.episode;
    let mut all = Vec::from_iter(
        (episode.start == place).then_some(((episode.start_x, episode.start_y), false)),
    );
    for side in Side::ALL {
        let next_door = world.levels.get(&place.beyond(side)).into_iter();
        for exit in next_door.flat_map(|level| &level.room.exits[side.opposite() as usize]) {
            let (middle, foot) = ((exit.from + exit.to) / 2, (exit.to - 4).max(exit.from));
            all.push((
                [(middle, 0), (middle, 182), (0, foot), (300, foot)][side as usize],
                side == Side::Down,
            ));
        }
    }
    all
}

/// A game in which nothing hurts. The world's quota must be out of reach.
fn trial(world: &World, progress: Progress, at: Point) -> Game<'_> {
    let mut game = Game::resume(world, Save { progress, at });
    game.cheat(Cheat::Tough);
    game
}

/// He comes with the other rooms' keys, switches and cash, and may come again and again.
pub fn survey(world: &World, place: Place, pulse: Pulse) -> Verdict {
    let (mut progress, room) = (Progress::new(place, MAX_ENERGY), &world.levels[&place].room);
    for (&other, level) in world.levels.iter().filter(|it| *it.0 != place) {
        let pieces = level.room.things(Kind::Terrain).iter().enumerate();
        let taken = pieces.filter(|(_, it)| {
            it.piece.role == Role::Key || it.piece.role == Role::Switch && it.piece.settings[1] == 0
        });
        Rc::make_mut(&mut progress.gone)
            .insert(other, taken.map(|it| (Kind::Terrain, it.0)).collect());
        progress.cash = progress.cash.saturating_add(level.room.cash().min(1 << 20) as i32);
    }
    let leads_on = |side: &Side| {
        !room.exits[*side as usize].is_empty() && world.levels.contains_key(&place.beyond(*side))
    };
    let mut exits: Vec<Side> = Side::ALL.into_iter().filter(leads_on).collect();
    for (at, from_below) in entrances(world, place) {
        let enter = |progress: &Progress| {
            let mut game = trial(world, progress.clone(), at);
            if from_below {
                game.hero.hop();
            }
            game
        };
        let (mut game, mut is_fresh) = (enter(&progress), true);
        while !prizes(&game).is_empty() {
            if take_a_prize(&mut game, pulse).is_some() {
                is_fresh = false;
            } else if is_fresh || game.progress.gone == progress.gone {
                break;
            } else {
                progress = game.progress.clone();
                (game, is_fresh) = (enter(&progress), true);
            }
        }
        progress = game.progress;
        exits.retain(|&side| leave(&mut enter(&progress), side, pulse).is_none());
    }
    let gone = progress.gone.get(&place).cloned().unwrap_or(BTreeSet::new());
    let taken: i64 =
        gone.into_iter().map(|(kind, index)| i64::from(room.things(kind)[index].cash(kind))).sum();
    Verdict { prizes: prizes(&trial(world, progress, (0, 0))), cash: room.cash() - taken, exits }
}

/// Where his feet go in a running jump each way, from the floor below a point.
pub fn arcs(world: &World, place: Place, at: Point) -> Vec<Point> {
    const LONGEST: usize = 150;
    let (mut start, mut feet) = (trial(world, Progress::new(place, MAX_ENERGY), at), Vec::new());
    for _ in 0..LONGEST {
        start.tick(Controls::default());
        if start.hero.on_ground {
            break;
        }
    }
    for run in [-1, 1] {
        let mut game = start.clone();
        game.hero.speed.0 = run * RUN_SPEED;
        for _ in 0..LONGEST {
            feet.push((game.hero.x + HERO_SIZE / 2, game.hero.y + HERO_SIZE - 1));
            game.tick(Controls { run, jump: true, ..Controls::default() });
            if game.hero.on_ground {
                break;
            }
        }
    }
    feet
}
