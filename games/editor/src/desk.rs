//! The screen, the mouse and the keys, and the widgets that need no dialog.

use std::ops::RangeInclusive;

use vhw::{Key, Pc};
use vhw_drivers::dac::{self, Palette, Rgb};
use vhw_drivers::keyboard::{Keyboard, Keys};
use vhw_drivers::modex::{Mirror, SCREEN};
use vhw_drivers::mouse::{self, Pointer};
use vhw_drivers::picture::{Picture, Rect};
use vhw_drivers::text::{Align, Font};

use crate::{Canvas, holds};

/// `#` is the outline.
const ARROW: [&str; 11] = [
    "#", "##", "#o#", "#oo#", "#ooo#", "#oooo#", "#ooooo#", "#ooo####", "#o#o#", "## #o#", "    ##",
];
/// In a game's font, this colour is the outline and higher ones are the face.
const FONT_EDGE: u8 = 1;

/// The entries of the palette that the widgets use.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    /// Near black.
    pub ink: u8,
    /// Panels.
    pub panel: u8,
    /// Buttons.
    pub face: u8,
    /// Their lit edges, and quiet text.
    pub light: u8,
    /// Text.
    pub white: u8,
    /// What is chosen.
    pub accent: u8,
    /// What is wrong.
    pub alarm: u8,
}

impl Theme {
    fn nearest(palette: &Palette, entries: RangeInclusive<u8>) -> Theme {
        let nearest = |wanted: Rgb| dac::nearest(palette, entries.clone(), wanted);
        Theme {
            ink: nearest([12, 8, 24]),
            panel: nearest([44, 50, 80]),
            face: nearest([84, 92, 130]),
            light: nearest([168, 180, 216]),
            white: nearest([255, 255, 255]),
            accent: nearest([255, 220, 40]),
            alarm: nearest([255, 80, 72]),
        }
    }
}

/// What an editor works at.
pub struct Desk {
    /// The next frame.
    pub canvas: Canvas,
    /// The widgets' colours.
    pub theme: Theme,
    /// The keys, as of the last frame.
    pub keys: Keys,
    /// The mouse, likewise. A widget that takes a click clears it.
    pub pointer: Pointer,
    /// The frames shown.
    pub frame: u32,
    /// What the widget under the pointer does, for the status line.
    pub hint: String,
    pub(crate) font: Font,
    /// The frames for which the left button has been down.
    held_for: u32,
    /// Keys are ignored until this frame.
    deaf_until: u32,
    mirror: Mirror,
    keyboard: Keyboard,
    palette: Palette,
}

impl Desk {
    /// Sets the mode and takes the keyboard. `font` is a game's small one. The widgets take their
    /// colours from the `steady` entries, which must be the same in any later palette.
    pub fn open(pc: &mut Pc, font: Font, palette: &Palette, steady: RangeInclusive<u8>) -> Desk {
        let mirror = Mirror::new(pc);
        dac::set(pc, 0, palette);
        mouse::reset(pc);
        Desk {
            canvas: Canvas::new(),
            theme: Theme::nearest(palette, steady),
            keys: Keys::default(),
            pointer: Pointer::default(),
            frame: 0,
            hint: String::new(),
            font,
            held_for: 0,
            deaf_until: 0,
            mirror,
            keyboard: Keyboard::install(pc),
            palette: *palette,
        }
    }

    /// Gives back the keyboard, and returns to text mode.
    pub fn close(self, pc: &mut Pc) {
        self.keyboard.remove(pc);
        pc.set_mode(0x03);
    }

    /// Lends the screen and the keyboard to a game, to try out what is being edited.
    pub fn lend<R>(&mut self, pc: &mut Pc, game: impl FnOnce(&mut Pc) -> R) -> R {
        let result = game(pc);
        // A key that came up during the game would otherwise still count as down.
        std::mem::replace(&mut self.keyboard, Keyboard::install(pc)).remove(pc);
        self.mirror = Mirror::new(pc);
        dac::set(pc, 0, &self.palette);
        mouse::reset(pc);
        // One that is still down will repeat, and look like a fresh press the first time.
        self.deaf_until = self.frame.saturating_add(20);
        self.forget_input();
        result
    }

