//! `--bus-log`: the first machine's bus traffic as a port script.

use crate::machine::{BusLine, Event, Output};
use crate::sink::{Needs, Sink};
use anyhow::{Context, Result};
use std::io::{self, BufWriter, Write};
use vhw::{Adapter, Nanos};

/// Writes each frame's statements once the frame has ended.
pub struct BusLogWriter<W: Write> {
    name: String,
    out: BufWriter<W>,
    pending: Vec<BusLine>,
}

impl<W: Write> BusLogWriter<W> {
    /// Begins the script. `name` is for messages.
    pub fn new(name: &str, out: W, adapter: Adapter) -> io::Result<Self> {
        let card = format!("{adapter:?}").to_lowercase();
        let mut out = BufWriter::new(out);
        write!(out, "# The bus traffic of a run.\nmachine {card}\ncli\n")?;
        Ok(BusLogWriter { name: name.into(), out, pending: Vec::new() })
    }

    fn end_frame(&mut self, end: Nanos) -> io::Result<()> {
        let due = self.pending.iter().take_while(|line| line.is_before(end)).count();
        for line in self.pending.drain(..due) {
            self.out.write_all(line.text().as_bytes())?;
        }
        self.out.flush()
    }
}

impl<W: Write> Sink for BusLogWriter<W> {
    fn needs(&self, machine: usize) -> Needs {
        // The beam splits block transfers, and so dates them, only while it draws.
        if machine == 0 { Needs::BUS | Needs::PICTURE | Needs::EACH_FRAME } else { Needs::empty() }
    }

    fn output(&mut self, machine: usize, output: &Output) -> Result<()> {
        for event in output.events.iter().filter(|_| machine == 0) {
            match event {
                Event::Bus(line) => self.pending.push(line.clone()),
                Event::Frame(frame) => self
                    .end_frame(frame.end)
                    .with_context(|| format!("cannot write {}", self.name))?,
                _ => {}
            }
        }
        Ok(())
    }
}
