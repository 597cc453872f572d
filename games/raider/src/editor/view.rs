//! The editor's screen: the room, and the bar of tools under it.

use vhw::{Key, Pc};
use vhw_drivers::mode13;
use vhw_drivers::picture::Rect;
use vhw_editor::Desk;

use super::document::Target;
use super::tools::Tool;
use super::{Command, Editor};
use crate::draw::{INK, Pose, Ramp, money};
use crate::files::pictures::Pictures;
use crate::files::room::{Exit, Kind, Side, Thing};
use crate::rules::HERO_SIZE;

pub const ROOM: Rect = mode13::SCREEN;
const BAR: Rect = Rect::new(0, 200, 320, 31);
/// Under the tools: what the one in use needs.
const TRAY: Rect = Rect::new(0, 211, 186, 20);
const BRUSHES_SHOWN: usize = 8;

type Button = (Command, &'static str, Key, &'static str);

const TOOLS: [Button; 6] = [
    (Command::Use(Tool::Move), "Move", Key::Digit1, "Select and drag things"),
    (
        Command::Use(Tool::Place(Kind::Block)),
        "Block",
        Key::Digit2,
        "Lay blocks; the right button deletes",
    ),
    (
        Command::Use(Tool::Place(Kind::Coin)),
        "Cash",
        Key::Digit3,
        "Lay cash; the right button deletes",
    ),
    (
        Command::Use(Tool::Place(Kind::Energy)),
        "Food",
        Key::Digit4,
        "Lay energy; the right button deletes",
    ),
    (
        Command::Use(Tool::Place(Kind::Baddy)),
        "Baddy",
        Key::Digit5,
        "Place baddies; the right button deletes",
    ),
    (Command::Use(Tool::Exit), "Exit", Key::Digit6, "Drag along an edge to open it"),
];
const COMMANDS: [Button; 12] = [
    (Command::Room, "Room", Key::R, "Its name, background and tune"),
    (Command::Map, "Map", Key::M, "Go to another room, or make one"),
    (Command::Episode, "Setup", Key::E, "The episode's size, energy and quota"),
    (Command::Sprites, "Sprite", Key::D, "Draw sprites and animations"),
    (Command::Fields, "Fields", Key::F, "Every value of what is selected"),
    (Command::Grid, "Grid", Key::G, "Keep to the blocks' squares"),
    (Command::Undo, "Undo", Key::Z, "Take back a change"),
    (Command::Redo, "Redo", Key::Y, "Make it again"),
    (Command::Test, "Test", Key::T, "Play now; by the key, from the pointer"),
    (Command::Save, "Save", Key::S, "Save every room that has changed"),
    (Command::Help, "Help", Key::F1, "How to use the editor"),
    (Command::Quit, "Quit", Key::Esc, "Leave the editor"),
];
const MOVE_TRAY: [Button; 3] = [
    (Command::Copy, "Copy", Key::C, "Make another of what is selected"),
    (Command::Delete, "Delete", Key::Delete, "Delete what is selected"),
    (Command::StartHere, "Start here", Key::H, "Begin the episode in this room"),
];
const CROSSINGS: [Button; 4] = [
    (Command::Cross(Side::Left), "< Left", Key::Home, "Go to the room on the left"),
    (Command::Cross(Side::Up), "Up", Key::PageUp, "Go to the room above"),
    (Command::Cross(Side::Down), "Down", Key::PageDown, "Go to the room below"),
    (Command::Cross(Side::Right), "Right >", Key::End, "Go to the room on the right"),
];

