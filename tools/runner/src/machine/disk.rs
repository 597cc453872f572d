//! A folder that reports each access, so that a trace can keep what the program read.

use super::output::{Contents, FileAccess};
use crate::hash;
use std::collections::BTreeMap;
use vhw::host::{Disk, Entry, FileName};

/// A trace keeps a folder's entries as a listing of this name, which no folder can have.
pub fn entries_key(folder: &str) -> String {
    format!("{folder}/*")
}

/// The name and, after a slash, the size of a file.
fn entry_text(Entry { name, size, .. }: &Entry) -> String {
    format!("{name}/{}", size.map(|size| size.to_string()).unwrap_or_default())
}

pub fn parse_entry(text: &str) -> Option<Entry> {
    text.split_once('/').map(|(name, size)| Entry::new(name, size.parse().ok()))
}

pub struct WatchedDisk<F> {
    disk: Box<dyn Disk + Send>,
    report: F,
    /// The hash of each file as the program last read or wrote it.
    known: BTreeMap<FileName, u64>,
}

impl<F: FnMut(FileAccess)> WatchedDisk<F> {
    pub fn new(disk: Box<dyn Disk + Send>, report: F) -> Self {
        WatchedDisk { disk, report, known: BTreeMap::new() }
    }
}

impl<F: FnMut(FileAccess)> Disk for WatchedDisk<F> {
    fn read(&mut self, name: &FileName) -> Result<Option<Vec<u8>>, String> {
        let result = self.disk.read(name);
        let contents = match &result {
            Ok(Some(bytes)) => match (hash::bytes(bytes), self.known.get(&name.folded())) {
                (hash, Some(&known)) if hash == known => Contents::Unchanged,
                (hash, _) => {
                    self.known.insert(name.folded(), hash);
                    Contents::Bytes(bytes.clone())
                }
            },
            Ok(None) => Contents::Missing,
            Err(cause) => Contents::Unreadable(cause.clone()),
        };
        (self.report)(FileAccess::Read(name.clone(), contents));
        result
    }

    fn write(&mut self, files: &[(FileName, &[u8])]) -> Result<(), (usize, String)> {
        let result = self.disk.write(files);
        if result.is_ok() {
            self.known
                .extend(files.iter().map(|(name, bytes)| (name.folded(), hash::bytes(bytes))));
        }
        if let Some((first, _)) = files.first() {
            (self.report)(FileAccess::Write(first.clone(), result.clone()));
        }
        result
    }

    fn remove(&mut self, name: &FileName) -> Result<(), String> {
        let result = self.disk.remove(name);
        self.known.remove(&name.folded());
        (self.report)(FileAccess::Write(name.clone(), result.clone().map_err(|cause| (0, cause))));
        result
    }

    fn list(&mut self, folder: &str) -> Vec<String> {
        let names = self.disk.list(folder);
        (self.report)(FileAccess::List(folder.to_owned(), names.clone()));
        names
    }

    fn entries(&mut self, folder: &str) -> Vec<Entry> {
        let entries = self.disk.entries(folder);
        (self.report)(FileAccess::List(
            entries_key(folder),
            entries.iter().map(entry_text).collect(),
        ));
        entries
    }

    fn set_folder(&mut self, name: &FileName, exists: bool) -> Result<(), String> {
        let result = self.disk.set_folder(name, exists);
        (self.report)(FileAccess::Write(name.clone(), result.clone().map_err(|cause| (0, cause))));
        result
    }

    fn lock(&mut self, locked: bool) {
        self.disk.lock(locked);
    }
}
