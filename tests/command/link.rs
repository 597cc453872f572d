//! `vhw link`, from the command line.

use crate::support::Scratch;

/// The two halves of the last frame of a linked game of Bub.
fn screens(scratch: &Scratch, options: &str) -> [Vec<u8>; 2] {
    scratch.write("start.keys", "100 tap enter\n");
    let run = "--headless --frames 500 --dir . --input start.keys --png end.png";
    scratch.ok(&format!("link bub -q {run} {options}"));
    let picture = image::open(scratch.path("end.png")).unwrap();
    [0, picture.width() - 320].map(|left| picture.crop_imm(left, 0, 320, 240).into_bytes())
}

#[test]
fn second_key_script_reaches_only_the_second_machine() {
    let scratch = Scratch::new();
    scratch.write("aim.keys", "100 tap enter\n450 down left\n");
    let [idle, aimed] =
        ["start", "aim"].map(|keys| screens(&scratch, &format!("--seed 1 --input2 {keys}.keys")));
    assert!(idle[0] == aimed[0] && idle[1] != aimed[1]);
}

#[test]
fn a_faulty_match_repeats_exactly_and_its_trace_verifies() {
    let scratch = Scratch::new();
    let options = "--bot --seed 3 --delay 40 --jitter 25 --loss 1 --corrupt 0.5% --unplug 6-6.2";
    let first = screens(&scratch, &format!("{options} --record match.vht"));
    assert!(first == screens(&scratch, options));
    assert!(first != screens(&scratch, "--bot --seed 3 --loss 100"));
    scratch.ok("trace verify match.vht");
}

#[test]
fn senseless_options_are_refused_with_the_reason() {
    let scratch = Scratch::new();
    for (options, reason) in [
        ("--loss 101", "from 0 to 100"),
        ("--delay NaN", "from 0 to 60000"),
        ("--unplug 5-2", "must end after it begins"),
        ("--listen 0", "their own cable"),
        ("--input2 missing.keys", "missing.keys"),
    ] {
        let said = scratch.refused(&format!("link bub --headless --frames 1 {options}"));
        assert!(said.contains(reason), "{options}: {said}");
    }
}
