//! File control blocks: the files of DOS 1, which report in AL.

use super::files::{Found, Search, check_drive};
use super::handles::Target;
use super::{DRIVE_C, Error, Served};
use crate::board::Far;
use crate::call::{Call, Halves};
use crate::drive::{Id, Name, Path, capital, fill, is_legal};
use crate::machine::Dos;

const NAME: u16 = 0x01;
const BLOCK: u16 = 0x0C;
const RECORD_SIZE: u16 = 0x0E;
const FILE_SIZE: u16 = 0x10;
const NEW_NAME: u16 = 0x11;
const DATE: u16 = 0x14;
/// DOS's own fields: the open file, or a search's folder and its place there.
const NODE: u16 = 0x18;
const PLACE: u16 = 0x1C;
const RECORD: u16 = 0x20;
const RANDOM_RECORD: u16 = 0x21;
const RECORDS_A_BLOCK: u32 = 128;
const USUAL_RECORD_SIZE: u16 = 128;
/// This byte, five spare ones and the attributes may come before a block.
const EXTENDED: u8 = 0xFF;
const EXTENSION: u16 = 7;
/// In place of a node.
const CONSOLE: Id = Id::MAX;
const OTHER_DEVICE: Id = Id::MAX - 1;

const FAILED: u8 = 0xFF;
const END_OF_FILE: u8 = 1;
const PAST_THE_SEGMENT: u8 = 2;
const PARTIAL_RECORD: u8 = 3;

/// What function 29h is asked to do.
pub(super) const SKIP_SEPARATOR: u8 = 1;
const KEEP_DRIVE: u8 = 2;
const KEEP_STEM: u8 = 4;
const KEEP_ENDING: u8 = 8;

/// Parses a name into a block's first twelve bytes. Returns how much of the text it took.
pub(super) fn parse(text: &[u8], options: u8, block: &mut [u8]) -> usize {
    let mut rest = skip_blanks(text);
    if let (true, [b':' | b'.' | b';' | b',' | b'=' | b'+', after @ ..]) =
        (options & SKIP_SEPARATOR != 0, rest)
    {
        rest = skip_blanks(after);
    }
    if let [letter @ (b'A'..=b'Z' | b'a'..=b'z'), b':', after @ ..] = rest {
        block[0] = letter & 0x1F;
        rest = after;
    } else if options & KEEP_DRIVE == 0 {
        block[0] = 0;
    }
    let part =
        |text: &[u8]| text.iter().take_while(|&&it| is_legal(it) || b"*?".contains(&it)).count();
    let (stem, mut rest) = rest.split_at(part(rest));
    if !stem.is_empty() || options & KEEP_STEM == 0 {
        fill(&mut block[1..9], stem);
    }
    if let [b'.', after @ ..] = rest {
        fill(&mut block[9..12], &after[..part(after)]);
        rest = &after[part(after)..];
    } else if options & KEEP_ENDING == 0 {
        block[9..12].fill(b' ');
    }
    text.len() - rest.len()
}

fn skip_blanks(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| b" \t".contains(byte)).count()..]
}

