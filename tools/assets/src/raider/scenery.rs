//! The trees, stones, crystals and treasure of which the backgrounds are made.

use super::{GOLD, INK};
use crate::art::noise::{blotches, clouds, random};
use crate::art::{
    BLACK, Canvas, Color, Material, Shape, Vec2, WHITE, exp, gradient, rgb, sin, smooth, v,
};

/// Numbers that are the same on every run.
pub struct Dice(pub i32);

impl Dice {
    pub fn roll(&mut self, low: f32, high: f32) -> f32 {
        self.0 += 1;
        low + (high - low) * random(self.0, 5, 1999)
    }
}

/// A screen graded from top to bottom.
pub fn wash(stops: &[(f32, u32)]) -> Canvas {
    let mut canvas = Canvas::new(320, 200);
    canvas.fill(&Shape::ground(|_| -9.0), |p: Vec2| gradient(stops, p.y));
    canvas
}

pub fn lamp(canvas: &mut Canvas, at: Vec2, reach: f32, light: Color) {
    canvas.shade(|p, color| {
        color.plus(light.mix(color.times(2.0), 0.35), exp(-(p - at).length() / reach))
    });
}

/// Darkens the corners.
pub fn vignette(canvas: &mut Canvas, strength: f32) {
    canvas.shade(|p, color| {
        let out = v((p.x - 160.0) / 160.0, (p.y - 100.0) / 120.0).length();
        color.times(1.0 - strength * smooth(0.5, 1.3, out))
    });
}

pub fn cloudbanks(canvas: &mut Canvas, lowest: f32, light: Color) {
    canvas.shade(|p, sky| {
        let density = |y: f32| clouds(v(p.x / 70.0, y / 17.0), 4, 12);
        let lit = light.times(0.95 + 1.6 * (density(p.y + 2.0) - density(p.y)));
        sky.mix(lit, smooth(0.52, 0.72, density(p.y)) * smooth(lowest, lowest * 0.5, p.y) * 0.8)
    });
}

pub fn hills(canvas: &mut Canvas, base: f32, rise: f32, seed: u32, color: Color, mist: Color) {
    let crest = move |x: f32| base - rise * crate::art::noise::ridges(v(x / 95.0, 0.5), 4, seed);
    canvas.fill(&Shape::ground(crest), |p: Vec2| {
        let rough = Material { ambient: 0.7, ..Material::MATTE };
        let lit = rough.relief(color, p, |p| clouds(v(p.x / 16.0, p.y / 26.0), 3, seed) * 14.0);
        lit.mix(mist, smooth(base - rise * 0.8, base + 10.0, p.y))
    });
}

/// A mass of leaves.
pub fn bush(canvas: &mut Canvas, at: Vec2, radius: f32, color: Color) {
    let shape =
        Shape::ellipse(at, v(radius * 1.25, radius)).roughened(radius * 0.22, 4.5, at.x as u32);
    canvas.emboss(&shape, radius, Material { ambient: 0.6, ..Material::MATTE }, |p: Vec2| {
        color.times(0.86 + 0.28 * smooth(0.35, 0.65, blotches(v(p.x * 0.4, p.y * 0.55), 8)))
    });
}

/// Treetops across the screen, over solid shade.
pub fn canopy(canvas: &mut Canvas, y: f32, size: f32, color: Color) {
    let mut dice = Dice(y as i32 * 50);
    canvas.fill(&Shape::ground(move |_| y + size * 0.5), color.times(0.68));
    for row in [0.0, 1.0] {
        let mut x = -size * row;
        while x < 330.0 {
            let at = v(x, y + row * size + dice.roll(-0.45, 0.45) * size);
            bush(
                canvas,
                at,
                size * dice.roll(0.7, 1.15),
                color.times(dice.roll(0.9, 1.08) - 0.1 * row),
            );
            x += size * dice.roll(1.1, 1.7);
        }
    }
}

pub fn frond(canvas: &mut Canvas, root: Vec2, angle: f32, length: f32, color: Color) {
    let spine = |share: f32| {
        root + Vec2::polar(angle, length * share) + v(0.0, share * share * length * 0.5)
    };
    for step in 1..=12 {
        let share = step as f32 / 12.0;
        let (at, along) = (spine(share), (spine(share + 0.05) - spine(share)) * (20.0 / length));
        let reach = length * 0.24 * sin(0.5 + share * 2.3);
        for side in [-0.9, 0.9] {
            let tip = at + along.turned(side) * reach + v(0.0, reach * 0.3);
            canvas.fill(
                &Shape::stroke(&[at, tip], length * 0.036, 0.25),
                color.times(1.0 + side * 0.14),
            );
        }
    }
}

