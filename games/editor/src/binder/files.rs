//! Opening and saving what is in a binder.

use vhw::{Failure, FileFault, Pc};
use vhw_shell::sets::Set;

use super::page::{self, Page, set_name};
use super::{Act, Binder};
use crate::{Changes, Desk, History, Label};

/// What is unsaved.
pub fn changes<P: Page>(file: &str, set: &History<Set<P>>) -> Changes {
    Vec::from_iter(set.is_unsaved().then(|| (file.into(), page::write(&set.now))))
}

fn labelled<P>(Label { name, title, author }: Label, members: Vec<P>) -> Set<P> {
    Set { name, title, author, members }
}

impl<P: Page> Binder<P> {
    /// A file that is missing is begun.
    pub(super) fn load(&mut self, pc: &mut Pc, file: &str) -> Result<(), Failure> {
        let contents = self.keeper.read(pc, file);
        let is_new = contents.as_ref().is_err_and(|error| error.fault == FileFault::NotFound);
        let set = match set_name::<P>(file) {
            Some(name) if is_new => labelled(Label::new(pc, name), vec![P::blank()]),
            None if is_new => page::nameless(vec![P::blank()]),
            _ => page::read(file, &contents?)?,
        };
        self.keeper.forget(pc);
        (self.file, self.set, self.at, self.is_new) = (file.into(), History::new(set), 0, is_new);
        Ok(())
    }

    /// Gives whether it did.
    fn turn_to(&mut self, pc: &mut Pc, desk: &mut Desk, file: &str) -> bool {
        let tell = |pc: &mut Pc, desk: &mut Desk, failure: Failure| {
            desk.tell(pc, "Not opened", &format!("{}. The file is left as it is.", failure.message))
        };
        self.may_drop(pc, desk) && self.load(pc, file).map_err(|it| tell(pc, desk, it)).is_ok()
    }

    pub(super) fn restore(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let classics = [P::classics(pc), P::singles()].concat();
        let stems: Vec<String> = classics.iter().map(|file| self.keeper.stem(file)).collect();
        let file_of = |stem: &str| match stems.iter().position(|classic| classic == stem) {
            Some(index) => Some(classics[index].clone()),
            None => set_name::<P>(stem).map(|_| stem.into()),
        };
        for (file, contents) in self.keeper.offer(pc, desk, (&["", P::PLACE.0], 1), file_of) {
            match page::read(&file, &contents) {
                Ok(set) if self.turn_to(pc, desk, &file) => self.set.now = set,
                Ok(_) => {}
                Err(error) => {
                    desk.tell(pc, "Not restored", &format!("{error}. It is kept as .BAK."))
                }
            }
        }
    }

    pub(super) fn choose(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let (mut files, sets) = (P::classics(pc), P::WORKS.list(pc));
        let mut names: Vec<String> =
            files.iter().map(|it| it.split('.').take(1).collect()).collect();
        for set in sets.into_iter().filter(|_| desk.revision.has_menu) {
            files.push(Set::<P>::file(&set.name));
            names.push(set.title);
        }
        if let Some(index) = desk.pick(pc, "Open", &names) {
            self.turn_to(pc, desk, &files[index]);
        }
    }

    pub(super) fn begin(&mut self, pc: &mut Pc, desk: &mut Desk) {
        if let Some(label) = Label::ask(pc, desk, (P::WORKS, "New set"), |_, _| true)
            && self.turn_to(pc, desk, &Set::<P>::file(&label.name))
        {
            self.set.now = labelled(label, vec![P::blank()]);
        }
    }

    /// What is done by going from file to file, where each holds one member.
    pub(super) fn obey_singly(&mut self, pc: &mut Pc, desk: &mut Desk, act: Act) {
        let (files, page) = (P::classics(pc), self.page().clone());
        let is_free =
            |file: &String| !files.contains(file) && (*file != self.file || !self.set.is_unsaved());
        let next = match act {
            Act::Before => files.iter().rfind(|file| **file < self.file).or(files.last()).cloned(),
            Act::After => files.iter().find(|file| **file > self.file).or(files.first()).cloned(),
            Act::Delete => return self.remove(pc, desk),
            _ => P::singles().into_iter().find(is_free),
        };
        match next {
            Some(file) if self.turn_to(pc, desk, &file) && matches!(act, Act::Edit(_)) => {
                *self.page() = page
            }
            Some(_) => {}
            None => desk.tell(pc, "No room", "Every number is taken. Begin a set instead."),
        }
    }

    fn remove(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let is_shipped = pc.read_embedded_file(&self.file).is_ok();
        let question = match is_shipped {
            true => format!("{} comes with the game. Go back to it as it came?", self.file),
            false => format!("Delete {}? A copy is kept as .BAK.", self.file),
        };
        let removal = vec![(self.file.clone(), Vec::new())];
        if desk.ask(pc, "Delete", &question, &["Yes", "Cancel"]) == 0
            && self.keeper.save(pc, desk, &removal, |_, _| None)
        {
            self.set.saved = self.set.now.clone();
            let file = P::classics(pc).into_iter().rfind(|file| *file <= self.file);
            self.turn_to(pc, desk, &file.unwrap_or(self.file.clone()));
        }
    }

    /// Whether every member can be played. If not, goes to the first that cannot, and says why.
    fn is_sound(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        let mut members = self.set.now.members.iter().enumerate();
        let Some((at, why)) = members.find_map(|(at, it)| Some((at, it.objection()?))) else {
            return true;
        };
        self.at = at;
        desk.tell(pc, "Not saved", &format!("In {} {}: {why}", P::WORD, at + 1));
        false
    }

    /// Gives whether it was saved.
    pub(super) fn save(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        let rewritten =
            |file: &str, old: &[u8]| Some(page::write(&page::read::<P>(file, old).ok()?));
        let changes = vec![(self.file.clone(), page::write(&self.set.now))];
        let is_needed = self.is_new || self.set.is_unsaved();
        let is_saved = self.is_sound(pc, desk)
            && (!is_needed || self.keeper.save(pc, desk, &changes, rewritten));
        if is_saved {
            (self.set.saved, self.is_new) = (self.set.now.clone(), false);
        }
        is_saved
    }

    pub(super) fn save_as(&mut self, pc: &mut Pc, desk: &mut Desk) {
        if !self.is_sound(pc, desk) {
            return;
        }
        let (old, mut files) = (self.set.now.name.clone(), Vec::new());
        let is_fit = |pc: &mut Pc, name: &str| {
            files = (P::WORKS.gather)(pc, &old, name).unwrap_or_default();
            vhw_packs::is_vacant(pc, P::WORKS, &files)
        };
        let Some(label) = Label::ask(pc, desk, (P::WORKS, "Save as a set"), is_fit) else { return };
        let (file, at) = (Set::<P>::file(&label.name), self.at);
        files.retain(|(name, _)| *name != file);
        files.push((file.clone(), page::write(&labelled(label, self.set.now.members.clone()))));
        match vhw_packs::install(pc, &files).and_then(|()| self.load(pc, &file)) {
            Ok(()) => self.at = at,
            Err(failure) => desk.tell(pc, "Not saved", &failure.message),
        }
    }

    pub(super) fn may_drop(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        !self.set.is_unsaved()
            || desk.ask_to_save(pc, &self.file).is_some_and(|save| !save || self.save(pc, desk))
    }
}
