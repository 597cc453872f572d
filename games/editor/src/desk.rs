//! The screen, the mouse and the keys.

use std::ops::RangeInclusive;

use vhw::{Failure, Key, Pc};
use vhw_drivers::dac::{self, Palette, Rgb};
use vhw_drivers::keyboard::{Keyboard, Keys};
use vhw_drivers::modex::{Mirror, SCREEN};
use vhw_drivers::mouse::{self, Pointer};
use vhw_drivers::pcx::Pcx;
use vhw_drivers::picture::{Picture, Rect};
use vhw_drivers::retrace;
use vhw_drivers::text::Font;
use vhw_shell::Point;

use crate::{Canvas, Revision, holds};

/// `#` is the outline.
const ARROW: [&str; 11] = [
    "#", "##", "#o#", "#oo#", "#ooo#", "#oooo#", "#ooooo#", "#ooo####", "#o#o#", "## #o#", "    ##",
];
const CONTROL_KEYS: [Key; 2] = [Key::LeftCtrl, Key::RightCtrl];
const SHIFT_KEYS: [Key; 2] = [Key::LeftShift, Key::RightShift];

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
    /// The entries that [`Theme::palette`] sets.
    pub const ENTRIES: RangeInclusive<u8> = 1..=7;
    const COLOURS: [Rgb; 7] = [
        [12, 8, 24],
        [44, 50, 80],
        [84, 92, 130],
        [168, 180, 216],
        [255, 255, 255],
        [255, 220, 40],
        [255, 80, 72],
    ];

    /// A palette with the widgets' colours, for a game whose own has no room for them.
    pub fn palette() -> Palette {
        let mut palette = dac::BLACK;
        palette[1..=Theme::COLOURS.len()].copy_from_slice(&Theme::COLOURS);
        palette
    }

    fn nearest(palette: &Palette, entries: RangeInclusive<u8>) -> Theme {
        let [ink, panel, face, light, white, accent, alarm] =
            Theme::COLOURS.map(|it| dac::nearest(palette, entries.clone(), it));
        Theme { ink, panel, face, light, white, accent, alarm }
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
    /// What is switched on.
    pub revision: Revision,
    pub(crate) font: Font,
    /// The frames for which the left button has been down.
    pub(crate) held_for: u32,
    /// The keys and the pointer's place a frame earlier.
    before: (Keys, Point),
    /// While a stroke is being drawn, whether it is with the left button.
    stroke: Option<bool>,
    /// A banner's text and colour, and the frames for which it stays.
    news: (String, u8, usize),
    /// Keys are ignored until this frame.
    deaf_until: u32,
    mirror: Mirror,
    keyboard: Keyboard,
    palette: Palette,
}

