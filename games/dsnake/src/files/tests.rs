//! The files' formats, and merging.

use vhw::{Key, Rng};
use vhw_drivers::scores::{Entry, Scores};
use vhw_shell::settings::{Settings, survives_damage};

use super::arenas::Course;
use super::config::Config;
use super::keys::Bindings;
use super::scores::{FILE, List, merged};
use super::stats::Stats;
use super::tunes::Tunes;
use crate::rules::{Command, Count, Mode, Setup, Speed, Way};

const CONFIG: &[u8] = include_bytes!("../../fixtures/config-1.dat");
const STATS: &[u8] = include_bytes!("../../fixtures/stats-1.dat");
const SCORES: &[u8] = include_bytes!("../../fixtures/hiscores-1.dat");

#[test]
fn files_of_version_1_are_read_and_written_back_the_same() {
    let (config, stats) = (Config::parse(CONFIG).unwrap(), Stats::parse(STATS).unwrap());
    assert_eq!(config.setup, Setup { mode: Mode::Cash, speed: Speed::TooFast, three_lives: true });
    assert_eq!((config.music, &*config.name), (40, "Ada L"));
    assert_eq!(config.bindings.command(Key::A), Some(Command::Turn(Way::Left)));
    assert_eq!(stats.of(Mode::Cash).get(Count::Bags), 41);
    let scores = FILE.parse("fixture", SCORES).unwrap();
    assert_eq!(scores.table("deluxe")[0].name, "Ada");
    assert_eq!([config.encode(), stats.encode(), FILE.encode(&scores)], [CONFIG, STATS, SCORES]);
}

#[test]
fn letter_case_line_ends_comments_and_a_byte_order_mark_change_nothing() {
    let typed = "\u{FEFF}\n DSnake  Config 1 # mine\rMODE\tBasic\r\n\r\nKey Up W\n\x1A";
    assert_eq!(
        Config::parse(typed.as_bytes()),
        Config::parse(b"dsnake config 1\nmode basic\nkey up w")
    );
    assert_eq!(Config::parse(typed.as_bytes()).unwrap().setup.mode, Mode::Basic);
}

#[test]
fn a_fault_is_named_by_file_line_and_cause() {
    for (text, message) in [
        ("dsnake config 2", "line 1: it is from another version of the game"),
        ("dsnake stats 1", "line 1: it should begin \"dsnake config 1\""),
        ("dsnake config 1\n\nmusic 101", "line 3: \"101\" is not a volume from 0 to 100"),
        ("dsnake config 1\nlives 2", "line 2: \"2\" is not one of 1, 3"),
        ("dsnake config 1\nkey up f5", "line 2: \"f5\" has a use that cannot be changed"),
    ] {
        assert_eq!(
            Config::parse(text.as_bytes()).unwrap_err().to_string(),
            format!("config.dat, {message}")
        );
    }
}

#[test]
fn no_damage_panics_a_reader_or_makes_it_write_what_it_cannot_read() {
    survives_damage::<Config>(CONFIG);
    survives_damage::<Stats>(STATS);
    survives_damage::<Tunes>(b"dsnake tunes 1\nA.MID some one\nB.MID\n");
}

#[test]
fn the_default_keys_are_the_manuals() {
    let keys = [
        (Key::Left, Command::Turn(Way::Left)),
        (Key::Right, Command::Turn(Way::Right)),
        (Key::Up, Command::Turn(Way::Up)),
        (Key::Down, Command::Turn(Way::Down)),
        (Key::LeftCtrl, Command::Reverse),
        (Key::Space, Command::BombBlue),
        (Key::LeftAlt, Command::BombGrey),
        (Key::RightAlt, Command::BombGrey),
        (Key::B, Command::BombGrey),
        (Key::A, Command::BuyAntidote),
        (Key::D, Command::BuyDiet),
        (Key::X, Command::BuyMultiplier),
        (Key::Enter, Command::BuyLife),
    ];
    for (key, command) in keys {
        assert_eq!(Bindings::default().command(key), Some(command));
    }
}

#[test]
fn a_key_that_is_in_use_is_swapped() {
    let mut bindings = Bindings::default();
    bindings.bind(0, 0, Some(Key::A));
    let commands = [Key::A, Key::Left].map(|key| bindings.command(key));
    assert_eq!(commands, [Some(Command::Turn(Way::Left)), Some(Command::BuyAntidote)]);
}

/// Lists of any length up to full, with many ties and entries that other files share.
fn any_scores(rng: &mut Rng) -> Scores {
    let mut scores = FILE.empty();
    for list in List::all(&Course::default()) {
        for _ in 0..rng.below(30) {
            let (score, name) =
                (1 + u64::from(rng.below(25)), ["Ada", "Bo B"][rng.below(2) as usize].into());
            let when = format!("2000-09-1{} 12:00:00", rng.below(2));
            scores.add(&list.table(), Entry { score, name, details: vec![5, 9, 1], when });
        }
    }
    scores
}

#[test]
fn merging_keeps_the_top_20_of_each_list_in_any_order_and_any_number_of_times() {
    let mut rng = Rng::new(20);
    let merge = |a: &[u8], b: &[u8]| merged(&[("a", a.to_vec()), ("b", b.to_vec())]).unwrap();
    for _ in 0..40 {
        let sources = [(); 3].map(|()| any_scores(&mut rng));
        let [a, b, c] = [0, 1, 2].map(|index| FILE.encode(&sources[index]));
        let both = merge(&a, &b);
        assert_eq!(both, merge(&b, &a));
        assert_eq!([merge(&both, &both), merge(&both, &a)], [&both[..]; 2]);
        assert_eq!(merge(&both, &c), merge(&a, &merge(&b, &c)));
        for table in List::all(&Course::default()).iter().map(List::table) {
            let mut all = sources[0].table(&table).to_vec();
            all.extend(
                sources[1]
                    .table(&table)
                    .iter()
                    .filter(|&e| !sources[0].table(&table).contains(e))
                    .cloned(),
            );
            let mut best: Vec<u64> = all.iter().map(|entry| entry.score).collect();
            best.sort_by(|a, b| b.cmp(a));
            best.truncate(20);
            let result = FILE.parse("both", &both).unwrap();
            assert_eq!(
                result.table(&table).iter().map(|entry| entry.score).collect::<Vec<_>>(),
                best
            );
            assert!(result.table(&table).iter().all(|entry| all.contains(entry)));
        }
    }
}
