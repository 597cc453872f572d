//! The list of the sets of mazes.

use vhw::Pc;
use vhw_drivers::ega::{self, SCREEN};

use super::console::Command;
use super::{Arcade, Assets, CLASSIC};
use crate::draw::panels;
use crate::files::sets::WORKS;
use crate::rules::maze::Heading;

const SHOWN: usize = 7;
/// The characters in a line.
const WIDTH: usize = 36;

impl Arcade<'_> {
    /// Over the title, which it leaves as it was unless a set is chosen.
    pub(super) fn choose_mazes(&self, pc: &mut Pc) -> Option<Assets> {
        let mut sets = vec![(None, CLASSIC.to_owned())];
        for work in WORKS.list(pc) {
            let by = if work.author.is_empty() {
                String::new()
            } else {
                format!(", by {}", work.author)
            };
            sets.push((Some(work.name), work.title + &by));
        }
        let (art, count) = (&self.assets.art, sets.len());
        let mut at = sets.iter().position(|set| set.1.starts_with(&self.assets.title)).unwrap_or(0);
        loop {
            let line = |(index, set): (usize, &(_, String))| {
                format!("{} {2:1$.1$}", if index == at { '>' } else { ' ' }, WIDTH - 2, set.1)
            };
            let lines: Vec<String> =
                sets.iter().enumerate().skip(at / SHOWN * SHOWN).take(SHOWN).map(line).collect();
            let area =
                panels::notice(pc, art, "MAZES", &lines, "Up, Down   Enter: choose   Esc: back");
            let command = loop {
                match self.console.command(pc) {
                    Some(command) => break command,
                    None => pc.halt(),
                }
            };
            ega::reveal(pc, area);
            match command {
                Command::Go(Heading::Up | Heading::Left) => at = (at + count - 1) % count,
                Command::Go(_) => at = (at + 1) % count,
                Command::Escape => return None,
                Command::Enter | Command::Stop => match Assets::load(pc, sets[at].0.as_deref()) {
                    Ok(assets) => return Some(assets),
                    Err(failure) => {
                        let lines = art
                            .plain
                            .wrap(&failure.message, 8 * WIDTH as i32)
                            .into_iter()
                            .take(SHOWN);
                        panels::notice(
                            pc,
                            art,
                            "UNUSABLE",
                            &Vec::from_iter(lines.map(String::from)),
                            "Enter: back",
                        );
                        self.console.confirm(pc);
                        ega::reveal(pc, SCREEN);
                    }
                },
                _ => {}
            }
        }
    }
}
