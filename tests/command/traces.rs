//! The `trace` commands, `--resume` and `--bus-log`, through the command line.

use crate::support::display::Running;
use crate::support::{Scratch, eventually};
use serde_json::Value;

const KEYS: &str = "90 tap enter\n120 tap enter\n200 down left\n220 up left\n230 tap space\n290 down right\n310 up right\n320 tap space";
const PLAY: &str = "bub --headless --input keys --frames 400";

fn recorded() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("keys", KEYS);
    scratch.ok(&format!("{PLAY} --seed 7 --dir first --record a.vht --png a.png --wav a.wav"));
    scratch
}

/// What a command that finds a difference prints.
fn differs(scratch: &Scratch, command: &str) -> String {
    let done = scratch.run(command);
    assert_eq!(done.status, 1, "{done:?}");
    done.out
}

fn info(scratch: &Scratch, name: &str) -> Value {
    serde_json::from_str(&scratch.ok(&format!("trace info {name} --json"))).unwrap()
}

#[test]
fn a_trace_verifies_describes_itself_and_exports_what_was_played() {
    let scratch = recorded();
    assert_eq!(scratch.ok("trace verify a.vht a.vht").matches("a.vht: ok, 400 frames").count(), 2);
    let info = info(&scratch, "a.vht");
    assert_eq!((&info["game"], &info["machines"][0]["seed"]), (&"bub".into(), &7.into()));

    scratch.ok("trace export a.vht --png b.png --wav b.wav --keys again --gif b.gif --from 200");
    assert_eq!(scratch.picture("b.png"), scratch.picture("a.png"));
    assert!(scratch.read("b.wav") == scratch.read("a.wav"));
    assert!(scratch.read("b.gif").starts_with(b"GIF89a\x40\x01\xF0\x00"));
    scratch.ok("bub --headless --input again --frames 400 --seed 7 --record b.vht");
    assert_eq!(scratch.ok("trace diff a.vht b.vht"), "the same: 400 frames\n");
}

#[test]
fn diff_finds_the_first_frame_after_the_keys_part() {
    let scratch = recorded();
    scratch.write("keys", KEYS.replace("290 down", "296 down"));
    scratch.ok(&format!("{PLAY} --seed 7 --record b.vht"));
    let done = scratch.run("trace diff a.vht b.vht --png d.png");
    let frame: u32 = done.out.split(' ').nth(1).unwrap().parse().unwrap();
    assert!(
        done.status == 1 && (290..296).contains(&frame) && done.out.contains("pixels changed"),
        "{done:?}"
    );
    assert_eq!(scratch.picture("d.png").width, 3 * 320 + 16);
}

#[test]
fn diff_names_what_the_runs_were_not_given_alike() {
    let scratch = recorded();
    scratch.ok(&format!("{PLAY} --seed 8 --dir seed --record seed.vht"));
    scratch.ok(&format!("{PLAY} -q --seed 7 --dir arguments --record arguments.vht"));
    scratch.write("second/BUB.SCO", include_bytes!("../released/folders/bub/BUB.SCO"));
    scratch.ok(&format!("{PLAY} --seed 7 --dir second --record file.vht"));
    scratch.write("keys", KEYS.replace("290 down", "296 down"));
    scratch.ok(&format!("{PLAY} --seed 7 --dir inputs --record inputs.vht"));
    for (name, cause) in [
        ("seed", "the seed is 8, not 7"),
        ("arguments", "the arguments are \"-q\""),
        ("file", "the file BUB.SCO is there, and was not"),
        ("inputs", "the inputs differ from frame 290"),
    ] {
        let report = differs(&scratch, &format!("trace diff a.vht {name}.vht"));
        assert!(report.lines().next().unwrap().contains(cause), "{report}");
    }
}

#[test]
fn verify_tries_an_edited_file_and_reports_to_programs_and_browsers() {
    let scratch = recorded();
    scratch.ok("extract bub edited");
    scratch.ok("trace verify a.vht --dir edited");
    let mut balls = scratch.read("edited/BALLS.PCX");
    let pixels = 128..balls.len() - 769;
    balls[pixels].iter_mut().filter(|byte| (2..0xC0).contains(*byte)).for_each(|byte| *byte ^= 1);
    scratch.write("edited/BALLS.PCX", balls);
    let name = if cfg!(windows) { "a&b.vht" } else { "<b>&.vht" };
    scratch.write(name, scratch.read("a.vht"));
    let reports = "--dir edited --json --junit j.xml --report r.html";
    let json = differs(&scratch, &format!("trace verify {name} {reports}"));
    let found = &serde_json::from_str::<Value>(&json).unwrap()["traces"][0];
    assert_eq!(found["causes"][0], "the file BALLS.PCX differs");
    assert_eq!(found["sound"].as_array().map(Vec::len), Some(0));
    let last = found["picture"].as_array().unwrap().last().unwrap();
    assert!(last["to"] == 399 && last["most_visible"].as_u64() > last["from"].as_u64(), "{last}");
    for report in ["j.xml", "r.html"].map(|name| String::from_utf8(scratch.read(name)).unwrap()) {
        assert!(report.contains("&amp;") && !report.contains(name));
        assert!(report.contains("<failure") || report.contains("alt=\"Difference\""));
    }
}

#[test]
fn a_trace_cut_anywhere_fails() {
    let scratch = recorded();
    let whole = scratch.read("a.vht");
    for length in [20, 100, whole.len() / 2, whole.len() - 1] {
        scratch.write("cut.vht", &whole[..length]);
        assert!(differs(&scratch, "trace verify cut.vht").contains("cut short"));
    }
}

