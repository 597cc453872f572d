//! The one directory that a program sees: its embedded files, overlaid by a host folder that also
//! takes its writes. Names match in any letter case, with `\` or `/`, and cannot leave it.

use crate::host::{Entry, FileName};
use crate::machine::Pc;

/// A program's embedded files, as (name, contents). Parts of a name are joined by `/`.
pub type Files = &'static [(&'static str, &'static [u8])];

/// The largest file that a program can read: 32 MiB.
pub const MAX_FILE_SIZE: u64 = 32 << 20;
const MAX_NAME_LENGTH: usize = 255;

/// A file that could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {fault}")]
pub struct FileError {
    /// The name that the program gave.
    pub name: String,
    /// What went wrong.
    pub fault: FileFault,
}

/// What went wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileFault {
    /// There is no such file.
    #[error("no such file")]
    NotFound,
    /// The name is malformed, or leads out of the program's folder.
    #[error("not the name of a file inside the game's folder")]
    BadName,
    /// The file is there but could not be read, so it was not written over.
    #[error("it could not be read, so it is kept as it is")]
    Kept,
    /// The host refused, for the reason given.
    #[error("{0}")]
    Host(String),
}

fn error(name: &str, fault: FileFault) -> FileError {
    FileError { name: name.to_owned(), fault }
}

/// A name's parts joined by `/`, with `.` and `..` resolved.
fn normalise(name: &str) -> Option<String> {
    let forbidden = |c: char| c.is_control() || ":*?\"<>|".contains(c);
    if name.len() > MAX_NAME_LENGTH || name.starts_with(['/', '\\']) || name.contains(forbidden) {
        return None;
    }
    let mut parts: Vec<&str> = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn dos_name(name: &str) -> Result<FileName, FileError> {
    let normal = normalise(name).filter(|normal| !normal.is_empty());
    normal.map(FileName::Dos).ok_or_else(|| error(name, FileFault::BadName))
}

/// The last part of `name`, if the rest of it is `folder`.
pub(crate) fn child<'a>(folder: &str, name: &'a str) -> Option<&'a str> {
    let (parent, file) = name.rsplit_once('/').unwrap_or(("", name));
    (parent.to_uppercase() == folder.to_uppercase()).then_some(file)
}

impl Pc {
    /// A file from the host folder or, if it is not there, from the embedded files.
    pub fn read_file(&mut self, name: &str) -> Result<Vec<u8>, FileError> {
        match self.read_from_host(name, dos_name(name)?)? {
            Some(contents) => Ok(contents),
            None => self.read_embedded_file(name).map(<[u8]>::to_vec),
        }
    }

