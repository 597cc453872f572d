//! The terminal. Text from files and traces passes through here, so control characters are taken
//! out, and a closed pipe is no reason to panic.

use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use vhw::text::printable;

pub fn print(line: impl Display) {
    _ = writeln!(std::io::stdout(), "{}", printable(&line.to_string()));
}

pub fn warn(line: impl Display) {
    _ = writeln!(std::io::stderr(), "{}", printable(&line.to_string()));
}

/// A machine time as seconds, to the millisecond.
pub fn seconds(time: vhw::Nanos) -> String {
    format!("{}.{:03} s", time / vhw::SECOND, time % vhw::SECOND / vhw::MILLISECOND)
}

/// A number and its noun, such as "1 frame" or "2 frames".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C end the run as closing the window does. A second one ends the process.
pub fn catch_interrupt() {
    _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
