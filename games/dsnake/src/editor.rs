//! `vhw edit dsnake`: the editor of arenas.

use vhw::text::TextError;
use vhw::{Failure, Key, Pc, Works};
use vhw_drivers::bitmap::Bitmap;
use vhw_drivers::picture::{Picture, Rect};
use vhw_editor::{Act, Binder, Button, Desk, Form, Page, Theme};
use vhw_shell::art;
use vhw_shell::sets::{Statement, take_switch};

use crate::draw::{models, order};
use crate::files::arenas::{self, GOALS, NAME_LENGTH, flaw};
use crate::rules::{Cell, Goal, HEIGHT, Snake, Stage, WIDTH};
use crate::screens;

const SIDE: i32 = 10;
const FIELD: Rect = Rect::new(5, 0, WIDTH * SIDE, HEIGHT * SIDE);

#[derive(Clone, Copy)]
enum Command {
    Details,
    Wrap,
    Mirror,
    Flip,
    Clear,
    Test,
}

const BUTTONS: [Button<Command>; 6] = [
    (Command::Details, "Details", Key::D, "Its name, and its goal on a tour"),
    (Command::Wrap, "Edges", Key::E, "Open the edges, or close them"),
    (Command::Mirror, "Mirror", Key::M, "Copy the left half onto the right"),
    (Command::Flip, "Flip", Key::F, "Copy the top half onto the bottom"),
    (Command::Clear, "Clear", Key::Delete, "Take every rock away"),
    (Command::Test, "Test", Key::T, "Play it now"),
];

impl Page for Stage {
    const WORKS: &Works = &arenas::WORKS;

    fn blank() -> Stage {
        Stage { name: "Nameless".into(), rocks: Vec::new(), wraps: false, goal: Goal::Food(10) }
    }

    fn draft(file: &str, line: usize, statements: &[Statement]) -> Result<Stage, TextError> {
        Ok(arenas::draft(file, line, statements)?.0)
    }

    fn objection(&self) -> Option<String> {
        flaw(self).map(|(_, cause)| format!("The marked cell {cause}."))
    }
}

fn halved(picture: &Bitmap) -> Bitmap {
    Bitmap::from_fn(picture.width() / 2, picture.height() / 2, |x, y| {
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(i, j)| picture.get(2 * x + i, 2 * y + j));
        [0, 1, 2, 3]
            .map(|part| (four.iter().map(|pixel| u16::from(pixel[part])).sum::<u16>() / 4) as u8)
    })
}

pub fn edit(pc: &mut Pc) -> Result<(), Failure> {
    let name = take_switch(pc.args()).map_err(Failure::unusable)?.0;
    let (binder, models) =
        (Binder::open(pc, name.as_deref())?, Vec::from_iter(models(pc)?.iter().map(halved)));
    // Each counts as much as the ground does.
    let all = Bitmap::from_fn(128 * models.len() as i32, 128, |x, y| {
        let model = &models[x as usize / 128];
        model.get(x % 128 * model.width() / 128, y * model.height() / 128)
    });
    let mut palette = Theme::palette();
    art::extend(&mut palette, Theme::ENTRIES.end() + 1, &all);
    let pictures: Vec<Picture> =
        models.iter().map(|model| art::indexed(model, &palette, |_| 1..=255)).collect();
    let desk = Desk::open(pc, &palette, Theme::ENTRIES);
    binder.run(pc, desk, |pc, desk, binder| frame(pc, desk, binder, &pictures));
    Ok(())
}

fn square(cell: Cell) -> Rect {
    Rect::new(FIELD.x + cell.x * SIDE, FIELD.y + cell.y * SIDE, SIDE, SIDE)
}

