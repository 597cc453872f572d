//! The window: every pixel of a frame as an exact block, and the keys and mouse that come back.

mod canvas;
mod keys;
mod layout;
mod screen;
#[cfg(target_os = "linux")]
mod shared_image;

pub use layout::{Aspect, ViewOptions};

use anyhow::{Result, anyhow};
use canvas::Canvas;
use keys::{Keys, RawEvent};
use layout::Layout;
use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, WindowOptions};
use std::sync::mpsc::{Receiver, Sender, channel};
use vhw::host::Input;
use vhw::text::printable;
use vhw_runner::image::Image;

/// minifb does not repaint an exposed window, so a still picture is sent again after this many polls.
const REPAINT: u32 = 20;
/// Room above a window that is placed by us.
const TITLE_BAR: isize = 40;
/// The screen, if the system does not say.
const USUAL_SCREEN: (usize, usize) = (1920, 1080);

/// Polling the keys loses a press and release within one update; the callback does not.
struct Listener(Sender<RawEvent>);

impl InputCallback for Listener {
    fn add_char(&mut self, character: u32) {
        char::from_u32(character).map(|character| self.0.send(RawEvent::Char(character)));
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        keys::translate(key).map(|key| self.0.send(RawEvent::Key(key, down)));
    }
}

/// minifb crashes on X11 if `XMODIFIERS` names an input method that is not running. This must be
/// called before the process has a second thread.
#[allow(unsafe_code)]
pub fn disarm_input_method() {
    if cfg!(all(unix, not(target_os = "macos"))) {
        // SAFETY: the entry points call this first, while no other thread reads the environment.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    }
}

pub struct Window {
    /// Declared first, so that it is dropped before the canvas that Windows keeps a pointer to.
    window: minifb::Window,
    title: String,
    view: ViewOptions,
    screen: (usize, usize),
    picture: Image,
    layout: Layout,
    canvas: Canvas,
    polls_since_paint: u32,
    events: Receiver<RawEvent>,
    keys: Keys,
    was_active: bool,
    mouse: Option<Input>,
}

fn create(
    title: &str,
    size: (usize, usize),
    full: bool,
) -> Result<(minifb::Window, Receiver<RawEvent>)> {
    let options = WindowOptions {
        resize: !full,
        borderless: full,
        title: !full,
        scale_mode: ScaleMode::UpperLeft,
        ..Default::default()
    };
    let mut window =
        minifb::Window::new(&printable(title), size.0, size.1, options).map_err(|_| {
            anyhow!("cannot open a window: there is no display (--headless runs without one)")
        })?;
    if full {
        window.set_position(0, 0);
    }
    // Its limiter is a plain sleep; the machine's clock does the pacing.
    window.set_target_fps(0);
    let (sender, events) = channel();
    window.set_input_callback(Box::new(Listener(sender)));
    // This waits for the X server, so that the window exists for the canvas's connection.
    window.update();
    Ok((window, events))
}

impl Window {
    /// A window that suits pictures of this size.
    pub fn open(title: &str, size: (usize, usize), view: ViewOptions) -> Result<Window> {
        let screen = screen::size().unwrap_or(USUAL_SCREEN);
        let (window, events) = create(title, view.window_size(size, screen), view.full)?;
        Ok(Window {
            window,
            title: title.into(),
            screen,
            view,
            picture: Image::default(),
            layout: Layout::default(),
            canvas: Canvas::Copied(Vec::new()),
            polls_since_paint: 0,
            events,
            keys: Keys::default(),
            was_active: false,
            mouse: None,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn set_title(&mut self, title: &str) {
        self.title = title.into();
        self.window.set_title(&printable(title));
    }

    pub fn view(&self) -> ViewOptions {
        self.view
    }

    pub fn set_view(&mut self, view: ViewOptions) -> Result<()> {
        let former = std::mem::replace(&mut self.view, view);
        if former != view {
            if view.full && !former.full || !view.full && view.scanlines == former.scanlines {
                return self.reopen(self.picture_size());
            }
            self.lay_out();
        }
        Ok(())
    }

    /// The scale above the present one, or 1 if that would not fit on the screen.
    pub fn next_scale(&self) -> u8 {
        let largest = self.view.largest_scale(self.picture_size(), self.screen);
        (self.layout.scale().min(largest) % largest + 1) as u8
    }

    /// Changes size if pictures of this size would not sit well in it.
    pub fn suit(&mut self, size: (usize, usize)) -> Result<()> {
        if !self.view.full && !Layout::new(size, self.window.get_size(), self.view).is_snug() {
            self.view.scale = None;
            self.picture = Image::default();
            self.reopen(size)?;
        }
        Ok(())
    }

    /// Moves it and another to opposite sides of the screen, with the other on the right.
    pub fn make_room_for(&mut self, other: &mut Window) {
        let left = other.screen.0.saturating_sub(other.window.get_size().0);
        other.window.set_position(left as isize, TITLE_BAR);
        if !self.view.full {
            self.window.set_position(0, TITLE_BAR);
        }
    }

    fn picture_size(&self) -> (usize, usize) {
        (self.picture.width, self.picture.height)
    }

    /// minifb cannot resize a window or take its frame off, so a new one takes its place.
    fn reopen(&mut self, picture: (usize, usize)) -> Result<()> {
        let size = self.view.window_size(picture, self.screen);
        (self.window, self.events) = create(&self.title, size, self.view.full)?;
        self.keys.release_all();
        self.lay_out();
        Ok(())
    }

    /// What it shows.
    pub fn picture(&self) -> &Image {
        &self.picture
    }

    pub fn show(&mut self, picture: &Image) {
        if picture.size() != self.picture_size() {
            self.picture = picture.clone();
            return self.lay_out();
        }
        let (mut changed, width) = (false, picture.width.max(1));
        for (y, (old, new)) in
            self.picture.pixels.chunks_mut(width).zip(picture.pixels.chunks(width)).enumerate()
        {
            if old != new {
                old.copy_from_slice(new);
                self.layout.draw_row(y, new, self.canvas.pixels());
                changed = true;
            }
        }
        if changed {
            self.paint();
        }
    }

    fn lay_out(&mut self) {
        self.layout = Layout::new(self.picture_size(), self.window.get_size(), self.view);
        self.canvas = Canvas::new(&self.window);
        for (y, row) in self.picture.pixels.chunks(self.picture.width.max(1)).enumerate() {
            self.layout.draw_row(y, row, self.canvas.pixels());
        }
        self.paint();
    }

    fn paint(&mut self) {
        self.polls_since_paint = 0;
        self.canvas.present(&mut self.window, self.layout.window);
    }

    /// The inputs since the last call. It is meant to be called once a frame.
    pub fn poll(&mut self) -> Vec<Input> {
        self.window.update();
        self.polls_since_paint += 1;
        if self.window.get_size() != self.layout.window {
            self.lay_out();
        } else if self.polls_since_paint >= REPAINT {
            self.paint();
        }
        self.keys.feed(self.events.try_iter());
        let active = self.window.is_active();
        if std::mem::replace(&mut self.was_active, active) && !active {
            // The releases will go to whichever window has the focus now.
            self.keys.release_all();
        }
        let mut inputs: Vec<Input> =
            self.keys.next_frame().map(|(key, down)| Input::Key(key, down)).collect();
        inputs.extend(self.poll_mouse());
        inputs
    }

    fn poll_mouse(&mut self) -> Option<Input> {
        let order = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];
        let buttons: u8 = (0..)
            .zip(order)
            .map(|(bit, button)| u8::from(self.window.get_mouse_down(button)) << bit)
            .sum();
        let dragging = matches!(self.mouse, Some(Input::Mouse { buttons: 1.., .. }));
        let (x, y) = self.window.get_unscaled_mouse_pos(if dragging {
            MouseMode::Clamp
        } else {
            MouseMode::Discard
        })?;
        let (x, y) = self.layout.source_of((x as usize, y as usize));
        let input = Input::Mouse { x: x as u16, y: y as u16, buttons };
        (self.mouse.replace(input) != Some(input)).then_some(input)
    }
}
