//! The processor's socket: what an interpreter needs beyond what any program has.

use super::Pc;
use super::memory::CONVENTIONAL_END;
use crate::clock::{MICROSECOND, Nanos};
use crate::host::BusOperation;
use std::ops::{Deref, DerefMut, Range};

/// What the machine keeps for a processor, once there is one.
#[derive(Default)]
pub(super) struct Fitting {
    /// The text of each instruction that has been named.
    pub instructions: Vec<String>,
    /// Which of them is writing.
    pub writer: u32,
    /// Its state, for an inspection.
    pub state: Vec<String>,
    /// The memory of the DMA transfers that the bus log has been given.
    logged: [Range<u32>; 2],
}

/// A [`Pc`], to which it dereferences, with a processor in it.
///
/// The machine then runs no handlers: the processor takes interrupts between its instructions. RAM
/// costs no time, since that is in the cost of an instruction, and the processor may use most of it
/// directly.
///
/// ```
/// use vhw::{Adapter, Bus, Socket, Spec, host::Rig};
///
/// let mut rig = Rig::new(Spec::new(Adapter::Vga, Bus::Pci));
/// let mut socket = Socket::new(&mut rig);
/// while !socket.is_interrupt_requested() {
///     socket.advance(socket.next_event() - socket.now());
/// }
/// assert_eq!(socket.acknowledge(), 0x08); // the timer
/// ```
pub struct Socket<'a>(&'a mut Pc);

impl<'a> Socket<'a> {
    /// Fits a processor for the rest of the run.
    pub fn new(pc: &'a mut Pc) -> Socket<'a> {
        pc.cli();
        pc.byte_costs.1 = 0;
        pc.fitting = Some(Box::default());
        Socket(pc)
    }

    /// Moves the clock over the time that instructions have taken.
    #[inline]
    pub fn advance(&mut self, duration: Nanos) {
        self.0.pass(duration);
    }

    /// Until this time, nothing changes that the processor does not touch.
    #[inline]
    pub fn next_event(&self) -> Nanos {
        self.0.schedule.due
    }

    /// Until when a port that has just been read would give the same bits under `mask`.
    pub fn steady_until(&self, port: u16, mask: u8) -> Nanos {
        self.0.steady_until(port, mask)
    }

    /// The INTR pin.
    #[inline]
    pub fn is_interrupt_requested(&self) -> bool {
        self.0.pics.requesting()
    }

    /// The acknowledge cycle, which gives the vector.
    pub fn acknowledge(&mut self) -> u8 {
        let irq = self.0.pics.acknowledge();
        self.0.pass(MICROSECOND);
        self.0.probe_interrupt(irq);
        self.0.pics.vector(irq)
    }

    /// The RAM and the ROMs, by their addresses with the A20 gate open.
    #[inline]
    pub fn ram(&mut self) -> &mut [u8] {
        &mut self.0.ram
    }

    /// An address as the A20 gate passes it.
    #[inline]
    pub fn gated(&self, address: u32) -> u32 {
        address & self.0.address_lines
    }

    /// Whether [`Socket::ram`] will do for these bytes. If DMA is at work on them, or writes are being
    /// tagged, they must go through the bus. A port access or a frame's end may change the answer.
    #[inline]
    pub fn is_plain(&self, address: u32, length: u32) -> bool {
        self.0.tags.is_none() && !self.0.sound.watches(address, length)
    }

    /// Below this address, all is plain RAM.
    #[inline]
    pub fn plain_end(&self) -> u32 {
        let transfers = self.0.sound.watched().iter().filter(|range| !range.is_empty());
        let end = transfers.fold(CONVENTIONAL_END, |end, range| end.min(range.start));
        if self.0.tags.is_some() { 0 } else { end }
    }

    /// [`Pc::peek`], by a shorter way, for an address from A0000h to BFFFFh.
    #[inline]
    pub fn peek_video(&mut self, address: u32) -> u8 {
        self.0.pass(self.0.byte_costs.0);
        let value = self.0.video.read_memory(address);
        self.0.log(BusOperation::Read(address, 1));
        value
    }

    /// [`Pc::poke`] likewise.
    #[inline]
    pub fn poke_video(&mut self, address: u32, value: u8) {
        if self.0.tags.is_some() {
            return self.0.poke(address, value);
        }
        self.0.pass(self.0.byte_costs.0);
        self.0.video.catch_up(self.0.now);
        self.0.video.write_memory(address, value);
        self.0.log(BusOperation::Write(address, &[value]));
    }

    /// After a write to a port. The bus log has not seen what was put in plain RAM, so it is given the
    /// memory of each DMA transfer as that begins.
    #[inline]
    pub fn log_new_transfers(&mut self) {
        let Pc { orders, fitting, sound, host, ram, now, .. } = self.0;
        let Some(fitting) = fitting.as_mut().filter(|_| orders.bus_log) else { return };
        for (range, logged) in sound.watched().iter().zip(&mut fitting.logged) {
            let bytes = ram.get(range.start as usize..range.end as usize).unwrap_or_default();
            if std::mem::replace(logged, range.clone()) != *range && !bytes.is_empty() {
                host.bus(*now, BusOperation::Write(range.start, bytes));
            }
        }
    }

    /// Whether each write is to be put down to an instruction, by [`Socket::set_writer`].
    #[inline]
    pub fn wants_writers(&self) -> bool {
        self.0.detail.instructions
    }

    /// Gives a number to the text of an instruction.
    pub fn name_instruction(&mut self, text: String) -> u32 {
        let instructions = &mut self.fitting().instructions;
        instructions.push(text);
        instructions.len() as u32 - 1
    }

    /// Says which instruction makes the writes that follow.
    pub fn set_writer(&mut self, number: u32) {
        self.fitting().writer = number;
    }

    /// Whether frames are being inspected.
    pub fn is_inspected(&self) -> bool {
        self.0.probe.is_some()
    }

    /// Takes the lines that an inspection has for the processor.
    pub fn describe(&mut self, lines: Vec<String>) {
        self.fitting().state = lines;
    }

    /// [`Pc::warn`], unless this run has had the same line.
    pub fn warn_once(&mut self, line: String) {
        self.0.warn_once(line);
    }

    fn fitting(&mut self) -> &mut Fitting {
        self.0.fitting.get_or_insert_default()
    }
}

impl Deref for Socket<'_> {
    type Target = Pc;

    fn deref(&self) -> &Pc {
        self.0
    }
}

impl DerefMut for Socket<'_> {
    fn deref_mut(&mut self) -> &mut Pc {
        self.0
    }
}
