//! The title screen and its menu.

use vhw::{Pc, Rng};
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_link::screens::against_bot;
use vhw_shell::{Ink, Lettering};

use super::media::{Console, menus};
use super::versus::Versus;
use super::{lobby, play, scores, setup, skins};
use crate::draw::{MIDDLE, Pen};
use crate::rules::{FRAMES_PER_SECOND, Mode};

const PANEL: Rect = Rect::new(172, 178, 296, 252);
const DEMO_AFTER: u32 = 25 * FRAMES_PER_SECOND;

#[derive(Clone, Copy)]
enum Item {
    Play(Mode),
    Versus,
    Scores,
    Skins,
    Sound,
    Quit,
}

/// Runs until the player quits.
pub fn title(pc: &mut Pc, console: &mut Console, has_versus: bool) {
    let modes = Mode::ALL.map(|mode| (Item::Play(mode), mode.title()));
    let others = [
        (Item::Scores, "High scores"),
        (Item::Skins, "Skins"),
        (Item::Sound, "Sound"),
        (Item::Quit, "Quit"),
    ];
    let versus = has_versus.then_some((Item::Versus, "Versus"));
    let mut menu = Menu::new(modes.into_iter().chain(versus).chain(others));
    let (top, pitch) = if has_versus { (17, 28) } else { (20, 32) };
    let (mut starts, mut idle, mut demos) = ([1, 4, 1], 0, 0);
    loop {
        menus(pc, console);
        console.show(pc, |pen| {
            logo(pen);
            pen.panel(PANEL);
            pen.menu(&menu, PANEL, PANEL.y + top, pitch);
            pen.caption(Ink::Plain, "After the 2001 game by Autumn Springs", (MIDDLE, 452));
        });
        idle = if console.touched() { 0 } else { idle + 1 };
        match console.work(pc, &mut menu) {
            Some(Action::Chosen(Item::Play(mode))) => {
                lobby::lobby(pc, console, mode, &mut starts[mode as usize])
            }
            Some(Action::Chosen(Item::Versus)) => against_bot::<Versus>(pc, console, 0),
            Some(Action::Chosen(Item::Scores)) => scores::browse(pc, console),
            Some(Action::Chosen(Item::Skins)) => skins::choose(pc, console),
            Some(Action::Chosen(Item::Sound)) => setup(pc, console),
            Some(Action::Chosen(Item::Quit) | Action::Cancelled) => return,
            _ if idle == DEMO_AFTER => {
                play::demo(pc, console, Mode::ALL[demos % Mode::ALL.len()]);
                idle = 0;
                demos += 1;
            }
            _ => {}
        }
    }
}

fn logo(pen: &mut Pen) {
    const GLINT_EVERY: u32 = 14;
    let (art, top) = (pen.art, 44);
    let left = MIDDLE - art.logo.width() / 2;
    pen.put(&art.logo, (left, top));
    for older in 0..3 {
        let number = (pen.frame / GLINT_EVERY).wrapping_sub(older);
        if let Some((x, y)) = Rng::new(number.into()).pick(&art.logo_glints) {
            pen.twinkle((left + x, top + y), pen.frame % GLINT_EVERY + older * GLINT_EVERY);
        }
    }
}
