//! Moving about the menu.

use super::pages::{Command, Effect, Facts, Page};
use crate::desktop::gamepad::Actions;
use crate::desktop::speller;
use crate::settings::{Device, LONGEST_NAME, PadButton};
use vhw::Key;
use vhw_runner::controls::Stroke;

/// How many rows are in view.
pub const VISIBLE_ROWS: usize = 13;
/// While a button is asked for, each presses a key that no keyboard is listened to for.
const BUTTON_KEYS: [Key; 6] = [Key::Kp0, Key::Kp1, Key::Kp2, Key::Kp3, Key::Kp4, Key::Kp5];

#[derive(Clone, Debug, PartialEq)]
pub enum Asking {
    Name(String),
    /// The key or the button for a control, by its number.
    Control(usize),
}

pub struct Menu {
    pub(super) page: Page,
    pub(super) row: usize,
    /// The first row in view.
    pub(super) top: usize,
    /// The row of the main page that led here.
    main_row: usize,
    pub asking: Option<Asking>,
}

impl Menu {
    pub fn new(page: Page) -> Menu {
        Menu { page, row: 0, top: 0, main_row: 0, asking: None }
    }

    /// The keys that a pad's buttons are to press.
    pub fn pad_keys(&self) -> Actions {
        match (&self.asking, self.page) {
            (Some(Asking::Name(_)), _) => speller::PAD_KEYS,
            (Some(_), Page::Controls(_, Device::Pad)) => BUTTON_KEYS.map(Some),
            _ => [Some(Key::Enter), Some(Key::Esc), None, None, None, None],
        }
    }

    /// Takes a key that has gone down.
    pub fn press(&mut self, stroke: Stroke, facts: &Facts) -> Option<Command> {
        if let Some(asking) = self.asking.take() {
            return self.answer(asking, stroke);
        }
        let mut rows = self.page.rows(facts);
        let count = rows.len();
        let row = rows.swap_remove(self.row);
        match stroke.place {
            Key::Up => self.go_to((self.row + count - 1) % count),
            Key::Down => self.go_to((self.row + 1) % count),
            Key::Home | Key::PageUp => self.go_to(0),
            Key::End | Key::PageDown => self.go_to(count - 1),
            Key::Left => return self.apply(row.less?, facts),
            Key::Right => return self.apply(row.less.and(Some(row.effect))?, facts),
            Key::Enter | Key::KpEnter | Key::Space => return self.apply(row.effect, facts),
            Key::Esc | Key::Backspace => return self.apply(Effect::Back, facts),
            _ => {}
        }
        None
    }

    /// The mouse is on a row in view, or just above or below them. Returns whether it is a row.
    pub fn point(&mut self, line: isize, facts: &Facts) -> bool {
        let row =
            self.top.checked_add_signed(line).filter(|&row| row < self.page.rows(facts).len());
        let row =
            row.filter(|_| self.asking.is_none() && (-1..=VISIBLE_ROWS as isize).contains(&line));
        if let Some(row) = row {
            self.go_to(row);
        }
        row.is_some()
    }

    fn go_to(&mut self, row: usize) {
        self.row = row;
        self.top = self.top.clamp(row.saturating_sub(VISIBLE_ROWS - 1), row);
    }

    fn apply(&mut self, effect: Effect, facts: &Facts) -> Option<Command> {
        match effect {
            Effect::Nothing => {}
            Effect::Back if self.page == Page::Main => return Some(Command::Close),
            Effect::Back => *self = Menu { row: self.main_row, ..Menu::new(Page::Main) },
            Effect::Open(page) => *self = Menu { main_row: self.row, ..Menu::new(page) },
            Effect::Turn(page) => self.page = page,
            Effect::AskName => self.asking = Some(Asking::Name(facts.settings.name.clone())),
            Effect::AskControl(control) => self.asking = Some(Asking::Control(control)),
            Effect::Do(command) => return Some(command),
        }
        None
    }

    fn answer(
        &mut self,
        asking: Asking,
        Stroke { place, character, .. }: Stroke,
    ) -> Option<Command> {
        match (asking, self.page) {
            _ if place == Key::Esc => None,
            (Asking::Control(control), Page::Controls(game, device)) => match device {
                Device::Keyboard => Some(Command::BindKey(game, control, None, place)),
                Device::Half(side) => Some(Command::BindKey(game, control, Some(side), place)),
                Device::Pad => {
                    let button = BUTTON_KEYS.iter().position(|&key| key == place)?;
                    Some(Command::BindButton(game, control, PadButton::ALL[button]))
                }
            },
            (Asking::Control(_), _) => None,
            (Asking::Name(name), _) if matches!(place, Key::Enter | Key::KpEnter) => {
                Some(Command::Name(name.trim().into()))
            }
            (Asking::Name(mut name), _) => {
                if place == Key::Backspace {
                    name.pop();
                }
                name.extend(character.filter(|it| !it.is_control()).map(any_ascii::any_ascii_char));
                self.asking = Some(Asking::Name(name.chars().take(LONGEST_NAME).collect()));
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::desktop::keys::Action;
    use crate::settings::Settings;
    use crate::slots::Slot;
    use vhw::{Control, Program};

    const GAME: Program = Program::new("game", |_| unreachable!(), |_| Ok(()))
        .controls(&[Control::new("Jump", &[Key::Space])]);

    fn commands(keys: &str) -> Vec<Command> {
        let (settings, view) = (Settings::default(), Default::default());
        let facts = Facts {
            settings: &settings,
            view,
            scale: 1,
            mute: false,
            games: &[GAME],
            two_players: false,
            saved: Some(&[]),
            own_keys: &[],
        };
        let mut menu = Menu::new(Page::Main);
        let press = |name| {
            let place = Key::from_name(name).unwrap();
            menu.press(Stroke { place, character: place.character(false), down: true }, &facts)
        };
        keys.split(' ').filter_map(press).collect()
    }

    #[test]
    fn any_slot_takes_a_game_and_an_empty_one_gives_none() {
        assert_eq!(commands("down enter down enter"), [Command::Save(Slot::Numbered(1))]);
        assert_eq!(commands("down down enter enter esc esc"), [Command::Close]);
    }

    #[test]
    fn left_and_right_turn_a_dial() {
        assert_eq!(
            commands("down down down down enter left right"),
            [Action::Quieter, Action::Louder].map(Command::Act)
        );
    }

    #[test]
    fn a_control_takes_the_next_key_or_button() {
        let page = "up up up up enter down";
        assert_eq!(
            commands(&format!("{page} down enter up")),
            [Command::BindKey(0, 0, None, Key::Up)]
        );
        assert_eq!(
            commands(&format!("{page} right down enter kp3")),
            [Command::BindButton(0, 0, PadButton::North)]
        );
        assert_eq!(commands(&format!("{page} down enter esc")), []);
    }

    #[test]
    fn a_name_is_typed_and_corrected() {
        assert_eq!(
            commands("up up up enter enter a x backspace d a enter"),
            [Command::Name("ada".into())]
        );
    }
}