pub fn palm(canvas: &mut Canvas, root: Vec2, top: Vec2, size: f32, bark: Color, leaf: Color) {
    let trunk =
        Shape::curve([root, v(root.x, (root.y + top.y) / 2.0), top], size * 0.1, size * 0.055);
    canvas.emboss(&trunk, size * 0.1, Material::MATTE, |p: Vec2| {
        bark.times(0.9 + 0.14 * sin(p.y * 1.4))
    });
    for (index, angle) in [-2.0, 2.0, -1.4, 1.4, -0.8, 0.8, -0.25, 0.3].into_iter().enumerate() {
        frond(canvas, top, angle, size, leaf.times(0.75 + 0.05 * index as f32));
    }
}

pub fn vine(canvas: &mut Canvas, x: f32, length: f32, color: Color) {
    let at = |y: f32| v(x + 2.5 * sin(y * 0.09 + x), y);
    let points: Vec<Vec2> = (0..=(length / 5.0) as i32).map(|step| at(step as f32 * 5.0)).collect();
    canvas.fill(&Shape::stroke(&points, 0.9, 0.5), color.times(0.7));
    for (index, &point) in points.iter().enumerate() {
        let leaf =
            Shape::ellipse(v(0.0, 3.0), v(1.6, 3.0)).placed(point, 1.0, [0.9, -0.9][index % 2]);
        canvas.fill(&leaf, color.times(0.85 + 0.3 * random(index as i32, x as i32, 2)));
    }
}

/// A stepped pyramid with a stair and a shrine, standing on `base`.
pub fn pyramid(canvas: &mut Canvas, base: Vec2, scale: f32, stone: Color, door: Color) {
    let here = |shape: Shape| shape.placed(base, scale, 0.0);
    for tier in 0..6 {
        let (half, y) = (56.0 - 7.5 * tier as f32, -11.0 * tier as f32);
        let face = [v(-half, y), v(3.0 - half, y - 11.0), v(half - 3.0, y - 11.0), v(half, y)];
        canvas.fill(&here(Shape::polygon(&face)), |p: Vec2| {
            let local = (p - base) * (1.0 / scale);
            let ledge = if local.y < y - 9.0 { 1.16 } else { 0.8 + 0.018 * (local.y - y + 9.0) };
            stone.times(ledge * (1.0 - local.x * 0.004) * (0.92 + 0.16 * blotches(p * 0.5, 1)))
        });
    }
    let stair = here(Shape::polygon(&[v(-13.0, 0.0), v(-6.0, -66.0), v(6.0, -66.0), v(13.0, 0.0)]));
    canvas.fill(&stair.moved(v(2.5, 0.0)), stone.times(0.66));
    canvas.fill(&stair, |p: Vec2| stone.times(if p.y as i32 % 2 == 0 { 1.14 } else { 0.92 }));
    for (place, shade) in [
        ([-11.0, -81.0, 22.0, 15.0], 0.95),
        ([-13.0, -84.0, 26.0, 4.0], 1.15),
        ([-7.0, -90.0, 14.0, 6.0], 1.0),
    ] {
        canvas.fill(
            &here(Shape::rect(place[0], place[1], place[2], place[3], 0.0)),
            stone.times(shade),
        );
    }
    canvas.fill(&here(Shape::rect(-3.5, -77.0, 7.0, 11.0, 0.5)), door);
}

/// A wall of coursed stone.
pub fn ashlar(color: Color) -> Canvas {
    let mut canvas = Canvas::new(320, 200);
    canvas.shade(|p, _| {
        let row = (p.y / 14.0).floor();
        let x = p.x + random(row as i32, 0, 4) * 34.0;
        let (across, down) = (x % 34.0, p.y % 14.0);
        let joint = if across < 1.0 || down < 1.0 {
            0.6
        } else if across < 2.0 || down < 2.0 {
            1.14
        } else {
            1.0
        };
        let own = 0.86 + 0.24 * random((x / 34.0) as i32, row as i32, 7);
        color.times(joint * own * (0.84 + 0.32 * clouds(p * 0.12, 3, 2)))
    });
    canvas
}

pub fn carve(canvas: &mut Canvas, shape: &Shape, bevel: f32, color: Color) {
    canvas.blur(&shape.moved(v(1.5, 2.0)), 2.0, BLACK.faded(0.45));
    canvas.emboss(shape, bevel, Material { ambient: 0.45, ..Material::MATTE }, |p: Vec2| {
        color.times(0.86 + 0.28 * clouds(p * 0.2, 2, 5))
    });
}

