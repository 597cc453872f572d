//! Skins, episodes and other files from a stranger, unpacked in the game's folder.

use crate::support::Scratch;
use crate::{ESCAPES, contents, device, link, run};

const NOT_INSIDE: &str = "inside the game's";
const LEADS_OUT: &str = "leads out of the game's folder";

fn shipped(files: vhw::Files, name: &str) -> &'static [u8] {
    files.iter().find(|file| file.0.eq_ignore_ascii_case(name)).unwrap().1
}

#[test]
fn a_skin_reaches_no_file_outside_the_folder_and_no_device() {
    let (scratch, picture) = (Scratch::new(), shipped(vhw_data::COLUMNS, "TITLE.BMP"));
    scratch.write("outside/p.bmp", picture);
    scratch.write("game/skins/good.bmp", picture);
    link(&scratch, "game/skins/x/link.bmp", "outside/p.bmp");
    link(&scratch, "game/skins/x/door", "outside");
    device(&scratch, "game/skins/x/pipe.bmp");
    let absolute = scratch.path("outside/p.bmp").display().to_string();
    let wear = |name: &str| {
        scratch.write("game/skins/x.skn", format!("Font {name}"));
        run(&scratch, "columns -q -skin x --dir game --headless --frames 2").err
    };
    assert_eq!(wear(r"..\good.bmp"), "");
    for (name, cause) in [
        (r"..\..\..\outside\p.bmp", NOT_INSIDE),
        (&absolute, "no such file"),
        (r"C:\p.bmp", NOT_INSIDE),
        ("link.bmp", LEADS_OUT),
        ("door/p.bmp", LEADS_OUT),
        ("pipe.bmp", "not an ordinary file"),
        ("com1.bmp", "reserve that name"),
    ] {
        let said = wear(name);
        assert!(said.starts_with(r"SKINS\X.SKN, line 1") && said.contains(cause), "{said}");
    }
}

/// The shipped episode, with one of its folders changed.
fn episode(scratch: &Scratch, folder: &str, instead: &str) {
    let text = String::from_utf8_lossy(shipped(vhw_data::RAIDER, "EPISODE1.DAT"));
    assert!(text.contains(folder));
    scratch.write("game/EPISODE1.DAT", text.replacen(folder, instead, 1));
}

#[test]
fn an_episode_reads_no_rooms_or_pictures_outside_the_folder() {
    let scratch = Scratch::new();
    for (name, file) in vhw_data::RAIDER {
        scratch.write(&format!("outside/{name}"), file);
    }
    link(&scratch, "game/door", "outside");
    for folder in [r"rooms\", r"sprites\"] {
        for (way, cause) in [(r"..\outside\", NOT_INSIDE), (r"door\", LEADS_OUT)] {
            episode(&scratch, folder, &format!("{way}{folder}"));
            let done = run(&scratch, "raider --dir game --headless --frames 2");
            assert!(done.status == 2 && done.err.contains(cause), "{done:?}");
        }
    }
}

#[test]
fn an_episode_saves_only_inside_the_folder() {
    let scratch = Scratch::new();
    scratch.write("outside/diary", "mine");
    scratch.write("keys", "10 tap enter\n40 tap enter\n70 tap enter\n120 tap f2\n130 tap enter");
    link(&scratch, "game/door", "outside");
    let before = contents(&scratch.path("outside"));
    for folder in [r"..\outside\", r"door\", r"kept\"] {
        episode(&scratch, r"saves\", folder);
        run(&scratch, "raider --dir game --headless --input keys --frames 150");
    }
    assert_eq!(contents(&scratch.path("outside")), before);
    assert!(scratch.path("game/KEPT/EPISODE1.SV1").exists() && !scratch.path("OUTSIDE").exists());
}

#[test]
fn settings_levels_and_tune_lists_name_nothing_outside_the_folder() {
    for (game, file, text) in [
        ("squasher", "SQUASHER.INI", "../x\nsquasher.fig\nsquasher.maz\n1\n1"),
        ("squasher", "SQUASHER.INI", "x\nsquasher.fig\n../x\n1\n1"),
        ("bub", "LEVEL01.BUB", "backdrop ../x.pcx\n11111111"),
        ("dsnake", "TUNES.TXT", "dsnake tunes 1\n../x.mid A"),
    ] {
        let scratch = Scratch::new();
        scratch.write(&format!("game/{file}"), text);
        let done = run(&scratch, &format!("check {game} --dir game"));
        assert!(done.status == 1 && done.err.contains(NOT_INSIDE), "{done:?}");
    }
}

#[test]
fn text_from_files_and_their_names_reaches_the_terminal_without_control_characters() {
    let room = String::from_utf8_lossy(shipped(vhw_data::RAIDER, "ROOMS/1-1.DAT"));
    let room = room.replacen("GRASS", "@", 1);
    for (game, file, text) in [
        ("columns", "skins/x.skn", "Name @"),
        ("columns", "skins/x.skn", "Font @"),
        ("columns", "skins/@.skn", "Name x"),
        ("raider", "EPISODE1.DAT", "@"),
        ("raider", "ROOMS/1-1.DAT", &room),
        ("squasher", "SQUASHER.MAZ", "@"),
        ("bub", "LEVEL01.BUB", "backdrop @\n11111111"),
        ("dsnake", "TUNES.TXT", "dsnake tunes 1\n@ @"),
    ] {
        let scratch = Scratch::new();
        scratch.write(&format!("game/{file}").replace('@', ESCAPES), text.replace('@', ESCAPES));
        let done = run(&scratch, &format!("check {game} --dir game"));
        assert!(done.out.contains("[2J") || done.err.contains("[2J"), "{done:?}");
    }
}