pub fn square(kind: Kind, thing: &Thing) -> Rect {
    thing.area(kind)
}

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
        desk.set_palette(pc, &fetched.1.backdrop.palette(&self.art.palette));
        desk.canvas.clip = ROOM;
        self.paint_room(desk, &fetched.1);
        self.paint_marks(desk);
        desk.canvas.clip = vhw_drivers::modex::SCREEN;
        let command = self.paint_bar(desk);
        let mark = if self.history.is_unsaved() { "*" } else { "" };
        let pointer = if desk.over(ROOM) {
            format!("{},{}  ", desk.pointer.x, desk.pointer.y)
        } else {
            String::new()
        };
        let news = fetched
            .2
            .clone()
            .filter(|_| self.selected.is_none())
            .unwrap_or_else(|| self.description());
        desk.status(&news, &format!("{pointer}Room {}{mark}", self.place));
        self.fetched = Some(fetched);
        command
    }

    fn paint_room(&self, desk: &mut Desk, pictures: &Pictures) {
        desk.canvas.backdrop(&pictures.backdrop.picture);
        for kind in [Kind::Terrain, Kind::Block, Kind::Coin, Kind::Energy, Kind::Baddy] {
            for thing in self.room().things(kind) {
                match pictures.sprite(kind, thing, desk.frame / 2) {
                    Some(sprite) => {
                        for (x, y) in crate::draw::terrain::squares(thing, square(kind, thing)) {
                            desk.canvas.put(sprite.picture(), x, y);
                        }
                    }
                    None => desk.canvas.dashes(square(kind, thing), [desk.theme.alarm, INK]),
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
    }

    /// The exits, the selection, and what a click would place.
    fn paint_marks(&self, desk: &mut Desk) {
        let (room, theme, document) = (self.room(), desk.theme, &self.history.now);
        for side in Side::ALL {
            let beyond = self.place.beyond(side);
            let leads_on = document.episode.holds(beyond) && document.rooms.contains_key(&beyond);
            let color = if leads_on { Ramp::Green.shade(2) } else { theme.alarm };
            for exit in &room.exits[side as usize] {
                desk.canvas.shade(exit_area(side, exit), |x, y, _| {
                    if (x + y) / 3 % 2 == 0 { color } else { INK }
                });
            }
        }
        if let (Tool::Place(kind), true, None) = (self.tool, desk.over(ROOM), self.drag)
            && let Some(brush) = self.brush(kind)
        {
            let (x, y) = self.snapped(kind.size(), (desk.pointer.x, desk.pointer.y));
            let (area, picture) =
                (Rect::new(x, y, kind.size(), kind.size()), brush.sprite.picture());
            let ghost = |i: i32, j: i32| {
                Some(picture.get(i - x, j - y)).filter(|&c| c != 0 && (i + j) % 2 == 0)
            };
            desk.canvas.shade(area, |i, j, below| ghost(i, j).unwrap_or(below));
        }
        let area = match self.selected {
            Some(Target::Thing(kind, index)) => square(kind, &room.things(kind)[index]),
            Some(Target::Exit(side, index)) => exit_area(side, &room.exits[side as usize][index]),
            Some(Target::Start) => {
                Rect::new(document.episode.start_x, document.episode.start_y, HERO_SIZE, HERO_SIZE)
            }
            None => return,
        };
        desk.canvas.dashes(area, [theme.white, INK]);
        if let Some(Target::Thing(Kind::Baddy, index)) = self.selected {
            let baddy = &room.things(Kind::Baddy)[index];
            desk.canvas.dashes(territory(baddy), [theme.accent, INK]);
            for handle in handles(baddy) {
                desk.canvas.fill(handle, theme.accent);
                desk.canvas.bevel(handle, INK, INK);
            }
        }
    }

    fn paint_bar(&mut self, desk: &mut Desk) -> Option<Command> {
        desk.panel(BAR);
        let is_on =
            |command| command == Command::Use(self.tool) || command == Command::Grid && self.grid;
        let tool = desk.commands(Rect::new(0, BAR.y, 31, 11), 6, &TOOLS, is_on);
        let command = desk.commands(Rect::new(188, BAR.y + 1, 33, 10), 4, &COMMANDS, is_on);
        let from_tray = match self.tool {
            Tool::Place(kind) => {
                self.paint_brushes(desk, kind);
                // The tray's keys work whatever it shows.
                MOVE_TRAY
                    .iter()
                    .chain(&CROSSINGS)
                    .find(|button| desk.keys.pressed(button.2))
                    .map(|button| button.0)
            }
            Tool::Move | Tool::Exit => {
                let crossing =
                    desk.commands(Rect::new(1, TRAY.y + 10, 46, 10), 4, &CROSSINGS, is_on);
                desk.commands(Rect::new(0, TRAY.y, 62, 10), 3, &MOVE_TRAY, is_on).or(crossing)
            }
        };
        tool.or(command).or(from_tray)
    }

    fn paint_brushes(&mut self, desk: &mut Desk, kind: Kind) {
        let (brushes, chosen) =
            (&self.brushes.of_kind[kind as usize], &mut self.chosen[kind as usize]);
        let pages = brushes.len().div_ceil(BRUSHES_SHOWN).max(1);
        let page = (*chosen / BRUSHES_SHOWN).min(pages - 1);
        for (index, brush) in
            brushes.iter().enumerate().skip(page * BRUSHES_SHOWN).take(BRUSHES_SHOWN)
        {
            let area = Rect::new(9 + 21 * (index % BRUSHES_SHOWN) as i32, TRAY.y, 20, 20);
            if desk.swatch(area, brush.sprite.picture(), &brush.name, index == *chosen) {
                *chosen = index;
            }
        }
        for (x, label, turn) in [(0, "<", pages - 1), (TRAY.right() - 9, ">", 1)] {
            let hint = format!("More pictures: this is page {} of {pages}", page + 1);
            if desk.button(Rect { x, width: 8, ..TRAY }, label, &hint) {
                *chosen = (page + turn) % pages * BRUSHES_SHOWN;
            }
        }
    }

    /// What is selected, or else the room.
    fn description(&self) -> String {
        let room = self.room();
        match self.selected {
            Some(Target::Thing(kind, index)) => {
                let Thing { x, y, value, .. } = room.things(kind)[index];
                let worth =
                    if kind == Kind::Block { String::new() } else { format!(", value {value}") };
                format!("The {} at {x},{y}{worth}", kind.name())
            }
            Some(Target::Exit(side, index)) => {
                let Exit { from, to, .. } = room.exits[side as usize][index];
                format!("The {} exit, {from} to {to}", side.name())
            }
            Some(Target::Start) => "Where the episode starts".into(),
            None if room.name.is_empty() => format!("{} in this room", money(room.cash())),
            None => format!("{}: {}", room.name, money(room.cash())),
        }
    }
}
