//! The `vhw` command.

fn main() {}
