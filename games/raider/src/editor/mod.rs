//! `vhw edit raider`: the room editor.

mod brushes;
mod dialogs;
mod document;
mod tools;
mod view;

use std::collections::BTreeMap;
use std::rc::Rc;

use vhw::{Failure, Pc};
use vhw_editor::{Desk, History, SpriteEditor};

use crate::draw::{Art, INK, Ramp, font};
use crate::files::pictures::{Library, Pictures};
use crate::files::room::{Kind, Side};
use crate::files::save::Save;
use crate::files::{Episode, Place, Room};
use crate::rules::{Game, Progress};
use crate::screens;
use crate::world::{DEFAULT_EPISODE, Level, World};
use brushes::Brushes;
use document::{Document, Home, Target};
use tools::{Drag, Tool};

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Use(Tool),
    Room,
    Map,
    Sprites,
    Help,
    Undo,
    Redo,
    Grid,
    Fields,
    Test,
    Save,
    Episode,
    Quit,
    Delete,
    Copy,
    StartHere,
    Cross(Side),
}

struct Editor {
    home: Home,
    history: History<Document>,
    /// The room on show, which the document always has.
    place: Place,
    art: Art,
    library: Library,
    /// The room for which the pictures were last fetched, the pictures, and the first missing.
    fetched: Option<(Rc<Room>, Pictures, Option<String>)>,
    brushes: Brushes,
    /// For each kind, the index of the brush in use.
    chosen: [usize; 5],
    tool: Tool,
    grid: bool,
    selected: Option<Target>,
    drag: Option<Drag>,
}

pub fn edit(pc: &mut Pc) -> Result<(), Failure> {
    let mut editor = Editor::open(pc)?;
    let font = font(pc, "SMALL").map_err(Failure::unusable)?;
    let mut desk = Desk::open(pc, font, &editor.art.palette, INK..=255);
    let work = |pc: &mut Pc, editor: &mut Editor| {
        loop {
            let command = editor.paint(pc, &mut desk);
            match command {
                Some(Command::Quit) if editor.may_quit(pc, &mut desk) => return,
                Some(command) => editor.obey(pc, &mut desk, command),
                None => editor.use_tool(pc, &mut desk),
            }
            if editor.drag.is_none() {
                editor.history.settle();
            }
            desk.show(pc);
        }
    };
    pc.finally(&mut editor, work, |pc, editor| {
        if pc.is_stopping() && editor.history.is_unsaved() {
            editor.home.rescue(pc, &editor.history.now, &editor.history.saved);
        }
    });
    desk.close(pc);
    Ok(())
}

/// The shipped episode, whose things are the models for any episode that uses its pictures.
fn shipped(pc: &Pc) -> Option<Document> {
    let episode = Episode::parse("", pc.read_embedded_file(DEFAULT_EPISODE).ok()?).ok()?;
    let room = |place| Room::parse("", pc.read_embedded_file(&episode.room_file(place)).ok()?).ok();
    let rooms = episode.places().filter_map(|place| Some((place, Rc::new(room(place)?)))).collect();
    Some(Document { episode, rooms })
}

impl Editor {
    fn open(pc: &mut Pc) -> Result<Editor, Failure> {
        let (home, document) = Home::open(pc)?;
        let start = document.episode.start;
        if let Some(message) = home.unreadable.get(&start) {
            return Err(Failure::unusable(message));
        }
        let mut editor = Editor {
            place: start,
            art: Art::load(pc)?,
            library: Library::new(&document.episode.pictures),
            home,
            history: History::new(document),
            fetched: None,
            brushes: Brushes::default(),
            chosen: [0; 5],
            tool: Tool::Move,
            grid: true,
            selected: None,
            drag: None,
        };
        editor.read_pictures(pc);
        if !editor.history.now.rooms.contains_key(&start) {
            let background = editor.brushes.backgrounds.first().cloned().unwrap_or_default();
            let (mut first, saved) = (editor.history.now.clone(), editor.history.saved);
            first.rooms.insert(start, Rc::new(Room { background, ..Room::default() }));
            editor.history = History::new(first);
            editor.history.saved = saved;
        }
        Ok(editor)
    }

    fn read_pictures(&mut self, pc: &mut Pc) {
        let document = &self.history.now;
        let shipped = shipped(pc)
            .filter(|it| it.episode.pictures.eq_ignore_ascii_case(&document.episode.pictures));
        let examples: Vec<&Document> = [document].into_iter().chain(&shipped).collect();
        (self.library, self.fetched) = (Library::new(&document.episode.pictures), None);
        self.brushes = Brushes::gather(pc, &mut self.library, &examples);
    }

    fn room(&self) -> &Rc<Room> {
        &self.history.now.rooms[&self.place]
    }

    fn room_mut(&mut self) -> &mut Room {
        Rc::make_mut(self.history.now.rooms.entry(self.place).or_default())
    }

