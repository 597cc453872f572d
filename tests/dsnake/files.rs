//! Files that cannot be used, `vhw extract` and `vhw check`.

use vhw::Key;
use vhw::host::MemoryDisk;

use crate::support::Scratch;
use crate::{in_play, text, title};

const SAVED: [&str; 3] = ["config.dat", "hiscores.dat", "stats.dat"];

#[test]
fn unreadable_files_are_reported_once_and_kept_and_the_game_goes_on() {
    let disk = MemoryDisk::default();
    SAVED.iter().for_each(|name| disk.put(name, "from the year 2000"));
    let mut player = title(&disk);
    for key in [Key::Enter, Key::Enter, Key::Enter, Key::Enter, Key::Right, Key::Enter] {
        player.tap(key);
    }
    assert!(in_play(player.frames(30).tap(Key::Right).frames(90)));
    player.tap(Key::Esc).tap(Key::Esc).tap(Key::A).tap(Key::Enter).close();
    assert_eq!(player.messages().len(), 3);
    for (name, message) in SAVED.iter().zip(player.messages()) {
        assert!(message.starts_with(&format!("{name}, line 1")), "{message}");
        assert_eq!(text(&disk, name), "from the year 2000");
    }
}

#[test]
fn extracted_files_pass_the_check_and_each_broken_one_is_named() {
    let scratch = Scratch::new();
    scratch.ok("extract dsnake mine");
    let report = scratch.ok("check dsnake --dir mine");
    assert!(report.contains("MANGO.MID: \"One More Mango\" by the vhw project"), "{report}");
    scratch.write("mine/ITEMS.BMP", scratch.read("mine/SKIN.BMP"));
    scratch.write("mine/stats.dat", "dsnake stats 1\nbasic games many");
    scratch.write("mine/BOOM.WAV", "boom");
    scratch.write("mine/CHARMER.MID", "la la");
    let done = scratch.run("check dsnake --dir mine");
    assert_eq!(done.status, 1);
    for fault in [
        "ITEMS.BMP: it is 80x80, but must be 384x224",
        "stats.dat, line 2",
        "BOOM.WAV",
        "CHARMER.MID",
    ] {
        assert!(done.err.contains(fault), "{}", done.err);
    }
}
