//! The configuration screen.

use vhw::{Key, Pc};
use vhw_drivers::joystick;
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_shell::settings::{Settings, louder};
use vhw_shell::{Ink, Lettering};

use super::media::{Console, notice};
use crate::draw::panels::{self, MIDDLE};
use crate::files::config::Config;
use crate::sound::Effect;

/// These keep their jobs, and so do the host's keys, which never reach the game.
const RESERVED: [Key; 7] = [Key::Esc, Key::P, Key::Pause, Key::F2, Key::F3, Key::Left, Key::Right];

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Music,
    Effects,
    Joystick,
    Jump,
    Shoot,
    Done,
}

pub fn key_name(key: Key) -> String {
    key.name().to_ascii_uppercase()
}

fn label(config: &Config, setting: Setting) -> String {
    let volume = |percent: u8| if percent == 0 { "off".into() } else { format!("{percent}%") };
    match setting {
        Setting::Music => format!("Music: {}", volume(config.music)),
        Setting::Effects => format!("Effects: {}", volume(config.effects)),
        Setting::Joystick => format!("Joystick: {}", if config.joystick { "on" } else { "off" }),
        Setting::Jump => format!("Extra jump key: {}", key_name(config.jump)),
        Setting::Shoot => format!("Extra shoot key: {}", key_name(config.shoot)),
        Setting::Done => "Done".into(),
    }
}

fn stick_report(pc: &mut Pc) -> String {
    let Some(stick) = joystick::read(pc) else { return "No joystick is plugged in.".into() };
    let way = ["left", "centred", "right"][(stick.x + 1) as usize];
    let jobs = [(stick.buttons[0], ", jumping"), (stick.buttons[1], ", shooting")];
    let jobs: String = jobs.iter().filter(|job| job.0).map(|job| job.1).collect();
    format!("The joystick is {way}{jobs}.")
}

fn show(pc: &mut Pc, console: &mut Console, menu: &Menu<Setting>, hint: &str) {
    console.show(pc, |pen| {
        panels::menu(pen, menu, (MIDDLE, 54));
        pen.paragraph(Ink::Accent, hint, Rect::new(40, 140, 240, 44));
    });
}

pub fn configure(pc: &mut Pc, console: &mut Console) {
    use Setting::*;
    let before = console.config;
    let mut menu =
        Menu::new([Music, Effects, Joystick, Jump, Shoot, Done].map(|s| (s, label(&before, s))));
    menu.press(Key::End.into());
    notice(pc, console, (Ink::Gold, "Configure"));
    loop {
        let hint = match menu.current() {
            Some(Music | Effects) => "Left and Right change the volume.".into(),
            Some(Joystick) => format!("Button 1 jumps and button 2 shoots.\n{}", stick_report(pc)),
            Some(Jump | Shoot) => "Press Enter, and then the key.".into(),
            _ => "Up and Down choose a setting.".into(),
        };
        show(pc, console, &menu, &hint);
        let (setting, step) = match console.work(pc, &mut menu) {
            Some(Action::Cancelled | Action::Chosen(Done)) => break,
            Some(Action::Adjusted(setting, step)) => (setting, step),
            Some(Action::Chosen(setting)) => (setting, 0),
            _ => continue,
        };
        let turned = |percent: u8| match step {
            0 if percent == 0 => 100,
            0 => 0,
            _ => louder(percent, step),
        };
        let mut config = console.config;
        match setting {
            Music => config.music = turned(config.music),
            Effects => config.effects = turned(config.effects),
            Joystick => config.joystick ^= true,
            Jump if step == 0 => {
                config.jump = ask_key(pc, console, &menu, config.shoot).unwrap_or(config.jump)
            }
            Shoot if step == 0 => {
                config.shoot = ask_key(pc, console, &menu, config.jump).unwrap_or(config.shoot)
            }
            _ => {}
        }
        console.config = config;
        console.sound.configure(pc, &config);
        console.sound.play(pc, Effect::Coin);
        menu.relabel(label(&config, setting));
    }
    if console.config != before
        && let Err(failure) = console.config.save_changes(pc, &before)
    {
        let message = format!("The settings last only until you quit. {}.", failure.message);
        pc.warn(&message);
        console.complain(pc, "Not saved", &message);
    }
}

/// The next key pressed that has no other job, unless it is Esc.
fn ask_key(pc: &mut Pc, console: &mut Console, menu: &Menu<Setting>, taken: Key) -> Option<Key> {
    let mut hint = "Press the key now, or Esc.";
    loop {
        show(pc, console, menu, hint);
        match console.keys.presses().find(|press| !press.repeat).map(|press| press.key) {
            Some(Key::Esc) => return None,
            Some(key) if key == taken || RESERVED.contains(&key) => {
                hint = "That key has a job already. Press another, or Esc.";
            }
            Some(key) => return Some(key),
            None => {}
        }
    }
}
