//! INT 9 and INT 16h: scan codes become keystrokes in the 15-key buffer at 41Eh.
//!
//! Unlike IBM's BIOS, Pause does not freeze the machine but is stored as a keystroke, because a
//! frozen program could not say that it is paused. Print Screen and Ctrl-Alt-Del do nothing, and
//! the LEDs are not sent to the keyboard.

use super::data::*;
use super::keystroke::{Keystroke, Shifts, keypad_digit};
use super::registers::{CpuRegisters, Halves, Missing, Served, bytes_of};
use crate::clock::{MICROSECOND, MILLISECOND};
use crate::keyboard::Key;
use crate::machine::Pc;

const DATA: u16 = 0x60;
const STATUS: u16 = 0x64;
const SET_TYPEMATIC: u8 = 0xF3;
/// Among the shift flags.
const INSERT_ON: Shifts = Shifts::from_bits_retain(0x80);
/// What the keyboard answers to command F2h.
const KEYBOARD_ID: u16 = 0x41AB;

bitflags::bitflags! {
    /// At 496h.
    #[derive(Clone, Copy)]
    struct State: u8 {
        const AFTER_E0 = 0x02;
        const RIGHT_CTRL = 0x04;
        const RIGHT_ALT = 0x08;
        const ENHANCED_KEYBOARD = 0x10;
    }
}

/// At 418h. A lock key, while it is down, has the bit there that it has among the shift flags.
const LEFT_CTRL: u8 = 0x01;
const LEFT_ALT: u8 = 0x02;

impl Pc {
    /// The keystroke that [`Pc::read_key`] would return, if one is waiting. It takes 1 µs.
    pub fn peek_key(&mut self) -> Option<Keystroke> {
        oldest(self).map(Keystroke::enhanced)
    }

    /// Takes the oldest keystroke from the buffer, waiting for one if it is empty. If the run is
    /// ending, it gives Esc.
    pub fn read_key(&mut self) -> Keystroke {
        take(self).enhanced()
    }

    /// The shift flags.
    pub fn shifts(&mut self) -> Shifts {
        Shifts::from_bits_truncate(self.peek(SHIFTS))
    }
}

pub(super) fn set_up(pc: &mut Pc) {
    pc.set_variables(HEAD, &bytes_of(&[0x1E, 0x1E]));
    pc.set_variables(BUFFER_START, &bytes_of(&[0x1E, 0x3E]));
    *pc.variable(KEYBOARD_STATE) = State::ENHANCED_KEYBOARD.bits();
}

/// INT 16h.
pub(super) fn call(pc: &mut Pc, r: &mut CpuRegisters) -> Served {
    let mut report = |stroke: Option<Keystroke>| {
        r.zero = stroke.is_none();
        stroke.map(Keystroke::word)
    };
    match r.ax.high() {
        0x00 => {
            r.ax = loop {
                if let Some(stroke) = take(pc).standard() {
                    break stroke.word();
                }
            }
        }
        0x01 => r.ax = report(oldest_standard(pc)).unwrap_or(r.ax),
        0x02 => r.ax.set_low(pc.peek(SHIFTS)),
        0x03 if r.ax.low() == 5 => set_typematic(pc, (r.bx.high() & 3) << 5 | r.bx.low() & 0x1F),
        0x03 => return Err(Missing::Subfunction),
        0x05 => r.ax.set_low((!store(pc, Keystroke::from_word(r.cx))).into()),
        // There are functions 0305h, 0Ah and 10h to 12h.
        0x09 => r.ax.set_low(0x34),
        0x0A => r.bx = KEYBOARD_ID,
        0x10 => r.ax = pc.read_key().word(),
        0x11 => r.ax = report(pc.peek_key()).unwrap_or(r.ax),
        0x12 => {
            let right =
                *pc.variable(KEYBOARD_STATE) & (State::RIGHT_CTRL | State::RIGHT_ALT).bits();
            let held = *pc.variable(KEYS_HELD) & !INSERT_ON.bits() | right;
            r.ax = u16::from_le_bytes([pc.peek(SHIFTS), held]);
        }
        _ => return Err(Missing::Function),
    }
    Ok(())
}

fn set_typematic(pc: &mut Pc, setting: u8) {
    pc.without_interrupts(|pc| {
        for byte in [SET_TYPEMATIC, setting] {
            pc.outb(DATA, byte);
            pc.poll_port(STATUS, 1, 1, MILLISECOND);
        }
    });
}

/// INT 9.
pub(super) fn take_scan_code(pc: &mut Pc) {
    let byte = pc.inb(DATA);
    let Some((key, down)) = decode(pc, byte) else { return };
    let mut shifts = Shifts::from_bits_retain(pc.peek(SHIFTS));
    let mut lock = |pc: &mut Pc, lock: Shifts| {
        if !mark(pc, KEYS_HELD, lock.bits(), down) && down {
            shifts.toggle(lock);
        }
    };
    match key {
        Key::CapsLock => lock(pc, Shifts::CAPS_LOCK),
        Key::NumLock => lock(pc, Shifts::NUM_LOCK),
        Key::ScrollLock => lock(pc, Shifts::SCROLL_LOCK),
        Key::LeftShift => shifts.set(Shifts::LEFT_SHIFT, down),
        Key::RightShift => shifts.set(Shifts::RIGHT_SHIFT, down),
        Key::LeftCtrl | Key::RightCtrl => {
            let held = either_held(pc, key, down, (LEFT_CTRL, State::RIGHT_CTRL));
            shifts.set(Shifts::CTRL, held);
        }
        Key::LeftAlt | Key::RightAlt => {
            shifts.set(Shifts::ALT, either_held(pc, key, down, (LEFT_ALT, State::RIGHT_ALT)));
            if !shifts.contains(Shifts::ALT)
                && let ascii @ 1.. = std::mem::take(pc.variable(ALT_CODE))
            {
                store(pc, Keystroke { scan: 0, ascii });
            }
        }
        _ => shifts ^= strike(pc, key, down, shifts),
    }
    *pc.variable(LEDS) = shifts.bits() >> 4 & 7;
    pc.poke(SHIFTS, shifts.bits());
}

