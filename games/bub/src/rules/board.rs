//! One player's side of the game, a shot at a time.

use vhw::Rng;

use super::flight::{Flight, Point};
use super::pit::{BALL, Cell, Cells, Colour, Pit, ROW_PITCH};
use super::roof::{Countdown, Warning};
use super::score::{burst_points, drop_bonus};

/// What comes down on a player every few shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressure {
    /// The roof, by the formula or after a level's own number of shots.
    Roof(Option<u8>),
    /// A new row of random balls.
    NewRows,
    /// New rows for ever, ever sooner and of ever more colours.
    Endless,
    /// Nothing: the old-school rules.
    None,
}

/// How a board has finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The pit is empty.
    Cleared,
    /// A ball lies in the void.
    Void,
    /// A puzzle's balls have all been shot.
    Spent,
}

/// What a shot did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Where the ball stuck.
    pub cell: Cell,
    /// The pit at that moment, with the ball in it.
    pub struck: Pit,
    /// The cells of `struck` that burst.
    pub burst: Cells,
    /// The cells of `struck` that dropped.
    pub dropped: Cells,
    /// Whether the roof then fell, or a new row came.
    pub lowered: bool,
}

impl Outcome {
    /// What it scores.
    pub fn points(&self) -> u64 {
        burst_points(self.burst.size()) + drop_bonus(self.dropped.size())
    }
}

/// A ball from the stack that has bubbled up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    /// Where in the void it started.
    pub start: Point,
    /// Where it stuck.
    pub cell: Cell,
}

/// A pit, its launcher's two balls and its roof. The same seed and moves give the same board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pit: Pit,
    loaded: Colour,
    next: Colour,
    pressure: Pressure,
    countdown: Countdown,
    rng: Rng,
    /// In a puzzle, the balls still to be shot, the loaded one first.
    supply: Option<Vec<Colour>>,
    rows_added: u32,
}

impl Board {
    /// A board about to be played.
    pub fn new(pit: Pit, pressure: Pressure, seed: u64) -> Board {
        let (colour, countdown) = (Colour::ALL[0], Countdown::default());
        let rng = Rng::new(seed);
        let mut board = Board {
            pit,
            loaded: colour,
            next: colour,
            pressure,
            countdown,
            rng,
            supply: None,
            rows_added: 0,
        };
        board.reload();
        board.reload();
        board.reckon();
        board
    }

    /// A board that must be cleared with these balls, in this order.
    pub fn puzzle(pit: Pit, pressure: Pressure, supply: &[Colour]) -> Board {
        let mut board = Board { supply: Some(supply.into()), ..Board::new(pit, pressure, 0) };
        board.reload();
        board
    }

    /// A board that is never cleared.
    pub fn endless(seed: u64) -> Board {
        let mut board = Board::new(Pit::default(), Pressure::Endless, seed);
        board.refill();
        Board::new(board.pit, Pressure::Endless, board.rng.next_u64())
    }

    /// In a puzzle, the balls still to be shot, the loaded one first.
    pub fn supply(&self) -> Option<&[Colour]> {
        self.supply.as_deref()
    }

    /// How far an endless board has come, from 1.
    pub fn stage(&self) -> u32 {
        const ROWS_A_STAGE: u32 = 6;
        1 + self.rows_added / ROWS_A_STAGE
    }

    /// A two-player board: four random rows, in which colours tend to come in pairs.
    pub fn versus(pressure: Pressure, seed: u64) -> Board {
        const ROWS: u8 = 4;
        let (mut pit, mut rng) = (Pit::default(), Rng::new(seed));
        let mut colour = any_colour(&mut rng);
        for cell in (0..ROWS * Pit::COLUMNS).filter_map(Cell::numbered) {
            if rng.chance(3, 5) {
                colour = any_colour(&mut rng);
            }
            pit.set(cell, Some(colour));
        }
        Board::new(pit, pressure, rng.next_u64())
    }

