//! What the mouse does in the room.

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_editor::{Desk, holds};
use vhw_shell::Point;

use super::Editor;
use super::document::{self, Clip, Target};
use super::view::{ROOM, handles};
use crate::files::room::{Kind, MAX_COUNT, Movement, Side, Thing};
use crate::rules::HERO_SIZE;

pub const BLOCK: i32 = 20;
/// How far each way a new baddy roams.
const RANGE: i32 = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Move,
    Place(Kind),
    Exit,
    /// The eyedropper.
    Pick,
}

/// What a held button is doing.
#[derive(Clone, Copy)]
pub enum Drag {
    /// Carrying the selection by one of its targets: where the pointer and that one's corner began,
    /// and whether it has moved.
    Carry(Target, Point, Point, bool),
    /// Moving the selected baddy's top left (0) or bottom right (1) boundary.
    Bounds(usize),
    /// Laying things, the last of them here.
    Paint(Point),
    /// Drawing out a rectangle to select or to fill, between these points.
    Box(Point, Point),
    /// Drawing the selected exit out from this square of its edge.
    Stretch(i32),
    Erase(Kind),
}

/// The part of a point that runs along a side.
pub fn along(side: Side, (x, y): Point) -> i32 {
    if side.step().0 == 0 { x } else { y }
}

fn spanning(one: Point, other: Point, size: i32) -> Rect {
    Rect::new(
        one.0.min(other.0),
        one.1.min(other.1),
        (one.0 - other.0).abs() + size,
        (one.1 - other.1).abs() + size,
    )
}

fn in_room((x, y): Point) -> Point {
    (x.min(ROOM.width - 1), y.min(ROOM.height - 1))
}

impl Editor {
    /// The corner of the grid's square that holds a point. The grid follows the nearest block,
    /// since a room's blocks need not start from 0.
    pub(super) fn square_at(&self, (x, y): Point) -> Point {
        let is_carrying = matches!(self.drag, Some(Drag::Carry(..)));
        let carried =
            |index| is_carrying && self.selected.contains(&Target::Thing(Kind::Block, index));
        let blocks = self.room().things(Kind::Block).iter().enumerate();
        let others =
            blocks.filter(|(index, _)| !carried(*index)).map(|(_, block)| (block.x, block.y));
        let origin =
            others.min_by_key(|at| (at.0 + 10 - x).abs() + (at.1 + 10 - y).abs()).unwrap_or((0, 0));
        (x - (x - origin.0).rem_euclid(BLOCK), y - (y - origin.1).rem_euclid(BLOCK))
    }

    /// Where a thing whose middle is wanted here has its top left corner.
    pub(super) fn snapped(&self, size: i32, (x, y): Point) -> Point {
        if !self.grid {
            return (x - size / 2, y - size / 2);
        }
        let ((left, top), inset) = (self.square_at((x, y)), (BLOCK - size) / 2);
        // A baddy stands on the foot of its square.
        (left + inset, top + if size > BLOCK { BLOCK - size } else { inset })
    }

    /// The rectangle that is being drawn out: whole squares, if it is to be filled.
    pub(super) fn boxed(&self, from: Point, to: Point) -> Rect {
        if self.tool == Tool::Move {
            return spanning(from, to, 1);
        }
        let (x, y) = self.snapped(BLOCK, from);
        spanning(
            (x, y),
            (to.0 - (to.0 - x).rem_euclid(BLOCK), to.1 - (to.1 - y).rem_euclid(BLOCK)),
            BLOCK,
        )
    }

    /// The top left corner of a target, and its size.
    fn corner(&self, target: Target) -> (Point, i32) {
        let Rect { x, y, .. } = self.area(target);
        match target {
            Target::Thing(kind, _) => ((x, y), kind.size()),
            Target::Exit(side, _) => ((along(side, (x, y)), along(side, (x, y))), 0),
            Target::Start => ((x, y), HERO_SIZE),
        }
    }

