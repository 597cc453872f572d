//! The screen, the sound, the skin and the settings.

use vhw::{Failure, Key, Pc};
use vhw_drivers::bitmap::Bitmap;
use vhw_drivers::keyboard::{Keyboard, Keys};
use vhw_drivers::menu::Action;
use vhw_drivers::picture::Rect;
use vhw_drivers::vesa::{Sprite, Wipe};
use vhw_shell::hicolour::Screen;
use vhw_shell::settings::Settings;
use vhw_shell::{Ink, Lettering, Size};

use crate::config::Config;
use crate::draw::{Art, DEPTH, Kit, MIDDLE, Pen};
use crate::options::Options;
use crate::rules::{Controls, FRAMES_PER_SECOND};
use crate::skin::Skin;
use crate::sound::{Cue, Sound};

pub type Console = vhw_shell::Console<Media>;

pub struct Media {
    screen: Screen,
    shows_title: bool,
    /// Whether the next frame is to be saved.
    pub shoots: bool,
    pub art: Art,
    pub skin: Skin,
    pub config: Config,
    pub sound: Sound,
}

pub fn open(pc: &mut Pc, options: &Options) -> Result<Console, Failure> {
    let loaded = Config::load(pc).map_err(|failure| format!("{}.", failure.message));
    let config = loaded.clone().unwrap_or_default();
    let (skin, trouble) = skin_or_default(pc, options.skin.as_ref().unwrap_or(&config.skin))?;
    let (art, mut sound) = (Art::load(pc, &skin)?, Sound::new(pc, options.quiet));
    let (keyboard, screen) = (Keyboard::install(pc), Screen::new(pc, DEPTH, &art.title)?);
    sound.configure(pc, &config);
    let media = Media { screen, shows_title: true, shoots: false, art, skin, config, sound };
    let mut console = Console::new(pc, keyboard, media);
    loaded.err().iter().chain(&trouble).for_each(|trouble| complain(pc, &mut console, trouble));
    Ok(console)
}

/// Puts on a skin and remembers it. One that cannot be used is reported, and the default worn.
pub fn wear(pc: &mut Pc, console: &mut Console, name: &str) {
    let (skin, trouble) = match skin_or_default(pc, name) {
        Ok(worn) => worn,
        Err(failure) => return complain(pc, console, &failure.message),
    };
    console.art.kit = Kit::new(&skin);
    console.skin = skin;
    if let Some(trouble) = trouble {
        complain(pc, console, &trouble);
    }
    let saved = Config::update(pc, |config| config.skin = console.skin.name().into());
    report_unsaved(pc, console, saved);
}

pub fn report_unsaved(pc: &mut Pc, console: &mut Console, saved: Result<(), Failure>) {
    if let Err(failure) = saved {
        complain(pc, console, &format!("The choice was not saved. {}.", failure.message));
    }
}

/// Goes back to the menus' backdrop and music, if they have been left.
pub fn menus(pc: &mut Pc, console: &mut Console) {
    console.sound.menus(pc);
    if !std::mem::replace(&mut console.shows_title, true) {
        console.media.screen.wipe_to(console.media.art.title.clone());
        (0..Wipe::FRAMES).for_each(|_| console.show(pc, |_| {}));
    }
}

fn complain(pc: &mut Pc, console: &mut Console, message: &str) {
    pc.warn(message);
    show_trouble(pc, console, message);
}

pub fn show_trouble(pc: &mut Pc, console: &mut Console, message: &str) {
    console.linger(pc, |pen| {
        pen.panel(Rect::new(70, 120, 500, 240));
        pen.heading(Ink::Gold, "Something is wrong", (MIDDLE, 140));
        pen.prose(message, Rect::new(96, 178, 448, 140));
        pen.caption(Ink::Accent, "Press Enter to go on", (MIDDLE, 330));
    });
}

/// What the player's hands are doing.
pub fn controls(console: &Console) -> Controls {
    Controls {
        left: console.held(&[Key::Left, Key::Kp4]),
        right: console.held(&[Key::Right, Key::Kp6]),
        down: console.held(&[Key::Down, Key::Kp2]),
        rotate: console.pressed(&[Key::Up, Key::Kp8, Key::Space]),
    }
}

impl Media {
    /// Brings in a backdrop over the next frames.
    pub fn backdrop(&mut self, picture: Sprite) {
        self.screen.wipe_to(picture);
        self.shows_title = false;
    }
}

impl vhw_shell::Media for Media {
    type Pen<'a> = Pen<'a>;

    fn present(&mut self, pc: &mut Pc, frame: u32, draw: impl Fn(&mut Pen)) {
        let (art, shoots) = (&self.art, self.shoots);
        if shoots {
            self.screen.announce(String::new(), 0);
        }
        let font = art.font(Size::Small, Ink::Gold);
        self.screen.show(pc, font, |pc, cast| {
            draw(&mut Pen { pc, cast: cast.reborrow(), art, frame, shift: (0, 0) })
        });
        if shoots {
            let news = self.screen.save(pc, "BMP", Bitmap::to_bmp);
            self.screen.announce(news, 2 * FRAMES_PER_SECOND);
        }
    }

    fn hot_keys(&mut self, _: &mut Pc, keys: &Keys, is_typing: bool) {
        self.shoots = keys.pressed(Key::S) && !is_typing;
    }

    fn click(&self, pc: &mut Pc, action: Action<()>) {
        self.sound.cue(pc, if action == Action::Chosen(()) { Cue::Choose } else { Cue::Move });
    }

    fn close(mut self, pc: &mut Pc, _: u32) {
        self.sound.close(pc);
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
