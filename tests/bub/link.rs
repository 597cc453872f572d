//! Two-player Bub through the UART: on two machines in one process, and in two processes.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use vhw::{MILLISECOND, SECOND};
use vhw_bub::PROGRAM;
use vhw_host::link::{Faults, Link, Pair};

fn link(args: [&str; 2]) -> Link {
    let words = |side: usize| args[side].split_whitespace().chain(["-q"]).collect::<Vec<_>>();
    Link::new(&PROGRAM).args(0, &words(0)).args(1, &words(1))
}

fn bots(args: [&str; 2]) -> Link {
    link(args).env(0, "BOT", "1").env(1, "BOT", "1")
}

/// Checks that two players' reports of a match are each other's mirror, and gives the balls sent.
fn assert_agree(reports: [&str; 2]) -> u32 {
    let [(won, ours), (lost, theirs)] = reports.map(|report| {
        let numbers = report.split([' ', ':']).filter_map(|word| word.parse().ok());
        (report.contains("You win"), numbers.collect::<Vec<u32>>())
    });
    assert!(won != lost && ours == [theirs[0], theirs[2], theirs[1]], "{reports:?}");
    ours[1] + ours[2]
}

/// Runs until each side has printed a line, and gives the two.
fn first_words(pair: &mut Pair) -> [&str; 2] {
    while (0..2).any(|side| pair.messages(side).is_empty()) {
        assert!(pair.run_for(SECOND).now() < 600 * SECOND, "a side has said nothing");
    }
    [0, 1].map(|side| &*pair.messages(side)[0])
}

fn has_white_dot(pair: &mut Pair) -> bool {
    pair.picture().pixel(0, 0) == Some(0xFFFFFF)
}

#[test]
fn bots_finish_a_match_at_300_baud_on_a_bad_cable_between_different_ports() {
    let mut faults = Faults::default();
    (faults.delay, faults.jitter) = (200 * MILLISECOND, 100 * MILLISECOND);
    (faults.loss, faults.corruption) = (5000, 5000);
    let mut pair = bots(["-P2F8 -I5 -B300 -M", "-b300 -i7 -p3e8"]).faults(faults).start();
    assert!(assert_agree(first_words(&mut pair)) > 0);
}

#[test]
fn with_no_switches_the_ends_pick_a_master_and_play() {
    assert!(assert_agree(first_words(&mut bots(["", ""]).start())) > 0);
}

#[test]
fn a_white_dot_shows_only_after_an_invalid_packet() {
    assert!(!has_white_dot(link(["", ""]).start().run_for(10 * SECOND)));
    let mut faults = Faults::default();
    faults.corruption = 100_000;
    assert!(has_white_dot(link(["", ""]).faults(faults).start().run_for(10 * SECOND)));
}

#[test]
fn against_the_first_revision_there_is_no_pause_giving_up_loses_and_a_rematch_follows() {
    let keys = "200 tap pause\n220 tap p\n240 tap esc\n400 tap enter\n600 tap esc\n700 tap esc";
    let mut pair = link(["-o", "-o"]).revision(1, 1).env(1, "BOT", "1").keys(0, keys).start();
    pair.run_for(30 * SECOND);
    let [ours, theirs] = [0, 1].map(|side| pair.messages(side));
    for (index, start) in
        ["Match 1: You lose. You gave up.", "Match 2: You lose."].iter().enumerate()
    {
        assert!(ours[index].starts_with(start), "{ours:?}");
        assert_agree([&ours[index], &theirs[index]]);
    }
    assert_eq!(theirs[2], "The other player has quit.");
    assert_eq!([pair.result(0), pair.result(1)], [Some(Ok(())), Some(Ok(()))]);
}

