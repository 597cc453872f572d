//! Letters to pick from, so that a pad alone can enter a name.

use super::colours::{BAR, FAINT, GOLD, TEXT};
use super::gamepad::Actions;
use crate::sketch::{CELL, Sketch};
use vhw::{Key, RomFont};
use vhw_runner::image::Image;

const ROWS: [&str; 3] =
    ["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz", "0123456789 .:-_/!?'&+@()[]"];
const COLUMNS: usize = 26;
const PITCH: usize = CELL + 3;
pub const SIZE: (usize, usize) = (COLUMNS * PITCH + 6, (ROWS.len() + 1) * PITCH + 6);
/// South picks a letter, and East rubs one out.
pub const PAD_KEYS: Actions = [Some(Key::Space), Some(Key::Backspace), None, None, None, None];

#[derive(Default)]
pub struct Speller {
    row: usize,
    column: usize,
}

pub enum Spelt {
    Moved,
    Character(char),
    /// The key means what it always does.
    Other,
}

impl Speller {
    pub fn press(&mut self, key: Key) -> Spelt {
        match key {
            Key::Left => self.column = (self.column + COLUMNS - 1) % COLUMNS,
            Key::Right => self.column = (self.column + 1) % COLUMNS,
            Key::Up => self.row = (self.row + ROWS.len() - 1) % ROWS.len(),
            Key::Down => self.row = (self.row + 1) % ROWS.len(),
            Key::Space => return Spelt::Character(ROWS[self.row].as_bytes()[self.column].into()),
            _ => return Spelt::Other,
        }
        Spelt::Moved
    }

    /// At the foot of a picture.
    pub fn draw(&self, picture: &mut Image) {
        let (left, top) =
            (picture.width.saturating_sub(SIZE.0) / 2, picture.height.saturating_sub(SIZE.1 + 2));
        super::notice::pane(picture, (left, top), SIZE);
        for (row, letters) in ROWS.iter().enumerate() {
            for column in 0..COLUMNS {
                let (x, y) = (left + 3 + column * PITCH, top + 3 + row * PITCH);
                let chosen = (row, column) == (self.row, self.column);
                if chosen {
                    picture.fill(x..x + PITCH, y..y + PITCH, BAR);
                }
                picture.write(
                    RomFont::Rows8,
                    x + 2,
                    y + 2,
                    &letters[column..=column],
                    if chosen { GOLD } else { TEXT },
                );
            }
        }
        picture.write(
            RomFont::Rows8,
            left + 22,
            top + 5 + ROWS.len() * PITCH,
            "A: pick  B: rub out  Start: done",
            FAINT,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arrows_wrap_round_and_south_picks() {
        let mut speller = Speller::default();
        let keys =
            [Key::Space, Key::Left, Key::Down, Key::Space, Key::Right, Key::Down, Key::Space];
        let picked = keys.into_iter().filter_map(|key| match speller.press(key) {
            Spelt::Character(character) => Some(character),
            _ => None,
        });
        assert_eq!(picked.collect::<String>(), "Az0");
        assert!(ROWS.iter().all(|row| row.len() == COLUMNS));
    }
}
