//! The title screen, and the story.

use vhw::{Key, Pc};
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_music::Repeat;
use vhw_shell::scores::ScoreScreens;
use vhw_shell::settings::cycled;
use vhw_shell::{Ink, Lettering};

use super::configure::{configure, key_name};
use super::media::{Console, Media, melt, notice, scene};
use super::scores::{SCORE_FILE, inherit_scores};
use super::{pause, play};
use crate::draw::panels;
use crate::draw::{Effects, Pen, Pose, money};
use crate::files::demo::Demo;
use crate::revision::Revision;
use crate::rules::{Difficulty, FRAMES_PER_SECOND, Game};
use crate::sound::{Effect, TITLE_TUNE};
use crate::world::{World, further_episodes};

/// The demo begins after this many frames without a key.
const PATIENCE: u32 = 15 * FRAMES_PER_SECOND;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Episode,
    Difficulty,
    New,
    Load,
    Story,
    Configure,
    Scores,
    Quit,
    /// Nothing has been chosen for a while.
    Demo,
}

/// The episodes on offer, and what the next game will be.
struct Offer {
    worlds: Vec<World>,
    episode: usize,
    difficulty: Difficulty,
}

impl Offer {
    fn label(&self, choice: Choice) -> String {
        match choice {
            Choice::Episode => format!("< {:.20} >", self.worlds[self.episode].title()),
            _ => format!("< {} >", self.difficulty.name()),
        }
    }

    fn turn(&mut self, choice: Choice, step: i32) {
        if choice == Choice::Episode {
            self.episode = cycled(&Vec::from_iter(0..self.worlds.len()), self.episode, step);
        } else {
            self.difficulty = cycled(&Difficulty::ALL, self.difficulty as usize, step);
        }
    }
}

pub fn title(pc: &mut Pc, console: &mut Console, first: World) {
    let mut offer = Offer { worlds: vec![first], episode: 0, difficulty: Difficulty::default() };
    for file in if Revision::of(pc).has_choices { further_episodes(pc) } else { Vec::new() } {
        match pc.read_file(&file).map_err(Into::into).and_then(|it| World::read(pc, &file, &it)) {
            Ok(world) => offer.worlds.push(world),
            Err(failure) => pc.warn(format_args!("{}; that episode is left out", failure.message)),
        }
    }
    offer.worlds.iter().for_each(|world| inherit_scores(pc, world));
    // A fault in a demo is for `vhw check` to report.
    let with_demo = |world: &World| Demo::load(pc, &world.episode).ok().flatten();
    let demos: Vec<_> = offer
        .worlds
        .iter()
        .map(with_demo)
        .enumerate()
        .filter_map(|(at, it)| Some((at, it?)))
        .collect();
    let (has_demo, mut showings) = (Revision::of(pc).has_demo && !demos.is_empty(), 0);
    loop {
        let choice = choose(pc, console, &mut offer, has_demo);
        let world = &offer.worlds[offer.episode];
        match choice {
            Choice::New => {
                melt(pc, console);
                play::game(pc, console, Game::new(world, offer.difficulty));
            }
            Choice::Load => {
                notice(pc, console, (Ink::Gold, "Johnny Raider"));
                if let Some(save) = pause::load(pc, console, world) {
                    melt(pc, console);
                    play::game(pc, console, Game::resume(world, save));
                }
            }
            Choice::Story => story(pc, console, world),
            Choice::Configure => configure(pc, console),
            Choice::Scores => {
                console.high_scores(pc, SCORE_FILE, world.table(offer.difficulty), None);
            }
            Choice::Demo => {
                let (episode, demo) = &demos[showings % demos.len()];
                play::attract(pc, console, &offer.worlds[*episode], demo, showings / demos.len());
                showings += 1;
            }
            Choice::Episode | Choice::Difficulty => {}
            Choice::Quit => return,
        }
    }
}

