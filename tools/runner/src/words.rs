//! Numbers as messages give them.

use vhw::{MILLISECOND, Nanos, SECOND};

/// A machine time as seconds, to the millisecond.
pub fn seconds(time: Nanos) -> String {
    format!("{}.{:03} s", time / SECOND, time % SECOND / MILLISECOND)
}

/// A number and its noun, such as "1 frame" or "2 frames".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// " of machine 2" for the second machine of a linked run, and nothing for the first.
pub fn of_machine(machine: usize) -> String {
    if machine == 0 { String::new() } else { format!(" of machine {}", machine + 1) }
}
