//! The title: a snake rears up in a jungle clearing, under the logo.

use std::f32::consts::TAU;

use super::plants::{fern, leaf};
use super::snake::{DARK, GREEN, SCALES, YELLOW, skin};
use super::{Easel, INK, disc, icons, items, oval, pair};
use crate::art::noise::{blotches, cells, clouds};
use crate::art::scenery::{glow, some};
use crate::art::*;

pub fn picture() -> Canvas {
    let mut canvas = Canvas::new(640, 480);
    forest(&mut canvas);
    logo(&mut canvas);
    serpent(&mut canvas);
    treasures(&mut canvas);
    canvas
}

fn forest(canvas: &mut Canvas) {
    canvas.shade(|p, _| gradient(&[(0.0, 0x083038), (200.0, 0x187060), (360.0, 0x58A868)], p.y));
    glow(canvas, v(250.0, 250.0), 120.0, rgb(0x807020));
    for (layer, color) in (0..).zip([0x288068, 0x145850, 0x0C3434]) {
        for tree in 0..9 - 2 * layer {
            let x = (tree as f32 + some(tree, layer, 0.0, 0.7)) * 660.0
                / (8.4 - 2.1 * layer as f32)
                - 20.0;
            let (girth, lean) = (6.0 + 7.0 * layer as f32, some(tree, layer + 5, -40.0, 40.0));
            let trunk = Shape::curve(
                [v(x, 400.0), v(x - lean, 200.0), v(x + lean, -20.0)],
                girth * 1.3,
                girth * 0.7,
            );
            canvas.emboss(
                &trunk,
                girth,
                Material { ambient: 0.75, ..Material::MATTE },
                |p: Vec2| {
                    rgb(color)
                        .times(0.88 + 0.24 * blotches(v(p.x * 0.25, p.y * 0.02), 1))
                        .faded(0.6 + 0.2 * layer as f32)
                },
            );
        }
        for bush in 0..30 {
            let root = v(some(bush, layer + 10, 0.0, 640.0), 376.0 + 10.0 * layer as f32);
            let angle = some(bush, layer + 15, -0.9, 0.9);
            fern(
                canvas,
                root,
                some(bush, layer + 20, 50.0, 110.0),
                angle,
                angle,
                rgb(color).times(1.1),
            );
        }
    }
    canvas.shade(|p, color| {
        let shaft = smooth(0.5, 0.85, blotches(v((p.x - p.y * 0.45) * 0.028, 0.5), 8));
        color.plus(rgb(0xFFF0A0), 0.13 * shaft * smooth(420.0, 100.0, p.y))
    });
    canvas.fill(
        &Shape::ground(|x| 384.0 + 7.0 * sin(x * 0.013) + 5.0 * blotches(v(x * 0.3, 0.0), 2)),
        |p: Vec2| {
            let grass = gradient(&[(380.0, 0x488030), (430.0, 0x205020), (465.0, 0x081C14)], p.y);
            grass.times(0.75 + 0.5 * clouds(v(p.x * 0.03, p.y * 0.15), 3, 4))
        },
    );
    for hanging in 0..64 {
        let x = some(hanging, 30, -10.0, 650.0);
        let reach = smooth(150.0, 320.0, (x - 320.0).abs());
        let root =
            v(x, -22.0 + reach * some(hanging, 31, 0.0, 90.0) * (1.0 - hanging as f32 / 64.0));
        let color = rgb(0x104828).mix(rgb(0x389838), hanging as f32 / 64.0);
        leaf(
            canvas,
            root,
            some(hanging, 32, 44.0, 66.0) + 24.0 * reach,
            TAU / 2.0 + (x - 320.0) / 500.0 + some(hanging, 33, -0.6, 0.6),
            color,
        );
    }
}