fn choose(pc: &mut Pc, console: &mut Console, offer: &mut Offer, has_demo: bool) -> Choice {
    /// Bright places on the logo and the gold.
    const GLINTS: [(i32, i32); 6] =
        [(76, 46), (279, 166), (188, 47), (124, 15), (250, 50), (296, 176)];
    let mut settings = vec![Choice::Episode, Choice::Difficulty];
    settings.retain(|&it| {
        Revision::of(pc).has_choices && (it != Choice::Episode || offer.worlds.len() > 1)
    });
    let commands = [
        (Choice::New, "New game"),
        (Choice::Load, "Load game"),
        (Choice::Story, "How to play"),
        (Choice::Configure, "Configure"),
        (Choice::Scores, "High scores"),
        (Choice::Quit, "Quit"),
    ];
    let height = 13 + Pen::PITCH * (settings.len() + commands.len()) as i32;
    let width = if settings.contains(&Choice::Episode) { 152 } else { 132 };
    let panel = Rect::new(98, 188 - height, width, height);
    let labelled = settings.iter().map(|&setting| (setting, offer.label(setting)));
    let mut menu = Menu::new(labelled.chain(commands.map(|(it, label)| (it, label.into()))));
    settings.iter().for_each(|_| _ = menu.press(Key::Down.into()));
    scene(pc, console, &console.art.clone().title);
    console.sound.tune(pc, TITLE_TUNE, Repeat::Forever);
    let (tints, mut effects) = (console.tints(), Effects::new(0));
    let pen = &mut console.scenery(pc);
    panels::panel(pen, panel, &tints.glass);
    pen.caption(Ink::Plain, "After Jason Earl and Mad4DOS, 1999", (panel.x + panel.width / 2, 190));
    let mut touched = 0;
    loop {
        let frame = console.frame;
        if frame % 30 == 20 {
            effects.twinkle(GLINTS[frame as usize / 30 % GLINTS.len()]);
        }
        effects.tick();
        console.show(pc, |pen| {
            panels::menu(pen, &menu, (panel.x + panel.width / 2, panel.y + 7));
            effects.draw(pen);
            let author = &offer.worlds[offer.episode].episode.tale.author;
            if !author.is_empty() {
                let credit = format!("An episode by {author:.24}");
                pen.caption(Ink::Gold, &credit, (panel.x + panel.width / 2, panel.y - 11));
            }
        });
        if console.touched() {
            touched = frame;
        }
        let (choice, step) = match console.work(pc, &mut menu) {
            Some(Action::Chosen(choice)) if !settings.contains(&choice) => return choice,
            Some(Action::Chosen(choice)) => (choice, 1),
            Some(Action::Adjusted(choice, step)) if settings.contains(&choice) => (choice, step),
            Some(Action::Cancelled) => return Choice::Quit,
            _ if has_demo && frame - touched > PATIENCE => return Choice::Demo,
            _ => continue,
        };
        offer.turn(choice, step);
        menu.relabel(offer.label(choice));
        console.sound.play(pc, Effect::Blip);
    }
}

fn story(pc: &mut Pc, console: &mut Console, world: &World) {
    notice(pc, console, (Ink::Gold, "How to play"));
    let story = match &*world.episode.tale.story {
        "" => format!(
            "The roof of Johnny's burrow has fallen in, and the builders want {}. He has a hat, \
             a pea-shooter and a map. Find the cash before his energy runs out!",
            money(world.episode.quota.into())
        ),
        story => story.into(),
    };
    let keys = [
        ("Run", "Left, Right".into()),
        ("Jump", format!("Space, Up or {}; hold to go higher", key_name(console.config.jump))),
        ("Climb, swim", "Up, Down".into()),
        ("Shoot", format!("Ctrl, Enter or {}", key_name(console.config.shoot))),
        ("Map", "P or Esc".to_owned()),
        ("Save, load", "F2, F3".into()),
    ];
    let pen = &mut console.scenery(pc);
    pen.paragraph(Ink::Plain, &story, Rect::new(38, 34, 244, 55));
    pen.list([Ink::Accent, Ink::Gold], &keys, (100, 90), 8);
    console.linger(pc, |pen| {
        let run = (pen.frame * 3 / 2 % 440) as i32;
        let (x, facing) = if run < 220 { (40 + run, 1) } else { (480 - run, -1) };
        for coin in (70..260).step_by(24).filter(|&coin| (coin - x - 5) * facing > 0) {
            pen.put(pen.art.coin(), (coin, 164));
        }
        pen.put(pen.art.hero(Pose::Running(pen.frame / 5), facing), (x, 156));
        pen.caption(Ink::Dim, "Press Enter", (Media::FOOT.0, 178));
    });
}
