//! The driver and its players, on both cards.

use vhw::host::Rig;
use vhw::{Adapter, Bus, MILLISECOND, Rng, SECOND, Slot, Spec};
use vhw_music::{Audio, Card, Effect, Repeat, Song};

use crate::support::{CARDS, NOTE, listen, machine, midi, module, playing, s3m, wav, with};

#[test]
fn both_cards_play_a_note_at_its_pitch_and_equally_loud() {
    let [gus, blaster] = CARDS.map(|card| {
        let (mut pc, audio) = playing(card, &module(&[(0, NOTE)], 0), Repeat::Once);
        assert_eq!(audio.card(), Some(card));
        let (pitch, [left, right]) = listen(&mut pc, 400 * MILLISECOND);
        assert!(pitch.abs_diff(259) <= 5 && left > right, "{card}: {pitch}");
        left + right
    });
    assert!((gus - blaster).abs() < blaster / 10, "{gus} and {blaster}");
}

#[test]
fn portamento_stops_at_its_goal() {
    let octave_up = with([0, 214, 0, 0], 0x3, 0x40);
    for card in CARDS {
        let (mut pc, _) = playing(card, &module(&[(0, NOTE), (1, octave_up)], 0), Repeat::Once);
        assert!(listen(&mut pc, 600 * MILLISECOND).0.abs_diff(518) <= 5);
    }
}

#[test]
fn length_follows_speed_loops_and_breaks() {
    let cells = [(0, with(NOTE, 0xF, 3)), (3, with([0; 4], 0xE, 0x62)), (9, with([0; 4], 0xD, 0))];
    let song = Song::parse("song", &module(&cells, 0)).unwrap();
    assert_eq!(song.length(), (3 * 4 + 6) * 60 * MILLISECOND);
}

#[test]
fn a_song_ends_on_time_unless_it_repeats() {
    let short =
        [module(&[(0, NOTE), (4, with([0; 4], 0xD, 0))], 0), midi(&[0, 0x90, 69, 100, 120, 69, 0])];
    for (card, file) in
        CARDS.into_iter().flat_map(|card| short.iter().map(move |file| (card, file)))
    {
        for repeat in [Repeat::Once, Repeat::Forever] {
            let (mut pc, audio) = playing(card, file, repeat);
            pc.delay(590 * MILLISECOND);
            assert!(audio.is_playing(&mut pc));
            let peak = listen(&mut pc, 500 * MILLISECOND).1[0];
            let repeats = repeat == Repeat::Forever;
            assert_eq!((audio.is_playing(&mut pc), peak > 100), (repeats, repeats));
        }
    }
}

#[test]
fn an_order_that_names_a_missing_pattern_is_skipped() {
    assert_eq!(Song::parse("song", &s3m([9, 0, 254, 0])).unwrap().length(), 2 * 7680 * MILLISECOND);
    let error = Song::parse("song", &s3m([9, 255, 0, 0])).unwrap_err();
    assert_eq!(error.to_string(), "song: its order list names none of its patterns");
}

#[test]
fn a_song_too_big_for_the_gus_moves_to_the_sound_blaster_with_a_note() {
    let (mut pc, mut audio) = playing(Card::Gus, &module(&[(0, NOTE)], 9), Repeat::Once);
    assert_eq!(audio.card(), Some(Card::SoundBlaster));
    assert!(pc.messages()[0].contains("KB"));
    assert!(listen(&mut pc, 300 * MILLISECOND).1[0] > 1000);
    audio.play(&mut pc, &Song::parse("small", &module(&[], 7)).unwrap(), Repeat::Once).unwrap();
    assert_eq!(audio.card(), Some(Card::Gus));
}

