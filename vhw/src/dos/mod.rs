//! What DOS gives a program: its command line, environment, date, memory, console and files.
//! None of it takes machine time.

mod date;
mod files;
mod memory;

pub use date::Date;
pub(crate) use files::child;
pub use files::{FileError, FileFault, Files, MAX_FILE_SIZE};
pub use memory::Memory;

use crate::clock::SECOND;
use crate::host::{Disk, FileName, Stream};
use crate::machine::Pc;
use crate::program::Boot;
use std::collections::BTreeSet;
use std::ops::Range;

pub(crate) struct Dos {
    pub boot: Boot,
    files: Files,
    disk: Box<dyn Disk>,
    /// Files whose last read failed, and which must therefore not be overwritten.
    unreadable: BTreeSet<FileName>,
    /// The blocks of memory in use, in order of address.
    blocks: Vec<Range<u32>>,
    warnings: BTreeSet<String>,
}

impl Dos {
    pub fn new(boot: Boot, files: Files, disk: Box<dyn Disk>) -> Dos {
        let (unreadable, warnings) = Default::default();
        Dos { boot, files, disk, unreadable, blocks: Vec::new(), warnings }
    }
}

impl Pc {
    /// The DOS command line, without the program's name.
    pub fn args(&self) -> &[String] {
        &self.dos.boot.args
    }

    /// The run's seed, for [`Rng::new`](crate::Rng::new).
    pub fn seed(&self) -> u64 {
        self.dos.boot.seed
    }

    /// Whether what came with a [revision](crate::Program#structfield.revision) of the program is
    /// switched on. It is not when a trace of an earlier revision is replayed or resumed.
    pub fn has_revision(&self, revision: u32) -> bool {
        self.dos.boot.has_revision(revision)
    }

    /// A variable of the DOS environment. `BLASTER` and `ULTRASND` describe the sound cards that
    /// are fitted, and `CABLE` says in words where the serial cable leads, if there is one.
    pub fn env(&self, name: &str) -> Option<String> {
        let name = name.to_ascii_uppercase();
        match name.as_str() {
            "BLASTER" => self.spec.sound_blaster.map(|at| self.spec.blaster_model.setting(at)),
            "ULTRASND" => self.spec.gus.map(|at| format!("{:X},3,3,{1},{1}", at.base, at.irq)),
            _ => self
                .dos
                .boot
                .env
                .iter()
                .find(|(key, _)| *key == name)
                .map(|(_, value)| value.clone()),
        }
    }

    /// The date and time: that of power-on, plus the machine's clock.
    pub fn date(&self) -> Date {
        Date::from_seconds(self.dos.boot.date.saturating_add(self.now() / SECOND))
    }

    /// Asks the host to run a command line of its own once this program has returned, as BASIC's
    /// `CHAIN` did. Only a launcher's request is carried out.
    pub fn run_next(&mut self, arguments: &[String]) {
        self.host.run_next(arguments);
    }

    /// Says that text is being typed, so that the host sends keys by their characters and can offer
    /// a way to type without a keyboard. It lapses after a few frames, and takes no time.
    pub fn expect_text(&mut self) {
        self.host.expect_text();
    }

    /// Whether the player has taken this run over from a saved game. It asks as DOS programs asked
    /// after a driver, by opening a device, so a trace keeps the answer.
    pub fn is_loaded(&mut self) -> bool {
        self.read_file(crate::host::LOADED_DEVICE).is_ok()
    }

    /// Prints a line on the host's standard output.
    pub fn print(&mut self, line: impl std::fmt::Display) {
        self.host.message(Stream::Out, &crate::text::printable(&line.to_string()));
    }

    /// Prints a line on the host's standard error.
    pub fn warn(&mut self, line: impl std::fmt::Display) {
        self.host.message(Stream::Error, &crate::text::printable(&line.to_string()));
    }

    /// [`Pc::warn`], unless this run has had the same line.
    #[cold]
    pub(crate) fn warn_once(&mut self, line: String) {
        if !self.dos.warnings.contains(&line) {
            self.warn(&line);
            self.dos.warnings.insert(line);
        }
    }
}
