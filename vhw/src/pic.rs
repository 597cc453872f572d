//! Two Intel 8259A interrupt controllers, the second cascaded into IR2 of the first, as in the AT.
//!
//! Follows the 8259A data sheet: ICW1-4, OCW1-3, edge and level triggering, fully nested and
//! special fully nested priority, rotation, automatic end-of-interrupt, special mask and poll.
//! A request must stay high until it is acknowledged. One that is gone by then is answered with
//! IR7, and sets no bit in the in-service register.
//!
//! Not emulated: MCS-80 mode, buffered mode, and other cascade wirings.

use crate::host::Unit;

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    struct Icw1: u8 {
        const IC4 = 0x01;
        const SNGL = 0x02;
        const LTIM = 0x08;
        const SELECT = 0x10;
    }

    #[derive(Clone, Copy)]
    struct Icw4: u8 {
        const AEOI = 0x02;
        const SFNM = 0x10;
    }

    #[derive(Clone, Copy)]
    struct Ocw3: u8 {
        const RIS = 0x01;
        const RR = 0x02;
        const P = 0x04;
        const SELECT = 0x08;
        const SMM = 0x20;
        const ESMM = 0x40;
    }
}

/// What the next write to the odd port is.
#[derive(Clone, Copy)]
enum Expect {
    Icw2,
    Icw3,
    Icw4,
    Ocw1,
}

const CASCADE: u8 = 2;
const SPURIOUS: u8 = 7;

#[derive(Clone)]
struct Pic {
    lines: u8,
    irr: u8,
    isr: u8,
    imr: u8,
    icw1: Icw1,
    /// From ICW2: the vector of IR0.
    base: u8,
    icw4: Icw4,
    expect: Expect,
    /// The level with the highest priority.
    first: u8,
    rotate_on_aeoi: bool,
    special_mask: bool,
    read_isr: bool,
    poll: bool,
}

impl Pic {
    /// As the BIOS leaves it.
    fn new(base: u8, imr: u8, lines: u8) -> Pic {
        Pic {
            lines,
            irr: 0,
            isr: 0,
            imr,
            icw1: Icw1::IC4,
            base,
            icw4: Icw4::empty(),
            expect: Expect::Ocw1,
            first: 0,
            rotate_on_aeoi: false,
            special_mask: false,
            read_isr: false,
            poll: false,
        }
    }

    fn set_lines(&mut self, lines: u8) {
        let level_triggered = self.icw1.contains(Icw1::LTIM);
        self.irr = if level_triggered { lines } else { (self.irr | !self.lines) & lines };
        self.lines = lines;
    }

    /// The priority of the most urgent level in `levels`: 0 is the highest, 8 means none.
    fn rank(&self, levels: u8) -> u8 {
        levels.rotate_right(self.first.into()).trailing_zeros() as u8
    }

    fn level(&self, rank: u8) -> u8 {
        (rank + self.first) & 7
    }

    fn in_service(&self) -> u8 {
        if self.special_mask { self.isr & !self.imr } else { self.isr }
    }

    /// The level that would be acknowledged now.
    fn pending(&self, held: u8) -> Option<u8> {
        let request = self.rank(self.irr & !self.imr & !held);
        let service = self.rank(self.in_service());
        let renests = self.icw4.contains(Icw4::SFNM) && self.level(request) == CASCADE;
        (request < service || (request < 8 && request == service && renests))
            .then(|| self.level(request))
    }

    fn acknowledge(&mut self, held: u8) -> Option<u8> {
        let level = self.pending(held)?;
        if !self.icw1.contains(Icw1::LTIM) {
            self.irr &= !(1 << level);
        }
        if !self.icw4.contains(Icw4::AEOI) {
            self.isr |= 1 << level;
        } else if self.rotate_on_aeoi {
            self.first = (level + 1) & 7;
        }
        Some(level)
    }

    fn read(&mut self, odd: bool) -> u8 {
        match (std::mem::take(&mut self.poll), odd, self.read_isr) {
            (true, ..) => self.acknowledge(0).map_or(0, |level| 0x80 | level),
            (_, true, _) => self.imr,
            (_, _, true) => self.isr,
            _ => self.irr,
        }
    }

    fn write_even(&mut self, value: u8) {
        let (icw1, ocw3) = (Icw1::from_bits_retain(value), Ocw3::from_bits_retain(value));
        if icw1.contains(Icw1::SELECT) {
            *self = Pic { icw1, expect: Expect::Icw2, ..Pic::new(self.base, 0, self.lines) };
            self.set_lines(self.lines);
        } else if ocw3.contains(Ocw3::SELECT) {
            self.poll = ocw3.contains(Ocw3::P);
            if ocw3.contains(Ocw3::RR) {
                self.read_isr = ocw3.contains(Ocw3::RIS);
            }
            if ocw3.contains(Ocw3::ESMM) {
                self.special_mask = ocw3.contains(Ocw3::SMM);
            }
        } else {
            self.ocw2(value);
        }
    }

