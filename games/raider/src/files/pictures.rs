//! The sprites and the background that a room names.

use std::collections::BTreeMap;
use std::rc::Rc;

use vhw::Pc;
use vhw::text::TextError;
use vhw_drivers::bsave;
use vhw_drivers::dac::{Palette, Rgb};
use vhw_drivers::mode13::Sprite;
use vhw_drivers::picture::{Picture, Rect};

use super::room::{Kind, Room, Thing};
use super::terrain::{BOSS_SIZE, SCENERY_SIZE, Tactic};
use super::{Episode, path, stem};

/// A background sets this many colours, from 0. The rest are fixed.
pub const BACKGROUND_COLOURS: usize = 75;
/// The pixels in all of an episode's pictures: enough for 400 rooms with a background each.
const MAX_PIXELS: usize = 32 << 20;
/// The frames that a room may load for each kind of thing.
const MAX_FRAMES: usize = 4096;

pub type Frames = Vec<Rc<Sprite>>;

/// A whole screen and its own colours.
#[derive(Debug)]
pub struct Backdrop {
    pub picture: Picture,
    colours: Vec<Rgb>,
}

/// A file as `decode` reads it, or a message with its name and what is wrong.
pub fn read<T>(
    pc: &mut Pc,
    file: &str,
    decode: fn(&[u8]) -> Result<T, String>,
) -> Result<T, String> {
    let contents = pc.read_file(file).map_err(|error| error.to_string())?;
    decode(&contents).map_err(|cause| format!("{file}: {cause}"))
}

impl Backdrop {
    /// Reads a screen, and the `.PAL` file beside it.
    pub fn load(pc: &mut Pc, file: &str) -> Result<Backdrop, String> {
        let picture = read(pc, file, bsave::screen)?;
        let mut colours = read(pc, &format!("{}.PAL", stem(file)), bsave::palette)?;
        colours.truncate(BACKGROUND_COLOURS);
        Ok(Backdrop { picture, colours })
    }

    pub fn black() -> Backdrop {
        Backdrop { picture: Picture::from_fn(320, 200, |_, _| 0), colours: vec![[0; 3]] }
    }

    /// Its colours, followed by the fixed ones.
    pub fn palette(&self, fixed: &Palette) -> Palette {
        let mut palette = *fixed;
        palette[..self.colours.len()].copy_from_slice(&self.colours);
        palette
    }
}

/// What a room is drawn with.
#[derive(Clone, Debug)]
pub struct Pictures {
    pub backdrop: Rc<Backdrop>,
    /// For each [`Kind`], the sprite in each slot.
    slots: [BTreeMap<i32, Rc<Sprite>>; 5],
}

impl Default for Pictures {
    fn default() -> Pictures {
        Pictures { backdrop: Rc::new(Backdrop::black()), slots: Default::default() }
    }
}

impl Pictures {
    pub fn has(&self, kind: Kind, slot: i32) -> bool {
        self.slots[kind as usize].contains_key(&slot)
    }

    /// A thing's frames, passing over slots that nothing fills.
    pub fn frames(&self, kind: Kind, thing: &Thing) -> impl Iterator<Item = &Sprite> + Clone {
        let slots = thing.slot..=thing.slot + thing.habits.extra_frames;
        self.slots[kind as usize].range(slots).map(|(_, sprite)| &**sprite)
    }

    /// How a thing looks after `ticks`.
    pub fn sprite(&self, kind: Kind, thing: &Thing, ticks: u32) -> Option<&Sprite> {
        let mut frames = self.frames(kind, thing);
        let step = (ticks / thing.habits.delay.max(1) as u32) as usize;
        frames.nth(step % frames.clone().count().max(1))
    }

    /// The part of a baddy's square that all its frames fill: what can be touched or shot.
    pub fn body(&self, baddy: &Thing) -> Rect {
        let extents = self.frames(Kind::Baddy, baddy).map(Sprite::extent);
        let whole = Rect::new(0, 0, Kind::Baddy.size(), Kind::Baddy.size());
        let first = extents.clone().find(|extent| extent.width > 0).unwrap_or(whole);
        let shared = extents.fold(first, Rect::within);
        if shared.width.min(shared.height) < 8 { first } else { shared }
    }
}

/// The picture files of an episode, each read once.
pub struct Library {
    episode: Episode,
    packs: BTreeMap<String, Result<Frames, String>>,
    backdrops: BTreeMap<String, Result<Rc<Backdrop>, String>>,
    pixels: usize,
}

