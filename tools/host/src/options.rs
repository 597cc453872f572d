//! The host's options for running a program.

use crate::cable::CableOptions;
use crate::window::ViewOptions;
use std::path::{Path, PathBuf};

/// The options of `vhw GAME`. A [`Command`](crate::Command) can flatten them into its own.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct PlayOptions {
    /// The folder that overlays the game's files and takes its writes [default: its own, under
    /// the user's data folder]
    #[arg(long, value_name = "DIR")]
    pub dir: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) view: ViewOptions,
    /// Show the border, and every scan line of a mode that draws each row twice
    #[arg(long, conflicts_with = "resume")]
    pub full_raster: bool,
    /// Play no sound
    #[arg(long)]
    pub mute: bool,
    /// The seed [default: random in a window, 0 headless]
    #[arg(long, value_name = "N", conflicts_with = "resume")]
    pub seed: Option<u64>,
    /// Play as an earlier revision of the game did, so that a key script made for it still works
    #[arg(long, value_name = "N", conflicts_with = "resume", value_parser = clap::value_parser!(u32).range(1..))]
    pub revision: Option<u32>,
    /// No window or audio device; full speed, unless a cable leads to another process
    #[arg(long)]
    pub headless: bool,
    /// Stop after N frames from power-on
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// A key script: lines such as "120 tap space"
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Write a trace
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Keep only the frames' hashes in the trace
    #[arg(long, requires = "record")]
    pub hashes_only: bool,
    /// Write the last frame
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Write the sound (44.1 kHz, 16-bit stereo)
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Write the bus traffic as a port script
    #[arg(long, value_name = "FILE")]
    pub bus_log: Option<PathBuf>,
    /// Replay a trace at full speed, then hand over the controls
    #[arg(long, value_name = "TRACE", conflicts_with = "cable")]
    pub resume: Option<PathBuf>,
    /// Go on with the game whose window was last closed
    #[arg(long = "continue", conflicts_with_all = ["resume", "cable", "seed", "revision", "bot"])]
    pub(crate) r#continue: bool,
    /// The frame at which --resume hands over [default: the trace's end]
    #[arg(long, value_name = "FRAME", requires = "resume")]
    pub at: Option<u64>,
    #[command(flatten)]
    pub(crate) cable: CableOptions,
    /// On a cable, ask the game's bot to play this side; under `link`, the second machine's
    #[arg(long, conflicts_with = "resume")]
    pub bot: bool,
}

impl PlayOptions {
    /// The files that they ask to be read.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        [&self.input, &self.resume].into_iter().filter_map(|path| path.as_deref())
    }

    /// The files that they ask to be written.
    pub(crate) fn outputs(&self) -> impl Iterator<Item = &Path> {
        let paths = [&self.record, &self.png, &self.wav, &self.bus_log];
        paths.into_iter().filter_map(|path| path.as_deref())
    }
}

/// Parses a command's words with clap. On `--help` or bad usage, it prints and exits.
///
/// `name` is the command as the user types it, such as `vhw music`.
pub fn parse<T: clap::Args>(name: &str, about: &str, words: &[String]) -> T {
    let command = T::augment_args(clap::Command::new(name.to_owned()))
        .about(about.to_owned())
        .long_about(None);
    let matches = command.no_binary_name(true).bin_name(name).get_matches_from(words);
    T::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// [`parse`] for a command that hands a program its DOS arguments: every word that is not a long option
/// or its value goes to the field marked `#[arg(last = true)]`.
pub fn parse_with_dos_arguments<T: clap::Args>(name: &str, about: &str, words: &[String]) -> T {
    let command = T::augment_args(clap::Command::new(""));
    parse(name, about, &host_words_first(&command, words))
}

/// Long options and their values are the host's, unless they follow `--`.
pub(crate) fn host_words_first(command: &clap::Command, words: &[String]) -> Vec<String> {
    let takes_value = |word: &str| {
        let mut options = command.get_arguments();
        options.any(|arg| arg.get_long() == Some(&word[2..]) && arg.get_action().takes_values())
    };
    let (mut host, mut dos) = (Vec::new(), vec!["--".to_owned()]);
    let mut words = words.iter().cloned();
    while let Some(word) = words.next() {
        if word == "--" {
            dos.extend(words.by_ref());
        } else if word.starts_with("--") {
            let value = takes_value(&word).then(|| words.next()).flatten();
            host.extend([word].into_iter().chain(value));
        } else {
            dos.push(word);
        }
    }
    [host, dos].concat()
}
