//! What `tools/fuzz` does with arbitrary bytes. None of it may panic or hang.

use crate::files::{Record, config::Config, stats::Stats, tunes::Tunes};

/// As the settings, the statistics and the list of tunes. What is read can be written and read again.
pub fn records(bytes: &[u8]) {
    fn again<R: Record>(bytes: &[u8]) {
        R::parse(bytes).iter().for_each(|record| assert!(R::parse(&record.encode()).is_ok()));
    }
    again::<Config>(bytes);
    again::<Stats>(bytes);
    _ = Tunes::parse(bytes);
}
