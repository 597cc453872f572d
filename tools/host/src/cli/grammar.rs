//! What a binary's command line can say, for clap to parse and explain.

use super::files::{CheckOptions, ExtractOptions};
use super::link::LinkOptions;
use super::packs::{AddOptions, PackOptions};
use super::trace::TraceAction;
use crate::options::{PlayOptions, host_words_first};
use crate::script::ScriptOptions;
use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, Args, Subcommand};
use vhw::Program;

/// A further command of an [`App`](crate::App).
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

/// The name of the argument that holds the words which are not the host's.
pub const WORDS: &str = "words";
const GAME: &str = "game";
/// To a program without works, these words stay DOS arguments.
const PACKING: [&str; 2] = ["pack", "add"];

/// A program's own command line.
#[derive(Args)]
pub struct DosArguments {
    /// The game's own: every word that is not one of the options below
    #[arg(id = WORDS, last = true, value_name = "DOS ARGUMENTS")]
    pub words: Vec<String>,
}

/// The commands that every binary has.
#[derive(Subcommand)]
pub enum Builtin {
    /// Run two machines side by side, joined by a serial cable
    Link {
        /// The game
        game: String,
        #[command(flatten)]
        dos: DosArguments,
        #[command(flatten)]
        options: Box<LinkOptions>,
    },
    /// Verify, play, compare, explain or export recorded runs
    #[command(subcommand)]
    Trace(TraceAction),
    /// Run a port script on the bare hardware
    Script(ScriptOptions),
    /// Write a game's files out, for editing
    Extract {
        /// The game
        game: String,
        #[command(flatten)]
        options: ExtractOptions,
    },
    /// Read a game's files, and say what they mean or what is wrong
    Check {
        /// The game
        game: String,
        #[command(flatten)]
        dos: DosArguments,
        #[command(flatten)]
        options: CheckOptions,
    },
    /// Edit a game's levels
    Edit {
        /// The game
        game: String,
        #[command(flatten)]
        dos: DosArguments,
        #[command(flatten)]
        options: Box<PlayOptions>,
    },
    /// Write an episode, a set of levels or a skin as a zip, with all that it needs
    Pack {
        /// The game
        game: String,
        #[command(flatten)]
        options: PackOptions,
    },
    /// Check such a zip and install it, replacing nothing
    Add(AddOptions),
}

/// The whole command line of a binary.
pub struct Grammar<'a> {
    pub name: &'a str,
    pub version: &'a str,
    pub games: &'a [&'a Program],
    pub commands: &'a [Command],
    pub launcher: Option<&'a Program>,
}

