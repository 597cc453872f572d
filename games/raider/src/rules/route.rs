//! A search for the keys that reach something in the present room. It plays the rules themselves,
//! so what it finds can be done. It needs nothing but a [`Game`].

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use vhw_drivers::mode13::SCREEN;
use vhw_drivers::picture::Rect;

use super::{Controls, Ending, Game, middle, overlap};
use crate::files::room::{Kind, Side};
use crate::files::terrain::Role;

/// The frames for which each choice of keys is held, and twice that in water.
const HOLD: usize = 4;
/// The searches to try in turn: how many frames of detour are worth one point of energy, and
/// whether waiting is a way to get somewhere.
const TEMPERS: [(i32, bool); 3] = [(10, true), (3, false), (1, true)];
/// A search gives up after this many steps.
const PATIENCE: usize = 200_000;
/// The side of a square of the [`Field`].
const CELL: i32 = 10;
const CELLS: (i32, i32) = (SCREEN.width / CELL, SCREEN.height / CELL);

/// Called for each move that a search tries, so that its caller can show that it is alive.
pub type Pulse<'a> = &'a mut dyn FnMut();

/// How far each place is from a goal, going round what is solid but with no regard to gravity.
struct Field(Vec<i32>);

impl Field {
    fn new(game: &Game, goals: &[Rect]) -> Field {
        let cell = |at: i32| Rect::new(at % CELLS.0 * CELL, at / CELLS.0 * CELL, CELL, CELL);
        let mut shut = game.pieces_near(SCREEN);
        shut.retain(|it| !matches!(it.0.piece.role, Role::Gate | Role::Bridge));
        let mut far = vec![i32::MAX; (CELLS.0 * CELLS.1) as usize];
        let starts =
            (0..CELLS.0 * CELLS.1).filter(|&at| goals.iter().any(|&it| overlap(it, cell(at))));
        let mut queue: VecDeque<_> = starts.map(|at| (at, 1)).collect();
        while let Some((at, distance)) = queue.pop_front() {
            let is_solid = || distance > 1 && game.walls.with(&shut).has_block_in(cell(at));
            if far[at as usize] != i32::MAX || is_solid() {
                continue;
            }
            far[at as usize] = distance;
            let beside =
                Side::ALL.map(Side::step).map(|(i, j)| (at % CELLS.0 + i, at / CELLS.0 + j));
            let inside =
                beside.iter().filter(|(x, y)| (0..CELLS.0).contains(x) && (0..CELLS.1).contains(y));
            queue.extend(inside.map(|(x, y)| (y * CELLS.0 + x, distance + CELL)));
        }
        Field(far)
    }

    fn at(&self, (x, y): (i32, i32)) -> i32 {
        let (x, y) = ((x / CELL).clamp(0, CELLS.0 - 1), (y / CELL).clamp(0, CELLS.1 - 1));
        self.0[(y * CELLS.0 + x) as usize].min(2000)
    }
}

fn is_steady(game: &Game) -> bool {
    game.hero.on_ground || game.hero.climbing || game.hero.swimming
}

/// How many of the room's things, other than baddies, are gone.
fn taken(game: &Game) -> usize {
    game.progress.gone[&game.progress.place].iter().filter(|it| it.0 != Kind::Baddy).count()
}

/// The keys that are worth trying.
fn choices(game: &Game) -> Vec<Controls> {
    let (hero, still) = (game.hero, Controls { shoot: true, ..Controls::default() });
    let mut holds = vec![still];
    if is_steady(game) || hero.jump_held && hero.speed.1 < 0 {
        holds.push(Controls { jump: true, ..still });
    }
    if game.is_at_ladder() {
        holds.push(Controls { climb: -1, ..still });
    }
    let sinks = |role| matches!(role, Role::Ladder | Role::Ledge | Role::Water | Role::Draught);
    if game.pieces().any(|it| sinks(it.1.piece.role) && overlap(hero.soles(), it.2)) {
        holds.push(Controls { climb: 1, ..still });
    }
    holds.into_iter().flat_map(|hold| [0, 1, -1].map(|run| Controls { run, ..hold })).collect()
}

/// Plays cheap keys until `done`, without leaving the room or ending the game before then. `goals`
/// are where that is likely to be. Gives the keys, a frame at a time.
fn search(
    game: &mut Game,
    goals: &[Rect],
    pulse: Pulse,
    done: impl Fn(&Game) -> bool,
) -> Option<Vec<Controls>> {
    let field = Field::new(game, goals);
    // One who cannot be hurt needs no caution, and waits only for what comes and goes.
    let comes = |role| matches!(role, Role::Lift | Role::Blinking | Role::Crumbling);
    let is_timed = game.level.room.things(Kind::Terrain).iter().any(|it| comes(it.piece.role))
        || game.baddies.iter().any(|it| game.thing(Kind::Baddy, it.index).cash(Kind::Baddy) > 0);
    let tempers = if game.progress.cheated { 1..2 + usize::from(is_timed) } else { 0..3 };
    TEMPERS[tempers].iter().find_map(|&temper| search_by(game, &field, temper, pulse, &done))
}