#[test]
fn each_disagreement_is_explained_on_both_sides_and_ends_by_itself() {
    let cases = [
        (["-m", "-m"], "Both players are the master"),
        (["-b9600", "-b9600"], "Neither player is the master"),
        (["-o", ""], "different rules"),
        (["-b9600 -m", "-b19200"], "speeds"),
        (["-b115200 -m", "-b300"], "speeds"),
        (["-i2", "-i9"], "is not supported"),
        (["-b12345", "-b0"], "is not a serial speed"),
        (["-p3d0", "-pffff"], "is not free"),
    ];
    for (args, complaint) in cases {
        // Without LINK, each side reads its switches as a machine on its own does.
        let mut pair = link(args).env(0, "LINK", "").env(1, "LINK", "").start();
        pair.run_for(25 * SECOND);
        for side in 0..2 {
            assert!(
                pair.messages(side).concat().contains(complaint),
                "{args:?}: {:?}",
                pair.messages(side)
            );
            assert_eq!(pair.result(side).unwrap().unwrap_err().status, 2);
        }
    }
}

#[test]
fn a_cable_pulled_out_briefly_is_survived_and_for_good_is_explained() {
    let unplugged = |seconds: u64| {
        let mut faults = Faults::default();
        faults.unplugged = Some(5 * SECOND..(5 + seconds) * SECOND);
        bots(["", ""]).faults(faults).start()
    };
    assert_agree(first_words(&mut unplugged(6)));
    assert!(first_words(&mut unplugged(1000)).iter().all(|words| words.contains("vanished")));
}

/// A headless Bub in a process of its own, which records a trace in its folder.
struct Process {
    child: Child,
    folder: tempfile::TempDir,
}

fn vhw(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vhw"));
    command.current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

impl Process {
    /// Either the bot, or a player who fires straight up until the pit overflows, and then leaves.
    fn start(is_bot: bool, cable: [&str; 2]) -> Process {
        let folder = tempfile::tempdir().unwrap();
        let shots: String =
            (0..50).map(|shot| format!("{} tap space\n", 100 + shot * 10)).collect();
        let keys = format!("60 tap enter\n{shots}620 tap esc\n640 tap esc");
        std::fs::write(folder.path().join("keys"), keys).unwrap();
        let mut command = vhw(folder.path());
        command
            .args("bub -q --headless --dir . --record match.vht --frames 800".split(' '))
            .args(cable);
        command.args(if is_bot { &["--bot"][..] } else { &["--input", "keys"] });
        Process { child: command.spawn().unwrap(), folder }
    }

    /// Its report of the first match, once it has ended well and its trace has verified alone.
    fn finish(mut self) -> String {
        let report = std::io::read_to_string(self.child.stdout.take().unwrap()).unwrap();
        assert!(self.child.wait().unwrap().success(), "{report}");
        let verify =
            vhw(self.folder.path()).args(["trace", "verify", "match.vht"]).output().unwrap();
        assert!(verify.status.success(), "{verify:?}");
        report.lines().next().unwrap_or_default().to_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn two_processes_play_a_match_over_loopback_tcp() {
    let mut host = Process::start(true, ["--listen", "0"]);
    let mut log = BufReader::new(host.child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let address =
        log.find_map(|line| Some(line.split_once("waiting for a call on ")?.1.to_owned()));
    let guest = Process::start(false, ["--connect", &address.unwrap()]);
    assert_agree([&guest.finish(), &host.finish()]);
}

#[cfg(all(unix, feature = "serial"))]
#[test]
fn two_processes_play_a_match_over_a_pty_pair() {
    use serialport::{SerialPort, TTYPort};

    let ptys = [(); 2].map(|()| TTYPort::pair().unwrap());
    for side in 0..2 {
        let [mut from, mut to] =
            [side, 1 - side].map(|end| ptys[end].0.try_clone_native().unwrap());
        from.set_timeout(std::time::Duration::from_secs(60)).unwrap();
        // The copy ends when the ptys are closed.
        std::thread::spawn(move || std::io::copy(&mut from, &mut to));
    }
    let players =
        [0, 1].map(|side| Process::start(side == 0, ["--serial", &ptys[side].1.name().unwrap()]));
    assert_agree(players.map(Process::finish).each_ref().map(String::as_str));
}
