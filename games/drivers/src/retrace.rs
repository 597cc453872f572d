//! Waiting for the beam, on any colour card.

use vhw::Pc;

const INPUT_STATUS: u16 = 0x3DA;
const VERTICAL_RETRACE: u8 = 0x08;

/// Waits for the next vertical retrace to begin. One that is under way does not count.
pub fn wait(pc: &mut Pc) {
    pc.wait_port(INPUT_STATUS, VERTICAL_RETRACE, 0);
    pc.wait_port(INPUT_STATUS, VERTICAL_RETRACE, VERTICAL_RETRACE);
}
