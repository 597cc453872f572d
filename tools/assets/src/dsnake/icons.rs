//! The power-ups.

use super::{Easel, INK, ORIGIN, disc, oval, pair};
use crate::art::*;

/// In the order of the game's `Icon`.
pub const ALL: [fn(&mut Easel); 12] = [
    |easel| flask(easel, rgb(0x20D8F0)),
    |easel| flask(easel, rgb(0xFFD020)),
    pill,
    |easel| badge(easel, "2X", rgb(0x3080FF)),
    |easel| badge(easel, "3X", rgb(0xF03090)),
    |easel| badge(easel, "X", rgb(0x9050F0)),
    dynamite,
    bomb,
    reverse,
    shield,
    bag,
    heart,
];

const BRIGHT: Material = Material { ambient: 0.5, gloss: 0.7, tightness: 28.0, bounce: 0.35 };

fn flask(easel: &mut Easel, liquid: Color) {
    let glass = disc(0.0, 3.0, 7.0).melted(&Shape::rect(-2.4, -7.5, 4.8, 8.0, 0.0), 3.0);
    easel.solid(&Shape::rect(-2.0, -10.2, 4.0, 4.0, 0.8), 1.2, Material::MATTE, rgb(0xC88848));
    easel.solid(&glass, 5.0, BRIGHT, |p: Vec2| if p.y > -1.5 { liquid } else { rgb(0xC8E0E8) });
    easel.flat(
        &Shape::union([
            Shape::rect(-1.1, 0.2, 2.2, 7.0, 0.0),
            Shape::rect(-3.5, 2.6, 7.0, 2.2, 0.0),
        ]),
        WHITE,
    );
}

fn pill(easel: &mut Easel) {
    let capsule = Shape::line(v(-4.4, 4.4), v(4.4, -4.4), 4.4);
    easel.solid(&capsule, 4.4, BRIGHT, |p: Vec2| if p.x > p.y { rgb(0xFF5098) } else { WHITE });
}

fn badge(easel: &mut Easel, text: &str, color: Color) {
    easel.solid(&Shape::star(ORIGIN, 10, 10.6, 8.4), 2.0, BRIGHT, color);
    easel.text(text, ORIGIN, 9.5, WHITE, color.times(0.3));
}

fn spark(easel: &mut Easel, at: Vec2) {
    easel.glow(&Shape::circle(at, 2.0), 2.0, rgb(0xFF8020));
    easel.flat(&Shape::star(at, 5, 3.2, 1.2), rgb(0xFFF8A0));
}

fn dynamite(easel: &mut Easel) {
    easel.solid(
        &Shape::curve([v(2.0, -4.0), v(2.5, -9.0), v(6.0, -7.5)], 0.6, 0.6),
        0.6,
        BRIGHT,
        rgb(0xE0D0A0),
    );
    let stick = Shape::rect(-3.0, -7.5, 6.0, 15.0, 1.2).placed(v(-1.5, 2.0), 1.0, 0.45);
    easel.solid(&stick, 3.0, BRIGHT, |p: Vec2| {
        rgb(if (p.turned(-0.45).y - 2.5).abs() < 1.6 { 0xFFE8B0 } else { 0xF02818 })
    });
    spark(easel, v(6.4, -7.2));
}

fn bomb(easel: &mut Easel) {
    easel.solid(
        &Shape::curve([v(3.0, -4.0), v(4.0, -9.0), v(7.0, -7.5)], 0.6, 0.6),
        0.6,
        BRIGHT,
        rgb(0xE0D0A0),
    );
    easel.solid(
        &Shape::rect(-2.2, -9.4, 4.4, 4.0, 0.5).placed(v(-1.0, 2.0), 1.0, 0.5),
        1.0,
        BRIGHT,
        rgb(0xB0B4C0),
    );
    easel.solid(&disc(-1.0, 2.0, 7.4), 7.4, Material::GLASS, rgb(0x586080));
    spark(easel, v(7.2, -7.4));
}

fn reverse(easel: &mut Easel) {
    let bend = (0..=8).map(|n| v(1.0, -2.4) + Vec2::polar((n as f32 - 4.0) * 0.39, 5.0));
    let spine: Vec<Vec2> = [v(-4.0, 3.0)].into_iter().chain(bend).chain([v(6.0, 7.0)]).collect();
    let point = Shape::polygon(&[v(-9.6, 1.6), v(1.6, 1.6), v(-4.0, 9.6)]);
    easel.solid(
        &Shape::union([Shape::stroke(&spine, 2.2, 2.2), point]),
        2.0,
        BRIGHT,
        rgb(0xFFA020),
    );
}

fn shield(easel: &mut Easel) {
    let outline = disc(-5.0, -2.6, 13.4)
        .within(&disc(5.0, -2.6, 13.4))
        .minus(&pair(|side| disc(side * 6.0, -17.6, 10.0)));
    let outline = outline.within(&Shape::rect(-10.0, -9.6, 20.0, 20.0, 0.0));
    easel.solid(&outline, 1.6, BRIGHT, rgb(0xD8E0F0));
    easel.raised(&outline.grown(-1.9), 3.0, BRIGHT, |p: Vec2| {
        rgb(if (p.x < 0.0) == (p.y < -0.5) { 0x2860F0 } else { 0xFFD840 })
    });
}

pub fn bag(easel: &mut Easel) {
    let frill = Shape::polygon(&[
        v(0.0, -2.0),
        v(-5.0, -8.8),
        v(-1.6, -7.8),
        v(0.0, -9.4),
        v(1.8, -7.8),
        v(5.0, -8.8),
    ]);
    easel.solid(&oval(0.0, 3.0, 8.0, 6.6).melted(&frill, 2.5), 4.0, BRIGHT, rgb(0xF8C030));
    easel.flat(&Shape::line(v(-3.0, -4.2), v(3.0, -4.2), 0.9), rgb(0xA02010));
    easel.text("$", v(0.0, 3.0), 9.4, INK.mix(rgb(0x804000), 0.6), CLEAR);
}

fn heart(easel: &mut Easel) {
    let lobes = pair(|side| Shape::stroke(&[v(side * 3.7, -2.8), v(0.0, 6.0)], 4.2, 0.8));
    easel.solid(&lobes, 3.6, BRIGHT, rgb(0xFF2848));
}
