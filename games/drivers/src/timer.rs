//! A steady tick from channel 0 of the 8254, which leaves the BIOS clock right.

use vhw::{Handler, Hook, Pc};

const CHANNEL_0: u16 = 0x40;
const CONTROL: u16 = 0x43;
/// Channel 0, low byte then high, as a rate generator (mode 2).
const RATE_GENERATOR: u8 = 0x34;
/// The same as a square wave (mode 3), which is how the BIOS leaves it.
const SQUARE_WAVE: u8 = 0x36;
const CLOCK_HERTZ: u32 = 1_193_182;
const BIOS_DIVISOR: u32 = 0x1_0000;

struct Counter {
    ticks: u64,
    divisor: u32,
    since_bios_tick: u32,
}

impl Handler for Counter {
    fn interrupt(&mut self, pc: &mut Pc) {
        self.ticks += 1;
        self.since_bios_tick += self.divisor;
        if self.since_bios_tick < BIOS_DIVISOR {
            return pc.end_of_interrupt(0);
        }
        self.since_bios_tick -= BIOS_DIVISOR;
        pc.chain();
    }
}

/// The timer, while a game has it. Nothing else may reprogram channel 0 meanwhile.
pub struct Timer(Hook<Counter>);

impl Timer {
    /// Starts ticking at the nearest rate to `hertz` between 18.2 Hz and 20 kHz.
    pub fn start(pc: &mut Pc, hertz: u32) -> Timer {
        let hertz = hertz.clamp(1, 20_000);
        let divisor = ((CLOCK_HERTZ + hertz / 2) / hertz).min(BIOS_DIVISOR);
        program(pc, RATE_GENERATOR, divisor);
        Timer(pc.hook(0, Counter { ticks: 0, divisor, since_bios_tick: 0 }))
    }

    /// The ticks since it started.
    pub fn ticks(&self, pc: &mut Pc) -> u64 {
        pc.with(&self.0, |counter, _| counter.ticks)
    }

    /// Halts until [`Timer::ticks`] has reached `tick`.
    pub fn wait_until(&self, pc: &mut Pc, tick: u64) {
        while self.ticks(pc) < tick && !pc.is_stopping() {
            pc.halt();
        }
    }

    /// Gives the timer back to the BIOS.
    pub fn stop(self, pc: &mut Pc) {
        program(pc, SQUARE_WAVE, BIOS_DIVISOR);
        pc.unhook(self.0);
    }
}

fn program(pc: &mut Pc, mode: u8, divisor: u32) {
    pc.without_interrupts(|pc| {
        pc.outb(CONTROL, mode);
        pc.outb(CHANNEL_0, divisor as u8);
        pc.outb(CHANNEL_0, (divisor >> 8) as u8);
    });
}
