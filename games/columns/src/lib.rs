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
mod link;
mod options;
mod revision;
#[doc(hidden)]
pub mod rules;
mod screens;
mod skin;
mod sound;

use vhw::{Adapter, Bus, Control, Failure, Key, LinkMode, Pc, Program, Spec};
use vhw_link::screens::{Port, against_bot, has_cable, over_cable};
use vhw_link::terminal::call_first;

use options::Options;
use screens::Versus;

const LINK_MODES: &[LinkMode] = &[
    LinkMode::new("Columns", &[], &["-v"]),
    LinkMode::new("Flash race", &["-flash"], &["-v", "-flash"]),
];

const CONTROLS: &[Control] = &[
    Control::new("Left", &[Key::Left]),
    Control::new("Right", &[Key::Right]),
    Control::new("Drop", &[Key::Down]),
    Control::new("Rotate", &[Key::Up, Key::Space]),
    Control::new("Pause", &[Key::P]),
];

/// The game.
pub const PROGRAM: Program = Program::new("columns", |_| Spec::new(Adapter::Svga, Bus::Pci), main)
    .title("Columns")
    .usage(options::USAGE)
    .files(vhw_data::COLUMNS)
    .revision(revision::NEWEST)
    .link_modes(LINK_MODES)
    .controls(CONTROLS)
    .works(&skin::WORKS)
    .check(check::check);

fn main(pc: &mut Pc) -> Result<(), Failure> {
    let options = Options::parse(pc.args()).map_err(Failure::unusable)?;
    if !call_first(pc, &Port::USUAL, PROGRAM.title) {
        return Ok(());
    }
    let mut console = screens::open(pc, &options)?;
    if options.setup {
        screens::setup(pc, &mut console);
    }
    let (has_versus, rules) = (revision::Revision::of(pc).has_versus, options.flash.into());
    let mut result = Ok(());
    if has_versus && has_cable(pc) {
        result = over_cable::<Versus>(pc, &mut console, (link::PROTOCOL, &Port::USUAL), rules);
    } else {
        if options.against_bot {
            against_bot::<Versus>(pc, &mut console, rules);
        }
        screens::title(pc, &mut console, has_versus);
    }
    console.close(pc);
    pc.set_mode(0x03);
    result
}
