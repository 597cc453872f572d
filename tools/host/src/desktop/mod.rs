//! What a person sits at: the window, the loudspeaker, gamepads, the inspector, and the host keys
//! that work them. It can outlive a run, so the launcher and its games share one.

mod captures;
mod gamepad;
mod keys;
mod overlay;
pub mod two_players;

pub use captures::Place;

use crate::audio::Speaker;
use crate::inspector::Inspector;
use crate::picture::png;
use crate::window::{Aspect, ViewOptions, Window};
use anyhow::Result;
use captures::Captures;
use gamepad::Gamepads;
use keys::{Action, HostKeys};
use overlay::Overlay;
use std::path::Path;
use vhw::Key;
use vhw::host::Input;
use vhw_runner::image::Image;

/// The gain at each setting of the volume, in 256ths: 3 dB a step.
const GAINS: [i32; 11] = [0, 11, 16, 23, 32, 45, 64, 91, 128, 181, 256];

/// What the person has done since the last poll.
#[derive(Default)]
pub struct Wishes {
    /// From the keyboard and the mouse.
    pub inputs: Vec<Input>,
    /// From the gamepads, each with its pad's number.
    pub pads: Vec<(usize, Input)>,
    pub keep_trace: bool,
}

pub struct Desktop {
    window: Window,
    overlay: Overlay,
    /// The last picture, while the window has it with the overlay on top.
    covered: Option<Image>,
    /// `None` if the program is to have every key.
    keys: Option<HostKeys>,
    pads: Gamepads,
    speaker: Option<Speaker>,
    mute: bool,
    volume: usize,
    pub inspector: Option<Inspector>,
    place: Place,
    captures: Captures,
}

impl Desktop {
    /// Opens a window that suits pictures of this size.
    pub fn open(
        title: &str,
        size: (usize, usize),
        view: ViewOptions,
        mute: bool,
        place: Place,
    ) -> Result<Desktop> {
        let mut window = Window::open(title, size, view)?;
        let inspector = view.inspect.then(|| Inspector::open(&mut window)).transpose()?;
        let mut desktop = Desktop {
            window,
            overlay: Overlay::default(),
            covered: None,
            keys: (!view.no_host_keys).then(HostKeys::default),
            pads: Gamepads::open(),
            speaker: None,
            mute,
            volume: GAINS.len() - 1,
            inspector,
            place,
            captures: Captures::default(),
        };
        desktop.set_title(title);
        Ok(desktop)
    }

    /// Turns to another program.
    pub fn reuse(&mut self, title: &str, size: (usize, usize), place: Place) -> Result<()> {
        self.place = place;
        self.pads.reconnect();
        self.set_title(title);
        self.window.suit(size)
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// Whether the help is in the way of the game.
    pub fn shows_help(&self) -> bool {
        self.overlay.help
    }

    pub fn set_title(&mut self, title: &str) {
        let hint = if self.keys.is_some() { " - F12 for help" } else { "" };
        self.window.set_title(&format!("{title}{hint}"));
    }

    pub fn show(&mut self, picture: &Image) {
        self.covered = self.overlay.is_up().then(|| picture.clone());
        if let Some(mut overlaid) = self.covered.clone() {
            self.overlay.draw(&mut overlaid);
            self.window.show(&overlaid);
        } else {
            self.window.show(picture);
        }
    }

    /// The last picture, without the overlay.
    fn picture(&self) -> Image {
        self.covered.as_ref().unwrap_or(self.window.picture()).clone()
    }

    /// The audio device is opened when there is first something to play.
    pub fn play(&mut self, sound: &[[i16; 2]]) {
        if !self.mute && self.speaker.is_none() {
            self.speaker = Some(Speaker::open());
        }
        let gain = if self.mute { 0 } else { GAINS[self.volume] };
        let scaled =
            sound.iter().map(|sample| sample.map(|side| (i32::from(side) * gain / 256) as i16));
        self.speaker.iter_mut().for_each(|speaker| speaker.play(scaled.clone()));
    }

    /// Call it once a frame. `pad_keys` are the keys that a gamepad's buttons press.
    pub fn poll(&mut self, pad_keys: &[Key]) -> Result<Wishes> {
        let mut wishes = Wishes {
            inputs: self.window.poll(),
            pads: self.pads.poll(pad_keys),
            keep_trace: false,
        };
        wishes.inputs.extend(self.inspector.iter_mut().flat_map(Inspector::poll));
        self.inspector.take_if(|inspector| !inspector.is_open());
        let actions = self.keys.as_mut().map(|keys| keys.take(&mut wishes.inputs));
        if self.overlay.help {
            // Any other key only closes the help.
            let pressed = wishes.inputs.extract_if(.., |input| {
                matches!(input, Input::Key(key, true) if ![Key::LeftShift, Key::RightShift].contains(key))
            });
            self.overlay.help = pressed.count() == 0;
        }
        for action in actions.unwrap_or_default() {
            wishes.keep_trace |= action == Action::KeepTrace;
            self.act(action)?;
        }
        self.captures.finished().into_iter().for_each(|notice| self.overlay.say(notice));
        if self.covered.is_some() || self.overlay.is_up() {
            self.show(&self.picture());
        }
        Ok(wishes)
    }

    /// Lists the keys of whatever is on show in the help, above the host's.
    pub fn describe_keys(&mut self, keys: &'static [(&'static str, &'static str)]) {
        self.overlay.own_keys = keys;
    }

    pub fn say(&mut self, notice: &str) {
        self.overlay.say(notice);
    }

    /// Has `write` make a numbered file among the program's captures, in the background.
    pub fn capture(
        &mut self,
        extension: &'static str,
        write: impl FnOnce(&Path) -> Result<()> + Send + 'static,
    ) {
        self.captures.start(&self.place, extension, write);
    }

    fn act(&mut self, action: Action) -> Result<()> {
        let mut view = self.window.view();
        match action {
            Action::Screenshot => {
                let picture = self.picture();
                self.capture("png", move |path| Ok(std::fs::write(path, png(&picture)?)?));
            }
            Action::Quieter | Action::Louder => {
                let step = if action == Action::Louder { 1 } else { -1 };
                self.volume = self.volume.saturating_add_signed(step).min(GAINS.len() - 1);
                self.mute = false;
                let rest = GAINS.len() - 1 - self.volume;
                self.overlay.say(format!("Volume {}{}", "■".repeat(self.volume), "·".repeat(rest)));
            }
            Action::Mute => {
                self.mute = !self.mute;
                self.overlay.say(if self.mute { "Sound off" } else { "Sound on" });
            }
            Action::Scale => (view.scale, view.full) = (Some(self.window.next_scale()), false),
            Action::Aspect if view.aspect == Aspect::Square => view.aspect = Aspect::Monitor,
            Action::Aspect => view.aspect = Aspect::Square,
            Action::FullSize => view.full = !view.full,
            Action::Scanlines => view.scanlines = !view.scanlines,
            Action::Help => self.overlay.help = !self.overlay.help,
            Action::Inspector if self.inspector.is_some() => self.inspector = None,
            Action::Inspector => self.inspector = Some(Inspector::open(&mut self.window)?),
            Action::KeepTrace => {}
        }
        self.window.set_view(view)
    }
}
