//! The terminal's 80 by 25 text: a title with the modem's lamps, the conversation, and the keys.

use vhw::text::to_cp437;
use vhw::{Pc, Registers};

const COLUMNS: usize = 80;
/// Between the two bars.
const ROWS: usize = 23;
const TEXT_MEMORY: u32 = 0xB_8000;
const INPUT_STATUS: u16 = 0x3DA;
const RETRACE: u8 = 0x08;
const SET_CURSOR: u16 = 0x0200;
const BACKSPACE: u8 = 8;
/// The frames for which a data lamp stays lit.
const GLOW: u8 = 4;

/// A colour attribute.
#[derive(Clone, Copy)]
pub enum Ink {
    Received = 0x1F,
    Typed = 0x1E,
    Note = 0x1B,
    Bar = 0x70,
    Key = 0x74,
    Lit = 0x0C,
    Unlit = 0x08,
}

/// A character and its attribute.
type Cell = [u8; 2];
type Row = [Cell; COLUMNS];

const BLANK: Row = [[b' ', Ink::Received as u8]; COLUMNS];

fn cells(text: &str, ink: Ink) -> impl Iterator<Item = Cell> {
    text.chars().map(move |letter| [to_cp437(letter).unwrap_or(b'?'), ink as u8])
}

fn bar(cells: impl Iterator<Item = Cell>) -> Row {
    let mut row = [[b' ', Ink::Bar as u8]; COLUMNS];
    row.iter_mut().zip(cells).for_each(|(place, cell)| *place = cell);
    row
}

pub struct Screen {
    title: String,
    keys: Row,
    rows: [Row; ROWS],
    column: usize,
    row: usize,
    has_carrier: bool,
    is_ringing: bool,
    receiving: u8,
    sending: u8,
}

impl Screen {
    pub fn open(pc: &mut Pc, baud: u32, game: Option<&str>) -> Screen {
        pc.set_mode(0x03);
        let leave = game.map_or("Leave".into(), |game| format!("Start {game}"));
        let keys = [
            (" F1 ", "Dial "),
            (" F2 ", "Answer "),
            (" F3 ", "Hang up "),
            (" F4 ", &leave),
            (" Tab ", "Speaker "),
            (" Esc ", "Quit "),
        ];
        let label = |(key, action)| cells(key, Ink::Key).chain(cells(action, Ink::Bar));
        Screen {
            title: format!("{:60}", format!(" Terminal  │  {baud} 8N1")),
            keys: bar(keys.into_iter().flat_map(label)),
            rows: [BLANK; ROWS],
            column: 0,
            row: 1,
            has_carrier: false,
            is_ringing: false,
            receiving: 0,
            sending: 0,
        }
    }

    pub fn set_lamps(&mut self, has_carrier: bool, is_ringing: bool, is_receiving: bool) {
        self.has_carrier = has_carrier;
        self.is_ringing = is_ringing;
        self.receiving = if is_receiving { GLOW } else { self.receiving.saturating_sub(1) };
        self.sending = self.sending.saturating_sub(1);
    }

    pub fn blink_sending(&mut self) {
        self.sending = GLOW;
    }

    pub fn put(&mut self, byte: u8, ink: Ink) {
        match byte {
            b'\r' => self.column = 0,
            b'\n' => self.feed_line(),
            BACKSPACE if self.column > 0 => {
                self.column -= 1;
                self.rows[self.row][self.column] = BLANK[0];
            }
            ..b' ' => {}
            _ => {
                self.rows[self.row][self.column] = [byte, ink as u8];
                self.column = (self.column + 1) % COLUMNS;
                if self.column == 0 {
                    self.feed_line();
                }
            }
        }
    }

    /// Words of the terminal's own, on lines to themselves.
    pub fn note(&mut self, text: &str) {
        let start = if self.rows[self.row] == BLANK { "" } else { "\n" };
        let text = format!("{start}{text}\n\n").replace('\n', "\r\n");
        for letter in text.chars() {
            self.put(if letter.is_ascii() { letter as u8 } else { b'?' }, Ink::Note);
        }
    }

    /// The line above the cursor's.
    pub fn last_line(&self) -> [u8; COLUMNS] {
        self.rows[self.row - 1].map(|cell| cell[0])
    }

    fn feed_line(&mut self) {
        if self.row + 1 < ROWS {
            self.row += 1;
        } else {
            self.rows.rotate_left(1);
            self.rows[self.row] = BLANK;
        }
    }

    /// Waits for the retrace, and writes the whole screen.
    pub fn show(&self, pc: &mut Pc) {
        let lamps = [
            (" TR ", true),
            (" RI ", self.is_ringing),
            (" CD ", self.has_carrier),
            (" RD ", self.receiving > 0),
            (" SD ", self.sending > 0),
        ];
        let lamp = |(name, is_lit)| cells(name, if is_lit { Ink::Lit } else { Ink::Unlit });
        let title = bar(cells(&self.title, Ink::Bar).chain(lamps.into_iter().flat_map(lamp)));
        let page = [&[title][..], &self.rows, &[self.keys]].concat();
        pc.wait_port(INPUT_STATUS, RETRACE, 0);
        pc.wait_port(INPUT_STATUS, RETRACE, RETRACE);
        pc.write(TEXT_MEMORY, page.as_flattened().as_flattened());
        let dx = u16::from_be_bytes([self.row as u8 + 1, self.column as u8]);
        pc.int10(Registers { ax: SET_CURSOR, dx, ..Registers::default() });
    }
}
