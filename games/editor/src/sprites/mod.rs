//! An editor for `BSAVE` sprites and packs of frames.

mod paint;
mod view;

use std::ops::RangeInclusive;

use vhw::{FileFault, Pc};
use vhw_drivers::bsave;
use vhw_drivers::picture::Picture;

use crate::{Changes, Desk, Edit, Form, History, Keeper};

const LARGEST: i32 = 64;
const MAX_FRAMES: usize = 60;
/// The sizes offered for a new sprite.
const SIZES: [(i32, &str); 3] =
    [(10, "10x10: cash"), (20, "20x20: block or energy"), (32, "32x32: baddy")];
/// What a new sprite is rescued as.
const NAMELESS: &str = "SPRITE";

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Edit(Edit),
    Plot,
    Fill,
    Pick,
    Rotate,
    Mirror,
    Flip,
    Delete,
    Earlier,
    Later,
    MoveEarlier,
    MoveLater,
    New,
    Open,
    Back,
}

/// Where sprites are, by their names.
pub trait SpriteFolders {
    /// The names that can be opened.
    fn names(&self, pc: &mut Pc) -> Vec<String>;

    /// The file from which a sprite is read.
    fn source(&self, pc: &mut Pc, name: &str) -> String;

    /// The one in which it is saved, which is then its source.
    fn target(&self, name: &str) -> String;

    /// The folders in which that may be.
    fn folders(&self) -> Vec<String>;
}

/// The sprite editor, and the file that it has open.
pub struct SpriteEditor {
    folders: Box<dyn SpriteFolders>,
    keeper: Keeper,
    colours: RangeInclusive<u8>,
    /// Empty until a new sprite is saved.
    name: String,
    frames: History<Vec<Picture>>,
    current: usize,
    clipboard: Option<Picture>,
    tool: Command,
    color: u8,
    /// Where the stroke being drawn has got to.
    pen: Option<(i32, i32)>,
}

fn blank(size: i32) -> History<Vec<Picture>> {
    History::new(vec![Picture::from_fn(size, size, |_, _| 0)])
}

fn decode(file: &str, contents: &[u8]) -> Result<Vec<Picture>, String> {
    let frames = bsave::sprites(contents).map_err(|cause| format!("{file}: {cause}"))?;
    if bsave::is_screen(contents) || frames.iter().any(|f| f.width().max(f.height()) > LARGEST) {
        return Err(format!("{file}: it is larger than {LARGEST}x{LARGEST}"));
    }
    Ok(frames)
}

impl SpriteEditor {
    /// An editor with a blank sprite. It offers `colours`, of which all but the first are laid out
    /// in tens, and starts with `color`.
    pub fn new(
        folders: impl SpriteFolders + 'static,
        colours: RangeInclusive<u8>,
        color: u8,
    ) -> SpriteEditor {
        SpriteEditor {
            folders: Box::new(folders),
            keeper: Keeper::default(),
            colours,
            name: String::new(),
            frames: blank(32),
            current: 0,
            clipboard: None,
            tool: Command::Plot,
            color,
            pen: None,
        }
    }

    /// Offers a rescued sprite, and edits it if it is wanted. `is_sprite` tells them by their stems
    /// from other rescued work. Gives whether there was one.
    pub fn restore(
        mut self,
        pc: &mut Pc,
        desk: &mut Desk,
        is_sprite: impl Fn(&str) -> bool,
    ) -> bool {
        let folders = self.folders.folders();
        let folders: Vec<&str> = folders.iter().map(String::as_str).collect();
        let file_of = |stem: &str| is_sprite(stem).then(|| format!("{stem}.BIN"));
        let Some((file, contents)) = self.keeper.offer(pc, desk, (&folders, 1), file_of).pop()
        else {
            return false;
        };
        if let Some(name) =
            self.folders.names(pc).iter().find(|name| self.folders.target(name) == file)
        {
            _ = self.open(pc, name);
        }
        match decode(&file, &contents) {
            Ok(frames) => {
                self.frames.now = frames;
                self.run(pc, desk, None);
            }
            Err(message) => desk.tell(pc, "Not restored", &message),
        }
        true
    }

    /// Opens the sprite `name`, if one is given, and edits until the user leaves.
    pub fn run(mut self, pc: &mut Pc, desk: &mut Desk, name: Option<&str>) {
        if let Some(Err(message)) = name.map(|name| self.open(pc, name)) {
            desk.tell(pc, "Not opened", &message);
        }
        desk.forget_input();
        let edit = |pc: &mut Pc, editor: &mut SpriteEditor| {
            loop {
                let command = editor.frame(pc, desk);
                if command.is_some_and(|command| !editor.obey(pc, desk, command)) {
                    return desk.forget_input();
                }
                if editor.keeper.is_due(pc) {
                    editor.keeper.watch(pc, desk, editor.unsaved());
                }
                desk.show(pc);
            }
        };
        pc.finally(&mut self, edit, |pc, editor| editor.keeper.close(pc, editor.unsaved()));
    }

