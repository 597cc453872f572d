//! The launcher's pages, and where each key leads.

use vhw::{Key, Pc};
use vhw_drivers::keyboard::Press;
use vhw_drivers::menu::{Action, Menu, NameEntry};

use crate::LINK_ANYWHERE;
use crate::addresses::{self, Suggestion};
use crate::lists::{List, Row};
use crate::shelf::Game;
use crate::starts::{FRIEND, ROOMS, Start};

const LONGEST_ADDRESS: usize = 80;
const LONGEST_CODE: usize = 36;
/// The most entries of a menu under one another.
pub const COLUMN: usize = 5;
const HOST_LIST: &str = "HOSTS.LST";

/// What the system unit's display shows.
pub enum Page {
    About,
    Starts(Menu<Start>),
    List(List),
    Address(Question),
    /// A new room at this server.
    NewRoom(String),
    /// The code of a room at this server.
    Code(String, NameEntry),
    /// Why the last game did not start.
    Fault(String),
    /// What has been packed or added.
    News(String),
    Loading(Vec<String>),
    /// The host is to show its own menu.
    Settings,
}

/// How many of a menu's entries are in its first column.
pub fn column_height(menu: &Menu<Start>) -> usize {
    let count = menu.rows(0, 1).count();
    count.div_ceil(count.div_ceil(COLUMN))
}

fn highlight<T: Copy>(menu: &Menu<T>) -> Option<usize> {
    menu.rows(0, 1).position(|row| row.2)
}

fn move_highlight<T: Copy>(menu: &mut Menu<T>, number: usize) {
    menu.press(Key::Home.into());
    (0..number).for_each(|_| _ = menu.press(Key::Down.into()));
}

/// An address that is being typed or picked.
pub struct Question {
    pub start: Start,
    pub entry: NameEntry,
    pub suggestions: Vec<Suggestion>,
    picked: usize,
}

impl Question {
    /// The suggestion that Enter would take.
    pub fn picked(&self) -> Option<usize> {
        self.picked.checked_rem(self.suggestions.len()).filter(|_| self.entry.text().is_empty())
    }

    fn press(&mut self, press: Press) -> Option<Action<()>> {
        match (press.key, self.picked()) {
            (Key::Down, Some(picked)) => self.picked = picked + 1,
            (Key::Up, Some(picked)) => self.picked = picked + self.suggestions.len() - 1,
            _ => return self.entry.press(press),
        }
        None
    }
}

pub struct Launcher<'a> {
    games: &'a [Game],
    disks: Menu<usize>,
    pub page: Page,
    /// Which of the game's link modes.
    mode: usize,
    /// The name of the work that was last chosen.
    work: String,
    pub code: String,
    recent: String,
    /// The games that can be continued.
    closed: String,
    /// A web page's own server.
    server: Option<String>,
    has_link_anywhere: bool,
}

