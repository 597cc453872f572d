use vhw::{Adapter, Bus, Failure, Pc, Program, Spec};

static TRAIL: Program = Program::new("trail", |_| Spec::new(Adapter::Vga, Bus::Isa), trail);

fn trail(pc: &mut Pc) -> Result<(), Failure> {
    let (mut at, mut step) = (32_160, 1);
    pc.set_mode(0x13);
    loop {
        pc.wait_port(0x3DA, 8, 0);
        pc.wait_port(0x3DA, 8, 8);
        let typed = pc.peek_key().map(|_| pc.read_key().scan);
        typed.inspect(|&scan| pc.outb(0x3F8, scan));
        step = match typed.or_else(|| (pc.inb(0x3FD) & 1 != 0).then(|| pc.inb(0x3F8))) {
            Some(0x01) => return Ok(()),
            Some(0x48) => -320,
            Some(0x50) => 320,
            Some(0x4B) => -1,
            Some(0x4D) => 1,
            _ => step,
        };
        at = (at + step + 64_000) % 64_000;
        pc.poke(0xA0000 + at as u32, 14);
    }
}

fn main() -> std::process::ExitCode {
    #[cfg(target_family = "wasm")]
    use vhw_web as vhw_host;
    vhw_host::main(&TRAIL)
}

#[test]
fn the_trail_turns() {
    let keys = "40 tap up\n70 tap left";
    vhw_host::testing::Scenario::new(&TRAIL).keys(keys).assert_golden(120, "turns.vht");
}
