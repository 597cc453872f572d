use vhw::{Key, Rng};
use vhw_shell::settings::{Settings, round_trip};

use super::config::Config;
use super::demo::Demo;
use super::room::{Habits, Kind, Movement, Side, Touch};
use super::save::Save;
use super::*;

const EPISODE: &str = "1.11 'version\n3\n2\n40\n130\n250\n12.50\n1,2,3,4,5 'sizes, unused\n3,2\n\
                       art\\ 'pictures\nmy saves\\\nrooms\n";
const ROOM: &str = r#""[midi]" 'name: The Test
"tune",48
"[blocks]"
1
"brick",2
2
1,179,2
301,181,2
"[coins]"
1
"penny",1
1
50,8,1,50
"[energy]"
0
0
"[backround]"
"sky"
"[edges]"
"up"
1
121,141
"down"
0
"left"
0
"right"
0
"[bad]"
1
"bat",8
2
10,50,7,-4,-1,-1,8,5,10,20,270,150,2,3,1.5
11,51,1,9,0,0,9,0,0,0,0,0,1,1,2
"#;
const ADDITIONS: &str = r#""[terrain]"
1
"lift",1
2
20,40,2,1,1,0,lift,100,-20,70
0,180,16,1,1,3,lava,40
"[tactics]"
1
2,boss,30,5000
"#;
const TALE: &str = "[title]\nMy Tale\n[story]\n\"One, two,\"\nthree\n[ending tune]\nend\n";
const DEMO: &[u8] = b"\"raider demo\",1,2\r\n2,RJ, 1,-, 1,LUS\r\n";
const SAVE_2: &[u8] = include_bytes!("../../fixtures/save-2.sv1");
const SETTINGS: &[u8] = include_bytes!("../../fixtures/settings-1.cfg");
const SAVE: &[u8] = include_bytes!("../../fixtures/save-1.sv1");

fn room(text: &str) -> Result<Room, vhw::text::TextError> {
    Room::parse("1-1.DAT", text.as_bytes())
}

#[test]
fn an_episode_may_lack_its_starting_room() {
    let episode = Episode::parse("", EPISODE.as_bytes()).unwrap();
    assert_eq!((episode.start, episode.quota, episode.energy), (Place(3, 2), 1250, 250));
    assert_eq!((&*episode.pictures, &*episode.saves), ("art\\", "my saves\\"));
    assert_eq!(episode.room_file(Place(3, 1)), "ROOMS\\3-1.DAT");
    let without = Episode::parse("", EPISODE.replace("3,2\n", "").as_bytes());
    assert_eq!(without, Ok(Episode { start: Place(1, 1), ..episode.clone() }));
    assert_eq!(Episode::parse("", episode.to_string().as_bytes()), Ok(episode));
}

#[test]
fn all_fifteen_fields_of_a_baddy_are_read_and_a_room_is_written_as_it_was() {
    let room = room(ROOM).unwrap();
    let baddy = room.things(Kind::Baddy)[0];
    let habits = Habits {
        movement: Movement::UpAndDown,
        killable: true,
        shoot: -1,
        extra_frames: 5,
        bounds: [10, 20, 270, 150],
        touch: Touch::Resistance,
        delay: 3,
        speed: 150,
    };
    assert_eq!((baddy.x, baddy.y, baddy.value, baddy.slot, baddy.habits), (10, 50, -4, 8, habits));
    assert_eq!((&*room.name, room.exits[Side::Up as usize][0].to), ("The Test", 141));
    assert_eq!(room.to_string(), ROOM.replace('\n', "\r\n"));
}

#[test]
fn every_way_of_typing_a_room_gives_the_same_room() {
    let (head, baddies) = ROOM.split_at(ROOM.find("\"[bad]").unwrap());
    let spellings = [
        format!("\u{FEFF}{}\x1Ajunk", ROOM.replace('\n', "\r\n\r\n")),
        ROOM.replace('"', ""),
        ROOM.replace(',', "\n"),
        ROOM.replace(',', " ,\t").replace("\n", ", 'a comment, \"quoted\"\n").replacen(
            ", 'a comment, \"quoted\"",
            "",
            1,
        ),
        ROOM.replace("[coins]", "[MONEY]")
            .replace("[backround]", "[Background]")
            .replace("up", "UP"),
        ROOM.replace("[coins]", "[cash]").replace("1,179,2", "1 179.2 +2%").replace("1.5", "15D-1"),
        format!("REM first\n{baddies}' then\n{head}"),
    ];
    for text in spellings {
        assert_eq!(room(&text), room(ROOM), "{text}");
    }
}

#[test]
fn a_section_whose_heading_is_made_a_comment_is_left_out() {
    for (kind, heading) in [(Kind::Baddy, "\"[bad]\""), (Kind::Coin, "\"[coins]\"")] {
        let mut without = room(ROOM).unwrap();
        without.layers[kind as usize] = Default::default();
        for mark in ["REM ", "  rem\t", "'"] {
            let text = ROOM.replace(heading, &format!("{mark}{heading}"));
            assert_eq!(room(&text).as_ref(), Ok(&without), "{text}");
        }
        assert_eq!(room(&ROOM.replace(heading, &format!("'{heading}\n{heading}"))), room(ROOM));
    }
}

