//! The choice of a level set or the endless game, a first level, and the hurry-up shot.

use vhw::Pc;
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_shell::scores::ScoreScreens;
use vhw_shell::sets::Set;
use vhw_shell::settings::Settings;
use vhw_shell::{Ink, Lettering};

use super::media::{Console, Media};
use super::scores::{ENDLESS_TABLE, SCORE_FILE, table_of};
use super::solo;
use crate::config::Config;
use crate::draw::{Backdrop, panels};
use crate::levels::Level;

#[derive(Clone, Copy)]
enum Row {
    Game,
    Level,
    Hurry,
    Scores,
}

/// The sets whose files and backdrops can all be read. Those backdrops join the art.
fn playable(pc: &mut Pc, console: &mut Console) -> Vec<Set<Level>> {
    let mut sets = Set::<Level>::load_good(pc);
    sets.retain(|set| {
        set.members.iter().map(|level| &level.backdrop).all(|name| {
            console.art.backdrops.contains_key(name)
                || Backdrop::load(pc, name)
                    .map(|backdrop| console.art.backdrops.insert(name.clone(), backdrop))
                    .map_err(|error| {
                        pc.warn(format_args!("{error}; the set {} is left out", set.name))
                    })
                    .is_ok()
        })
    });
    sets
}

/// It begins at the set with this name.
pub fn more(pc: &mut Pc, console: &mut Console, classic: &Set<Level>, name: &str) {
    let sets = [vec![classic.clone()], playable(pc, console)].concat();
    let mut menu = Menu::new([Row::Game, Row::Level, Row::Hurry, Row::Scores].map(|row| (row, "")));
    // The game after the last set is the endless one. No level chosen means the furthest.
    let (mut game, mut level, mut is_dressed) =
        (sets.iter().position(|set| set.name == name).unwrap_or(0), None, false);
    loop {
        if !std::mem::replace(&mut is_dressed, true) {
            Media::notice(pc, console, (Ink::Gold, "More games"), |_| {});
            console.sound.hurry(pc, false);
        }
        let (config, set) = (Config::load(pc).unwrap_or_default(), sets.get(game));
        let table = set.map_or(ENDLESS_TABLE.into(), table_of);
        let count = set.map_or(1, |set| set.members.len());
        let reached = config.reached.get(&table).map_or(1, |&level| level.clamp(1, count));
        let first: usize = level.unwrap_or(reached);
        let labels = [
            format!("< {:.16} >", set.map_or("Endless", |set| &set.title)),
            format!("< Level {first} >"),
            format!("< Hurry up: {} >", if config.hurry { "on" } else { "off" }),
            "Scores".into(),
        ];
        let advice = match set {
            None => "New rows come for ever, sooner and in more colours.".into(),
            Some(set) => {
                let by = if set.author.is_empty() {
                    String::new()
                } else {
                    format!(", by {}", set.author)
                };
                let name = &set.members[first - 1].name;
                format!(
                    "{count} levels{by}.\nYou have reached level {reached}.\nLevel {first}: {name}"
                )
            }
        };
        let action = console.ask(pc, &mut menu, |pen, menu| {
            for ((y, _, is_current), label) in menu.rows(54, 20).zip(&labels) {
                panels::choice(pen, y, label, is_current);
            }
            pen.paragraph(Ink::Plain, &advice, Rect::new(56, 142, 208, 44));
            pen.caption(Ink::Accent, "Enter: play    Esc: back", (160, 198));
        });
        let turned = |at: usize, step: i32, count: usize| {
            (at + count).wrapping_add_signed(step as isize) % count
        };
        match action {
            Action::Adjusted(Row::Game, step) => {
                (game, level) = (turned(game, step, sets.len() + 1), None)
            }
            Action::Adjusted(Row::Level, step) => {
                level = Some(1 + turned(first - 1, step, reached))
            }
            Action::Adjusted(Row::Hurry, _) => {
                if let Err(failure) = Config::update(pc, |config| config.hurry ^= true) {
                    console.complain(pc, "Not saved", &format!("{}.", failure.message));
                    is_dressed = false;
                }
            }
            Action::Chosen(row) => {
                match (row, set) {
                    (Row::Scores, _) => console.high_scores(pc, SCORE_FILE, &table, None),
                    (_, Some(set)) => solo::game(pc, console, set, first),
                    (_, None) => solo::endless(pc, console, &classic.members),
                }
                (level, is_dressed) = (None, false);
            }
            Action::Cancelled => return,
            _ => {}
        }
    }
}
