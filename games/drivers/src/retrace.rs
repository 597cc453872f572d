//! Waiting for the beam, on any colour card.

use vhw::{Adapter, MICROSECOND, Nanos, Pc};

const INPUT_STATUS: u16 = 0x3DA;
const VERTICAL_RETRACE: u8 = 0x08;
const INPUT_STATUS_0: u16 = 0x3C2;
const PICTURE_ENDED: u8 = 0x80;
const CRTC: u16 = 0x3D4;
const RETRACE_END: u8 = 0x11;
const ALLOW_LATCH: u8 = 0x10;
const DISABLE_LATCH: u8 = 0x20;
/// The most time between the end of the picture and the retrace, in any standard VGA mode.
const FRONT_PORCH: Nanos = 1250 * MICROSECOND;

/// Waits for the next vertical retrace to begin. One that is under way does not count.
///
/// A VGA's retrace lasts 64 µs, so a sound card's interrupt can hide it from a polling loop. The
/// card's vertical-interrupt latch cannot be missed: if it is set and no retrace follows, the
/// retrace has been and gone, and the wait ends a millisecond late rather than a frame.
pub fn wait(pc: &mut Pc) {
    pc.wait_port(INPUT_STATUS, VERTICAL_RETRACE, 0);
    // An EGA's registers cannot be read back.
    if pc.adapter() == Adapter::Ega {
        return pc.wait_port(INPUT_STATUS, VERTICAL_RETRACE, VERTICAL_RETRACE);
    }
    pc.outb(CRTC, RETRACE_END);
    let cleared = pc.inb(CRTC + 1) & !(ALLOW_LATCH | DISABLE_LATCH);
    pc.outb(CRTC + 1, cleared);
    pc.outb(CRTC + 1, cleared | ALLOW_LATCH);
    // The picture may have ended just before the latch was cleared.
    if !pc.poll_port(INPUT_STATUS, VERTICAL_RETRACE, VERTICAL_RETRACE, FRONT_PORCH) {
        pc.wait_port(INPUT_STATUS_0, PICTURE_ENDED, PICTURE_ENDED);
        pc.poll_port(INPUT_STATUS, VERTICAL_RETRACE, VERTICAL_RETRACE, FRONT_PORCH);
    }
}

#[cfg(test)]
mod tests {
    use vhw::host::Rig;
    use vhw::{Bus, Handler, Spec};

    use super::*;

    struct Slow;

    impl Handler for Slow {
        fn interrupt(&mut self, pc: &mut Pc) {
            pc.delay(400 * MICROSECOND);
            pc.end_of_interrupt(0);
        }
    }

    #[test]
    fn a_slow_interrupt_handler_costs_no_frame() {
        for mode in [0x10, 0x12, 0x13] {
            let mut pc = Rig::new(Spec::new(Adapter::Vga, Bus::Isa));
            pc.set_mode(mode);
            for (port, value) in [(0x43, 0x34), (0x40, 0xA9), (0x40, 0x04)] {
                pc.outb(port, value);
            }
            pc.hook(0, Slow);
            wait(&mut pc);
            let start = pc.frames();
            (0..100).for_each(|_| wait(&mut pc));
            assert_eq!(pc.frames() - start, 100, "mode {mode:X}");
        }
    }
}
