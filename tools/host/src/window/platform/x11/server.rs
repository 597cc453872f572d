//! The connection that a window and its canvas share.

use anyhow::Result;
use std::sync::{Mutex, PoisonError};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinerama::ConnectionExt as _;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt as _, Rectangle, Window};
use x11rb::rust_connection::RustConnection;

x11rb::atom_manager! {
    pub Atoms: AtomsCookie { UTF8_STRING, _NET_SUPPORTED, _NET_WM_NAME, _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, }
}

pub struct Server {
    pub connection: RustConnection,
    pub atoms: Atoms,
    pub root: Window,
    whole_screen: Rectangle,
    /// An event that was read only to see that there is one.
    peeked: Mutex<Option<Event>>,
}

impl Server {
    pub fn connect() -> Result<Server> {
        let (connection, number) = RustConnection::connect(None)?;
        let screen = &connection.setup().roots[number];
        let whole_screen = Rectangle {
            x: 0,
            y: 0,
            width: screen.width_in_pixels,
            height: screen.height_in_pixels,
        };
        let (root, atoms) = (screen.root, Atoms::new(&connection)?.reply()?);
        Ok(Server { connection, atoms, root, whole_screen, peeked: Mutex::default() })
    }

    /// Whether [`Server::events`] has anything to tell, its own failure included.
    pub fn has_events(&self) -> bool {
        let mut peeked = self.peeked.lock().unwrap_or_else(PoisonError::into_inner);
        peeked.is_some()
            || self.connection.poll_for_event().map_or(true, |event| {
                *peeked = event;
                peeked.is_some()
            })
    }

    pub fn events(&self) -> Result<Vec<Event>> {
        let mut events =
            Vec::from_iter(self.peeked.lock().unwrap_or_else(PoisonError::into_inner).take());
        while let Some(event) = self.connection.poll_for_event()? {
            events.push(event);
        }
        Ok(events)
    }

    /// Where a window is on the screen.
    pub fn place(&self, window: Window) -> Result<Rectangle> {
        let size = self.connection.get_geometry(window)?.reply()?;
        let corner = self.connection.translate_coordinates(window, self.root, 0, 0)?.reply()?;
        Ok(Rectangle { x: corner.dst_x, y: corner.dst_y, width: size.width, height: size.height })
    }

    /// The monitor that has the middle of a window, or else the first.
    pub fn monitor(&self, window: Option<Rectangle>) -> Rectangle {
        let reply =
            self.connection.xinerama_query_screens().ok().and_then(|cookie| cookie.reply().ok());
        let monitors = reply.iter().flat_map(|reply| &reply.screen_info);
        let monitors = monitors.map(|it| Rectangle {
            x: it.x_org,
            y: it.y_org,
            width: it.width,
            height: it.height,
        });
        choose(&monitors.collect::<Vec<Rectangle>>(), window).unwrap_or(self.whole_screen)
    }

    /// Whether a window manager is there that knows this hint.
    pub fn supports(&self, hint: Atom) -> bool {
        let hints = self.connection.get_property(
            false,
            self.root,
            self.atoms._NET_SUPPORTED,
            AtomEnum::ATOM,
            0,
            4096,
        );
        let hints = hints.ok().and_then(|cookie| cookie.reply().ok());
        hints.is_some_and(|hints| hints.value32().into_iter().flatten().any(|known| known == hint))
    }
}

fn choose(monitors: &[Rectangle], window: Option<Rectangle>) -> Option<Rectangle> {
    let spans = |it: &Rectangle| {
        [(it.x, it.width), (it.y, it.height)]
            .map(|(from, length)| (i32::from(from), i32::from(length)))
    };
    let holds = |monitor: &&Rectangle, window: &Rectangle| {
        let mut both = spans(monitor).into_iter().zip(spans(window));
        both.all(|((from, length), (start, size))| {
            (from..from + length).contains(&(start + size / 2))
        })
    };
    let own = window.and_then(|window| monitors.iter().find(|monitor| holds(monitor, &window)));
    own.or(monitors.first()).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_belongs_to_the_monitor_under_its_middle() {
        let at = |x, width| Rectangle { x, y: 0, width, height: 600 };
        let monitors = [at(1920, 1280), at(0, 1920)];
        let chosen = [None, Some(at(1500, 640)), Some(at(1700, 640))]
            .map(|window| choose(&monitors, window).unwrap().x);
        assert_eq!(chosen, [1920, 0, 1920]);
    }
}
