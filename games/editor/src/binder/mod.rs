//! An editor of sets, but for the painting of one member.

mod files;
mod page;

use vhw::{Failure, Key, Pc};
use vhw_drivers::picture::Rect;
use vhw_shell::sets::{MAX_MEMBERS, Set};

use crate::{Button, Desk, Edit, Form, History, Keeper, Label};
pub use page::Page;

/// What a binder can do.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Act {
    Edit(Edit),
    Before,
    After,
    New,
    Delete,
    MoveEarlier,
    MoveLater,
    Open,
    NewSet,
    Title,
    Pack,
    Quit,
}

const MENU: [(Act, &str, &str); 10] = [
    (Act::Pack, "Pack for a friend", "Ctrl+P"),
    (Act::New, "Add a blank one", "N"),
    (Act::Delete, "Delete this one", "Ctrl+Delete"),
    (Act::MoveEarlier, "Move earlier", "Ctrl+PageUp"),
    (Act::MoveLater, "Move later", "Ctrl+PageDown"),
    (Act::NewSet, "New set...", "Ctrl+N"),
    (Act::Open, "Open...", "Ctrl+O"),
    (Act::Title, "Title and author...", "Ctrl+T"),
    (Act::Before, "The one before", "PageUp"),
    (Act::Quit, "Quit", "Esc"),
];

/// A set that is being edited, and which of its members is in hand.
pub struct Binder<P> {
    file: String,
    set: History<Set<P>>,
    at: usize,
    /// Whether its file has yet to be written.
    is_new: bool,
    keeper: Keeper,
    clipboard: Option<P>,
}

impl<P: Page> Binder<P> {
    /// The buttons that go from one to another, and that save and quit.
    pub const FILE_BUTTONS: [Button<Act>; 6] = [
        (Act::Before, "< Before", Key::PageUp, "Go to the one before"),
        (Act::After, "After >", Key::PageDown, "Go to the one after"),
        (Act::Open, "Open", Key::O, "Choose a file"),
        (Act::New, "New", Key::N, "Add a blank one"),
        (Act::Edit(Edit::Save), "Save", Key::S, "Save the changes"),
        (Act::Quit, "Quit", Key::Esc, "Leave the editor"),
    ];
    /// Those that undo and redo.
    pub const UNDO_BUTTONS: [Button<Act>; 2] = [
        (Act::Edit(Edit::Undo), "Undo", Key::Z, "Take back a change"),
        (Act::Edit(Edit::Redo), "Redo", Key::Y, "Make it again"),
    ];

    /// Opens the set with this name, or begins it. With none it opens the first classic file, or
    /// else the player's first set.
    pub fn open(pc: &mut Pc, name: Option<&str>) -> Result<Binder<P>, Failure> {
        let own = P::WORKS.list(pc).into_iter().find(|work| !work.is_embedded);
        let file = match name {
            Some(name) => {
                Set::<P>::file(&P::WORKS.find(pc, name).map_or(name.to_uppercase(), |it| it.name))
            }
            None if P::classics(pc).is_empty() => {
                Set::<P>::file(own.as_ref().map_or("MINE", |it| &it.name))
            }
            None => P::classics(pc).swap_remove(0),
        };
        let (set, keeper) = (History::new(page::nameless(Vec::new())), Keeper::default());
        let mut binder =
            Binder { file: String::new(), set, at: 0, is_new: true, keeper, clipboard: None };
        binder.load(pc, &file)?;
        Ok(binder)
    }

    /// Edits until the author quits. `frame` paints the screen, works the editor's own tools and
    /// gives any act that was chosen.
    pub fn run(
        mut self,
        pc: &mut Pc,
        mut desk: Desk,
        mut frame: impl FnMut(&mut Pc, &mut Desk, &mut Binder<P>) -> Option<Act>,
    ) {
        let work = |pc: &mut Pc, binder: &mut Binder<P>| {
            frame(pc, &mut desk, binder);
            binder.restore(pc, &mut desk);
            loop {
                match frame(pc, &mut desk, binder).or_else(|| desk.menu(pc, Act::Edit, &MENU)) {
                    Some(Act::Quit) if binder.may_drop(pc, &mut desk) => return,
                    Some(act) => binder.obey(pc, &mut desk, act),
                    None => {}
                }
                if !desk.is_busy() {
                    binder.set.settle();
                }
                if binder.keeper.is_due(pc) {
                    binder.keeper.watch(pc, &mut desk, files::changes(&binder.file, &binder.set));
                }
                desk.show(pc);
            }
        };
        pc.finally(&mut self, work, |pc, it| {
            it.keeper.close(pc, files::changes(&it.file, &it.set))
        });
        desk.close(pc);
    }

    /// The whole set. That of a classic file has no name.
    pub fn set(&self) -> &Set<P> {
        &self.set.now
    }

    /// The member in hand.
    pub fn page(&mut self) -> &mut P {
        &mut self.set.now.members[self.at]
    }

    /// Its number, from 1.
    pub fn number(&self) -> usize {
        self.at + 1
    }