    fn changes(&self, name: &str) -> Result<Changes, String> {
        Ok(vec![(self.folders.target(name), bsave::encode_sprites(&self.frames.now)?)])
    }

    fn unsaved(&self) -> Changes {
        let name = if self.name.is_empty() { NAMELESS } else { &self.name };
        self.frames.is_unsaved().then(|| self.changes(name).ok()).flatten().unwrap_or_default()
    }

    fn read(&self, pc: &mut Pc, name: &str) -> Result<Vec<Picture>, String> {
        let file = self.folders.source(pc, name);
        decode(&file, &pc.read_file(&file).map_err(|error| error.to_string())?)
    }

    fn open(&mut self, pc: &mut Pc, name: &str) -> Result<(), String> {
        (self.frames, self.name, self.current) =
            (History::new(self.read(pc, name)?), name.into(), 0);
        _ = self.keeper.read(pc, &self.folders.target(name));
        Ok(())
    }

    /// A name that is free, or whose sprite may be replaced.
    fn ask_name(&mut self, pc: &mut Pc, desk: &mut Desk) -> Option<String> {
        let mut name = self.name.clone();
        let form =
            Form::default().text("Name", "Type up to eight letters and digits", &mut name, 8);
        if !form.run(pc, desk, "Save the sprite") || name.is_empty() {
            return None;
        }
        let file = self.folders.source(pc, &name);
        if !pc.read_file(&file).is_err_and(|error| error.fault == FileFault::NotFound) {
            if let Err(message) = self.read(pc, &name) {
                desk.tell(pc, "Not saved", &format!("{message}. Choose another name."));
                return None;
            } else if desk.ask(
                pc,
                "Name in use",
                &format!("Replace {file}?"),
                &["Replace", "Cancel"],
            ) == 1
            {
                return None;
            }
            _ = self.keeper.read(pc, &self.folders.target(&name));
        }
        Some(name.to_ascii_uppercase())
    }

    /// Gives whether it was saved. A sprite that is replaced by another is kept as a copy.
    fn save(&mut self, pc: &mut Pc, desk: &mut Desk, rename: bool) -> bool {
        let name = if rename || self.name.is_empty() {
            self.ask_name(pc, desk)
        } else {
            Some(self.name.clone())
        };
        let Some(name) = name else { return false };
        let changes =
            self.changes(&name).inspect_err(|message| desk.tell(pc, "Not saved", message));
        let rewritten = |_: &str, old: &[u8]| (name == self.name).then(|| old.to_vec());
        let is_saved = changes.is_ok_and(|changes| self.keeper.save(pc, desk, &changes, rewritten));
        if is_saved {
            (self.frames.saved, self.name) = (self.frames.now.clone(), name);
        }
        is_saved
    }

    fn may_drop(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        !self.frames.is_unsaved()
            || desk
                .ask_to_save(pc, "this sprite")
                .is_some_and(|save| !save || self.save(pc, desk, false))
    }

    /// Gives whether to go on editing.
    fn obey(&mut self, pc: &mut Pc, desk: &mut Desk, command: Command) -> bool {
        let (count, frames, at) = (self.frames.now.len(), &mut self.frames.now, self.current);
        match command {
            Command::Plot | Command::Fill | Command::Pick => self.tool = command,
            Command::Rotate => frames[at] = paint::rotated(&frames[at]),
            Command::Mirror => frames[at] = frames[at].mirrored(),
            Command::Flip => frames[at] = paint::upturned(&frames[at]),
            Command::Edit(Edit::Undo) => self.frames.undo(),
            Command::Edit(Edit::Redo) => self.frames.redo(),
            Command::Edit(Edit::Copy) => self.clipboard = Some(frames[at].clone()),
            Command::Edit(Edit::Cut) => {
                let cleared = frames[at].recoloured(|_| 0);
                self.clipboard = Some(std::mem::replace(&mut frames[at], cleared));
            }
            Command::Edit(Edit::Paste) => {
                frames[at] = self.clipboard.as_ref().unwrap_or(&frames[at]).clone()
            }
            Command::Earlier => self.current = (at + count - 1) % count,
            Command::Later => self.current = (at + 1) % count,
            Command::MoveEarlier | Command::MoveLater => {
                self.current = if command == Command::MoveLater {
                    (at + 1).min(count - 1)
                } else {
                    at.saturating_sub(1)
                };
                frames.swap(at, self.current);
            }
            Command::Edit(Edit::Duplicate) if count < MAX_FRAMES => {
                frames.insert(at, frames[at].clone());
                self.current += 1;
            }
            Command::Delete if count > 1 => _ = frames.remove(at),
            Command::Edit(Edit::Duplicate) | Command::Delete => {}
            Command::Edit(edit) => _ = self.save(pc, desk, edit == Edit::SaveAs),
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
                let mut names = self.folders.names(pc);
                names.retain(|name| self.read(pc, name).is_ok());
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
}
