//! The guarantees of `docs/limits.md`, through the `vhw` command.
#![cfg(target_os = "linux")]

mod saving;
mod strangers;
#[path = "../support/mod.rs"]
mod support;
mod traces;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use support::display::Running;
use support::{Done, Scratch};

/// It would clear a terminal, ring its bell and, in its 8-bit form, change its colours.
const ESCAPES: &str = "\x1B[2J\x07\u{9B}31m";

/// Runs a command, which may neither hang, nor crash, nor print a control character.
#[track_caller]
fn run(scratch: &Scratch, words: &str) -> Done {
    let done = Running::start(&mut scratch.command(words)).wait();
    let is_control = |c: char| c.is_control() && c != '\n' && c != '\t';
    assert!(!done.out.contains(is_control) && !done.err.contains(is_control), "{words}: {done:?}");
    assert!((0..=2).contains(&done.status), "{words}: {done:?}");
    done
}

/// Every file under a folder with its contents, and every link with its target.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (path, kind) = (entry.path(), entry.file_type().unwrap());
        let bytes = if kind.is_symlink() {
            path.read_link().unwrap().into_os_string().into_encoded_bytes()
        } else if kind.is_file() {
            std::fs::read(&path).unwrap()
        } else {
            if kind.is_dir() {
                found.extend(contents(&path));
            }
            Vec::new()
        };
        found.insert(path, bytes);
    }
    found
}

fn link(scratch: &Scratch, name: &str, target: &str) {
    std::fs::create_dir_all(scratch.path(name).parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(scratch.path(target), scratch.path(name)).unwrap();
}

/// A named pipe stands in for a device: whoever opened it would wait for ever.
fn device(scratch: &Scratch, name: &str) {
    assert!(Command::new("mkfifo").arg(scratch.path(name)).status().unwrap().success());
}
