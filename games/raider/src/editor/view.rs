//! The room as the editor shows it.

use vhw::Pc;
use vhw_drivers::mode13;
use vhw_drivers::modex::SCREEN;
use vhw_drivers::picture::Rect;
use vhw_editor::Desk;

use super::document::Target;
use super::tools::{BLOCK, Drag, Tool};
use super::{Command, Editor};
use crate::draw::terrain::squares;
use crate::draw::{INK, Pose, Ramp};
use crate::files::Room;
use crate::files::pictures::Pictures;
use crate::files::room::{Exit, Kind, Side, Thing};
use crate::files::terrain::Role;
use crate::rules::HERO_SIZE;

pub const ROOM: Rect = mode13::SCREEN;

/// The strip of its edge that the hero can pass through.
pub fn exit_area(side: Side, exit: &Exit) -> Rect {
    const THICK: i32 = 5;
    let length = exit.to - exit.from + HERO_SIZE;
    match side {
        Side::Up => Rect::new(exit.from, 0, length, THICK),
        Side::Down => Rect::new(exit.from, ROOM.height - THICK, length, THICK),
        Side::Left => Rect::new(0, exit.from, THICK, length),
        Side::Right => Rect::new(ROOM.width - THICK, exit.from, THICK, length),
    }
}

/// All that a baddy's square can cover.
fn territory(baddy: &Thing) -> Rect {
    let ([left, top, right, bottom], size) = (baddy.habits.bounds, Kind::Baddy.size());
    Rect::new(
        left.min(right),
        top.min(bottom),
        (right - left).abs() + size,
        (bottom - top).abs() + size,
    )
}

/// The grips at the top left and bottom right of a baddy's territory, kept on the screen.
pub fn handles(baddy: &Thing) -> [Rect; 2] {
    let area = territory(baddy);
    [(area.x, area.y), (area.right() - 1, area.bottom() - 1)].map(|(x, y)| {
        Rect::new((x - 3).clamp(0, ROOM.width - 7), (y - 3).clamp(0, ROOM.height - 7), 7, 7)
    })
}

impl Editor {
    /// Paints the screen, and gives any command that was chosen.
    pub(super) fn paint(&mut self, pc: &mut Pc, desk: &mut Desk) -> Option<Command> {
        let room = self.room().clone();
        let fetched =
            self.fetched.take().filter(|(known, ..)| *known == room).unwrap_or_else(|| {
                let (pictures, faults) = self.library.pictures(pc, "", &room);
                (room, pictures, faults.into_iter().next().map(|fault| fault.cause))
            });
        self.paint_room(pc, desk, &fetched.0, &fetched.1);
        desk.canvas.clip = ROOM;
        self.paint_grid(desk);
        Side::ALL.into_iter().for_each(|side| self.paint_edge(desk, side));
        self.paint_advice(pc, desk);
        self.paint_hand(desk);
        desk.canvas.clip = SCREEN;
        self.fetched = Some(fetched);
        self.paint_bar(pc, desk)
    }

    pub(super) fn paint_room(
        &self,
        pc: &mut Pc,
        desk: &mut Desk,
        room: &Room,
        pictures: &Pictures,
    ) {
        desk.set_palette(pc, &pictures.backdrop.palette(&self.art.palette));
        desk.canvas.clip = ROOM;
        desk.canvas.backdrop(&pictures.backdrop.picture);
        for kind in [Kind::Terrain, Kind::Block, Kind::Coin, Kind::Energy, Kind::Baddy] {
            for thing in room.things(kind) {
                match pictures.sprite(kind, thing, desk.frame / 2) {
                    Some(sprite) => squares(thing, thing.area(kind))
                        .for_each(|(x, y)| desk.canvas.put(sprite.picture(), x, y)),
                    None => desk.canvas.dashes(thing.area(kind), [desk.theme.alarm, INK]),
                }
            }
        }
        let episode = &self.history.now.episode;
        if episode.start == self.place {
            desk.canvas.put(
                self.art.hero(Pose::Standing, 1).picture(),
                episode.start_x,
                episode.start_y,
            );
        }
        desk.canvas.clip = SCREEN;
    }

