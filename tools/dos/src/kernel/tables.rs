//! The data of DOS's own that programs look at, and the calls that point to it. The country is the
//! United States, and the code page 437.

use super::arena::FIRST_HEADER;
use super::files::{CLUSTERS, SECTOR, SECTORS_A_CLUSTER, check_drive};
use super::{DRIVE_C, Error, Served};
use crate::board::Far;
use crate::call::{Call, Halves};
use crate::drive::capital;
use crate::machine::Dos;
use crate::rom::Routine;

const SEGMENT: u16 = 0x0080;
const LIST_OF_LISTS: Far = Far(SEGMENT, 0x26);
const FILE_TABLE: Far = Far(SEGMENT, 0xCC);
const DRIVE_PARAMETERS: Far = Far(SEGMENT, 0x200);
pub const MEDIA: Far = Far(SEGMENT, 0x217);
/// It begins with the flags of a critical error and of being in DOS, which are never set.
const SWAPPABLE_AREA: Far = Far(SEGMENT, 0x320);
const CAPITALS: Far = Far(SEGMENT, 0x400);
const NAME_CHARACTERS: Far = Far(SEGMENT, 0x490);
/// There are no double-byte characters.
const LEAD_BYTES: Far = Far(SEGMENT, 0x4B0);
const COLLATION: Far = Far(SEGMENT, 0x500);

const END_OF_CHAIN: u32 = u32::MAX;
const FIXED_DISK: u8 = 0xF8;
const COUNTRY: u16 = 1;
const CODE_PAGE: u16 = 437;

/// The formats of dates, money, numbers and times, the routine for capitals, and the list separator.
fn country() -> Vec<u8> {
    let case_map = Routine::CaseMap.entry().bits().to_le_bytes();
    [b"\0\0$\0\0\0\0,\0.\0-\0:\0\0\x02\0", &case_map[..], b",\0", &[0; 10]].concat()
}

impl Dos<'_> {
    pub fn install_kernel(&mut self) {
        self.install_arena();
        let lists = |offset| LIST_OF_LISTS.plus(offset);
        self.set_word(lists(2u16.wrapping_neg()), FIRST_HEADER);
        self.set_pointer(lists(0x00), DRIVE_PARAMETERS);
        self.set_pointer(lists(0x04), FILE_TABLE);
        self.set_word(lists(0x10), SECTOR);
        self.set_bytes(lists(0x20), &[1, 5]);
        // The chain of devices: NUL, and then the EMS driver.
        self.set_pointer(lists(0x22), Far(Routine::Vector(0x67).entry().0, 0));
        self.set_bytes(lists(0x26), b"\x04\x80\0\0\0\0NUL     ");
        self.set_word(lists(0x66), 0xFFFF);
        // Programs count this table's free entries, to see how many files they may open.
        self.set_dword(FILE_TABLE, END_OF_CHAIN);
        self.set_word(FILE_TABLE.plus(4), 100);

        let cluster = [SECTORS_A_CLUSTER as u8 - 1, SECTORS_A_CLUSTER.ilog2() as u8];
        self.set_bytes(DRIVE_PARAMETERS, &[[DRIVE_C, 0], SECTOR.to_le_bytes(), cluster].concat());
        self.set_word(DRIVE_PARAMETERS.plus(0x0D), CLUSTERS + 1);
        self.set_bytes(MEDIA, &[FIXED_DISK]);
        self.set_dword(DRIVE_PARAMETERS.plus(0x19), END_OF_CHAIN);

        let capitals: Vec<u8> = (0..=255).map(capital).collect();
        let characters = b"\x01\x00\xFF\x00\x00\x20\x02\x0E.\"/\\[]:|<>+=;,";
        for (at, table) in
            [(CAPITALS, &capitals[128..]), (COLLATION, &capitals), (NAME_CHARACTERS, characters)]
        {
            self.set_word(at, table.len() as u16);
            self.set_bytes(at.plus(2), table);
        }
    }

    pub fn map_case(&mut self) {
        let mut r = self.registers();
        r.ax.set_low(if r.ax.low() < 0x80 { r.ax.low() } else { capital(r.ax.low()) });
        self.set_registers(&r);
    }

    pub(super) fn call_tables(&mut self, r: &mut Call) -> Served {
        match r.ax.to_be_bytes() {
            [0x32, _] if check_drive(r.dx.low()).is_err() => r.ax.set_low(0xFF),
            [0x1F | 0x32, _] => {
                Far(r.ds, r.bx) = DRIVE_PARAMETERS;
                r.ax.set_low(0);
            }
            [0x34, _] => r.set_es_bx(SWAPPABLE_AREA.plus(1)),
            [0x52, _] => r.set_es_bx(LIST_OF_LISTS),
            [0x5D, 0x06] => (Far(r.ds, r.si), r.cx, r.dx) = (SWAPPABLE_AREA, 0x80, 0x1A),
            [0x5D, 0x0A] => self.kernel.last_error = self.word(r.ds_dx()),
            [0x38, 0 | 1] if r.dx != 0xFFFF => {
                self.set_bytes(r.ds_dx(), &country()[..0x18]);
                [r.ax, r.bx] = [COUNTRY; 2];
            }
            [0x38, 1] => {}
            [0x38, _] => return Err(Error::FileNotFound),
            [0x63, _] => {
                Far(r.ds, r.si) = LEAD_BYTES.plus(2);
                r.ax.set_low(0);
            }
            [0x65, 0x01] => {
                let head = [0x26, COUNTRY, CODE_PAGE].map(u16::to_le_bytes).concat();
                let all = [vec![1], head, country()].concat();
                r.cx = r.cx.min(all.len() as u16);
                self.set_bytes(r.es_di(), &all[..r.cx.into()]);
            }
            [0x65, which @ (0x02 | 0x04..=0x07)] => {
                let tables = [CAPITALS, CAPITALS, CAPITALS, NAME_CHARACTERS, COLLATION, LEAD_BYTES];
                self.set_bytes(r.es_di(), &[which]);
                self.set_pointer(r.es_di().plus(1), tables[usize::from(which - 2)]);
                r.cx = 5;
            }
            [0x65, 0x20] => r.dx.set_low(capital(r.dx.low())),
            [0x65, which @ (0x21 | 0x22)] => {
                let text = match which {
                    0x21 => self.bytes(r.ds_dx(), r.cx.into()),
                    _ => self.string(r.ds_dx(), 0, u16::MAX),
                };
                self.set_bytes(r.ds_dx(), &Vec::from_iter(text.into_iter().map(capital)));
            }
            [0x65, 0x23] => {
                r.ax = b"NY".iter().take_while(|&&it| it != capital(r.dx.low())).count() as u16
            }
            [0x66, 0x01] => [r.bx, r.dx] = [CODE_PAGE; 2],
            [0x66, 0x02] if r.bx == CODE_PAGE => {}
            _ => return Err(Error::MissingSubfunction),
        }
        Ok(())
    }
}
