//! The screen, the keys, the stick and the sound, as every screen uses them.

use std::rc::Rc;

use vhw::{Failure, Key, MILLISECOND, Nanos, Pc, Rng};
use vhw_drivers::dac::{self, Palette};
use vhw_drivers::joystick::{self, Stick};
use vhw_drivers::keyboard::{Keyboard, Keys};
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::mode13::{SCREEN, Screen, Surface};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;

use crate::draw::panels::{self, MIDDLE};
use crate::draw::{Art, INK, Ink, shadows, smoked};
use crate::files::config::Config;
use crate::files::pictures::Backdrop;
use crate::rules::Controls;
use crate::sound::{Effect, Sound};

const FADE_FRAMES: u32 = 14;
/// The keys are read this long after a frame is shown, so that the next one answers them sooner.
const READING_DELAY: Nanos = 6 * MILLISECOND;
const JUMP_KEYS: [Key; 3] = [Key::Space, Key::Up, Key::Kp8];
const SHOOT_KEYS: [Key; 4] = [Key::LeftCtrl, Key::RightCtrl, Key::Enter, Key::KpEnter];

/// Tables of darker colours for one palette.
pub struct Tints {
    palette: Palette,
    pub shadow: [u8; 256],
    pub glass: [u8; 256],
}

pub struct Console {
    pub screen: Screen,
    keyboard: Keyboard,
    pub art: Rc<Art>,
    pub sound: Sound,
    pub config: Config,
    pub rng: Rng,
    /// The keys, as of the last frame.
    pub keys: Keys,
    /// The frames shown since the scene began.
    pub frame: u32,
    /// The present palette's are last.
    tints: Vec<Rc<Tints>>,
    /// How far the palette has faded in, up to [`FADE_FRAMES`].
    light: u32,
    /// The frames for which the palette is still flushed with red.
    flush: u32,
    palette_is_stale: bool,
}

impl Console {
    pub fn open(pc: &mut Pc) -> Result<Console, Failure> {
        let art = Rc::new(Art::load(pc)?);
        let config = Config::load(pc).unwrap_or_else(|failure| {
            pc.warn(format_args!(
                "{}; it is kept, and the default settings apply",
                failure.message
            ));
            Config::default()
        });
        let (keyboard, screen) = (Keyboard::install(pc), Screen::new(pc));
        dac::set(pc, 0, &dac::BLACK);
        let mut console = Console {
            screen,
            keyboard,
            art: art.clone(),
            sound: Sound::start(pc, &config),
            config,
            rng: Rng::new(pc.seed()),
            keys: Keys::default(),
            frame: 0,
            tints: Vec::new(),
            light: 0,
            flush: 0,
            palette_is_stale: true,
        };
        console.use_colours_of(&art.title);
        Ok(console)
    }

    pub fn close(mut self, pc: &mut Pc) {
        self.fade_out(pc);
        self.sound.stop(pc);
        self.keyboard.remove(pc);
        self.screen.close(pc);
    }

    pub fn tints(&self) -> Rc<Tints> {
        self.tints.last().expect("a palette is chosen on opening").clone()
    }

    /// Changes to a backdrop's palette with the next frame.
    pub fn use_colours_of(&mut self, backdrop: &Backdrop) {
        let palette = backdrop.palette(&self.art.palette);
        let tints = match self.tints.iter().position(|tints| tints.palette == palette) {
            Some(known) => self.tints.remove(known),
            None => Rc::new(Tints { palette, shadow: shadows(&palette), glass: smoked(&palette) }),
        };
        self.tints.push(tints);
        self.palette_is_stale = true;
    }

    /// Fades out and sets up a backdrop. The next frames fade it in.
    #[track_caller]
    pub fn scene(&mut self, pc: &mut Pc, backdrop: &Backdrop) {
        self.fade_out(pc);
        self.use_colours_of(backdrop);
        self.screen.scenery().picture(pc, &backdrop.picture, 0, 0);
    }

