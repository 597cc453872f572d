//! What the host's keys and the menu do.

use super::keys::Action;
use super::menu::Command;
use super::notice::gauge;
use super::state::{Desktop, Wishes};
use crate::console;
use crate::inspector::Inspector;
use crate::picture::png;
use crate::settings::{self, LOUDEST, Settings};
use crate::slots::Slot;
use crate::window::{Aspect, View};
use anyhow::Result;

impl Desktop {
    pub(super) fn carry_out(&mut self, command: Command, wishes: &mut Wishes) -> Result<()> {
        if matches!(command, Command::Close | Command::Quit | Command::Save(_) | Command::Load(_)) {
            self.menu = None;
        }
        match command {
            Command::Close => {}
            Command::Quit => wishes.quit = true,
            Command::Act(action) => return self.act(action, wishes),
            Command::Save(slot) => wishes.save = Some(slot),
            Command::Load(slot) => wishes.load = Some(slot),
            Command::Name(name) => self.remember(|settings| settings.name.clone_from(&name)),
            Command::BindKey(game, control, side, key) => {
                let game = self.games[game];
                self.remember(|settings| {
                    settings.set_key(game.name, side, &game.controls[control], key)
                });
            }
            Command::BindButton(game, control, button) => {
                let game = self.games[game];
                self.remember(|settings| {
                    settings.set_button(game.name, &game.controls[control], button)
                });
            }
            Command::Unbind(game) => {
                let name = self.games[game].name;
                self.remember(|settings| settings.forget_controls(name));
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Action, wishes: &mut Wishes) -> Result<()> {
        let view = self.window.view();
        match action {
            Action::Screenshot => {
                let picture = self.picture().clone();
                self.capture("png", move |path| Ok(std::fs::write(path, png(&picture)?)?));
            }
            Action::KeepTrace => wishes.keep_trace = true,
            Action::QuickSave => return self.carry_out(Command::Save(Slot::Quick), wishes),
            Action::QuickLoad => return self.carry_out(Command::Load(Slot::Quick), wishes),
            Action::Quieter | Action::Louder => {
                let step = if action == Action::Louder { 1 } else { -1 };
                let volume = self.sound.volume.saturating_add_signed(step).min(LOUDEST);
                self.sound.volume = volume;
                self.sound.mute = false;
                self.say(&format!("Volume {}", gauge(volume.into(), LOUDEST.into())));
                self.remember(|settings| settings.volume = volume);
            }
            Action::Mute => {
                self.sound.mute = !self.sound.mute;
                self.say(if self.sound.mute { "Sound off" } else { "Sound on" });
            }
            Action::Smaller | Action::Larger => {
                let width = self.window.next_width(action == Action::Larger).try_into().ok();
                self.change_view(|it| *it = View { width, scale: None, full_screen: false, ..*it });
                self.window.fit_picture();
            }
            Action::Aspect => {
                let aspect =
                    if view.aspect == Aspect::Square { Aspect::Monitor } else { Aspect::Square };
                self.change_view(|it| it.aspect = aspect);
                self.window.fit_picture();
            }
            Action::FullScreen => self.change_view(|it| it.full_screen = !view.full_screen),
            Action::LargestFit => self.change_view(|it| it.largest_fit = !view.largest_fit),
            Action::Scanlines => self.change_view(|it| it.scanlines = !view.scanlines),
            Action::PauseWhenAway => {
                let pauses = !self.settings.pause_when_away;
                self.remember(|settings| settings.pause_when_away = pauses);
            }
            Action::Menu if self.menu.is_some() => self.menu = None,
            Action::Menu => self.open_menu(),
            Action::Inspector if self.inspector.is_some() => self.inspector = None,
            Action::Inspector => self.inspector = Some(Inspector::open(&mut self.window)?),
        }
        Ok(())
    }

    /// Flags may have made the window's view another than the settings', and stay out of those.
    fn change_view(&mut self, change: impl Fn(&mut View)) {
        let mut view = self.window.view();
        change(&mut view);
        self.window.set_view(view);
        self.remember(|settings| change(&mut settings.picture));
    }

    fn remember(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        if let Err(error) = settings::update(change) {
            console::warn(format_args!("the setting is not saved: {error:#}"));
            self.say("Not saved: see the terminal");
        }
    }
}
