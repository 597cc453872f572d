//! The timer, the speaker, the BIOS keyboard and the palette, as every screen uses them.

use vhw::{Key, Keystroke, Pc};
use vhw_drivers::ega::{self, Palette};
use vhw_drivers::keyboard::Keyboard;
use vhw_drivers::retrace;
use vhw_drivers::speaker::Speaker;
use vhw_drivers::timer::Timer;

use crate::revision::Revision;
use crate::rules::TICKS_A_SECOND;
use crate::rules::maze::Heading;

/// The most ticks that the rules make up after a slow frame.
const CATCH_UP: u64 = 4;

/// What a keystroke asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Go(Heading),
    Stop,
    Enter,
    Pause,
    Escape,
    /// A skill, counted from 0.
    Skill(usize),
    Other,
}

impl Command {
    /// Keys count by their place, so Shift, Caps Lock and Num Lock change nothing.
    fn of(key: Key) -> Command {
        match key {
            Key::Up | Key::Kp8 | Key::A => Command::Go(Heading::Up),
            Key::Down | Key::Kp2 | Key::Z => Command::Go(Heading::Down),
            Key::Left | Key::Kp4 | Key::Comma => Command::Go(Heading::Left),
            Key::Right | Key::Kp6 | Key::Period => Command::Go(Heading::Right),
            Key::Space | Key::Kp5 => Command::Stop,
            Key::Enter | Key::KpEnter => Command::Enter,
            Key::P | Key::Pause => Command::Pause,
            Key::Esc => Command::Escape,
            _ => match key.character(false) {
                Some(digit @ '1'..='9') => Command::Skill(digit as usize - '1' as usize),
                _ => Command::Other,
            },
        }
    }
}

pub struct Console {
    timer: Timer,
    pub speaker: Speaker,
    palette: Palette,
    ticks: u64,
    /// The BIOS does not say when a key comes up, so this watches it.
    keyboard: Option<Keyboard>,
    /// The steering keys that are down, the latest first.
    held: Vec<Key>,
}

impl Console {
    pub fn open(pc: &mut Pc, quiet: bool) -> Console {
        ega::open(pc);
        let timer = Timer::start(pc, TICKS_A_SECOND);
        let speaker = Speaker::install(pc);
        if quiet {
            speaker.toggle(pc);
        }
        let keyboard = Revision::of(pc).holds_keys.then(|| Keyboard::watch(pc));
        Console { timer, speaker, palette: [0; 16], ticks: 0, keyboard, held: Vec::new() }
    }

    pub fn close(self, pc: &mut Pc) {
        if let Some(keyboard) = self.keyboard {
            keyboard.remove(pc);
        }
        self.speaker.remove(pc);
        self.timer.stop(pc);
        pc.set_mode(3);
    }

    /// The timer's ticks since the last call.
    pub fn elapsed(&mut self, pc: &mut Pc) -> u64 {
        let before = std::mem::replace(&mut self.ticks, self.timer.ticks(pc));
        (self.ticks - before).min(CATCH_UP)
    }

    /// The next keystroke, if one is waiting. S is dealt with here, as it works on every screen.
    pub fn command(&self, pc: &mut Pc) -> Option<Command> {
        loop {
            pc.peek_key()?;
            match Keystroke::key(pc.read_key()) {
                Some(Key::S) => self.speaker.toggle(pc),
                key => return Some(key.map_or(Command::Other, Command::of)),
            }
        }
    }

    /// The ways whose keys are down, the latest first. Standing still lets go of them all.
    pub fn held(&mut self, pc: &mut Pc) -> Vec<Heading> {
        let keys = self.keyboard.as_ref().map(|keyboard| keyboard.poll(pc)).unwrap_or_default();
        for press in keys.presses() {
            match Command::of(press.key) {
                Command::Go(_) if !self.held.contains(&press.key) => self.held.insert(0, press.key),
                Command::Stop => self.held.clear(),
                _ => {}
            }
        }
        self.held.retain(|&key| keys.held(key));
        let way =
            |&key| if let Command::Go(heading) = Command::of(key) { Some(heading) } else { None };
        self.held.iter().filter_map(way).collect()
    }

    /// Waits for Enter or Space, which give true, or Esc.
    pub fn confirm(&self, pc: &mut Pc) -> bool {
        loop {
            match self.command(pc) {
                Some(Command::Enter | Command::Stop) => return true,
                Some(Command::Escape) => return false,
                Some(_) => {}
                None => pc.halt(),
            }
        }
    }

    /// Drops the keys that were meant for the screen before.
    pub fn flush(&self, pc: &mut Pc) {
        while self.command(pc).is_some() {}
    }

    /// Shows the palette dimmed by each of `steps` in turn.
    fn fade(&self, pc: &mut Pc, steps: [u8; 3]) {
        for step in steps {
            (0..2).for_each(|_| retrace::wait(pc));
            ega::set_palette(pc, &ega::dimmed(&self.palette, step));
        }
    }

    pub fn fade_out(&self, pc: &mut Pc) {
        self.fade(pc, [1, 2, 3]);
    }

    pub fn fade_in(&mut self, pc: &mut Pc, palette: &Palette) {
        self.palette = *palette;
        self.fade(pc, [2, 1, 0]);
    }

    /// Shows a palette without a fade.
    pub fn cut_to(&mut self, pc: &mut Pc, palette: &Palette) {
        self.palette = *palette;
        retrace::wait(pc);
        ega::set_palette(pc, palette);
    }
}
