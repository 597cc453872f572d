//! Bub, a bubble shooter for one or two players, on the virtual PC.
//!
//! Brad Spencer wrote the original in 1997. This one is rewritten from its manual, with new art,
//! music and levels.

mod bot;
mod check;
mod config;
mod draw;
mod editor;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod levels;
mod link;
mod options;
mod revision;
mod rules;
mod screens;
mod sound;

use vhw::{Control, Failure, Key, LinkMode, Pc, Program};
use vhw_link::screens::over_cable;
use vhw_link::terminal::call_first;
use vhw_shell::sets::Set;

use levels::Level;
use options::Options;
use revision::Revision;
use screens::Versus;

const LINK_MODES: &[LinkMode] =
    &[LinkMode::new("Standard", &[], &["-v"]), LinkMode::new("Old-school", &["-o"], &["-v", "-o"])];

const CONTROLS: &[Control] = &[
    Control::new("Left", &[Key::Left]),
    Control::new("Right", &[Key::Right]),
    Control::new("Centre", &[Key::Up]),
    Control::new("Fire", &[Key::Space]),
    Control::new("Pause", &[Key::P]),
];

/// The game.
pub const PROGRAM: Program = Program::new("bub", options::machine, main)
    .title("Bub")
    .usage(options::USAGE)
    .files(vhw_data::BUB)
    .revision(revision::NEWEST)
    .controls(CONTROLS)
    .link_modes(LINK_MODES)
    .works(&levels::WORKS)
    .check(check::check)
    .editor(editor::edit);

fn main(pc: &mut Pc) -> Result<(), Failure> {
    let has = |name: &str| pc.env(name).is_some_and(|value| !value.is_empty());
    let options = Options::parse(pc.args(), has).map_err(Failure::unusable)?;
    if options.link.as_ref().is_some_and(|port| !call_first(pc, port, PROGRAM.title)) {
        return Ok(());
    }
    let set = options.set.as_ref().map(|name| Set::<Level>::load(pc, name)).transpose()?;
    let options = Options { set: set.map(|set| set.name), ..options };
    let levels = if options.link.is_none() { levels::load_all(pc)? } else { Vec::new() };
    // With one player, the title screen starts the sound.
    let quiet = options.quiet || options.link.is_none();
    let mut console = screens::open(pc, &Options { quiet, ..options.clone() }, &levels)?;
    let result = match &options.link {
        Some(port) => {
            let line = (Revision::of(pc).protocol, port);
            over_cable::<Versus>(pc, &mut console, line, port.old_school.into())
        }
        None => {
            screens::title(pc, &mut console, levels, &options);
            Ok(())
        }
    };
    console.close(pc);
    pc.set_mode(0x03);
    result
}
