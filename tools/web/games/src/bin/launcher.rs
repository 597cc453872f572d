//! The launcher, which knows the games but holds none of them.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code))]

use vhw::{Adapter, Bus, Program, Spec, Works};

/// What the launcher reads of a game, without the code and data that would come with the rest.
macro_rules! listed {
    ($game:expr) => {
        &listed($game, &const { outline($game.works.unwrap()) })
    };
}

static GAMES: &[&Program] = &[
    listed!(vhw_bub::PROGRAM),
    listed!(vhw_columns::PROGRAM),
    listed!(vhw_dsnake::PROGRAM),
    listed!(vhw_raider::PROGRAM),
    listed!(vhw_squasher::PROGRAM),
];

static LAUNCHER: Program = vhw_launcher::program(|pc| vhw_launcher::run(pc, GAMES));

const fn listed(game: Program, works: &'static Works) -> Program {
    let listed = Program::new(game.name, |_| Spec::new(Adapter::Vga, Bus::Isa), |_| Ok(()))
        .link_modes(game.link_modes)
        .works(works);
    if game.editor.is_some() { listed.editor(listed.main) } else { listed }
}

const fn outline(works: &Works) -> Works {
    let place = (works.folder, works.ending);
    Works::new(works.noun, place, works.switch, |_| None, |_, _, _| Ok(Vec::new()))
}

fn main() {
    #[cfg(target_family = "wasm")]
    vhw_web::main(&LAUNCHER);
}
