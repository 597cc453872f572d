//! Copper bars. The screen is all colour 0, and that colour changes in each horizontal blank.

use vhw::{Adapter, Bus, Failure, Pc, Program, Spec};

pub(crate) static COPPER: Program =
    Program::new("copper", |_| Spec::new(Adapter::Vga, Bus::Isa), race);

const LINES: i32 = 480;
/// Each bar's share of red, green and blue, in quarters.
const BARS: [[i32; 3]; 5] = [[4, 0, 1], [4, 3, 0], [0, 4, 1], [0, 3, 4], [3, 1, 4]];

fn colour(frame: i32, line: i32) -> [u8; 3] {
    let bar = |(number, tint): (i32, [i32; 3])| {
        // Each bounces on a parabola, a little behind the one before.
        let time = (frame + 9 * number) % 160 - 80;
        let distance = (line - 40 - time * time / 16).abs();
        (distance < 21)
            .then(|| tint.map(|share| ((63 - distance * distance / 7) * share / 4) as u8))
    };
    (0..).zip(BARS).find_map(bar).unwrap_or([0, 0, (line / 24) as u8])
}

fn race(pc: &mut Pc) -> Result<(), Failure> {
    pc.set_mode(0x12);
    let mut frame = 0;
    while pc.peek_key().is_none() {
        pc.wait_port(0x3DA, 8, 8);
        pc.cli(); // an interrupt would cost a line
        for line in 0..LINES {
            pc.outb(0x3C8, 0);
            colour(frame, line).into_iter().for_each(|level| pc.outb(0x3C9, level));
            pc.wait_port(0x3DA, 1, 0); // the line begins
            pc.wait_port(0x3DA, 1, 1); // and ends
        }
        pc.sti();
        frame = (frame + 1) % 160;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    vhw_host::main(&COPPER)
}
