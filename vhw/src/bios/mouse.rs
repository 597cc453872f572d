//! The mouse driver, INT 33h: functions 0 and 3 to 8, and 0Bh.
//!
//! The pointer is wherever the host's is, so function 4 cannot move it, and the driver draws no
//! cursor: functions 1 and 2 do nothing.

use super::Registers;
use crate::clock::MICROSECOND;
use crate::machine::Pc;

const VIDEO_MODE: u32 = 0x449;
const COLUMNS: u32 = 0x44A;

#[derive(Clone, Copy, Default)]
struct Clicks {
    count: u16,
    at: [u16; 2],
}

#[derive(Default)]
pub(crate) struct Mouse {
    /// In pixels of the picture.
    at: [u16; 2],
    buttons: u8,
    /// Releases, then presses, of each button since they were last asked for.
    clicks: [[Clicks; 3]; 2],
    motion_from: [u16; 2],
    bounds: [Option<(u16, u16)>; 2],
}

impl Mouse {
    pub fn set(&mut self, at: [u16; 2], buttons: u8) {
        for button in (0..3).filter(|button| (buttons ^ self.buttons) >> button & 1 == 1) {
            let clicks = &mut self.clicks[usize::from(buttons >> button & 1)][button];
            *clicks = Clicks { count: clicks.count.saturating_add(1), at };
        }
        (self.at, self.buttons) = (at, buttons & 7);
    }
}

impl Pc {
    /// Calls the mouse driver. As under DOS, a 320-pixel mode is 640 units wide, and text is
    /// 640 by 200.
    pub fn int33(&mut self, registers: Registers) -> Registers {
        self.delay(MICROSECOND);
        let Registers { ax, bx, cx, dx } = registers;
        let (text, narrow) = (self.peek(VIDEO_MODE) <= 3, self.peek(COLUMNS) == 40);
        let mouse = &mut self.bios.mouse;
        let bounds = mouse.bounds;
        let place = |[x, y]: [u16; 2], ax: u16, bx: u16| {
            let x = x.saturating_mul(if narrow { 2 } else { 1 });
            let at = if text { [x / 9 * 8, y / 16 * 8] } else { [x, y] };
            let [cx, dx] = [0, 1].map(|axis| match bounds[axis] {
                Some((low, high)) => at[axis].clamp(low, high),
                None => at[axis],
            });
            Registers { ax, bx, cx, dx }
        };
        match ax {
            0x00 => {
                *mouse = Mouse {
                    at: mouse.at,
                    motion_from: mouse.at,
                    buttons: mouse.buttons,
                    ..Mouse::default()
                };
                Registers { ax: 0xFFFF, bx: 3, ..registers }
            }
            0x03 => place(mouse.at, ax, mouse.buttons.into()),
            0x05 | 0x06 => {
                let clicks = &mut mouse.clicks[usize::from(ax == 5)][usize::from(bx.min(2))];
                place(clicks.at, mouse.buttons.into(), std::mem::take(&mut clicks.count))
            }
            0x07 | 0x08 => {
                mouse.bounds[usize::from(ax == 8)] = Some((cx.min(dx), cx.max(dx)));
                registers
            }
            0x0B => {
                let from = std::mem::replace(&mut mouse.motion_from, mouse.at);
                let [cx, dx] = [0, 1].map(|axis| mouse.at[axis].wrapping_sub(from[axis]));
                Registers { cx, dx, ..registers }
            }
            _ => registers,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Input;
    use crate::machine::tests::rig;

    #[test]
    fn a_click_between_calls_is_counted_where_it_happened() {
        let mut pc = rig();
        pc.write(VIDEO_MODE, &[0x13, 40]);
        for (x, buttons) in [(10, 1), (20, 0), (300, 2)] {
            pc.input(0, Input::Mouse { x, y: 50, buttons });
        }
        let mut call = |ax, bx| pc.int33(Registers { ax, bx, cx: 0, dx: 0 });
        assert_eq!(call(3, 0), Registers { ax: 3, bx: 2, cx: 600, dx: 50 });
        assert_eq!(call(5, 0), Registers { ax: 2, bx: 1, cx: 20, dx: 50 });
        assert_eq!(call(5, 0).bx, 0);
        assert_eq!(call(6, 0), Registers { ax: 2, bx: 1, cx: 40, dx: 50 });
    }
}
