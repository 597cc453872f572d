//! The pictures that can be placed, each with the values that it is given.

use std::collections::BTreeSet;
use std::rc::Rc;

use vhw::Pc;
use vhw_drivers::bsave;
use vhw_drivers::mode13::Sprite;

use super::document::{Clip, Document};
use crate::files::folders::canonical;
use crate::files::pictures::Library;
use crate::files::room::{EXTRA_FRAMES, Habits, Kind, Movement, Thing};
use crate::files::{Episode, Room};
use crate::revision::Revision;
use crate::works::WORKS;
use crate::world::DEFAULT_EPISODE;

pub struct Brush {
    /// What it places, but for the place.
    pub clip: Clip,
    pub sprite: Rc<Sprite>,
    /// Whether its picture is in the episode's own folders.
    is_own: bool,
    /// The indices of the backgrounds in front of which it is used.
    themes: BTreeSet<usize>,
}

/// What an episode can be made of.
#[derive(Default)]
pub struct Brushes {
    /// In the order of [`Kind`].
    pub of_kind: [Vec<Brush>; 5],
    /// For each kind, the index of the brush in use.
    pub chosen: [usize; 5],
    /// The index of the background whose brushes are offered. Without one, the episode's own are.
    pub theme: Option<usize>,
    pub backgrounds: Vec<String>,
    pub tunes: Vec<String>,
}

/// The first thing of a kind that is drawn with the picture `name`, anywhere in the episode.
fn example(document: &Document, library: &Library, kind: Kind, name: &str) -> Option<Thing> {
    document.rooms.values().find_map(|room| {
        let layer = &room.layers[kind as usize];
        let source =
            layer.sources.iter().find(|source| library.file(&source.name) == library.file(name))?;
        layer
            .things
            .iter()
            .find(|thing| thing.slot == source.slot)
            .map(|&thing| Thing { slot: 0, ..thing })
    })
}

fn plain_model(kind: Kind, frames: usize) -> Thing {
    let habits = Habits {
        movement: Movement::LeftAndRight,
        killable: true,
        extra_frames: (frames as i32 - 1).min(*EXTRA_FRAMES.end()),
        delay: 3,
        speed: 100,
        ..Habits::default()
    };
    let habits = if kind == Kind::Baddy { habits } else { Habits::default() };
    Thing { value: [0, 50, 50, 25, 0][kind as usize], habits, ..Thing::default() }
}

fn names(pc: &mut Pc, folder: &str, ending: &str) -> Vec<String> {
    pc.list_files(folder)
        .iter()
        .filter_map(|file| file.strip_suffix(ending))
        .map(String::from)
        .collect()
}

fn is_background(pc: &mut Pc, episode: &Episode, name: &str) -> bool {
    let file = episode.picture_file(pc, name);
    pc.read_file(&file).is_ok_and(|file| bsave::screen(&file).is_ok())
}

/// The index of a name in a list, to which it is added if need be.
fn listed(list: &mut Vec<String>, name: String) -> usize {
    list.iter().position(|known| known.eq_ignore_ascii_case(&name)).unwrap_or_else(|| {
        list.push(name);
        list.len() - 1
    })
}

impl Brushes {
    /// The pictures in an episode's folders.
    pub fn picture_names(pc: &mut Pc, episode: &Episode) -> Vec<String> {
        let all = [&episode.pictures, &episode.rooms].map(|folder| names(pc, folder, ".BIN"));
        Vec::from_iter(BTreeSet::from_iter(all.concat()))
    }

    /// An empty room on the first background. It may have the tune that the game begins with.
    pub fn first_room(pc: &mut Pc, episode: &Episode, has_tune: bool) -> Room {
        let mut names = Brushes::picture_names(pc, episode).into_iter();
        let background = names.find(|name| is_background(pc, episode, name)).unwrap_or_default();
        let shipped = Document::shipped(pc, DEFAULT_EPISODE).filter(|_| has_tune);
        let model = shipped.map(|it| it.rooms[&it.episode.start].clone()).unwrap_or_default();
        Room {
            background,
            tune: model.tune.clone(),
            tune_length: model.tune_length,
            ..Room::default()
        }
    }

    /// Reads the folders afresh. What is chosen stays so.
    pub fn gather(&mut self, pc: &mut Pc, library: &mut Library, document: &Document) {
        *self = Brushes { chosen: self.chosen, theme: self.theme, ..Brushes::default() };
        let (own, works) = (canonical(&document.episode.pictures), WORKS.list(pc));
        let shipped =
            works.iter().filter_map(|work| Document::shipped(pc, &WORKS.file(&work.name)));
        let (alike, others): (Vec<_>, Vec<_>) =
            shipped.partition(|it| canonical(&it.episode.pictures) == own);
        let examples: Vec<&Document> = [document].into_iter().chain(&alike).collect();
        for name in Brushes::picture_names(pc, &document.episode) {
            self.add_own(pc, library, &examples, name);
        }
        for folder in document.episode.tune_folders() {
            names(pc, folder, ".MID")
                .into_iter()
                .for_each(|name| _ = listed(&mut self.tunes, name));
        }
        if Revision::of(pc).starts_authors_off {
            examples.iter().for_each(|example| self.add_used(pc, library, example, ""));
            for other in others {
                let way = "..\\".repeat(own.matches('/').count())
                    + &other.episode.pictures.to_uppercase();
                self.add_used(pc, library, &other, &way);
                self.tunes.extend(
                    names(pc, &other.episode.pictures, ".MID")
                        .iter()
                        .map(|name| format!("{way}{name}")),
                );
            }
            // Like roles together, and mere scenery last.
            self.of_kind[Kind::Terrain as usize]
                .sort_by_key(|brush| (brush.clip.thing.piece.role as u8).wrapping_sub(1));
        }
    }

