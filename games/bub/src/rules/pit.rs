//! The pit: a honeycomb of balls hanging from a roof.

use super::flight::Point;

/// The width of a ball, in pixels.
pub const BALL: i32 = 16;
/// The distance between rows, in pixels.
pub const ROW_PITCH: i32 = 14;

/// One of the eight colours of ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(u8);

impl Colour {
    /// All of them, in the order of their digits in a level file.
    pub const ALL: [Colour; 8] =
        [Colour(0), Colour(1), Colour(2), Colour(3), Colour(4), Colour(5), Colour(6), Colour(7)];

    /// Its place in [`Colour::ALL`].
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A place for a ball. Rows count down from the top of the pit, wherever the roof is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u8);

impl Cell {
    /// How many there are, counting the eighth place that narrow rows lack.
    pub(crate) const COUNT: u8 = (Pit::VOID + 1) * Pit::COLUMNS;

    /// The cell at a row and column, if it is inside the grid.
    pub fn at(row: u8, column: u8) -> Option<Cell> {
        (row <= Pit::VOID && column < Pit::COLUMNS).then(|| Cell(row * Pit::COLUMNS + column))
    }

    pub(crate) fn numbered(number: u8) -> Option<Cell> {
        (number < Cell::COUNT).then_some(Cell(number))
    }

    pub(crate) fn number(self) -> u8 {
        self.0
    }

    /// Its row.
    pub fn row(self) -> u8 {
        self.0 / Pit::COLUMNS
    }

    /// Its column.
    pub fn column(self) -> u8 {
        self.0 % Pit::COLUMNS
    }
}

/// A set of cells, which iterates from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells(u128);

impl Cells {
    fn of(cell: Cell) -> Cells {
        Cells(1 << cell.0)
    }

    /// How many cells it holds.
    pub fn size(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether it holds `cell`.
    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 != 0
    }