impl Dos<'_> {
    pub(super) fn call_fcb(&mut self, r: &mut Call) {
        let status = match r.ax.high() {
            0x29 => Ok(self.parse_into_block(r)),
            _ => self.use_block(r),
        };
        if let Err(error) = status {
            self.kernel.last_error = error as u16;
        }
        r.ax.set_low(status.unwrap_or(FAILED));
    }

    fn parse_into_block(&mut self, r: &mut Call) -> u8 {
        let (text, mut block) = (self.bytes(r.ds_si(), 128), self.bytes(r.es_di(), 12));
        r.si = r.si.wrapping_add(parse(&text, r.ax.low(), &mut block) as u16);
        self.set_bytes(r.es_di(), &[&block[..], &[0; 4]].concat());
        check_drive(block[0]).map_or(FAILED, |()| block[1..].contains(&b'?').into())
    }

    fn block_path(&mut self, fcb: Far, field: u16) -> Served<Path> {
        check_drive(self.byte(fcb))?;
        let name = Name(self.name_at(fcb.plus(field)).0.map(capital));
        Ok(self.drive.current.with(Name::parse(&name.text()).ok_or(Error::FileNotFound)?))
    }

    fn use_block(&mut self, r: &mut Call) -> Served<u8> {
        let is_extended = self.byte(r.ds_dx()) == EXTENDED;
        let fcb = r.ds_dx().plus(if is_extended { EXTENSION } else { 0 });
        let attributes = is_extended.then(|| self.byte(r.ds_dx().plus(EXTENSION - 1)));
        let function = r.ax.high();
        if matches!(function, 0x14 | 0x15 | 0x21 | 0x22 | 0x24 | 0x27 | 0x28) {
            return Ok(self.use_records(r, fcb).unwrap_or(END_OF_FILE));
        }
        let path = self.block_path(fcb, NAME)?;
        match function {
            0x0F => self.target(&path).and_then(|it| self.open_block(fcb, it))?,
            0x16 => {
                let target = self.make_empty(&path, attributes.unwrap_or(0).into())?;
                self.open_block(fcb, target)?;
            }
            0x10 => {
                let id = self.dword(fcb.plus(NODE));
                self.drive.flush(&mut self.cpu.bus.socket, id)?;
            }
            0x11 | 0x12 => {
                let mut search = self.begin_search(&path, attributes.unwrap_or(0))?;
                if function == 0x12 {
                    let [folder, place] = [NODE, PLACE].map(|field| self.dword(fcb.plus(field)));
                    search = Search { folder, place, ..search };
                }
                let found = self.find_next(&mut search)?;
                self.set_dword(fcb.plus(NODE), search.folder);
                self.set_dword(fcb.plus(PLACE), search.place);
                self.report_entry(&found, attributes);
            }
            0x23 => {
                let id = self.drive.find_file(&mut self.cpu.bus.socket, &path)?;
                let records = self.drive.node(id)?.size.div_ceil(self.record_size(fcb));
                self.set_random_record(fcb, records);
            }
            _ => {
                let files = self.matching(&path)?;
                files.first().ok_or(Error::FileNotFound)?;
                for file in files {
                    match function {
                        0x13 => self.delete(&file)?,
                        _ => self.rename_by_pattern(&file, fcb)?,
                    }
                }
            }
        }
        Ok(0)
    }

    fn rename_by_pattern(&mut self, file: &Path, fcb: Far) -> Served {
        let ((folder, old), (_, mut new)) =
            (file.split()?, self.block_path(fcb, NEW_NAME)?.split()?);
        new.0
            .iter_mut()
            .zip(old.0)
            .filter(|(new, _)| **new == b'?')
            .for_each(|(new, old)| *new = old);
        self.rename(file, &folder.with(new))
    }

    fn open_block(&mut self, fcb: Far, target: Target) -> Served {
        let id = match target {
            Target::File(id) => {
                let node = self.drive.node(id)?;
                let (size, stamp) = (node.size, node.stamp);
                self.set_dword(fcb.plus(FILE_SIZE), size);
                self.set_words(fcb.plus(DATE), &[stamp.date, stamp.time]);
                id
            }
            Target::Console => CONSOLE,
            _ => OTHER_DEVICE,
        };
        self.set_bytes(fcb, &[DRIVE_C + 1]);
        self.set_words(fcb.plus(BLOCK), &[0, USUAL_RECORD_SIZE]);
        self.set_dword(fcb.plus(NODE), id);
        Ok(())
    }

    /// As the drive and a directory entry, after an extension if the search had one.
    fn report_entry(&mut self, found: &Found, extension: Option<u8>) {
        let mut entry = extension.map_or(Vec::new(), |asked| vec![EXTENDED, 0, 0, 0, 0, 0, asked]);
        entry.push(DRIVE_C + 1);
        entry.extend(found.name.0);
        entry.extend([found.attributes].into_iter().chain([0; 10]));
        entry.extend([found.stamp.time, found.stamp.date, 0].map(u16::to_le_bytes).as_flattened());
        entry.extend(found.size.to_le_bytes());
        self.set_bytes(self.kernel.dta, &entry);
    }

    fn record_size(&mut self, fcb: Far) -> u32 {
        Some(self.word(fcb.plus(RECORD_SIZE)))
            .filter(|&size| size > 0)
            .unwrap_or(USUAL_RECORD_SIZE)
            .into()
    }

    /// The field's fourth byte belongs to it only if records are small.
    fn random_record_bytes(&mut self, fcb: Far) -> usize {
        if self.record_size(fcb) < 64 { 4 } else { 3 }
    }

    fn set_random_record(&mut self, fcb: Far, record: u32) {
        let length = self.random_record_bytes(fcb);
        self.set_bytes(fcb.plus(RANDOM_RECORD), &record.to_le_bytes()[..length]);
    }

    fn use_records(&mut self, r: &mut Call, fcb: Far) -> Served<u8> {
        let function = r.ax.high();
        let current = u32::from(self.word(fcb.plus(BLOCK))) * RECORDS_A_BLOCK
            + u32::from(self.byte(fcb.plus(RECORD)));
        let spare_bits = 32 - 8 * self.random_record_bytes(fcb);
        let random = self.dword(fcb.plus(RANDOM_RECORD)) << spare_bits >> spare_bits;
        let (first, count) = match function {
            0x24 => {
                self.set_random_record(fcb, current);
                return Ok(0);
            }
            0x14 | 0x15 => (current, 1),
            0x21 | 0x22 => (random, 1),
            _ => (random, r.cx.into()),
        };
        let (done, status) =
            self.transfer(fcb, first, count, matches!(function, 0x15 | 0x22 | 0x28))?;
        let next = first.wrapping_add(if matches!(function, 0x21 | 0x22) { 0 } else { done });
        self.set_word(fcb.plus(BLOCK), (next / RECORDS_A_BLOCK) as u16);
        self.set_bytes(fcb.plus(RECORD), &[(next % RECORDS_A_BLOCK) as u8]);
        if function >= 0x27 {
            self.set_random_record(fcb, next);
            r.cx = done as u16;
        }
        Ok(status)
    }

    /// Returns how many records were moved, and the status.
    fn transfer(&mut self, fcb: Far, first: u32, count: u32, writes: bool) -> Served<(u32, u8)> {
        let (dta, id, size) = (self.kernel.dta, self.dword(fcb.plus(NODE)), self.record_size(fcb));
        let fitting = count.min((0x1_0000 - u32::from(dta.1)) / size);
        let (at, length) = (first.saturating_mul(size), (fitting * size) as usize);
        let whole = if fitting < count { PAST_THE_SEGMENT } else { 0 };
        if fitting == 0 && count > 0 {
            return Ok((0, whole));
        } else if writes {
            let bytes = self.bytes(dta, length);
            match id {
                CONSOLE => self.show(&bytes),
                OTHER_DEVICE => {}
                _ if self.write_file(id, at, &bytes)? < length => return Ok((0, END_OF_FILE)),
                _ => {
                    let size = self.drive.node(id)?.size;
                    self.set_dword(fcb.plus(FILE_SIZE), size);
                }
            }
            return Ok((fitting, whole));
        }
        let mut bytes = self.drive.read(&mut self.cpu.bus.socket, id, at, length)?;
        let (read, records) = (bytes.len() as u32, (bytes.len() as u32).div_ceil(size));
        bytes.resize((records * size) as usize, 0);
        self.set_bytes(dta, &bytes);
        Ok(match read % size {
            0 => (records, if records < fitting { END_OF_FILE } else { whole }),
            _ => (records, PARTIAL_RECORD),
        })
    }
}
