//! Blocks at 20x20. Each theme has a top, two fillings, a platform and an ornament.

use std::f32::consts::TAU;

use super::{GOLD, INK, ZOOM};
use crate::art::noise::{blotches, clouds, random};
use crate::art::{Canvas, Color, Material, Shape, Vec2, WHITE, gradient, rgb, sin, smooth, v};

const SIZE: f32 = 20.0;

/// The names of a theme's blocks, in that order.
pub const THEMES: [(&str, [&str; 5]); 10] = [
    ("jungle", ["GRASS", "EARTH", "PEBBLES", "LOG", "RUIN"]),
    ("temple", ["FLAG", "MASONRY", "CRACKED", "LINTEL", "GLYPH"]),
    ("cavern", ["LICHEN", "ROCK", "SEAM", "CRYSTAL", "GEODE"]),
    ("furnace", ["CINDER", "BASALT", "EMBERS", "GIRDER", "BULLION"]),
    ("coast", ["SAND", "CHALK", "FOSSIL", "JETTY", "DRIFT"]),
    ("ship", ["DECK", "HULL", "KNOT", "BEAM", "CRATE"]),
    ("reef", ["POLYPS", "REEF", "SHELLS", "SPONGE", "MARBLE"]),
    ("snow", ["SNOW", "SLATE", "FROST", "TIMBER", "PACKED"]),
    ("foundry", ["TREAD", "PLATE", "VENT", "TRUSS", "FIREBOX"]),
    ("clock", ["BRASS", "WALNUT", "INLAY", "RAIL", "ENAMEL"]),
];

fn block(paint: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::zoomed(20, 20, ZOOM / 2);
    paint(&mut canvas);
    canvas.shrunk(ZOOM / 2).cut_out(INK)
}

