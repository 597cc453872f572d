//! The level files, `LEVEL01.BUB` and on, and the sets of levels in `SETS`.

use std::fmt;
use std::ops::RangeInclusive;

use vhw::text::{TextError, decode, quoted, statements};
use vhw::{Failure, Pc, Works};
use vhw_shell::sets::{Member, Set, Statement};

use crate::draw::Backdrop;
use crate::rules::{Board, Cell, Colour, Pit, Pressure};

const VERSION: &str = "1";
/// The numbers that levels can have.
pub const NUMBERS: RangeInclusive<u32> = 1..=99;

/// A level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// Its name.
    pub name: String,
    /// The 320x240 PCX file behind it.
    pub backdrop: String,
    /// The shots between falls of the roof, if it overrides the formula.
    pub roof: Option<u8>,
    /// If it is a puzzle, the balls with which it must be cleared.
    pub shots: Vec<Colour>,
    /// Its balls.
    pub pit: Pit,
}

impl Default for Level {
    /// An empty pit on the first backdrop.
    fn default() -> Level {
        Level {
            name: String::new(),
            backdrop: "REEF.PCX".into(),
            roof: None,
            shots: Vec::new(),
            pit: Pit::default(),
        }
    }
}

impl Level {
    /// The most characters in a name.
    pub const NAME_LENGTH: usize = 20;
    /// The overrides of the roof that leave time for its two warnings.
    pub const ROOF_SHOTS: RangeInclusive<u8> = 2..=99;

    /// The most balls that a puzzle gives.
    pub const MAX_SHOTS: usize = 16;

    /// Reads a level. `file` is its name, for messages.
    pub fn parse(file: &str, contents: &[u8]) -> Result<Level, TextError> {
        let text = decode(contents);
        Level::read(file, statements(&text), text.lines().count().max(1))
    }

    /// Reads a level that may be empty or have loose balls, and gives the line of each row too.
    pub fn draft<'a>(
        file: &str,
        statements: impl Iterator<Item = Statement<'a>>,
    ) -> Result<(Level, Vec<usize>), TextError> {
        let mut level = Level::default();
        let (mut row_lines, mut settings) = (Vec::new(), Vec::new());
        for (line, statement) in statements {
            let fault = |cause: String| TextError::new(file, line, cause);
            if statement.starts_with(char::is_alphabetic) {
                let (word, value) =
                    statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
                let word = word.to_lowercase();
                if settings.contains(&word) {
                    return Err(fault(format!("{} is given twice", quoted(&word))));
                }
                level.set(&word, value.trim()).map_err(fault)?;
                settings.push(word);
            } else {
                level.set_row(row_lines.len() as u8, statement).map_err(fault)?;
                row_lines.push(line);
            }
        }
        Ok((level, row_lines))
    }

    /// Reads a level from its statements. If it has no balls, the fault is given on line `end`.
    fn read<'a>(
        file: &str,
        statements: impl Iterator<Item = Statement<'a>>,
        end: usize,
    ) -> Result<Level, TextError> {
        let (level, row_lines) = Level::draft(file, statements)?;
        if let Some(cell) = level.pit.floaters().next() {
            let cause = format!("ball {} of this row is not joined to the roof", cell.column() + 1);
            return Err(TextError::new(file, row_lines[usize::from(cell.row())], cause));
        }
        if level.pit.depth() == 0 {
            return Err(TextError::new(file, end, "the level has no balls"));
        }
        Ok(level)
    }

    /// A board on which to play it.
    pub fn board(&self, seed: u64) -> Board {
        match (&self.shots[..], self.roof) {
            ([], roof) => Board::new(self.pit, Pressure::Roof(roof), seed),
            (shots, None) => Board::puzzle(self.pit, Pressure::None, shots),
            (shots, roof) => Board::puzzle(self.pit, Pressure::Roof(roof), shots),
        }
    }

    fn set(&mut self, word: &str, value: &str) -> Result<(), String> {
        match word {
            "version" if value == VERSION => {}
            "version" => {
                return Err(format!("this Bub reads version {VERSION}, not {}", quoted(value)));
            }
            "name" => {
                self.name = value.split_whitespace().collect::<Vec<_>>().join(" ");
                if self.name.chars().count() > Level::NAME_LENGTH {
                    return Err(format!("a name has at most {} characters", Level::NAME_LENGTH));
                }
            }
            "backdrop" if value.is_empty() => {
                return Err("backdrop needs the name of a PCX file".into());
            }
            "backdrop" => self.backdrop = value.to_ascii_uppercase(),
            "shots" => {
                let colour =
                    |mark: char| Colour::ALL.get(mark.to_digit(10)?.checked_sub(1)? as usize);
                let shots = value.chars().filter(|mark| !mark.is_whitespace() && *mark != ',');
                let shots: Option<Vec<Colour>> = shots.map(|mark| colour(mark).copied()).collect();
                let most = Level::MAX_SHOTS;
                self.shots =
                    shots.filter(|shots| (1..=most).contains(&shots.len())).ok_or_else(|| {
                        format!(
                            "shots needs 1 to {most} colours from 1 to 8, not {}",
                            quoted(value)
                        )
                    })?;
            }
            "roof" => {
                let shots = value.parse().ok().filter(|shots| Level::ROOF_SHOTS.contains(shots));
                let (fewest, most) = Level::ROOF_SHOTS.into_inner();
                self.roof = Some(shots.ok_or_else(|| {
                    format!("roof needs {fewest} to {most} shots, not {}", quoted(value))
                })?);
            }
            _ => {
                return Err(format!(
                    "{} is not version, name, backdrop, roof, shots or a row of balls",
                    quoted(word)
                ));
            }
        }
        Ok(())
    }

    fn set_row(&mut self, row: u8, text: &str) -> Result<(), String> {
        if row == Pit::VOID {
            return Err(format!("a level has at most {row} rows: this one would lie in the void"));
        }
        let ball = |mark: char| match mark {
            '.' | '0' => Ok(None),
            '1'..='8' => Ok(Some(Colour::ALL[mark as usize - '1' as usize])),
            _ => Err(format!(
                "{} is not a colour from 1 to 8, or . for a gap",
                quoted(&mark.to_string())
            )),
        };
        let balls = text.chars().filter(|mark| !mark.is_whitespace()).map(ball);
        let (balls, wanted) = (balls.collect::<Result<Vec<_>, _>>()?, self.pit.columns(row));
        if balls.len() != usize::from(wanted) {
            return Err(format!(
                "row {} needs {wanted} places but has {}; write . for a gap",
                row + 1,
                balls.len()
            ));
        }
        for (cell, ball) in (0..wanted).filter_map(|column| Cell::at(row, column)).zip(balls) {
            self.pit.set(cell, ball);
        }
        Ok(())
    }
}

