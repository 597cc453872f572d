//! The host folder as a trace plays it back.

use crate::machine::disk::{entries_key, parse_entry};
use crate::machine::{Contents, FileAccess};
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};
use vhw::host::{Disk, Entry, FileName, LOADED_DEVICE};

type WriteResult = Result<(), (usize, String)>;

/// A real folder behind a replay.
pub enum Overlay {
    /// Its files are read in place of the trace's, apart from those that the run itself writes.
    Edited(Box<dyn Disk + Send>),
    /// The player's own, once a resumed run has been handed over. It takes the writes too.
    Own(Box<dyn Disk + Send>),
}

/// Shared, so that it can be set while the machines run.
pub type SharedOverlay = Arc<Mutex<Option<Overlay>>>;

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
    overlay: SharedOverlay,
}

impl ReplayDisk {
    pub fn new(accesses: &[FileAccess], overlay: SharedOverlay) -> ReplayDisk {
        let mut disk = ReplayDisk { overlay, ..ReplayDisk::default() };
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
    fn own<R>(&self, action: impl FnOnce(&mut dyn Disk) -> R) -> Option<R> {
        match self.overlay.lock().ok()?.as_mut()? {
            Overlay::Own(disk) => Some(action(&mut **disk)),
            Overlay::Edited(_) => None,
        }
    }

    /// Uses the folder of edited files, if there is one.
    fn edited<R>(&self, action: impl FnOnce(&mut dyn Disk) -> R) -> Option<R> {
        match self.overlay.lock().ok()?.as_mut()? {
            Overlay::Edited(disk) => Some(action(&mut **disk)),
            Overlay::Own(_) => None,
        }
    }

    /// A file of the real folder. Host paths came from the trace, so they are never opened.
    fn read_overlay(&self, name: &FileName) -> Result<Option<Vec<u8>>, String> {
        if matches!(name, FileName::Argument(_)) {
            return Ok(None);
        }
        if name.as_str() == LOADED_DEVICE {
            return Ok(self.own(|_| Vec::new()));
        }
        let is_the_runs = self.writes.contains_key(&name.folded());
        let edited = || self.edited(|disk| if is_the_runs { Ok(None) } else { disk.read(name) });
        self.own(|disk| disk.read(name)).or_else(edited).unwrap_or(Ok(None))
    }

    /// Whether the recorded run wrote a file of a subfolder.
    fn is_written(&self, folder: &str, name: &str) -> bool {
        let path = format!("{folder}/{name}").trim_start_matches('/').to_owned();
        self.writes.contains_key(&FileName::Dos(path).folded())
    }

    /// A resumed game knows its files as they were in the trace, so it may replace one only if
    /// that is still how the file is. Host paths came from the trace, not from the player.
    fn may_replace(&self, disk: &mut dyn Disk, name: &FileName) -> Result<(), String> {
        if matches!(name, FileName::Argument(_)) {
            return Err("a resumed game writes only in its own folder".into());
        }
        let present = disk.read(name)?;
        match self.known.get(&name.folded()) {
            Some(known) if present.is_some() && *known != present => {
                Err("it is not the one that this resumed game read, so it is kept".into())
            }
            _ => Ok(()),
        }
    }

    /// The next listing of a folder. The last stands for any more.
    fn recorded_list(&mut self, folder: &str) -> Vec<String> {
        let queue = self.lists.entry(folder.to_uppercase()).or_default();
        let recorded = if queue.len() > 1 { queue.pop_front() } else { queue.front().cloned() };
        recorded.unwrap_or_default()
    }

    fn write_own(&self, disk: &mut dyn Disk, files: &[(FileName, &[u8])]) -> WriteResult {
        for (index, (name, _)) in files.iter().enumerate() {
            self.may_replace(disk, name).map_err(|cause| (index, cause))?;
        }
        disk.write(files)
    }
}

impl Disk for ReplayDisk {
    fn read(&mut self, name: &FileName) -> Result<Option<Vec<u8>>, String> {
        let recorded = self.reads.get_mut(&name.folded()).and_then(VecDeque::pop_front);
        let contents = match (self.read_overlay(name)?, recorded) {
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
        self.own(|disk| self.write_own(disk, files)).or(recorded).unwrap_or(Ok(()))?;
        self.known.extend(files.iter().map(|(name, bytes)| (name.folded(), Some(bytes.to_vec()))));
        Ok(())
    }

    fn remove(&mut self, name: &FileName) -> Result<(), String> {
        let recorded = self.writes.get_mut(&name.folded()).and_then(VecDeque::pop_front);
        let own = self.own(|disk| self.may_replace(disk, name).and_then(|()| disk.remove(name)));
        own.or(recorded.map(|result| result.map_err(|(_, cause)| cause))).unwrap_or(Ok(()))?;
        self.known.insert(name.folded(), None);
        Ok(())
    }

    fn list(&mut self, folder: &str) -> Vec<String> {
        let mut names = self.recorded_list(folder);
        self.own(|disk| disk.list(folder)).unwrap_or_else(|| {
            let mut more = self.edited(|disk| disk.list(folder)).unwrap_or_default();
            more.retain(|name| !names.contains(name) && !self.is_written(folder, name));
            names.extend(more);
            names
        })
    }

    fn entries(&mut self, folder: &str) -> Vec<Entry> {
        let recorded = self.recorded_list(&entries_key(folder));
        self.own(|disk| disk.entries(folder)).unwrap_or_else(|| {
            let mut entries = self.edited(|disk| disk.entries(folder)).unwrap_or_default();
            entries.retain(|entry| !self.is_written(folder, &entry.name));
            let edited: Vec<String> =
                entries.iter().map(|entry| entry.name.to_uppercase()).collect();
            let recorded = recorded.iter().filter_map(|text| parse_entry(text));
            entries.extend(recorded.filter(|entry| !edited.contains(&entry.name.to_uppercase())));
            entries
        })
    }

    fn set_folder(&mut self, name: &FileName, exists: bool) -> Result<(), String> {
        let recorded = self.writes.get_mut(&name.folded()).and_then(VecDeque::pop_front);
        let own = self.own(|disk| disk.set_folder(name, exists));
        own.or(recorded.map(|result| result.map_err(|(_, cause)| cause))).unwrap_or(Ok(()))
    }

    fn lock(&mut self, locked: bool) {
        self.own(|disk| disk.lock(locked));
    }
}
