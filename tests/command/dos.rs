//! `vhw dos`. The programs in `tests/dos` check DOS from the inside.

#[path = "../../examples/bricks.rs"]
#[allow(dead_code)]
mod bricks;

use crate::support::Scratch;
use std::process::Command;

/// A folder with `source` assembled as C/NAME.COM. `None` without NASM, unless `VHW_NEED_TOOLS` is set.
fn with_program(source: &str, name: &str) -> Option<Scratch> {
    let home = Scratch::new();
    home.write("C/a long name.text", "long");
    let mut nasm = Command::new("nasm");
    nasm.args(["-Itests/dos/", source, "-o"]).arg(home.path(&format!("C/{name}.COM")));
    let Ok(status) = nasm.status() else {
        assert!(std::env::var_os("VHW_NEED_TOOLS").is_none(), "nasm is needed");
        return None;
    };
    assert!(status.success());
    Some(home)
}

fn with_test(name: &str) -> Option<Scratch> {
    with_program(&format!("tests/dos/{name}.asm"), &name[..name.len().min(8)].to_uppercase())
}

/// A folder with a COM file, given in hexadecimal, as C/P.COM.
fn with_code(code: &str, data: &str) -> Scratch {
    let digits: Vec<u32> = code.chars().filter_map(|digit| digit.to_digit(16)).collect();
    let bytes = digits.chunks(2).map(|pair| (pair[0] * 16 + pair[1]) as u8);
    let home = Scratch::new();
    home.write("C/P.COM", Vec::from_iter(bytes.chain(data.bytes())));
    home
}

/// Prints its command tail, and exits with the tail's length.
const ECHO: &str = "b440 bb0100 8a0e8000 ba8100 cd21 b44c cd21";

#[test]
fn files_folders_and_fcbs_work_and_a_trace_needs_none_of_them() {
    let Some(home) = with_test("files") else { return };
    home.ok("dos C/files.com --headless --record run.vht");
    assert_eq!(home.read("C/KEPT.TXT"), b"012345ab");
    assert!(!home.path("C/SUB").exists());
    std::fs::remove_dir_all(home.path("C")).unwrap();
    home.ok("trace verify run.vht");
    assert!(!home.path("C").exists());
}

#[test]
fn programs_have_memory_children_and_resident_hooks() {
    let Some(home) = with_test("processes") else { return };
    home.ok("dos C/PROCESSE --headless");
}

#[test]
fn xms_and_ems_follow_their_specifications() {
    let Some(home) = with_test("memory") else { return };
    home.ok("dos MEMORY.COM --dir C --headless");
}

#[test]
fn hooks_run_while_dos_and_the_bios_wait() {
    let Some(home) = with_test("interrupts") else { return };
    let keys = "5 tap mouse1\n50 type ab\n70 tap backspace\n80 tap c\n90 tap enter\n100 down lctrl\n101 tap c";
    home.write("keys", keys);
    assert_eq!(home.ok("dos C/INTERRUP.COM --headless --input keys --frames 200"), "^C\n");
}

#[test]
fn dma_reads_memory_as_it_is_at_each_moment() {
    let Some(home) = with_test("sound") else { return };
    home.ok("dos C/SOUND.COM --headless --wav run.wav --bus-log run.ports");
    home.ok("script run.ports --wav script.wav");
    for name in ["run.wav", "script.wav"] {
        let wav = hound::WavReader::open(home.path(name)).unwrap().into_samples::<i16>();
        let samples: Vec<i16> = wav.map(Result::unwrap).step_by(2).collect();
        assert!(samples[1000..8000].iter().all(|&sample| sample > 0), "{name}");
    }
}

/// With tags on, as for `why`, no loop is skipped.
#[test]
fn skipping_an_idle_loop_gives_what_running_it_would() {
    let Some(home) = with_test("idle") else { return };
    home.write("keys", String::from_iter((1..9).map(|key| format!("{} tap a\n", key * 9))));
    home.ok("dos C/IDLE.COM --headless --input keys --speed 7001 --frames 70 --record run.vht --png run.png");
    let picture = home.picture("run.png");
    assert!(picture.pixels[..48].iter().filter(|&&pixel| pixel != 0).count() > 30);
    for x in [36, 38, 40, 42] {
        let why = home.ok(&format!("trace why run.vht --frame 69 --pixel {x},0"));
        assert!(why.contains("(stosb)") && !why.contains("how this build draws it"), "{why}");
    }
}

#[test]
fn a_batch_file_runs_its_lines_and_names_a_bad_one() {
    let home = with_code(ECHO, "");
    let lines = "\u{FEFF}@echo off\r\nrem > x\r\n\r\nset Who=%2\r\np %1 %WHO%> out.txt\r\n\
        if not errorlevel 6 goto end\r\nmouse\r\ncommand /c echo %BLASTER%\r\nsub\\p 12\r\n:END\r\n";
    home.write("C/go.bat", lines);
    home.write("C/Sub/p.com", home.read("C/P.COM"));
    let done = home.run("dos C/go.bat -a --headless /b");
    assert_eq!((done.status, done.out.as_str()), (3, "A220 I5 D1 H5 P330 T6\n 12\n"));
    assert_eq!(done.err, "GO.BAT, line 7: \"mouse\" is not a command or a program\n");
    assert_eq!((home.read("C/OUT.TXT"), home.path("C/X").exists()), (b" -a /b".into(), false));
}

