//! `vhw edit bub`: the level editor that the manual promises.

mod page;
mod verdict;

use vhw::{Failure, Key, Pc};
use vhw_drivers::modex::SCREEN;
use vhw_drivers::picture::{Picture, Rect};
use vhw_drivers::text::Align;
use vhw_editor::{Act, Binder, Button, Desk, Form};
use vhw_shell::Point;

use crate::draw::layout::{LEFT_PLAQUE, RIGHT_PLAQUE, WELL, on_screen};
use crate::draw::{self, Backdrop, ENDING, NOTICE, STEADY, TITLE, VERSUS};
use crate::levels::{Level, WORKS};
use crate::options::Options;
use crate::rules::{BALL, Cell, Colour, Pit};
use crate::screens;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Details,
    Mirror,
    Clear,
    Test,
    Judge,
}

const CHANGES: [Button<Command>; 3] = [
    (Command::Details, "Details", Key::D, "Its name, backdrop and roof, and a puzzle's shots"),
    (Command::Mirror, "Mirror", Key::M, "Copy the left half onto the right"),
    (Command::Clear, "Clear", Key::Delete, "Take every ball away"),
];
const TRIALS: [Button<Command>; 2] = [
    (Command::Test, "Test", Key::T, "Play it now; Esc comes back"),
    (Command::Judge, "How hard?", Key::H, "Have the bot play it"),
];

struct Editor {
    options: Options,
    balls: Vec<Picture>,
    /// The backdrop on show, and the name that was asked for.
    backdrop: (String, Backdrop),
    colour: Colour,
}

pub fn edit(pc: &mut Pc) -> Result<(), Failure> {
    let options = Options::parse(pc.args(), |_| false).map_err(Failure::unusable)?;
    let (binder, name) = (Binder::open(pc, options.set.as_deref())?, Level::default().backdrop);
    let mut editor = Editor {
        options,
        balls: draw::cells(pc, "BALLS.PCX", (BALL, BALL), (9, 1))?,
        backdrop: (name.clone(), Backdrop::load(pc, &name)?),
        colour: Colour::ALL[0],
    };
    let desk = Desk::open(pc, &editor.backdrop.1.palette, 1..=STEADY);
    binder.run(pc, desk, |pc, desk, binder| editor.frame(pc, desk, binder));
    Ok(())
}

/// Every place that a level can fill.
fn cells(pit: Pit) -> impl Iterator<Item = Cell> {
    (0..Pit::VOID)
        .flat_map(move |row| (0..pit.columns(row)).filter_map(move |column| Cell::at(row, column)))
}

fn square(pit: &Pit, cell: Cell) -> Rect {
    let centre = on_screen(pit.centre(cell));
    Rect::new(centre.x - BALL / 2, centre.y - BALL / 2, BALL, BALL)
}

fn cell_at(pit: &Pit, (x, y): Point) -> Option<Cell> {
    let distance = |&cell: &Cell| {
        let centre = on_screen(pit.centre(cell));
        (centre.x - x).pow(2) + (centre.y - y).pow(2)
    };
    cells(*pit).min_by_key(distance).filter(|cell| distance(cell) <= BALL * BALL / 3)
}

impl Editor {
    fn frame(&mut self, pc: &mut Pc, desk: &mut Desk, binder: &mut Binder<Level>) -> Option<Act> {
        let (name, level, theme) = (binder.name().to_owned(), binder.page(), desk.theme);
        self.paint_backdrop(pc, desk, &level.backdrop);
        self.pit(desk, &mut level.pit);
        desk.text("Colour", LEFT_PLAQUE, 12, Align::Centre, theme.light);
        for (index, colour) in (0..).zip(Colour::ALL) {
            let area = Rect::new(LEFT_PLAQUE - 34 + index % 4 * 17, 24 + index / 4 * 18, 17, 17);
            let key = Key::from_name(&(index + 1).to_string()).is_some_and(|key| desk.pressed(key));
            let hint = format!("Place this colour ({}); the right button rubs out", index + 1);
            if desk.swatch(area, &self.balls[colour.index()], &hint, colour == self.colour) || key {
                self.colour = colour;
            }
        }
        let pace = match level.shots.len() {
            0 => {
                format!("roof every {}", level.roof.map_or(level.pit.colours().len(), usize::from))
            }
            count => format!("{count} shots"),
        };
        let facts = [
            format!("{} balls", level.pit.filled().size()),
            format!("{} colours", level.pit.colours().len()),
            pace,
        ];
        desk.text(&format!("{name:.11}"), RIGHT_PLAQUE, 12, Align::Centre, theme.accent);
        for (row, fact) in (0..).zip(facts) {
            desk.text(&fact, RIGHT_PLAQUE, 26 + 11 * row, Align::Centre, theme.white);
        }
        let trials = &TRIALS[..1 + usize::from(desk.revision.has_menu)];
        let row = |x: i32, number: i32| Rect::new(x - 31, 79 + 15 * number, 62, 15);
        desk.panel(Rect::new(LEFT_PLAQUE - 34, 76, 68, 81 + 15 * trials.len() as i32));
        desk.panel(Rect::new(RIGHT_PLAQUE - 34, 76, 68, 96));
        let commands = [(0, &CHANGES[..]), (5, trials)]
            .map(|(at, it)| desk.commands(row(LEFT_PLAQUE, at), 1, it, |_| false));
        let undo = desk.commands(row(LEFT_PLAQUE, 3), 1, &Binder::<Level>::UNDO_BUTTONS, |_| false);
        let act = desk.commands(row(RIGHT_PLAQUE, 0), 1, &Binder::<Level>::FILE_BUTTONS, |_| false);
        let about = level.name.clone();
        binder.status(desk, &about);
        if let Some(command) = commands[0].or(commands[1]) {
            self.obey(pc, desk, binder, command);
        }
        undo.or(act)
    }

