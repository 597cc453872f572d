//! What an inspection says of a program whose doings are known.

use std::cell::RefCell;
use std::rc::Rc;
use vhw::host::{Activity, BeamMap, Frame, Host, Inspection, MemoryDisk, Orders};
use vhw::{Adapter, Boot, Bus, MICROSECOND, Nanos, Pc, Rng, Spec};

struct Keeper(Rc<RefCell<Inspection>>);

impl Host for Keeper {
    fn frame(&mut self, frame: Frame) {
        *self.0.borrow_mut() = frame.inspection.unwrap().clone();
    }

    fn poll(&mut self, _now: Nanos, orders: &mut Orders) {
        orders.detail.inspect = true;
    }
}

fn inspect(adapter: Adapter, program: impl FnOnce(&mut Pc)) -> Inspection {
    let (last, disk) = (Rc::<RefCell<Inspection>>::default(), Box::new(MemoryDisk::default()));
    let spec = Spec::new(adapter, Bus::Isa);
    Pc::new(spec, Boot::default(), &[], Box::new(Keeper(last.clone())), disk).run(program);
    last.take()
}

fn retrace(pc: &mut Pc) {
    pc.wait_port(0x3DA, 8, 0);
    pc.wait_port(0x3DA, 8, 8);
}

#[test]
fn memory_is_whole_and_the_visible_page_and_the_split_are_marked() {
    let seen = inspect(Adapter::Vga, |pc| {
        pc.set_mode(0x0D);
        pc.poke(0xA0000 + 1000 * 40, 0x80);
        // Start at row 200, and split after scan line 299.
        for register in [0x1F0C, 0x400D, 0x2B18, 0x1F07, 0x8009] {
            pc.outw(0x3D4, register);
        }
        (0..3).for_each(|_| retrace(pc));
    });
    let memory = seen.memory;
    assert_eq!((memory.width, memory.pixels.len()), (320, 320 * (65_536 / 40)));
    assert_eq!(memory.pixels[1000 * 320..][..2], [0xFFFFFF, 0]);
    assert_eq!(memory.visible, [[0..320, 200..350], [0..320, 0..50]]);
    assert_eq!((seen.palette.len(), seen.palette[1]), (16, 0x0000AA));
    assert_eq!(seen.units[0].meaning[0], "320x200, 16 colours, 70.086 Hz");
}

#[test]
fn a_write_is_marked_where_the_beam_was() {
    let seen = inspect(Adapter::Vga, |pc| {
        pc.set_mode(0x13);
        pc.cli();
        (0..2).for_each(|_| retrace(pc));
        // Retrace begins at line 412 of 449, and a line takes 31.778 µs: this is 100.5 lines down.
        pc.delay(4368 * MICROSECOND);
        pc.outb(0x3C8, 0);
        pc.fill(0xA0000, 127, 1);
        retrace(pc);
    });
    let cells = |kind| (0..).zip(&seen.beam.cells).filter(move |(_, it)| it.contains(kind));
    let at: Vec<usize> = cells(Activity::PALETTE).map(|(at, _)| at).collect();
    assert_eq!((at.len(), at[0] / BeamMap::COLUMNS, at[0] % BeamMap::COLUMNS / 20), (1, 100, 2));
    // 127 bytes on ISA take two lines.
    assert!(cells(Activity::VIDEO_MEMORY).count().abs_diff(2 * BeamMap::COLUMNS) <= 3);
    assert_eq!((seen.beam.display, seen.beam.retrace.clone()), ([80, 400], 412..414));
}

#[test]
fn interrupts_voices_and_serial_bytes_are_counted() {
    let seen = inspect(Adapter::Vga, |pc| {
        pc.set_mode(0x13);
        // The timer at 1 kHz, and the OPL's A at 440 Hz.
        let writes = [(0x43, 0x34), (0x40, 0xA9), (0x40, 4), (0x388, 0xA0), (0x389, 0x45)];
        writes.iter().chain(&[(0x388, 0xB0), (0x389, 0x32)]).for_each(|w| pc.outb(w.0, w.1));
        (0..2).for_each(|_| retrace(pc));
        pc.outb(0x3F8, b'x');
        retrace(pc);
    });
    assert!((14..=15).contains(&seen.interrupts[0]), "{:?}", seen.interrupts);
    assert_eq!((seen.voices[0].name.as_str(), seen.voices[0].detail.as_str()), ("OPL 0", "440 Hz"));
    assert_eq!(seen.serial, [(true, b'x')]);
}

#[test]
fn no_state_of_the_video_registers_panics_an_inspection() {
    for seed in 0..45 {
        let adapter = [Adapter::Ega, Adapter::Vga, Adapter::Svga][seed as usize % 3];
        let seen = inspect(adapter, |pc| {
            let mut rng = Rng::new(seed);
            pc.set_mode([0x03, 0x0D, 0x10, 0x13][seed as usize % 4]);
            for _ in 0..8 {
                for _ in 0..12 {
                    let [port, index, value, ..] = rng.next_u64().to_le_bytes();
                    let (port, indices) = [(0x3D4, 0x33), (0x3D4, 0x19), (0x3C4, 5), (0x3CE, 9)]
                        [usize::from(port % 4)];
                    pc.outw(port, u16::from_le_bytes([index % indices, value]));
                    pc.fill(0xA0000, 99, value);
                }
                pc.delay(20_000 * MICROSECOND);
            }
        });
        assert!(!seen.memory.pixels.is_empty());
    }
}
