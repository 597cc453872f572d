//! A serial terminal on COM1, with an interrupt-driven receiver. Esc leaves it.
//!
//! Run one with `--listen 5550` and another with `--connect localhost:5550`.

use std::collections::VecDeque;
use vhw::{Adapter, Bus, Failure, Handler, Pc, Program, Registers, Spec};

pub(crate) static TERMINAL: Program =
    Program::new("terminal", |_| Spec::new(Adapter::Vga, Bus::Isa), talk);

const DATA: u16 = 0x3F8;
const LINE_STATUS: u16 = 0x3FD;
const IRQ: u8 = 4;

#[derive(Default)]
struct Receiver(VecDeque<u8>);

impl Handler for Receiver {
    fn interrupt(&mut self, pc: &mut Pc) {
        while pc.inb(LINE_STATUS) & 1 != 0 {
            self.0.push_back(pc.inb(DATA));
        }
        pc.end_of_interrupt(IRQ);
    }
}

fn show(pc: &mut Pc, byte: u8) {
    pc.int10(Registers { ax: 0x0E00 | u16::from(byte), ..Registers::default() });
    if byte == b'\r' {
        show(pc, b'\n');
    }
}

fn talk(pc: &mut Pc) -> Result<(), Failure> {
    let receiver = pc.hook(IRQ, Receiver::default());
    // 9600 baud, 8N1, FIFOs on, DTR with RTS and OUT2, and an interrupt for each byte received.
    for (register, value) in [(3, 0x80), (0, 12), (1, 0), (3, 0x03), (2, 0x07), (4, 0x0B), (1, 1)] {
        pc.outb(DATA + register, value);
    }
    loop {
        while let Some(byte) = pc.with(&receiver, |receiver, _| receiver.0.pop_front()) {
            show(pc, byte);
        }
        match pc.peek_key().map(|_| pc.read_key().ascii) {
            Some(0x1B) => return Ok(()),
            Some(0 | 0xE0) => {}
            Some(byte) => {
                pc.wait_port(LINE_STATUS, 0x20, 0x20);
                pc.outb(DATA, byte);
                show(pc, byte);
            }
            None => pc.halt(),
        }
    }
}

fn main() -> std::process::ExitCode {
    vhw_host::main(&TERMINAL)
}
