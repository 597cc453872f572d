//! The mouse, through INT 33h.

use vhw::{Pc, Registers};

const RESET: u16 = 0x00;
const POSITION: u16 = 0x03;
const PRESSES: u16 = 0x05;
/// Of INT 10h.
const GET_MODE: u16 = 0x0F00;

/// One button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Button {
    /// Whether it is down, or was for a moment since the last poll.
    pub held: bool,
    /// Whether it has gone down since the last poll.
    pub pressed: bool,
}

/// Where the pointer is, and what the buttons are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    /// Its column, in pixels or in characters of text: that of the click, if there has just been one.
    pub x: i32,
    /// Its row, likewise.
    pub y: i32,
    /// The left button.
    pub left: Button,
    /// The right button.
    pub right: Button,
}

fn call(pc: &mut Pc, ax: u16, bx: u16) -> Registers {
    pc.int33(Registers { ax, bx, cx: 0, dx: 0 })
}

/// Forgets earlier clicks. Call it after setting the mode.
pub fn reset(pc: &mut Pc) {
    call(pc, RESET, 0);
}

/// What the mouse has done since the last poll. Call it once a frame.
pub fn poll(pc: &mut Pc) -> Pointer {
    let now = call(pc, POSITION, 0);
    let mut place = now;
    let [left, right] = [0, 1].map(|button| {
        let presses = call(pc, PRESSES, button);
        let pressed = presses.bx > 0;
        if pressed {
            place = presses;
        }
        Button { held: pressed || now.bx >> button & 1 == 1, pressed }
    });
    // The driver counts 640 units across a mode of 40 columns, and 8 down a character of text.
    let [mode, columns] =
        pc.int10(Registers { ax: GET_MODE, ..Registers::default() }).ax.to_le_bytes();
    let down = if matches!(mode & 0x7F, 0..=3 | 7) { 8 } else { 1 };
    let across = if columns == 40 { 2 * down } else { down };
    Pointer { x: i32::from(place.cx / across), y: i32::from(place.dx / down), left, right }
}

#[cfg(test)]
mod tests {
    use vhw::host::{Input, Rig};
    use vhw::{Adapter, Bus, Spec};

    use super::*;

    #[test]
    fn a_click_between_polls_is_seen_once_where_it_happened() {
        let mut pc = Rig::new(Spec::new(Adapter::Vga, Bus::Pci));
        pc.set_mode(0x13);
        reset(&mut pc);
        for (x, buttons) in [(11, 1), (20, 0), (319, 0)] {
            pc.input(0, Input::Mouse { x, y: 50, buttons });
        }
        let left = Button { held: true, pressed: true };
        assert_eq!(poll(&mut pc), Pointer { x: 11, y: 50, left, ..Pointer::default() });
        assert_eq!(poll(&mut pc), Pointer { x: 319, y: 50, ..Pointer::default() });
    }

    #[test]
    fn the_pointer_is_in_the_pixels_or_characters_of_any_mode() {
        for (mode, expected) in [(0x12, (300, 150)), (0x0D, (300, 150)), (3, (33, 9)), (1, (33, 9))]
        {
            let mut pc = Rig::new(Spec::new(Adapter::Vga, Bus::Pci));
            pc.set_mode(mode);
            pc.input(0, Input::Mouse { x: 300, y: 150, buttons: 0 });
            let Pointer { x, y, .. } = poll(&mut pc);
            assert_eq!((x, y), expected);
        }
    }
}
