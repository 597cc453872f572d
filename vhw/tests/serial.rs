//! The 16550A, as a program and the far end of its cable see it. Values are the data sheet's.

use vhw::host::{Format, Input, Lines, Rig, Signal};
use vhw::{Adapter, Bus, MICROSECOND, MILLISECOND, Nanos, Pc, Rng, SECOND, Slot, Spec};

const DATA: u16 = 0x3F8;
const IER: u16 = 0x3F9;
const IIR: u16 = 0x3FA;
const FCR: u16 = 0x3FA;
const LCR: u16 = 0x3FB;
const MCR: u16 = 0x3FC;
const LSR: u16 = 0x3FD;
const MSR: u16 = 0x3FE;

const N81: Format = Format { divisor: 12, frame: 0x03 };
/// Ten bits at 9600 baud.
const CHARACTER: Nanos = 1_041_667;

fn set_format(pc: &mut Pc, format: Format) {
    pc.outb(LCR, 0x80);
    pc.outw(DATA, format.divisor);
    pc.outb(LCR, format.frame);
}

fn machine(format: Format, fifo_control: u8) -> Rig {
    let mut pc = Rig::new(Spec::new(Adapter::Vga, Bus::Instant));
    set_format(&mut pc, format);
    pc.outb(FCR, fifo_control);
    pc.take_sent();
    pc
}

fn arrive(pc: &mut Rig, signal: Signal) {
    pc.input(0, Input::Serial(signal));
}

/// Each waiting byte, with the error bits that LSR shows for it.
fn drain(pc: &mut Pc) -> Vec<(u8, u8)> {
    let next =
        || Some(pc.inb(LSR)).filter(|lsr| lsr & 1 != 0).map(|lsr| (pc.inb(DATA), lsr & 0x1E));
    std::iter::from_fn(next).collect()
}

fn hear(own: Format, sender: Format, bytes: &[u8]) -> Vec<(u8, u8)> {
    let mut pc = machine(own, 1);
    bytes.iter().for_each(|&byte| arrive(&mut pc, Signal::Byte(byte, Some(sender))));
    pc.delay(50 * MILLISECOND);
    drain(&mut pc)
}

#[test]
fn characters_leave_back_to_back_at_their_true_length() {
    for (divisor, frame, half_bits) in
        [(1, 0x03, 20), (48, 0x1E, 22), (384, 0x04, 15), (0, 0x0F, 24)]
    {
        let mut pc = machine(Format { divisor, frame }, 1);
        (0..11).for_each(|byte| pc.outb(DATA, byte));
        pc.wait_port(LSR, 0x40, 0x40);
        let sent = pc.take_sent();
        let divisor = if divisor == 0 { 65_536 } else { u64::from(divisor) };
        assert!(
            (sent[10].0 - sent[0].0).abs_diff(10 * half_bits * divisor * SECOND / 230_400) <= 1
        );
    }
}

#[test]
fn every_format_carries_its_own_word_without_error() {
    for frame in 0..0x40 {
        let (format, mask) = (Format { divisor: 3, frame }, 0xFF >> (3 - (frame & 3)));
        let bytes = [0x00, 0xFF, 0xA5, 0x01, 0x80];
        assert_eq!(hear(format, format, &bytes), bytes.map(|byte| (byte & mask, 0)), "{frame:x}");
    }
}

#[test]
fn parity_bit_follows_the_line_control_register() {
    // A receiver of eight plain bits sees the parity of seven as its top bit.
    for (frame, expected) in
        [(0x0A, [0x01, 0x83]), (0x1A, [0x81, 0x03]), (0x2A, [0x81, 0x83]), (0x3A, [1, 3])]
    {
        assert_eq!(hear(N81, Format { frame, ..N81 }, &[1, 3]), expected.map(|byte| (byte, 0)));
    }
    assert_eq!(hear(Format { frame: 0x1A, ..N81 }, N81, &[0x81, 0x01]), [(1, 0), (1, 0x04)]);
}