#[test]
fn a_revision_is_kept_in_the_trace_and_a_future_one_is_refused() {
    let scratch = Scratch::new();
    scratch.ok("bub --headless --frames 5 --revision 1 --record a.vht");
    assert_eq!(info(&scratch, "a.vht")["revision"], 1);
    assert!(scratch.refused("bub --headless --revision 999").contains("no revision 999"));
}

#[test]
fn a_hashes_only_trace_verifies_and_can_be_given_its_pictures() {
    let scratch = recorded();
    scratch.ok(&format!("{PLAY} --seed 7 --record b.vht --hashes-only"));
    assert!(scratch.read("b.vht").len() < 100_000 * 400 / 3600);
    scratch.ok("trace verify b.vht");
    scratch.ok("trace export b.vht --png b.png");
    assert_eq!(scratch.picture("b.png"), scratch.picture("a.png"));
    scratch.ok("trace bless b.vht --pictures");
    assert!(scratch.read("b.vht") == scratch.read("a.vht"));
}

#[test]
fn why_names_lines_of_the_game_and_none_of_the_drivers() {
    let report = recorded().ok("trace why a.vht --frame 399 --pixel 160,30");
    assert!(
        report.contains("plane 0") && report.contains("DAC entry") && report.contains("scanline"),
        "{report}"
    );
    let mut authors = report.lines().filter(|line| line.contains(" by ")).peekable();
    assert!(
        authors.peek().is_some()
            && authors.all(|line| line.replace('\\', "/").contains("games/bub/src/")),
        "{report}"
    );
}

#[test]
fn a_game_resumed_in_mid_play_goes_on_as_the_original_did() {
    let scratch = recorded();
    scratch.ok(&format!("{PLAY} --resume a.vht --at 210 --png b.png"));
    assert_eq!(scratch.picture("b.png"), scratch.picture("a.png"));
    scratch.ok(&format!("{PLAY} --resume a.vht --at 300 --record b.vht"));
    scratch.ok("trace diff a.vht b.vht");
    scratch.ok("bub --headless --resume a.vht --at 210 --frames 400 --record c.vht");
    scratch.ok("trace verify c.vht");
    assert_eq!(scratch.run("trace diff a.vht c.vht").status, 1);
    assert!(scratch.refused("bub --headless --resume a.vht --at 401").contains("400 frames"));
}

#[test]
fn a_bus_log_replays_to_the_same_last_frame() {
    let scratch = Scratch::new();
    scratch.write("keys", KEYS);
    for frames in [215, 240] {
        scratch.ok(&format!(
            "bub -q --headless --input keys --frames {frames} --bus-log run.ports --png a.png"
        ));
        assert_eq!(scratch.ok("script run.ports --png b.png"), "");
        assert_eq!(scratch.picture("b.png"), scratch.picture("a.png"));
    }
}

#[test]
fn a_killed_run_leaves_a_trace_that_fails_as_cut_short() {
    let scratch = Scratch::new();
    let game = Running::start(&mut scratch.command("bub --headless --record a.vht"));
    eventually("the trace grows", || {
        scratch.path("a.vht").metadata().ok().filter(|file| file.len() > 300_000)
    });
    drop(game);
    assert!(differs(&scratch, "trace verify a.vht").contains("cut short"));
    assert!(info(&scratch, "a.vht")["frames"].as_u64() > Some(50));
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_recording_but_not_the_game() {
    let scratch = Scratch::new();
    let limited = "trap '' XFSZ; ulimit -f 200; exec \"$0\" bub -q --headless --frames 3000 --record a.vht --dir d";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", limited, env!("CARGO_BIN_EXE_vhw")]).current_dir(scratch.path(""));
    let done = crate::support::Done::from(shell.output().unwrap());
    assert!(done.status == 2 && done.err.contains("a.vht is cut short"), "{done:?}");
    assert!(differs(&scratch, "trace verify a.vht").contains("cut short"));
}

#[test]
fn foreign_newer_and_damaged_files_are_refused_and_kept() {
    let scratch = recorded();
    let mut bytes = scratch.read("a.vht");
    bytes[5000] ^= 1;
    scratch.write("damaged", &bytes);
    bytes[8] = 3;
    scratch.write("newer", &bytes);
    for (name, cause) in [
        ("keys", "not a vhw trace"),
        ("damaged", "checksum"),
        ("newer", "version 3"),
        ("absent", ""),
    ] {
        let reason = scratch.refused(&format!("trace verify {name}"));
        assert!(reason.starts_with(name) && reason.contains(cause), "{reason}");
    }
    assert!(scratch.refused("bub --headless --frames 1 --record keys").contains("not a trace"));
    assert_eq!(scratch.read("keys"), KEYS.as_bytes());
}

#[test]
fn bad_usage_is_explained() {
    let scratch = Scratch::new();
    scratch.write("keys", "\u{FEFF}1 tap enter\r\n2 tap entre\r\n");
    assert!(
        scratch
            .refused("bub --headless --input keys")
            .contains("keys, line 2: \"entre\" is not a key")
    );
    assert!(scratch.refused("bubb").contains("the games are bub"));
    assert!(scratch.refused("bub --framez 1").contains("--frames"));
    assert!(scratch.refused("script absent.ports").contains("cannot read absent.ports"));
}