fn logo(canvas: &mut Canvas) {
    let rim = |canvas: &mut Canvas, word: &Shape, depth: f32| {
        canvas.blur(&word.grown(depth).moved(v(3.0, 8.0)), 7.0, BLACK.faded(0.7));
        canvas.fill(&word.grown(depth), INK);
    };
    let letters =
        Lettering { stretch: 1.12, gap: 10.0, slant: 0.12, ..Lettering::new(100.0, 26.0) }
            .letters("SNAKE", v(320.0, 134.0));
    for (index, letter) in (0..).zip(letters) {
        let letter = letter.moved(v(0.0, 5.0 * sin(index as f32 * 2.2)));
        rim(canvas, &letter, 6.5);
        canvas.emboss(&letter.grown(4.5), 3.0, Material::METAL, rgb(0xF8C838));
        canvas.fill(&letter.grown(1.0), INK);
        canvas.emboss(&letter, 12.0, Material { gloss: 0.6, ..SCALES }, |p: Vec2| {
            let scale = cells(p * 0.13, 3);
            let color = gradient(&[(85.0, 0xD8F840), (130.0, 0x62D028), (185.0, 0x189038)], p.y);
            color.times((0.62 + 0.38 * smooth(0.0, 0.22, scale.edge)) * (0.92 + 0.2 * scale.shade))
        });
    }
    let deluxe = Lettering { stretch: 1.25, gap: 7.0, slant: 0.22, ..Lettering::new(46.0, 11.5) }
        .text("DELUXE", v(320.0, 46.0));
    rim(canvas, &deluxe, 3.5);
    canvas.emboss(&deluxe, 5.0, Material::GLASS, |p: Vec2| {
        gradient(&[(24.0, 0xFFF8B0), (44.0, 0xFFC020), (49.0, 0xE06010), (70.0, 0xFFB030)], p.y)
    });
}

/// A length of body through `points`, whose radius changes from `first` to `last`.
fn coil(canvas: &mut Canvas, points: &[Vec2], first: f32, last: f32) {
    let shape = Shape::stroke(points, first, last);
    canvas.blur(&shape.moved(v(3.0, 7.0)), 7.0, BLACK.faded(0.55));
    canvas.fill(&shape.grown(1.8), INK);
    canvas.emboss(&shape, first.max(last), SCALES, |p: Vec2| {
        let (mut gone, mut nearest) = (0.0, (f32::MAX, 0.0, 0.0));
        for (index, ends) in points.windows(2).enumerate() {
            let (way, length) = (ends[1] - ends[0], (ends[1] - ends[0]).length());
            let share = ((p - ends[0]).dot(way) / (length * length)).clamp(0.0, 1.0);
            let distance = (p - ends[0] - way * share).length();
            if distance < nearest.0 {
                let radius = mix(first, last, index as f32 / points.len() as f32);
                nearest = (distance, gone + share * length, distance / radius);
            }
            gone += length;
        }
        skin(nearest.1 / 46.0, nearest.2)
            .times(0.8 + 0.2 * smooth(0.0, 0.25, cells(p * 0.2, 5).edge))
    });
}

