//! What lies in the arena, each thing about a cell of 20 pixels across.

use std::f32::consts::TAU;

use super::{Easel, INK, ORIGIN, disc, icons, oval, pair};
use crate::art::noise::{cells, clouds, random};
use crate::art::*;

const COLUMNS: usize = 12;
/// Bright all over, so that a number can be read on it.
const PEEL: Material = Material { ambient: 0.55, gloss: 0.55, tightness: 30.0, bounce: 0.3 };

pub fn sprite(paint: impl FnOnce(&mut Easel)) -> Canvas {
    Easel::sprite(32, 0.0, paint)
}

pub fn sheet() -> Canvas {
    let numbered = |first: u32, last: u32, paint: fn(&mut Easel, &str)| {
        (first..=last).map(|number| sprite(|easel| paint(easel, &number.to_string()))).collect()
    };
    let frogs =
        (0..12).map(|n| Easel::sprite(32, (n / 3) as f32 * TAU / 4.0, |easel| frog(easel, n % 3)));
    let mut others = vec![sprite(gift), sprite(candy_cane)];
    others.extend([0xE82020, 0x2878FF].map(|cap| sprite(|easel| mushroom(easel, rgb(cap)))));
    others.extend((0..4).map(|frame| sprite(|easel| generator(easel, frame))));
    others.extend((0..2).map(|seed| sprite(|easel| blue_wall(easel, seed))));
    others.extend((0..2).map(|seed| sprite(|easel| grey_wall(easel, seed))));
    let rows: [Vec<Canvas>; 7] = [
        numbered(1, 9, orange),
        numbered(1, 9, diet_food),
        numbered(1, 9, stone),
        numbered(15, 25, megafood),
        frogs.collect(),
        others,
        icons::ALL.map(sprite).into(),
    ];
    let padded = rows.into_iter().flat_map(|mut row| {
        row.resize(COLUMNS, Canvas::new(32, 32));
        row
    });
    Canvas::sheet(&padded.collect::<Vec<_>>(), COLUMNS)
}

fn fruit(easel: &mut Easel, radius: f32, peel: [u32; 2]) {
    let body = oval(0.0, 0.5, radius + 0.3, radius - 0.2).minus(&disc(0.0, -radius - 1.2, 2.6));
    easel.shadow(&body);
    easel.solid(
        &Shape::line(v(0.0, 2.0 - radius), v(-1.0, -radius - 1.6), 0.7),
        0.7,
        PEEL,
        rgb(0x905020),
    );
    let stops = [(-radius, peel[0]), (radius, peel[1])];
    easel.solid(&body, radius * 0.7, PEEL, |p: Vec2| gradient(&stops, p.y));
    let leaf = oval(0.0, 0.0, 3.8, 1.7).placed(v(4.0, -radius - 0.2), 1.0, -0.3);
    easel.solid(&leaf, 1.5, Material::SATIN, rgb(0x50D030));
}

pub fn orange(easel: &mut Easel, number: &str) {
    fruit(easel, 9.2, [0xFFD838, 0xFF8810]);
    easel.text(number, v(0.0, 0.9), 11.5, rgb(0x401000), rgb(0xFFF0A0).faded(0.6));
}

fn diet_food(easel: &mut Easel, number: &str) {
    fruit(easel, 9.2, [0xFFFFFF, 0xFFA8D0]);
    easel.text(number, v(0.0, 0.9), 11.5, rgb(0xA00850), WHITE.faded(0.6));
}

fn megafood(easel: &mut Easel, number: &str) {
    easel.glow(&disc(0.0, 0.0, 12.5), 3.4, rgb(0xFFD0FF).faded(0.7));
    fruit(easel, 11.4, [0xF050E0, 0x8010B0]);
    easel.text(number, v(0.0, 1.0), 11.5, WHITE, rgb(0x400050));
}

fn stone(easel: &mut Easel, number: &str) {
    let body = oval(0.0, 0.0, 9.8, 9.2).roughened(1.6, 6.0, 3);
    easel.shadow(&body);
    easel.solid(&body, 5.0, Material::MATTE, |p: Vec2| {
        rgb(0xA8A49C).times(0.8 + 0.4 * clouds(p * 0.5, 2, 5))
    });
    let heat = number.parse::<f32>().expect("a number") / 9.0;
    easel.text(
        number,
        ORIGIN,
        11.5,
        gradient(&[(0.5, 0xFFFFFF), (0.7, 0xFFE040), (1.0, 0xFF5030)], heat),
        INK,
    );
}

