//! `vhw check dsnake`: what the game's files mean, or what is wrong with them.

use vhw::{Failure, Pc, SECOND};
use vhw_drivers::check::conclude;
use vhw_music::{Effect, Song};
use vhw_shell::sets::Set;
use vhw_shell::settings::Settings;

use crate::draw::Art;
use crate::files::arenas::Course;
use crate::files::config::Config;
use crate::files::scores::{self, List};
use crate::files::stats::Stats;
use crate::files::tunes::{Tune, Tunes};
use crate::rules::Stage;
use crate::sound::Cue;

type Report = Result<String, Failure>;

fn record<R: Settings>(pc: &mut Pc) -> Report {
    let mut lines = R::load(pc)?.lines();
    lines.extend(lines.is_empty().then(|| "nothing yet".into()));
    Ok(lines.iter().map(|line| format!("{}: {line}", R::FILE)).collect::<Vec<_>>().join("\n"))
}

fn lists(pc: &mut Pc) -> Report {
    let scores = scores::FILE.load(pc)?;
    let describe = |list: List| {
        let entries = scores.table(&list.table());
        let best =
            entries.first().map(|best| format!("; the best is {} by {}", best.score, best.name));
        let (file, title, best) = (scores::FILE.name, list.title(), best.unwrap_or_default());
        format!("{file}: {title} has {} of 20 scores{best}", entries.len())
    };
    Ok(Vec::from_iter(List::all(&Course::default()).into_iter().map(describe)).join("\n"))
}

fn tune(pc: &mut Pc, Tune { file, composer }: &Tune) -> Report {
    let song = Song::load(pc, file)?;
    let by = if composer.is_empty() { "" } else { " by " };
    Ok(format!("{file}: \"{}\"{by}{composer}, {} seconds", song.title(), song.length() / SECOND))
}

fn effects(pc: &mut Pc) -> Report {
    Cue::ALL.iter().try_for_each(|cue| Effect::load(pc, &cue.file()).map(drop))?;
    Ok(format!("effects: all {} readable", Cue::ALL.len()))
}

fn arenas(set: Set<Stage>) -> String {
    let file = Set::<Stage>::file(&set.name);
    let describe = |stage: &Stage| {
        let edges = if stage.wraps { "open" } else { "closed" };
        format!(
            "\n  \"{}\": {} rocks, {edges} edges; {}",
            stage.name,
            stage.rocks.len(),
            crate::draw::order(stage.goal)
        )
    };
    format!(
        "{file}: \"{}\" by \"{}\"{}",
        set.title,
        set.author,
        String::from_iter(set.members.iter().map(describe))
    )
}

pub fn check(pc: &mut Pc) -> Result<(), Failure> {
    let mut reports = vec![record::<Config>(pc), lists(pc), record::<Stats>(pc)];
    match Tunes::load(pc) {
        Ok(tunes) => reports.extend(tunes.0.iter().map(|entry| tune(pc, entry))),
        Err(failure) => reports.push(Err(failure)),
    }
    reports.extend(Set::load_all(pc).into_iter().map(|set| set.map(arenas)));
    for loss in Config::load(pc).unwrap_or_default().bindings.losses() {
        pc.warn(format_args!("warning: {}: {loss}", Config::FILE));
    }
    reports.push(effects(pc));
    reports.push(Art::load(pc).map(|_| "pictures and fonts: all readable".into()));
    conclude(pc, &reports)
}
