//! `vhw music`, as a user runs it.

use std::path::Path;
use std::process::{Command, Output};

const TUNE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/bub/BUB.S3M");

fn vhw(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vhw"));
    command.current_dir(folder).args(arguments).output().unwrap()
}

#[test]
fn a_rendering_starts_with_the_song_and_lasts_as_asked() {
    let folder = tempfile::tempdir().unwrap();
    for card in ["gus", "sb"] {
        let arguments = ["music", TUNE, "--card", card, "--seconds", "1.5", "--wav", "out.wav"];
        assert!(vhw(folder.path(), &arguments).status.success());
        let mut wav = hound::WavReader::open(folder.path().join("out.wav")).unwrap();
        assert_eq!(wav.duration(), 66_150);
        assert!(wav.samples::<i16>().take(2 * 882).any(|sample| sample.unwrap() > 200), "{card}");
    }
}

#[test]
fn a_bad_file_is_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cut.s3m"), &std::fs::read(TUNE).unwrap()[..5000]).unwrap();
    for output in [&["--wav", "out.wav"][..], &["--headless", "--dir", "."]] {
        let run = vhw(folder.path(), &[&["music", "cut.s3m"], output].concat());
        assert_eq!(run.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&run.stderr).contains("cut.s3m: it is cut short"));
    }
    assert!(!folder.path().join("out.wav").exists());
}

#[test]
fn the_player_pauses_and_quits_by_key() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("keys"), "60 tap space\n140 tap esc\n").unwrap();
    let arguments =
        ["music", TUNE, "--card", "sb", "--dir", ".", "--input", "keys", "--wav", "out.wav"];
    assert!(vhw(folder.path(), &arguments).status.success());
    let wav = hound::WavReader::open(folder.path().join("out.wav")).unwrap();
    let seconds: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
    let (first, second) = seconds.split_at(2 * 44_100);
    assert!(first.iter().any(|&sample| sample > 200));
    assert!(second.len() < 3 * 44_100 && second.iter().all(|&sample| sample == 0));
}