    /// An embedded file, whatever overlays it: what to fall back on when an edited one is broken.
    pub fn read_embedded_file(&self, name: &str) -> Result<&'static [u8], FileError> {
        let wanted = dos_name(name)?;
        let found =
            self.dos.files.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted.as_str()));
        found.map(|&(_, contents)| contents).ok_or_else(|| error(name, FileFault::NotFound))
    }

    /// Writes a file in the host folder, atomically, making any subfolder that it needs.
    pub fn write_file(&mut self, name: &str, contents: &[u8]) -> Result<(), FileError> {
        self.write_to_host(&[(dos_name(name)?, contents)])
    }

    /// Removes a file from the host folder, if it is there. An embedded one of that name stays.
    pub fn remove_file(&mut self, name: &str) -> Result<(), FileError> {
        let file = dos_name(name)?;
        if self.dos.unreadable.contains(&file.folded()) {
            return Err(error(name, FileFault::Kept));
        }
        self.dos.disk.remove(&file).map_err(|cause| error(name, FileFault::Host(cause)))
    }

    /// Reads a file, which may be missing, and replaces it with what `change` makes of it, while
    /// other running copies of the program wait. If `change` fails, the file is kept.
    pub fn update_file<E: From<FileError>>(
        &mut self,
        name: &str,
        change: impl FnOnce(Option<&[u8]>) -> Result<Vec<u8>, E>,
    ) -> Result<(), E> {
        self.dos.disk.lock(true);
        let changed = match self.read_file(name) {
            Ok(contents) => change(Some(&contents)),
            Err(FileError { fault: FileFault::NotFound, .. }) => change(None),
            Err(error) => Err(error.into()),
        };
        let result = changed.and_then(|contents| Ok(self.write_file(name, &contents)?));
        self.dos.disk.lock(false);
        result
    }

    /// The files directly in a subfolder (or in the directory itself, for `""`), embedded or on
    /// the host: in capitals, sorted, and without the folder's name.
    pub fn list_files(&mut self, folder: &str) -> Vec<String> {
        let Some(folder) = normalise(folder) else { return Vec::new() };
        let mut names = self.dos.disk.list(&folder);
        names.extend(
            self.dos.files.iter().filter_map(|(name, _)| child(&folder, name)).map(Into::into),
        );
        names.iter_mut().for_each(|name| name.make_ascii_uppercase());
        names.sort();
        names.dedup();
        names
    }

    /// The files and folders directly in a subfolder of the host folder, sorted, with the host's
    /// spelling. It leaves out the embedded files.
    pub fn list_entries(&mut self, folder: &str) -> Vec<Entry> {
        let mut entries = normalise(folder).map_or(Vec::new(), |it| self.dos.disk.entries(&it));
        entries.sort();
        entries
    }

    /// Makes a subfolder of the host folder, or removes one that is empty.
    pub fn set_folder(&mut self, name: &str, exists: bool) -> Result<(), FileError> {
        let result = self.dos.disk.set_folder(&dos_name(name)?, exists);
        result.map_err(|cause| error(name, FileFault::Host(cause)))
    }

    /// A file named on the command line: any host path or, failing that, a name in the directory.
    ///
    /// `path` must be the end of one of [`Pc::args`], perhaps with an extension added.
    pub fn read_argument_file(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        match self.read_from_host(path, self.argument(path)?)? {
            Some(contents) => Ok(contents),
            None if dos_name(path).is_ok() => self.read_file(path),
            None => Err(error(path, FileFault::NotFound)),
        }
    }

    /// Writes host paths named on the command line: all of them, or none.
    pub fn write_argument_files(&mut self, files: &[(&str, &[u8])]) -> Result<(), FileError> {
        let named = files.iter().map(|&(path, contents)| Ok((self.argument(path)?, contents)));
        self.write_to_host(&named.collect::<Result<Vec<_>, FileError>>()?)
    }

    /// Reads the files at `paths`, as [`Pc::read_argument_file`] does, and the directory's `own`
    /// if it is given and exists. Then replaces all of them, or none, with what `merge` makes of
    /// their names and contents. Other running copies of the program wait meanwhile.
    pub fn merge_files<E: From<FileError>>(
        &mut self,
        paths: &[&str],
        own: Option<&str>,
        merge: impl FnOnce(&[(&str, Vec<u8>)]) -> Result<Vec<u8>, E>,
    ) -> Result<(), E> {
        self.dos.disk.lock(true);
        let result = (|| {
            let (mut sources, mut places) = (Vec::new(), Vec::new());
            for &path in paths {
                let on_host = self.read_from_host(path, self.argument(path)?)?.is_some();
                sources.push((path, self.read_argument_file(path)?));
                places.push(if on_host { self.argument(path)? } else { dos_name(path)? });
            }
            if let Some(name) = own {
                sources.extend(self.read_from_host(name, dos_name(name)?)?.map(|old| (name, old)));
                places.push(dos_name(name)?);
            }
            let merged = merge(&sources)?;
            let files: Vec<_> = places.into_iter().map(|place| (place, &merged[..])).collect();
            Ok(self.write_to_host(&files)?)
        })();
        self.dos.disk.lock(false);
        result
    }

    fn argument(&self, path: &str) -> Result<FileName, FileError> {
        let stem = path.rsplit_once('.').filter(|(_, end)| !end.contains(['/', '\\']));
        let given =
            |text: &str| !text.is_empty() && self.args().iter().any(|arg| arg.ends_with(text));
        if given(path) || stem.is_some_and(|(stem, _)| given(stem)) {
            Ok(FileName::Argument(path.to_owned()))
        } else {
            Err(error(path, FileFault::BadName))
        }
    }

    fn read_from_host(
        &mut self,
        shown: &str,
        name: FileName,
    ) -> Result<Option<Vec<u8>>, FileError> {
        self.dos.unreadable.remove(&name.folded());
        self.dos.disk.read(&name).map_err(|cause| {
            self.dos.unreadable.insert(name.folded());
            error(shown, FileFault::Host(cause))
        })
    }

    fn write_to_host(&mut self, files: &[(FileName, &[u8])]) -> Result<(), FileError> {
        if let Some((name, _)) =
            files.iter().find(|(name, _)| self.dos.unreadable.contains(&name.folded()))
        {
            return Err(error(name.as_str(), FileFault::Kept));
        }
        self.dos.disk.write(files).map_err(|(index, cause)| {
            error(files.get(index).map_or("", |(name, _)| name.as_str()), FileFault::Host(cause))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::{MemoryDisk, Rig};
    use crate::{Adapter, Boot, Bus, Spec};

    fn rig(disk: &MemoryDisk) -> Rig {
        let files: Files = &[("skins/a.skn", b"built in"), ("skins/b.skn", b"b"), ("top.txt", b"")];
        Rig::with_files(
            Spec::new(Adapter::Vga, Bus::Pci),
            Boot::with_args(&["-f../tune"]),
            files,
            disk.clone(),
        )
    }

    #[test]
    fn the_host_folder_overlays_embedded_files_in_any_spelling() {
        let disk = MemoryDisk::default();
        let mut pc = rig(&disk);
        assert_eq!(pc.read_file(r".\SKINS\x\..\A.Skn").unwrap(), b"built in");
        pc.write_file(r"Skins\a.SKN", b"mine").unwrap();
        disk.put("skins/c.skn", "c");
        assert_eq!(pc.read_file("skins/a.skn").unwrap(), b"mine");
        assert_eq!(pc.list_files("SKINS\\"), ["A.SKN", "B.SKN", "C.SKN"]);
        assert_eq!(pc.list_files(""), ["TOP.TXT"]);
        pc.remove_file("SKINS/a.skn").unwrap();
        assert_eq!(pc.read_file("skins/a.skn").unwrap(), b"built in");
        disk.put("Été/Храм", "far");
        assert_eq!(pc.read_file(r"éTÉ\хРАМ").unwrap(), b"far");
    }

    #[test]
    fn a_name_cannot_leave_the_folder() {
        let mut pc = rig(&MemoryDisk::default());
        for name in ["../x", r"skins\..\..\x", "/x", r"C:\x", "", "a\0b"] {
            assert_eq!(pc.read_file(name).unwrap_err().fault, FileFault::BadName, "{name}");
            assert_eq!(pc.write_file(name, b"").unwrap_err().fault, FileFault::BadName, "{name}");
        }
    }

    #[test]
    fn only_paths_from_the_command_line_reach_the_host() {
        let mut pc = rig(&MemoryDisk::default());
        pc.write_argument_files(&[("../tune.s3m", b"song")]).unwrap();
        assert_eq!(pc.read_argument_file("../tune.s3m").unwrap(), b"song");
        assert_eq!(pc.read_argument_file("../other").unwrap_err().fault, FileFault::BadName);
    }

    #[test]
    fn a_failed_update_keeps_the_file() {
        let disk = MemoryDisk::default();
        disk.put("scores", "old");
        let result = rig(&disk).update_file("SCORES", |_| Err(crate::Failure::unusable("damaged")));
        assert_eq!((result.is_err(), disk.get("scores")), (true, Some(b"old".to_vec())));
    }
}