    fn ocw2(&mut self, value: u8) {
        let (rotate, specific, eoi) = (value & 0x80 != 0, value & 0x40 != 0, value & 0x20 != 0);
        let serving = self.rank(self.in_service());
        let level = match (specific, eoi) {
            (true, _) => value & 7,
            (false, true) if serving < 8 => self.level(serving),
            (false, true) => return,
            (false, false) => return self.rotate_on_aeoi = rotate,
        };
        if eoi {
            self.isr &= !(1 << level);
        }
        if rotate {
            self.first = (level + 1) & 7;
        }
    }

    fn write_odd(&mut self, value: u8) {
        let after_icw3 = if self.icw1.contains(Icw1::IC4) { Expect::Icw4 } else { Expect::Ocw1 };
        if let Expect::Icw2 = self.expect {
            self.base = value & !7;
        }
        self.expect = match self.expect {
            Expect::Icw2 if !self.icw1.contains(Icw1::SNGL) => Expect::Icw3,
            Expect::Icw2 | Expect::Icw3 => after_icw3,
            Expect::Icw4 => {
                self.icw4 = Icw4::from_bits_truncate(value);
                Expect::Ocw1
            }
            Expect::Ocw1 => {
                self.imr = value;
                Expect::Ocw1
            }
        };
    }
}

/// The pair, at 20h and A0h. Sets of lines have a bit for each of IRQ 0 to 15.
#[derive(Clone)]
pub(crate) struct Pics {
    master: Pic,
    slave: Pic,
    lines: u16,
    held: u16,
}

impl Pics {
    /// As the BIOS leaves them: the timer, the keyboard and the cascade unmasked, and the
    /// timer's output high.
    pub fn new() -> Pics {
        Pics { master: Pic::new(0x08, 0xF8, 1), slave: Pic::new(0x70, 0xFF, 0), lines: 1, held: 0 }
    }

    /// Sets the level of every line. The bus's IRQ 2 pin is wired to IRQ 9.
    pub fn set_lines(&mut self, lines: u16) {
        self.lines = lines & !(1 << CASCADE) | (lines & 1 << CASCADE) << 7;
        self.cascade();
    }

    /// Keeps lines from being acknowledged, unseen by the program. Returns the former set.
    pub fn hold(&mut self, held: u16) -> u16 {
        let former = std::mem::replace(&mut self.held, held);
        self.cascade();
        former
    }

    pub fn held(&self) -> u16 {
        self.held
    }

    fn cascade(&mut self) {
        let [low, high] = self.lines.to_le_bytes();
        self.slave.set_lines(high);
        let request = self.slave.pending((self.held >> 8) as u8).is_some();
        self.master.set_lines(low | u8::from(request) << CASCADE);
    }

    /// The INT output.
    #[inline]
    pub fn requesting(&self) -> bool {
        self.master.pending(self.held as u8).is_some()
    }

    /// An interrupt-acknowledge cycle: the IRQ to be served.
    pub fn acknowledge(&mut self) -> u8 {
        let mut irq = self.master.acknowledge(self.held as u8).unwrap_or(SPURIOUS);
        if irq == CASCADE {
            irq = 8 + self.slave.acknowledge((self.held >> 8) as u8).unwrap_or(SPURIOUS);
            // The slave's INT falls during acknowledge, so a further request is a new edge.
            self.master.set_lines(self.lines as u8);
        }
        self.cascade();
        irq
    }

    /// The vector that the controllers give for a line.
    pub fn vector(&self, irq: u8) -> u8 {
        (if irq < 8 { self.master.base } else { self.slave.base }) | irq & 7
    }

    pub fn is_in_service(&self, irq: u8) -> bool {
        u16::from_le_bytes([self.master.isr, self.slave.isr]) >> irq & 1 == 1
    }

    fn chip(&mut self, port: u16) -> &mut Pic {
        if port & 0x80 == 0 { &mut self.master } else { &mut self.slave }
    }

    pub fn read(&mut self, port: u16) -> u8 {
        let value = self.chip(port).read(port & 1 == 1);
        self.cascade();
        value
    }

    pub fn write(&mut self, port: u16, value: u8) {
        match port & 1 {
            0 => self.chip(port).write_even(value),
            _ => self.chip(port).write_odd(value),
        }
        self.cascade();
    }

