//! The way through a module: orders, jumps, loops, speed and tempo. It knows nothing of sound, so
//! it also measures a song quickly.

use std::collections::BTreeSet;

use vhw::Nanos;

use super::module::{Cell, Command, Module, Quirks, ROWS, Tempo};
use crate::reader::Parsed;
use crate::time::{LONGEST, TOO_LONG, duration};

/// More rows than this are loops within loops that nobody meant.
const MOST_ROWS: u32 = 200_000;

#[derive(Clone, Copy, Default)]
struct Loop {
    start: usize,
    left: u8,
}

/// A row, and how long it lasts.
#[derive(Clone, Copy, Default)]
pub struct Row {
    pattern: usize,
    number: usize,
    /// Ticks in one playing of it, and in all its playings.
    pub speed: u32,
    pub ticks: u32,
    tempos: [Tempo; 2],
}

impl Row {
    pub fn cells<'a>(&self, module: &'a Module) -> &'a [Cell] {
        let channels = module.pans.len();
        &module.patterns[self.pattern][self.number * channels..][..channels]
    }

    /// The length of one of its ticks.
    pub fn frames(&self, tick: u32) -> u32 {
        self.tempos[usize::from(tick > 0)].0
    }
}

pub struct Flow {
    order: usize,
    row: usize,
    /// This row's and the next's.
    speeds: [u8; 2],
    tempo: Tempo,
    loops: Vec<Loop>,
}

impl Flow {
    /// `None` if no order names a pattern.
    pub fn new(module: &Module) -> Option<Flow> {
        let loops = vec![Loop::default(); module.pans.len()];
        let order = first_playable(module, 0)?;
        Some(Flow { order, row: 0, speeds: [module.speed; 2], tempo: module.tempo, loops })
    }

    /// Returns the next row, having obeyed its commands.
    pub fn next_row(&mut self, module: &Module) -> Row {
        let pattern = module.orders[self.order].unwrap_or(0);
        let mut row = Row { pattern, number: self.row, ..Row::default() };
        let (amiga, old_tempo) = (module.has(Quirks::AMIGA), self.tempo);
        let (mut jump, mut landing, mut back) = (None, None, None);
        let (mut repeats, mut extra_ticks) = (0, 0);
        for (channel, cell) in row.cells(module).iter().enumerate() {
            let (value, digit) = (cell.parameter, cell.parameter & 15);
            match cell.command {
                Command::Speed if value > 0 => self.speeds = [value; 2],
                Command::Tempo if module.has(Quirks::VBLANK) => self.speeds = [value; 2],
                Command::Tempo => self.tempo = Tempo::of(value),
                Command::TwoSpeeds if value > 0 => {
                    let or_other = |speed, other| if speed > 0 { speed } else { other };
                    self.speeds = [or_other(value >> 4, digit), or_other(digit, value >> 4)];
                }
                Command::Jump => {
                    jump = Some(usize::from(value));
                    landing = landing.filter(|_| !amiga);
                }
                Command::Break => {
                    landing = Some(usize::from(value)).filter(|&row| row < ROWS).or(Some(0))
                }
                Command::RowDelay if amiga || repeats == 0 => repeats = u32::from(digit),
                Command::TickDelay => extra_ticks += u32::from(digit),
                Command::Loop => back = self.count_loop(channel, digit, amiga).or(back),
                _ => {}
            }
        }
        row.speed = u32::from(self.speeds[0]) + extra_ticks;
        self.speeds.reverse();
        row.ticks = row.speed * (1 + repeats);
        row.tempos =
            [if module.has(Quirks::PROTRACKER) { old_tempo } else { self.tempo }, self.tempo];

        if let Some(start) = back {
            self.row = start;
        } else if jump.is_some() || landing.is_some() {
            self.enter(module, jump.unwrap_or(self.order + 1));
            // ProTracker steps past the row that it lands on if it was also told to wait.
            self.row = landing.unwrap_or(0) + usize::from(amiga && repeats > 0);
        } else {
            self.row += 1;
        }
        if self.row >= ROWS {
            self.enter(module, self.order + 1);
            self.row = 0;
        }
        row
    }

    /// Returns the row to go back to, if the loop goes round again.
    fn count_loop(&mut self, channel: usize, times: u8, amiga: bool) -> Option<usize> {
        let state = &mut self.loops[if amiga { channel } else { 0 }];
        if times == 0 {
            state.start = self.row;
            return None;
        }
        state.left = state.left.checked_sub(1).unwrap_or(times);
        if state.left == 0 && !amiga {
            state.start = self.row + 1;
        }
        (state.left > 0).then_some(state.start)
    }

    fn enter(&mut self, module: &Module, order: usize) {
        let found =
            [order, module.restart, 0].into_iter().find_map(|from| first_playable(module, from));
        let left = std::mem::replace(&mut self.order, found.unwrap_or(0)) != self.order;
        if left && !module.has(Quirks::AMIGA) {
            self.loops[0] = Loop::default();
        }
    }
}

/// The first order from `from` that names a pattern, unless the song ends first.
fn first_playable(module: &Module, from: usize) -> Option<usize> {
    let mut orders = module.orders.iter().skip(from).map_while(|&order| order);
    orders.position(|pattern| pattern < module.patterns.len()).map(|skipped| from + skipped)
}

/// The rows and the time before a song comes to a place where it has been, with the same loops
/// under way.
pub fn measure(module: &Module) -> Parsed<(u32, Nanos)> {
    let mut flow = Flow::new(module).ok_or("its order list names none of its patterns")?;
    let (mut seen, mut frames) = (BTreeSet::new(), 0);
    for rows in 0..MOST_ROWS {
        let loops =
            flow.loops.iter().fold(0, |digits: u128, state| digits << 4 | u128::from(state.left));
        if !seen.insert((flow.order, flow.row, loops)) {
            return Ok((rows, duration(frames)));
        }
        let row = flow.next_row(module);
        frames += u64::from(row.frames(0)) + u64::from(row.frames(1)) * u64::from(row.ticks - 1);
        if duration(frames) > LONGEST {
            return Err(TOO_LONG.into());
        }
    }
    Err(format!("its loops make it longer than the limit of {MOST_ROWS} rows"))
}
