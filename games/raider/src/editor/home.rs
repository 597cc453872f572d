//! The files of the episode that is being edited.

use std::collections::BTreeMap;
use std::rc::Rc;

use vhw::{Failure, FileError, FileFault, Pc};
use vhw_editor::{Changes, Desk, History, Keeper, Label, SpriteFolders};

use super::brushes::Brushes;
use super::document::Document;
use crate::files::episode::{MAP_SIDE, Tale};
use crate::files::folders::{canonical, is_shipped, stand_in};
use crate::files::{Episode, Place, Room, path};
use crate::revision::Revision;
use crate::works::WORKS;
use crate::world::{DEFAULT_EPISODE, bare_name, read_room, rough_name};

/// A new episode's, in hundredths: twenty gold coins.
const QUOTA: i32 = 1000;

pub struct Home {
    pub file: String,
    keeper: Keeper,
    /// Whether none of it has been written yet.
    is_new: bool,
    /// The document as it was first shown.
    pub opened: Document,
    /// Why each room that cannot be read cannot. These are never written.
    pub unreadable: BTreeMap<Place, String>,
}

/// A folder named after an episode, which neither the game nor another episode uses.
fn own_folder(pc: &mut Pc, file: &str) -> String {
    let mut taken = vec![canonical("SAVES"), canonical("PACKS")];
    for work in WORKS.list(pc) {
        let other =
            pc.read_file(&WORKS.file(&work.name)).ok().and_then(|it| Episode::parse("", &it).ok());
        taken.extend(other.map(|other| canonical(&other.rooms)));
    }
    let name =
        bare_name(file).to_uppercase().replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    let mut names =
        (1..).map(
            |number| {
                if number == 1 { format!("{name:_<1}\\") } else { format!("{name}-{number}\\") }
            },
        );
    names.find(|name| !is_shipped(name) && !taken.contains(&canonical(name))).unwrap_or_default()
}

fn begin(pc: &mut Pc, file: &str) -> Result<Episode, Failure> {
    let shipped = Episode::parse(DEFAULT_EPISODE, pc.read_embedded_file(DEFAULT_EPISODE)?)?;
    let tale = Tale { author: Label::new(pc, "").author, ..Tale::default() };
    Ok(match Revision::of(pc).starts_authors_off {
        true => Episode { quota: QUOTA, rooms: own_folder(pc, file), tale, ..shipped },
        false => Episode { quota: 100, rooms: rough_name(file) + "\\", tale, ..shipped },
    })
}

/// Every place that a map can have, in case it is made larger.
fn all_places(episode: &Episode) -> impl Iterator<Item = Place> + use<> {
    Episode { columns: *MAP_SIDE.end(), rows: *MAP_SIDE.end(), ..episode.clone() }.places()
}

impl Home {
    /// Reads an episode, or begins one if there is no such file.
    pub fn open(
        pc: &mut Pc,
        file: &str,
        contents: Result<Vec<u8>, FileError>,
    ) -> Result<(Home, History<Document>), Failure> {
        let is_new = contents.as_ref().is_err_and(|error| error.fault == FileFault::NotFound);
        let in_folder =
            if is_new { !file.contains(['/', '\\']) } else { pc.read_file(file) == contents };
        let episode = if is_new { begin(pc, file)? } else { Episode::parse(file, &contents?)? };
        let (mut keeper, mut rooms, mut unreadable) =
            (Keeper::default(), BTreeMap::new(), BTreeMap::new());
        keeper.argument = (!in_folder).then(|| file.into());
        _ = keeper.read(pc, file);
        for place in all_places(&episode) {
            match read_room(pc, &episode, place) {
                Ok(None) => {}
                Ok(Some(room)) => {
                    rooms.insert(place, Rc::new(room));
                    keeper.read(pc, &episode.room_file(place))?;
                }
                Err(failure) if place == episode.start => return Err(failure),
                Err(failure) => _ = unreadable.insert(place, failure.message),
            }
        }
        let mut saved = Document { episode, rooms };
        let (mut now, starts_off) = (saved.clone(), Revision::of(pc).starts_authors_off);
        if starts_off && is_shipped(&now.episode.rooms) && pc.read_embedded_file(file).is_err() {
            now.episode.rooms = own_folder(pc, file);
            saved.rooms.clear();
        }
        let episode = &now.episode;
        now.rooms
            .entry(episode.start)
            .or_insert_with(|| Rc::new(Brushes::first_room(pc, episode, starts_off)));
        let mut history = History::new(now.clone());
        history.saved = saved;
        Ok((Home { file: file.into(), keeper, is_new, opened: now, unreadable }, history))
    }

