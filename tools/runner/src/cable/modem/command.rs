//! AT commands: the line as it is typed, what it sets, and how a result is spelt.

use vhw::{MILLISECOND, Nanos, SECOND};

/// A longer command line is an error.
const LINE_LIMIT: usize = 255;

// The S registers.
const RINGS_TO_ANSWER: usize = 0;
const RINGS: usize = 1;
const ESCAPE: usize = 2;
const CARRIAGE_RETURN: usize = 3;
const LINE_FEED: usize = 4;
const BACKSPACE: usize = 5;
const CARRIER_WAIT: usize = 7;
const TONE_LENGTH: usize = 11;
const GUARD_TIME: usize = 12;
const FACTORY_REGISTERS: [u8; 13] = [0, 0, b'+', b'\r', b'\n', 8, 2, 50, 2, 6, 14, 95, 50];
/// Init strings for real modems set registers up to this one. Those that mean nothing are kept.
const REGISTERS: usize = 100;

/// A command that is more than a setting.
pub enum Action {
    Answer,
    Dial(String),
    GoOnline,
    HangUp,
    Report(String),
    Unknown,
}

pub enum Reply {
    Ok,
    Connect(u32),
    Ring,
    NoCarrier,
    Error,
    Busy,
    /// Not a result, but what a command has asked for.
    Text(String),
}

/// What has been typed since the last carriage return.
#[derive(Default)]
pub struct CommandLine {
    /// The last byte, while there has been no "AT".
    previous: u8,
    body: Option<Vec<u8>>,
    last: Vec<u8>,
}

impl CommandLine {
    /// Gives the commands of a line that this byte ends.
    pub fn take(&mut self, byte: u8, settings: &Settings) -> Option<Vec<u8>> {
        let Some(body) = &mut self.body else {
            let byte = byte.to_ascii_uppercase();
            let pair = [std::mem::replace(&mut self.previous, byte), byte];
            self.body = (&pair == b"AT").then(Vec::new);
            return (&pair == b"A/").then(|| self.last.clone());
        };
        if byte == settings.registers[CARRIAGE_RETURN] {
            self.last = self.body.take()?;
            return Some(self.last.clone());
        } else if byte == settings.registers[BACKSPACE] {
            body.pop();
        } else if body.len() <= LINE_LIMIT {
            body.push(byte);
        }
        None
    }
}

pub struct Settings {
    pub echoes: bool,
    pub loudness: u8,
    pub has_speaker: bool,
    is_quiet: bool,
    is_verbose: bool,
    /// Which results it tells apart: X0 has no speed, and BUSY needs X3.
    results: u8,
    pub dcd_follows_carrier: bool,
    /// What DTR's fall does: 0 nothing, 1 escape, 2 and 3 hang up.
    pub on_dtr: u8,
    registers: [u8; REGISTERS],
}

impl Default for Settings {
    /// E1 L2 M1 Q0 V1 X4 &C1 &D2.
    fn default() -> Settings {
        Settings {
            echoes: true,
            loudness: 2,
            has_speaker: true,
            is_quiet: false,
            is_verbose: true,
            results: 4,
            dcd_follows_carrier: true,
            on_dtr: 2,
            registers: std::array::from_fn(|n| FACTORY_REGISTERS.get(n).copied().unwrap_or(0)),
        }
    }
}

fn letter(line: &mut &[u8]) -> Option<u8> {
    *line = line.trim_ascii_start();
    line.split_off_first().map(u8::to_ascii_uppercase)
}

/// One that is left out is 0, and one over 255 is `None`.
fn number(line: &mut &[u8]) -> Option<u8> {
    let text = line.trim_ascii_start();
    let digits;
    (digits, *line) = text.split_at(text.iter().take_while(|it| it.is_ascii_digit()).count());
    digits.iter().try_fold(0u8, |value, digit| value.checked_mul(10)?.checked_add(digit - b'0'))
}

impl Settings {
    pub fn escape(&self) -> Option<u8> {
        Some(self.registers[ESCAPE]).filter(u8::is_ascii)
    }

    pub fn guard_time(&self) -> Nanos {
        Nanos::from(self.registers[GUARD_TIME]) * SECOND / 50
    }

    /// How long it waits for a carrier.
    pub fn patience(&self) -> Nanos {
        Nanos::from(self.registers[CARRIER_WAIT]) * SECOND
    }

    /// How long a digit sounds.
    pub fn tone(&self) -> Nanos {
        Nanos::from(self.registers[TONE_LENGTH]) * MILLISECOND
    }

