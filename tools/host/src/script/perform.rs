//! A port script as a program on the virtual PC.

use super::parse::Statement;
use std::collections::BTreeMap;
use vhw::{Handler, Hook, MICROSECOND, Nanos, Pc, SECOND};

struct Counter {
    irq: u8,
    ports: Vec<u16>,
    count: u64,
}

impl Handler for Counter {
    fn interrupt(&mut self, pc: &mut Pc) {
        self.count += 1;
        self.ports.iter().for_each(|&port| _ = pc.inb(port));
        pc.end_of_interrupt(self.irq);
    }
}

#[derive(Default)]
pub struct Performer {
    mark: Nanos,
    hooks: BTreeMap<u8, Hook<Counter>>,
    /// After `frame`, nothing is printed.
    quiet: bool,
}

impl Performer {
    pub fn perform(&mut self, pc: &mut Pc, statements: &[Statement]) {
        for statement in statements {
            if let Some(text) = self.step(pc, statement).filter(|_| !self.quiet) {
                pc.print(text);
            }
        }
    }

    pub fn perform_for_ever(&mut self, pc: &mut Pc, statements: &[Statement]) -> ! {
        self.quiet = true;
        loop {
            let began = pc.now();
            self.perform(pc, statements);
            if pc.now() == began {
                pc.delay(if statements.is_empty() { SECOND } else { 100 * MICROSECOND });
            }
        }
    }

    /// Returns what the statement prints.
    fn step(&mut self, pc: &mut Pc, statement: &Statement) -> Option<String> {
        match *statement {
            Statement::In { port, mask } => return Some(format!("{:02x}", pc.inb(port) & mask)),
            Statement::InWord { port, mask } => {
                return Some(format!("{:04x}", pc.inw(port) & mask));
            }
            Statement::InLowHigh(port) => {
                return Some(format!("{:04x}", u16::from_le_bytes([pc.inb(port), pc.inb(port)])));
            }
            Statement::Peek(address, length) => {
                let lines: Vec<String> = (0..length)
                    .map(|at| format!("{:02x}", pc.peek(address.wrapping_add(at))))
                    .collect();
                return (length > 0).then(|| lines.join("\n"));
            }
            Statement::Until { port, mask, value } => {
                return (!pc.poll_port(port, mask, value, SECOND)).then(|| "timeout".into());
            }
            Statement::Elapsed => return Some(((pc.now() - self.mark) / MICROSECOND).to_string()),
            Statement::Irqs(irq) => {
                let count = self
                    .hooks
                    .get(&irq)
                    .map_or(0, |hook| pc.with(hook, |counter, _| counter.count));
                return Some(count.to_string());
            }
            Statement::Int10(registers) => _ = pc.int10(registers),
            Statement::Out(port, ref values) => {
                values.iter().for_each(|&value| pc.outb(port, value))
            }
            Statement::OutWords(port, ref values) => {
                values.iter().for_each(|&value| pc.outw(port, value))
            }
            Statement::Touch(port) => _ = pc.inb(port),
            Statement::Poke(address, ref bytes) => pc.write(address, bytes),
            Statement::Fill { address, length, value, step: 0 } => pc.fill(address, length, value),
            Statement::Fill { address, length, value, step } => {
                let bytes: Vec<u8> =
                    (0..length).map(|at| value.wrapping_add(step.wrapping_mul(at as u8))).collect();
                pc.write(address, &bytes);
            }
            Statement::Latch(address) => _ = pc.peek(address),
            Statement::Copy(from, to, length) => pc.copy(from, to, length),
            Statement::Wait(duration) => pc.delay(duration),
            Statement::Mark => self.mark = pc.now(),
            Statement::Hook(irq, ref ports) => pc.without_interrupts(|pc| {
                let count = self.hooks.remove(&irq).map_or(0, |former| pc.unhook(former).count);
                self.hooks.insert(irq, pc.hook(irq, Counter { irq, ports: ports.clone(), count }));
            }),
            Statement::Cli => pc.cli(),
            Statement::Sti => pc.sti(),
            Statement::Repeat(count, ref body) => (0..count).for_each(|_| self.perform(pc, body)),
        }
        None
    }
}
