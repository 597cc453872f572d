use vhw::Rng;
use vhw::text::TextError;

use super::{HighScores, Settings, figures, mazes};
use crate::draw::Cast;
use crate::rules::game::Course;
use crate::rules::level::{Level, room_for_bags};
use crate::rules::maze::{Maze, Square};

fn shipped(extension: &str) -> String {
    let file = vhw_data::SQUASHER.iter().find(|file| file.0.ends_with(extension)).unwrap();
    vhw::text::decode(file.1)
}

fn read_mazes(file: impl AsRef<[u8]>) -> Result<Vec<Maze>, TextError> {
    Ok(mazes::parse("M", file.as_ref())?.into_iter().map(|entry| entry.maze).collect())
}

pub fn shipped_course() -> Course {
    let Settings { levels, bags, .. } = Settings::parse(shipped("INI").as_bytes()).unwrap();
    Course { mazes: read_mazes(shipped("MAZ")).unwrap(), levels, bags }
}

/// The same text as editors save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let trimmed: Vec<&str> = text.lines().map(str::trim_end).collect();
    let texts = [
        text.replace('\n', "\r\n") + "\x1A",
        format!("\u{FEFF}{text}"),
        format!("\n\n{text}\n\n"),
        text.replace('\n', " \t\n"),
        trimmed.join("\n"),
        text.to_lowercase(),
    ];
    texts.map(String::into_bytes).into()
}

#[track_caller]
fn assert_fault<T>(result: Result<T, TextError>, line: usize, cause: &str) {
    let error = result.err().expect("a fault");
    assert!(error.line == line && error.cause.contains(cause), "{error}");
}

#[test]
fn the_shipped_mazes_are_distinct_and_all_of_a_piece() {
    let mazes = shipped_course().mazes;
    assert!(mazes.len() >= 8);
    for (index, maze) in mazes.iter().enumerate() {
        assert_eq!(
            maze.largest_region().len(),
            Square::all().filter(|&at| maze.is_open(at)).count()
        );
        assert!(!mazes[..index].contains(maze));
    }
}

#[test]
fn settings_are_five_values_in_the_manuals_order() {
    let read = |file: &[u8]| {
        Settings::parse(file).map(|s| (s.scores, s.figures, s.mazes, s.levels, s.bags))
    };
    for file in savings("Best.dat\n\"my figs.txt\"\nsub\\m.maz ; mine\n3\n12\n") {
        assert_eq!(
            read(&file),
            Ok(("BEST.DAT".into(), "MY FIGS.TXT".into(), "SUB\\M.MAZ".into(), 3, 12))
        );
    }
    assert_fault(read(b"a\nb\nc\n3\n"), 4, "ends before the number of bags");
    assert_fault(read(b"a\nb\nc\n3\n4\n5"), 6, "too many values");
    assert_fault(read(b"a\nb\nc\n\n0\n4"), 5, "levels must be from 1 to 999, not \"0\"");
}

#[test]
fn high_scores_are_nine_numbers() {
    let read = |file: &[u8]| HighScores::parse("H", file);
    for file in savings("1 2\t3\n4\n5\n6, 7\n8\n90000\n") {
        assert_eq!(read(&file), Ok(HighScores([1, 2, 3, 4, 5, 6, 7, 8, 90000])));
    }
    assert_fault(read(b"1\n2\n"), 2, "2 of its nine");
    assert_fault(read(b"1 2 3 4 5 6 7 8 9\n10"), 2, "more than nine");
    assert_fault(read(b"1\n-2"), 2, "not \"-2\"");
}

#[test]
fn figures_are_a_count_and_pairs_in_any_layout() {
    let text = format!("2   <-- number of points\n-1 0   1 0\n{}", "1\n3 13\n".repeat(5));
    let bare = text.replace("<-- number of points", "");
    let layouts = [bare.replace('\n', " "), bare.replace(' ', "\n"), bare.replace(' ', "\t")];
    for file in savings(&text).into_iter().chain(layouts.map(String::into_bytes)) {
        let figures = figures::parse("F", &file).unwrap();
        assert_eq!((&figures[0][..], &figures[5][..]), (&[(-1, 0), (1, 0)][..], &[(3, 13)][..]));
    }
}

