//! `vhw script` on a cable, with this test or a second copy at the other end, all on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

/// 115,200 baud, 8N1, FIFOs on.
const SET_UP: &str = "out 3fb 80\noutw 3f8 0001\nout 3fb 03\nout 3fa 07\n";
/// Waits up to ten seconds for a byte, and prints it.
const RECEIVE: &str = "repeat 10\nuntil 3fd 01 01\nend\nin 3f8\n";

struct Script {
    child: Child,
    log: BufReader<ChildStderr>,
    _file: tempfile::NamedTempFile,
}

impl Script {
    fn start(statements: &str, options: &[&str]) -> Script {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        write!(file, "{SET_UP}{statements}").unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_vhw"));
        command.arg("script").arg(file.path()).args(options);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Script { log: BufReader::new(child.stderr.take().unwrap()), child, _file: file }
    }

    /// The rest of the next line of its log that has these words.
    fn says(&mut self, words: &str) -> String {
        let mut lines = (&mut self.log).lines().map(Result::unwrap);
        let rest = lines.find_map(|line| Some(line.split_once(words)?.1.to_owned()));
        rest.unwrap_or_else(|| panic!("it never said {words:?}"))
    }

    fn call(&mut self) -> TcpStream {
        patient(TcpStream::connect(self.says("waiting for a call on ")).unwrap())
    }

    /// The values that it prints.
    fn finish(mut self) -> Vec<u8> {
        let mut text = String::new();
        self.child.stdout.take().unwrap().read_to_string(&mut text).unwrap();
        assert!(self.child.wait().unwrap().success());
        text.lines().filter_map(|line| u8::from_str_radix(line, 16).ok()).collect()
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn patient(stream: TcpStream) -> TcpStream {
    stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

fn take<const N: usize>(stream: &mut impl Read) -> [u8; N] {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes).unwrap();
    bytes
}

#[test]
fn lines_and_escapes_follow_dosboxs_protocol() {
    let statements = format!("out 3fc 01\nout 3f8 ff 41\n{RECEIVE}in 3fe 30\n");
    let mut script = Script::start(&statements, &["--listen", "0"]);
    assert!(script.says("loopback").contains("--listen 0.0.0.0:"));
    let mut peer = script.call();
    assert_eq!(take(&mut peer), [0xFF, 0x00, 0xFF, 0x02, 0xFF, 0xFF, 0x41]);
    for part in [&[0xFF][..], &[0x01, 0xFF], &[0xFF]] {
        peer.write_all(part).unwrap();
        std::thread::sleep(Duration::from_millis(60));
    }
    assert_eq!(script.finish(), [0xFF, 0x10]);
}

#[test]
fn raw_carries_bytes_only_and_paces_a_burst_without_loss() {
    let burst: Vec<u8> = (0..6000).map(|count| (count * 7) as u8).collect();
    let statements =
        format!("out 3fc 03\nout 3f8 ff\nin 3fe 30\nrepeat 6000\n{RECEIVE}end\nin 3fd 1e\n");
    let mut script = Script::start(&statements, &["--listen", "0", "--raw"]);
    let mut peer = script.call();
    peer.write_all(&burst).unwrap();
    assert_eq!(take(&mut peer), [0xFF]);
    assert!(script.finish() == [&[0x30], &burst[..], &[0]].concat());
}

#[test]
fn a_caller_started_first_keeps_trying() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let mut caller = Script::start(&format!("out 3f8 11\n{RECEIVE}"), &["--connect", &address]);
    assert_eq!(caller.says("waiting for "), format!("{address} to answer"));
    std::thread::sleep(Duration::from_millis(150));
    let listener =
        Script::start(&format!("{RECEIVE}out 3f8 22\nwait 1000\n"), &["--listen", &address]);
    assert_eq!((listener.finish(), caller.finish()), (vec![0x11], vec![0x22]));
}

#[test]
fn a_second_peer_is_refused_until_the_first_has_gone() {
    let statements = format!("{RECEIVE}repeat 10\nuntil 3fe 20 00\nend\nin 3fe 30\n{RECEIVE}");
    let mut script = Script::start(&statements, &["--listen", "0"]);
    let mut first = script.call();
    let address = first.peer_addr().unwrap();
    first.write_all(&[0xFF, 0x03, 1]).unwrap();
    assert_eq!(take(&mut first), [0xFF, 0x00]);
    let mut told = Vec::new();
    patient(TcpStream::connect(address).unwrap()).read_to_end(&mut told).unwrap();
    assert_eq!(told, [0xFF, 0x80]);
    drop(first);
    script.says("has gone");
    let mut next = patient(TcpStream::connect(address).unwrap());
    next.write_all(&[2]).unwrap();
    assert_eq!(script.finish(), [1, 0x00, 2]);
}

#[test]
fn unusable_cables_are_refused_with_the_reason() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let cases: [(&[&str], _); 9] = [
        (&["--listen", &port], "the port is in use"),
        (&["--listen", "70000"], "is not a port"),
        (&["--connect", "5550"], "needs a host"),
        // The resolver refuses an empty label by itself, without asking a name server.
        (&["--connect", "no..such:5550"], "cannot find the host"),
        (&["--serial", "no-such-device"], "serial"),
        (&["--room", "127.0.0.1/A"], "is not a room"),
        (&["--modem", "--connect", "localhost"], "cannot be used with"),
        (&["--raw"], "required"),
        (&["--listen", "0", "--serial", "x"], "cannot be used with"),
    ];
    for (options, reason) in cases {
        let mut script = Script::start("", options);
        script.says(reason);
        assert_eq!(script.child.wait().unwrap().code(), Some(2), "{options:?}");
    }
}

#[cfg(all(unix, feature = "serial"))]
#[test]
fn a_pty_carries_every_byte_and_follows_the_divisor() {
    use serialport::{SerialPort, TTYPort};

    let (mut ours, theirs) = TTYPort::pair().unwrap();
    ours.set_timeout(Duration::from_secs(20)).unwrap();
    let statements = "out 3fb 80\nout 3f8 03\nout 3fb 03\nout 3f8 0a\n";
    let statements = format!("{statements}repeat 256\n{RECEIVE}end\nout 3f8 ff 0d\nwait 1000\n");
    let script = Script::start(&statements, &["--serial", &theirs.name().unwrap()]);
    assert_eq!(take(&mut ours), [0x0A]);
    assert_eq!(theirs.baud_rate().unwrap(), 38_400);
    let all: Vec<u8> = (0..=255).collect();
    ours.write_all(&all).unwrap();
    assert_eq!((take(&mut ours), script.finish()), ([0xFF, 0x0D], all));
}
