//! Deluxe Snake on the virtual PC.
//!
//! Daniel Schlyder wrote the original in 1999 and 2000. This one is rewritten from its manual,
//! with new art and music.

#[doc(hidden)]
pub mod bot;
mod check;
mod draw;
mod editor;
mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod link;
mod revision;
#[doc(hidden)]
pub mod rules;
mod screens;
mod sound;

use vhw::{Adapter, Bus, Control, Failure, Key, LinkMode, Pc, Program, Spec};
use vhw_link::screens::{Port, against_bot, has_cable, over_cable};
use vhw_link::terminal::call_first;
use vhw_shell::sets::{Set, take_switch};

use screens::Versus;

const USAGE: &str = "\
vhw dsnake              play
vhw dsnake -v           go straight to a match against the bot
vhw dsnake -set NAME    offer the tour of ARENAS\\NAME.SET first
vhw dsnake -basic       for two players, offer the basic rules first
vhw dsnake FILE         merge a high-score file with the game's own
vhw dsnake FILE FILE    merge two high-score files

Arrows      steer                    A      buy an antidote
Left Ctrl   reverse                  D      buy a diet pill
Space       bomb the blue walls      X      buy a multiplier
Alt or B    bomb four grey walls     Enter  buy back a life
P pause, F1 tune, F2 composer, F4 frame rate, Shift+F11 screenshot, Esc give up";

const LINK_MODES: &[LinkMode] = &[
    LinkMode::new("Deluxe", &[], &["-v"]),
    LinkMode::new("Basic", &["-basic"], &["-v", "-basic"]),
];
const CONTROLS: &[Control] = &[
    Control::new("Left", &[Key::Left]),
    Control::new("Right", &[Key::Right]),
    Control::new("Up", &[Key::Up]),
    Control::new("Down", &[Key::Down]),
    Control::new("Reverse", &[Key::LeftCtrl]),
    Control::new("Bomb blue walls", &[Key::Space]),
    Control::new("Bomb grey walls", &[Key::B, Key::LeftAlt]),
    Control::new("Buy antidote", &[Key::A]),
    Control::new("Buy diet pill", &[Key::D]),
    Control::new("Buy multiplier", &[Key::X]),
    Control::new("Buy a life", &[Key::Enter]),
    Control::new("Pause", &[Key::P]),
];

/// The game.
pub const PROGRAM: Program = Program::new("dsnake", |_| Spec::new(Adapter::Svga, Bus::Pci), main)
    .title("Deluxe Snake")
    .usage(USAGE)
    .files(vhw_data::DSNAKE)
    .revision(revision::NEWEST)
    .link_modes(LINK_MODES)
    .controls(CONTROLS)
    .editor(editor::edit)
    .works(&files::arenas::WORKS)
    .check(check::check)
    .pad_keys(&[Key::Space, Key::LeftCtrl, Key::B, Key::A, Key::D, Key::X]);

fn main(pc: &mut Pc) -> Result<(), Failure> {
    let (set, args) = take_switch(pc.args()).map_err(Failure::unusable)?;
    let set = set.map(|name| Set::<rules::Stage>::load(pc, &name)).transpose()?;
    let switches = ["-v", "-basic"]
        .map(|switch| args.iter().filter(|arg| arg.eq_ignore_ascii_case(switch)).count());
    if args.len() > switches.iter().sum() {
        return files::scores::merge(pc);
    }
    if !call_first(pc, &Port::USUAL, PROGRAM.title) {
        return Ok(());
    }
    let mut console = screens::open(pc)?;
    if let Some(set) = set {
        console.config.arena = set.word();
    }
    let (has_versus, rules) = (revision::Revision::of(pc).has_versus, switches[1].min(1));
    let mut result = Ok(());
    if has_versus && has_cable(pc) {
        result = over_cable::<Versus>(pc, &mut console, (link::PROTOCOL, &Port::USUAL), rules);
    } else {
        if switches[0] > 0 {
            against_bot::<Versus>(pc, &mut console, rules);
        }
        screens::title(pc, &mut console, has_versus);
    }
    console.close(pc);
    pc.set_mode(0x03);
    result
}
