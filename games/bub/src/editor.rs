//! `vhw edit bub`: the level editor that the manual promises.

use vhw::{Failure, FileFault, Key, Pc};
use vhw_drivers::modex::SCREEN;
use vhw_drivers::picture::{Picture, Rect};
use vhw_drivers::text::{Align, Font};
use vhw_editor::{Desk, Form, History};

use crate::draw::layout::{LEFT_PLAQUE, RIGHT_PLAQUE, WELL, on_screen};
use crate::draw::{Backdrop, NOTICE, TITLE, VERSUS};
use crate::levels::{self, Level, NUMBERS};
use crate::options::Options;
use crate::rules::{BALL, Cell, Colour, Pit};
use crate::screens;

/// The entries of the palette that every backdrop shares.
const STEADY: std::ops::RangeInclusive<u8> = 1..=167;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Earlier,
    Later,
    Open,
    New,
    Details,
    Mirror,
    Clear,
    Undo,
    Redo,
    Test,
    Save,
    Quit,
}

const FILE_COMMANDS: [(Command, &str, Key, &str); 6] = [
    (Command::Earlier, "< Before", Key::PageUp, "Open the level before"),
    (Command::Later, "After >", Key::PageDown, "Open the level after"),
    (Command::Open, "Open", Key::O, "Choose a level"),
    (Command::New, "New", Key::N, "Start a level with a free number"),
    (Command::Save, "Save", Key::S, "Save this level"),
    (Command::Quit, "Quit", Key::Esc, "Leave the editor"),
];
const EDIT_COMMANDS: [(Command, &str, Key, &str); 6] = [
    (Command::Details, "Details", Key::D, "Its name, backdrop and roof"),
    (Command::Mirror, "Mirror", Key::M, "Copy the left half onto the right"),
    (Command::Clear, "Clear", Key::Delete, "Take every ball away"),
    (Command::Undo, "Undo", Key::Z, "Take back a change"),
    (Command::Redo, "Redo", Key::Y, "Make it again"),
    (Command::Test, "Test", Key::T, "Play it now; Esc comes back"),
];

struct Editor {
    options: Options,
    file: String,
    level: History<Level>,
    balls: Vec<Picture>,
    /// The backdrop on show, and the name that was asked for.
    backdrop: (String, Backdrop),
    colour: Colour,
    /// Whether a button went down in the pit, and is still down.
    painting: bool,
}