impl<'a> Grammar<'a> {
    /// The game whose name may be left out, because it is the binary's too.
    fn only_game(&self) -> Option<&'a Program> {
        match self.games {
            [only] if only.name == self.name => Some(only),
            _ => None,
        }
    }

    pub fn game(&self, name: &str) -> Option<&'a Program> {
        self.games.iter().copied().find(|game| game.name.eq_ignore_ascii_case(name))
    }

    /// Each game and each command is a subcommand. Without one, the options are the launcher's.
    pub fn build(&self) -> clap::Command {
        let mut root = clap::Command::new(self.name.to_owned());
        if let Some(launcher) = self.launcher {
            root = PlayOptions::augment_args(root).args_conflicts_with_subcommands(true);
            root = root.about(launcher.usage).next_line_help(false);
        } else {
            root = root.about(None).arg_required_else_help(true).subcommand_required(true);
        }
        root = root.subcommands(self.games.iter().map(|game| self.playing(game)));
        let names = PossibleValuesParser::new(self.games.iter().map(|game| game.name));
        let own_games = |arg: Arg| match arg.get_id() == GAME {
            true => arg.value_parser(names.clone()).ignore_case(true),
            false => arg,
        };
        let builtins = Builtin::augment_subcommands(clap::Command::new(""));
        let has_works = self.games.iter().any(|game| game.works.is_some());
        for builtin in builtins.get_subcommands() {
            let name = builtin.get_name();
            if self.game(name).is_none()
                && !self.commands.iter().any(|own| own.name == name)
                && (has_works || !PACKING.contains(&name))
            {
                root = root.subcommand(builtin.clone().mut_args(own_games));
            }
        }
        let words = Arg::new(WORDS).action(ArgAction::Append).last(true);
        for Command { name, arguments, about, .. } in self.commands {
            let own = clap::Command::new(*name).about(*about).arg(words.clone());
            root = root.subcommand(own.override_usage(format!("{} {name} {arguments}", self.name)));
        }
        if !self.version.is_empty() {
            root = root.version(self.version.to_owned());
        }
        root.long_about(None)
            .bin_name(self.name)
            .no_binary_name(true)
            .subcommand_value_name("GAME or COMMAND")
            .subcommand_help_heading("Games and commands")
            .after_help("Add --help after a game or a command for its options.")
    }

    fn playing(&self, game: &Program) -> clap::Command {
        let command = PlayOptions::augment_args(clap::Command::new(game.name));
        let name =
            self.only_game().map_or(format!("{} {}", self.name, game.name), |_| self.name.into());
        DosArguments::augment_args(command)
            .about(game.title)
            .long_about(format!("{}\n\n{}", game.title, game.usage).trim_end().to_owned())
            .override_usage(format!("{name} [DOS ARGUMENTS] [OPTIONS]"))
    }

    /// Puts a command line as clap needs it: with its game named, and with the words that are not
    /// the host's behind a `--`. DOS switches such as `-P2F8` and `/q` may stand anywhere.
    pub fn arrange(&self, root: &clap::Command, words: &[String]) -> Vec<String> {
        let first = words.first().map_or("", String::as_str);
        if self.commands.iter().any(|own| own.name == first) {
            return [&words[..1], &["--".into()], &words[1..]].concat();
        }
        let builtin = root.find_subcommand(first).filter(|_| Builtin::has_subcommand(first));
        let (mut head, rest) = match builtin {
            Some(command) if command.get_arguments().any(|arg| arg.get_id() == GAME) => {
                (vec![first.to_owned()], &words[1..])
            }
            Some(_) => return words.to_vec(),
            None if first == "help" => return words.to_vec(),
            None if self.launcher.is_some() && first.starts_with('-') => return words.to_vec(),
            None if !self.version.is_empty() && ["--version", "-V"].contains(&first) => {
                return words.to_vec();
            }
            None => (Vec::new(), words),
        };
        let named = rest.first().and_then(|word| self.game(word));
        let implied = self
            .only_game()
            .filter(|_| !head.is_empty() || self.launcher.is_none() || !rest.is_empty());
        let Some(game) = named.or(implied) else { return words.to_vec() };
        let rest = &rest[usize::from(named.is_some())..];
        head.push(game.name.into());
        match root.find_subcommand(&head[0]) {
            Some(command) if command.get_arguments().any(|arg| arg.get_id() == WORDS) => {
                [head, host_words_first(command, rest)].concat()
            }
            _ => [&head, rest].concat(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static BUB: Program = Program::new("bub", |_| unreachable!(), |_| Ok(()));

    fn arranged(name: &str, words: &str) -> String {
        let grammar = Grammar { name, version: "", games: &[&BUB], commands: &[], launcher: None };
        let words: Vec<String> = words.split_whitespace().map(String::from).collect();
        let root = grammar.build();
        let words = grammar.arrange(&root, &words);
        root.try_get_matches_from(&words).unwrap();
        words.join(" ")
    }

    #[test]
    fn long_options_are_the_hosts_and_the_rest_is_the_games() {
        assert_eq!(
            arranged("vhw", "BUB -P2F8 --frames 10 -f song --headless /q --seed=7 -- --frames"),
            "bub --frames 10 --headless --seed=7 -- -P2F8 -f song /q --frames"
        );
        assert_eq!(arranged("vhw", "link Bub -h --args2 -q"), "link bub --args2 -q -- -h");
    }

    #[test]
    fn a_binary_of_one_game_needs_no_name_for_it() {
        assert_eq!(arranged("bub", ""), "bub --");
        assert_eq!(arranged("bub", "-q --mute"), "bub --mute -- -q");
        assert_eq!(arranged("bub", "extract out"), "extract bub out");
        assert_eq!(arranged("bub", "trace info a"), "trace info a");
    }
}
