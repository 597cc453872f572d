//! The options that choose a cable.

use anyhow::Result;

use super::live::LiveCable;
use super::tcp::Tcp;
use super::transport::Transport;

/// The options that plug a cable in.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("cable").args(["listen", "connect", "serial"]))]
pub struct CableOptions {
    /// Be the end of a serial cable that waits for a TCP call; a bare port is on loopback only
    #[arg(long, value_name = "[ADDR:]PORT")]
    listen: Option<String>,
    /// Be the end that calls, until it is answered
    #[arg(long, value_name = "HOST:PORT")]
    connect: Option<String>,
    /// Use one of the host's serial ports, or a pty, as the cable
    #[arg(long, value_name = "DEVICE")]
    serial: Option<String>,
    /// Carry bytes only, without modem lines: for socat, and DOSBox's transparent:1
    #[arg(long, requires = "cable")]
    raw: bool,
}

impl CableOptions {
    /// Whether they ask for a cable.
    pub(crate) fn any(&self) -> bool {
        self.listen.is_some() || self.connect.is_some() || self.serial.is_some()
    }

    pub(crate) fn open(&self) -> Result<Option<LiveCable>> {
        let transport: Box<dyn Transport> = match (&self.listen, &self.connect, &self.serial) {
            (Some(place), ..) => Box::new(Tcp::listen(place, self.raw)?),
            (_, Some(place), _) => Box::new(Tcp::connect(place, self.raw)?),
            #[cfg(feature = "serial")]
            (.., Some(name)) => Box::new(super::device::Device::open(name, self.raw)?),
            #[cfg(not(feature = "serial"))]
            (.., Some(_)) => anyhow::bail!("--serial needs a build with the feature `serial`"),
            _ => return Ok(None),
        };
        Ok(Some(LiveCable::new(transport)))
    }
}
