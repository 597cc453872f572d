//! One match. Each side plays its own well at once, and replays the other's from its keys. The
//! first well to stop decides, counted in its own ticks, so the line's delay favours nobody.

use std::collections::VecDeque;

use vhw_link::{Connection, Fault, Outcome, Rules, Side, Strength, Verdict};

use super::well::{Fate, Well};
use crate::bot::Bot;
use crate::rules::{Controls, Event, Mode, Nudge, Steering};

/// A move under [`TAKE`] is a nudge, and up to so many ticks in all with nothing but its Down.
const LONGEST_RUN: u8 = 9;
/// The sender's floor rises by a row.
const TAKE: u8 = 12 * LONGEST_RUN;
const GIVE_UP: u8 = TAKE + 1;
/// With more than so many of the rival's ticks waiting, they are played faster.
const BACKLOG: usize = 2 * LONGEST_RUN as usize;

/// Something to show or to sound, and whether it is in this side's well (0) or the other (1).
pub enum News {
    Game(usize, Event),
    /// The floor has moved up by so many rows, or down.
    Floor(usize, i32),
}

enum Step {
    Tick(Nudge),
    Take,
    GiveUp,
}

pub struct Duel {
    /// This side's, and the other's.
    pub wells: [Well; 2],
    steering: Steering,
    /// The ticks that have been played but not sent.
    run: Option<(Nudge, u8)>,
    /// What the rival has done that has not yet been replayed.
    unplayed: VecDeque<Step>,
}

impl vhw_link::Duel for Duel {
    type Controls = Controls;
    type Event = News;
    type Bot = Bot;

    const RULES: &[Rules] = &[
        Rules {
            title: "Columns",
            summary: "Each chain, and every 12 jewels, lowers your floor or raises your rival's. Last longer to win.",
        },
        Rules {
            title: "Flash",
            summary: "Both dig through the same jewels. The first to clear the flashing one wins.",
        },
    ];

    fn start(_: Side, rules: usize, seed: u64) -> Duel {
        let wells = [(); 2].map(|()| Well::new([Mode::Columns, Mode::Flash][rules], seed));
        Duel { wells, steering: Steering::default(), run: None, unplayed: VecDeque::new() }
    }

    fn follow(&mut self, code: u8, _: &mut Connection) -> Result<(), Fault> {
        match code {
            ..TAKE => {
                let (keys, more) = (code / LONGEST_RUN, code % LONGEST_RUN);
                let nudge = Nudge {
                    step: isize::from(keys / 4) - 1,
                    rotate: keys & 2 != 0,
                    down: keys & 1 != 0,
                };
                self.unplayed.push_back(Step::Tick(nudge));
                self.unplayed.extend((0..more).map(|_| Step::Tick(held(nudge))));
            }
            TAKE => self.unplayed.push_back(Step::Take),
            GIVE_UP => self.unplayed.push_back(Step::GiveUp),
            _ => return Err(Fault::OutOfStep),
        }
        Ok(())
    }

    fn tick(&mut self, controls: Controls, line: &mut Connection) -> Vec<News> {
        let (floors, mut news) = (self.floors(), Vec::new());
        if let Err(fault) = self.replay(&mut news) {
            line.fail(fault);
        }
        if !self.is_finished() {
            self.play(controls, line, &mut news);
        }
        if self.is_finished() {
            self.send_run(line);
        }
        let moves = (0..2).map(|well| (well, self.floors()[well] - floors[well]));
        news.extend(
            moves.filter(|&(_, rows)| rows != 0).map(|(well, rows)| News::Floor(well, rows)),
        );
        news
    }

    fn give_up(&mut self, line: &mut Connection) {
        self.send_run(line);
        line.send(GIVE_UP);
        self.wells[0].stop(Fate::GaveUp);
    }

    fn is_finished(&self) -> bool {
        self.wells[0].fate.is_some() || self.verdict().is_some()
    }

