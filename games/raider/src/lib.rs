//! Johnny Raider, a flip-screen platform game, on the virtual PC.
//!
//! Jason Earl wrote the original in 1999. This one is rewritten from its manual, with new art,
//! music and rooms.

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
mod works;
mod world;

use vhw::{Adapter, Bus, Control, Failure, Key, Pc, Program, Spec};

use world::World;

const USAGE: &str = "\
vhw raider [EPISODE.DAT]   plays an episode (default: choose on the title)

Keys: Left and Right run; Space, Up or Z jumps; Ctrl, Enter or X shoots;
Up and Down climb; P or Esc pauses and shows the map; F2 saves; F3 loads.";

const CONTROLS: &[Control] = &[
    Control::new("Left", &[Key::Left]),
    Control::new("Right", &[Key::Right]),
    Control::new("Jump", &[Key::Space, Key::Up, Key::Z]),
    Control::new("Shoot", &[Key::LeftCtrl, Key::Enter, Key::X]),
    Control::new("Map", &[Key::P]),
];

/// The game.
pub const PROGRAM: Program = Program::new("raider", |_| Spec::new(Adapter::Vga, Bus::Pci), main)
    .title("Johnny Raider")
    .usage(USAGE)
    .revision(revision::NEWEST)
    .files(vhw_data::RAIDER)
    .controls(CONTROLS)
    .pad_keys(&[Key::Space, Key::Enter, Key::LeftCtrl, Key::P])
    .works(&works::WORKS)
    .check(check::check)
    .editor(editor::edit);

fn main(pc: &mut Pc) -> Result<(), Failure> {
    let world = World::load(pc)?;
    let mut console = screens::open(pc)?;
    screens::title(pc, &mut console, world);
    console.close(pc);
    pc.set_mode(0x03);
    Ok(())
}
