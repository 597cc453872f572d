//! A hand on the mouse.

use vhw::host::Input;
use vhw::{Key, Rng};
use vhw_host::testing::Player;

pub type Point = (u16, u16);

pub trait Mouse {
    /// Holds the buttons down from the first point to the last.
    fn stroke(&mut self, buttons: u8, points: &[Point]) -> &mut Self;

    fn click(&mut self, at: Point) -> &mut Self {
        self.stroke(1, &[at])
    }

    fn drag(&mut self, from: Point, to: Point) -> &mut Self {
        self.stroke(1, &[from, to])
    }
}

impl Mouse for Player {
    fn stroke(&mut self, buttons: u8, points: &[Point]) -> &mut Player {
        for &(x, y) in points {
            self.input(Input::Mouse { x, y, buttons }).frames(4);
        }
        let (x, y) = points[points.len() - 1];
        self.input(Input::Mouse { x, y, buttons: 0 }).frames(6)
    }
}

pub fn type_in<'a>(player: &'a mut Player, text: &str) -> &'a mut Player {
    text.chars().for_each(|character| _ = player.tap(Key::typing(character).unwrap().0));
    player
}

/// Clicks, drags and presses keys at random, until the editor has had `count` or has been left.
pub fn fidget(player: &mut Player, rng: &mut Rng, count: u32) {
    for _ in 0..count {
        let mut point = || (rng.below(320) as u16, rng.below(240) as u16);
        let points = [point(), point()];
        match rng.below(8) {
            0 => player.stroke(2, &points),
            1..4 => player.stroke(1, &points),
            4 => player.tap(Key::Enter),
            // Once in a test game, only Esc would do anything.
            _ => match *rng.pick(&Key::ALL).unwrap() {
                Key::T => continue,
                key => player.tap(key),
            },
        };
    }
}
