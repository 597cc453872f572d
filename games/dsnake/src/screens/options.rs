//! The volumes and the keys.

use vhw::{Key, Pc};
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;
use vhw_shell::settings::louder;
use vhw_shell::{Ink, Lettering};

use super::media::{Console, set};
use crate::draw::Pen;
use crate::files::config::Config;
use crate::files::keys::{Bindings, CONTROLS, is_bindable, label};
use crate::sound::Cue;

/// The middles of the columns of first and second keys.
const SLOTS: [i32; 2] = [370, 500];

#[derive(Clone, Copy)]
enum Row {
    Music,
    Effects,
    Control(usize),
    Defaults,
    Back,
}

struct Options {
    menu: Menu<Row>,
    rows: Vec<Row>,
    slot: usize,
    /// The control that is waiting for its new key.
    waiting: Option<usize>,
    /// What the last key took from another control.
    warning: Option<String>,
}

fn slider(pen: &mut Pen, y: i32, volume: u8) {
    for notch in 0..10 {
        let color = [110 + 14 * notch, 230, 70, if notch * 10 < volume { 255 } else { 40 }];
        let (x, height) = (316 + 20 * i32::from(notch), 6 + i32::from(notch));
        pen.fill(Rect::new(x, y + 14 - height, 16, height), color);
    }
    pen.small(Ink::Plain, &volume.to_string(), (556, y), Align::Right);
}

impl Options {
    fn draw(&self, pen: &mut Pen, config: &Config) {
        let advice = match (self.waiting, self.menu.current()) {
            (Some(_), _) => "Press the new key     Backspace: none     Esc: keep the old one",
            (_, Some(Row::Music | Row::Effects)) => "Left and right: volume     Esc: menu",
            (_, Some(Row::Control(_))) => "Enter: change     Left and right: first or second key",
            _ => "Enter: choose     Esc: menu",
        };
        let warning = self.warning.clone().or(config.bindings.losses().into_iter().next());
        pen.page("Options", advice);
        pen.note(Ink::Red, &warning.unwrap_or_default(), 426);
        for (&row, (y, title, is_current)) in self.rows.iter().zip(self.menu.rows(66, 24)) {
            let ink = if is_current { Ink::Gold } else { Ink::Plain };
            if is_current {
                pen.highlight(Rect::new(60, y - 5, 520, 23));
            }
            pen.small(ink, title, (80, y), Align::Left);
            match row {
                Row::Music => slider(pen, y, config.music),
                Row::Effects => slider(pen, y, config.effects),
                Row::Control(control) => {
                    self.keys(pen, y, config.bindings.keys(control), is_current)
                }
                Row::Defaults | Row::Back => {}
            }
        }
    }

    fn keys(&self, pen: &mut Pen, y: i32, keys: [Option<Key>; 2], is_current: bool) {
        for (slot, (x, key)) in SLOTS.into_iter().zip(keys).enumerate() {
            let is_chosen = is_current && slot == self.slot;
            let name = key.map_or("-".into(), label);
            let (ink, name) = match self.waiting {
                Some(_) if is_chosen => (Ink::Red, if pen.frame % 30 < 18 { "?" } else { "" }),
                _ => (if is_chosen { Ink::Gold } else { Ink::Accent }, &*name),
            };
            let cap = if is_chosen { [0, 0, 0, 220] } else { [120, 200, 140, 30] };
            pen.fill(Rect::new(x - 56, y - 3, 112, 19), cap);
            pen.caption(ink, name, (x, y));
        }
    }

    fn take_key(&mut self, pc: &mut Pc, console: &mut Console, control: usize) {
        let Some(press) = console.keys.presses().find(|press| !press.repeat) else { return };
        let key = match press.key {
            Key::Esc => return self.waiting = None,
            Key::Backspace => None,
            key if is_bindable(key) => Some(key),
            _ => return console.sound.cue(pc, Cue::Refuse),
        };
        let loser =
            key.and_then(|key| console.config.bindings.owner(key)).filter(|&it| it != control);
        set(pc, console, |config| config.bindings.bind(control, self.slot, key));
        self.warning = loser.map(|loser| CONTROLS[loser]).map(|loser| {
            let now = console.config.bindings.describe(loser.command);
            format!("That key was for \"{}\", which now has {now}", loser.title)
        });
        console.sound.cue(pc, if loser.is_some() { Cue::Refuse } else { Cue::Choose });
        self.waiting = None;
    }
}

pub fn show(pc: &mut Pc, console: &mut Console) {
    let mut rows = vec![(Row::Music, "Music"), (Row::Effects, "Effects")];
    rows.extend(
        CONTROLS.iter().enumerate().map(|(index, control)| (Row::Control(index), control.title)),
    );
    rows.extend([(Row::Defaults, "Default keys"), (Row::Back, "Back")]);
    let (menu, rows) = (Menu::new(rows.clone()), rows.iter().map(|row| row.0).collect());
    let mut options = Options { menu, rows, slot: 0, waiting: None, warning: None };
    loop {
        let config = console.config.clone();
        console.show(pc, |pen| options.draw(pen, &config));
        if let Some(control) = options.waiting {
            options.take_key(pc, console, control);
            continue;
        }
        match console.work(pc, &mut options.menu) {
            Some(Action::Adjusted(Row::Music, step)) => {
                set(pc, console, |new| new.music = louder(config.music, step))
            }
            Some(Action::Adjusted(Row::Effects, step)) => {
                set(pc, console, |new| new.effects = louder(config.effects, step));
                console.sound.cue(pc, Cue::Munch);
            }
            Some(Action::Adjusted(Row::Control(_), step)) => options.slot = usize::from(step > 0),
            Some(Action::Chosen(Row::Control(control))) => options.waiting = Some(control),
            Some(Action::Chosen(Row::Defaults)) => {
                options.warning = None;
                set(pc, console, |new| new.bindings = Bindings::default())
            }
            Some(Action::Chosen(Row::Back) | Action::Cancelled) => return,
            _ => {}
        }
    }
}