    /// Places the brush's thing, instead of any like it that is exactly there.
    fn lay(&mut self, pc: &mut Pc, kind: Kind, (x, y): Point, span: [i32; 2]) {
        let Some(mut clip) = self.brushes.current(kind).map(|brush| brush.clip.clone()) else {
            return;
        };
        let is_there = |it: &Thing| (it.x, it.y, it.piece.role) == (x, y, clip.thing.piece.role);
        let same_place = self.room().things(kind).iter().position(is_there);
        self.delete(pc, same_place.map(|index| Target::Thing(kind, index)));
        let thing = &mut clip.thing;
        (thing.x, thing.y, thing.piece.span) = (x, y, span);
        if kind == Kind::Baddy {
            let (across, down) = match thing.habits.movement {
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
        self.selected = Vec::from_iter(self.add(pc, &clip));
    }

    /// Takes up the brush of the thing at a point, with that thing's values.
    pub(super) fn pick(&mut self, pc: &mut Pc, at: Point) {
        self.tool = Tool::Pick;
        if let Some(Target::Thing(kind, index)) = self.target_at(at, None)
            && let Some(clip) = Clip::of(self.room(), kind, index)
            && let Some(brush) = self.brushes.brush_for(pc, &mut self.library, clip.clone())
        {
            self.brushes.of_kind[kind as usize][brush].clip = clip;
            (self.brushes.chosen[kind as usize], self.tool) = (brush, Tool::Place(kind));
        }
    }

    /// The left button has gone down in the room.
    fn grab(&mut self, pc: &mut Pc, desk: &Desk, at: Point) -> Option<Drag> {
        if let [Target::Thing(Kind::Baddy, index)] = self.selected[..] {
            let corners = handles(&self.room().things(Kind::Baddy)[index]);
            if let Some(corner) = corners.iter().position(|&handle| holds(handle, at.0, at.1)) {
                return Some(Drag::Bounds(corner));
            }
        }
        match self.tool {
            Tool::Move => {
                let target = self.target_at(at, None);
                match target.and_then(|target| self.selected.iter().position(|&it| it == target)) {
                    Some(index) if desk.shift() => _ = self.selected.remove(index),
                    Some(_) => {}
                    None if desk.shift() => self.selected.extend(target),
                    None => self.selected = Vec::from_iter(target),
                }
                match target.filter(|_| !desk.shift()) {
                    Some(target) => Some(Drag::Carry(target, at, self.corner(target).0, false)),
                    None => desk.revision.has_menu.then_some(Drag::Box(at, at)),
                }
            }
            Tool::Pick => {
                self.pick(pc, at);
                None
            }
            Tool::Place(kind)
                if kind == Kind::Terrain || kind != Kind::Baddy && self.boxes != desk.shift() =>
            {
                Some(Drag::Box(at, at))
            }
            Tool::Place(kind) => {
                let corner = self.snapped(kind.size(), at);
                self.lay(pc, kind, corner, [1, 1]);
                (kind != Kind::Baddy).then_some(Drag::Paint(corner))
            }
            Tool::Exit => {
                let distances = [at.1, ROOM.height - at.1, at.0, ROOM.width - at.0];
                let side = Side::ALL.into_iter().min_by_key(|&side| distances[side as usize])?;
                let square = along(side, self.snapped(BLOCK, at));
                let exits = &mut self.room_mut().exits[side as usize];
                let index = Some(exits.len()).filter(|&count| count < MAX_COUNT as usize)?;
                exits.push(document::exit_between(square, square));
                self.selected = vec![Target::Exit(side, index)];
                Some(Drag::Stretch(square))
            }
        }
    }

    fn pull(&mut self, pc: &mut Pc, desk: &Desk, drag: Drag, at: Point) -> Drag {
        match (drag, self.selected.first().copied(), self.tool) {
            // A click that wobbles only selects.
            (Drag::Carry(target, from, began, moved), ..)
                if moved || (at.0 - from.0).abs() + (at.1 - from.1).abs() > 3 =>
            {
                let ((now, size), by) = (self.corner(target), (at.0 - from.0, at.1 - from.1));
                let anchor = if size > BLOCK && self.grid { size - BLOCK / 2 } else { size / 2 };
                let goal = match size {
                    0 => (began.0 + by.0, began.1 + by.1),
                    _ => self.snapped(size, (began.0 + by.0 + size / 2, began.1 + by.1 + anchor)),
                };
                self.shift((goal.0 - now.0, goal.1 - now.1));
                return Drag::Carry(target, from, began, true);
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
                    self.lay(pc, kind, corner, [1, 1]);
                }
                return Drag::Paint(if steps > 0 { corner } else { last });
            }
            (Drag::Box(from, _), ..) if desk.is_busy() => return Drag::Box(from, at),
            (Drag::Box(from, _), _, Tool::Place(kind)) => self.fill(pc, kind, self.boxed(from, at)),
            (Drag::Box(from, _), ..) if from != at => self.select_in(self.boxed(from, at)),
            (Drag::Stretch(first), Some(Target::Exit(side, index)), _) => {
                let last = along(side, self.snapped(BLOCK, at));
                self.room_mut().exits[side as usize][index] = document::exit_between(first, last);
            }
            (Drag::Erase(kind @ (Kind::Block | Kind::Coin)), ..) => {
                for point in desk.trail() {
                    self.delete(pc, self.target_at(in_room(point), Some(kind)));
                }
            }
            _ => {}
        }
        drag
    }

    /// With one piece of terrain, or a thing in each square.
    fn fill(&mut self, pc: &mut Pc, kind: Kind, area: Rect) {
        let (span, inset) = ([area.width / BLOCK, area.height / BLOCK], (BLOCK - kind.size()) / 2);
        if kind == Kind::Terrain {
            // A picture that is larger than a square is not repeated.
            let picture = self.brushes.current(kind).map(|brush| brush.sprite.picture());
            let is_large = picture.is_some_and(|it| it.width().max(it.height()) > BLOCK);
            let span = if is_large { [1, 1] } else { [span[0].min(16), span[1].min(10)] };
            return self.lay(pc, kind, (area.x, area.y), span);
        }
        for at in 0..span[0] * span[1] {
            let corner =
                (area.x + at % span[0] * BLOCK + inset, area.y + at / span[0] * BLOCK + inset);
            self.lay(pc, kind, corner, [1, 1]);
        }
    }

    pub(super) fn use_tool(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let at = in_room(desk.at());
        if desk.over(ROOM) && desk.pointer.left.pressed {
            self.drag = self.grab(pc, desk, at);
        } else if desk.over(ROOM) && desk.pointer.right.pressed {
            let target = self.target_at(at, None);
            self.delete(pc, target);
            self.drag = target.and_then(|target| match target {
                Target::Thing(kind, _) => Some(Drag::Erase(kind)),
                _ => None,
            });
        } else if let Some(drag) = self.drag {
            let drag = self.pull(pc, desk, drag, at);
            self.drag = desk.is_busy().then_some(drag);
        } else {
            self.shift(desk.arrows());
        }
    }
}
