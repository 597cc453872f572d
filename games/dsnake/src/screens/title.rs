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
use crate::revision::Revision;
use crate::rules::{FRAMES_PER_SECOND, HEIGHT, Mode, Speed, Stage, WIDTH};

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
    Arena,
}

fn summary(mode: Mode) -> [&'static str; 2] {
    match mode {
        Mode::UltraBasic => ["One food at a time,", "and it waits for you"],
        Mode::Basic => ["Eat fast, or the food", "turns into walls"],
        Mode::Deluxe => ["Frogs, gifts, mushrooms", "and power-ups"],
        Mode::Cash => ["Collect gold, and buy", "the power-ups you need"],
    }
}

/// An arena in small, beside the board.
fn preview(pen: &mut Pen, stage: &Stage) {
    const FRAME: Rect = Rect::new(140, 296, 200, 140);
    const SIDE: i32 = 5;
    let ground = Rect::new(FRAME.x + 22, FRAME.y + 20, SIDE * WIDTH, SIDE * HEIGHT);
    pen.board(FRAME);
    let edge = if stage.wraps { [60, 150, 230, 255] } else { [170, 150, 100, 255] };
    pen.fill(Rect::new(ground.x - 3, ground.y - 3, ground.width + 6, ground.height + 6), edge);
    pen.fill(ground, [20, 70, 40, 255]);
    for rock in &stage.rocks {
        let area = Rect::new(ground.x + SIDE * rock.x, ground.y + SIDE * rock.y, SIDE, SIDE);
        pen.fill(area, [220, 170, 110, 255]);
    }
}

fn choose_game(pc: &mut Pc, console: &mut Console) {
    let rows = [Row::Mode, Row::Speed, Row::Lives, Row::Arena].map(|row| (row, ""));
    let mut menu =
        Menu::new(rows.into_iter().take(if Revision::of(pc).has_arenas { 4 } else { 3 }));
    loop {
        let setup = console.config.setup;
        let lives = if setup.lives() > 1 { "3 lives" } else { "1 life" };
        let course = console.course().clone();
        let title: String = course.title.chars().take(16).collect();
        let rows =
            [(20, setup.mode.title()), (82, setup.speed.title()), (110, lives), (138, &title)];
        let about = match &course.stages[..] {
            [_] if course.is_tour => "One arena, with a goal".into(),
            _ if course.is_tour => format!("{} arenas, each with a goal", course.stages.len()),
            [stage] if stage.wraps => "Its edges are open".into(),
            _ => "Left and right change".into(),
        };
        let action = console.ask(pc, &mut menu, |pen, menu| {
            glints(pen);
            pen.board(BOARD);
            if let Some(stage) =
                course.stages.get(pen.frame as usize / 45 % course.stages.len().max(1))
            {
                preview(pen, stage);
            }
            for ((y, label), (.., is_current)) in rows.into_iter().zip(menu.rows(0, 0)) {
                let is_fixed = label == lives && !setup.mode.is_deluxe();
                pen.cast.opacity(if is_fixed { 110 } else { 255 });
                pen.choice(BOARD, BOARD.y + y, label, is_current);
            }
            pen.cast.opacity(255);
            let [first, second] = summary(setup.mode);
            let lines = [
                (Ink::Accent, first, 45),
                (Ink::Accent, second, 60),
                (Ink::Accent, &about, 168),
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
            Action::Adjusted(Row::Arena, step) => {
                let course = cycled(&Vec::from_iter(&console.courses), console.chosen(), step);
                let word = course.word.clone();
                set(pc, console, |config| config.arena = word.clone());
            }
            Action::Chosen(_) => return play::games(pc, console),
            _ => return,
        }
        if changed != setup {
            set(pc, console, |config| config.setup = changed);
        }
    }
}
