//! What the keys do in a menu and in a line of typing. The game draws them in its own style.

use vhw::Key;

use crate::keyboard::Press;

/// What a press has done to a menu or a line of typing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action<T> {
    /// The highlight has moved, or the text has changed.
    Changed,
    /// Left (-1) or Right (1) was pressed on this item of a menu.
    Adjusted(T, i32),
    /// This was chosen.
    Chosen(T),
    /// Esc was pressed.
    Cancelled,
}

/// A column of labelled items, one of which is highlighted.
#[derive(Clone, Debug)]
pub struct Menu<T> {
    items: Vec<(T, String)>,
    current: usize,
}

impl<T: Copy> Menu<T> {
    /// A menu with its first item highlighted.
    pub fn new(items: impl IntoIterator<Item = (T, impl Into<String>)>) -> Menu<T> {
        let items = items.into_iter().map(|(value, label)| (value, label.into())).collect();
        Menu { items, current: 0 }
    }

    /// The highlighted item, unless there are none.
    pub fn current(&self) -> Option<T> {
        self.items.get(self.current).map(|item| item.0)
    }

    /// Changes the highlighted item's label, as when it shows a setting.
    pub fn relabel(&mut self, label: impl Into<String>) {
        if let Some(item) = self.items.get_mut(self.current) {
            item.1 = label.into();
        }
    }

    /// Each item's (y, label, whether it is highlighted), from `top` down and `pitch` apart.
    pub fn rows(&self, top: i32, pitch: i32) -> impl Iterator<Item = (i32, &str, bool)> {
        let rows = self.items.iter().enumerate();
        rows.map(move |(row, item)| (top + row as i32 * pitch, &*item.1, row == self.current))
    }

    /// Takes a press: arrows (which wrap round), Home, End, Enter or Space, and Esc.
    pub fn press(&mut self, press: Press) -> Option<Action<T>> {
        if press.key == Key::Esc && !press.repeat {
            return Some(Action::Cancelled);
        }
        let (value, count) = (self.current()?, self.items.len());
        self.current = match press.key {
            Key::Up | Key::Kp8 => (self.current + count - 1) % count,
            Key::Down | Key::Kp2 => (self.current + 1) % count,
            Key::Home => 0,
            Key::End => count - 1,
            Key::Left | Key::Kp4 => return Some(Action::Adjusted(value, -1)),
            Key::Right | Key::Kp6 => return Some(Action::Adjusted(value, 1)),
            _ => return press.confirms().then_some(Action::Chosen(value)),
        };
        Some(Action::Changed)
    }
}

/// A name, or any short line, being typed.
#[derive(Clone, Debug)]
pub struct NameEntry {
    text: String,
    limit: usize,
}

impl NameEntry {
    /// An empty line that takes up to `limit` characters.
    pub fn new(limit: usize) -> NameEntry {
        NameEntry { text: String::new(), limit }
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Takes a press: a character, Backspace, Enter or Esc. Spaces at the start are dropped, as
    /// they are often the trigger still being pressed.
    pub fn press(&mut self, press: Press) -> Option<Action<()>> {
        match (press.key, press.character) {
            (Key::Enter | Key::KpEnter, _) if !press.repeat => return Some(Action::Chosen(())),
            (Key::Esc, _) if !press.repeat => return Some(Action::Cancelled),
            (Key::Backspace, _) => drop(self.text.pop()?),
            (Key::Space, _) if self.text.is_empty() => return None,
            (_, Some(character)) if self.text.len() < self.limit => self.text.push(character),
            _ => return None,
        }
        Some(Action::Changed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_highlight_wraps_and_a_held_enter_chooses_nothing() {
        let mut menu = Menu::new([(1, "one"), (2, "two"), (3, "three")]);
        assert_eq!(menu.press(Key::Up.into()), Some(Action::Changed));
        assert_eq!(menu.rows(10, 20).last(), Some((50, "three", true)));
        assert_eq!(menu.press(Press { repeat: true, ..Key::Enter.into() }), None);
        assert_eq!(menu.press(Key::Left.into()), Some(Action::Adjusted(3, -1)));
        menu.press(Key::Down.into());
        assert_eq!(menu.press(Key::Enter.into()), Some(Action::Chosen(1)));
    }

    #[test]
    fn a_name_is_edited_within_its_limit() {
        let mut name = NameEntry::new(3);
        for key in
            [Key::Backspace, Key::Space, Key::A, Key::Space, Key::C, Key::D, Key::Backspace, Key::E]
        {
            name.press(key.into());
        }
        assert_eq!((name.press(Key::Enter.into()), name.text()), (Some(Action::Chosen(())), "a e"));
    }
}
