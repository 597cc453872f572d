//! The CPU's side of interrupts: the interrupt flag, and handlers hooked by IRQ line.

use super::Pc;
use crate::clock::MICROSECOND;
use std::any::Any;
use std::marker::PhantomData;

/// An interrupt handler and its state, which [`Pc::hook`] hands to the machine.
pub trait Handler: Any {
    /// Serves one interrupt. It starts with interrupts off, and must end with
    /// [`Pc::end_of_interrupt`] (or the same port writes) or [`Pc::chain`].
    fn interrupt(&mut self, pc: &mut Pc);
}

/// The program's claim on a hooked handler.
#[derive(Debug)]
pub struct Hook<H> {
    irq: u8,
    id: u64,
    was_masked: bool,
    handler: PhantomData<fn() -> H>,
}

struct Hooked {
    id: u64,
    /// `None` while it runs or is borrowed.
    handler: Option<Box<dyn Handler>>,
}

#[derive(Default)]
pub(super) struct Interrupts {
    /// Whether an interrupt is to be taken after the present access.
    pub ready: bool,
    pub handled: u64,
    disabled: bool,
    /// The processor has seen INT, and will acknowledge it even though the request is gone.
    committed: bool,
    /// For each line, its handlers, oldest first.
    hooks: [Vec<Hooked>; 16],
    hooks_made: u64,
    /// The line and the hook being served.
    serving: Option<(u8, u64)>,
}

impl Interrupts {
    fn slot(&mut self, irq: u8, id: u64) -> Option<&mut Option<Box<dyn Handler>>> {
        let hooked = self.hooks[usize::from(irq)].iter_mut().find(|hooked| hooked.id == id);
        hooked.map(|hooked| &mut hooked.handler)
    }
}

const IN_USE: &str = "a hook's state was wanted while its own handler or borrower was running";

/// The mask register of a line's controller, and the line's bit in it.
fn mask_bit(irq: u8) -> (u16, u8) {
    (if irq < 8 { 0x21 } else { 0xA1 }, 1 << (irq & 7))
}

impl Pc {
    /// Holds interrupts off.
    pub fn cli(&mut self) {
        self.set_interrupt_flag(false);
    }

    /// Allows interrupts, and takes any that are waiting.
    pub fn sti(&mut self) {
        self.set_interrupt_flag(true);
        self.dispatch();
    }

    /// Runs `body` with interrupts off, and then puts the flag back as it was.
    pub fn without_interrupts<R>(&mut self, body: impl FnOnce(&mut Pc) -> R) -> R {
        let enabled = self.set_interrupt_flag(false);
        let result = body(self);
        self.set_interrupt_flag(enabled);
        self.dispatch();
        result
    }

    /// Puts `handler` in front of those on line `irq` (0 to 15; 2 means 9), and unmasks the line.
    pub fn hook<H: Handler>(&mut self, irq: u8, handler: H) -> Hook<H> {
        assert!(irq < 16, "there is no IRQ {irq}");
        let irq = if irq == 2 { 9 } else { irq };
        self.interrupts.hooks_made += 1;
        let id = self.interrupts.hooks_made;
        let hooked = Hooked { id, handler: Some(Box::new(handler)) };
        self.interrupts.hooks[usize::from(irq)].push(hooked);
        Hook { irq, id, was_masked: self.set_masked(irq, false), handler: PhantomData }
    }

    /// Removes a handler and returns its state. The line is masked again if nothing else needs it.
    pub fn unhook<H: Handler>(&mut self, hook: Hook<H>) -> H {
        let line = usize::from(hook.irq);
        if hook.was_masked && self.interrupts.hooks[line].len() == 1 {
            self.set_masked(hook.irq, true);
        }
        let handler = self.interrupts.slot(hook.irq, hook.id).and_then(Option::take);
        self.interrupts.hooks[line].retain(|hooked| hooked.id != hook.id);
        let handler: Box<dyn Any> = handler.expect(IN_USE);
        *handler.downcast().expect("a hook has its handler's type")
    }

    /// Lends a handler's state to `body`, with its line held off. It costs one port access.
    ///
    /// # Panics
    /// If that state is already lent, or its handler is running.
    pub fn with<H: Handler, R>(
        &mut self,
        hook: &Hook<H>,
        body: impl FnOnce(&mut H, &mut Pc) -> R,
    ) -> R {
        self.pass(MICROSECOND);
        self.dispatch();
        let held = self.pics.hold(self.pics.held() | 1 << hook.irq);
        self.sense_interrupts();
        let result = self.lend(hook.irq, hook.id, |handler, pc| {
            let handler: &mut dyn Any = handler;
            body(handler.downcast_mut().expect("a hook has its handler's type"), pc)
        });
        self.pics.hold(held);
        self.sense_interrupts();
        self.dispatch();
        result.expect(IN_USE)
    }