#[test]
fn pause_and_volume_silence_the_music_but_not_the_effects() {
    let effect = Effect::parse("beep", &wav()).unwrap();
    for card in CARDS {
        let (mut pc, mut audio) = playing(card, &module(&[(0, NOTE)], 0), Repeat::Forever);
        let full = listen(&mut pc, 300 * MILLISECOND).1[0];
        audio.set_music_volume(&mut pc, 50);
        assert!((listen(&mut pc, 300 * MILLISECOND).1[0] * 2 - full).abs() < full / 10);
        audio.pause(&mut pc, true);
        let elapsed = audio.status(&mut pc).unwrap().elapsed;
        audio.effect(&mut pc, &effect.pan(-100).pitch(12));
        let (pitch, [left, right]) = listen(&mut pc, 400 * MILLISECOND);
        assert!(
            pitch.abs_diff(1000) <= 10 && left > 5000 && right < 20,
            "{card}: {pitch} {left} {right}"
        );
        assert!(listen(&mut pc, 500 * MILLISECOND).1[0] < 20);
        assert_eq!(audio.status(&mut pc).unwrap().elapsed, elapsed);
        audio.pause(&mut pc, false);
        assert!(listen(&mut pc, 300 * MILLISECOND).0.abs_diff(259) <= 5);
        audio.close(&mut pc);
        assert!(listen(&mut pc, 500 * MILLISECOND).1[0] < 20);
    }
}

#[test]
fn a_modules_looped_sample_plays_once_as_an_effect() {
    let file = module(&[], 0);
    for card in CARDS {
        let (mut pc, audio) = playing(card, &file, Repeat::Forever);
        let song = Song::parse("song", &file).unwrap();
        assert!(song.effect(0).is_none() && song.effect(2).is_none());
        audio.effect(&mut pc, &song.effect(1).unwrap());
        assert!(listen(&mut pc, 215 * MILLISECOND).1[0] > 1000);
        assert!(listen(&mut pc, 500 * MILLISECOND).1[0] < 20);
    }
}

#[test]
fn surround_puts_the_sides_in_opposite_phases() {
    let file = module(&[(0, with(NOTE, 0x8, 0xA4)), (60, with(NOTE, 0x8, 0x40))], 0);
    for card in CARDS {
        let (mut pc, _) = playing(card, &file, Repeat::Once);
        pc.delay(300 * MILLISECOND);
        let sound = pc.take_sound();
        assert!(
            sound.iter().map(|&[l, r]| i64::from(l) * i64::from(r)).sum::<i64>() < -10_000_000_000,
            "{card}"
        );
    }
}

#[test]
fn an_adlib_instrument_plays_middle_c_on_the_opl() {
    let mut file = s3m([0, 255, 255, 255]);
    // One instrument at paragraph 12, and a note with it in the pattern's first row.
    (file[34], file[100], file[102]) = (1, 12, 7);
    file.splice(114..114, [0x20, 0x40, 1]);
    file.resize(192 + 80, 0);
    file[192] = 2;
    file[208..221].copy_from_slice(&[0x21, 0x21, 0x3F, 0, 0, 0xF0, 0, 0x0F, 0, 0, 0, 0, 64]);
    let (mut pc, audio) = playing(Card::Gus, &file, Repeat::Once);
    assert!(listen(&mut pc, 400 * MILLISECOND).0.abs_diff(262) <= 5);
    audio.stop(&mut pc);
    assert!(listen(&mut pc, 400 * MILLISECOND).1[0] < 20);
}

#[test]
fn midi_obeys_bend_pan_and_the_pedal() {
    let events = [
        0, 0xB0, 64, 127, 0, 10, 0, 0, 0x90, 69, 100, 10, 69, 0, 90, 0xE0, 127, 127, 100, 0xB0, 64,
        0, 127, 64, 0,
    ];
    let (mut pc, _) = playing(Card::Gus, &midi(&events), Repeat::Once);
    let (pitch, [left, right]) = listen(&mut pc, 450 * MILLISECOND);
    assert!(pitch.abs_diff(440) <= 5 && left > 1000 && right == 0);
    assert!(listen(&mut pc, 500 * MILLISECOND).0.abs_diff(494) <= 5);
    assert!(listen(&mut pc, 600 * MILLISECOND).1[0] < 20);
}

