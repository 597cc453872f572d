//! `vhw check bub`: what the game's files mean, or what is wrong with them.

use vhw::{Failure, Pc};
use vhw_shell::sets::Set;
use vhw_shell::settings::Settings;

use crate::config::Config;
use crate::draw::{Art, Backdrop};
use crate::levels::{self, Level};
use crate::screens::{SCORE_FILE, SCORE_TABLE};

fn level(pc: &mut Pc, name: &str, level: Level) -> Result<String, Failure> {
    Backdrop::load(pc, &level.backdrop)
        .map_err(|error| Failure::fault(format!("{name}: its backdrop {error}")))?;
    let (balls, colours) = (level.pit.filled().size(), level.pit.colours().len());
    let roof = match level.roof {
        Some(shots) => format!("every {shots} shots"),
        None => if level.shots.is_empty() { "by the formula" } else { "fixed" }.into(),
    };
    let puzzle = match level.shots.len() {
        0 => String::new(),
        count if crate::bot::solve(&level.board(0)).is_some() => {
            format!("; a puzzle of {count}, which the bot solves")
        }
        count => format!("; a puzzle of {count}, which the bot cannot solve"),
    };
    let (title, backdrop) = (level.name, level.backdrop);
    Ok(format!(
        "{name}: \"{title}\" on {backdrop}, {balls} balls of {colours} colours, roof {roof}{puzzle}"
    ))
}

fn pictures(pc: &mut Pc) -> Result<String, Failure> {
    Art::load(pc, &[])?;
    Ok("pictures and fonts: all readable".into())
}

fn scores(pc: &mut Pc) -> Result<String, Failure> {
    let count = SCORE_FILE.load(pc)?.table(SCORE_TABLE).len();
    Ok(format!("{}: {count} of {} places taken", SCORE_FILE.name, SCORE_FILE.capacity))
}

pub fn check(pc: &mut Pc) -> Result<(), Failure> {
    let names = levels::file_names(pc);
    let file = |name: &String| levels::load(pc, name).and_then(|it| level(pc, name, it));
    let mut reports: Vec<_> = names.iter().map(file).collect();
    for set in Set::<Level>::load_all(pc) {
        let Ok(set) = set.map_err(|failure| reports.push(Err(failure))) else { continue };
        let file = Set::<Level>::file(&set.name);
        reports.push(Ok(format!("{file}: \"{}\" by \"{}\"", set.title, set.author)));
        reports.extend(
            (1..).zip(set.members).map(|(at, it)| level(pc, &format!("{file}, level {at}"), it)),
        );
    }
    reports.push(Config::load(pc).map(|it| format!("{}: {}", Config::FILE, it.lines().join(", "))));
    reports.extend([pictures(pc), crate::sound::check(pc), scores(pc)]);
    vhw_drivers::check::conclude(pc, &reports)
}
