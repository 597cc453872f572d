//! A stranger's DOS program, run for a few frames.

use vhw::host::{Frame, Host, MemoryDisk, Orders};
use vhw::{Boot, Nanos, Pc};
use vhw_dos::PROGRAM;

struct Brief(u32);

impl Host for Brief {
    fn frame(&mut self, _: Frame) {
        self.0 += 1;
    }

    fn poll(&mut self, _: Nanos, orders: &mut Orders) {
        orders.detail = vhw::host::Detail::NONE;
        orders.stop = self.0 >= 4;
    }
}

fn run(name: &str, contents: &[u8]) {
    let (disk, mut boot) = (MemoryDisk::default(), Boot::default());
    disk.put(name, contents);
    disk.put("D/F", "file");
    boot.args = vhw_dos::arguments(300, name, &[]);
    Pc::new((PROGRAM.machine)(&boot), boot, &[], Box::new(Brief(0)), Box::new(disk))
        .run(PROGRAM.main);
}

/// As a COM or EXE file, or after an `@` as a batch file.
pub fn program(bytes: &[u8]) {
    run(if bytes.starts_with(b"@") { "P.BAT" } else { "P.EXE" }, bytes);
}

/// Each sixteen bytes are the registers of a call, and choose whom it is to. They also lie at 4000h,
/// among some names, for the calls to point at.
pub fn calls(bytes: &[u8]) {
    // mov ax, 4310h; int 2Fh; mov [0], bx; mov [2], es
    let mut code = b"\xB8\x10\x43\xCD\x2F\x89\x1E\0\0\x8C\x06\x02\0".to_vec();
    for call in bytes.as_chunks::<16>().0.iter().take(200) {
        // push cs; pop ds; push cs; pop es
        code.extend([0x0E, 0x1F, 0x0E, 0x07]);
        for (number, (opcode, word)) in
            [0xB8, 0xBB, 0xB9, 0xBA, 0xBE, 0xBF].iter().zip(call.chunks(2)).enumerate()
        {
            let is_pointer = call[12] >> number & 1 != 0;
            code.extend([*opcode, word[0], if is_pointer { 0x40 } else { word[1] }]);
        }
        match call[13] % 16 {
            // call far [0]
            0 | 1 => code.extend([0xFF, 0x1E, 0, 0]),
            2 | 3 => code.extend([0xCD, 0x67]),
            4 => code.extend([
                0xCD,
                [0x10, 0x14, 0x15, 0x16, 0x1A, 0x2F, 0x33][usize::from(call[14] % 7)],
            ]),
            _ => code.extend([0xCD, 0x21]),
        }
    }
    code.extend(b"\xB4\x4C\xCD\x21");
    code.resize(0x4000 - 0x100, 0);
    code.extend(b"D\\F\0D\0N\0*.*\0CON\0P.COM\0\0P       COM".iter().chain(bytes));
    run("P.COM", &code);
}