impl Desk {
    /// Sets the mode and takes the keyboard. The widgets take their colours from the `steady`
    /// entries, which must be the same in any later palette.
    pub fn open(pc: &mut Pc, palette: &Palette, steady: RangeInclusive<u8>) -> Desk {
        let Ok(Pcx::Indexed(sheet, _)) = Pcx::decode(vhw_data::EDITOR[0].1) else {
            unreachable!("the font is built in")
        };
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
            revision: Revision::of(pc),
            font: Font::from_sheet(&sheet, -1),
            before: Default::default(),
            stroke: None,
            news: Default::default(),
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
    pub fn lend(&mut self, pc: &mut Pc, game: impl FnOnce(&mut Pc) -> Result<(), Failure>) {
        let result = game(pc);
        // A key that came up during the game would otherwise still count as down.
        std::mem::replace(&mut self.keyboard, Keyboard::install(pc)).remove(pc);
        self.mirror = Mirror::new(pc);
        dac::set(pc, 0, &self.palette);
        mouse::reset(pc);
        // One that is still down will repeat, and look like a fresh press the first time.
        self.deaf_until = self.frame.saturating_add(20);
        self.forget_input();
        if let Err(failure) = result {
            self.tell(pc, "Cannot play", &failure.message);
        }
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
        let painted = self.canvas.clone();
        self.canvas.clip = SCREEN;
        if let (text, color, frames @ 1..) = std::mem::take(&mut self.news) {
            self.banner(&text, color);
            self.news = (text, color, frames - 1);
        }
        self.canvas.put(&arrow, self.pointer.x, self.pointer.y);
        self.mirror.show(pc, &std::mem::replace(&mut self.canvas, painted).pixels);
        self.before = (std::mem::take(&mut self.keys), self.at());
        (self.keys, self.pointer) = (self.keyboard.poll(pc), mouse::poll(pc));
        if self.frame < self.deaf_until {
            self.keys = Keys::default();
        }
        let left = self.pointer.left;
        self.held_for = if left.held && !left.pressed { self.held_for + 1 } else { 0 };
        self.frame = self.frame.wrapping_add(1);
        self.hint.clear();
    }

    /// Shows news for long enough to read it, without stopping the work.
    pub fn notify(&mut self, text: &str) {
        self.news = (text.into(), self.theme.light, 60 + 4 * text.len());
    }

    /// Shows it at once, before something slow. What the hands do meanwhile is kept for later.
    pub fn announce(&mut self, pc: &mut Pc, text: &str) {
        let painted = self.canvas.clone();
        self.banner(text, self.theme.light);
        self.mirror.show(pc, &std::mem::replace(&mut self.canvas, painted).pixels);
        retrace::wait(pc);
    }

    /// News of a fault, which also goes to the host.
    pub fn warn(&mut self, pc: &mut Pc, text: &str) {
        pc.warn(format_args!("warning: {text}"));
        self.news = (text.into(), self.theme.alarm, 180 + 4 * text.len());
    }

    /// Drops the last frame's presses and clicks, so that what closed a dialog does nothing else.
    pub fn forget_input(&mut self) {
        (self.keys, self.stroke) = (Keys::default(), None);
        (self.pointer.left.pressed, self.pointer.right.pressed) = (false, false);
    }

    /// One that came up in the last frame may have done so after the key that it modified.
    fn is_modified_by(&self, keys: [Key; 2]) -> bool {
        self.revision.has_menu
            && keys.iter().any(|&key| self.keys.held(key) || self.before.0.held(key))
    }

    /// Whether Ctrl is down.
    pub fn ctrl(&self) -> bool {
        self.is_modified_by(CONTROL_KEYS)
    }

    /// Whether Shift is.
    pub fn shift(&self) -> bool {
        self.is_modified_by(SHIFT_KEYS)
    }

    /// Whether a key has gone down, without Ctrl.
    pub fn pressed(&self, key: Key) -> bool {
        self.keys.pressed(key) && !self.ctrl()
    }

    /// Whether a key has gone down or repeated.
    pub fn typed(&self, key: Key) -> bool {
        self.keys.presses().any(|press| press.key == key)
    }

    /// Where the pointer is.
    pub fn at(&self) -> Point {
        (self.pointer.x, self.pointer.y)
    }

    /// Whether a button is down, so that what it does is not yet a step to undo.
    pub fn is_busy(&self) -> bool {
        self.pointer.left.held || self.pointer.right.held
    }

    /// Every point that the pointer has crossed since the frame before.
    pub fn trail(&self) -> Vec<Point> {
        let ((x, y), to) = (self.before.1, self.at());
        let (across, down) = (to.0 - x, to.1 - y);
        let steps =
            if self.revision.fills_strokes { across.abs().max(down.abs()).max(1) } else { 1 };
        (1..=steps).map(|step| (x + across * step / steps, y + down * step / steps)).collect()
    }

    /// The new points of a stroke that began in an area, and whether it is with the left button.
    pub fn stroke(&mut self, area: Rect) -> (Vec<Point>, bool) {
        let Pointer { left, right, .. } = self.pointer;
        if (left.pressed || right.pressed) && self.over(area) {
            self.stroke = Some(left.held);
            return (vec![self.at()], left.held);
        }
        let stroke = self.stroke;
        self.stroke = stroke.filter(|_| self.is_busy()).map(|_| left.held);
        match self.stroke.or(stroke.filter(|_| self.revision.fills_strokes)) {
            Some(is_left) => (self.trail(), is_left),
            None => (Vec::new(), false),
        }
    }

    /// The same as squares of a grid that fills the area. The one under the pointer is marked.
    pub fn stroke_squares(&mut self, area: Rect, (width, height): Point) -> (Vec<Point>, bool) {
        let square = |(x, y): Point| ((x - area.x) / width, (y - area.y) / height);
        if self.over(area) {
            let (x, y) = square(self.at());
            let mark = Rect::new(area.x + x * width, area.y + y * height, width, height);
            self.canvas.dashes(mark, [self.theme.white, self.theme.ink]);
        }
        let (points, is_left) = self.stroke(area);
        (points.into_iter().filter(|&(x, y)| holds(area, x, y)).map(square).collect(), is_left)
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
}
