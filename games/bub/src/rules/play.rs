//! A board played in time: the keys, the aimer and the ball in the air, a frame at a time.

use super::board::{Arrival, Board, Outcome};
use super::flight::{Aim, Flight, Point};

/// A shot flies this many strides of two pixels in a frame.
const STRIDES_A_FRAME: u32 = 5;
/// A press of the trigger this many frames too early still fires.
const TRIGGER_MEMORY: u32 = 10;

/// What the player is doing during one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    /// The left key is held.
    pub left: bool,
    /// The right key is held.
    pub right: bool,
    /// The key that swings the aimer upright is held.
    pub centre: bool,
    /// The trigger has just been pressed.
    pub fire: bool,
}

/// Something that happened during a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A ball left the launcher.
    Fired,
    /// It bounced off a wall, with its centre here.
    Bounced(Point),
    /// It stuck.
    Landed(Box<Outcome>),
    /// Balls from the stack started to bubble up.
    Received(Vec<Arrival>),
}

/// A board with someone at its launcher.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    board: Board,
    aim: Aim,
    /// The frames for which the aimer has been turning, negative to the left.
    turning: i32,
    flight: Option<Flight>,
    trigger: u32,
    /// The frames until balls from the stack have settled.
    jammed: u32,
    frames: u32,
    score: u64,
}

impl Play {
    /// The frames that a ball from the stack takes to bubble up.
    pub const RISE_FRAMES: u32 = 20;
    /// The frames between one such ball and the next.
    pub const RISE_STAGGER: u32 = 3;

    /// Starts on a board with `score` points from earlier ones.
    pub fn new(board: Board, score: u64) -> Play {
        let aim = Aim::default();
        Play { board, aim, turning: 0, flight: None, trigger: 0, jammed: 0, frames: 0, score }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the aimer points.
    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// The ball in the air.
    pub fn flight(&self) -> Option<&Flight> {
        self.flight.as_ref()
    }

    /// The frames played.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// Whether the launcher can fire, and the pit can take balls from the stack.
    pub fn is_ready(&self) -> bool {
        self.flight.is_none() && self.jammed == 0 && self.board.ending().is_none()
    }

    /// How far the aimer moves in the `frame`th frame of a key being held: a tap is a fine
    /// adjustment, and a held key crosses the pit in a second and a half.
    pub(crate) fn turn_speed(frame: i32) -> i32 {
        match frame {
            1 => 1,
            2..=4 => 0,
            5..=8 => 1,
            9..=12 => 2,
            13..=16 => 3,
            17..=28 => 4,
            _ => 5,
        }
    }

    /// Turns the aimer for a frame, without running the clock.
    pub fn turn(&mut self, controls: Controls) {
        const CENTRING_SPEED: i32 = 6;
        let (way, aim) =
            (i32::from(controls.right) - i32::from(controls.left), self.aim.half_degrees());
        self.turning =
            if self.turning.signum() == way { self.turning.saturating_add(way) } else { way };
        self.aim = Aim::new(match way {
            0 if controls.centre => aim - aim.clamp(-CENTRING_SPEED, CENTRING_SPEED),
            _ => aim + way * Play::turn_speed(self.turning.saturating_abs()),
        });
    }

    /// Plays one frame.
    pub fn tick(&mut self, controls: Controls) -> Vec<Event> {
        let mut events = Vec::new();
        self.frames = self.frames.saturating_add(1);
        self.jammed = self.jammed.saturating_sub(1);
        self.trigger = if controls.fire { TRIGGER_MEMORY } else { self.trigger.saturating_sub(1) };
        self.turn(controls);
        if self.trigger > 0 && self.is_ready() {
            (self.trigger, self.flight) = (0, Some(Flight::shot(self.aim)));
            events.push(Event::Fired);
        }
        for _ in 0..STRIDES_A_FRAME {
            let Some(flight) = &mut self.flight else { break };
            if flight.advance() {
                events.push(Event::Bounced(flight.position()));
            }
            if let Some(cell) = flight.contact(self.board.pit()) {
                let outcome = self.board.land(cell);
                self.flight = None;
                self.score += outcome.points();
                events.push(Event::Landed(Box::new(outcome)));
            }
        }
        events
    }

    /// Takes `count` balls from the stack. The play must be [ready](Play::is_ready).
    pub fn receive(&mut self, count: u32) -> Event {
        let arrivals = self.board.receive(count);
        self.jammed = Play::RISE_FRAMES + Play::RISE_STAGGER * arrivals.len() as u32;
        Event::Received(arrivals)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Pit, Pressure};
    use super::*;

    const IDLE: Controls = Controls { left: false, right: false, centre: false, fire: false };

    fn play() -> Play {
        Play::new(Board::new(Pit::drawn(&["1 2 3 4 5 6 7 8"]), Pressure::None, 0), 0)
    }

    fn hold(play: &mut Play, controls: Controls, frames: u32) -> Vec<Event> {
        (0..frames).flat_map(|_| play.tick(controls)).collect()
    }

    #[test]
    fn a_tap_turns_half_a_degree_and_a_held_key_stops_at_the_limit() {
        let mut play = play();
        hold(&mut play, Controls { left: true, ..IDLE }, 3);
        assert_eq!(play.aim(), Aim::new(-1));
        hold(&mut play, Controls { right: true, ..IDLE }, 60);
        assert_eq!(play.aim().half_degrees(), Aim::LIMIT);
        hold(&mut play, Controls { centre: true, ..IDLE }, 30);
        assert_eq!(play.aim(), Aim::new(0));
    }

    #[test]
    fn a_press_just_before_the_last_ball_lands_fires_the_next() {
        for (wait, shots) in [(1, 1), (12, 2)] {
            let mut play = play();
            let mut events = play.tick(Controls { fire: true, ..IDLE });
            events.extend(hold(&mut play, IDLE, wait));
            events.extend(play.tick(Controls { fire: true, ..IDLE }));
            events.extend(hold(&mut play, IDLE, 60));
            assert_eq!(events.iter().filter(|&event| *event == Event::Fired).count(), shots);
        }
    }
}
