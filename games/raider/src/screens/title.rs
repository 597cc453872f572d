//! The title screen, and the story.

use vhw::Pc;
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_music::Repeat;
use vhw_shell::scores::ScoreScreens;
use vhw_shell::{Ink, Lettering};

use super::configure::{configure, key_name};
use super::media::{Console, Media, melt, notice, scene};
use super::scores::SCORE_FILE;
use super::{pause, play};
use crate::draw::panels::{self, MIDDLE};
use crate::draw::{Effects, Pose, money};
use crate::rules::Game;
use crate::sound::TITLE_TUNE;
use crate::world::World;

#[derive(Clone, Copy)]
enum Choice {
    New,
    Load,
    Story,
    Configure,
    Scores,
    Quit,
}

pub fn title(pc: &mut Pc, console: &mut Console, world: &World) {
    loop {
        match choose(pc, console) {
            Choice::New => {
                melt(pc, console);
                play::game(pc, console, Game::new(world));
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
            Choice::Scores => console.high_scores(pc, SCORE_FILE, &world.name, None),
            Choice::Quit => return,
        }
    }
}

fn choose(pc: &mut Pc, console: &mut Console) -> Choice {
    const PANEL: Rect = Rect::new(106, 104, 108, 79);
    /// Bright places on the logo and the gold.
    const GLINTS: [(i32, i32); 6] =
        [(76, 46), (279, 166), (188, 47), (124, 15), (250, 50), (296, 176)];
    let mut menu = Menu::new([
        (Choice::New, "New game"),
        (Choice::Load, "Load game"),
        (Choice::Story, "How to play"),
        (Choice::Configure, "Configure"),
        (Choice::Scores, "High scores"),
        (Choice::Quit, "Quit"),
    ]);
    scene(pc, console, &console.art.clone().title);
    console.sound.tune(pc, TITLE_TUNE, Repeat::Forever);
    let (tints, mut effects) = (console.tints(), Effects::new(0));
    let pen = &mut console.scenery(pc);
    panels::panel(pen, PANEL, &tints.glass);
    let credit = "After Jason Earl, 1999";
    pen.caption(Ink::Dim, credit, (MIDDLE, 188));
    loop {
        let frame = console.frame;
        if frame % 30 == 20 {
            effects.twinkle(GLINTS[frame as usize / 30 % GLINTS.len()]);
        }
        effects.tick();
        console.show(pc, |pen| {
            panels::menu(pen, &menu, (MIDDLE, PANEL.y + 7));
            effects.draw(pen);
        });
        match console.work(pc, &mut menu) {
            Some(Action::Chosen(choice)) => return choice,
            Some(Action::Cancelled) => return Choice::Quit,
            _ => {}
        }
    }
}

fn story(pc: &mut Pc, console: &mut Console, world: &World) {
    notice(pc, console, (Ink::Gold, "How to play"));
    let story = format!(
        "The roof of Johnny's burrow has fallen in, and the builders want {}. He has a hat, \
         a pea-shooter and a map. Find the cash before his energy runs out!",
        money(world.episode.quota.into())
    );
    let keys = [
        ("Run", "Left, Right".into()),
        ("Jump", format!("Space, Up or {}; hold to go higher", key_name(console.config.jump))),
        ("Shoot", format!("Ctrl, Enter or {}", key_name(console.config.shoot))),
        ("Map", "P or Esc".to_owned()),
        ("Save, load", "F2, F3".into()),
    ];
    let pen = &mut console.scenery(pc);
    pen.paragraph(Ink::Plain, &story, Rect::new(40, 37, 240, 44));
    pen.list([Ink::Accent, Ink::Gold], &keys, (100, 88), 8);
    console.linger(pc, |pen| {
        let run = (pen.frame * 3 / 2 % 440) as i32;
        let (x, facing) = if run < 220 { (40 + run, 1) } else { (480 - run, -1) };
        for coin in (70..260).step_by(24).filter(|&coin| (coin - x - 5) * facing > 0) {
            pen.put(pen.art.coin(), (coin, 157));
        }
        pen.put(pen.art.hero(Pose::Running(pen.frame / 5), facing), (x, 150));
        pen.caption(Ink::Dim, "Press Enter", Media::FOOT);
    });
}