/// From above and facing up: sitting, puffing or leaping.
pub fn frog(easel: &mut Easel, pose: usize) {
    let skin = rgb(0x78F8FF);
    let (hind, fore) = match pose {
        2 => (
            [(3.0, 4.0), (6.5, 8.0), (4.0, 11.0), (6.0, 13.5)],
            [(3.5, -2.0), (6.5, -5.0), (7.0, -9.5)],
        ),
        _ => (
            [(3.0, 5.5), (8.6, 1.8), (6.2, 7.6), (9.4, 8.2)],
            [(3.5, -1.5), (7.0, -2.0), (8.2, -5.2)],
        ),
    };
    let limb = |joints: &[(f32, f32)], girth| {
        pair(|side| {
            Shape::stroke(
                &joints.iter().map(|&(x, y)| v(side * x, y)).collect::<Vec<_>>(),
                girth,
                0.9,
            )
        })
    };
    let legs = Shape::union([limb(&hind, 2.3), limb(&fore, 1.4)]);
    let belly = oval(0.0, 1.8, if pose == 1 { 6.0 } else { 5.0 }, 6.4);
    let body = belly.melted(&oval(0.0, -4.4, 5.0, 4.0), 2.0);
    easel.shadow(&Shape::union([body.clone(), legs.clone()]));
    easel.solid(&legs, 1.8, Material::SATIN, skin);
    let toes = pair(|side| Shape::union([hind[3], fore[2]].map(|(x, y)| disc(side * x, y, 1.5))));
    easel.solid(&toes, 1.5, PEEL, rgb(0xFF9020));
    easel.solid(&body, 4.5, PEEL, |p: Vec2| {
        skin.mix(
            rgb(0x2888E0),
            smooth(0.36, 0.26, cells(p * 0.36, 4).middle) * smooth(-2.0, 0.0, p.y),
        )
    });
    easel.solid(&pair(|side| disc(side * 3.3, -6.4, 2.5)), 2.5, PEEL, rgb(0xFFFFE0));
    easel.flat(&pair(|side| disc(side * 3.2, -6.9, 1.3)), INK);
}

pub fn gift(easel: &mut Easel) {
    let (case, lid) =
        (Shape::rect(-8.0, -2.0, 16.0, 11.0, 1.0), Shape::rect(-9.3, -5.5, 18.6, 5.0, 1.0));
    let paper = |p: Vec2| if p.x.abs() < 2.0 { rgb(0xFFD830) } else { rgb(0xF02878) };
    easel.shadow(&Shape::union([case.clone(), lid.clone()]));
    easel.solid(&case, 1.8, PEEL, |p: Vec2| paper(p).times(0.6 + 0.3 * smooth(0.0, 3.0, p.y)));
    easel.solid(&lid, 1.6, PEEL, paper);
    let bow = pair(|side| {
        oval(0.0, 0.0, 3.3, 1.6).outline(1.9).placed(v(side * 4.0, -8.6), 1.0, -0.4 * side)
    });
    easel.solid(&bow, 1.0, PEEL, rgb(0xFFD830));
    easel.solid(&disc(0.0, -6.8, 1.7), 1.7, PEEL, rgb(0xFFD830));
}

fn candy_cane(easel: &mut Easel) {
    let crook = (0..=8).map(|n| v(-1.0, -4.6) + Vec2::polar((n as f32 - 4.6) * 0.44, 4.4));
    let spine: Vec<Vec2> = crook.chain([v(3.4, 9.0)]).collect();
    let cane = Shape::stroke(&spine, 2.2, 2.2).placed(ORIGIN, 1.0, 0.35);
    easel.shadow(&cane);
    easel.solid(&cane, 2.2, PEEL, |p: Vec2| {
        WHITE.mix(rgb(0xF01020), sin(p.x * 0.7 + p.y * 1.05) * 4.0 + 0.5)
    });
}

