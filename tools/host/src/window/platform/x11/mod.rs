//! X11, over a connection of our own. minifb's names keys by their symbols, misses short clicks,
//! costs a round trip for each look, and ends the process when the server dies. So it is asked
//! only whether the window has been closed, and only while the server answers.

mod canvas;
mod keys;
mod server;

pub use canvas::Canvas;

use super::toolkit;
use crate::window::event::{Event, Size};
use anyhow::{Context, Result};
use server::Server;
use std::sync::Arc;
use std::time::{Duration, Instant};
use x11rb::connection::Connection;
use x11rb::protocol::Event as X;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt as _, CreateWindowAux, EventMask, NotifyDetail, PropMode, Rectangle, Window,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

const CLOSE_POLL: Duration = Duration::from_millis(100);

/// minifb crashes if `XMODIFIERS` names an input method that is not running.
#[allow(unsafe_code)]
pub fn prepare() {
    // SAFETY: the entry points call this first, while no other thread reads the environment.
    unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
}

pub struct Native {
    /// `None` once the server is gone.
    toolkit: Option<minifb::Window>,
    asked: Instant,
    server: Arc<Server>,
    id: Window,
    /// Where it was before it filled the screen, if no window manager keeps that.
    windowed: Option<Rectangle>,
    early: Vec<Event>,
}

impl Native {
    /// `size` is given the screen's.
    pub fn open(title: &str, size: impl FnOnce(Size) -> Size) -> Result<Native> {
        // A bare server resets when its last client leaves, so this connection comes first and stays.
        let server = Arc::new(Server::connect().ok().context(toolkit::NO_DISPLAY)?);
        let screen = server.monitor(None);
        let toolkit = toolkit::create("", size((screen.width.into(), screen.height.into())))?;
        let id = toolkit.get_window_handle().addr().try_into()?;
        let (asked, early) = (Instant::now(), Vec::new());
        let mut native =
            Native { toolkit: Some(toolkit), asked, server, id, windowed: None, early };
        native.listen()?;
        // Whatever finds it by its name can now be heard.
        native.set_title(title);
        Ok(native)
    }

    fn listen(&mut self) -> Result<()> {
        let x = &self.server.connection;
        keys::prepare(x)?;
        let keyboard = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
        let mask = keyboard | EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY;
        x.change_window_attributes(self.id, &ChangeWindowAttributesAux::new().event_mask(mask))?;
        // Only one client may hear a window's clicks, so ours come through a clear pane over it.
        let mouse = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION;
        let (pane, side) = (x.generate_id()?, i16::MAX as u16);
        let hearing = CreateWindowAux::new().event_mask(mouse);
        x.create_window(
            0,
            pane,
            self.id,
            0,
            0,
            side,
            side,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &hearing,
        )?;
        x.map_window(pane)?;
        x.change_property8(
            PropMode::REPLACE,
            self.id,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            b"vhw\0vhw\0",
        )?;
        let place = self.server.place(self.id)?;
        self.early.push(Event::Resized((place.width.into(), place.height.into())));
        if x.get_input_focus()?.reply()?.focus == self.id {
            self.early.extend(keys::focus_gained(x)?);
        }
        Ok(())
    }

    /// The size of the monitor that it is on.
    pub fn screen(&self) -> Size {
        let monitor = self.server.monitor(self.server.place(self.id).ok());
        (monitor.width.into(), monitor.height.into())
    }

    pub fn canvas(&self, size: Size) -> Canvas {
        Canvas::new(self.server.clone(), self.id, size)
    }

    pub fn events(&mut self) -> Vec<Event> {
        let mut events = std::mem::take(&mut self.early);
        if self.read(&mut events).is_err() {
            std::mem::forget(self.toolkit.take());
        }
        events.extend(
            (!self.toolkit.as_ref().is_some_and(|it| it.is_open())).then_some(Event::Closed),
        );
        events
    }

    fn read(&mut self, events: &mut Vec<Event>) -> Result<()> {
        let x = &self.server.connection;
        if let Some(toolkit) = self.toolkit.as_mut().filter(|_| self.asked.elapsed() > CLOSE_POLL) {
            x.sync()?;
            toolkit.update();
            self.asked = Instant::now();
        }
        let button = |number: u8, down| {
            [1, 3, 2].iter().position(|&it| it == number).map(|bit| Event::Button(bit as u8, down))
        };
        for event in self.server.events()? {
            match event {
                X::KeyPress(key) => events.extend(keys::stroke(x, key.detail, key.state, true)?),
                X::KeyRelease(key) => events.extend(keys::stroke(x, key.detail, key.state, false)?),
                X::MotionNotify(at) => {
                    events.push(Event::Pointer(at.event_x.into(), at.event_y.into()))
                }
                X::ButtonPress(click) => {
                    events.push(Event::Pointer(click.event_x.into(), click.event_y.into()));
                    events.extend(button(click.detail, true));
                }
                X::ButtonRelease(click) => events.extend(button(click.detail, false)),
                X::FocusIn(_) => events.extend(keys::focus_gained(x)?),
                X::FocusOut(out) if out.detail != NotifyDetail::INFERIOR => {
                    events.push(Event::Focus(false))
                }
                X::UnmapNotify(_) => events.push(Event::Minimised(true)),
                X::MapNotify(_) => events.push(Event::Minimised(false)),
                X::ConfigureNotify(it) => {
                    events.push(Event::Resized((it.width.into(), it.height.into())))
                }
                X::Expose(_) => events.push(Event::Exposed),
                X::DestroyNotify(_) => anyhow::bail!("the window is gone"),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn set_title(&mut self, title: &str) {
        let Server { connection: x, atoms, .. } = &*self.server;
        for name in [AtomEnum::WM_NAME.into(), atoms._NET_WM_NAME] {
            _ = x.change_property8(
                PropMode::REPLACE,
                self.id,
                name,
                atoms.UTF8_STRING,
                title.as_bytes(),
            );
        }
        _ = x.flush();
    }

    pub fn resize(&mut self, (width, height): Size) {
        self.configure(ConfigureWindowAux::new().width(width as u32).height(height as u32));
    }

    pub fn move_to(&mut self, x: i32, y: i32) {
        self.configure(ConfigureWindowAux::new().x(x).y(y));
    }

    fn configure(&self, change: ConfigureWindowAux) {
        _ = self.server.connection.configure_window(self.id, &change);
        _ = self.server.connection.flush();
    }

    pub fn set_full_screen(&mut self, full: bool) {
        let Server { connection: x, atoms, root, .. } = &*self.server;
        if self.server.supports(atoms._NET_WM_STATE_FULLSCREEN) {
            let words = [full.into(), atoms._NET_WM_STATE_FULLSCREEN, 0, 1, 0];
            let message = ClientMessageEvent::new(32, self.id, atoms._NET_WM_STATE, words);
            let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            _ = x.send_event(false, *root, manager, message);
            _ = x.flush();
            return;
        }
        let former =
            std::mem::replace(&mut self.windowed, self.server.place(self.id).ok().filter(|_| full));
        if let Some(to) = if full { Some(self.server.monitor(self.windowed)) } else { former } {
            let corner = ConfigureWindowAux::new().x(i32::from(to.x)).y(i32::from(to.y));
            self.configure(corner.width(u32::from(to.width)).height(u32::from(to.height)));
        }
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        if self.server.connection.sync().is_err() {
            std::mem::forget(self.toolkit.take());
        }
    }
}
