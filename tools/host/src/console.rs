//! The terminal. Text from files and traces passes through here, so control characters are taken
//! out, and a closed pipe is no reason to panic.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use vhw::host::Stream;
use vhw::text::printable;
use vhw_runner::machine::{Event, Output};
use vhw_runner::sink::Sink;

static LOST_OUTPUT: OnceLock<io::Error> = OnceLock::new();

pub fn print(line: impl Display) {
    if let Err(error) = writeln!(io::stdout(), "{}", printable(&line.to_string()))
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        LOST_OUTPUT.get_or_init(|| error);
    }
}

/// Fails if anything that was printed has been lost, other than to a reader who had left.
pub fn check_output() -> anyhow::Result<()> {
    match LOST_OUTPUT.get() {
        Some(error) => anyhow::bail!("cannot write to standard output: {error}"),
        None => Ok(()),
    }
}

pub fn warn(line: impl Display) {
    _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// The sink that prints what programs print.
pub struct Echo {
    /// Whether each line says which machine it came from.
    pub linked: bool,
}

impl Sink for Echo {
    fn output(&mut self, machine: usize, output: &Output) -> anyhow::Result<()> {
        for event in &output.events {
            let Event::Message(stream, text) = event else { continue };
            let line = match self.linked {
                true => format!("machine {}: {text}", machine + 1),
                false => text.clone(),
            };
            match stream {
                Stream::Out => print(line),
                Stream::Error => warn(line),
            }
        }
        Ok(())
    }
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

/// Ends the run as Ctrl-C does.
#[cfg(any(windows, target_os = "macos"))]
pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
