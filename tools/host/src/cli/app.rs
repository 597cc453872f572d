//! A binary's `main`: from its command line to its exit status.

use super::grammar::{Builtin, Command, DosArguments, Grammar, WORDS};
use super::{files, launcher, link, packs, trace};
use crate::desktop::Desktop;
use crate::options::PlayOptions;
use crate::{console, play, script};
use anyhow::{Context, Result, anyhow, bail};
use clap::FromArgMatches;
use clap::error::ErrorKind;
use std::process::ExitCode;
use vhw::Program;
use vhw::text::quoted;
use vhw_runner::trace::Entry;

/// The `main` of a binary with one program: `NAME [DOS ARGUMENTS] [OPTIONS]` runs it, and
/// `NAME trace ...` and the other commands work on it.
///
/// Call it before starting any thread, because it changes the environment.
pub fn main(program: &Program) -> ExitCode {
    App::new(program.name, "", &[program]).main()
}

/// A binary with several games.
pub struct App<'a>(Grammar<'a>);

impl<'a> App<'a> {
    /// With only one game, its name may be left off the command line.
    pub fn new(name: &'a str, version: &'a str, games: &'a [&'a Program]) -> App<'a> {
        App(Grammar { name, version, games, commands: &[], launcher: None })
    }

    /// Adds commands of the binary's own.
    pub fn commands(self, commands: &'a [Command]) -> App<'a> {
        App(Grammar { commands, ..self.0 })
    }

    /// Sets the program that runs when no game or command is named.
    ///
    /// What it gives to [`Pc::run_next`](vhw::Pc::run_next), or else the last line that it prints,
    /// is run as this binary's arguments, in the same window. The launcher then starts again, with
    /// those words in the DOS variable `LAST`, and in `FAULT` why they failed, if they did. In a
    /// window it finds the games that can be continued in `CONTINUE`, and the addresses last called
    /// in `RECENT`. `settings` opens the menu. `pack GAME NAME` and `add ZIP` are answered in `NEWS`.
    pub fn launcher(self, launcher: &'a Program) -> App<'a> {
        App(Grammar { launcher: Some(launcher), ..self.0 })
    }

    /// Carries out the process's command line. Call it before starting any thread, because it
    /// changes the environment.
    pub fn main(&self) -> ExitCode {
        crate::window::prepare();
        let words = std::env::args_os()
            .skip(1)
            .map(|word| word.into_string().map_err(|word| anyhow!("{word:?} is not Unicode")));
        let status = (words.collect::<Result<Vec<String>>>())
            .and_then(|words| self.run(&words, &mut None))
            .and_then(|status| console::check_output().map(|()| status));
        ExitCode::from(status.unwrap_or_else(|error| {
            match error.downcast_ref::<clap::Error>() {
                Some(usage) => console::warn(usage.to_string().trim_end()),
                None => console::warn(format_args!("{}: {error:#}", self.0.name)),
            }
            2
        }))
    }

    fn run(&self, words: &[String], desktop: &mut Option<Desktop>) -> Result<u8> {
        let grammar = &self.0;
        let root = grammar.build();
        let arranged = grammar.arrange(&root, words);
        let matches = match root.try_get_matches_from(&arranged) {
            Ok(matches) => matches,
            Err(help) if !help.use_stderr() => {
                console::print(help.to_string().trim_end());
                return Ok(0);
            }
            Err(error) => return Err(self.explain(error, &arranged)),
        };
        let Some((name, own)) = matches.subcommand() else {
            let program = grammar.launcher.context("name a game or a command")?;
            let options = PlayOptions::from_arg_matches(&matches)?;
            let run = |words: &[String], desktop: &mut _| self.run(words, desktop);
            return launcher::run(grammar, program, options, run);
        };
        if let Some(command) = grammar.commands.iter().find(|command| command.name == name) {
            let words = own.get_many::<String>(WORDS).into_iter().flatten();
            return (command.run)(&words.cloned().collect::<Vec<String>>());
        }
        if let Some(game) = grammar.game(name) {
            let (dos, options) =
                (DosArguments::from_arg_matches(own)?, PlayOptions::from_arg_matches(own)?);
            if let Some(complaint) = self.lack_of_link(game).filter(|_| options.cable.any()) {
                console::warn(format_args!("cable: {complaint}"));
            }
            return play::start(game, Entry::Game, dos.words, &options, desktop);
        }
        let find = |name: &str| grammar.game(name).context("there is no such game");
        match Builtin::from_arg_matches(&matches)? {
            Builtin::Trace(action) => trace::run(action, &self.programs()),
            Builtin::Script(options) => script::run(&options),
            Builtin::Extract { game, options } => files::extract(find(&game)?, &options),
            Builtin::Check { game, dos, options } => {
                files::check(find(&game)?, dos.words, &options)
            }
            Builtin::Link { game, dos, options } => {
                let game = find(&game)?;
                if let Some(complaint) = self.lack_of_link(game) {
                    bail!(complaint);
                }
                link::run(game, dos.words, &options, desktop)
            }
            Builtin::Pack { game, options } => {
                packs::pack(find(&game)?, &options).map(packs::report)
            }
            Builtin::Add(options) => {
                packs::add(grammar.games, &options, |_| None).map(|(_, news)| packs::report(news))
            }
            Builtin::Edit { game, dos, options } => {
                play::start(find(&game)?, Entry::Editor, dos.words, &options, desktop)
            }
        }
    }

    /// Programs written for version 0.1.0 list no link modes, even if they use the cable. So only
    /// a binary in which some do can tell that a game has none.
    fn lack_of_link(&self, game: &Program) -> Option<String> {
        let linked = self.0.games.iter().filter(|game| !game.link_modes.is_empty());
        let names: Vec<&str> = linked.map(|game| game.name).collect();
        (game.link_modes.is_empty() && !names.is_empty())
            .then(|| format!("{} has no game for two; {} do", game.name, names.join(", ")))
    }

    /// Every program whose traces this binary can replay.
    fn programs(&self) -> Vec<&'a Program> {
        let own = self.0.commands.iter().filter_map(|command| command.program);
        self.0.games.iter().copied().chain(own).chain(self.0.launcher).collect()
    }

    /// A first word that means nothing is most likely a game's name, misspelt.
    fn explain(&self, error: clap::Error, words: &[String]) -> anyhow::Error {
        let is_known = |word: &String| self.0.build().find_subcommand(word).is_some();
        match (error.kind(), words.first()) {
            (ErrorKind::InvalidSubcommand, Some(first)) if !is_known(first) && first != "help" => {
                let names: Vec<&str> = self.0.games.iter().map(|game| game.name).collect();
                let (first, names) = (quoted(first), names.join(", "));
                anyhow!("{first} is not a game; the games are {names} (--help lists the commands)")
            }
            _ => error.into(),
        }
    }
}
