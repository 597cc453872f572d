//! A program for the virtual PC that runs DOS executables, on [`vhw_x86`]'s processor.
//!
//! DOS and the BIOS are native code. Each vector leads to a few instructions in ROM, whose HLT calls
//! that code, so programs can hook and chain them all. `docs/dos.md` lists the calls.
//!
//! ```
//! use vhw::host::{MemoryDisk, Rig};
//!
//! let disk = MemoryDisk::default();
//! disk.put("HI.COM", *b"\xB4\x09\xBA\x08\x01\xCD\x21\xC3Hello$");
//! let (program, boot) = (vhw_dos::PROGRAM, vhw::Boot::with_args(&["HI.COM"]));
//! let mut pc = Rig::with_files((program.machine)(&boot), boot, &[], disk);
//! assert_eq!((program.main)(&mut pc), Ok(()));
//! assert_eq!(pc.messages(), ["Hello"]);
//! ```

mod bios;
mod board;
mod call;
mod drive;
mod idle;
mod kernel;
mod machine;
mod memory;
mod rom;
mod shell;

use machine::Dos;
use std::ops::RangeInclusive;
use vhw::{Adapter, Bus, Failure, Pc, Program, Spec};

/// Its arguments are those that [`arguments`] makes, and its folder is drive C:.
pub static PROGRAM: Program =
    Program::new("dos", |_| Spec::new(Adapter::Svga, Bus::Pci), run).title("DOS");

/// Instructions a millisecond: about a 486 at 50 MHz.
pub const DEFAULT_SPEED: u32 = 20_000;
/// The speeds that it can run at.
pub const SPEEDS: RangeInclusive<u32> = 100..=1_000_000;
/// The endings of the files that it runs, in the order in which DOS looks for them.
pub const ENDINGS: [&str; 3] = [".COM", ".EXE", ".BAT"];

const SPEED_SWITCH: &str = "--speed=";

/// The arguments of [`PROGRAM`] that run a file of its folder. A trace keeps them, and so the speed.
pub fn arguments(speed: u32, file: &str, its_arguments: &[String]) -> Vec<String> {
    [&[format!("{SPEED_SWITCH}{speed}"), file.to_owned()], its_arguments].concat()
}

fn run(pc: &mut Pc) -> Result<(), Failure> {
    let mut words = pc.args().to_vec();
    let given = words.first().and_then(|first| first.strip_prefix(SPEED_SWITCH));
    let speed = given.map_or(Ok(DEFAULT_SPEED), str::parse)?;
    words.drain(..usize::from(given.is_some()));
    if !SPEEDS.contains(&speed) {
        return Err(Failure::unusable(format!("the speed must be in {SPEEDS:?}")));
    }
    let (file, tail) = words.split_first().ok_or(Failure::unusable("name a DOS program"))?;
    match Dos::run(pc, speed, file, tail)? {
        0 => Ok(()),
        status => {
            let mut exit = Failure::fault("");
            exit.status = status;
            Err(exit)
        }
    }
}
