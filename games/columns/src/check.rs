//! `vhw check columns`: what the game's files mean, or what is wrong with them.

use vhw::{Failure, Pc};
use vhw_music::Song;
use vhw_shell::settings::Settings;

use crate::config::{CARDS, Config};
use crate::draw::Art;
use crate::rules::Mode;
use crate::screens::{SCORE_FILE, table_name};
use crate::skin::{self, Layout, Script, Skin};
use crate::sound::MENU_MUSIC;

fn skin(pc: &mut Pc, name: &str) -> Result<String, Failure> {
    let skin = Skin::load(pc, name)?;
    if !skin.warnings.is_empty() {
        let warnings: Vec<String> = skin.warnings.iter().map(ToString::to_string).collect();
        return Err(Failure::fault(warnings.join("\n")));
    }
    let Script { about, backgrounds, frames, delay, effects, .. } = &skin.script;
    let Layout { field, next, score, level, jewels, game_over } = skin.script.layout;
    let tune = |song: &Option<Song>| {
        let about = |song: &Song| format!("{} of {} s", song.format(), song.length() / vhw::SECOND);
        song.as_ref().map(about).unwrap_or_default()
    };
    let lines = [
        format!(r#"SKINS\{name}.SKN: "{}" by {}, {}"#, about.name, about.author, about.date),
        about.description.join(" "),
        format!(
            "backgrounds: {}; match frames: {frames} of {} ms",
            backgrounds.len(),
            delay / 1000
        ),
        format!("field {field:?}, next {next:?}, game over {game_over:?}"),
        format!("score {score:?}, level {level:?}, jewels {jewels:?}"),
        format!("music: {}, with effects {effects:?}", tune(&skin.music)),
        format!("game-over music: {}", tune(&skin.game_over_music)),
    ];
    Ok(lines.join("\n  "))
}

fn menus(pc: &mut Pc) -> Result<String, Failure> {
    let skin = Skin::built_in(pc)?;
    Art::load(pc, &skin)?;
    Song::load(pc, MENU_MUSIC)?;
    for tune in 1..crate::config::TUNES.len() {
        Song::load(pc, &crate::sound::tune_file(tune))?;
    }
    Ok("the menus' pictures and music: all readable".into())
}

fn setup(pc: &mut Pc) -> Result<String, Failure> {
    let (Config { card, music, effects, skin, .. }, file) = (Config::load(pc)?, Config::FILE);
    if !skin::names(pc).contains(&skin) {
        return Err(Failure::fault(format!(r"{file}: its skin SKINS\{skin}.SKN is missing")));
    }
    Ok(format!("{file}: {}, music {music}, effects {effects}, skin {skin}", CARDS[card].2))
}

fn scores(pc: &mut Pc) -> Result<String, Failure> {
    let scores = SCORE_FILE.load(pc)?;
    let count =
        |mode: Mode| format!("{} in {}", scores.table(table_name(mode)).len(), mode.title());
    Ok(format!("{}: {}", SCORE_FILE.name, Mode::ALL.map(count).join(", ")))
}

pub fn check(pc: &mut Pc) -> Result<(), Failure> {
    let mut reports: Vec<_> = skin::names(pc).iter().map(|name| skin(pc, name)).collect();
    reports.extend([menus(pc), setup(pc), scores(pc)]);
    vhw_drivers::check::conclude(pc, &reports)
}
