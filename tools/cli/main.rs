//! The `vhw` command. This is the only place that lists the games.

mod convert;
mod dos;
mod music;
mod serve;
mod terminal;

use std::process::ExitCode;
use vhw::Program;
use vhw_host::{App, Command};

static GAMES: &[&Program] = &[
    &vhw_bub::PROGRAM,
    &vhw_squasher::PROGRAM,
    &vhw_raider::PROGRAM,
    &vhw_columns::PROGRAM,
    &vhw_dsnake::PROGRAM,
];

static COMMANDS: &[Command] =
    &[music::COMMAND, convert::COMMAND, dos::COMMAND, terminal::COMMAND, serve::COMMAND];

static LAUNCHER: Program = vhw_launcher::program(|pc| vhw_launcher::run(pc, GAMES));

fn main() -> ExitCode {
    App::new("vhw", env!("CARGO_PKG_VERSION"), GAMES).commands(COMMANDS).launcher(&LAUNCHER).main()
}
