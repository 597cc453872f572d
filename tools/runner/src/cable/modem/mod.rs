//! An external Hayes modem, after the Smartmodem's command set and ITU-T V.250.
//!
//! Its telephone line is any [`Transport`], on which the far end's DTR stands for the carrier: a
//! caller raises it to ring, and the modem that is called raises its own to answer. So a modem can
//! also call, or be called by, a plain cable.
//!
//! Not emulated: negotiating a speed, error correction, flow control, breaks, stored profiles and
//! numbers, and the modifiers of a dial string.

mod command;
mod speaker;
#[cfg(test)]
mod tests;

use vhw::host::{Format, Lines, Signal};
use vhw::{MILLISECOND, Nanos, SECOND};

use super::transport::{Refusal, Transport};
use command::{Action, CommandLine, Reply, Settings};
use speaker::Speaker;

/// The North American cadence.
const RING_PERIOD: Nanos = 6 * SECOND;
const RING_LENGTH: Nanos = 2 * SECOND;
/// A key this soon after a command is the rest of its line end, and does not abort it (V.250 5.6.1).
const ABORT_DELAY: Nanos = 125 * MILLISECOND;
/// The most bytes that it takes from the line while it cannot pass them on.
const BUFFER: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    OnHook,
    Dialling,
    /// Off the hook, and waiting for a carrier.
    Calling,
    /// Listening to the busy tone.
    Engaged,
    Handshake,
    Online,
    /// Connected, but taking commands.
    Escaped,
}

/// A telephone line.
struct Line {
    transport: Box<dyn Transport>,
    has_carrier: bool,
    received: Vec<u8>,
}

impl Line {
    fn new(transport: Box<dyn Transport>) -> Line {
        Line { transport, has_carrier: false, received: Vec::new() }
    }

    fn listen(&mut self, now: Nanos, room: usize) {
        let mut arrived = Vec::new();
        self.transport.exchange(now, room, &mut arrived);
        for signal in arrived {
            match signal {
                Signal::Byte(byte, _) => self.received.push(byte),
                Signal::Lines(lines) => self.has_carrier = lines.contains(Lines::DTR),
                Signal::Format(_) => {}
            }
        }
    }

    fn set_carrier(&mut self, now: Nanos, on: bool) {
        let lines = if on { Lines::DTR | Lines::RTS } else { Lines::empty() };
        self.transport.send(now, Signal::Lines(lines));
    }

    fn hang_up(&mut self, now: Nanos, is_busy: bool) {
        self.set_carrier(now, false);
        self.transport.hang_up(is_busy);
        self.has_carrier = false;
    }
}

type Exchange = Box<dyn FnMut(&str) -> Option<Box<dyn Transport>>>;

/// The modem, as the PC's cable.
pub struct Modem {
    exchange: Exchange,
    incoming: Option<Line>,
    outgoing: Option<Line>,
    description: String,
    settings: Settings,
    command_line: CommandLine,
    speaker: Speaker,
    now: Nanos,
    state: State,
    /// When the sound of this state is over.
    state_ends: Nanos,
    /// When it went off the hook.
    lifted: Nanos,
    /// When the present ring began.
    rang: Option<Nanos>,
    /// How much of the escape sequence has come, and when the last byte of data did.
    escapes: u8,
    last_data: Nanos,
    /// The PC's speed and its DTR.
    baud: u32,
    dtr: bool,
    /// Our lines, as the PC was last told.
    lines: Lines,
    to_pc: Vec<Signal>,
}

impl Modem {
    /// A modem that rings when `incoming` has a caller. `exchange` is given what is dialled, and
    /// begins the call if that is anybody's number.
    pub fn new(
        incoming: Option<Box<dyn Transport>>,
        exchange: impl FnMut(&str) -> Option<Box<dyn Transport>> + 'static,
    ) -> Modem {
        let waiting = incoming.as_ref().map(|line| format!(", {}", line.waiting()));
        Modem {
            exchange: Box::new(exchange),
            incoming: incoming.map(Line::new),
            outgoing: None,
            description: format!("a modem{}", waiting.unwrap_or_default()),
            settings: Settings::default(),
            command_line: CommandLine::default(),
            speaker: Speaker::default(),
            now: 0,
            state: State::OnHook,
            state_ends: 0,
            lifted: 0,
            rang: None,
            escapes: 0,
            last_data: 0,
            baud: Format::INITIAL.baud(),
            dtr: false,
            lines: Lines::empty(),
            to_pc: Vec::new(),
        }
    }