    /// A scene with a heading on a large panel.
    pub fn notice(&mut self, pc: &mut Pc, heading: &str) {
        let art = self.art.clone();
        self.scene(pc, &art.notice);
        let tints = self.tints();
        let surface = &mut self.screen.scenery();
        panels::panel(pc, surface, Rect::new(28, 8, 264, 184), &tints.glass);
        surface.text(pc, art.large(Ink::Gold), heading, MIDDLE, 16, Align::Centre);
    }

    pub fn fade_out(&mut self, pc: &mut Pc) {
        if self.light > 0 {
            dac::fade(pc, &self.colours(), &dac::BLACK, self.light);
        }
        (self.light, self.flush, self.frame, self.keys) = (0, 0, 0, Keys::default());
    }

    /// Melts what is on show down to black.
    #[track_caller]
    pub fn melt(&mut self, pc: &mut Pc) {
        self.flush = 0;
        dac::set(pc, 0, &self.colours());
        self.sound.play(pc, Effect::Melt);
        self.screen.scenery().fill(pc, SCREEN, INK);
        self.screen.melt(pc, &mut self.rng);
        self.light = 0;
        self.fade_out(pc);
        self.keyboard.poll(pc);
    }

    pub fn flush_red(&mut self) {
        self.flush = 10;
    }

    fn colours(&self) -> Palette {
        self.tints().palette.map(|color| {
            let flushed = dac::blend(color, [255, 32, 16], self.flush, 36);
            dac::blend([0; 3], flushed, self.light, FADE_FRAMES)
        })
    }

    /// Composes a frame and shows it, and reads the keys for the next.
    #[track_caller]
    pub fn show(&mut self, pc: &mut Pc, draw: impl FnOnce(&mut Pc, &mut Surface, &Art)) {
        let mut surface = self.screen.begin(pc);
        draw(pc, &mut surface, &self.art);
        if std::mem::take(&mut self.palette_is_stale) || self.light < FADE_FRAMES || self.flush > 0
        {
            (self.light, self.flush) =
                (FADE_FRAMES.min(self.light + 1), self.flush.saturating_sub(1));
            let colours = self.colours();
            self.screen.present_with(pc, &colours);
        } else {
            self.screen.present(pc);
        }
        self.frame = self.frame.wrapping_add(1);
        pc.delay(READING_DELAY);
        self.keys = self.keyboard.poll(pc);
    }

    /// What the player's hands are doing.
    pub fn controls(&self, pc: &mut Pc) -> Controls {
        let Config { jump, shoot, joystick, .. } = self.config;
        let stick: Stick = joystick.then(|| joystick::read(pc)).flatten().unwrap_or_default();
        // A key that the player has chosen for one job loses any other.
        let held = |keys: &[Key]| {
            keys.iter().any(|&key| self.keys.held(key) && key != jump && key != shoot)
        };
        let way =
            i32::from(held(&[Key::Right, Key::Kp6])) - i32::from(held(&[Key::Left, Key::Kp4]));
        Controls {
            run: (way + stick.x).signum(),
            jump: self.keys.held(jump) || held(&JUMP_KEYS) || stick.buttons[0],
            shoot: self.keys.held(shoot) || held(&SHOOT_KEYS) || stick.buttons[1],
        }
    }

    /// Whether Enter, Space or Esc has just been pressed.
    pub fn dismissed(&self) -> bool {
        self.keys.pressed(Key::Esc) || self.keys.presses().any(|press| press.confirms())
    }

    /// Leaves a notice on show until the player has read it.
    pub fn linger(&mut self, pc: &mut Pc) {
        let font = self.art.small(Ink::Dim);
        self.screen.scenery().text(pc, font, "Press Enter", MIDDLE, 176, Align::Centre);
        while !self.dismissed() {
            self.show(pc, |_, _, _| {});
        }
    }

    /// Works a menu with the last frame's keys, and gives the first thing that they did to it
    /// besides moving the highlight.
    pub fn work<T: Copy>(&mut self, pc: &mut Pc, menu: &mut Menu<T>) -> Option<Action<T>> {
        for press in std::mem::take(&mut self.keys).presses() {
            match menu.press(press) {
                Some(Action::Changed) => self.sound.play(pc, Effect::Blip),
                None => {}
                action => return action,
            }
        }
        None
    }
}
