//! Places and directions.

/// The cells across the arena, inside its border.
pub const WIDTH: i32 = 31;
/// The cells down it.
pub const HEIGHT: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Up,
    Right,
    Down,
    Left,
}

impl Way {
    /// Clockwise.
    pub const ALL: [Way; 4] = [Way::Up, Way::Right, Way::Down, Way::Left];

    pub fn opposite(self) -> Way {
        Way::ALL[(self as usize + 2) % 4]
    }

    pub fn offset(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const COUNT: usize = (WIDTH * HEIGHT) as usize;

    /// Every cell, in reading order.
    pub fn all() -> impl Iterator<Item = Cell> {
        (0..Cell::COUNT).map(Cell::from_index)
    }

    pub fn from_index(index: usize) -> Cell {
        Cell { x: index as i32 % WIDTH, y: index as i32 / WIDTH }
    }

    pub fn index(self) -> usize {
        (self.y * WIDTH + self.x) as usize
    }

    /// Its neighbour, which past an edge is at the opposite one.
    pub fn round(self, way: Way) -> Cell {
        let (across, down) = way.offset();
        Cell { x: (self.x + across).rem_euclid(WIDTH), y: (self.y + down).rem_euclid(HEIGHT) }
    }

    /// Its neighbour, unless that is the border.
    pub fn towards(self, way: Way) -> Option<Cell> {
        let (x, y) = (self.x + way.offset().0, self.y + way.offset().1);
        ((0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y)).then_some(Cell { x, y })
    }
}
