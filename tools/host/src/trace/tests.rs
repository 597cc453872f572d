//! Traces of a small program, replayed on builds of it that differ in one thing.

use super::verify::{Progress, verify_one};
use super::*;
use crate::machine::{Ending, Launch};
use crate::run::Run;
use proptest::prelude::*;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use vhw::host::{Input, MemoryDisk};
use vhw::{Adapter, Boot, Bus, Failure, Key, Pc, Program, Spec};

const SAME: u8 = 0;
const SPRITE_MOVED: u8 = 1;
const COLOUR_CHANGED: u8 = 2;
const NOTE_CHANGED: u8 = 3;
const PANICS: u8 = 4;
const ENDS_EARLY: u8 = 5;
/// The turn of the loop at which each change begins. Turn 0 comes after frame 0 and draws frame 1.
const TURN: u32 = 100;
const BUFFER: u32 = 0x40000;

/// Composes in a back buffer, copies it in the retrace, plays notes, and keeps a tally in a file.
fn toy<const CHANGE: u8>(pc: &mut Pc) -> Result<(), Failure> {
    let mut tally = pc.read_file("tally").unwrap_or_default();
    pc.set_mode(0x13);
    pc.delay(25 * vhw::MILLISECOND - pc.now());
    pc.outb(0x61, 3);
    for turn in 0..300 {
        let changed = |change| u8::from(CHANGE == change && turn >= TURN);
        pc.wait_port(0x3DA, 8, 0);
        pc.wait_port(0x3DA, 8, 8);
        assert_eq!(changed(PANICS), 0, "a planted bug");
        if changed(ENDS_EARLY) == 1 {
            break;
        }
        if pc.peek_key().is_some() {
            tally.push(pc.read_key().ascii);
            pc.write_file("tally", &tally).unwrap_or_else(|error| pc.warn(error));
        }
        pc.fill(BUFFER, 640, tally.len() as u8); // the background
        pc.fill(BUFFER + 320 + turn + u32::from(changed(SPRITE_MOVED)), 4, 40); // the sprite
        pc.copy(BUFFER, 0xA0000, 640); // the copy
        pc.outb(0x3C8, 40);
        for level in [63, 20 + changed(COLOUR_CHANGED), 0] {
            pc.outb(0x3C9, level); // the palette
        }
        pc.outb(0x42, 0);
        pc.outb(0x42, 2 + changed(NOTE_CHANGED));
    }
    Ok(())
}

const fn build<const CHANGE: u8>() -> Program {
    Program::new("toy", |_| Spec::new(Adapter::Vga, Bus::Pci), toy::<CHANGE>)
}

/// The place of the line above that ends in this comment.
fn line_of(comment: &str) -> String {
    let number = include_str!("tests.rs").lines().position(|line| line.ends_with(comment)).unwrap();
    format!("{}:{} ", file!(), number + 1)
}

fn record(program: &Program, disk: &MemoryDisk) -> (TempDir, PathBuf, Vec<Ending>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("toy.vht");
    let header = Header {
        program: "toy".into(),
        entry: Entry::Game,
        boots: vec![Boot::default()],
        pictures: true,
    };
    let mut run =
        Run::new([Launch::new(program, program.main, Boot::default(), Box::new(disk.clone()))]);
    run.recorder = Some(Recorder::create(&path, &header).unwrap());
    run.seats[0].script = crate::key_script::KeyScript::parse("keys", "50 tap a").unwrap();
    while run.step(u64::MAX, 1).unwrap().is_some() {}
    let endings = run.finish().unwrap();
    (folder, path, endings)
}

fn verified(path: &Path, program: &Program) -> (bool, String) {
    verify_one(path, &[program], None, &Progress::default()).unwrap()
}

fn report_on<const CHANGE: u8>() -> String {
    let (_folder, path, _) = record(&build::<SAME>(), &MemoryDisk::default());
    let (same, report) = verified(&path, &build::<CHANGE>());
    assert!(!same && report.contains(&format!("frame {} (", TURN + 1)), "{report}");
    assert_eq!(path.with_extension("diff.png").exists(), report.contains("picture"));
    report
}

#[test]
fn a_sprite_moved_by_a_pixel_is_traced_to_the_lines_that_drew_and_copied_it() {
    let report = report_on::<SPRITE_MOVED>();
    assert!(report.contains("2 pixels changed, from 100,1 to 104,1"), "{report}");
    for (verb, comment) in
        [("drawn", "// the sprite"), ("drawn", "// the background"), ("copied", "// the copy")]
    {
        assert!(report.contains(&format!("{verb} by {}", line_of(comment))), "{report}");
    }
}

#[test]
fn a_changed_palette_entry_is_traced_to_its_line() {
    let report = report_on::<COLOUR_CHANGED>();
    assert!(
        report.contains(&format!("coloured by {}(4 pixels)", line_of("// the palette"))),
        "{report}"
    );
}

#[test]
fn a_changed_note_fails_as_sound() {
    assert!(report_on::<NOTE_CHANGED>().ends_with("the sound differs"));
}

#[test]
fn a_run_that_panics_or_ends_early_fails_at_that_frame() {
    assert!(report_on::<PANICS>().contains("a planted bug"));
    assert!(report_on::<ENDS_EARLY>().contains("has ended"));
}

