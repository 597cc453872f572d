//! The Sound Blaster 16's copy of Roland's MPU-401, which has only the UART mode.
//!
//! | port | read | write |
//! |---|---|---|
//! | 330h | the acknowledgement | a MIDI byte, in UART mode |
//! | 331h | status | FFh resets, 3Fh enters UART mode |

const ACKNOWLEDGE: u8 = 0xFE;
const RESET: u8 = 0xFF;
const ENTER_UART_MODE: u8 = 0x3F;
/// A status with bit 6 clear, for ready to take a byte, and bit 7 clear, for one to read.
const READY: u8 = 0x3F;
const NOTHING_TO_READ: u8 = 0x80;

/// Its first port.
pub const BASE: u16 = 0x330;

#[derive(Default)]
pub struct Mpu401 {
    uart: bool,
    acknowledging: bool,
}

impl Mpu401 {
    pub fn read(&mut self, port: u16) -> u8 {
        if port == BASE {
            self.acknowledging = false;
            ACKNOWLEDGE
        } else if self.acknowledging {
            READY
        } else {
            READY | NOTHING_TO_READ
        }
    }

    /// Returns the byte that goes out on the MIDI cable, if one does.
    pub fn write(&mut self, port: u16, value: u8) -> Option<u8> {
        if port == BASE {
            return self.uart.then_some(value);
        }
        if value == RESET || (value == ENTER_UART_MODE && !self.uart) {
            *self = Mpu401 { uart: value == ENTER_UART_MODE, acknowledging: true };
        }
        None
    }

    /// In UART mode, a byte to read raises the card's interrupt.
    pub fn interrupting(&self) -> bool {
        self.uart && self.acknowledging
    }
}
