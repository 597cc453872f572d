use vhw::Rng;

use super::*;

const IDLE: Controls = Controls { left: false, right: false, down: false, rotate: false };
const LEFT: Controls = Controls { left: true, ..IDLE };
const RIGHT: Controls = Controls { right: true, ..IDLE };
const DOWN: Controls = Controls { down: true, ..IDLE };
const UP: Controls = Controls { rotate: true, ..IDLE };
/// Twelve jewels without a line.
const TALL: &str = "010101010101";

/// A field from its columns, each written from the bottom up and ended by `|`.
fn field(stacks: &str) -> Field {
    let mut field = Field::default();
    for (x, stack) in stacks.split('|').enumerate() {
        stack.bytes().for_each(|digit| _ = field.push(x, digit - b'0'));
    }
    field
}

/// A game in which `jewels` have just entered, over the third column.
fn game(mode: Mode, stacks: &str, jewels: [Jewel; 3]) -> Game {
    let mut game = Game::new(mode, *mode.starts().start(), 5, 0);
    (game.field, game.next) = (field(stacks), jewels);
    game.tick(IDLE);
    game
}

fn piece(game: &Game) -> Piece {
    let Phase::Steering(piece) = game.phase else { panic!("no piece in {:?}", game.phase) };
    piece
}

fn hold(game: &mut Game, controls: Controls, ticks: u32) {
    (0..ticks).for_each(|_| _ = game.tick(controls));
}

/// Plays until the next piece or the end.
fn finish_move(game: &mut Game, controls: Controls) -> Vec<Event> {
    let mut events = Vec::new();
    while events.is_empty() || matches!(game.phase, Phase::Vanishing(_) | Phase::Settling(_)) {
        events.extend(game.tick(controls));
    }
    events
}

fn after(mode: Mode, stacks: &str, jewels: [Jewel; 3]) -> Game {
    let mut game = game(mode, stacks, jewels);
    finish_move(&mut game, IDLE);
    game
}

fn random_field(rng: &mut Rng) -> Field {
    let (mut field, kinds) = (Field::default(), 2 + rng.below(5));
    for x in 0..WIDTH {
        (0..rng.below(15)).for_each(|_| _ = field.push(x, rng.below(kinds) as Jewel));
    }
    field
}

#[test]
fn the_piece_moves_within_six_columns_and_a_held_key_repeats() {
    let mut game = game(Mode::Columns, "", [0, 1, 2]);
    hold(&mut game, RIGHT, 10);
    assert_eq!(piece(&game).x, 3);
    hold(&mut game, RIGHT, 30);
    assert_eq!(piece(&game).x, 5);
    hold(&mut game, Controls { left: true, ..RIGHT }, 40);
    assert_eq!(piece(&game).x, 0);
}

#[test]
fn a_stack_blocks_the_way() {
    let mut game = game(Mode::Columns, &format!("|{TALL}"), [0, 1, 2]);
    hold(&mut game, DOWN, 20);
    hold(&mut game, LEFT, 20);
    assert_eq!(piece(&game).x, 2);
}

#[test]
fn up_rotates_the_jewels() {
    let mut game = game(Mode::Columns, "", [0, 1, 2]);
    let turns = [(); 3].map(|()| (game.tick(UP), piece(&game).jewels).1);
    assert_eq!(turns, [[2, 0, 1], [1, 2, 0], [0, 1, 2]]);
}

#[test]
fn down_is_faster_and_earns_a_point_a_row() {
    let [slow, fast] = [IDLE, DOWN].map(|controls| {
        let mut game = game(Mode::Columns, "", [0, 1, 2]);
        hold(&mut game, IDLE, 20);
        finish_move(&mut game, controls);
        assert_eq!(game.field, field("||210"));
        game.score
    });
    assert!(fast.ticks * 5 < slow.ticks);
    assert_eq!((slow.points, fast.points), (0, 11));
}

#[test]
fn a_landed_column_can_slide_for_half_a_second() {
    for (wait, expected) in [(25, "||3|210"), (31, "||3210")] {
        let mut game = game(Mode::Columns, "||3", [0, 1, 2]);
        while piece(&game).altitude > CELL {
            game.tick(IDLE);
        }
        hold(&mut game, IDLE, wait);
        game.tick(RIGHT);
        hold(&mut game, IDLE, 100);
        assert_eq!(game.field, field(expected));
    }
}

#[test]
fn the_next_box_holds_the_next_piece() {
    let mut game = game(Mode::Columns, "", [0, 1, 2]);
    let promised = game.next;
    finish_move(&mut game, DOWN);
    assert_eq!(piece(&game).jewels, promised);
}

