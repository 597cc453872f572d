//! The forms for a thing, a room and the episode.

use vhw::Pc;
use vhw_editor::{Desk, Form, Label};

use super::Editor;
use super::brushes::shown;
use super::document::Target;
use crate::draw::money;
use crate::files::Room;
use crate::files::episode::{MAP_SIDE, MAX_ENERGY, QUOTA, Tale};
use crate::files::room::{self, COORDINATE, Exit, Kind, Movement, Thing, Touch};
use crate::files::terrain::{Role, Tactic};

pub const HELP: &str = "\
Choose Block, Land, Cash, Food or Baddy, then a picture, and click or drag in the room. The right button deletes.
Sel. selects and drags anything, even Johnny. The arrow keys nudge the selection, and Fields sets all its values.
Drag the yellow grips of a selected baddy to set its boundaries.
An edge is solid until Exit opens it. An exit shows red while there is no room beyond it. The way back needs an exit too.
Point at a button to see its key; Menu has the rest. T plays from the pointer, and Esc comes back.";

/// As much as the game's screens have room for.
const STORY_LENGTH: usize = 220;
const MORAL_LENGTH: usize = 90;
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
    let mut tactics = 0;
    let mut form = place_fields(&mut baddy.x, &mut baddy.y)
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
        );
    if desk.revision.has_menu {
        form = form.choice(
            "Tactics",
            "Whether to ask next how it answers Johnny",
            &mut tactics,
            &["keep", "change"],
        );
    }
    let done = form.run(pc, desk, "Baddy");
    (habits.movement, habits.touch) = (Movement::ALL[movement], Touch::ALL[touch]);
    habits.killable = killable == 1;
    done && (tactics == 0 || tactics_form(pc, desk, baddy))
}

fn tactics_form(pc: &mut Pc, desk: &mut Desk, Thing { wits, .. }: &mut Thing) -> bool {
    let (mut tactic, mut hits) = (wits.tactic as usize, wits.armour + 1);
    let done = Form::default()
        .choice("Tactic", "How it answers Johnny", &mut tactic, &Tactic::ALL.map(Tactic::name))
        .number("Hits", "The pellets that kill it", &mut hits, 1..=999)
        .fraction("Bounty", "The cash that killing it gives", &mut wits.bounty, 0..=1_000_000)
        .run(pc, desk, "Tactics");
    (wits.tactic, wits.armour) = (Tactic::ALL[tactic], hits - 1);
    done
}

/// Its place and role, and then the settings that the role needs.
fn terrain_form(pc: &mut Pc, desk: &mut Desk, Thing { x, y, piece, .. }: &mut Thing) -> bool {
    let (mut role, [across, down]) = (piece.role as usize, &mut piece.span);
    let done = place_fields(x, y)
        .number("Across", "Its width in squares", across, 1..=16)
        .number("Down", "Its height in squares", down, 1..=10)
        .choice("Role", "What it does", &mut role, &Role::ALL.map(|role| role.syntax().0))
        .run(pc, desk, "Terrain");
    piece.role = Role::ALL[role];
    let ((word, wanted), mut form) = (piece.role.syntax(), Form::default());
    piece.settings[wanted.len()..].fill(0);
    for (setting, (name, range)) in piece.settings.iter_mut().zip(wanted) {
        *setting = (*setting).clamp(*range.start(), *range.end());
        form = form.number(name, "There are 35 ticks in a second", setting, range.clone());
    }
    done && (wanted.is_empty() || form.run(pc, desk, word))
}

fn thing_form(pc: &mut Pc, desk: &mut Desk, kind: Kind, thing: &mut Thing) -> bool {
    if kind == Kind::Baddy {
        return baddy_form(pc, desk, thing);
    } else if kind == Kind::Terrain {
        return terrain_form(pc, desk, thing);
    }
    let (form, value) = (place_fields(&mut thing.x, &mut thing.y), &mut thing.value);
    match kind {
        Kind::Coin => form.number("Value", "In cents", value, room::VALUE).run(pc, desk, "Cash"),
        Kind::Energy => form
            .number("Value", "The energy that it gives", value, room::ENERGY_VALUE)
            .run(pc, desk, "Food"),
        _ => form.run(pc, desk, "Block"),
    }
}

