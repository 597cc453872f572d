//! The places that the levels pass through, each measured as 320x240.

use super::super::{glint, sky};
use super::gems;
use super::temple::{marble, pillar};
use crate::art::noise::{blotches, cells, clouds};
use crate::art::scenery::{boulder, coral, fish, glow, kelp, mountains, palm, some};
use crate::art::{
    BLACK, Canvas, Color, Material, Shape, Vec2, WHITE, exp, gradient, rgb, sin, smooth, v,
};

/// A scene, and the colours of what stands in front of it.
pub struct Theme {
    pub name: &'static str,
    pub paint: fn() -> Canvas,
    pub stone: u32,
    pub glass: u32,
}

pub const ALL: [Theme; 5] = [
    Theme { name: "HARBOUR", paint: harbour, stone: 0xF0D8C0, glass: 0x140C2C },
    Theme { name: "DESERT", paint: desert, stone: 0xD0A870, glass: 0x080C28 },
    Theme { name: "CAVE", paint: cave, stone: 0x9080B8, glass: 0x140820 },
    Theme { name: "DEEP", paint: deep, stone: 0x88C0B0, glass: 0x021420 },
    Theme { name: "AURORA", paint: aurora, stone: 0xC0D8F0, glass: 0x041020 },
];

pub fn stars(canvas: &mut Canvas, count: i32, lowest: f32) {
    for star in 0..count {
        let at = v(some(star, 11, 0.0, 320.0), some(star, 12, 0.0, lowest));
        let light = rgb(0xE0E8FF).faded(smooth(lowest * 1.1, lowest * 0.4, at.y));
        canvas.fill(&Shape::circle(at, some(star, 13, 0.1, 0.5)), light);
        if star % 19 == 0 {
            glint(canvas, at, 3.0, light);
        }
    }
}

/// Turns all below the horizon into water that mirrors what is above.
pub fn water(canvas: &mut Canvas, horizon: f32, deep: Color) {
    let above = canvas.clone();
    canvas.fill(&Shape::ground(move |_| horizon), |p: Vec2| {
        let depth = p.y - horizon;
        let wave =
            blotches(v(p.x / (5.0 + depth * 0.25), 90.0 * (depth + 6.0).sqrt() / 9.0), 5) - 0.5;
        let seen = v(p.x + wave * (2.0 + depth * 0.2), horizon - 1.0 - depth * (0.9 + wave * 0.7));
        let mirrored =
            above.get((seen.x.clamp(0.0, 319.0) * 2.0) as i32, (seen.y.max(0.0) * 2.0) as i32);
        mirrored.mix(deep, 0.25 + depth * 0.005 - wave * 0.35)
    });
}

/// A temple seen from the front, standing on `foot`.
pub fn shrine(canvas: &mut Canvas, foot: Vec2, size: f32, stone: Color) {
    let block = |canvas: &mut Canvas, shape: Shape, shade: f32| {
        canvas.emboss(&shape.placed(foot, size, 0.0), size, Material::MATTE, stone.times(shade));
    };
    block(canvas, Shape::rect(-17.0, -25.0, 34.0, 22.0, 0.0), 0.3);
    for place in 0..6 {
        block(canvas, Shape::rect(-21.0 + 7.7 * place as f32, -25.0, 3.5, 22.0, 0.0), 1.0);
        block(canvas, Shape::rect(-21.8 + 7.7 * place as f32, -25.0, 5.1, 1.6, 0.0), 1.0);
    }
    for step in [0.0, 1.0, 2.0] {
        block(
            canvas,
            Shape::rect(-23.0 - 2.0 * step, 2.0 * step - 4.0, 46.0 + 4.0 * step, 2.0, 0.0),
            0.9,
        );
    }
    block(canvas, Shape::rect(-22.5, -29.5, 45.0, 4.5, 0.0), 0.9);
    let gable = Shape::polygon(&[v(-25.0, -29.5), v(0.0, -39.0), v(25.0, -29.5)]);
    block(canvas, gable.clone(), 1.0);
    block(canvas, gable.grown(-1.5), 0.65);
}

fn cypress(canvas: &mut Canvas, root: Vec2, height: f32, color: Color) {
    let spine = [root, root - v(0.0, height * 0.3), root - v(0.0, height)];
    let tree = Shape::stroke(&spine, height * 0.13, 0.3).roughened(1.0, 2.5, root.x as u32);
    canvas.emboss(&tree, height * 0.1, Material::MATTE, |p: Vec2| {
        color.times(0.6 + 0.8 * blotches(p * 0.9, 2))
    });
}

