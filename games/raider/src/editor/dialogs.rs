//! The forms for a thing, a room and the episode, and the map.

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_editor::{Desk, Form};

use super::Editor;
use super::document::Target;
use crate::draw::{Ramp, money};
use crate::files::episode::{MAP_SIDE, MAX_ENERGY, QUOTA};
use crate::files::room::{self, COORDINATE, Exit, Kind, Movement, Thing, Touch};
use crate::files::{Place, Room};
use crate::sound::tune_file;

pub const HELP: &str = "\
Choose Block, Cash, Food or Baddy, then a picture, and click or drag in the room. The right button deletes.
Move selects and drags anything, even Johnny. The arrow keys nudge the selection, and Fields sets all its values.
Drag the yellow grips of a selected baddy to set its boundaries.
An edge is solid until Exit opens it. An exit shows red while there is no room beyond it. The way back needs an exit too.
Point at a button to see its key. T plays from the pointer, and Esc comes back.";

const MOVEMENTS: [&str; 8] =
    ["1 up", "2 down", "3 left", "4 right", "5 still", "6 bounce", "7 up, down", "8 left, right"];
const TYPES: [&str; 3] = ["0 energy", "1 cash", "2 resists"];

fn place_fields<'a>(x: &'a mut i32, y: &'a mut i32) -> Form<'a> {
    Form::default().number("X", "Its left edge", x, COORDINATE).number(
        "Y",
        "Its top edge",
        y,
        COORDINATE,
    )
}

fn baddy_form(pc: &mut Pc, desk: &mut Desk, baddy: &mut Thing) -> bool {
    let habits = &mut baddy.habits;
    let (mut movement, mut touch) = (habits.movement as usize, habits.touch as usize);
    let mut killable = usize::from(habits.killable);
    let [left, top, right, bottom] = &mut habits.bounds;
    let done = place_fields(&mut baddy.x, &mut baddy.y)
        .choice("Movement", "1 to 4 start again from the far boundary", &mut movement, &MOVEMENTS)
        .fraction(
            "Speed",
            "Pixels a tick; under 0.5 it stands still",
            &mut habits.speed,
            room::SPEED,
        )
        .choice("Type", "What a touch changes; 2 also slows Johnny", &mut touch, &TYPES)
        .number(
            "Value",
            "Positive takes, negative gives; cash is in cents",
            &mut baddy.value,
            room::VALUE,
        )
        .choice("Killable", "Whether a pellet or a touch ends it", &mut killable, &["no", "yes"])
        .number("Shoot", "Kept in the file, but not used", &mut habits.shoot, -32_768..=32_767)
        .number("Left", "The least that its X can be", left, COORDINATE)
        .number("Top", "The least that its Y can be", top, COORDINATE)
        .number("Right", "The most that its X can be", right, COORDINATE)
        .number("Bottom", "The most that its Y can be", bottom, COORDINATE)
        .number("Frame", "The slot of its first frame", &mut baddy.slot, room::SLOT)
        .number(
            "More",
            "How many frames follow the first",
            &mut habits.extra_frames,
            room::EXTRA_FRAMES,
        )
        .number(
            "Delay",
            "The ticks that each frame lasts; 3 is usual",
            &mut habits.delay,
            room::DELAY,
        )
        .run(pc, desk, "Baddy");
    (habits.movement, habits.touch) = (Movement::ALL[movement], Touch::ALL[touch]);
    habits.killable = killable == 1;
    done
}

fn thing_form(pc: &mut Pc, desk: &mut Desk, kind: Kind, thing: &mut Thing) -> bool {
    if kind == Kind::Baddy {
        return baddy_form(pc, desk, thing);
    }
    let (form, value) = (place_fields(&mut thing.x, &mut thing.y), &mut thing.value);
    match kind {
        Kind::Coin => form.number("Value", "In cents", value, room::VALUE).run(pc, desk, "Cash"),
        Kind::Energy => form
            .number("Value", "The energy that it gives", value, room::ENERGY_VALUE)
            .run(pc, desk, "Food"),
        Kind::Terrain => form.run(pc, desk, "Terrain"),
        _ => form.run(pc, desk, "Block"),
    }
}

/// The names to offer, beginning with one for nothing, and where `present` is among them.
fn offer(names: &[String], present: &str) -> (Vec<String>, usize) {
    let mut names = [&["(none)".to_owned()], names].concat();
    let found = names.iter().position(|name| name.eq_ignore_ascii_case(present));
    let index = found.or(present.is_empty().then_some(0)).unwrap_or(names.len());
    if index > 0 {
        names.splice(index..names.len().min(index + 1), [present.to_owned()]);
    }
    (names, index)
}

