//! The playing field: lines of jewels, and gravity.

use vhw::Rng;

/// The field's columns.
pub const WIDTH: usize = 6;
/// The field's rows.
pub const HEIGHT: usize = 14;
/// How many ordinary jewels there are.
pub const KINDS: u8 = 6;
/// What a raised floor is made of. It is never part of a line.
pub const STONE: Jewel = 9;
const SHORTEST_LINE: isize = 3;
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A jewel, by its place in the top row of a skin's sheet.
pub type Jewel = u8;
/// A column from the left and a row from the bottom, both from 0.
pub type Place = (usize, usize);
/// Where a jewel has come to rest, and how many rows it fell.
pub type Fall = (Place, usize);

/// Six stacks of jewels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Field([Vec<Jewel>; WIDTH]);

impl Field {
    /// `rows` full rows of random jewels, among which there is no line.
    pub fn random(rows: usize, rng: &mut Rng) -> Field {
        let mut field = Field::default();
        for x in (0..WIDTH).cycle().take(rows * WIDTH) {
            // Each direction rules out one kind at most, which leaves two.
            loop {
                let place = field.push(x, rng.below(KINDS.into()) as Jewel);
                if !field.is_in_line(place) {
                    break;
                }
                field.0[x].pop();
            }
        }
        field
    }

    /// The jewel at a place.
    pub fn get(&self, (x, y): Place) -> Option<Jewel> {
        self.0.get(x)?.get(y).copied()
    }

    /// The jewels in a column.
    pub fn height(&self, x: usize) -> usize {
        self.0[x].len()
    }

    /// Every jewel, with its place.
    pub fn jewels(&self) -> impl Iterator<Item = (Place, Jewel)> + '_ {
        let stacks = self.0.iter().enumerate();
        stacks.flat_map(|(x, stack)| stack.iter().enumerate().map(move |(y, &it)| ((x, y), it)))
    }

    /// Puts a jewel on top of a column.
    pub fn push(&mut self, x: usize, jewel: Jewel) -> Place {
        self.0[x].push(jewel);
        (x, self.height(x) - 1)
    }

    /// The jewels that are in a line of three or more of their kind.
    pub fn lines(&self) -> Vec<Place> {
        let lined =
            self.jewels().filter(|&(place, jewel)| jewel != STONE && self.is_in_line(place));
        lined.map(|(place, _)| place).collect()
    }

    /// Takes jewels away, and lets those above them fall.
    pub fn remove(&mut self, places: &[Place]) -> Vec<Fall> {
        let (old, mut falls) = (std::mem::take(self), Vec::new());
        for ((x, y), jewel) in old.jewels().filter(|(place, _)| !places.contains(place)) {
            let rest = self.push(x, jewel);
            falls.extend((rest.1 < y).then_some((rest, y - rest.1)));
        }
        falls
    }

    /// The rows by which the floor is raised.
    pub fn floor(&self) -> usize {
        self.0[0].iter().take_while(|&&jewel| jewel == STONE).count()
    }

    /// Moves the floor, and all that is on it, to so many rows.
    pub fn set_floor(&mut self, rows: usize) {
        let old = self.floor();
        for stack in &mut self.0 {
            stack.splice(..old, std::iter::repeat_n(STONE, rows));
        }
    }

    /// The jewel `steps` along a direction from a place.
    pub fn beside(
        &self,
        (x, y): Place,
        (right, up): (isize, isize),
        steps: isize,
    ) -> Option<Jewel> {
        self.get((x.checked_add_signed(right * steps)?, y.checked_add_signed(up * steps)?))
    }

    fn is_in_line(&self, place: Place) -> bool {
        DIRECTIONS.into_iter().any(|direction| {
            let run = |way: isize| {
                let alike =
                    |&step: &isize| self.beside(place, direction, way * step) == self.get(place);
                (1..SHORTEST_LINE).take_while(alike).count() as isize
            };
            run(-1) + 1 + run(1) >= SHORTEST_LINE
        })
    }
}
