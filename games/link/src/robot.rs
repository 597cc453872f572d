//! A bot in a player's seat.

use vhw::Nanos;
use vhw_drivers::serial::Received;

use crate::connection::Connection;
use crate::duel::{Duel, Strength};
use crate::series::{Choices, Player, Series};

/// Works the controls, and agrees to whatever its rival asks for.
pub struct Robot<D: Duel> {
    bot: D::Bot,
    strength: Strength,
    seed: u64,
    /// A strength that it keeps, whatever is chosen.
    pub own_strength: Option<Strength>,
}

impl<D: Duel> Robot<D> {
    pub fn new(seed: u64) -> Robot<D> {
        let strength = Strength::Normal;
        Robot { bot: D::bot(strength, seed), strength, seed, own_strength: None }
    }

    /// What it does in the next frame. Two bots play one series.
    pub fn controls(&mut self, series: &mut Series<D>, line: &mut Connection) -> D::Controls {
        if series.ready[1] || series.duel.is_none() && series.rival == Some(Player::Bot) {
            series.get_ready(line);
        }
        let strength = self.own_strength.unwrap_or(series.choices.strength);
        if std::mem::replace(&mut self.strength, strength) != strength {
            self.bot = D::bot(strength, self.seed);
        }
        series.duel.as_ref().map(|duel| duel.bot_controls(&mut self.bot)).unwrap_or_default()
    }
}

/// The far end of a line, played by a bot without a machine.
pub struct End<D: Duel> {
    pub connection: Connection,
    pub series: Option<Series<D>>,
    pub robot: Robot<D>,
    choices: Choices,
}

impl<D: Duel> End<D> {
    pub fn new(connection: Connection, choices: Choices, seed: u64) -> End<D> {
        End { connection, series: None, robot: Robot::new(seed), choices }
    }

    /// Plays a frame in which some bytes have arrived, and gives those to send.
    pub fn frame(&mut self, now: Nanos, arrived: &[u8]) -> Vec<u8> {
        let line = &mut self.connection;
        let answer = line.exchange(now, &received(arrived));
        match (&mut self.series, line.agreement()) {
            (Some(series), _) => {
                let controls = self.robot.controls(series, line);
                series.tick(controls, line);
            }
            (None, Some(agreed)) => {
                self.series = Some(Series::new(agreed, Player::Bot, self.choices, line))
            }
            (None, None) => {}
        }
        answer
    }
}

/// Bytes as a UART would give them.
pub fn received(bytes: &[u8]) -> Vec<Received> {
    bytes.iter().copied().map(Received::Byte).collect()
}
