//! Skipping idle loops, with exactly the result of running them.
//!
//! Now and then the processor is watched for a few steps. If it twice comes back to the same state,
//! with memory as it was and having only read ports that hold still, it will go on doing so until
//! something happens. The clock then jumps by a whole number of those laps.

use crate::board::{Board, TICKS_A_NANOSECOND};
use vhw::{MICROSECOND, MILLISECOND, Nanos};
use vhw_x86::{Bus, Cpu, Fpu, Registers};

/// The most instructions in a lap, and bytes that it may write.
const LONGEST_LAP: u32 = 300;
const MOST_WRITTEN: usize = 600;
/// The pause before the next watch doubles each time that one has gained nothing.
const SHORTEST_PAUSE: Nanos = 10 * MICROSECOND;
const LONGEST_PAUSE: Nanos = 4 * MILLISECOND;

/// What the bus has seen of a lap.
pub struct Watch {
    pub is_disturbed: bool,
    /// Each byte that was written, as it was before.
    written: Vec<(u32, u8)>,
    /// Until when all that the lap has read holds still.
    steady_until: Nanos,
}

impl Watch {
    pub fn note_write(&mut self, address: u32, former: &[u8]) {
        self.is_disturbed |= self.written.len() + former.len() > MOST_WRITTEN;
        if !self.is_disturbed {
            self.written.extend((address..).zip(former.iter().copied()));
        }
    }

    fn is_undone(&mut self, ram: &[u8]) -> bool {
        self.written.sort_by_key(|&(address, _)| address);
        self.written.dedup_by_key(|&mut (address, _)| address);
        self.written.iter().all(|&(address, byte)| ram[address as usize] == byte)
    }
}

impl Board<'_> {
    /// Only some of a port's bits matter if the next instruction throws the rest away, or tests them
    /// and goes back to read again.
    pub fn note_input(&mut self, port: u16) {
        let mask = match self.fetch(self.instruction.linear()).to_le_bytes() {
            [0xEC, 0x24, mask, ..] | [0xE4, _, 0x24, mask, ..] => mask,
            [0xEC, 0xA8, mask, 0x74 | 0x75, 0xFB, ..] => mask,
            _ => 0xFF,
        };
        let until = self.socket.steady_until(port, mask);
        if let Some(watch) = &mut self.watch {
            watch.steady_until = watch.steady_until.min(until);
        }
    }
}

struct Lap {
    registers: Registers,
    fpu: Fpu,
    began: u128,
    steps: u32,
    is_second: bool,
}

#[derive(Default)]
pub struct Idler {
    lap: Option<Lap>,
    /// When the next watch begins.
    pub due: Nanos,
    pause: Nanos,
}

impl Idler {
    /// To be called between instructions. Returns whether the processor is to go step by step.
    pub fn observe(&mut self, cpu: &mut Cpu<Board>) -> bool {
        let (Some(lap), Some(watch)) = (&mut self.lap, &mut cpu.bus.watch) else {
            return cpu.bus.socket.now() >= self.due && self.begin(cpu, false);
        };
        lap.steps += 1;
        let now = cpu.bus.socket.now();
        if watch.is_disturbed || lap.steps > LONGEST_LAP || now >= watch.steady_until {
            return self.end(&mut cpu.bus, 0);
        }
        let is_back = cpu.registers.ip == lap.registers.ip
            && (&cpu.registers, &cpu.fpu) == (&lap.registers, &lap.fpu)
            && watch.is_undone(cpu.bus.socket.ram());
        if !is_back {
            return true;
        } else if !lap.is_second {
            // The first reading of a port may have cleared something.
            return self.begin(cpu, true);
        }
        let room = (watch.steady_until - now - 1) * TICKS_A_NANOSECOND;
        let period = (cpu.bus.ticks() - lap.began) as u64;
        // The last lap is run, so that it reads the bits that were thought not to matter.
        let laps = (room / period).saturating_sub(1);
        cpu.bus.skip(laps * period);
        self.end(&mut cpu.bus, laps)
    }

    fn begin(&mut self, cpu: &mut Cpu<Board>, is_second: bool) -> bool {
        let (registers, fpu) = (cpu.registers.clone(), cpu.fpu.clone());
        self.lap = Some(Lap { registers, fpu, began: cpu.bus.ticks(), steps: 0, is_second });
        let steady_until = cpu.bus.socket.next_event();
        // Tags say when each byte was last written, so with them no lap is like another.
        let is_disturbed = cpu.bus.socket.plain_end() == 0;
        cpu.bus.watch = Some(Watch { is_disturbed, written: Vec::new(), steady_until });
        true
    }

    fn end(&mut self, board: &mut Board, laps_skipped: u64) -> bool {
        let doubled = (2 * self.pause).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        self.pause = if laps_skipped > 50 { SHORTEST_PAUSE } else { doubled };
        self.due = board.socket.now() + self.pause;
        self.lap = None;
        board.watch = None;
        false
    }
}
