//! High-score files.

use vhw::host::{MemoryDisk, Rig};
use vhw::{Adapter, Boot, Bus, Rng, Spec};
use vhw_drivers::scores::{Entry, ScoreFile};

const FILE: ScoreFile = ScoreFile { name: "SCORES.DAT", game: "test", capacity: 3 };
const VERSION_1: &str = include_str!("fixtures/scores-1.dat");

fn machine(disk: &MemoryDisk) -> Rig {
    Rig::with_files(Spec::new(Adapter::Vga, Bus::Pci), Boot::default(), &[], disk.clone())
}

#[test]
fn two_running_copies_keep_the_best_of_both() {
    let disk = MemoryDisk::default();
    let mut copies = [machine(&disk), machine(&disk)];
    for (turn, score) in [50, 70, 10, 60].into_iter().enumerate() {
        let pc = &mut copies[turn % 2];
        let entry = Entry::new(pc, score, ["", " A\tb #1 "][turn % 2], &[]);
        FILE.record(pc, "main", entry).unwrap();
    }
    let scores = FILE.load(&mut machine(&disk)).unwrap();
    let rows: Vec<_> =
        scores.table("main").iter().map(|entry| (entry.score, &*entry.name)).collect();
    assert_eq!(rows, [(70, "A b #1"), (60, "A b #1"), (50, "Anonymous")]);
    assert_eq!([71, 60, 50].map(|score| scores.place("main", score)), [Some(0), Some(2), None]);
    assert_eq!([1, 0].map(|score| scores.place("other", score)), [Some(0), None]);
}

#[test]
fn a_version_1_file_opens_whatever_its_line_ends() {
    for text in
        [VERSION_1.to_owned(), format!("\u{FEFF}{}\r\n\x1A", VERSION_1.replace('\n', " \r\n"))]
    {
        let scores = FILE.parse("old", text.as_bytes()).unwrap();
        let best = &scores.table("main")[0];
        assert_eq!((best.score, &*best.name, &*best.details), (1200, "Ada L", &[7, 1][..]));
    }
}

#[test]
fn an_edited_foreign_or_newer_file_is_reported_and_kept() {
    let changes = [
        ("1200", "9200", "edited"),
        ("test", "other", "not a score"),
        ("scores 1", "scores 2", "version"),
    ];
    for (from, to, complaint) in changes {
        let (disk, text) = (MemoryDisk::default(), VERSION_1.replace(from, to));
        disk.put(FILE.name, text.clone());
        let pc = &mut machine(&disk);
        let entry = Entry::new(pc, 5, "B", &[]);
        let message = FILE.record(pc, "main", entry).unwrap_err().to_string();
        assert!(
            message.starts_with("SCORES.DAT, line") && message.contains(complaint),
            "{message}"
        );
        assert_eq!(disk.get(FILE.name), Some(text.into_bytes()));
    }
}

#[test]
fn merging_gives_the_same_either_way_and_again() {
    let (pc, mut rng) = (machine(&MemoryDisk::default()), Rng::new(2));
    for _ in 0..200 {
        let [mut a, mut b] = [FILE.empty(), FILE.empty()];
        for scores in [&mut a, &mut b] {
            (0..3).for_each(|_| {
                scores.add("main", Entry::new(&pc, rng.below(4).into(), "A", &[rng.below(2)]))
            });
        }
        let first = a.clone();
        a.merge(&b);
        b.merge(&first);
        b.merge(&a);
        assert_eq!(a, b);
    }
}

#[test]
fn damage_never_panics_the_reader_or_changes_a_score() {
    let (mut rng, intact) = (Rng::new(3), FILE.parse("", VERSION_1.as_bytes()).unwrap());
    for _ in 0..5000 {
        let mut file = VERSION_1.as_bytes().to_vec();
        file[rng.below(VERSION_1.len() as u32) as usize] = rng.below(256) as u8;
        file.truncate(rng.below(400) as usize);
        assert!(FILE.parse("", &file).ok().is_none_or(|scores| scores == intact));
    }
}
