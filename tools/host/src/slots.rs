//! Saved games: in the game's folder, a trace of inputs and a picture for each.

use crate::outputs::Outputs;
use crate::picture::png;
use crate::{files, folder};
use anyhow::{Context, Result};
use chrono::{DateTime, Local};
use std::path::{Path, PathBuf};
use vhw_runner::image::Image;
use vhw_runner::trace::Trace;

/// Raider's own saves have the name SAVES.
const FOLDER: &str = "slots";
pub const PREVIEW_SIZE: (usize, usize) = (128, 96);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Quick,
    Numbered(u8),
    /// The game as it was when its window was last closed.
    Last,
}

impl Slot {
    /// Those that a player saves to.
    pub const OWN: [Slot; 5] =
        [Slot::Quick, Slot::Numbered(1), Slot::Numbered(2), Slot::Numbered(3), Slot::Numbered(4)];

    pub fn title(self) -> String {
        match self {
            Slot::Quick => "Quick".into(),
            Slot::Numbered(number) => format!("Slot {number}"),
            Slot::Last => "Closed".into(),
        }
    }

    fn file(self) -> String {
        match self {
            Slot::Quick => "quick.vht".into(),
            Slot::Numbered(number) => format!("{number}.vht"),
            Slot::Last => "last.vht".into(),
        }
    }
}

/// What a menu shows of a saved game.
pub struct Preview {
    pub saved: DateTime<Local>,
    /// Empty if it has been lost.
    pub picture: Image,
}

/// One game's.
#[derive(Clone)]
pub struct Slots {
    root: PathBuf,
}

impl Slots {
    /// `dir` is the game's folder, if one was chosen.
    pub fn of(dir: Option<&Path>, game: &str) -> Result<Slots> {
        Ok(Slots { root: folder::root(dir, game)? })
    }

    pub fn path(&self, slot: Slot) -> PathBuf {
        self.root.join(FOLDER).join(slot.file())
    }

    pub fn save(&self, slot: Slot, trace: &[u8], picture: &Image) -> Result<()> {
        let (folder, path) = (self.root.join(FOLDER), self.path(slot));
        let picture = png(&shrunk(picture))?;
        let files = [(path.with_extension("png"), &picture[..]), (path, trace)];
        let mut outputs = Outputs::default();
        let make =
            folder::confine(&folder, &self.root).and_then(|()| std::fs::create_dir_all(&folder));
        make.with_context(|| format!("cannot write in {}", folder.display()))?;
        for (path, contents) in files {
            folder::confine(&path, &self.root)?;
            outputs.write(&path, contents)?;
        }
        outputs.commit()
    }

    pub fn open(&self, slot: Slot) -> Result<Trace> {
        files::trace(&self.path(slot))
    }

    pub fn clear(&self, slot: Slot) {
        for path in [self.path(slot), self.path(slot).with_extension("png")] {
            _ = std::fs::remove_file(path);
        }
    }

    /// `None` if the slot is empty.
    pub fn preview(&self, slot: Slot) -> Option<Preview> {
        let saved = self.path(slot).metadata().ok()?.modified().ok()?.into();
        let (width, height) = PREVIEW_SIZE;
        let stored =
            image::open(self.path(slot).with_extension("png")).ok().map(|it| it.into_rgb8());
        let picture =
            stored.filter(|it| it.dimensions() == (width as u32, height as u32)).map(|it| {
                Image::from_fn(width, height, |x, y| {
                    let [red, green, blue] = it.get_pixel(x as u32, y as u32).0;
                    u32::from_be_bytes([0, red, green, blue])
                })
            });
        Some(Preview { saved, picture: picture.unwrap_or_default() })
    }
}

/// Each pixel is the mean of four.
fn shrunk(picture: &Image) -> Image {
    let (width, height) = PREVIEW_SIZE;
    Image::from_fn(width, height, |x, y| {
        let quarter = |(right, down): (usize, usize)| {
            let at = (
                (2 * x + right) * picture.width / (2 * width),
                (2 * y + down) * picture.height / (2 * height),
            );
            picture.pixel(at.0, at.1).unwrap_or(0) >> 2 & 0x3F3F3F
        };
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(quarter).iter().sum()
    })
}
