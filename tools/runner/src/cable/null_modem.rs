//! The in-process cable, and the seeded faults that can be put on it.

use std::collections::VecDeque;
use std::ops::Range;

use vhw::host::{Lines, Signal};
use vhw::{Boot, MILLISECOND, Nanos, Rng};

use super::plug::Cable;

/// The chances in [`Faults`] are out of this many bytes.
pub const MILLION: u32 = 1_000_000;

/// What the cable between two linked machines does to their signals. Start from
/// [`Faults::default`], a sound cable that takes 16 ms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Faults {
    /// The least time that a signal takes. It is also how far one machine runs ahead of the other,
    /// so a short one is slow to simulate. Less than 100 µs counts as that.
    pub delay: Nanos,
    /// The most that a signal takes on top of the delay. None overtakes another.
    pub jitter: Nanos,
    /// Bytes in a million that are lost.
    pub loss: u32,
    /// Bytes in a million that have some of their bits flipped.
    pub corruption: u32,
    /// While the cable is out, nothing that is sent arrives, and each end sees the other's lines low.
    pub unplugged: Option<Range<Nanos>>,
    /// Decides which signals are hit.
    pub seed: u64,
}

impl Default for Faults {
    fn default() -> Faults {
        Faults {
            delay: 16 * MILLISECOND,
            jitter: 0,
            loss: 0,
            corruption: 0,
            unplugged: None,
            seed: 0,
        }
    }
}

impl Faults {
    fn least_delay(&self) -> Nanos {
        self.delay.max(MILLISECOND / 10)
    }
}

/// A null modem between machines 0 and 1. Nothing that one has yet to send can arrive sooner than
/// the least delay, so the other may safely run that far ahead of it.
pub struct NullModem([Wire; 2]);

impl NullModem {
    /// What its two machines are started with. The second's seed is one more.
    pub fn boots(boot: &Boot) -> [Boot; 2] {
        [(1, 2), (2, 1)].map(|(own, other)| {
            let mut boot = boot.clone();
            boot.seed = boot.seed.wrapping_add(own - 1);
            boot.env.push(("CABLE".into(), format!("waiting for machine {other}")));
            boot.env.push(("LINK".into(), own.to_string()));
            boot
        })
    }

    /// A cable with these faults.
    pub fn new(faults: &Faults) -> NullModem {
        NullModem([0, 1].map(|sender| Wire::new(faults, sender)))
    }
}

impl Cable for NullModem {
    fn send(&mut self, machine: usize, time: Nanos, signal: Signal) {
        self.0[machine].send(time, signal);
    }

    fn receive(&mut self, machine: usize, clocks: &[Nanos]) -> Vec<(Nanos, Signal)> {
        self.0[1 - machine].take(clocks[1 - machine])
    }

    fn horizon(&self, machine: usize, clocks: &[Nanos]) -> Nanos {
        clocks[1 - machine].saturating_add(self.0[machine].faults.least_delay())
    }

    fn is_live(&self) -> bool {
        false
    }
}

/// One direction. What it does to a signal depends only on the signals before it, never on when it is asked.
struct Wire {
    faults: Faults,
    rng: Rng,
    /// When the plug is still to be pulled, and pushed back.
    plug_moves: VecDeque<Nanos>,
    plugged: bool,
    /// The sender's lines.
    lines: Lines,
    last_arrival: Nanos,
    arriving: Vec<(Nanos, Signal)>,
}

impl Wire {
    /// The wire from machine 0 or 1.
    fn new(faults: &Faults, sender: usize) -> Wire {
        let unplugged = faults.unplugged.iter().filter(|times| !times.is_empty());
        Wire {
            faults: faults.clone(),
            rng: Rng::new(faults.seed.rotate_left(1) ^ sender as u64),
            plug_moves: unplugged.flat_map(|times| [times.start, times.end]).collect(),
            plugged: true,
            lines: Lines::empty(),
            last_arrival: 0,
            arriving: Vec::new(),
        }
    }

