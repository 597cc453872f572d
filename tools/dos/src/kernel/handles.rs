//! Open files and devices. A handle is a place in a table of the program's, which holds a place in DOS's.

use super::{DRIVE_C, Error, Served, Stamp};
use crate::board::Far;
use crate::call::{Call, Halves};
use crate::drive::{Attributes, Id, Name, Path};
use crate::machine::Dos;

pub const STDIN: u16 = 0;
pub const STDOUT: u16 = 1;
/// In a PSP: the length of its table of handles, and where that is.
pub(super) const HANDLE_COUNT: u16 = 0x32;
pub(super) const HANDLE_TABLE: u16 = 0x34;
pub(super) const CLOSED: u8 = 0xFF;

/// The low bits of a mode.
const READ_ONLY: u8 = 0;
const WRITE_ONLY: u8 = 1;
const READ_WRITE: u8 = 2;
const NOT_INHERITED: u8 = 0x80;
/// In a device's information word.
const RAW: u16 = 0x20;
const NOT_WRITTEN: u16 = 0x40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    File(Id),
    Console,
    /// COM1 to COM4, from 0.
    Serial(u16),
    /// NUL, the printers, and the drivers that programs only open to see that they are there.
    Null,
}

#[derive(Clone, Copy)]
pub(super) struct OpenFile {
    target: Target,
    mode: u8,
    position: u32,
    /// How many handles lead to it.
    users: u32,
    is_raw: bool,
    is_written: bool,
}

/// A device has its name in every folder, with any ending.
pub(super) fn device(name: &Name) -> Option<Target> {
    Some(match name.stem() {
        b"CON" => Target::Console,
        b"AUX" => Target::Serial(0),
        [b'C', b'O', b'M', number @ b'1'..=b'4'] => Target::Serial((number - b'1').into()),
        b"NUL" | b"PRN" | b"CLOCK$" | b"EMMXXXX0" | [b'L', b'P', b'T', b'1'..=b'3'] => Target::Null,
        _ => return None,
    })
}

