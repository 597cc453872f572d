//! The title screen, its demo and its help.

use vhw::Pc;
use vhw_drivers::menu::Menu;
use vhw_drivers::modex::Cast;
use vhw_drivers::text::Align;

use super::{Console, scores, solo};
use crate::draw::layout::MIDDLE;
use crate::draw::{Art, Ink, NOTICE, TITLE, panels};
use crate::levels::Level;
use crate::options::Options;
use crate::rules::FRAMES_A_SECOND;
use crate::sound::Sound;

/// The demo starts after this long without a key.
const PATIENCE: u32 = 12 * FRAMES_A_SECOND;

#[derive(Clone, Copy)]
enum Choice {
    Play,
    Scores,
    Help,
    Quit,
    Demo,
}

/// The one-player game, from start to exit.
pub fn title(pc: &mut Pc, console: &mut Console, levels: &[Level], options: &Options) {
    if let Err(error) = scores::SCORE_FILE.load(pc) {
        pc.warn(error);
    }
    let mut sound_to_start = Some(options);
    loop {
        match menu(pc, console, &mut sound_to_start) {
            Choice::Play => solo::game(pc, console, levels),
            Choice::Scores => scores::table(pc, console, None),
            Choice::Help => help(pc, console),
            Choice::Demo => solo::demo(pc, console, levels),
            Choice::Quit => return,
        }
    }
}

fn menu(pc: &mut Pc, console: &mut Console, sound_to_start: &mut Option<&Options>) -> Choice {
    use Choice::{Help, Play, Quit, Scores};
    let mut menu = Menu::new([(Play, "Play"), (Scores, "Scores"), (Help, "Help"), (Quit, "Quit")]);
    console.scene(pc, TITLE, |pc, cast, art| {
        let credit = "Rewritten from the manual of Brad Spencer's 1997 game";
        cast.text(pc, art.small(Ink::Silver), credit, MIDDLE, 227, Align::Centre);
    });
    let mut idle = 0;
    while idle < PATIENCE {
        let frame = console.frame;
        console.show(pc, |pc, cast, art| {
            sea_life(pc, cast, art, frame);
            panels::menu(pc, cast, art, &menu, 133, frame);
        });
        let choice = console.choose(pc, &mut menu, Quit);
        // The UltraSound takes over a second to load, so the picture comes first.
        if let Some(options) = sound_to_start.take_if(|_| choice.is_some() || console.is_lit()) {
            console.sound = Sound::start(pc, options);
        }
        if let Some(choice) = choice {
            return choice;
        }
        idle = if console.keys.presses().next().is_some() { 0 } else { idle + 1 };
    }
    Choice::Demo
}

/// Air that wobbles upward, and glints that wander over the logo.
fn sea_life(pc: &mut Pc, cast: &mut Cast, art: &Art, frame: u32) {
    const VENTS: [i32; 9] = [8, 292, 60, 232, 92, 306, 34, 262, 218];
    const GLINTS: [(i32, i32); 6] =
        [(84, 22), (226, 52), (131, 30), (66, 78), (240, 20), (170, 86)];
    for (vent, x) in (0..).zip(VENTS) {
        let size = vent as usize % art.air_bubbles.len();
        let risen = (frame * (2 + size as u32) / 4 + vent * 71) % 230;
        let sway = [0, 1, 2, 3, 3, 2, 1, 0][risen as usize / 4 % 8];
        cast.put(pc, &art.air_bubbles[size], x + sway, 214 - risen as i32);
    }
    if let Some(twinkle) = art.twinkles.get(frame as usize % 45 / 5) {
        let (x, y) = GLINTS[frame as usize / 45 % GLINTS.len()];
        cast.put(pc, twinkle, x, y);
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
    console.scene(pc, NOTICE, |pc, cast, art| {
        cast.text(pc, art.large(Ink::Gold), "How to play", MIDDLE, 22, Align::Centre);
        for (place, ball) in (-4..4).zip(&art.balls) {
            cast.put(pc, ball, MIDDLE + 2 + place * 20, 42);
        }
        panels::paragraph(pc, cast, art, RULES, 64, 228);
        for (row, (key, meaning)) in (0..).zip(KEYS) {
            cast.text(pc, art.small(Ink::Gold), key, 124, 124 + row * 11, Align::Right);
            cast.text(pc, art.small(Ink::Silver), meaning, 132, 124 + row * 11, Align::Left);
        }
        cast.text(
            pc,
            art.small(Ink::Aqua),
            "For two players: vhw link bub,",
            MIDDLE,
            187,
            Align::Centre,
        );
        cast.text(
            pc,
            art.small(Ink::Aqua),
            "or --listen and --connect",
            MIDDLE,
            198,
            Align::Centre,
        );
    });
    console.linger(pc);
}