impl Member for Level {
    const PLACE: (&str, &str) = ("SETS", ".SET");
    const KIND: &str = "bub set";
    const WORD: &str = "level";

    fn read(file: &str, line: usize, statements: &[Statement]) -> Result<Level, TextError> {
        Level::read(file, statements.iter().copied(), line)
    }

    fn write(&self) -> String {
        self.to_string().split_once('\n').unwrap_or_default().1.replace("\n\n", "\n")
    }
}

pub const WORKS: Works = Set::<Level>::works("level set", gather);

/// Each backdrop that is not as it was shipped goes in a folder of the set's name.
fn gather(pc: &mut Pc, name: &str, new_name: &str) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    let mut files = Set::<Level>::gather(pc, name, new_name)?;
    let old = Set::<Level>::parse(name, &files[0].1)?;
    let mut new = old.clone();
    for level in &mut new.members {
        Backdrop::load(pc, &level.backdrop)?;
        let contents = pc.read_file(&level.backdrop)?;
        if pc.read_embedded_file(&level.backdrop) != Ok(&contents) {
            let number = files.iter().position(|file| file.1 == contents).unwrap_or(files.len());
            level.backdrop = format!("{}\\{new_name}\\{number}.PCX", WORKS.folder);
            files.extend((number == files.len()).then(|| (level.backdrop.clone(), contents)));
        }
    }
    if new != old {
        files[0].1 = new.to_string().into_bytes();
    }
    files.rotate_left(1);
    Ok(files)
}

/// The numbered level files, as a set that has no file of its own.
pub fn classic(members: Vec<Level>) -> Set<Level> {
    Set { name: String::new(), title: "Classic".into(), author: String::new(), members }
}

