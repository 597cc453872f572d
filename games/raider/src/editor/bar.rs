//! The tools and commands under the room.

use vhw::{Key, Pc};
use vhw_drivers::picture::Rect;
use vhw_editor::{Button, Desk, Edit};

use super::document::Target;
use super::tools::Tool;
use super::view::ROOM;
use super::{Command, Editor};
use crate::draw::money;
use crate::files::room::{Exit, Kind, Side, Thing};

const BAR: Rect = Rect::new(0, 200, 320, 31);
/// Under the tools: what the one in use needs.
const TRAY: Rect = Rect::new(0, 211, 186, 20);
const BRUSHES_SHOWN: usize = 8;
pub const PICK_KEY: Key = Key::I;

const fn place(kind: Kind) -> Command {
    Command::Use(Tool::Place(kind))
}

const TOOLS: [Button<Command>; 7] = [
    (Command::Use(Tool::Move), "Sel.", Key::Digit1, "Select and drag things; Shift adds to them"),
    (place(Kind::Block), "Block", Key::Digit2, "Lay blocks; Shift fills a rectangle"),
    (place(Kind::Terrain), "Land", Key::Digit7, "Drag out ladders, lifts, water, doors..."),
    (place(Kind::Coin), "Cash", Key::Digit3, "Lay cash; the right button deletes"),
    (place(Kind::Energy), "Food", Key::Digit4, "Lay energy; the right button deletes"),
    (place(Kind::Baddy), "Baddy", Key::Digit5, "Place baddies; the right button deletes"),
    (Command::Use(Tool::Exit), "Exit", Key::Digit6, "Drag along an edge to open it"),
];
/// Where they begin and end: without the menu, which came with terrain, and with it.
const TOOL_EDGES: [[i32; 8]; 2] =
    [[0, 31, 62, 62, 93, 124, 155, 186], [0, 22, 51, 76, 102, 128, 161, 186]];
const COMMANDS: [Button<Command>; 12] = [
    (Command::Room, "Room", Key::R, "Its name, background and tune"),
    (Command::Map, "Map", Key::M, "Go to, make, move or delete a room"),
    (Command::Episode, "Setup", Key::E, "The episode's size, energy and quota"),
    (Command::Sprites, "Sprite", Key::D, "Draw sprites and animations"),
    (Command::Fields, "Fields", Key::F, "Every value of what is selected"),
    (Command::Grid, "Grid", Key::G, "Keep to the blocks' squares"),
    (Command::Edit(Edit::Undo), "Undo", Key::Z, "Take back a change"),
    (Command::Edit(Edit::Redo), "Redo", Key::Y, "Make it again"),
    (Command::Test, "Test", Key::T, "Play now; by the key, from the pointer"),
    (Command::Edit(Edit::Save), "Save", Key::S, "Save every room that has changed"),
    (Command::Help, "Help", Key::F1, "How to use the editor"),
    (Command::Quit, "Quit", Key::Esc, "Leave the editor"),
];
const MOVE_TRAY: [Button<Command>; 3] = [
    (Command::Edit(Edit::Duplicate), "Duplicate", Key::C, "Make another of what is selected"),
    (Command::Delete, "Delete", Key::Delete, "Delete what is selected"),
    (Command::StartHere, "Start here", Key::H, "Begin the episode in this room"),
];
const CROSSINGS: [Button<Command>; 4] = [
    (Command::Cross(Side::Left), "< Left", Key::Home, "Go to the room on the left"),
    (Command::Cross(Side::Up), "Up", Key::PageUp, "Go to the room above"),
    (Command::Cross(Side::Down), "Down", Key::PageDown, "Go to the room below"),
    (Command::Cross(Side::Right), "Right >", Key::End, "Go to the room on the right"),
];
const MENU: [(Command, &str, &str); 10] = [
    (Command::All, "Select all", "Ctrl+A"),
    (Command::Palette, "Palette by theme...", "P"),
    (Command::Use(Tool::Pick), "Eyedropper", "I"),
    (Command::Boxes, "Fill rectangles", "B"),
    (Command::Arcs, "Show the jump's arc", "J"),
    (Command::Reach, "Mark what is out of reach", "K"),
    (Command::Story, "Title, story, ending...", "W"),
    (Command::New, "New episode...", "Ctrl+N"),
    (Command::Open, "Open an episode...", "Ctrl+O"),
    (Command::Pack, "Pack for a friend", "Ctrl+P"),
];

