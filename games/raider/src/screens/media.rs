//! The screen with its fades and melts, the sound and the settings.

use std::rc::Rc;

use vhw::{Failure, Key, MILLISECOND, Nanos, Pc};
use vhw_drivers::dac::{self, Palette};
use vhw_drivers::joystick::{self, Stick};
use vhw_drivers::keyboard::Keyboard;
use vhw_drivers::menu::Action;
use vhw_drivers::mode13::{SCREEN, Screen};
use vhw_drivers::picture::Rect;
use vhw_shell::settings::Settings;
use vhw_shell::{Ink, Lettering};

use crate::draw::panels::{self, MIDDLE};
use crate::draw::{Art, INK, Pen, shadows, smoked, underwater};
use crate::files::config::Config;
use crate::files::pictures::Backdrop;
use crate::rules::Controls;
use crate::sound::{Effect, Sound};

const FADE_FRAMES: u32 = 14;
/// The keys are read this long after a frame is shown, so that the next one answers them sooner.
const READING_DELAY: Nanos = 6 * MILLISECOND;
pub const UP_KEYS: [Key; 2] = [Key::Up, Key::Kp8];
const SHOOT_KEYS: [Key; 4] = [Key::LeftCtrl, Key::RightCtrl, Key::Enter, Key::KpEnter];

/// Tables of darker colours for one palette.
pub struct Tints {
    palette: Palette,
    pub shadow: [u8; 256],
    pub glass: [u8; 256],
    pub wet: [u8; 256],
}

pub type Console = vhw_shell::Console<Media>;

pub struct Media {
    screen: Screen,
    pub art: Rc<Art>,
    pub sound: Sound,
    pub config: Config,
    /// The present palette's are last.
    tints: Vec<Rc<Tints>>,
    /// How far the palette has faded in, up to [`FADE_FRAMES`].
    light: u32,
    /// The frames for which the palette is still flushed with red.
    pub flush: u32,
    palette_is_stale: bool,
}

pub fn open(pc: &mut Pc) -> Result<Console, Failure> {
    let art = Rc::new(Art::load(pc)?);
    let config = Config::load(pc).unwrap_or_else(|Failure { message, .. }| {
        pc.warn(format_args!("{message}; it is kept, and the default settings apply"));
        Config::default()
    });
    let (keyboard, screen) = (Keyboard::install(pc), Screen::new(pc));
    dac::set(pc, 0, &dac::BLACK);
    let (sound, tints) = (Sound::start(pc, &config), Vec::new());
    let mut media =
        Media { screen, art, sound, config, tints, light: 0, flush: 0, palette_is_stale: true };
    media.use_colours_of(&media.art.clone().title);
    Ok(Console::new(pc, keyboard, media))
}

/// Fades out and sets up a backdrop. The next frames fade it in.
#[track_caller]
pub fn scene(pc: &mut Pc, console: &mut Console, backdrop: &Backdrop) {
    console.fade_out(pc);
    console.restart();
    console.use_colours_of(backdrop);
    console.screen.scenery().picture(pc, &backdrop.picture, 0, 0);
}

/// A scene with a heading on a large panel.
pub fn notice(pc: &mut Pc, console: &mut Console, (ink, heading): (Ink, &str)) {
    scene(pc, console, &console.art.clone().notice);
    let tints = console.tints();
    let pen = &mut console.scenery(pc);
    panels::panel(pen, Rect::new(28, 8, 264, 184), &tints.glass);
    pen.heading(ink, heading, (MIDDLE, 16));
}

/// Melts what is on show down to black.
#[track_caller]
pub fn melt(pc: &mut Pc, console: &mut Console) {
    let media = &mut console.media;
    media.flush = 0;
    dac::set(pc, 0, &media.colours());
    media.sound.play(pc, Effect::Melt);
    media.scenery(pc).fill(SCREEN, INK);
    media.screen.melt(pc, &mut console.rng);
    media.light = 0;
    console.restart();
    console.drop_presses(pc);
}

/// What the player's hands are doing. Up climbs, and it may also jump.
pub fn controls(pc: &mut Pc, console: &Console, up_jumps: bool) -> Controls {
    let Config { jump, shoot, joystick, .. } = console.config;
    let stick: Stick = joystick.then(|| joystick::read(pc)).flatten().unwrap_or_default();
    // A key that the player has chosen for one job loses any other.
    let held = |keys: &[Key]| {
        keys.iter().any(|&key| console.keys.held(key) && key != jump && key != shoot)
    };
    let way = i32::from(held(&[Key::Right, Key::Kp6])) - i32::from(held(&[Key::Left, Key::Kp4]));
    Controls {
        run: (way + stick.x).signum(),
        climb: (i32::from(held(&[Key::Down, Key::Kp2])) - i32::from(held(&UP_KEYS)) + stick.y)
            .signum(),
        jump: console.keys.held(jump)
            || held(&[Key::Space])
            || up_jumps && held(&UP_KEYS)
            || stick.buttons[0],
        shoot: console.keys.held(shoot) || held(&SHOOT_KEYS) || stick.buttons[1],
    }
}

impl vhw_shell::Media for Media {
    type Pen<'a> = Pen<'a>;

    fn present(&mut self, pc: &mut Pc, frame: u32, draw: impl Fn(&mut Pen)) {
        draw(&mut Pen { surface: self.screen.begin(pc), pc, art: &self.art, frame });
        if std::mem::take(&mut self.palette_is_stale) || self.light < FADE_FRAMES || self.flush > 0
        {
            self.light = FADE_FRAMES.min(self.light + 1);
            self.flush = self.flush.saturating_sub(1);
            self.screen.present_with(pc, &self.colours());
        } else {
            self.screen.present(pc);
        }
        pc.delay(READING_DELAY);
    }

    fn click(&self, pc: &mut Pc, action: Action<()>) {
        if action == Action::Changed {
            self.sound.play(pc, Effect::Blip);
        }
    }

    fn close(mut self, pc: &mut Pc, _: u32) {
        self.fade_out(pc);
        self.sound.audio.close(pc);
        self.screen.close(pc);
    }
}

impl Media {
    /// A pen for what lies behind every later frame.
    pub fn scenery<'a>(&'a mut self, pc: &'a mut Pc) -> Pen<'a> {
        Pen { pc, surface: self.screen.scenery(), art: &self.art, frame: 0 }
    }

    pub fn tints(&self) -> Rc<Tints> {
        self.tints.last().expect("a palette is chosen on opening").clone()
    }

    /// Changes to a backdrop's palette with the next frame.
    pub fn use_colours_of(&mut self, backdrop: &Backdrop) {
        let palette = backdrop.palette(&self.art.palette);
        let tints = match self.tints.iter().position(|tints| tints.palette == palette) {
            Some(known) => self.tints.remove(known),
            None => Rc::new(Tints {
                palette,
                shadow: shadows(&palette),
                glass: smoked(&palette),
                wet: underwater(&palette),
            }),
        };
        self.tints.push(tints);
        self.palette_is_stale = true;
    }

    fn fade_out(&mut self, pc: &mut Pc) {
        if self.light > 0 {
            dac::fade(pc, &self.colours(), &dac::BLACK, self.light);
        }
        self.light = 0;
        self.flush = 0;
    }

    fn colours(&self) -> Palette {
        self.tints().palette.map(|color| {
            let flushed = dac::blend(color, [255, 32, 16], self.flush, 36);
            dac::blend([0; 3], flushed, self.light, FADE_FRAMES)
        })
    }
}
