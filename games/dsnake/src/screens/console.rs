//! The screen, the keyboard, the sound and the settings, as every screen uses them.

use vhw::{Failure, Key, Nanos, Pc, Rng};
use vhw_drivers::keyboard::{Keyboard, Keys};
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_drivers::scores::{Entry, Scores};
use vhw_drivers::snapshot;
use vhw_drivers::text::Align;
use vhw_drivers::vesa::{Stage, Wipe};

use crate::draw::{Art, DEPTH, Ink, Pen, Size};
use crate::files::config::Config;
use crate::files::scores::List;
use crate::files::stats::Stats;
use crate::files::{Record, scores};
use crate::rules::{Mode, SECOND};
use crate::sound::{Cue, Sound};

/// Counts the frames shown in each second of the machine's clock.
struct FrameRate {
    since: Nanos,
    frames: u64,
    last: Option<u64>,
}

impl FrameRate {
    fn new(now: Nanos) -> FrameRate {
        FrameRate { since: now, frames: 0, last: None }
    }

    fn count(&mut self, now: Nanos) {
        self.frames += 1;
        let elapsed = now - self.since;
        if elapsed >= vhw::SECOND {
            let rate = (self.frames * vhw::SECOND + elapsed / 2) / elapsed;
            *self = FrameRate { last: Some(rate), ..FrameRate::new(now) };
        }
    }
}

pub struct Console {
    stage: Stage,
    keyboard: Keyboard,
    art: Art,
    wipe: Option<Wipe>,
    /// Whose arena is the backdrop, if the title is not.
    arena: Option<Mode>,
    /// A line at the foot of the screen, and the frames for which it stays.
    toast: (String, u32),
    rate: Option<FrameRate>,
    frame: u32,
    /// The names of the files that have been complained of.
    troubled: Vec<&'static str>,
    pub config: Config,
    pub scores: Scores,
    pub last_game: Option<(List, Entry)>,
    pub stats: Stats,
    pub sound: Sound,
    pub rng: Rng,
    /// The keys, as of the last frame.
    pub keys: Keys,
}

impl Console {
    pub fn open(pc: &mut Pc) -> Result<Console, Failure> {
        let (art, tunes) = (Art::load(pc)?, Record::load(pc));
        let sound = Sound::new(pc, tunes.clone().unwrap_or_default());
        let (keyboard, mut stage) = (Keyboard::install(pc), Stage::new(pc, DEPTH)?);
        stage.set_scenery(pc, &art.title);
        let mut console = Console {
            stage,
            keyboard,
            art,
            wipe: None,
            arena: None,
            toast: (String::new(), 0),
            rate: None,
            frame: 0,
            troubled: Vec::new(),
            config: Config::default(),
            scores: scores::FILE.empty(),
            last_game: None,
            stats: Stats::default(),
            sound,
            rng: Rng::new(pc.seed()),
            keys: Keys::default(),
        };
        let config = Config::load(pc);
        console.config = config.clone().unwrap_or_default();
        console.sound.configure(pc, &console.config);
        console.accept(pc, Config::NAME, config);
        console.accept(pc, "the tunes", tunes);
        console.read_records(pc);
        Ok(console)
    }

    pub fn close(self, pc: &mut Pc) {
        self.sound.close(pc);
        self.keyboard.remove(pc);
        pc.set_mode(0x03);
    }

    /// Reads the scores and the statistics again, as another running copy may have added to them.
    pub fn read_records(&mut self, pc: &mut Pc) {
        let (scores, stats) = (scores::FILE.load(pc).map_err(Into::into), Stats::load(pc));
        self.accept(pc, scores::FILE.name, scores)
            .into_iter()
            .for_each(|read| self.scores.merge(&read));
        self.accept(pc, Stats::NAME, stats).into_iter().for_each(|read| self.stats = read);
    }

    /// Changes a setting, here and in the file.
    pub fn set(&mut self, pc: &mut Pc, change: impl Fn(&mut Config)) {
        change(&mut self.config);
        self.sound.configure(pc, &self.config);
        let saved = Config::update(pc, change);
        self.accept(pc, Config::NAME, saved);
    }

    /// What came of using a file. The first trouble with each is printed, and shown until the
    /// player has read it.
    pub fn accept<T>(
        &mut self,
        pc: &mut Pc,
        file: &'static str,
        result: Result<T, Failure>,
    ) -> Option<T> {
        if let Err(Failure { message, .. }) = &result
            && !self.troubled.contains(&file)
        {
            self.troubled.push(file);
            pc.warn(message);
            while !pc.is_stopping() && !self.show_trouble(pc, message) {}
        }
        result.ok()
    }

