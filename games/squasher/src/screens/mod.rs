//! The program, from the title to the ending.

mod console;
mod play;
mod title;

use vhw::{Failure, Pc, Rng};

use crate::draw::{Art, Cast};
use crate::files::{HighScores, Settings, figures, mazes};
use crate::rules::game::Course;
use crate::sound::Sounds;
use console::Console;
use title::Choice;

/// All that comes from files and never changes.
struct Assets {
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

pub fn run(pc: &mut Pc, quiet: bool) -> Result<(), Failure> {
    let settings = Settings::load(pc)?;
    let mazes = mazes::load(pc, &settings)?.into_iter().map(|entry| entry.maze).collect();
    let assets = Assets {
        course: Course { mazes, levels: settings.levels, bags: settings.bags },
        cast: Cast::new(&figures::load(pc, &settings)?),
        art: Art::load(pc)?,
        sounds: Sounds::new(),
        score_file: settings.scores,
    };
    let scores = HighScores::load(pc, &assets.score_file).inspect_err(|failure| {
        pc.warn(format!("{}; it is kept as it is, and no score is saved", failure.message));
    });
    let mut arcade = Arcade {
        assets: &assets,
        console: Console::open(pc, quiet),
        has_score_fault: scores.is_err(),
        scores: scores.unwrap_or_default(),
        unsaved: HighScores::default(),
        skill: 0,
        rng: Rng::new(pc.seed()),
    };
    loop {
        match arcade.title(pc) {
            Choice::Play => while arcade.play(pc) {},
            Choice::Demo => arcade.demo(pc),
            Choice::Quit => break,
        }
    }
    arcade.console.close(pc);
    Ok(())
}

impl Arcade<'_> {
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