    /// The line of the present call.
    fn line(&mut self) -> Option<&mut Line> {
        self.outgoing.as_mut().or(self.incoming.as_mut())
    }

    fn say(&mut self, bytes: &[u8]) {
        self.to_pc.extend(bytes.iter().map(|&byte| Signal::Byte(byte, None)));
    }

    fn reply(&mut self, reply: Reply) {
        self.drive_lines();
        self.say(&self.settings.spell(&reply));
    }

    fn drive_lines(&mut self) {
        let is_connected = matches!(self.state, State::Online | State::Escaped);
        let mut lines = Lines::RTS | Lines::DTR;
        lines.set(Lines::NO_CARRIER, self.settings.dcd_follows_carrier && !is_connected);
        lines.set(Lines::RING, self.rang.is_some_and(|began| self.now < began + RING_LENGTH));
        if std::mem::replace(&mut self.lines, lines) != lines {
            self.to_pc.push(Signal::Lines(lines));
        }
    }

    /// With the speaker off, nothing is waited for.
    fn enter(&mut self, state: State, sound: Speaker) {
        self.state = state;
        self.speaker = if self.settings.has_speaker { sound } else { Speaker::default() };
        self.state_ends = self.now + self.speaker.length();
    }

    fn take_byte(&mut self, byte: u8) {
        let now = self.now;
        match self.state {
            State::Online => {
                let is_after_pause = now - self.last_data >= self.settings.guard_time();
                self.escapes = match self.escapes {
                    _ if Some(byte) != self.settings.escape() => 0,
                    _ if is_after_pause && self.settings.guard_time() > 0 => 1,
                    0 => is_after_pause.into(),
                    count => (count + 1) % 4,
                };
                self.last_data = now;
                if let Some(line) = self.line() {
                    line.transport.send(now, Signal::Byte(byte, None));
                }
            }
            State::OnHook | State::Escaped => {
                if self.settings.echoes {
                    self.say(&[byte]);
                }
                if let Some(line) = self.command_line.take(byte, &self.settings) {
                    self.obey(&line);
                }
            }
            _ if byte == b' ' => {
                self.speaker = Speaker::default();
                self.state_ends = now;
            }
            _ if now < self.lifted + ABORT_DELAY => {}
            _ => self.end_call(Reply::NoCarrier),
        }
    }

    fn obey(&mut self, mut line: &[u8]) {
        let reply = loop {
            match (self.settings.next_action(&mut line), self.state) {
                (Some(Action::Report(text)), _) => self.reply(Reply::Text(text)),
                (Some(Action::HangUp), _) => self.hang_up(),
                (Some(Action::Dial(number)), State::OnHook) => return self.dial(&number),
                (Some(Action::Answer), State::OnHook) => return self.answer(),
                (Some(Action::GoOnline), State::Escaped) => return self.go_online(),
                (Some(Action::GoOnline), _) => break Reply::NoCarrier,
                (Some(_), _) => break Reply::Error,
                (None, _) => break Reply::Ok,
            }
        };
        self.reply(reply);
    }

    fn lift(&mut self) {
        self.lifted = self.now;
        self.rang = None;
    }

    fn dial(&mut self, number: &str) {
        self.lift();
        self.outgoing = (self.exchange)(number).map(Line::new);
        match self.outgoing {
            Some(_) => self.enter(State::Dialling, Speaker::dialling(number, self.settings.tone())),
            None => self.reply(Reply::NoCarrier),
        }
    }

    fn answer(&mut self) {
        if self.incoming.is_none() {
            return self.reply(Reply::NoCarrier);
        }
        self.lift();
        self.send_carrier(Speaker::default());
    }

    fn send_carrier(&mut self, sound: Speaker) {
        let now = self.now;
        if let Some(line) = self.line() {
            line.set_carrier(now, true);
        }
        self.enter(State::Calling, sound);
    }

    fn go_online(&mut self) {
        self.enter(State::Online, Speaker::default());
        self.escapes = 0;
        self.last_data = self.now;
        self.reply(Reply::Connect(self.baud));
    }