    /// Those of its cells that are in `row` or the next.
    pub(super) fn in_two_rows(self, row: u8) -> Cells {
        Cells(self.0 & 0xFFFF << (row.min(Pit::VOID + 1) * Pit::COLUMNS))
    }
}

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let first = (self.0 != 0).then(|| Cell(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// The bits of `pattern` in every second row, starting at `first`.
const fn alternate_rows(first: u8, pattern: u8) -> u128 {
    if first > Pit::VOID {
        return 0;
    }
    (pattern as u128) << (first * Pit::COLUMNS) | alternate_rows(first + 2, pattern)
}

const ROWS: [u128; 2] = [alternate_rows(0, 0xFF), alternate_rows(1, 0xFF)];
const LEFT_EDGE: u128 = alternate_rows(0, 1) | alternate_rows(1, 1);
const RIGHT_EDGE: u128 = LEFT_EDGE << (Pit::COLUMNS - 1);

/// The balls in play. Rows of eight alternate with narrow rows of seven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pit {
    /// For each colour, a bit for each cell.
    balls: [u128; 8],
    roof: u8,
    even_rows_narrow: bool,
}

impl Pit {
    /// The balls in a wide row.
    pub const COLUMNS: u8 = 8;
    /// The row in which a ball loses the game.
    pub const VOID: u8 = 12;
    /// The distance between the walls, in pixels.
    pub const WIDTH: i32 = Pit::COLUMNS as i32 * BALL;

    /// The row that touches the roof.
    pub fn roof(&self) -> u8 {
        self.roof
    }

    /// How many balls fit in `row`.
    pub fn columns(&self, row: u8) -> u8 {
        Pit::COLUMNS - u8::from(row.is_multiple_of(2) == self.even_rows_narrow)
    }

    /// The middle of a cell, in pixels from the pit's top left corner.
    pub fn centre(&self, cell: Cell) -> Point {
        let indent = i32::from(Pit::COLUMNS - self.columns(cell.row())) * BALL / 2;
        Point {
            x: BALL / 2 + indent + i32::from(cell.column()) * BALL,
            y: BALL / 2 + i32::from(cell.row()) * ROW_PITCH,
        }
    }

    /// The ball in a cell.
    pub fn get(&self, cell: Cell) -> Option<Colour> {
        Colour::ALL.into_iter().find(|&colour| self.coloured(colour).contains(cell))
    }

    /// Fills or empties a cell. The eighth place of a narrow row stays empty.
    pub fn set(&mut self, cell: Cell, ball: Option<Colour>) {
        let bit = Cells::of(cell).0 & self.places();
        self.remove(Cells(bit));
        if let Some(colour) = ball {
            self.balls[colour.index()] |= bit;
        }
    }

    /// The cells that hold a ball.
    pub fn filled(&self) -> Cells {
        Cells(self.balls.iter().fold(0, |all, colour| all | colour))
    }

    /// The cells that hold a ball of one colour.
    pub fn coloured(&self, colour: Colour) -> Cells {
        Cells(self.balls[colour.index()])
    }

    /// The colours that are in the pit.
    pub fn colours(&self) -> Vec<Colour> {
        Colour::ALL.into_iter().filter(|colour| self.balls[colour.index()] != 0).collect()
    }

    /// The balls that no chain of balls joins to the roof.
    pub fn floaters(&self) -> Cells {
        let filled = self.filled().0;
        Cells(filled & !self.flood(self.roof_row() & filled, filled))
    }

    /// How many rows lie between the top of the pit and the underside of its lowest ball.
    pub fn depth(&self) -> u8 {
        let bits = u128::BITS - self.filled().0.leading_zeros();
        (bits as u8).div_ceil(Pit::COLUMNS)
    }

    /// The empty cells in which a ball would stick.
    pub(crate) fn sockets(&self) -> Cells {
        let filled = self.filled().0;
        Cells((self.touching(filled) | self.roof_row()) & self.places() & !filled)
    }

    /// The balls of one colour that are joined to `cell`.
    pub(crate) fn group(&self, cell: Cell, colour: Colour) -> Cells {
        Cells(self.flood(Cells::of(cell).0, self.balls[colour.index()]))
    }

    /// Sticks a ball in a cell, and takes out and returns what then (bursts, drops).
    pub(crate) fn land(&mut self, cell: Cell, colour: Colour) -> (Cells, Cells) {
        const SMALLEST_BURST: u32 = 3;
        self.set(cell, Some(colour));
        let burst = self.group(cell, colour);
        if burst.size() < SMALLEST_BURST {
            return Default::default();
        }
        self.remove(burst);
        let dropped = self.floaters();
        self.remove(dropped);
        (burst, dropped)
    }

    /// Moves every ball down a row, leaving the roof where it is.
    pub(super) fn push_down(&mut self) {
        self.even_rows_narrow = !self.even_rows_narrow;
        let places = self.places();
        self.balls = self.balls.map(|cells| cells << Pit::COLUMNS & places);
    }

    /// Moves the roof and every ball down a row.
    pub(crate) fn lower_roof(&mut self) {
        self.push_down();
        self.roof += 1;
    }

    fn remove(&mut self, cells: Cells) {
        self.balls = self.balls.map(|balls| balls & !cells.0);
    }

    fn narrow_rows(&self) -> u128 {
        ROWS[usize::from(!self.even_rows_narrow)]
    }

    fn roof_row(&self) -> u128 {
        0xFF << (self.roof * Pit::COLUMNS)
    }

    /// Every cell under the roof that can hold a ball.
    fn places(&self) -> u128 {
        let under_roof = u128::MAX << (self.roof * Pit::COLUMNS);
        (ROWS[0] | ROWS[1]) & !(self.narrow_rows() & RIGHT_EDGE) & under_roof
    }

    /// The neighbours of `cells`. A narrow row lies half a ball to the right of a wide one.
    fn touching(&self, cells: u128) -> u128 {
        let (left, right) = ((cells & !LEFT_EDGE) >> 1, (cells & !RIGHT_EDGE) << 1);
        let narrow = self.narrow_rows();
        let overlapped = cells | right & narrow | left & !narrow;
        left | right | overlapped << Pit::COLUMNS | overlapped >> Pit::COLUMNS
    }

    fn flood(&self, mut reached: u128, through: u128) -> u128 {
        loop {
            let wider = reached | self.touching(reached) & through;
            if wider == reached {
                return reached;
            }
            reached = wider;
        }
    }
}

#[cfg(test)]
impl Pit {
    /// A pit from rows of digits and dots.
    pub(crate) fn drawn(rows: &[&str]) -> Pit {
        let mut pit = Pit::default();
        for (row, text) in (0..).zip(rows) {
            for (column, mark) in (0..).zip(text.chars().filter(|&mark| mark != ' ')) {
                let ball = mark.to_digit(10).map(|digit| Colour::ALL[digit as usize - 1]);
                pit.set(Cell::at(row, column).unwrap(), ball);
            }
        }
        pit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_touch_exactly_when_their_balls_do() {
        let mut pit = Pit::default();
        for _ in 0..2 {
            for a in Cells(pit.places()) {
                for b in Cells(pit.places()).filter(|&b| b != a) {
                    let (from, to) = (pit.centre(a), pit.centre(b));
                    let near = (from.x - to.x).pow(2) + (from.y - to.y).pow(2) <= 17 * 17;
                    assert_eq!(
                        Cells(pit.touching(Cells::of(a).0)).contains(b),
                        near,
                        "{a:?} {b:?}"
                    );
                }
            }
            pit.push_down();
        }
    }

    #[test]
    fn two_of_a_colour_do_not_burst() {
        let mut pit = Pit::drawn(&["1 2"]);
        assert_eq!(pit.land(Cell::at(1, 0).unwrap(), Colour::ALL[0]), Default::default());
        assert_eq!(pit.filled().size(), 3);
    }

    #[test]
    fn preset_strings_stay_until_they_are_disturbed() {
        let mut pit = Pit::drawn(&["1 1 1 1 . 2 2"]);
        let (burst, _) = pit.land(Cell::at(0, 7).unwrap(), Colour::ALL[1]);
        assert_eq!((burst.size(), pit), (3, Pit::drawn(&["1 1 1 1"])));
    }

    #[test]
    fn a_falling_roof_moves_balls_straight_down() {
        let mut pit = Pit::drawn(&["1 . . . . . . 2", " 3"]);
        let before: Vec<Point> = pit.filled().map(|cell| pit.centre(cell)).collect();
        pit.lower_roof();
        let after = pit.filled().map(|cell| pit.centre(cell));
        assert!(after.eq(before.iter().map(|at| Point { x: at.x, y: at.y + ROW_PITCH })));
        assert_eq!((pit.floaters().size(), pit.depth()), (0, 3));
    }
}
