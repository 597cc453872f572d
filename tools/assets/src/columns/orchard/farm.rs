//! The view from the orchard, measured as 320x240.

use std::f32::consts::TAU;

use super::super::sky;
use super::{BARK, fruit};
use crate::art::noise::{blotches, clouds};
use crate::art::scenery::{glow, some};
use crate::art::{BLACK, Canvas, Color, Material, Shape, Vec2, WHITE, rgb, sin, smooth, v};

pub struct Season {
    pub name: &'static str,
    sky: [u32; 3],
    sun: Vec2,
    grass: [u32; 2],
    leaves: [u32; 2],
    /// Whether the trees bear apples rather than blossom.
    ripe: bool,
}

pub const SEASONS: [Season; 2] = [
    Season {
        name: "SPRING",
        sky: [0x3080E8, 0x88C8F8, 0xE0F8F8],
        sun: v(196.0, 30.0),
        grass: [0x48A838, 0xA0D850],
        leaves: [0x48A040, 0xFFC0D8],
        ripe: false,
    },
    Season {
        name: "AUTUMN",
        sky: [0x5860A8, 0xF0A078, 0xFFE098],
        sun: v(186.0, 92.0),
        grass: [0x888828, 0xE8B848],
        leaves: [0xB84818, 0xF8B828],
        ripe: true,
    },
];

/// A crown of leaves, as many lit tufts.
fn crown(canvas: &mut Canvas, at: Vec2, radius: f32, season: &Season) {
    let ([dark, light], seed) = (season.leaves.map(rgb), (at.x + at.y) as i32);
    canvas.fill(&Shape::circle(at, radius * 0.9), dark.times(0.5));
    let (tufts, size) = (14 + (radius * radius / 9.0) as i32, (radius * 0.36).min(6.0));
    for tuft in 0..tufts {
        let out = (1.0 - tuft as f32 / tufts as f32).sqrt() * radius * 0.92;
        let offset = Vec2::polar(tuft as f32 * 2.4, out);
        let sunny = 0.5 - offset.dot(v(0.3, 0.4)) / radius;
        let color = dark.mix(light, sunny + some(tuft, seed, -0.5, 0.5)).times(0.75 + 0.35 * sunny);
        let shape = Shape::circle(at + offset, size).roughened(size * 0.35, 2.0, tuft as u32);
        canvas.emboss(&shape, size, Material { ambient: 0.6, ..Material::MATTE }, color);
    }
}

fn tree(canvas: &mut Canvas, root: Vec2, radius: f32, season: &Season) {
    let top = root - v(0.0, radius * 1.55);
    canvas.blur(&Shape::ellipse(root, v(radius, radius * 0.22)), 1.0, BLACK.faded(0.25));
    let trunk = Shape::stroke(&[root, top], radius * 0.16, radius * 0.1);
    canvas.emboss(&trunk, radius * 0.15, Material::MATTE, rgb(0x785030));
    crown(canvas, top, radius, season);
}

fn barn(canvas: &mut Canvas, foot: Vec2) {
    let shape =
        |points: &[(f32, f32)]| points.iter().map(|&(x, y)| foot + v(x, y)).collect::<Vec<_>>();
    let boards = |color: u32| move |p: Vec2| rgb(color).times(0.92 + 0.1 * sin(p.x * 3.5));
    let gable =
        shape(&[(-15.0, -15.0), (-10.0, -25.0), (0.0, -30.0), (10.0, -25.0), (15.0, -15.0)]);
    let front = [gable.clone(), shape(&[(14.0, 0.0), (-14.0, 0.0)])].concat();
    canvas.fill(
        &Shape::polygon(&shape(&[(14.0, 0.0), (36.0, -2.0), (36.0, -16.0), (14.0, -16.0)])),
        boards(0x882020),
    );
    let roof = shape(&[(0.0, -30.0), (23.0, -29.0), (32.0, -25.0), (38.0, -15.0), (15.0, -14.0)]);
    canvas.fill(&Shape::polygon(&roof), |p: Vec2| rgb(0x585068).times(0.9 + 0.12 * sin(p.y * 3.0)));
    canvas.fill(&Shape::polygon(&front), boards(0xD03830));
    let door = shape(&[
        (-6.0, 0.0),
        (-6.0, -12.0),
        (6.0, -12.0),
        (6.0, 0.0),
        (-6.0, -12.0),
        (-6.0, 0.0),
        (6.0, -12.0),
    ]);
    let loft = Shape::circle(foot + v(0.0, -20.0), 2.6);
    canvas.fill(&loft, BARK);
    for trim in [Shape::stroke(&gable, 0.8, 0.8), Shape::stroke(&door, 0.5, 0.5), loft.outline(0.8)]
    {
        canvas.fill(&trim, rgb(0xFFF8E8));
    }
}

