//! The processor on a bare bus, against recordings of real chips and against Intel's manual.

mod manual;
mod recorded;

use vhw_x86::{Bus, Cpu, Exit, Register, Segment, Size};

const CODE: u16 = 0x1000;
const HLT: u8 = 0xF4;

/// Memory, and an interrupt line.
struct Bench {
    memory: Vec<u8>,
    request: Option<u8>,
    coprocessor_errors: u32,
}

impl Bus for Bench {
    fn read(&mut self, address: u32, size: Size) -> u32 {
        let bytes = &self.memory[address as usize..][..size as usize];
        bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
    }

    fn write(&mut self, address: u32, size: Size, value: u32) {
        self.put(address as usize, &value.to_le_bytes()[..size as usize]);
    }

    fn plain_memory(&mut self) -> &[u8] {
        &self.memory
    }

    fn acknowledge(&mut self) -> Option<u8> {
        self.request.take()
    }

    fn coprocessor_error(&mut self) {
        self.coprocessor_errors += 1;
    }
}

impl Bench {
    fn put(&mut self, address: usize, bytes: &[u8]) {
        self.memory[address..][..bytes.len()].copy_from_slice(bytes);
    }
}

fn bytes(hex: &str) -> Vec<u8> {
    let digits: Vec<u32> = hex.chars().filter_map(|digit| digit.to_digit(16)).collect();
    digits.chunks(2).map(|pair| (pair[0] * 16 + pair[1]) as u8).collect()
}

/// Each vector leads to a HLT of its own, at 0050:vector.
fn machine() -> Cpu<Bench> {
    let mut bench = Bench { memory: vec![0; 0x11_0100], request: None, coprocessor_errors: 0 };
    for vector in 0..=255 {
        bench.put(4 * usize::from(vector), &[vector, 0, 0x50, 0]);
    }
    bench.put(0x500, &[HLT; 256]);
    Cpu::new(bench)
}

/// Points the processor at some code and a HLT, at 1000:0000. The stack is at 0000:8000.
fn load(cpu: &mut Cpu<Bench>, code: &str) {
    cpu.bus.put(16 * usize::from(CODE), &[bytes(code), vec![HLT]].concat());
    cpu.registers.load(Segment::Cs, CODE);
    cpu.registers.ip = 0;
    cpu.registers.set(Register::SP, 0x8000);
}

/// Runs through any exception, until it stops.
fn finish(cpu: &mut Cpu<Bench>) -> Exit {
    loop {
        match cpu.run() {
            Exit::Paused | Exit::Faulted(_) => {}
            exit => return exit,
        }
    }
}