pub fn pillar(canvas: &mut Canvas, x: f32, color: Color) {
    canvas.blur(&Shape::rect(x - 8.0, -9.0, 28.0, 220.0, 0.0), 5.0, BLACK.faded(0.45));
    canvas.emboss(
        &Shape::rect(x - 12.0, -30.0, 24.0, 260.0, 0.0),
        12.0,
        Material::MATTE,
        |p: Vec2| {
            color.times(
                (0.92 + 0.09 * sin((p.x - x) * 1.55)) * (0.88 + 0.24 * clouds(p * 0.15, 2, 3)),
            )
        },
    );
    for y in [26.0, 33.0, 96.0, 162.0, 169.0] {
        carve(canvas, &Shape::rect(x - 14.5, y, 29.0, 6.0, 2.0), 2.5, color);
    }
}

/// A great stone face with a headdress of rays. `eyes` is the light behind it.
pub fn idol(canvas: &mut Canvas, at: Vec2, stone: Color, eyes: Color) {
    let here = |shape: Shape| shape.moved(at);
    for ray in -5..=5 {
        let blade = Shape::polygon(&[
            v(-9.0, -40.0),
            v(-8.0, -70.0),
            v(0.0, -82.0),
            v(8.0, -70.0),
            v(9.0, -40.0),
        ]);
        let scale = if ray % 2 == 0 { 1.0 } else { 0.88 };
        carve(
            canvas,
            &blade.placed(at, scale, ray as f32 * 0.34),
            3.0,
            stone.times(0.7 + 0.15 * scale),
        );
    }
    carve(canvas, &here(Shape::rect(-42.0, -44.0, 84.0, 106.0, 22.0)), 16.0, stone);
    carve(canvas, &here(Shape::rect(-46.0, -44.0, 92.0, 16.0, 4.0)), 4.0, stone.times(1.08));
    for stud in -3..=3 {
        carve(
            canvas,
            &here(Shape::circle(v(stud as f32 * 12.0, -36.0), 3.6)),
            3.0,
            stone.times(1.2),
        );
    }
    for side in [-1.0, 1.0] {
        carve(
            canvas,
            &here(Shape::circle(v(side * 50.0, 16.0), 9.0).outline(7.0)),
            3.0,
            stone.times(1.05),
        );
        let socket = here(Shape::ellipse(v(side * 20.0, -7.0), v(12.0, 6.5)));
        canvas.emboss(&socket, -4.0, Material::MATTE, stone.times(0.45));
        canvas.blur(&socket.grown(-3.0), 3.0, eyes);
        carve(
            canvas,
            &here(Shape::line(v(side * 7.0, -13.0), v(side * 33.0, -19.0), 3.4)),
            3.0,
            stone.times(1.1),
        );
    }
    let nose =
        Shape::polygon(&[v(-2.0, -12.0), v(2.0, -12.0), v(9.0, 16.0), v(-9.0, 16.0)]).grown(2.5);
    carve(canvas, &here(nose), 6.0, stone.times(1.1));
    let mouth = here(Shape::rect(-22.0, 29.0, 44.0, 17.0, 7.0));
    canvas.fill(&mouth, stone.times(0.3).mix(eyes, 0.25));
    for tooth in -2..2 {
        carve(
            canvas,
            &here(Shape::rect(tooth as f32 * 8.0 + 0.5, 29.0, 7.0, 8.0, 1.5)),
            2.0,
            stone.times(1.15),
        );
    }
    carve(canvas, &mouth.outline(6.0), 3.0, stone.times(1.05));
}

/// A layer of cave: a dripping roof and a spiky floor, each about `depth` deep.
pub fn grotto(canvas: &mut Canvas, depth: f32, seed: u32, color: Color) {
    let spikes = move |x: f32, seed: u32| {
        let (tooth, share) = ((x / 17.0).floor() as i32, x / 17.0 - (x / 17.0).floor());
        let (point, length) = (1.0 - (2.0 * share - 1.0).abs(), random(tooth, 1, seed));
        depth * (0.25 + 0.75 * clouds(v(x / 60.0, 0.0), 3, seed))
            + point * point * length * length * 52.0
    };
    let roof = Shape::new(v(0.0, 0.0), v(320.0, 200.0), move |p| {
        p.y - spikes(p.x + seed as f32 * 5.0, seed)
    });
    let floor = Shape::ground(move |x| 204.0 - spikes(x + seed as f32 * 3.0, seed + 9) * 0.85);
    for shape in [roof, floor] {
        canvas.fill(&shape, |p: Vec2| {
            let height = |p: Vec2| clouds(v(p.x / 9.0, p.y / 22.0), 3, seed) * 8.0;
            let rim = smooth(-7.0, 0.0, shape.distance(p)) * 0.22;
            Material { ambient: 0.55, ..Material::MATTE }.relief(color.times(1.0 + rim), p, height)
        });
    }
}

