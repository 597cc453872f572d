//! The screen, the sound, and what the game's files hold.

use vhw::{Failure, Key, Nanos, Pc};
use vhw_drivers::bitmap::Bitmap;
use vhw_drivers::keyboard::{Keyboard, Keys};
use vhw_drivers::menu::Action;
use vhw_drivers::picture::Rect;
use vhw_drivers::scores::{Entry, Scores};
use vhw_drivers::vesa::Wipe;
use vhw_shell::hicolour::{FOOT, Screen};
use vhw_shell::sets::Set;
use vhw_shell::settings::Settings;
use vhw_shell::{Ink, Lettering, Size};

use crate::draw::{Art, DEPTH, Pen};
use crate::files::arenas::Course;
use crate::files::config::Config;
use crate::files::scores::{self, List};
use crate::files::stats::Stats;
use crate::files::tunes::Tunes;
use crate::revision::Revision;
use crate::rules::{FRAMES_PER_SECOND, Mode};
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

pub type Console = vhw_shell::Console<Media>;

pub struct Media {
    screen: Screen,
    art: Art,
    /// Whose arena is the backdrop, if the title is not.
    arena: Option<Mode>,
    rate: Option<FrameRate>,
    /// The names of the files that have been complained of.
    troubled: Vec<&'static str>,
    pub config: Config,
    pub courses: Vec<Course>,
    pub scores: Scores,
    pub last_game: Option<(List, Entry)>,
    pub stats: Stats,
    pub sound: Sound,
}

pub fn open(pc: &mut Pc) -> Result<Console, Failure> {
    let (art, tunes) = (Art::load(pc)?, Tunes::load(pc));
    let mut sound = Sound::new(pc, tunes.clone().unwrap_or_default());
    let (keyboard, screen) = (Keyboard::install(pc), Screen::new(pc, DEPTH, &art.title)?);
    let loaded = Config::load(pc);
    let config = loaded.clone().unwrap_or_default();
    sound.configure(pc, &config);
    for loss in config.bindings.losses() {
        pc.warn(format_args!("{}: {loss}", Config::FILE));
    }
    let sets = if Revision::of(pc).has_arenas { Set::load_good(pc) } else { Vec::new() };
    let media = Media {
        courses: Course::all(&sets),
        screen,
        art,
        arena: None,
        rate: None,
        troubled: Vec::new(),
        config,
        scores: scores::FILE.empty(),
        last_game: None,
        stats: Stats::default(),
        sound,
    };
    let mut console = Console::new(pc, keyboard, media);
    accept(pc, &mut console, Config::FILE, loaded);
    accept(pc, &mut console, Tunes::FILE, tunes);
    read_records(pc, &mut console);
    Ok(console)
}

/// Reads the scores and the statistics again, as another running copy may have added to them.
pub fn read_records(pc: &mut Pc, console: &mut Console) {
    let (scores, stats) = (scores::FILE.load(pc).map_err(Into::into), Stats::load(pc));
    if let Some(scores) = accept(pc, console, scores::FILE.name, scores) {
        console.scores.merge(&scores);
    }
    if let Some(stats) = accept(pc, console, Stats::FILE, stats) {
        console.stats = stats;
    }
}

/// Changes a setting, here and in the file.
pub fn set(pc: &mut Pc, console: &mut Console, change: impl Fn(&mut Config)) {
    change(&mut console.config);
    console.media.sound.configure(pc, &console.media.config);
    let saved = Config::update(pc, change);
    accept(pc, console, Config::FILE, saved);
}

/// What came of using a file. The first trouble with each is printed, and shown until it is read.
pub fn accept<T>(
    pc: &mut Pc,
    console: &mut Console,
    file: &'static str,
    used: Result<T, Failure>,
) -> Option<T> {
    if let Err(Failure { message, .. }) = &used
        && !console.troubled.contains(&file)
    {
        console.troubled.push(file);
        pc.warn(message);
        console.linger(pc, |pen| {
            pen.board(Rect::new(60, 130, 520, 220));
            pen.line(Size::Large, Ink::Red, "A file cannot be used", 154);
            pen.paragraph(Ink::Plain, message, Rect::new(90, 188, 460, 102));
            pen.note(Ink::Gold, "It is left as it is, and nothing is saved in it", 296);
            pen.note(Ink::Accent, "Press Enter to go on", 316);
        });
    }
    used.ok()
}

/// Brings in a mode's arena, or the title's picture, unless it is there already.
pub fn backdrop(pc: &mut Pc, console: &mut Console, arena: Option<Mode>) {
    let Media { screen, art, arena: shown, .. } = &mut console.media;
    if std::mem::replace(shown, arena) != arena {
        screen.wipe_to(arena.map_or(&art.title, |mode| art.arena(mode)).clone());
        (0..Wipe::FRAMES).for_each(|_| console.show(pc, |_| {}));
    }
}

impl Media {
    /// Which of the courses is chosen. If its set has gone, it is the open field.
    pub fn chosen(&self) -> usize {
        self.courses.iter().position(|course| course.word == self.config.arena).unwrap_or(0)
    }

    pub fn course(&self) -> &Course {
        &self.courses[self.chosen()]
    }
}

impl vhw_shell::Media for Media {
    type Pen<'a> = Pen<'a>;

    fn present(&mut self, pc: &mut Pc, frame: u32, draw: impl Fn(&mut Pen)) {
        self.sound.keep_playing(pc);
        self.screen.show(pc, self.art.font(Size::Small, Ink::Gold), |pc, cast| {
            let pen = &mut Pen { pc, cast: cast.reborrow(), art: &self.art, frame };
            draw(pen);
            if let Some(rate) = &self.rate {
                let rate = rate.last.map_or("--".into(), |rate| rate.to_string());
                pen.fill(Rect { x: 580, ..FOOT }, [0, 0, 0, 200]);
                pen.caption(Ink::Plain, &format!("{rate} FPS"), (610, FOOT.y + 2));
            }
        });
        self.rate.iter_mut().for_each(|rate| rate.count(pc.now()));
    }

    fn hot_keys(&mut self, pc: &mut Pc, keys: &Keys, _: bool) {
        if keys.pressed(Key::F4) {
            self.rate = self.rate.is_none().then(|| FrameRate::new(pc.now()));
        }
        let (title, composer) = self.sound.tune().unwrap_or(("none", "nobody"));
        let news = match [Key::F1, Key::F2, Key::F11].into_iter().find(|&key| keys.pressed(key)) {
            Some(Key::F1) => format!("Tune: {title}"),
            Some(Key::F2) => format!("Composer: {composer}"),
            Some(_) => self.screen.save(pc, "TGA", Bitmap::to_tga),
            None => return,
        };
        self.screen.announce(news, 3 * FRAMES_PER_SECOND);
    }

    fn click(&self, pc: &mut Pc, action: Action<()>) {
        self.sound.cue(pc, if action == Action::Chosen(()) { Cue::Choose } else { Cue::Move });
    }

    fn close(self, pc: &mut Pc, _: u32) {
        self.sound.audio.close(pc);
    }
}