fn galley(canvas: &mut Canvas, at: Vec2, size: f32) {
    let (wood, place) = (rgb(0x301828), |shape: Shape| shape.placed(at, size, 0.0));
    canvas.blur(&place(Shape::ellipse(v(0.0, 5.0), v(17.0, 4.0))), 2.0, wood.faded(0.5));
    let hull = Shape::ellipse(v(0.0, -7.0), v(20.0, 10.0))
        .minus(&Shape::ellipse(v(0.0, -11.0), v(19.0, 8.5)));
    let stern = Shape::curve([v(18.0, -4.0), v(24.0, -13.0), v(17.0, -14.0)], 1.3, 0.5);
    let mast = Shape::line(v(0.0, -2.0), v(0.0, -31.0), 0.5);
    let oar = |n: i32| Shape::line(v(n as f32 * 3.4, -1.0), v(n as f32 * 3.4 + 4.0, 6.0), 0.25);
    canvas
        .fill(&place(Shape::union([hull, stern, mast].into_iter().chain((-4..4).map(oar)))), wood);
    let sail = Shape::ellipse(v(-2.0, -18.0), v(13.0, 19.0))
        .minus(&Shape::ellipse(v(17.0, -18.0), v(10.0, 14.0)));
    let sail = place(sail.within(&Shape::rect(-20.0, -28.0, 40.0, 20.0, 0.0)));
    canvas.emboss(&sail, 4.0 * size, Material::MATTE, |p: Vec2| {
        rgb(0xF8D8B0).mix(rgb(0xC03038), sin((p.x - at.x) / size * 1.1) * 4.0 + 0.5)
    });
    canvas.fill(&place(Shape::line(v(-15.0, -28.0), v(11.0, -28.0), 0.5)), wood);
}

fn harbour() -> Canvas {
    let (sun, horizon) = (v(272.0, 143.0), 160.0);
    let mut canvas = sky(&[
        (0.0, 0x202068),
        (55.0, 0x6C3890),
        (105.0, 0xE05878),
        (140.0, 0xFF9850),
        (160.0, 0xFFC868),
    ]);
    glow(&mut canvas, sun, 34.0, rgb(0xC08030));
    canvas.fill(&Shape::circle(sun, 13.0), rgb(0xFFF8D0));
    canvas.shade(|p, air| {
        let cloud = |p: Vec2| clouds(v(p.x / 55.0, p.y / 9.0), 4, 7);
        let under = smooth(-0.06, 0.1, cloud(p) - cloud(p + v(0.0, 2.0)));
        let color =
            air.mix(rgb(0x582868), 0.55).mix(rgb(0xFFB880), under * smooth(-30.0, 120.0, p.y));
        air.mix(color, smooth(0.52, 0.66, cloud(p)) * smooth(150.0, 115.0, p.y))
    });
    let isles = move |x: f32| {
        horizon + 9.0 - 34.0 * clouds(v(x / 34.0, 2.0), 4, 3) * smooth(275.0, 215.0, x)
    };
    canvas.fill(&Shape::ground(isles), |p: Vec2| {
        gradient(&[(135.0, 0x8C4078), (160.0, 0xC06878)], p.y)
    });
    water(&mut canvas, horizon, rgb(0x242060));
    galley(&mut canvas, v(285.0, 205.0), 1.15);
    galley(&mut canvas, v(243.0, 171.0), 0.4);
    let cliff =
        |x: f32| 146.0 + 110.0 * smooth(62.0, 125.0, x) + 5.0 * clouds(v(x / 9.0, 0.0), 3, 1);
    canvas.fill(&Shape::ground(cliff), |p: Vec2| {
        let rock = gradient(&[(146.0, 0xC07860), (190.0, 0x704058), (240.0, 0x302040)], p.y);
        let ground = rock.mix(
            rgb(0x485030),
            smooth(9.0, 2.0, p.y - cliff(p.x) - 12.0 * (blotches(p * 0.2, 1) - 0.5)),
        );
        Material::MATTE.relief(ground, p, |p| clouds(v(p.x * 0.1, p.y * 0.06), 4, 2) * -11.0)
    });
    shrine(&mut canvas, v(44.0, 149.0), 1.1, rgb(0xFFD8B0));
    for (x, y, height) in
        [(8.0, 152.0, 48.0), (77.0, 168.0, 30.0), (16.0, 236.0, 62.0), (32.0, 244.0, 48.0)]
    {
        cypress(&mut canvas, v(x, y), height, rgb(0x284830));
    }
    canvas
}