impl Editor {
    pub(super) fn fields_dialog(&mut self, pc: &mut Pc, desk: &mut Desk) {
        match self.selected {
            Some(Target::Thing(kind, index)) => {
                let mut thing = self.room().things(kind)[index];
                while thing_form(pc, desk, kind, &mut thing) {
                    if self.fetched.as_ref().is_some_and(|it| it.1.has(kind, thing.slot))
                        || thing.slot == self.room().things(kind)[index].slot
                    {
                        return self.room_mut().layers[kind as usize].things[index] = thing;
                    }
                    desk.tell(
                        pc,
                        "No such frame",
                        &format!("No pack in this room fills slot {}.", thing.slot),
                    );
                }
            }
            Some(Target::Exit(side, index)) => {
                let Exit { mut from, mut to, line } = self.room().exits[side as usize][index];
                let hint = "The limits of Johnny's left or top edge";
                let form = Form::default()
                    .number("From", hint, &mut from, COORDINATE)
                    .number("To", hint, &mut to, COORDINATE);
                if form.run(pc, desk, "Exit") {
                    self.room_mut().exits[side as usize][index] =
                        Exit { from: from.min(to), to: from.max(to), line };
                }
            }
            Some(Target::Start) => self.episode_dialog(pc, desk),
            None => desk.tell(
                pc,
                "Nothing is selected",
                "Choose Move, and click something in the room.",
            ),
        }
    }

    pub(super) fn room_dialog(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let mut room = Room::clone(self.room());
        let (backgrounds, mut background) = offer(&self.brushes.backgrounds, &room.background);
        let (tunes, mut tune) = offer(&self.brushes.tunes, &room.tune);
        let form = Form::default()
            .text("Name", "Type the name shown on entering", &mut room.name, room::NAME_LENGTH)
            .choice("Background", "A screen in the pictures folder", &mut background, &backgrounds)
            .choice("Tune", "A MIDI file", &mut tune, &tunes);
        if form.run(pc, desk, &format!("Room {}", self.place)) {
            let chosen = |names: &[String], index: usize| {
                if index == 0 { String::new() } else { names[index].clone() }
            };
            let tune = chosen(&tunes, tune);
            if tune != room.tune {
                let file = tune_file(pc, &self.history.now.episode, &tune);
                let seconds = vhw_music::Song::load(pc, &file)
                    .map_or(0, |song| song.length().div_ceil(vhw::SECOND));
                room.tune_length = 100 * seconds as i32;
            }
            *self.room_mut() = Room { background: chosen(&backgrounds, background), tune, ..room };
        }
    }

    pub(super) fn episode_dialog(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let (document, most) = (&self.history.now, *MAP_SIDE.end());
        let mut episode = document.episode.clone();
        let used = || document.rooms.iter().filter(|(place, _)| document.episode.holds(**place));
        let least = used().fold((1, 1), |(x, y), (place, _)| (place.0.max(x), place.1.max(y)));
        let cash = money(used().map(|(_, room)| room.cash()).sum());
        let hint = format!("The cash that wins; the rooms hold {cash}");
        let form = Form::default()
            .fraction("Quota", &hint, &mut episode.quota, QUOTA)
            .number("Energy", "What Johnny starts with", &mut episode.energy, 1..=MAX_ENERGY)
            .number("Rooms across", "The map's width", &mut episode.columns, least.0..=most)
            .number("Rooms down", "The map's height", &mut episode.rows, least.1..=most)
            .number("Start X", "Johnny's left edge", &mut episode.start_x, 0..=319)
            .number("Start Y", "Johnny's top edge", &mut episode.start_y, 0..=199);
        if form.run(pc, desk, "Episode") {
            self.history.now.episode = episode;
        }
    }

    /// Shows every room in miniature, and gives the place clicked.
    pub(super) fn map_dialog(&self, pc: &mut Pc, desk: &mut Desk) -> Option<Place> {
        let (rooms, episode) = (&self.history.now.rooms, &self.history.now.episode);
        let width = (290 / episode.columns).min(180 / episode.rows * 8 / 5).min(66);
        let height = width * 5 / 8;
        let size = ((width * episode.columns).max(100), height * episode.rows + 17);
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
                    None => (desk.theme.face, "empty; click to make it".into()),
                };
                desk.canvas.fill(cell, color);
                rooms.get(&place).into_iter().for_each(|room| miniature(desk, room, cell));
                if place == self.place || desk.over(cell) {
                    let color =
                        if place == self.place { desk.theme.accent } else { desk.theme.white };
                    desk.canvas.bevel(cell, color, color);
                }
                if desk.clicked(cell, &format!("Room {place}: {about}")) {
                    return Some(Some(place));
                }
            }
            desk.answers(area, &["Close"]).map(|_| None)
        })
    }
}

fn miniature(desk: &mut Desk, room: &Room, cell: Rect) {
    for (kind, ramp) in
        Kind::ALL.into_iter().zip([Ramp::Sand, Ramp::Yellow, Ramp::Green, Ramp::Red])
    {
        let size = if kind == Kind::Block { kind.size() } else { 8 };
        for thing in room.things(kind) {
            let span = |at: i32, scale: i32, whole: i32| {
                let from = at + (kind.size() - size) / 2;
                (
                    from * scale / whole,
                    ((from + size) * scale / whole - from * scale / whole).max(1),
                )
            };
            let ((x, width), (y, height)) =
                (span(thing.x, cell.width, 320), span(thing.y, cell.height, 200));
            desk.canvas
                .fill(Rect::new(cell.x + x, cell.y + y, width, height).within(cell), ramp.shade(4));
        }
    }
}