#[test]
fn each_fault_in_a_room_names_its_line_and_what_was_expected() {
    let faults = [
        ("301,181,2", "301,181,3", 8, "sprite 3"),
        ("301,181,2", "301,2", 8, "block 2 of 2 needs 3 values, but this line has 2"),
        ("2\n1,179", "3\n1,179", 9, "the x of block 3 of 3"),
        ("2\n1,179", "1\n1,179", 8, "count above too low"),
        ("50,7,", "50,9,", 33, "the movement of baddy 1 of 2, from 1 to 8, not \"9\""),
        ("2,3,1.5", "2,3", 33, "needs 15 values, but this line has 14"),
        ("2,3,1.5", "2,3,1.5,0", 33, "needs 15 values, but this line has 16"),
        ("1.5", "fast", 33, "the speed of baddy 1 of 2, from 0 to 100"),
        ("\"sky\"\n", "", 18, "the background's name"),
        ("\"left\"", "\"up\"", 25, "twice"),
        ("[energy]", "[cash]", 14, "twice"),
        ("2\n10,50", "3\n10,50", 34, "the file ends"),
        ("2\n10,50", "99999999999\n10,50", 32, "from 0 to 1000"),
        (ROOM, "", 1, "the file ends"),
    ];
    for (from, to, line, cause) in faults {
        let error = room(&ROOM.replace(from, to)).unwrap_err();
        assert!(
            error.file == "1-1.DAT" && error.line == line && error.cause.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn each_fault_in_an_episode_names_its_line() {
    let faults =
        [("1.11", "2.0", 1), ("\n3\n", "\n21\n", 2), ("250", "301", 6), ("3,2\n", "4,2\n", 9)];
    for (from, to, line) in faults {
        let error = Episode::parse("", EPISODE.replace(from, to).as_bytes()).unwrap_err();
        assert_eq!(error.line, line, "{error}");
    }
}

#[test]
fn version_1_settings_and_saves_are_read_and_an_edited_save_is_cheating() {
    let config =
        Config { music: 30, effects: 0, joystick: false, jump: Key::LeftAlt, shoot: Key::Comma };
    assert_eq!((Config::parse(SETTINGS), &config.encode()[..]), (Ok(config), SETTINGS));
    let save = Save::parse("", SAVE).unwrap();
    let progress = &save.progress;
    assert_eq!(
        (progress.place, save.at, progress.energy, progress.cash),
        (Place(2, 1), (40, 140), 215, 675)
    );
    assert!(progress.is_gone(Place(1, 1), Kind::Coin, 3) && !progress.cheated);
    let edited =
        |from, to| Save::parse("", String::from_utf8_lossy(SAVE).replace(from, to).as_bytes());
    assert!(edited("675", "9999").unwrap().progress.cheated);
    assert_eq!(edited("\r\n", "\n\n"), Ok(save));
    assert!(edited("save\",1", "save\",3").unwrap_err().cause.contains("version 3"));
}

#[test]
fn no_input_panics_a_reader_and_all_that_one_accepts_can_be_written_back() {
    let mut rng = Rng::new(9);
    let (room, episode) = (ROOM.to_owned() + ADDITIONS, EPISODE.to_owned() + TALE);
    for good in [room.as_bytes(), episode.as_bytes(), SETTINGS, SAVE, SAVE_2, DEMO] {
        for round in 0..2500 {
            let mut file = good.to_vec();
            for _ in 0..if round % 50 == 0 { 2000 } else { rng.between(1, 3) } {
                let (place, any) = (rng.below(good.len() as u32) as usize, rng.below(256) as u8);
                file[place] =
                    *rng.pick(&[any, b'\n', b',', b'9', b'-', b'"', b'\'', b'e']).unwrap();
            }
            if let Ok(room) = Room::parse("", &file) {
                assert_eq!(Room::parse("", room.to_string().as_bytes()), Ok(room));
            }
            if let Ok(episode) = Episode::parse("", &file) {
                assert_eq!(Episode::parse("", episode.to_string().as_bytes()), Ok(episode));
            }
            round_trip::<Config>(&file);
            _ = Demo::parse("", &file);
            if let Ok(save) = Save::parse("", &file) {
                assert_eq!(Save::parse("", &save.encode()), Ok(save));
            }
        }
    }
}

#[test]
fn our_own_sections_are_written_back_and_their_faults_name_their_lines() {
    let text = ROOM.to_owned() + ADDITIONS;
    assert_eq!(room(&text).unwrap().to_string(), text.replace('\n', "\r\n"));
    assert_eq!(room(&text.replace("boss", " Boss").replace("lava", "\"LAVA\"")), room(&text));
    let faults = [
        ("lava", "larva", 40, "is not one of scenery, ladder"),
        ("lava,40", "lava,0", 40, "the harm of terrain piece 2 of 2, from 1 to 300"),
        ("2,boss", "3,boss", 43, "no baddy 3"),
    ];
    for (from, to, line, cause) in faults {
        let error = room(&text.replace(from, to)).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{error}");
    }
    let tale = Episode::parse("", (EPISODE.to_owned() + TALE).as_bytes()).unwrap().tale;
    assert_eq!([tale.title, tale.story, tale.tune], ["My Tale", "One, two, three", "end"]);
}

#[test]
fn a_version_2_save_and_a_version_1_demo_are_read_and_written_back() {
    let (save, demo) = (Save::parse("", SAVE_2).unwrap(), Demo::parse("", DEMO).unwrap());
    assert!(save.progress.is_gone(Place(1, 1), Kind::Terrain, 4) && save.encode() == SAVE_2);
    assert_eq!([save.progress.difficulty, demo.difficulty], [crate::rules::Difficulty::Hard; 2]);
    assert_eq!(Vec::from_iter(demo.keys.iter().map(|keys| keys.run)), [1, 1, 0, -1]);
    assert_eq!(demo.to_string().as_bytes(), DEMO);
}
