//! A room's WebSocket, which the page holds.

use crate::page::Request;
use vhw::{MILLISECOND, Nanos};
use vhw_runner::cable::room::{Event, Socket};

pub struct PageSocket;

impl Socket for PageSocket {
    fn open(&mut self, url: &str) {
        Request::Dial { url }.send();
    }

    fn send_text(&mut self, text: &str) {
        Request::SendText { text }.send();
    }

    fn send_binary(&mut self, bytes: Vec<u8>) {
        Request::SendBytes.send_with(&bytes);
    }

    fn poll(&mut self) -> Option<Event> {
        let event = Request::Receive.send()?;
        Some(match event.split_first()? {
            (b'B', bytes) => Event::Binary(bytes.into()),
            (b'T', text) => Event::Text(String::from_utf8_lossy(text).into()),
            (_, cause) => Event::Closed(String::from_utf8_lossy(cause).into()),
        })
    }

    fn clock(&self) -> Nanos {
        Request::Clock.ask::<Nanos>().unwrap_or(0) * MILLISECOND
    }
}
