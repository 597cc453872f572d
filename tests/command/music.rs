//! `vhw music`, as a user runs it.

use crate::support::Scratch;

const TUNE: &[u8] = include_bytes!("../../data/bub/BUB.S3M");

fn with_song(song: &[u8]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("song.s3m", song);
    scratch
}

fn samples(scratch: &Scratch) -> Vec<i16> {
    let wav = hound::WavReader::open(scratch.path("out.wav")).unwrap();
    wav.into_samples().map(Result::unwrap).collect()
}

#[test]
fn a_rendering_starts_with_the_song_and_lasts_as_asked() {
    let scratch = with_song(TUNE);
    for card in ["gus", "sb"] {
        scratch.ok(&format!("music song.s3m --card {card} --seconds 1.5 --wav out.wav"));
        let samples = samples(&scratch);
        assert_eq!(samples.len(), 2 * 66_150);
        assert!(samples[..2 * 882].iter().any(|&sample| sample > 200), "{card}");
    }
}

#[test]
fn a_bad_file_is_named_and_nothing_is_written() {
    let scratch = with_song(&TUNE[..5000]);
    for output in ["--wav out.wav", "--headless"] {
        let said = scratch.refused(&format!("music song.s3m {output}"));
        assert!(said.contains("song.s3m: it is cut short"), "{said}");
    }
    assert!(!scratch.path("out.wav").exists());
}

#[test]
fn the_player_pauses_and_quits_by_key() {
    let scratch = with_song(TUNE);
    scratch.write("keys", "60 tap space\n140 tap esc\n");
    scratch.ok("music song.s3m --card sb --input keys --wav out.wav");
    let samples = samples(&scratch);
    let (first, second) = samples.split_at(2 * 44_100);
    assert!(first.iter().any(|&sample| sample > 200));
    assert!(second.len() < 3 * 44_100 && second.iter().all(|&sample| sample == 0));
}
