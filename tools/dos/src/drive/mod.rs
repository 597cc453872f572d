//! Drive C:, which is the machine's one folder.
//!
//! A folder is listed when it is first entered, and a file is read whole when it is first used. What a
//! program writes goes to the host in one piece, when the file is closed. Attributes and dates last for
//! the run: until it changes them, every file has the date of power-on.

mod names;

pub use names::{Name, Path, capital, fill, is_legal, to_bytes, to_text};

use crate::kernel::{Error, Stamp};
use std::collections::{BTreeMap, BTreeSet};
use vhw::{FileError, MAX_FILE_SIZE, MILLISECOND, Nanos, Pc, Socket};

/// What one run may add to the folder, in bytes and in files and folders.
pub const MOST_ADDED_BYTES: u64 = 256 << 20;
const MOST_ADDED_ENTRIES: u32 = 4096;
/// How many entries it may see or make in all.
const MOST_NODES: usize = 1 << 17;
/// More than this of files is not held in memory.
const MOST_HELD: usize = 128 << 20;
/// The machine time of going to the host, of each byte that does, and of each that a program moves.
const HOST_COST: Nanos = MILLISECOND;
const HOST_BYTE_COST: Nanos = 1;
const BYTE_COST: Nanos = 10;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Attributes: u8 {
        const READ_ONLY = 0x01;
        const HIDDEN = 0x02;
        const SYSTEM = 0x04;
        const LABEL = 0x08;
        const FOLDER = 0x10;
        const ARCHIVE = 0x20;
    }
}

/// A node's place among them all. Programs keep it, in their searches and FCBs.
pub type Id = u32;
const ROOT: Id = 0;

/// A file or a folder.
pub struct Node {
    pub name: Name,
    pub attributes: Attributes,
    pub size: u32,
    pub stamp: Stamp,
    /// Its path on the host, or `None` once it is deleted.
    host: Option<String>,
    /// A folder's entries, once it has been listed. None is ever taken out, so a search can count them.
    children: Option<Vec<Id>>,
    contents: Option<Vec<u8>>,
}

impl Node {
    pub fn is_folder(&self) -> bool {
        self.attributes.contains(Attributes::FOLDER)
    }
}

pub struct Drive {
    pub current: Path,
    nodes: Vec<Node>,
    /// The files that the host does not yet have as they are.
    changed: BTreeSet<Id>,
    held: usize,
    pub free_bytes: u64,
    free_entries: u32,
    /// The machine time of the work done since it was last taken.
    pub cost: Nanos,
}

fn refused(pc: &mut Socket, error: FileError) -> Error {
    pc.warn_once(error.to_string());
    Error::AccessDenied
}

impl Drive {
    pub fn new(pc: &Pc) -> Drive {
        let root = Node {
            name: Name::BLANK,
            attributes: Attributes::FOLDER,
            size: 0,
            stamp: pc.date().into(),
            host: Some(String::new()),
            children: None,
            contents: None,
        };
        Drive {
            current: Path::default(),
            nodes: vec![root],
            changed: BTreeSet::new(),
            held: 0,
            free_bytes: MOST_ADDED_BYTES,
            free_entries: MOST_ADDED_ENTRIES,
            cost: 0,
        }
    }

    pub fn node(&mut self, id: Id) -> Result<&mut Node, Error> {
        self.nodes.get_mut(id as usize).ok_or(Error::InvalidHandle)
    }

    fn host(&mut self, id: Id) -> Result<String, Error> {
        self.cost += HOST_COST;
        self.node(id)?.host.clone().ok_or(Error::FileNotFound)
    }

    fn add(&mut self, folder: Id, name: Name, host: &str, size: Option<u64>) -> Result<Id, Error> {
        let (id, stamp) = (self.nodes.len(), self.nodes[ROOT as usize].stamp);
        let parent =
            self.node(folder).ok().filter(|_| id < MOST_NODES).ok_or(Error::AccessDenied)?;
        let host = parent
            .host
            .as_ref()
            .map(|path| format!("{path}/{host}").trim_start_matches('/').into());
        parent.children.get_or_insert_default().push(id as Id);
        let attributes = size.map_or(Attributes::FOLDER, |_| Attributes::ARCHIVE);
        let size = size.map_or(0, |size| size.try_into().unwrap_or(u32::MAX));
        self.nodes.push(Node {
            name,
            attributes,
            size,
            stamp,
            host,
            children: None,
            contents: None,
        });
        Ok(id as Id)
    }

