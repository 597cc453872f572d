//! `vhw link`, from the command line.

use std::path::Path;
use std::process::{Command, Output};

fn vhw(folder: &Path, line: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vhw"));
    command.current_dir(folder).args(line.split(' ')).output().unwrap()
}

/// The two halves of the last frame of a linked game of Bub.
fn screens(folder: &Path, options: &str) -> [Vec<u8>; 2] {
    let output = vhw(
        folder,
        &format!("link bub -q --headless --dir . --frames 500 --png end.png {options}"),
    );
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let picture = image::open(folder.join("end.png")).unwrap();
    [0, picture.width() - 320].map(|left| picture.crop_imm(left, 0, 320, 240).into_bytes())
}

#[test]
fn second_key_script_reaches_only_the_second_machine() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("aim.keys"), "450 down left\n").unwrap();
    let (idle, aimed) =
        (screens(folder.path(), "--seed 1"), screens(folder.path(), "--seed 1 --input2 aim.keys"));
    assert!(idle[0] == aimed[0] && idle[1] != aimed[1]);
}

#[test]
fn a_faulty_match_repeats_exactly_and_its_trace_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let options = "--bot --seed 3 --delay 40 --jitter 25 --loss 1 --corrupt 0.5% --unplug 6-6.2";
    let first = screens(folder.path(), &format!("{options} --record match.vht"));
    assert!(first == screens(folder.path(), options));
    assert!(first != screens(folder.path(), "--bot --seed 3 --loss 100"));
    assert!(vhw(folder.path(), "trace verify match.vht").status.success());
}

#[test]
fn senseless_options_are_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    for (options, reason) in [
        ("--loss 101", "from 0 to 100"),
        ("--delay NaN", "from 0 to 60000"),
        ("--unplug 5-2", "must end after it begins"),
        ("--listen 0", "their own cable"),
        ("--input2 missing.keys", "missing.keys"),
    ] {
        let output =
            vhw(folder.path(), &format!("link bub --headless --dir . --frames 1 {options}"));
        assert_eq!(output.status.code(), Some(2), "{options}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{options}");
    }
}
