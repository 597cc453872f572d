//! Columns, Flash Columns and Rows, with skins, on the virtual PC.
//!
//! Kcowolf of Autumn Springs wrote the original in 2001. This one is rewritten from its manual,
//! with new art and music.

#[doc(hidden)]
pub mod bot;
mod check;
mod config;
mod draw;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod options;
#[doc(hidden)]
pub mod rules;
mod screens;
mod skin;
mod sound;

use vhw::{Adapter, Bus, Failure, Pc, Program, Spec};

use options::Options;

/// The game.
pub const PROGRAM: Program = Program::new("columns", |_| Spec::new(Adapter::Svga, Bus::Pci), main)
    .title("Columns")
    .usage(options::USAGE)
    .files(vhw_data::COLUMNS)
    .check(check::check);

fn main(pc: &mut Pc) -> Result<(), Failure> {
    let options = Options::parse(pc.args()).map_err(Failure::unusable)?;
    let mut console = screens::open(pc, &options)?;
    if options.setup {
        screens::setup(pc, &mut console);
    }
    screens::title(pc, &mut console);
    console.close(pc);
    pc.set_mode(0x03);
    Ok(())
}
