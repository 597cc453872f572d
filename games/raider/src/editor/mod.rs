//! `vhw edit raider`: the room editor.

mod advice;
mod bar;
mod brushes;
mod dialogs;
mod document;
mod episodes;
mod home;
mod map;
mod palette;
mod selection;
mod tools;
mod view;

use std::rc::Rc;

use vhw::{Failure, Pc};
use vhw_editor::{Desk, Edit, History, SpriteEditor};

use crate::draw::{Art, INK, Ramp};
use crate::files::pictures::{Library, Pictures};
use crate::files::room::Side;
use crate::files::save::Save;
use crate::files::{Place, Room};
use crate::rules::{Game, Progress};
use crate::screens;
use crate::world::{Level, World, episode_file};
use advice::Verdicts;
use brushes::Brushes;
use document::{Clip, Document, Target};
use home::Home;
use tools::{Drag, Tool};

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Edit(Edit),
    Use(Tool),
    Room,
    Map,
    Sprites,
    Palette,
    Help,
    Grid,
    Boxes,
    Arcs,
    Reach,
    Fields,
    Test,
    Episode,
    Story,
    New,
    Open,
    Pack,
    Quit,
    All,
    Delete,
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
    tool: Tool,
    grid: bool,
    /// Whether a drag fills a rectangle.
    boxes: bool,
    arcs: bool,
    selected: Vec<Target>,
    /// What was copied, and from which room.
    clipboard: Option<(Place, Vec<Clip>)>,
    verdicts: Verdicts,
    drag: Option<Drag>,
}

pub fn edit(pc: &mut Pc) -> Result<(), Failure> {
    let (file, contents) = episode_file(pc)?;
    let mut editor = Editor::open(pc, &file, contents)?;
    let mut desk = Desk::open(pc, &editor.art.palette, INK..=255);
    let work = |pc: &mut Pc, editor: &mut Editor| {
        editor.restore(pc, &mut desk);
        loop {
            match editor.paint(pc, &mut desk) {
                Some(Command::Quit) if editor.may_drop(pc, &mut desk) => return,
                Some(command) => editor.obey(pc, &mut desk, command),
                None => editor.use_tool(pc, &mut desk),
            }
            if editor.drag.is_none() {
                editor.history.settle();
            }
            editor.home.watch(pc, &mut desk, &editor.history);
            desk.show(pc);
        }
    };
    pc.finally(&mut editor, work, |pc, editor| editor.home.close(pc, &editor.history));
    desk.close(pc);
    Ok(())
}

impl Editor {
    fn open(
        pc: &mut Pc,
        file: &str,
        contents: Result<Vec<u8>, vhw::FileError>,
    ) -> Result<Editor, Failure> {
        let (home, history) = Home::open(pc, file, contents)?;
        let mut editor = Editor {
            place: history.now.episode.start,
            art: Art::load(pc)?,
            library: Library::new(&history.now.episode),
            home,
            history,
            fetched: None,
            brushes: Brushes::default(),
            tool: Tool::Move,
            grid: true,
            boxes: false,
            arcs: false,
            selected: Vec::new(),
            clipboard: None,
            verdicts: Verdicts::default(),
            drag: None,
        };
        editor.read_pictures(pc);
        Ok(editor)
    }

    fn read_pictures(&mut self, pc: &mut Pc) {
        (self.library, self.fetched) = (Library::new(&self.history.now.episode), None);
        self.brushes.gather(pc, &mut self.library, &self.history.now);
    }

    fn room(&self) -> &Rc<Room> {
        &self.history.now.rooms[&self.place]
    }

    fn room_mut(&mut self) -> &mut Room {
        Rc::make_mut(self.history.now.rooms.entry(self.place).or_default())
    }

    fn sprite_editor(&self, pc: &Pc) -> SpriteEditor {
        let folders = self.home.sprite_folders(pc, &self.history.now.episode, &self.brushes);
        SpriteEditor::new(folders, INK..=255, Ramp::Yellow.shade(4))
    }