pub fn mushroom(easel: &mut Easel, color: Color) {
    let stem = Shape::stroke(&[v(0.0, 0.0), v(0.0, 6.0)], 2.8, 3.7)
        .within(&Shape::rect(-9.0, -9.0, 18.0, 18.2, 0.0));
    let cap = oval(0.0, 0.0, 9.0, 8.6).within(&oval(0.0, -7.0, 16.0, 8.8)).grown(0.7);
    easel.shadow(&Shape::union([stem.clone(), cap.clone()]));
    easel.solid(&stem, 3.0, Material::SATIN, |p: Vec2| {
        rgb(0xF8E8C8).times(0.55 + 0.45 * smooth(2.0, 5.5, p.y))
    });
    let spots = Shape::union([
        disc(-4.6, -3.6, 2.0),
        disc(1.4, -5.8, 1.9),
        disc(5.8, -1.8, 1.7),
        disc(0.0, -0.8, 1.4),
    ]);
    easel.solid(&cap, 6.0, PEEL, |p: Vec2| color.mix(WHITE, 0.5 - spots.distance(p) * 2.0));
}

/// A turning cog, with a toadstool throbbing in it.
fn generator(easel: &mut Easel, frame: i32) {
    let beat = sin(frame as f32 * TAU / 4.0);
    easel.glow(&disc(0.0, 0.0, 11.5 + beat), 3.0, rgb(0xFF40C0).faded(0.55 + 0.25 * beat));
    let cog = Shape::union((0..8).map(|tooth| {
        Shape::rect(-2.0, -10.6, 4.0, 6.0, 0.6).placed(
            ORIGIN,
            1.0,
            (tooth as f32 + frame as f32 / 4.0) * TAU / 8.0,
        )
    }));
    easel.solid(&cog.melted(&disc(0.0, 0.0, 8.4), 0.5), 1.6, PEEL, rgb(0xD8A038));
    easel.flat(&disc(0.0, 0.0, 6.8), rgb(0x400838));
    let (at, scale) = (easel.at, 0.56 + 0.05 * beat);
    mushroom(&mut Easel { canvas: easel.canvas, at, scale, angle: 0.0 }, rgb(0xFF2838));
}

fn block(easel: &mut Easel) {
    let whole = Shape::rect(-10.0, -10.0, 20.0, 20.0, 1.0);
    easel.shadow(&whole);
    easel.flat(&whole, INK);
}

fn blue_wall(easel: &mut Easel, seed: u32) {
    block(easel);
    let face = Shape::rect(-9.3, -9.3, 18.6, 18.6, 0.5);
    for (row, column) in (0..3).flat_map(|row| (0..3).map(move |column| (row, column))) {
        let shift = if (row + seed as i32) % 2 == 0 { -9.6 } else { -14.4 };
        let brick =
            Shape::rect(shift + 9.6 * column as f32 + 0.35, -9.3 + 6.4 * row as f32, 8.9, 5.7, 0.6);
        let color = rgb(0x3070F8).mix(rgb(0x58B0FF), random(row, column, seed));
        easel.raised(&brick.within(&face), 1.5, Material::SATIN, |p: Vec2| {
            color.times(0.8 + 0.4 * clouds(p * 0.6, 2, seed))
        });
    }
}

fn grey_wall(easel: &mut Easel, seed: u32) {
    block(easel);
    easel.raised(&Shape::rect(-9.3, -9.3, 18.6, 18.6, 1.2), 3.2, Material::MATTE, |p: Vec2| {
        let crack = smooth(0.0, 0.09, cells(p * 0.1 + v(3.0, 3.0), seed + 6).edge);
        Material::MATTE
            .relief(rgb(0x9CA0A8), p, |p| clouds(p * 0.35, 3, seed) * 1.6)
            .times(0.55 + 0.45 * crack)
    });
    easel.solid(
        &pair(|side| pair(|up| disc(side * 5.6, up * 5.6, 0.8))),
        0.8,
        Material::METAL,
        rgb(0xD8DCE4),
    );
}

/// Three blocks of carved sandstone, for the rocks of an arena.
pub fn rocks() -> Canvas {
    let rock = |seed: u32| {
        Easel::sprite(32, 0.0, |easel| {
            block(easel);
            easel.raised(
                &Shape::rect(-9.6, -9.6, 19.2, 19.2, 2.4),
                3.6,
                Material::MATTE,
                |p: Vec2| {
                    Material::MATTE.relief(rgb(0xD0945C), p, |p| clouds(p * 0.3, 3, seed) * 2.0)
                },
            );
            let carving = match seed {
                0 => disc(0.0, 0.0, 3.6),
                1 => Shape::rect(-3.4, -3.4, 6.8, 6.8, 0.5),
                _ => Shape::star(super::ORIGIN, 4, 5.0, 3.4),
            };
            easel.raised(&carving.outline(1.8), -0.9, Material::MATTE, rgb(0x905430));
        })
    };
    Canvas::sheet(&[0, 1, 2].map(rock), 3)
}