impl Dos<'_> {
    /// Where the running program keeps a handle.
    fn slot(&mut self, handle: u16) -> Served<Far> {
        let psp = self.kernel.psp;
        let slot = self.pointer(Far(psp, HANDLE_TABLE)).plus(handle);
        (handle < self.word(Far(psp, HANDLE_COUNT))).then_some(slot).ok_or(Error::InvalidHandle)
    }

    fn number(&mut self, handle: u16) -> Served<u8> {
        self.slot(handle).map(|slot| self.byte(slot))
    }

    fn file(&mut self, handle: u16) -> Served<&mut OpenFile> {
        let number = usize::from(self.number(handle)?);
        self.kernel.files.get_mut(number).and_then(Option::as_mut).ok_or(Error::InvalidHandle)
    }

    fn free_handle(&mut self) -> Served<u16> {
        let mut handles = (0..256).map_while(|handle| Some((handle, self.number(handle).ok()?)));
        handles.find(|&(_, number)| number == CLOSED).map(|it| it.0).ok_or(Error::TooManyOpenFiles)
    }

    fn attach(&mut self, target: Target, mode: u8) -> Served<u16> {
        let (handle, files) = (self.free_handle()?, &mut self.kernel.files);
        files.resize(CLOSED.into(), None);
        let number = files.iter().position(Option::is_none).ok_or(Error::TooManyOpenFiles)?;
        files[number] = Some(OpenFile {
            target,
            mode,
            position: 0,
            users: 1,
            is_raw: false,
            is_written: false,
        });
        let slot = self.slot(handle)?;
        self.set_bytes(slot, &[number as u8]);
        Ok(handle)
    }

    /// Input, output and errors, and then AUX and PRN.
    pub(super) fn open_standard_handles(&mut self) -> Served {
        self.attach(Target::Console, READ_WRITE)?;
        self.duplicate(STDIN, None)?;
        self.duplicate(STDIN, None)?;
        self.attach(Target::Serial(0), READ_WRITE)?;
        self.attach(Target::Null, READ_WRITE).map(drop)
    }

    /// The table of handles of a child of the running program.
    pub(super) fn inherit_handles(&mut self) -> [u8; 20] {
        std::array::from_fn(|handle| match self.file(handle as u16) {
            Ok(file) if file.mode & NOT_INHERITED == 0 => {
                file.users = file.users.saturating_add(1);
                self.number(handle as u16).unwrap_or(CLOSED)
            }
            _ => CLOSED,
        })
    }

    pub(super) fn target(&mut self, path: &Path) -> Served<Target> {
        let (folder, name) = path.split()?;
        let pc = &mut self.cpu.bus.socket;
        match device(&name) {
            Some(device) => self.drive.find_folder(pc, &folder).map(|_| device),
            None => self.drive.find_file(pc, path).map(Target::File),
        }
    }

    fn check_writable(&mut self, id: Id) -> Served {
        let is_protected = self.drive.node(id)?.attributes.contains(Attributes::READ_ONLY);
        if is_protected { Err(Error::AccessDenied) } else { Ok(()) }
    }

    pub fn open(&mut self, path: &Path, mode: u8) -> Served<u16> {
        let target = self.target(path)?;
        if mode & 7 > READ_WRITE {
            return Err(Error::InvalidAccess);
        } else if let Target::File(id) = target {
            self.drive.contents(&mut self.cpu.bus.socket, id)?;
            if mode & 7 != READ_ONLY {
                self.check_writable(id)?;
            }
        }
        self.attach(target, mode)
    }

    /// Makes a file, or empties the one that is there.
    pub(super) fn make_empty(&mut self, path: &Path, attributes: u16) -> Served<Target> {
        let id = match self.target(path) {
            Ok(Target::File(id)) => self.check_writable(id).map(|()| id)?,
            Err(Error::FileNotFound) => self.drive.make(&mut self.cpu.bus.socket, path, false)?,
            device_or_error => return device_or_error,
        };
        self.write_file(id, 0, &[])?;
        let given = Attributes::from_bits_truncate(attributes.low());
        self.drive.node(id)?.attributes |= given - Attributes::FOLDER - Attributes::LABEL;
        Ok(Target::File(id))
    }

    pub fn create(&mut self, path: &Path, attributes: u16) -> Served<u16> {
        self.free_handle()?;
        let target = self.make_empty(path, attributes)?;
        self.attach(target, READ_WRITE)
    }

    fn create_new(&mut self, path: &Path, attributes: u16) -> Served<u16> {
        if self.target(path).is_ok() {
            Err(Error::FileExists)
        } else {
            self.create(path, attributes)
        }
    }

    pub fn close(&mut self, handle: u16) -> Served {
        let (number, slot, file) = (self.number(handle)?, self.slot(handle)?, self.file(handle)?);
        file.users -= 1;
        let OpenFile { target, users, .. } = *file;
        if users == 0 {
            self.kernel.files[usize::from(number)] = None;
        }
        self.set_bytes(slot, &[CLOSED]);
        self.commit(target)
    }

    fn commit(&mut self, target: Target) -> Served {
        let Target::File(id) = target else { return Ok(()) };
        self.drive.flush(&mut self.cpu.bus.socket, id)
    }

    /// Makes another handle, or `copy`, lead to the same open file.
    pub fn duplicate(&mut self, handle: u16, copy: Option<u16>) -> Served<u16> {
        let copy = copy.map_or_else(|| self.free_handle(), Ok)?;
        let (number, slot, file) = (self.number(handle)?, self.slot(copy)?, self.file(handle)?);
        file.users = file.users.saturating_add(1);
        _ = self.close(copy);
        self.set_bytes(slot, &[number]);
        Ok(copy)
    }

    pub(super) fn is_console(&mut self, handle: u16) -> bool {
        self.file(handle).is_ok_and(|file| file.target == Target::Console)
    }

    /// Whether there is anything to read.
    pub(super) fn is_ready(&mut self, handle: u16) -> bool {
        match self.file(handle).map(|file| (file.target, file.position)) {
            Ok((Target::Console, _)) => self.peek_key().is_some(),
            Ok((Target::File(id), at)) => self.drive.node(id).is_ok_and(|node| at < node.size),
            _ => false,
        }
    }

    fn serial(&mut self, port: u16, ax: u16) -> Option<u8> {
        let r = self.bios(0x14, Call { ax, dx: port, ..Call::default() });
        (r.ax.high() & 0x80 == 0).then_some(r.ax.low())
    }

    pub(super) fn read(&mut self, handle: u16, most: usize) -> Served<Vec<u8>> {
        let OpenFile { target, mode, position, is_raw, .. } = *self.file(handle)?;
        let bytes = match target {
            _ if mode & 7 == WRITE_ONLY => return Err(Error::AccessDenied),
            Target::File(id) => self.drive.read(&mut self.cpu.bus.socket, id, position, most)?,
            Target::Console => self.read_console(most, is_raw)?,
            Target::Serial(port) => (0..most).map_while(|_| self.serial(port, 0x0200)).collect(),
            Target::Null => Vec::new(),
        };
        self.file(handle)?.position = position.wrapping_add(bytes.len() as u32);
        Ok(bytes)
    }

    pub(super) fn write_file(&mut self, id: Id, at: u32, bytes: &[u8]) -> Served<usize> {
        self.drive.node(id)?.stamp = self.cpu.bus.socket.date().into();
        self.drive.write(&mut self.cpu.bus.socket, id, at, bytes)
    }

    pub(super) fn write(&mut self, handle: u16, bytes: &[u8]) -> Served<usize> {
        let OpenFile { target, mode, position, .. } = *self.file(handle)?;
        let written = match target {
            _ if mode & 7 == READ_ONLY => return Err(Error::AccessDenied),
            Target::File(id) => self.write_file(id, position, bytes)?,
            Target::Console => {
                self.show(bytes);
                bytes.len()
            }
            Target::Serial(port) => {
                bytes.iter().map_while(|&byte| self.serial(port, 0x0100 | u16::from(byte))).count()
            }
            Target::Null => bytes.len(),
        };
        let file = self.file(handle)?;
        file.position = position.wrapping_add(written as u32);
        file.is_written = true;
        Ok(written)
    }

    /// From the start, the present place or the end.
    pub fn seek(&mut self, handle: u16, origin: u8, distance: u32) -> Served<u32> {
        let OpenFile { target, position, .. } = *self.file(handle)?;
        let Target::File(id) = target else { return Ok(0) };
        let origins = [0, position, self.drive.node(id)?.size];
        let from = origins.get(usize::from(origin)).ok_or(Error::InvalidFunction)?;
        self.file(handle)?.position = from.wrapping_add(distance);
        Ok(from.wrapping_add(distance))
    }

    pub(super) fn call_handles(&mut self, r: &mut Call) -> Served {
        let al = r.ax.low();
        match r.ax.high() {
            0x3C => r.ax = self.path(r.ds_dx()).and_then(|path| self.create(&path, r.cx))?,
            0x3D => r.ax = self.path(r.ds_dx()).and_then(|path| self.open(&path, al))?,
            0x5B => r.ax = self.path(r.ds_dx()).and_then(|path| self.create_new(&path, r.cx))?,
            0x5A => r.ax = self.create_temporary(r.ds_dx(), r.cx)?,
            0x6C => [r.ax, r.cx] = self.open_or_create(r)?,
            0x3E => self.close(r.bx)?,
            0x3F => {
                let bytes = self.read(r.bx, r.cx.into())?;
                self.set_bytes(r.ds_dx(), &bytes);
                r.ax = bytes.len() as u16;
            }
            0x40 => {
                let bytes = self.bytes(r.ds_dx(), r.cx.into());
                r.ax = self.write(r.bx, &bytes)? as u16;
            }
            0x42 => {
                Far(r.dx, r.ax) = Far::from_bits(self.seek(r.bx, al, Far(r.cx, r.dx).bits())?)
            }
            0x44 => self.control(r)?,
            0x45 => r.ax = self.duplicate(r.bx, None)?,
            0x46 => _ = self.duplicate(r.bx, Some(r.cx))?,
            0x57 => {
                let now = &mut self.cpu.bus.socket.date().into();
                let stamp = match self.file(r.bx)?.target {
                    Target::File(id) => &mut self.drive.node(id)?.stamp,
                    _ => now,
                };
                match al {
                    0 => [r.cx, r.dx] = [stamp.time, stamp.date],
                    1 => *stamp = Stamp { time: r.cx, date: r.dx },
                    _ => return Err(Error::InvalidFunction),
                }
            }
            // Locks need SHARE.
            0x5C => return Err(Error::InvalidFunction),
            0x67 => self.widen_handles(r.bx)?,
            _ => self.file(r.bx).map(|file| file.target).and_then(|it| self.commit(it))?,
        }
        Ok(())
    }

    /// Adds the name to the folder's, in the program's memory.
    fn create_temporary(&mut self, at: Far, attributes: u16) -> Served<u16> {
        let mut folder = self.string(at, 0, 128);
        folder.extend(Some(b'\\').filter(|_| !folder.ends_with(b"\\")));
        for number in 0.. {
            let name = [&folder, format!("{number:08X}").as_bytes()].concat();
            let created = self.create_new(&self.drive.current.join(&name)?, attributes);
            if created != Err(Error::FileExists) {
                self.set_string(at, &name);
                return created;
            }
        }
        Err(Error::AccessDenied)
    }

    /// Returns the handle, and whether the file was opened (1), made (2) or emptied (3).
    fn open_or_create(&mut self, r: &Call) -> Served<[u16; 2]> {
        let (path, if_there, if_not) = (self.path(r.ds_si())?, r.dx & 0x0F, r.dx >> 4 & 0x0F);
        match (self.target(&path), if_there) {
            (Ok(_), 1) => Ok([self.open(&path, r.bx.low())?, 1]),
            (Ok(_), 2) => Ok([self.create(&path, r.cx)?, 3]),
            (Ok(_), _) => Err(Error::FileExists),
            (Err(Error::FileNotFound), _) if if_not == 1 => Ok([self.create(&path, r.cx)?, 2]),
            (Err(error), _) => Err(error),
        }
    }

    fn widen_handles(&mut self, count: u16) -> Served {
        let psp = self.kernel.psp;
        let (old, old_count) =
            (self.pointer(Far(psp, HANDLE_TABLE)), self.word(Far(psp, HANDLE_COUNT)));
        if count > old_count {
            let mut table = self.bytes(old, old_count.into());
            table.resize(count.into(), CLOSED);
            let new = Far(self.allocate(count.div_ceil(16), psp)?, 0);
            self.set_bytes(new, &table);
            self.set_word(Far(psp, HANDLE_COUNT), count);
            self.set_pointer(Far(psp, HANDLE_TABLE), new);
        }
        Ok(())
    }

    /// IOCTL.
    fn control(&mut self, r: &mut Call) -> Served {
        let function = r.ax.low();
        if matches!(function, 0x08 | 0x09 | 0x0D..=0x0F) {
            super::files::check_drive(r.bx.low())?;
        }
        match function {
            0x00 | 0x0A => {
                let file = self.file(r.bx)?;
                let raw = if file.is_raw { RAW } else { 0 };
                r.dx = match file.target {
                    Target::File(_) if file.is_written => DRIVE_C.into(),
                    Target::File(_) => NOT_WRITTEN | u16::from(DRIVE_C),
                    _ if function == 0x0A => 0,
                    Target::Console => 0x80D3 | raw,
                    Target::Serial(_) => 0x80C0 | raw,
                    Target::Null => 0x80C4 | raw,
                };
                r.ax = r.dx;
            }
            0x01 => self.file(r.bx)?.is_raw = r.dx & RAW != 0,
            0x06 => r
                .ax
                .set_low(self.file(r.bx).map(drop).map(|()| 0xFF * u8::from(self.is_ready(r.bx)))?),
            0x07 => r.ax.set_low(self.file(r.bx).map(|_| 0xFF)?),
            // The drive is fixed, is local, and has one letter.
            0x08 => r.ax = 1,
            0x09 => r.dx = 0x0802,
            0x0E | 0x0F => r.ax.set_low(0),
            0x0B => {}
            // No device takes control strings.
            0x02..=0x05 => return Err(Error::InvalidFunction),
            _ => return Err(Error::MissingSubfunction),
        }
        Ok(())
    }
}
