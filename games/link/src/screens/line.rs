//! A connection, and what carries it.

use vhw::Pc;
use vhw_drivers::serial::SerialPort;

use crate::connection::Connection;
use crate::duel::Duel;
use crate::fault::Fault;
use crate::robot::{End, received};
use crate::terminal::has_modem;

pub enum Far<D: Duel> {
    Cable(SerialPort),
    /// A bot in this program, and the bytes that it has sent.
    Bot(Box<End<D>>, Vec<u8>),
}

pub struct Line<D: Duel> {
    pub connection: Connection,
    pub far: Far<D>,
}

impl<D: Duel> Line<D> {
    /// Call once a frame.
    pub fn pump(&mut self, pc: &mut Pc) {
        match &mut self.far {
            Far::Cable(port) => {
                let arrived = port.receive(pc);
                let answer = self.connection.exchange(pc.now(), &arrived);
                if has_modem(pc) && !port.has_carrier(pc) {
                    self.connection.fail(Fault::NoCarrier);
                } else if !answer.is_empty() {
                    port.send(pc, &answer);
                }
            }
            Far::Bot(end, sent) => {
                let answer = self.connection.exchange(pc.now(), &received(sent));
                *sent = end.frame(pc.now(), &answer);
            }
        }
    }

    pub fn has_cable(&self) -> bool {
        matches!(self.far, Far::Cable(_))
    }

    pub fn set_break(&self, pc: &mut Pc, on: bool) {
        if let Far::Cable(port) = &self.far {
            port.set_break(pc, on);
        }
    }

    pub fn hang_up(self, pc: &mut Pc) {
        if let Far::Cable(port) = self.far {
            port.set_break(pc, false);
            port.send(pc, &self.connection.farewell());
            port.close(pc);
        }
    }
}
