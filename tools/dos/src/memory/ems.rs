//! The Lotus/Intel/Microsoft Expanded Memory Specification, version 4.0, with a frame of four pages.
//!
//! Mapping a page copies it into the frame, and the one that was there back, so DMA and the BIOS see what
//! the program sees. The functions for operating systems are not here, nor is VCPI.

use super::EXTENDED;
use crate::board::{EMS_PAGE, FRAME, Far};
use crate::call::{Call, Halves};
use crate::machine::Dos;
use crate::rom::Routine;
use std::collections::BTreeMap;

const VERSION: u8 = 0x40;
const HANDLES: u16 = 255;
const SLOTS: usize = 4;
const FRAME_SEGMENT: u16 = (FRAME.start / 16) as u16;
const PAGE_PARAGRAPHS: u16 = (EMS_PAGE / 16) as u16;
const TOTAL_PAGES: u16 = ((EXTENDED.end - EXTENDED.start) / EMS_PAGE) as u16;
const UNMAP: u16 = 0xFFFF;
const LONGEST_MOVE: u32 = 1 << 20;
/// A saved map, whole or partial, has a doubleword for each slot. This one is to be left alone.
const NOT_SAVED: u32 = u32::MAX;
const MAP_SIZE: u8 = 4 * SLOTS as u8;

/// The address of the page in each slot, or 0.
type Map = [u32; SLOTS];
type Served<T = ()> = Result<T, Error>;

#[derive(Clone, Copy)]
enum Error {
    InvalidHandle = 0x83,
    InvalidFunction = 0x84,
    OutOfHandles = 0x85,
    MapIsSaved = 0x86,
    MoreThanExist = 0x87,
    MoreThanAreFree = 0x88,
    ZeroPages = 0x89,
    InvalidPage = 0x8A,
    InvalidSlot = 0x8B,
    AlreadySaved = 0x8D,
    NotSaved = 0x8E,
    InvalidSubfunction = 0x8F,
    NotSupported = 0x91,
    PastTheHandle = 0x93,
    PastThePage = 0x95,
    TooLong = 0x96,
    InvalidMemoryType = 0x98,
    NoSuchName = 0xA0,
    NameInUse = 0xA1,
    PastTheMegabyte = 0xA2,
    CorruptMap = 0xA3,
}

#[derive(Default)]
struct Handle {
    pages: Vec<u32>,
    name: [u8; 8],
    saved: Option<Map>,
}

pub struct Ems {
    handles: BTreeMap<u16, Handle>,
    map: Map,
}

impl Default for Ems {
    /// Handle 0 is the system's.
    fn default() -> Ems {
        Ems { handles: [(0, Handle::default())].into(), map: Map::default() }
    }
}

fn slot_of(segment: u16) -> u16 {
    segment.wrapping_sub(FRAME_SEGMENT) / PAGE_PARAGRAPHS
}

