//! A game's folder on the host.

use crate::outputs::{Inputs, replace, stand_in};
use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::NamedTempFile;
use vhw::host::{Disk, Entry, FileName};
use vhw::{MAX_FILE_SIZE, Program};

const LOCK_FILE: &str = ".lock";
/// How long another copy is waited for, in 10 ms tries.
const LOCK_TRIES: u32 = 500;
/// How many names that differ only in letter case are searched.
const MAX_SPELLINGS: usize = 8;

pub struct Folder {
    root: PathBuf,
    lock: Option<File>,
    /// The files that have been read, which no output may replace.
    inputs: Inputs,
    /// The folder of a work that is named by its path, and the endings of the files that it has.
    away: Option<(PathBuf, &'static [&'static str])>,
}

/// The folder that was chosen, or else the game's own under the user's data folder.
pub fn root(chosen: Option<&Path>, game: &str) -> Result<PathBuf> {
    if let Some(path) = chosen {
        return Ok(path.to_owned());
    }
    let user = etcetera::choose_base_strategy().context("no home folder is set; give --dir")?;
    Ok(user.data_dir().join("vhw").join(game))
}

impl Folder {
    /// The folder is made when it is first written to.
    pub fn open(chosen: Option<&Path>, game: &str) -> Result<Folder> {
        let root = root(chosen, game)?;
        ensure!(root.is_dir() || !root.exists(), "{} is not a folder", root.display());
        Ok(Folder { root, lock: None, inputs: Inputs::default(), away: None })
    }

    /// Adds each file that it reads to a command's inputs.
    pub fn among(self, inputs: Inputs) -> Folder {
        Folder { inputs, ..self }
    }

    /// If a DOS argument is the path of a work's main file, its other files are found beside it.
    pub fn beside(self, program: &Program, args: &[String]) -> Folder {
        let away = program.works.filter(|works| works.switch.is_none()).and_then(|works| {
            let (path, ending) = (args.first()?, works.ending);
            let names = ["", ending, &ending.to_lowercase()].map(|end| format!("{path}{end}"));
            let file = names.iter().map(Path::new).find(|file| file.is_file())?;
            Some((std::path::absolute(file).ok()?.parent()?.to_owned(), works.parts))
        });
        Folder { away, ..self }
    }

    /// A part of a work from elsewhere stays with it: one that is there, or a new one in a
    /// subfolder that is.
    fn path_away(&self, name: &str) -> Option<PathBuf> {
        let (root, _) = self.away.as_ref().filter(|_| self.is_part(name))?;
        let path = resolve(root, name).ok()?.swap_remove(0);
        let is_at_home = || resolve(&self.root, name).is_ok_and(|paths| paths[0].exists());
        let has_folder = name.contains('/') && path.parent()?.is_dir();
        (path.is_file() || has_folder && !is_at_home()).then_some(path)
    }

    fn is_part(&self, name: &str) -> bool {
        let mut endings = self.away.iter().flat_map(|away| away.1);
        endings.any(|ending| name.to_uppercase().ends_with(ending))
    }

    fn path(&self, name: &FileName) -> io::Result<PathBuf> {
        match name {
            FileName::Dos(name) => match self.path_away(name) {
                Some(path) => Ok(path),
                None => Ok(resolve(&self.root, name)?.swap_remove(0)),
            },
            FileName::Argument(path) => Ok(path.into()),
        }
    }
}

/// The host paths of a name, in the letter case of whatever parts of it exist. There is at least
/// one, and more where the host has both `SPRITES` and `sprites`, which to DOS are one folder.
fn resolve(root: &Path, name: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths = vec![root.to_owned()];
    for part in name.split('/').filter(|part| !part.is_empty()) {
        if is_reserved(part) {
            return Err(io::Error::other("DOS and Windows reserve that name"));
        }
        let (mut found, capitals) = (Vec::new(), part.to_uppercase());
        for path in &paths {
            let spellings = entries(path).into_iter().filter(|it| it.to_uppercase() == capitals);
            found.extend(spellings.map(|entry| path.join(entry)));
        }
        // The same choice whichever way the program spells it, so that it reads what it wrote.
        found.sort();
        found.truncate(MAX_SPELLINGS);
        paths = if found.is_empty() { vec![paths[0].join(part)] } else { found };
        paths.iter().try_for_each(|path| confine(path, root))?;
    }
    Ok(paths)
}

/// The names of the files directly in a subfolder.
fn files(root: &Path, folder: &str) -> Vec<String> {
    let in_one = |path: PathBuf| {
        let names = entries(&path).into_iter();
        names.filter(move |name| !name.starts_with('.') && path.join(name).is_file())
    };
    resolve(root, folder).unwrap_or_default().into_iter().flat_map(in_one).collect()
}

