//! How the operators are joined into voices, and the accumulator that sums those which are heard.

use super::operator::{BLOCK, Input, Operator};

/// Operators, which are numbered in the order in which the chip serves them.
pub const OPERATORS: usize = 36;
/// The left and right sums are taken when the chip has served this many operators. The rest give
/// their outputs of the sample before.
const SUMMED_AFTER: [usize; 2] = [15, 33];

/// A channel's two operators. The next of a voice is always three on.
pub fn operators_of(channel: usize) -> [usize; 2] {
    let first = channel / 3 * 6 + channel % 3;
    [first, first + 3]
}

/// Where an operator's modulation comes from, and how many times each side adds its output.
#[derive(Clone, Copy, Default)]
pub struct Route {
    pub input: Input,
    gains: [i16; 2],
}

/// Register C0h.
#[derive(Clone, Copy)]
pub struct Connection {
    /// CNT: whether the first operator is heard beside the second, rather than modulating it.
    parallel: bool,
    feedback: u8,
    sides: [bool; 2],
}

impl Connection {
    pub fn opl3(value: u8) -> Connection {
        let sides = [value & 0x10 != 0, value & 0x20 != 0];
        Connection { parallel: value & 1 != 0, feedback: value >> 1 & 7, sides }
    }

    /// Until NEW is set, a channel goes to both sides.
    pub fn opl2(value: u8) -> Connection {
        Connection::opl3(value | 0x30)
    }

    fn first_input(self) -> Input {
        if self.feedback == 0 { Input::None } else { Input::Feedback(self.feedback) }
    }

    fn gains(self, times: i16) -> [i16; 2] {
        self.sides.map(|on| times * i16::from(on))
    }

    /// Joins a voice's operators in a chain that is broken after each one that is `heard`.
    fn chain(self, channel: usize, heard: &[bool], gains: [i16; 2], routes: &mut [Route]) {
        let mut input = self.first_input();
        for (route, &heard) in routes[operators_of(channel)[0]..].iter_mut().step_by(3).zip(heard) {
            *route = Route { input, gains: if heard { gains } else { [0; 2] } };
            input = if heard { Input::None } else { Input::Previous };
        }
    }

    pub fn route_two(self, channel: usize, routes: &mut [Route]) {
        self.chain(channel, &[self.parallel, true], self.gains(1), routes);
    }

    /// The two channels' CNT bits choose among four algorithms, and the second gives the sides.
    pub fn route_four(self, second: Connection, channel: usize, routes: &mut [Route]) {
        let (a, b) = (self.parallel, second.parallel);
        self.chain(channel, &[a, !a && b, a && b, true], second.gains(1), routes);
    }

    /// Drums are added twice. The bass drum is its channel's second operator, and each of the
    /// others is one operator that nothing modulates.
    pub fn route_drums(self, channel: usize, routes: &mut [Route]) {
        const BASS_DRUM: usize = 6;
        self.chain(channel, &[self.parallel || channel != BASS_DRUM, true], self.gains(2), routes);
        let first = &mut routes[operators_of(channel)[0]];
        if channel == BASS_DRUM {
            first.gains = [0; 2];
        } else {
            first.input = Input::None;
        }
    }
}

/// Sums a block, and clips it to 16 bits. `right` holds the right side back by a sample.
pub fn accumulate(operators: &[Operator], routes: &[Route], right: &mut i16, out: &mut [[i16; 2]]) {
    let mut sums = [[0i32; BLOCK]; 2];
    for (number, (operator, route)) in operators.iter().zip(routes).enumerate() {
        for side in (0..2).filter(|&side| route.gains[side] != 0) {
            let outputs = operator.output(number >= SUMMED_AFTER[side]);
            for (sum, output) in sums[side].iter_mut().zip(outputs) {
                *sum = sum.wrapping_add(output.wrapping_mul(route.gains[side]).into());
            }
        }
    }
    let clip = |sum: i32| sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    for ((frame, &left), &next) in out.iter_mut().zip(&sums[0]).zip(&sums[1]) {
        *frame = [clip(left), std::mem::replace(right, clip(next))];
    }
}
