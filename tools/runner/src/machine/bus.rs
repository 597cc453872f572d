//! Bus traffic as the statements of a port script.
//!
//! Interrupt handlers' traffic stands where it happened, so the script runs with interrupts off.
//! Memory costs a script nothing, so `wait`s keep it within a microsecond of the run. It ends just
//! inside the run's last frame, which is therefore the picture that `vhw script` gives.

use vhw::host::BusOperation;
use vhw::{MICROSECOND, Nanos, Registers};

/// How long before the end of its last frame the script ends.
const MARGIN: Nanos = 2 * MICROSECOND;
const BYTES_IN_A_LINE: usize = 80;

/// Statements, and the time in the run at which they ended.
#[derive(Clone)]
pub struct BusLine(Nanos, String);

impl BusLine {
    /// Whether they belong in a script whose last frame ends at `end`.
    pub fn is_before(&self, end: Nanos) -> bool {
        self.0 + MARGIN <= end
    }

    /// The statements, each ending in a new line.
    pub fn text(&self) -> &str {
        &self.1
    }
}

/// Turns operations into statements.
#[derive(Default)]
pub struct BusLog {
    /// The script's clock after the statements so far.
    clock: Option<Nanos>,
}

impl BusLog {
    fn wait_until(&mut self, time: Nanos) -> String {
        // The first operation comes straight after power-on, as a script's does.
        let clock = self.clock.get_or_insert(time - time % MICROSECOND);
        let wait = time.saturating_sub(*clock) / MICROSECOND;
        *clock += wait * MICROSECOND;
        if wait == 0 { String::new() } else { format!("wait {wait}\n") }
    }

    pub fn line(&mut self, end: Nanos, operation: BusOperation) -> BusLine {
        let (cost, statement) = match operation {
            BusOperation::In(port, _) => (MICROSECOND, format!("touch {port:x}\n")),
            BusOperation::Out(port, value) => (MICROSECOND, format!("out {port:x} {value:02x}\n")),
            BusOperation::OutWord(port, value) => {
                (MICROSECOND, format!("outw {port:x} {value:04x}\n"))
            }
            // A read leaves no mark but its last byte's, in the latches.
            BusOperation::Read(address, length) => {
                (0, format!("latch {:x}\n", address + (length - 1)))
            }
            BusOperation::Write(address, bytes) => (0, pokes(address, bytes)),
            BusOperation::Fill(address, length, value) => {
                (0, format!("fill {address:x} {length:x} {value:02x}\n"))
            }
            BusOperation::Copy(from, to, length) => {
                (0, format!("copy {from:x} {to:x} {length:x}\n"))
            }
            BusOperation::Int10(Registers { ax, bx, cx, dx }, began) => match ax {
                ..0x100 => (end - began, format!("mode {ax:02x}\n")),
                _ => (end - began, format!("int10 {ax:04x} {bx:04x} {cx:04x} {dx:04x}\n")),
            },
        };
        let wait = self.wait_until(end - cost);
        self.clock = self.clock.map(|clock| clock + cost);
        BusLine(end, wait + &statement)
    }

    /// The wait that brings the script to just before the end of a frame.
    pub fn end_frame(&mut self, end: Nanos) -> Option<BusLine> {
        let time = end.checked_sub(MARGIN)?;
        Some(BusLine(time, self.wait_until(time)))
    }
}

fn pokes(address: u32, bytes: &[u8]) -> String {
    let mut text = String::new();
    for (line, bytes) in bytes.chunks(BYTES_IN_A_LINE).enumerate() {
        text += &format!("poke {:x}", address + (line * BYTES_IN_A_LINE) as u32);
        let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
        text.extend(bytes.iter().flat_map(|byte| [' ', digit(byte >> 4), digit(byte & 15)]));
        text.push('\n');
    }
    text
}
