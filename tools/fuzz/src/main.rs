//! One libFuzzer binary for every parser. `VHW_FUZZ` names the target; `run` drives it.
#![no_main]

mod dos;

use std::sync::LazyLock;
use vhw::host::{MemoryDisk, Rig};
use vhw::{Adapter, Boot, Bus, MILLISECOND, Spec};
use vhw_drivers::{bitmap::Bitmap, bsave, picture::Picture, scores::ScoreFile};
use vhw_music::{Audio, Card, Effect, Repeat, Song};
use vhw_packs::{Pack, bench, works_of};

static TARGET: LazyLock<fn(&[u8])> =
    LazyLock::new(|| match std::env::var("VHW_FUZZ").unwrap_or_default().as_str() {
        "modules" | "midi" => music,
        "pictures" => pictures,
        "scores" => scores,
        "levels" => |bytes| {
            vhw_bub::fuzz::level(bytes);
            _ = vhw_compose::Score::parse("score", bytes);
        },
        "bub-link" => vhw_bub::fuzz::link,
        "columns-link" => vhw_columns::fuzz::link,
        "dsnake-link" => vhw_dsnake::fuzz::link,
        "skins" => vhw_columns::fuzz::skin,
        "rooms" => vhw_raider::fuzz::rooms,
        "mazes" => vhw_squasher::fuzz::mazes,
        "figures" => vhw_squasher::fuzz::figures,
        "packs" => packs,
        "traces" => vhw_runner::fuzz::trace,
        "scripts" => vhw_host::fuzz::scripts,
        "cable" => vhw_runner::fuzz::cable,
        "dos" => dos::program,
        "dos-calls" => dos::calls,
        other => panic!("no target is called {other:?}"),
    });

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));

fn machine(disk: MemoryDisk) -> Rig {
    Rig::with_files(Spec::new(Adapter::Vga, Bus::Pci), Boot::default(), &[], disk)
}

/// As a song and as an effect. One input in eight that parses is also played, which is far slower.
fn music(bytes: &[u8]) {
    let (song, effect) = (Song::parse("song", bytes), Effect::parse("effect", bytes));
    let lot = bytes.iter().fold(0u8, |sum, &byte| sum.wrapping_add(byte));
    if (song.is_ok() || effect.is_ok()) && lot % 8 == 0 {
        let pc = &mut machine(MemoryDisk::default());
        let mut audio = Audio::open(pc, if lot & 8 == 0 { Card::Gus } else { Card::SoundBlaster });
        song.iter().for_each(|song| _ = audio.play(pc, song, Repeat::Forever));
        effect.iter().for_each(|effect| audio.effect(pc, effect));
        pc.delay(400 * MILLISECOND);
    }
}

/// As BSAVE sprites, a BSAVE screen, a palette, and BMP or PCX.
fn pictures(bytes: &[u8]) {
    _ = (bsave::sprites(bytes), bsave::screen(bytes), bsave::palette(bytes));
    _ = Bitmap::from_bmp("picture", bytes);
    if bytes.starts_with(&[10]) {
        let disk = MemoryDisk::default();
        disk.put("A.PCX", bytes);
        _ = Picture::load(&mut machine(disk), "A.PCX");
    }
}

/// As Deluxe Snake's files, and as a score file, which must then survive being written and read.
fn scores(bytes: &[u8]) {
    vhw_dsnake::fuzz::records(bytes);
    let file = ScoreFile { name: "scores", game: "test", capacity: 10 };
    if let Ok(scores) = file.parse("scores", bytes) {
        assert_eq!(file.parse("scores", &file.encode(&scores)).ok(), Some(scores));
    }
}

/// As a zip that is added, and as each game's kind of work that is packed.
fn packs(bytes: &[u8]) {
    let games =
        [&vhw_bub::PROGRAM, &vhw_dsnake::PROGRAM, &vhw_raider::PROGRAM, &vhw_squasher::PROGRAM];
    if let Ok(pack) = Pack::open(bytes, &games) {
        _ = pack.add(&mut bench(&pack.program, MemoryDisk::default()));
    }
    for game in games {
        let (disk, works) = (MemoryDisk::default(), works_of(game).unwrap());
        disk.put(&works.file("A"), bytes);
        _ = vhw_packs::pack(&mut bench(game, disk), works, "A");
    }
}
