//! `vhw check bub`: what the game's files mean, or what is wrong with them.

use vhw::{Failure, Pc};

use crate::draw::{Art, Backdrop};
use crate::levels;
use crate::screens::{SCORE_FILE, SCORE_TABLE};

fn level(pc: &mut Pc, name: &str) -> Result<String, Failure> {
    let level = levels::load(pc, name)?;
    Backdrop::load(pc, &level.backdrop)
        .map_err(|error| Failure::fault(format!("{name}: its backdrop {error}")))?;
    let (balls, colours) = (level.pit.filled().size(), level.pit.colours().len());
    let roof = level.roof.map_or("by the formula".into(), |shots| format!("every {shots} shots"));
    let (title, backdrop) = (level.name, level.backdrop);
    Ok(format!(
        "{name}: \"{title}\" on {backdrop}, {balls} balls of {colours} colours, roof {roof}"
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
    let mut reports: Vec<_> = levels::file_names(pc).iter().map(|name| level(pc, name)).collect();
    reports.extend([pictures(pc), crate::sound::check(pc), scores(pc)]);
    vhw_drivers::check::conclude(pc, &reports)
}