impl<'a> Launcher<'a> {
    pub fn new(pc: &Pc, games: &'a [Game]) -> Launcher<'a> {
        let names = || games.iter().map(|game| game.program.name);
        let [last, code, recent, closed] =
            ["LAST", "CODE", "RECENT", "CONTINUE"].map(|it| pc.env(it).unwrap_or_default());
        let mut disks = Menu::new(names().enumerate());
        let mut words = last.split(' ').chain(closed.split(' '));
        let played = words.find_map(|word| names().position(|name| word == name));
        move_highlight(&mut disks, played.unwrap_or(0));
        let report = pc.env("FAULT").map(Page::Fault).or(pc.env("NEWS").map(Page::News));
        Launcher {
            games,
            disks,
            page: report.unwrap_or(Page::About),
            mode: 0,
            work: String::new(),
            code,
            recent,
            closed,
            server: pc.env("SERVER"),
            has_link_anywhere: pc.has_revision(LINK_ANYWHERE),
        }
    }

    pub fn is_on_a_page(&self) -> bool {
        self.server.is_some()
    }

    pub fn disk_count(&self) -> usize {
        self.games.len()
    }

    /// The disk, and the place in the page's list if it has one.
    pub fn highlight(&self) -> (usize, Option<usize>) {
        let item = match &self.page {
            Page::Starts(menu) => highlight(menu),
            Page::List(list) => list.menu.current(),
            Page::Address(question) => question.picked(),
            _ => None,
        };
        (self.number(), item)
    }

    pub fn take_disk(&mut self, number: usize) {
        move_highlight(&mut self.disks, number);
        self.page = Page::About;
    }

    /// Highlights an item of the page's list.
    pub fn point_at(&mut self, number: usize) {
        match &mut self.page {
            Page::Starts(menu) => move_highlight(menu, number),
            Page::List(list) => move_highlight(&mut list.menu, number),
            Page::Address(question) => question.picked = number,
            _ => {}
        }
    }

    /// Which disk is chosen.
    pub fn number(&self) -> usize {
        self.disks.current().unwrap_or(0)
    }

    pub fn game(&self) -> Game {
        self.games[self.number()]
    }

    /// The host does not ask the network until the player wants to join a match.
    pub fn look_for_hosts(&mut self, pc: &mut Pc) {
        let program = self.game().program;
        if let Page::Address(question @ Question { start: Start::Join, .. }) = &mut self.page
            && self.has_link_anywhere
        {
            let list = vhw::text::decode(&pc.read_file(HOST_LIST).unwrap_or_default());
            let known = [addresses::hosts(&list, program), addresses::recent(&self.recent, false)];
            question.suggestions = known.concat();
        }
    }

    /// Returns false if the player has left.
    pub fn press(&mut self, pc: &mut Pc, press: Press) -> bool {
        let (game, modes) = (self.game(), self.game().program.link_modes.len());
        self.page = match &mut self.page {
            Page::About if press.key == Key::S && self.has_link_anywhere => Page::Settings,
            Page::About => match self.disks.press(press) {
                Some(Action::Cancelled) => return self.is_on_a_page(),
                Some(Action::Chosen(_)) => {
                    self.mode = 0;
                    self.first_menu()
                }
                _ => return true,
            },
            Page::Starts(menu) => match menu.press(press) {
                Some(Action::Chosen(Start::Rules)) => {
                    self.mode = (self.mode + 1) % modes;
                    menu.relabel(game.entry(Start::Rules, self.mode));
                    return true;
                }
                Some(Action::Adjusted(..)) if self.has_link_anywhere => {
                    let (number, height) = (highlight(menu).unwrap_or(0), column_height(menu));
                    let count = menu.rows(0, 1).count();
                    if height < count {
                        move_highlight(menu, ((number + height) % (2 * height)).min(count - 1));
                    }
                    return true;
                }
                Some(Action::Chosen(Start::Works)) => Page::List(List::works(pc, game)),
                Some(Action::Chosen(start)) => self.begin(start),
                Some(Action::Cancelled) => match menu.current() {
                    Some(start) if game.uses_of_a_work().contains(&start) => {
                        Page::List(List::works(pc, game))
                    }
                    Some(start) if FRIEND.contains(&start) && self.has_link_anywhere => {
                        self.first_menu()
                    }
                    _ => Page::About,
                },
                _ => return true,
            },
            Page::List(list) => match list.menu.press(press) {
                Some(Action::Chosen(number)) => {
                    let Row { start, value, .. } = list.rows.swap_remove(number);
                    self.chosen_from_a_list(pc, start, value)
                }
                Some(Action::Adjusted(number, by)) => {
                    let turned = number.saturating_add_signed(by as isize * COLUMN as isize);
                    move_highlight(&mut list.menu, turned.min(list.rows.len() - 1));
                    return true;
                }
                Some(Action::Cancelled) if list.is_of_zips() => Page::List(List::works(pc, game)),
                Some(Action::Cancelled) => self.first_menu(),
                _ => return true,
            },
            Page::Address(question) => match question.press(press) {
                Some(Action::Chosen(())) => {
                    let picked = question.picked().map(|it| &question.suggestions[it]);
                    self.mode = picked.and_then(|it| it.mode).unwrap_or(self.mode);
                    let text = picked.map_or(question.entry.text(), |it| &it.address);
                    let (start, text) = (question.start, text.replace(' ', ""));
                    let Some(page) = self.answered(start, &text) else { return true };
                    page
                }
                Some(Action::Cancelled) => self.friend_menu(),
                _ => return true,
            },
            Page::NewRoom(server) if press.confirms() => {
                let url = format!("{server}{}", self.code);
                self.load(Start::OpenRoom, &url)
            }
            Page::NewRoom(_) if press.key == Key::Esc => self.friend_menu(),
            Page::Code(server, entry) => match entry.press(press) {
                Some(Action::Chosen(())) if !entry.text().is_empty() => {
                    let url = format!("{server}{}", entry.text().replace(' ', "").to_uppercase());
                    self.load(Start::EnterRoom, &url)
                }
                Some(Action::Cancelled) => self.friend_menu(),
                _ => return true,
            },
            Page::Fault(_) | Page::News(_) if !press.repeat => Page::About,
            _ => return true,
        };
        true
    }

    /// A web page has no list of zips, and asks for one in its own way.
    fn chosen_from_a_list(&mut self, pc: &mut Pc, start: Start, value: String) -> Page {
        match start {
            Start::Work => {
                self.work = value;
                self.menu(self.game().uses_of_a_work())
            }
            Start::Zips if !self.is_on_a_page() => Page::List(List::zips(pc)),
            _ => self.load(start, &value),
        }
    }

    fn menu(&self, starts: &[Start]) -> Page {
        Page::Starts(Menu::new(starts.iter().map(|&it| (it, self.game().entry(it, self.mode)))))
    }

    fn first_menu(&self) -> Page {
        let was_closed = self.closed.split(' ').any(|name| name == self.game().program.name);
        match &self.game().starts(self.has_link_anywhere, was_closed)[..] {
            &[only] => self.begin(only),
            starts => self.menu(starts),
        }
    }

    fn friend_menu(&self) -> Page {
        match self.server {
            _ if !self.has_link_anywhere => self.first_menu(),
            Some(_) => self.menu(&ROOMS),
            None => self.menu(&FRIEND),
        }
    }

    fn begin(&self, start: Start) -> Page {
        let suggestions = match start {
            Start::Friend => return self.friend_menu(),
            Start::Settings => return Page::Settings,
            Start::Host | Start::AwaitCall => Vec::new(),
            Start::Join => addresses::recent(&self.recent, false),
            Start::OpenRoom | Start::EnterRoom => {
                let own = self.server.as_deref().and_then(|server| self.answered(start, server));
                if let Some(page) = own {
                    return page;
                }
                addresses::recent(&self.recent, true)
            }
            _ => return self.load(start, &self.work),
        };
        let entry = NameEntry::new(LONGEST_ADDRESS);
        Page::Address(Question { start, entry, suggestions, picked: 0 })
    }

    fn answered(&self, start: Start, text: &str) -> Option<Page> {
        Some(match start {
            Start::OpenRoom | Start::EnterRoom if text.is_empty() => return None,
            Start::OpenRoom => Page::NewRoom(addresses::server(text)),
            Start::EnterRoom => Page::Code(addresses::server(text), NameEntry::new(LONGEST_CODE)),
            Start::Join => self.load(start, &addresses::place(text, "localhost")),
            _ => self.load(start, &addresses::place(text, "0.0.0.0")),
        })
    }

    fn load(&self, start: Start, subject: &str) -> Page {
        Page::Loading(self.game().command(start, self.mode, subject))
    }
}
