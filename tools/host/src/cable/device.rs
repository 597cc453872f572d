//! The cable as one of the host's serial ports, or a pty.
//!
//! The port's calls can block, so a thread of its own makes them. It follows the speed, format and
//! lines that the program sets. A pty has no lines, so the far end's are taken to be high.

use std::io::{ErrorKind, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serialport::{DataBits, Parity, SerialPort, StopBits};
use vhw::Nanos;
use vhw::host::{Format, Lines, Signal};
use vhw_runner::cable::{OUTPUT_LIMIT, Transport};

use crate::console;

/// The longest that the thread waits in one read or write.
const TIMEOUT: Duration = Duration::from_millis(2);
/// The longest wait for output to leave, before a change of speed or at the end of the run.
const DRAIN_LIMIT: Duration = Duration::from_millis(500);
const INPUT_LIMIT: usize = 4096;

pub(super) struct Device {
    name: String,
    waiting: String,
    output: Option<SyncSender<Signal>>,
    input: Receiver<Signal>,
    open: bool,
}

impl Device {
    /// With `raw`, the far end's lines are ignored, as for a cable of three wires.
    pub fn open(name: &str, raw: bool) -> Result<Device> {
        let settings = serialport::new(name, baud_for(name, Format::INITIAL)).timeout(TIMEOUT);
        #[cfg(unix)]
        let settings = settings.exclusive(false);
        let port = settings.open();
        let port = port.map_err(|error| anyhow!("cannot open {name} as a serial port: {error}"))?;
        let ((output, to_send), (arrived, input)) =
            (sync_channel(OUTPUT_LIMIT), sync_channel(INPUT_LIMIT));
        let pump =
            Pump { port, raw, to_send, arrived, held: Vec::new(), own: None, far: Lines::empty() };
        std::thread::spawn(move || pump.run());
        let waiting = format!("waiting for the other end of {name}");
        Ok(Device { name: name.to_owned(), waiting, output: Some(output), input, open: true })
    }
}

impl Transport for Device {
    fn send(&mut self, _time: Nanos, signal: Signal) {
        // A full queue loses it, as a wire that nobody listens to would.
        let _ = self.output.as_ref().map(|output| output.try_send(signal));
    }

    fn exchange(&mut self, _now: Nanos, room: usize, arrived: &mut Vec<Signal>) {
        for _ in 0..room {
            match self.input.recv_timeout(Duration::ZERO) {
                Ok(signal) => arrived.push(signal),
                Err(RecvTimeoutError::Disconnected) if self.open => {
                    self.open = false;
                    arrived.push(Signal::Lines(Lines::empty()));
                }
                Err(_) => return,
            }
        }
    }

    fn peer(&self) -> Option<String> {
        self.open.then(|| self.name.clone())
    }

    fn waiting(&self) -> &str {
        &self.waiting
    }
}

impl Drop for Device {
    /// Lets the thread write the program's last bytes.
    fn drop(&mut self) {
        self.output = None;
        let deadline = Instant::now() + DRAIN_LIMIT;
        while Instant::now() < deadline
            && self.input.recv_timeout(TIMEOUT) != Err(RecvTimeoutError::Disconnected)
        {}
    }
}

struct Pump {
    port: Box<dyn SerialPort>,
    raw: bool,
    to_send: Receiver<Signal>,
    arrived: SyncSender<Signal>,
    /// What has been read and does not yet fit in `arrived`, last first.
    held: Vec<Signal>,
    own: Option<Lines>,
    far: Lines,
}

impl Pump {
    /// Runs until the port fails or the machine lets go of it.
    fn run(mut self) -> Option<()> {
        self.set_lines(Lines::empty());
        loop {
            self.receive()?;
            for _ in 0..INPUT_LIMIT {
                match self.to_send.recv_timeout(Duration::ZERO) {
                    Ok(signal) => self.send(signal)?,
                    Err(RecvTimeoutError::Timeout) => break,
                    Err(RecvTimeoutError::Disconnected) => return None,
                }
            }
        }
    }

    fn receive(&mut self) -> Option<()> {
        if self.held.is_empty() {
            let (far, mut bytes) = (self.far_lines(), [0; 256]);
            if far != std::mem::replace(&mut self.far, far) {
                self.held.push(Signal::Lines(far));
            }
            let count = outcome(self.port.read(&mut bytes))?;
            self.held.extend(bytes[..count].iter().map(|&byte| Signal::Byte(byte, None)));
            self.held.reverse();
        } else {
            std::thread::sleep(TIMEOUT);
        }
        while let Some(&signal) = self.held.last() {
            match self.arrived.try_send(signal) {
                Ok(()) => _ = self.held.pop(),
                Err(TrySendError::Full(_)) => break,
                Err(TrySendError::Disconnected(_)) => return None,
            }
        }
        Some(())
    }

    fn far_lines(&mut self) -> Lines {
        let mut lines = Lines::empty();
        lines.set(Lines::RTS, self.raw || self.port.read_clear_to_send().unwrap_or(true));
        lines.set(Lines::DTR, self.raw || self.port.read_data_set_ready().unwrap_or(true));
        lines
    }

    fn send(&mut self, signal: Signal) -> Option<()> {
        match signal {
            Signal::Byte(byte, _) => {
                // On Windows a write that times out gives 0, which from a read means the end.
                while self.port.write(&[byte]).map_or_else(|error| outcome(Err(error)), Some)? == 0
                {
                    self.receive()?;
                }
            }
            Signal::Lines(lines) => self.set_lines(lines),
            Signal::Format(format) => {
                if let Err(error) = self.set_format(format) {
                    let baud = format.baud();
                    console::warn(format_args!(
                        "cable: cannot set {baud} baud in that format: {error}"
                    ));
                }
            }
        }
        Some(())
    }

    fn drain(&self) {
        let deadline = Instant::now() + DRAIN_LIMIT;
        while self.port.bytes_to_write().is_ok_and(|count| count > 0) && Instant::now() < deadline {
            std::thread::sleep(TIMEOUT);
        }
    }

    /// Failures are ignored, because a pty has no lines.
    fn set_lines(&mut self, lines: Lines) {
        self.drain();
        let _ = self.port.write_request_to_send(lines.contains(Lines::RTS));
        let _ = self.port.write_data_terminal_ready(lines.contains(Lines::DTR));
        let before = self.own.replace(lines).unwrap_or_default();
        if (before ^ lines).contains(Lines::BREAK) {
            let on = lines.contains(Lines::BREAK);
            let _ = if on { self.port.set_break() } else { self.port.clear_break() };
        }
    }

    /// Hosts have no mark or space parity, so those are sent as odd and even.
    fn set_format(&mut self, format: Format) -> serialport::Result<()> {
        self.drain();
        if baud_for(&self.port.name().unwrap_or_default(), format) != 0 {
            self.port.set_baud_rate(format.baud())?;
        }
        self.port.set_stop_bits(if format.long_stop() { StopBits::Two } else { StopBits::One })?;
        self.port
            .set_data_bits(DataBits::try_from(format.data_bits()).unwrap_or(DataBits::Eight))?;
        self.port.set_parity(match format.parity(0) {
            None => Parity::None,
            Some(true) => Parity::Odd,
            Some(false) => Parity::Even,
        })
    }
}

/// On macOS a pty refuses every speed, and 0 asks for none.
fn baud_for(port: &str, format: Format) -> u32 {
    let is_pty = || {
        std::fs::canonicalize(port)
            .is_ok_and(|path| path.to_string_lossy().starts_with("/dev/ttys"))
    };
    if cfg!(target_os = "macos") && is_pty() { 0 } else { format.baud() }
}

/// The bytes that a read or write moved, or `None` if the port is gone.
fn outcome(result: std::io::Result<usize>) -> Option<usize> {
    match result {
        Ok(count) => Some(count).filter(|&count| count > 0),
        Err(error) => {
            matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted).then_some(0)
        }
    }
}
