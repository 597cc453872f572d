//! Traces of a small program, replayed on builds of it that differ in one thing.

use super::examine::Subject;
use super::finding::{Finding, Verdict};
use super::verify::{bless_one, verify_one};
use crate::files;
use indicatif::ProgressBar;
use std::fs::File;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use vhw::host::{Input, MemoryDisk};
use vhw::{Adapter, Boot, Bus, Failure, Key, Pc, Program, Spec};
use vhw_runner::compare::Aspect;
use vhw_runner::key_script::KeyScript;
use vhw_runner::machine::{Ending, Launch};
use vhw_runner::replay::{Difference, Replay, Resumed, resume};
use vhw_runner::run::Run;
use vhw_runner::trace::{Entry, Film, Header, Recorder};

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
    let header = Header::new(program, Entry::Game, &[Boot::default()]);
    let mut run =
        Run::new([Launch::new(program, program.main, Boot::default(), Box::new(disk.clone()))]);
    run.attach(Recorder::new("toy", File::create(&path).unwrap(), &header).unwrap());
    run.set_script(0, KeyScript::parse("keys", "50 tap a").unwrap());
    while run.step(u64::MAX, 1).unwrap().is_some() {}
    let endings = run.finish().unwrap();
    (folder, path, endings)
}

fn subject<'a>(programs: &'a [&'a Program]) -> Subject<'a> {
    Subject { programs, edited: None, png: None, illustrated: false }
}

fn verified(path: &Path, program: &Program) -> Finding {
    verify_one(path, &subject(&[program]), &ProgressBar::hidden()).unwrap()
}

fn report_on<const CHANGE: u8>() -> String {
    let (_folder, path, _) = record(&build::<SAME>(), &MemoryDisk::default());
    let finding = verified(&path, &build::<CHANGE>());
    let report = finding.text();
    assert!(!finding.passes() && report.starts_with(&format!("frame {} (", TURN + 1)), "{report}");
    assert_eq!(path.with_extension("diff.png").exists(), report.contains("picture"));
    report
}

fn resumed(
    path: &Path,
    program: &Program,
    frame: u64,
    disk: &MemoryDisk,
) -> Result<Resumed, Difference> {
    let trace = files::trace(path).unwrap();
    resume(Replay::new(&trace, &[program]).unwrap(), frame, disk.clone()).unwrap()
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
fn a_run_that_panics_or_ends_early_fails_at_that_frame() {
    assert!(report_on::<PANICS>().contains("a planted bug"));
    assert!(report_on::<ENDS_EARLY>().contains("has ended"));
}

#[test]
fn after_a_panic_the_trace_holds_every_frame_and_is_cut_short() {
    let (_folder, path, endings) = record(&build::<PANICS>(), &MemoryDisk::default());
    let trace = files::trace(&path).unwrap();
    assert!(matches!(endings[..], [Ending::Panicked(_)]) && trace.cut_short);
    assert_eq!(trace.machines[0].frames, u64::from(TURN) + 1);
}

#[test]
fn a_changed_note_fails_as_sound_to_the_end_and_names_the_speaker() {
    let report = report_on::<NOTE_CHANGED>();
    assert!(report.contains("sound: frames 101 to 299") && !report.contains("picture"), "{report}");
    assert!(report.to_lowercase().contains("speaker"), "{report}");
}

#[test]
fn blessing_accepts_a_change_and_a_pass_removes_the_old_picture() {
    let (_folder, path, _) = record(&build::<SAME>(), &MemoryDisk::default());
    let (moved, picture) = (build::<SPRITE_MOVED>(), path.with_extension("diff.png"));
    assert!(!verified(&path, &moved).passes() && picture.exists());
    let blessed = bless_one(&path, None, &subject(&[&moved]), &ProgressBar::hidden()).unwrap();
    assert!(blessed.text().contains("picture: frames 101 to 299"), "{blessed}");
    assert!(verified(&path, &moved).passes() && !picture.exists());
    assert!(!verified(&path, &build::<SAME>()).passes());
}

#[test]
fn a_replay_reads_its_files_from_the_trace() {
    let disk = MemoryDisk::default();
    disk.put("tally", "xyz");
    let (_folder, path, _) = record(&build::<SAME>(), &disk);
    disk.put("tally", "newer");
    assert!(verified(&path, &build::<SAME>()).passes());
    assert_eq!(disk.get("tally").unwrap(), b"newer");
}

#[test]
fn a_resumed_run_saves_but_never_over_a_newer_file() {
    let (disk, program) = (MemoryDisk::default(), build::<SAME>());
    let (_folder, path, _) = record(&program, &disk);
    for (key, warnings) in [(Key::B, 0), (Key::C, 1)] {
        let mut run = resumed(&path, &program, 80, &disk).unwrap().run;
        run.keep_messages();
        run.give(0, 0, Input::Key(key, true));
        while run.step(90, 1).unwrap().is_some() {}
        assert_eq!((disk.get("tally").unwrap(), run.messages(0).len()), (b"ab".to_vec(), warnings));
    }
}

#[test]
fn a_resume_that_diverges_names_the_first_wrong_frame() {
    let disk = MemoryDisk::default();
    let (_folder, path, _) = record(&build::<SAME>(), &disk);
    let difference = resumed(&path, &build::<SPRITE_MOVED>(), 200, &disk).err();
    assert_eq!(difference.map(|difference| difference.frame), Some(u64::from(TURN) + 1));
}

#[test]
fn new_art_or_a_new_revision_is_named_by_verify_and_still_resumes() {
    let disk = MemoryDisk::default();
    let (_folder, path, _) = record(&build::<SAME>(), &disk);
    let (mut new_art, mut revised) = (build::<COLOUR_CHANGED>(), build::<COLOUR_CHANGED>());
    new_art.files = &[("TOY.PAL", b"new")];
    revised.revision = 2;
    for (program, cause) in [(new_art, "embedded data differs"), (revised, "revision")] {
        let finding = verified(&path, &program);
        assert!(
            finding.verdict == Verdict::Differs && finding.headline().contains(cause),
            "{finding}"
        );
        assert_eq!(resumed(&path, &program, 200, &disk).unwrap().run.output(0).frames, 200);
    }
}

#[test]
fn seeking_back_and_forth_gives_the_frames_that_playing_does() {
    let (_folder, path, _) = record(&build::<SAME>(), &MemoryDisk::default());
    let mut film = Film::new(&files::trace(&path).unwrap(), 0).unwrap();
    for frame in [250, 10, 10, 9, 130, 299] {
        film.seek(frame).unwrap();
        let sprite = film.picture().pixels.iter().position(|&pixel| pixel == 0xFF5100);
        assert_eq!(sprite, Some(320 + frame as usize - 1));
    }
}

/// Each was recorded from [`toy`], with a tally of "xyz", on the first revision of the machine,
/// whose speaker was louder.
#[test]
fn a_trace_of_each_format_opens_whole_draws_the_same_and_resumes() {
    for format in [1, 2] {
        let name = format!("../runner/fixtures/version-{format}.vht");
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
        let trace = files::trace(&path).unwrap();
        let picture = Film::new(&trace, 0).unwrap().at(299).unwrap();
        assert_eq!((trace.format, picture.pixel(298, 1)), (format, Some(0xFF5100)));
        let finding = verified(&path, &build::<SAME>());
        let mut changes = finding.comparison.changes.iter();
        assert!(changes.all(|change| change.aspect == Aspect::Sound), "{finding}");
        assert!(finding.headline().contains("revision"), "{finding}");
        let resumed = resumed(&path, &build::<SAME>(), 299, &MemoryDisk::default()).unwrap();
        assert_eq!(resumed.run.output(0).frames, 299);
    }
}
