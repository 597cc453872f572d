//! Where an episode's pictures and tunes are. Its data folder comes first, so that it can have its
//! own versions of shipped ones.

use vhw::{FileFault, Pc};

use super::{Episode, path};

/// The folder of the pictures that a new episode starts with.
pub const SHIPPED_PICTURES: &str = "SPRITES\\";

/// A folder's name in the one form in which it can be compared.
pub fn canonical(folder: &str) -> String {
    let parts = folder.split(['\\', '/']).filter(|part| !["", "."].contains(part));
    parts.map(|part| part.to_uppercase() + "/").collect()
}

/// Whether the game comes with files in a folder.
pub fn is_shipped(folder: &str) -> bool {
    let folder = canonical(folder);
    !folder.is_empty() && vhw_data::RAIDER.iter().any(|file| file.0.starts_with(&folder))
}

/// The file in `folder` that stands in for a name, which may lead up and into another folder.
pub fn stand_in(folder: &str, name: &str, extension: &str) -> String {
    let parts: Vec<&str> = name.split(['\\', '/']).filter(|&part| part != "..").collect();
    path(folder, &parts.join("\\"), extension)
}

/// The first of `files` that is there, or else `usual`.
fn first_there(pc: &mut Pc, files: impl IntoIterator<Item = String>, usual: String) -> String {
    let is_absent = |fault| matches!(fault, FileFault::NotFound | FileFault::BadName);
    files
        .into_iter()
        .find(|file| !pc.read_file(file).is_err_and(|it| is_absent(it.fault)))
        .unwrap_or(usual)
}

impl Episode {
    /// The file of a sprite or a background that a room names.
    pub fn picture_file(&self, pc: &mut Pc, name: &str) -> String {
        let usual = path(&self.pictures, name, ".BIN");
        let own = [&self.rooms, &self.pictures].map(|folder| stand_in(folder, name, ".BIN"));
        first_there(pc, own.into_iter().filter(|file| *file != usual), usual.clone())
    }

    /// The folders of its tunes, in the order in which they are searched.
    pub fn tune_folders(&self) -> [&str; 5] {
        [&self.rooms, "", &self.pictures, "MUSIC", "MIDI"]
    }

    /// The file of a tune that a room names.
    pub fn tune_file(&self, pc: &mut Pc, name: &str) -> String {
        let own = stand_in(&self.rooms, name, ".MID");
        let others = self.tune_folders().map(|folder| path(folder, name, ".MID"));
        first_there(pc, [own].into_iter().chain(others), path("", name, ".MID"))
    }
}
