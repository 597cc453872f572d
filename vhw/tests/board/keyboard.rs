//! The 8042 and the keyboard, through their ports.

use crate::*;

const ACK: u8 = 0xFA;

/// A machine whose BIOS leaves the keyboard alone.
fn polled() -> Rig {
    let mut pc = machine();
    pc.cli();
    pc
}

/// The bytes that come before 10 ms of silence.
fn drain(pc: &mut Pc) -> Vec<u8> {
    std::iter::from_fn(|| pc.poll_port(0x64, 1, 1, 10 * MILLISECOND).then(|| pc.inb(0x60)))
        .collect()
}

fn send(pc: &mut Pc, bytes: &[u8]) -> Vec<u8> {
    let exchange = |&byte| {
        pc.outb(0x60, byte);
        drain(pc)
    };
    bytes.iter().flat_map(exchange).collect()
}

fn command(pc: &mut Pc, command: u8, data: &[u8]) -> Vec<u8> {
    pc.outb(0x64, command);
    [drain(pc), send(pc, data)].concat()
}

fn tap(pc: &mut Rig, key: Key) -> Vec<u8> {
    pc.key(key, true);
    pc.key(key, false);
    drain(pc)
}

/// The milliseconds at which a held key's bytes come.
fn repeats(pc: &mut Rig, duration: Nanos) -> Vec<u64> {
    let (start, hook) = (pc.now(), watch(pc, 1, |pc| (pc.inb(0x60), pc.now())));
    pc.key(Key::Space, true);
    pc.sti();
    pc.delay(duration);
    pc.unhook(hook).seen.into_iter().map(|(_, time)| (time - start) / MILLISECOND).collect()
}

#[test]
fn keys_arrive_in_set_1() {
    let mut pc = polled();
    assert_eq!(tap(&mut pc, Key::A), [0x1E, 0x9E]);
    assert_eq!(tap(&mut pc, Key::Left), [0xE0, 0x4B, 0xE0, 0xCB]);
    assert_eq!(tap(&mut pc, Key::Pause), [0xE1, 0x1D, 0x45, 0xE1, 0x9D, 0xC5]);
    for key in Key::ALL.into_iter().filter(|key| key.code() < 0x80) {
        assert_eq!(tap(&mut pc, key), [key.code(), key.code() | 0x80]);
    }
}

#[test]
fn without_translation_they_arrive_in_set_2() {
    let mut pc = polled();
    command(&mut pc, 0x60, &[0x05]);
    assert_eq!(tap(&mut pc, Key::F7), [0x83, 0xF0, 0x83]);
    assert_eq!(tap(&mut pc, Key::Left), [0xE0, 0x6B, 0xE0, 0xF0, 0x6B]);
    assert_eq!(tap(&mut pc, Key::Pause), [0xE1, 0x14, 0x77, 0xE1, 0xF0, 0x14, 0xF0, 0x77]);
    assert_eq!(send(&mut pc, &[0xF2]), [ACK, 0xAB, 0x83]);
}

#[test]
fn replies_are_translated_too() {
    assert_eq!(send(&mut polled(), &[0xF2, 0xF0, 0]), [ACK, 0xAB, 0x41, ACK, ACK, 0x41]);
}

#[test]
fn command_f0_chooses_a_set_until_a_reset() {
    let mut pc = polled();
    command(&mut pc, 0x60, &[0x05]);
    send(&mut pc, &[0xF0, 1]);
    assert_eq!(tap(&mut pc, Key::A), [0x1E, 0x9E]);
    send(&mut pc, &[0xF0, 3]);
    assert_eq!(
        [Key::Left, Key::F10].map(|key| tap(&mut pc, key)),
        [[0x61, 0xF0, 0x61], [0x4F, 0xF0, 0x4F]]
    );
    assert_eq!(send(&mut pc, &[0xFF, 0xF0, 0]), [ACK, 0xAA, ACK, ACK, 2]);
}