    fn obey(&mut self, pc: &mut Pc, desk: &mut Desk, command: Command) {
        self.drag = None;
        match command {
            Command::Edit(Edit::Undo) => self.travel(History::undo),
            Command::Edit(Edit::Redo) => self.travel(History::redo),
            Command::Edit(Edit::Copy) => self.copy(desk),
            Command::Edit(Edit::Cut) => {
                self.copy(desk);
                self.delete_selected(pc);
            }
            Command::Edit(Edit::Paste) => self.paste(pc, desk),
            Command::Edit(Edit::Duplicate) => self.duplicate(),
            Command::Edit(Edit::Save) => _ = self.save(pc, desk),
            Command::Edit(Edit::SaveAs) => self.save_as(pc, desk),
            Command::Use(Tool::Pick) if desk.pressed(bar::PICK_KEY) => self.pick(pc, desk.at()),
            Command::Use(tool) => self.tool = tool,
            Command::Grid => self.grid ^= true,
            Command::Boxes => {
                self.boxes ^= true;
                desk.notify(if self.boxes {
                    "A drag fills a rectangle"
                } else {
                    "A drag draws freely"
                });
            }
            Command::Arcs => self.arcs ^= true,
            Command::Reach => self.show_reach(pc, desk),
            Command::Room => self.room_dialog(pc, desk),
            Command::Episode => self.episode_dialog(pc, desk),
            Command::Story => self.story_dialog(pc, desk),
            Command::Fields => self.fields_dialog(pc, desk),
            Command::Palette => self.palette_dialog(pc, desk),
            Command::Help => desk.tell(pc, "Help", dialogs::HELP),
            Command::Map => self.map_dialog(pc, desk),
            Command::Cross(side) => self.visit(pc, desk, self.place.beyond(side)),
            Command::All => self.select_in(view::ROOM),
            Command::Delete => self.delete_selected(pc),
            Command::StartHere => {
                self.history.now.episode.start = self.place;
                self.selected = vec![Target::Start];
            }
            Command::Sprites => {
                self.sprite_editor(pc).run(pc, desk, self.picture_in_hand().as_deref());
                self.read_pictures(pc);
            }
            Command::Test => self.test(pc, desk),
            Command::New => self.begin(pc, desk),
            Command::Open => self.choose(pc, desk),
            Command::Pack => self.pack(pc, desk),
            Command::Quit => {}
        }
    }

    /// Undoes or redoes a step.
    fn travel(&mut self, step: fn(&mut History<Document>)) {
        let before = self.history.now.clone();
        step(&mut self.history);
        self.show_change(&before);
    }

    /// Shows a room that differs from `before`.
    fn show_change(&mut self, before: &Document) {
        let Document { rooms, episode } = &self.history.now;
        let changed =
            rooms.iter().find(|(place, room)| before.rooms.get(place) != Some(room)).map(|it| it.0);
        let same = rooms.contains_key(&self.place).then_some(&self.place);
        self.place = *changed.or(same).unwrap_or(&episode.start);
        self.selected.clear();
    }

    /// The picture of the brush in use, or of the thing selected.
    fn picture_in_hand(&self) -> Option<String> {
        match (self.tool, &self.selected[..]) {
            (Tool::Place(kind), _) => Some(self.brushes.current(kind)?.clip.name.clone()),
            (_, &[Target::Thing(kind, index)]) => Some(Clip::of(self.room(), kind, index)?.name),
            _ => None,
        }
    }

    /// The episode as it now is, with the rooms that are `wanted`.
    fn world(&mut self, pc: &mut Pc, wanted: impl Fn(Place) -> bool) -> World {
        let Document { episode, rooms } = &self.history.now;
        let rooms = rooms
            .iter()
            .filter(|it| wanted(*it.0) && (episode.holds(*it.0) || *it.0 == self.place));
        let level = |(&place, room): (&Place, &Rc<Room>)| {
            (place, Level::new(Room::clone(room), self.library.pictures(pc, "", room).0))
        };
        World { levels: rooms.map(level).collect(), ..World::new(&self.home.file, episode.clone()) }
    }

    /// Plays the episode, from the pointer if that is in the room.
    fn test(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let world = self.world(pc, |_| true);
        let at = match desk.over(view::ROOM) {
            true => (desk.pointer.x - 10, desk.pointer.y - 10),
            false => (world.episode.start_x, world.episode.start_y),
        };
        let progress = Progress::new(self.place, world.episode.energy);
        let game = Game::resume(&world, Save { progress, at });
        desk.lend(pc, |pc| {
            let mut console = screens::open(pc)?;
            screens::trial(pc, &mut console, game);
            console.close(pc);
            Ok(())
        });
        // An arrow key that is still down must not nudge anything.
        self.selected.clear();
    }
}
