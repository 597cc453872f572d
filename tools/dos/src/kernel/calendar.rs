//! The date, which is the real-time clock's, and the time, which is the BIOS's count of ticks.

use crate::board::Far;
use crate::call::{Call, Halves};
use crate::machine::Dos;
use vhw::Date;

const TICKS: Far = Far(0x40, 0x6C);
const TICKS_A_DAY: u64 = 0x18_00B0;
const HUNDREDTHS_A_DAY: u64 = 8_640_000;
const FIRST_YEAR: u16 = 1980;

/// A file's time and date, packed as in a directory entry.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub time: u16,
    pub date: u16,
}

impl From<Date> for Stamp {
    fn from(Date { year, month, day, hour, minute, second }: Date) -> Stamp {
        let [month, day, hour, minute, second] = [month, day, hour, minute, second].map(u16::from);
        let time = hour << 11 | minute << 5 | (second / 2);
        Stamp { time, date: year.saturating_sub(FIRST_YEAR) << 9 | month << 5 | day }
    }
}

fn from_bcd(pair: u16) -> [u8; 2] {
    pair.to_be_bytes().map(|byte| byte / 16 * 10 + byte % 16)
}

fn to_bcd(pair: [u8; 2]) -> u16 {
    u16::from_be_bytes(pair.map(|number| number / 10 * 16 + number % 10))
}

/// The days from 1 March of the year 0, which was a Wednesday. A month may be 13.
fn day_number(year: u16, month: u8, day: u8) -> u32 {
    let year = u32::from(year).saturating_sub((month < 3).into());
    let months = (u32::from(month) + 9) % 12;
    let year_start = 365 * year + year / 4 - year / 100 + year / 400;
    (year_start + (153 * months + 2) / 5 + u32::from(day)).saturating_sub(1)
}

fn is_date(year: u16, month: u8, day: u8) -> bool {
    (FIRST_YEAR..2100).contains(&year)
        && (1..=12).contains(&month)
        && day > 0
        && day_number(year, month, day)
            < day_number(year + u16::from(month == 12), month % 12 + 1, 1)
}

impl Dos<'_> {
    pub(super) fn call_calendar(&mut self, r: &mut Call) {
        let ([ch, cl], [dh, dl]) = (r.cx.to_be_bytes(), r.dx.to_be_bytes());
        let clock = |ax, cx, dx| Call { ax, cx, dx, ..Call::default() };
        match r.ax.high() {
            0x2A => {
                let date = self.bios(0x1A, clock(0x0400, 0, 0));
                let ([century, year], [month, day]) = (from_bcd(date.cx), from_bcd(date.dx));
                r.cx = 100 * u16::from(century) + u16::from(year);
                r.dx = u16::from_be_bytes([month, day]);
                r.ax.set_low(((day_number(r.cx, month, day) + 3) % 7) as u8);
            }
            0x2B if is_date(r.cx, dh, dl) => {
                let year = to_bcd([r.cx / 100, r.cx % 100].map(|part| part as u8));
                self.bios(0x1A, clock(0x0500, year, to_bcd([dh, dl])));
                r.ax.set_low(0);
            }
            0x2C => {
                let time = u64::from(self.dword(TICKS)) * HUNDREDTHS_A_DAY / TICKS_A_DAY;
                let parts = [time / 360_000, time / 6000 % 60, time / 100 % 60, time % 100];
                let [hour, minute, second, hundredth] = parts.map(|part| part as u8);
                r.cx = u16::from_be_bytes([hour, minute]);
                r.dx = u16::from_be_bytes([second, hundredth]);
            }
            0x2D if ch < 24 && cl < 60 && dh < 60 && dl < 100 => {
                let [hour, minute, second, hundredth] = [ch, cl, dh, dl].map(u64::from);
                let time = ((hour * 60 + minute) * 60 + second) * 100 + hundredth;
                self.set_dword(TICKS, (time * TICKS_A_DAY).div_ceil(HUNDREDTHS_A_DAY) as u32);
                self.bios(0x1A, clock(0x0300, to_bcd([ch, cl]), to_bcd([dh, 0])));
                r.ax.set_low(0);
            }
            _ => r.ax.set_low(0xFF),
        }
    }
}
