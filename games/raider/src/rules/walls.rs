//! What the hero cannot pass: blocks, edges without an exit, and some terrain.

use vhw_drivers::mode13::SCREEN;
use vhw_drivers::picture::Rect;

use super::hero::{HERO_SIZE, body_at};
use super::overlap;
use crate::files::Place;
use crate::files::room::{Side, Thing};
use crate::files::terrain::Role;
use crate::world::{Level, World};

/// The places of the hero's top left corner at which he is wholly on the screen, less one.
const INSIDE: (i32, i32) = (SCREEN.width - HERO_SIZE, SCREEN.height - HERO_SIZE);

#[derive(Clone, Copy)]
pub struct Walls<'a> {
    level: &'a Level,
    /// The terrain that is there now, and where it is.
    pieces: &'a [(&'a Thing, Rect)],
    /// Whether there is a room beyond each side.
    neighbours: [bool; 4],
}

impl<'a> Walls<'a> {
    pub fn new(world: &'a World, place: Place) -> Walls<'a> {
        let neighbours = Side::ALL.map(|side| world.levels.contains_key(&place.beyond(side)));
        Walls { level: &world.levels[&place], pieces: &[], neighbours }
    }

    pub fn with(self, pieces: &'a [(&'a Thing, Rect)]) -> Walls<'a> {
        Walls { pieces, ..self }
    }

    /// The first piece with a role that an area touches.
    pub fn piece(&self, role: Role, area: Rect) -> Option<(&'a Thing, Rect)> {
        self.pieces.iter().copied().find(|(it, at)| it.piece.role == role && overlap(area, *at))
    }

    /// Whether the hero stands on something that he could jump through. If he is `dropping`,
    /// ledges and the tops of ladders let him by.
    pub fn bear(&self, x: i32, y: i32, dropping: bool) -> bool {
        self.pieces.iter().any(|(thing, at)| {
            let bears = match thing.piece.role {
                Role::Ledge | Role::Ladder => !dropping,
                role => matches!(role, Role::Crumbling | Role::Lift | Role::Blinking),
            };
            bears && at.y == y + HERO_SIZE && overlap(body_at(x, y + 1), *at)
        })
    }

    pub fn has_block_in(&self, area: Rect) -> bool {
        use Role::*;
        let is_solid = |role| matches!(role, Conveyor | Ice | Spring | Door | Toll | Gate | Bridge);
        self.level.solids.iter().any(|&solid| overlap(area, solid))
            || self.pieces.iter().any(|(it, at)| is_solid(it.piece.role) && overlap(area, *at))
    }

    /// Whether the hero cannot have his top left corner here.
    pub fn stop(&self, x: i32, y: i32) -> bool {
        let (along_x, along_y) = (x.clamp(0, INSIDE.0), y.clamp(0, INSIDE.1));
        let closed = |side: Side, along: i32| {
            let mut exits = self.level.room.exits[side as usize].iter();
            !(self.neighbours[side as usize]
                && exits.any(|exit| (exit.from..=exit.to).contains(&along)))
        };
        y < 0 && closed(Side::Up, along_x)
            || y > INSIDE.1 && closed(Side::Down, along_x)
            || x < 0 && closed(Side::Left, along_y)
            || x > INSIDE.0 && closed(Side::Right, along_y)
            || self.has_block_in(body_at(x, y))
    }

    /// The side through which the hero has gone, if he is half off the screen.
    pub fn crossed(x: i32, y: i32) -> Option<Side> {
        let beyond = [-y, y - INSIDE.1, -x, x - INSIDE.0];
        Side::ALL.into_iter().find(|&side| beyond[side as usize] >= HERO_SIZE / 2)
    }

    /// The nearest place on the screen that the hero can have. Upward wins a tie.
    pub fn nearest_free(&self, x: i32, y: i32) -> (i32, i32) {
        let (x, y) = (x.clamp(0, INSIDE.0), y.clamp(0, INSIDE.1));
        let ways = [(0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)];
        let places =
            (0..SCREEN.width).flat_map(|far| ways.map(|(i, j)| (x + i * far, y + j * far)));
        places
            .filter(|&(x, y)| (0..=INSIDE.0).contains(&x) && (0..=INSIDE.1).contains(&y))
            .find(|&(x, y)| !self.stop(x, y))
            .unwrap_or((x, y))
    }
}