impl Library {
    pub fn new(episode: &Episode) -> Library {
        Library { episode: episode.clone(), packs: [].into(), backdrops: [].into(), pixels: 0 }
    }

    pub fn file(&self, name: &str) -> String {
        path(&self.episode.pictures, name, ".BIN")
    }

    /// The frames of a sprite or a pack.
    pub fn pack(&mut self, pc: &mut Pc, name: &str) -> Result<Frames, String> {
        let file = self.file(name);
        if !self.packs.contains_key(&file) {
            let source = self.episode.picture_file(pc, name);
            let frames = read(pc, &source, bsave::sprites).and_then(|frames| {
                // A frame costs about this much besides its pixels.
                self.charge(&file, frames.iter().map(|frame| frame.pixels().len() + 128).sum())?;
                Ok(frames.into_iter().map(|frame| Rc::new(Sprite::new(frame))).collect())
            });
            self.packs.insert(file.clone(), frames);
        }
        self.packs[&file].clone()
    }

    /// A background. One without a name is black.
    pub fn backdrop(&mut self, pc: &mut Pc, name: &str) -> Result<Rc<Backdrop>, String> {
        let file = self.file(name);
        if !self.backdrops.contains_key(&file) {
            let backdrop = match name {
                "" => Ok(Backdrop::black()),
                _ => self.charge(&file, 64_000).and_then(|()| {
                    let source = self.episode.picture_file(pc, name);
                    Backdrop::load(pc, &source)
                }),
            };
            self.backdrops.insert(file.clone(), backdrop.map(Rc::new));
        }
        self.backdrops[&file].clone()
    }

    /// As many of a room's pictures as can be had, and why the others cannot. `file` is the room's.
    pub fn pictures(&mut self, pc: &mut Pc, file: &str, room: &Room) -> (Pictures, Vec<TextError>) {
        let mut faults = Vec::new();
        let backdrop = self.backdrop(pc, &room.background).unwrap_or_else(|cause| {
            faults.push(TextError::new(
                file,
                room.background_line.0,
                format!("background {cause}"),
            ));
            Rc::new(Backdrop::black())
        });
        let mut pictures = Pictures { backdrop, slots: Default::default() };
        let has_boss = room.things(Kind::Baddy).iter().any(|it| it.wits.tactic == Tactic::Boss);
        for kind in Kind::ALL {
            let size = match kind {
                Kind::Baddy if has_boss => BOSS_SIZE,
                Kind::Terrain => SCENERY_SIZE,
                _ => kind.size(),
            };
            let (slots, known) = (&mut pictures.slots[kind as usize], faults.len());
            for source in &room.layers[kind as usize].sources {
                match self.frames_for(pc, (kind, size), &source.name, MAX_FRAMES - slots.len()) {
                    Ok(frames) => slots.extend((source.slot..).zip(frames)),
                    Err(cause) => {
                        faults.push(TextError::new(file, source.line.0, format!("picture {cause}")))
                    }
                }
            }
            let unseen = room.things(kind).iter().find(|thing| !slots.contains_key(&thing.slot));
            if let Some(thing) = unseen.filter(|_| faults.len() == known) {
                let cause = format!(
                    "this {} starts at frame {}, which no pack fills",
                    kind.name(),
                    thing.slot
                );
                faults.push(TextError::new(file, thing.line.0, cause));
            }
        }
        (pictures, faults)
    }

    fn frames_for(
        &mut self,
        pc: &mut Pc,
        (kind, size): (Kind, i32),
        name: &str,
        room_left: usize,
    ) -> Result<Frames, String> {
        let mut frames = self.pack(pc, name)?;
        if kind < Kind::Baddy {
            frames.truncate(1);
        }
        let mut sizes =
            frames.iter().map(|frame| (frame.picture().width(), frame.picture().height()));
        let cause = match sizes.find(|&(width, height)| width.max(height) > size) {
            Some((width, height)) => {
                format!(
                    "it is {width}x{height}, and the limit for a {} is {size}x{size}",
                    kind.name()
                )
            }
            None if frames.len() > room_left => format!("a room loads at most {MAX_FRAMES} frames"),
            None => return Ok(frames),
        };
        Err(format!("{}: {cause}", self.file(name)))
    }

    fn charge(&mut self, file: &str, pixels: usize) -> Result<(), String> {
        self.pixels += pixels;
        if self.pixels > MAX_PIXELS {
            return Err(format!("{file}: an episode's pictures may take 32 MB in all"));
        }
        Ok(())
    }
}
