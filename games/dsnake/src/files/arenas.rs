//! The sets of arenas in `ARENAS`, and the courses that they offer.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use vhw::Works;
use vhw::text::{TextError, quoted};
use vhw_shell::sets::{Member, Set, Statement, row, rows, split};

use crate::rules::{Cell, Goal, HEIGHT, Snake, Stage, WIDTH, Way};

pub const WORKS: Works = Set::<Stage>::works("set of arenas", Set::<Stage>::gather);
pub const NAME_LENGTH: usize = 18;

/// What may be asked for: of food, length and points.
pub const GOALS: [RangeInclusive<u32>; 3] = [1..=999, 6..=300, 1..=99_999];

fn goal(text: &str) -> Result<Goal, String> {
    let (word, number) = split(text);
    match (&*word, number.parse()) {
        ("food", Ok(count)) if GOALS[0].contains(&count) => Ok(Goal::Food(count)),
        ("length", Ok(length)) if GOALS[1].contains(&length) => Ok(Goal::Length(length)),
        ("points", Ok(points)) if GOALS[2].contains(&points) => Ok(Goal::Points(points)),
        _ => Err(format!(
            "a goal is food 1 to 999, length 6 to 300 or points 1 to 99999, not {}",
            quoted(text)
        )),
    }
}

/// A cell that the snake needs and a rock has, or an open one that it cannot get to.
pub fn flaw(stage: &Stage) -> Option<(Cell, &'static str)> {
    let mut snake = Snake::at_start();
    snake.wraps = stage.wraps;
    let mut needed = snake.body.iter().map(|segment| segment.cell).chain(snake.lane());
    if let Some(cell) = needed.find(|cell| stage.rocks.contains(cell)) {
        return Some((cell, "must be open, as the snake starts in columns 4 to 11 of row 11"));
    }
    let mut seen: BTreeSet<usize> = stage.rocks.iter().map(|cell| cell.index()).collect();
    let mut frontier = vec![snake.head().cell];
    while let Some(cell) = frontier.pop() {
        if seen.insert(cell.index()) {
            frontier.extend(Way::ALL.into_iter().filter_map(|way| snake.beyond(cell, way)));
        }
    }
    let sealed = Cell::all().find(|cell| !seen.contains(&cell.index()))?;
    Some((sealed, "is walled in, so food there could not be reached"))
}

/// Reads an arena that may have a [`flaw`], and gives the line of each row too.
pub fn draft(
    file: &str,
    first: usize,
    statements: &[Statement],
) -> Result<(Stage, Vec<usize>), TextError> {
    let name = "Nameless".into();
    let mut stage = Stage { name, rocks: Vec::new(), wraps: false, goal: Goal::Food(10) };
    let mut rows = Vec::new();
    for &(line, statement) in statements {
        let (fault, (word, rest)) = (|cause| TextError::new(file, line, cause), split(statement));
        match (&*word, rest) {
            ("name", _) if (1..=NAME_LENGTH).contains(&rest.chars().count()) => {
                stage.name = rest.into()
            }
            ("name", _) => {
                return Err(fault(format!("a name has 1 to {NAME_LENGTH} characters")));
            }
            ("goal", _) => stage.goal = goal(rest).map_err(fault)?,
            ("wrap", "") => stage.wraps = true,
            _ => {
                let y = rows.len() as i32;
                stage.rocks.extend(
                    row(statement, WIDTH, "name, goal, wrap")
                        .map_err(fault)?
                        .into_iter()
                        .map(|x| Cell { x, y }),
                );
                rows.push(line);
            }
        }
    }
    if ![0, HEIGHT as usize].contains(&rows.len()) {
        let cause = format!("this arena has {} rows, and needs {HEIGHT} or none", rows.len());
        return Err(TextError::new(file, first, cause));
    }
    Ok((stage, rows))
}

impl Member for Stage {
    const PLACE: (&str, &str) = ("ARENAS", ".SET");
    const KIND: &str = "dsnake arenas";
    const WORD: &str = "arena";

    fn read(file: &str, first: usize, statements: &[Statement]) -> Result<Stage, TextError> {
        let (stage, rows) = draft(file, first, statements)?;
        match flaw(&stage) {
            Some((Cell { x, y }, cause)) => {
                Err(TextError::new(file, rows[y as usize], format!("column {} {cause}", x + 1)))
            }
            None => Ok(stage),
        }
    }