    fn hang_up(&mut self) {
        if self.outgoing.take().is_none()
            && self.state != State::OnHook
            && let Some(line) = &mut self.incoming
        {
            line.hang_up(self.now, false);
        }
        self.enter(State::OnHook, Speaker::default());
    }

    fn end_call(&mut self, reply: Reply) {
        self.hang_up();
        self.reply(reply);
    }

    fn set_dtr(&mut self, dtr: bool) {
        let has_fallen = std::mem::replace(&mut self.dtr, dtr) && !dtr;
        match (self.settings.on_dtr, self.state) {
            _ if !has_fallen => {}
            (1, State::Online) => self.escape(),
            (0 | 1, _) | (_, State::OnHook) => {}
            _ => self.end_call(Reply::NoCarrier),
        }
    }

    fn escape(&mut self) {
        self.state = State::Escaped;
        self.reply(Reply::Ok);
    }

    fn advance_to(&mut self, time: Nanos) {
        self.now = self.now.max(time);
        let is_guarded = self.now - self.last_data >= self.settings.guard_time();
        if self.state == State::Online && self.escapes == 3 && is_guarded {
            self.escape();
        }
    }

    fn ring(&mut self, has_caller: bool) {
        let now = self.now;
        if !has_caller {
            self.rang = None;
            self.settings.forget_rings();
        } else if self.rang.is_none_or(|began| now >= began + RING_PERIOD) {
            self.rang = Some(now);
            self.reply(Reply::Ring);
            if self.settings.count_ring() {
                self.answer();
            }
        }
    }

    /// Takes the call a step further, now that its line has been heard.
    fn follow_call(&mut self) {
        let (now, state) = (self.now, self.state);
        let is_late = now >= self.lifted + self.settings.patience();
        let (has_ended, line) = (now >= self.state_ends, self.line());
        let Some(line) = line else { return };
        let is_busy = line.transport.refusal().map(|it| matches!(it, Refusal::Busy(_)));
        let has_carrier = line.has_carrier;
        if matches!(state, State::OnHook | State::Online) {
            let received = std::mem::take(&mut line.received);
            self.say(if state == State::Online { &received } else { &[] });
        }
        match (state, is_busy) {
            (State::OnHook, _) => self.ring(has_carrier),
            (State::Dialling, _) if has_ended => self.send_carrier(Speaker::ringing()),
            (State::Calling, Some(true)) => self.enter(State::Engaged, Speaker::busy()),
            (State::Calling, _) if has_carrier => {
                self.enter(State::Handshake, Speaker::handshake())
            }
            (State::Calling, Some(false)) => self.end_call(Reply::NoCarrier),
            (State::Calling, _) if is_late => self.end_call(Reply::NoCarrier),
            (State::Engaged, _) if has_ended => self.end_call(Reply::Busy),
            (State::Handshake | State::Online | State::Escaped, _) if !has_carrier => {
                self.end_call(Reply::NoCarrier)
            }
            (State::Handshake, _) if has_ended => self.go_online(),
            _ => {}
        }
    }
}

impl Transport for Modem {
    fn send(&mut self, time: Nanos, signal: Signal) {
        self.advance_to(time);
        match signal {
            Signal::Byte(byte, _) => self.take_byte(byte),
            Signal::Lines(lines) => self.set_dtr(lines.contains(Lines::DTR)),
            Signal::Format(format) => self.baud = format.baud(),
        }
    }

    fn exchange(&mut self, now: Nanos, room: usize, arrived: &mut Vec<Signal>) {
        self.advance_to(now);
        for line in self.incoming.iter_mut().chain(&mut self.outgoing) {
            line.listen(now, room.min(BUFFER.saturating_sub(line.received.len())));
        }
        if let (Some(second), Some(_)) = (&mut self.incoming, &self.outgoing) {
            second.received.clear();
            if second.has_carrier {
                second.hang_up(now, true);
            }
        }
        self.follow_call();
        self.drive_lines();
        arrived.append(&mut self.to_pc);
    }

    fn peer(&self) -> Option<String> {
        Some(self.description.clone())
    }

    fn waiting(&self) -> &str {
        &self.description
    }

    fn refusal(&self) -> Option<&Refusal> {
        self.incoming.as_ref()?.transport.refusal()
    }

    fn mix(&mut self, sound: &mut [[i16; 2]]) {
        self.speaker.mix(sound, self.settings.loudness);
    }
}