fn pyramid(canvas: &mut Canvas, peak: Vec2, height: f32) {
    let corner = |across: f32| peak + v(across, 1.0) * height;
    for (from, to, color) in [(-1.15, 0.3, 0xC8B098), (0.3, 1.1, 0x383860)] {
        canvas.fill(&Shape::polygon(&[peak, corner(from), corner(to)]), |p: Vec2| {
            let course = 0.9 + 0.1 * sin(p.y * 3.0) + 0.14 * (blotches(v(p.x * 0.5, p.y), 3) - 0.5);
            rgb(color).times(course * (1.05 - 0.4 * (p.y - peak.y) / height))
        });
    }
    glint(canvas, peak, 4.0, rgb(0xFFF0C0));
}

fn desert() -> Canvas {
    let moon = v(26.0, 52.0);
    let mut canvas =
        sky(&[(0.0, 0x040824), (90.0, 0x14246C), (150.0, 0x4858A0), (175.0, 0xB08898)]);
    canvas.shade(|p, night| {
        let band = exp(-(p.y - 150.0 + p.x * 0.45).abs() / 22.0);
        night.plus(rgb(0x8070C0), band * smooth(0.3, 0.8, clouds(p * 0.06, 4, 9)) * 0.6)
    });
    stars(&mut canvas, 520, 165.0);
    glow(&mut canvas, moon, 24.0, rgb(0x7080B0));
    canvas.fill(&Shape::circle(moon, 15.0), |p: Vec2| {
        rgb(0xFFFCE8).mix(rgb(0xB0B8D0), smooth(0.45, 0.7, clouds(p * 0.17, 3, 2)))
    });
    pyramid(&mut canvas, v(306.0, 138.0), 44.0);
    pyramid(&mut canvas, v(262.0, 116.0), 68.0);
    pyramid(&mut canvas, v(150.0, 128.0), 54.0);
    pyramid(&mut canvas, v(66.0, 146.0), 34.0);
    for (base, seed, light) in [(177.0, 1.0, 0.62), (192.0, 3.3, 0.78), (214.0, 5.1, 0.95)] {
        let crest =
            move |x: f32| base + 6.0 * sin(x / 27.0 + seed) + 2.5 * sin(x / 12.0 + seed * 2.0);
        canvas.fill(&Shape::ground(crest), |p: Vec2| {
            let depth = p.y - crest(p.x);
            let along = p.x + depth * 1.4 + 5.0 * sin(depth * 0.22);
            let lee = smooth(-0.12, 0.12, crest(along + 1.0) - crest(along - 1.0));
            let ripple = 1.0 + 0.05 * sin(p.y * 2.4 + 5.0 * blotches(p * 0.08, 1));
            rgb(0xD8A878)
                .mix(rgb(0x484070), lee * 0.8)
                .times(light * ripple * (1.0 - depth * 0.008))
        });
    }
    palm(&mut canvas, v(22.0, 232.0), v(32.0, 142.0));
    palm(&mut canvas, v(34.0, 234.0), v(62.0, 178.0));
    boulder(&mut canvas, v(26.0, 238.0), v(26.0, 9.0), rgb(0x786068));
    boulder(&mut canvas, v(296.0, 236.0), v(18.0, 9.0), rgb(0x786068));
    canvas
}

fn crystals(canvas: &mut Canvas, root: Vec2, size: f32, lean: f32, color: Color) {
    glow(canvas, root + Vec2::polar(lean, size * 0.4), size * 0.45, color.times(0.6));
    for spike in [-3, 3, -2, 2, 1, -1, 0] {
        let length =
            size * (1.0 - 0.17 * (spike as f32).abs()) * some(spike, root.x as i32, 0.8, 1.1);
        let (half, angle) = (size * 0.09, lean + spike as f32 * 0.27);
        let edges = [(-1.0, 0.8), (-0.4, 0.76), (0.45, 0.77), (1.0, 0.82)];
        for (face, light) in edges.windows(2).zip([1.15, 0.8, 0.45]) {
            let [left, right] = [face[0], face[1]].map(|(x, y)| v(x * half, -y * length));
            let side = [v(left.x * 0.6, 4.0), left, right, v(right.x * 0.6, 4.0)];
            for (corners, shine) in [(&side[..], 0.0), (&[left, v(0.0, -length), right], 0.28)] {
                let shape = Shape::polygon(corners).placed(root, 1.0, angle);
                canvas.fill(&shape.grown(0.15), |p: Vec2| {
                    let up = (p - root).length() / length;
                    color.times(light * (0.35 + 0.85 * up)).plus(WHITE, (shine + 0.15 * up) * light)
                });
                canvas.fill(&shape.outline(0.3), WHITE.faded(0.25));
            }
        }
    }
    glint(canvas, root + Vec2::polar(lean, size * 0.76), size * 0.12, WHITE);
}

