//! What the three games for two have in common, through their UARTs.

use vhw::{MILLISECOND, Program, SECOND};
use vhw_host::link::{Faults, Link, Pair};

use crate::support::Scratch;

const GAMES: [&Program; 3] = [&vhw_bub::PROGRAM, &vhw_columns::PROGRAM, &vhw_dsnake::PROGRAM];

/// Two bots, each as on a computer of its own.
fn apart(program: &Program) -> Link {
    let set = |link: Link, side| link.env(side, "BOT", "1").env(side, "LINK", "");
    (0..2).fold(Link::new(program), set)
}

/// Runs until both sides have printed these words, and gives the two lines.
fn both_say(pair: &mut Pair, words: &str) -> [String; 2] {
    loop {
        let line = |side| pair.messages(side).iter().find(|line| line.contains(words)).cloned();
        if let [Some(first), Some(second)] = [0, 1].map(line) {
            return [first, second];
        }
        let said = format!("{:?}", [0, 1].map(|side| pair.messages(side)));
        let is_running = (0..2).all(|side| pair.result(side).is_none());
        assert!(is_running && pair.run_for(SECOND).now() < 900 * SECOND, "no {words:?}: {said}");
    }
}

#[test]
fn bots_ride_out_a_drop_of_ten_seconds_and_agree_on_the_result() {
    let mut faults = Faults::default();
    faults.delay = 100 * MILLISECOND;
    faults.loss = 10_000;
    faults.unplugged = Some(8 * SECOND..18 * SECOND);
    for (program, args) in [(GAMES[1], &["-flash"][..]), (GAMES[2], &[])] {
        let mut pair = apart(program).args(0, args).args(1, args).faults(faults.clone()).start();
        let [first, second] = both_say(&mut pair, "Match 1");
        assert_eq!([pair.messages(0), pair.messages(1)], [[&*first], [&*second]]);
        assert_eq!(first.contains("You win"), second.contains("You lose"), "{first} {second}");
    }
}

#[test]
fn a_time_out_is_called_one_and_both_sides_then_wait_for_a_new_series() {
    let mut faults = Faults::default();
    faults.unplugged = Some(8 * SECOND..28 * SECOND);
    let mut pair = apart(GAMES[1]).args(0, &["-flash"]).args(1, &["-flash"]).faults(faults).start();
    both_say(&mut pair, "nothing has arrived for 15 seconds");
    both_say(&mut pair, "Match 1");
    assert!(!(0..2).any(|side| pair.messages(side).concat().contains("quit")));
}

#[test]
fn both_ends_of_a_match_replay_from_one_trace() {
    let scratch = Scratch::new();
    scratch.write("keys", "200 tap enter\n450 tap esc\n");
    for game in ["columns -skin orchard", "dsnake"] {
        let options = "--bot --delay 50 --input keys --frames 520 --record a.vht --hashes-only";
        let said = scratch.ok(&format!("link {game} --headless --dir . {options}"));
        assert!(said.contains("machine 1: Match 1: You lose"), "{said}");
        assert!(said.contains("machine 2: Match 1: You win"), "{said}");
        scratch.ok("trace verify a.vht");
    }
}

#[test]
fn each_mode_can_be_played_against_the_bot_without_a_cable() {
    let scratch = Scratch::new();
    scratch.write("keys", "200 tap enter\n350 tap esc\n");
    for program in GAMES {
        for mode in program.link_modes {
            let game = format!("{} {}", program.name, mode.bot_args.join(" "));
            let said = scratch.ok(&format!("{game} --headless --dir . --input keys --frames 450"));
            assert!(said.starts_with("Match 1: You lose. You gave up."), "{game}: {said}");
        }
    }
}