    /// Sends a non-specific end-of-interrupt to the controllers that serve line `irq`.
    pub fn end_of_interrupt(&mut self, irq: u8) {
        if irq >= 8 || irq == 2 {
            self.outb(0xA0, 0x20);
        }
        self.outb(0x20, 0x20);
    }

    /// From a handler: runs the one that was hooked before it, or the BIOS's.
    pub fn chain(&mut self) {
        if let Some((irq, id)) = self.interrupts.serving {
            self.serve(irq, id);
        }
    }

    /// The vector that the 8259s give for line `irq`: from 08h and from 70h, until ICW2 moves them.
    pub fn interrupt_vector(&self, irq: u8) -> u8 {
        self.pics.vector(if irq == 2 { 9 } else { irq })
    }

    pub(crate) fn is_in_service(&self, irq: u8) -> bool {
        self.pics.is_in_service(irq)
    }

    /// A write that masks a request just as it arrives is too late to stop the acknowledge cycle,
    /// and so makes a spurious IRQ 7.
    pub(super) fn write_pic(&mut self, port: u16, value: u8) {
        self.interrupts.committed = self.interrupts.ready;
        self.pics.write(port, value);
    }

    pub(crate) fn set_masked(&mut self, irq: u8, masked: bool) -> bool {
        let (port, bit) = mask_bit(irq);
        self.without_interrupts(|pc| {
            let mask = pc.inb(port);
            pc.outb(port, if masked { mask | bit } else { mask & !bit });
            mask & bit != 0
        })
    }

    fn set_interrupt_flag(&mut self, enabled: bool) -> bool {
        let was_disabled = std::mem::replace(&mut self.interrupts.disabled, !enabled);
        self.sense_interrupts();
        !was_disabled
    }

    pub(super) fn sense_interrupts(&mut self) {
        let Interrupts { disabled, committed, .. } = self.interrupts;
        self.interrupts.ready = !disabled && (committed || self.pics.requesting());
    }

    /// Takes the interrupts that are waiting. Every access ends with it.
    #[inline]
    pub(super) fn dispatch(&mut self) {
        if self.interrupts.ready {
            self.take_interrupts();
        }
    }

    #[inline(never)]
    fn take_interrupts(&mut self) {
        // A line that never stops requesting slows the program down, but cannot starve it.
        for _ in 0..self.interrupts.hooks.len() {
            if !self.interrupts.ready || self.is_stopping() {
                break;
            }
            self.set_interrupt_flag(false);
            self.interrupts.committed = false;
            let irq = self.pics.acknowledge();
            // The acknowledge cycle takes time, so that no handler can stop the clock.
            self.pass(MICROSECOND);
            self.probe_interrupt(irq);
            self.serve(irq, u64::MAX);
            self.interrupts.handled += 1;
            self.set_interrupt_flag(true);
        }
    }

    /// Runs the newest handler of `irq` that is older than hook `before`.
    fn serve(&mut self, irq: u8, before: u64) {
        let hooks = self.interrupts.hooks[usize::from(irq)].iter();
        let Some(id) = hooks.rev().map(|hooked| hooked.id).find(|&id| id < before) else {
            return self.bios_interrupt(irq);
        };
        let outer = self.interrupts.serving.replace((irq, id));
        // A handler cannot be entered twice, even if it has sent its EOI and set the flag.
        let held = self.pics.hold(self.pics.held() | 1 << irq);
        self.lend(irq, id, |handler, pc| handler.interrupt(pc));
        self.pics.hold(held);
        self.interrupts.serving = outer;
    }

    /// Takes a handler out for `body`. It is put back even if the run ends there, so that a
    /// program's clean-up can still unhook it.
    fn lend<R>(
        &mut self,
        irq: u8,
        id: u64,
        body: impl FnOnce(&mut dyn Handler, &mut Pc) -> R,
    ) -> Option<R> {
        let mut lent = self.interrupts.slot(irq, id)?.take();
        self.finally(
            &mut lent,
            |pc, lent| Some(body(lent.as_deref_mut()?, pc)),
            |pc, lent| {
                if let (Some(slot), Some(handler)) = (pc.interrupts.slot(irq, id), lent.take()) {
                    *slot = Some(handler);
                }
            },
        )
    }
}
