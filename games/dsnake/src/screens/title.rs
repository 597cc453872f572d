//! The title's menu, and the choice of a game.

use vhw::Pc;
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_link::screens::against_bot;
use vhw_shell::settings::cycled;
use vhw_shell::{Ink, Lettering};

use super::media::{Console, backdrop, set};
use super::versus::Versus;
use super::{guide, options, play, records};
use crate::draw::Pen;
use crate::rules::{FRAMES_PER_SECOND, Mode, Speed};

const BOARD: Rect = Rect::new(340, 216, 280, 220);
const IDLE_FRAMES: u32 = 20 * FRAMES_PER_SECOND;
/// Where the logo and the snake's eye catch the light, one after another.
const GLINTS: [(i32, i32); 6] = [(138, 92), (420, 28), (306, 96), (158, 250), (500, 92), (206, 28)];

#[derive(Clone, Copy)]
enum Choice {
    Play,
    Versus,
    Guide,
    Scores,
    Statistics,
    Options,
    Quit,
}

fn glints(pen: &mut Pen) {
    if let Some(glint) = pen.art.sparkle.get((pen.frame % 50 / 3) as usize) {
        pen.put(glint, GLINTS[(pen.frame / 50) as usize % GLINTS.len()]);
    }
}

pub fn title(pc: &mut Pc, console: &mut Console, has_versus: bool) {
    let items = [
        (Choice::Play, "Play"),
        (Choice::Versus, "Versus"),
        (Choice::Guide, "How to play"),
        (Choice::Scores, "High scores"),
        (Choice::Statistics, "Statistics"),
        (Choice::Options, "Options"),
        (Choice::Quit, "Quit"),
    ];
    let mut menu =
        Menu::new(items.into_iter().filter(|it| has_versus || !matches!(it.0, Choice::Versus)));
    let (top, pitch) = if has_versus { (22, 26) } else { (26, 30) };
    let mut idle = 0;
    loop {
        backdrop(pc, console, None);
        console.show(pc, |pen| {
            glints(pen);
            pen.board(BOARD);
            for (y, label, is_current) in menu.rows(BOARD.y + top, pitch) {
                pen.choice(BOARD, y, label, is_current);
            }
            pen.note(Ink::Accent, "After the game by Daniel Schlyder, 1999-2000", 458);
        });
        idle = if console.touched() { 0 } else { idle + 1 };
        match console.work(pc, &mut menu) {
            Some(Action::Chosen(Choice::Play)) => choose_game(pc, console),
            Some(Action::Chosen(Choice::Versus)) => against_bot::<Versus>(pc, console, 0),
            Some(Action::Chosen(Choice::Guide)) => guide::show(pc, console),
            Some(Action::Chosen(Choice::Scores)) => records::lists(pc, console),
            Some(Action::Chosen(Choice::Statistics)) => records::statistics(pc, console),
            Some(Action::Chosen(Choice::Options)) => options::show(pc, console),
            Some(Action::Chosen(Choice::Quit) | Action::Cancelled) => return,
            _ if idle % IDLE_FRAMES == IDLE_FRAMES - 1 => play::demo(pc, console),
            _ => {}
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Mode,
    Speed,
    Lives,
}

fn summary(mode: Mode) -> [&'static str; 2] {
    match mode {
        Mode::UltraBasic => ["One food at a time,", "and it waits for you"],
        Mode::Basic => ["Eat fast, or the food", "turns into walls"],
        Mode::Deluxe => ["Frogs, gifts, mushrooms", "and power-ups"],
        Mode::Cash => ["Collect gold, and buy", "the power-ups you need"],
    }
}

fn choose_game(pc: &mut Pc, console: &mut Console) {
    let mut menu = Menu::new([(Row::Mode, ""), (Row::Speed, ""), (Row::Lives, "")]);
    loop {
        let setup = console.config.setup;
        let lives = if setup.lives() > 1 { "3 lives" } else { "1 life" };
        let rows = [(24, setup.mode.title()), (98, setup.speed.title()), (132, lives)];
        let action = console.ask(pc, &mut menu, |pen, menu| {
            glints(pen);
            pen.board(BOARD);
            for ((y, label), (.., is_current)) in rows.into_iter().zip(menu.rows(0, 0)) {
                let is_fixed = label == lives && !setup.mode.is_deluxe();
                pen.cast.opacity(if is_fixed { 110 } else { 255 });
                pen.choice(BOARD, BOARD.y + y, label, is_current);
            }
            pen.cast.opacity(255);
            let [first, second] = summary(setup.mode);
            let lines = [
                (Ink::Accent, first, 52),
                (Ink::Accent, second, 68),
                (Ink::Accent, "Left and right change", 168),
                (Ink::Gold, "Enter starts", 186),
            ];
            for (ink, line, y) in lines {
                pen.caption(ink, line, (BOARD.x + BOARD.width / 2, BOARD.y + y));
            }
        });
        let mut changed = setup;
        match action {
            Action::Adjusted(Row::Mode, step) => {
                changed.mode = cycled(&Mode::ALL, setup.mode as usize, step)
            }
            Action::Adjusted(Row::Speed, step) => {
                changed.speed = cycled(&Speed::ALL, setup.speed as usize, step)
            }
            Action::Adjusted(Row::Lives, _) => changed.three_lives ^= setup.mode.is_deluxe(),
            Action::Chosen(_) => return play::games(pc, console),
            _ => return,
        }
        if changed != setup {
            set(pc, console, |config| config.setup = changed);
        }
    }
}
