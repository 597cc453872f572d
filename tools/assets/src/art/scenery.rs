//! Pieces of landscape, sized for a picture of 320x240 units. Zoom the canvas for a larger one.

use super::noise::{clouds, random, ridges};
use super::{BLACK, Canvas, Color, Material, Shape, Vec2, WHITE, exp, rgb, sin, smooth, v};

/// A number from `low` to `high` that is fixed by `index` and `salt`.
pub fn some(index: i32, salt: i32, low: f32, high: f32) -> f32 {
    low + (high - low) * random(index, salt, 77)
}

/// Light that fades with the distance from a point.
pub fn glow(canvas: &mut Canvas, at: Vec2, reach: f32, light: Color) {
    canvas.shade(|p, color| color.plus(light, exp(-(p - at).length() / reach)));
}

/// A rock, with its shadow.
pub fn boulder(canvas: &mut Canvas, at: Vec2, radii: Vec2, color: Color) {
    let shape = Shape::ellipse(at, radii).roughened(3.0, 14.0, at.x as u32);
    canvas.blur(&shape.moved(v(3.0, 3.0)), 5.0, BLACK.faded(0.35));
    canvas.emboss(&shape, radii.y * 0.8, Material::MATTE, |p: Vec2| {
        Material::MATTE.relief(color, p, |p| clouds(p * 0.14, 3, 8) * 5.0)
    });
}

/// A range whose peaks reach `rise` above `base`, coloured by depth under the crest and by slope.
pub fn mountains(
    canvas: &mut Canvas,
    base: f32,
    rise: f32,
    seed: u32,
    paint: impl Fn(Vec2, f32, f32) -> Color,
) {
    let crest = move |x: f32| base - rise * ridges(v(x / 75.0, 0.3), 4, seed);
    canvas.fill(&Shape::ground(crest), |p: Vec2| {
        let depth = p.y - crest(p.x);
        let wander = (clouds(p * 0.07, 3, seed) - 0.5) * depth.min(30.0) * 1.3;
        let slope = (crest(p.x + wander - 2.0) - crest(p.x + wander + 2.0)) / 4.0;
        paint(p, depth, smooth(-0.35, 0.35, slope))
    });
}

/// A swaying stem with leaves.
pub fn kelp(canvas: &mut Canvas, root: Vec2, height: f32, color: Color) {
    let spine: Vec<Vec2> = (0..=(height / 6.0) as i32)
        .map(|joint| root + v(sin(joint as f32 * 0.45 + root.x) * 5.0, joint as f32 * -6.0))
        .collect();
    for (joint, &at) in spine.iter().enumerate().skip(1) {
        let side = if joint % 2 == 0 { 1.0 } else { -1.0 };
        let leaf = Shape::ellipse(v(0.0, -7.0), v(2.3, 7.5)).placed(
            at,
            1.1 - joint as f32 * 0.015,
            side * 0.65,
        );
        canvas.emboss(&leaf, 2.3, Material::MATTE, color.times(0.8 + joint as f32 * 0.02));
    }
    canvas.emboss(&Shape::stroke(&spine, 1.3, 0.6), 1.3, Material::MATTE, color.times(0.75));
}

fn branches(from: Vec2, angle: f32, length: f32, radius: f32, seed: i32) -> Vec<Shape> {
    let to = from + Vec2::polar(angle, length);
    let mut shapes = vec![Shape::stroke(&[from, to], radius, radius * 0.8)];
    for fork in (0..2).filter(|_| radius > 1.4) {
        let bend = (fork as f32 * 2.0 - 1.0) * some(seed, fork, 0.35, 0.75);
        let length = length * some(seed, fork + 2, 0.65, 0.95);
        shapes.extend(branches(to, angle * 0.8 + bend, length, radius * 0.78, seed * 2 + fork));
    }
    shapes
}

/// A branching coral, whose first stem is `size` long.
pub fn coral(canvas: &mut Canvas, root: Vec2, size: f32, color: Color) {
    let shape = Shape::union(branches(root, 0.0, size, 3.2, root.x as i32));
    canvas.fill(&shape.grown(0.7), color.times(0.25));
    canvas.emboss(&shape, 2.4, Material::SATIN, |p: Vec2| {
        color.mix(rgb(0xFFE0C0), (root.y - p.y) / size * 0.15)
    });
}

/// A striped fish that faces left.
pub fn fish(canvas: &mut Canvas, at: Vec2, size: f32, color: Color) {
    let tail = Shape::polygon(&[v(3.0, 0.0), v(9.0, -3.6), v(8.0, 0.0), v(9.0, 3.6)]);
    let shape = Shape::ellipse(v(0.0, 0.0), v(5.5, 3.4)).melted(&tail, 1.0).placed(at, size, 0.1);
    canvas.emboss(&shape, 3.0 * size, Material::SATIN, |p: Vec2| {
        color.mix(WHITE, sin((p.x - at.x) / size * 1.3) * 3.0 - 2.0)
    });
    canvas.fill(&Shape::circle(at + v(-3.4, -1.0) * size, 0.8 * size), BLACK);
}

/// A palm at dusk.
pub fn palm(canvas: &mut Canvas, root: Vec2, top: Vec2) {
    let trunk = Shape::curve([root, v(root.x, top.y + 30.0), top], 3.6, 1.8);
    canvas.emboss(&trunk, 3.0, Material::MATTE, |p: Vec2| {
        rgb(0x582C30).times(0.85 + 0.25 * sin(p.y * 1.6))
    });
    for frond in 0..8 {
        let way = Vec2::polar((frond as f32 - 3.5) * 0.52, 1.0);
        let along = |t: f32| top + way * (29.0 * t) + v(0.0, 15.0 * t * t);
        let leaflets = (1..14).map(|leaflet| {
            let t = leaflet as f32 / 13.0;
            Shape::stroke(
                &[along(t - 0.08), along(t), along(t) + v(way.x * 2.0, 7.0 * sin(t * 2.6))],
                1.1,
                0.2,
            )
        });
        canvas.fill(
            &Shape::union(leaflets),
            rgb(0x183028).mix(rgb(0x506028), some(frond, 0, 0.0, 0.7)),
        );
    }
}