    pub fn inspect(&self) -> Unit {
        let both =
            |field: fn(&Pic) -> u8| u16::from_le_bytes([field(&self.master), field(&self.slave)]);
        let (imr, irr, isr) = (both(|pic| pic.imr), both(|pic| pic.irr), both(|pic| pic.isr));
        Unit::new("8259s", &[], &[format!("IMR {imr:04X}h, IRR {irr:04X}h, ISR {isr:04X}h")])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn taken(pics: &mut Pics) -> Option<u8> {
        pics.requesting().then(|| pics.acknowledge())
    }

    fn unmasked() -> Pics {
        let mut pics = Pics::new();
        pics.set_lines(0);
        pics.write(0x21, 0);
        pics.write(0xA1, 0);
        pics
    }

    fn initialised(icw1: u8, icw4: u8) -> Pics {
        let mut pics = unmasked();
        pics.write(0x20, icw1);
        [8, 4, icw4].into_iter().for_each(|word| pics.write(0x21, word));
        pics
    }

    #[test]
    fn a_lower_level_waits_for_end_of_interrupt_and_a_higher_one_nests() {
        let mut pics = unmasked();
        pics.set_lines(0b10_1000);
        assert_eq!(taken(&mut pics), Some(3));
        assert_eq!(taken(&mut pics), None);
        pics.set_lines(0b10_1001);
        assert_eq!(taken(&mut pics), Some(0));
        pics.write(0x20, 0x20);
        assert_eq!(taken(&mut pics), None);
        pics.write(0x20, 0x20);
        assert_eq!(taken(&mut pics), Some(5));
    }

    #[test]
    fn the_slave_ranks_between_irq_1_and_irq_3_and_needs_both_eois() {
        let mut pics = unmasked();
        pics.set_lines(1 << 3 | 1 << 10 | 1 << 12);
        assert_eq!(taken(&mut pics), Some(10));
        pics.write(0xA0, 0x20);
        assert_eq!(taken(&mut pics), None);
        pics.write(0x20, 0x20);
        assert_eq!(taken(&mut pics), Some(12));
    }

    #[test]
    fn irq_2_arrives_as_irq_9() {
        let mut pics = unmasked();
        pics.set_lines(1 << 2);
        assert_eq!(taken(&mut pics), Some(9));
    }

    #[test]
    fn a_request_that_falls_is_forgotten() {
        let mut pics = unmasked();
        pics.set_lines(1 << 4);
        pics.set_lines(0);
        assert!(!pics.requesting());
    }

    #[test]
    fn a_level_triggered_line_interrupts_again_and_an_edge_triggered_one_does_not() {
        for (icw1, again) in [(0x19, Some(4)), (0x11, None)] {
            let mut pics = initialised(icw1, 1);
            pics.set_lines(1 << 4);
            assert_eq!(taken(&mut pics), Some(4));
            pics.write(0x20, 0x20);
            assert_eq!(taken(&mut pics), again);
        }
    }

    #[test]
    fn automatic_eoi_leaves_nothing_in_service() {
        let mut pics = initialised(0x11, 3);
        pics.set_lines(0b11_0000);
        assert_eq!((taken(&mut pics), taken(&mut pics)), (Some(4), Some(5)));
    }

    #[test]
    fn set_priority_makes_the_next_level_the_highest() {
        let mut pics = unmasked();
        pics.write(0x20, 0xC4);
        pics.set_lines(0b101_0001);
        assert_eq!(taken(&mut pics), Some(6));
    }

    #[test]
    fn special_mask_lets_lower_levels_through() {
        let mut pics = unmasked();
        pics.set_lines(0b10_1000);
        taken(&mut pics);
        pics.write(0x21, 0b1000);
        assert!(!pics.requesting());
        pics.write(0x20, 0x68);
        assert_eq!(taken(&mut pics), Some(5));
    }

    #[test]
    fn a_request_that_is_gone_is_answered_with_ir7_and_nothing_in_service() {
        let mut pics = unmasked();
        assert_eq!((pics.acknowledge(), pics.is_in_service(7)), (7, false));
        pics.set_lines(1 << 7);
        assert_eq!((pics.acknowledge(), pics.is_in_service(7)), (7, true));
    }

    #[test]
    fn rotation_on_end_of_interrupt_puts_the_served_level_last() {
        let mut pics = unmasked();
        pics.set_lines(0b1000);
        pics.acknowledge();
        pics.write(0x20, 0xA0);
        pics.set_lines(0b100_0010);
        assert_eq!(pics.acknowledge(), 6);
    }

    #[test]
    fn a_specific_end_of_interrupt_clears_only_its_level() {
        let mut pics = unmasked();
        for lines in [0b10_0000, 0b10_1000] {
            pics.set_lines(lines);
            pics.acknowledge();
        }
        pics.write(0x20, 0x65);
        pics.write(0x20, 0x0B);
        assert_eq!(pics.read(0x20), 0b1000);
    }

    #[test]
    fn a_poll_acknowledges_the_most_urgent_request() {
        let mut pics = unmasked();
        pics.set_lines(0b101_0000);
        pics.write(0x20, 0x0C);
        assert_eq!((pics.read(0x20), pics.read(0x20)), (0x84, 0b100_0000));
    }
}
