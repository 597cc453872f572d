//! The screen, the keyboard, the sound and the skin, as every screen uses them.

use vhw::{Failure, Key, Pc, Rng};
use vhw_drivers::keyboard::{Keyboard, Keys};
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_drivers::snapshot;
use vhw_drivers::vesa::{Sprite, Stage, Wipe};

use crate::config::Config;
use crate::draw::{Art, DEPTH, Ink, Kit, MIDDLE, Pen};
use crate::options::Options;
use crate::rules::{Controls, SECOND};
use crate::skin::Skin;
use crate::sound::{Cue, Sound};

pub struct Console {
    stage: Stage,
    keyboard: Keyboard,
    wipe: Option<Wipe>,
    shows_title: bool,
    /// A line at the foot of the screen, and the frame at which it goes.
    toast: (String, u32),
    frame: u32,
    pub art: Art,
    pub skin: Skin,
    pub config: Config,
    pub sound: Sound,
    pub rng: Rng,
    /// The keys, as of the last frame.
    pub keys: Keys,
    /// While it is set, S is only a letter.
    pub typing: bool,
}

impl Console {
    pub fn open(pc: &mut Pc, options: &Options) -> Result<Console, Failure> {
        let mut troubles = Vec::new();
        let config = Config::load(pc).unwrap_or_else(|error| {
            troubles.push(format!("{}.", error.message));
            Config::default()
        });
        let name = options.skin.as_ref().unwrap_or(&config.skin);
        let (skin, trouble) = skin_or_default(pc, name)?;
        troubles.extend(trouble);
        let (art, mut sound) = (Art::load(pc, &skin)?, Sound::new(pc, options.quiet));
        let (keyboard, mut stage) = (Keyboard::install(pc), Stage::new(pc, DEPTH)?);
        stage.set_scenery(pc, &art.title);
        sound.configure(pc, &config);
        let mut console = Console {
            stage,
            keyboard,
            wipe: None,
            shows_title: true,
            toast: (String::new(), 0),
            frame: 0,
            art,
            skin,
            config,
            sound,
            rng: Rng::new(pc.seed()),
            keys: Keys::default(),
            typing: false,
        };
        troubles.iter().for_each(|trouble| console.complain(pc, trouble));
        Ok(console)
    }

    pub fn close(mut self, pc: &mut Pc) {
        self.sound.close(pc);
        self.keyboard.remove(pc);
        pc.set_mode(0x03);
    }

    /// Puts on a skin and remembers it. One that cannot be used is reported, and the default worn.
    pub fn wear(&mut self, pc: &mut Pc, name: &str) {
        match skin_or_default(pc, name) {
            Ok((skin, trouble)) => {
                (self.art.kit, self.skin) = (Kit::new(&skin), skin);
                trouble.inspect(|trouble| self.complain(pc, trouble));
                let name = self.skin.name().to_owned();
                self.remember(pc, |config| config.skin = name);
            }
            Err(failure) => self.complain(pc, &failure.message),
        }
    }

    /// Changes the setup file.
    pub fn remember(&mut self, pc: &mut Pc, change: impl FnOnce(&mut Config)) {
        if let Err(failure) = Config::update(pc, change) {
            self.complain(pc, &format!("The choice was not saved. {}.", failure.message));
        }
    }

    /// Brings in a backdrop over the next frames.
    pub fn backdrop(&mut self, picture: Sprite) {
        (self.wipe, self.shows_title) = (Some(Wipe::new(picture)), false);
    }

    /// Goes back to the menus' backdrop and music, if they have been left.
    pub fn menus(&mut self, pc: &mut Pc) {
        self.sound.menus(pc);
        if !self.shows_title {
            self.backdrop(self.art.title.clone());
            self.shows_title = true;
            (0..Wipe::FRAMES).for_each(|_| self.show(pc, |_| {}));
        }
    }

    /// Shows a frame, and reads the keys for the next.
    #[track_caller]
    pub fn show(&mut self, pc: &mut Pc, draw: impl Fn(&mut Pen)) {
        let shoots = self.keys.pressed(Key::S) && !self.typing;
        self.wipe = self.wipe.take().and_then(|wipe| wipe.advance(pc, &mut self.stage));
        self.stage.show(pc, |pc, cast| {
            let mut pen = Pen { pc, cast, art: &self.art, frame: self.frame };
            draw(&mut pen);
            if self.frame < self.toast.1 && !shoots {
                pen.fill(Rect::new(0, 462, 640, 18), [0, 0, 0, 200]);
                pen.caption(Ink::Gold, &self.toast.0, (MIDDLE, 464));
            }
        });
        self.frame = self.frame.wrapping_add(1);
        if shoots {
            let picture = self.stage.screenshot(pc);
            let news = match snapshot::save(pc, "BMP", &picture.to_bmp()) {
                Ok(name) => format!("Saved {name}"),
                Err(failure) => {
                    pc.warn(format_args!("the screenshot was not saved: {}", failure.message));
                    "The screenshot could not be saved".into()
                }
            };
            self.toast = (news, self.frame.saturating_add(2 * SECOND));
        }
        self.keys = self.keyboard.poll(pc);
    }

    /// Prints a message, and shows it until the player has read it.
    pub fn complain(&mut self, pc: &mut Pc, message: &str) {
        pc.warn(message);
        loop {
            self.show(pc, |pen| {
                pen.panel(Rect::new(70, 120, 500, 240));
                pen.heading(Ink::Gold, "Something is wrong", (MIDDLE, 140));
                pen.prose(message, Rect::new(96, 178, 448, 140));
                pen.caption(Ink::Sky, "Press Enter to go on", (MIDDLE, 330));
            });
            if self.dismissed() {
                return;
            }
        }
    }

    /// What the player's hands are doing.
    pub fn controls(&self) -> Controls {
        let held = |keys: [Key; 2]| keys.into_iter().any(|key| self.keys.held(key));
        Controls {
            left: held([Key::Left, Key::Kp4]),
            right: held([Key::Right, Key::Kp6]),
            down: held([Key::Down, Key::Kp2]),
            rotate: self.pressed(&[Key::Up, Key::Kp8, Key::Space]),
        }
    }

    /// Whether any of these keys has just been pressed.
    pub fn pressed(&self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| self.keys.pressed(key))
    }

    /// Whether Enter, Space or Esc has just been pressed.
    pub fn dismissed(&self) -> bool {
        self.keys.pressed(Key::Esc) || self.keys.presses().any(|press| press.confirms())
    }

    /// Works a menu with the last frame's keys, up to the first that does more than move.
    pub fn work<T: Copy>(&mut self, pc: &mut Pc, menu: &mut Menu<T>) -> Option<Action<T>> {
        for action in self.keys.presses().filter_map(|press| menu.press(press)) {
            let is_choice = matches!(action, Action::Chosen(_));
            self.sound.cue(pc, if is_choice { Cue::Choose } else { Cue::Move });
            if !matches!(action, Action::Changed) {
                return Some(action);
            }
        }
        None
    }
}

/// A skin, or else the built-in one and the reason.
fn skin_or_default(pc: &mut Pc, name: &str) -> Result<(Skin, Option<String>), Failure> {
    match Skin::load(pc, name) {
        Ok(skin) => {
            for warning in &skin.warnings {
                pc.warn(format_args!("{warning}; playing without that sound"));
            }
            Ok((skin, None))
        }
        Err(Failure { message, .. }) => {
            Ok((Skin::built_in(pc)?, Some(format!("{message}. The default skin is used instead."))))
        }
    }
}
