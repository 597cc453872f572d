//! The command line.

mod files;
mod launcher;
mod options;
mod trace;

pub use options::{PlayOptions, parse};

use crate::desk::Desk;
use crate::trace::Entry;
use crate::{console, link, play, script};
use anyhow::{Context, Result, anyhow, bail};
use options::split;
use std::process::ExitCode;
use vhw::Program;
use vhw::text::quoted;

/// The `main` of a binary with one program: `NAME [DOS ARGUMENTS] [OPTIONS]` runs it, and
/// `NAME trace ...` and the other commands work on it.
///
/// Call it before starting any thread, because it changes the environment.
pub fn main(program: &Program) -> ExitCode {
    App::new(program.name, "", &[program]).main()
}

/// A further command of an [`App`].
#[derive(Clone, Copy)]
pub struct Command {
    /// The word that chooses it.
    pub name: &'static str,
    /// Its arguments, for the list of commands.
    pub arguments: &'static str,
    /// What it does, in a few words.
    pub about: &'static str,
    /// The program that it runs, if it runs one, so that its traces can be replayed.
    pub program: Option<&'static Program>,
    /// Takes the words after its name, and returns the exit status. An error gives status 2.
    pub run: fn(&[String]) -> Result<u8>,
}

/// A binary with several games.
pub struct App<'a> {
    name: &'a str,
    version: &'a str,
    games: &'a [&'a Program],
    commands: &'a [Command],
    launcher: Option<&'a Program>,
}

const COMMANDS: [(&str, &str, &str); 6] = [
    ("link", "GAME", "Run two machines side by side, joined by a serial cable"),
    ("trace", "COMMAND FILE...", "Verify, play, compare, explain or export recorded runs"),
    ("script", "FILE.ports", "Run a port script on the bare hardware"),
    ("extract", "GAME DIR", "Write a game's files out, for editing"),
    ("check", "GAME [--dir DIR]", "Read a game's files, and say what they mean or what is wrong"),
    ("edit", "GAME", "Edit a game's levels"),
];

impl<'a> App<'a> {
    /// With only one game, its name may be left off the command line.
    pub fn new(name: &'a str, version: &'a str, games: &'a [&'a Program]) -> App<'a> {
        App { name, version, games, commands: &[], launcher: None }
    }

    /// Adds commands of the binary's own.
    pub fn commands(self, commands: &'a [Command]) -> App<'a> {
        App { commands, ..self }
    }

    /// Sets the program that runs when no game or command is named.
    ///
    /// If it prints a line and returns, that line is run as this binary's arguments, in the same
    /// window. The launcher then starts again, with the line in the DOS variable `LAST`, and in
    /// `FAULT` why it failed, if it did.
    pub fn launcher(self, launcher: &'a Program) -> App<'a> {
        App { launcher: Some(launcher), ..self }
    }

    /// Carries out the process's command line. Call it before starting any thread, because it
    /// changes the environment.
    pub fn main(&self) -> ExitCode {
        crate::window::disarm_input_method();
        let words = std::env::args_os()
            .skip(1)
            .map(|word| word.into_string().map_err(|word| anyhow!("{word:?} is not Unicode")));
        let status =
            words.collect::<Result<Vec<String>>>().and_then(|words| self.run(&words, &mut None));
        ExitCode::from(status.unwrap_or_else(|error| {
            console::warn(format_args!("{}: {error:#}", self.name));
            2
        }))
    }

    fn run(&self, words: &[String], desk: &mut Option<Desk>) -> Result<u8> {
        let (first, rest) = words.split_first().map_or(("", words), |(first, rest)| (first, rest));
        let name = format!("{} {first}", self.name);
        let about =
            COMMANDS.iter().find(|command| command.0 == first).map_or("", |command| command.2);
        if let Some(command) = self.commands.iter().find(|command| command.name == first) {
            return (command.run)(rest);
        }
        let unnamed = first.is_empty() || first.starts_with("--");
        if let Some(launcher) =
            self.launcher.filter(|_| unnamed && !["--help", "--version"].contains(&first))
        {
            return launcher::run(self, launcher, words);
        }
        match first {
            "help" | "--help" | "-h"
                if self.games.len() > 1 || self.launcher.is_some() || first == "help" =>
            {
                console::print(self.help())
            }
            "--version" | "-V" if !self.version.is_empty() => {
                console::print(format_args!("{} {}", self.name, self.version))
            }
            "trace" => {
                let own = self.commands.iter().filter_map(|command| command.program);
                let programs: Vec<&Program> =
                    self.games.iter().copied().chain(own).chain(self.launcher).collect();
                return trace::run(parse(&name, about, rest), &programs);
            }
            "script" => return script::run(&parse(&name, about, rest)),
            "extract" | "check" | "edit" | "link"
                if rest.first().is_some_and(|word| word == "--help") =>
            {
                console::print(self.help())
            }
            "extract" | "check" | "edit" | "link" => {
                let (game, rest) = self.game(rest)?;
                let name = format!("{name} {}", game.name);
                return match first {
                    "extract" => files::extract(game, &parse(&name, about, rest)),
                    "link" => {
                        let (options, args) = split(&name, about, rest);
                        link::command::run(game, args, &options, desk)
                    }
                    "check" => {
                        let (options, args) = split(&name, about, rest);
                        files::check(game, args, &options)
                    }
                    _ => {
                        let (options, args) = split(&name, about, rest);
                        play::start(game, Entry::Editor, args, &options, desk)
                    }
                };
            }
            "" if self.games.len() > 1 => bail!("name a game or a command\n\n{}", self.help()),
            _ => {
                let (game, rest) = self.game(words)?;
                let name = if self.name == game.name {
                    self.name.into()
                } else {
                    format!("{} {}", self.name, game.name)
                };
                let (options, args) =
                    split(&name, format!("{}\n\n{}", game.title, game.usage).trim_end(), rest);
                return play::start(game, Entry::Game, args, &options, desk);
            }
        }
        Ok(0)
    }

    /// The game that the words begin with, and the words after it.
    fn game<'w>(&self, words: &'w [String]) -> Result<(&'a Program, &'w [String])> {
        let first = words.first().map_or("", String::as_str);
        let named = self.games.iter().find(|game| game.name.eq_ignore_ascii_case(first));
        let only = (self.games.len() == 1 && self.games[0].name == self.name)
            .then(|| (self.games[0], words));
        named.map(|&game| (game, &words[1..])).or(only).with_context(|| {
            let names: Vec<&str> = self.games.iter().map(|game| game.name).collect();
            let fault = if first.is_empty() {
                "name a game".into()
            } else {
                format!("{} is not a game", quoted(first))
            };
            format!("{fault}; the games are {} (--help lists the commands)", names.join(", "))
        })
    }

    fn help(&self) -> String {
        let row = |left: String, right: &str| format!("\n  {left:28}{right}");
        let games: String =
            self.games.iter().map(|game| row(game.name.into(), game.title)).collect();
        let own =
            self.commands.iter().map(|command| (command.name, command.arguments, command.about));
        let commands: String = COMMANDS
            .into_iter()
            .chain(own)
            .map(|(name, arguments, about)| row(format!("{name} {arguments}"), about))
            .collect();
        let launcher =
            self.launcher.map(|_| format!("{} [options]   (the launcher)\n       ", self.name));
        let launcher = launcher.unwrap_or_default();
        format!(
            "Usage: {launcher}{0} GAME [its DOS arguments] [options]\n       {0} COMMAND ...\n\nGames:{games}\n\nCommands:{commands}\n\n\
             Add --help after a game or a command for its options.",
            self.name
        )
    }
}
