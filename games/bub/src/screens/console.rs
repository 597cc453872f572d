//! The screen, the keyboard and the sound, as every screen uses them.

use vhw::{Failure, Key, Pc, Rng};
use vhw_drivers::dac::{self, Palette};
use vhw_drivers::keyboard::{Keyboard, Keys};
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::modex::{Cast, Stage};
use vhw_drivers::text::Align;

use crate::draw::layout::{MIDDLE, MOUNT};
use crate::draw::{Art, Effects, Ink, LAUNCHER_COLOURS};
use crate::levels::Level;
use crate::options::Options;
use crate::rules::{Controls, Event, Play, Warning};
use crate::sound::{Effect, Sound};

const FADE_FRAMES: u32 = 10;

pub struct Console {
    stage: Stage,
    keyboard: Keyboard,
    art: Art,
    pub sound: Sound,
    pub rng: Rng,
    /// The keys, as of the last frame.
    pub keys: Keys,
    /// The frames shown since the scene began.
    pub frame: u32,
    /// How the launcher flashes.
    warning: Warning,
    launcher_lit: bool,
    palette: Palette,
}

impl Console {
    pub fn open(pc: &mut Pc, options: &Options, levels: &[Level]) -> Result<Console, Failure> {
        let mut art = Art::load(pc, levels)?;
        // Keys pressed while the sound card loads are kept for the title screen.
        let keyboard = Keyboard::install(pc);
        let sound = Sound::start(pc, options);
        let mut stage = Stage::new(pc);
        dac::set(pc, 0, &dac::BLACK);
        for ball in &mut art.balls {
            stage.park(pc, ball);
        }
        let (rng, keys, warning) = (Rng::new(pc.seed()), Keys::default(), Warning::None);
        Ok(Console {
            stage,
            keyboard,
            art,
            sound,
            rng,
            keys,
            frame: 0,
            warning,
            launcher_lit: false,
            palette: dac::BLACK,
        })
    }

    pub fn close(mut self, pc: &mut Pc) {
        self.fade_out(pc);
        self.sound.stop(pc);
        self.keyboard.remove(pc);
        pc.set_mode(0x03);
    }

    /// Fades out and sets up a backdrop with what `dress` adds to it. The next frames fade it in.
    #[track_caller]
    pub fn scene(
        &mut self,
        pc: &mut Pc,
        backdrop: &str,
        dress: impl FnOnce(&mut Pc, &mut Cast, &Art),
    ) {
        self.fade_out(pc);
        let backdrop = &self.art.backdrops[backdrop];
        self.stage.set_scenery(pc, &backdrop.picture);
        dress(pc, &mut self.stage.scenery(), &self.art);
        (self.palette, self.frame, self.keys) = (backdrop.palette, 0, Keys::default());
        (self.warning, self.launcher_lit) = (Warning::None, false);
    }

    /// [`Console::scene`] for play.
    #[track_caller]
    pub fn arena(&mut self, pc: &mut Pc, backdrop: &str) {
        self.scene(pc, backdrop, |pc, cast, art| cast.put(pc, &art.mount, MOUNT.x, MOUNT.y));
    }

    /// Shows a frame, and reads the keys for the next.
    #[track_caller]
    pub fn show(&mut self, pc: &mut Pc, draw: impl Fn(&mut Pc, &mut Cast, &Art)) {
        self.stage.show(pc, |pc, cast| draw(pc, cast, &self.art));
        self.frame += 1;
        if self.frame <= FADE_FRAMES {
            dac::set(pc, 0, &self.faded());
        } else {
            self.flash_launcher(pc);
        }
        self.keys = self.keyboard.poll(pc);
    }

    /// Whether the scene has faded in.
    pub fn is_lit(&self) -> bool {
        self.frame > FADE_FRAMES
    }

    /// Holds or resumes the music. The launcher stops flashing until play next moves.
    pub fn set_paused(&mut self, pc: &mut Pc, paused: bool) {
        self.warning = Warning::None;
        self.sound.set_paused(pc, paused);
    }

