//! The analogue joystick at 201h, read by timing its one-shots.

use vhw::{MICROSECOND, Nanos, Pc};

const PORT: u16 = 0x201;
const AXES: u8 = 0x03;
/// A centred 100 kΩ stick holds its bit for this long, and a full push changes that by 550 µs.
const CENTRE: Nanos = 574 * MICROSECOND;
const DEAD_ZONE: Nanos = 200 * MICROSECOND;
/// With no stick, the bits never fall.
const TIMEOUT: Nanos = 1300 * MICROSECOND;

/// Which way the stick is pushed, and its buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stick {
    /// -1 for left, 0 or 1.
    pub x: i32,
    /// -1 for up, 0 or 1.
    pub y: i32,
    /// Whether each button is down.
    pub buttons: [bool; 4],
}

/// Reads the stick, if one is plugged in. It takes up to 1.3 ms, with interrupts held off so that
/// no handler stretches the count.
pub fn read(pc: &mut Pc) -> Option<Stick> {
    pc.without_interrupts(|pc| {
        pc.outb(PORT, 0);
        // Sampling at both ends of the dead zone tells as much as counting would.
        pc.delay(CENTRE - DEAD_ZONE);
        let early = pc.inb(PORT);
        pc.delay(2 * DEAD_ZONE);
        let late = pc.inb(PORT);
        let way = |axis: u8| i32::from(early >> axis & 1) + i32::from(late >> axis & 1) - 1;
        let buttons = [4, 5, 6, 7].map(|bit| early >> bit & 1 == 0);
        let present = pc.poll_port(PORT, AXES, 0, TIMEOUT - CENTRE - DEAD_ZONE);
        present.then_some(Stick { x: way(0), y: way(1), buttons })
    })
}

#[cfg(test)]
mod tests {
    use vhw::host::{Input, Rig};
    use vhw::{Adapter, Bus, MILLISECOND, Spec};

    use super::*;

    #[test]
    fn a_stick_is_found_when_plugged_in_and_has_a_dead_zone() {
        let mut pc = Rig::new(Spec::new(Adapter::Vga, Bus::Pci));
        assert_eq!(read(&mut pc), None);
        for (x, y, ways) in [(-128, 127, (-1, 1)), (30, -30, (0, 0)), (70, -70, (1, -1))] {
            pc.input(0, Input::Joystick { x, y, buttons: 0b0010 });
            pc.delay(2 * MILLISECOND);
            let buttons = [false, true, false, false];
            assert_eq!(read(&mut pc), Some(Stick { x: ways.0, y: ways.1, buttons }));
        }
    }
}
