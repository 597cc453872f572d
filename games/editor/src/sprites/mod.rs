//! An editor for `BSAVE` sprites and packs of frames.

mod paint;

use std::ops::RangeInclusive;

use vhw::{FileFault, Key, Pc};
use vhw_drivers::bsave;
use vhw_drivers::modex::SCREEN;
use vhw_drivers::picture::{Picture, Rect};
use vhw_drivers::text::Align;

use crate::{Desk, Form, History};

const EASEL: Rect = Rect::new(3, 3, 192, 192);
const LARGEST: i32 = 64;
const MAX_FRAMES: usize = 60;
/// The sizes offered for a new sprite.
const SIZES: [(i32, &str); 3] =
    [(10, "10x10: cash"), (20, "20x20: block or energy"), (32, "32x32: baddy")];

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Plot,
    Fill,
    Pick,
    Rotate,
    Mirror,
    Flip,
    Undo,
    Redo,
    Add,
    Delete,
    Earlier,
    Later,
    New,
    Open,
    Save,
    SaveAs,
    Back,
}

const TOOLS: [(Command, &str, Key, &str); 8] = [
    (Command::Plot, "Plot", Key::P, "Draw; the right button rubs out"),
    (Command::Fill, "Fill", Key::F, "Fill a patch of one colour"),
    (Command::Pick, "Pick", Key::C, "Take a colour from the sprite"),
    (Command::Rotate, "Rotate", Key::R, "Turn this frame clockwise"),
    (Command::Mirror, "Mirror", Key::M, "Swap left and right"),
    (Command::Flip, "Flip", Key::V, "Swap top and bottom"),
    (Command::Undo, "Undo", Key::Z, "Take back a change"),
    (Command::Redo, "Redo", Key::Y, "Make it again"),
];
const FRAME_COMMANDS: [(Command, &str, Key, &str); 4] = [
    (Command::Earlier, "<", Key::Comma, "The frame before"),
    (Command::Later, ">", Key::Period, "The frame after"),
    (Command::Add, "Add", Key::A, "Add a copy of this frame"),
    (Command::Delete, "Drop", Key::Delete, "Remove this frame"),
];
const FILE_COMMANDS: [(Command, &str, Key, &str); 5] = [
    (Command::New, "New", Key::N, "Start a sprite"),
    (Command::Open, "Open", Key::O, "Open another"),
    (Command::Save, "Save", Key::S, "Save this one"),
    (Command::SaveAs, "Save as", Key::W, "Save it under another name"),
    (Command::Back, "Back", Key::Esc, "Leave the sprite editor"),
];

/// The sprite editor, and the file that it has open.
pub struct SpriteEditor {
    folder: String,
    colours: RangeInclusive<u8>,
    /// Empty until a new sprite is saved.
    name: String,
    frames: History<Vec<Picture>>,
    current: usize,
    tool: Command,
    color: u8,
    /// Where the stroke being drawn has got to.
    pen: Option<(i32, i32)>,
}

fn blank(size: i32) -> History<Vec<Picture>> {
    History::new(vec![Picture::from_fn(size, size, |_, _| 0)])
}

impl SpriteEditor {
    /// An editor of the `.BIN` files in a folder, with a blank sprite. It offers `colours`, of
    /// which all but the first are laid out in tens, and starts with `color`.
    pub fn new(folder: &str, colours: RangeInclusive<u8>, color: u8) -> SpriteEditor {
        let (folder, name) = (folder.into(), String::new());
        SpriteEditor {
            folder,
            colours,
            name,
            frames: blank(32),
            current: 0,
            tool: Command::Plot,
            color,
            pen: None,
        }
    }

    /// Opens the file `name`, if one is given, and edits until the user leaves. If the run is
    /// ended first, unsaved work goes to a `.NEW` file.
    pub fn run(mut self, pc: &mut Pc, desk: &mut Desk, name: Option<&str>) {
        if let Some(Err(message)) = name.map(|name| self.open(pc, name)) {
            desk.tell(pc, "Not opened", &message);
        }
        desk.forget_input();
        let edit = |pc: &mut Pc, editor: &mut SpriteEditor| {
            loop {
                let command = editor.frame(desk);
                if command.is_some_and(|command| !editor.obey(pc, desk, command)) {
                    return desk.forget_input();
                }
                desk.show(pc);
            }
        };
        pc.finally(&mut self, edit, |pc, editor| {
            if pc.is_stopping() && editor.frames.is_unsaved() {
                let stem = editor
                    .name
                    .split('.')
                    .next()
                    .filter(|stem| !stem.is_empty())
                    .unwrap_or("SPRITE");
                let file = editor.file(&format!("{stem}.NEW"));
                let outcome =
                    editor.write(pc, &file).map(|()| format!("the unsaved sprite is in {file}"));
                pc.warn(outcome.unwrap_or_else(|message| message));
            }
        });
    }

