//! Terrain, tactics and the difficulties.

use super::*;

const UP: Controls = Controls { climb: -1, ..STILL };
const DOWN: Controls = Controls { climb: 1, ..STILL };

/// A room with these pieces, each as its x, y, width, height, role and settings.
fn terrain(pieces: &[&str]) -> String {
    let line = |piece: &&str| {
        let (place, role) = piece.split_at(piece.find(char::is_alphabetic).unwrap());
        format!("\n{place}1,0,{role}")
    };
    format!("[terrain],0,{}{}\n", pieces.len(), String::from_iter(pieces.iter().map(line)))
}

/// The same, with the hero dropped from above the square at 100,100.
fn dropped_on(pieces: &[&str]) -> World {
    let mut world = one_room(&terrain(pieces));
    world.episode.start_y = 80;
    world
}

/// A room with a killable baddy that harms by 10, at the foot of a box from 140 to 260.
fn with_tactic(x: i32, tactic: &str) -> World {
    one_room(&format!(
        "[bad],0,1\n{x},168,8,10,-1,0,1,0,140,168,260,168,0,3,1\n[tactics],1\n1,{tactic}"
    ))
}

#[test]
fn a_ladder_is_climbed_stood_on_and_gone_down() {
    let world = one_room(&terrain(&["100,100,1,5,ladder"]));
    let mut game = settled(&world);
    play(&mut game, UP, 200);
    assert!(game.hero.y == 80 && game.hero.on_ground);
    play(&mut game, DOWN, 40);
    let halfway = game.hero.y;
    play(&mut game, STILL, 40);
    assert!(halfway > 100 && game.hero.y == halfway);
}

#[test]
fn a_ledge_is_jumped_through_from_below_and_left_by_down() {
    let world = one_room(&terrain(&["80,160,3,1,ledge"]));
    let mut game = settled(&world);
    play(&mut game, JUMP, 80);
    assert_eq!(game.hero.y, 140);
    play(&mut game, DOWN, 40);
    assert_eq!(game.hero.y, 180);
}

#[test]
fn a_crumbling_piece_falls_under_him_and_comes_back() {
    let world = dropped_on(&["100,100,1,1,crumbling"]);
    let mut game = Game::new(&world, Difficulty::Normal);
    assert!(play(&mut game, STILL, 25).is_empty() && game.hero.y == 80);
    assert!(play(&mut game, STILL, 60).contains(&Event::Crumbled(0)) && game.hero.y == 180);
    play(&mut game, STILL, 130);
    assert!(game.piece_at(0).is_some());
}

#[test]
fn lifts_and_conveyors_carry_him() {
    for (piece, end) in
        [("90,100,2,1,lift,100,-40,50", (200, 40)), ("90,100,12,1,conveyor,2", (250, 80))]
    {
        let world = dropped_on(&[piece]);
        let mut game = Game::new(&world, Difficulty::Normal);
        play(&mut game, STILL, 150);
        assert!((game.hero.x - end.0).abs() <= 2 && game.hero.y == end.1, "{:?}", game.hero);
    }
}

#[test]
fn what_hurts_is_halved_on_easy_and_half_as_much_again_on_hard() {
    for piece in ["100,180,1,1,spikes,20", "100,180,1,1,lava,20", "100,180,1,1,jet,99,1,0,20"] {
        let world = one_room(&terrain(&[piece]));
        let left = Difficulty::ALL.map(|difficulty| {
            let mut game = Game::new(&world, difficulty);
            play(&mut game, STILL, 90);
            game.progress.energy
        });
        assert_eq!(left, [90, 80, 70], "{piece}");
    }
}

#[test]
fn a_door_takes_one_key_of_its_own_colour_and_a_save_remembers_both() {
    let world =
        one_room(&terrain(&["60,180,1,1,key,2", "160,160,1,2,door,2", "240,160,1,2,door,1"]));
    let mut game = settled(&world);
    assert!(play(&mut game, RIGHT, 100).contains(&Event::Barred(1)) && game.hero.x < 160);
    play(&mut game, LEFT, 100);
    let mut game = Game::resume(&world, Save::parse("", &game.save().encode()).unwrap());
    assert_eq!(game.terrain.keys, [0, 1, 0]);
    assert!(play(&mut game, RIGHT, 200).contains(&Event::Barred(2)) && game.hero.x > 200);
    assert_eq!(game.terrain.keys, [0; 3]);
}

#[test]
fn a_switch_opens_its_gate_for_good_or_for_its_time() {
    for (ticks, stays) in [(0, true), (50, false)] {
        let world =
            one_room(&terrain(&[&format!("120,180,1,1,switch,7,{ticks}"), "160,160,1,2,gate,7"]));
        let mut game = settled(&world);
        assert!(game.piece_at(1).is_some());
        play(&mut game, RIGHT, 200);
        assert_eq!((game.hero.x > 200, game.piece_at(1).is_none()), (true, stays));
    }
}

#[test]
fn a_secret_is_walked_into_and_scores_once() {
    let world = one_room(&terrain(&["140,160,1,2,secret", "160,160,1,2,secret"]));
    let mut game = settled(&world);
    play(&mut game, RIGHT, 100);
    assert_eq!((game.hero.x > 200, game.score()), (true, 250));
}

#[test]
fn a_chaser_comes_only_when_he_is_near_and_a_shooter_hurts_from_afar() {
    let world = with_tactic(200, "chase,1,0");
    let mut game = settled(&world);
    assert!(game.baddies[0].corner().0 > 200);
    play(&mut game, RIGHT, 25);
    play(&mut game, STILL, 60);
    assert!(game.baddies[0].corner().0 < 200);

    let world = with_tactic(260, "shoot,1,0");
    let mut game = settled(&world);
    play(&mut game, STILL, 190);
    assert_eq!(game.progress.energy, 90);
}

#[test]
fn a_boss_takes_all_its_hits_and_then_pays() {
    let world = with_tactic(260, "boss,5,700");
    let mut game = settled(&world);
    let events = play(&mut game, SHOOT, 120);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Wounded(_))).count(), 4);
    assert_eq!((game.baddies.len(), game.progress.cash), (0, 700));
}
