//! Skins as people make them, good and bad.

use vhw::Key;
use vhw::host::MemoryDisk;
use vhw_columns::rules::Mode;

use crate::hands::*;
use crate::support::Scratch;

const MINE: &[u8] =
    b"# caf\x82\r\nfieldxy 8 , 32\r\nBKG Back.bmp , 255,0 , 255\r\nGEMSFILE gems.BMP\r\n\
    GemAnim .03\r\nGemFrames 2\r\nNextPieceXY 300,100\r\nScoreXY 400,10\r\nLevelXY 400,30\r\n\
    JewelsXY 400,50\r\nFont font.bmp\r\nGameOverPic over.bmp\r\nGameOverPicXY 600, 470\r\n\
    Snapshot shot.bmp\r\nName Caf\x82\r\n";
const BLUE: u32 = 0x0000FF;
const GREEN: u32 = 0x00FF00;
const RED: u32 = 0xFF0000;
const WHITE: u32 = 0xFFFFFF;
const CYAN: u32 = 0x00FFFF;

fn folder() -> MemoryDisk {
    let disk = MemoryDisk::default();
    disk.put("skins/mine.skn", MINE);
    let pictures = [
        ("back", 640, 480, BLUE),
        ("gems", 288, 64, GREEN),
        ("font", 378, 65, WHITE),
        ("over", 90, 90, RED),
        ("shot", 384, 288, CYAN),
    ];
    for (name, width, height, color) in pictures {
        disk.put(&format!("skins/mine/{name}.bmp"), plain(width, height, color));
    }
    disk
}

#[test]
fn everything_is_drawn_where_the_skin_says() {
    let mut player =
        scenario(&folder(), &["-q", "-skin", "mine"]).keys(&opening(Mode::Columns)).start();
    let picture = player.frames(FIRST_TICK + 20).picture();
    let is_all = |place, color| area(&picture, place).iter().all(|&pixel| pixel == color);
    assert!(is_all([300, 100, 32, 96], GREEN) && is_all([332, 90, 300, 320], BLUE));
    assert!(!is_all([480, 430, 100, 10], BLUE), "the best score is in a free corner");
    assert!([10, 30, 50].into_iter().all(|y| is_all([400, y, 14, 14], WHITE)));
    // The falling column is the field's third, and has the background's border.
    let row = area(&picture, [71, 80, 34, 1]);
    assert_eq!([row[0], row[1], row[2], row[32], row[33]], [BLUE, 0xFF00FF, GREEN, 0xFF00FF, BLUE]);
    player.key(Key::Down, true);
    let corner = (0..200).map(|_| area(&player.frames(60).picture(), [599, 479, 2, 1]));
    assert!(corner.into_iter().any(|corner| corner == [BLUE, RED]));
}

#[test]
fn the_chooser_warns_across_the_foot_of_the_snapshot_if_the_music_is_missing() {
    let disk = folder();
    disk.put("skins/mine.skn", "Snapshot shot.bmp\nMusicFile none.gdm");
    let mut player = title(&disk, &["-q"]);
    player.tap(Key::Up).tap(Key::Up).tap(Key::Up).tap(Key::Enter).tap(Key::Down);
    assert!(area(&player.picture(), [225, 37, 382, 200]).iter().all(|&pixel| pixel == CYAN));
    assert!(!area(&player.picture(), [225, 280, 382, 40]).contains(&CYAN));
}

#[test]
fn the_chooser_shows_the_snapshot_and_its_choice_lasts() {
    let disk = folder();
    let mut player = title(&disk, &["-q"]);
    player.tap(Key::Up).tap(Key::Up).tap(Key::Up).tap(Key::Enter).tap(Key::Down);
    assert!(area(&player.picture(), [225, 37, 382, 286]).iter().all(|&pixel| pixel == CYAN));
    player.tap(Key::Enter);
    let mut player = title(&disk, &["-q"]);
    assert_eq!(player.tap(Key::Enter).tap(Key::Enter).frames(30).picture().pixel(0, 0), Some(BLUE));
}

#[test]
fn a_broken_skin_is_reported_and_the_game_goes_on_with_the_default() {
    let faults = [
        ("mine", "Name A\nWobble 3", r#"SKINS\MINE.SKN, line 2: "Wobble" is not a skin command"#),
        (
            "mine",
            "FieldXY 500,16",
            r"SKINS\MINE.SKN, line 1: at 500, 16 the field is off the screen",
        ),
        ("mine", "BKG over.bmp,0,0,0", r"SKINS\MINE.SKN, line 1: over.bmp is 90x90"),
        (
            "default",
            "\nFont none.bmp",
            r"SKINS\DEFAULT.SKN, line 2: SKINS\DEFAULT\none.bmp: no such",
        ),
    ];
    for (name, text, complaint) in faults {
        let disk = folder();
        disk.put(&format!("skins/{name}.skn"), text);
        let mut player = title(&disk, &["-q", "-skin", name]);
        assert!(player.messages()[0].starts_with(complaint), "{:?}", player.messages());
        player.tap(Key::Enter).tap(Key::Enter).tap(Key::Enter).frames(30);
        assert!(shows(&player.picture(), "SKINS/DEFAULT/HARBOUR.BMP", (0, 0)));
    }
}

#[test]
fn music_may_be_an_s3m_whose_samples_are_numbered_from_two() {
    let song = include_bytes!("../../data/bub/BUB.S3M");
    let hear = |music: u8, effects: &str| {
        let disk = MemoryDisk::default();
        disk.put("columns.cfg", format!("columns 1\nmusic {music}\nskin tuneful"));
        disk.put("skins/tuneful.skn", format!("MusicFile a.s3m\nMusicSFX {effects}"));
        disk.put("skins/tuneful/a.s3m", &song[..]);
        let mut player = scenario(&disk, &[]).keys(&opening(Mode::Columns)).start();
        player.frames(FIRST_TICK + 20).listen().tap(Key::Up).frames(10);
        assert!(player.messages().is_empty());
        player.take_sound().iter().any(|sample| sample[0] > 200)
    };
    assert_eq!([hear(80, "1,1,1,1"), hear(0, "2,1,2,2"), hear(0, "1,2,1,1")], [true, false, true]);
}

#[test]
fn extracted_files_pass_the_check_and_each_fault_is_listed() {
    let scratch = Scratch::new();
    scratch.ok("extract columns out");
    let report = scratch.ok("check columns --dir out");
    assert!(report.contains("backgrounds: 5; match frames: 9 of 30 ms"), "{report}");
    assert!(report.contains(r#"SKINS\ORCHARD.SKN: "Orchard""#), "{report}");
    scratch.write("out/SKINS/ORCHARD/FRUIT.BMP", plain(288, 100, 0));
    scratch.write("out/SKINS/mute.skn", "MusicFile none.gdm");
    let done = scratch.run("check columns --dir out");
    assert_eq!(done.status, 1);
    assert!(done.err.contains("FRUIT.BMP is 288x100") && done.err.contains("MUTE.SKN, line 1"));
}

#[test]
fn the_data_is_under_four_megabytes() {
    assert!(vhw_columns::PROGRAM.files.iter().map(|file| file.1.len()).sum::<usize>() < 4_000_000);
}
