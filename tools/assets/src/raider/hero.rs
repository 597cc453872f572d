//! Johnny, a raccoon in a hat, put together from the grids in `hero.txt`.

use super::INK;
use crate::art::{Canvas, rgb};

const PARTS: &str = include_str!("hero.txt");
const KEY: [(char, u32); 18] = [
    ('H', 0xF0D098),
    ('h', 0xC89050),
    ('b', 0x784828),
    ('r', 0xF03030),
    ('R', 0xA82028),
    ('G', 0xD8E0F8),
    ('g', 0x8890B0),
    ('d', 0x303858),
    ('w', 0xFFFFFF),
    ('k', 0x100818),
    ('n', 0xF058B0),
    ('J', 0xFFB850),
    ('j', 0xFF8818),
    ('e', 0xB85810),
    ('y', 0xA0E068),
    ('Y', 0x409028),
    ('o', 0xB87848),
    ('O', 0x784828),
];

/// Each frame's parts from the back, with the row at which each begins.
const FRAMES: [&[(&str, i32)]; 14] = [
    &[("tail", 10), ("legs", 15), ("coat", 11), ("head", 1)],
    &[("tail", 10), ("legs", 15), ("coat", 11), ("head blinking", 1)],
    &[("tail streaming", 10), ("legs reaching", 15), ("coat", 12), ("head", 2)],
    &[("tail streaming", 9), ("legs passing", 15), ("coat", 11), ("head", 1)],
    &[("tail streaming", 10), ("legs pushing", 15), ("coat", 12), ("head", 2)],
    &[("tail streaming", 9), ("legs crossing", 15), ("coat", 11), ("head", 1)],
    &[("tail streaming", 11), ("legs tucked", 15), ("coat", 11), ("head", 1)],
    &[("tail", 9), ("legs spread", 15), ("coat", 11), ("head", 1)],
    &[("tail", 9), ("legs spread", 15), ("coat", 11), ("head hurt", 1)],
    &[("tail", 12), ("legs", 15), ("coat cheering", 6), ("head blinking", 1)],
    &[("tail streaming", 13), ("coat", 14), ("legs sitting", 16), ("head blinking", 4)],
    &[("lying", 11)],
    &[("climbing", 1)],
    &[("climbing higher", 1)],
];

pub fn frames() -> Vec<Canvas> {
    let key = KEY.map(|(mark, color)| (mark, rgb(color)));
    let frame = |parts: &[(&str, i32)]| {
        let mut canvas = Canvas::new(20, 20);
        for &(name, row) in parts {
            let grid =
                PARTS.split("\n\n").find_map(|part| part.strip_prefix(name)?.strip_prefix('\n'));
            canvas.draw(&Canvas::from_grid(grid.expect("a part of that name"), &key), 0, row);
        }
        canvas.outlined(INK)
    };
    FRAMES.map(frame).into()
}
