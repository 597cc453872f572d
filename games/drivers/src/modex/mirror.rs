//! One page that follows a picture in the program's own memory.

use vhw::Pc;

use super::registers::Registers;
use super::{SCREEN, address};
use crate::retrace;

const WIDTH: usize = SCREEN.width as usize;

/// The screen in Mode X, for a program that paints everything afresh but seldom changes much.
pub struct Mirror {
    registers: Registers,
    shown: Vec<u8>,
}

impl Mirror {
    /// Sets the mode. The screen is colour 0, and the palette is that of mode 13h.
    #[track_caller]
    pub fn new(pc: &mut Pc) -> Mirror {
        Mirror {
            registers: Registers::set_mode(pc),
            shown: vec![0; WIDTH * SCREEN.height as usize],
        }
    }

    /// Waits for the retrace, and sends what has changed of `pixels`: rows of 320, from the top.
    #[track_caller]
    pub fn show(&mut self, pc: &mut Pc, pixels: &[u8]) {
        retrace::wait(pc);
        for (y, (old, new)) in
            (0..).zip(self.shown.chunks_mut(WIDTH).zip(pixels.chunks_exact(WIDTH)))
        {
            if old == new {
                continue;
            }
            let differs = |x: &usize| old[*x] != new[*x];
            let first = (0..WIDTH).find(differs).unwrap_or(0) / 4;
            let last = (0..WIDTH).rfind(differs).unwrap_or(0) / 4;
            for plane in 0..4 {
                let bytes: Vec<u8> = (first..=last).map(|column| new[4 * column + plane]).collect();
                self.registers.select(pc, 1 << plane, false);
                pc.write(address(0, first as i32, y), &bytes);
            }
            old.copy_from_slice(new);
        }
    }
}