#[test]
fn lines_run_in_four_directions_and_need_three() {
    let cases = [
        ("5|5", "||10"),
        ("||55", "||10"),
        ("|||25|345", "||10|2|34"),
        ("345|25", "34|2|10"),
        ("5|5||5|5", "||10"),
        ("5|4||5", "5|4|510|5"),
    ];
    for (before, left) in cases {
        assert_eq!(after(Mode::Columns, before, [0, 1, 5]).field, field(left), "{before}");
    }
}

#[test]
fn chains_and_higher_levels_score_more() {
    for (level, points) in [(1, 30 + 60), (4, 4 * 90)] {
        let mut game = game(Mode::Columns, "51|51", [0, 1, 5]);
        (game.field, game.score.level) = (field("51|5||1|1"), level);
        finish_move(&mut game, IDLE);
        assert_eq!((game.score.total(), game.score.jewels), (points, 6));
        assert_eq!(game.field, field("1||0"));
    }
}

#[test]
fn thirty_five_jewels_make_a_level_and_each_of_twenty_is_faster() {
    for (start, jewels, level) in [(1, 31, 1), (1, 32, 2), (7, 34, 8), (2, 35, 2)] {
        let mut game = game(Mode::Columns, "", [4; 3]);
        (game.score.level, game.score.jewels) = (start, jewels);
        let announced = finish_move(&mut game, IDLE).contains(&Event::LevelUp);
        assert_eq!((game.score.level, announced), (level, level > start));
    }
    let speed = |level| Score { level, ..Score::default() }.speed();
    assert!((1..20).all(|level| speed(level) < speed(level + 1)));
}

#[test]
fn the_game_is_over_when_a_column_is_not_wholly_inside() {
    assert_eq!(after(Mode::Columns, &format!("||{}", &TALL[1..]), [2, 3, 4]).ending(), None);
    for jewels in [[2, 3, 4], [2; 3], MAGIC] {
        let game = after(Mode::Columns, &format!("||{TALL}"), jewels);
        assert_eq!((game.ending(), game.counts()), (Some(Ending::Overflowed), true));
    }
}

#[test]
fn a_full_entrance_can_be_left_sideways() {
    let mut game = game(Mode::Columns, &format!("||{TALL}01"), [2, 3, 4]);
    finish_move(&mut game, LEFT);
    assert_eq!((game.ending(), game.field.height(0)), (None, 3));
}

#[test]
fn the_magic_jewel_takes_every_jewel_of_the_kind_it_lands_on() {
    let game = after(Mode::Columns, "41|2|34||04|4", MAGIC);
    assert_eq!((game.field, game.score.jewels), (field("1|2|3||0"), 4));
    let game = after(Mode::Columns, "41", MAGIC);
    assert_eq!((game.field, game.score.total()), (field("41"), 1000));
}

#[test]
fn only_columns_has_magic_jewels() {
    let dealt = Mode::ALL.map(|mode| {
        let mut game = Game::new(mode, 2, 5, 7);
        let deals = (0..500).filter(|_| {
            (game.field, game.phase) = (Field::default(), Phase::Settling(Vec::new()));
            game.tick(IDLE);
            game.next == MAGIC
        });
        deals.count()
    });
    assert!(matches!(dealt, [9..=14, 0, 0]), "{dealt:?}");
}

#[test]
fn flash_columns_starts_at_its_height_without_a_line() {
    for (seed, height) in (0..400).zip(Mode::Flash.starts().cycle()) {
        let field = Game::new(Mode::Flash, height, 5, seed).field;
        assert!((0..6).all(|x| field.height(x) == height as usize) && field.lines().is_empty());
    }
}

#[test]
fn clearing_the_fourth_jewel_of_the_bottom_row_wins_and_nothing_else_counts() {
    let won = after(Mode::Flash, "|5||5", [0, 1, 5]);
    assert_eq!((won.ending(), won.counts()), (Some(Ending::Cleared), true));
    let other = after(Mode::Flash, "5|5||4", [0, 1, 5]);
    assert_eq!((other.ending(), other.counts()), (None, false));
    let lost = after(Mode::Flash, &format!("||{TALL}|4"), [2, 3, 4]);
    assert_eq!((lost.ending(), lost.counts()), (Some(Ending::Overflowed), false));
}

