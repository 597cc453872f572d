//! The title screen, its demo and its help.

use vhw::Pc;
use vhw_drivers::menu::Menu;
use vhw_drivers::picture::Rect;
use vhw_link::screens::against_bot;
use vhw_shell::scores::ScoreScreens;
use vhw_shell::{Ink, Lettering};

use super::media::{Console, FADE_FRAMES, Media, scene};
use super::scores::{SCORE_FILE, SCORE_TABLE};
use super::{more, solo, versus};
use crate::draw::layout::MIDDLE;
use crate::draw::{Pen, TITLE, panels};
use crate::levels::{self, Level};
use crate::options::Options;
use crate::revision::Revision;
use crate::rules::FRAMES_PER_SECOND;
use crate::sound::Sound;

/// The demo starts after this long without a key.
const PATIENCE: u32 = 12 * FRAMES_PER_SECOND;

#[derive(Clone, Copy)]
enum Choice {
    Play,
    Versus,
    More,
    Scores,
    Help,
    Quit,
    Demo,
}

/// The one-player game, from start to exit.
pub fn title(pc: &mut Pc, console: &mut Console, levels: Vec<Level>, options: &Options) {
    let classic = levels::classic(levels);
    if let Err(error) = SCORE_FILE.load(pc) {
        pc.warn(error);
    }
    let mut sound_to_start = Some(options);
    let rules = options.old_school.into();
    if let Some(options) = sound_to_start.take_if(|options| options.against_bot) {
        console.sound = Sound::start(pc, options);
        against_bot::<versus::Versus>(pc, console, rules);
    }
    if let Some(name) = &options.set {
        if let Some(options) = sound_to_start.take() {
            console.sound = Sound::start(pc, options);
        }
        more::more(pc, console, &classic, name);
    }
    loop {
        match menu(pc, console, &mut sound_to_start) {
            Choice::Play => solo::game(pc, console, &classic, 1),
            Choice::More => more::more(pc, console, &classic, ""),
            Choice::Versus => against_bot::<versus::Versus>(pc, console, rules),
            Choice::Scores => console.high_scores(pc, SCORE_FILE, SCORE_TABLE, None),
            Choice::Help => help(pc, console),
            Choice::Demo => solo::demo(pc, console, &classic.members),
            Choice::Quit => return,
        }
    }
}

fn menu(pc: &mut Pc, console: &mut Console, sound_to_start: &mut Option<&Options>) -> Choice {
    use Choice::{Help, Play, Quit, Scores, Versus};
    let mut items = vec![(Play, "Play"), (Scores, "Scores"), (Help, "Help"), (Quit, "Quit")];
    let revision = Revision::of(pc);
    let added =
        [(revision.has_versus, (Versus, "Versus")), (revision.has_more, (Choice::More, "More"))];
    items.splice(1..1, added.into_iter().filter_map(|(is_on, item)| is_on.then_some(item)));
    let (top, pitch) = (170 - 8 * items.len() as i32, 16);
    let mut menu = Menu::new(items);
    scene(pc, console, TITLE, |pen| {
        let credit = "Rewritten from the manual of Brad Spencer's 1997 game";
        pen.caption(Ink::Plain, credit, (MIDDLE, 227));
    });
    let mut idle = 0;
    while idle < PATIENCE {
        console.show(pc, |pen| {
            sea_life(pen);
            panels::menu(pen, &menu, top, pitch);
        });
        let choice = console.choose(pc, &mut menu, Quit);
        // The UltraSound takes over a second to load, so the picture comes first.
        if let Some(options) =
            sound_to_start.take_if(|_| choice.is_some() || console.frame > FADE_FRAMES)
        {
            console.sound = Sound::start(pc, options);
        }
        if console.frame == FADE_FRAMES + 1 && choice.is_none() {
            console.sound.accompany(pc, TITLE);
        }
        if let Some(choice) = choice {
            return choice;
        }
        idle = if console.touched() { 0 } else { idle + 1 };
    }
    Choice::Demo
}

/// Air that wobbles upward, and glints that wander over the logo.
fn sea_life(pen: &mut Pen) {
    const VENTS: [i32; 9] = [8, 292, 60, 232, 92, 306, 34, 262, 218];
    const GLINTS: [(i32, i32); 6] =
        [(84, 22), (226, 52), (131, 30), (66, 78), (240, 20), (170, 86)];
    let frame = pen.frame;
    for (vent, x) in (0..).zip(VENTS) {
        let size = vent as usize % pen.art.air_bubbles.len();
        let risen = (frame * (2 + size as u32) / 4 + vent * 71) % 230;
        let sway = [0, 1, 2, 3, 3, 2, 1, 0][risen as usize / 4 % 8];
        pen.put(&pen.art.air_bubbles[size], (x + sway, 214 - risen as i32));
    }
    if let Some(twinkle) = pen.art.twinkles.get(frame as usize % 45 / 5) {
        let (x, y) = GLINTS[frame as usize / 45 % GLINTS.len()];
        pen.put(twinkle, (x, y));
    }
}

fn help(pc: &mut Pc, console: &mut Console) {
    const RULES: &str = "Join three balls of a colour to burst them. Whatever hung from them drops, and each \
        dropped ball doubles the bonus. When the launcher flashes, the roof is about to fall. \
        Keep out of the red void!";
    const KEYS: [(&str, &str); 5] = [
        ("Left, Right", "aim; tap for a fine touch"),
        ("Up", "point straight up"),
        ("Space", "shoot"),
        ("P, Pause", "pause"),
        ("Esc", "give up"),
    ];
    Media::notice(pc, console, (Ink::Gold, "How to play"), |pen| {
        for (place, ball) in (-4..4).zip(&pen.art.balls) {
            pen.put(ball, (MIDDLE + 2 + place * 20, 42));
        }
        pen.paragraph(Ink::Plain, RULES, Rect::new(46, 64, 228, 60));
        pen.list([Ink::Gold, Ink::Plain], &KEYS, (128, 124), 8);
        pen.caption(Ink::Accent, "Versus is a match against the bot.", (MIDDLE, 187));
        pen.caption(Ink::Accent, "To play a friend, use the launcher.", (MIDDLE, 198));
    });
    console.await_enter(pc);
}