/// Refuses a link that leads out of `root`.
pub fn confine(path: &Path, root: &Path) -> io::Result<()> {
    if path.is_symlink() && !path.canonicalize()?.starts_with(root.canonicalize()?) {
        return Err(io::Error::other("it is a link that leads out of the game's folder"));
    }
    Ok(())
}

/// Whether Windows may take a part of a name for a device, as it does in any folder and with any
/// extension, or for `..`. Every host refuses these, so that files work alike on all.
fn is_reserved(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    port.and_then(|number| number.parse::<char>().ok()).is_some_and(char::is_numeric)
        || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || part.trim_matches(['.', ' ']).is_empty()
}

fn entries(folder: &Path) -> Vec<String> {
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    listing.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

/// Reads an ordinary file of at most `limit` bytes. A device or a pipe could block for ever.
pub fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if metadata.len() > limit {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", limit >> 20)));
    }
    let mut contents = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(limit).read_to_end(&mut contents)?;
    Ok(contents)
}

impl Disk for Folder {
    fn read(&mut self, name: &FileName) -> Result<Option<Vec<u8>>, String> {
        let read = |path: PathBuf| {
            let contents = read_limited(&path, MAX_FILE_SIZE)?;
            self.inputs.add(path);
            Ok(contents)
        };
        match self.path(name).and_then(read) {
            Ok(contents) => Ok(Some(contents)),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(error) => Err(error.to_string()),
        }
    }

    fn write(&mut self, files: &[(FileName, &[u8])]) -> Result<(), (usize, String)> {
        let prepare = |name: &FileName, contents: &[u8]| -> io::Result<(NamedTempFile, PathBuf)> {
            let path = self.path(name)?;
            let path = path.canonicalize().unwrap_or(path);
            if let (FileName::Dos(_), Some(parent)) = (name, path.parent()) {
                fs::create_dir_all(parent)?;
            }
            let mut file = stand_in(&path)?;
            file.as_file_mut().write_all(contents)?;
            file.as_file().sync_all()?;
            Ok((file, path))
        };
        let mut ready = Vec::new();
        for (index, (name, contents)) in files.iter().enumerate() {
            ready.push(prepare(name, contents).map_err(|error| (index, error.to_string()))?);
        }
        for (index, (file, path)) in ready.into_iter().enumerate() {
            replace(file.into_temp_path(), &path).map_err(|error| (index, error.to_string()))?;
        }
        Ok(())
    }