    fn send(&mut self, time: Nanos, signal: Signal) {
        self.move_plug(time);
        let signal = match signal {
            Signal::Format(_) => return,
            Signal::Lines(lines) => {
                self.lines = lines;
                signal
            }
            Signal::Byte(..) if self.rng.chance(self.faults.loss, MILLION) => return,
            Signal::Byte(byte, format) if self.rng.chance(self.faults.corruption, MILLION) => {
                let values = 1 << format.map_or(8, |format| format.data_bits());
                Signal::Byte(byte ^ self.rng.between(1, values - 1) as u8, format)
            }
            Signal::Byte(..) => signal,
        };
        if self.plugged {
            self.carry(time, signal);
        }
    }

    /// Everything on its way, with its time of arrival, now that the sender has reached `time`.
    fn take(&mut self, time: Nanos) -> Vec<(Nanos, Signal)> {
        self.move_plug(time);
        std::mem::take(&mut self.arriving)
    }

    fn move_plug(&mut self, now: Nanos) {
        while let Some(&time) = self.plug_moves.front().filter(|&&time| time <= now) {
            self.plug_moves.pop_front();
            self.plugged = !self.plugged;
            self.carry(time, Signal::Lines(if self.plugged { self.lines } else { Lines::empty() }));
        }
    }

    fn carry(&mut self, time: Nanos, signal: Signal) {
        let jitter = (u128::from(self.rng.next_u64()) * u128::from(self.faults.jitter)) >> 64;
        let arrival =
            time.saturating_add(self.faults.least_delay()).saturating_add(jitter as Nanos);
        self.last_arrival = self.last_arrival.max(arrival);
        if self.last_arrival < Nanos::MAX {
            self.arriving.push((self.last_arrival, signal));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What arrives of 10,000 zeros sent 10 ms apart, collected after every `batch` of them.
    fn zeros(faults: &Faults, batch: u64) -> Vec<(Nanos, Signal)> {
        let (mut wire, mut arrived) = (Wire::new(faults, 0), Vec::new());
        wire.send(0, Signal::Lines(Lines::DTR));
        for count in 1..=10_000 {
            wire.send(count * 10 * MILLISECOND, Signal::Byte(0, None));
            if count % batch == 0 {
                arrived.extend(wire.take(count * 10 * MILLISECOND + MILLISECOND));
            }
        }
        arrived
    }

    #[test]
    fn loss_and_corruption_hit_their_share_of_bytes() {
        let arrived =
            zeros(&Faults { loss: 100_000, corruption: 50_000, ..Faults::default() }, 100);
        let corrupted = arrived.iter().filter(|(_, signal)| matches!(signal, Signal::Byte(1.., _)));
        assert!((8_900..9_100).contains(&arrived.len()));
        assert!((380..520).contains(&corrupted.count()));
    }

    #[test]
    fn jitter_keeps_order_and_stays_within_its_bounds() {
        let arrived = zeros(&Faults { jitter: 50 * MILLISECOND, ..Faults::default() }, 100);
        assert!(arrived.is_sorted_by_key(|arrival| arrival.0));
        let delays =
            (0..).zip(&arrived).map(|(count, arrival)| arrival.0 / MILLISECOND - count * 10);
        assert_eq!((delays.clone().min(), delays.max()), (Some(16), Some(65)));
    }

    #[test]
    fn unplugging_drops_the_lines_and_all_that_is_sent_meanwhile() {
        let unplugged = Some(15 * MILLISECOND..45 * MILLISECOND);
        let arrived = zeros(&Faults { delay: MILLISECOND, unplugged, ..Faults::default() }, 100);
        let (up, down, byte) =
            (Signal::Lines(Lines::DTR), Signal::Lines(Lines::empty()), Signal::Byte(0, None));
        let expected = [(1, up), (11, byte), (16, down), (46, up), (51, byte)];
        assert_eq!(arrived[..5], expected.map(|(time, signal)| (time * MILLISECOND, signal)));
    }

    #[test]
    fn only_the_seed_decides_what_is_hit() {
        let unplugged = Some(1_000_500_000..2_000_000_000);
        let faults = Faults { jitter: MILLISECOND, loss: 9_000, unplugged, ..Faults::default() };
        assert_eq!(zeros(&faults, 1), zeros(&faults, 10_000));
        assert_ne!(zeros(&faults, 1), zeros(&Faults { seed: 1, ..faults }, 1));
    }
}