    /// The balls in play.
    pub fn pit(&self) -> &Pit {
        &self.pit
    }

    /// The ball in the launcher.
    pub fn loaded(&self) -> Colour {
        self.loaded
    }

    /// The ball that comes after it.
    pub fn next(&self) -> Colour {
        self.next
    }

    /// How near the roof is to falling.
    pub fn warning(&self) -> Warning {
        self.countdown.warning
    }

    /// How it has finished, if it has.
    pub fn ending(&self) -> Option<Ending> {
        match self.pit.depth() {
            0 => Some(Ending::Cleared),
            1..=Pit::VOID => self.supply().is_some_and(<[_]>::is_empty).then_some(Ending::Spent),
            _ => Some(Ending::Void),
        }
    }

    /// Sticks the loaded ball in `cell` and plays out all that follows.
    pub fn land(&mut self, cell: Cell) -> Outcome {
        let mut struck = self.pit;
        struck.set(cell, Some(self.loaded));
        let (burst, dropped) = self.pit.land(cell, self.loaded);
        if let Some(supply) = &mut self.supply {
            supply.remove(0);
        }
        let refills = self.pressure == Pressure::Endless && self.pit.depth() == 0;
        let lowered = refills || self.ending().is_none() && self.countdown.shot();
        if refills {
            self.refill();
        } else if lowered {
            self.lower();
        }
        self.reload();
        self.reckon();
        Outcome { cell, struck, burst, dropped, lowered }
    }

    /// Bubbles up `count` random balls, which burst nothing, stopping at one that stays in the void.
    pub fn receive(&mut self, count: u32) -> Vec<Arrival> {
        const HALF_COLUMNS: i32 = 2 * Pit::COLUMNS as i32 - 1;
        let mut arrivals = Vec::new();
        while arrivals.len() < count as usize && self.ending().is_none() {
            let x = self.rng.between(1, HALF_COLUMNS) * BALL / 2;
            let start = Point { x, y: BALL / 2 + i32::from(Pit::VOID) * ROW_PITCH };
            let cell = Flight::rising(start).destination(&self.pit);
            self.pit.set(cell, Some(any_colour(&mut self.rng)));
            arrivals.push(Arrival { start, cell });
        }
        arrivals
    }

    fn refill(&mut self) {
        (0..4).for_each(|_| self.lower());
    }

    fn lower(&mut self) {
        let colours = match self.pressure {
            Pressure::NewRows => Colour::ALL.len(),
            Pressure::Endless => Colour::ALL.len().min(4 + self.stage() as usize / 2),
            Pressure::Roof(_) | Pressure::None => return self.pit.lower_roof(),
        };
        self.pit.push_down();
        self.rows_added += 1;
        for cell in (0..Pit::COLUMNS).filter_map(Cell::numbered) {
            self.pit.set(cell, Some(Colour::ALL[self.rng.below(colours as u32) as usize]));
        }
    }

    fn reload(&mut self) {
        if let Some(supply) = &self.supply {
            self.loaded = *supply.first().unwrap_or(&self.loaded);
            self.next = *supply.get(1).unwrap_or(&self.next);
            return;
        }
        self.loaded = self.next;
        self.next = *self.rng.pick(&self.pit.colours()).unwrap_or(&self.next);
    }

    fn reckon(&mut self) {
        match self.pressure {
            Pressure::Roof(Some(shots)) => self.countdown.reckon(shots.into()),
            // Eight less the colours not in the pit.
            Pressure::Roof(None) | Pressure::NewRows => {
                self.countdown.reckon(self.pit.colours().len() as u32);
            }
            Pressure::Endless => {
                self.countdown.reckon(9u32.saturating_sub(self.stage() / 2).max(4))
            }
            Pressure::None => {}
        }
    }
}

