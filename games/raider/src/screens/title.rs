//! The title screen, and the story.

use vhw::Pc;
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;
use vhw_music::Repeat;

use super::configure::{configure, key_name};
use super::{Console, pause, play, scores};
use crate::draw::panels::{self, MIDDLE, PITCH};
use crate::draw::{Effects, Ink, Pose, money};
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
                console.melt(pc);
                play::game(pc, console, Game::new(world));
            }
            Choice::Load => {
                console.notice(pc, "Johnny Raider");
                if let Some(save) = pause::load(pc, console, world) {
                    console.melt(pc);
                    play::game(pc, console, Game::resume(world, save));
                }
            }
            Choice::Story => story(pc, console, world),
            Choice::Configure => configure(pc, console),
            Choice::Scores => scores::table(pc, console, world, None),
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
    let art = console.art.clone();
    console.scene(pc, &art.title);
    console.sound.tune(pc, TITLE_TUNE, Repeat::Forever);
    let (tints, mut effects) = (console.tints(), Effects::new(0));
    let surface = &mut console.screen.scenery();
    panels::panel(pc, surface, PANEL, &tints.glass);
    let credit = "After Jason Earl, 1999";
    surface.text(pc, art.small(Ink::Dim), credit, MIDDLE, 188, Align::Centre);
    loop {
        let frame = console.frame;
        if frame % 30 == 20 {
            effects.twinkle(GLINTS[frame as usize / 30 % GLINTS.len()]);
        }
        effects.tick();
        console.show(pc, |pc, surface, art| {
            panels::menu(pc, surface, art, &menu, (MIDDLE, PANEL.y + 7), frame);
            effects.draw(pc, surface, art);
        });
        match console.work(pc, &mut menu) {
            Some(Action::Chosen(choice)) => return choice,
            Some(Action::Cancelled) => return Choice::Quit,
            _ => {}
        }
    }
}

fn story(pc: &mut Pc, console: &mut Console, world: &World) {
    console.notice(pc, "How to play");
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
    let (art, surface) = (&console.art, &mut console.screen.scenery());
    panels::paragraph(pc, surface, art, Ink::White, &story, Rect::new(40, 37, 240, 4 * PITCH));
    for (row, (job, keys)) in (0..).zip(keys) {
        surface.text(pc, art.small(Ink::Green), job, 96, 88 + row * PITCH, Align::Right);
        surface.text(pc, art.small(Ink::Gold), &keys, 104, 88 + row * PITCH, Align::Left);
    }
    surface.text(pc, art.small(Ink::Dim), "Press Enter", MIDDLE, 176, Align::Centre);
    while !console.dismissed() {
        let (frame, run) = (console.frame, (console.frame * 3 / 2 % 440) as i32);
        let (x, facing) = if run < 220 { (40 + run, 1) } else { (480 - run, -1) };
        console.show(pc, |pc, surface, art| {
            for coin in (70..260).step_by(24).filter(|&coin| (coin - x - 5) * facing > 0) {
                surface.put(pc, art.coin(), coin, 157);
            }
            surface.put(pc, art.hero(Pose::Running(frame / 5), facing), x, 150);
        });
    }
}
