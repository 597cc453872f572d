//! The sprite editor's screen.

use vhw::{Key, Pc};
use vhw_drivers::modex::SCREEN;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;

use super::{Command, SpriteEditor, paint};
use crate::{Button, Desk, Edit};

const EASEL: Rect = Rect::new(3, 3, 192, 192);

const TOOLS: [Button<Command>; 8] = [
    (Command::Plot, "Plot", Key::P, "Draw; the right button rubs out"),
    (Command::Fill, "Fill", Key::F, "Fill a patch of one colour"),
    (Command::Pick, "Pick", Key::C, "Take a colour from the sprite"),
    (Command::Rotate, "Rotate", Key::R, "Turn this frame clockwise"),
    (Command::Mirror, "Mirror", Key::M, "Swap left and right"),
    (Command::Flip, "Flip", Key::V, "Swap top and bottom"),
    (Command::Edit(Edit::Undo), "Undo", Key::Z, "Take back a change"),
    (Command::Edit(Edit::Redo), "Redo", Key::Y, "Make it again"),
];
const FRAME_COMMANDS: [Button<Command>; 4] = [
    (Command::Earlier, "<", Key::Comma, "The frame before"),
    (Command::Later, ">", Key::Period, "The frame after"),
    (Command::Edit(Edit::Duplicate), "Add", Key::A, "Add a copy of this frame"),
    (Command::Delete, "Drop", Key::Delete, "Remove this frame"),
];
const FILE_COMMANDS: [Button<Command>; 5] = [
    (Command::New, "New", Key::N, "Start a sprite"),
    (Command::Open, "Open", Key::O, "Open another"),
    (Command::Edit(Edit::Save), "Save", Key::S, "Save this one"),
    (Command::Edit(Edit::SaveAs), "Save as", Key::W, "Save it under another name"),
    (Command::Back, "Back", Key::Esc, "Leave the sprite editor"),
];
const MENU: [(Command, &str, &str); 4] = [
    (Command::MoveEarlier, "Move frame earlier", "Ctrl+PageUp"),
    (Command::MoveLater, "Move frame later", "Ctrl+PageDown"),
    (Command::New, "New sprite...", "Ctrl+N"),
    (Command::Open, "Open...", "Ctrl+O"),
];

impl SpriteEditor {
    /// Paints the screen and works the mouse. Gives any command chosen.
    pub(super) fn frame(&mut self, pc: &mut Pc, desk: &mut Desk) -> Option<Command> {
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
        tool.or(step).or(file).or_else(|| desk.menu(pc, Command::Edit, &MENU))
    }

    /// The enlarged frame. Gives the pixel under the pointer.
    fn easel(&mut self, desk: &mut Desk) -> Option<(i32, i32)> {
        let frame = &mut self.frames.now[self.current];
        let zoom = EASEL.width / frame.width().max(frame.height());
        let area = Rect { width: zoom * frame.width(), height: zoom * frame.height(), ..EASEL };
        let (pointer, theme, inside) = (desk.pointer, desk.theme, desk.over(area));
        let at = ((pointer.x - area.x).div_euclid(zoom), (pointer.y - area.y).div_euclid(zoom));
        let (points, is_left) = desk.stroke(area);
        let color = if is_left && !pointer.right.held { self.color } else { 0 };
        if inside && (pointer.left.pressed || pointer.right.pressed) {
            match self.tool {
                Command::Fill => *frame = paint::fill(frame, at, color),
                Command::Pick => (self.color, self.tool) = (frame.get(at.0, at.1), Command::Plot),
                _ => self.pen = Some(at),
            }
        }
        self.pen = self.pen.filter(|_| !points.is_empty());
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
