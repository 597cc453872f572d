//! The classic fire in mode 13h: a palette, a buffer, and one copy in each retrace.

use vhw::{Adapter, Bus, Failure, Pc, Program, Rng, Spec};

pub(crate) static FIRE: Program = Program::new("fire", |_| Spec::new(Adapter::Vga, Bus::Pci), burn);

const WIDTH: usize = 320;
const SCREEN: usize = WIDTH * 200;

fn burn(pc: &mut Pc) -> Result<(), Failure> {
    pc.set_mode(0x13);
    pc.outb(0x3C8, 0);
    for heat in 0..=255u8 {
        // Red rises first, then green, then blue.
        for start in [0, 56, 120] {
            pc.outb(0x3C9, heat.saturating_sub(start).min(63));
        }
    }
    // The coals lie in three rows below the screen.
    let (mut heat, mut rng) = (vec![0u8; SCREEN + 3 * WIDTH], Rng::new(pc.seed()));
    while pc.peek_key().is_none() {
        for coal in heat[SCREEN..].chunks_mut(8) {
            coal.fill(if rng.chance(1, 2) { 255 } else { 40 });
        }
        for at in 0..SCREEN {
            let below = [WIDTH - 1, WIDTH, WIDTH + 1, 2 * WIDTH].map(|on| u32::from(heat[at + on]));
            heat[at] = (below.iter().sum::<u32>() / 4).saturating_sub(rng.below(3)) as u8;
        }
        pc.wait_port(0x3DA, 8, 0);
        pc.wait_port(0x3DA, 8, 8);
        pc.write(0xA0000, &heat[..SCREEN]);
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    vhw_host::main(&FIRE)
}
