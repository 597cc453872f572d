//! The arena, and how things come and go in it.

use vhw::Rng;

use super::{Cell, Event, Game, HOP_STEPS, Item, Kind, Mode, Way, steps};

const MAX_FOOD: usize = 3;
/// Of a hundred foods that are left too long.
const WALLS_PERCENT: u32 = 40;
const MUSHROOMS_PERCENT: u32 = 30;
/// A generator needs more mushrooms than this, and stone food more walls than that.
const GENERATOR_MUSHROOMS: usize = 9;
const STONE_WALLS: usize = 3;
const GENERATOR_STEPS: u32 = steps(6);
const STONE_COUNT_STEPS: u32 = steps(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arena(Vec<Option<Item>>);

impl Arena {
    pub fn empty() -> Arena {
        Arena(vec![None; Cell::COUNT])
    }

    pub fn at(&self, cell: Cell) -> Option<Item> {
        self.0[cell.index()]
    }

    pub fn put(&mut self, cell: Cell, item: Item) {
        self.0[cell.index()] = Some(item);
    }

    pub fn take(&mut self, cell: Cell) -> Option<Item> {
        self.0[cell.index()].take()
    }

    /// Everything in it, in reading order.
    pub fn items(&self) -> impl Iterator<Item = (Cell, Item)> + '_ {
        let places = self.0.iter().enumerate();
        places.filter_map(|(index, item)| item.map(|item| (Cell::from_index(index), item)))
    }

    pub fn cells_of(&self, wanted: impl Fn(Kind) -> bool) -> Vec<Cell> {
        self.items().filter(|(_, item)| wanted(item.kind)).map(|(cell, _)| cell).collect()
    }

    pub fn count(&self, wanted: impl Fn(Kind) -> bool) -> usize {
        self.0.iter().flatten().filter(|item| wanted(item.kind)).count()
    }
}

fn any_mushroom(rng: &mut Rng) -> Kind {
    if rng.chance(1, 2) { Kind::RedMushroom } else { Kind::BlueMushroom }
}

impl Game {
    /// The cells that are neither under a snake nor directly in front of it.
    fn cells_clear_of_the_snake(&self) -> impl Iterator<Item = Cell> + use<> {
        let mut taken = [false; Cell::COUNT];
        for snake in self.snakes() {
            let body = snake.body.iter().map(|segment| segment.cell);
            body.chain(snake.lane()).for_each(|cell| taken[cell.index()] = true);
        }
        Cell::all().filter(move |cell| !taken[cell.index()])
    }

    /// Whether the snake and the walls leave no room for food.
    pub(super) fn is_full(&self) -> bool {
        let is_wall = |cell| self.arena.at(cell).is_some_and(|item| item.kind.is_wall());
        self.cells_clear_of_the_snake().all(is_wall)
    }

    /// Puts something new on a free cell, if there is one.
    pub(super) fn spawn(&mut self, kind: Kind) {
        let cells = self.cells_clear_of_the_snake();
        let free: Vec<Cell> = cells.filter(|&cell| self.arena.at(cell).is_none()).collect();
        let Some(&cell) = self.rng.pick(&free) else { return };
        let life = match kind {
            Kind::Food(_) if self.setup.mode == Mode::UltraBasic => None,
            Kind::Food(_) => Some(self.rng.between(steps(8) as i32, steps(12) as i32) as u32),
            Kind::Megafood(_) => Some(steps(7)),
            Kind::Stone(_) => Some(9 * STONE_COUNT_STEPS),
            Kind::Frog { .. } => Some(steps(14)),
            Kind::Gift => Some(steps(8)),
            Kind::Candy => Some(steps(12)),
            _ => None,
        };
        self.arena.put(cell, Item { kind, age: 0, life });
        self.events.push(Event::Appeared(cell, kind));
    }

    /// The three to six mushrooms of a tailbite or an eaten generator.
    pub(super) fn scatter_mushrooms(&mut self) {
        for _ in 0..self.rng.between(3, 6) {
            let kind = any_mushroom(&mut self.rng);
            self.spawn(kind);
        }
    }

