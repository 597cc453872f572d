//! `vhw edit squasher`: the editor of mazes and figures.

mod figures;

use vhw::text::TextError;
use vhw::{Adapter, Boot, Failure, Key, Pc, Spec, Works};
use vhw_drivers::dac::Palette;
use vhw_drivers::picture::{Picture, Rect};
use vhw_editor::{Act, Binder, Button, Desk, Page};
use vhw_shell::sets::{Member, Statement, take_switch};

use crate::draw::scenery::{self, HEIGHT, WIDTH};
use crate::draw::{Art, Theme, color};
use crate::files::{Settings, mazes, sets};
use crate::rules::maze::{COLUMNS, Maze, ROWS, Square};
use crate::screens;
use figures::Figures;

/// The size of a square here.
const CELL: (i32, i32) = (8, 9);
const FIELD: Rect = Rect::new(4, 1, COLUMNS * CELL.0, ROWS * CELL.1);
/// The entry of the palette at which the EGA's sixteen begin.
const EGA: u8 = 16;

#[derive(Clone, Copy)]
enum Command {
    Figures,
    Mirror,
    Flip,
    Clear,
    Preview,
    Test,
}

const BUTTONS: [Button<Command>; 6] = [
    (Command::Figures, "Figures", Key::G, "Draw the man, the bag and the monsters"),
    (Command::Mirror, "Mirror", Key::M, "Copy the left half onto the right"),
    (Command::Flip, "Flip", Key::F, "Copy the top half onto the bottom"),
    (Command::Clear, "Clear", Key::Delete, "Take every wall away"),
    (Command::Preview, "Preview", Key::P, "See it at full size; Esc comes back"),
    (Command::Test, "Test", Key::T, "Play it now"),
];

impl Page for Maze {
    const WORKS: &Works = &sets::WORKS;

    fn blank() -> Maze {
        Maze::default()
    }

    fn draft(file: &str, line: usize, statements: &[Statement]) -> Result<Maze, TextError> {
        sets::draft(file, line, statements)
    }

    fn objection(&self) -> Option<String> {
        sets::flaw(self).map(|cause| format!("It {cause}."))
    }

    fn classics(pc: &mut Pc) -> Vec<String> {
        Vec::from_iter(Settings::load(pc).map(|settings| settings.mazes))
    }

    fn read_classic(file: &str, contents: &[u8]) -> Result<Vec<Maze>, TextError> {
        Ok(mazes::parse(file, contents)?.into_iter().map(|entry| entry.maze).collect())
    }

    fn write_classic(members: &[Maze]) -> String {
        let mazes: String =
            members.iter().map(|maze| maze.write().replace('.', " ") + "======\n").collect();
        format!("{}\n{mazes}", members.len()).replace('\n', "\r\n")
    }
}

/// The editor needs a VGA, which also shows the game's mode.
pub fn machine(boot: &Boot) -> Spec {
    let mut spec = crate::machine(boot);
    spec.adapter = Adapter::Vga;
    spec
}

/// The widgets' colours, and a theme's as the EGA shows them.
fn palette(theme: &Theme) -> Palette {
    let mut palette = vhw_editor::Theme::palette();
    let colour =
        |bits: u8| [2, 1, 0].map(|bit| (bits >> bit & 1) * 0xAA + (bits >> (bit + 3) & 1) * 0x55);
    palette[EGA.into()..][..16].copy_from_slice(&theme.palette.map(colour));
    palette
}

/// At half the size, with a dot wherever the man can get to.
fn picture(maze: &Maze, theme: &Theme) -> Picture {
    let (tiles, region) = (
        Vec::from_iter(Square::all().map(|at| scenery::tile(maze, theme, at))),
        maze.largest_region(),
    );
    Picture::from_fn(FIELD.width, FIELD.height, |x, y| {
        let (square, (x, y)) = (Square { x: x / CELL.0, y: y / CELL.1 }, (x % CELL.0, y % CELL.1));
        let tile = &tiles[(square.y * COLUMNS + square.x) as usize];
        EGA + match (x, y) {
            (4, 4) if region.contains(&square) => color::ORANGE,
            _ => {
                tile[(y * (HEIGHT - 1) / (CELL.1 - 1)) as usize]
                    [(x * (WIDTH - 1) / (CELL.0 - 1)) as usize]
            }
        }
    })
}

struct Editor {
    art: Art,
    /// The maze last painted, its number, and its picture.
    painted: Option<(Maze, u32, Picture)>,
}

pub fn edit(pc: &mut Pc) -> Result<(), Failure> {
    let name = take_switch(pc.args()).map_err(Failure::unusable)?.0;
    Settings::load(pc)?;
    let (binder, art) = (Binder::open(pc, name.as_deref())?, Art::load(pc)?);
    let mut desk = Desk::open(pc, &palette(art.theme(1)), vhw_editor::Theme::ENTRIES);
    Figures::restore(pc, &mut desk, art.theme(1));
    let mut editor = Editor { art, painted: None };
    binder.run(pc, desk, |pc, desk, binder| editor.frame(pc, desk, binder));
    Ok(())
}

impl Editor {
    fn frame(&mut self, pc: &mut Pc, desk: &mut Desk, binder: &mut Binder<Maze>) -> Option<Act> {
        let (number, set, maze) =
            (binder.number() as u32, binder.set().name.clone(), binder.page());
        let theme = self.art.theme(number);
        self.painted.take_if(|painted| (&painted.0, painted.1) != (maze, number));
        let painted =
            self.painted.get_or_insert_with(|| (maze.clone(), number, picture(maze, theme)));
        desk.set_palette(pc, &palette(theme));
        desk.canvas.fill(Rect::new(0, 0, 320, 200), EGA + color::WALL + 1);
        desk.canvas.put(&painted.2, FIELD.x, FIELD.y);
        let (touched, is_left) = desk.stroke_squares(FIELD, CELL);
        *maze = Maze::from_fn(|at| {
            if touched.contains(&(at.x, at.y)) { is_left } else { !maze.is_open(at) }
        });
        let (command, act) = binder.bar(desk, &BUTTONS, "Left button: wall. Right: floor.");
        let may_play =
            matches!(command, Some(Command::Preview | Command::Test)) && binder.may_play(pc, desk);
        let maze = binder.page();
        match command {
            Some(Command::Mirror) => {
                *maze = Maze::from_fn(|at| {
                    !maze.is_open(Square { x: at.x.min(COLUMNS - 1 - at.x), ..at })
                })
            }
            Some(Command::Flip) => {
                *maze =
                    Maze::from_fn(|at| !maze.is_open(Square { y: at.y.min(ROWS - 1 - at.y), ..at }))
            }
            Some(Command::Clear) => *maze = Maze::default(),
            Some(Command::Figures) => match Figures::open(pc, &set) {
                Ok(figures) => figures.run(pc, desk, theme),
                Err(failure) => desk.tell(pc, "Not opened", &failure.message),
            },
            Some(command) if may_play => desk.lend(pc, |pc| {
                let figures = Figures::open(pc, &set)?;
                screens::trial(pc, maze, figures.all(), (number, matches!(command, Command::Test)))
            }),
            _ => {}
        }
        act
    }
}