#[test]
fn every_midi_instrument_and_drum_sounds() {
    let programs = (0..128).map(|program| vec![0, 0xC0, program, 0, 0x90, 60, 127, 100, 60, 0]);
    for events in programs.chain((35..=81).map(|key| vec![0, 0x99, key, 127, 100, key, 0])) {
        let (mut pc, _) = playing(Card::SoundBlaster, &midi(&events), Repeat::Once);
        pc.delay(400 * MILLISECOND);
        assert!(pc.take_sound().iter().any(|frame| frame[0] > 200), "{events:?}");
    }
}

#[test]
fn cards_are_found_on_any_line_and_missed_when_absent() {
    let mut spec = Spec::new(Adapter::Vga, Bus::Isa);
    (spec.gus, spec.sound_blaster) = (None, Some(Slot { base: 0x260, irq: 10 }));
    let mut pc = Rig::new(spec.clone());
    let song = Song::parse("song", &module(&[(0, NOTE)], 0)).unwrap();
    Audio::open(&mut pc, Card::Gus).play(&mut pc, &song, Repeat::Once).unwrap();
    assert!(listen(&mut pc, SECOND).0.abs_diff(259) <= 5);
    spec.sound_blaster = None;
    let mut pc = Rig::new(spec);
    let mut audio = Audio::open(&mut pc, Card::Gus);
    assert_eq!((audio.card(), audio.play(&mut pc, &song, Repeat::Once)), (None, Ok(())));
}

#[test]
fn bad_files_are_refused_by_name_and_cause() {
    let whole = module(&[], 1);
    let endless = midi(&[0xFF, 0xFF, 0xFF, 0x7F, 0x90, 60, 1]);
    for (file, cause) in [
        (&b"hello"[..], "is not an S3M, GDM, MOD or MIDI file"),
        (&whole[..1500], "is cut short in its patterns"),
        (&midi(&[])[..25], "is cut short in its tracks"),
        (&endless, "lasts more than the limit of 3 hours"),
    ] {
        assert_eq!(
            Song::parse("X.S3M", file).unwrap_err().to_string(),
            format!("X.S3M: it {cause}")
        );
    }
    let mut pc = machine();
    assert!(Audio::open(&mut pc, Card::Gus).play_file(&mut pc, "GONE.MID", Repeat::Once).is_none());
    assert!(pc.messages()[0].contains("GONE.MID"));
}

#[test]
fn no_file_panics_a_parser_or_a_player() {
    let score = vhw_compose::Score::parse("fuzz", FUZZ_SCORE.as_bytes()).unwrap();
    let files = [
        module(&[(0, NOTE)], 0),
        score.s3m().unwrap(),
        score.gdm().unwrap(),
        score.midi().unwrap(),
        wav(),
    ];
    let (mut rng, mut pc, mut played) = (Rng::new(4), machine(), 0);
    for card in CARDS {
        let mut audio = Audio::open(&mut pc, card);
        for round in 0..750 {
            let mut file = files[round % files.len()].clone();
            let (from, reach) = *rng.pick(&[(0, 60), (0, 500), (180, 400), (1084, 100)]).unwrap();
            for _ in 0..=rng.below(40) {
                let (at, any) =
                    ((from + rng.below(reach)) as usize % file.len(), rng.next_u64() as u8);
                file[at] = *rng.pick(&[any, any, any & 0x1F, 0, 255]).unwrap();
            }
            file.truncate(rng.below(8 * file.len() as u32) as usize);
            if let Ok(effect) = Effect::parse("fuzz", &file) {
                audio.effect(&mut pc, &effect.pitch(rng.between(-60, 60)));
            }
            if let Ok(song) = Song::parse("fuzz", &file) {
                audio.play(&mut pc, &song, Repeat::Forever).unwrap();
                pc.delay(300 * MILLISECOND);
                played += usize::from(audio.status(&mut pc).is_some());
                pc.take_sound();
            }
        }
        audio.close(&mut pc);
    }
    assert!(played > 100, "{played}");
}

const FUZZ_SCORE: &str = "score 1
    tempo 255
    steps 8
    instrument tone length=0.02 loop=0.01
        saw
    track tune tone echo=1
    section all
        tune (c,e:1 /d:3~ f:2.)*8
    play all";
