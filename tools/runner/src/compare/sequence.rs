//! Two runs as their sequences of distinct pictures, whatever the timing.
//!
//! What DOS and the BIOS show is left out: black frames, and the text screen before a program has set
//! its mode and after it has gone back.

use super::frames::steps;
use crate::hash;
use crate::trace::{Keeps, Trace};
use crate::words::{counted, seconds};
use anyhow::{Result, ensure};
use vhw::Nanos;

const TEXT_SCREEN: (usize, usize) = (720, 400);

/// Successive frames that have one picture.
#[derive(Clone, Copy, Debug)]
pub struct Still {
    /// The first of them.
    pub frame: u64,
    /// When that ends.
    pub time: Nanos,
    frames: u64,
    size: (usize, usize),
    hash: u64,
}

fn stills(trace: &Trace) -> Result<Vec<Still>> {
    ensure!(trace.header.keeps != Keeps::InputsOnly, "{}", trace.nothing_to_compare());
    ensure!(trace.machines.len() == 1, "{} is of two linked machines", trace.name);
    let (mut stills, mut black) = (Vec::<Still>::new(), ((0, 0), hash::black((0, 0))));
    for (frame, step) in (0..).zip(steps(trace, 0)?) {
        let record = step?.frame;
        let (size, hash) = (record.size, record.picture);
        if black.0 != size {
            black = (size, hash::black(size));
        }
        match stills.last_mut() {
            Some(last) if (last.size, last.hash) == (size, hash) => last.frames += 1,
            _ if (size, hash) == black => {}
            _ => stills.push(Still { frame, time: record.end, frames: 1, size, hash }),
        }
    }
    let is_own = |still: &Still| still.size != TEXT_SCREEN;
    Ok(match (stills.iter().position(is_own), stills.iter().rposition(is_own)) {
        (Some(first), Some(last)) => stills[first..=last].to_vec(),
        _ => stills,
    })
}

/// The pictures of an expected run and an actual one.
pub struct Sequences {
    /// Of each.
    pub stills: [Vec<Still>; 2],
    /// How many are the same, from the first.
    pub matched: usize,
    are_equally_long: bool,
}

impl Sequences {
    /// Reads two traces, without running them.
    pub fn of([expected, actual]: [&Trace; 2]) -> Result<Sequences> {
        let stills = [stills(expected)?, stills(actual)?];
        let pairs = stills[0].iter().zip(&stills[1]);
        let matched = pairs.take_while(|(a, b)| (a.size, a.hash) == (b.size, b.hash)).count();
        let are_equally_long = expected.machines[0].frames == actual.machines[0].frames;
        Ok(Sequences { stills, matched, are_equally_long })
    }

    /// Each run's next picture after those that match.
    pub fn next(&self) -> [Option<Still>; 2] {
        self.stills.each_ref().map(|stills| stills.get(self.matched).copied())
    }

    /// Whether one has fewer pictures only because it is behind, and both were stopped at one frame. A run
    /// that has stood still for much longer than the other did is not merely behind.
    pub fn is_only_behind(&self) -> bool {
        let Some(last) = self.matched.checked_sub(1) else { return false };
        let behind = usize::from(self.next()[0].is_some());
        let [held, wanted] = [behind, 1 - behind].map(|run| self.stills[run][last].frames);
        self.are_equally_long && self.next()[behind].is_none() && held <= 2 * wanted + 1
    }

    /// How much later the actual run shows the pictures that match.
    pub fn drift(&self) -> Option<String> {
        let pairs = self.stills[0].iter().zip(&self.stills[1]).take(self.matched);
        let lags: Vec<i128> = pairs.map(|(a, b)| i128::from(b.time) - i128::from(a.time)).collect();
        let (&first, &last) = (lags.first()?, lags.last()?);
        let (place, most) =
            lags.iter().enumerate().rev().max_by_key(|(_, lag)| lag.abs_diff(first))?;
        let said = |lag: i128| {
            format!(
                "{} {}",
                seconds(lag.unsigned_abs() as Nanos),
                if lag < 0 { "sooner" } else { "later" }
            )
        };
        Some(format!(
            "the second begins {}; over {} it drifts to {}, and at most to {}, at picture {}",
            said(first),
            counted(self.matched as u64, "picture"),
            said(last - first),
            said(most - first),
            place + 1,
        ))
    }
}
