//! How hard the bot finds a level.

use vhw::Rng;

use crate::bot::{Skill, choose, solve};
use crate::levels::Level;
use crate::rules::{Aim, Ending, Flight};

const GAMES: u64 = 12;
/// A game that lasts longer than this is not won.
const MOST_SHOTS: usize = 150;
/// The most half degrees by which a person misses.
const SHAKE: i32 = 5;

/// The shots that it took to clear the level, if it did.
fn play(level: &Level, seed: u64, skill: Skill, shake: i32) -> Option<usize> {
    let (mut board, mut rng) = (level.board(seed), Rng::new(seed));
    let last = (1..=MOST_SHOTS).find(|_| {
        let aim = Aim::new(choose(&board, skill).half_degrees() + rng.between(-shake, shake));
        board.land(Flight::shot(aim).destination(board.pit()));
        board.ending().is_some()
    });
    last.filter(|_| board.ending() == Some(Ending::Cleared))
}

/// A word, and the reason for it.
pub fn verdict(level: &Level) -> (&'static str, String) {
    if !level.shots.is_empty() {
        return match (solve(&level.board(0)), play(level, 0, Skill::Casual, 0)) {
            (None, None) => {
                ("Unsolved", "The bot's search found no way to clear it with these shots.".into())
            }
            (_, Some(shots)) => {
                ("An easy puzzle", format!("The obvious shots clear it in {shots}."))
            }
            (Some(aims), None) => (
                "A real puzzle",
                format!("The obvious shots fail, but a search clears it in {}.", aims.len()),
            ),
        };
    }
    let wins: Vec<usize> =
        (0..GAMES).filter_map(|seed| play(level, seed, Skill::Casual, SHAKE)).collect();
    let (count, shots) = (wins.len() as u64, wins.iter().sum::<usize>() / wins.len().max(1));
    let casual = format!(
        "A casual player with a shaky aim cleared it in {count} of {GAMES} games, with {shots} shots on average."
    );
    match count {
        0 if (0..GAMES / 3).any(|seed| play(level, seed, Skill::Expert, 0).is_some()) => {
            ("Fiendish", "Only the expert cleared it.".into())
        }
        0 => ("Unbeaten", "Not even the expert cleared it.".into()),
        GAMES if shots <= 25 => ("Easy", casual),
        _ if 3 * count >= 2 * GAMES => ("Medium", casual),
        _ => ("Hard", casual),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_easy_a_deep_jumble_is_unbeaten_and_a_puzzle_needs_its_colour() {
        let word = |text: &str| verdict(&Level::parse("", text.as_bytes()).unwrap()).0;
        assert_eq!(word("...11..."), "Easy");
        assert_eq!(word(&format!("roof 2\n{}", "12345678\n5678123\n".repeat(5))), "Unbeaten");
        assert_eq!(word("shots 1\n...11..."), "An easy puzzle");
        assert_eq!(word("shots 2\n...11..."), "Unsolved");
    }
}
