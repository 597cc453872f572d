//! What the mouse does in the room.

use std::rc::Rc;

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_editor::{Desk, holds};

use super::Editor;
use super::document::{self, Target};
use super::view::{ROOM, exit_area, handles, square};
use crate::files::room::{COORDINATE, Kind, MAX_COUNT, Movement, Side, Thing};
use crate::rules::HERO_SIZE;

const BLOCK: i32 = 20;
/// How far each way a new baddy roams.
const RANGE: i32 = 40;

type Point = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Move,
    Place(Kind),
    Exit,
}

/// What a held button is doing.
#[derive(Clone, Copy)]
pub enum Drag {
    /// Carrying the selection: where the pointer and its corner began, and whether it has moved.
    Carry(Point, Point, bool),
    /// Moving the selected baddy's top left (0) or bottom right (1) boundary.
    Bounds(usize),
    /// Laying things, the last of them here.
    Paint(Point),
    /// Drawing the selected exit out from this square of its edge.
    Stretch(i32),
    Erase(Kind),
}

fn clamped(coordinate: i32) -> i32 {
    coordinate.clamp(*COORDINATE.start(), *COORDINATE.end())
}

/// The part of a point that runs along a side.
fn along(side: Side, (x, y): Point) -> i32 {
    if side.step().0 == 0 { x } else { y }
}

impl Editor {
    /// Where a thing whose middle is wanted here has its top left corner. The grid follows the
    /// nearest block, since a room's blocks need not start from 0.
    pub(super) fn snapped(&self, size: i32, (x, y): Point) -> Point {
        if !self.grid {
            return (x - size / 2, y - size / 2);
        }
        let blocks = self.room().things(Kind::Block).iter().enumerate();
        let carried = |index| {
            matches!(self.drag, Some(Drag::Carry(..)))
                && self.selected == Some(Target::Thing(Kind::Block, index))
        };
        let others =
            blocks.filter(|(index, _)| !carried(*index)).map(|(_, block)| (block.x, block.y));
        let origin =
            others.min_by_key(|at| (at.0 + 10 - x).abs() + (at.1 + 10 - y).abs()).unwrap_or((0, 0));
        let (left, top) =
            (x - (x - origin.0).rem_euclid(BLOCK), y - (y - origin.1).rem_euclid(BLOCK));
        // A baddy stands on the foot of its square.
        let inset = (BLOCK - size) / 2;
        (left + inset, top + if size > BLOCK { BLOCK - size } else { inset })
    }

    /// The topmost thing at a point.
    pub(super) fn target_at(&self, (x, y): Point, only: Option<Kind>) -> Option<Target> {
        let (room, episode) = (self.room(), &self.history.now.episode);
        let thing = |kind: Kind| {
            let index =
                room.things(kind).iter().rposition(|thing| holds(square(kind, thing), x, y));
            index.map(|index| Target::Thing(kind, index))
        };
        if let Some(kind) = only {
            return thing(kind);
        }
        let exit = |side: Side| {
            let index = room.exits[side as usize]
                .iter()
                .position(|exit| holds(exit_area(side, exit), x, y));
            index.map(|index| Target::Exit(side, index))
        };
        let hero = Rect::new(episode.start_x, episode.start_y, HERO_SIZE, HERO_SIZE);
        let start = (episode.start == self.place && holds(hero, x, y)).then_some(Target::Start);
        let exit = Side::ALL.into_iter().find_map(exit);
        exit.or(start).or_else(|| {
            [Kind::Coin, Kind::Energy, Kind::Baddy, Kind::Block, Kind::Terrain]
                .into_iter()
                .find_map(thing)
        })
    }

    /// The top left corner of a target, and its size.
    fn corner(&self, target: Target) -> (Point, i32) {
        match target {
            Target::Thing(kind, index) => {
                let thing = &self.room().things(kind)[index];
                ((thing.x, thing.y), kind.size())
            }
            Target::Exit(side, index) => {
                let from = self.room().exits[side as usize][index].from;
                ((from, from), 0)
            }
            Target::Start => {
                ((self.history.now.episode.start_x, self.history.now.episode.start_y), HERO_SIZE)
            }
        }
    }

