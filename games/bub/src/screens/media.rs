//! The screen with its fades, and the sound.

use vhw::{Failure, Key, Pc};
use vhw_drivers::dac::{self, Palette};
use vhw_drivers::keyboard::Keyboard;
use vhw_drivers::menu::Action;
use vhw_drivers::modex::Stage;

use crate::draw::layout::MOUNT;
use crate::draw::{Art, Effects, LAUNCHER_COLOURS, Life, Pen};
use crate::levels::Level;
use crate::options::Options;
use crate::revision::Revision;
use crate::rules::{Controls, Event, Pit, Play, Warning};
use crate::sound::{Effect, Sound};

pub const FADE_FRAMES: u32 = 10;

pub type Console = vhw_shell::Console<Media>;

pub struct Media {
    stage: Stage,
    pub art: Art,
    life: Option<Life>,
    pub sound: Sound,
    /// How the launcher flashes.
    warning: Warning,
    launcher_lit: bool,
    palette: Palette,
}

pub fn open(pc: &mut Pc, options: &Options, levels: &[Level]) -> Result<Console, Failure> {
    let mut art = Art::load(pc, levels)?;
    let keyboard = Keyboard::install(pc);
    let sound = Sound::start(pc, options);
    let mut stage = Stage::new(pc);
    dac::set(pc, 0, &dac::BLACK);
    for ball in &mut art.balls {
        stage.park(pc, ball);
    }
    if Revision::of(pc).is_lavish {
        art.creatures.iter_mut().for_each(|creature| _ = stage.park(pc, creature));
    }
    let (warning, palette) = (Warning::None, dac::BLACK);
    Ok(Console::new(
        pc,
        keyboard,
        Media { stage, art, life: None, sound, warning, launcher_lit: false, palette },
    ))
}

/// Fades out and sets up a backdrop with what `dress` adds to it. The next frames fade it in.
#[track_caller]
pub fn scene(pc: &mut Pc, console: &mut Console, backdrop: &str, dress: impl FnOnce(&mut Pen)) {
    console.fade_out(pc, console.frame);
    console.restart();
    let media = &mut console.media;
    let backdrop = &media.art.backdrops[backdrop];
    media.stage.set_scenery(pc, &backdrop.picture);
    dress(&mut Pen { pc, cast: media.stage.scenery(), art: &media.art, frame: 0 });
    media.palette = backdrop.palette;
    media.life = backdrop.life.filter(|_| Revision::of(pc).is_lavish);
    media.warning = Warning::None;
    media.launcher_lit = false;
}

/// A [`scene`] for play.
#[track_caller]
pub fn arena(pc: &mut Pc, console: &mut Console, backdrop: &str) {
    scene(pc, console, backdrop, |pen| pen.put(&pen.art.mount, (MOUNT.x, MOUNT.y)));
    console.sound.accompany(pc, backdrop);
}

/// What the player's hands are doing.
pub fn controls(console: &Console) -> Controls {
    Controls {
        left: console.held(&[Key::Left, Key::Kp4]),
        right: console.held(&[Key::Right, Key::Kp6]),
        centre: console.held(&[Key::Up, Key::Kp8]),
        fire: console.pressed(&[Key::Space]),
    }
}

impl vhw_shell::Media for Media {
    type Pen<'a> = Pen<'a>;

    fn present(&mut self, pc: &mut Pc, frame: u32, draw: impl Fn(&mut Pen)) {
        let (art, life) = (&self.art, self.life);
        self.stage.show(pc, |pc, cast| {
            let pen = &mut Pen { pc, cast: cast.reborrow(), art, frame };
            life.into_iter().for_each(|life| life.draw(pen));
            draw(pen);
        });
        if frame < FADE_FRAMES {
            dac::set(pc, 0, &self.faded(frame + 1));
        } else {
            self.flash_launcher(pc, frame + 1);
            if let Some((first, colours)) = life.and_then(|life| life.colours(&self.palette, frame))
            {
                dac::set(pc, first, &colours);
            }
        }
    }

    fn click(&self, pc: &mut Pc, action: Action<()>) {
        if action == Action::Changed {
            self.sound.play(pc, Effect::Blip);
        }
    }

    fn close(self, pc: &mut Pc, frame: u32) {
        self.fade_out(pc, frame);
        self.sound.audio.close(pc);
    }
}

impl Media {
    /// Holds or resumes the music. The launcher stops flashing until play next moves.
    pub fn set_paused(&mut self, pc: &mut Pc, paused: bool) {
        self.warning = Warning::None;
        self.sound.audio.pause(pc, paused);
    }

    /// Gives a frame of play its show, its sounds and its flashing launcher.
    pub fn react(&mut self, pc: &mut Pc, events: &[Event], play: &Play, effects: &mut Effects) {
        effects.tick(play);
        for event in events {
            effects.react(event, play);
            sounds(event).into_iter().for_each(|effect| self.sound.play(pc, effect));
        }
        let is_on = play.board().ending().is_none() && !effects.is_over;
        self.sound.hurry(pc, is_on && play.board().pit().depth() + 2 >= Pit::VOID);
        let warning = if is_on { play.board().warning() } else { Warning::None };
        if std::mem::replace(&mut self.warning, warning) != warning && warning != Warning::None {
            self.sound.play(pc, Effect::Warning);
        }
    }

    fn faded(&self, frame: u32) -> Palette {
        self.palette.map(|color| dac::blend([0; 3], color, frame, FADE_FRAMES))
    }

    fn fade_out(&self, pc: &mut Pc, frame: u32) {
        if frame > 0 {
            dac::fade(pc, &self.faded(frame), &dac::BLACK, FADE_FRAMES);
        }
    }

    fn flash_launcher(&mut self, pc: &mut Pc, frame: u32) {
        let lit = match self.warning {
            Warning::None => false,
            Warning::Slow => frame % 48 < 24,
            Warning::Rapid => frame % 14 < 7,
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