    fn remove(&mut self, name: &FileName) -> Result<(), String> {
        match self.path(name).and_then(fs::remove_file) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error.to_string()),
            _ => Ok(()),
        }
    }

    fn list(&mut self, folder: &str) -> Vec<String> {
        let away = self.away.iter().flat_map(|(root, _)| files(root, folder));
        let mut names = files(&self.root, folder);
        names.extend(away.filter(|name| self.is_part(name)));
        names.sort();
        names.dedup();
        names
    }

    fn entries(&mut self, folder: &str) -> Vec<Entry> {
        let mut found = Vec::new();
        for parent in resolve(&self.root, folder).unwrap_or_default() {
            for name in entries(&parent).iter().filter(|name| !name.starts_with('.')) {
                let path = parent.join(name);
                let metadata = confine(&path, &self.root).and_then(|()| path.metadata());
                let usable = metadata.ok().filter(|it| it.is_file() || it.is_dir());
                found.extend(usable.map(|it| Entry::new(name, it.is_file().then_some(it.len()))));
            }
        }
        found
    }

    fn set_folder(&mut self, name: &FileName, exists: bool) -> Result<(), String> {
        let change = if exists { fs::create_dir_all } else { fs::remove_dir };
        self.path(name).and_then(change).map_err(|error| error.to_string())
    }

    fn lock(&mut self, locked: bool) {
        self.lock = None;
        if !locked || fs::create_dir_all(&self.root).is_err() {
            return;
        }
        let path = self.root.join(LOCK_FILE);
        self.lock = match path.symlink_metadata() {
            // A link or a device is not opened. On Unix the folder itself can be locked instead.
            Ok(present) if !present.is_file() => File::open(&self.root).ok(),
            _ => File::options().read(true).append(true).create(true).open(path).ok(),
        };
        for _ in 0..LOCK_TRIES {
            match self.lock.as_ref().map(File::try_lock) {
                Some(Err(fs::TryLockError::WouldBlock)) => {
                    std::thread::sleep(Duration::from_millis(10))
                }
                _ => break,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dos(name: &str) -> FileName {
        FileName::Dos(name.into())
    }

    fn folder(path: &Path) -> Folder {
        Folder::open(Some(path), "game").unwrap()
    }

    #[test]
    fn names_match_in_any_case_and_keep_the_hosts_spelling() {
        let home = tempfile::tempdir().unwrap();
        let mut disk = folder(&home.path().join("new"));
        disk.write(&[(dos("Saves/one.sav"), b"1")]).unwrap();
        disk.write(&[(dos("SAVES/ONE.SAV"), b"2")]).unwrap();
        assert_eq!(disk.read(&dos("saves/One.Sav")), Ok(Some(b"2".to_vec())));
        assert_eq!(disk.list("saves"), ["one.sav"]);
        assert_eq!(disk.read(&dos("saves/two.sav")), Ok(None));
        disk.write(&[(dos("Été Bleu.skn"), b"3")]).unwrap();
        assert_eq!(disk.read(&dos("éTé BLEU.SKN")), Ok(Some(b"3".to_vec())));
        assert_eq!([0, 1].map(|_| disk.remove(&dos("été bleu.skn"))), [Ok(()), Ok(())]);
        assert!(disk.list("").is_empty());
    }

    #[test]
    fn folders_that_differ_only_in_case_are_one() {
        let home = tempfile::tempdir().unwrap();
        for (spelling, file) in [("PICS", "a"), ("pics", "b")] {
            fs::create_dir_all(home.path().join(spelling)).unwrap();
            fs::write(home.path().join(spelling).join(file), "old").unwrap();
        }
        let mut disk = folder(home.path());
        assert_eq!(disk.list("Pics"), ["a", "b"]);
        assert_eq!(disk.read(&dos("PICS/B")), Ok(Some(b"old".to_vec())));
        disk.write(&[(dos("PICS/B"), b"new")]).unwrap();
        assert_eq!(fs::read(home.path().join("pics/b")).unwrap(), b"new");
    }

    #[test]
    fn if_one_file_cannot_be_written_none_is() {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("a"), "old").unwrap();
        fs::create_dir(home.path().join("b")).unwrap();
        let result = folder(home.path()).write(&[(dos("a"), b"new"), (dos("b"), b"new")]);
        assert_eq!(result.unwrap_err().0, 1);
        assert_eq!(fs::read(home.path().join("a")).unwrap(), b"old");
        assert_eq!(entries(home.path()).len(), 2);
    }

    #[test]
    fn an_oversized_file_is_refused() {
        let home = tempfile::tempdir().unwrap();
        File::create(home.path().join("big")).unwrap().set_len(MAX_FILE_SIZE + 1).unwrap();
        assert_eq!(
            folder(home.path()).read(&dos("big")),
            Err("it is over the limit of 32 MiB".into())
        );
    }

    #[cfg(unix)]
    #[test]
    fn a_link_cannot_lead_out_of_the_folder() {
        let (home, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        fs::write(outside.path().join("diary"), "private").unwrap();
        std::os::unix::fs::symlink(outside.path(), home.path().join("skins")).unwrap();
        let mut disk = folder(home.path());
        assert!(disk.read(&dos("skins/diary")).is_err());
        assert!(disk.write(&[(dos("skins/diary"), b"")]).is_err());
        assert_eq!(fs::read(outside.path().join("diary")).unwrap(), b"private");
    }

    #[test]
    fn the_names_of_devices_are_refused_on_every_host() {
        let home = tempfile::tempdir().unwrap();
        let mut disk = folder(home.path());
        for name in ["con", "skins/Com1.bmp", "aux .a.b", "LPT²", "nul/x", ".. /x"] {
            assert!(disk.read(&dos(name)).is_err(), "{name}");
            assert!(disk.write(&[(dos(name), b"")]).is_err(), "{name}");
        }
        for name in ["config.dat", "com.bmp", "com10", "a.con"] {
            assert_eq!(disk.read(&dos(name)), Ok(None), "{name}");
        }
    }

    #[test]
    fn copies_that_update_under_the_lock_lose_nothing() {
        update_from_two_copies(tempfile::tempdir().unwrap().path());
    }

    #[cfg(unix)]
    #[test]
    fn copies_take_turns_even_if_a_folder_has_the_locks_name() {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join(LOCK_FILE)).unwrap();
        update_from_two_copies(home.path());
    }

    fn update_from_two_copies(home: &Path) {
        let append_twenty = || {
            let mut disk = folder(home);
            for _ in 0..20 {
                disk.lock(true);
                let mut contents = disk.read(&dos("scores")).unwrap().unwrap_or_default();
                contents.push(b'x');
                disk.write(&[(dos("scores"), &contents)]).unwrap();
                disk.lock(false);
            }
        };
        std::thread::scope(|scope| _ = [scope.spawn(append_twenty), scope.spawn(append_twenty)]);
        assert_eq!(fs::read(home.join("scores")).unwrap().len(), 40);
    }
}
