//! `vhw check squasher`: what the game's files mean, or what is wrong with them.

use vhw::{Failure, Pc};
use vhw_shell::sets::Set;

use crate::draw::Art;
use crate::files::sets::WORKS;
use crate::files::{HighScores, Settings, figures, mazes};
use crate::rules::level::room_for_bags;
use crate::rules::maze::{Maze, Square};

type Report = Result<String, Failure>;

fn figures(pc: &mut Pc, settings: &Settings) -> Report {
    let figures = figures::load(pc, settings)?;
    let describe = |(name, figure): (&&str, &figures::Figure)| {
        format!("{}: {name} has {} points", settings.figures, figure.len())
    };
    Ok(figures::NAMES.iter().zip(&figures).map(describe).collect::<Vec<_>>().join("\n"))
}

fn mazes(pc: &mut Pc, settings: &Settings) -> Report {
    let mut lines = Vec::new();
    for (number, mazes::Entry { maze, remark, .. }) in (1..).zip(mazes::load(pc, settings)?) {
        let walls = Square::all().filter(|&square| !maze.is_open(square)).count();
        let (file, room) = (&settings.mazes, room_for_bags(&maze));
        let remark = remark.map_or(String::new(), |remark| format!("; {remark}"));
        lines.push(format!(
            "{file}: maze {number} has {walls} walls and room for {room} bags{remark}"
        ));
    }
    Ok(lines.join("\n"))
}

fn scores(pc: &mut Pc, settings: &Settings) -> Report {
    let scores = HighScores::load(pc, &settings.scores)?;
    Ok(format!("{}: the high scores are {scores}", settings.scores))
}

pub fn check(pc: &mut Pc) -> Result<(), Failure> {
    let mut reports = match Settings::load(pc) {
        Ok(settings) => vec![
            Ok(settings.to_string()),
            scores(pc, &settings),
            figures(pc, &settings),
            mazes(pc, &settings),
        ],
        Err(failure) => vec![Err(failure)],
    };
    for set in Set::<Maze>::load_all(pc) {
        reports.push(set.and_then(|Set { name, title, author, members }| {
            (WORKS.gather)(pc, &name, &name)?;
            Ok(format!(
                "{}: \"{title}\" by \"{author}\", {} mazes",
                WORKS.file(&name),
                members.len()
            ))
        }));
    }
    reports.push(Art::load(pc).map(|_| "pictures and font: all readable".into()));
    vhw_drivers::check::conclude(pc, &reports)
}
