//! The calendar.

use std::fmt;

/// A date and time. It displays as `1997-03-22 13:05:09`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// 1970 to 9999.
    pub year: u16,
    /// 1 to 12.
    pub month: u8,
    /// 1 to 31.
    pub day: u8,
    /// 0 to 23.
    pub hour: u8,
    /// 0 to 59.
    pub minute: u8,
    /// 0 to 59.
    pub second: u8,
}

const END_OF_9999: u64 = 253_402_300_799;

impl Date {
    /// The date `seconds` after the start of 1970.
    pub fn from_seconds(seconds: u64) -> Date {
        let seconds = seconds.min(END_OF_9999);
        let (mut year, mut month, mut days): (u16, u8, u64) = (1970, 1, seconds / 86_400);
        while days >= month_length(year, month) {
            days -= month_length(year, month);
            (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
        }
        let [hour, minute, second] =
            [seconds / 3600 % 24, seconds / 60 % 60, seconds % 60].map(|n| n as u8);
        Date { year, month, day: days as u8 + 1, hour, minute, second }
    }
}

fn month_length(year: u16, month: u8) -> u64 {
    let leap = year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
    match month {
        2 => 28 + u64::from(leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Date { year, month, day, hour, minute, second } = self;
        write!(f, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_agree_with_unix_time() {
        let shown = |seconds| Date::from_seconds(seconds).to_string();
        assert_eq!(shown(951_782_400), "2000-02-29 00:00:00");
        assert_eq!(shown(2_147_483_647), "2038-01-19 03:14:07");
        assert_eq!(shown(u64::MAX), "9999-12-31 23:59:59");
    }
}