    fn write(&self) -> String {
        let (word, amount) = match self.goal {
            Goal::Food(count) => ("food", count),
            Goal::Length(length) => ("length", length),
            Goal::Points(points) => ("points", points),
        };
        let wrap = if self.wraps { "wrap\n" } else { "" };
        let height = if self.rocks.is_empty() { 0 } else { HEIGHT };
        let rows = rows(WIDTH, height, |x, y| self.rocks.contains(&Cell { x, y }));
        format!("name {}\ngoal {word} {amount}\n{wrap}{rows}", self.name)
    }
}

/// Where a game is played: in the open field, in one arena, or on a tour of a whole set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Course {
    /// Its name in `config.dat` and in the names of its lists. The open field has none.
    pub word: String,
    pub title: String,
    pub stages: Vec<Stage>,
    pub is_tour: bool,
}

impl Course {
    /// The open field, and then each set's tour and its arenas.
    pub fn all(sets: &[Set<Stage>]) -> Vec<Course> {
        let mut courses = vec![Course { title: "Open field".into(), ..Course::default() }];
        for set in sets {
            let (word, title, stages) = (set.word(), set.title.clone(), set.members.clone());
            courses.push(Course { word, title, stages, is_tour: true });
            courses.extend((1..).zip(&set.members).map(|(number, stage)| Course {
                word: format!("{}.{number}", set.word()),
                title: stage.name.clone(),
                stages: vec![stage.clone()],
                is_tour: false,
            }));
        }
        courses
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot;
    use crate::rules::{Command, Ending, Game, Mode, Phase, Setup, Speed};

    fn shipped() -> String {
        vhw::text::decode(
            vhw_data::DSNAKE.iter().find(|file| file.0 == "ARENAS/TOUR.SET").unwrap().1,
        )
    }

    fn game(stage: &Stage, seed: u64) -> Game {
        let mut game =
            Game::new(Setup { mode: Mode::Basic, speed: Speed::Normal, three_lives: false }, seed);
        game.enter(stage, Some(1));
        game
    }

    #[test]
    fn the_bot_meets_the_goal_of_every_shipped_arena() {
        for stage in Set::<Stage>::parse("TOUR", shipped().as_bytes()).unwrap().members {
            let wins = |seed| {
                let mut game = game(&stage, seed);
                while !matches!(game.phase, Phase::Over(_)) {
                    if game.stride + 8 >= 60
                        && let Some(command) = bot::command(&game)
                    {
                        game.command(command);
                    }
                    game.tick();
                }
                game.phase == Phase::Over(Ending::GoalMet)
            };
            assert!((0..5).any(wins), "{}", stage.name);
        }
    }

    #[test]
    fn an_open_edge_leads_to_the_opposite_one_and_a_rock_is_fatal() {
        let rocks = vec![Cell { x: 7, y: 15 }];
        let mut game =
            game(&Stage { name: String::new(), rocks, wraps: true, goal: Goal::Food(99) }, 0);
        game.command(Command::Turn(Way::Up));
        (0..200).for_each(|_| game.tick());
        assert_eq!(
            (game.phase, game.snake.head().cell),
            (Phase::Over(Ending::HitWall), Cell { x: 7, y: 16 })
        );
    }

    #[test]
    fn a_set_as_people_type_it_is_the_same_and_each_fault_names_its_line() {
        let open = format!("{}\n", ".".repeat(31));
        let clean = format!(
            "dsnake arenas 1\ntitle Mine\narena\ngoal length 30\nX{}{}",
            &open[1..],
            open.repeat(19)
        );
        let parse = |text: &str| Set::<Stage>::parse("MINE", text.as_bytes());
        let typed = format!(
            "\u{FEFF}# mine\n{}",
            clean.replace('X', "x ").replace("arena\ngoal", "ARENA\n\nGoal")
        )
        .replace('\n', " \r\n");
        assert_eq!(parse(&typed).unwrap(), parse(&clean).unwrap());
        let blocked = format!("{}.....X{}", open.repeat(9), &open[6..]);
        for (from, to, line, cause) in [
            ("arenas 1", "arenas 2", 1, "should begin"),
            ("title", "tilte", 2, "is not title"),
            ("length 30", "length 3", 4, "6 to 300"),
            ("X.", "X", 5, "this has 30"),
            ("X.", "X?", 5, "a row of . and X"),
            (&*open.repeat(19), &*open.repeat(18), 3, "19 rows"),
            (&open.repeat(10), &blocked, 15, "column 6 must be open"),
            (
                &format!("X{}.", &open[1..]),
                &format!(".X{}X", &open[2..]),
                5,
                "column 1 is walled in",
            ),
        ] {
            let fault = parse(&clean.replacen(from, to, 1)).unwrap_err();
            assert!(fault.line == line && fault.cause.contains(cause), "{fault}");
        }
    }
}
