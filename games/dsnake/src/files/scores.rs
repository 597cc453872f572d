//! `hiscores.dat`, and the command line that merges such files.

use vhw::text::quoted;
use vhw::{Failure, Pc};
use vhw_drivers::scores::{Entry, ScoreError, ScoreFile};

use super::arenas::Course;
use crate::rules::{Count, Game, Mode, Setup, Speed};

pub const FILE: ScoreFile = ScoreFile { name: "hiscores.dat", game: "dsnake", capacity: 20 };

/// A top-20 list. Games of three lives have their own, and so has each course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List {
    mode: Mode,
    three_lives: bool,
    /// The course's word and title.
    course: Option<(String, String)>,
}

impl List {
    /// The six lists of a course.
    pub fn all(course: &Course) -> Vec<List> {
        let setups = Mode::ALL.into_iter().flat_map(|mode| {
            [false, true].map(|three_lives| Setup { mode, speed: Speed::Normal, three_lives })
        });
        let mut lists: Vec<List> = setups.map(|setup| List::of(setup, course)).collect();
        lists.dedup();
        lists
    }

    pub fn of(setup: Setup, course: &Course) -> List {
        let course = (!course.word.is_empty()).then(|| (course.word.clone(), course.title.clone()));
        List { mode: setup.mode, three_lives: setup.lives() > 1, course }
    }

    /// Its name in the file.
    pub fn table(&self) -> String {
        let course = self.course.as_ref().map_or(String::new(), |it| format!("@{}", it.0));
        format!("{}{}{course}", self.mode.word(), if self.three_lives { "-3" } else { "" })
    }

    pub fn title(&self) -> String {
        let course = self.course.as_ref().map_or(String::new(), |it| format!("{}: ", it.1));
        format!("{course}{}{}", self.mode.title(), if self.three_lives { ", 3 lives" } else { "" })
    }
}

/// A game's line in its list. The details are the greatest length, the seconds and the speed.
pub fn entry(pc: &Pc, game: &Game, name: &str) -> Entry {
    let [length, seconds] =
        [Count::Longest, Count::Seconds].map(|count| game.tally().get(count) as u32);
    Entry::new(pc, game.score, name, &[length, seconds, game.setup.speed as u32])
}

/// The contents of a file with the best of several, each given by name and contents.
pub fn merged(files: &[(&str, Vec<u8>)]) -> Result<Vec<u8>, Failure> {
    let mut best = FILE.empty();
    for (name, contents) in files {
        match FILE.parse(name, contents) {
            // Without the advice to start a new table, which is for a player.
            Err(ScoreError::Refused(fault)) => return Err(fault.into()),
            scores => best.merge(&scores?),
        }
    }
    Ok(FILE.encode(&best))
}

/// Merges the two files that the command line names, or its one with the game's own.
pub fn merge(pc: &mut Pc) -> Result<(), Failure> {
    let args = pc.args().to_vec();
    let paths: Vec<&str> = args.iter().map(String::as_str).collect();
    let (first, second, own) = match paths[..] {
        [option] if option == "/?" || option.starts_with('-') => {
            let (option, usage) = (quoted(option), crate::USAGE);
            return Err(Failure::unusable(format!("{option} is not an option\n\n{usage}")));
        }
        [path] => (path, FILE.name, Some(FILE.name)),
        [first, second] => (first, second, None),
        _ => {
            let (count, third) = (paths.len(), quoted(paths[2]));
            return Err(Failure::unusable(format!(
                "one or two high-score files can be merged, not {count}: {third} is one too many"
            )));
        }
    };
    pc.merge_files(&paths, own, merged)
        .map_err(|failure| Failure::unusable(format!("nothing was merged: {}", failure.message)))?;
    pc.print(format_args!("{first} and {second} now both hold the top 20 of the two"));
    Ok(())
}
