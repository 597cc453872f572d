//! The game's folder, which the page keeps.

use crate::page::Request;
use vhw::host::{Disk, Entry, FileName};

/// It never fails: what the browser will not store, the page reports and holds in memory.
pub struct PageDisk;

impl Disk for PageDisk {
    fn read(&mut self, name: &FileName) -> Result<Option<Vec<u8>>, String> {
        Ok(match name {
            FileName::Dos(name) => Request::Read { name }.send(),
            FileName::Argument(_) => None,
        })
    }

    fn write(&mut self, files: &[(FileName, &[u8])]) -> Result<(), (usize, String)> {
        if let Some(index) = files.iter().position(|it| matches!(it.0, FileName::Argument(_))) {
            return Err((index, "a page writes only in the game's own folder".into()));
        }
        let contents: Vec<&[u8]> = files.iter().map(|file| file.1).collect();
        let files = files.iter().map(|(name, bytes)| (name.as_str(), bytes.len())).collect();
        Request::Write { files }.send_with(&contents.concat());
        Ok(())
    }

    fn remove(&mut self, name: &FileName) -> Result<(), String> {
        Request::Remove { name: name.as_str() }.send();
        Ok(())
    }

    fn list(&mut self, folder: &str) -> Vec<String> {
        Request::List { folder }.ask().unwrap_or_default()
    }

    fn entries(&mut self, folder: &str) -> Vec<Entry> {
        let found: Vec<(String, Option<u64>)> =
            Request::Entries { folder }.ask().unwrap_or_default();
        found.iter().map(|(name, size)| Entry::new(name, *size)).collect()
    }

    fn lock(&mut self, locked: bool) {
        Request::Lock { locked }.send();
    }
}
