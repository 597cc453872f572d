//! Power-ups: winning them, buying them and using them.

use super::{Cell, Count, Event, Game, Kind, Mode, steps};

/// The sticks of dynamite in a bomb, and the most that can be held.
pub const BOMB_STICKS: u32 = 3;
/// The most reverses that can be held, and the most shields.
pub const MAX_HELD: u32 = 3;
pub const MAX_BAGS: u32 = 6;
const GREY_WALLS_BOMBED: usize = 4;
const CANDY_CANES: u32 = 6;
/// One in so many bought multipliers is a tripler.
const TRIPLER_ODDS: u32 = 5;

/// What a frog or a gift gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    Antidote,
    Candy,
    Diet,
    Doubler,
    Dynamite,
    Reverse,
    Shield,
    Tripler,
    Gold,
    /// It can only be bought.
    Life,
}

/// Deluxe's prizes, each with its chance in a hundred.
const PRIZES: [(Power, usize); 8] = [
    (Power::Antidote, 11),
    (Power::Candy, 10),
    (Power::Diet, 13),
    (Power::Doubler, 13),
    (Power::Dynamite, 28),
    (Power::Reverse, 9),
    (Power::Shield, 12),
    (Power::Tripler, 4),
];

/// What gold buys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ware {
    Shield,
    Antidote,
    Diet,
    Multiplier,
    Reverse,
    Bomb,
    Life,
}

impl Ware {
    pub fn price(self) -> u32 {
        match self {
            Ware::Shield => 1,
            Ware::Antidote | Ware::Diet | Ware::Multiplier | Ware::Reverse => 2,
            Ware::Bomb => 4,
            Ware::Life => 6,
        }
    }
}

/// Something that lasts for a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spell {
    Antidote,
    /// The special antidote of a new life.
    Guard,
    Poison,
    Diet,
    Doubler,
    Tripler,
}

impl Spell {
    pub const ALL: [Spell; 6] =
        [Spell::Antidote, Spell::Guard, Spell::Poison, Spell::Diet, Spell::Doubler, Spell::Tripler];

    /// In steps.
    pub fn duration(self) -> u32 {
        steps(if self == Spell::Guard { 5 } else { 15 })
    }
}

/// What is held and what is active.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Powers {
    pub dynamite: u32,
    pub reverses: u32,
    pub shields: u32,
    pub bags: u32,
    steps_left: [u32; Spell::ALL.len()],
}

impl Powers {
    pub fn steps_left(&self, spell: Spell) -> u32 {
        self.steps_left[spell as usize]
    }

    pub fn has(&self, spell: Spell) -> bool {
        self.steps_left(spell) > 0
    }

    pub fn is_immune(&self) -> bool {
        self.has(Spell::Antidote) || self.has(Spell::Guard)
    }

    /// What points are multiplied by.
    pub fn multiplier(&self) -> u32 {
        if self.has(Spell::Tripler) { 3 } else { 1 + u32::from(self.has(Spell::Doubler)) }
    }

    pub(super) fn start(&mut self, spell: Spell) {
        self.steps_left[spell as usize] = spell.duration();
        if self.is_immune() {
            self.steps_left[Spell::Poison as usize] = 0;
        }
    }

    pub(super) fn end_spells(&mut self) {
        self.steps_left.fill(0);
    }

    fn has_room_for(&self, power: Power) -> bool {
        match power {
            Power::Dynamite => self.dynamite < BOMB_STICKS,
            Power::Reverse => self.reverses < MAX_HELD,
            Power::Shield => self.shields < MAX_HELD,
            _ => true,
        }
    }
}

impl Game {
    pub(super) fn wear_off_spells(&mut self) {
        for (spell, left) in Spell::ALL.into_iter().zip(&mut self.powers.steps_left) {
            self.events.extend((*left == 1).then_some(Event::WoreOff(spell)));
            *left = left.saturating_sub(1);
        }
    }

    /// What a frog or a gift holds.
    pub(super) fn unwrap_prize(&mut self) {
        let power = match self.setup.mode {
            Mode::Cash if self.powers.bags < MAX_BAGS => Power::Gold,
            Mode::Cash => Power::Candy,
            _ => {
                let useful = PRIZES.iter().filter(|prize| self.powers.has_room_for(prize.0));
                let lots: Vec<Power> =
                    useful.flat_map(|&(power, lots)| vec![power; lots]).collect();
                *self.rng.pick(&lots).expect("there is always room for candy")
            }
        };
        self.grant(power);
    }

    pub(super) fn grant(&mut self, power: Power) {
        self.tally.add(Count::of_getting(power), 1);
        self.events.push(Event::Got(power));
        match power {
            Power::Antidote => self.powers.start(Spell::Antidote),
            Power::Diet => self.powers.start(Spell::Diet),
            Power::Doubler => self.powers.start(Spell::Doubler),
            Power::Tripler => self.powers.start(Spell::Tripler),
            Power::Candy => (0..CANDY_CANES).for_each(|_| self.spawn(Kind::Candy)),
            Power::Dynamite => self.powers.dynamite += 1,
            Power::Reverse => self.powers.reverses += 1,
            Power::Shield => self.powers.shields += 1,
            Power::Gold => self.powers.bags += 1,
            Power::Life => self.lives += 1,
        }
    }

    /// The stock that a ware is paid from, and how much of it.
    fn purse(&mut self, ware: Ware) -> Option<(&mut u32, u32)> {
        match (self.setup.mode, ware) {
            (_, Ware::Life) if self.lives == self.setup.lives() => None,
            (Mode::Cash, _) => Some((&mut self.powers.bags, ware.price())),
            (Mode::Deluxe, Ware::Bomb) => Some((&mut self.powers.dynamite, BOMB_STICKS)),
            (Mode::Deluxe, Ware::Reverse) => Some((&mut self.powers.reverses, 1)),
            (Mode::Deluxe, Ware::Shield) => Some((&mut self.powers.shields, 1)),
            _ => None,
        }
    }

    /// Pays with gold or with what is held, if there is enough.
    pub(super) fn pay(&mut self, ware: Ware) -> bool {
        let purse = self.purse(ware).filter(|(stock, price)| **stock >= *price);
        purse.map(|(stock, price)| *stock -= price).is_some()
    }

    pub(super) fn buy(&mut self, ware: Ware, power: Power) -> bool {
        let paid = self.pay(ware);
        if paid {
            let is_lucky = ware == Ware::Multiplier && self.rng.chance(1, TRIPLER_ODDS);
            self.grant(if is_lucky { Power::Tripler } else { power });
        }
        paid
    }

    /// Blows up every blue wall, or four grey ones. With no such wall, the bomb is kept.
    pub(super) fn detonate(&mut self, wall: Kind) -> bool {
        let mut cells = self.arena.cells_of(|kind| kind == wall);
        if cells.is_empty() || !self.pay(Ware::Bomb) {
            return false;
        }
        if wall == Kind::GreyWall {
            let head = self.snake.head().cell;
            cells.sort_by_key(|cell| (cell.x - head.x).abs() + (cell.y - head.y).abs());
            cells.truncate(GREY_WALLS_BOMBED);
        }
        self.tally.add(Count::Bombs, 1);
        self.events.push(Event::Detonated);
        cells.into_iter().for_each(|cell| self.demolish(cell));
        true
    }

    pub(super) fn demolish(&mut self, cell: Cell) {
        self.events.extend(self.arena.take(cell).map(|wall| Event::Demolished(cell, wall.kind)));
        self.tally.add(Count::Walls, 1);
    }
}
