//! The words of each page, for the system unit's display.

use vhw_drivers::menu::Menu;

use crate::lists::List;
use crate::pages::{COLUMN, Launcher, Page, Question, column_height};
use crate::starts::Start;

pub const ROWS: usize = 6;
const COLUMNS: usize = 44;
/// What stands between the hints. Each begins with its key.
pub const HINT_GAP: &str = "     ";
const NO_ZIPS: &str = "No zip was found. Put it in your Downloads folder, and come back here.";

#[derive(Clone, Copy)]
pub enum Ink {
    Plain,
    Bright,
    Dim,
    Alarm,
}

/// Some words, from a row and a column on. Those that are too long go on in the rows below.
pub struct Phrase {
    pub row: usize,
    pub column: usize,
    pub ink: Ink,
    pub text: String,
    /// Its place in the page's list, if it is in that.
    pub item: Option<usize>,
}

#[derive(Default)]
pub struct Display {
    pub phrases: Vec<Phrase>,
    /// The line under the desk.
    pub hints: &'static str,
}

impl Display {
    pub fn of(launcher: &Launcher, cursor: &str) -> Display {
        let mut display = Display::default();
        display.hints = display.write(launcher, cursor);
        display
    }

    fn say(&mut self, row: usize, column: usize, ink: Ink, text: &str) {
        self.phrases.push(Phrase { row, column, ink, text: text.into(), item: None });
    }

    /// An item of the page's list, padded to its width.
    fn item(
        &mut self,
        (row, column, width): (usize, usize, usize),
        label: &str,
        number: usize,
        chosen: Option<usize>,
    ) {
        let (mark, ink) =
            if Some(number) == chosen { ('>', Ink::Bright) } else { (' ', Ink::Plain) };
        let text = format!("{mark} {label:0$.0$}", width - 2);
        self.phrases.push(Phrase { row, column, ink, text, item: Some(number) });
    }

    /// In two columns if need be, over a line about the chosen entry.
    fn menu(&mut self, launcher: &Launcher, menu: &Menu<Start>) {
        let (height, chosen) = (column_height(menu), launcher.highlight().1);
        for (number, (_, label, _)) in menu.rows(0, 1).enumerate() {
            let place = (number % height, number / height * COLUMNS / 2, COLUMNS / 2);
            self.item(place, label, number, chosen);
        }
        let remark = menu.current().map_or("", |start| launcher.game().remark(start));
        self.say(ROWS - 1, 0, Ink::Dim, remark);
    }

    /// The part of a list that has the highlight, over a line about that row. Gives the hints.
    fn list(&mut self, list: &List) -> &'static str {
        let (Some(chosen), Some(row)) = (list.menu.current(), list.current()) else {
            self.say(0, 0, Ink::Plain, NO_ZIPS);
            return "Esc: back";
        };
        let shown = list.menu.rows(0, 1).enumerate().skip(chosen / COLUMN * COLUMN).take(COLUMN);
        for (number, (_, label, _)) in shown {
            self.item((number % COLUMN, 0, COLUMNS), label, number, Some(chosen));
        }
        self.say(ROWS - 1, 0, Ink::Dim, &row.remark);
        match (list.rows.len() > COLUMN, chosen / COLUMN == (list.rows.len() - 1) / COLUMN) {
            (false, _) => "Up, Down: choose     Enter: go on     Esc: back",
            (true, false) => "Up, Down: choose     Right: more     Enter: go on     Esc: back",
            (true, true) => "Up, Down: choose     Left: earlier     Enter: go on     Esc: back",
        }
    }

    fn prompt(&mut self, row: usize, typed: &str, cursor: &str) {
        let end = &typed[typed.len().saturating_sub(COLUMNS - 4)..];
        self.say(row, 0, Ink::Bright, &format!("? {end}{cursor}"));
    }

    /// Gives the hints.
    fn write(&mut self, launcher: &Launcher, cursor: &str) -> &'static str {
        let label = launcher.game().label;
        match &launcher.page {
            Page::About => {
                self.say(0, 0, Ink::Plain, label.about);
                self.say(1, 0, Ink::Dim, &format!("After the game by {}", label.credit));
                for (row, (key, action)) in (2..).zip(label.keys) {
                    self.say(row, 12 - key.len(), Ink::Bright, key);
                    self.say(row, 14, Ink::Plain, action);
                }
                self.say(5, 0, Ink::Dim, "Rewritten, with new art, music and levels");
                if launcher.is_on_a_page() {
                    return "Up, Down: choose     Enter: play     S: settings";
                }
                "Up, Down: choose     Enter: play     S: settings     Esc: quit"
            }
            Page::Starts(menu) => {
                self.menu(launcher, menu);
                "Arrows: choose     Enter: start     Esc: back"
            }
            Page::List(list) => self.list(list),
            Page::Address(question) => self.ask(question, cursor),
            Page::NewRoom(server) => {
                let name = server.split('/').nth(2).unwrap_or_default();
                self.say(0, 0, Ink::Plain, "Tell your friend the server and this code:");
                self.say(2, 17, Ink::Bright, &launcher.code);
                self.say(4, COLUMNS.saturating_sub(name.len()) / 2, Ink::Dim, name);
                "Enter: wait in the room     Esc: back"
            }
            Page::Code(_, entry) => {
                self.say(0, 0, Ink::Plain, "What code has your friend been given?");
                self.prompt(1, &entry.text().to_uppercase(), cursor);
                "Type the code     Enter: start     Esc: back"
            }
            Page::Fault(fault) => {
                self.say(0, 0, Ink::Alarm, fault);
                "Press a key"
            }
            Page::News(news) => {
                self.say(0, 0, Ink::Bright, news);
                "Press a key"
            }
            Page::Settings => "",
            Page::Loading(command) => {
                self.say(0, 0, Ink::Plain, &format!("A:\\>vhw {}{cursor}", command.join(" ")));
                ""
            }
        }
    }

    fn ask(&mut self, question: &Question, cursor: &str) -> &'static str {
        let (ask, advice) = match question.start {
            Start::Join => (
                "Which computer? Give its name or address.",
                "Matches on your network appear here. Add :PORT to an address if that is not 5550.",
            ),
            Start::OpenRoom | Start::EnterRoom => (
                "Which server? Give its name or address.",
                "There is no public one. Someone must run a server of rooms, as the manual explains.",
            ),
            _ => (
                "Wait for a call on which port?",
                "Enter alone gives 5550. Anyone on your network can call, and the next screen has the address to give them.",
            ),
        };
        self.say(0, 0, Ink::Plain, ask);
        self.prompt(1, question.entry.text(), cursor);
        if question.suggestions.is_empty() {
            self.say(3, 0, Ink::Dim, advice);
            return "Type     Enter: go on     Esc: back";
        }
        let (room, picked) = (ROWS - 2, question.picked());
        let shown = question.suggestions.iter().enumerate().skip(picked.unwrap_or(0) / room * room);
        for (row, (number, it)) in (2..ROWS).zip(shown) {
            self.item((row, 0, COLUMNS), &format!("{}  {}", it.address, it.remark), number, picked);
        }
        "Type, or choose with Up and Down     Enter: go on     Esc: back"
    }
}