fn any_colour(rng: &mut Rng) -> Colour {
    Colour::ALL[rng.below(Colour::ALL.len() as u32) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(rows: &[&str], pressure: Pressure, loaded: usize) -> Board {
        Board { loaded: Colour::ALL[loaded - 1], ..Board::new(Pit::drawn(rows), pressure, 1) }
    }

    fn cell(row: u8, column: u8) -> Cell {
        Cell::at(row, column).unwrap()
    }

    /// Lands balls that burst nothing, and tells after which of them the pit was lowered.
    fn lowerings(board: &mut Board, shots: usize) -> Vec<usize> {
        let harmless = |board: &Board| {
            board.pit.sockets().find(|&cell| board.pit.group(cell, board.loaded).size() < 3)
        };
        (1..=shots).filter(|_| board.land(harmless(board).unwrap()).lowered).collect()
    }

    #[test]
    fn the_board_in_the_manual_scores_60_and_640() {
        let rows = ["1 1 1 1 2 3 4 5", " 2 3 1 3 4 5 6", "3", " 4", "6 2"];
        let outcome = board(&rows, Pressure::None, 1).land(cell(2, 3));
        assert_eq!((outcome.burst.size(), outcome.dropped.size(), outcome.points()), (6, 6, 700));
    }

    #[test]
    fn next_ball_is_of_a_colour_in_the_pit_but_a_waiting_one_may_bring_a_colour_back() {
        for seed in 0..50 {
            let mut board = Board::new(Pit::drawn(&["1 1 . 2 . 3"]), Pressure::None, seed);
            assert!(board.loaded.index() < 3 && board.next.index() < 3);
            (board.loaded, board.next) = (Colour::ALL[0], Colour::ALL[0]);
            board.land(cell(1, 0));
            assert_eq!(board.loaded, Colour::ALL[0]);
            assert!([1, 2].contains(&board.next.index()));
        }
    }

    #[test]
    fn a_ball_in_the_void_loses_unless_it_bursts_at_once() {
        let rope = ["3", "4", "3", "4", "3", "4", "3", "4", "3", "4", "1", "1"];
        for (loaded, ending) in [(2, Some(Ending::Void)), (1, None)] {
            let mut board = board(&rope, Pressure::None, loaded);
            board.land(cell(Pit::VOID, 0));
            assert_eq!(board.ending(), ending);
        }
    }

    #[test]
    fn roof_follows_the_colours_unless_the_level_overrides_it() {
        let rows = ["1 2 3 4"];
        assert_eq!(lowerings(&mut board(&rows, Pressure::Roof(None), 1), 9), [4, 8]);
        assert_eq!(lowerings(&mut board(&rows, Pressure::Roof(Some(7)), 1), 9), [7]);
    }

    #[test]
    fn the_winning_shot_does_not_bring_the_roof_down() {
        let mut board = board(&["1 1"], Pressure::Roof(None), 1);
        board.countdown.warning = Warning::Rapid;
        assert!(!board.land(cell(0, 2)).lowered);
        assert_eq!(board.ending(), Some(Ending::Cleared));
    }

    #[test]
    fn two_players_get_a_new_row_instead_of_the_roof() {
        let mut board = board(&["1 2 3 4"], Pressure::NewRows, 1);
        assert_eq!(lowerings(&mut board, 4), [4]);
        assert_eq!((board.pit.roof(), board.pit.filled().size()), (0, 4 + 4 + 7));
        assert_eq!(board.pit.floaters().size(), 0);
    }

    #[test]
    fn nothing_falls_under_the_old_school_rules() {
        let mut board = board(&["1 2 3 4"], Pressure::None, 1);
        assert_eq!((lowerings(&mut board, 30), board.warning()), (vec![], Warning::None));
    }

    #[test]
    fn balls_from_the_stack_stick_without_bursting_until_the_pit_overflows() {
        let mut board = board(&["1 1 1 1 1 1 1 1"], Pressure::NewRows, 1);
        assert_eq!(board.receive(20).len(), 20);
        assert_eq!((board.pit.filled().size(), board.pit.floaters().size()), (28, 0));
        assert!(board.receive(200).len() < 80);
        assert_eq!(board.ending(), Some(Ending::Void));
    }
}
