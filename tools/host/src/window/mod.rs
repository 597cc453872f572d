//! The window: every pixel of a frame as an exact block, and the keys and mouse that come back.

mod event;
mod layout;
mod platform;
mod surface;
mod view;

pub use event::Size;
pub use platform::prepare;
pub use surface::Surface;
pub use view::{Aspect, View, ViewOptions};

use anyhow::Result;
use event::Event;
use layout::Layout;
use platform::Native;
use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};
use surface::Sheet;
use vhw::Key;
use vhw::text::printable;
use vhw_runner::controls::Stroke;
use vhw_runner::image::Image;

/// Room above a window that is placed by us.
const TITLE_BAR: i32 = 40;
/// A picture that has kept a new size this long is no passing state of a mode being set.
const SETTLING: Duration = Duration::from_millis(300);

/// The mouse, on the picture or on the panel over it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mouse {
    pub at: Size,
    /// Left, right and middle, from bit 0.
    pub buttons: u8,
}

/// What the person has done in a window since the last poll.
#[derive(Default)]
pub struct Activity {
    pub strokes: Vec<Stroke>,
    pub mouse: Option<Mouse>,
}

pub struct Window {
    surface: Surface,
    native: Native,
    view: View,
    size: Size,
    picture: Image,
    /// When the picture took its size, until the window has been fitted to it.
    reshaped: Option<Instant>,
    /// What is laid over the dimmed picture, at a scale of its own.
    panel: Option<Image>,
    is_open: bool,
    /// `None` until it has first had the focus.
    focused: Option<bool>,
    minimised: bool,
    keys_down: BTreeSet<Key>,
    mouse: Option<Mouse>,
    /// Each poll takes at most one click from here, so that a game sees even the shortest.
    mouse_events: VecDeque<Event>,
}