    /// Shows a frame of it, and returns whether it has been dismissed.
    fn show_trouble(&mut self, pc: &mut Pc, message: &str) -> bool {
        self.show(pc, |pen| {
            pen.board(Rect::new(60, 130, 520, 220));
            pen.line(Size::Large, Ink::Rose, "A file cannot be used", 154);
            let lines = pen.art.font(Size::Small, Ink::White).wrap(message, 460);
            for (y, line) in (188..280).step_by(17).zip(lines) {
                pen.line(Size::Small, Ink::White, line, y);
            }
            pen.line(
                Size::Small,
                Ink::Gold,
                "It is left as it is, and nothing is saved in it",
                296,
            );
            pen.line(Size::Small, Ink::Leaf, "Press Enter to go on", 316);
        });
        self.dismissed()
    }

    /// Brings in a mode's arena, or the title's picture, unless it is there already.
    pub fn backdrop(&mut self, pc: &mut Pc, arena: Option<Mode>) {
        if std::mem::replace(&mut self.arena, arena) != arena {
            let picture = arena.map_or(&self.art.title, |mode| self.art.arena(mode));
            self.wipe = Some(Wipe::new(picture.clone()));
            (0..Wipe::FRAMES).for_each(|_| self.show(pc, |_| {}));
        }
    }

    /// Shows a frame, and reads the keys for the next.
    #[track_caller]
    pub fn show(&mut self, pc: &mut Pc, draw: impl Fn(&mut Pen)) {
        self.sound.keep_playing(pc);
        self.wipe = self.wipe.take().and_then(|wipe| wipe.advance(pc, &mut self.stage));
        self.stage.show(pc, |pc, cast| {
            let mut pen = Pen { pc, cast, art: &self.art, frame: self.frame };
            draw(&mut pen);
            if self.toast.1 > 0 {
                pen.fill(Rect::new(0, 462, 640, 18), [0, 0, 0, 200]);
                pen.line(Size::Small, Ink::Gold, &self.toast.0, 464);
            }
            if let Some(rate) = &self.rate {
                let rate = rate.last.map_or("--".into(), |rate| rate.to_string());
                pen.fill(Rect::new(580, 462, 60, 18), [0, 0, 0, 200]);
                pen.small(Ink::White, &format!("{rate} FPS"), (610, 464), Align::Centre);
            }
        });
        (self.frame, self.toast.1) = (self.frame.wrapping_add(1), self.toast.1.saturating_sub(1));
        self.rate.iter_mut().for_each(|rate| rate.count(pc.now()));
        self.keys = self.keyboard.poll(pc);
        self.function_keys(pc);
    }

    fn function_keys(&mut self, pc: &mut Pc) {
        if self.keys.pressed(Key::F4) {
            self.rate = self.rate.is_none().then(|| FrameRate::new(pc.now()));
        }
        let (title, composer) = self.sound.tune().unwrap_or(("none", "nobody"));
        let news = if self.keys.pressed(Key::F1) {
            format!("Tune: {title}")
        } else if self.keys.pressed(Key::F2) {
            format!("Composer: {composer}")
        } else if self.keys.pressed(Key::F11) {
            let file = self.stage.screenshot(pc).to_tga();
            match snapshot::save(pc, "TGA", &file) {
                Ok(name) => format!("Saved {name}"),
                Err(failure) => {
                    pc.warn(format_args!("the screenshot was not saved: {}", failure.message));
                    "The screenshot could not be saved".into()
                }
            }
        } else {
            return;
        };
        self.toast = (news, 3 * SECOND);
    }

    /// Whether any of these keys has just been pressed.
    pub fn pressed(&self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| self.keys.pressed(key))
    }

    /// Whether Enter or Space has just been pressed.
    pub fn confirmed(&self) -> bool {
        self.keys.presses().any(|press| press.confirms())
    }

    pub fn dismissed(&self) -> bool {
        self.keys.pressed(Key::Esc) || self.confirmed()
    }

    /// The page, of so many, that Left or Right has turned to.
    pub fn turn_page(&mut self, pc: &mut Pc, page: usize, pages: usize) -> usize {
        let forward = usize::from(self.pressed(&[Key::Right, Key::Kp6]));
        let back = usize::from(self.pressed(&[Key::Left, Key::Kp4]));
        if forward != back {
            self.sound.cue(pc, Cue::Move);
        }
        (page + pages + forward - back) % pages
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
