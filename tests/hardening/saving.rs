//! High scores, when saving goes wrong.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

use crate::support::display::Running;
use crate::support::{Done, Scratch, eventually};
use crate::{contents, link, run};

/// How to score in a game. The score is saved when `--frames` ends the run.
struct Game {
    command: &'static str,
    file: &'static str,
    keys: &'static str,
    frames: u32,
}

const GAMES: [Game; 5] = [
    Game {
        command: "bub -q",
        file: "game/BUB.SCO",
        keys: "20 tap enter\n120 tap space",
        frames: 180,
    },
    Game {
        command: "squasher",
        file: "game/SQUASHER.HI",
        keys: "15 tap TURN\n20 tap enter\n50 tap up\n60 tap left\n70 tap down\n80 tap right",
        frames: 100,
    },
    Game {
        command: "columns -q",
        file: "game/COLUMNS.SCO",
        keys: "5 tap enter\n15 tap enter\n20 down down",
        frames: 140,
    },
    Game {
        command: "raider",
        file: "game/RAIDER.SCO",
        keys: "10 tap enter\n40 tap enter\n70 tap enter\n100 down right",
        frames: 220,
    },
    Game {
        command: "dsnake",
        file: "game/hiscores.dat",
        keys: "10 tap enter\n40 tap enter",
        frames: 300,
    },
];

impl Game {
    /// The command of the `turn`th game, from 1. Each turn earns an entry of its own, by being
    /// a second longer than the last or by its skill.
    fn words(&self, scratch: &Scratch, turn: u32) -> String {
        scratch.write(&format!("keys{turn}"), self.keys.replace("TURN", &turn.to_string()));
        let (command, frames) = (self.command, self.frames + 75 * (turn - 1));
        format!("{command} --headless --dir game --input keys{turn} --frames {frames}")
    }

    fn fresh(&self) -> Scratch {
        let scratch = Scratch::new();
        // Any shot straight up clears this level of Bub.
        scratch.write("game/LEVEL01.BUB", "...11...");
        scratch
    }

    fn with_one_score(&self) -> Scratch {
        let scratch = self.fresh();
        scratch.ok(&self.words(&scratch, 1));
        assert_eq!(self.scores(&scratch).len(), 1, "{}", self.command);
        scratch
    }

    fn scores(&self, scratch: &Scratch) -> Vec<String> {
        let text = String::from_utf8(scratch.read(self.file)).unwrap();
        let is_score = |line: &&str| !["vhw ", "check ", "0"].iter().any(|it| line.starts_with(it));
        text.lines().filter(is_score).map(String::from).collect()
    }

    /// A second game in which no file may grow. The system kills a process at its first write,
    /// unless `prelude` has it fail the write instead, as on a full disk.
    fn without_room(&self, scratch: &Scratch, prelude: &str) -> Output {
        let script = format!("{prelude} ulimit -c 0; ulimit -f 0; exec \"$@\"");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_vhw")]);
        shell.args(self.words(scratch, 2).split(' ')).current_dir(scratch.path(""));
        shell.output().unwrap()
    }

    #[track_caller]
    fn assert_reported(&self, done: &Done) {
        let name = self.file.trim_start_matches("game/");
        assert!(done.status == 0 && done.err.contains(name), "{name}: {done:?}");
    }
}

#[test]
fn a_kill_while_saving_or_a_full_disk_keeps_the_scores_and_the_next_game_saves() {
    for game in GAMES {
        let scratch = game.with_one_score();
        let (before, first) = (contents(&scratch.path("game")), game.scores(&scratch));

        game.assert_reported(&game.without_room(&scratch, "trap '' XFSZ;").into());
        assert_eq!(contents(&scratch.path("game")), before);

        assert!(game.without_room(&scratch, "").status.signal().is_some());
        let mut after = contents(&scratch.path("game"));
        let is_half_written = |path: &std::path::PathBuf| !before.contains_key(path);
        assert_eq!(after.keys().filter(|path| is_half_written(path)).count(), 1);
        after.retain(|path, _| !is_half_written(path));
        assert_eq!(after, before);

        scratch.ok(&game.words(&scratch, 2));
        let scores = game.scores(&scratch);
        assert!(scores.len() == 2 && scores.contains(&first[0]), "{scores:?}");
    }
}

#[test]
fn whatever_is_in_the_score_files_place_is_reported_and_kept() {
    let obstacles: [fn(&Scratch, &Game); 4] = [
        |scratch, game| scratch.write(&format!("{}/inside", game.file), "mine"),
        |scratch, game| link(scratch, game.file, "outside/absent"),
        |scratch, game| link(scratch, game.file, "outside/empty"),
        |scratch, game| {
            scratch.ok(&game.words(scratch, 1));
            fs::set_permissions(scratch.path(game.file), fs::Permissions::from_mode(0o444)).unwrap()
        },
    ];
    for (game, obstruct) in GAMES.iter().flat_map(|game| obstacles.map(|it| (game, it))) {
        let scratch = game.fresh();
        scratch.write("outside/empty", "");
        obstruct(&scratch, game);
        let precious = || {
            let mut all = contents(&scratch.path(""));
            let places = [game.file, "outside"].map(|name| scratch.path(name));
            all.retain(|path, _| places.iter().any(|place| path.starts_with(place)));
            all
        };
        let before = precious();
        game.assert_reported(&run(&scratch, &game.words(&scratch, 2)));
        assert_eq!(precious(), before);
    }
}

fn has_opened_the_lock(copy: &Running) -> bool {
    let open = fs::read_dir(format!("/proc/{}/fd", copy.id())).into_iter().flatten().flatten();
    open.filter_map(|file| file.path().read_link().ok()).any(|path| path.ends_with(".lock"))
}

#[test]
fn two_copies_that_finish_at_once_both_keep_their_scores() {
    for game in GAMES {
        let scratch = game.fresh();
        // Holding the folder's lock makes both wait at the moment of saving.
        let lock = File::create(scratch.path("game/.lock")).unwrap();
        lock.lock().unwrap();
        let copies = [1, 2].map(|turn| {
            let copy = Running::start(&mut scratch.command(&game.words(&scratch, turn)));
            eventually("a copy waits to save", || has_opened_the_lock(&copy).then_some(()));
            copy
        });
        lock.unlock().unwrap();
        for done in copies.map(Running::wait) {
            assert!(done.status == 0 && done.err.is_empty(), "{done:?}");
        }
        assert_eq!(game.scores(&scratch).len(), 2, "{}", game.command);
    }
}

#[test]
fn resuming_a_strangers_squasher_leaves_the_players_own_table() {
    let (game, scratch) = (&GAMES[1], Scratch::new());
    scratch.write(game.file, "9000 ".repeat(9));
    let words = game.words(&scratch, 1);
    scratch.ok(&format!("{words} --record theirs.vht --hashes-only"));
    scratch.write(game.file, "0 2 3 4 5 6 7 8 9");
    scratch.ok(&format!("{words} --resume theirs.vht --at 40"));
    let scores = game.scores(&scratch);
    assert_eq!(scores[1..], ["2", "3", "4", "5", "6", "7", "8", "9"]);
    assert!(scores[0].parse::<u32>().unwrap() < 9000);
}