#[test]
fn a_bad_figure_gets_its_line_and_cause() {
    let read = |second: &str| {
        figures::parse("F", format!("1\n0 0\n{second}\n{}", "1\n0 0\n".repeat(4)).as_bytes())
    };
    assert!(read(&format!("80\n{}", "-4 13 ".repeat(80))).is_ok());
    assert_fault(read("81\n0 0"), 3, "points in man2 must be from 0 to 80");
    assert_fault(read("2\n0 0\n4 0"), 5, "an x of man2 must be from -4 to 3");
    assert_fault(read("1\n-5 0"), 4, "not \"-5\"");
    assert_fault(read("1\n0 14"), 4, "a y of man2 must be from 0 to 13");
    assert_fault(read("3\n0 0 1 1"), 3, "said to have 3 points, but has 2");
    assert_fault(read("1\n0 0\n1 1"), 3, "has more on line 5");
    assert_fault(read("3\n0 0 1\n1 1"), 4, "has no y");
    assert_fault(read(""), 11, "ends before monster2");
    assert_fault(read("1\n0 0\n1\n0 0"), 13, "more after the six");
}

#[test]
fn mazes_are_the_same_however_they_are_saved() {
    let (text, expected) = (shipped("MAZ"), Ok(shipped_course().mazes));
    let mut files = savings(&text);
    files.extend(["#", "█", "1", "="].map(|wall| text.replace('X', wall).into_bytes()));
    files.push(text.bytes().map(|byte| if byte == b'X' { 0xDB } else { byte }).collect());
    files.push(text.replace(&"=".repeat(39), "\n======\n").into_bytes());
    files.push(text.replace(&"=".repeat(39), "======   <-- a comment").into_bytes());
    files.push(text.trim_end_matches(['=', '\n']).into());
    files.push(text.replace("\n        ", "\n\t").into_bytes());
    for (index, file) in files.iter().enumerate() {
        assert!(read_mazes(file) == expected, "variant {index}");
    }
}

#[test]
fn an_empty_line_in_a_maze_is_an_open_row() {
    let maze = format!("\n\n\nX\n\n X\tX\n{}", "\n".repeat(16));
    let expected = Maze::from_fn(|at| [(0, 3), (1, 5), (8, 5)].contains(&(at.x, at.y)));
    let file = format!("2\n{maze}======\n{maze}");
    assert_eq!(read_mazes(&file), Ok(vec![expected.clone(); 2]));
    assert_eq!(read_mazes(file.trim_end()), Ok(vec![expected; 2]));
    let padded = mazes::parse("M", format!("1\n\n{maze}======").as_bytes()).unwrap();
    assert!(padded[0].remark.as_ref().unwrap().contains("line 2 is its top"));
}

#[test]
fn a_bad_maze_gets_its_line_and_cause() {
    let rows = |count: usize| "X\n".repeat(count) + "======\n";
    assert_fault(read_mazes(format!("2\n{}", rows(22))), 1, "given as 2, but the file has 1");
    assert_fault(read_mazes(format!("1\n{}", rows(22).repeat(2))), 1, "the file has more");
    assert_fault(read_mazes(format!("1\n{}", rows(21))), 23, "has 21 rows, and needs 22");
    assert_fault(read_mazes(format!("1\n{}", rows(23))), 24, "over 22 rows");
    assert_fault(read_mazes(format!("1\nX\n{}", "X".repeat(40))), 3, "wider than");
    assert_fault(read_mazes(rows(22)), 1, "number of mazes must be");
}

#[test]
fn no_damage_panics_a_reader_or_what_uses_its_result() {
    let (mut rng, mut accepted) = (Rng::new(1990), 0);
    let one_maze =
        shipped("MAZ").lines().skip(1).take(23).fold("1".to_owned(), |all, row| all + "\n" + row);
    let samples = [shipped("INI"), shipped("HI"), shipped("FIG"), one_maze];
    for round in 0..4000 {
        let mut file = samples[round % 4].clone().into_bytes();
        for _ in 0..if round % 5 == 0 { file.len() as u32 } else { 1 + rng.below(3) } {
            let place = rng.below(file.len() as u32) as usize;
            let any = rng.below(256) as u8;
            file[place] = *rng.pick(&[any, any, b'\n', b' ', b'\t', b'=', b'-', b'9']).unwrap();
        }
        let figures = figures::parse("F", &file).map(|figures| drop(Cast::new(&figures)));
        let mazes = read_mazes(&file).map(|mazes| {
            let roomy = mazes.iter().filter(|maze| room_for_bags(maze) > 0);
            roomy.for_each(|maze| drop(Level::new(maze, 1, &mut rng)));
        });
        let small = [Settings::parse(&file).map(drop), HighScores::parse("H", &file).map(drop)];
        for result in small.into_iter().chain([figures, mazes]) {
            accepted += usize::from(result.is_ok());
            assert!(result.err().is_none_or(|error| (1..=file.len()).contains(&error.line)));
        }
    }
    assert!(accepted > 500, "{accepted}");
}
