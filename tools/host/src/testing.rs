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

use crate::key_script::{KeyScript, TAP_FRAMES};
use crate::machine::{Ending, Launch};
use crate::picture::Picture;
use crate::run::Run;
use crate::trace::{self, Entry, Header, Recorder, Trace};
use anyhow::{Context, Result, bail};
use std::path::Path;
use vhw::host::{Detail, Input, MemoryDisk};
use vhw::{Boot, Failure, Key, Nanos, Program};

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

    /// Shares a folder with the test.
    pub fn disk(self, disk: &MemoryDisk) -> Scenario {
        Scenario { disk: disk.clone(), ..self }
    }

    /// Sets the key script, such as `"60 tap enter\n90 down left"`.
    #[track_caller]
    pub fn keys(self, script: &str) -> Scenario {
        Scenario {
            script: succeed(KeyScript::parse("the key script", script).map_err(Into::into)),
            ..self
        }
    }

    /// Switches the machine on. It runs only when the [`Player`] is told to.
    #[track_caller]
    pub fn start(&self) -> Player {
        let entry = succeed(self.entry.of(&self.program));
        let mut run = Run::new([Launch::new(
            &self.program,
            entry,
            self.boot.clone(),
            Box::new(self.disk.clone()),
        )]);
        run.seats[0].script = self.script.clone();
        Player { run, sound: None }
    }

    /// Runs for `frames` frames and compares each picture and its sound with the trace at `path`.
    ///
    /// # Panics
    /// If they differ, with the frame, the lines behind the changed pixels and the path of a PNG.
    #[track_caller]
    pub fn assert_golden(&self, frames: u64, path: impl AsRef<Path>) {
        let header = Header {
            program: self.program.name.into(),
            entry: self.entry,
            boots: vec![self.boot.clone()],
            pictures: true,
        };
        succeed(check_golden(self.start().run, &self.program, header, frames, path.as_ref()));
    }
}

#[track_caller]
pub(crate) fn succeed<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error:#}"),
    }
}

pub(crate) fn survived(ending: Option<&Ending>) -> Result<()> {
    match ending {
        Some(Ending::Panicked(message)) => bail!("the program panicked: {message}"),
        Some(Ending::Stuck) => bail!("the program is stuck"),
        _ => Ok(()),
    }
}

/// Records a run, and compares it with a golden trace or, when blessing, makes it that trace.
pub(crate) fn check_golden(
    mut run: Run,
    program: &Program,
    mut header: Header,
    frames: u64,
    golden: &Path,
) -> Result<()> {
    header.pictures =
        std::env::var_os("VHW_BLESS").is_some_and(|value| !value.is_empty() && value != "0");
    let scratch = tempfile::tempdir()?;
    let path = if header.pictures { golden.into() } else { scratch.path().join("actual.vht") };
    path.parent().map(std::fs::create_dir_all).transpose()?;
    run.recorder = Some(Recorder::create(&path, &header)?);
    while run.step(frames, 1)?.is_some() {}
    run.finish()?.iter().try_for_each(|ending| survived(Some(ending)))?;

    let advice = "look at the frames, and if they are right, run the test with VHW_BLESS=1";
    let (expected, actual) = (
        Trace::open(golden).context("no usable golden trace; VHW_BLESS=1 writes it")?,
        Trace::open(&path)?,
    );
    match trace::first_difference(&expected, &actual)? {
        Some(difference) => bail!(
            "{}\n  {advice}",
            trace::describe_difference(&difference, &expected, &actual, &[program], None)?
        ),
        None => Ok(()),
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
            self.run.detail = Detail::NONE;
            (self.run.detail.picture, self.run.detail.sound) = (picture, self.sound.is_some());
            while succeed(self.run.step(limit, 4096)).is_some() {
                self.sound
                    .iter_mut()
                    .for_each(|sound| sound.extend(&self.run.seats[0].machine.output.sound));
            }
        }
        succeed(survived(self.run.seats[0].ending()));
        self
    }

    /// Gives an input at the start of the next frame.
    pub fn input(&mut self, input: Input) -> &mut Player {
        self.run.seats[0].inputs.push((0, input));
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
        self.run.seats[0].frames_ended()
    }

    /// The machine's clock.
    pub fn now(&self) -> Nanos {
        self.run.seats[0].machine.output.now
    }

    /// The last frame.
    pub fn picture(&self) -> Picture {
        self.run.picture()
    }

    /// Every line that the program has printed, on either stream.
    pub fn messages(&self) -> &[String] {
        &self.run.seats[0].messages
    }

    /// What the program returned, if it has ended by itself.
    pub fn result(&self) -> Option<Result<(), Failure>> {
        match self.run.seats[0].ending() {
            Some(Ending::Returned(result)) => Some(result.clone()),
            _ => None,
        }
    }

    /// Ends the run as closing the window does.
    #[track_caller]
    pub fn close(&mut self) {
        succeed(self.run.finish().and_then(|endings| survived(endings.first())));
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