    /// Changes the palette, if it differs.
    pub fn set_palette(&mut self, pc: &mut Pc, palette: &Palette) {
        if std::mem::replace(&mut self.palette, *palette) != *palette {
            dac::set(pc, 0, palette);
        }
    }

    /// Shows the canvas with the pointer on it, and reads the keys and the mouse.
    #[track_caller]
    pub fn show(&mut self, pc: &mut Pc) {
        let Theme { ink, white, .. } = self.theme;
        let arrow =
            Picture::from_fn(8, 11, |x, y| match ARROW[y as usize].as_bytes().get(x as usize) {
                Some(b'#') => ink,
                Some(b'o') => white,
                _ => 0,
            });
        let mut frame = Canvas { clip: SCREEN, ..self.canvas.clone() };
        frame.put(&arrow, self.pointer.x, self.pointer.y);
        self.mirror.show(pc, &frame.pixels);
        (self.keys, self.pointer) = (self.keyboard.poll(pc), mouse::poll(pc));
        if self.frame < self.deaf_until {
            self.keys = Keys::default();
        }
        let left = self.pointer.left;
        self.held_for = if left.held && !left.pressed { self.held_for + 1 } else { 0 };
        self.frame = self.frame.wrapping_add(1);
        self.hint.clear();
    }

    /// Drops the last frame's presses and clicks, so that what closed a dialog does nothing else.
    pub fn forget_input(&mut self) {
        self.keys = Keys::default();
        (self.pointer.left.pressed, self.pointer.right.pressed) = (false, false);
    }

    /// Whether a key has gone down or repeated.
    pub fn typed(&self, key: Key) -> bool {
        self.keys.presses().any(|press| press.key == key)
    }

    /// Whether either Enter key has gone down.
    pub fn entered(&self) -> bool {
        self.keys.pressed(Key::Enter) || self.keys.pressed(Key::KpEnter)
    }

    /// The steps across and down that the arrow keys ask for.
    pub fn arrows(&self) -> (i32, i32) {
        let way = |back, on| i32::from(self.typed(on)) - i32::from(self.typed(back));
        (way(Key::Left, Key::Right), way(Key::Up, Key::Down))
    }

    /// Whether the pointer is in an area.
    pub fn over(&self, area: Rect) -> bool {
        holds(area, self.pointer.x, self.pointer.y)
    }

    /// Takes a click in an area, if there is one, and offers `hint` while the pointer is there.
    pub fn clicked(&mut self, area: Rect, hint: &str) -> bool {
        if self.over(area) {
            hint.clone_into(&mut self.hint);
        }
        self.over(area) && std::mem::take(&mut self.pointer.left.pressed)
    }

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

    /// Buttons of equal size in rows of `columns`, each with a command, a label, a key and a hint.
    /// Gives the command of one that was clicked or whose key was pressed.
    pub fn commands<T: Copy>(
        &mut self,
        first: Rect,
        columns: i32,
        commands: &[(T, &str, Key, &str)],
        is_on: impl Fn(T) -> bool,
    ) -> Option<T> {
        let mut chosen = None;
        for (index, &(command, label, key, hint)) in (0..).zip(commands) {
            let area = first.moved(index % columns * first.width, index / columns * first.height);
            let hint = format!("{hint} ({})", key.name().to_ascii_uppercase());
            if self.switch(area, label, &hint, is_on(command)) || self.keys.pressed(key) {
                chosen = Some(command);
            }
        }
        chosen
    }

    /// The bottom line: the hint of the widget under the pointer, or else `left` and `right`.
    pub fn status(&mut self, left: &str, right: &str) {
        const TOP: i32 = SCREEN.height - 9;
        self.canvas.fill(Rect::new(0, TOP, SCREEN.width, 9), self.theme.ink);
        if self.hint.is_empty() {
            self.text(left, 1, TOP, Align::Left, self.theme.light);
            let width = self.font.width(right) + 4;
            self.canvas.fill(Rect::new(SCREEN.width - width, TOP, width, 9), self.theme.ink);
            self.text(right, SCREEN.width - 1, TOP, Align::Right, self.theme.accent);
        } else {
            self.text(&self.hint.clone(), 1, TOP, Align::Left, self.theme.white);
        }
    }
}
