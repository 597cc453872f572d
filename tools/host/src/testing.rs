//! Running a program in a test: under a key script or key by key, and against a golden trace.
//!
//! ```no_run
//! # static GAME: vhw::Program = vhw::Program::new("game", |_| unreachable!(), |_| Ok(()));
//! use vhw_host::testing::Scenario;
//!
//! Scenario::new(&GAME).keys("60 tap enter").assert_golden(300, "tests/golden/start.vht");
//! ```
//!
//! With `VHW_BLESS=1` in the environment, golden traces are written instead of compared.

use crate::golden::{self, succeed, survived};
use crate::picture::Picture;
use std::path::Path;
use vhw::host::{Detail, Input, MemoryDisk};
use vhw::{Boot, Failure, Key, Nanos, Program};
use vhw_runner::key_script::{KeyScript, TAP_FRAMES};
use vhw_runner::machine::Launch;
use vhw_runner::run::Run;
use vhw_runner::trace::{Entry, Header};

/// A program, and what it is started with. Its host folder is in memory.
#[derive(Clone)]
pub struct Scenario {
    program: Program,
    entry: Entry,
    boot: Boot,
    disk: MemoryDisk,
    script: KeyScript,
}

impl Scenario {
    /// The program with no arguments, seed 0 and an empty folder.
    pub fn new(program: &Program) -> Scenario {
        let (boot, disk, script) = Default::default();
        Scenario { program: *program, entry: Entry::Game, boot, disk, script }
    }

    /// Runs the program's editor instead.
    pub fn editor(self) -> Scenario {
        Scenario { entry: Entry::Editor, ..self }
    }

    /// Sets its DOS arguments.
    pub fn args(mut self, args: &[&str]) -> Scenario {
        self.boot.args = Boot::with_args(args).args;
        self
    }

    /// Sets the seed.
    pub fn seed(mut self, seed: u64) -> Scenario {
        self.boot.seed = seed;
        self
    }

    /// Plays as an earlier revision of the program did.
    pub fn revision(mut self, revision: u32) -> Scenario {
        self.boot.revision = Some(revision);
        self
    }

    /// Shares a folder with the test.
    pub fn disk(self, disk: &MemoryDisk) -> Scenario {
        Scenario { disk: disk.clone(), ..self }
    }

    /// Sets the key script, such as `"60 tap enter\n90 down left"`.
    #[track_caller]
    pub fn keys(self, script: &str) -> Scenario {
        Scenario { script: golden::key_script(script), ..self }
    }

    /// Switches the machine on. It runs only when the [`Player`] is told to.
    #[track_caller]
    pub fn start(&self) -> Player {
        let (part, disk) = (succeed(self.entry.of(&self.program)), Box::new(self.disk.clone()));
        let mut run = Run::new([Launch::new(&part, part.main, self.boot.clone(), disk)]);
        run.set_script(0, self.script.clone());
        run.keep_messages();
        Player { run, sound: None }
    }

    /// Runs for `frames` frames and compares each picture and its sound with the trace at `path`.
    ///
    /// # Panics
    /// If they differ, with the frame, the lines behind the changed pixels and the path of a PNG.
    #[track_caller]
    pub fn assert_golden(&self, frames: u64, path: impl AsRef<Path>) {
        let header = Header::new(&self.program, self.entry, std::slice::from_ref(&self.boot));
        succeed(golden::check(self.start().run, &self.program, &header, frames, path.as_ref()));
    }
}

/// A running program, under a test's fingers. If the program panics or gets stuck, the test does.
pub struct Player {
    run: Run,
    sound: Option<Vec<[i16; 2]>>,
}

impl Player {
    /// Runs for `count` more frames, or until the program ends. Only the last is drawn, so long
    /// stretches are cheap.
    #[track_caller]
    pub fn frames(&mut self, count: u64) -> &mut Player {
        let end = self.frame() + count;
        for (limit, picture) in [(end.saturating_sub(1), false), (end, true)] {
            let mut detail = Detail::NONE;
            detail.picture = picture;
            detail.sound = self.sound.is_some();
            self.run.set_detail(detail);
            while succeed(self.run.step(limit, 4096)).is_some() {
                if let Some(sound) = &mut self.sound {
                    sound.extend(&self.run.output(0).sound);
                }
            }
        }
        succeed(survived(&self.run));
        self
    }

    /// Gives an input at the start of the next frame.
    pub fn input(&mut self, input: Input) -> &mut Player {
        self.run.give(0, 0, input);
        self
    }

    /// Presses or releases a key at the start of the next frame.
    pub fn key(&mut self, key: Key, down: bool) -> &mut Player {
        self.input(Input::Key(key, down))
    }

    /// Holds a key for three frames, and lets one more pass.
    #[track_caller]
    pub fn tap(&mut self, key: Key) -> &mut Player {
        self.key(key, true).frames(TAP_FRAMES).key(key, false).frames(1)
    }

    /// Keeps the sound from now on.
    pub fn listen(&mut self) -> &mut Player {
        self.sound.get_or_insert_default();
        self
    }

    /// The sound kept since the last call.
    pub fn take_sound(&mut self) -> Vec<[i16; 2]> {
        self.sound.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// How many frames have ended.
    pub fn frame(&self) -> u64 {
        self.run.output(0).frames
    }

    /// The machine's clock.
    pub fn now(&self) -> Nanos {
        self.run.output(0).now
    }

    /// The last frame.
    pub fn picture(&self) -> Picture {
        Picture::of(self.run.picture())
    }

    /// Every line that the program has printed, on either stream.
    pub fn messages(&self) -> &[String] {
        self.run.messages(0)
    }

    /// What the program returned, if it has ended by itself.
    pub fn result(&self) -> Option<Result<(), Failure>> {
        self.run.output(0).result()
    }

    /// Ends the run as closing the window does.
    #[track_caller]
    pub fn close(&mut self) {
        succeed(self.run.finish().and_then(|_| survived(&self.run)));
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use proptest::test_runner::{Config, RngSeed};

    /// A property test's settings: the same cases on every run.
    pub fn seeded(cases: u32) -> Config {
        Config {
            cases,
            rng_seed: RngSeed::Fixed(1997),
            failure_persistence: None,
            ..Config::default()
        }
    }
}
