//! `vhw serve` on loopback: with games in its rooms, and with this test as its callers.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::support::Scratch;
use crate::support::process::Process;

struct Server {
    address: String,
    scratch: Scratch,
    _process: Process,
}

struct Caller(WebSocket<TcpStream>);

impl Server {
    fn start(options: &str) -> Server {
        let scratch = Scratch::new();
        scratch.write("site/index.html", "<p>home");
        let mut process = scratch.spawn(&format!("serve --listen 0 {options}"));
        Server { address: process.says("listening on "), scratch, _process: process }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// A caller who a proxy says is at `from`, and the first notice that it gets.
    fn call_from(&self, path: &str, from: &str) -> (Caller, String) {
        let mut request = format!("ws://{}/{path}", self.address).into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-for", from.parse().unwrap());
        let mut caller = Caller(tungstenite::client(request, self.connect()).unwrap().0);
        let notice = caller.notice();
        (caller, notice)
    }

    fn call(&self, path: &str) -> (Caller, String) {
        self.call_from(path, "192.0.2.1")
    }

    /// The two callers of a room, with seats 1 and 2, and the notice that they are joined.
    fn pair(&self, code: &str) -> ([Caller; 2], String) {
        let (mut first, waiting) = self.call(&format!("{code}?v=1&seat=1"));
        let (second, joined) = self.call(&format!("{code}?v=1&seat=2"));
        assert_eq!([waiting, first.notice()], ["waiting", &joined]);
        ([first, second], joined)
    }

    fn get(&self, path: &str) -> String {
        let mut stream = self.connect();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n").unwrap();
        std::io::read_to_string(stream).unwrap()
    }
}

impl Caller {
    fn notice(&mut self) -> String {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                return text.to_string();
            }
        }
    }

    #[track_caller]
    fn reaches(&mut self, other: &mut Caller) {
        self.0.send(Message::binary(&b"move"[..])).unwrap();
        assert_eq!(other.0.read().unwrap(), Message::binary(&b"move"[..]));
    }
}

#[test]
fn a_room_joins_two_callers_and_a_third_is_told_that_it_is_full() {
    let server = Server::start("");
    assert!(server.address.starts_with("127.0.0.1:"));
    let ([mut first, mut second], _) = server.pair("AB-CD");
    assert_eq!(server.call("abcd").1, "full");
    let third = format!("bub --headless --dir . --room ws://{}/ABCD", server.address);
    assert!(server.scratch.refused(&third).contains("room ABCD at 127.0.0.1"));
    first.reaches(&mut second);
    second.reaches(&mut first);
    second.0.send(Message::text("bye")).unwrap();
    assert_eq!(first.notice(), "waiting");
    assert!(
        server.call("A.B").1.starts_with("refused") && server.call("A?v=2").1.contains("version")
    );
}

#[test]
fn a_seat_is_held_for_its_own_caller_until_it_has_been_idle_too_long() {
    let server = Server::start("");
    let ([mut first, second], joined) = server.pair("A");
    drop(second);
    while server.call("A?seat=3").1 != "later" {}
    let (mut second, rejoined) = server.call("A?seat=2");
    assert_eq!([rejoined, first.notice()], [&*joined; 2]);
    second.reaches(&mut first);
    let silent_since = Instant::now();
    while first.0.send(Message::text("ping")).is_ok() && first.notice() == "pong" {
        assert!(silent_since.elapsed().as_secs() < 120, "the seat is never given up");
        std::thread::sleep(Duration::from_millis(500));
    }
    assert!(second.0.read().is_err());
    let (_, notice) = server.call("A?seat=3");
    assert!(notice.starts_with("joined") && notice != joined);
}

#[test]
fn rooms_callers_and_calls_are_limited_and_a_proxy_is_believed_only_if_asked() {
    let direct = Server::start("--max-callers 2");
    let _callers = direct.pair("A");
    assert!(direct.call_from("B", "192.0.2.2").1.contains("too many callers"));

    let proxied = Server::start("--max-callers 2 --max-rooms 2 --behind-proxy");
    let _callers = proxied.pair("A");
    assert!(proxied.call_from("B", "192.0.2.9, 192.0.2.1").1.contains("too many callers"));
    let (_second_room, notice) = proxied.call_from("B", "192.0.2.2");
    assert_eq!(notice, "waiting");
    assert!(proxied.call_from("C", "192.0.2.3").1.contains("all its rooms are in use"));
    assert!((0..200).any(|host| proxied.call_from("A", &format!("2001:db8::{host}")).1 == "later"));
}