pub fn crystals(canvas: &mut Canvas, root: Vec2, size: f32, color: Color) {
    lamp(canvas, root - v(0.0, size * 0.5), size * 0.7, color.times(0.45));
    for (angle, length) in [(-0.95, 0.5), (0.9, 0.55), (-0.45, 0.8), (0.42, 0.72), (0.0, 1.0)] {
        let (tall, half) = (size * length, size * 0.115);
        let outline = [
            v(-half * 0.6, 0.0),
            v(-half, half * 1.7 - tall),
            v(0.0, -tall),
            v(half, half * 1.7 - tall),
            v(half * 0.6, 0.0),
        ];
        canvas.fill(&Shape::polygon(&outline).placed(root, 1.0, angle), |p: Vec2| {
            let local = (p - root).turned(-angle);
            let facet = if local.x < -half * 0.3 {
                1.15
            } else if local.x < half * 0.35 {
                0.85
            } else {
                0.55
            };
            color.times(facet * (0.5 - 0.6 * local.y / tall))
        });
    }
}

pub fn toadstool(canvas: &mut Canvas, root: Vec2, size: f32, color: Color) {
    let top = root + v(sin(root.x) * size * 0.2, -size);
    lamp(canvas, top, size * 0.5, color.times(0.4));
    let stalk = Shape::curve([root, root - v(0.0, size * 0.6), top], size * 0.1, size * 0.06);
    canvas.emboss(&stalk, size * 0.1, Material::MATTE, color.mix(rgb(0x506070), 0.6));
    canvas.fill(&Shape::ellipse(top, v(size * 0.46, size * 0.08)), color.times(1.3));
    let cap = Shape::ellipse(top, v(size * 0.5, size * 0.32)).minus(&Shape::ground(move |_| top.y));
    canvas.emboss(&cap, size * 0.2, Material::MATTE, color.times(0.8));
    for (x, y, radius) in [(-0.26, -0.1, 0.05), (-0.02, -0.2, 0.06), (0.24, -0.11, 0.045)] {
        canvas.fill(&Shape::circle(top + v(x, y) * size, radius * size), color.mix(WHITE, 0.3));
    }
}

/// Falling water or lava, from `top` down, in colours from dark to bright.
pub fn cascade(canvas: &mut Canvas, top: Vec2, half: f32, colors: [u32; 3]) {
    let stream =
        Shape::stroke(&[top, v(top.x, 210.0)], half * 0.75, half * 1.2).roughened(2.0, 9.0, 4);
    canvas.fill(&stream, |p: Vec2| {
        let streak =
            clouds(v(p.x / 3.0, p.y / 38.0), 3, 6) + smooth(0.0, -half, stream.distance(p)) * 0.2;
        gradient(&[(0.3, colors[0]), (0.62, colors[1]), (0.95, colors[2])], streak)
    });
}

/// A heap of coins and jewels, whose middle is on the ground at `base`.
pub fn hoard(canvas: &mut Canvas, base: Vec2, size: Vec2, light: f32) {
    let mut dice = Dice(base.x as i32);
    let crest = move |x: f32| base.y - size.y * smooth(1.1, 0.0, ((x - base.x) / size.x).abs());
    let mound = Shape::ground(crest).within(&Shape::rect(
        base.x - size.x,
        0.0,
        2.0 * size.x,
        base.y + 4.0,
        0.0,
    ));
    canvas.fill(&mound, rgb(0x785010).times(light));
    for index in 0..(size.x * size.y / 7.0) as i32 {
        let x = base.x + dice.roll(-1.0, 1.0) * size.x;
        let at = v(x, dice.roll(crest(x), base.y + 3.0));
        let (shape, color) = match index % 37 {
            0 => (
                Shape::star(at, 3, 3.6, 3.0),
                rgb([0xF82858, 0x28D888, 0x38A8FF][index as usize % 3]),
            ),
            _ => (
                Shape::ellipse(v(0.0, 0.0), v(3.6, 2.1)).placed(at, 1.0, dice.roll(-0.6, 0.6)),
                GOLD,
            ),
        };
        let shade = light * dice.roll(0.85, 1.2) * (1.0 - 0.25 * (x - base.x) / size.x);
        canvas.fill(&shape.grown(0.5).moved(v(0.2, 0.5)), INK.mix(color, 0.25 * light));
        canvas.emboss(
            &shape,
            1.3,
            Material { gloss: 0.4 * light, ..Material::SATIN },
            color.times(shade),
        );
    }
}