    fn verdict(&self) -> Option<Verdict> {
        let first = self.first_stop()?;
        if self.wells.iter().any(|well| well.fate.is_none() && well.ticks < first) {
            return None;
        }
        let fates =
            self.wells.each_ref().map(|well| well.fate.filter(|it| it.1 == first).map(|it| it.0));
        let (outcome, cause) = match fates {
            [Some(Fate::Cleared), Some(Fate::Cleared)] => {
                (Outcome::Drawn, "You both got there at once.")
            }
            [Some(Fate::Cleared), _] => (Outcome::Won, "You got there first."),
            [_, Some(Fate::Cleared)] => (Outcome::Lost, "Your rival was first."),
            [Some(Fate::GaveUp), None] => (Outcome::Lost, "You gave up."),
            [None, Some(Fate::GaveUp)] => (Outcome::Won, "Your rival gave up."),
            [Some(_), None] => (Outcome::Lost, "You overflowed."),
            [None, _] => (Outcome::Won, "Your rival overflowed."),
            [Some(_), Some(_)] => (Outcome::Drawn, "You both stopped at once."),
        };
        Some(Verdict { outcome, cause })
    }

    fn tally(&self) -> (&'static str, [u64; 2]) {
        let first = self.first_stop().unwrap_or(u32::MAX);
        ("Jewels", self.wells.each_ref().map(|well| well.jewels_before(first).into()))
    }

    fn bot(strength: Strength, seed: u64) -> Bot {
        Bot::rival(strength, seed)
    }

    fn bot_controls(&self, bot: &mut Bot) -> Controls {
        bot.controls(&self.wells[0].game)
    }
}

/// The nudge of the ticks that follow one in its run.
fn held(nudge: Nudge) -> Nudge {
    Nudge { down: nudge.down, ..Nudge::default() }
}

impl Duel {
    /// The rows that are on their way to a well.
    pub fn threat(&self, well: usize) -> u32 {
        self.wells[1 - well].sent - self.wells[well].taken
    }

    fn first_stop(&self) -> Option<u32> {
        self.wells.iter().filter_map(|well| Some(well.fate?.1)).min()
    }

    fn floors(&self) -> [i32; 2] {
        self.wells.each_ref().map(|well| well.game.field.floor() as i32)
    }

    fn play(&mut self, controls: Controls, line: &mut Connection, news: &mut Vec<News>) {
        let nudge = self.steering.nudge(controls);
        match &mut self.run {
            Some((first, ticks)) if nudge == held(*first) && *ticks < LONGEST_RUN => *ticks += 1,
            _ => {
                self.send_run(line);
                self.run = Some((nudge, 1));
            }
        }
        news.extend(self.wells[0].advance(nudge).into_iter().map(|event| News::Game(0, event)));
        while self.wells[0].is_between_pieces() && self.threat(0) > 0 {
            self.send_run(line);
            line.send(TAKE);
            self.wells[0].take_row();
        }
    }

    fn send_run(&mut self, line: &mut Connection) {
        if let Some((Nudge { step, rotate, down }, ticks)) = self.run.take() {
            let keys = 4 * (step + 1) as u8 + 2 * u8::from(rotate) + u8::from(down);
            line.send(keys * LONGEST_RUN + ticks - 1);
        }
    }

    fn replay(&mut self, news: &mut Vec<News>) -> Result<(), Fault> {
        for _ in 0..1 + self.unplayed.len() / BACKLOG {
            let Some(step) = self.unplayed.pop_front() else { break };
            let (is_owed, well) = (self.threat(1) > 0, &mut self.wells[1]);
            match step {
                _ if well.fate.is_some() => return Err(Fault::OutOfStep),
                Step::Tick(nudge) => {
                    news.extend(well.advance(nudge).into_iter().map(|it| News::Game(1, it)))
                }
                Step::Take if is_owed && well.is_between_pieces() => well.take_row(),
                Step::Take => return Err(Fault::OutOfStep),
                Step::GiveUp => well.stop(Fate::GaveUp),
            }
        }
        Ok(())
    }
}