    /// A cross at each corner of the squares to which things keep.
    fn paint_grid(&self, desk: &mut Desk) {
        let (left, top) = self.square_at(desk.at());
        let lines = |at: i32, end: i32| (at.rem_euclid(BLOCK)..end).step_by(BLOCK as usize);
        for y in lines(top, ROOM.height).filter(|_| self.grid) {
            for x in lines(left, ROOM.width) {
                desk.canvas.fill(Rect::new(x - 1, y, 3, 1), desk.theme.light);
                desk.canvas.fill(Rect::new(x, y - 1, 1, 3), desk.theme.light);
                desk.canvas.fill(Rect::new(x, y, 1, 1), INK);
            }
        }
    }

    /// A side's exits. Outside them, in two pixels, is the edge of the room beyond: where it has
    /// blocks, and where exits.
    fn paint_edge(&self, desk: &mut Desk, side: Side) {
        let next_door = self.history.now.beyond(self.place, side);
        let color = if next_door.is_some() { Ramp::Green.shade(2) } else { desk.theme.alarm };
        for exit in &self.room().exits[side as usize] {
            desk.canvas.shade(exit_area(side, exit), |x, y, _| {
                if (x + y) / 3 % 2 == 0 { color } else { INK }
            });
        }
        let (Some(room), (across, down)) = (next_door, side.step()) else { return };
        let seen = |area: Rect| area.moved(across * (ROOM.width - 2), down * (ROOM.height - 2));
        desk.canvas.fill(seen(ROOM), INK);
        for block in room.things(Kind::Block) {
            desk.canvas.fill(seen(block.area(Kind::Block).within(ROOM)), Ramp::Sand.shade(4));
        }
        for exit in &room.exits[side.opposite() as usize] {
            desk.canvas.fill(seen(exit_area(side.opposite(), exit)), Ramp::Green.shade(4));
        }
    }

    /// The selection, and what a click would place.
    fn paint_hand(&self, desk: &mut Desk) {
        let theme = desk.theme;
        if let (Tool::Place(kind), true, None) = (self.tool, desk.over(ROOM), self.drag)
            && let Some(brush) = self.brushes.current(kind)
        {
            let ((x, y), picture) = (self.snapped(kind.size(), desk.at()), brush.sprite.picture());
            let ghost = |i: i32, j: i32| {
                Some(picture.get(i - x, j - y)).filter(|&c| c != 0 && (i + j) % 2 == 0)
            };
            desk.canvas.shade(Rect::new(x, y, picture.width(), picture.height()), |i, j, below| {
                ghost(i, j).unwrap_or(below)
            });
        }
        self.selected
            .iter()
            .for_each(|&target| desk.canvas.dashes(self.area(target), [theme.white, INK]));
        if let Some(Drag::Box(from, to)) = self.drag {
            desk.canvas.dashes(self.boxed(from, to), [theme.accent, INK]);
        }
        match self.selected[..] {
            [Target::Thing(Kind::Baddy, index)] => {
                let baddy = &self.room().things(Kind::Baddy)[index];
                desk.canvas.dashes(territory(baddy), [theme.accent, INK]);
                for handle in handles(baddy) {
                    desk.canvas.fill(handle, theme.accent);
                    desk.canvas.bevel(handle, INK, INK);
                }
            }
            [Target::Thing(Kind::Terrain, index)] => {
                let lift = &self.room().things(Kind::Terrain)[index];
                if let (Role::Lift, [across, down, ..]) = (lift.piece.role, lift.piece.settings) {
                    desk.canvas
                        .dashes(lift.area(Kind::Terrain).moved(across, down), [theme.accent, INK]);
                }
            }
            _ => {}
        }
    }
}
