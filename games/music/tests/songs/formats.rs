//! Files as they are really found. Expected values follow from each tracker's rules, as
//! libopenmpt 0.6.9 has them.

use vhw::{MILLISECOND, Nanos};
use vhw_music::{Card, Repeat, Song};

use crate::support::{NOTE, listen, midi, module, playing, with};

const PATTERNS: usize = 1084;
const BREAK: [u8; 4] = [0, 0, 0x0D, 0];

fn milliseconds(file: &[u8]) -> Nanos {
    (Song::parse("song", file).unwrap().length() + MILLISECOND / 2) / MILLISECOND
}

/// Asserts the pitch from 200 to 400 ms, and returns the warnings.
#[track_caller]
fn assert_plays(file: &[u8], pitch: usize) -> Vec<String> {
    let (mut pc, _) = playing(Card::SoundBlaster, file, Repeat::Once);
    let heard = listen(&mut pc, 400 * MILLISECOND).0;
    assert!(heard.abs_diff(pitch) <= 5, "{heard} Hz");
    pc.messages()
}

fn tagged(tag: &[u8; 4], cells: &[(usize, [u8; 4])]) -> Vec<u8> {
    let mut file = module(cells, 0);
    file[PATTERNS - 4..PATTERNS].copy_from_slice(tag);
    file
}

/// The same module with 15 samples and no tag.
fn untagged(tempo: u8, cells: &[(usize, [u8; 4])]) -> Vec<u8> {
    let mut file = module(cells, 0);
    file[951] = tempo;
    [&file[..470], &file[950..PATTERNS - 4], &file[PATTERNS..]].concat()
}

#[test]
fn every_four_channel_tag_plays() {
    for tag in [
        b"M!K!", b"PATT", b"NSMS", b"LARD", b"M&K!", b"FEST", b"N.T.", b"FLT4", b"EXO4", b"4CHN",
        b"TDZ4",
    ] {
        let file = tagged(tag, &[(0, NOTE), (9, BREAK)]);
        assert_eq!((milliseconds(&file), assert_plays(&file, 259)), (1200, vec![]));
    }
}

#[test]
fn digital_tracker_has_four_more_bytes_after_its_tag() {
    let mut file = tagged(b"FA04", &[(0, NOTE), (9, BREAK)]);
    file.splice(PATTERNS..PATTERNS, [0, 0x40, 0, 0]);
    assert_eq!((milliseconds(&file), assert_plays(&file, 259)), (1200, vec![]));
}

#[test]
fn inconexias_samples_are_differences() {
    let mut file = tagged(b"M\0\0\0", &[(0, NOTE)]);
    file.splice(
        PATTERNS + 1024..,
        [[50, 0, 0, 0, 156, 0, 0, 0], [100, 0, 0, 0, 156, 0, 0, 0]].into_iter().flatten(),
    );
    file.extend([100, 0, 0, 0, 156, 0, 0, 0].repeat(2));
    assert_plays(&file, 4 * 259);
}

#[test]
fn his_masters_noise_tunes_downward() {
    let mut file = tagged(b"FEST", &[(0, [0, 214, 0x10, 0])]);
    file[44] = 14;
    assert_plays(&file, 492);
}

#[test]
fn startrekker_has_no_tempo() {
    assert_eq!(
        milliseconds(&tagged(b"FLT4", &[(0, with(NOTE, 0xF, 0x80)), (1, BREAK)])),
        2 * 31 * 20
    );
}

#[test]
fn a_file_that_is_just_long_enough_for_eight_channels_has_eight() {
    // In four channels, the note would be in the second row and the break in the 19th.
    let mut file = module(&[(1, NOTE), (18, BREAK)], 0);
    file.splice(PATTERNS + 1024..PATTERNS + 1024, [0; 1024]);
    assert_eq!(milliseconds(&file), 1200);
    assert_plays(&file, 259);
    file.extend([0; 2]);
    assert_eq!(milliseconds(&file), 2280);
}

#[test]
fn an_order_count_of_zero_means_as_far_as_the_last_pattern() {
    let mut file = module(&[(0, NOTE)], 0);
    file[950] = 0;
    assert_eq!(milliseconds(&file), 7680);
}

#[test]
fn a_module_opens_inside_protrackers_iff() {
    let file = [b"FORM\0\0\0\0MODLPTDT\0\0\0\0", &module(&[(0, NOTE)], 0)[..]].concat();
    assert_plays(&file, 259);
}

#[test]
fn soundtrackers_tempo_byte_sets_a_timer() {
    // 384 ticks of (240 - tempo) * 122 cycles at 709,379 Hz, or of the screen.
    for (tempo, length) in [(0, 7680), (120, 7680), (100, 9246), (184, 3698), (220, 1321)] {
        assert!(milliseconds(&untagged(tempo, &[(0, NOTE)])).abs_diff(length) <= 4, "{tempo}");
    }
}

