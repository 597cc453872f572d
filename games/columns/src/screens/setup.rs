//! The sound setup.

use vhw::Pc;
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;

use super::Console;
use crate::config::{CARDS, Config};
use crate::draw::{Ink, MIDDLE};

const PANEL: Rect = Rect::new(140, 110, 360, 270);
const VOLUME_STEP: i32 = 10;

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
    let louder = |percent: u8| (i32::from(percent) + by * VOLUME_STEP).clamp(0, 100) as u8;
    match item {
        Item::Card => {
            config.card = (config.card as i32 + by).rem_euclid(CARDS.len() as i32) as usize
        }
        Item::Music => config.music = louder(config.music),
        Item::Effects => config.effects = louder(config.effects),
        Item::Save => {}
    }
}

/// Changes are heard at once. Enter saves them, and Esc undoes them.
pub fn setup(pc: &mut Pc, console: &mut Console) {
    let mut config = console.config.clone();
    let items = [Item::Card, Item::Music, Item::Effects, Item::Save];
    let mut menu = Menu::new(items.map(|item| (item, label(item, &config))));
    loop {
        console.menus(pc);
        console.show(pc, |pen| {
            pen.panel(PANEL);
            pen.heading(Ink::Sky, "Sound setup", (MIDDLE, PANEL.y + 20));
            pen.menu(&menu, PANEL, PANEL.y + 66, 36);
            pen.caption(Ink::Silver, "Left and Right: change", (MIDDLE, PANEL.bottom() - 50));
            pen.caption(Ink::Sky, "Enter: save     Esc: cancel", (MIDDLE, PANEL.bottom() - 30));
        });
        match console.work(pc, &mut menu) {
            Some(Action::Adjusted(item, by)) => {
                adjust(item, by, &mut config);
                menu.relabel(label(item, &config));
                console.sound.configure(pc, &config);
            }
            Some(Action::Chosen(_)) => {
                console.config = config.clone();
                return console.remember(pc, |saved| {
                    *saved = Config { skin: std::mem::take(&mut saved.skin), ..config }
                });
            }
            Some(Action::Cancelled) => return console.sound.configure(pc, &console.config),
            _ => {}
        }
    }
}