#[test]
fn a_caller_who_floods_or_sends_too_long_a_message_harms_no_other_room() {
    let server = Server::start("");
    let ([mut first, mut second], _) = server.pair("QUIET");
    let ([mut flooder, _stalled], _) = server.pair("LOUD");
    for _ in 0..600 {
        _ = flooder.0.send(Message::binary(vec![0; 1024]));
    }
    first.reaches(&mut second);
    assert_eq!(flooder.notice(), "refused this caller sent too much");
    let (mut wordy, _) = server.call("LONG");
    wordy.0.send(Message::binary(vec![0; 1025])).unwrap();
    assert_eq!(wordy.notice(), "refused a message was too long");
    second.reaches(&mut first);
}

#[cfg(unix)]
#[test]
fn the_site_is_its_folder_and_nothing_else() {
    let server = Server::start("--site site");
    let (scratch, outside) = (&server.scratch, server.scratch.path("outside.txt"));
    scratch.write("outside.txt", "outside");
    scratch.write("site/a b/game.wasm", "inside");
    std::os::unix::fs::symlink(&outside, scratch.path("site/link.txt")).unwrap();
    assert!(server.get("/?game=bub").ends_with("<p>home"));
    let wasm = server.get("/a%20b/game.wasm");
    assert!(wasm.contains("application/wasm") && wasm.ends_with("inside"));
    let absolute = format!("/{}", outside.display());
    for path in ["/../outside.txt", "/%2e%2e%2foutside.txt", "/link.txt", &absolute, "/a%20b/"] {
        assert!(server.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(Server::start("").get("/site/index.html").starts_with("HTTP/1.1 404"));
    assert!(scratch.refused("serve --listen 0 --site missing").contains("missing"));
}

/// Passes calls on to the server. While its list of connections is locked, it takes none.
fn relay(server: &Server) -> (String, Arc<Mutex<Vec<TcpStream>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, target) = (listener.local_addr().unwrap().to_string(), server.address.clone());
    let connections = Arc::<Mutex<Vec<TcpStream>>>::default();
    let list = Arc::clone(&connections);
    std::thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let Ok(mut list) = list.try_lock() else { continue };
            let ends = [near, TcpStream::connect(&target).unwrap()];
            for side in 0..2 {
                let [from, mut to] = [side, 1 - side].map(|end| ends[end].try_clone().unwrap());
                std::thread::spawn(move || std::io::copy(&mut from.take(u64::MAX), &mut to));
            }
            list.extend(ends);
        }
    });
    (address, connections)
}

#[test]
fn a_match_in_a_room_carries_on_after_a_drop_of_ten_seconds_and_replays_alone() {
    let server = Server::start("");
    let (scratch, (through, connections)) = (&server.scratch, relay(&server));
    scratch.write("keys", "150 tap enter\n200 tap enter\n1000 tap esc\n");
    let game = "columns -q --headless --dir . --frames 1300";
    let mut host = scratch.spawn(&format!("{game} --bot --room ws://{}", server.address));
    let code = host.says("waiting in room ")[..9].to_lowercase();
    let options = "--input keys --record a.vht --hashes-only";
    let mut guest = scratch.spawn(&format!("{game} {options} --room ws://{through}/{code}"));
    guest.says("connected to");
    std::thread::sleep(Duration::from_secs(4));
    let cut = connections.lock().unwrap();
    cut.iter().for_each(|stream| _ = stream.shutdown(Shutdown::Both));
    std::thread::sleep(Duration::from_secs(10));
    drop(cut);
    let (guest, host) = (guest.wait(), host.wait());
    assert!(guest.out.starts_with("Match 1: You lose. You gave up."), "{guest:?}");
    assert!(host.out.starts_with("Match 1: You win. Your rival gave up."), "{host:?}");
    scratch.ok("trace verify a.vht");
}
