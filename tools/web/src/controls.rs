//! Which machine gets each key, click and button.

use crate::page::{self, Event};
use std::collections::BTreeMap;
use vhw::host::Input;
use vhw::{Key, Program};
use vhw_runner::controls::{Actions, Bindings, Keyboard, Pad, PadState, Stroke};
use vhw_runner::run::Run;

pub struct Controls {
    machines: usize,
    keyboard: Keyboard,
    bindings: Bindings,
    pads: BTreeMap<usize, Pad>,
    pad_keys: Actions,
    /// Whether the player has pressed anything.
    pub is_played: bool,
}

impl Controls {
    pub fn new(program: &Program, machines: usize) -> Controls {
        Controls {
            machines,
            keyboard: Keyboard::new(page::latin),
            bindings: match machines {
                1 => Bindings::alone(program.controls, |_| None),
                _ => Bindings::shared(program.controls, |_, _| None),
            },
            pads: BTreeMap::new(),
            pad_keys: std::array::from_fn(|button| program.pad_keys.get(button).copied()),
            is_played: false,
        }
    }

    pub fn take(&mut self, event: Event, run: &mut Run) {
        match event {
            Event::Stroke { place, character, down } => {
                let Some(place) = Key::from_name(&place) else { return };
                let typing = run.outputs().any(|output| output.expects_text());
                self.keyboard.feed(Stroke { place, character, down }, &self.bindings, typing);
            }
            Event::Text { text } => text.chars().for_each(|it| self.keyboard.type_character(it)),
            Event::ReleaseKeys => self.keyboard.release_all(),
            Event::Mouse { x, y, buttons } => self.give(run, 0, Input::Mouse { x, y, buttons }),
            Event::Pad { number, axes, buttons } => {
                let pad = self.pads.entry(number).or_default();
                for input in pad.update(PadState { axes, buttons }, self.pad_keys) {
                    self.give(run, number % self.machines, input);
                }
            }
            _ => {}
        }
    }

    /// Gives the machines the keys for their next frame.
    pub fn press_keys(&mut self, run: &mut Run) {
        for change in Vec::from_iter(self.keyboard.next_frame()) {
            for machine in change.machine.map_or(0..self.machines, |only| only..only + 1) {
                self.give(run, machine, Input::Key(change.key, change.down));
            }
        }
    }

    fn give(&mut self, run: &mut Run, machine: usize, input: Input) {
        self.is_played |= matches!(input, Input::Key(_, true) | Input::Mouse { buttons: 1.., .. });
        run.give(machine, 0, input);
    }
}
