//! Saving an episode, going to another, and packing it.

use vhw::Pc;
use vhw_editor::{Desk, Label};

use super::Editor;
use crate::files::episode::Tale;
use crate::files::{Episode, Place, Room};
use crate::works::{WORKS, self_contained};
use crate::world::bare_name;

impl Editor {
    /// Offers rescued rooms, and then a rescued sprite.
    pub(super) fn restore(&mut self, pc: &mut Pc, desk: &mut Desk) {
        self.paint(pc, desk);
        let before = self.history.now.clone();
        self.home.restore(pc, desk, &mut self.history.now);
        self.show_change(&before);
        let is_room = |name: &str| name.split('-').all(|part| part.parse::<u8>().is_ok());
        let is_sprite = |stem: &str| stem.rsplit_once('\\').is_some_and(|(_, name)| !is_room(name));
        if self.sprite_editor(pc).restore(pc, desk, is_sprite) {
            self.read_pictures(pc);
        }
    }

    /// Gives whether everything was saved.
    pub(super) fn save(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        let is_saved = self.home.save(pc, desk, &mut self.history);
        if is_saved {
            self.check_quota(pc, desk);
        }
        is_saved
    }

    pub(super) fn may_drop(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        !self.history.is_unsaved()
            || desk.ask_to_save(pc, "this episode").is_some_and(|save| !save || self.save(pc, desk))
    }

    /// Drops this episode for the one with a name. Gives whether it did.
    fn turn_to(&mut self, pc: &mut Pc, desk: &mut Desk, name: &str) -> bool {
        let (file, contents) = (WORKS.file(name), pc.read_file(&WORKS.file(name)));
        let opened = Editor::open(pc, &file, contents);
        let Ok(editor) = opened.inspect_err(|it| desk.tell(pc, "Not opened", &it.message)) else {
            return false;
        };
        self.home.close(pc, &self.history);
        *self = editor;
        self.restore(pc, desk);
        true
    }

    pub(super) fn choose(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let works = WORKS.list(pc);
        let titles: Vec<String> = works.iter().map(|work| work.title.clone()).collect();
        if let Some(index) = desk.pick(pc, "Open an episode", &titles)
            && self.may_drop(pc, desk)
        {
            self.turn_to(pc, desk, &works[index].name);
        }
    }

    pub(super) fn begin(&mut self, pc: &mut Pc, desk: &mut Desk) {
        if let Some(Label { name, title, author }) =
            Label::ask(pc, desk, (&WORKS, "New episode"), |_, _| true)
            && self.may_drop(pc, desk)
            && self.turn_to(pc, desk, &name)
        {
            self.history.now.episode.tale = Tale { title, author, ..Tale::default() };
        }
    }

    pub(super) fn save_as(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let (document, place) = (&self.history.now, self.place);
        let files = |pc: &mut Pc, episode: &Episode, name: &str| {
            let rooms = document.rooms.iter().map(|(&at, room)| -> (Place, &Room, _) {
                (at, room, room.to_string().into_bytes())
            });
            self_contained(pc, episode, rooms.collect(), name)
        };
        let is_fit = |pc: &mut Pc, name: &str| {
            let files = files(pc, &document.episode, name);
            vhw_packs::is_vacant(pc, &WORKS, &files)
        };
        let Some(Label { name, title, author }) = Label::ask(pc, desk, (&WORKS, "Save as"), is_fit)
        else {
            return;
        };
        let tale = Tale { title, author, ..document.episode.tale.clone() };
        let files = files(pc, &Episode { tale, ..document.episode.clone() }, &name);
        match vhw_packs::install(pc, &files) {
            Ok(())
                if self.turn_to(pc, desk, &name) && self.history.now.rooms.contains_key(&place) =>
            {
                self.place = place
            }
            Ok(()) => {}
            Err(failure) => desk.tell(pc, "Not saved", &failure.message),
        }
    }

    pub(super) fn pack(&mut self, pc: &mut Pc, desk: &mut Desk) {
        if self.save(pc, desk) {
            vhw_editor::pack(pc, desk, &WORKS, &bare_name(&self.home.file).to_uppercase());
        }
    }
}