    fn file(&self, name: &str) -> String {
        let slash =
            if self.folder.is_empty() || self.folder.ends_with(['\\', '/']) { "" } else { "\\" };
        let extension = if name.contains('.') { "" } else { ".BIN" };
        format!("{}{slash}{name}{extension}", self.folder).to_ascii_uppercase()
    }

    fn read(&self, pc: &mut Pc, name: &str) -> Result<Vec<Picture>, String> {
        let file = self.file(name);
        let contents = pc.read_file(&file).map_err(|error| error.to_string())?;
        let frames = bsave::sprites(&contents).map_err(|cause| format!("{file}: {cause}"))?;
        if bsave::is_screen(&contents) || frames.iter().any(|f| f.width().max(f.height()) > LARGEST)
        {
            return Err(format!("{file}: it is larger than {LARGEST}x{LARGEST}"));
        }
        Ok(frames)
    }

    fn open(&mut self, pc: &mut Pc, name: &str) -> Result<(), String> {
        (self.frames, self.name, self.current) =
            (History::new(self.read(pc, name)?), name.into(), 0);
        Ok(())
    }

    fn write(&self, pc: &mut Pc, file: &str) -> Result<(), String> {
        pc.write_file(file, &bsave::encode_sprites(&self.frames.now)?)
            .map_err(|error| error.to_string())
    }

    /// Gives whether it was saved.
    fn save(&mut self, pc: &mut Pc, desk: &mut Desk, rename: bool) -> bool {
        let mut name = self.name.clone();
        if rename || name.is_empty() {
            let form =
                Form::default().text("Name", "Type up to eight letters and digits", &mut name, 8);
            if !form.run(pc, desk, "Save the sprite") || name.is_empty() {
                return false;
            }
            let file = self.file(&name);
            let free = pc.read_file(&file).is_err_and(|error| error.fault == FileFault::NotFound);
            if let (false, Err(message)) = (free, self.read(pc, &name)) {
                desk.tell(pc, "Not saved", &format!("{message}. Choose another name."));
                return false;
            }
            if !free
                && desk.ask(pc, "Name in use", &format!("Replace {file}?"), &["Replace", "Cancel"])
                    == 1
            {
                return false;
            }
        }
        let written = self.write(pc, &self.file(&name));
        match &written {
            Ok(()) => {
                (self.frames.saved, self.name) =
                    (self.frames.now.clone(), name.to_ascii_uppercase())
            }
            Err(message) => desk.tell(pc, "Not saved", message),
        }
        written.is_ok()
    }

    fn may_drop(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        !self.frames.is_unsaved()
            || desk
                .ask_to_save(pc, "this sprite")
                .is_some_and(|save| !save || self.save(pc, desk, false))
    }

    /// Gives whether to go on editing.
    fn obey(&mut self, pc: &mut Pc, desk: &mut Desk, command: Command) -> bool {
        let (frames, at) = (&mut self.frames.now, self.current);
        match command {
            Command::Plot | Command::Fill | Command::Pick => self.tool = command,
            Command::Rotate => frames[at] = paint::rotated(&frames[at]),
            Command::Mirror => frames[at] = frames[at].mirrored(),
            Command::Flip => frames[at] = paint::upturned(&frames[at]),
            Command::Undo => self.frames.undo(),
            Command::Redo => self.frames.redo(),
            Command::Earlier => self.current = (at + frames.len() - 1) % frames.len(),
            Command::Later => self.current = (at + 1) % frames.len(),
            Command::Add if frames.len() < MAX_FRAMES => {
                frames.insert(at, frames[at].clone());
                self.current += 1;
            }
            Command::Delete if frames.len() > 1 => _ = frames.remove(at),
            Command::Add | Command::Delete => {}
            Command::Save | Command::SaveAs => _ = self.save(pc, desk, command == Command::SaveAs),
            _ if !self.may_drop(pc, desk) => {}
            Command::Back => return false,
            Command::New => {
                let mut size = SIZES.len() - 1;
                let form = Form::default().choice("Size", "", &mut size, &SIZES.map(|size| size.1));
                if form.run(pc, desk, "New sprite") {
                    (self.frames, self.name) = (blank(SIZES[size].0), String::new());
                }
            }
            Command::Open => {
                let files = pc.list_files(&self.folder);
                let names =
                    files.iter().filter(|file| file.ends_with(".NEW") || file.ends_with(".BIN"));
                let names = names.map(|file| file.trim_end_matches(".BIN").to_owned());
                let names: Vec<String> = names.filter(|name| self.read(pc, name).is_ok()).collect();
                if let Some(Err(message)) =
                    desk.pick(pc, "Open a sprite", &names).map(|at| self.open(pc, &names[at]))
                {
                    desk.tell(pc, "Not opened", &message);
                }
            }
        }
        self.current = self.current.min(self.frames.now.len() - 1);
        true
    }