pub fn edit(pc: &mut Pc) -> Result<(), Failure> {
    let options = Options::parse(pc.args(), |_| false).map_err(Failure::unusable)?;
    let (file, name) = (levels::file_name(*NUMBERS.start()), Level::default().backdrop);
    let mut editor = Editor {
        options,
        level: History::new(levels::load(pc, &file)?),
        file,
        balls: Picture::load_sized(pc, "BALLS.PCX", 9 * BALL, BALL)?.0.cells(9, 1),
        backdrop: (name.clone(), Backdrop::load(pc, &name)?),
        colour: Colour::ALL[0],
        painting: false,
    };
    let font = Font::load(pc, "SMALL.PCX", -1)?;
    let mut desk = Desk::open(pc, font, &editor.backdrop.1.palette, STEADY);
    let work = |pc: &mut Pc, editor: &mut Editor| {
        while editor.paint(pc, &mut desk).is_none_or(|command| editor.obey(pc, &mut desk, command))
        {
            desk.show(pc);
        }
    };
    pc.finally(&mut editor, work, |pc, editor| {
        if pc.is_stopping() && editor.level.is_unsaved() {
            let spare = editor.file.replace(".BUB", ".NEW");
            match pc.write_file(&spare, editor.level.now.to_string().as_bytes()) {
                Ok(()) => pc.warn(format_args!("the unsaved level is in {spare}")),
                Err(error) => pc.warn(error),
            }
        }
    });
    desk.close(pc);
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

impl Editor {
    /// Why the level cannot be played or saved, if it cannot.
    fn objection(&self) -> Option<&'static str> {
        let pit = &self.level.now.pit;
        let floating =
            pit.floaters().next().map(|_| "The marked balls are not joined to the roof.");
        floating.or((pit.depth() == 0).then_some("The level has no balls."))
    }

    /// Paints the screen and works the mouse. Gives any command chosen.
    fn paint(&mut self, pc: &mut Pc, desk: &mut Desk) -> Option<Command> {
        if self.backdrop.0 != self.level.now.backdrop {
            self.backdrop.0.clone_from(&self.level.now.backdrop);
            match Backdrop::load(pc, &self.backdrop.0) {
                Ok(backdrop) => self.backdrop.1 = backdrop,
                Err(error) => desk.tell(pc, "No backdrop", &error.to_string()),
            }
        }
        desk.set_palette(pc, &self.backdrop.1.palette);
        desk.canvas.backdrop(&self.backdrop.1.picture);
        self.pit(desk);
        let (level, theme) = (&self.level.now, desk.theme);
        desk.text("Colour", LEFT_PLAQUE, 12, Align::Centre, theme.light);
        for (index, colour) in (0..).zip(Colour::ALL) {
            let area = Rect::new(LEFT_PLAQUE - 34 + index % 4 * 17, 24 + index / 4 * 18, 17, 17);
            let key =
                Key::from_name(&(index + 1).to_string()).is_some_and(|key| desk.keys.pressed(key));
            let hint = format!("Place this colour ({}); the right button rubs out", index + 1);
            if desk.swatch(area, &self.balls[colour.index()], &hint, colour == self.colour) || key {
                self.colour = colour;
            }
        }
        let roof = level.roof.map_or(level.pit.colours().len(), usize::from);
        let facts = [
            format!("{} balls", level.pit.filled().size()),
            format!("{} colours", level.pit.colours().len()),
            format!("roof every {roof}"),
        ];
        desk.text(
            self.file.trim_end_matches(".BUB"),
            RIGHT_PLAQUE,
            12,
            Align::Centre,
            theme.accent,
        );
        for (row, fact) in (0..).zip(facts) {
            desk.text(&fact, RIGHT_PLAQUE, 26 + 11 * row, Align::Centre, theme.white);
        }
        let [edit, file] =
            [(LEFT_PLAQUE, &EDIT_COMMANDS), (RIGHT_PLAQUE, &FILE_COMMANDS)].map(|(x, commands)| {
                desk.panel(Rect::new(x - 34, 76, 68, 96));
                desk.commands(Rect::new(x - 31, 79, 62, 15), 1, commands, |_| false)
            });
        let mark = if self.level.is_unsaved() { "unsaved" } else { "" };
        desk.status(self.objection().unwrap_or(&level.name), mark);
        edit.or(file)
    }

    fn pit(&mut self, desk: &mut Desk) {
        let (pointer, theme, pit) = (desk.pointer, desk.theme, &mut self.level.now.pit);
        let distance = |&cell: &Cell| {
            let centre = on_screen(pit.centre(cell));
            (centre.x - pointer.x).pow(2) + (centre.y - pointer.y).pow(2)
        };
        let nearest =
            cells(*pit).min_by_key(distance).filter(|cell| distance(cell) <= BALL * BALL / 3);
        let pressed =
            (pointer.left.pressed || pointer.right.pressed) && desk.over(WELL.within(SCREEN));
        self.painting = pressed || self.painting && (pointer.left.held || pointer.right.held);
        if let Some(cell) = nearest.filter(|_| self.painting) {
            pit.set(cell, pointer.left.held.then_some(self.colour));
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
        if let Some(cell) = nearest {
            desk.canvas.dashes(square(pit, cell), [theme.white, theme.ink]);
        }
        if !self.painting {
            self.level.settle();
        }
    }

    /// Gives whether to go on editing.
    fn obey(&mut self, pc: &mut Pc, desk: &mut Desk, command: Command) -> bool {
        let (pit, files) = (&mut self.level.now.pit, levels::file_names(pc));
        match command {
            Command::Details => self.details(pc, desk),
            Command::Clear => *pit = Pit::default(),
            Command::Mirror => {
                for cell in cells(*pit) {
                    let column = cell.column().min(pit.columns(cell.row()) - 1 - cell.column());
                    pit.set(cell, Cell::at(cell.row(), column).and_then(|twin| pit.get(twin)));
                }
            }
            Command::Undo => self.level.undo(),
            Command::Redo => self.level.redo(),
            Command::Test => self.test(pc, desk),
            Command::Save => _ = self.save(pc, desk),
            Command::Quit => return !self.may_drop(pc, desk),
            Command::Earlier => {
                self.open(pc, desk, files.iter().rfind(|file| **file < self.file).or(files.last()))
            }
            Command::Later => {
                self.open(pc, desk, files.iter().find(|file| **file > self.file).or(files.first()))
            }
            Command::Open => {
                let names: Vec<String> =
                    files.iter().map(|file| file.replace(".BUB", "")).collect();
                let chosen = desk.pick(pc, "Open a level", &names);
                self.open(pc, desk, chosen.map(|index| &files[index]));
            }
            Command::New if self.may_drop(pc, desk) => {
                let files = levels::file_names(pc);
                match NUMBERS.map(levels::file_name).find(|file| !files.contains(file)) {
                    Some(file) => (self.file, self.level) = (file, History::new(Level::default())),
                    None => desk.tell(pc, "No room", "Every number for a level is taken."),
                }
            }
            Command::New => {}
        }
        true
    }

    fn open(&mut self, pc: &mut Pc, desk: &mut Desk, file: Option<&String>) {
        let Some(file) = file.filter(|_| self.may_drop(pc, desk)) else { return };
        match levels::load(pc, file) {
            Ok(level) => (self.file, self.level) = (file.clone(), History::new(level)),
            Err(failure) => desk.tell(
                pc,
                "Not opened",
                &format!("{}. The file is left as it is.", failure.message),
            ),
        }
    }

    fn details(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let mut level = self.level.now.clone();
        let mut backdrops = pc.list_files("");
        backdrops.retain(|file| {
            let own = [TITLE, NOTICE, VERSUS].contains(&&**file) || *file == level.backdrop;
            !own && file.ends_with(".PCX") && Backdrop::load(pc, file).is_ok()
        });
        backdrops.insert(0, level.backdrop.clone());
        let shots = Level::ROOF_SHOTS.map(|shots| format!("every {shots} shots"));
        let roofs: Vec<String> =
            ["by the number of colours".into()].into_iter().chain(shots).collect();
        let fewest = *Level::ROOF_SHOTS.start();
        let (mut backdrop, mut roof) =
            (0, level.roof.map_or(0, |shots| usize::from(shots - fewest) + 1));
        let form = Form::default()
            .text("Name", "Type the level's name", &mut level.name, Level::NAME_LENGTH)
            .choice("Backdrop", "A 320x240 PCX file", &mut backdrop, &backdrops)
            .choice("Roof", "How often it falls", &mut roof, &roofs);
        if form.run(pc, desk, "Details") {
            let roof = roof.checked_sub(1).map(|more| fewest + more as u8);
            self.level.now = Level { backdrop: backdrops.swap_remove(backdrop), roof, ..level };
        }
    }

    fn test(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let play = |pc: &mut Pc| {
            let mut console =
                screens::open(pc, &self.options, std::slice::from_ref(&self.level.now))?;
            screens::trial(pc, &mut console, &self.level.now);
            console.close(pc);
            pc.set_mode(0x03);
            Ok(())
        };
        let played =
            self.objection().map_or_else(|| desk.lend(pc, play), |why| Err(Failure::unusable(why)));
        if let Err(failure) = played {
            desk.tell(pc, "Cannot play", &failure.message);
        }
    }

    /// Gives whether it was saved. A file with comments in it is first copied to `.BAK`.
    fn save(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        let mut write = || {
            match pc.read_file(&self.file) {
                Ok(old) if old.contains(&b'#') => {
                    pc.write_file(&self.file.replace(".BUB", ".BAK"), &old)?
                }
                Err(error) if error.fault != FileFault::NotFound => return Err(error),
                _ => {}
            }
            pc.write_file(&self.file, self.level.now.to_string().as_bytes())
        };
        let complaint =
            self.objection().map(String::from).or_else(|| write().err().map(|e| e.to_string()));
        match &complaint {
            Some(complaint) => desk.tell(pc, "Not saved", complaint),
            None => self.level.saved = self.level.now.clone(),
        }
        complaint.is_none()
    }

    fn may_drop(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        !self.level.is_unsaved()
            || desk.ask_to_save(pc, &self.file).is_some_and(|save| !save || self.save(pc, desk))
    }
}
