//! Text, and the widgets that need no dialog.

use vhw::Key;
use vhw_drivers::modex::SCREEN;
use vhw_drivers::picture::{Picture, Rect};
use vhw_drivers::text::Align;

use crate::menu::MENU_BUTTON;
use crate::{Desk, Theme};

/// In the font, this colour is the outline and higher ones are the face.
const FONT_EDGE: u8 = 1;

/// A command, with its label, its key and a hint.
pub type Button<T> = (T, &'static str, Key, &'static str);

impl Desk {
    /// Prints a line whose capitals are 7 pixels high, from `y` down.
    pub fn text(&mut self, text: &str, x: i32, y: i32, align: Align, color: u8) {
        for (x, glyph) in self.font.layout(text, x, align) {
            let area = Rect::new(x, y - 1, glyph.width(), glyph.height());
            let face = |i, j| glyph.get(i - area.x, j - area.y) > FONT_EDGE;
            self.canvas.shade(area, |i, j, below| if face(i, j) { color } else { below });
        }
    }

    /// Prints text wrapped to an area's width, from its top.
    pub fn paragraph(&mut self, text: &str, area: Rect, color: u8) {
        for (row, line) in (0..area.height / 10).zip(self.font.wrap(text, area.width)) {
            self.text(line, area.x, area.y + 10 * row, Align::Left, color);
        }
    }

    /// A raised panel.
    pub fn panel(&mut self, area: Rect) {
        self.canvas.fill(area, self.theme.panel);
        self.canvas.bevel(area, self.theme.face, self.theme.ink);
    }

    /// A sunken box.
    pub fn well(&mut self, area: Rect) {
        self.canvas.fill(area, self.theme.ink);
        self.canvas.bevel(area, self.theme.ink, self.theme.face);
    }

    /// A button. Gives whether it was clicked.
    pub fn button(&mut self, area: Rect, label: &str, hint: &str) -> bool {
        self.switch(area, label, hint, false)
    }

    /// A button that is drawn pressed in while it is `on`.
    pub fn switch(&mut self, area: Rect, label: &str, hint: &str, on: bool) -> bool {
        let Theme { ink, face, light, white, accent, .. } = self.theme;
        let sunk = on || self.over(area) && self.pointer.left.held;
        self.canvas.fill(area, if sunk { ink } else { face });
        self.canvas.bevel(area, if sunk { ink } else { light }, if sunk { light } else { ink });
        let color = if on || self.over(area) { accent } else { white };
        self.text(
            label,
            area.x + area.width / 2,
            area.y + (area.height - 7) / 2,
            Align::Centre,
            color,
        );
        self.clicked(area, hint)
    }

    /// A button that goes on clicking while it is held.
    pub fn stepper(&mut self, area: Rect, label: &str, hint: &str) -> bool {
        self.button(area, label, hint)
            || self.over(area) && self.held_for > 24 && self.held_for.is_multiple_of(3)
    }

    /// A button with a picture on it.
    pub fn swatch(&mut self, area: Rect, picture: &Picture, hint: &str, on: bool) -> bool {
        self.canvas.fill(area, self.theme.ink);
        self.canvas.thumbnail(picture, area);
        if on || self.over(area) {
            let color = if on { self.theme.accent } else { self.theme.light };
            self.canvas.bevel(area, color, color);
        }
        self.clicked(area, hint)
    }

    /// Buttons of equal size in rows of `columns`. Gives the command of one that was clicked or whose
    /// key was pressed.
    pub fn commands<T: Copy>(
        &mut self,
        first: Rect,
        columns: i32,
        commands: &[Button<T>],
        is_on: impl Fn(T) -> bool,
    ) -> Option<T> {
        let mut chosen = None;
        for (index, &(command, label, key, hint)) in (0..).zip(commands) {
            let area = first.moved(index % columns * first.width, index / columns * first.height);
            let hint = format!("{hint} ({})", key.name().to_ascii_uppercase());
            if self.switch(area, label, &hint, is_on(command)) || self.pressed(key) {
                chosen = Some(command);
            }
        }
        chosen
    }

    /// The bottom line: the hint of the widget under the pointer, or else `left` and `right`.
    pub fn status(&mut self, left: &str, right: &str) {
        let (x, top) =
            (if self.revision.has_menu { MENU_BUTTON.right() } else { 0 }, MENU_BUTTON.y);
        self.canvas.fill(Rect::new(x, top, SCREEN.width, 9), self.theme.ink);
        if self.hint.is_empty() {
            self.text(left, x + 2, top + 1, Align::Left, self.theme.light);
            let width = self.font.width(right) + 4;
            self.canvas.fill(Rect::new(SCREEN.width - width, top, width, 9), self.theme.ink);
            self.text(right, SCREEN.width - 1, top + 1, Align::Right, self.theme.accent);
        } else {
            self.text(&self.hint.clone(), x + 2, top + 1, Align::Left, self.theme.white);
        }
    }

    /// News across the top of the screen.
    pub(crate) fn banner(&mut self, text: &str, color: u8) {
        let lines = self.font.wrap(text, 296);
        let width = lines.iter().map(|line| self.font.width(line)).max().unwrap_or(0) + 10;
        let area = Rect::new((SCREEN.width - width) / 2, 4, width, 10 * lines.len() as i32 + 6);
        self.canvas.fill(area, self.theme.ink);
        self.canvas.bevel(area, color, color);
        self.paragraph(text, Rect { width: 296, ..area.moved(5, 4) }, self.theme.white);
    }
}
