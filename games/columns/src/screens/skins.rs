//! The skin chooser.

use vhw::{Key, Pc};
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;
use vhw_drivers::vesa::Sprite;
use vhw_shell::{Ink, Lettering};

use super::media::{Console, wear};
use crate::draw::{Pen, sprite};
use crate::skin::{self, SNAPSHOT_SIZE, Skin};

const LIST: Rect = Rect::new(16, 20, 176, 440);
const PREVIEW: Rect = Rect::new(208, 20, 416, 440);
const SNAPSHOT: Rect = Rect::new(224, 36, SNAPSHOT_SIZE.0, SNAPSHOT_SIZE.1);
const ROWS: usize = 13;

/// A skin's snapshot, its lines of text and any fault in its sound, or why it cannot be used.
type Preview = Result<(Sprite, [String; 6], Option<String>), String>;

fn preview(pc: &mut Pc, name: &str) -> Preview {
    let skin = Skin::load(pc, name).map_err(|failure| format!("{}.", failure.message))?;
    let warning =
        skin.warnings.first().map(|fault| format!("{fault}. It plays without that sound."));
    let (snapshot, about) = (sprite(&skin.snapshot()), skin.script.about);
    let [one, two, three] = about.description;
    let title = if about.name.is_empty() { name.into() } else { about.name };
    Ok((snapshot, [title, about.author, about.date, one, two, three], warning))
}

pub fn choose(pc: &mut Pc, console: &mut Console) {
    let names = skin::names(pc);
    let mut menu = Menu::new(names.iter().enumerate());
    for _ in 0..names.iter().position(|name| name == console.skin.name()).unwrap_or(0) {
        menu.press(Key::Down.into());
    }
    let mut shown = None;
    while let Some(current) = menu.current() {
        let kept = shown.take().filter(|&(index, _)| index == current);
        let (_, seen) =
            shown.insert(kept.unwrap_or_else(|| (current, preview(pc, &names[current]))));
        console.show(pc, |pen| {
            list(pen, &names, current);
            details(pen, seen);
        });
        match console.work(pc, &mut menu) {
            Some(Action::Chosen(index)) => return wear(pc, console, &names[index]),
            Some(Action::Cancelled) => return,
            _ => {}
        }
    }
}

fn list(pen: &mut Pen, names: &[String], current: usize) {
    let middle = LIST.x + LIST.width / 2;
    pen.panel(LIST);
    pen.heading(Ink::Gold, "Skins", (middle, 40));
    let first = current.saturating_sub(ROWS / 2).min(names.len().saturating_sub(ROWS));
    for (y, (index, name)) in
        (80..).step_by(24).zip(names.iter().enumerate().skip(first).take(ROWS))
    {
        if index == current {
            pen.highlight(Rect::new(LIST.x + 12, y - 3, LIST.width - 24, 22));
        }
        pen.prose(name, Rect::new(LIST.x + 20, y, LIST.width - 40, 16));
    }
    pen.caption(Ink::Plain, &format!("{} of {}", current + 1, names.len()), (middle, 396));
    pen.caption(Ink::Gold, "Enter: use it", (middle, 416));
    pen.caption(Ink::Accent, "Esc: menu", (middle, 434));
}

fn details(pen: &mut Pen, preview: &Preview) {
    pen.panel(PREVIEW);
    let (snapshot, lines, warning) = match preview {
        Ok(preview) => preview,
        Err(message) => {
            pen.heading(Ink::Gold, "This skin is broken", (PREVIEW.x + PREVIEW.width / 2, 40));
            return pen.prose(message, SNAPSHOT.moved(0, 50));
        }
    };
    pen.put(snapshot, (SNAPSHOT.x, SNAPSHOT.y));
    if let Some(warning) = warning {
        let strip = Rect::new(SNAPSHOT.x, SNAPSHOT.bottom() - 62, SNAPSHOT.width, 62);
        pen.fill(strip, [96, 0, 0, 255]);
        pen.prose(warning, Rect::new(strip.x + 8, strip.y + 6, strip.width - 16, 50));
    }
    pen.outline(SNAPSHOT, 1, [226, 160, 40, 255]);
    let labels = ["Name", "Author", "Date", "About", "", ""];
    for (y, (label, line)) in (334..).step_by(19).zip(labels.into_iter().zip(lines)) {
        pen.small(Ink::Accent, label, (SNAPSHOT.x, y + 1), Align::Left);
        pen.prose(line, Rect::new(SNAPSHOT.x + 72, y, 40 * 8, 16));
    }
}
