//! The calls that take a path or a drive and open nothing: folders, searches, attributes and space.

use super::handles::device;
use super::{DRIVE_C, Error, Served, Stamp, tables};
use crate::board::Far;
use crate::call::{Call, Halves};
use crate::drive::{Attributes, Id, MOST_ADDED_BYTES, Name, Path};
use crate::machine::Dos;

pub(super) const SECTOR: u16 = 512;
pub(super) const SECTORS_A_CLUSTER: u16 = 32;
const CLUSTER: u64 = SECTOR as u64 * SECTORS_A_CLUSTER as u64;
pub(super) const CLUSTERS: u16 = (2 * MOST_ADDED_BYTES / CLUSTER) as u16;
/// What a search says of a device.
const DEVICE: u8 = 0x40;
/// The entries "." and "..", which come before the others in any folder but the root.
const DOTS: u32 = 2;

/// Takes a drive's number, where 0 is the current one and 1 is A:.
pub(super) fn check_drive(number: u8) -> Served {
    if number == 0 || number == DRIVE_C + 1 { Ok(()) } else { Err(Error::InvalidDrive) }
}

/// Where a search has got to. The program keeps it.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub pattern: Name,
    pub attributes: u8,
    pub folder: Id,
    pub place: u32,
}

pub(super) struct Found {
    pub name: Name,
    pub attributes: u8,
    pub stamp: Stamp,
    pub size: u32,
}