fn paint(desk: &mut Desk, stage: &Stage, pictures: &[Picture]) {
    let ([ground, head, skin, rocks @ ..], theme) = (pictures, desk.theme) else { return };
    let put = |desk: &mut Desk, picture: &Picture, cell: Cell| {
        let Rect { x, y, .. } = square(cell).moved(SIDE / 2, SIDE / 2);
        desk.canvas.put(picture, x - picture.width() / 2, y - picture.height() / 2);
    };
    desk.canvas.backdrop(ground);
    for Rect { x, y, .. } in Cell::all().map(square) {
        desk.canvas.fill(Rect::new(x, y, 1, 1), theme.ink);
    }
    let snake = Snake::at_start();
    for segment in &snake.body {
        let body = Rect { height: 6, ..square(segment.cell).moved(0, 2) };
        desk.canvas.shade(body, |x, y, _| {
            skin.get(
                (x - body.x) * skin.width() / SIDE,
                (2 * (y - body.y) + 1) * skin.height() / 12,
            )
        });
    }
    put(desk, head, snake.head().cell);
    for &cell in &stage.rocks {
        put(desk, &rocks[(cell.x * 3 + cell.y * 5) as usize / 2 % rocks.len()], cell);
    }
    if stage.wraps {
        desk.canvas.dashes(FIELD, [theme.white, theme.face]);
    }
    if let Some((cell, _)) = flaw(stage) {
        desk.canvas
            .fill(square(cell), if desk.frame % 40 < 20 { theme.alarm } else { theme.white });
    }
}

/// Puts a rock in each cell for which `has_rock`. They are kept in the order of the file.
fn redraw(stage: &mut Stage, has_rock: impl Fn(&[Cell], Cell) -> bool) {
    stage.rocks = Cell::all().filter(|&cell| has_rock(&stage.rocks, cell)).collect();
}

fn frame(
    pc: &mut Pc,
    desk: &mut Desk,
    binder: &mut Binder<Stage>,
    pictures: &[Picture],
) -> Option<Act> {
    let stage = binder.page();
    paint(desk, stage, pictures);
    let (touched, is_left) = desk.stroke_squares(FIELD, (SIDE, SIDE));
    redraw(stage, |rocks, cell| {
        if touched.contains(&(cell.x, cell.y)) { is_left } else { rocks.contains(&cell) }
    });
    let about = format!(
        "{}: {}{}",
        stage.name,
        order(stage.goal),
        if stage.wraps { ", open edges" } else { "" }
    );
    let (command, act) = binder.bar(desk, &BUTTONS, &about);
    let may_play = matches!(command, Some(Command::Test)) && binder.may_play(pc, desk);
    let stage = binder.page();
    match command {
        Some(Command::Details) => details(pc, desk, stage),
        Some(Command::Wrap) => stage.wraps ^= true,
        Some(Command::Mirror) => {
            redraw(stage, |rocks, it| rocks.contains(&Cell { x: it.x.min(WIDTH - 1 - it.x), ..it }))
        }
        Some(Command::Flip) => redraw(stage, |rocks, it| {
            rocks.contains(&Cell { y: it.y.min(HEIGHT - 1 - it.y), ..it })
        }),
        Some(Command::Clear) => stage.rocks.clear(),
        Some(Command::Test) if may_play => desk.lend(pc, |pc| {
            let mut console = screens::open(pc)?;
            screens::trial(pc, &mut console, stage);
            console.close(pc);
            Ok(())
        }),
        _ => {}
    }
    act
}

fn details(pc: &mut Pc, desk: &mut Desk, stage: &mut Stage) {
    let (mut kind, amount) = match stage.goal {
        Goal::Food(count) => (0, count),
        Goal::Length(length) => (1, length),
        Goal::Points(points) => (2, points),
    };
    let (mut name, mut amount) = (stage.name.clone(), amount as i32);
    let form = Form::default()
        .text("Name", "Type the arena's name", &mut name, NAME_LENGTH)
        .choice("Goal", "What ends it on a tour", &mut kind, &["food", "length", "points"])
        .number(
            "Amount",
            "Up to 999 foods, or a length of 6 to 300",
            &mut amount,
            1..=*GOALS[2].end() as i32,
        );
    if form.run(pc, desk, "Details") {
        stage.goal = [Goal::Food, Goal::Length, Goal::Points][kind](
            (amount as u32).clamp(*GOALS[kind].start(), *GOALS[kind].end()),
        );
        stage.name = if name.is_empty() { Stage::blank().name } else { name };
    }
}
