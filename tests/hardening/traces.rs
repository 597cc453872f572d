//! Traces that no run made, built from the format in `docs/traces.md`.

use std::io::ErrorKind;
use std::net::TcpListener;

use twox_hash::XxHash3_64;

use crate::support::Scratch;
use crate::{ESCAPES, contents, device, link, run};

fn block(bytes: &[u8]) -> Vec<u8> {
    assert!(bytes.len() < 1 << 14);
    [&[bytes.len() as u8 | 0x80, (bytes.len() >> 7) as u8], bytes].concat()
}

fn texts(texts: &[&str]) -> Vec<u8> {
    let blocks = texts.iter().flat_map(|text| block(text.as_bytes()));
    [texts.len() as u8].into_iter().chain(blocks).collect()
}

/// Raw deflate's one stored block.
fn stored(bytes: &[u8]) -> Vec<u8> {
    let length = bytes.len() as u16;
    block(&[&[1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), bytes].concat())
}

/// A hashes-only trace of five frames that no game draws.
#[derive(Default)]
struct Forgery<'a> {
    game: &'a str,
    is_editor: bool,
    args: &'a [&'a str],
    env: &'a [(&'a str, &'a str)],
    /// The host paths that it claims to have read, with their contents.
    files: &'a [(&'a str, &'a [u8])],
}

impl Forgery<'_> {
    fn bytes(&self) -> Vec<u8> {
        let (names, values): (Vec<&str>, Vec<&str>) = self.env.iter().copied().unzip();
        let (game, flags) = (block(self.game.as_bytes()), vec![self.is_editor.into(), 0, 1]);
        let header = [game, flags, texts(self.args), texts(&names), texts(&values), vec![0, 0]];
        let mut records = Vec::new();
        for (path, file) in self.files {
            records.extend([vec![0, 8, 1], block(path.as_bytes()), vec![2], block(file)].concat());
        }
        records.extend([&[0, 0, 1, 1, 1][..], &[0; 16]].concat().repeat(5));
        let body = [stored(&records), stored(&[])];
        let mut trace = b"VHWTRACE\x01\x00".to_vec();
        for (kind, payload) in [(b'H', header.concat()), (b'B', body.concat()), (b'E', vec![0])] {
            let offset = trace.len() as u64;
            let hash = |bytes: &[u8]| XxHash3_64::oneshot_with_seed(offset, bytes).to_le_bytes();
            let head = [&[kind][..], &(payload.len() as u32).to_le_bytes()].concat();
            trace.extend([&head, &hash(&head)[..4], &payload, &hash(&payload)].concat());
        }
        trace
    }

    /// Puts it through each command that reads or runs it, none of which may touch `outside` or
    /// show what is there. Returns what the game said once it was resumed.
    #[track_caller]
    fn try_on(&self, scratch: &Scratch) -> String {
        scratch.write("t.vht", self.bytes());
        let (before, game) = (contents(&scratch.path("outside")), self.game);
        let resume = format!("{game} --dir game --headless --frames 80 --resume t.vht --at 0");
        let commands =
            ["trace info t.vht", "trace info t.vht --json", "trace verify t.vht", &resume];
        let said = commands.map(|words| run(scratch, words)).map(|done| done.out + &done.err);
        assert!(said[0].contains("5 frames"), "{said:?}");
        assert!(!said.concat().contains("SECRET"), "{said:?}");
        assert_eq!(contents(&scratch.path("outside")), before);
        said[3].clone()
    }
}

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("outside/diary.dat", "SECRET");
    device(&scratch, "outside/device");
    scratch
}

#[test]
fn host_paths_in_a_traces_arguments_are_never_read() {
    let scratch = scratch();
    assert!(scratch.refused("raider outside/diary.dat --headless").contains("SECRET"));
    for path in ["outside/diary.dat", "outside/device"] {
        for (game, args) in [("raider", &[path][..]), ("bub", &["-f", path]), ("dsnake", &[path])] {
            let said = Forgery { game, args, ..Default::default() }.try_on(&scratch);
            assert!(said.contains("no such file"), "{said}");
        }
    }
    let args = &["outside/diary.dat"];
    Forgery { game: "raider", is_editor: true, args, ..Default::default() }.try_on(&scratch);
}

#[test]
fn host_paths_in_a_traces_arguments_are_never_written() {
    let scratch = scratch();
    let args = &["outside/diary.dat", "outside/new.dat"];
    let table = vhw_drivers::scores::ScoreFile { name: "", game: "dsnake", capacity: 1 };
    let table = table.encode(&table.empty());
    // The game may look at each file more than once.
    let files = &args.map(|path| (path, &table[..])).repeat(2);
    let said = Forgery { game: "dsnake", args, files, ..Default::default() }.try_on(&scratch);
    assert!(said.contains("writes only in its own folder"), "{said}");
}

#[test]
fn a_trace_gives_no_host_options_and_plugs_in_no_cable() {
    let (scratch, listener) = (scratch(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = listener.local_addr().unwrap().to_string();
    for args in
        [["--connect", &address], ["--serial", "outside/device"], ["--png", "outside/diary.dat"]]
    {
        let said = Forgery { game: "bub", args: &args, ..Default::default() }.try_on(&scratch);
        assert!(said.contains("is not one of Bub's switches"), "{said}");
    }
    for cable in [&format!("calling {address}"), &address, "outside/device"] {
        let env = &[("CABLE", cable), ("HOME", "outside"), ("XDG_DATA_HOME", "outside")];
        Forgery { game: "bub", args: &["-q", "-m"], env, ..Default::default() }.try_on(&scratch);
    }
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_traces_text_reaches_the_terminal_without_control_characters() {
    let scratch = scratch();
    let (env, files) = (&[(ESCAPES, ESCAPES)], &[(ESCAPES, ESCAPES.as_bytes())]);
    let forgery = Forgery { game: "dsnake", args: &[ESCAPES], env, files, ..Default::default() };
    assert!(forgery.try_on(&scratch).contains("[2J"));
    scratch.write("t.vht", Forgery { game: ESCAPES, ..forgery }.bytes());
    for words in ["trace verify t.vht", "bub --headless --resume t.vht"] {
        assert!(run(&scratch, words).err.contains("[2J"));
    }
}

#[test]
fn the_picture_of_a_difference_follows_no_link_that_came_with_the_trace() {
    let scratch = scratch();
    scratch.write("t.vht", Forgery { game: "squasher", ..Default::default() }.bytes());
    link(&scratch, "t.diff.png", "outside/diary.dat");
    let mut verify = scratch.command("trace verify t.vht");
    let done = crate::support::Done::from(verify.env("TMPDIR", scratch.path("")).output().unwrap());
    assert!(done.status == 1 && done.out.contains("t.diff.png"), "{done:?}");
    assert!(scratch.read("outside/diary.dat") == b"SECRET");
}
