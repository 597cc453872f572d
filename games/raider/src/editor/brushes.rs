//! The pictures that can be placed, each with the values that it is given.

use std::rc::Rc;

use vhw::Pc;
use vhw_drivers::bsave;
use vhw_drivers::mode13::Sprite;

use super::document::Document;
use crate::files::pictures::Library;
use crate::files::room::{EXTRA_FRAMES, Habits, Kind, Movement, Thing};

pub struct Brush {
    pub name: String,
    pub sprite: Rc<Sprite>,
    /// What it places, but for the place and the slot.
    pub model: Thing,
}

/// What an episode's pictures folder holds.
#[derive(Default)]
pub struct Brushes {
    /// In the order of [`Kind`].
    pub of_kind: [Vec<Brush>; 5],
    pub backgrounds: Vec<String>,
    pub tunes: Vec<String>,
}

/// The first thing of a kind that is drawn with the picture `name`, anywhere in the episode.
fn example(document: &Document, library: &Library, kind: Kind, name: &str) -> Option<Thing> {
    document.rooms.values().find_map(|room| {
        let layer = &room.layers[kind as usize];
        let source =
            layer.sources.iter().find(|source| library.file(&source.name) == library.file(name))?;
        layer.things.iter().find(|thing| thing.slot == source.slot).copied()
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

impl Brushes {
    /// A picture is offered for the kinds that it is used as in `examples`, with the values that it
    /// has there. One that is not used is offered for the kinds whose size suits it.
    pub fn gather(pc: &mut Pc, library: &mut Library, examples: &[&Document]) -> Brushes {
        let (mut brushes, episode) = (Brushes::default(), &examples[0].episode);
        for file in pc.list_files(&episode.pictures) {
            let Some(name) = file.strip_suffix(".BIN") else { continue };
            if pc.read_file(&library.file(name)).is_ok_and(|file| bsave::screen(&file).is_ok()) {
                brushes.backgrounds.push(name.into());
                continue;
            }
            let Ok(frames) = library.pack(pc, name) else { continue };
            let sides =
                frames.iter().map(|frame| frame.picture().width().max(frame.picture().height()));
            let side = sides.max().unwrap_or(0);
            let size = Kind::ALL.into_iter().map(Kind::size).filter(|&size| size >= side).min();
            let uses = Kind::ALL
                .map(|kind| examples.iter().find_map(|it| example(it, library, kind, name)));
            for kind in Kind::ALL {
                let suits = uses.iter().all(Option::is_none) && size == Some(kind.size());
                let model = uses[kind as usize].or(suits.then(|| plain_model(kind, frames.len())));
                let brush = model.map(|model| Brush {
                    name: name.into(),
                    sprite: frames[0].clone(),
                    model,
                });
                brushes.of_kind[kind as usize].extend(brush);
            }
        }
        for folder in crate::sound::tune_folders(episode) {
            let files = pc.list_files(folder);
            brushes.tunes.extend(
                files.iter().filter_map(|file| file.strip_suffix(".MID")).map(String::from),
            );
        }
        brushes
    }
}
