//! The maze file: a count, and then mazes of 39 by 22 characters with rows of `=` between them.

use vhw::text::{TextError, decode};
use vhw::{Failure, Pc};

use super::{Settings, last_line, number, values};
use crate::rules::level::{MIN_REGION, room_for_bags};
use crate::rules::maze::{COLUMNS, Maze, ROWS, Square};

const MAX_MAZES: i64 = 999;
const HEIGHT: usize = ROWS as usize;
const TAB: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub maze: Maze,
    /// The line of its first row.
    pub line: usize,
    /// How its rows were chosen, if the file allows more than one way.
    pub remark: Option<String>,
}

/// Reads the mazes, each of which must have room for the bags.
pub fn load(pc: &mut Pc, settings: &Settings) -> Result<Vec<Entry>, Failure> {
    let entries = parse(&settings.mazes, &pc.read_file(&settings.mazes)?)?;
    for (number, entry) in (1..).zip(&entries) {
        let cause = match room_for_bags(&entry.maze) {
            0 => format!("needs at least {MIN_REGION} open squares that join up"),
            room if room < settings.bags => {
                let (file, line, bags) = (Settings::FILE, settings.lines[4], settings.bags);
                format!("has room for {room} bags, but {file}, line {line}, asks for {bags}")
            }
            _ => continue,
        };
        let cause = format!("maze {number} {cause}");
        return Err(TextError::new(&settings.mazes, entry.line, cause).into());
    }
    Ok(entries)
}

fn is_rule(line: &str) -> bool {
    !line.is_empty() && line.trim_start().chars().all(|c| c == '=')
}

/// A line without the spaces at its end or, if it is a separator, the remark that `<--` begins.
fn without_remark(line: &str) -> &str {
    let before = line.split("<--").next().unwrap_or(line).trim_end();
    if is_rule(before) { before } else { line.trim_end() }
}

pub fn parse(file: &str, contents: &[u8]) -> Result<Vec<Entry>, TextError> {
    let text = decode(contents).replace('\0', " ");
    let first = values(&text).next().unwrap_or((1, ""));
    let count = number(file, first, "the number of mazes", 1..=MAX_MAZES)? as usize;
    let lines = (1..).zip(text.lines().map(without_remark)).skip(first.0);
    // Where the walls themselves are made of `=`, only a full maze is followed by a separator.
    let has_ruled_walls = lines.clone().all(|(_, line)| line.chars().all(|c| " \t=".contains(c)))
        && lines.clone().any(|(_, line)| line.contains([' ', '\t']));

    let (mut entries, mut block) = (Vec::new(), Block::default());
    for (number, line) in lines {
        if is_rule(line) && (!has_ruled_walls || block.lines() >= HEIGHT) {
            entries.extend(std::mem::take(&mut block).finish(file, number, true)?);
        } else {
            block.add(file, number, line)?;
        }
        if entries.len() > count {
            break;
        }
    }
    if entries.len() < count || !block.drawn.is_empty() {
        entries.extend(block.finish(file, last_line(&text), false)?);
    }
    if entries.len() != count {
        let found = if entries.len() > count { "more".into() } else { entries.len().to_string() };
        let cause = format!("the number of mazes is given as {count}, but the file has {found}");
        return Err(TextError::new(file, first.0, cause));
    }
    Ok(entries)
}

/// The lines between two separators.
#[derive(Default)]
struct Block {
    blanks_above: usize,
    /// From the first row with a wall to the last, as a bit for each column.
    drawn: Vec<u64>,
    first_drawn_line: usize,
    blanks_below: usize,
}

impl Block {
    fn lines(&self) -> usize {
        self.blanks_above + self.drawn.len() + self.blanks_below
    }

    fn add(&mut self, file: &str, number: usize, line: &str) -> Result<(), TextError> {
        let (mut walls, mut column) = (0, 0);
        for character in line.chars() {
            if column >= COLUMNS as usize {
                let cause = format!("this row is wider than a maze's {COLUMNS} characters");
                return Err(TextError::new(file, number, cause));
            }
            walls |= u64::from(!character.is_whitespace()) << column;
            column += if character == '\t' { TAB - column % TAB } else { 1 };
        }
        if walls == 0 {
            self.blanks_below += 1;
            return Ok(());
        }
        let blanks = std::mem::take(&mut self.blanks_below);
        if self.drawn.is_empty() {
            (self.blanks_above, self.first_drawn_line) = (blanks, number);
        } else if self.drawn.len() + blanks < HEIGHT {
            self.drawn.resize(self.drawn.len() + blanks, 0);
        } else {
            let start = self.first_drawn_line;
            let cause =
                format!("the maze from line {start} has over {ROWS} rows; end it with ======");
            return Err(TextError::new(file, number, cause));
        }
        self.drawn.push(walls);
        Ok(())
    }

    /// The maze, unless the block is only spacing. `end` is its separator's line, if it `is_closed`.
    fn finish(self, file: &str, end: usize, is_closed: bool) -> Result<Option<Entry>, TextError> {
        let (lines, spare) = (self.lines(), HEIGHT - self.drawn.len());
        if self.drawn.is_empty() {
            let line = end.saturating_sub(HEIGHT).max(1);
            return Ok((lines >= HEIGHT).then(|| Entry {
                maze: Maze::default(),
                line,
                remark: None,
            }));
        }
        // Editors trim the blank lines that end a file, so the last maze may be short.
        if lines < HEIGHT && is_closed {
            let cause = format!("the maze that ends here has {lines} rows, and needs {ROWS}");
            return Err(TextError::new(file, end, cause));
        }
        let most = self.blanks_above.min(spare);
        let least = if is_closed { spare.saturating_sub(self.blanks_below) } else { most };
        let top = spare.div_ceil(2).clamp(least, most);
        let line = self.first_drawn_line - top;
        let remark = if lines < HEIGHT {
            Some(format!("the file ends after {lines} of its rows, so the rest are open"))
        } else {
            (least < most).then(|| format!("of the blank lines round it, line {line} is its top"))
        };
        let is_wall = |square: Square| {
            let row = (square.y as usize).checked_sub(top).and_then(|row| self.drawn.get(row));
            row.is_some_and(|walls| walls >> square.x & 1 != 0)
        };
        Ok(Some(Entry { maze: Maze::from_fn(is_wall), line, remark }))
    }
}