#[test]
fn what_cannot_run_is_named() {
    for (code, said) in [
        ("0f20c0 40 0f22c0", ":0104 (mov cr0, eax): it enters protected mode"),
        ("0fa2", ":0100 (invalid): a 386 in real mode has no such instruction"),
        ("f6f7", ":0100 (div bh): divide overflow"),
        ("a1ffff", ":0100 (mov ax, [0xffff]): it passes the end of a segment"),
        ("4d5a 0000", "P.COM: its header is cut short"),
        ("", "P.COM: it is empty"),
    ] {
        let reason = with_code(code, "").refused("dos C/P.COM --headless");
        assert!(reason.contains(said), "{reason}");
    }
    let home = with_code(ECHO, "");
    assert_eq!(home.refused("dos C/Q --headless"), "Q: no such program\n");
    assert!(home.refused(&format!("dos C/P {} --headless", "x".repeat(126))).contains("126"));
    home.write("D/other", "");
    assert!(home.refused("dos C/P.COM --dir D --headless").contains("is not on drive C:"));
}

#[test]
fn a_missing_call_is_named_once() {
    let home = with_code("b453 cd21 b453 cd21 c3", "");
    assert_eq!(home.run("dos C/P.COM --headless").err, "this DOS has no INT 21h AH=53h\n");
}

#[test]
fn the_bios_takes_time_to_scroll() {
    // Scrolls mode 13h a hundred times, which is 13 million bytes at 15 ns, and exits with 10.
    let home = with_code("b81300 cd10 b97c00 b80a0e cd10 e2f9 b44c cd21", "");
    assert_eq!(home.run("dos C/P.COM --headless --frames 12").status, 0);
    assert_eq!(home.run("dos C/P.COM --headless --frames 30").status, 10);
}

#[test]
fn a_program_cannot_leave_its_drive() {
    for name in ["..\\OUT", "/../OUT", "D:OUT", "C:..\\C\\OUT"] {
        // Makes the file, and exits with DOS's error.
        let home = with_code("b43c 31c9 ba0d01 cd21 b44c cd21", &format!("{name}\0"));
        assert_eq!(home.run("dos C/P.COM --headless").status, 3, "{name}");
        assert!(!home.path("OUT").exists() && !home.path("C/OUT").exists());
    }
}

#[test]
fn a_file_stops_growing_at_its_limit() {
    // Makes a file, seeks to 32 MiB, writes a byte, and exits with how many were written.
    let code = "b43c 31c9 ba1f01 cd21 93 b80042 b90002 31d2 cd21 b440 b90100 cd21 b44c cd21";
    let home = with_code(code, "BIG\0");
    let done = home.run("dos C/P.COM --headless");
    assert!(done.status == 0 && done.err.contains("a file may have 32 MiB"), "{done:?}");
    assert!(home.read("C/BIG").is_empty());
}

#[test]
fn a_file_that_is_still_open_is_kept_when_the_run_is_stopped() {
    // Makes a file, writes its name in it, and waits for ever.
    let home = with_code("b43c 31c9 ba1301 cd21 93 b440 b90300 cd21 ebfe", "LOG\0");
    home.ok("dos C/P.COM --headless --frames 3");
    assert_eq!(home.read("C/LOG"), b"LOG");
}

#[test]
fn the_port_of_bricks_shows_the_originals_pictures_and_a_slip_is_traced() {
    let Some(home) = with_program("examples/bricks.asm", "BRICKS") else { return };
    let keys = |start: u32| {
        let presses = [(0, "enter"), (20, "right"), (50, "left"), (90, "space"), (200, "esc")];
        String::from_iter(presses.map(|(frame, key)| format!("{} tap {key}\n", start + frame)))
    };
    home.write("keys", keys(10));
    home.write("later", keys(25));
    home.ok("dos C/BRICKS.COM --headless --input keys --record original.vht");
    let path = |name: &str| home.path(name).display().to_string();
    let words =
        ["--headless".into(), "--input".into(), path("later"), "--record".into(), path("port.vht")];
    let words = [&words[..], &["--dir".into(), path("C")]].concat();
    vhw_host::play(&bricks::BRICKS, Vec::new(), &vhw_host::parse("bricks", "", &words)).unwrap();
    assert_eq!(home.run("trace diff original.vht port.vht").status, 1);
    let same = home.ok("trace diff original.vht port.vht --any-timing");
    assert!(same.starts_with("the same pictures") && same.contains("drifts to 0.25"), "{same}");

    // The bat moves by two pixels in place of three.
    let mut slipped = home.read("C/BRICKS.COM");
    let is_steering = |code: &[u8]| code.starts_with(b"\xFC\x4D\x75\x06\xC7\x06");
    let at = slipped.windows(6).position(is_steering).unwrap();
    slipped[at + 8] = 2;
    home.write("C/BRICKS.COM", slipped);
    home.ok("dos C/BRICKS.COM --headless --input keys --record slipped.vht");
    let done = home.run("trace diff original.vht slipped.vht --any-timing --png slip.png");
    assert!(done.status == 1 && done.out.contains("picture 22 is frame"), "{done:?}");
    assert!(done.out.contains("12 pixels changed") && home.picture("slip.png").width > 960);

    let why = home.ok("trace why original.vht --frame 5 --pixel 5,26");
    assert!(why.contains("(mov [es:di], al) in frame") && why.contains("(int 0x10)"), "{why}");
    let why = home.ok("trace why original.vht --frame 5 --pixel 5,100");
    assert!(why.contains("(rep stosb)") && why.contains("(es rep movsb)"), "{why}");
}
