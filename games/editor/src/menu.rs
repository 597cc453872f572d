//! The menu, and the keys that do the same in every editor.

use vhw::{Key, Pc};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;

use crate::Desk;

pub(crate) const MENU_BUTTON: Rect = Rect::new(0, 231, 29, 9);
const COLUMN: i32 = 150;
const ROW: i32 = 11;

/// What every editor can do.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Edit {
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Save,
    SaveAs,
}

/// A command, its label, and its keys with commas between them.
type Entry<T> = (T, &'static str, &'static str);

const EDITS: [Entry<Edit>; 8] = [
    (Edit::Undo, "Undo", "Ctrl+Z"),
    (Edit::Redo, "Redo", "Ctrl+Y,Ctrl+Shift+Z"),
    (Edit::Cut, "Cut", "Ctrl+X"),
    (Edit::Copy, "Copy", "Ctrl+C"),
    (Edit::Paste, "Paste", "Ctrl+V"),
    (Edit::Duplicate, "Duplicate", "Ctrl+D"),
    (Edit::Save, "Save", "Ctrl+S"),
    (Edit::SaveAs, "Save as...", "Ctrl+Shift+S"),
];

impl Desk {
    /// Whether keys such as `Ctrl+Shift+Z` have gone down. Only undoing and redoing repeat.
    fn is_chord(&self, chord: &str) -> bool {
        let key = chord.rsplit('+').next().and_then(Key::from_name);
        let repeats = |key| [Key::Z, Key::Y].contains(&key) && self.typed(key);
        key.is_some_and(|key| self.keys.pressed(key) || repeats(key))
            && (self.ctrl(), self.shift()) == (chord.contains("Ctrl+"), chord.contains("Shift+"))
    }

    /// The button that opens the menu, which has each [`Edit`] and then an editor's `own` entries.
    /// Gives any command that is chosen there or by its keys. Call it when all else is painted.
    pub fn menu<T: Copy>(
        &mut self,
        pc: &mut Pc,
        edit: fn(Edit) -> T,
        own: &[Entry<T>],
    ) -> Option<T> {
        if !self.revision.has_menu {
            return None;
        }
        let entries = [&EDITS.map(|(it, label, keys)| (edit(it), label, keys)), own].concat();
        if self.button(MENU_BUTTON, "Menu", "") || self.pressed(Key::Tab) {
            return self.list(pc, &entries);
        }
        let is_struck = |entry: &&Entry<T>| entry.2.split(',').any(|chord| self.is_chord(chord));
        entries.iter().find(is_struck).map(|entry| entry.0)
    }

    fn list<T: Copy>(&mut self, pc: &mut Pc, entries: &[Entry<T>]) -> Option<T> {
        let (count, mut current, mut seen) = (entries.len() as i32, 0, self.at());
        let rows = (count + 1) / 2;
        self.window(pc, "Menu (Tab)", (2 * COLUMN, ROW * rows), |desk, _, area| {
            let (across, down) = desk.arrows();
            current = (current + down + rows * across).rem_euclid(count);
            let has_moved = std::mem::replace(&mut seen, desk.at()) != seen;
            for (index, &(command, label, keys)) in (0..).zip(entries) {
                let row = Rect::new(
                    area.x + index / rows * COLUMN,
                    area.y + index % rows * ROW,
                    COLUMN - 2,
                    ROW,
                );
                if desk.over(row) && has_moved {
                    current = index;
                }
                let (theme, keys) = (desk.theme, keys.split(',').next().unwrap_or_default());
                desk.canvas.fill(row, if index == current { theme.face } else { theme.panel });
                desk.text(label, row.x + 2, row.y + 2, Align::Left, theme.white);
                desk.text(keys, row.right() - 2, row.y + 2, Align::Right, theme.light);
                if desk.clicked(row, "") || index == current && desk.entered() {
                    return Some(Some(command));
                }
            }
            let leaves =
                desk.pointer.left.pressed || desk.pressed(Key::Esc) || desk.pressed(Key::Tab);
            leaves.then_some(None)
        })
    }
}