    /// The set's name, or a classic file's without its ending.
    pub fn name(&self) -> &str {
        let classic = self.file.split('.').next().unwrap_or_default();
        if self.set.now.name.is_empty() { classic } else { &self.set.now.name }
    }

    /// Whether the member in hand can be played. If not, says why.
    pub fn may_play(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        self.page().objection().inspect(|why| desk.tell(pc, "Cannot play", why)).is_none()
    }

    /// The status line, with what is wrong or else `about`.
    pub fn status(&mut self, desk: &mut Desk, about: &str) {
        let (mark, count) =
            (if self.set.is_unsaved() { "*" } else { "" }, self.set.now.members.len());
        let number =
            if count > 1 { format!(", {} of {count}", self.number()) } else { String::new() };
        let place = format!("{}{mark}{number}", self.name());
        desk.status(&self.page().objection().unwrap_or(about.into()), &place);
    }

    /// A bar under a picture of 320x200, with the editor's `own` buttons and the binder's.
    pub fn bar<T: Copy>(
        &mut self,
        desk: &mut Desk,
        own: &[Button<T>],
        about: &str,
    ) -> (Option<T>, Option<Act>) {
        desk.panel(Rect::new(0, 200, 320, 31));
        let count = own.len() as i32;
        let command = desk.commands(Rect::new(1, 202, 318 / count, 13), count, own, |_| false);
        let [before, after, open, new, save, quit] = Self::FILE_BUTTONS;
        let [undo, redo] = Self::UNDO_BUTTONS;
        let turn = desk.commands(Rect::new(1, 216, 48, 13), 2, &[before, after], |_| false);
        let act = desk.commands(
            Rect::new(97, 216, 37, 13),
            6,
            &[new, undo, redo, open, save, quit],
            |_| false,
        );
        self.status(desk, about);
        (command, turn.or(act))
    }

    fn obey(&mut self, pc: &mut Pc, desk: &mut Desk, act: Act) {
        let (at, count, page) = (self.at, self.set.now.members.len(), self.page().clone());
        let is_single = P::singles().contains(&self.file);
        match act {
            Act::Edit(Edit::Undo) => self.travel(History::undo),
            Act::Edit(Edit::Redo) => self.travel(History::redo),
            Act::Edit(Edit::Copy) => self.clipboard = Some(page),
            Act::Edit(Edit::Cut) => {
                self.clipboard = Some(std::mem::replace(self.page(), P::blank()))
            }
            Act::Edit(Edit::Paste) => *self.page() = self.clipboard.clone().unwrap_or(page),
            Act::Edit(Edit::Save) => _ = self.save(pc, desk),
            Act::Edit(Edit::SaveAs) => self.save_as(pc, desk),
            Act::Open => self.choose(pc, desk),
            Act::NewSet => self.begin(pc, desk),
            Act::Quit => {}
            Act::Before | Act::After | Act::New | Act::Delete | Act::Edit(_) if is_single => {
                self.obey_singly(pc, desk, act)
            }
            Act::Before => self.at = (at + count - 1) % count,
            Act::After => self.at = (at + 1) % count,
            Act::New | Act::Edit(Edit::Duplicate) if count >= MAX_MEMBERS => {
                desk.notify("The set is full.")
            }
            Act::New | Act::Edit(Edit::Duplicate) => {
                self.at += 1;
                self.set
                    .now
                    .members
                    .insert(self.at, if act == Act::New { P::blank() } else { page });
            }
            Act::Delete if count == 1 => *self.page() = P::blank(),
            Act::Delete => {
                self.set.now.members.remove(at);
                self.at = at.min(count - 2);
            }
            Act::MoveEarlier | Act::MoveLater if !is_single => {
                self.at = if act == Act::MoveLater {
                    (at + 1).min(count - 1)
                } else {
                    at.saturating_sub(1)
                };
                self.set.now.members.swap(at, self.at);
            }
            Act::Title if !self.set.now.name.is_empty() => {
                let mut set = self.set.now.clone();
                if Label::fields(Form::default(), &mut set.title, &mut set.author)
                    .run(pc, desk, "The set")
                {
                    self.set.now = set;
                }
            }
            Act::Pack if !self.set.now.name.is_empty() => {
                if self.save(pc, desk) {
                    crate::pack(pc, desk, P::WORKS, &self.set.now.name);
                }
            }
            Act::MoveEarlier | Act::MoveLater | Act::Title | Act::Pack => desk.tell(
                pc,
                "Not a set",
                "This is one of the game's own files. Save as makes a set of it.",
            ),
        }
    }

    /// Undoes or redoes a step, and shows the member that it changed.
    fn travel(&mut self, step: fn(&mut History<Set<P>>)) {
        let before = self.set.now.members.clone();
        step(&mut self.set);
        let members = &self.set.now.members;
        let changed = (0..members.len()).find(|&at| before.get(at) != members.get(at));
        self.at = changed.unwrap_or(self.at).min(members.len() - 1);
    }
}