    fn list(&mut self, pc: &mut Socket, folder: Id) -> Result<(), Error> {
        if !self.node(folder)?.is_folder() {
            return Err(Error::PathNotFound);
        } else if self.node(folder)?.children.is_some() {
            return Ok(());
        }
        let mut entries = pc.list_entries(&self.host(folder)?);
        entries.sort_by_cached_key(|entry| entry.name.to_uppercase());
        entries.dedup_by_key(|entry| entry.name.to_uppercase());
        let mut taken: BTreeSet<Name> =
            entries.iter().filter_map(|it| Name::of_host(&it.name)).collect();
        self.node(folder)?.children = Some(Vec::new());
        let mut numbers = BTreeMap::new();
        for entry in entries {
            let number = numbers.entry(Name::alias(&entry.name, 0)).or_insert(1..);
            let mut aliases = number.map(|number| Name::alias(&entry.name, number));
            let name = Name::of_host(&entry.name).or_else(|| aliases.find(|&it| taken.insert(it)));
            self.add(folder, name.unwrap_or(Name::BLANK), &entry.name, entry.size)?;
        }
        Ok(())
    }

    /// The entries of a folder from a place among them on, each with its place.
    pub fn entries(
        &mut self,
        pc: &mut Socket,
        folder: Id,
        from: usize,
    ) -> Result<impl Iterator<Item = (usize, Id, &Node)>, Error> {
        self.list(pc, folder)?;
        let children = self.nodes[folder as usize].children.iter().flatten().enumerate().skip(from);
        let entries = children.map(|(place, &id)| (place, id, &self.nodes[id as usize]));
        Ok(entries.filter(|(.., node)| node.host.is_some()))
    }

    pub fn find(&mut self, pc: &mut Socket, path: &Path) -> Result<Id, Error> {
        let Ok((folder, name)) = path.split() else { return Ok(ROOT) };
        let folder = self.find_folder(pc, &folder)?;
        let found = self.entries(pc, folder, 0)?.find(|(.., node)| node.name == name);
        found.map(|(_, id, _)| id).ok_or(Error::FileNotFound)
    }

    pub fn find_folder(&mut self, pc: &mut Socket, path: &Path) -> Result<Id, Error> {
        let found = self.find(pc, path).ok().filter(|&id| self.nodes[id as usize].is_folder());
        found.ok_or(Error::PathNotFound)
    }

    pub fn find_file(&mut self, pc: &mut Socket, path: &Path) -> Result<Id, Error> {
        let id = self.find(pc, path)?;
        if self.node(id)?.is_folder() { Err(Error::AccessDenied) } else { Ok(id) }
    }

    /// DOS's path for one that may have the host's long names in it.
    pub fn shorten(&mut self, pc: &mut Socket, host: &str) -> Vec<u8> {
        let (mut folder, mut parts) = (Some(ROOT), Vec::new());
        for part in host.split(['/', '\\']) {
            let is_it = |node: &Node| {
                let host = node.host.as_deref().and_then(|path| path.rsplit('/').next());
                host.is_some_and(|name| name.to_uppercase() == part.to_uppercase())
            };
            let mut entries =
                folder.and_then(|id| self.entries(pc, id, 0).ok()).into_iter().flatten();
            let found = entries.find(|(.., node)| is_it(node));
            folder = found.map(|(_, id, _)| id);
            parts.push(found.map_or(to_bytes(part), |(.., node)| node.name.text()));
        }
        parts.join(&b'\\')
    }

    /// A new file, which is empty, or a new folder.
    pub fn make(&mut self, pc: &mut Socket, path: &Path, is_folder: bool) -> Result<Id, Error> {
        let (parent, name) = path.split()?;
        let parent = self.find_folder(pc, &parent)?;
        if name.is_pattern() {
            return Err(Error::PathNotFound);
        } else if self.find(pc, path).is_ok() {
            return Err(Error::AccessDenied);
        } else if self.free_entries == 0 {
            pc.warn_once(format!("drive C: is full: a run may add {MOST_ADDED_ENTRIES} files"));
            return Err(Error::AccessDenied);
        }
        let id = self.add(parent, name, &to_text(&name.text()), (!is_folder).then_some(0))?;
        if !is_folder {
            self.node(id)?.contents = Some(Vec::new());
            self.changed.insert(id);
        } else if let Err(error) = pc.set_folder(&self.host(id)?, true) {
            self.node(id)?.host = None;
            return Err(refused(pc, error));
        }
        self.free_entries -= 1;
        Ok(id)
    }

    /// A file, or a folder that is empty.
    pub fn remove(&mut self, pc: &mut Socket, id: Id) -> Result<(), Error> {
        let (host, node) = (self.host(id)?, self.node(id)?);
        let (is_folder, size) = (node.is_folder(), node.size);
        let is_kept = node.attributes.contains(Attributes::READ_ONLY) || id == ROOT;
        if is_kept || is_folder && self.entries(pc, id, 0)?.next().is_some() {
            return Err(Error::AccessDenied);
        }
        let removed = if is_folder { pc.set_folder(&host, false) } else { pc.remove_file(&host) };
        removed.map_err(|error| refused(pc, error))?;
        self.node(id)?.host = None;
        self.changed.remove(&id);
        self.free_bytes += u64::from(size);
        self.free_entries += 1;
        Ok(())
    }

