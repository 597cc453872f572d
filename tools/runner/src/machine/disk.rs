//! A folder that reports each access, so that a trace can keep what the program read.

use super::output::{Contents, FileAccess};
use crate::hash;
use std::collections::BTreeMap;
use vhw::host::{Disk, FileName};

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

    fn lock(&mut self, locked: bool) {
        self.disk.lock(locked);
    }
}
