//! The host folder as a trace records it and plays it back.

use super::record::{Contents, FileAccess};
use crate::hash;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};
use vhw::host::{Disk, FileName};

type WriteResult = Result<(), (usize, String)>;

/// A disk that reports each access.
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

    fn write(&mut self, files: &[(FileName, &[u8])]) -> WriteResult {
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

    fn list(&mut self, folder: &str) -> Vec<String> {
        let names = self.disk.list(folder);
        (self.report)(FileAccess::List(folder.to_owned(), names.clone()));
        names
    }

    fn lock(&mut self, locked: bool) {
        self.disk.lock(locked);
    }
}

/// Where the player's own folder is put when a resumed run is handed over.
pub type Handover = Arc<Mutex<Option<Box<dyn Disk + Send>>>>;

/// Gives a program what it was given when it was recorded, and keeps its writes in memory.
///
/// The answers are queued by name, not by time, so that they still reach a program that has
/// since changed its timing.
#[derive(Default)]
pub struct ReplayDisk {
    reads: BTreeMap<FileName, VecDeque<Contents>>,
    writes: BTreeMap<FileName, VecDeque<WriteResult>>,
    lists: BTreeMap<String, VecDeque<Vec<String>>>,
    /// Each file as the program last read or wrote it; `None` if it found it missing.
    known: BTreeMap<FileName, Option<Vec<u8>>>,
    handover: Handover,
}

impl ReplayDisk {
    pub fn new(accesses: &[FileAccess], handover: Handover) -> ReplayDisk {
        let mut disk = ReplayDisk { handover, ..ReplayDisk::default() };
        for access in accesses.iter().cloned() {
            match access {
                FileAccess::Read(name, contents) => {
                    disk.reads.entry(name.folded()).or_default().push_back(contents)
                }
                FileAccess::Write(name, result) => {
                    disk.writes.entry(name.folded()).or_default().push_back(result)
                }
                FileAccess::List(folder, names) => {
                    disk.lists.entry(folder.to_uppercase()).or_default().push_back(names)
                }
            }
        }
        disk
    }

    /// Uses the player's folder, if the run has been handed over.
    fn live<R>(&self, action: impl FnOnce(&mut dyn Disk) -> R) -> Option<R> {
        self.handover.lock().ok()?.as_deref_mut().map(|disk| action(disk))
    }

    /// A resumed game knows its files as they were in the trace, so it may replace one only if
    /// that is still how the file is. Host paths came from the trace, not from the player.
    fn write_live(&self, disk: &mut dyn Disk, files: &[(FileName, &[u8])]) -> WriteResult {
        for (index, (name, _)) in files.iter().enumerate() {
            if matches!(name, FileName::Argument(_)) {
                return Err((index, "a resumed game writes only in its own folder".into()));
            }
            let present = disk.read(name).map_err(|cause| (index, cause))?;
            if present.is_some()
                && self.known.get(&name.folded()).is_some_and(|known| *known != present)
            {
                return Err((
                    index,
                    "it is not the one that this resumed game read, so it is kept".into(),
                ));
            }
        }
        disk.write(files)
    }
}

impl Disk for ReplayDisk {
    fn read(&mut self, name: &FileName) -> Result<Option<Vec<u8>>, String> {
        let live =
            matches!(name, FileName::Dos(_)).then(|| self.live(|disk| disk.read(name))).flatten();
        let recorded = self.reads.get_mut(&name.folded()).and_then(VecDeque::pop_front);
        let contents = match (live.transpose()?.flatten(), recorded) {
            (Some(bytes), _) | (None, Some(Contents::Bytes(bytes))) => Some(bytes),
            (None, Some(Contents::Unreadable(cause))) => return Err(cause),
            (None, Some(Contents::Missing)) => None,
            (None, Some(Contents::Unchanged) | None) => {
                self.known.get(&name.folded()).cloned().flatten()
            }
        };
        self.known.insert(name.folded(), contents.clone());
        Ok(contents)
    }

    fn write(&mut self, files: &[(FileName, &[u8])]) -> WriteResult {
        let recorded =
            files.first().and_then(|(name, _)| self.writes.get_mut(&name.folded())?.pop_front());
        self.live(|disk| self.write_live(disk, files)).or(recorded).unwrap_or(Ok(()))?;
        self.known.extend(files.iter().map(|(name, bytes)| (name.folded(), Some(bytes.to_vec()))));
        Ok(())
    }

    fn list(&mut self, folder: &str) -> Vec<String> {
        let live = self.live(|disk| disk.list(folder));
        let queue = self.lists.entry(folder.to_uppercase()).or_default();
        let recorded = if queue.len() > 1 { queue.pop_front() } else { queue.front().cloned() };
        live.or(recorded).unwrap_or_default()
    }

    fn lock(&mut self, locked: bool) {
        self.live(|disk| disk.lock(locked));
    }
}
