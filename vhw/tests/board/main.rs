//! The motherboard's chips and the BIOS, as a program sees them. Expected values are from the data
//! sheets, IBM's technical references, and Microsoft's mouse reference.

mod clock;
mod keyboard;
mod keystrokes;
mod mouse;
mod system;

use vhw::host::{Input, Rig};
use vhw::*;

fn machine() -> Rig {
    Rig::new(Spec::new(Adapter::Vga, Bus::Instant))
}

fn registers([ax, bx, cx, dx]: [u16; 4]) -> CpuRegisters {
    Registers { ax, bx, cx, dx }.into()
}

fn int(pc: &mut Pc, number: u8, values: [u16; 4]) -> CpuRegisters {
    let mut r = registers(values);
    pc.int(number, &mut r);
    r
}

fn bytes<const N: usize>(pc: &mut Pc, address: u32) -> [u8; N] {
    let mut bytes = [0; N];
    pc.read(address, &mut bytes);
    bytes
}

/// A handler that keeps what a function gives at each interrupt.
struct Watcher<T> {
    irq: u8,
    look: fn(&mut Pc) -> T,
    seen: Vec<T>,
}

impl<T: 'static> Handler for Watcher<T> {
    fn interrupt(&mut self, pc: &mut Pc) {
        self.seen.push((self.look)(pc));
        pc.end_of_interrupt(self.irq);
    }
}

fn watch<T: 'static>(pc: &mut Pc, irq: u8, look: fn(&mut Pc) -> T) -> Hook<Watcher<T>> {
    pc.hook(irq, Watcher { irq, look, seen: Vec::new() })
}
