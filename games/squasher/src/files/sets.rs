//! The sets of mazes in `MAZES`. Each has its own high scores, and may have its own figures.

use vhw::text::TextError;
use vhw::{Failure, Pc, Works};
use vhw_shell::sets::{Member, Set, Statement, row, rows};

use super::{Settings, figures};
use crate::rules::level::{MIN_REGION, room_for_bags};
use crate::rules::maze::{COLUMNS, Maze, ROWS, Square};

pub const WORKS: Works = Set::<Maze>::works("maze set", gather);
/// On each of a set's levels. Any maze that can be played has room for them.
pub const BAGS: usize = 6;

/// Reads a maze that may be too small to play.
pub fn draft(file: &str, first: usize, statements: &[Statement]) -> Result<Maze, TextError> {
    let read = |&(line, text): &Statement| {
        row(text, COLUMNS, "maze").map_err(|it| TextError::new(file, line, it))
    };
    let walls = statements.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    if walls.len() != ROWS as usize {
        return Err(TextError::new(
            file,
            first,
            format!("this maze has {} rows, and needs {ROWS}", walls.len()),
        ));
    }
    Ok(Maze::from_fn(|square| walls[square.y as usize].contains(&square.x)))
}

/// Why a maze cannot be played, if it cannot.
pub fn flaw(maze: &Maze) -> Option<String> {
    (room_for_bags(maze) < BAGS)
        .then(|| format!("needs at least {MIN_REGION} open squares that join up"))
}

impl Member for Maze {
    const PLACE: (&str, &str) = ("MAZES", ".SET");
    const KIND: &str = "squasher mazes";
    const WORD: &str = "maze";

    fn read(file: &str, line: usize, statements: &[Statement]) -> Result<Maze, TextError> {
        let maze = draft(file, line, statements)?;
        flaw(&maze)
            .map_or(Ok(maze), |cause| Err(TextError::new(file, line, format!("this maze {cause}"))))
    }

    fn write(&self) -> String {
        rows(COLUMNS, ROWS, |x, y| !self.is_open(Square { x, y }))
    }
}

/// One of a set's other files.
pub fn companion(name: &str, ending: &str) -> String {
    format!("{}\\{name}{ending}", WORKS.folder)
}

impl Settings {
    /// With a set's high scores, and its figures if it has any.
    pub fn for_set(self, pc: &mut Pc, name: &str) -> Settings {
        let own = companion(name, ".FIG");
        let is_missing =
            pc.read_file(&own).is_err_and(|error| error.fault == vhw::FileFault::NotFound);
        Settings {
            scores: companion(name, ".HI"),
            figures: if is_missing { self.figures } else { own },
            ..self
        }
    }
}

/// It takes along the figures that it is played with, unless those are the shipped ones.
fn gather(pc: &mut Pc, name: &str, new_name: &str) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    let (mut files, settings) =
        (Set::<Maze>::gather(pc, name, new_name)?, Settings::load(pc)?.for_set(pc, name));
    let contents = pc.read_file(&settings.figures)?;
    figures::parse(&settings.figures, &contents)?;
    if pc.read_embedded_file(&settings.figures) != Ok(&contents) {
        files.insert(0, (companion(new_name, ".FIG"), contents));
    }
    Ok(files)
}
