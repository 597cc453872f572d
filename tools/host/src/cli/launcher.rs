//! Running a launcher and what it chooses in turn, as a DOS menu's batch file did.

use super::grammar::Grammar;
use super::lists::WithLists;
use super::packs;
use crate::cable::{self, HostList};
use crate::desktop::Desktop;
use crate::options::PlayOptions;
use crate::slots::{Slot, Slots};
use crate::{console, play, settings};
use any_ascii::any_ascii;
use anyhow::{Result, ensure};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;
use vhw::Program;
use vhw_runner::cable::room::random_code;
use vhw_runner::run::Run;
use vhw_runner::trace::Entry;

/// The choice that opens the menu.
const SETTINGS: &str = "settings";
const STOPPED: &str = "It stopped with an error, which is on the terminal.";

/// `carry_out` runs a command line of the binary, in the launcher's window.
pub fn run(
    app: &Grammar,
    launcher: &Program,
    mut options: PlayOptions,
    carry_out: impl Fn(&[String], &mut Option<Desktop>) -> Result<u8>,
) -> Result<u8> {
    ensure!(
        options.resume.is_none() && !options.r#continue,
        "name the game to resume, as in: {} GAME --resume",
        app.name
    );
    ensure!(!options.cable.any(), "name the game that the cable is for");
    let (mut desktop, mut env) = (None, Vec::new());
    let attended = |desktop: &Option<Desktop>| {
        desktop.as_ref().is_some_and(Desktop::is_open) && !console::interrupted()
    };
    loop {
        let mut session = play::session(launcher, &[], &options)?;
        let mut boot = play::boot(launcher, Vec::new(), &options)?;
        boot.env.append(&mut env);
        boot.env.push(("CODE".into(), random_code(cable::random())));
        let dir_of = |game: &Program| options.dir.as_ref().map(|dir| dir.join(game.name));
        // A headless run repeats itself, and so neither remembers nor asks the network.
        let disk = Box::new(WithLists {
            folder: play::folder(&session)?,
            hosts: (!options.headless).then(HostList::default),
            games: app.games.iter().map(|&game| (*game, dir_of(game))).collect(),
        });
        if !options.headless {
            boot.env.extend(memories(app, options.dir.as_deref()));
        }
        session.tenant.others = app.games.iter().map(|&&game| game).collect();
        let mut run =
            play::power_on_with(disk, &mut session, launcher, Entry::Game, boot, &options)?;
        run.keep_messages();
        let status = session.perform(&mut run, &mut desktop)?;
        let Some(mut words) = choice(&run) else { return Ok(status) };
        if let Some(desktop) =
            desktop.as_mut().filter(|_| words.first().is_some_and(|it| it == SETTINGS))
        {
            env = vec![("LAST".into(), words.join(" "))];
            desktop.open_menu();
            options = again(options);
            continue;
        }
        let line = words.join(" ");
        console::print(format_args!("{} {line}", app.name));
        if !attended(&desktop) {
            return Ok(status);
        }

        if let Some(address) = words.iter().find_map(|word| address_in(word)) {
            _ = settings::update(|settings| settings.note_address(address));
        }
        let borrowed: Vec<&str> = words.iter().map(String::as_str).collect();
        let outcome = match packs::chosen(app, &borrowed, dir_of) {
            Some(outcome) => outcome.map(|(game, news)| {
                console::print(&news);
                vec![("LAST".into(), game.into()), ("NEWS".into(), any_ascii(&news))]
            }),
            None => {
                let game = words.iter().find_map(|word| app.game(word));
                words.extend(game.and_then(dir_of).map(|dir| format!("--dir={}", dir.display())));
                words.extend(game.filter(|_| options.full_raster).map(|_| "--full-raster".into()));
                carry_out(&words, &mut desktop).map(|status| {
                    let fault = (status != 0).then(|| ("FAULT".into(), STOPPED.into()));
                    fault.into_iter().chain([("LAST".into(), line.clone())]).collect()
                })
            }
        };
        env = outcome.unwrap_or_else(|error| {
            console::warn(format_args!("{}: {error:#}", app.name));
            vec![("LAST".into(), line), ("FAULT".into(), any_ascii(&format!("{error:#}")))]
        });
        if !attended(&desktop) {
            return Ok(0);
        }
        options = again(options);
    }
}

/// A key script and the files that were asked for belong to the first showing.
fn again(options: PlayOptions) -> PlayOptions {
    let PlayOptions { dir, view, full_raster, .. } = options;
    PlayOptions { dir, view, full_raster, ..PlayOptions::default() }
}

/// The games that can be continued, the latest first, and the addresses that were last called.
fn memories(app: &Grammar, dir: Option<&Path>) -> [(String, String); 2] {
    let closed = |game: &&Program| {
        let slots = Slots::of(dir.map(|dir| dir.join(game.name)).as_deref(), game.name).ok()?;
        Some((Reverse(slots.preview(Slot::Last)?.saved), game.name))
    };
    let games: BTreeSet<_> = app.games.iter().filter_map(closed).collect();
    let names: Vec<&str> = games.into_iter().map(|(_, name)| name).collect();
    [("CONTINUE".into(), names.join(" ")), ("RECENT".into(), settings::load().0.recent.join(" "))]
}

/// The host or the server of rooms that an option calls.
fn address_in(word: &str) -> Option<&str> {
    let server = || Some(word.strip_prefix("--room=")?.rsplit_once('/')?.0);
    word.strip_prefix("--connect=").or_else(server)
}

/// A launcher written for version 0.1.0 prints its choice instead.
fn choice(run: &Run) -> Option<Vec<String>> {
    let printed = || Some(run.messages(0).last()?.split_whitespace().map(String::from).collect());
    run.output(0).next_command.clone().or_else(printed)
}
