//! The window: every pixel of a frame as an exact block, and the keys and mouse that come back.

mod keys;
mod layout;

pub use layout::ViewOptions;

use crate::picture::Picture;
use anyhow::{Result, anyhow};
use keys::{Keys, RawEvent};
use layout::Layout;
use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, WindowOptions};
use std::sync::mpsc::{Receiver, Sender, channel};
use vhw::host::Input;

/// minifb does not repaint an exposed window, so a still picture is sent again after this many polls.
const REPAINT: u32 = 20;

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
    /// Declared first, so that it is dropped before the buffer that Windows keeps a pointer to.
    window: minifb::Window,
    view: ViewOptions,
    picture: Picture,
    layout: Layout,
    buffer: Vec<u32>,
    polls_since_paint: u32,
    events: Receiver<RawEvent>,
    keys: Keys,
    was_active: bool,
    mouse: Option<Input>,
}

impl Window {
    /// A window that suits pictures of this size.
    pub fn open(title: &str, size: (usize, usize), view: ViewOptions) -> Result<Window> {
        let (width, height) = view.window_size(size);
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window = minifb::Window::new(title, width, height, options).map_err(|_| {
            anyhow!("cannot open a window: there is no display (--headless runs without one)")
        })?;
        // Its limiter is a plain sleep; the machine's clock does the pacing.
        window.set_target_fps(0);
        let (sender, events) = channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Ok(Window {
            window,
            view,
            picture: Picture::default(),
            layout: Layout::default(),
            buffer: Vec::new(),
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
        self.window.set_title(&vhw::text::printable(title));
    }

    pub fn show(&mut self, picture: &Picture) {
        if (picture.width, picture.height) != (self.picture.width, self.picture.height) {
            self.picture.clone_from(picture);
            return self.lay_out();
        }
        let (mut changed, width) = (false, picture.width.max(1));
        for (y, (old, new)) in
            self.picture.pixels.chunks_mut(width).zip(picture.pixels.chunks(width)).enumerate()
        {
            if old != new {
                old.copy_from_slice(new);
                self.layout.draw_row(y, new, &mut self.buffer);
                changed = true;
            }
        }
        if changed {
            self.paint();
        }
    }

    fn lay_out(&mut self) {
        let (width, height) = self.window.get_size();
        self.layout = Layout::new(
            (self.picture.width, self.picture.height),
            (width, height),
            self.view.aspect,
        );
        self.buffer.clear();
        self.buffer.resize(width * height, 0);
        for (y, row) in self.picture.pixels.chunks(self.picture.width.max(1)).enumerate() {
            self.layout.draw_row(y, row, &mut self.buffer);
        }
        self.paint();
    }

    fn paint(&mut self) {
        self.polls_since_paint = 0;
        let (width, height) = self.layout.window;
        if !self.buffer.is_empty() {
            _ = self.window.update_with_buffer(&self.buffer, width, height);
        }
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
