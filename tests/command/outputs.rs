//! No command loses a file.

use crate::support::display::Running;
use crate::support::{Done, Scratch, eventually};

const BRIEFLY: &str = "bub --headless --frames 100";

#[test]
fn an_output_never_replaces_an_input_or_another_output() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{BRIEFLY} --record t --png p.png"));
    scratch.write("k", "5 tap enter");
    scratch.write("s", "mode 13");
    scratch.write("sub/other", "");
    std::fs::hard_link(scratch.path("t"), scratch.path("same")).unwrap();
    let files = || ["t", "k", "s", "p.png"].map(|name| scratch.read(name));
    let before = files();
    for command in [
        &format!("{BRIEFLY} --resume t --wav t"),
        &format!("{BRIEFLY} --resume t --record same"),
        &format!("{BRIEFLY} --input k --png sub/../k"),
        &format!("{BRIEFLY} --record x --wav ./x"),
        "trace diff t same --png t",
        "trace verify t --junit t",
        "trace export t --wav t",
        "script s --png s",
        "convert p.png ./p.png",
    ] {
        let reason = scratch.refused(command);
        assert!(reason.contains("would replace") || reason.contains("are one file"), "{reason}");
        assert!(files() == before && !scratch.path("x").exists(), "{command}");
    }
}

#[test]
fn a_run_that_never_starts_keeps_the_old_outputs() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{BRIEFLY} --record good.vht --wav good.wav --png good.png"));
    let files = || ["good.vht", "good.wav", "good.png"].map(|name| scratch.read(name));
    let before = files();
    let outputs = "--record good.vht --wav good.wav --png good.png";
    assert_ne!(scratch.run(&format!("bub -zz --headless {outputs}")).status, 0);
    assert_ne!(scratch.run("trace export good.vht --frame 999 --png good.png").status, 0);
    if cfg!(target_os = "linux") {
        let mut command = scratch.command(&format!("bub --mute {outputs}"));
        assert_eq!(Done::from(command.env_remove("DISPLAY").output().unwrap()).status, 2);
    }
    assert!(files() == before);
}

#[test]
fn the_sound_of_a_killed_run_plays() {
    let scratch = Scratch::new();
    let game = Running::start(&mut scratch.command("bub --headless --wav a.wav"));
    eventually("the sound grows", || {
        scratch.path("a.wav").metadata().ok().filter(|file| file.len() > 1_000_000)
    });
    drop(game);
    let samples = hound::WavReader::open(scratch.path("a.wav")).unwrap().into_samples::<i16>();
    assert!(samples.map(Result::unwrap).count() > 300_000);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_to_standard_output_is_an_error_and_a_closed_pipe_is_not() {
    let scratch = Scratch::new();
    let run = |out: std::process::Stdio| {
        Done::from(scratch.command("check bub").stdout(out).output().unwrap())
    };
    let full = run(std::fs::File::create("/dev/full").unwrap().into());
    assert!(full.status == 2 && full.err.contains("standard output"), "{full:?}");
    let closed = run(std::io::pipe().unwrap().1.into());
    assert!(closed.status == 0 && closed.err.is_empty(), "{closed:?}");
}
