//! Each mode's ground and border, under the wooden panel. The grounds are dark and quiet, so that
//! what lies on them stands out, and faintly chequered, so that a turn can be judged.

use std::f32::consts::TAU;

use super::plants::{fern, leaf};
use super::{INK, disc, oval};
use crate::art::noise::{cells, clouds, random};
use crate::art::scenery::some;
use crate::art::*;

const CORNER: Vec2 = v(10.0, 70.0);
const MIDDLE: Vec2 = v(320.0, 270.0);
/// The left edge and width of each well in the panel.
const WELLS: [(f32, f32); 5] =
    [(6.0, 108.0), (118.0, 104.0), (226.0, 67.0), (297.0, 192.0), (493.0, 141.0)];

pub fn all() -> [(&'static str, Canvas); 4] {
    [
        ("LAWN.BMP", finished(lawn(), 0xB85838)),
        ("CANYON.BMP", finished(canyon(), 0xD0A060)),
        ("JUNGLE.BMP", finished(jungle(), 0x98905C)),
        ("TEMPLE.BMP", finished(temple(), 0xE0A830)),
    ]
}

/// The column and row of the cell that holds a point.
fn cell(p: Vec2) -> (i32, i32) {
    (((p.x - CORNER.x) / 20.0).floor() as i32, ((p.y - CORNER.y) / 20.0).floor() as i32)
}

fn ground(paint: impl Fn(Vec2) -> Color) -> Canvas {
    let mut canvas = Canvas::new(640, 480);
    canvas.shade(|p, _| paint(p));
    canvas
}

fn somewhere(index: i32, salt: i32) -> Vec2 {
    v(some(index, salt, 10.0, 630.0), some(index, salt + 1, 70.0, 470.0))
}

fn tufts(canvas: &mut Canvas, count: i32, color: Color) {
    for (tuft, blade) in (0..count).flat_map(|tuft| (-1..2).map(move |blade| (tuft, blade as f32)))
    {
        let (root, height) = (somewhere(tuft, 10) + v(blade * 1.4, 0.0), some(tuft, 12, 3.5, 7.0));
        let shape = Shape::stroke(&[root, root + Vec2::polar(blade * 0.45, height)], 0.8, 0.2);
        canvas.fill(&shape.moved(v(1.0, 1.0)), BLACK.faded(0.2));
        canvas.fill(&shape, color.times(some(tuft, 13, 0.8, 1.15)));
    }
}

fn pebbles(canvas: &mut Canvas, count: i32, color: Color) {
    for pebble in 0..count {
        let (at, size) = (somewhere(pebble, 20), some(pebble, 22, 1.2, 3.0));
        let shape = oval(at.x, at.y, size * 1.25, size);
        canvas.blur(&shape.moved(v(1.0, 1.2)), 1.0, BLACK.faded(0.35));
        canvas.emboss(&shape, size, Material::MATTE, color.times(some(pebble, 23, 0.8, 1.1)));
    }
}

fn lawn() -> Canvas {
    let mut canvas =
        ground(|p| gradient(&[(0.3, 0x184820), (0.7, 0x285C20)], clouds(p * 0.012, 3, 1)));
    tufts(&mut canvas, 1300, rgb(0x30702C));
    for daisy in 0..46 {
        let at =
            somewhere(daisy / 3, 30) + Vec2::polar(daisy as f32 * 2.3, some(daisy, 32, 4.0, 16.0));
        canvas.fill(&Shape::star(at, 6, 3.0, 1.4), rgb(0xB8D0B8).faded(0.6));
        canvas.fill(&disc(at.x, at.y, 0.9), rgb(0xC0B030));
    }
    canvas
}

fn canyon() -> Canvas {
    let mut canvas = ground(|p| {
        let clay = gradient(&[(0.3, 0x583020), (0.7, 0x744828)], clouds(p * 0.01, 3, 2));
        let dryness = smooth(0.35, 0.6, clouds(p * 0.008, 2, 7));
        let plates = |p: Vec2| {
            smooth(0.0, 0.12, cells(p * 0.034 + v(clouds(p * 0.08, 2, 3) * 0.3, 0.0), 4).edge)
        };
        Material::MATTE
            .relief(clay, p, |p| plates(p) * dryness * 0.7)
            .times(1.0 - 0.22 * dryness * (1.0 - plates(p)))
    });
    pebbles(&mut canvas, 130, rgb(0x8C6444));
    tufts(&mut canvas, 70, rgb(0x887038));
    canvas
}

fn jungle() -> Canvas {
    let mut canvas = ground(|p| {
        let moss = clouds(p * 0.011, 4, 12);
        gradient(&[(0.38, 0x403020), (0.47, 0x303420), (0.53, 0x184028), (0.7, 0x144C38)], moss)
    });
    pebbles(&mut canvas, 70, rgb(0x505038));
    for fallen in 0..70 {
        let color = rgb(0x684820).mix(rgb(0x285830), some(fallen, 42, -0.4, 1.2)).faded(0.75);
        leaf(
            &mut canvas,
            somewhere(fallen, 40),
            some(fallen, 43, 10.0, 17.0),
            some(fallen, 44, 0.0, TAU),
            color,
        );
    }
    tufts(&mut canvas, 320, rgb(0x245C38));
    for (clump, root) in (0..).zip([
        v(10.0, 70.0),
        v(630.0, 70.0),
        v(10.0, 470.0),
        v(630.0, 470.0),
        v(250.0, 476.0),
        v(410.0, 64.0),
    ]) {
        let inward = atan2(MIDDLE.x - root.x, root.y - MIDDLE.y);
        for frond in -2..3 {
            let (spread, length) = (frond as f32 * 0.42, some(clump, frond, 62.0, 104.0));
            fern(&mut canvas, root, length, inward + spread, spread * 0.9, rgb(0x205C38));
        }
    }
    canvas
}

fn temple() -> Canvas {
    let mut canvas = ground(|p| {
        let (column, row) = cell(p);
        let vein =
            smooth(0.06, 0.0, (clouds(p * 0.03 + v(row as f32, column as f32), 3, 9) - 0.5).abs());
        let marble =
            rgb(0x402438).mix(rgb(0x4C2C34), random(column, row, 1)).times(1.0 + 0.12 * vein);
        match ((p.x - CORNER.x + 20.0) as i32 % 20, (p.y - CORNER.y + 80.0) as i32 % 20) {
            (19, _) | (_, 19) => marble.times(0.62),
            (0, _) | (_, 0) => marble.times(1.22),
            _ => marble,
        }
    });
    let ring = |radius, width| Shape::circle(MIDDLE, radius).outline(width);
    let rays = Shape::star(MIDDLE, 16, 112.0, 66.0).minus(&Shape::circle(MIDDLE, 56.0));
    let studs = (0..32)
        .map(|n| Shape::star(MIDDLE + Vec2::polar(n as f32 * TAU / 32.0, 131.0), 4, 6.0, 3.0));
    let spiral: Vec<Vec2> =
        (0..60).map(|n| MIDDLE + Vec2::polar(n as f32 * 0.27, 44.0 - n as f32 * 0.7)).collect();
    for inlay in [rays, ring(120.0, 3.0), ring(142.0, 4.0), Shape::stroke(&spiral, 1.0, 6.0)]
        .into_iter()
        .chain(studs)
    {
        canvas.emboss(&inlay, 1.5, Material::MATTE, rgb(0xC89038).faded(0.2));
    }
    canvas
}

/// A ground with its light, its border of bricks of a colour, and the panel.
fn finished(mut canvas: Canvas, brick: u32) -> Canvas {
    let inside = Shape::rect(CORNER.x, CORNER.y, 620.0, 400.0, 0.0);
    canvas.shade(|p, color| {
        let chequer = if (cell(p).0 + cell(p).1) % 2 == 0 { 1.06 } else { 0.96 };
        let shadow = 0.5 + 0.5 * smooth(2.0, -7.0, inside.distance(p - v(2.0, 3.0)));
        color.times(chequer * shadow * (1.14 - 0.3 * smooth(100.0, 420.0, (p - MIDDLE).length())))
    });
    canvas.fill(&Shape::rect(0.0, 60.0, 640.0, 420.0, 0.0).minus(&inside), INK);
    let across = (0..32).flat_map(|n| [60.0, 470.0].map(|y| (n as f32 * 20.0, y, 20.0, 10.0)));
    let down = (0..20).flat_map(|n| [0.0, 630.0].map(|x| (x, 70.0 + n as f32 * 20.0, 10.0, 20.0)));
    for (index, (x, y, width, height)) in (0..).zip(across.chain(down)) {
        let color = rgb(brick).times(some(index, 50, 0.75, 1.05));
        canvas.emboss(
            &Shape::rect(x + 0.5, y + 0.5, width - 1.0, height - 1.0, 1.6),
            2.4,
            Material::SATIN,
            |p: Vec2| color.times(0.78 + 0.44 * clouds(p * 0.3, 2, 6)),
        );
    }
    canvas.emboss(&Shape::rect(0.0, 0.0, 640.0, 60.0, 0.0), 2.5, Material::SATIN, |p: Vec2| {
        gradient(&[(0.25, 0x603414), (0.75, 0xA86830)], clouds(v(p.x * 0.015, p.y * 0.5), 3, 3))
    });
    for (x, width) in WELLS {
        canvas.emboss(&Shape::rect(x, 5.0, width, 50.0, 5.0), -2.0, Material::SATIN, |p: Vec2| {
            gradient(&[(5.0, 0x081410), (55.0, 0x183428)], p.y)
        });
    }
    canvas
}
