//! A room's WebSocket. A thread makes each connection, which is then polled without blocking.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message};
use vhw::Nanos;
use vhw_runner::cable::room::{Event, MESSAGE_LIMIT, Socket};

use super::tcp;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
/// The longest wait, at the end, for the server to have had the last messages.
const PARTING: Duration = Duration::from_millis(300);

type Connection = tungstenite::WebSocket<MaybeTlsStream<TcpStream>>;

pub(super) struct WebSocket {
    call: Option<JoinHandle<Result<Connection>>>,
    connection: Option<Connection>,
    made: Instant,
}

impl WebSocket {
    pub fn new() -> WebSocket {
        WebSocket { call: None, connection: None, made: Instant::now() }
    }

    /// A failure is left for `poll` to find.
    fn send(&mut self, message: Message) {
        if let Some(connection) = &mut self.connection {
            _ = connection.send(message);
        }
    }
}

fn connect(url: &str) -> Result<Connection> {
    let uri: Uri = url.parse()?;
    let host = uri.host().context("it has no name")?.trim_matches(['[', ']']);
    let usual_port = if uri.scheme_str() == Some("wss") { 443 } else { 80 };
    let stream = tcp::reach(&(host.into(), uri.port_u16().unwrap_or(usual_port)))?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(HANDSHAKE_TIMEOUT))?;
    let (plain, limit) = (stream.try_clone()?, Some(MESSAGE_LIMIT));
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let (connection, _) = tungstenite::client_tls_with_config(uri, stream, Some(config), None)
        .map_err(|error| anyhow!("{error}"))?;
    plain.set_nonblocking(true)?;
    Ok(connection)
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock)
}

impl Socket for WebSocket {
    fn open(&mut self, url: &str) {
        let url = url.to_owned();
        self.connection = None;
        self.call = Some(std::thread::spawn(move || connect(&url)));
    }

    fn send_text(&mut self, text: &str) {
        self.send(Message::text(text));
    }

    fn send_binary(&mut self, bytes: Vec<u8>) {
        self.send(Message::binary(bytes));
    }

    fn poll(&mut self) -> Option<Event> {
        match self.call.take_if(|call| call.is_finished()).and_then(|call| call.join().ok()) {
            Some(Ok(connection)) => self.connection = Some(connection),
            Some(Err(error)) => return Some(Event::Closed(error.to_string())),
            None => {}
        }
        let connection = self.connection.as_mut()?;
        _ = connection.flush();
        match connection.read() {
            Ok(Message::Text(text)) => Some(Event::Text(text.to_string())),
            Ok(Message::Binary(bytes)) => Some(Event::Binary(bytes.into())),
            Ok(_) => None,
            Err(error) if would_block(&error) => None,
            Err(error) => {
                self.connection = None;
                Some(Event::Closed(error.to_string()))
            }
        }
    }

    fn clock(&self) -> Nanos {
        self.made.elapsed().as_nanos() as Nanos
    }
}

impl Drop for WebSocket {
    fn drop(&mut self) {
        let deadline = Instant::now() + PARTING;
        self.send(Message::Close(None));
        while self.connection.is_some() && Instant::now() < deadline {
            if self.poll().is_none() {
                std::thread::sleep(PARTING / 100);
            }
        }
    }
}