fn search_by(
    game: &mut Game,
    field: &Field,
    (caution, waits): (i32, bool),
    pulse: Pulse,
    done: impl Fn(&Game) -> bool,
) -> Option<Vec<Controls>> {
    let has_ice = game.pieces().any(|it| it.1.piece.role == Role::Ice);
    let mut steps = vec![(0, Controls::default(), 0)];
    let mut games = BTreeMap::from([(0, game.clone())]);
    let (mut queue, mut costs) = (BinaryHeap::from([Reverse((0, 0, 0))]), BTreeMap::new());
    while let Some(Reverse((_, cost, at))) = queue.pop().filter(|_| steps.len() < PATIENCE) {
        let from = games.remove(&at)?;
        if done(&from) {
            let trail = std::iter::successors(Some(at), |&at| (at > 0).then(|| steps[at].0));
            let mut keys: Vec<_> = trail.flat_map(|at| vec![steps[at].1; steps[at].2]).collect();
            keys.reverse();
            *game = from;
            return Some(keys);
        }
        for controls in choices(&from) {
            pulse();
            let (mut next, mut frames) = (from.clone(), 0);
            while frames < HOLD << u8::from(from.hero.swimming) && next.ending().is_none() {
                next.tick(controls);
                frames += 1;
            }
            let (hero, is_done) = (next.hero, done(&next));
            let lost = (from.progress.energy - next.progress.energy).max(0);
            let cost = cost + frames as i32 + caution * lost;
            // The height of a jump hangs on its exact speed.
            let rise = if controls.jump && !hero.swimming {
                hero.speed.1
            } else {
                hero.speed.1.div_euclid(if hero.swimming { 180 } else { 360 })
            };
            // Standing still for a while lets a baddy go by, or a lift come.
            let waited = if hero.on_ground && hero.speed.0 == 0 {
                next.room_frames / 4 % 160
            } else {
                next.room_frames / 48 % 6
            };
            let roused = next.baddies.iter().filter(|baddy| baddy.roused > 0).count();
            let timer = next.terrain.timer.map(|timer| timer.1 / 70);
            let place =
                if is_steady(&next) { (hero.x / 3, hero.y / 3) } else { (hero.x / 5, hero.y / 5) };
            // Where he gathers speed slowly, a step must still lead to a new state.
            let grain = match () {
                _ if hero.on_ground && has_ice => 30,
                _ if hero.swimming => 100,
                _ => 150,
            };
            let stance = (controls.jump, hero.on_ground, hero.climbing, next.mercy > 0);
            let state = (
                place,
                hero.speed.0.div_euclid(grain),
                rise,
                stance,
                waits.then_some(waited),
                roused,
                timer,
            );
            let goes_on = next.progress.place == game.progress.place && next.ending().is_none();
            if is_done || goes_on && costs.get(&state).is_none_or(|&known| cost + 100 < known) {
                costs.insert(state, cost);
                let is_near = is_done || taken(&next) > taken(game);
                let left = if is_near { 0 } else { field.at(middle(hero.body())) };
                queue.push(Reverse((
                    cost + 2 * left - 200 * i32::from(is_done),
                    cost,
                    steps.len(),
                )));
                games.insert(steps.len(), next);
                steps.push((at, controls, frames));
            }
        }
    }
    None
}

/// Where each thing is that is still to be had in the room: items, keys, switches that stay on,
/// locks that he can open and baddies that hold cash. A baddy counts once for each hit that it needs.
pub fn prizes(game: &Game) -> Vec<Rect> {
    let mut prizes: Vec<Rect> =
        game.items.iter().map(|&(kind, at)| game.thing(kind, at).area(kind)).collect();
    for (_, thing, area) in game.pieces() {
        let [first, ticks, ..] = thing.piece.settings;
        let is_prize = match thing.piece.role {
            Role::Key => true,
            Role::Switch => ticks == 0 && !game.is_live(first),
            Role::Door => game.terrain.keys[first as usize - 1] > 0,
            Role::Toll => game.progress.cash >= first,
            _ => false,
        };
        prizes.extend(is_prize.then_some(area));
    }
    for baddy in &game.baddies {
        let thing = game.thing(Kind::Baddy, baddy.index);
        let hits = (thing.wits.armour + 1 - baddy.wounds) as usize;
        prizes.extend(vec![game.body(baddy); if thing.cash(Kind::Baddy) > 0 { hits } else { 0 }]);
    }
    prizes
}

/// Takes any one of the [`prizes`], and comes to rest. The game is unchanged if it cannot.
pub fn take_a_prize(game: &mut Game, pulse: Pulse) -> Option<Vec<Controls>> {
    let worth = |game: &Game| {
        let gone = game.progress.gone[&game.progress.place].iter();
        let counts = |&&(kind, at): &&(Kind, usize)| {
            kind != Kind::Baddy || game.thing(kind, at).cash(kind) > 0
        };
        let rich =
            game.baddies.iter().filter(|it| game.thing(Kind::Baddy, it.index).wits.bounty > 0);
        (gone.filter(counts).count(), rich.map(|baddy| baddy.wounds).sum::<i32>())
    };
    let (place, before) = (game.progress.place, worth(game));
    search(game, &prizes(game), pulse, |now| {
        now.ending() == Some(Ending::Won)
            || now.progress.place == place
                && now.progress.energy > 0
                && is_steady(now)
                && worth(now) > before
    })
}

/// Leaves by one side. The game is unchanged if he cannot.
pub fn leave(game: &mut Game, side: Side, pulse: Pulse) -> Option<Vec<Controls>> {
    let place = game.progress.place.beyond(side);
    let exits = game.level.room.exits[side as usize].iter().map(|exit| {
        let (from, length) = (exit.from + 4, exit.to - exit.from + 12);
        match side {
            Side::Up => Rect::new(from, 0, length, 1),
            Side::Down => Rect::new(from, SCREEN.height - 1, length, 1),
            Side::Left => Rect::new(0, from, 1, length),
            Side::Right => Rect::new(SCREEN.width - 1, from, 1, length),
        }
    });
    search(game, &Vec::from_iter(exits), pulse, |now| now.progress.place == place)
}
