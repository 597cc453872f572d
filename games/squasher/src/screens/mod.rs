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
    /// Keeps a score if it is the best at this skill.
    fn record(&mut self, pc: &mut Pc, score: u32) {
        if score > self.scores.0[self.skill] {
            self.scores.0[self.skill] = score;
            let saved = self.scores.save(pc, &self.assets.score_file);
            self.has_score_fault = saved.is_err();
            if let Err(failure) = saved {
                pc.warn(format!("the high score of {score} was not saved: {}", failure.message));
            }
        }
    }
}