    /// Moves a target, and a baddy's boundaries with it.
    fn shift(&mut self, target: Target, by: Point) {
        match target {
            _ if by == (0, 0) => {}
            Target::Thing(kind, index) => {
                let thing = &mut self.room_mut().layers[kind as usize].things[index];
                (thing.x, thing.y) = (clamped(thing.x + by.0), clamped(thing.y + by.1));
                if kind == Kind::Baddy {
                    let bounds = thing.habits.bounds.iter_mut().zip([by.0, by.1, by.0, by.1]);
                    bounds.for_each(|(bound, by)| *bound = clamped(*bound + by));
                }
            }
            Target::Exit(side, index) => {
                let (exit, by) =
                    (&mut self.room_mut().exits[side as usize][index], along(side, by));
                (exit.from, exit.to) = (clamped(exit.from + by), clamped(exit.to + by));
            }
            Target::Start => {
                let episode = &mut self.history.now.episode;
                episode.start_x = (episode.start_x + by.0).clamp(0, ROOM.width - HERO_SIZE);
                episode.start_y = (episode.start_y + by.1).clamp(0, ROOM.height - HERO_SIZE);
            }
        }
    }

    pub(super) fn delete(&mut self, pc: &mut Pc, target: Option<Target>) {
        let (Some(target), Some(room)) = (target, self.history.now.rooms.get_mut(&self.place))
        else {
            return;
        };
        let packs = matches!(target, Target::Thing(Kind::Baddy | Kind::Terrain, _));
        let frames = |name: &str| {
            self.library.pack(pc, name).ok().filter(|_| packs).map_or(1, |all| all.len() as i32)
        };
        document::remove(Rc::make_mut(room), target, frames);
        self.selected = None;
    }

    pub(super) fn copy(&mut self) {
        if let Some(Target::Thing(kind, index)) = self.selected
            && self.room().things(kind).len() < MAX_COUNT as usize
        {
            let things = &mut self.room_mut().layers[kind as usize].things;
            let copy = Target::Thing(kind, things.len());
            things.push(things[index]);
            self.selected = Some(copy);
            self.shift(copy, (BLOCK, 0));
        }
    }

    /// Places the brush's thing, instead of any of its kind that is exactly there.
    fn lay(&mut self, pc: &mut Pc, kind: Kind, (x, y): Point) {
        let Some((name, model)) = self.brush(kind).map(|brush| (brush.name.clone(), brush.model))
        else {
            return;
        };
        let same_place =
            self.room().things(kind).iter().position(|thing| (thing.x, thing.y) == (x, y));
        self.delete(pc, same_place.map(|index| Target::Thing(kind, index)));
        let mut thing = Thing { x, y, ..model };
        if kind == Kind::Baddy {
            let (across, down) = match model.habits.movement {
                Movement::Still => (0, 0),
                Movement::Bounce => (RANGE, RANGE),
                Movement::Up | Movement::Down | Movement::UpAndDown => (0, RANGE),
                Movement::Left | Movement::Right | Movement::LeftAndRight => (RANGE, 0),
            };
            let (right, bottom) = (ROOM.width - kind.size(), ROOM.height - kind.size());
            thing.habits.bounds = [
                (x - across).max(0),
                (y - down).max(0),
                (x + across).min(right),
                (y + down).min(bottom),
            ];
        }
        let room = Rc::make_mut(self.history.now.rooms.entry(self.place).or_default());
        let packs = kind == Kind::Baddy;
        let frames = |name: &str| {
            self.library.pack(pc, name).ok().filter(|_| packs).map_or(1, |all| all.len() as i32)
        };
        self.selected =
            document::add(room, kind, &name, thing, frames).map(|index| Target::Thing(kind, index));
    }

