//! One sample on the Sound Blaster: reset the DSP, set up DMA, and sleep until its interrupt.

use vhw::{Adapter, Bus, Failure, Handler, MICROSECOND, Memory, Pc, Program, Rng, Spec};

pub(crate) static SAMPLE: Program =
    Program::new("sample", |_| Spec::new(Adapter::Vga, Bus::Isa), play);

const RATE: u32 = 22_050;
const IRQ: u8 = 5;

struct Finished(bool);

impl Handler for Finished {
    fn interrupt(&mut self, pc: &mut Pc) {
        self.0 = true;
        pc.inb(0x22E); // acknowledges the DSP
        pc.end_of_interrupt(IRQ);
    }
}

/// A second of a plucked string at 220 Hz: noise going round a loop that smooths it.
fn string() -> Vec<u8> {
    let mut rng = Rng::new(0);
    let mut levels: Vec<i32> = (0..101).map(|_| rng.between(-30_000, 30_000)).collect();
    for at in 101..RATE as usize {
        levels.push((levels[at - 101] + levels[at - 100]) * 127 / 256);
    }
    levels.iter().map(|level| (128 + level / 256) as u8).collect()
}

fn command(pc: &mut Pc, bytes: &[u8]) {
    for &byte in bytes {
        pc.wait_port(0x22C, 0x80, 0);
        pc.outb(0x22C, byte);
    }
}

fn play(pc: &mut Pc) -> Result<(), Failure> {
    pc.outb(0x226, 1);
    pc.delay(3 * MICROSECOND);
    pc.outb(0x226, 0);
    if !pc.poll_port(0x22E, 0x80, 0x80, 100 * MICROSECOND) || pc.inb(0x22A) != 0xAA {
        return Err(Failure::unusable("there is no Sound Blaster at 220h"));
    }
    let buffer = pc.allocate(Memory::Dma, RATE).ok_or(Failure::unusable("out of memory"))?;
    pc.write(buffer, &string());
    let finished = pc.hook(IRQ, Finished(false));

    let ([low, high, page, _], [count_low, count_high, ..]) =
        (buffer.to_le_bytes(), (RATE - 1).to_le_bytes());
    // Channel 1: mask it, one transfer from memory, its address and count, and unmask it.
    let mode = [(0x0A, 5), (0x0C, 0), (0x0B, 0x49)];
    let place = [(0x02, low), (0x02, high), (0x83, page), (0x03, count_low), (0x03, count_high)];
    for (port, value) in mode.into_iter().chain(place).chain([(0x0A, 1)]) {
        pc.outb(port, value);
    }
    let [.., rate_high, rate_low] = RATE.to_be_bytes();
    command(pc, &[0xD1, 0x41, rate_high, rate_low, 0x14, count_low, count_high]);

    while !pc.with(&finished, |finished, _| finished.0) {
        pc.halt();
    }
    pc.unhook(finished);
    pc.print("The DSP has played its block.");
    Ok(())
}

fn main() -> std::process::ExitCode {
    vhw_host::main(&SAMPLE)
}
