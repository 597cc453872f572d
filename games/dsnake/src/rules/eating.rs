//! What the snake gets from each thing that it eats.

use super::snake::START_LENGTH;
use super::{Cell, Count, Event, Game, Item, Kind, Spell};

const WALLS_OF_A_BLUE_MUSHROOM: u32 = 2;

impl Game {
    /// Adds to the score, and returns the points as multiplied.
    pub(super) fn award(&mut self, points: u32) -> u32 {
        let points = points * self.powers.multiplier();
        self.score += u64::from(points);
        points
    }

    /// The manual's table: (points, length), before any multiplier.
    fn worth(&self, kind: Kind) -> (u32, i32) {
        match kind {
            Kind::Candy => (50, 1),
            Kind::Food(n) if self.powers.has(Spell::Diet) => (10 * u32::from(n), -i32::from(n)),
            Kind::Food(n) | Kind::Megafood(n) => (10 * u32::from(n), n.into()),
            Kind::RedMushroom | Kind::BlueMushroom if self.powers.is_immune() => (10, 1),
            Kind::RedMushroom if self.powers.has(Spell::Poison) => (20, 1),
            Kind::RedMushroom | Kind::BlueMushroom => (30, 1),
            Kind::Generator => (40, 1),
            Kind::Stone(n) => (0, n.into()),
            Kind::Frog { .. } | Kind::Gift | Kind::BlueWall | Kind::GreyWall | Kind::Rock => (0, 0),
        }
    }

    pub(super) fn eat(&mut self, cell: Cell, kind: Kind) {
        let ((points, length), is_immune) = (self.worth(kind), self.powers.is_immune());
        // One and a half times for the doubler, and twice for the tripler.
        self.snake.growth += length * (self.powers.multiplier() as i32 + 1) / 2;
        self.snake.body[0].bulges = length >= 0;
        let points = self.award(points);
        self.tally.add(Count::of_eating(kind), 1);
        if let (Some(quest), Kind::Food(_) | Kind::Megafood(_)) = (&mut self.quest, kind) {
            quest.meals += 1;
        }
        self.events.push(Event::Ate { cell, kind, points, is_immune });
        match kind {
            Kind::Frog { .. } | Kind::Gift => self.unwrap_prize(),
            _ if is_immune => {}
            Kind::RedMushroom => self.powers.start(Spell::Poison),
            Kind::BlueMushroom => {
                (0..WALLS_OF_A_BLUE_MUSHROOM).for_each(|_| self.spawn(Kind::BlueWall))
            }
            Kind::Generator => self.scatter_mushrooms(),
            _ => {}
        }
    }

    /// Bites the tail, which is on `cell`.
    pub(super) fn bite_tail(&mut self, cell: Cell) {
        let length = self.snake.length();
        self.snake.advance(cell);
        let kept = (length - length / 2).max(START_LENGTH);
        let lost = self.snake.body.iter().skip(kept).map(|segment| segment.cell).collect();
        self.snake.body.truncate(kept);
        self.snake.vacated = None;
        let points = self.award(length as u32);
        self.tally.add(Count::Tailbites, 1);
        self.events.push(Event::Tailbite { points, lost });
        for cell in self.arena.cells_of(|kind| kind == Kind::BlueWall) {
            self.arena.put(cell, Item::lasting(Kind::GreyWall));
        }
        self.scatter_mushrooms();
    }
}
