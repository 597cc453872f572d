//! What lies in the arena.

use super::Way;

/// The steps from one of a frog's hops to the next.
pub const HOP_STEPS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Numbered from 1 to 9.
    Food(u8),
    /// Numbered from 15 to 25.
    Megafood(u8),
    /// It counts from 1 to 9.
    Stone(u8),
    Frog {
        facing: Way,
        /// Whether it moved at its last chance to.
        hopped: bool,
    },
    Gift,
    Candy,
    RedMushroom,
    BlueMushroom,
    Generator,
    BlueWall,
    GreyWall,
    /// Part of the arena, which nothing breaks.
    Rock,
}

impl Kind {
    pub fn is_food(self) -> bool {
        matches!(self, Kind::Food(_))
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Kind::BlueWall | Kind::GreyWall | Kind::Rock)
    }

    pub fn is_mushroom(self) -> bool {
        matches!(self, Kind::RedMushroom | Kind::BlueMushroom)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub kind: Kind,
    /// The steps since it appeared.
    pub age: u32,
    /// The age at which it goes, if it ever does.
    pub life: Option<u32>,
}

impl Item {
    pub fn lasting(kind: Kind) -> Item {
        Item { kind, age: 0, life: None }
    }

    pub fn steps_left(self) -> Option<u32> {
        self.life.map(|life| life.saturating_sub(self.age))
    }
}
