//! Arbitrary bytes as the far end of a TCP cable.

use super::protocol::Protocol;
use vhw::host::{Input, Rig};
use vhw::{Adapter, Bus, MILLISECOND, Spec};

/// The first four bytes set a UART up. The rest are decoded and arrive at it while it is read.
pub fn fuzz(bytes: &[u8]) {
    let Some((&[divisor, line, fifos, modem], stream)) = bytes.split_first_chunk() else { return };
    let mut pc = Rig::new(Spec::new(Adapter::Vga, Bus::Instant));
    for (register, value) in
        [(3, 0x80), (0, divisor), (3, line & 0x7F), (2, fifos), (4, modem), (1, 15)]
    {
        pc.outb(0x3F8 + register, value);
    }
    let mut protocol = Protocol::new(line & 0x80 != 0);
    for piece in stream.chunks(64) {
        for signal in piece.iter().filter_map(|&byte| protocol.decode(byte)) {
            pc.input(0, Input::Serial(signal));
        }
        pc.delay(MILLISECOND / 4);
        _ = [2, 5, 0, 6].map(|register| pc.inb(0x3F8 + register));
    }
}
