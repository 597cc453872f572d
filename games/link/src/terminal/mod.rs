//! A terminal program, for calling a friend by modem before a game.

mod screen;

use vhw::text::to_cp437;
use vhw::{Adapter, Bus, Key, MILLISECOND, Nanos, Pc, Program, SECOND, Spec};
use vhw_drivers::keyboard::{Keyboard, Keys, Press};
use vhw_drivers::serial::{Received, SerialPort};

use crate::packet::{Packet, Reader};
use crate::screens::Port;
use screen::{Ink, Screen};

/// The terminal by itself.
pub const PROGRAM: Program = Program::new(
    "terminal",
    |_| Spec::new(Adapter::Vga, Bus::Isa),
    |pc| {
        talk(pc, &Port::USUAL, None);
        Ok(())
    },
)
.title("vhw terminal");

const DIALLING: &str = "\
To call a friend, press F1, type their address or a room's, and press Enter.
When it says RING, press F2 to answer. Space skips the modem's noises.";
const CONNECTED: &str = "You can type to each other now.";
const NOT_CONNECTED: &str = "There is no call yet.";
/// The silence before and after `+++`, and how long DTR is held low to hang up.
const GUARD_TIME: Nanos = SECOND;
const DTR_PULSE: Nanos = 100 * MILLISECOND;
/// Long enough for the modem to say CONNECT or NO CARRIER.
const RESULT_TIME: Nanos = 100 * MILLISECOND;

/// If the port has a modem, lets the player make a call for this game. Tells whether to go on.
pub fn call_first(pc: &mut Pc, port: &Port, game: &str) -> bool {
    !has_modem(pc) || talk(pc, port, Some(game))
}

pub(crate) fn has_modem(pc: &Pc) -> bool {
    pc.env("MODEM").is_some()
}

enum Exit {
    HangUp,
    StayConnected,
}

struct Terminal<'a> {
    port: SerialPort,
    screen: Screen,
    game: Option<&'a str>,
    /// Finds the packets of a friend who has already started the game.
    reader: Reader,
    has_carrier: bool,
    /// When DCD last agreed with that.
    steady_at: Nanos,
    /// Whether the modem is taking commands, and so echoing them, in the middle of a call.
    is_escaped: bool,
    /// The plus signs that end what has been typed, and when the last key was.
    pluses: u8,
    typed_at: Nanos,
    is_muted: bool,
}

/// Tells whether the player has left without hanging up. A port that is not there is for the game
/// to explain.
fn talk(pc: &mut Pc, port: &Port, game: Option<&str>) -> bool {
    let open = |slot| SerialPort::open(pc, slot, port.baud).ok();
    let Some(serial) = port.slot.clone().ok().and_then(open) else { return true };
    let mut terminal = Terminal {
        port: serial,
        screen: Screen::open(pc, port.baud, game),
        game,
        reader: Reader::default(),
        has_carrier: false,
        steady_at: 0,
        is_escaped: false,
        pluses: 0,
        typed_at: 0,
        is_muted: false,
    };
    let cable = pc.env("CABLE").unwrap_or("not plugged in".into());
    terminal.screen.note(&format!("The cable is {cable}."));
    if has_modem(pc) {
        terminal.screen.note(DIALLING);
    }
    let keyboard = Keyboard::install(pc);
    let exit = loop {
        pc.expect_text();
        let keys = keyboard.poll(pc);
        let pressed = keys.presses().find_map(|press| terminal.press(pc, press, &keys));
        if let Some(exit) = pressed.or_else(|| terminal.listen(pc)) {
            break exit;
        }
        terminal.screen.show(pc);
    };
    keyboard.remove(pc);
    match exit {
        Exit::HangUp => terminal.port.close(pc),
        Exit::StayConnected => terminal.port.release(pc),
    }
    pc.set_mode(0x03);
    matches!(exit, Exit::StayConnected)
}

impl Terminal<'_> {
    fn listen(&mut self, pc: &mut Pc) -> Option<Exit> {
        let (has_carrier, is_ringing) = (self.port.has_carrier(pc), self.port.is_ringing(pc));
        let received = self.port.receive(pc);
        let is_quiet = received.is_empty();
        self.screen.set_lamps(has_carrier, is_ringing, !is_quiet);
        for received in received {
            let packet = self.game.map(|_| self.reader.take(received));
            match (packet, received) {
                (Some(Ok(Some(Packet::Hello { .. }))), _) => return Some(Exit::StayConnected),
                (None | Some(Err(_)), Received::Byte(byte)) => {
                    self.screen.put(byte, Ink::Received);
                    if byte == b'\n' && self.screen.last_line().starts_with(b"CONNECT") {
                        self.is_escaped = false;
                    }
                }
                _ => {}
            }
        }
        if self.pluses == 3 && pc.now() > self.typed_at + GUARD_TIME {
            self.is_escaped = has_modem(pc);
            self.pluses = 0;
        }
        // The modem's own word comes first.
        if self.has_carrier == has_carrier {
            self.steady_at = pc.now();
        } else if pc.now() > self.steady_at + RESULT_TIME {
            self.has_carrier = has_carrier;
            self.is_escaped = false;
            let start = self.game.map(|game| format!(" F4 starts {game} for both of you."));
            if has_carrier {
                self.screen.note(&format!("{CONNECTED}{}", start.unwrap_or_default()));
            }
        }
        None
    }

    fn press(&mut self, pc: &mut Pc, press: Press, keys: &Keys) -> Option<Exit> {
        let has_alt = keys.held(Key::LeftAlt) || keys.held(Key::RightAlt);
        let is_online = self.has_carrier && !self.is_escaped;
        // F5 and the keys after it are the host's.
        match press.key {
            Key::Esc => return Some(Exit::HangUp),
            Key::X if has_alt => return self.leave(),
            Key::F4 => return self.leave(),
            Key::F1 if !self.has_carrier => self.type_text(pc, b"ATDT "),
            Key::F2 if !self.has_carrier => self.type_text(pc, b"ATA\r"),
            Key::F3 => {
                self.port.set_dtr(pc, false);
                pc.delay(DTR_PULSE);
                self.port.set_dtr(pc, true);
            }
            Key::Tab if !is_online => {
                self.is_muted = !self.is_muted;
                self.type_text(pc, if self.is_muted { b"ATM0\r" } else { b"ATM1\r" });
            }
            Key::Enter | Key::KpEnter => {
                self.type_text(pc, if is_online { b"\r\n" } else { b"\r" })
            }
            Key::Backspace => self.type_text(pc, b"\x08"),
            _ => self.type_text(pc, &[to_cp437(press.character?)?]),
        }
        None
    }

    fn leave(&mut self) -> Option<Exit> {
        if self.has_carrier || self.game.is_none() {
            return Some(Exit::StayConnected);
        }
        self.screen.note(NOT_CONNECTED);
        None
    }

    fn type_text(&mut self, pc: &mut Pc, text: &[u8]) {
        self.port.send(pc, text);
        self.screen.blink_sending();
        let is_after_pause = pc.now() > self.typed_at + GUARD_TIME;
        self.pluses = match text {
            b"+" if is_after_pause => 1,
            b"+" if self.pluses > 0 => (self.pluses + 1) % 4,
            _ => 0,
        };
        self.typed_at = pc.now();
        if self.has_carrier && !self.is_escaped {
            text.iter().for_each(|&byte| self.screen.put(byte, Ink::Typed));
        }
    }
}
