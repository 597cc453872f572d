//! The A20 gate, the 8259s' vectors, the joysticks, the ROM and the rest of the BIOS.

use crate::*;

fn wraps(pc: &mut Pc) -> bool {
    pc.poke(0x600, 0);
    pc.poke(0x10_0600, 1);
    pc.peek(0x600) == 1
}

#[test]
fn every_way_of_working_a20_closes_and_opens_it() {
    let ways: [fn(&mut Pc, u8); 4] = [
        |pc, open| pc.outb(0x92, 2 * open),
        |pc, open| pc.outb(0x64, 0xDD + 2 * open),
        |pc, open| _ = int(pc, 0x15, [0x2400 + u16::from(open), 0, 0, 0]),
        |pc, open| {
            pc.outb(0x64, 0xD1);
            pc.outb(0x60, 0xDD + 2 * open);
        },
    ];
    let mut pc = machine();
    pc.cli();
    assert!(!wraps(&mut pc));
    for (way, open) in ways.into_iter().flat_map(|way| [(way, 0), (way, 1)]) {
        way(&mut pc, open);
        pc.outb(0x64, 0xD0);
        assert_eq!(
            (wraps(&mut pc), pc.inb(0x92), pc.inb(0x60) & 2),
            (open == 0, 2 * open, 2 * open)
        );
    }
    assert_eq!(pc.messages(), [""; 0]);
}

#[test]
fn a_block_wraps_at_the_megabyte_while_a20_is_closed() {
    let mut pc = machine();
    pc.outb(0x92, 0);
    pc.write(0x2F_FFFF, &[1, 2]);
    pc.outb(0x92, 2);
    assert_eq!((bytes(&mut pc, 0x2F_FFFF), pc.peek(0x20_0000)), ([1, 0], 2));
}

#[test]
fn a_reset_is_reported() {
    for (port, value) in [(0x64, 0xFE), (0x92, 3)] {
        let mut pc = machine();
        pc.outb(port, value);
        assert_eq!(pc.messages(), ["resetting the processor is not emulated"]);
    }
}

#[test]
fn icw2_moves_the_vectors() {
    let mut pc = machine();
    assert_eq!([0, 7, 8, 2].map(|irq| pc.interrupt_vector(irq)), [0x08, 0x0F, 0x70, 0x71]);
    pc.outb(0x20, 0x11);
    [0x23, 4, 1].into_iter().for_each(|word| pc.outb(0x21, word));
    assert_eq!([0, 7, 8].map(|irq| pc.interrupt_vector(irq)), [0x20, 0x27, 0x70]);
}

#[test]
fn masking_a_request_as_it_arrives_makes_a_spurious_irq_7() {
    let mut pc = machine();
    let in_service = |pc: &mut Pc| {
        pc.outb(0x20, 0x0B);
        pc.inb(0x20)
    };
    let hook = watch(&mut pc, 7, in_service);
    pc.key(Key::A, true);
    pc.outb(0x21, 0xFF);
    assert_eq!((pc.unhook(hook).seen, pc.peek_key()), (vec![0], None));
}

#[test]
fn the_second_stick_has_the_upper_axes_and_buttons() {
    let mut pc = machine();
    pc.input(0, Input::Joystick { x: i8::MIN, y: i8::MAX, buttons: Input::SECOND_STICK | 2 });
    pc.outb(0x201, 0);
    let reads = [0, 100, 1100].map(|wait| {
        pc.delay(wait * MICROSECOND);
        pc.inb(0x201)
    });
    assert_eq!(reads, [0x7F, 0x7B, 0x73]);
    let r = int(&mut pc, 0x15, [0x8400, 0, 0, 1]);
    assert_eq!([r.ax, r.bx, r.cx, r.dx], [0, 0, 3, 167]);
}

#[test]
fn the_data_area_is_an_ats() {
    let mut pc = machine();
    let words = [0x400, 0x402, 0x404, 0x410, 0x413, 0x463, 0x480, 0x482].map(|at| pc.peek_word(at));
    assert_eq!(words, [0x3F8, 0x2F8, 0, 0x1426, 640, 0x3D4, 0x1E, 0x3E]);
    assert_eq!(
        [0x465, 0x487, 0x488, 0x489, 0x496].map(|at| pc.peek(at)),
        [0x29, 0x60, 0xF9, 0x51, 0x10]
    );
    assert_eq!([0x11, 0x12].map(|number| int(&mut pc, number, [0; 4]).ax), [0x1426, 640]);
}

#[test]
fn the_roms_have_their_marks_and_cannot_be_written() {
    let mut pc = machine();
    pc.fill(0xC0000, 0x40000, 0);
    assert_eq!(
        bytes(&mut pc, 0xFFA6E + 8 * u32::from(b'T')),
        [0xFC, 0xB4, 0x30, 0x30, 0x30, 0x30, 0x78, 0]
    );
    assert_eq!(
        (pc.peek(0xFFFFE), pc.peek(0xD0000), bytes(&mut pc, 0xC001E)),
        (0xFC, 0xFF, *b"IBM")
    );
    let video: [u8; 0x8000] = bytes(&mut pc, 0xC0000);
    assert_eq!(
        (&video[..3], video.into_iter().fold(0, u8::wrapping_add)),
        (&[0x55, 0xAA, 0x40][..], 0)
    );
    let r = int(&mut pc, 0x15, [0xC000, 0, 0, 0]);
    assert_eq!(pc.peek(16 * u32::from(r.es) + u32::from(r.bx) + 2), 0xFC);
}

