//! What a launcher is told of the world. It is told in files, so that its trace holds all of it.

use crate::cable::HostList;
use crate::folder::Folder;
use any_ascii::any_ascii;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use vhw::Program;
use vhw::host::{Disk, FileName};
use vhw_packs::{catalogue, list_line};

const MOST_ZIPS: usize = 200;

/// A launcher's folder, with `HOSTS.LST`, `ZIPS.LST` and a list of each game's works.
pub struct WithLists {
    pub folder: Folder,
    /// `None` keeps off the network.
    pub hosts: Option<HostList>,
    /// Each game, and its folder if that is not the usual one.
    pub games: Vec<(Program, Option<PathBuf>)>,
}

/// Where zips arrive from friends, and are left for them.
pub fn downloads() -> PathBuf {
    let own = std::env::home_dir().map(|home| home.join("Downloads"));
    own.filter(|folder| folder.is_dir()).or(std::env::current_dir().ok()).unwrap_or_default()
}

/// Those there and in the current folder, the newest first.
fn zips() -> String {
    let folders = BTreeSet::from([downloads(), std::env::current_dir().unwrap_or_default()]);
    let entries =
        folders.iter().flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
    let is_zip = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
    let mut zips: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_zip).collect();
    zips.sort_by_cached_key(|zip| {
        (Reverse(zip.metadata().and_then(|it| it.modified()).ok()), zip.clone())
    });
    let name = |path: &Path| any_ascii(&path.file_name().unwrap_or_default().to_string_lossy());
    let line = |zip: &PathBuf| {
        Some(list_line(zip.to_str()?, &name(zip), &format!("In {}", name(zip.parent()?))))
    };
    zips.iter().filter_map(line).take(MOST_ZIPS).collect()
}

impl WithLists {
    fn list_called(&mut self, file: &str) -> Option<Result<String, String>> {
        match file.strip_suffix(".LST")? {
            "HOSTS" => self.hosts.as_mut().map(HostList::read),
            "ZIPS" => Some(Ok(zips())),
            name => {
                let (game, dir) =
                    self.games.iter().find(|it| it.0.name.eq_ignore_ascii_case(name))?;
                let folder = Folder::open(dir.as_deref(), game.name).map_err(|it| it.to_string());
                Some(folder.map(|folder| catalogue(game, folder, any_ascii)))
            }
        }
    }
}

impl Disk for WithLists {
    fn read(&mut self, name: &FileName) -> Result<Option<Vec<u8>>, String> {
        match self.list_called(name.folded().as_str()) {
            Some(list) => Ok(Some(list?.into())),
            None => self.folder.read(name),
        }
    }

    fn write(&mut self, files: &[(FileName, &[u8])]) -> Result<(), (usize, String)> {
        self.folder.write(files)
    }

    fn remove(&mut self, name: &FileName) -> Result<(), String> {
        self.folder.remove(name)
    }

    fn list(&mut self, folder: &str) -> Vec<String> {
        self.folder.list(folder)
    }

    fn lock(&mut self, locked: bool) {
        self.folder.lock(locked);
    }
}
