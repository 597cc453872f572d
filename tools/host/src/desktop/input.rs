//! Who gets each key, click and button: the host, the menu or a machine.

use super::gamepad::{Actions, MENU_KEY};
use super::keys::Action;
use super::menu::{Asking, Command, Menu};
use super::speller::{self, Spelt};
use super::state::{Desktop, Wishes};
use crate::inspector::Inspector;
use crate::window::{Activity, Mouse};
use anyhow::Result;
use vhw::Key;
use vhw::host::Input;
use vhw_runner::controls::{Bindings, Stroke};

impl Desktop {
    /// Call it between frames. `typing` is whether the program expects text, and `pauses` whether
    /// it can stand still while the person is away.
    pub fn poll(&mut self, typing: bool, pauses: bool) -> Result<Wishes> {
        let mut wishes = Wishes::default();
        let Activity { mut strokes, mouse } = self.window.poll();
        strokes.extend(self.inspector.iter_mut().flat_map(Inspector::poll));
        self.inspector.take_if(|inspector| !inspector.is_open());
        let is_inspecting = self.inspector.as_ref().is_some_and(Inspector::has_focus);
        self.away =
            pauses && self.settings.pause_when_away && self.window.is_left() && !is_inspecting;
        let actions = self.host_keys.as_mut().map(|keys| keys.take(&mut strokes));
        for stroke in strokes {
            self.uses_pad = false;
            self.take_stroke(stroke, typing, &mut wishes)?;
        }
        if let Some(mouse) = mouse {
            self.take_mouse(mouse, &mut wishes)?;
        }
        self.poll_pads(typing, &mut wishes)?;
        for action in actions.unwrap_or_default() {
            self.carry_out(Command::Act(action), &mut wishes)?;
        }
        wishes
            .inputs
            .extend(self.keyboard.next_frame().map(|it| (it.machine, Input::Key(it.key, it.down))));
        if let Some(notice) = self.captures.finished() {
            self.say(&notice);
        }
        self.refresh();
        Ok(wishes)
    }

    fn take_stroke(&mut self, stroke: Stroke, typing: bool, wishes: &mut Wishes) -> Result<()> {
        if self.menu.is_some() && stroke.down {
            return self.work_menu(stroke, wishes);
        }
        self.waits &= !stroke.down;
        let bindings = self.bindings();
        self.keyboard.feed(stroke, &bindings, typing);
        Ok(())
    }

    fn bindings(&self) -> Bindings {
        let (name, controls) =
            self.tenant.program.map_or(("", &[][..]), |it| (it.name, it.controls));
        match self.tenant.two_players {
            true => Bindings::shared(controls, |side, control| {
                self.settings.key(name, Some(side), control)
            }),
            false => Bindings::alone(controls, |control| self.settings.key(name, None, control)),
        }
    }

    fn work_menu(&mut self, stroke: Stroke, wishes: &mut Wishes) -> Result<()> {
        let Some(mut menu) = self.menu.take() else { return Ok(()) };
        let command = menu.press(stroke, &self.facts());
        self.menu = Some(menu);
        command.map_or(Ok(()), |command| self.carry_out(command, wishes))
    }

    fn take_mouse(&mut self, Mouse { at, buttons }: Mouse, wishes: &mut Wishes) -> Result<()> {
        let clicked = buttons & !std::mem::replace(&mut self.mouse_buttons, buttons);
        let Some(mut menu) = self.menu.take() else {
            self.waits &= clicked == 0;
            wishes.inputs.push((Some(0), Input::Mouse { x: at.0 as u16, y: at.1 as u16, buttons }));
            return Ok(());
        };
        let is_on_row = menu.point(Menu::line_at(at), &self.facts());
        let key = match clicked {
            1 if is_on_row && menu.is_on_less(at, &self.facts()) => Some(Key::Left),
            1 if is_on_row => Some(Key::Enter),
            2 => Some(Key::Esc),
            _ => None,
        };
        self.menu = Some(menu);
        key.map_or(Ok(()), |key| self.work_menu(Stroke::plain(key, true), wishes))
    }

    fn pad_keys(&self, typing: bool) -> Actions {
        match (&self.menu, &self.tenant.program) {
            (Some(menu), _) => menu.pad_keys(),
            _ if typing => speller::PAD_KEYS,
            (_, program) => {
                program.as_ref().map(|it| self.settings.pad_keys(it)).unwrap_or_default()
            }
        }
    }

    fn poll_pads(&mut self, typing: bool, wishes: &mut Wishes) -> Result<()> {
        let typing =
            self.menu.as_ref().map_or(typing, |menu| matches!(menu.asking, Some(Asking::Name(_))));
        let players = if self.tenant.two_players { 2 } else { 1 };
        for (pad, input) in self.pads.poll(self.pad_keys(typing)) {
            let Input::Key(key, true) = input else {
                let is_stick = !matches!(input, Input::Key(..));
                wishes.inputs.extend(
                    (!is_stick || !typing && self.menu.is_none())
                        .then_some((Some(pad % players), input)),
                );
                continue;
            };
            self.uses_pad = true;
            self.waits = false;
            let spelt =
                if typing { self.speller.get_or_insert_default().press(key) } else { Spelt::Other };
            match (spelt, self.menu.is_some()) {
                _ if key == MENU_KEY => self.carry_out(Command::Act(Action::Menu), wishes)?,
                (Spelt::Moved, _) => {}
                (Spelt::Character(it), true) => {
                    self.work_menu(Stroke { place: key, character: Some(it), down: true }, wishes)?
                }
                (Spelt::Character(it), false) => self.keyboard.type_character(it),
                (Spelt::Other, true) => self.work_menu(Stroke::plain(key, true), wishes)?,
                (Spelt::Other, false) => wishes.inputs.push((Some(pad % players), input)),
            }
        }
        self.speller = (typing && self.uses_pad).then(|| self.speller.take().unwrap_or_default());
        Ok(())
    }
}