fn decode(pc: &mut Pc, byte: u8) -> Option<(Key, bool)> {
    let extended = mark(pc, KEYBOARD_STATE, State::AFTER_E0.bits(), byte == 0xE0);
    match (pc.bios.pause_bytes_left, byte) {
        (0, 0xE1) => pc.bios.pause_bytes_left = 5,
        (0, 0xE0) => {}
        // Break, which is Pause under Ctrl.
        (0, 0x46) if extended => return Some((Key::Pause, true)),
        (0, _) => {
            return Some((Key::from_code(byte & 0x7F | u8::from(extended) << 7)?, byte < 0x80));
        }
        _ => pc.bios.pause_bytes_left -= 1,
    }
    (pc.bios.pause_bytes_left == 5).then_some((Key::Pause, true))
}

/// Sets or clears a bit of a variable, and returns what it was.
fn mark(pc: &mut Pc, address: u32, bit: u8, set: bool) -> bool {
    let byte = pc.variable(address);
    let was = *byte & bit != 0;
    *byte = if set { *byte | bit } else { *byte & !bit };
    was
}

/// Notes one of the Ctrl or Alt keys, and returns whether it or its twin is down.
fn either_held(pc: &mut Pc, key: Key, down: bool, (left, right): (u8, State)) -> bool {
    let bits = [(KEYS_HELD, left), (KEYBOARD_STATE, right.bits())];
    let (address, bit) = bits[usize::from(key.code() >> 7)];
    mark(pc, address, bit, down);
    bits.into_iter().any(|(address, bit)| *pc.variable(address) & bit != 0)
}

/// A key that is no modifier. Returns the shift flags that it turns over.
fn strike(pc: &mut Pc, key: Key, down: bool, mut shifts: Shifts) -> Shifts {
    if pc.spec.plain_keys {
        shifts -= Shifts::CTRL | Shifts::ALT;
    }
    let stroke = Keystroke::of(key, shifts);
    let inserts = matches!(stroke, Some(Keystroke { scan: 0x52, ascii: 0 | 0xE0 }));
    let fresh = inserts && !mark(pc, KEYS_HELD, INSERT_ON.bits(), down) && down;
    if !down {
        return Shifts::empty();
    }
    let code = pc.variable(ALT_CODE);
    let digit = keypad_digit(key).filter(|_| shifts.contains(Shifts::ALT));
    *code = digit.map_or(0, |digit| code.wrapping_mul(10).wrapping_add(digit));
    if key == Key::Pause && shifts.contains(Shifts::CTRL) {
        *pc.variable(BREAK_PRESSED) = 0x80;
        set_place(pc, HEAD, pc.word_variable(TAIL));
        store(pc, Keystroke::from_word(0));
    } else if let Some(stroke) = stroke {
        store(pc, stroke);
    }
    if fresh { INSERT_ON } else { Shifts::empty() }
}

/// The head or the tail. Both of its bytes come in one access.
fn place(pc: &mut Pc, pointer: u32) -> u16 {
    u16::from_be_bytes([*pc.variable(pointer + 1), pc.peek(pointer)])
}

fn set_place(pc: &mut Pc, pointer: u32, place: u16) {
    *pc.variable(pointer + 1) = place.high();
    pc.poke(pointer, place.low());
}

fn after(pc: &Pc, place: u16) -> u16 {
    let next = place.checked_add(2).filter(|&next| next < pc.word_variable(BUFFER_END));
    next.unwrap_or(pc.word_variable(BUFFER_START))
}

/// Returns whether there was room.
fn store(pc: &mut Pc, stroke: Keystroke) -> bool {
    let tail = place(pc, TAIL);
    let room = after(pc, tail) != place(pc, HEAD);
    if room {
        pc.poke_word(0x400 + u32::from(tail), stroke.word());
        set_place(pc, TAIL, after(pc, tail));
    }
    room
}

fn oldest(pc: &mut Pc) -> Option<Keystroke> {
    pc.delay(MICROSECOND);
    let head = place(pc, HEAD);
    (head != place(pc, TAIL)).then(|| Keystroke::from_word(pc.peek_word(0x400 + u32::from(head))))
}

/// Throws away the keystrokes before it.
fn oldest_standard(pc: &mut Pc) -> Option<Keystroke> {
    // A tail outside the buffer is never reached.
    for _ in 0..u16::MAX / 2 {
        if let Some(stroke) = oldest(pc)?.standard() {
            return Some(stroke);
        }
        take(pc);
    }
    None
}

fn take(pc: &mut Pc) -> Keystroke {
    while !pc.is_stopping() {
        if let Some(stroke) = oldest(pc) {
            let head = place(pc, HEAD);
            set_place(pc, HEAD, after(pc, head));
            return stroke;
        }
        pc.halt();
    }
    Keystroke { scan: Key::Esc.code(), ascii: 0x1B }
}