#[test]
fn unequal_speeds_give_garbage_and_framing_errors() {
    // At half speed each bit is seen twice: the start bit and 1, 0, 0, half of 0 make the first byte.
    assert_eq!(hear(N81, Format { divisor: 24, ..N81 }, &[0x01])[0], (0x06, 0x08));
    assert_eq!(hear(N81, Format { divisor: 48, ..N81 }, &[0x00]), [(0, 0x18)]);
    // At twelve times the speed, a whole character is shorter than the start bit.
    assert_eq!(hear(N81, Format { divisor: 1, ..N81 }, &[0x00]), [(0xFF, 0)]);
    assert_eq!(hear(N81, Format { divisor: 1, ..N81 }, &[0xFF]), []);
}

#[test]
fn speeds_within_three_percent_agree() {
    let (own, sender) = (Format { divisor: 100, ..N81 }, Format { divisor: 97, ..N81 });
    assert_eq!(hear(own, sender, &[0x55, 0x00, 0xC3]), [(0x55, 0), (0x00, 0), (0xC3, 0)]);
}

#[test]
fn a_burst_is_paced_at_the_baud_rate_and_lines_keep_their_place() {
    let mut pc = machine(N81, 0);
    (0..=255).for_each(|byte| arrive(&mut pc, Signal::Byte(byte, None)));
    arrive(&mut pc, Signal::Lines(Lines::DTR));
    let start = pc.now();
    for byte in 0..=255 {
        assert_eq!(pc.inb(MSR), 0);
        pc.wait_port(LSR, 1, 1);
        assert_eq!(drain(&mut pc), [(byte, 0)]);
    }
    assert!((pc.now() - start).abs_diff(256 * CHARACTER - CHARACTER / 20) < 10 * MICROSECOND);
    assert_eq!(pc.inb(MSR), 0xAA);
}

#[test]
fn overrun_loses_the_old_byte_without_the_fifo_and_the_new_with_it() {
    for (fifo_control, kept) in [(0, 17..18), (1, 0..16)] {
        let mut pc = machine(N81, fifo_control);
        (0..18).for_each(|byte| arrive(&mut pc, Signal::Byte(byte, None)));
        pc.delay(19 * CHARACTER);
        assert_eq!(pc.inb(LSR), 0x63);
        assert_eq!(drain(&mut pc), kept.map(|byte| (byte, 0)).collect::<Vec<_>>());
    }
}

#[test]
fn break_gives_one_zero_and_its_error_waits_its_turn_in_the_fifo() {
    let mut pc = machine(N81, 1);
    let signals =
        [Signal::Byte(7, None), Signal::Lines(Lines::BREAK), Signal::Lines(Lines::empty())];
    signals.into_iter().chain([Signal::Byte(8, None)]).for_each(|signal| arrive(&mut pc, signal));
    pc.delay(10 * CHARACTER);
    assert_eq!(pc.inb(LSR), 0xE1);
    assert_eq!(drain(&mut pc), [(7, 0), (0, 0x18), (8, 0)]);
    assert_eq!(pc.inb(LSR), 0x60);
}

#[test]
fn data_below_the_trigger_level_times_out_after_four_characters() {
    let mut pc = machine(N81, 0x41);
    pc.outb(IER, 1);
    (0..3).for_each(|byte| arrive(&mut pc, Signal::Byte(byte, None)));
    let start = pc.now();
    pc.wait_port(IIR, 1, 0);
    assert!((pc.now() - start).abs_diff(7 * CHARACTER - CHARACTER / 20) < 10 * MICROSECOND);
    assert_eq!(pc.inb(IIR), 0xCC);
    pc.inb(DATA);
    assert_eq!(pc.inb(IIR), 0xC1);
    (0..2).for_each(|byte| arrive(&mut pc, Signal::Byte(byte, None)));
    pc.delay(2 * CHARACTER);
    assert_eq!(pc.inb(IIR), 0xC4);
}