    /// Makes the new one, with all that is in it, before it removes the old.
    pub fn rename(&mut self, pc: &mut Socket, from: &Path, to: &Path) -> Result<(), Error> {
        let old = self.find(pc, from)?;
        let &mut Node { attributes, stamp, .. } = self.node(old)?;
        let is_folder = attributes.contains(Attributes::FOLDER);
        if to.0.starts_with(&from.0) || is_folder && self.current.0.starts_with(&from.0) {
            return Err(Error::AccessDenied);
        }
        let contents = if is_folder { None } else { Some(self.contents(pc, old)?.clone()) };
        let (size, new) = (self.node(old)?.size, self.make(pc, to, is_folder)?);
        if let Some(contents) = contents {
            self.held += contents.len();
            let node = self.node(new)?;
            (node.size, node.contents) = (size, Some(contents));
            self.flush(pc, new)?;
        } else {
            let names: Vec<Name> = self.entries(pc, old, 0)?.map(|(.., node)| node.name).collect();
            names.into_iter().try_for_each(|it| self.rename(pc, &from.with(it), &to.with(it)))?;
        }
        self.node(old)?.attributes -= Attributes::READ_ONLY;
        self.remove(pc, old)?;
        self.free_bytes -= u64::from(size);
        self.node(new)?.attributes = attributes;
        self.node(new)?.stamp = stamp;
        Ok(())
    }

    pub fn contents(&mut self, pc: &mut Socket, id: Id) -> Result<&mut Vec<u8>, Error> {
        if self.held > MOST_HELD {
            self.flush_all(pc)?;
            self.nodes.iter_mut().for_each(|node| node.contents = None);
            self.held = 0;
        }
        if self.node(id)?.contents.is_none() {
            let contents = pc.read_file(&self.host(id)?).map_err(|error| refused(pc, error))?;
            self.held += contents.len();
            self.cost += contents.len() as u64 * HOST_BYTE_COST;
            let node = self.node(id)?;
            (node.size, node.contents) = (contents.len() as u32, Some(contents));
        }
        Ok(self.node(id)?.contents.get_or_insert_default())
    }

    pub fn read(
        &mut self,
        pc: &mut Socket,
        id: Id,
        at: u32,
        most: usize,
    ) -> Result<Vec<u8>, Error> {
        let rest = self.contents(pc, id)?.get(at as usize..).unwrap_or_default();
        let bytes = rest[..most.min(rest.len())].to_vec();
        self.cost += bytes.len() as u64 * BYTE_COST;
        Ok(bytes)
    }

    /// Writes all of the bytes or, if the drive is full, none, and returns how many. With no bytes, the
    /// file is made to end there.
    pub fn write(
        &mut self,
        pc: &mut Socket,
        id: Id,
        at: u32,
        bytes: &[u8],
    ) -> Result<usize, Error> {
        self.node(id)?.host.as_ref().ok_or(Error::AccessDenied)?;
        let (old, end) = (self.contents(pc, id)?.len() as u64, u64::from(at) + bytes.len() as u64);
        let new = if bytes.is_empty() { end } else { old.max(end) };
        if new > MAX_FILE_SIZE || new > old + self.free_bytes {
            let (file, run) = (MAX_FILE_SIZE >> 20, MOST_ADDED_BYTES >> 20);
            pc.warn_once(format!(
                "drive C: is full: a file may have {file} MiB, and a run may add {run}"
            ));
            return Ok(0);
        }
        let contents = self.contents(pc, id)?;
        contents.resize(new as usize, 0);
        contents[at as usize..end as usize].copy_from_slice(bytes);
        if new < old {
            contents.shrink_to_fit();
        }
        let node = self.node(id)?;
        node.size = new as u32;
        node.attributes |= Attributes::ARCHIVE;
        self.changed.insert(id);
        self.held += new.saturating_sub(old) as usize;
        self.free_bytes = self.free_bytes + old - new;
        self.cost += (bytes.len() as u64).max(new.saturating_sub(old)) * BYTE_COST;
        Ok(bytes.len())
    }

    /// Gives a file to the host, if it has changed.
    pub fn flush(&mut self, pc: &mut Socket, id: Id) -> Result<(), Error> {
        if !self.changed.remove(&id) {
            return Ok(());
        }
        let Ok(host) = self.host(id) else { return Ok(()) };
        let contents = self.nodes[id as usize].contents.as_deref().unwrap_or_default();
        self.cost += contents.len() as u64 * HOST_BYTE_COST;
        pc.write_file(&host, contents).map_err(|error| refused(pc, error))
    }

    pub fn flush_all(&mut self, pc: &mut Socket) -> Result<(), Error> {
        let results: Vec<_> =
            self.changed.clone().into_iter().map(|id| self.flush(pc, id)).collect();
        results.into_iter().collect()
    }
}