fn serpent(canvas: &mut Canvas) {
    let path =
        |point: &dyn Fn(f32) -> Vec2| (0..=40).map(|n| point(n as f32 / 40.0)).collect::<Vec<_>>();
    let arc = |at: Vec2, radii: Vec2, from: f32, to: f32| {
        path(&|t| {
            at + v(radii.x * sin(mix(from, to, t) * TAU), -radii.y * cos(mix(from, to, t) * TAU))
        })
    };
    coil(
        canvas,
        &path(&|t| v(34.0 + 46.0 * t * t + 12.0 * sin(t * 7.5), 318.0 + 92.0 * t)),
        2.5,
        17.0,
    );
    coil(canvas, &arc(v(160.0, 396.0), v(88.0, 24.0), -0.36, 0.64), 20.0, 22.0);
    coil(canvas, &arc(v(160.0, 368.0), v(64.0, 18.0), -0.3, 0.3), 20.0, 20.0);
    coil(canvas, &path(&|t| v(146.0 + 30.0 * sin(t * 6.0 + 0.6), 378.0 - 120.0 * t)), 22.0, 19.0);
    coil(canvas, &arc(v(160.0, 368.0), v(64.0, 20.0), 0.24, 0.76), 20.0, 20.0);

    let easel = &mut Easel { canvas, at: v(172.0, 258.0), scale: 3.7, angle: 0.14 };
    let skull = oval(0.0, -1.0, 11.0, 9.0)
        .melted(&oval(5.0, 2.6, 12.6, 6.0), 3.0)
        .melted(&pair(|side| oval(1.6 + side * 4.7, -7.4, 4.8, 5.4)), 2.0);
    easel.shadow(&skull);
    easel.solid(&oval(4.2, 6.6, 10.2, 6.6), 4.0, SCALES, rgb(0xD8F070));
    easel.flat(&oval(5.0, 6.0, 8.4, 5.2), |p: Vec2| {
        gradient(&[(6.0, 0x400810), (11.0, 0xB02038)], p.y)
    });
    let forks = [v(27.5, 8.0), v(27.0, 13.6)]
        .map(|tip| Shape::curve([v(21.0, 11.4), v(24.0, 10.4), tip], 1.0, 0.3));
    let tongue = Shape::union(forks.into_iter().chain([Shape::curve(
        [v(6.0, 8.4), v(14.0, 14.5), v(21.0, 11.4)],
        1.7,
        1.0,
    )]));
    easel.solid(&tongue, 1.4, Material::SATIN, rgb(0xFF3858));
    easel.solid(
        &pair(|side| {
            Shape::stroke(&[v(5.6 + side * 5.0, 6.0), v(5.6 + side * 4.7, 10.2)], 1.3, 0.15)
        }),
        1.0,
        SCALES,
        WHITE,
    );
    let grin = oval(5.0, 14.0, 13.0, 7.4).minus(&oval(5.0, 1.0, 11.5, 6.6));
    easel.solid(&skull.minus(&grin), 6.5, SCALES, |p: Vec2| {
        let color = GREEN.mix(YELLOW, smooth(1.0, 9.0, p.y) * 0.6);
        color.times(0.86 + 0.14 * smooth(0.0, 0.25, cells(p * 0.7, 5).edge))
    });
    easel.flat(&Shape::curve([v(-3.5, 6.0), v(-6.5, 4.6), v(-7.0, 2.0)], 0.45, 0.25), DARK);
    easel.flat(&Shape::union([oval(10.2, 0.6, 0.7, 1.0), oval(14.0, 0.6, 0.6, 0.9)]), DARK);
    for x in [6.4, -2.6] {
        easel.solid(&oval(x, -6.4, 3.7, 4.4), 3.7, Material { ambient: 0.7, ..SCALES }, WHITE);
        easel.raised(&oval(x + 1.1, -5.8, 2.3, 2.9), 2.0, Material::SATIN, rgb(0xF09018));
        easel.flat(&oval(x + 1.3, -5.8, 1.2, 2.3), INK);
        easel.flat(&disc(x + 0.4, -7.2, 0.8), WHITE);
    }
    let points = [
        (-5.0, 0.0),
        (-6.6, -7.0),
        (-2.8, -3.6),
        (0.0, -8.4),
        (2.8, -3.6),
        (6.6, -7.0),
        (5.0, 0.0),
    ];
    let crown =
        Shape::polygon(&points.map(|(x, y)| v(x, y))).grown(0.3).placed(v(-7.6, -9.6), 0.95, -0.62);
    easel.solid(&crown, 1.2, Material::METAL, rgb(0xFFD030));
    easel.solid(&disc(-8.8, -11.3, 1.0), 1.0, Material::GLASS, rgb(0xF02040));
}

fn treasures(canvas: &mut Canvas) {
    type Painter = fn(&mut Easel);
    let things: [(Vec2, f32, f32, Painter); 7] = [
        (v(304.0, 376.0), 2.3, 0.1, |easel| items::mushroom(easel, rgb(0xE82020))),
        (v(326.0, 398.0), 1.4, 0.2, |easel| items::mushroom(easel, rgb(0x2878FF))),
        (v(302.0, 286.0), 2.3, 0.2, |easel| items::orange(easel, "9")),
        (v(276.0, 420.0), 2.1, -0.1, items::gift),
        (v(38.0, 420.0), 2.3, -0.1, icons::bag),
        (v(84.0, 436.0), 1.5, -0.3, |easel| items::orange(easel, "3")),
        (v(58.0, 246.0), 2.4, -0.7, |easel| items::frog(easel, 2)),
    ];
    for (at, scale, angle, paint) in things {
        paint(&mut Easel { canvas, at, scale, angle });
    }
    for firefly in 0..26 {
        let at = v(some(firefly, 60, 0.0, 640.0), some(firefly, 61, 190.0, 330.0));
        if !(100.0..330.0).contains(&at.x) {
            canvas.blur(&Shape::circle(at, 2.0), 5.0, rgb(0xE0FF80).faded(0.5));
            canvas.fill(&Shape::circle(at, 1.1), rgb(0xFFFFD0));
        }
    }
}