    /// Paints the screen and works the mouse. Gives any command chosen.
    fn frame(&mut self, desk: &mut Desk) -> Option<Command> {
        desk.panel(SCREEN);
        let under = self.easel(desk);
        self.palette(desk);
        self.film(desk);
        let tool = desk.commands(Rect::new(199, 3, 39, 12), 3, &TOOLS, |tool| tool == self.tool);
        let step = desk.commands(Rect::new(199, 199, 29, 13), 4, &FRAME_COMMANDS, |_| false);
        let file = desk.commands(Rect::new(3, 216, 63, 13), 5, &FILE_COMMANDS, |_| false);
        let name = if self.name.is_empty() { "New sprite" } else { &self.name };
        let (mark, count) =
            (if self.frames.is_unsaved() { "*" } else { "" }, self.frames.now.len());
        let left = format!("{name}{mark}, frame {} of {count}. Arrows roll it.", self.current + 1);
        desk.status(&left, &under.map_or(String::new(), |(x, y)| format!("{},{}", x + 1, y + 1)));
        tool.or(step).or(file)
    }

    /// The enlarged frame. Gives the pixel under the pointer.
    fn easel(&mut self, desk: &mut Desk) -> Option<(i32, i32)> {
        let frame = &mut self.frames.now[self.current];
        let zoom = EASEL.width / frame.width().max(frame.height());
        let area = Rect { width: zoom * frame.width(), height: zoom * frame.height(), ..EASEL };
        let (pointer, theme, inside) = (desk.pointer, desk.theme, desk.over(area));
        let at = ((pointer.x - area.x).div_euclid(zoom), (pointer.y - area.y).div_euclid(zoom));
        let color = if pointer.right.held { 0 } else { self.color };
        if inside && (pointer.left.pressed || pointer.right.pressed) {
            match self.tool {
                Command::Fill => *frame = paint::fill(frame, at, color),
                Command::Pick => (self.color, self.tool) = (frame.get(at.0, at.1), Command::Plot),
                _ => self.pen = Some(at),
            }
        }
        self.pen = self.pen.filter(|_| pointer.left.held || pointer.right.held);
        if let Some(from) = &mut self.pen {
            *frame = paint::line(frame, std::mem::replace(from, at), at, color);
        }
        *frame = paint::rolled(frame, desk.arrows());
        desk.well(Rect::new(EASEL.x - 1, EASEL.y - 1, EASEL.width + 2, EASEL.height + 2));
        desk.canvas.shade(area, |x, y, _| {
            let (x, y) = (x - area.x, y - area.y);
            match frame.get(x / zoom, y / zoom) {
                0 => [theme.panel, theme.face][usize::from(x % zoom == 0 || y % zoom == 0)],
                color => color,
            }
        });
        if inside {
            desk.canvas.bevel(
                Rect::new(area.x + at.0 * zoom, area.y + at.1 * zoom, zoom, zoom),
                theme.white,
                theme.white,
            );
        }
        if self.pen.is_none() {
            self.frames.settle();
        }
        inside.then_some(at)
    }

    fn palette(&mut self, desk: &mut Desk) {
        let (first, theme) = (*self.colours.start(), desk.theme);
        let cell = |color: u8| match color.checked_sub(first).map(i32::from) {
            None => Rect::new(199, 42, 40, 9),
            Some(0) => Rect::new(239, 42, 40, 9),
            Some(after) => Rect::new(199 + (after - 1) % 10 * 8, 51 + (after - 1) / 10 * 8, 8, 8),
        };
        for color in [0].into_iter().chain(self.colours.clone()) {
            desk.canvas.fill(cell(color), if color == 0 { theme.face } else { color });
            if desk.clicked(cell(color), &format!("Colour {color}")) {
                self.color = color;
            }
        }
        desk.text("clear", 219, 43, Align::Centre, theme.white);
        if self.color == 0 || self.color >= first {
            desk.canvas.dashes(cell(self.color), [theme.white, theme.ink]);
        }
        desk.well(Rect::new(283, 42, 34, 20));
        desk.canvas.fill(
            Rect::new(285, 44, 30, 16),
            if self.color == 0 { theme.panel } else { self.color },
        );
        desk.text(&self.color.to_string(), 300, 65, Align::Centre, theme.white);
    }

    /// The frames at their true size: this one, the animation, and those round about.
    fn film(&mut self, desk: &mut Desk) {
        const SHOWN: usize = 11;
        let frames = &self.frames.now;
        for (y, label, frame) in
            [(86, "Frame", self.current), (140, "Moving", desk.frame as usize / 5 % frames.len())]
        {
            let area = Rect::new(283, y + 10, 34, 34);
            desk.text(label, 300, y, Align::Centre, desk.theme.light);
            desk.canvas.fill(area, desk.theme.face);
            desk.canvas.thumbnail(&frames[frame], area);
        }
        let first = self.current / SHOWN * SHOWN;
        for (index, frame) in frames.iter().enumerate().skip(first).take(SHOWN) {
            let area = Rect::new(3 + 17 * (index - first) as i32, 198, 16, 16);
            if desk.swatch(area, frame, &format!("Frame {}", index + 1), index == self.current) {
                self.current = index;
            }
        }
    }
}
