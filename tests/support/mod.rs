//! What the end-to-end tests share: the `vhw` command in a scratch folder, and a real display.
#![allow(dead_code)]

pub mod display;
pub mod process;
pub mod soak;

use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};
use tempfile::TempDir;
use vhw_host::Picture;

/// A folder in which `vhw` runs, and which stands in for the user's home.
pub struct Scratch(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Done {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Done {
    fn from(output: Output) -> Done {
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Done { status: output.status.code().unwrap_or(-1), out, err }
    }
}

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> Picture {
        let image = image::open(self.path(name)).unwrap().into_rgb8();
        let pixels = image
            .pixels()
            .map(|pixel| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]))
            .collect();
        Picture { width: image.width() as usize, height: image.height() as usize, pixels }
    }

    /// `vhw` with these words, which are split at spaces, and without a display.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vhw"));
        command.args(words.split_whitespace()).current_dir(self.0.path());
        command
            .env("HOME", self.0.path())
            .env("XDG_DATA_HOME", self.path("home"))
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env_remove("DISPLAY");
        command
    }

    pub fn run(&self, words: &str) -> Done {
        self.command(words).output().unwrap().into()
    }

    /// Runs a command that must succeed, and returns what it printed.
    #[track_caller]
    pub fn ok(&self, words: &str) -> String {
        let done = self.run(words);
        assert_eq!(done.status, 0, "vhw {words}: {done:?}");
        done.out
    }

    /// Runs a command that must be refused, and returns the reason.
    #[track_caller]
    pub fn refused(&self, words: &str) -> String {
        let done = self.run(words);
        assert_eq!(done.status, 2, "vhw {words}: {done:?}");
        done.err
    }
}

/// Waits for something that another process is doing. The limit only ends a test that has failed.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "this never happened: {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