fn cave() -> Canvas {
    let mut canvas = sky(&[(0.0, 0x100820), (120.0, 0x382070), (185.0, 0x3860A0)]);
    for (reach, seed, color) in [(125.0, 3, 0x302068), (85.0, 8, 0x241448), (48.0, 5, 0x1C0C30)] {
        let teeth = move |x: f32, seed| {
            let tooth = clouds(v(x / 9.0, 0.0), 2, seed);
            reach * (0.2 + 1.3 * tooth * tooth * tooth)
        };
        let rock = |p: Vec2| {
            Material::SATIN
                .relief(rgb(color), p, |p| clouds(v(p.x * 0.25, p.y * 0.05), 3, seed) * 4.0)
        };
        let floor = Shape::ground(move |x| 196.0 - teeth(x, seed + 1) * 0.6);
        canvas.fill(
            &Shape::rect(0.0, -5.0, 320.0, 200.0, 0.0)
                .minus(&Shape::ground(move |x| teeth(x, seed))),
            rock,
        );
        canvas.fill(&floor, rock);
    }
    crystals(&mut canvas, v(66.0, 186.0), 40.0, 0.1, rgb(0x30C8F0));
    crystals(&mut canvas, v(252.0, 186.0), 44.0, -0.1, rgb(0xF050B0));
    crystals(&mut canvas, v(8.0, 4.0), 52.0, 2.7, rgb(0x40E0A0));
    water(&mut canvas, 186.0, rgb(0x101040));
    crystals(&mut canvas, v(20.0, 232.0), 98.0, 0.15, rgb(0xB058F8));
    crystals(&mut canvas, v(302.0, 234.0), 84.0, -0.2, rgb(0x38A8F8));
    for (x, radii) in [(18.0, v(36.0, 15.0)), (302.0, v(38.0, 14.0)), (62.0, v(20.0, 8.0))] {
        boulder(&mut canvas, v(x, 238.0), radii, rgb(0x40306C));
    }
    for mote in 0..60 {
        let at = v(some(mote, 5, 0.0, 320.0), some(mote, 6, 50.0, 200.0));
        canvas.blur(&Shape::circle(at, 0.3), 0.9, rgb(0xB0F0FF).faded(some(mote, 7, 0.3, 1.0)));
    }
    canvas
}

fn deep() -> Canvas {
    let mut canvas =
        sky(&[(0.0, 0x30B8B8), (70.0, 0x107898), (160.0, 0x084868), (240.0, 0x042840)]);
    shrine(&mut canvas, v(268.0, 192.0), 1.7, rgb(0x288898));
    pillar(&mut canvas, 70.0, [140.0, 205.0], 4.5, rgb(0x287890));
    canvas.shade(|p, sea| {
        let shaft = smooth(0.45, 0.8, clouds(v((p.x - 110.0) / (p.y + 150.0) * 11.0, 0.0), 2, 12));
        let swell =
            smooth(0.25, 0.0, cells(v(p.x / 24.0, p.y / 5.0 + sin(p.x / 8.0) * 0.4), 7).edge);
        let light = shaft * 0.22 * smooth(230.0, 0.0, p.y) + swell * 0.3 * smooth(34.0, 0.0, p.y);
        sea.mix(rgb(0x0C5878), 0.2).plus(rgb(0xB0FFE0), light)
    });
    canvas.fill(&Shape::ground(|x| 195.0 + 4.0 * sin(x / 23.0 + 1.0)), |p: Vec2| {
        let net = smooth(0.18, 0.0, cells(v(p.x / 15.0, p.y / 5.0), 3).edge);
        marble(gradient(&[(190.0, 0x145870), (240.0, 0x98B088)], p.y), p * 4.0)
            .plus(WHITE, net * 0.08)
    });
    pillar(&mut canvas, 34.0, [104.0, 222.0], 8.0, rgb(0x68B0A8));
    for (x, height, color) in
        [(8.0, 150.0, 0x289858), (52.0, 70.0, 0x48A040), (314.0, 105.0, 0x309050)]
    {
        kelp(&mut canvas, v(x, 236.0), height, rgb(color));
    }
    coral(&mut canvas, v(72.0, 232.0), 13.0, rgb(0xF06870));
    coral(&mut canvas, v(244.0, 230.0), 12.0, rgb(0xF0A040));
    boulder(&mut canvas, v(22.0, 236.0), v(26.0, 11.0), rgb(0x407080));
    let jar = Shape::ellipse(v(0.0, 0.0), v(9.0, 14.0))
        .melted(&Shape::rect(-3.5, -22.0, 7.0, 12.0, 0.0), 5.0);
    let handles = Shape::ellipse(v(0.0, -13.0), v(8.5, 5.5)).outline(1.5);
    for part in [handles, jar, Shape::rect(-5.5, -24.0, 11.0, 3.0, 1.5)] {
        canvas.emboss(
            &part.placed(v(296.0, 222.0), 1.0, -1.35),
            7.0,
            Material::SATIN,
            rgb(0xC07048),
        );
    }
    for (kind, x, y) in [(3, 268.0, 224.0), (2, 274.0, 231.0), (0, 263.0, 232.0)] {
        gems::gem(kind).paint(&mut canvas, v(x, y), 0.27, x, 0.0);
    }
    for one in 0..11 {
        let shoal = if one < 6 { v(50.0, 96.0) } else { v(236.0, 110.0) };
        let at = shoal + v(some(one, 1, 0.0, 34.0), (one % 6) as f32 * 7.0);
        fish(&mut canvas, at, some(one, 3, 0.5, 0.85), rgb(0xF8C828));
    }
    canvas
}

