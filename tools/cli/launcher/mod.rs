//! The launcher, a program on the virtual PC. It hands the host the arguments of what the player
//! chooses.

mod screen;
mod shelf;

use screen::Screen;
use shelf::{SHELF, Start};
use vhw::{Adapter, Bus, Failure, Key, Pc, Program, Spec};
use vhw_drivers::keyboard::{Keyboard, Press};
use vhw_drivers::menu::{Action, Menu, NameEntry};
use vhw_music::{Audio, Card, Effect};

pub static PROGRAM: Program =
    Program::new("launcher", |_| Spec::new(Adapter::Svga, Bus::Pci), main)
        .title("vhw")
        .usage("The launcher. With --dir, each game has a folder inside that one.")
        .files(vhw_data::LAUNCHER)
        .pad_keys(&[Key::Enter, Key::Esc]);

const LONGEST_ADDRESS: usize = 80;
/// The frames for which the drive is heard before a game starts.
const LOADING: u32 = 30;

/// What the system unit's display shows.
enum Page {
    About,
    Starts(Menu<Start>),
    Address(Start, NameEntry),
    /// Why the last game did not start.
    Fault(String),
    Loading(String),
}

struct Launcher {
    games: Menu<usize>,
    page: Page,
}

impl Launcher {
    fn game(&self) -> usize {
        self.games.current().unwrap_or(0)
    }

    /// Returns false if the player has left.
    fn press(&mut self, press: Press) -> bool {
        let begin = |start: Start| match start.question() {
            Some(_) => Page::Address(start, NameEntry::new(LONGEST_ADDRESS)),
            None => Page::Loading(start.command("")),
        };
        let game = self.game();
        let starts = || Page::Starts(Menu::new(SHELF[game].starts.iter().copied()));
        self.page = match &mut self.page {
            Page::About => match self.games.press(press) {
                Some(Action::Cancelled) => return false,
                Some(Action::Chosen(_)) => match SHELF[game].starts {
                    [(only, _)] => begin(*only),
                    _ => starts(),
                },
                _ => return true,
            },
            Page::Starts(menu) => match menu.press(press) {
                Some(Action::Chosen(start)) => begin(start),
                Some(Action::Cancelled) => Page::About,
                _ => return true,
            },
            Page::Address(start, entry) => match entry.press(press) {
                Some(Action::Chosen(())) => Page::Loading(start.command(entry.text())),
                Some(Action::Cancelled) => starts(),
                _ => return true,
            },
            Page::Fault(_) if !press.repeat => Page::About,
            Page::Fault(_) | Page::Loading(_) => return true,
        };
        true
    }
}

fn main(pc: &mut Pc) -> Result<(), Failure> {
    let mut launcher = Launcher {
        games: Menu::new(SHELF.iter().map(|game| game.name).enumerate()),
        page: pc.env("FAULT").map_or(Page::About, Page::Fault),
    };
    let last = pc.env("LAST").unwrap_or_default();
    let played = SHELF.iter().position(|game| last.split(' ').any(|word| word == game.name));
    (0..played.unwrap_or(0)).for_each(|_| _ = launcher.games.press(Key::Down.into()));

    let mut screen = Screen::open(pc, launcher.game())?;
    let (keyboard, audio) = (Keyboard::install(pc), Audio::open(pc, Card::SoundBlaster));
    let [flip, drive] = ["FLIP.WAV", "DRIVE.WAV"].map(|name| Effect::load_or_warn(pc, name));
    'choosing: while !matches!(launcher.page, Page::Loading(_)) {
        screen.show(pc, launcher.game(), &launcher.page);
        for press in keyboard.poll(pc).presses() {
            if !launcher.press(press) {
                break 'choosing;
            }
            if press.confirms() || [Key::Up, Key::Down, Key::Esc].contains(&press.key) {
                audio.effect(pc, &flip);
            }
        }
    }
    if let Page::Loading(command) = &launcher.page {
        audio.effect(pc, &drive);
        (0..LOADING).for_each(|_| screen.show(pc, launcher.game(), &launcher.page));
        pc.run_next(&command.split(' ').map(String::from).collect::<Vec<String>>());
    }
    audio.close(pc);
    keyboard.remove(pc);
    Ok(())
}