/// The text of its file.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "version {VERSION}\nname {}\nbackdrop {}", self.name, self.backdrop)?;
        if let Some(shots) = self.roof {
            writeln!(f, "roof {shots}")?;
        }
        if !self.shots.is_empty() {
            let marks: Vec<_> =
                self.shots.iter().map(|ball| (ball.index() + 1).to_string()).collect();
            writeln!(f, "shots {}", marks.join(" "))?;
        }
        writeln!(f)?;
        for row in 0..self.pit.depth() {
            let columns = self.pit.columns(row);
            let mark =
                |cell| self.pit.get(cell).map_or(".".into(), |ball| (ball.index() + 1).to_string());
            let marks: Vec<String> =
                (0..columns).filter_map(|column| Cell::at(row, column)).map(mark).collect();
            writeln!(f, "{}{}", if columns < Pit::COLUMNS { " " } else { "" }, marks.join(" "))?;
        }
        Ok(())
    }
}

/// The name of the file of the level with this number.
pub fn file_name(number: u32) -> String {
    format!("LEVEL{number:02}.BUB")
}

/// The level files in the game's directory, in the order of play.
pub fn file_names(pc: &mut Pc) -> Vec<String> {
    let present = pc.list_files("");
    NUMBERS.map(file_name).filter(|name| present.contains(name)).collect()
}

/// Reads one level file.
pub fn load(pc: &mut Pc, name: &str) -> Result<Level, Failure> {
    Ok(Level::parse(name, &pc.read_file(name)?)?)
}

pub(crate) fn load_all(pc: &mut Pc) -> Result<Vec<Level>, Failure> {
    file_names(pc).iter().map(|name| load(pc, name)).collect()
}

#[cfg(test)]
pub(crate) fn shipped() -> Vec<Level> {
    let files = vhw_data::BUB.iter().filter(|(name, _)| name.ends_with(".BUB"));
    files.map(|(name, contents)| Level::parse(name, contents).unwrap()).collect()
}

#[cfg(test)]
mod tests {
    use vhw::Rng;

    use super::*;

    const CLEAN: &str = "version 1\nname Two Words\nbackdrop ORBIT.PCX\nroof 9\n\n1 2 . . . . 7 8\n 3 . . . . . 4\n";

    #[test]
    fn a_level_is_written_as_it_was_read() {
        let level = Level::parse("", CLEAN.as_bytes()).unwrap();
        assert_eq!((level.roof, level.pit), (Some(9), Pit::drawn(&["12....78", "3.....4"])));
        assert_eq!(level.to_string(), CLEAN);
    }

    #[test]
    fn a_level_as_people_type_it_is_the_same_level() {
        let typed = "\u{FEFF}# mine\r\nROOF\t9\r\n  Name  Two  Words \r\nBackdrop orbit.pcx\r\n12000078\r\n\r\n3\t.....4 # last\x1A";
        assert_eq!(Level::parse("", typed.as_bytes()), Level::parse("", CLEAN.as_bytes()));
    }

    #[test]
    fn each_fault_names_its_line_and_cause() {
        let too_deep = "1.......\n1......\n".repeat(7);
        let faults = [
            ("version 1", "version 2", 1, "reads version 1"),
            ("Words", "Words And Far Too Many", 2, "at most 20"),
            ("roof 9", "roof 1", 4, "2 to 99"),
            ("roof 9", "name B", 4, "twice"),
            ("roof", "rooof", 4, "\"rooof\" is not"),
            ("7 8", "7 9", 6, "\"9\" is not a colour"),
            (". 4", ". 4 4", 7, "needs 7 places but has 8"),
            ("3 . . .", "3 . . 5", 7, "ball 4 of this row"),
            ("1 2 . . . . 7 8\n 3 . . . . . 4\n", "", 5, "no balls"),
            ("1 2 . . . . 7 8\n", &too_deep, 18, "void"),
        ];
        for (from, to, line, cause) in faults {
            let error = Level::parse("X.BUB", CLEAN.replace(from, to).as_bytes()).unwrap_err();
            assert!(
                error.file == "X.BUB" && error.line == line && error.cause.contains(cause),
                "{error}"
            );
        }
    }

    #[test]
    fn no_input_panics_the_reader_and_all_that_it_accepts_can_be_written_back() {
        let mut rng = Rng::new(4);
        for _ in 0..10_000 {
            let mut file = CLEAN.as_bytes().to_vec();
            for _ in 0..rng.between(1, 4) {
                let (place, any) = (rng.below(CLEAN.len() as u32) as usize, rng.below(256) as u8);
                file[place] = *rng.pick(&[any, b'\n', b'.', b'1', b' ']).unwrap();
            }
            if let Ok(level) = Level::parse("", &file) {
                assert_eq!(Level::parse("", level.to_string().as_bytes()), Ok(level));
            }
        }
    }
}
