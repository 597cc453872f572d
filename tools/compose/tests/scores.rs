//! Scores, built and then played on the virtual PC.

use vhw::host::Rig;
use vhw::{Adapter, Bus, MILLISECOND, Rng, Spec};
use vhw_compose::Score;
use vhw_music::{Audio, Card, Repeat, Song};

const FIXTURE: &str = include_str!("version1.score");

fn parse(text: &str) -> Score {
    Score::parse("test.score", text.as_bytes()).unwrap()
}

/// The keys that a score's MIDI file strikes on its first channel.
fn keys(music: &str) -> Vec<u8> {
    let file =
        parse(&format!("score 1\ntrack t flute\nsection s\n{music}\nplay s")).midi().unwrap();
    file.windows(2).filter(|pair| pair[0] == 0x90).map(|pair| pair[1]).collect()
}

#[test]
fn version_1_builds_three_formats_that_last_as_written_and_open_on_concert_a() {
    let score = parse(FIXTURE);
    assert_eq!(score.seconds(), 12.8);
    for file in [score.s3m(), score.gdm(), score.midi()] {
        let song = Song::parse("test", &file.unwrap()).unwrap();
        assert_eq!(song.title(), "Every Feature");
        assert_eq!(song.length() / MILLISECOND, 12_800, "{}", song.format());
        let mut pc = Rig::new(Spec::new(Adapter::Vga, Bus::Pci));
        Audio::open(&mut pc, Card::SoundBlaster).play(&mut pc, &song, Repeat::Once).unwrap();
        pc.delay(750 * MILLISECOND);
        let half_second = &pc.take_sound()[8820..][..22_050];
        let cycles =
            half_second.windows(2).filter(|pair| pair[0][0] < 0 && pair[1][0] >= 0).count();
        assert!((219..=221).contains(&cycles), "{}: {cycles}", song.format());
    }
}

#[test]
fn effects_are_wav_files_and_a_modules_first_samples() {
    let score = parse(FIXTURE);
    let [(name, wav)] = &score.effects()[..] else { panic!("one effect") };
    let wav = hound::WavReader::new(&wav[..]).unwrap();
    assert_eq!((name.as_str(), wav.spec().sample_rate, wav.len()), ("zap", 22_050, 2205));
    assert!(Song::parse("test", &score.gdm().unwrap()).unwrap().effect(1).is_some());
}

#[test]
fn notes_keep_their_octave_and_groups_transpose() {
    assert_eq!(keys("t c bb3 a (c#5 d)+2*2 r e"), [60, 58, 57, 75, 76, 75, 76, 52]);
}

#[test]
fn degrees_follow_the_chords() {
    assert_eq!(keys("chords Am G7/B\nt 1 3 5 10"), [57, 60, 64, 72, 59, 59, 62, 71]);
    assert_eq!(keys("chords F\nt x:16"), [65, 60, 57]);
}

#[test]
fn line_ends_case_and_a_byte_order_mark_change_nothing() {
    let typed = format!("\u{FEFF}\n{}", FIXTURE.replace('\n', " \r\n\r\n").replace("tune", "TUNE"));
    assert_eq!(parse(&typed).midi(), parse(FIXTURE).midi());
}

#[test]
fn mistakes_are_reported_with_their_line() {
    for (old, new, line, cause) in [
        ("score 1", "score 2", 1, "version"),
        ("r:4", "r:3", 19, "bar line comes 15 steps into bar 1"),
        ("c#5", "h5", 16, "neither a note nor a phrase"),
        ("E7/G#", "E13", 21, "not a chord"),
        ("K.h.S.h.", "K.h.S.h", 24, "do not divide"),
        ("a4:8", "call", 16, "nest"),
        ("hz=1000", "hz=loud", 7, "hz must be a number"),
    ] {
        let error =
            Score::parse("a.score", FIXTURE.replace(old, new).as_bytes()).unwrap_err().to_string();
        assert!(
            error.contains("a.score")
                && error.contains(&format!("{line}:"))
                && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn no_text_panics() {
    let mut rng = Rng::new(1);
    let mut built = 0;
    for round in 0..600 {
        let mut text = FIXTURE.as_bytes().to_vec();
        for _ in 0..=rng.below(3) {
            let at = rng.below(text.len() as u32) as usize;
            text[at] = *rng.pick(b"0189 \n()*+-:|/\"@_,.x#=\xC3").unwrap();
        }
        if let Ok(score) = Score::parse("fuzz", &text) {
            built += usize::from(score.midi().is_ok() && (round % 30 != 0 || score.gdm().is_ok()));
        }
    }
    assert!(built > 20);
}
