//! All that lasts from one room to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::FRAMES_PER_SECOND;
use crate::files::Place;
use crate::files::room::Kind;

const POINTS_A_ROOM: u64 = 100;
const POINTS_A_BADDY: u64 = 25;
const POINTS_A_SECRET: u64 = 250;
const POINTS_FOR_WINNING: u64 = 5000;
const POINTS_AN_ENERGY: u64 = 10;
const POINTS_A_SECOND: u64 = 5;
const PAR_SECONDS: u32 = 20 * 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    /// The manual's rules.
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

    pub fn name(self) -> &'static str {
        ["Easy", "Normal", "Hard"][self as usize]
    }

    /// What a gain of energy, or a loss if it is negative, comes to.
    pub(super) fn energy(self, amount: i32) -> i32 {
        let quarters = if amount < 0 { [2, 4, 6] } else { [4, 4, 3] }[self as usize];
        amount.signum() * ((amount.abs() * quarters + 3) / 4)
    }

    /// How fast baddies move, in hundredths of their stated speed.
    pub(super) fn pace(self) -> i32 {
        [80, 100, 125][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub difficulty: Difficulty,
    pub place: Place,
    pub energy: i32,
    /// In hundredths.
    pub cash: i32,
    /// How many harmful baddies have been shot.
    pub shot: u32,
    pub frames: u32,
    pub cheated: bool,
    /// For each room visited, the kind and index of each thing taken, killed, opened or found.
    pub gone: Rc<BTreeMap<Place, BTreeSet<(Kind, usize)>>>,
}

impl Progress {
    pub fn new(place: Place, energy: i32) -> Progress {
        Progress {
            difficulty: Difficulty::default(),
            place,
            energy,
            cash: 0,
            shot: 0,
            frames: 0,
            cheated: false,
            gone: Rc::default(),
        }
    }

    pub fn is_gone(&self, place: Place, kind: Kind, index: usize) -> bool {
        self.gone.get(&place).is_some_and(|gone| gone.contains(&(kind, index)))
    }

    /// What is gone from the present room, which then counts as visited.
    pub(super) fn here(&mut self) -> &mut BTreeSet<(Kind, usize)> {
        Rc::make_mut(&mut self.gone).entry(self.place).or_default()
    }

    pub fn rooms_visited(&self) -> usize {
        self.gone.len()
    }

    pub fn seconds(&self) -> u32 {
        self.frames / FRAMES_PER_SECOND
    }

    pub fn score(&self, won: bool, secrets: usize) -> u64 {
        let explored = self.rooms_visited().saturating_sub(1) as u64;
        let spare = u64::from(PAR_SECONDS.saturating_sub(self.seconds()));
        let prize =
            POINTS_FOR_WINNING + POINTS_AN_ENERGY * self.energy as u64 + POINTS_A_SECOND * spare;
        self.cash as u64
            + POINTS_A_ROOM * explored
            + POINTS_A_BADDY * u64::from(self.shot)
            + POINTS_A_SECRET * secrets as u64
            + if won { prize } else { 0 }
    }
}