    /// What the player's hands are doing.
    pub fn controls(&self) -> Controls {
        let held = |keys: [Key; 2]| keys.into_iter().any(|key| self.keys.held(key));
        Controls {
            left: held([Key::Left, Key::Kp4]),
            right: held([Key::Right, Key::Kp6]),
            centre: held([Key::Up, Key::Kp8]),
            fire: self.keys.pressed(Key::Space),
        }
    }

    /// Whether either Enter key has just been pressed.
    pub fn entered(&self) -> bool {
        self.keys.pressed(Key::Enter) || self.keys.pressed(Key::KpEnter)
    }

    /// Whether Enter, Space or Esc has just been pressed.
    pub fn dismissed(&self) -> bool {
        self.keys.pressed(Key::Esc) || self.keys.presses().any(|press| press.confirms())
    }

    /// Leaves the scene on show until the player has read it.
    pub fn linger(&mut self, pc: &mut Pc) {
        while !self.dismissed() {
            self.show(pc, |pc, cast, art| {
                cast.text(pc, art.small(Ink::Silver), "Press Enter", MIDDLE, 225, Align::Centre);
            });
        }
    }

    /// Works a menu with the last frame's keys. Gives the item chosen, or `escape` for Esc.
    pub fn choose<T: Copy>(&mut self, pc: &mut Pc, menu: &mut Menu<T>, escape: T) -> Option<T> {
        for press in self.keys.presses() {
            match menu.press(press) {
                Some(Action::Chosen(item)) => return Some(item),
                Some(Action::Cancelled) => return Some(escape),
                Some(Action::Changed) => self.sound.play(pc, Effect::Blip),
                Some(Action::Adjusted(..)) | None => {}
            }
        }
        None
    }

    /// Gives a frame of play its show, its sounds and its flashing launcher.
    pub fn present(&mut self, pc: &mut Pc, events: &[Event], play: &Play, effects: &mut Effects) {
        effects.tick(play);
        for event in events {
            effects.react(event, play);
            sounds(event).into_iter().for_each(|effect| self.sound.play(pc, effect));
        }
        let warning = if play.board().ending().is_none() && !effects.is_over {
            play.board().warning()
        } else {
            Warning::None
        };
        if std::mem::replace(&mut self.warning, warning) != warning && warning != Warning::None {
            self.sound.play(pc, Effect::Warning);
        }
    }

    fn faded(&self) -> Palette {
        self.palette.map(|color| dac::blend([0; 3], color, self.frame, FADE_FRAMES))
    }

    fn fade_out(&mut self, pc: &mut Pc) {
        if self.frame > 0 {
            dac::fade(pc, &self.faded(), &dac::BLACK, FADE_FRAMES);
        }
    }

    fn flash_launcher(&mut self, pc: &mut Pc) {
        let lit = match self.warning {
            Warning::None => false,
            Warning::Slow => self.frame % 48 < 24,
            Warning::Rapid => self.frame % 14 < 7,
        };
        if std::mem::replace(&mut self.launcher_lit, lit) != lit {
            let red_hot = |[r, g, b]: [u8; 3]| [r.max(g).saturating_mul(2), g / 5 * 2, b / 4];
            let colors = self.palette.map(|color| if lit { red_hot(color) } else { color });
            dac::set(pc, LAUNCHER_COLOURS.start as u8, &colors[LAUNCHER_COLOURS]);
        }
    }
}

fn sounds(event: &Event) -> Vec<Effect> {
    match event {
        Event::Fired => vec![Effect::Shot],
        Event::Bounced(_) => vec![Effect::Bounce],
        Event::Received(_) => vec![Effect::Rise],
        Event::Landed(outcome) => {
            let mut sounds =
                vec![if outcome.burst.size() > 0 { Effect::Burst } else { Effect::Stick }];
            sounds.extend((outcome.dropped.size() > 0).then_some(Effect::Drop));
            sounds.extend(outcome.lowered.then_some(Effect::Roof));
            sounds
        }
    }
}
