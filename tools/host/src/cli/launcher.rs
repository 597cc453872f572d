//! Running a launcher and what it chooses in turn, as a DOS menu's batch file did.

use super::grammar::Grammar;
use crate::desktop::Desktop;
use crate::options::PlayOptions;
use crate::{console, play};
use anyhow::{Result, ensure};
use vhw::Program;
use vhw_runner::run::Run;
use vhw_runner::trace::Entry;

/// `carry_out` runs a command line of the binary, in the launcher's window.
pub fn run(
    app: &Grammar,
    launcher: &Program,
    mut options: PlayOptions,
    carry_out: impl Fn(&[String], &mut Option<Desktop>) -> Result<u8>,
) -> Result<u8> {
    ensure!(options.resume.is_none(), "name the game to resume, as in: {} GAME --resume", app.name);
    ensure!(!options.cable.any(), "name the game that the cable is for");
    let (mut desktop, mut env) = (None, Vec::new());
    let attended = |desktop: &Option<Desktop>| {
        desktop.as_ref().is_some_and(Desktop::is_open) && !console::interrupted()
    };
    loop {
        let mut session = play::session(launcher, &[], &options)?;
        let mut boot = play::boot(launcher, Vec::new(), &options)?;
        boot.env = env;
        let mut run = play::power_on(&mut session, launcher, Entry::Game, boot, &options)?;
        run.keep_messages();
        let status = session.perform(&mut run, &mut desktop)?;
        let Some(mut words) = choice(&run) else { return Ok(status) };
        let line = words.join(" ");
        console::print(format_args!("{} {line}", app.name));
        if !attended(&desktop) {
            return Ok(status);
        }

        let game = words.iter().find_map(|word| app.game(word));
        if let (Some(dir), Some(game)) = (&options.dir, game) {
            words.push(format!("--dir={}", dir.join(game.name).display()));
        }
        env = vec![("LAST".into(), line)];
        match carry_out(&words, &mut desktop) {
            Ok(0) => {}
            Ok(_) => env.push((
                "FAULT".into(),
                "It stopped with an error, which is on the terminal.".into(),
            )),
            Err(error) => {
                console::warn(format_args!("{}: {error:#}", app.name));
                env.push(("FAULT".into(), format!("{error:#}")));
            }
        }
        if !attended(&desktop) {
            return Ok(0);
        }
        // A key script and the files that were asked for belong to the first showing.
        options = PlayOptions { dir: options.dir, view: options.view, ..PlayOptions::default() };
    }
}

/// A launcher written for version 0.1.0 prints its choice instead.
fn choice(run: &Run) -> Option<Vec<String>> {
    let printed = || Some(run.messages(0).last()?.split_whitespace().map(String::from).collect());
    run.output(0).next_command.clone().or_else(printed)
}