    /// The left button has gone down in the room.
    fn grab(&mut self, pc: &mut Pc, at: Point) -> Option<Drag> {
        if let Some(Target::Thing(Kind::Baddy, index)) = self.selected {
            let corners = handles(&self.room().things(Kind::Baddy)[index]);
            if let Some(corner) = corners.iter().position(|&handle| holds(handle, at.0, at.1)) {
                return Some(Drag::Bounds(corner));
            }
        }
        match self.tool {
            Tool::Move => {
                self.selected = self.target_at(at, None);
                Some(Drag::Carry(at, self.corner(self.selected?).0, false))
            }
            Tool::Place(kind) => {
                let corner = self.snapped(kind.size(), at);
                self.lay(pc, kind, corner);
                (kind != Kind::Baddy).then_some(Drag::Paint(corner))
            }
            Tool::Exit => {
                let distances = [at.1, ROOM.height - at.1, at.0, ROOM.width - at.0];
                let side = Side::ALL.into_iter().min_by_key(|&side| distances[side as usize])?;
                let square = along(side, self.snapped(BLOCK, at));
                let exits = &mut self.room_mut().exits[side as usize];
                let index = Some(exits.len()).filter(|&count| count < MAX_COUNT as usize)?;
                exits.push(document::exit_between(square, square));
                self.selected = Some(Target::Exit(side, index));
                Some(Drag::Stretch(square))
            }
        }
    }

    fn pull(&mut self, pc: &mut Pc, drag: Drag, at: Point) -> Drag {
        match (drag, self.selected, self.tool) {
            // A click that wobbles only selects.
            (Drag::Carry(from, began, moved), Some(target), _)
                if moved || (at.0 - from.0).abs() + (at.1 - from.1).abs() > 3 =>
            {
                let ((now, size), by) = (self.corner(target), (at.0 - from.0, at.1 - from.1));
                let anchor = if size > BLOCK && self.grid { size - BLOCK / 2 } else { size / 2 };
                let goal = match size {
                    0 => (began.0 + by.0, began.1 + by.1),
                    _ => self.snapped(size, (began.0 + by.0 + size / 2, began.1 + by.1 + anchor)),
                };
                self.shift(target, (goal.0 - now.0, goal.1 - now.1));
                return Drag::Carry(from, began, true);
            }
            (Drag::Bounds(corner), Some(Target::Thing(kind, index)), _) => {
                let bounds = &mut self.room_mut().layers[kind as usize].things[index].habits.bounds;
                for (axis, at) in [at.0, at.1].into_iter().enumerate() {
                    match corner {
                        0 => bounds[axis] = at.min(bounds[axis + 2]),
                        _ => bounds[axis + 2] = (at + 1 - kind.size()).max(bounds[axis]),
                    }
                }
            }
            (Drag::Paint(last), _, Tool::Place(kind)) => {
                let corner = self.snapped(kind.size(), at);
                let (across, down) = (corner.0 - last.0, corner.1 - last.1);
                let steps = across.abs().max(down.abs()) / BLOCK;
                // A quick stroke passes several squares in a frame.
                for step in 1..=steps {
                    let middle = |last: i32, far: i32| last + far * step / steps + kind.size() / 2;
                    let corner =
                        self.snapped(kind.size(), (middle(last.0, across), middle(last.1, down)));
                    self.lay(pc, kind, corner);
                }
                return Drag::Paint(if steps > 0 { corner } else { last });
            }
            (Drag::Stretch(first), Some(Target::Exit(side, index)), _) => {
                let last = along(side, self.snapped(BLOCK, at));
                self.room_mut().exits[side as usize][index] = document::exit_between(first, last);
            }
            (Drag::Erase(kind @ (Kind::Block | Kind::Coin)), ..) => {
                self.delete(pc, self.target_at(at, Some(kind)))
            }
            _ => {}
        }
        drag
    }

    pub(super) fn use_tool(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let pointer = desk.pointer;
        let at = (pointer.x.min(ROOM.width - 1), pointer.y.min(ROOM.height - 1));
        if desk.over(ROOM) && pointer.left.pressed {
            self.drag = self.grab(pc, at);
        } else if desk.over(ROOM) && pointer.right.pressed {
            let target = self.target_at(at, None);
            self.delete(pc, target);
            self.drag = target.and_then(|target| match target {
                Target::Thing(kind, _) => Some(Drag::Erase(kind)),
                _ => None,
            });
        } else if let Some(drag) = self.drag {
            let drag = self.pull(pc, drag, at);
            self.drag = (pointer.left.held || pointer.right.held).then_some(drag);
        } else if let Some(target) = self.selected {
            self.shift(target, desk.arrows());
        }
    }
}