fn windmill(canvas: &mut Canvas, foot: Vec2) {
    let hub = foot - v(0.0, 23.0);
    let tower =
        [v(-6.0, 0.0), v(-3.6, -22.0), v(3.6, -22.0), v(6.0, 0.0)].map(|corner| foot + corner);
    canvas.emboss(&Shape::polygon(&tower), 4.0, Material::MATTE, rgb(0xF0E8D8));
    canvas.emboss(&Shape::circle(hub, 4.4), 4.0, Material::MATTE, rgb(0x905040));
    canvas.fill(&Shape::rect(foot.x - 1.3, foot.y - 5.0, 2.6, 5.0, 1.0), BARK);
    for arm in 0..4 {
        let angle = 0.5 + arm as f32 * TAU / 4.0;
        canvas
            .fill(&Shape::rect(0.0, -19.0, 4.4, 15.0, 0.0).placed(hub, 1.0, angle), rgb(0xFFF8F0));
        canvas.fill(&Shape::line(hub, hub + Vec2::polar(angle, 19.5), 0.4), rgb(0x603820));
    }
}

fn hill(
    canvas: &mut Canvas,
    crest: impl Fn(f32) -> f32 + Copy + 'static,
    haze: (Color, f32),
    season: &Season,
) {
    let [dark, light] = season.grass.map(rgb);
    canvas.fill(&Shape::ground(crest), |p: Vec2| {
        let depth = p.y - crest(p.x);
        let furrow = 0.18 * sin((p.x + depth * 2.5) * 0.5) * haze.1.min(0.2) * 5.0;
        let blades = (blotches(v(p.x * 1.3, p.y * 0.4), 3) - 0.5) * (0.4 - haze.1).max(0.0);
        light.mix(dark, depth / 34.0 + furrow + blades).mix(haze.0, haze.1)
    });
}

pub fn paint(season: &Season) -> Canvas {
    let [high, middle, low] = season.sky;
    let mut canvas = sky(&[(0.0, high), (75.0, middle), (120.0, low)]);
    glow(&mut canvas, season.sun, 20.0, rgb(0xA09050));
    canvas.fill(&Shape::circle(season.sun, 9.0), rgb(0xFFFFE8));
    canvas.shade(|p, air| {
        let cloud = |p: Vec2| clouds(v(p.x / 42.0, p.y / 15.0), 4, high);
        let shade = smooth(-0.05, 0.12, cloud(p - v(0.0, 3.0)) - cloud(p));
        air.mix(
            WHITE.mix(rgb(middle), 0.1 + shade * 0.55),
            smooth(0.55, 0.63, cloud(p)) * smooth(110.0, 70.0, p.y),
        )
    });
    hill(&mut canvas, |x| 108.0 + 8.0 * sin(x / 33.0), (rgb(middle), 0.6), season);
    windmill(&mut canvas, v(216.0, 115.0));
    hill(&mut canvas, |x| 122.0 - 9.0 * sin(x / 45.0 + 3.0), (rgb(low), 0.25), season);
    barn(&mut canvas, v(246.0, 146.0));
    hill(&mut canvas, |x| 142.0 + 5.0 * sin(x / 50.0 + 2.2), (rgb(low), 0.1), season);
    for (y, radius, pitch) in [(146.0, 5.0, 17.0), (156.0, 7.5, 25.0), (171.0, 10.5, 36.0)] {
        for x in (0..).map(|place| y - 150.0 + place as f32 * pitch).take_while(|&x| x < 232.0) {
            tree(&mut canvas, v(x, y), radius, season);
        }
    }
    hill(&mut canvas, |x| 178.0 + 4.0 * sin(x / 40.0), (WHITE, 0.0), season);
    let pickets = (0..36)
        .map(|post| Shape::line(v(post as f32 * 9.0, 172.0), v(post as f32 * 9.0, 192.0), 1.8));
    for part in
        [177.0, 187.0].map(|y| Shape::rect(0.0, y, 320.0, 2.4, 0.0)).into_iter().chain(pickets)
    {
        canvas.emboss(&part, 1.2, Material::MATTE, rgb(0xF8F0E0));
    }
    for bloom in 0..150 {
        let at = v(some(bloom, 1, 0.0, 320.0), some(bloom, 2, 196.0, 240.0));
        let color =
            rgb(if bloom % 3 == 0 { 0xFFE040 } else { season.leaves[usize::from(!season.ripe)] });
        canvas.fill(&Shape::star(at, 5, 1.8, 1.0), color);
    }
    let trunk = Shape::curve([v(306.0, 226.0), v(314.0, 130.0), v(300.0, 50.0)], 11.0, 6.0);
    let bough = Shape::curve([v(308.0, 110.0), v(290.0, 80.0), v(262.0, 56.0)], 4.5, 2.0);
    canvas.emboss(&trunk.melted(&bough, 6.0), 8.0, Material::MATTE, |p: Vec2| {
        Material::MATTE.relief(rgb(0x885830), p, |p| clouds(v(p.x * 0.5, p.y * 0.07), 2, 1) * 2.5)
    });
    for (x, y, radius) in [(312.0, 50.0, 30.0), (256.0, 34.0, 27.0), (292.0, 12.0, 38.0)] {
        crown(&mut canvas, v(x, y), radius, season);
    }
    let apples =
        [(244, 44), (262, 24), (272, 52), (290, 34), (306, 62), (308, 16), (280, 228), (289, 233)];
    for (x, y) in apples.into_iter().filter(|_| season.ripe) {
        fruit::paint(&mut canvas, 0, v(x as f32, y as f32), 0.33);
    }
    canvas.shrunk(1)
}