    fn obey(&mut self, pc: &mut Pc, desk: &mut Desk, command: Command) {
        self.drag = None;
        match command {
            Command::Use(tool) => self.tool = tool,
            Command::Grid => self.grid ^= true,
            Command::Undo => self.travel(History::undo),
            Command::Redo => self.travel(History::redo),
            Command::Room => self.room_dialog(pc, desk),
            Command::Episode => self.episode_dialog(pc, desk),
            Command::Fields => self.fields_dialog(pc, desk),
            Command::Help => desk.tell(pc, "Help", dialogs::HELP),
            Command::Map => {
                if let Some(place) = self.map_dialog(pc, desk) {
                    self.visit(pc, desk, place);
                }
            }
            Command::Cross(side) => self.visit(pc, desk, self.place.beyond(side)),
            Command::Delete => self.delete(pc, self.selected),
            Command::Copy => self.copy(),
            Command::StartHere => {
                self.history.now.episode.start = self.place;
                self.selected = Some(Target::Start);
            }
            Command::Sprites => {
                let editor = SpriteEditor::new(
                    &self.history.now.episode.pictures,
                    INK..=255,
                    Ramp::Yellow.shade(4),
                );
                editor.run(pc, desk, self.picture_in_hand().as_deref());
                self.read_pictures(pc);
            }
            Command::Test => self.test(pc, desk),
            Command::Save => _ = self.save(pc, desk),
            Command::Quit => {}
        }
    }

    /// Undoes or redoes a step, and shows the room that it changed.
    fn travel(&mut self, step: fn(&mut History<Document>)) {
        let before = self.history.now.rooms.clone();
        step(&mut self.history);
        let Document { rooms, episode } = &self.history.now;
        let changed =
            rooms.iter().find(|(place, room)| before.get(place) != Some(room)).map(|it| it.0);
        let same = rooms.contains_key(&self.place).then_some(&self.place);
        (self.place, self.selected) = (*changed.or(same).unwrap_or(&episode.start), None);
    }

    /// Shows another room, after offering to make it if it is not there.
    fn visit(&mut self, pc: &mut Pc, desk: &mut Desk, place: Place) {
        if let Some(message) = self.home.unreadable.get(&place) {
            return desk.tell(
                pc,
                "Unreadable room",
                &format!("{message}. The file is left as it is."),
            );
        }
        if !self.history.now.episode.holds(place) {
            return desk.tell(pc, "Edge of the map", "Setup can make the map larger.");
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
        (self.place, self.selected) = (place, None);
    }

    /// The picture of the brush in use, or of the thing selected.
    fn picture_in_hand(&self) -> Option<String> {
        match (self.tool, self.selected) {
            (Tool::Place(kind), _) => Some(self.brush(kind)?.name.clone()),
            (_, Some(Target::Thing(kind, index))) => {
                let layer = &self.room().layers[kind as usize];
                let sources =
                    layer.sources.iter().filter(|source| source.slot <= layer.things[index].slot);
                Some(sources.max_by_key(|source| source.slot)?.name.clone())
            }
            _ => None,
        }
    }

    fn brush(&self, kind: Kind) -> Option<&brushes::Brush> {
        self.brushes.of_kind[kind as usize].get(self.chosen[kind as usize])
    }

    /// Plays the episode as it now is, from the pointer if that is in the room.
    fn test(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let Document { episode, rooms } = &self.history.now;
        let mut levels = BTreeMap::new();
        for (&place, room) in
            rooms.iter().filter(|(place, _)| episode.holds(**place) || **place == self.place)
        {
            levels.insert(
                place,
                Level::new(Room::clone(room), self.library.pictures(pc, "", room).0),
            );
        }
        let world = World { levels, ..World::new(&self.home.file, episode.clone()) };
        let at = match desk.over(view::ROOM) {
            true => (desk.pointer.x - 10, desk.pointer.y - 10),
            false => (episode.start_x, episode.start_y),
        };
        let game =
            Game::resume(&world, Save { progress: Progress::new(self.place, episode.energy), at });
        let played = desk.lend(pc, |pc| {
            let mut console = screens::open(pc)?;
            screens::trial(pc, &mut console, game);
            console.close(pc);
            Ok::<_, Failure>(())
        });
        // An arrow key that is still down must not nudge anything.
        self.selected = None;
        if let Err(failure) = played {
            desk.tell(pc, "Cannot play", &failure.message);
        }
    }

    /// Gives whether everything was saved.
    fn save(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        let saved = self.home.save(pc, &self.history.now, &mut self.history.saved);
        saved.inspect_err(|failure| desk.tell(pc, "Not saved", &failure.message)).is_ok()
    }

    fn may_quit(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        !self.history.is_unsaved()
            || desk.ask_to_save(pc, "this episode").is_some_and(|save| !save || self.save(pc, desk))
    }
}
