//! The map of the rooms: going to one, and making, moving, copying and deleting them.

use std::rc::Rc;

use vhw::{Key, Pc};
use vhw_drivers::picture::Rect;
use vhw_editor::{Button, Desk};

use super::Editor;
use super::view::{ROOM, exit_area};
use crate::draw::{Ramp, money};
use crate::files::room::{Kind, Side};
use crate::files::{Place, Room};

/// What a click on the map does.
#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Go,
    Move,
    Copy,
    Delete,
}

const ERRANDS: [[Button<Errand>; 2]; 2] = [
    [
        (Errand::Go, "Go", Key::G, "Click a room to edit it, or a gap to make one"),
        (Errand::Move, "Move", Key::M, "Click where this room is to go; two change places"),
    ],
    [
        (Errand::Copy, "Copy", Key::C, "Click a gap to put a copy of this room there"),
        (Errand::Delete, "Delete", Key::Delete, "Click a room to delete it"),
    ],
];

impl Editor {
    /// Whether a place may be changed. If not, says why.
    fn is_editable(&self, pc: &mut Pc, desk: &mut Desk, place: Place) -> bool {
        if let Some(message) = self.home.unreadable.get(&place) {
            desk.tell(pc, "Unreadable room", &format!("{message}. The file is left as it is."));
        } else if !self.history.now.episode.holds(place) {
            desk.tell(pc, "Edge of the map", "Setup can make the map larger.");
        } else {
            return true;
        }
        false
    }

    /// Shows another room, after offering to make it if it is not there.
    pub(super) fn visit(&mut self, pc: &mut Pc, desk: &mut Desk, place: Place) {
        if !self.is_editable(pc, desk, place) {
            return;
        }
        if !self.history.now.rooms.contains_key(&place) {
            if desk.ask(pc, "Empty place", &format!("Make room {place}?"), &["Make it", "Cancel"])
                == 1
            {
                return;
            }
            let Room { tune, tune_length, background, .. } = Room::clone(self.room());
            let exits = Side::ALL.map(|side| {
                let next_door = self.history.now.rooms.get(&place.beyond(side));
                next_door.map_or(Vec::new(), |room| room.exits[side.opposite() as usize].clone())
            });
            let room = Room { tune, tune_length, background, exits, ..Room::default() };
            self.history.now.rooms.insert(place, Rc::new(room));
        }
        self.place = place;
        self.selected.clear();
    }

