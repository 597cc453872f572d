//! Two machines and a cable in one process, on one clock: `vhw link`, and the same for tests.
//!
//! ```no_run
//! # static GAME: vhw::Program = vhw::Program::new("game", |_| unreachable!(), |_| Ok(()));
//! use vhw_host::link::{Faults, Link};
//!
//! let mut faults = Faults::default();
//! faults.loss = 10_000;
//! let mut pair = Link::new(&GAME).env(0, "BOT", "1").env(1, "BOT", "1").faults(faults).start();
//! pair.run_for(60 * vhw::SECOND);
//! assert_eq!(pair.messages(0), pair.messages(1));
//! ```

pub use vhw_runner::cable::Faults;

use crate::golden::{self, succeed, survived};
use crate::picture::Picture;
use std::path::Path;
use vhw::host::{Detail, Disk, Input, MemoryDisk};
use vhw::{Boot, Failure, Key, Nanos, Program};
use vhw_runner::cable::NullModem;
use vhw_runner::key_script::KeyScript;
use vhw_runner::machine::Launch;
use vhw_runner::run::Run;
use vhw_runner::trace::{Entry, Header};

/// The most frames that a machine runs at once, when the other has ended and cannot hold it back.
const STRIDE: u64 = 16;

/// A program on two machines, numbered 0 and 1, and what each is started with.
///
/// Each finds `CABLE` in its DOS environment, and `LINK`, which is `1` or `2`.
#[derive(Clone)]
pub struct Link {
    program: Program,
    boots: [Boot; 2],
    scripts: [KeyScript; 2],
    disks: [Option<MemoryDisk>; 2],
    faults: Faults,
}

impl Link {
    /// No arguments, seed 0, empty folders and a sound cable.
    pub fn new(program: &Program) -> Link {
        Link::from_boot(program, &Boot::default())
    }

    pub(crate) fn from_boot(program: &Program, boot: &Boot) -> Link {
        Link {
            program: *program,
            boots: NullModem::boots(boot),
            scripts: Default::default(),
            disks: Default::default(),
            faults: Faults::default(),
        }
    }

    /// Sets a machine's DOS arguments.
    pub fn args(mut self, machine: usize, args: &[&str]) -> Link {
        self.boots[machine].args = Boot::with_args(args).args;
        self
    }

    /// Sets a variable of a machine's DOS environment. `BOT` asks a game's bot to play that side.
    pub fn env(mut self, machine: usize, name: &str, value: &str) -> Link {
        let env = &mut self.boots[machine].env;
        env.retain(|variable| variable.0 != name);
        env.push((name.into(), value.into()));
        self
    }

    /// Sets the first machine's seed. The second's is one more.
    pub fn seed(mut self, seed: u64) -> Link {
        self.boots[0].seed = seed;
        self.boots[1].seed = seed.wrapping_add(1);
        self
    }

    /// Has a machine play as an earlier revision of the program did.
    pub fn revision(mut self, machine: usize, revision: u32) -> Link {
        self.boots[machine].revision = Some(revision);
        self
    }

    /// Sets a machine's key script, such as `"60 tap enter\n90 down left"`.
    #[track_caller]
    pub fn keys(mut self, machine: usize, script: &str) -> Link {
        self.scripts[machine] = golden::key_script(script);
        self
    }

    /// Shares a machine's folder with the test.
    pub fn disk(mut self, machine: usize, disk: &MemoryDisk) -> Link {
        self.disks[machine] = Some(disk.clone());
        self
    }

    /// Sets what the cable does.
    pub fn faults(self, faults: Faults) -> Link {
        Link { faults, ..self }
    }

    /// Switches the machines on. They run only when the [`Pair`] is told to.
    pub fn start(&self) -> Pair {
        let mut run =
            self.run(self.disks.clone().map(|disk| Box::new(disk.unwrap_or_default()) as _));
        run.keep_messages();
        Pair(run)
    }

    /// Runs each machine for `frames` frames and compares both with the trace at `path`, as
    /// [`Scenario::assert_golden`](crate::testing::Scenario::assert_golden) does one.
    #[track_caller]
    pub fn assert_golden(&self, frames: u64, path: impl AsRef<Path>) {
        succeed(golden::check(
            self.start().0,
            &self.program,
            &self.header(),
            frames,
            path.as_ref(),
        ));
    }

    pub(crate) fn run(&self, disks: [Box<dyn Disk + Send>; 2]) -> Run {
        let launch = |(boot, disk): (&Boot, _)| {
            Launch::new(&self.program, self.program.main, boot.clone(), disk)
        };
        let mut run = Run::new(self.boots.iter().zip(disks).map(launch));
        for (machine, script) in self.scripts.iter().enumerate() {
            run.set_script(machine, script.clone());
        }
        run.plug(NullModem::new(&self.faults));
        run
    }

    pub(crate) fn header(&self) -> Header {
        Header::new(&self.program, Entry::Game, &self.boots)
    }
}

/// Two running machines. They draw no pictures unless asked for one, and make no sound. If either
/// program panics or gets stuck, the test does.
pub struct Pair(Run);

impl Pair {
    /// Runs both for at least `duration` more, or until both have ended. How the time is divided
    /// between calls changes nothing.
    #[track_caller]
    pub fn run_for(&mut self, duration: Nanos) -> &mut Pair {
        let end = self.now().saturating_add(duration);
        self.run_until(|pair| pair.now() >= end)
    }

    #[track_caller]
    fn run_until(&mut self, done: impl Fn(&Pair) -> bool) -> &mut Pair {
        while !done(self) && succeed(self.0.step(u64::MAX, STRIDE)).is_some() {
            succeed(survived(&self.0));
        }
        self
    }

    /// The time that every running machine has reached, or else when the last one ended.
    pub fn now(&self) -> Nanos {
        let running = self.0.outputs().filter(|output| output.ending.is_none());
        let last = self.0.outputs().map(|output| output.now).max();
        running.map(|output| output.now).min().or(last).unwrap_or(0)
    }

    /// Presses or releases a key on a machine, as it next runs.
    pub fn key(&mut self, machine: usize, key: Key, down: bool) -> &mut Pair {
        self.0.give(machine, 0, Input::Key(key, down));
        self
    }

    /// Runs until each machine has drawn a whole frame, and returns the two side by side.
    #[track_caller]
    pub fn picture(&mut self) -> Picture {
        let goals: Vec<u64> = self.0.outputs().map(|output| output.frames + 2).collect();
        let mut drawn = Detail::NONE;
        drawn.picture = true;
        self.0.set_detail(drawn);
        self.run_until(|pair| {
            let mut outputs = pair.0.outputs().zip(&goals);
            outputs.all(|(output, &goal)| output.frames >= goal || output.ending.is_some())
        });
        self.0.set_detail(Detail::NONE);
        Picture::of(self.0.picture())
    }

    /// Every line that a machine's program has printed, on either stream.
    pub fn messages(&self, machine: usize) -> &[String] {
        self.0.messages(machine)
    }

    /// What a machine's program returned, if it has ended by itself.
    pub fn result(&self, machine: usize) -> Option<Result<(), Failure>> {
        self.0.output(machine).result()
    }
}
