//! The words of each page, for the system unit's display.

use crate::addresses::Suggestion;
use crate::pages::{Launcher, Page, Question};
use crate::starts::Start;

pub const ROWS: usize = 6;
const COLUMNS: usize = 44;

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
        self.phrases.push(Phrase { row, column, ink, text: text.into() });
    }

    /// As many items as fit under a row, with the chosen one among them.
    fn list(&mut self, top: usize, items: &[String], chosen: Option<usize>) {
        let first = (chosen.unwrap_or(0) + 1).saturating_sub(ROWS - top);
        for (row, (index, item)) in (top..ROWS).zip(items.iter().enumerate().skip(first)) {
            let is_chosen = Some(index) == chosen;
            let item: String = item.chars().take(COLUMNS - 2).collect();
            self.say(row, 0, Ink::Bright, if is_chosen { ">" } else { "" });
            self.say(row, 2, if is_chosen { Ink::Bright } else { Ink::Plain }, &item);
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
                "Up, Down: choose     Enter: play     Esc: quit     F12: the window's keys"
            }
            Page::Starts(menu) => {
                let items: Vec<String> = menu.rows(0, 1).map(|row| row.1.into()).collect();
                self.list(0, &items, menu.rows(0, 1).position(|row| row.2));
                "Up, Down: choose     Enter: start     Esc: back"
            }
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
        let item = |it: &Suggestion| format!("{}  {}", it.address, it.remark);
        self.list(2, &Vec::from_iter(question.suggestions.iter().map(item)), question.picked());
        "Type, or choose with Up and Down     Enter: go on     Esc: back"
    }
}
