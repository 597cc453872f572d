//! INT 9 and INT 16h.

use crate::*;
use Key::*;

/// Presses keys in turn, and releases them in the opposite order.
fn chord(pc: &mut Rig, keys: &[Key]) {
    keys.iter().for_each(|&key| pc.key(key, true));
    keys.iter().rev().for_each(|&key| pc.key(key, false));
    pc.delay(20 * MILLISECOND);
}

/// What functions 00h and 01h, or 10h and 11h, give.
fn words(pc: &mut Pc, read: u16) -> Vec<u16> {
    let next = || {
        let waiting = !int(pc, 0x16, [read + 0x100, 0, 0, 0]).zero;
        waiting.then(|| int(pc, 0x16, [read, 0, 0, 0]).ax)
    };
    std::iter::from_fn(next).collect()
}

fn typed(pc: &mut Rig, keys: &[Key]) -> Vec<u16> {
    chord(pc, keys);
    words(pc, 0x1000)
}

#[test]
fn keys_have_ibms_codes_alone_and_under_shift_ctrl_and_alt() {
    const NONE: u16 = 0;
    let mut pc = machine();
    for (key, expected) in [
        (Esc, [0x011B, 0x011B, 0x011B, 0x0100]),
        (Digit1, [0x0231, 0x0221, NONE, 0x7800]),
        (Digit2, [0x0332, 0x0340, 0x0300, 0x7900]),
        (Digit6, [0x0736, 0x075E, 0x071E, 0x7D00]),
        (Minus, [0x0C2D, 0x0C5F, 0x0C1F, 0x8200]),
        (Equals, [0x0D3D, 0x0D2B, NONE, 0x8300]),
        (Backspace, [0x0E08, 0x0E08, 0x0E7F, 0x0E00]),
        (Tab, [0x0F09, 0x0F00, 0x9400, 0xA500]),
        (LeftBracket, [0x1A5B, 0x1A7B, 0x1A1B, 0x1A00]),
        (Enter, [0x1C0D, 0x1C0D, 0x1C0A, 0x1C00]),
        (Backslash, [0x2B5C, 0x2B7C, 0x2B1C, 0x2B00]),
        (C, [0x2E63, 0x2E43, 0x2E03, 0x2E00]),
        (Period, [0x342E, 0x343E, NONE, 0x3400]),
        (KpStar, [0x372A, 0x372A, 0x9600, 0x3700]),
        (Space, [0x3920; 4]),
        (F1, [0x3B00, 0x5400, 0x5E00, 0x6800]),
        (F10, [0x4400, 0x5D00, 0x6700, 0x7100]),
        (F12, [0x8600, 0x8800, 0x8A00, 0x8C00]),
        (Kp9, [0x4900, 0x4939, 0x8400, 0x0009]),
        (KpMinus, [0x4A2D, 0x4A2D, 0x8E00, 0x4A00]),
        (Kp5, [0x4C00, 0x4C35, 0x8F00, 0x0005]),
        (KpPeriod, [0x5300, 0x532E, 0x9300, NONE]),
        (KpEnter, [0xE00D, 0xE00D, 0xE00A, 0xA600]),
        (KpSlash, [0xE02F, 0xE02F, 0x9500, 0xA400]),
        (PrintScreen, [NONE, NONE, 0x7200, NONE]),
        (Left, [0x4BE0, 0x4BE0, 0x73E0, 0x9B00]),
        (Delete, [0x53E0, 0x53E0, 0x93E0, 0xA300]),
    ] {
        let chords = [&[key][..], &[RightShift, key], &[LeftCtrl, key], &[RightAlt, key]];
        let found = chords.map(|keys| typed(&mut pc, keys).pop().unwrap_or(NONE));
        assert_eq!(found, expected, "{key:?}");
    }
}

#[test]
fn the_locks_turn_letters_and_the_keypad_and_shift_turns_them_back() {
    let mut pc = machine();
    assert_eq!(typed(&mut pc, &[CapsLock, NumLock, B, Digit1, Kp2]), [0x3042, 0x0231, 0x5032]);
    assert_eq!(typed(&mut pc, &[LeftShift, B, Kp2]), [0x3062, 0x5000]);
    assert_eq!(pc.peek(0x497), 0b110);
}

#[test]
fn the_old_calls_hide_what_84_keys_could_not_type() {
    let mut pc = machine();
    chord(&mut pc, &[F11, Up, Kp5, KpEnter, KpSlash, LeftAlt, Esc, X]);
    assert_eq!(words(&mut pc, 0), [0x4800, 0x1C0D, 0x352F, 0x2D00]);
}

#[test]
fn alt_with_the_keypad_types_a_code() {
    assert_eq!(typed(&mut machine(), &[LeftAlt, Kp2, Kp4, Kp0]), [0x00F0]);
}

#[test]
fn ctrl_is_down_while_either_key_is() {
    let mut pc = machine();
    pc.key(RightCtrl, true);
    pc.key(LeftAlt, true);
    chord(&mut pc, &[LeftCtrl]);
    assert_eq!(int(&mut pc, 0x16, [0x1200, 0, 0, 0]).ax, 0x060C);
}

#[test]
fn insert_turns_its_flag_over_and_is_stored() {
    let mut pc = machine();
    assert_eq!((typed(&mut pc, &[Insert]), pc.peek(0x417)), (vec![0x52E0], 0x80));
    assert_eq!((typed(&mut pc, &[Kp0]), pc.peek(0x417)), (vec![0x5200], 0));
}

#[test]
fn pause_is_one_keystroke_and_ctrl_break_empties_the_buffer() {
    let mut pc = machine();
    assert_eq!(typed(&mut pc, &[Pause, A, Kp2]), [0x45E0, 0x1E61, 0x5000]);
    assert_eq!((typed(&mut pc, &[A, LeftCtrl, Pause]), pc.peek(0x471)), (vec![0], 0x80));
}

#[test]
fn plain_keys_ignore_ctrl_and_alt() {
    let mut spec = Spec::new(Adapter::Ega, Bus::Isa);
    spec.plain_keys = true;
    let keys = [LeftCtrl, Comma, Pause, LeftAlt, Kp4];
    assert_eq!(typed(&mut Rig::new(spec), &keys), [0x332C, 0x45E0, 0x4B00]);
}

#[test]
fn the_buffer_holds_fifteen_keys_and_can_be_moved() {
    let mut pc = machine();
    assert_eq!(typed(&mut pc, &Key::ALL[..20]).len(), 15);
    for (address, offset) in [(0x41A, 0x200), (0x41C, 0x200), (0x480, 0x200), (0x482, 0x240)] {
        pc.poke_word(address, offset);
    }
    let stored = (1..50).filter(|&word| int(&mut pc, 0x16, [0x0500, 0, word, 0]).ax == 0x0500);
    assert_eq!((stored.count(), pc.peek_word(0x602)), (31, 2));
    assert_eq!(words(&mut pc, 0), Vec::from_iter(1..32));
}