impl Dos<'_> {
    pub fn call_ems(&mut self) {
        let mut r = self.registers();
        let status = self.ems_function(&mut r).map_or_else(|error| error as u8, |()| 0);
        r.ax.set_high(status);
        self.set_registers(&r);
        self.end_memory_call();
    }

    fn handle(&mut self, handle: u16) -> Served<&mut Handle> {
        self.ems.handles.get_mut(&handle).ok_or(Error::InvalidHandle)
    }

    fn free_pages(&self) -> u16 {
        self.pool.gaps().map(|gap| (gap.len() / EMS_PAGE as usize) as u16).sum()
    }

    fn set_map(&mut self, map: Map) {
        let (old, ram) = (std::mem::replace(&mut self.ems.map, map), self.cpu.bus.socket.ram());
        let changed = (0..SLOTS).filter(|&slot| old[slot] != map[slot]);
        let frame = |slot: usize| FRAME.start + slot as u32 * EMS_PAGE;
        let outward = changed.clone().map(|slot| (frame(slot), old[slot]));
        for (from, to) in outward.chain(changed.map(|slot| (map[slot], frame(slot)))) {
            // A page that stays in another slot is newest there.
            let stays = (0..SLOTS).find(|&slot| old[slot] == from && map[slot] == from);
            if from != 0 && to != 0 {
                let from = stays.map_or(from, frame) as usize;
                ram.copy_within(from..from + EMS_PAGE as usize, to as usize);
            }
        }
        self.cpu.bus.twins =
            map.map(|page| (0..SLOTS).map(|slot| u8::from(map[slot] == page) << slot).sum());
    }

    fn map_page(&mut self, handle: u16, page: u16, slot: u16) -> Served {
        let (mut map, pages) = (self.ems.map, &self.handle(handle)?.pages);
        *map.get_mut(usize::from(slot)).ok_or(Error::InvalidSlot)? = match page {
            UNMAP => 0,
            _ => *pages.get(usize::from(page)).ok_or(Error::InvalidPage)?,
        };
        self.set_map(map);
        Ok(())
    }

    /// From pairs of a page and a slot, which may be given as a segment.
    fn map_pages(&mut self, handle: u16, pairs: Far, count: u16, by_segment: bool) -> Served {
        (0..count.min(256)).try_for_each(|pair| {
            let [page, slot] = [0, 2].map(|field| self.word(pairs.plus(4 * pair + field)));
            self.map_page(handle, page, if by_segment { slot_of(slot) } else { slot })
        })
    }

    /// Maps the pages that a count and a pointer in a request describe.
    fn map_as_requested(&mut self, r: &Call, field: u16) -> Served {
        let (count, pairs) =
            (self.byte(r.ds_si().plus(field)), self.pointer(r.ds_si().plus(field + 1)));
        self.map_pages(r.dx, pairs, count.into(), r.ax.low() == 1)
    }

    fn save_map(&mut self, to: Far, map: Map) {
        self.set_bytes(to, map.map(u32::to_le_bytes).as_flattened());
    }

    fn restore_map(&mut self, from: Far) -> Served {
        let mut map = self.ems.map;
        for (field, page) in (0..).step_by(4).zip(&mut map) {
            match self.dword(from.plus(field)) {
                NOT_SAVED => {}
                saved @ 0 => *page = saved,
                saved if (EXTENDED.start..=EXTENDED.end - EMS_PAGE).contains(&saved) => {
                    *page = saved
                }
                _ => return Err(Error::CorruptMap),
            }
        }
        self.set_map(map);
        Ok(())
    }

    fn set_page_count(&mut self, handle: u16, count: u16) -> Served {
        let had = self.handle(handle)?.pages.len() as u16;
        if count > TOTAL_PAGES {
            return Err(Error::MoreThanExist);
        } else if count > had + self.free_pages() {
            return Err(Error::MoreThanAreFree);
        }
        let added = Vec::from_iter((had..count).filter_map(|_| self.pool.take_highest(EMS_PAGE)));
        let pages = &mut self.handle(handle)?.pages;
        pages.extend(added.into_iter().map(|page| page.start));
        let dropped = pages.split_off(count.into());
        self.set_map(self.ems.map.map(|page| if dropped.contains(&page) { 0 } else { page }));
        dropped.into_iter().for_each(|page| self.pool.give_back(&(page..page + EMS_PAGE)));
        Ok(())
    }

    fn ems_function(&mut self, r: &mut Call) -> Served {
        let count = self.ems.handles.len() as u16;
        match r.ax.to_be_bytes() {
            [0x40, _] | [0x5C, _] => {}
            [0x41, _] => r.bx = FRAME_SEGMENT,
            [0x42, _] | [0x59, 1] => [r.bx, r.dx] = [self.free_pages(), TOTAL_PAGES],
            [0x43, _] if r.bx == 0 => return Err(Error::ZeroPages),
            [0x43, _] | [0x5A, 0 | 1] => {
                let handle = (1..HANDLES).find(|handle| !self.ems.handles.contains_key(handle));
                let handle = handle.ok_or(Error::OutOfHandles)?;
                self.ems.handles.insert(handle, Handle::default());
                self.set_page_count(handle, r.bx)
                    .inspect_err(|_| _ = self.ems.handles.remove(&handle))?;
                r.dx = handle;
            }
            [0x44, slot] => self.map_page(r.dx, r.bx, slot.into())?,
            [0x45, _] if self.handle(r.dx)?.saved.is_some() => return Err(Error::MapIsSaved),
            [0x45, _] => {
                self.set_page_count(r.dx, 0)?;
                self.ems.handles.retain(|&handle, _| handle != r.dx || handle == 0);
            }
            [0x46, _] => r.ax.set_low(VERSION),
            [0x47, _] if self.handle(r.dx)?.saved.is_some() => return Err(Error::AlreadySaved),
            [0x47, _] => self.handle(r.dx)?.saved = Some(self.ems.map),
            [0x48, _] => {
                let saved = self.handle(r.dx)?.saved.take();
                self.set_map(saved.ok_or(Error::NotSaved)?);
            }
            [0x4B, _] => r.bx = count,
            [0x4C, _] => r.bx = self.handle(r.dx)?.pages.len() as u16,
            [0x4D, _] => {
                let all = self.ems.handles.iter().flat_map(|(&id, it)| [id, it.pages.len() as u16]);
                self.set_words(r.es_di(), &all.collect::<Vec<u16>>());
                r.bx = count;
            }
            [0x4E, 0] => self.save_map(r.es_di(), self.ems.map),
            [0x4E | 0x4F, 1] => self.restore_map(r.ds_si())?,
            [0x4E, 2] => {
                self.save_map(r.es_di(), self.ems.map);
                self.restore_map(r.ds_si())?;
            }
            [0x4E, 3] | [0x4F, 2] => r.ax.set_low(MAP_SIZE),
            [0x4F, 0] => {
                let mut partial = [NOT_SAVED; SLOTS];
                for entry in 1..=self.word(r.ds_si()).min(SLOTS as u16) {
                    let slot = usize::from(slot_of(self.word(r.ds_si().plus(2 * entry))));
                    partial[slot] = *self.ems.map.get(slot).ok_or(Error::InvalidSlot)?;
                }
                self.save_map(r.es_di(), partial);
            }
            [0x50, by @ (0 | 1)] => self.map_pages(r.dx, r.ds_si(), r.cx, by == 1)?,
            [0x51, _] => self.set_page_count(r.dx, r.bx)?,
            // Every handle is volatile.
            [0x52, 0 | 2] => r.ax.set_low(0),
            [0x52, 1] => return Err(Error::NotSupported),
            [0x53, 0 | 1] | [0x54, 0..=2] => self.name_handles(r)?,
            [0x55, 0 | 1] => {
                let target = self.pointer(r.ds_si());
                self.map_as_requested(r, 4)?;
                self.set_pointer(self.stack(), target);
            }
            [0x56, 0 | 1] => {
                let target = self.pointer(r.ds_si());
                self.map_as_requested(r, 4)?;
                [r.ax, r.dx, r.ds, r.si].into_iter().for_each(|word| self.push(word));
                self.jump(Routine::EmsReturn.entry());
                self.call_far(target);
            }
            [0x56, 2] => r.bx = 12,
            [0x57, exchanges @ (0 | 1)] => self.move_region(r.ds_si(), exchanges == 1)?,
            [0x58, which @ (0 | 1)] => {
                let slots =
                    (0..SLOTS as u16).flat_map(|it| [FRAME_SEGMENT + it * PAGE_PARAGRAPHS, it]);
                if which == 0 {
                    self.set_words(r.es_di(), &slots.collect::<Vec<u16>>());
                }
                r.cx = SLOTS as u16;
            }
            [0x59, 0] => self.set_words(r.es_di(), &[PAGE_PARAGRAPHS, 0, MAP_SIZE.into(), 0, 0]),
            [0x4E..=0x5A, _] => return Err(Error::InvalidSubfunction),
            [function, _] => {
                self.lack(format!("INT 67h AH={function:02X}h"));
                return Err(Error::InvalidFunction);
            }
        }
        Ok(())
    }

    /// The routine that function 56h called has returned.
    pub fn return_to_ems(&mut self) {
        let [si, ds, dx, ax] = [0, 2, 4, 6].map(|at| self.word(self.stack().plus(at)));
        self.set_stack(self.stack().plus(8));
        let mapped = self.map_as_requested(&Call { ax, dx, ds, si, ..Call::default() }, 9);
        let mut r = self.registers();
        r.ax.set_high(mapped.map_or_else(|error| error as u8, |()| 0));
        self.set_registers(&r);
    }

    fn name_handles(&mut self, r: &mut Call) -> Served {
        let given: [u8; 8] = std::array::from_fn(|at| self.byte(r.ds_si().plus(at as u16)));
        let named = self.ems.handles.iter().find(|(_, it)| it.name == given && given != [0; 8]);
        let named = named.map(|(&handle, _)| handle);
        match r.ax {
            0x5300 => {
                self.handle(r.dx).map(|it| it.name).map(|it| self.set_bytes(r.es_di(), &it))?
            }
            0x5301 if named.is_some_and(|other| other != r.dx) => return Err(Error::NameInUse),
            0x5301 => self.handle(r.dx)?.name = given,
            0x5400 => {
                let entry =
                    |(handle, it): (&u16, &Handle)| [&handle.to_le_bytes()[..], &it.name].concat();
                self.set_bytes(
                    r.es_di(),
                    &self.ems.handles.iter().flat_map(entry).collect::<Vec<u8>>(),
                );
                r.ax.set_low(self.ems.handles.len() as u8);
            }
            0x5401 => r.dx = named.ok_or(Error::NoSuchName)?,
            _ => r.bx = HANDLES,
        }
        Ok(())
    }

    /// One end of a move, as the address and the length of each piece.
    fn region(&mut self, at: Far, length: u32) -> Served<Vec<(u32, u32)>> {
        let [handle, offset, place] = [1, 3, 5].map(|field| self.word(at.plus(field)));
        match self.byte(at) {
            0 if Far(place, offset).linear() + length > LONGEST_MOVE => {
                return Err(Error::PastTheMegabyte);
            }
            0 => return Ok(vec![(Far(place, offset).linear(), length)]),
            1 if u32::from(offset) >= EMS_PAGE => return Err(Error::PastThePage),
            1 => {}
            _ => return Err(Error::InvalidMemoryType),
        }
        let (map, pages) = (self.ems.map, &self.handle(handle)?.pages);
        let mut pages = pages.get(usize::from(place)..).ok_or(Error::InvalidPage)?.iter();
        let (mut pieces, mut offset, mut left) = (Vec::new(), u32::from(offset), length);
        while left > 0 {
            let page = pages.next().ok_or(Error::PastTheHandle)?;
            let slot = map.iter().position(|mapped| mapped == page);
            let piece = left.min(EMS_PAGE - offset);
            pieces.push((
                slot.map_or(*page, |it| FRAME.start + it as u32 * EMS_PAGE) + offset,
                piece,
            ));
            (offset, left) = (0, left - piece);
        }
        Ok(pieces)
    }

    fn move_region(&mut self, request: Far, exchanges: bool) -> Served {
        let length =
            Some(self.dword(request)).filter(|&it| it <= LONGEST_MOVE).ok_or(Error::TooLong)?;
        let ends = [self.region(request.plus(4), length)?, self.region(request.plus(11), length)?];
        let [source, target] = ends.each_ref().map(|pieces| {
            Vec::from_iter(pieces.iter().flat_map(|&(at, length)| self.read_physical(at, length)))
        });
        let moves = [(&ends[1], source), (&ends[0], target)];
        for (pieces, bytes) in moves.iter().take(1 + usize::from(exchanges)) {
            let mut rest = &bytes[..];
            for &(at, length) in *pieces {
                self.write_physical(at, rest.split_off(..length as usize).unwrap_or_default());
            }
        }
        Ok(())
    }
}
