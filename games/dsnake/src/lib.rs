//! Deluxe Snake on the virtual PC.
//!
//! Daniel Schlyder wrote the original in 1999 and 2000. This one is rewritten from its manual,
//! with new art and music.

#[doc(hidden)]
pub mod bot;
mod check;
mod draw;
mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
#[doc(hidden)]
pub mod rules;
mod screens;
mod sound;

use vhw::{Adapter, Bus, Failure, Key, Pc, Program, Spec};

const USAGE: &str = "\
vhw dsnake              play
vhw dsnake FILE         merge a high-score file with the game's own
vhw dsnake FILE FILE    merge two high-score files

Arrows      steer                    A      buy an antidote
Left Ctrl   reverse                  D      buy a diet pill
Space       bomb the blue walls      X      buy a multiplier
Alt or B    bomb four grey walls     Enter  buy back a life
P pause, F1 tune, F2 composer, F4 frame rate, F11 screenshot, Esc end the game";

/// The game.
pub const PROGRAM: Program = Program::new("dsnake", |_| Spec::new(Adapter::Svga, Bus::Pci), main)
    .title("Deluxe Snake")
    .usage(USAGE)
    .files(vhw_data::DSNAKE)
    .check(check::check)
    .pad_keys(&[Key::Space, Key::LeftCtrl, Key::B, Key::A, Key::D, Key::X]);

fn main(pc: &mut Pc) -> Result<(), Failure> {
    if !pc.args().is_empty() {
        return files::scores::merge(pc);
    }
    let mut console = screens::open(pc)?;
    screens::title(pc, &mut console);
    console.close(pc);
    pc.set_mode(0x03);
    Ok(())
}