    fn changes(&self, History { now, saved, .. }: &History<Document>) -> Changes {
        let changed = now.rooms.iter().filter(|(place, room)| saved.rooms.get(place) != Some(room));
        let gone = saved.rooms.keys().filter(|place| !now.rooms.contains_key(place));
        let rooms = changed
            .map(|(place, room)| (place, room.to_string()))
            .chain(gone.map(|place| (place, String::new())));
        let episode = (self.is_new || now.episode != saved.episode)
            .then(|| (self.file.clone(), now.episode.to_string()));
        let files = rooms.map(|(&place, text)| (now.episode.room_file(place), text)).chain(episode);
        files.map(|(file, text)| (file, text.into_bytes())).collect()
    }

    /// What only the editor has made up is not worth rescuing.
    fn work(&self, history: &History<Document>) -> Changes {
        let is_untouched = history.now == self.opened && history.saved.rooms.is_empty();
        if is_untouched { Changes::new() } else { self.changes(history) }
    }

    pub fn watch(&mut self, pc: &mut Pc, desk: &mut Desk, history: &History<Document>) {
        if self.keeper.is_due(pc) {
            self.keeper.watch(pc, desk, self.work(history));
        }
    }

    pub fn close(&mut self, pc: &mut Pc, history: &History<Document>) {
        self.keeper.close(pc, self.work(history));
    }

    /// Gives whether everything was saved.
    pub fn save(&mut self, pc: &mut Pc, desk: &mut Desk, history: &mut History<Document>) -> bool {
        let rewritten = |file: &str, old: &[u8]| match file == self.file {
            true => Some(Episode::parse("", old).ok()?.to_string().into_bytes()),
            false => Some(Room::parse("", old).ok()?.to_string().into_bytes()),
        };
        let is_saved = self.keeper.save(pc, desk, &self.changes(history), rewritten);
        if is_saved {
            (history.saved, self.is_new) = (history.now.clone(), false);
        }
        is_saved
    }

    /// Offers what was rescued of this episode, and puts any that is wanted in the document.
    pub fn restore(&mut self, pc: &mut Pc, desk: &mut Desk, document: &mut Document) {
        let episode = document.episode.clone();
        let places = all_places(&episode).filter(|place| !self.unreadable.contains_key(place));
        let places: BTreeMap<String, Place> =
            places.map(|place| (episode.room_file(place), place)).collect();
        let mut files: BTreeMap<_, _> =
            places.keys().chain([&self.file]).map(|it| (self.keeper.stem(it), it)).collect();
        files.insert(rough_name(&self.file), &self.file);
        let file_of = |stem: &str| files.get(stem).map(|&file| file.clone());
        for (file, contents) in
            self.keeper.offer(pc, desk, (&["", &episode.rooms], usize::MAX), file_of)
        {
            let restored = match places.get(&file) {
                Some(place) if contents.is_empty() => Ok(_ = document.rooms.remove(place)),
                Some(&place) => Room::parse(&file, &contents)
                    .map(|room| _ = document.rooms.insert(place, Rc::new(room))),
                None => Episode::parse(&file, &contents)
                    .map(|it| document.episode = Episode { rooms: episode.rooms.clone(), ..it }),
            };
            if let Err(error) = restored {
                desk.tell(pc, "Not restored", &format!("{error}. It is kept as .BAK."));
            }
        }
        document.rooms.entry(document.episode.start).or_default();
    }

    /// Only a shipped episode saves its sprites over shipped ones.
    pub fn sprite_folders(&self, pc: &Pc, episode: &Episode, brushes: &Brushes) -> Sprites {
        let borrows = is_shipped(&episode.pictures) && pc.read_embedded_file(&self.file).is_err();
        let own = if borrows { &episode.rooms } else { &episode.pictures }.clone();
        Sprites { episode: episode.clone(), own, borrowed: brushes.borrowed_names() }
    }
}

pub struct Sprites {
    episode: Episode,
    own: String,
    /// The names that lead into other episodes' folders.
    borrowed: Vec<String>,
}

impl SpriteFolders for Sprites {
    fn names(&self, pc: &mut Pc) -> Vec<String> {
        [Brushes::picture_names(pc, &self.episode), self.borrowed.clone()].concat()
    }

    fn source(&self, pc: &mut Pc, name: &str) -> String {
        self.episode.picture_file(pc, name)
    }

    fn target(&self, name: &str) -> String {
        stand_in(&self.own, name, ".BIN")
    }

    fn folders(&self) -> Vec<String> {
        let targets = self.borrowed.iter().map(|name| self.target(name));
        let mut folders = vec![self.own.clone(), path(&self.episode.pictures, "", "")];
        folders.extend(targets.filter_map(|file| Some(file.rsplit_once('\\')?.0.into())));
        folders.dedup();
        folders
    }
}
