//! The MC146818, and INT 1Ah.

use crate::*;

const A: u8 = 0x0A;
const B: u8 = 0x0B;
const C: u8 = 0x0C;
/// Year, month, day, day of the week, hours, minutes and seconds.
const CALENDAR: [u8; 7] = [9, 8, 7, 6, 4, 2, 0];

fn get(pc: &mut Pc, index: u8) -> u8 {
    pc.outb(0x70, index);
    pc.inb(0x71)
}

fn put(pc: &mut Pc, index: u8, value: u8) {
    pc.outb(0x70, index);
    pc.outb(0x71, value);
}

fn a_second_after(format: u8, calendar: [u8; 7]) -> [u8; 7] {
    let mut pc = machine();
    put(&mut pc, B, format);
    CALENDAR.into_iter().zip(calendar).for_each(|(index, value)| put(&mut pc, index, value));
    pc.delay(SECOND);
    CALENDAR.map(|index| get(&mut pc, index))
}

/// Register C at each interrupt in a stretch of time.
fn interrupts(pc: &mut Pc, duration: Nanos) -> Vec<u8> {
    get(pc, C);
    let hook = watch(pc, 8, |pc| get(pc, C));
    pc.delay(duration);
    pc.unhook(hook).seen
}

#[test]
fn it_starts_at_the_date_of_the_run_in_bcd() {
    let mut pc = machine();
    pc.delay(12 * SECOND);
    assert_eq!(CALENDAR.map(|index| get(&mut pc, index)), [0x97, 1, 1, 4, 0, 0, 0x12]);
    assert_eq!([A, B, 0x0D, 0x32].map(|index| get(&mut pc, index)), [0x26, 2, 0x80, 0x19]);
}

#[test]
fn the_calendar_carries_through_months_and_leap_years() {
    let last_second = |year, month, day| a_second_after(2, [year, month, day, 7, 0x23, 0x59, 0x59]);
    assert_eq!(last_second(0x99, 0x12, 0x31), [0, 1, 1, 1, 0, 0, 0]);
    assert_eq!(last_second(0x96, 2, 0x28)[..3], [0x96, 2, 0x29]);
    assert_eq!(last_second(0x97, 2, 0x28)[..3], [0x97, 3, 1]);
    assert_eq!(last_second(0x97, 9, 0x30)[..3], [0x97, 0x10, 1]);
}

#[test]
fn it_counts_in_binary_and_in_twelve_hours() {
    let next_hour = |hour| a_second_after(4, [97, 1, 9, 1, hour, 59, 59]);
    assert_eq!(next_hour(11)[2..5], [9, 1, 0x8C]);
    assert_eq!(next_hour(0x8C)[2..5], [9, 1, 0x81]);
    assert_eq!(next_hour(0x8B)[2..5], [10, 2, 12]);
}

#[test]
fn the_set_bit_stops_the_time_and_clears_the_update_interrupt_enable() {
    let mut pc = machine();
    put(&mut pc, B, 0x92);
    pc.delay(3 * SECOND);
    assert_eq!([0, B].map(|index| get(&mut pc, index)), [0, 0x82]);
}

#[test]
fn update_in_progress_lasts_2228_microseconds() {
    let mut pc = machine();
    pc.outb(0x70, A);
    let edges = [0x80, 0].map(|level| {
        pc.wait_port(0x71, 0x80, level);
        pc.now() / MICROSECOND
    });
    assert_eq!((edges, get(&mut pc, 0)), ([997_772, 1_000_000], 1));
}

#[test]
fn the_first_update_comes_half_a_second_after_the_divider_is_released() {
    let mut pc = machine();
    put(&mut pc, A, 0x76);
    pc.delay(2300 * MILLISECOND);
    put(&mut pc, A, 0x26);
    let seconds = [497, 4].map(|wait| {
        pc.delay(wait * MILLISECOND);
        get(&mut pc, 0)
    });
    assert_eq!(seconds, [0, 1]);
}

#[test]
fn each_rate_gives_its_periodic_interrupts() {
    for (rate, hertz) in [(0, 0), (1, 256), (2, 128), (3, 8192), (6, 1024), (15, 2)] {
        let mut pc = machine();
        put(&mut pc, A, 0x20 | rate);
        put(&mut pc, B, 0x42);
        let seen = interrupts(&mut pc, SECOND);
        assert!(seen.iter().all(|flags| flags & 0xC0 == 0xC0));
        assert_eq!(seen.len(), hertz, "rate {rate}");
    }
}

#[test]
fn no_interrupt_follows_one_whose_flags_were_not_read() {
    let mut pc = machine();
    let hook = watch(&mut pc, 8, |_| ());
    put(&mut pc, B, 0x42);
    pc.delay(SECOND);
    assert_eq!(pc.unhook(hook).seen.len(), 1);
}

#[test]
fn flags_rise_without_their_enables_and_reading_clears_them() {
    let mut pc = machine();
    pc.delay(SECOND);
    assert_eq!([C, C].map(|index| get(&mut pc, index)), [0x50, 0]);
}

#[test]
fn the_alarm_matches_any_hour_and_minute_and_updates_interrupt() {
    let mut pc = machine();
    for (index, value) in [(A, 0x20), (1, 0x30), (3, 0xFF), (5, 0xC0), (B, 0x22)] {
        put(&mut pc, index, value);
    }
    assert_eq!(interrupts(&mut pc, 120 * SECOND), [0xB0; 2]);
    put(&mut pc, B, 0x12);
    assert_eq!(interrupts(&mut pc, 3 * SECOND), [0x90; 3]);
}

#[test]
fn cmos_memory_describes_the_machine_with_a_checksum_and_can_be_written() {
    let mut pc = machine();
    assert_eq!([0x15, 0x16, 0x30, 0x31].map(|index| get(&mut pc, index)), [0x80, 2, 0, 0x1C]);
    let sum: u16 = (0x10..0x2E).map(|index| u16::from(get(&mut pc, index))).sum();
    assert_eq!([0x2E, 0x2F].map(|index| get(&mut pc, index)), sum.to_be_bytes());
    put(&mut pc, 0x8F, 9);
    assert_eq!(get(&mut pc, 0x0F), 9);
}

#[test]
fn int_1a_sets_and_gets_the_time_the_date_and_the_ticks() {
    let mut pc = machine();
    int(&mut pc, 0x1A, [0x0300, 0, 0x1234, 0x5600]);
    int(&mut pc, 0x1A, [0x0500, 0, 0x2001, 0x0203]);
    int(&mut pc, 0x1A, [0x0100, 0, 0x0018, 0x00AF]);
    pc.delay(SECOND);
    let answers = [0x0200, 0x0400, 0, 0].map(|ax| int(&mut pc, 0x1A, [ax, 0, 0, 0]));
    let expected = [[0x0200, 0x1234, 0x5700], [0x0400, 0x2001, 0x0203], [1, 0, 17], [0, 0, 17]];
    assert_eq!(answers.map(|r| [r.ax, r.cx, r.dx]), expected);
}

#[test]
fn an_event_wait_posts_its_flag_and_refuses_a_second() {
    let mut pc = machine();
    let refused = [(); 2].map(|()| int(&mut pc, 0x15, [0x8300, 0x600, 0, 50_000]).carry);
    let flags = [48, 4].map(|wait| {
        pc.delay(wait * MILLISECOND);
        pc.peek(0x600)
    });
    assert_eq!((refused, flags, get(&mut pc, B)), ([false, true], [0, 0x80], 2));
}