#[test]
fn in_set_3_each_key_has_a_type() {
    let mut pc = polled();
    command(&mut pc, 0x60, &[0x05]);
    send(&mut pc, &[0xF0, 3, 0xF9, 0xFC, 0x1C, 0xF4]);
    assert_eq!((tap(&mut pc, Key::A), tap(&mut pc, Key::B)), (vec![0x1C, 0xF0, 0x1C], vec![0x32]));
    assert_eq!(repeats(&mut pc, SECOND), [0]);
}

#[test]
fn a_held_key_repeats_after_half_a_second_at_10_9_a_second() {
    assert_eq!(repeats(&mut polled(), 700 * MILLISECOND), [0, 500, 591, 683]);
}

#[test]
fn command_f3_and_int_16_set_the_fastest_repeat() {
    let (mut direct, mut through_bios) = (polled(), machine());
    assert_eq!(send(&mut direct, &[0xF3, 0]), [ACK; 2]);
    int(&mut through_bios, 0x16, [0x0305, 0, 0, 0]);
    through_bios.delay(MILLISECOND);
    for mut pc in [direct, through_bios] {
        assert_eq!(repeats(&mut pc, 300 * MILLISECOND), [0, 250, 283]);
    }
}

#[test]
fn the_keyboard_echoes_resends_and_refuses_what_it_does_not_know() {
    assert_eq!(send(&mut polled(), &[0xED, 7, 0xEE, 0x12, 0xFE]), [ACK, ACK, 0xEE, 0xFE, 0xEE]);
}

#[test]
fn a_command_in_place_of_an_argument_is_obeyed() {
    assert_eq!(send(&mut polled(), &[0xF3, 0xEE]), [ACK, 0xEE]);
}

#[test]
fn a_keyboard_that_is_not_scanning_loses_keys() {
    let mut pc = polled();
    send(&mut pc, &[0xF5]);
    assert_eq!((tap(&mut pc, Key::A), send(&mut pc, &[0xF4])), (vec![], vec![ACK]));
    assert_eq!(tap(&mut pc, Key::A).len(), 2);
}

#[test]
fn a_disabled_port_holds_keys_back() {
    let mut pc = polled();
    command(&mut pc, 0xAD, &[]);
    assert_eq!((tap(&mut pc, Key::A), command(&mut pc, 0x20, &[])), (vec![], vec![0x55]));
    assert_eq!(command(&mut pc, 0xAE, &[]), [0x1E, 0x9E]);
}

#[test]
fn an_unread_byte_holds_back_the_next_and_a_full_buffer_overruns() {
    let mut pc = polled();
    (0..200).for_each(|change| pc.key(Key::A, change % 2 == 0));
    pc.delay(SECOND);
    let bytes = drain(&mut pc);
    assert_eq!((bytes[0], bytes.last()), (0x1E, Some(&0xFF)));
}

#[test]
fn the_controller_answers_its_tests_and_keeps_its_memory() {
    let mut pc = polled();
    command(&mut pc, 0x7F, &[0x5A]);
    let answers =
        [0xAA, 0xAB, 0xA9, 0xA4, 0xC0, 0xE0, 0x3F].map(|byte| command(&mut pc, byte, &[]));
    assert_eq!(answers.concat(), [0x55, 0, 0, 0xF1, 0xB0, 3, 0x5A]);
}

#[test]
fn the_status_tells_which_port_was_written_and_where_a_byte_came_from() {
    let mut pc = polled();
    let statuses = [0xD2, 0xD3, 0xD4].map(|command| {
        pc.outb(0x64, command);
        let before = pc.inb(0x64) & 0x09;
        pc.outb(0x60, 0x33);
        [before, pc.inb(0x64), pc.inb(0x60)]
    });
    assert_eq!(statuses, [[8, 0x15, 0x33], [8, 0x35, 0x33], [8, 0x75, 0xFE]]);
}

#[test]
fn the_command_byte_turns_the_interrupt_off() {
    let mut pc = polled();
    command(&mut pc, 0x60, &[0x44]);
    assert_eq!((repeats(&mut pc, MILLISECOND), drain(&mut pc)), (vec![], vec![0x39]));
}
