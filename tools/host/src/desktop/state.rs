//! The desktop's parts, and who is using it.

use super::captures::{Captures, Place};
use super::gamepad::Gamepads;
use super::keys::HostKeys;
use super::menu::{Facts, Menu, Page};
use super::notice::Notice;
use super::sound::Sound;
use super::speller::Speller;
use crate::inspector::Inspector;
use crate::settings::{self, Settings};
use crate::slots::{Preview, Slot, Slots};
use crate::window::{Size, ViewOptions, Window};
use anyhow::Result;
use std::path::Path;
use vhw::Program;
use vhw::host::Input;
use vhw_runner::controls::Keyboard;
use vhw_runner::image::Image;

/// What is on show.
#[derive(Clone, Default)]
pub struct Tenant {
    pub place: Place,
    pub program: Option<Program>,
    /// Whether two people share the keyboard and the gamepads, a machine each.
    pub two_players: bool,
    /// Where it is saved, if it can be.
    pub slots: Option<Slots>,
    /// Keys of its own, and what they do, to list above the host's.
    pub own_keys: &'static [(&'static str, &'static str)],
    /// More programs whose controls can be set.
    pub others: Vec<Program>,
}

/// What the person has asked of the run since the last poll.
#[derive(Default)]
pub struct Wishes {
    /// Each with the only machine that gets it, if not all do.
    pub inputs: Vec<(Option<usize>, Input)>,
    pub keep_trace: bool,
    pub save: Option<Slot>,
    pub load: Option<Slot>,
    pub quit: bool,
}

pub struct Desktop {
    pub(super) window: Window,
    pub(super) sound: Sound,
    pub inspector: Option<Inspector>,
    pub(super) settings: Settings,
    pub(super) tenant: Tenant,
    /// The programs whose controls the menu offers.
    pub(super) games: Vec<Program>,
    /// `None` if the program is to have every key.
    pub(super) host_keys: Option<HostKeys>,
    pub(super) keyboard: Keyboard,
    pub(super) pads: Gamepads,
    /// Whether the last press was a pad's.
    pub(super) uses_pad: bool,
    /// While text is typed with a pad.
    pub(super) speller: Option<Speller>,
    pub(super) menu: Option<Menu>,
    /// The slots that were full when the menu was opened.
    pub(super) saved: Vec<(Slot, Preview)>,
    pub(super) mouse_buttons: u8,
    /// Whether a game that has been loaded waits for a key.
    pub(super) waits: bool,
    /// Whether the game stands still because the person is elsewhere.
    pub(super) away: bool,
    pub(super) notice: Notice,
    /// The last picture, while the window has it with something on top.
    pub(super) covered: Option<Image>,
    pub(super) captures: Captures,
}

impl Desktop {
    /// Opens a window that suits pictures of this size.
    pub fn open(
        title: &str,
        size: Size,
        options: ViewOptions,
        mute: bool,
        tenant: Tenant,
    ) -> Result<Desktop> {
        let (settings, fault) = settings::load();
        let mut window = Window::open(title, size, options.over(settings.picture))?;
        let mut desktop = Desktop {
            inspector: options.inspect.then(|| Inspector::open(&mut window)).transpose()?,
            window,
            sound: Sound::new(mute, settings.volume),
            settings,
            tenant: Tenant::default(),
            games: Vec::new(),
            host_keys: (!options.no_host_keys).then(HostKeys::default),
            keyboard: Keyboard::default(),
            pads: Gamepads::open(),
            uses_pad: false,
            speller: None,
            menu: None,
            saved: Vec::new(),
            mouse_buttons: 0,
            waits: false,
            away: false,
            notice: Notice::default(),
            covered: None,
            captures: Captures::default(),
        };
        desktop.admit(tenant);
        desktop.set_title(title);
        if let Some(fault) = fault {
            desktop.say(fault.rsplit(['/', '\\']).next().unwrap_or_default());
        }
        Ok(desktop)
    }

    /// Turns to another program.
    pub fn reuse(&mut self, title: &str, size: Size, tenant: Tenant) {
        self.admit(tenant);
        self.set_title(title);
        self.window.suit(size);
    }

    fn admit(&mut self, tenant: Tenant) {
        let programs = tenant.program.iter().chain(&tenant.others);
        self.games = programs.filter(|program| !program.controls.is_empty()).copied().collect();
        self.tenant = tenant;
        self.meet_new_machine();
    }

    fn meet_new_machine(&mut self) {
        self.keyboard = Keyboard::default();
        self.pads.reconnect();
    }

    /// Holds a game that has just been loaded until the player is ready.
    pub fn await_player(&mut self) {
        self.meet_new_machine();
        self.waits = true;
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// Whether the game is to stand still, unless someone else is waiting for it.
    pub fn holds(&self) -> bool {
        self.menu.is_some() || self.waits || self.away
    }

    pub fn set_title(&mut self, title: &str) {
        let hint = if self.host_keys.is_some() { " - F12 for the menu" } else { "" };
        self.window.set_title(&format!("{title}{hint}"));
    }

    pub fn play(&mut self, sound: &[[i16; 2]]) {
        self.sound.play(sound);
    }

    pub fn say(&mut self, notice: &str) {
        self.notice.say(notice);
    }

    /// Has `write` make a numbered file among the program's captures, in the background.
    pub fn capture(
        &mut self,
        extension: &'static str,
        write: impl FnOnce(&Path) -> Result<()> + Send + 'static,
    ) {
        self.captures.start(&self.tenant.place, extension, write);
    }

    pub fn open_menu(&mut self) {
        let slots = Slot::OWN.into_iter().chain([Slot::Last]);
        self.saved = slots
            .filter_map(|slot| Some((slot, self.tenant.slots.as_ref()?.preview(slot)?)))
            .collect();
        self.keyboard.release_all();
        self.menu =
            Some(Menu::new(if self.tenant.own_keys.is_empty() { Page::Main } else { Page::Help }));
    }

    pub(super) fn facts(&self) -> Facts<'_> {
        Facts {
            settings: &self.settings,
            view: self.window.view(),
            scale: self.window.scale(),
            mute: self.sound.mute,
            games: &self.games,
            two_players: self.tenant.two_players,
            saved: self.tenant.slots.as_ref().map(|_| &self.saved[..]),
            own_keys: self.tenant.own_keys,
        }
    }
}