#[test]
fn int_15_waits_and_reaches_extended_memory() {
    let mut pc = machine();
    let start = pc.now();
    int(&mut pc, 0x15, [0x8600, 0, 0, 30_000]);
    assert_eq!(
        (pc.now() - start, int(&mut pc, 0x15, [0x8800, 0, 0, 0]).ax),
        (30 * MILLISECOND, 7168)
    );
    pc.outb(0x92, 0);
    pc.write(0x700, b"word");
    pc.write(0x612, &[0x00, 0x07, 0x00]);
    pc.write(0x61A, &[0x00, 0x00, 0x30]);
    let mut copy = registers([0x8700, 0, 2, 0]);
    copy.si = 0x600;
    pc.int(0x15, &mut copy);
    assert!(wraps(&mut pc));
    pc.outb(0x92, 2);
    assert_eq!(bytes(&mut pc, 0x30_0000), *b"word");
}

#[test]
fn int_14_sets_a_port_up_sends_receives_and_times_out() {
    use vhw::host::{Lines, Signal};
    let mut pc = machine();
    assert_eq!(int(&mut pc, 0x14, [0x00BA, 0, 0, 0]).ax, 0x6000);
    assert_eq!((pc.inb(0x3FB), int(&mut pc, 0x14, [0x0141, 0, 0, 0]).ax >> 15), (0x1A, 1));
    pc.input(0, Input::Serial(Signal::Lines(Lines::RTS | Lines::DTR)));
    pc.input(0, Input::Serial(Signal::Byte(b'B', None)));
    assert_eq!(int(&mut pc, 0x14, [0x0141, 0, 0, 0]).ax, 0x6041);
    assert_eq!([(); 2].map(|()| int(&mut pc, 0x14, [0x0200, 0, 0, 0]).ax), [0x0042, 0x8000]);
    let sent =
        |(_, signal)| matches!(signal, Signal::Byte(b'A', Some(format)) if format.divisor == 48);
    assert!(pc.take_sent().into_iter().any(sent));
}

#[test]
fn a_call_that_is_missing_warns_once_by_number() {
    let mut pc = machine();
    for _ in 0..2 {
        pc.set_mode(0x55);
        int(&mut pc, 0x10, [0xFE12, 0, 0, 0]);
        int(&mut pc, 0x10, [0x1200, 0x77, 0, 0]);
        int(&mut pc, 0x33, [0x4D, 0, 0, 0]);
        let disk = int(&mut pc, 0x13, [0x0201, 0, 0, 0]);
        assert_eq!((disk.ax, disk.carry), (0x8601, true));
    }
    let calls = ["10h AX=0055h", "10h AH=FEh", "10h AH=12h BL=77h", "33h AX=004Dh", "13h AH=02h"];
    assert_eq!(pc.messages(), calls.map(|call| format!("this machine's BIOS has no INT {call}")));
}

#[test]
fn no_call_panics_whatever_its_registers_and_the_data_area_hold() {
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let adapter =
            *rng.pick(&[Adapter::Ega, Adapter::Vga, Adapter::Svga, Adapter::Svga]).unwrap();
        let mut pc = Rig::new(Spec::new(adapter, Bus::Instant));
        pc.set_mode(*rng.pick(&[3, 4, 7, 0x10, 0x13, 0x64, 0x70]).unwrap());
        for _ in 0..200 {
            let mut word = || rng.next_u64() as u16 >> rng.below(16);
            let mut r = registers([word() & 0x3F, word(), word(), word()]);
            [r.si, r.di, r.bp, r.es] = [word(), word(), word(), word()];
            let (number, function) = match rng.below(12) {
                0..=4 => (0x10, 1 + rng.below(0x1C) as u16),
                5 => (0x10, 0x4F),
                6 => (0x15, *rng.pick(&[0x24, 0x83, 0x84, 0x87]).unwrap()),
                7 => (0x16, *rng.pick(&[1, 3, 5, 0x11, 0x12]).unwrap()),
                8 => (0x1A, rng.below(8) as u16),
                _ => (0x33, 0),
            };
            if number == 0x10 && matches!(function, 0x09 | 0x0A | 0x10 | 0x13) {
                r.cx &= 0xFF;
            }
            r.ax |= function << 8;
            pc.int(number, &mut r);
            let [x, y] = [(); 2].map(|()| rng.next_u64() as u16 >> rng.below(16));
            pc.input(0, Input::Mouse { x, y, buttons: x as u8 });
            pc.key(*rng.pick(&Key::ALL).unwrap(), rng.chance(1, 2));
            if seed % 3 == 0 {
                pc.poke(0x400 + rng.below(0xB0), rng.next_u64() as u8);
            }
        }
        pc.set_mode(3);
        assert_eq!(int(&mut pc, 0x10, [0x0F00, 0, 0, 0]).ax, 0x5003);
    }
}