impl Window {
    /// A window that suits pictures of this size.
    pub fn open(title: &str, picture: Size, view: View) -> Result<Window> {
        let mut size = (0, 0);
        let mut native = Native::open(&printable(title), |screen| {
            size = view.window_size(picture, screen);
            size
        })?;
        if view.full_screen {
            native.set_full_screen(true);
        }
        let layout = Layout::new((0, 0), size, view);
        Ok(Window {
            surface: Surface::new(Sheet { layout, canvas: native.canvas(size) }),
            native,
            view,
            size,
            picture: Image::default(),
            reshaped: None,
            panel: None,
            is_open: true,
            focused: None,
            minimised: false,
            keys_down: BTreeSet::new(),
            mouse: None,
            mouse_events: VecDeque::new(),
        })
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn has_focus(&self) -> bool {
        self.focused == Some(true)
    }

    /// Whether it is minimised, or has had the focus and lost it.
    pub fn is_left(&self) -> bool {
        self.minimised || self.focused == Some(false)
    }

    pub fn set_title(&mut self, title: &str) {
        self.native.set_title(&printable(title));
    }

    pub fn view(&self) -> View {
        self.view
    }

    pub fn set_view(&mut self, view: View) {
        let former = std::mem::replace(&mut self.view, view);
        if view.full_screen != former.full_screen {
            self.native.set_full_screen(view.full_screen);
        }
        self.redraw();
    }

    /// How many times its own width the picture is shown at.
    pub fn scale(&self) -> usize {
        self.surface.lock().layout.scale()
    }

    /// Its width at the next whole scale up or down, going round those that fit on the screen.
    pub fn next_width(&self, larger: bool) -> usize {
        let largest = self.view.largest_scale(self.picture.size(), self.native.screen());
        let step = if larger { 0 } else { 2 * largest - 2 };
        ((self.scale().min(largest) + step) % largest + 1) * self.picture.width
    }

    /// Changes size if pictures of this size would not sit well in it.
    pub fn suit(&mut self, picture: Size) {
        if !Layout::new(picture, self.size, View { largest_fit: false, ..self.view }).is_snug() {
            self.view.scale = None;
            self.fit(picture);
        }
    }

    /// Takes the size that its view gives the picture.
    pub fn fit_picture(&mut self) {
        self.fit(self.picture.size());
    }

    fn fit(&mut self, picture: Size) {
        if !self.view.full_screen {
            self.native.resize(self.view.window_size(picture, self.native.screen()));
        }
    }

    /// Moves it and another to opposite sides of the screen, with the other on the right.
    pub fn make_room_for(&mut self, other: &mut Window) {
        other
            .native
            .move_to(other.native.screen().0.saturating_sub(other.size.0) as i32, TITLE_BAR);
        if !self.view.full_screen {
            self.native.move_to(0, TITLE_BAR);
        }
    }

    /// What it shows.
    pub fn picture(&self) -> &Image {
        &self.picture
    }

    pub fn show(&mut self, picture: Image) {
        let old = std::mem::replace(&mut self.picture, picture);
        if old.size() != self.picture.size() {
            self.reshaped = (!old.pixels.is_empty()).then(Instant::now);
            return self.redraw();
        }
        if self.panel.is_none() {
            let rows = rows(&self.picture).zip(rows(&old)).filter(|(new, old)| new != old);
            self.surface.lock().draw(rows.map(|(new, _)| new));
        } else if old != self.picture {
            self.redraw();
        }
    }

    /// For drawing frames without the main thread, if nothing needs that at each frame.
    pub fn surface(&self) -> Option<Surface> {
        (self.panel.is_none() && self.mouse_events.is_empty()).then(|| self.surface.clone())
    }

    /// Tells it of the last frame that was given to its surface.
    pub fn followed(&mut self, picture: Image) {
        match picture.size() == self.picture.size() {
            true => self.picture = picture,
            false => self.show(picture),
        }
    }

    pub fn set_panel(&mut self, panel: Option<Image>) {
        if panel != self.panel {
            self.panel = panel;
            self.redraw();
        }
    }

    fn panel_layout(&self) -> Option<Layout> {
        Some(Layout::new(self.panel.as_ref()?.size(), self.size, View::default()))
    }

    fn redraw(&mut self) {
        let mut sheet = self.surface.lock();
        if sheet.layout.window != self.size {
            sheet.canvas = self.native.canvas(self.size);
        }
        sheet.layout = Layout::new(self.picture.size(), self.size, self.view);
        let Sheet { layout, canvas } = &mut *sheet;
        let pixels = canvas.pixels();
        pixels.fill(0);
        rows(&self.picture).for_each(|(y, row)| layout.draw_row(y, row, pixels));
        if let Some((panel, layout)) = self.panel.as_ref().zip(self.panel_layout()) {
            pixels.iter_mut().for_each(|pixel| *pixel = *pixel >> 1 & 0x7F7F7F);
            rows(panel).for_each(|(y, row)| layout.draw_row(y, row, pixels));
        }
        canvas.present();
    }

    pub fn poll(&mut self) -> Activity {
        let (mut strokes, mut is_spoilt) = (Vec::new(), false);
        for event in self.native.events() {
            match event {
                Event::Key(stroke) if stroke.down => {
                    // Keys also reach a window that has no focus, if the pointer is on it.
                    self.focused = self.focused.map(|_| true);
                    self.keys_down.insert(stroke.place);
                    strokes.push(stroke);
                }
                Event::Key(stroke) => {
                    strokes.extend(self.keys_down.remove(&stroke.place).then_some(stroke))
                }
                Event::Pointer(..) | Event::Button(..) => self.mouse_events.push_back(event),
                Event::Focus(true) => self.focused = Some(true),
                Event::Focus(false) => {
                    // The releases will go to whichever window has the focus now.
                    let held = std::mem::take(&mut self.keys_down).into_iter();
                    strokes.extend(held.map(|key| Stroke::plain(key, false)));
                    self.focused = self.focused.map(|_| false);
                }
                Event::Minimised(minimised) => self.minimised = minimised,
                Event::Resized(size) => {
                    is_spoilt |= std::mem::replace(&mut self.size, size) != size
                }
                Event::Exposed => is_spoilt = true,
                Event::Closed => self.is_open = false,
            }
        }
        if self.reshaped.take_if(|since| since.elapsed() > SETTLING).is_some() {
            match self.view.scale {
                Some(_) => self.fit_picture(),
                None => self.suit(self.picture.size()),
            }
        }
        if is_spoilt {
            self.redraw();
        }
        Activity { strokes, mouse: self.poll_mouse() }
    }

    fn poll_mouse(&mut self) -> Option<Mouse> {
        self.mouse_events.front()?;
        let (before, panel, sheet) = (self.mouse, self.panel_layout(), self.surface.lock());
        let mouse = self.mouse.get_or_insert(Mouse { at: (0, 0), buttons: 0 });
        while let Some(event) = self.mouse_events.pop_front() {
            match event {
                Event::Pointer(x, y) => {
                    mouse.at = panel.as_ref().unwrap_or(&sheet.layout).source_of((x, y))
                }
                Event::Button(bit, down) => {
                    mouse.buttons = mouse.buttons & !(1 << bit) | u8::from(down) << bit;
                    break;
                }
                _ => {}
            }
        }
        self.mouse.filter(|_| self.mouse != before)
    }
}

fn rows(picture: &Image) -> impl Iterator<Item = (usize, &[u32])> {
    picture.pixels.chunks(picture.width.max(1)).enumerate()
}