    /// Lets a step's time pass for everything in the arena.
    pub(super) fn age_items(&mut self) {
        for (cell, mut item) in self.arena.items().collect::<Vec<_>>() {
            item.age = item.age.saturating_add(1);
            self.arena.put(cell, item);
            match item.kind {
                _ if item.steps_left() == Some(0) => self.expire(cell, item.kind),
                Kind::Stone(count) if item.age.is_multiple_of(STONE_COUNT_STEPS) => {
                    self.arena.put(cell, Item { kind: Kind::Stone(count + 1), ..item });
                    self.events.push(Event::Counted(cell, count + 1));
                }
                Kind::Frog { facing, .. } if item.age.is_multiple_of(HOP_STEPS) => {
                    self.hop(cell, item, facing)
                }
                Kind::Generator if item.age.is_multiple_of(GENERATOR_STEPS) => {
                    self.spawn(Kind::RedMushroom)
                }
                _ => {}
            }
        }
    }

    fn expire(&mut self, cell: Cell, kind: Kind) {
        // Food waits, rather than turn into a wall under the snake's nose.
        if matches!(kind, Kind::Food(_) | Kind::Stone(_))
            && self.snakes().any(|snake| snake.lane().contains(&cell))
        {
            return;
        }
        let remains = match (kind, self.rng.below(100)) {
            (Kind::Stone(_), _) => Some(Kind::GreyWall),
            (Kind::Food(_), ..WALLS_PERCENT) => Some(Kind::BlueWall),
            (Kind::Food(_), roll) if roll < WALLS_PERCENT + MUSHROOMS_PERCENT => {
                self.setup.mode.is_deluxe().then(|| any_mushroom(&mut self.rng))
            }
            _ => None,
        };
        self.arena.take(cell);
        match remains {
            Some(remains) => {
                self.arena.put(cell, Item::lasting(remains));
                self.events.push(Event::Turned(cell, remains));
            }
            None => self.events.push(Event::Vanished(cell, kind)),
        }
    }

    fn hop(&mut self, cell: Cell, frog: Item, facing: Way) {
        let facing =
            if self.rng.chance(1, 2) { facing } else { Way::ALL[self.rng.below(4) as usize] };
        let is_free = |to: &Cell| self.arena.at(*to).is_none();
        let landing = cell
            .towards(facing)
            .filter(is_free)
            .filter(|&to| self.snakes().all(|snake| snake.segment_at(to).is_none()));
        self.arena.take(cell);
        let kind = Kind::Frog { facing, hopped: landing.is_some() };
        self.arena.put(landing.unwrap_or(cell), Item { kind, ..frog });
    }

    /// Gives everything its chance to appear.
    pub(super) fn restock(&mut self) {
        let (mode, food) = (self.setup.mode, self.arena.count(Kind::is_food));
        let has_room = mode != Mode::UltraBasic && food < MAX_FOOD;
        if food == 0 || has_room && self.rng.chance(1, steps(1)) {
            let number = self.rng.between(1, 9) as u8;
            self.spawn(Kind::Food(number));
        }
        if !mode.is_deluxe() {
            return;
        }
        let (mushrooms, walls) = (
            self.arena.count(Kind::is_mushroom),
            self.arena.count(|kind| kind.is_wall() && kind != Kind::Rock),
        );
        if mushrooms <= GENERATOR_MUSHROOMS {
            for cell in self.arena.cells_of(|kind| kind == Kind::Generator) {
                self.arena.take(cell);
                self.events.push(Event::Vanished(cell, Kind::Generator));
            }
        }
        // Each with the mean seconds until it comes, once there is none and it is allowed.
        let extras = [
            (Kind::Frog { facing: Way::Down, hopped: false }, 6, true),
            (Kind::Gift, 14, true),
            (Kind::Megafood(self.rng.between(15, 25) as u8), 30, true),
            (Kind::Stone(1), 20, walls > STONE_WALLS),
            (Kind::Generator, 8, mushrooms > GENERATOR_MUSHROOMS),
        ];
        for (kind, wait, is_allowed) in extras {
            let is_alike = |other| std::mem::discriminant(&other) == std::mem::discriminant(&kind);
            if is_allowed && self.rng.chance(1, steps(wait)) && self.arena.count(is_alike) == 0 {
                self.spawn(kind);
            }
        }
    }
}
