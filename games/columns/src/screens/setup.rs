//! The sound setup.

use vhw::Pc;
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_shell::settings::{Settings, cycled, louder};
use vhw_shell::{Ink, Lettering};

use super::media::{Console, menus, report_unsaved};
use crate::config::{CARDS, Config};
use crate::draw::MIDDLE;

const PANEL: Rect = Rect::new(140, 110, 360, 270);

#[derive(Clone, Copy)]
enum Item {
    Card,
    Music,
    Effects,
    Save,
}

fn label(item: Item, config: &Config) -> String {
    match item {
        Item::Card => CARDS[config.card].2.into(),
        Item::Music => format!("Music {}%", config.music),
        Item::Effects => format!("Effects {}%", config.effects),
        Item::Save => "Save".into(),
    }
}

fn adjust(item: Item, by: i32, config: &mut Config) {
    match item {
        Item::Card => config.card = cycled(&[0, 1, 2], config.card, by),
        Item::Music => config.music = louder(config.music, by),
        Item::Effects => config.effects = louder(config.effects, by),
        Item::Save => {}
    }
}

/// Changes are heard at once. Enter saves them, and Esc undoes them.
pub fn setup(pc: &mut Pc, console: &mut Console) {
    let mut config = console.config.clone();
    let items = [Item::Card, Item::Music, Item::Effects, Item::Save];
    let mut menu = Menu::new(items.map(|item| (item, label(item, &config))));
    loop {
        menus(pc, console);
        let action = console.ask(pc, &mut menu, |pen, menu| {
            pen.panel(PANEL);
            pen.heading(Ink::Accent, "Sound setup", (MIDDLE, PANEL.y + 20));
            pen.menu(menu, PANEL, PANEL.y + 66, 36);
            pen.caption(Ink::Plain, "Left and Right: change", (MIDDLE, PANEL.bottom() - 50));
            pen.caption(Ink::Accent, "Enter: save     Esc: cancel", (MIDDLE, PANEL.bottom() - 30));
        });
        match action {
            Action::Adjusted(item, by) => {
                adjust(item, by, &mut config);
                menu.relabel(label(item, &config));
                console.sound.configure(pc, &config);
            }
            Action::Chosen(_) => {
                let saved = config.save_changes(pc, &console.config);
                console.config = config;
                return report_unsaved(pc, console, saved);
            }
            _ => return console.media.sound.configure(pc, &console.media.config),
        }
    }
}