    /// A picture is offered for the kinds that it is used as in `examples`, with the values that it
    /// has there. One that is not used is offered for the kinds whose size suits it.
    fn add_own(
        &mut self,
        pc: &mut Pc,
        library: &mut Library,
        examples: &[&Document],
        name: String,
    ) {
        if is_background(pc, &examples[0].episode, &name) {
            return self.backgrounds.push(name);
        }
        let Ok(frames) = library.pack(pc, &name) else { return };
        let sides =
            frames.iter().map(|frame| frame.picture().width().max(frame.picture().height()));
        let side = sides.max().unwrap_or(0);
        let size = Kind::ALL.into_iter().map(Kind::size).filter(|&size| size >= side).min();
        let uses =
            Kind::ALL.map(|kind| examples.iter().find_map(|it| example(it, library, kind, &name)));
        for kind in Kind::ALL {
            let suits = uses.iter().all(Option::is_none) && size == Some(kind.size());
            if let Some(thing) =
                uses[kind as usize].or(suits.then(|| plain_model(kind, frames.len())))
            {
                let (clip, sprite) = (Clip { kind, name: name.clone(), thing }, frames[0].clone());
                self.of_kind[kind as usize].push(Brush {
                    clip,
                    sprite,
                    is_own: true,
                    themes: [].into(),
                });
            }
        }
    }

    /// Adds all that an episode's rooms use, by their backgrounds. `way` leads to its pictures.
    fn add_used(&mut self, pc: &mut Pc, library: &mut Library, document: &Document, way: &str) {
        for room in document.rooms.values().filter(|room| !room.background.is_empty()) {
            let theme =
                listed(&mut self.backgrounds, format!("{way}{}", room.background.to_uppercase()));
            for kind in Kind::ALL {
                for clip in
                    (0..room.things(kind).len()).filter_map(|index| Clip::of(room, kind, index))
                {
                    let clip = Clip { name: format!("{way}{}", clip.name.to_uppercase()), ..clip };
                    if let Some(index) = self.brush_for(pc, library, clip) {
                        self.of_kind[kind as usize][index].themes.insert(theme);
                    }
                }
            }
        }
    }

    /// The index of the brush with a clip's picture and role, which is made if there is none.
    pub fn brush_for(&mut self, pc: &mut Pc, library: &mut Library, clip: Clip) -> Option<usize> {
        let brushes = &mut self.of_kind[clip.kind as usize];
        let is_alike = |it: &Brush| {
            it.clip.name.eq_ignore_ascii_case(&clip.name)
                && it.clip.thing.piece.role == clip.thing.piece.role
        };
        brushes.iter().position(is_alike).or_else(|| {
            let sprite = library.pack(pc, &clip.name).ok()?.get(clip.thing.slot as usize)?.clone();
            brushes.push(Brush {
                is_own: !clip.name.contains('\\'),
                clip,
                sprite,
                themes: [].into(),
            });
            Some(brushes.len() - 1)
        })
    }

    /// The indices of the theme's brushes of a kind, or of them all if it has none.
    pub fn offered(&self, kind: Kind) -> Vec<usize> {
        let brushes = &self.of_kind[kind as usize];
        let suits = |&at: &usize| {
            self.theme.map_or(brushes[at].is_own, |it| brushes[at].themes.contains(&it))
        };
        let suited: Vec<usize> = (0..brushes.len()).filter(suits).collect();
        let has_no_own_terrain = kind == Kind::Terrain && self.theme.is_none();
        if suited.is_empty() || has_no_own_terrain { (0..brushes.len()).collect() } else { suited }
    }

    pub fn current(&self, kind: Kind) -> Option<&Brush> {
        self.of_kind[kind as usize].get(self.chosen[kind as usize])
    }

    /// The pictures that come from other episodes' folders.
    pub fn borrowed_names(&self) -> Vec<String> {
        let borrowed = self.of_kind.iter().flatten().filter(|brush| !brush.is_own);
        Vec::from_iter(BTreeSet::from_iter(borrowed.map(|brush| brush.clip.name.clone())))
    }
}

impl Brush {
    pub fn hint(&self) -> String {
        let (name, role) = (shown(&self.clip.name), self.clip.thing.piece.role.syntax().0);
        if self.clip.kind == Kind::Terrain { format!("{name}: {role}") } else { name.into() }
    }
}

/// A name without the way up to another episode's folder.
pub fn shown(name: &str) -> &str {
    name.trim_start_matches("..\\")
}