fn fir(canvas: &mut Canvas, root: Vec2, height: f32) {
    canvas.fill(&Shape::line(root, root - v(0.0, height / 2.0), height * 0.025), rgb(0x181420));
    for tier in 0..7 {
        let (top, half) = (
            root - v(0.0, height * (0.34 + 0.11 * tier as f32)),
            height * (0.24 - 0.03 * tier as f32),
        );
        let boughs =
            Shape::polygon(&[top, top + v(half, height * 0.24), top + v(-half, height * 0.24)]);
        canvas.fill(&boughs.roughened(1.6, 2.5, tier), |p: Vec2| {
            let snow = clouds(v(p.x * 0.35, p.y * 0.6), 2, 1) - (p.x - root.x) / half * 0.2;
            rgb(0x082028).mix(rgb(0x98D0D8), smooth(0.52, 0.62, snow))
        });
    }
}

fn aurora() -> Canvas {
    let mut canvas = sky(&[(0.0, 0x040820), (110.0, 0x0C2048), (180.0, 0x185868)]);
    stars(&mut canvas, 400, 170.0);
    for (base, phase, strength) in [(122.0, 0.6, 0.85), (72.0, 2.9, 0.55)] {
        canvas.shade(|p, night| {
            let up = base + 20.0 * sin(p.x / 41.0 + phase) + 7.0 * sin(p.x / 13.0 + phase) - p.y;
            let rays = 0.35 + clouds(v((p.x + up * 0.15) / 3.5, phase), 3, 6);
            let color = gradient(&[(0.0, 0x70FFB0), (22.0, 0x20D0A0), (55.0, 0xA040E0)], up);
            night.plus(color, strength * rays * smooth(-5.0, 3.0, up) * exp(-up.max(0.0) / 36.0))
        });
    }
    mountains(&mut canvas, 190.0, 58.0, 21, |_, depth, lee| {
        rgb(0xB0E8E0).mix(rgb(0x284078), lee).mix(rgb(0x102848), depth / 55.0)
    });
    water(&mut canvas, 184.0, rgb(0x082038));
    let bank = |x: f32| 250.0 - 38.0 * smooth(40.0, 160.0, (x - 160.0).abs()) + 2.0 * sin(x / 9.0);
    canvas.fill(&Shape::ground(bank), |p: Vec2| {
        let snow = rgb(0xB8E0E8).mix(rgb(0x4868A8), (p.y - bank(p.x)) / 34.0);
        Material::MATTE.relief(snow, p, |p| clouds(v(p.x * 0.05, p.y * 0.14), 2, 4) * 4.0)
    });
    for (x, y, height) in
        [(44.0, 222.0, 48.0), (16.0, 232.0, 92.0), (282.0, 222.0, 44.0), (306.0, 234.0, 80.0)]
    {
        canvas.blur(&Shape::ellipse(v(x + 3.0, y), v(height * 0.2, 2.5)), 2.0, BLACK.faded(0.35));
        fir(&mut canvas, v(x, y), height);
    }
    canvas
}