    /// Moves or copies the room on show to a place, or deletes the room there.
    fn rearrange(&mut self, pc: &Pc, errand: Errand, place: Place) -> Result<(), &'static str> {
        let (here, room, document) = (self.place, self.room().clone(), &mut self.history.now);
        let (there, start) = (document.rooms.get(&place).cloned(), &mut document.episode.start);
        let emptied = if errand == Errand::Delete {
            Some(place)
        } else {
            (errand == Errand::Move && there.is_none()).then_some(here)
        };
        let file = emptied.map(|place| self.home.opened.episode.room_file(place));
        match (errand, there) {
            _ if file.is_some_and(|file| pc.read_embedded_file(&file).is_ok()) => {
                return Err("That room comes with the game. Save as makes the episode your own.");
            }
            (Errand::Copy, Some(_)) => return Err("There is a room there already."),
            (Errand::Delete, _) if place == *start => {
                return Err("The episode starts in that room.");
            }
            (Errand::Delete, _) => self.place = if place == here { *start } else { here },
            (_, there) => {
                if errand == Errand::Move && [here, place].contains(start) {
                    *start = if *start == here { place } else { here };
                }
                document
                    .rooms
                    .extend(there.map(|room| (here, room)).into_iter().chain([(place, room)]));
                self.place = place;
            }
        }
        document.rooms.retain(|&place, _| Some(place) != emptied);
        self.selected.clear();
        self.history.settle();
        Ok(())
    }

    pub(super) fn map_dialog(&mut self, pc: &mut Pc, desk: &mut Desk) {
        while let Some((errand, place)) = self.ask_map(pc, desk) {
            if errand == Errand::Go {
                return self.visit(pc, desk, place);
            } else if self.is_editable(pc, desk, place)
                && let Err(cause) = self.rearrange(pc, errand, place)
            {
                desk.tell(pc, "Not done", cause);
            }
        }
    }

    /// Shows every room in miniature, and gives the place clicked.
    fn ask_map(&self, pc: &mut Pc, desk: &mut Desk) -> Option<(Errand, Place)> {
        let (rooms, episode, mut errand) =
            (&self.history.now.rooms, &self.history.now.episode, Errand::Go);
        let width = (290 / episode.columns).min(180 / episode.rows * 8 / 5).min(66);
        let height = width * 5 / 8;
        let size = ((width * episode.columns).max(240), height * episode.rows + 17);
        desk.window(pc, "Map", size, |desk, _, area| {
            let left = area.x + (area.width - width * episode.columns) / 2;
            for place in episode.places() {
                let cell = Rect::new(
                    left + (place.0 - 1) * width,
                    area.y + (place.1 - 1) * height,
                    width - 1,
                    height - 1,
                );
                let (color, about) = match rooms.get(&place) {
                    Some(room) => (desk.theme.ink, format!("{} {}", room.name, money(room.cash()))),
                    None if self.home.unreadable.contains_key(&place) => {
                        (desk.theme.alarm, "unreadable".into())
                    }
                    None => (desk.theme.face, "empty".into()),
                };
                desk.canvas.fill(cell, color);
                if place == self.place || desk.over(cell) {
                    let color =
                        if place == self.place { desk.theme.accent } else { desk.theme.white };
                    let rim = Rect::new(cell.x - 1, cell.y - 1, cell.width + 2, cell.height + 2);
                    desk.canvas.bevel(rim, color, color);
                }
                self.miniature(desk, place, cell);
                if desk.clicked(cell, &format!("Room {place}: {about}")) {
                    return Some(Some((errand, place)));
                }
            }
            for (x, buttons) in [area.x, area.right() - 84].into_iter().zip(&ERRANDS) {
                let first = Rect::new(x, area.bottom() - 13, 42, 13);
                let chosen = desk
                    .revision
                    .has_menu
                    .then(|| desk.commands(first, 2, buttons, |it| it == errand));
                errand = chosen.flatten().unwrap_or(errand);
            }
            desk.answers(area, &["Close"]).map(|_| None)
        })
    }

    /// An exit is green if the room beyond has a way back, yellow if not, and red if there is none.
    fn miniature(&self, desk: &mut Desk, place: Place, cell: Rect) {
        let Some(room) = self.history.now.rooms.get(&place) else { return };
        let mut paint = |area: Rect, least: i32, color: u8| {
            let span = |from: i32, length: i32, scale: i32, whole: i32| {
                let length = ((from + length) * scale / whole - from * scale / whole).max(least);
                ((from * scale / whole).min(scale - least), length)
            };
            let (x, width) = span(area.x, area.width, cell.width, ROOM.width);
            let (y, height) = span(area.y, area.height, cell.height, ROOM.height);
            desk.canvas.fill(Rect::new(cell.x + x, cell.y + y, width, height).within(cell), color);
        };
        for piece in room.things(Kind::Terrain) {
            paint(piece.area(Kind::Terrain), 1, Ramp::Steel.shade(1));
        }
        for block in room.things(Kind::Block) {
            paint(block.area(Kind::Block), 1, Ramp::Sand.shade(3));
        }
        for (kind, ramp) in
            [(Kind::Coin, Ramp::Yellow), (Kind::Energy, Ramp::Green), (Kind::Baddy, Ramp::Red)]
        {
            let inset = (kind.size() - 8) / 2;
            room.things(kind).iter().for_each(|it| {
                paint(Rect::new(it.x + inset, it.y + inset, 8, 8), 1, ramp.shade(4))
            });
        }
        for side in Side::ALL {
            let ramp = match self.history.now.beyond(place, side) {
                Some(room) if room.exits[side.opposite() as usize].is_empty() => Ramp::Yellow,
                Some(_) => Ramp::Green,
                None => Ramp::Red,
            };
            room.exits[side as usize]
                .iter()
                .for_each(|exit| paint(exit_area(side, exit), 2, ramp.shade(4)));
        }
    }
}