/// The names of files to choose from, beginning with one for none.
struct Offer {
    names: Vec<String>,
    index: usize,
}

impl Offer {
    fn new(names: &[String], present: &str) -> Offer {
        let mut names = [&[String::new()], names].concat();
        let index =
            names.iter().position(|name| name.eq_ignore_ascii_case(present)).unwrap_or(names.len());
        names.splice(index..names.len().min(index + 1), [present.to_owned()]);
        Offer { names, index }
    }

    fn add_to<'a>(&'a mut self, form: Form<'a>, label: &'a str, hint: &'a str) -> Form<'a> {
        let names =
            self.names.iter().map(|name| if name.is_empty() { "(none)" } else { shown(name) });
        form.choice(label, hint, &mut self.index, &Vec::from_iter(names))
    }

    fn chosen(mut self) -> String {
        self.names.swap_remove(self.index)
    }
}

impl Editor {
    pub(super) fn fields_dialog(&mut self, pc: &mut Pc, desk: &mut Desk) {
        match self.selected.first().copied() {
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
                "Choose Sel., and click something in the room.",
            ),
        }
    }

    /// The room behind the form shows the background that is chosen.
    pub(super) fn room_dialog(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let mut room = Room::clone(self.room());
        let mut background = Offer::new(&self.brushes.backgrounds, &room.background);
        let (mut tune, names) =
            (Offer::new(&self.brushes.tunes, &room.tune), background.names.clone());
        let form = Form::default().text(
            "Name",
            "Type the name shown on entering",
            &mut room.name,
            room::NAME_LENGTH,
        );
        let form = tune.add_to(
            background.add_to(form, "Background", "A screen among the pictures"),
            "Tune",
            "A MIDI file",
        );
        let title = format!("Room {}", self.place);
        let preview = |pc: &mut Pc, desk: &mut Desk, chosen: &[usize]| {
            let room = Room { background: names[chosen[0]].clone(), ..Room::clone(self.room()) };
            let pictures = self.library.pictures(pc, "", &room).0;
            self.paint_room(pc, desk, &room, &pictures);
        };
        if form.run_over(pc, desk, &title, preview) {
            let tune = tune.chosen();
            if tune != room.tune {
                let file = self.history.now.episode.tune_file(pc, &tune);
                let seconds = vhw_music::Song::load(pc, &file)
                    .map_or(0, |song| song.length().div_ceil(vhw::SECOND));
                room.tune_length = 100 * seconds as i32;
            }
            *self.room_mut() = Room { background: background.chosen(), tune, ..room };
        }
    }

    pub(super) fn story_dialog(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let mut tale = self.history.now.episode.tale.clone();
        let mut picture = Offer::new(&self.brushes.backgrounds, &tale.picture);
        let mut tune = Offer::new(&self.brushes.tunes, &tale.tune);
        let form = Label::fields(Form::default(), &mut tale.title, &mut tale.author)
            .text("Story", "Shown under How to play", &mut tale.story, STORY_LENGTH)
            .text("Ending", "Shown when it is won", &mut tale.moral, MORAL_LENGTH);
        let form = tune.add_to(
            picture.add_to(form, "Its picture", "The ending's background"),
            "Its tune",
            "The ending's tune",
        );
        if form.run(pc, desk, "The episode's tale") {
            // In the file, a text that began so would be a heading.
            for text in [&mut tale.title, &mut tale.author, &mut tale.story, &mut tale.moral] {
                *text = text.replace('[', "(").replace(']', ")");
            }
            self.history.now.episode.tale =
                Tale { picture: picture.chosen(), tune: tune.chosen(), ..tale };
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
}
