//! Showing frames and reading keys, as every screen does.

use std::ops::{Deref, DerefMut};

use vhw::{Key, Pc, Rng};
use vhw_drivers::keyboard::{Keyboard, Keys, Press};
use vhw_drivers::menu::{Action, Menu, NameEntry};

use crate::Lettering;

/// The keys that pause a game. macOS has no Pause.
pub const PAUSE_KEYS: [Key; 2] = [Key::P, Key::Pause];

/// A game's own screen and sound.
pub trait Media: Sized {
    /// What draws one frame.
    type Pen<'a>: Lettering;

    /// Draws a frame and waits until it is on show. `draw` may be called more than once.
    #[track_caller]
    fn present(&mut self, pc: &mut Pc, frame: u32, draw: impl Fn(&mut Self::Pen<'_>));

    /// Sees each frame's keys, for those that work on every screen.
    fn hot_keys(&mut self, _pc: &mut Pc, _keys: &Keys, _is_typing: bool) {}

    /// Sounds what a key has done to a menu or a name.
    fn click(&self, pc: &mut Pc, action: Action<()>);

    /// Falls silent and gives back what it has taken from the machine.
    fn close(self, pc: &mut Pc, frame: u32);
}

/// The keyboard, and a game's [`Media`], to which it dereferences.
pub struct Console<M> {
    /// The screen and the sound.
    pub media: M,
    keyboard: Keyboard,
    /// The keys, as of the last frame.
    pub keys: Keys,
    /// The frames shown since the scene began.
    pub frame: u32,
    /// While it is set, letters are only letters.
    pub is_typing: bool,
    /// The source of each game's seed.
    pub rng: Rng,
}

impl<M> Deref for Console<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.media
    }
}

impl<M> DerefMut for Console<M> {
    fn deref_mut(&mut self) -> &mut M {
        &mut self.media
    }
}

impl<M: Media> Console<M> {
    /// A game installs the keyboard before it loads its sound, so that keys pressed meanwhile count.
    pub fn new(pc: &Pc, keyboard: Keyboard, media: M) -> Console<M> {
        Console {
            media,
            keyboard,
            keys: Keys::default(),
            frame: 0,
            is_typing: false,
            rng: Rng::new(pc.seed()),
        }
    }

    /// Gives the keyboard back to the BIOS, and closes the media.
    pub fn close(self, pc: &mut Pc) {
        self.media.close(pc, self.frame);
        self.keyboard.remove(pc);
    }

    /// Begins a scene, which has had no frames and no keys.
    pub fn restart(&mut self) {
        self.frame = 0;
        self.keys = Keys::default();
    }

    /// Drops the presses that have not been read yet.
    pub fn drop_presses(&self, pc: &mut Pc) {
        self.keyboard.poll(pc);
    }

    /// Shows a frame, and reads the keys for the next.
    #[track_caller]
    pub fn show(&mut self, pc: &mut Pc, draw: impl Fn(&mut M::Pen<'_>)) {
        self.media.present(pc, self.frame, draw);
        self.frame = self.frame.wrapping_add(1);
        self.keys = self.keyboard.poll(pc);
        self.media.hot_keys(pc, &self.keys, self.is_typing);
    }

    /// Shows frames until the player has read them.
    #[track_caller]
    pub fn linger(&mut self, pc: &mut Pc, draw: impl Fn(&mut M::Pen<'_>)) {
        while !pc.is_stopping() {
            self.show(pc, &draw);
            if self.dismissed() {
                return;
            }
        }
    }

    /// Shows pages from `first` on, which Left and Right turn, until the player has read them.
    #[track_caller]
    pub fn browse(
        &mut self,
        pc: &mut Pc,
        (first, count): (usize, usize),
        draw: impl Fn(&mut M::Pen<'_>, usize),
    ) {
        let mut page = first;
        loop {
            self.show(pc, |pen| draw(pen, page));
            let forward = usize::from(self.pressed(&[Key::Right, Key::Kp6]));
            let back = usize::from(self.pressed(&[Key::Left, Key::Kp4]));
            if forward != back {
                self.click(pc, Action::Changed);
            }
            page = (page + count + forward - back) % count;
            if self.dismissed() {
                return;
            }
        }
    }

    /// Shows a menu until a key does more than move its highlight.
    #[track_caller]
    pub fn ask<T: Copy>(
        &mut self,
        pc: &mut Pc,
        menu: &mut Menu<T>,
        draw: impl Fn(&mut M::Pen<'_>, &Menu<T>),
    ) -> Action<T> {
        loop {
            self.show(pc, |pen| draw(pen, menu));
            if let Some(action) = self.work(pc, menu) {
                return action;
            }
        }
    }

    /// Works a menu with the last frame's keys, up to the first that does more than move.
    pub fn work<T: Copy>(&self, pc: &mut Pc, menu: &mut Menu<T>) -> Option<Action<T>> {
        self.actions(pc, menu).find(|action| !matches!(action, Action::Changed))
    }

    /// Works a menu that has nothing to adjust. Gives the item chosen, or `escape` for Esc.
    pub fn choose<T: Copy>(&self, pc: &mut Pc, menu: &mut Menu<T>, escape: T) -> Option<T> {
        self.actions(pc, menu).find_map(|action| match action {
            Action::Chosen(item) => Some(item),
            Action::Cancelled => Some(escape),
            Action::Changed | Action::Adjusted(..) => None,
        })
    }

    fn actions<T: Copy>(&self, pc: &mut Pc, menu: &mut Menu<T>) -> impl Iterator<Item = Action<T>> {
        self.keys.presses().filter_map(move |press| {
            let action = menu.press(press)?;
            let kind = match action {
                Action::Changed => Action::Changed,
                Action::Adjusted(_, step) => Action::Adjusted((), step),
                Action::Chosen(_) => Action::Chosen(()),
                Action::Cancelled => Action::Cancelled,
            };
            self.click(pc, kind);
            Some(action)
        })
    }

    /// Types those of the last frame's presses that it `accepts`. Tells whether the name is finished.
    pub fn type_into(
        &self,
        pc: &mut Pc,
        name: &mut NameEntry,
        accepts: fn(&Press) -> bool,
    ) -> bool {
        pc.expect_text();
        for action in self.keys.presses().filter(accepts).filter_map(|press| name.press(press)) {
            if action != Action::Changed {
                return true;
            }
            self.click(pc, action);
        }
        false
    }

    /// Whether any of these keys has just been pressed.
    pub fn pressed(&self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| self.keys.pressed(key))
    }

    /// Whether any of these keys is down.
    pub fn held(&self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| self.keys.held(key))
    }

    /// Whether any key at all has just been pressed, or has repeated.
    pub fn touched(&self) -> bool {
        self.keys.presses().next().is_some()
    }

    /// Whether either Enter key has just been pressed.
    pub fn entered(&self) -> bool {
        self.pressed(&[Key::Enter, Key::KpEnter])
    }

    /// Whether Esc has just been pressed.
    pub fn escaped(&self) -> bool {
        self.keys.pressed(Key::Esc)
    }

    /// Whether Enter or Space has just been pressed.
    pub fn confirmed(&self) -> bool {
        self.keys.presses().any(Press::confirms)
    }

    /// Whether Enter, Space or Esc has just been pressed.
    pub fn dismissed(&self) -> bool {
        self.escaped() || self.confirmed()
    }
}
