//! `vhw terminal`.

use anyhow::Result;
use vhw_host::Command;
use vhw_link::terminal::PROGRAM;

const ABOUT: &str = "Type to a modem, or to the other end of a cable";

pub const COMMAND: Command =
    Command { name: "terminal", arguments: "", about: ABOUT, program: Some(&PROGRAM), run };

fn run(words: &[String]) -> Result<u8> {
    vhw_host::play(&PROGRAM, Vec::new(), &vhw_host::parse("vhw terminal", ABOUT, words))
}