#[test]
fn after_a_panic_the_trace_holds_every_frame_and_is_cut_short() {
    let (_folder, path, endings) = record(&build::<PANICS>(), &MemoryDisk::default());
    let trace = Trace::open(&path).unwrap();
    assert!(matches!(endings[..], [Ending::Panicked(_)]) && trace.cut_short);
    assert_eq!(trace.machines[0].frames, u64::from(TURN) + 1);
}

#[test]
fn blessing_accepts_a_change() {
    let (_folder, path, _) = record(&build::<SAME>(), &MemoryDisk::default());
    bless(&path, &[&build::<SPRITE_MOVED>()], None).unwrap();
    assert!(verified(&path, &build::<SPRITE_MOVED>()).0 && !verified(&path, &build::<SAME>()).0);
}

#[test]
fn a_replay_reads_its_files_from_the_trace() {
    let disk = MemoryDisk::default();
    disk.put("tally", "xyz");
    let (_folder, path, _) = record(&build::<SAME>(), &disk);
    disk.put("tally", "newer");
    assert!(verified(&path, &build::<SAME>()).0);
    assert_eq!(disk.get("tally").unwrap(), b"newer");
}

#[test]
fn a_resumed_run_saves_but_never_over_a_newer_file() {
    let (disk, program) = (MemoryDisk::default(), build::<SAME>());
    let (_folder, path, _) = record(&program, &disk);
    let trace = Trace::open(&path).unwrap();
    for expected_warnings in [0, 1] {
        let replay = Replay::new(&trace, &[&program]).unwrap();
        let (mut run, _) =
            resume(replay, &[&program], 80, Box::new(disk.clone())).unwrap().unwrap();
        run.seats[0].inputs.push((0, Input::Key([Key::B, Key::C][expected_warnings], true)));
        while run.step(90, 1).unwrap().is_some() {}
        assert_eq!(
            (disk.get("tally").unwrap(), run.seats[0].messages.len()),
            (b"ab".to_vec(), expected_warnings)
        );
    }
}

#[test]
fn a_resume_that_diverges_names_the_first_wrong_frame() {
    let (_folder, path, _) = record(&build::<SAME>(), &MemoryDisk::default());
    let (trace, changed) = (Trace::open(&path).unwrap(), build::<SPRITE_MOVED>());
    let resumed = resume(
        Replay::new(&trace, &[&changed]).unwrap(),
        &[&changed],
        200,
        Box::new(MemoryDisk::default()),
    );
    assert_eq!(
        resumed.unwrap().err().map(|difference| difference.frame),
        Some(u64::from(TURN) + 1)
    );
}

#[test]
fn seeking_back_and_forth_gives_the_frames_that_playing_does() {
    let (_folder, path, _) = record(&build::<SAME>(), &MemoryDisk::default());
    let mut film = film::Film::new(&Trace::open(&path).unwrap(), 0).unwrap();
    for frame in [250, 10, 10, 9, 130, 299] {
        film.seek(frame).unwrap();
        let sprite = film.picture().pixels.iter().position(|&pixel| pixel == 0xFF5100);
        assert_eq!(sprite, Some(320 + frame as usize - 1));
    }
}

/// Recorded from [`toy`] in format version 1, with a tally of "xyz".
const VERSION_1: &[u8] = include_bytes!("../../fixtures/version-1.vht");

fn opened(bytes: &[u8]) -> anyhow::Result<u64> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, bytes)?;
    Ok(Trace::open(file.path())?.machines[0].frames)
}

#[test]
fn a_version_1_trace_opens_whole_and_verifies() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/version-1.vht");
    let picture = film::stored_picture(&Trace::open(&path).unwrap(), 0, 299).unwrap().unwrap();
    assert_eq!(picture.pixel(298, 1), Some(0xFF5100));
    assert!(verified(&path, &build::<SAME>()).0);
}

#[test]
fn wherever_a_trace_is_cut_at_most_a_second_is_lost() {
    let cuts = (100..=VERSION_1.len()).rev().step_by(61);
    let frames: Vec<u64> = cuts.map(|length| opened(&VERSION_1[..length]).unwrap()).collect();
    assert_eq!((frames.first(), frames.last()), (Some(&300), Some(&0)));
    assert!(frames.windows(2).all(|pair| pair[0] - pair[1] <= 70), "{frames:?}");
}

proptest! {
    #![proptest_config(crate::testing::tests::seeded(200))]

    #[test]
    fn any_changed_byte_is_refused(place in 0..VERSION_1.len(), flip in 1..=255u8) {
        let mut bytes = VERSION_1.to_vec();
        bytes[place] ^= flip;
        prop_assert!(opened(&bytes).is_err());
    }

    #[test]
    fn any_bytes_decode_to_records_that_encode_alike(bytes in prop::collection::vec(prop_oneof![0..12u8, any::<u8>()], 0..40)) {
        let decode = |bytes: &[u8]| record::Record::decode(&mut codec::Take(bytes), 2, &mut [0; 2]).ok();
        if let Some((machine, record)) = decode(&[&[1], &bytes[..]].concat()) {
            let mut again = Vec::new();
            record.encode(machine, &mut [0; 2], &mut again);
            prop_assert_eq!(decode(&again), Some((machine, record)));
        }
    }
}
