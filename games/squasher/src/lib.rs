//! Squasher, a maze chase for the EGA, on the virtual PC.
//!
//! SPETER Software published the original in 1990. This one is rewritten from its manual, with new
//! figures, mazes, art and music.

mod bot;
mod check;
mod draw;
mod editor;
mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod revision;
mod rules;
mod screens;
mod sound;

use vhw::text::quoted;
use vhw::{Adapter, Boot, Bus, Control, Failure, Key, Pc, Program, Spec};

/// The demo's player, for the test that plays it through the screen and the keys.
#[doc(hidden)]
pub mod testing {
    pub use crate::bot::choose;
    pub use crate::rules::maze::{Heading, Maze, Square};
}

const USAGE: &str = "\
Keys: the arrows, the keypad, or A Z < > walk; Space stands still; P or Pause pauses;
S turns the sound off or on; Esc twice gives up. On the title, 1 to 9 choose the skill.

  -q        start with the sound off
  -set NAME play the mazes of MAZES\\NAME.SET; P on the title chooses too";

const CONTROLS: &[Control] = &[
    Control::new("Left", &[Key::Left, Key::Comma]),
    Control::new("Right", &[Key::Right, Key::Period]),
    Control::new("Up", &[Key::Up, Key::A]),
    Control::new("Down", &[Key::Down, Key::Z]),
    Control::new("Stand still", &[Key::Space]),
    Control::new("Pause", &[Key::P]),
];

/// The game.
pub const PROGRAM: Program = Program::new("squasher", machine, main)
    .title("Squasher")
    .usage(USAGE)
    .revision(revision::NEWEST)
    .files(vhw_data::SQUASHER)
    .controls(CONTROLS)
    .editor(editor::edit)
    .editor_machine(editor::machine)
    .works(&files::sets::WORKS)
    .check(check::check);

fn machine(_: &Boot) -> Spec {
    let mut spec = Spec::new(Adapter::Ega, Bus::Isa);
    spec.plain_keys = true;
    (spec.sound_blaster, spec.gus) = (None, None);
    spec
}

fn main(pc: &mut Pc) -> Result<(), Failure> {
    let (set, args) = vhw_shell::sets::take_switch(pc.args()).map_err(Failure::unusable)?;
    if let Some(arg) = args.iter().find(|arg| !["-q", "-Q", "/q", "/Q"].contains(&&***arg)) {
        let cause = format!("{} is not one of Squasher's switches\n\n{USAGE}", quoted(arg));
        return Err(Failure::unusable(cause));
    }
    screens::run(pc, !args.is_empty(), set.as_deref())
}