    fn paint_backdrop(&mut self, pc: &mut Pc, desk: &mut Desk, name: &str) {
        if self.backdrop.0 != name {
            self.backdrop.0 = name.into();
            match Backdrop::load(pc, name) {
                Ok(backdrop) => self.backdrop.1 = backdrop,
                Err(error) => desk.tell(pc, "No backdrop", &error.to_string()),
            }
        }
        desk.set_palette(pc, &self.backdrop.1.palette);
        desk.canvas.backdrop(&self.backdrop.1.picture);
    }

    fn pit(&self, desk: &mut Desk, pit: &mut Pit) {
        let (theme, (points, is_left)) = (desk.theme, desk.stroke(WELL.within(SCREEN)));
        for point in points {
            cell_at(pit, point)
                .into_iter()
                .for_each(|cell| pit.set(cell, is_left.then_some(self.colour)));
        }
        for cell in cells(*pit) {
            let area = square(pit, cell);
            match pit.get(cell) {
                Some(colour) => desk.canvas.put(&self.balls[colour.index()], area.x, area.y),
                None => desk.canvas.fill(Rect::new(area.x + 7, area.y + 7, 2, 2), theme.face),
            }
        }
        pit.floaters()
            .for_each(|cell| desk.canvas.dashes(square(pit, cell), [theme.alarm, theme.white]));
        if let Some(cell) = cell_at(pit, desk.at()) {
            desk.canvas.dashes(square(pit, cell), [theme.white, theme.ink]);
        }
    }

    fn obey(&mut self, pc: &mut Pc, desk: &mut Desk, binder: &mut Binder<Level>, command: Command) {
        if matches!(command, Command::Test | Command::Judge) && !binder.may_play(pc, desk) {
            return;
        }
        let (own, level) = (format!("{}\\{}", WORKS.folder, binder.name()), binder.page());
        match command {
            Command::Details => self.details(pc, desk, level, &own),
            Command::Clear => level.pit = Pit::default(),
            Command::Mirror => {
                let pit = &mut level.pit;
                for cell in cells(*pit) {
                    let column = cell.column().min(pit.columns(cell.row()) - 1 - cell.column());
                    pit.set(cell, Cell::at(cell.row(), column).and_then(|twin| pit.get(twin)));
                }
            }
            Command::Test => desk.lend(pc, |pc| {
                let mut console = screens::open(pc, &self.options, std::slice::from_ref(level))?;
                screens::trial(pc, &mut console, level);
                console.close(pc);
                pc.set_mode(0x03);
                Ok(())
            }),
            Command::Judge => {
                desk.announce(pc, "The bot is playing...");
                let (word, reason) = verdict::verdict(level);
                desk.tell(pc, word, &reason);
            }
        }
    }

    /// A backdrop may be in the game's folder or in the set's `own`.
    fn details(&mut self, pc: &mut Pc, desk: &mut Desk, level: &mut Level, own: &str) {
        let mut backdrops = pc.list_files("");
        backdrops.extend(pc.list_files(own).iter().map(|file| format!("{own}\\{file}")));
        backdrops.retain(|file| {
            let is_taken =
                [TITLE, NOTICE, VERSUS, ENDING].contains(&&**file) || *file == level.backdrop;
            !is_taken && file.ends_with(".PCX") && Backdrop::load(pc, file).is_ok()
        });
        backdrops.insert(0, level.backdrop.clone());
        let shots = Level::ROOF_SHOTS.map(|shots| format!("every {shots} shots"));
        let roofs: Vec<String> =
            ["by the number of colours".into()].into_iter().chain(shots).collect();
        let (fewest, mut name) = (*Level::ROOF_SHOTS.start(), level.name.clone());
        let (mut backdrop, mut roof) =
            (0, level.roof.map_or(0, |shots| usize::from(shots - fewest) + 1));
        let mut shots: String =
            level.shots.iter().map(|ball| (ball.index() + 1).to_string()).collect();
        let mut form = Form::default()
            .text("Name", "Type the level's name", &mut name, Level::NAME_LENGTH)
            .choice("Backdrop", "A 320x240 PCX file", &mut backdrop, &backdrops)
            .choice("Roof", "How often it falls", &mut roof, &roofs);
        if desk.revision.has_menu {
            form = form.text(
                "Shots",
                "For a puzzle, the colours that it gives, 1 to 8",
                &mut shots,
                Level::MAX_SHOTS,
            );
        }
        if form.run_over(pc, desk, "Details", |pc, desk, chosen| {
            self.paint_backdrop(pc, desk, &backdrops[chosen[0]])
        }) {
            let colour =
                |mark: char| Colour::ALL.get(mark.to_digit(10)?.checked_sub(1)? as usize).copied();
            let (roof, shots) = (
                roof.checked_sub(1).map(|more| fewest + more as u8),
                shots.chars().filter_map(colour).collect(),
            );
            *level = Level {
                name,
                backdrop: backdrops.swap_remove(backdrop),
                roof,
                shots,
                pit: level.pit,
            };
        }
    }
}