impl Dos<'_> {
    pub(super) fn path(&mut self, at: Far) -> Served<Path> {
        let text = self.string(at, 0, 128);
        self.drive.current.join(&text)
    }

    pub(super) fn begin_search(&mut self, path: &Path, attributes: u8) -> Served<Search> {
        let (folder, pattern) = path.split().or(Err(Error::NoMoreFiles))?;
        let place = if folder.0.is_empty() { DOTS } else { 0 };
        let folder = self.drive.find_folder(&mut self.cpu.bus.socket, &folder)?;
        Ok(Search { pattern, attributes, folder, place })
    }

    pub(super) fn find_next(&mut self, search: &mut Search) -> Served<Found> {
        let Search { pattern, attributes, folder, place } = *search;
        let asked = Attributes::from_bits_truncate(attributes);
        let shunned = (Attributes::HIDDEN | Attributes::SYSTEM | Attributes::FOLDER) - asked;
        let stamp = self.drive.node(folder).or(Err(Error::NoMoreFiles))?.stamp;
        if device(&pattern).is_some() && place <= DOTS {
            search.place = u32::MAX;
            return Ok(Found { name: pattern, attributes: DEVICE, stamp, size: 0 });
        }
        let dots = (0..).zip([Name::DOT, Name::DOTS]).skip(place as usize).map(|(place, name)| {
            (place, Found { name, attributes: Attributes::FOLDER.bits(), stamp, size: 0 })
        });
        let from = place.saturating_sub(DOTS) as usize;
        let entries = self.drive.entries(&mut self.cpu.bus.socket, folder, from);
        let entries = entries.into_iter().flatten().map(|(place, _, node)| {
            let (name, attributes) = (node.name, node.attributes.bits());
            (place as u32 + DOTS, Found { name, attributes, stamp: node.stamp, size: node.size })
        });
        let is_wanted = |(_, it): &(u32, Found)| {
            it.name.matches(&pattern) && it.attributes & shunned.bits() == 0
        };
        // The drive has no label.
        let found = dots.chain(entries).find(is_wanted).filter(|_| asked != Attributes::LABEL);
        let (place, found) = found.ok_or(Error::NoMoreFiles)?;
        search.place = place + 1;
        Ok(found)
    }

    /// Goes on with a search, and puts it and what it finds in the transfer area.
    fn report_search(&mut self, mut search: Search) -> Served {
        let (dta, found) = (self.kernel.dta, self.find_next(&mut search));
        self.set_bytes(
            dta,
            &[&[DRIVE_C + 1], &search.pattern.0[..], &[search.attributes]].concat(),
        );
        self.set_dword(dta.plus(0x0D), search.place);
        self.set_dword(dta.plus(0x11), search.folder);
        let Found { name, attributes, stamp, size } = found?;
        self.set_bytes(dta.plus(0x15), &[attributes]);
        self.set_words(dta.plus(0x16), &[stamp.time, stamp.date]);
        self.set_dword(dta.plus(0x1A), size);
        self.set_string(dta.plus(0x1E), &name.text());
        Ok(())
    }

    pub(super) fn name_at(&mut self, at: Far) -> Name {
        Name(std::array::from_fn(|offset| self.byte(at.plus(offset as u16))))
    }

    pub fn change_folder(&mut self, path: Path) -> Served {
        self.drive.find_folder(&mut self.cpu.bus.socket, &path)?;
        self.drive.current = path;
        Ok(())
    }

    pub fn delete(&mut self, path: &Path) -> Served {
        let id = self.drive.find_file(&mut self.cpu.bus.socket, path)?;
        self.drive.remove(&mut self.cpu.bus.socket, id)
    }

    pub(super) fn rename(&mut self, from: &Path, to: &Path) -> Served {
        match device(&to.split()?.1) {
            Some(_) => Err(Error::AccessDenied),
            None => self.drive.rename(&mut self.cpu.bus.socket, from, to),
        }
    }

    /// The files that a pattern matches.
    pub fn matching(&mut self, pattern: &Path) -> Served<Vec<Path>> {
        let (folder, mut search) = (pattern.split()?.0, self.begin_search(pattern, 0)?);
        Ok(std::iter::from_fn(|| self.find_next(&mut search).ok())
            .map(|it| folder.with(it.name))
            .collect())
    }

    pub(super) fn call_files(&mut self, r: &mut Call) -> Served {
        let dta = self.kernel.dta;
        match r.ax.high() {
            0x0D => _ = self.drive.flush_all(&mut self.cpu.bus.socket),
            0x1C if check_drive(r.dx.low()).is_err() => r.ax.set_low(0xFF),
            0x1B | 0x1C => {
                r.ax.set_low(SECTORS_A_CLUSTER as u8);
                [r.cx, r.dx] = [SECTOR, CLUSTERS];
                Far(r.ds, r.bx) = tables::MEDIA;
            }
            0x36 if check_drive(r.dx.low()).is_err() => r.ax = 0xFFFF,
            0x36 => {
                let free = self.drive.free_bytes.min(MOST_ADDED_BYTES) / CLUSTER;
                [r.ax, r.bx, r.cx, r.dx] = [SECTORS_A_CLUSTER, free as u16, SECTOR, CLUSTERS];
            }
            0x47 => {
                check_drive(r.dx.low())?;
                self.set_string(r.ds_si(), &self.drive.current.text()[3..]);
                r.ax = 0x0100;
            }
            0x4F => {
                let (pattern, attributes) = (self.name_at(dta.plus(1)), self.byte(dta.plus(0x0C)));
                let [place, folder] = [0x0D, 0x11].map(|field| self.dword(dta.plus(field)));
                self.report_search(Search { pattern, attributes, folder, place })?;
                r.ax = 0;
            }
            0x60 => self.path(r.ds_si()).map(|path| self.set_string(r.es_di(), &path.text()))?,
            _ => self.path(r.ds_dx()).and_then(|path| self.call_with_path(r, path))?,
        }
        Ok(())
    }

    fn call_with_path(&mut self, r: &mut Call, path: Path) -> Served {
        let pc = &mut self.cpu.bus.socket;
        match r.ax.high() {
            0x39 if device(&path.split()?.1).is_some() => return Err(Error::AccessDenied),
            0x39 => _ = self.drive.make(pc, &path, true)?,
            0x3A if path == self.drive.current => return Err(Error::CurrentFolder),
            0x3A => self.drive.find_folder(pc, &path).and_then(|id| self.drive.remove(pc, id))?,
            0x3B => self.change_folder(path)?,
            0x41 => self.delete(&path)?,
            0x43 => {
                let id = self.drive.find(pc, &path)?;
                let (attributes, given) = (&mut self.drive.node(id)?.attributes, r.cx.low());
                let fixed = Attributes::FOLDER | Attributes::LABEL;
                match (r.ax.low(), Attributes::from_bits_truncate(given)) {
                    (0, _) => [r.ax, r.cx] = [attributes.bits().into(); 2],
                    (1, given) if given.intersects(fixed) => return Err(Error::AccessDenied),
                    (1, given) => *attributes = *attributes & fixed | given,
                    _ => return Err(Error::InvalidFunction),
                }
            }
            0x4E => {
                self.begin_search(&path, r.cx.low()).and_then(|it| self.report_search(it))?;
                r.ax = 0;
            }
            _ => self.path(r.es_di()).and_then(|to| self.rename(&path, &to))?,
        }
        Ok(())
    }
}
