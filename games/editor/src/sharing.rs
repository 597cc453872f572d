//! Naming a work, and packing it for a friend.

use vhw::{Pc, Works};
use vhw_shell::sets::TITLE_LENGTH;

use crate::{Desk, Form};

/// What a work is known by.
#[derive(Clone, Default)]
pub struct Label {
    /// That of its main file.
    pub name: String,
    /// What lists call it.
    pub title: String,
    /// Who made it.
    pub author: String,
}

impl Label {
    /// One with the player for its author.
    pub fn new(pc: &Pc, name: &str) -> Label {
        let author = pc.env("PLAYER").unwrap_or_default().replace(['"', '#'], "");
        Label {
            name: name.into(),
            title: name.into(),
            author: author.chars().take(TITLE_LENGTH).collect(),
        }
    }

    /// Adds fields for a title and an author to a form.
    pub fn fields<'a>(form: Form<'a>, title: &'a mut String, author: &'a mut String) -> Form<'a> {
        form.text("Title", "What lists call it", title, TITLE_LENGTH).text(
            "Author",
            "Who made it",
            author,
            TITLE_LENGTH,
        )
    }

    /// Asks for one for a new work, until its name is free and `is_fit`.
    pub fn ask(
        pc: &mut Pc,
        desk: &mut Desk,
        (works, heading): (&Works, &str),
        mut is_fit: impl FnMut(&mut Pc, &str) -> bool,
    ) -> Option<Label> {
        let mut label = Label::new(pc, "");
        loop {
            let form = Form::default().text(
                "File name",
                "Letters, digits and dashes",
                &mut label.name,
                16,
            );
            if !Label::fields(form, &mut label.title, &mut label.author).run(pc, desk, heading) {
                return None;
            }
            let name = label.name.to_uppercase();
            let files = vec![(works.file(&name), Vec::new())];
            let cause = if name.is_empty()
                || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c))
            {
                "A name is made of letters, digits and dashes."
            } else if !vhw_packs::is_vacant(pc, works, &files) || !is_fit(pc, &name) {
                "That name is taken. Choose another."
            } else {
                let title = if label.title.is_empty() { label.name } else { label.title };
                return Some(Label { name, title, ..label });
            };
            desk.tell(pc, "Not a name for it", cause);
        }
    }
}

/// Writes a saved work as a zip, in `PACKS` in the game's folder, and says so.
pub fn pack(pc: &mut Pc, desk: &mut Desk, works: &Works, name: &str) {
    let file = format!("PACKS\\{name}.ZIP");
    let question = format!("Replace {file}?");
    if pc.read_file(&file).is_ok()
        && desk.ask(pc, "Packed before", &question, &["Replace", "Cancel"]) == 1
    {
        return;
    }
    match vhw_packs::pack(pc, works, name).and_then(|zip| Ok(pc.write_file(&file, &zip)?)) {
        Ok(()) => {
            let news = format!(
                "It is {file} in the game's folder. A friend adds it in the launcher, or drops it on the page."
            );
            desk.tell(pc, "Packed", &news);
        }
        Err(failure) => desk.tell(pc, "Not packed", &failure.message),
    }
}
