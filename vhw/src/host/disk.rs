//! The host folder that overlays a program's embedded files.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A file as the machine names it to the host.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileName {
    /// In the program's folder, in any letter case. Parts are joined by `/`, and none is empty,
    /// `.` or `..`.
    Dos(String),
    /// A host path that was given on the command line.
    Argument(String),
}

impl FileName {
    /// The form in which all spellings of one file are equal.
    pub fn folded(&self) -> FileName {
        match self {
            FileName::Dos(name) => FileName::Dos(name.to_uppercase()),
            FileName::Argument(_) => self.clone(),
        }
    }

    /// The name or path itself.
    pub fn as_str(&self) -> &str {
        let (FileName::Dos(name) | FileName::Argument(name)) = self;
        name
    }
}

/// A file or a subfolder, as a directory lists it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Entry {
    /// Its name within its folder.
    pub name: String,
    /// A file's size in bytes. A folder has none.
    pub size: Option<u64>,
}

impl Entry {
    /// An entry with these fields.
    pub fn new(name: &str, size: Option<u64>) -> Entry {
        Entry { name: name.into(), size }
    }
}

/// Storage on the host. An error is its cause in words, without the file's name.
pub trait Disk {
    /// A file's contents, or `None` if there is no such file.
    fn read(&mut self, name: &FileName) -> Result<Option<Vec<u8>>, String>;

    /// Replaces all of these files, or none. An error also says which one was at fault.
    fn write(&mut self, files: &[(FileName, &[u8])]) -> Result<(), (usize, String)>;

    /// Removes a file of the folder. It is no error if there is none.
    fn remove(&mut self, _name: &FileName) -> Result<(), String> {
        Err("this host cannot remove files".into())
    }

    /// The names of the files directly in a subfolder, or in the folder itself for `""`.
    fn list(&mut self, folder: &str) -> Vec<String>;

    /// The files and the folders directly in a subfolder.
    fn entries(&mut self, _folder: &str) -> Vec<Entry> {
        Vec::new()
    }

    /// Makes a subfolder, or removes one that is empty.
    fn set_folder(&mut self, _name: &FileName, _exists: bool) -> Result<(), String> {
        Ok(())
    }

    /// Shuts other running copies out of the folder, or lets them in again.
    fn lock(&mut self, _locked: bool) {}
}

/// A folder in memory. Clones share it, so a test can look in it and run a program on it twice.
#[derive(Clone, Debug, Default)]
pub struct MemoryDisk(Arc<Mutex<BTreeMap<FileName, Vec<u8>>>>);

impl MemoryDisk {
    fn files(&self) -> MutexGuard<'_, BTreeMap<FileName, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts a file in the folder. Parts of the name are joined by `/`.
    pub fn put(&self, name: &str, contents: impl Into<Vec<u8>>) {
        self.files().insert(FileName::Dos(name.into()).folded(), contents.into());
    }

    /// A file in the folder.
    pub fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.files().get(&FileName::Dos(name.into()).folded()).cloned()
    }
}

impl Disk for MemoryDisk {
    fn read(&mut self, name: &FileName) -> Result<Option<Vec<u8>>, String> {
        Ok(self.files().get(&name.folded()).cloned())
    }

    fn write(&mut self, files: &[(FileName, &[u8])]) -> Result<(), (usize, String)> {
        self.files().extend(files.iter().map(|(name, bytes)| (name.folded(), bytes.to_vec())));
        Ok(())
    }

    fn remove(&mut self, name: &FileName) -> Result<(), String> {
        self.files().remove(&name.folded());
        Ok(())
    }

    fn list(&mut self, folder: &str) -> Vec<String> {
        let files = self.files();
        let names = files.keys().filter(|name| matches!(name, FileName::Dos(_)));
        names.filter_map(|name| crate::dos::child(folder, name.as_str())).map(Into::into).collect()
    }

    fn entries(&mut self, folder: &str) -> Vec<Entry> {
        let prefix = if folder.is_empty() { String::new() } else { folder.to_uppercase() + "/" };
        let entry = |(name, contents): (&FileName, &Vec<u8>)| {
            let FileName::Dos(name) = name else { return None };
            let rest = name.strip_prefix(&prefix)?;
            let subfolder = rest.split_once('/').map(|(first, _)| Entry::new(first, None));
            Some(subfolder.unwrap_or(Entry::new(rest, Some(contents.len() as u64))))
        };
        let mut entries: Vec<Entry> = self.files().iter().filter_map(entry).collect();
        entries.dedup();
        entries
    }
}
