//! A game under random keys. The [`Player`] fails the test if the game panics or gets stuck.

use vhw::{Key, Rng, SECOND};
use vhw_host::testing::Player;

/// How a game is soaked.
pub struct Soak<'a> {
    /// The keys of ordinary play, and those that start it. Repeat one to make it likelier.
    /// One press in thirty is of any key at all instead.
    pub usual: &'a [Key],
    /// The frames from one press to the next. A key is held for a random part of them.
    pub pace: u32,
    /// Whether the last frame shows a game being played.
    pub in_play: fn(&Player) -> bool,
}

impl Soak<'_> {
    /// Presses keys for `minutes` of machine time, and returns the percentage of it spent in play.
    /// `start` switches the machine on with a seed, at first and whenever the keys have left the
    /// program, which must then have succeeded.
    pub fn run(&self, minutes: u64, seed: u64, mut start: impl FnMut(u64) -> Player) -> u64 {
        let mut rng = Rng::new(seed);
        let mut player = start(seed);
        let (mut elapsed, mut played) = (0, 0);
        while elapsed < minutes * 60 * SECOND {
            let keys = if rng.chance(1, 30) { &Key::ALL[..] } else { self.usual };
            let key = *rng.pick(keys).expect("some usual keys");
            let (before, held) = (player.now(), 1 + rng.below(self.pace - 1));
            player.key(key, true).frames(held.into());
            player.key(key, false).frames((self.pace - held).into());
            let step = player.now() - before;
            elapsed += step;
            if let Some(result) = player.result() {
                assert_eq!(result, Ok(()));
                player = start(rng.next_u64());
            } else if (self.in_play)(&player) {
                played += step;
            }
        }
        player.close();
        played * 100 / elapsed
    }
}
