//! The mouse, which moves the highlight and stands for the keys that work it.

use vhw::{Key, Pc};
use vhw_drivers::mouse;

use crate::display::Display;
use crate::pages::{Launcher, Page};
use crate::screen::{Spot, spot_at};

pub struct Mouse {
    at: (i32, i32),
}

impl Mouse {
    pub fn reset(pc: &mut Pc) -> Mouse {
        mouse::reset(pc);
        let pointer = mouse::poll(pc);
        Mouse { at: (pointer.x, pointer.y) }
    }

    /// Gives the key that a click stands for. A pointer at rest leaves the highlight to the keys.
    pub fn poll(&mut self, pc: &mut Pc, launcher: &mut Launcher) -> Option<Key> {
        let pointer = mouse::poll(pc);
        let has_moved = std::mem::replace(&mut self.at, (pointer.x, pointer.y)) != self.at;
        let (is_click, is_home) = (pointer.left.pressed, matches!(launcher.page, Page::About));
        if pointer.right.pressed {
            return (!is_home).then_some(Key::Esc);
        } else if !has_moved && !is_click {
            return None;
        } else if let Page::Fault(_) | Page::News(_) = launcher.page {
            return is_click.then_some(Key::Enter);
        }
        let display = Display::of(launcher, "");
        let key = match spot_at(self.at, &display, launcher.disk_count())? {
            Spot::Disk(number) if is_click || is_home => {
                launcher.take_disk(number);
                Key::Enter
            }
            Spot::Item(number) => {
                launcher.point_at(number);
                Key::Enter
            }
            Spot::Computer if is_home => Key::Enter,
            Spot::Hint(key) => key,
            Spot::Disk(_) | Spot::Computer => return None,
        };
        is_click.then_some(key)
    }
}