#[test]
fn soundtrackers_dialect_is_told_by_its_commands() {
    // The first one's 2 slides up by its low digit; once a volume is set, it is a later one's.
    let slide = (0, with(NOTE, 0x2, 0x0F));
    assert_plays(&untagged(120, &[slide]), 314);
    assert_plays(&untagged(120, &[slide, (60, with([0; 4], 0xC, 64))]), 220);
    // D is a break when it is rare, and a volume slide when it is not.
    let slides = Vec::from_iter((10..64).map(|row| (row, with([0; 4], 0xD, 1))));
    assert_eq!(milliseconds(&untagged(120, &slides[..1])), 1320);
    assert_eq!(milliseconds(&untagged(120, &slides)), 7680);
}

#[test]
fn soundtracker_2_6_has_tracks_and_two_speeds() {
    let plain = module(&[], 0);
    let mut file =
        [&plain[..950], &[1, 2, 1], &[0; 511], b"MTN\0", &[0; 512], &plain[PATTERNS + 1024..]]
            .concat();
    file[1468 + 256..][..4].copy_from_slice(&with(NOTE, 0xF, 0x24));
    assert_eq!((milliseconds(&file), assert_plays(&file, 259)), (32 * 6 * 20, vec![]));
}

#[test]
fn a_module_whose_samples_are_cut_short_plays_with_one_warning() {
    let whole = module(&[(0, NOTE)], 2);
    let warnings = assert_plays(&whole[..whole.len() - 200_000], 259);
    assert_eq!(warnings, ["song: its samples are cut short by 200000 bytes"]);
}

#[test]
fn a_sample_number_alone_takes_over_at_the_very_end_of_the_loop() {
    // Sample 2 is empty, at full volume. The second row is at frame 994, and a loop ends at 1024.
    let mut file = module(&[(0, NOTE), (1, [0, 0, 0x20, 0])], 0);
    file[75] = 64;
    let (mut pc, _) = playing(Card::SoundBlaster, &file, Repeat::Once);
    pc.delay(300 * MILLISECOND);
    let (sound, loud) = (pc.take_sound(), |frame: &[i16; 2]| frame[0].abs() > 1000);
    let length = sound.iter().rposition(loud).unwrap() - sound.iter().position(loud).unwrap();
    assert!(length.abs_diff(1024 * 44_100 / 8287) < 5, "{length}");
}

#[test]
fn a_sample_number_alone_wakes_a_silent_channel_from_the_samples_start() {
    // Sample 2 is empty. Only the negative half of sample 1 loops.
    let mut file = module(&[(0, [0x01, 0xAC, 0x20, 0]), (1, [0, 0, 0x10, 0])], 0);
    file[46..50].copy_from_slice(&[0, 8, 0, 8]);
    let (mut pc, _) = playing(Card::SoundBlaster, &file, Repeat::Once);
    pc.delay(300 * MILLISECOND);
    let positive = pc.take_sound().iter().filter(|frame| frame[0] > 1000).count();
    assert!(positive.abs_diff(16 * 44_100 / 8287) < 10, "{positive}");
}

#[test]
fn a_note_delayed_past_its_row_changes_the_pitch_in_the_next() {
    let late = with([0, 214, 0, 0], 0xE, 0xDF);
    assert_plays(&module(&[(0, with(NOTE, 0xF, 2)), (1, late)], 0), 518);
}

#[test]
fn a_midi_file_whose_counts_are_a_little_off_plays_with_one_warning() {
    const LENGTH: usize = 21;
    let whole = midi(&[0, 0x90, 69, 100, 100, 69, 0]);
    assert_eq!(assert_plays(&whole, 440), [""; 0]);
    let changed = |file: &[u8], at: usize, by: i8| {
        let mut file = file.to_vec();
        file[at] = file[at].wrapping_add_signed(by);
        file
    };
    // The note is in the second of two tracks.
    let two = changed(&[&midi(&[])[..], &whole[14..]].concat(), 11, 1);
    for (file, cause) in [
        (whole[..whole.len() - 1].to_vec(), "it is cut short in its tracks"),
        (changed(&whole, LENGTH, 3), "it is cut short in its tracks"),
        (changed(&whole, LENGTH, -2), "it is cut short in its tracks"),
        (changed(&whole, 11, 1), "it is cut short after 1 of its 2 tracks"),
        (changed(&two, LENGTH, 2), "a track's length is wrong"),
        (changed(&two, LENGTH, -2), "a track's length is wrong"),
        (
            midi(&[0, 0xF8, 0, 0xF2, 1, 2, 0, 0x90, 69, 100, 100, 69, 0]),
            "a track has the stray status byte F8h",
        ),
    ] {
        assert_eq!(assert_plays(&file, 440), [format!("song: {cause}")]);
    }
}

#[test]
fn smpte_29_is_29_97_frames_a_second() {
    // 3000 ticks, at 10 a frame.
    let mut file = midi(&[0, 0x90, 69, 100, 0x97, 0x38, 69, 0]);
    file[12..14].copy_from_slice(&[-29i8 as u8, 10]);
    assert_eq!(milliseconds(&file), 10_010);
}