/// For stones that repeat from block to block: how far `p` is inside its own, and that one's shade.
fn cobble(p: Vec2) -> (f32, f32) {
    const MIDDLES: [(f32, f32); 5] =
        [(3.0, 3.0), (13.0, 1.5), (8.0, 10.0), (17.5, 10.5), (5.0, 16.0)];
    let mut found: Vec<(f32, usize)> = Vec::new();
    for (stone, (x, y)) in MIDDLES.into_iter().enumerate() {
        let copies =
            (0..9).map(|at| v(x + (at % 3 - 1) as f32 * SIZE, y + (at / 3 - 1) as f32 * SIZE));
        found.extend(copies.map(|middle| ((p - middle).length(), stone)));
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    ((found[1].0 - found[0].0) / 2.0, random(found[0].1 as i32, 0, 3))
}

fn cobbles(canvas: &mut Canvas, stone: Color, joint: Color) {
    canvas.shade(|p, _| {
        let (inside, shade) = cobble(p);
        let height = |p| smooth(-0.6, 2.6, cobble(p).0) * 1.9 + blotches(p * 0.55, 4) * 0.5;
        joint.mix(
            Material::MATTE.relief(stone.times(0.8 + 0.35 * shade), p, height),
            inside * 2.2 - 0.3,
        )
    });
}

fn cut_stone(canvas: &mut Canvas, [x, y, width, height]: [f32; 4], color: Color) {
    let shape = Shape::rect(x + 0.4, y + 0.4, width - 0.8, height - 0.8, 1.2);
    canvas.emboss(&shape, 1.6, Material::MATTE, |p: Vec2| {
        color.times(0.82 + 0.36 * clouds(p * 0.45, 2, 6))
    });
}

fn masonry(canvas: &mut Canvas, color: Color) {
    canvas.shade(|_, _| color.times(0.22));
    for (place, shade) in [
        ([0.0, 0.0, 20.0, 10.0], 1.0),
        ([-10.0, 10.0, 20.0, 10.0], 0.86),
        ([10.0, 10.0, 20.0, 10.0], 0.86),
    ] {
        cut_stone(canvas, place, color.times(shade));
    }
}

/// A ragged layer on top, which casts a shadow.
fn turf(canvas: &mut Canvas, depth: f32, stops: [u32; 3]) {
    let edge = move |x: f32| depth + 1.3 * sin(x * TAU / 5.0) + 0.9 * sin(x * TAU / 20.0 + 1.0);
    canvas.shade(|p, below| {
        let streak = random(p.x as i32, (p.y / 3.0) as i32, 9) * 1.6;
        let top =
            gradient(&[(0.8, stops[0]), (3.2, stops[1]), (depth + 2.5, stops[2])], p.y + streak);
        top.mix(below.times(0.4 + 0.6 * smooth(1.0, 3.5, p.y - edge(p.x))), (p.y - edge(p.x)) * 2.0)
    });
}

fn jewel(canvas: &mut Canvas, at: Vec2, size: f32, color: Color) {
    let cut = Shape::polygon(&[v(0.0, -1.3), v(0.8, 0.0), v(0.0, 1.3), v(-0.8, 0.0)])
        .placed(at, size, 0.4);
    canvas.fill(&cut.grown(0.7), INK);
    canvas.emboss(&cut, size * 0.6, Material { ambient: 0.6, ..Material::GLASS }, color);
}

fn tablet(canvas: &mut Canvas, color: Color, carving: &Shape) {
    canvas.shade(|_, _| color.times(0.2));
    cut_stone(canvas, [0.0, 0.0, SIZE, SIZE], color);
    canvas.fill(&carving.moved(v(0.7, 0.7)), color.times(1.35));
    canvas.fill(carving, color.times(0.35));
}

fn jungle() -> [Canvas; 5] {
    let earth = |c: &mut Canvas| cobbles(c, rgb(0x905830), rgb(0x381C10));
    let spiral = [(16, 16), (4, 16), (4, 4), (16, 4), (16, 12), (8, 12), (8, 8), (12, 8)];
    let spiral = Shape::stroke(&spiral.map(|(x, y)| v(x as f32, y as f32)), 0.8, 0.8);
    [
        block(|c| {
            earth(c);
            turf(c, 6.0, [0xD0F880, 0x58C030, 0x206020]);
        }),
        block(earth),
        block(|c| {
            earth(c);
            super::part(c, &Shape::ellipse(v(8.5, 9.5), v(4.4, 3.4)), 3.0, rgb(0xA89880));
            super::part(c, &Shape::ellipse(v(14.5, 15.0), v(2.4, 1.8)), 2.0, rgb(0x988878));
        }),
        block(|c| {
            c.shade(|_, _| rgb(0x20100C));
            for top in [0.2, 10.0] {
                c.emboss(
                    &Shape::rect(0.2, top, 19.6, 9.4, 2.0),
                    3.4,
                    Material::MATTE,
                    |p: Vec2| {
                        rgb(0xB87840).times(0.72 + 0.5 * blotches(v(p.x * 0.16, p.y * 1.1), 2))
                    },
                );
            }
            for x in [9.0, 11.0] {
                super::part(c, &Shape::line(v(x, 1.0), v(x, 18.6), 0.75), 0.8, rgb(0xE8D098));
            }
            turf(c, 2.2, [0xD0F880, 0x58C030, 0x308028]);
        }),
        block(|c| tablet(c, rgb(0x98A060), &spiral)),
    ]
}

fn temple() -> [Canvas; 5] {
    const STONE: Color = rgb(0xD0A868);
    let face = Shape::union([
        Shape::rect(4.0, 5.0, 4.0, 4.0, 0.0).outline(1.3),
        Shape::rect(12.0, 5.0, 4.0, 4.0, 0.0).outline(1.3),
        Shape::rect(5.0, 12.0, 10.0, 4.0, 1.0).outline(1.3),
        Shape::line(v(10.0, 12.0), v(10.0, 16.0), 0.6),
    ]);
    let crack =
        [v(13.0, 0.0), v(10.0, 4.0), v(12.5, 6.0), v(9.0, 10.0), v(4.0, 14.0), v(6.0, 18.0)];
    [
        block(|c| {
            masonry(c, STONE);
            c.fill(&Shape::rect(0.0, 0.0, SIZE, 10.6, 0.0), STONE.times(0.25));
            cut_stone(c, [0.0, 4.0, SIZE, 6.0], rgb(0x28A888));
            for x in [1.0, 11.0] {
                c.fill(&Shape::polygon(&[v(x, 9.0), v(x + 4.0, 4.6), v(x + 8.0, 9.0)]), GOLD);
            }
            cut_stone(c, [-0.4, -0.4, 20.8, 5.2], rgb(0xF8E0A8));
        }),
        block(|c| masonry(c, STONE)),
        block(|c| {
            masonry(c, STONE.times(0.92));
            c.fill(&Shape::stroke(&crack, 0.7, 0.3), STONE.times(0.25));
        }),
        block(|c| {
            tablet(c, rgb(0xC86038), &Shape::rect(4.0, 9.0, 12.0, 7.0, 0.5).outline(1.2));
            jewel(c, v(10.0, 12.5), 2.2, rgb(0x30D0A8));
            c.fill(&Shape::rect(0.0, 0.0, SIZE, 6.0, 0.0), rgb(0x401810));
            cut_stone(c, [-0.4, -0.4, 20.8, 5.6], rgb(0xF8E0A8));
        }),
        block(|c| tablet(c, rgb(0x38B090), &face)),
    ]
}

fn faceted(canvas: &mut Canvas, color: Color, bevel: f32, material: Material) {
    canvas.shade(|_, _| color.times(0.2));
    canvas.fill(&Shape::rect(0.5, 0.5, 19.0, 19.0, 0.8), |p: Vec2| {
        let height = |p: Vec2| (10.0 - (p.x - 10.0).abs().max((p.y - 10.0).abs())).min(bevel) * 0.9;
        material
            .relief(color, p, height)
            .plus(WHITE, 0.3 * smooth(1.8, 1.0, (p.x + p.y - 16.0).abs()))
    });
}

fn cavern() -> [Canvas; 5] {
    let rock = |c: &mut Canvas| cobbles(c, rgb(0x7080B0), rgb(0x181C34));
    [
        block(|c| {
            rock(c);
            turf(c, 4.4, [0xC0FFE0, 0x38C8A8, 0x187068]);
        }),
        block(rock),
        block(|c| {
            rock(c);
            jewel(c, v(8.0, 9.5), 3.0, rgb(0xF070D0));
            jewel(c, v(13.5, 14.0), 2.0, rgb(0x60E0FF));
        }),
        block(|c| faceted(c, rgb(0x30B8E0), 4.0, Material::SATIN)),
        block(|c| faceted(c, rgb(0x9858E8), 5.5, Material::SATIN)),
    ]
}

fn furnace() -> [Canvas; 5] {
    const BASALT: Color = rgb(0x786478);
    [
        block(|c| {
            cobbles(c, BASALT, rgb(0x280C10));
            turf(c, 4.0, [0xF0E0E0, 0xB098A8, 0x584860]);
        }),
        block(|c| cobbles(c, BASALT, rgb(0x280C10))),
        block(|c| {
            cobbles(c, BASALT, rgb(0x280C10));
            c.shade(|p, color| {
                let heat =
                    smooth(1.0, 0.0, cobble(p).0) * smooth(11.0, 5.0, (p - v(10.0, 10.0)).length());
                color.mix(gradient(&[(0.3, 0xD02818), (0.9, 0xFFB030)], heat), heat * 1.6)
            });
        }),
        block(|c| {
            const STEEL: Color = rgb(0x8898B8);
            c.shade(|_, _| rgb(0x181C34));
            for (from, to) in [(v(1.0, 4.0), v(19.0, 16.0)), (v(19.0, 4.0), v(1.0, 16.0))] {
                super::part(c, &Shape::line(from, to, 1.6), 1.4, STEEL.times(0.75));
            }
            for y in [0.0, 14.6] {
                super::part(
                    c,
                    &Shape::rect(0.2, y, 19.6, 4.8, 0.6),
                    1.3,
                    STEEL.times(1.25 - y * 0.025),
                );
                for x in [3.5, 16.5] {
                    super::part(c, &Shape::circle(v(x, y + 2.5), 0.9), 0.9, GOLD);
                }
            }
        }),
        block(|c| faceted(c, rgb(0xE0A428), 3.0, Material::SATIN)),
    ]
}

/// Boards, or sheets of metal with a stud at each end.
fn boards(canvas: &mut Canvas, color: Color, rows: usize, stud: Color) {
    canvas.shade(|_, _| color.times(0.2));
    let height = SIZE / rows as f32;
    for top in (0..rows).map(|row| row as f32 * height) {
        canvas.emboss(
            &Shape::rect(0.2, top + 0.3, 19.6, height - 0.6, 0.6),
            1.2,
            Material::MATTE,
            |p: Vec2| color.times(0.8 + 0.4 * blotches(v(p.x * 0.16, p.y * 0.9), 2)),
        );
        for x in [3.0, 17.0] {
            canvas.emboss(
                &Shape::circle(v(x, top + height.min(7.0) / 2.0), 1.0),
                1.0,
                Material::SATIN,
                stud,
            );
        }
    }
}

/// A theme of rough stone, under a layer in three shades.
fn wild(stone: u32, top: [u32; 3], find: u32, [platform, ornament]: [Canvas; 2]) -> [Canvas; 5] {
    let rock = |c: &mut Canvas| cobbles(c, rgb(stone), rgb(stone).times(0.3));
    let topped = block(|c| {
        rock(c);
        turf(c, 6.0, top);
    });
    let studded = block(|c| {
        rock(c);
        super::part(c, &Shape::star(v(9.0, 10.0), 5, 5.0, 2.2), 1.6, rgb(find));
    });
    [topped, block(rock), studded, platform, ornament]
}

/// A theme of boards, under a rail.
fn built(wall: u32, rows: usize, rail: u32, [platform, ornament]: [Canvas; 2]) -> [Canvas; 5] {
    let side = |c: &mut Canvas| boards(c, rgb(wall), rows, rgb(rail));
    let topped = block(|c| {
        side(c);
        super::part(c, &Shape::rect(-2.0, 0.0, 24.0, 5.0, 0.0), 1.6, rgb(rail));
    });
    let bossed = block(|c| {
        side(c);
        super::part(
            c,
            &Shape::circle(v(10.0, 10.0), 3.6).outline(2.0),
            1.0,
            rgb(rail).mix(rgb(wall), 0.5),
        );
    });
    [topped, block(side), bossed, platform, ornament]
}

fn later_themes() -> [[Canvas; 5]; 6] {
    let planks = |color, rows| block(|c| boards(c, rgb(color), rows, rgb(0xC8D0E8)));
    let bricks = |color| block(|c| masonry(c, rgb(color)));
    let tile = |color| block(|c| faceted(c, rgb(color), 3.0, Material::SATIN));
    let cross = [(4.0, 16.0), (16.0, 4.0)].map(|(a, b)| Shape::line(v(a, 4.0), v(b, 16.0), 1.0));
    let cross = Shape::union(
        cross.into_iter().chain([Shape::rect(3.0, 3.0, 14.0, 14.0, 0.0).outline(1.0)]),
    );
    let crossed = |color| block(|c| tablet(c, rgb(color), &cross));
    let sponge = block(|c| cobbles(c, rgb(0xF0A040), rgb(0x803018)));
    [
        wild(
            0xB8A088,
            [0xFFF8D0, 0xF0D088, 0xB88848],
            0xF88060,
            [planks(0xA87848, 3), bricks(0xE8C880)],
        ),
        built(0x885030, 3, 0xE0B070, [planks(0xC08850, 2), crossed(0xC89858)]),
        wild(0x587898, [0xFFD0E0, 0xF878A8, 0xA03878], 0xFFC040, [sponge, bricks(0xA8D0C8)]),
        wild(
            0x687090,
            [0xFFFFFF, 0xE8F4FF, 0x98B8E8],
            0xB0E8FF,
            [planks(0xA86838, 3), bricks(0xD8E8F8)],
        ),
        built(0x607090, 1, 0xE8B828, [crossed(0xC05038), bricks(0xB85838)]),
        built(0x704038, 2, 0xE0B040, [crossed(0xD8A030), tile(0x28A088)]),
    ]
}

/// The blocks of some of the [`THEMES`].
pub fn all(themes: std::ops::Range<usize>) -> Vec<(String, Canvas)> {
    let names = THEMES.into_iter().flat_map(|theme| theme.1).map(String::from);
    let art = [jungle(), temple(), cavern(), furnace()].into_iter().chain(later_themes());
    names.zip(art.flatten()).take(5 * themes.end).skip(5 * themes.start).collect()
}
