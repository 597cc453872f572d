//! The title: instructions, and the choice of skill.

use vhw::Pc;
use vhw_drivers::ega::{self, SCREEN};
use vhw_drivers::retrace;
use vhw_drivers::speaker::Tune;

use super::console::Command;
use super::{Arcade, Assets};
use crate::draw::panels;
use crate::revision::Revision;
use crate::rules::maze::Heading;
use crate::rules::skill::SKILLS;

/// The frames without a key before the demo: a little longer than the tune.
const PATIENCE: u32 = 23 * 60;

pub(super) enum Choice {
    /// Another set of mazes.
    Mazes(Box<Assets>),
    Play,
    Demo,
    Quit,
}

impl Arcade<'_> {
    /// Starts and ends with the screen dark.
    pub(super) fn title(&mut self, pc: &mut Pc) -> Choice {
        let Assets { art, cast, sounds, score_file, .. } = self.assets;
        let warning = format!("{score_file} cannot be used, so scores are not saved");
        art.title.draw(pc);
        let has_sets = Revision::of(pc).has_sets;
        panels::instructions(
            pc,
            art,
            cast,
            self.has_score_fault.then_some(&warning),
            has_sets.then_some(&self.assets.title),
        );
        panels::skills(pc, art, &self.scores, self.skill);
        ega::reveal(pc, SCREEN);
        self.console.cut_to(pc, &art.title.palette);
        self.console.speaker.music(pc, &sounds.title);

        let mut idle = 0;
        let choice = loop {
            retrace::wait(pc);
            let command = self.console.command(pc);
            idle = if command.is_some() { 0 } else { idle + 1 };
            self.skill = match command {
                Some(Command::Enter | Command::Stop) => break Choice::Play,
                Some(Command::Escape) => break Choice::Quit,
                Some(Command::Pause) if has_sets => match self.choose_mazes(pc) {
                    Some(assets) => break Choice::Mazes(Box::new(assets)),
                    None => continue,
                },
                Some(Command::Skill(skill)) => skill,
                Some(Command::Go(Heading::Left | Heading::Down)) => {
                    (self.skill + SKILLS - 1) % SKILLS
                }
                Some(Command::Go(_)) => (self.skill + 1) % SKILLS,
                _ if idle == PATIENCE => break Choice::Demo,
                _ => continue,
            };
            self.console.speaker.effect(pc, &sounds.select, 0);
            panels::skills(pc, art, &self.scores, self.skill);
        };
        self.console.speaker.music(pc, &Tune::default());
        self.console.fade_out(pc);
        choice
    }
}
