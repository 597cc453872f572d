//! The examples do what their headings say.
#![allow(dead_code)]

#[path = "../examples/copper.rs"]
mod copper;
#[path = "../examples/fire.rs"]
mod fire;
#[path = "../examples/sample.rs"]
mod sample;
#[path = "../examples/scroll.rs"]
mod scroll;
#[path = "../examples/terminal.rs"]
mod terminal;

use std::collections::BTreeSet;
use vhw::SECOND;
use vhw_host::link::Link;
use vhw_host::testing::Scenario;

#[test]
fn fire_is_hottest_at_the_bottom() {
    let picture = Scenario::new(&fire::FIRE).start().frames(200).picture();
    let green = |y| (0..320).map(|x| picture.pixel(x, y).unwrap() >> 8 & 0xFF).sum::<u32>();
    assert!(green(195) > green(150) && green(150) > green(20));
}

#[test]
fn the_hills_move_a_pixel_a_frame_and_the_panel_stays() {
    let mut player = Scenario::new(&scroll::SCROLL).start();
    let mut before = player.frames(20).picture();
    for _ in 0..8 {
        let after = player.frames(1).picture();
        let moved = |y| (0..319).all(|x| after.pixel(x, y) == before.pixel(x + 1, y));
        assert!((0..200).all(moved) && !moved(200));
        assert_eq!(after.pixels[200 * 320..], before.pixels[200 * 320..]);
        before = after;
    }
}

#[test]
fn copper_bars_show_far_more_than_sixteen_colours() {
    let picture = Scenario::new(&copper::COPPER).start().frames(20).picture();
    assert!(picture.pixels.iter().collect::<BTreeSet<_>>().len() > 50);
}

#[test]
fn the_sample_lasts_a_second_and_sounds_at_220_hz() {
    let mut player = Scenario::new(&sample::SAMPLE).start();
    let sound = player.listen().frames(65).take_sound();
    assert_eq!(player.result(), None);
    assert_eq!(player.frames(10).result(), Some(Ok(())));
    let fit = |lag: &usize| {
        (9000..20_000)
            .map(|at| i64::from(sound[at][0]) * i64::from(sound[at + lag][0]))
            .sum::<i64>()
    };
    assert_eq!(44_100 / (120..320).max_by_key(fit).unwrap(), 219);
}

#[test]
fn what_one_terminal_types_the_other_shows() {
    let mut pair = Link::new(&terminal::TERMINAL).keys(0, "10 type Hello").start();
    let both = pair.run_for(SECOND).picture();
    let word = |left: usize| (0..16).flat_map(move |y| (left..left + 45).map(move |x| (x, y)));
    let [typed, shown] =
        [0, 728].map(|left| word(left).map(|(x, y)| both.pixel(x, y)).collect::<Vec<_>>());
    assert!(typed.contains(&Some(0xAAAAAA)) && typed == shown);
}
