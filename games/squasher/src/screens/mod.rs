//! The program, from the title to the ending.

mod console;
mod play;
mod shelf;
mod title;

use vhw::{Failure, Pc, Rng};
use vhw_shell::sets::Set;

use crate::draw::{Art, Cast};
use crate::files::figures::{self, Figure};
use crate::files::{HighScores, Settings, mazes, sets};
use crate::rules::game::Course;
use crate::rules::maze::Maze;
use crate::sound::Sounds;
use console::Console;
use title::Choice;

/// What the list of mazes calls the manual's files.
const CLASSIC: &str = "Classic";

/// All that comes from files and never changes.
struct Assets {
    /// That of the mazes.
    title: String,
    score_file: String,
    course: Course,
    art: Art,
    cast: Cast,
    sounds: Sounds,
}

/// What lasts from one game to the next.
struct Arcade<'a> {
    assets: &'a Assets,
    console: Console,
    scores: HighScores,
    /// The scores that have been earned but are not yet in the file.
    unsaved: HighScores,
    /// Whether the score file could not be read or written.
    has_score_fault: bool,
    /// Counted from 0.
    skill: usize,
    rng: Rng,
}

impl Assets {
    /// With the set of this name, or else the manual's files.
    fn load(pc: &mut Pc, set: Option<&str>) -> Result<Assets, Failure> {
        let mut settings = Settings::load(pc)?;
        let (course, title) = match set.map(|name| Set::<Maze>::load(pc, name)).transpose()? {
            Some(Set { name, title, members, .. }) => {
                settings = settings.for_set(pc, &name);
                (Course { levels: members.len() as u32, mazes: members, bags: sets::BAGS }, title)
            }
            None => {
                let mazes =
                    mazes::load(pc, &settings)?.into_iter().map(|entry| entry.maze).collect();
                (Course { mazes, levels: settings.levels, bags: settings.bags }, CLASSIC.into())
            }
        };
        let (cast, art) = (Cast::new(&figures::load(pc, &settings)?), Art::load(pc)?);
        Ok(Assets { title, course, cast, art, sounds: Sounds::new(), score_file: settings.scores })
    }
}

pub fn run(pc: &mut Pc, quiet: bool, set: Option<&str>) -> Result<(), Failure> {
    let mut assets = Assets::load(pc, set)?;
    let mut console = Console::open(pc, quiet);
    loop {
        let scores = HighScores::load(pc, &assets.score_file).inspect_err(|failure| {
            pc.warn(format!("{}; it is kept as it is, and no score is saved", failure.message));
        });
        let mut arcade = Arcade::new(pc, &assets, console, scores.ok());
        let next = loop {
            match arcade.title(pc) {
                Choice::Play => while arcade.play(pc) {},
                Choice::Demo => arcade.demo(pc),
                Choice::Mazes(next) => break Some(next),
                Choice::Quit => break None,
            }
        };
        console = arcade.console;
        match next {
            Some(next) => assets = *next,
            None => break,
        }
    }
    console.close(pc);
    Ok(())
}

/// For the editor: shows one maze as the game would, or plays it. No score is kept.
pub fn trial(
    pc: &mut Pc,
    maze: &Maze,
    figures: &[Figure; 6],
    (level, plays): (u32, bool),
) -> Result<(), Failure> {
    let course = Course { mazes: vec![maze.clone()], levels: level, bags: sets::BAGS };
    let (cast, art, sounds) = (Cast::new(figures), Art::load(pc)?, Sounds::new());
    let assets =
        Assets { title: String::new(), score_file: String::new(), course, art, cast, sounds };
    let console = Console::open(pc, false);
    let mut arcade = Arcade::new(pc, &assets, console, None);
    arcade.trial(pc, plays);
    arcade.console.close(pc);
    Ok(())
}

impl<'a> Arcade<'a> {
    /// `scores` are those in the file, if it can be read.
    fn new(
        pc: &Pc,
        assets: &'a Assets,
        console: Console,
        scores: Option<HighScores>,
    ) -> Arcade<'a> {
        Arcade {
            assets,
            console,
            has_score_fault: scores.is_none(),
            scores: scores.unwrap_or_default(),
            unsaved: HighScores::default(),
            skill: 0,
            rng: Rng::new(pc.seed()),
        }
    }

    /// Keeps a score if it is the best at this skill, and returns the best before it.
    /// The file decides, and not the table on show,
    /// which in a resumed game is that of whoever recorded it.
    fn record(&mut self, pc: &mut Pc, score: u32) -> u32 {
        let (file, skill) = (&self.assets.score_file, self.skill);
        self.scores = HighScores::load(pc, file).unwrap_or(self.scores).best(self.unsaved);
        let best = self.scores.0[skill];
        if score <= best {
            return best;
        }
        (self.scores.0[skill], self.unsaved.0[skill]) = (score, score);
        let saved = self.unsaved.save(pc, file);
        self.has_score_fault = saved.is_err();
        match saved {
            Ok(scores) => (self.scores, self.unsaved) = (scores, HighScores::default()),
            Err(failure) => {
                pc.warn(format!("the high score of {score} was not saved: {}", failure.message))
            }
        }
        best
    }
}