#[test]
fn interrupts_are_named_in_order_of_priority() {
    let mut pc = machine(N81, 0);
    pc.outb(IER, 0x0F);
    arrive(&mut pc, Signal::Lines(Lines::RTS));
    (0..2).for_each(|byte| arrive(&mut pc, Signal::Byte(byte, None)));
    pc.delay(3 * CHARACTER);
    for (cause, cure) in [(0x06, LSR), (0x04, DATA), (0x02, IER), (0x00, MSR), (0x01, IER)] {
        assert_eq!(pc.inb(IIR), cause);
        pc.inb(cure);
    }
}

#[test]
fn out2_connects_the_interrupt_of_a_port_anywhere() {
    let mut spec = Spec::new(Adapter::Vga, Bus::Instant);
    spec.cable = Slot { base: 0x2E8, irq: 11 };
    let mut pc = Rig::new(spec);
    pc.outb(0x2E9, 0x02);
    assert_eq!(pc.inb(0xA0) & 0x08, 0);
    pc.outb(0x2EC, 0x08);
    assert_eq!(pc.inb(0xA0) & 0x08, 0x08);
}

#[test]
fn loopback_cuts_the_cable_off_both_ways() {
    let mut pc = machine(N81, 1);
    pc.outb(MCR, 0x03);
    pc.outb(MCR, 0x13);
    pc.outb(DATA, 0x42);
    arrive(&mut pc, Signal::Byte(0x99, None));
    pc.delay(3 * CHARACTER);
    assert_eq!((drain(&mut pc), pc.inb(MSR)), (vec![(0x42, 0)], 0x33));
    let sent: Vec<Signal> = pc.take_sent().into_iter().map(|sent| sent.1).collect();
    assert_eq!(sent, [Lines::RTS | Lines::DTR, Lines::empty()].map(Signal::Lines));
}

#[test]
fn a_new_format_is_announced_once_it_is_whole() {
    let mut pc = machine(N81, 0);
    set_format(&mut pc, Format { divisor: 384, frame: 0x1A });
    let sent: Vec<Signal> = pc.take_sent().into_iter().map(|sent| sent.1).collect();
    assert_eq!(sent, [Signal::Format(Format { divisor: 384, frame: 0x1A })]);
}

#[test]
fn no_traffic_panics_it_and_a_skipping_wait_equals_a_polling_loop() {
    let run = |seed, skipping: bool| {
        let (mut rng, mut pc, mut seen) = (Rng::new(seed), machine(N81, 0), Vec::new());
        for _ in 0..400 {
            let (port, byte) = (DATA + rng.below(8) as u16, rng.next_u64() as u8);
            let format = Format { divisor: rng.below(20) as u16, frame: rng.next_u64() as u8 };
            match rng.below(12) {
                0..3 => pc.outb(port, byte),
                3 => pc.outb(DATA, byte),
                4 => set_format(&mut pc, format),
                5 => arrive(&mut pc, Signal::Byte(byte, None)),
                6 => arrive(&mut pc, Signal::Byte(byte, Some(format))),
                7 => arrive(&mut pc, Signal::Lines(Lines::from_bits_truncate(byte))),
                8 | 9 => seen.push(u64::from(pc.inb(port))),
                _ => {
                    let (mask, deadline) = (1 << rng.below(8), pc.now() + 400 * MICROSECOND);
                    if skipping {
                        pc.poll_port(port, mask, byte & mask, 400 * MICROSECOND);
                    } else {
                        while pc.inb(port) & mask != byte & mask && pc.now() < deadline {}
                    }
                    seen.push(pc.now());
                }
            }
        }
        (seen, pc.take_sent())
    };
    for seed in 0..60 {
        assert!(run(seed, true) == run(seed, false), "seed {seed}");
    }
}
