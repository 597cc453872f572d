//! Running a launcher and what it chooses in turn, as a DOS menu's batch file did.

use super::{App, PlayOptions, parse};
use crate::console;
use crate::desk::Desk;
use crate::play;
use crate::trace::Entry;
use anyhow::{Result, ensure};
use vhw::Program;

pub fn run(app: &App, launcher: &Program, words: &[String]) -> Result<u8> {
    let mut options: PlayOptions = parse(app.name, launcher.usage, words);
    ensure!(options.resume.is_none(), "name the game to resume, as in: {} GAME --resume", app.name);
    ensure!(!options.cable.any(), "name the game that the cable is for");
    let (mut desk, mut env) = (None, Vec::new());
    let attended =
        |desk: &Option<Desk>| desk.as_ref().is_some_and(Desk::is_open) && !console::interrupted();
    loop {
        let mut boot = play::boot(Vec::new(), &options);
        boot.env = env;
        let mut run = play::power_on(launcher, Entry::Game, boot, &options)?;
        run.echo = false;
        let status = play::perform(&mut run, launcher, launcher.title, &options, &mut desk)?;
        let Some(choice) = run.seats[0].messages.pop() else { return Ok(status) };
        console::print(format_args!("{} {choice}", app.name));
        if !attended(&desk) {
            return Ok(status);
        }

        let mut words: Vec<String> = choice.split_whitespace().map(String::from).collect();
        let game = app.games.iter().find(|game| words.iter().any(|word| word == game.name));
        if let (Some(dir), Some(game)) = (&options.dir, game) {
            words.push(format!("--dir={}", dir.join(game.name).display()));
        }
        let fault = match app.run(&words, &mut desk) {
            Ok(0) => None,
            Ok(_) => Some("It stopped with an error, which is on the terminal.".into()),
            Err(error) => {
                console::warn(format_args!("{}: {error:#}", app.name));
                Some(format!("{error:#}"))
            }
        };
        if !attended(&desk) {
            return Ok(0);
        }
        env = [("LAST".into(), choice)]
            .into_iter()
            .chain(fault.map(|it| ("FAULT".into(), it)))
            .collect();
        // A key script and the files that were asked for belong to the first showing.
        options = PlayOptions { dir: options.dir, view: options.view, ..PlayOptions::default() };
    }
}