    /// Tells whether to answer now.
    pub fn count_ring(&mut self) -> bool {
        self.registers[RINGS] = self.registers[RINGS].saturating_add(1);
        (1..=self.registers[RINGS]).contains(&self.registers[RINGS_TO_ANSWER])
    }

    pub fn forget_rings(&mut self) {
        self.registers[RINGS] = 0;
    }

    /// Carries out the settings at the start of a line, and takes the action that follows them.
    pub fn next_action(&mut self, line: &mut &[u8]) -> Option<Action> {
        if line.len() > LINE_LIMIT {
            return Some(Action::Unknown);
        }
        loop {
            let action = match letter(line)? {
                b'D' => {
                    let rest = String::from_utf8_lossy(std::mem::take(line));
                    let rest = rest.trim();
                    let number = rest.strip_prefix(['T', 't', 'P', 'p']).unwrap_or(rest);
                    Some(Action::Dial(number.trim().into()))
                }
                b'S' => self.register(line),
                b'&' => self.set((true, letter(line), number(line))),
                b'\\' | b'%' => letter(line).and(number(line)).is_none().then_some(Action::Unknown),
                command => self.set((false, Some(command), number(line))),
            };
            if action.is_some() {
                return action;
            }
        }
    }

    /// Whether the command has an ampersand, its letter, and its number.
    fn set(&mut self, command: (bool, Option<u8>, Option<u8>)) -> Option<Action> {
        let (has_ampersand, Some(letter), Some(value)) = command else {
            return Some(Action::Unknown);
        };
        match (has_ampersand, letter, value) {
            (false, b'A', 0) => return Some(Action::Answer),
            (false, b'E', 0..=1) => self.echoes = value == 1,
            (false, b'H', 0) => return Some(Action::HangUp),
            (false, b'I', 0..=9) => return Some(Action::Report("vhw modem".into())),
            (false, b'L', 0..=3) => self.loudness = value,
            (false, b'M', 0..=3) => self.has_speaker = value > 0,
            (false, b'O', 0..=1) => return Some(Action::GoOnline),
            (false, b'Q', 0..=1) => self.is_quiet = value == 1,
            (false, b'V', 0..=1) => self.is_verbose = value == 1,
            (false, b'X', 0..=4) => self.results = value,
            (false, b'Z', 0..=1) => {
                *self = Settings::default();
                return Some(Action::HangUp);
            }
            (true, b'C', 0..=1) => self.dcd_follows_carrier = value == 1,
            (true, b'D', 0..=3) => self.on_dtr = value,
            (true, b'F', 0..=1) => *self = Settings::default(),
            // Games' init strings have these, which choose modulation, compression and the like.
            (false, b'B' | b'N' | b'P' | b'T' | b'W' | b'Y', _) => {}
            (true, b'K' | b'M' | b'N' | b'Q' | b'S' | b'W', _) => {}
            _ => return Some(Action::Unknown),
        }
        None
    }

    fn register(&mut self, line: &mut &[u8]) -> Option<Action> {
        let register = number(line).and_then(|index| self.registers.get_mut(usize::from(index)));
        match (register, letter(line), number(line)) {
            (Some(register), Some(b'='), Some(value)) => *register = value,
            (Some(register), Some(b'?'), _) => {
                return Some(Action::Report(format!("{register:03}")));
            }
            _ => return Some(Action::Unknown),
        }
        None
    }

    /// A reply as it goes to the PC.
    pub fn spell(&self, reply: &Reply) -> Vec<u8> {
        let (code, words) = match reply {
            Reply::Text(text) => (None, text.clone()),
            _ if self.is_quiet => return Vec::new(),
            Reply::Ok => (Some(0), "OK".into()),
            Reply::Connect(baud) if self.results > 0 => {
                let codes = [(1200, 5), (2400, 10), (4800, 11), (9600, 12), (19_200, 16)];
                let code = codes.iter().find(|it| it.0 == *baud).map_or(1, |it| it.1);
                (Some(code), format!("CONNECT {baud}"))
            }
            Reply::Connect(_) => (Some(1), "CONNECT".into()),
            Reply::Ring => (Some(2), "RING".into()),
            Reply::Error => (Some(4), "ERROR".into()),
            Reply::Busy if self.results >= 3 => (Some(7), "BUSY".into()),
            Reply::NoCarrier | Reply::Busy => (Some(3), "NO CARRIER".into()),
        };
        let line_end = &self.registers[CARRIAGE_RETURN..=LINE_FEED];
        match code {
            _ if self.is_verbose => [line_end, words.as_bytes(), line_end].concat(),
            Some(code) => [code.to_string().as_bytes(), &line_end[..1]].concat(),
            None => [words.as_bytes(), line_end].concat(),
        }
    }
}