impl Editor {
    /// Gives any command that was chosen.
    pub(super) fn paint_bar(&mut self, pc: &mut Pc, desk: &mut Desk) -> Option<Command> {
        desk.panel(BAR);
        let (tool, grid, mut chosen) = (self.tool, self.grid, None);
        let is_on = |command| command == Command::Use(tool) || command == Command::Grid && grid;
        let edges = TOOL_EDGES[usize::from(desk.revision.has_menu)];
        for (button, edges) in TOOLS.chunks(1).zip(edges.windows(2)).filter(|it| it.1[0] < it.1[1])
        {
            chosen = chosen.or(desk.commands(
                Rect::new(edges[0], BAR.y, edges[1] - edges[0], 11),
                1,
                button,
                is_on,
            ));
        }
        let command = desk.commands(Rect::new(188, BAR.y + 1, 33, 10), 4, &COMMANDS, is_on);
        let from_tray = if let Tool::Place(kind) = tool {
            self.paint_brushes(desk, kind);
            // The tray's keys work whatever it shows.
            MOVE_TRAY
                .iter()
                .chain(&CROSSINGS)
                .find(|button| desk.pressed(button.2))
                .map(|button| button.0)
        } else {
            let crossing = desk.commands(Rect::new(1, TRAY.y + 10, 46, 10), 4, &CROSSINGS, is_on);
            desk.commands(Rect::new(0, TRAY.y, 62, 10), 3, &MOVE_TRAY, is_on).or(crossing)
        };
        let mark = if self.history.is_unsaved() { "*" } else { "" };
        let pointer = if desk.over(ROOM) {
            format!("{},{}  ", desk.pointer.x, desk.pointer.y)
        } else {
            String::new()
        };
        desk.status(&self.description(), &format!("{pointer}Room {}{mark}", self.place));
        chosen.or(command).or(from_tray).or(desk.menu(pc, Command::Edit, &MENU))
    }

    fn paint_brushes(&mut self, desk: &mut Desk, kind: Kind) {
        let offered = self.brushes.offered(kind);
        let (brushes, chosen) =
            (&self.brushes.of_kind[kind as usize], &mut self.brushes.chosen[kind as usize]);
        let pages: Vec<&[usize]> = offered.chunks(BRUSHES_SHOWN).collect();
        let page = pages.iter().position(|page| page.contains(chosen)).unwrap_or(0);
        for (column, &index) in (0..).zip(pages.get(page).copied().unwrap_or_default()) {
            let (area, brush) = (Rect::new(9 + 21 * column, TRAY.y, 20, 20), &brushes[index]);
            if desk.swatch(area, brush.sprite.picture(), &brush.hint(), index == *chosen) {
                *chosen = index;
            }
        }
        let hint =
            format!("More pictures: page {} of {}. P shows them by theme", page + 1, pages.len());
        for (x, label, turn) in
            [(0, "<", pages.len().saturating_sub(1)), (TRAY.right() - 9, ">", 1)]
        {
            if desk.button(Rect { x, width: 8, ..TRAY }, label, &hint) && !pages.is_empty() {
                *chosen = pages[(page + turn) % pages.len()][0];
            }
        }
    }

    /// What is selected, or else a fault, or the room.
    fn description(&self) -> String {
        let (room, fault) = (self.room(), self.fetched.as_ref().and_then(|it| it.2.clone()));
        match self.selected[..] {
            _ if self.tool == Tool::Pick => "Click a thing, to place more like it".into(),
            [Target::Thing(kind, index)] => {
                let Thing { x, y, value, piece, .. } = room.things(kind)[index];
                match kind {
                    Kind::Block => format!("The block at {x},{y}"),
                    Kind::Terrain => format!("The {} at {x},{y}", piece.role.syntax().0),
                    _ => format!("The {} at {x},{y}, value {value}", kind.name()),
                }
            }
            [Target::Exit(side, index)] => {
                let Exit { from, to, .. } = room.exits[side as usize][index];
                format!("The {} exit, {from} to {to}", side.name())
            }
            [Target::Start] => "Where the episode starts".into(),
            [_, _, ..] => format!("{} selected", self.selected.len()),
            [] if room.name.is_empty() => {
                fault.unwrap_or(format!("{} in this room", money(room.cash())))
            }
            [] => fault.unwrap_or(format!("{}: {}", room.name, money(room.cash()))),
        }
    }
}