#[test]
fn flash_columns_pays_200_a_row_over_two_and_takes_5_a_second() {
    let total = |points, height, ticks| Score { points, height, ticks, ..Score::default() }.total();
    assert_eq!(total(100, Some(2), 59), 100);
    assert_eq!(total(100, Some(5), 30 * 60), 100 + 600 - 150);
    assert_eq!(total(100, Some(2), 30 * 60), 0);
    assert_eq!(total(100, None, 30 * 60), 100);
    let mut won = after(Mode::Flash, "|5||5", [0, 1, 5]);
    let score = won.score;
    hold(&mut won, IDLE, 600);
    assert_eq!(won.score, score);
}

#[test]
fn a_row_has_the_bottom_of_the_next_box_on_its_left_and_breaks_up_on_landing() {
    let mut game = game(Mode::Rows, "|||45", [0, 1, 2]);
    let events = finish_move(&mut game, IDLE);
    assert!(matches!(events[..], [Event::Landed(piece)] if piece.altitude == 2 * CELL));
    assert_eq!(game.field, field("||2|451|0"));
}

#[test]
fn a_row_stays_between_the_walls_matches_after_falling_and_needs_one_free_row() {
    let mut game = game(Mode::Rows, "", [0, 1, 2]);
    hold(&mut game, RIGHT, 40);
    assert_eq!(piece(&game).x, 3);
    assert_eq!(after(Mode::Rows, "2|2||45", [0, 1, 2]).field, field("|||451|0"));
    assert_eq!(after(Mode::Rows, &format!("|||{TALL}0"), [2, 3, 4]).ending(), None);
    assert!(after(Mode::Rows, &format!("|||{TALL}01"), [2, 3, 4]).ending().is_some());
}

#[test]
fn matching_finds_exactly_the_jewels_of_every_straight_triple() {
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let (field, mut expected) = (random_field(&mut rng), Vec::new());
        for (x, y) in (0..6).flat_map(|x| (0..14).map(move |y| (x, y))) {
            let triples = [
                [(x, y), (x + 1, y), (x + 2, y)],
                [(x, y), (x, y + 1), (x, y + 2)],
                [(x, y), (x + 1, y + 1), (x + 2, y + 2)],
                [(x, y + 2), (x + 1, y + 1), (x + 2, y)],
            ];
            for triple in triples {
                let [a, b, c] = triple.map(|place| field.get(place));
                if a.is_some() && a == b && b == c {
                    expected.extend(triple);
                }
            }
        }
        expected.sort();
        expected.dedup();
        assert_eq!(field.lines(), expected);
    }
}

#[test]
fn gravity_drops_each_jewel_by_the_gaps_under_it() {
    let mut rng = Rng::new(2);
    for _ in 0..2000 {
        let before = random_field(&mut rng);
        let gone: Vec<Place> =
            before.jewels().map(|it| it.0).filter(|_| rng.chance(1, 3)).collect();
        let mut field = before.clone();
        let falls = field.remove(&gone);
        assert_eq!(field.jewels().count() + gone.len(), before.jewels().count());
        for ((x, y), jewel) in before.jewels().filter(|(place, _)| !gone.contains(place)) {
            let gaps = gone.iter().filter(|gap| gap.0 == x && gap.1 < y).count();
            assert_eq!(field.get((x, y - gaps)), Some(jewel));
            assert_eq!(falls.contains(&((x, y - gaps), gaps)), gaps > 0);
        }
    }
}

#[test]
fn under_any_keys_a_piece_enters_a_settled_field_and_never_overlaps_it() {
    let mut rng = Rng::new(3);
    for (seed, mode) in (0..60).zip(Mode::ALL.into_iter().cycle()) {
        let mut game = Game::new(mode, 2 + rng.below(8), 3, seed);
        while game.ending().is_none() {
            let [left, right, down, rotate] = [(); 4].map(|()| rng.chance(1, 3));
            game.tick(Controls { left, right, down, rotate });
            if let Phase::Steering(piece) = game.phase {
                assert!(piece.altitude >= piece.floor(&game.field));
                assert!(game.age > 0 || game.field.lines().is_empty());
            }
        }
    }
}

#[test]
fn a_game_of_four_colours_deals_no_others_and_a_time_trial_ends_on_time() {
    let mut game = Game::new(Mode::Rows, 1, 5, 3).with_kinds(4);
    game.limit = Some(3000);
    while game.ending().is_none() {
        assert!(game.next.iter().all(|&jewel| jewel < 4));
        game.tick(Controls::default());
    }
    assert!(game.ending() == Some(Ending::TimeUp) && (3000..3100).contains(&game.score.ticks));
}
