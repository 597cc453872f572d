//! The Sunken Galleon: down a coast, through a ship and under the sea.

use super::Episode;
use super::scenery::*;
use super::screens::triumph;
use crate::art::noise::{blotches, cells, clouds};
use crate::art::scenery::{coral, fish, kelp};
use crate::art::{Canvas, Shape, Vec2, gradient, rgb, sin, smooth, v};

pub const EPISODE: Episode = Episode {
    rooms: "WRECK",
    pictures: "WRECK",
    plans: include_str!("rooms.txt"),
    figures: include_str!("figures.txt"),
    first_prop: "ROWBOAT",
    themes: 4..7,
    scenes: &[
        ("BAY", bay),
        ("DUSK", dusk),
        ("CAVE", sea_cave),
        ("STORM", storm),
        ("HOLD", hold),
        ("SHOAL", || depths([0x48B0C8, 0x2070A0, 0x184878], 1)),
        ("ABYSS", || depths([0x204878, 0x142850, 0x100C28], 2)),
    ],
    ending: || triumph(dusk(), "KRAKEN CRACKED!"),
};

fn sea(canvas: &mut Canvas, horizon: f32, far: u32, near: u32, foam: u32) {
    canvas.fill(&Shape::ground(move |_| horizon), |p: Vec2| {
        let depth = p.y - horizon + 6.0;
        let swell = clouds(v((p.x - 160.0) * 1.6 / depth, 260.0 / depth + p.y * 0.3), 2, 4);
        gradient(&[(horizon, far), (200.0, near)], p.y)
            .mix(rgb(foam), 0.7 * smooth(0.58, 0.75, swell))
    });
}

fn bay() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x3080D8), (70.0, 0x78C0E8), (112.0, 0xD8F0E8)]);
    cloudbanks(&mut canvas, 95.0, rgb(0xF8FCFF));
    hills(&mut canvas, 128.0, 40.0, 6, rgb(0x68A8A0), rgb(0xB0D8D8));
    sea(&mut canvas, 114.0, 0x3888B8, 0x38B0B0, 0xB8E8F0);
    canvas
}

fn dusk() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x302868), (60.0, 0x985080), (120.0, 0xF09858)]);
    cloudbanks(&mut canvas, 110.0, rgb(0xE88880));
    lamp(&mut canvas, v(110.0, 116.0), 28.0, rgb(0xFFB040));
    canvas.fill(&Shape::circle(v(110.0, 116.0), 15.0), rgb(0xFFF0B0));
    sea(&mut canvas, 122.0, 0x885078, 0x282858, 0xE09070);
    canvas
}

fn sea_cave() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x181820), (110.0, 0x305058), (200.0, 0x182830)]);
    grotto(&mut canvas, 96.0, 21, rgb(0x38484C));
    sea(&mut canvas, 150.0, 0x205060, 0x103040, 0x488890);
    grotto(&mut canvas, 44.0, 22, rgb(0x302C30));
    for at in [v(90.0, 84.0), v(230.0, 128.0)] {
        lamp(&mut canvas, at, 36.0, rgb(0x583810));
    }
    canvas
}

fn storm() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x101830), (130.0, 0x385070)]);
    lamp(&mut canvas, v(240.0, 44.0), 26.0, rgb(0x6078A0));
    canvas.fill(&Shape::circle(v(240.0, 44.0), 14.0), rgb(0xD8E0E0));
    cloudbanks(&mut canvas, 150.0, rgb(0x506080));
    sea(&mut canvas, 134.0, 0x203858, 0x102038, 0x587898);
    for shroud in 0..5 {
        for (top, foot) in [(40.0, -10.0), (290.0, 250.0)] {
            let rope = Shape::line(v(top, -10.0), v(foot + shroud as f32 * 20.0, 200.0), 0.6);
            canvas.fill(&rope, rgb(0x181828));
        }
    }
    canvas
}

fn hold() -> Canvas {
    let mut canvas = Canvas::new(320, 200);
    canvas.shade(|p, _| {
        let y = p.y + (p.x - 160.0) * (p.x - 160.0) * 0.0004;
        let grain = 0.75 + 0.45 * blotches(v(p.x * 0.03 + (y / 12.0).floor() * 7.0, y * 0.7), 3);
        rgb(0x402828).times(if y % 12.0 < 1.2 { 0.5 } else { grain })
    });
    for x in [30.0, 116.0, 204.0, 290.0] {
        let rib =
            Shape::curve([v(x, -10.0), v(x + (x - 160.0) * 0.25, 110.0), v(x, 210.0)], 6.0, 6.0);
        carve(&mut canvas, &rib, 3.0, rgb(0x503428));
    }
    for at in [v(72.0, 50.0), v(248.0, 110.0)] {
        lamp(&mut canvas, at, 34.0, rgb(0x583810));
    }
    vignette(&mut canvas, 0.5);
    canvas
}

fn depths([top, middle, bottom]: [u32; 3], seed: u32) -> Canvas {
    let mut canvas = wash(&[(0.0, top), (90.0, middle), (200.0, bottom)]);
    let (c, mut dice) = (&mut canvas, Dice(seed as i32 * 90));
    hills(c, 200.0, 90.0, seed + 3, rgb(middle).times(0.8), rgb(bottom));
    for _ in 0..28 {
        let at = v(dice.roll(0.0, 320.0), dice.roll(20.0, 130.0));
        fish(c, at, dice.roll(0.5, 0.9), rgb(top));
    }
    // The fish are far off, and must not be taken for baddies.
    c.shade(|p, color| {
        color.mix(gradient(&[(0.0, top), (90.0, middle), (200.0, bottom)], p.y), 0.55)
    });
    for index in 0..9 {
        let root = v(index as f32 * 38.0 + dice.roll(0.0, 20.0), 204.0);
        kelp(c, root, dice.roll(50.0, 120.0), rgb(middle).mix(rgb(0x208060), 0.4));
        coral(c, root + v(18.0, 0.0), 14.0, rgb(middle).mix(rgb(0xA05090), 0.35));
    }
    c.shade(|p, color| {
        let shaft = smooth(0.5, 0.8, clouds(v((p.x - p.y * 0.35) / 24.0, 0.0), 2, seed));
        let ripple =
            smooth(0.12, 0.0, cells(v(p.x / 22.0, p.y / 8.0 + sin(p.x / 9.0) * 0.2), 2).edge);
        color.plus(
            rgb(top),
            0.3 * shaft * smooth(200.0, 0.0, p.y) + 0.25 * ripple * smooth(70.0, 0.0, p.y),
        )
    });
    canvas
}
