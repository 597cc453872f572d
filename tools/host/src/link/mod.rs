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

pub(crate) mod command;
mod keys;
#[cfg(test)]
mod tests;
mod wire;

pub use wire::Faults;

use std::path::Path;

use vhw::host::{Disk, Input, MemoryDisk};
use vhw::{Boot, Failure, Key, Nanos, Program};

use crate::key_script::KeyScript;
use crate::machine::{Ending, Launch};
use crate::picture::Picture;
use crate::run::Run;
use crate::testing::{check_golden, succeed, survived};
use crate::trace::{Entry, Header};
use wire::NullModem;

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

    fn from_boot(program: &Program, boot: &Boot) -> Link {
        let (boots, scripts, disks, faults) = (
            [boot.clone(), boot.clone()],
            Default::default(),
            Default::default(),
            Faults::default(),
        );
        let link = Link { program: *program, boots, scripts, disks, faults }.seed(boot.seed);
        [(0, "1", "2"), (1, "2", "1")].into_iter().fold(link, |link, (machine, own, other)| {
            link.env(machine, "CABLE", &format!("waiting for machine {other}"))
                .env(machine, "LINK", own)
        })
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
        (self.boots[0].seed, self.boots[1].seed) = (seed, seed.wrapping_add(1));
        self
    }

    /// Sets a machine's key script, such as `"60 tap enter\n90 down left"`.
    #[track_caller]
    pub fn keys(mut self, machine: usize, script: &str) -> Link {
        self.scripts[machine] =
            succeed(KeyScript::parse("the key script", script).map_err(Into::into));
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
        Pair(self.run(self.disks.clone().map(|disk| Box::new(disk.unwrap_or_default()) as _)))
    }

    /// Runs each machine for `frames` frames and compares both with the trace at `path`, as
    /// [`Scenario::assert_golden`](crate::testing::Scenario::assert_golden) does one.
    #[track_caller]
    pub fn assert_golden(&self, frames: u64, path: impl AsRef<Path>) {
        succeed(check_golden(self.start().0, &self.program, self.header(), frames, path.as_ref()));
    }

    fn run(&self, disks: [Box<dyn Disk + Send>; 2]) -> Run {
        let launch = |(boot, disk): (&Boot, _)| {
            Launch::new(&self.program, self.program.main, boot.clone(), disk)
        };
        let mut run = Run::new(self.boots.iter().zip(disks).map(launch));
        run.seats
            .iter_mut()
            .zip(&self.scripts)
            .for_each(|(seat, script)| seat.script = script.clone());
        run.cable = Some(Box::new(NullModem::new(&self.faults)));
        run
    }

    fn header(&self) -> Header {
        let (program, boots) = (self.program.name.into(), self.boots.to_vec());
        Header { program, entry: Entry::Game, boots, pictures: true }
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
        while !done(self)
            && let Some(machine) = succeed(self.0.step(u64::MAX, STRIDE))
        {
            succeed(survived(self.0.seats[machine].ending()));
        }
        self
    }

    /// The time that every running machine has reached, or else when the last one ended.
    pub fn now(&self) -> Nanos {
        let running = self.0.seats.iter().filter(|seat| seat.ending().is_none());
        let last = self.0.seats.iter().map(|seat| seat.machine.output.now).max();
        running.map(|seat| seat.machine.output.now).min().or(last).unwrap_or(0)
    }

    /// Presses or releases a key on a machine, as it next runs.
    pub fn key(&mut self, machine: usize, key: Key, down: bool) -> &mut Pair {
        self.0.seats[machine].inputs.push((0, Input::Key(key, down)));
        self
    }

    /// Runs until each machine has drawn a whole frame, and returns the two side by side.
    #[track_caller]
    pub fn picture(&mut self) -> Picture {
        let goals: Vec<u64> = self.0.seats.iter().map(|seat| seat.frames_ended() + 2).collect();
        self.0.detail.picture = true;
        self.run_until(|pair| {
            let mut seats = pair.0.seats.iter().zip(&goals);
            seats.all(|(seat, &goal)| seat.frames_ended() >= goal || seat.ending().is_some())
        });
        self.0.detail.picture = false;
        self.0.picture()
    }

    /// Every line that a machine's program has printed, on either stream.
    pub fn messages(&self, machine: usize) -> &[String] {
        &self.0.seats[machine].messages
    }

    /// What a machine's program returned, if it has ended by itself.
    pub fn result(&self, machine: usize) -> Option<Result<(), Failure>> {
        match self.0.seats[machine].ending() {
            Some(Ending::Returned(result)) => Some(result.clone()),
            _ => None,
        }
    }
}
