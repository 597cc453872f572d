//! Going on with a recorded game.

use super::difference::Difference;
use super::disk::Overlay;
use super::follow::Replay;
use crate::run::Run;
use anyhow::Result;
use std::collections::BTreeSet;
use vhw::Key;
use vhw::host::{Detail, Disk, Input};

/// While skipping ahead, one picture in this many is drawn and checked.
const SPOT_CHECK: u64 = 256;

/// A run that has caught up with its trace.
pub struct Resumed {
    /// It now uses the player's folder.
    pub run: Run,
    /// The keys that were held at that moment.
    pub keys_down: BTreeSet<Key>,
}

impl Resumed {
    /// The run, for a player who holds no key.
    pub fn with_keys_up(mut self) -> Run {
        for key in self.keys_down {
            self.run.give(0, 0, Input::Key(key, false));
        }
        self.run
    }
}

/// Brings a replay to the start of `frame` and gives it the player's folder, or else says where it
/// diverged. Another build's trace reaches the same board and score, but its art may differ, so
/// only this build's pictures are checked.
pub fn resume(
    mut replay: Replay,
    frame: u64,
    folder: impl Disk + Send + 'static,
) -> Result<Result<Resumed, Difference>> {
    replay.checks &= replay.trace.header.is_from_this_build(&replay.program);
    let checks = replay.checks;
    let detail = |_, number: u64| {
        let mut detail = Detail::NONE;
        detail.picture = number + 1 == frame || checks && (number + 1).is_multiple_of(SPOT_CHECK);
        detail
    };
    match replay.follow(frame, detail)? {
        None => {}
        Some(ended) if !checks => return Ok(Err(ended)),
        Some(spotted) => {
            let mut in_full = Replay::new(replay.trace, &[&replay.program])?;
            return Ok(Err(in_full.follow(frame, |_, _| Detail::FULL)?.unwrap_or(spotted)));
        }
    }
    replay.set_overlay(Overlay::Own(Box::new(folder)));
    replay.run.set_hashing(false);
    replay.run.withdraw_inputs(0);
    Ok(Ok(Resumed { run: replay.run, keys_down: replay.keys_down }))
}
