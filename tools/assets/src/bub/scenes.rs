//! The places in which the levels are played, each 320x240.

use std::f32::consts::PI;

use crate::art::noise::{blotches, cells, clouds, random, ridges};
use crate::art::scenery::{boulder, coral, glow, kelp, mountains, palm, some};
use crate::art::{Canvas, Color, Material, Shape, Vec2, WHITE, exp, gradient, rgb, sin, smooth, v};

type Phase = fn(&Canvas, i32, i32) -> Option<f32>;

/// A scene, and the colours of what stands in front of it.
pub struct Theme {
    pub name: &'static str,
    pub paint: fn() -> Canvas,
    pub stone: u32,
    pub metal: u32,
    pub glass: u32,
    /// The dark and bright ends of the colours that go round, and for a pixel of the scene that
    /// takes part, how far round it is.
    pub cycle: Option<([u32; 2], Phase)>,
}

pub const ALL: [Theme; 5] = [
    Theme {
        name: "REEF",
        paint: reef,
        stone: 0x5C9090,
        metal: 0xD8A040,
        glass: 0x06203C,
        cycle: None,
    },
    Theme {
        name: "DUNES",
        paint: dunes,
        stone: 0xC08C58,
        metal: 0x40B0A8,
        glass: 0x281434,
        cycle: Some((STARLIGHT, twinkling)),
    },
    Theme {
        name: "GLACIER",
        paint: glacier,
        stone: 0x88B4D8,
        metal: 0xB0B8D0,
        glass: 0x0A1634,
        cycle: Some(([0x209078, 0x58F0A8], shimmering)),
    },
    Theme {
        name: "CRATER",
        paint: crater,
        stone: 0x645058,
        metal: 0xD07838,
        glass: 0x200C14,
        cycle: Some(([0xD84810, 0xFFD850], flowing)),
    },
    Theme {
        name: "ORBIT",
        paint: orbit,
        stone: 0x707898,
        metal: 0xC070D8,
        glass: 0x100C2C,
        cycle: Some((STARLIGHT, twinkling)),
    },
];

pub const VERSUS: Theme = Theme {
    name: "VERSUS",
    paint: storm,
    stone: 0x787888,
    metal: 0xD8A040,
    glass: 0x10142C,
    cycle: None,
};

const STARLIGHT: [u32; 2] = [0x484880, 0xFFFFFF];

fn twinkling(scene: &Canvas, x: i32, y: i32) -> Option<f32> {
    let around = [(-2, 0), (2, 0), (0, -2), (0, 2)].map(|(i, j)| scene.get(x + i, y + j).luma());
    let is_star = around.iter().all(|&beside| scene.get(x, y).luma() > beside + 0.12);
    is_star.then(|| random(x, y, 1))
}

fn shimmering(scene: &Canvas, x: i32, y: i32) -> Option<f32> {
    let Color { r, g, b, .. } = scene.get(x, y);
    let is_aurora = y < 150 && g > 0.5 + 0.12 * random(x, y, 2) && g > r + 0.25 && g > b - 0.1;
    is_aurora.then(|| x as f32 / 22.0 + 0.6 * blotches(v(x as f32 / 4.0, 0.0), 3))
}

fn flowing(scene: &Canvas, x: i32, y: i32) -> Option<f32> {
    let Color { r, g, b, .. } = scene.get(x, y);
    (r > 0.85 && g > 0.36 && b < 0.6).then(|| y as f32 / 16.0 + x as f32 / 70.0)
}

fn sky(stops: &[(f32, u32)]) -> Canvas {
    let mut canvas = Canvas::new(320, 240);
    canvas.shade(|p, _| gradient(stops, p.y));
    canvas
}

fn stars(canvas: &mut Canvas, count: i32, lowest: f32) {
    for star in 0..count {
        let (x, y) = (some(star, 1, 0.0, 320.0).floor(), some(star, 2, 0.0, lowest).floor());
        let light = WHITE.mix(rgb(0x90B0FF), some(star, 3, 0.0, 1.0)).faded(smooth(
            lowest * 1.2,
            lowest * 0.5,
            y,
        ));
        canvas.plot(x as i32, y as i32, light.faded(some(star, 4, 0.25, 1.0)));
        if star % 23 == 0 {
            canvas.fill(&Shape::star(v(x + 0.5, y + 0.5), 4, 4.0, 0.7), light);
        }
    }
}

pub fn reef() -> Canvas {
    let mut canvas =
        sky(&[(0.0, 0x38C0D8), (60.0, 0x1888C0), (150.0, 0x0C4C90), (240.0, 0x082858)]);
    canvas.shade(|p, water| {
        let shaft = smooth(0.45, 0.85, clouds(v((p.x - 60.0) / (p.y + 170.0) * 13.0, 0.0), 2, 3));
        let ripple =
            smooth(0.22, 0.0, cells(v(p.x / 20.0, p.y / 6.0 + sin(p.x / 9.0) * 0.3), 2).edge);
        water.plus(
            rgb(0xA0FFF0),
            shaft * 0.26 * smooth(220.0, 0.0, p.y) + ripple * 0.3 * smooth(40.0, 0.0, p.y),
        )
    });
    for (base, seed, color) in [(195.0, 11, 0x10508C), (218.0, 5, 0x0C3C70)] {
        let crest = move |x: f32| base - 75.0 * clouds(v(x / 42.0, 0.0), 4, seed);
        canvas.fill(&Shape::ground(crest), |p: Vec2| {
            Material::MATTE.relief(rgb(color), p, |p| clouds(p * 0.09, 3, seed) * 5.0)
        });
    }
    for (x, height) in
        [(26.0, 95.0), (64.0, 75.0), (120.0, 60.0), (205.0, 70.0), (252.0, 100.0), (290.0, 80.0)]
    {
        kelp(&mut canvas, v(x, 215.0), height, rgb(0x106878));
    }
    canvas.fill(&Shape::ground(|x| 208.0 + 5.0 * sin(x / 31.0)), |p: Vec2| {
        let sand = gradient(&[(203.0, 0x487890), (240.0, 0xC8B888)], p.y);
        let light = smooth(0.2, 0.0, cells(v(p.x / 17.0, p.y / 6.0), 6).edge);
        sand.times(0.9 + 0.1 * blotches(p, 1)).plus(rgb(0xC0FFF0), light * 0.13)
    });
    kelp(&mut canvas, v(8.0, 230.0), 140.0, rgb(0x30A048));
    kelp(&mut canvas, v(311.0, 230.0), 130.0, rgb(0x48A838));
    coral(&mut canvas, v(46.0, 218.0), 17.0, rgb(0xF05878));
    coral(&mut canvas, v(272.0, 220.0), 15.0, rgb(0xF89038));
    for (at, radii) in [
        (v(22.0, 228.0), v(28.0, 15.0)),
        (v(298.0, 230.0), v(27.0, 16.0)),
        (v(58.0, 224.0), v(15.0, 8.0)),
    ] {
        boulder(&mut canvas, at, radii, rgb(0x586890));
    }
    for (x, height) in [(246.0, 20.0), (258.0, 15.0), (252.0, 27.0)] {
        let top = v(x + (x - 252.0) * 0.4, 232.0 - height);
        canvas.emboss(
            &Shape::stroke(&[v(x, 232.0), top], 2.4, 3.6),
            3.4,
            Material::SATIN,
            rgb(0x9858D0),
        );
        canvas.fill(&Shape::ellipse(top - v(0.0, 1.2), v(2.2, 1.2)), rgb(0x301050));
    }
    let starfish =
        Shape::star(v(0.0, 0.0), 5, 7.0, 2.4).grown(1.0).placed(v(26.0, 225.0), 1.0, 0.4);
    canvas.emboss(&starfish, 2.6, Material::SATIN, rgb(0xF8A830));
    canvas
}

fn dunes() -> Canvas {
    let mut canvas = sky(&[
        (0.0, 0x201858),
        (60.0, 0x683080),
        (115.0, 0xD85068),
        (150.0, 0xF89840),
        (175.0, 0xFFD878),
    ]);
    stars(&mut canvas, 90, 70.0);
    glow(&mut canvas, v(52.0, 146.0), 34.0, rgb(0xB08030));
    canvas.fill(&Shape::circle(v(52.0, 146.0), 21.0), |p: Vec2| {
        gradient(&[(125.0, 0xFFFCD0), (167.0, 0xFFC050)], p.y)
    });
    canvas.shade(|p, color| {
        let cloud = |p: Vec2| clouds(v(p.x / 70.0, p.y / 9.0), 4, 21);
        let tint =
            rgb(0x783068).mix(rgb(0xFFB080), 0.4 + (cloud(p) - cloud(p + v(0.0, 2.0))) * 7.0);
        color.mix(
            tint,
            smooth(0.52, 0.66, cloud(p)) * smooth(50.0, 85.0, p.y) * smooth(160.0, 125.0, p.y),
        )
    });
    for (apex, size) in [(v(303.0, 138.0), 42.0), (v(266.0, 116.0), 66.0)] {
        let foot = |x: f32| apex + v(x, 1.0) * size;
        for (from, to, color) in [(-0.95, -0.2, 0xF0A058), (-0.22, 0.95, 0x783850)] {
            canvas.fill(&Shape::polygon(&[apex, foot(from), foot(to)]), |p: Vec2| {
                let course = (p.y / 3.0).floor();
                let brick = random((p.x / 5.0 + course * 0.5) as i32, course as i32, 1);
                rgb(color).times(if p.y % 3.0 < 1.0 { 0.8 } else { 0.9 + 0.16 * brick })
            });
        }
    }
    for (layer, base) in [172.0, 186.0, 203.0, 224.0].into_iter().enumerate() {
        let near = layer as f32;
        let crest =
            move |x: f32| base + (4.0 + near * 1.5) * sin(x / (24.0 + near * 7.0) + near * 2.2);
        canvas.fill(&Shape::ground(crest), |p: Vec2| {
            let (depth, slope) =
                (p.y - crest(p.x), crest(p.x + p.y - base + 1.0) - crest(p.x + p.y - base));
            let sand =
                rgb(0xF0A050).mix(rgb(0x803848), smooth(-0.1, 0.14, slope) * 0.6 + depth / 45.0);
            sand.times(
                1.0 - near * 0.06 + 0.025 * near * sin(p.y * 1.9 + 5.0 * blotches(p * 0.07, 4)),
            )
        });
    }
    palm(&mut canvas, v(10.0, 238.0), v(22.0, 150.0));
    palm(&mut canvas, v(306.0, 240.0), v(297.0, 178.0));
    boulder(&mut canvas, v(30.0, 237.0), v(20.0, 9.0), rgb(0x885058));
    canvas
}

fn pine(canvas: &mut Canvas, foot: Vec2, height: f32) {
    for tier in 0..6 {
        let (top, width) = (
            foot - v(0.0, height * (0.35 + tier as f32 * 0.13)),
            height * (0.27 - tier as f32 * 0.037),
        );
        let bough =
            Shape::polygon(&[top, top + v(width, height * 0.28), top + v(-width, height * 0.28)]);
        let bough = bough.roughened(1.6, 2.5, tier);
        canvas.fill(&bough.moved(v(0.0, 2.0)), rgb(0x061C28));
        canvas.fill(&bough, |p: Vec2| {
            rgb(0x104040).mix(
                rgb(0xC0E0F8),
                smooth(0.45, 0.6, blotches(p * 0.45, 2) - (p.x - foot.x) / width * 0.35),
            )
        });
    }
}

fn glacier() -> Canvas {
    let mut canvas = sky(&[(0.0, 0x040820), (110.0, 0x102858), (180.0, 0x306090)]);
    stars(&mut canvas, 260, 150.0);
    canvas.shade(|p, mut color| {
        for (phase, level) in [(0.4, 112.0), (2.9, 84.0)] {
            let above =
                level + 17.0 * sin(p.x / 43.0 + phase) + 6.0 * sin(p.x / 15.0 + phase * 3.0) - p.y;
            let folds = 0.35 + clouds(v((p.x + above * 0.2) / 5.0, phase), 2, 6);
            let light = gradient(&[(0.0, 0x50FFA0), (22.0, 0x20C0A8), (55.0, 0xA040E0)], above);
            color = color
                .plus(light, smooth(-4.0, 3.0, above) * exp(-above.max(0.0) / 24.0) * folds * 0.62);
        }
        color
    });
    for (base, rise, seed, haze) in [(185.0, 72.0, 14, 0.4), (205.0, 58.0, 3, 0.0)] {
        mountains(&mut canvas, base, rise, seed, |p, depth, lit| {
            let snow = rgb(0x4060A0).mix(rgb(0xD0ECFF), lit);
            let rock =
                smooth(0.5, 0.62, clouds(v(p.x * 0.2, p.y * 0.11), 3, seed) + depth / 220.0 - 0.08);
            snow.mix(rgb(0x182850).times(1.0 + lit), rock).mix(rgb(0x306090), haze + depth / 110.0)
        });
    }
    canvas.fill(&Shape::ground(|_| 197.0), |p: Vec2| {
        let ice = gradient(&[(197.0, 0x60A8C0), (225.0, 0x184880)], p.y);
        let crack = smooth(0.08, 0.0, cells(v(p.x / 30.0, p.y / 7.0), 3).edge);
        ice.plus(rgb(0x40F0B0), 0.2 * blotches(v(p.x / 9.0, p.y / 30.0), 5))
            .plus(WHITE, crack * 0.25)
    });
    canvas.fill(&Shape::ground(|x| 216.0 + 7.0 * sin(x / 27.0 - 1.4)), |p: Vec2| {
        Material::MATTE.relief(rgb(0xA8C8F0), p, |p| clouds(v(p.x * 0.04, p.y * 0.12), 3, 2) * 7.0)
    });
    for (x, y, height) in
        [(58.0, 228.0, 44.0), (18.0, 238.0, 84.0), (264.0, 226.0, 40.0), (300.0, 240.0, 76.0)]
    {
        pine(&mut canvas, v(x, y), height);
    }
    canvas
}

fn crater() -> Canvas {
    let (mut canvas, vent) =
        (sky(&[(0.0, 0x140818), (90.0, 0x481020), (170.0, 0xB83818)]), v(274.0, 118.0));
    canvas.shade(|p, color| {
        let smoke = |p: Vec2| clouds(v(p.x / 46.0, p.y / 22.0), 5, 31);
        let tint = rgb(0x201018)
            .mix(rgb(0xC85020), (smoke(p) - smoke(p + v(0.0, 3.0))) * 6.0 + p.y / 500.0);
        color.mix(tint, smooth(0.42, 0.58, smoke(p)) * smooth(175.0, 110.0, p.y))
    });
    glow(&mut canvas, vent, 24.0, rgb(0xFFA030));
    for spark in 0..70 {
        let (way, time) = (some(spark, 1, -16.0, 16.0), some(spark, 2, 0.1, 1.7));
        let at = |t: f32| vent + v(way * t * 1.4, some(spark, 3, -75.0, -40.0) * t + 36.0 * t * t);
        canvas.fill(
            &Shape::stroke(&[at(time - 0.09), at(time)], 0.2, 0.8),
            rgb(0xFFF090).mix(rgb(0xF85010), time * 0.6),
        );
    }
    mountains(&mut canvas, 196.0, 66.0, 9, |_, depth, lit| {
        rgb(0x301020).mix(rgb(0x702820), (1.0 - lit) * 0.7 + depth / 90.0)
    });
    let cone = Shape::ground(move |x| {
        vent.y
            + 92.0 * (1.0 - exp(-((x - vent.x).abs() - 9.0).max(0.0) / 52.0))
            + 3.0 * clouds(v(x / 5.0, 0.0), 2, 1)
    });
    canvas.fill(&cone, |p: Vec2| {
        let gully =
            |p: Vec2| ridges(v((p.x - vent.x) / (p.y - vent.y + 22.0) * 3.2, p.y / 42.0), 3, 12);
        let rock = Material::MATTE.relief(rgb(0x402430), p, |p| gully(p) * 6.0);
        let heat = smooth(0.7, 0.95, gully(p) + 0.25 * smooth(22.0, 0.0, p.y - vent.y));
        rock.mix(gradient(&[(0.0, 0xA01808), (0.6, 0xF87010), (1.0, 0xFFE070)], heat), heat * 2.0)
    });
    canvas.fill(&Shape::ground(|x| 196.0 + 2.0 * sin(x / 19.0)), |p: Vec2| {
        let plate = |p: Vec2| cells(v(p.x / 22.0, 420.0 / (p.y - 150.0)), 7).edge;
        let crust = Material::MATTE
            .relief(rgb(0x38202C), p, |p| plate(p).min(0.35) * 9.0 + blotches(p * 0.5, 1));
        gradient(&[(0.0, 0xFFF090), (0.07, 0xF87810), (0.18, 0x901808)], plate(p))
            .mix(crust, smooth(0.1, 0.22, plate(p)))
    });
    for (foot, height, width) in [(6.0, 118.0, 20.0), (32.0, 62.0, 15.0), (316.0, 58.0, 17.0)] {
        let spire = Shape::stroke(&[v(foot, 246.0), v(foot + 4.0, 240.0 - height)], width, 2.0)
            .roughened(4.0, 11.0, 2);
        canvas.emboss(&spire, 7.0, Material { bounce: 1.6, ..Material::MATTE }, |p: Vec2| {
            Material::MATTE.relief(
                rgb(0x382030).mix(rgb(0x883018), (p.y - 170.0) / 110.0),
                p,
                |p| clouds(p * 0.2, 3, 4) * 5.0,
            )
        });
    }
    canvas
}

/// Rock pitted with craters about `size` apart, squashed by `tilt` as on distant ground.
fn regolith(p: Vec2, color: Color, size: f32, tilt: f32) -> Color {
    Material::MATTE.relief(color, p, |p| {
        let pit = cells(v(p.x, p.y * tilt) * (1.0 / size), 15);
        let out = pit.middle / (0.15 + 0.25 * pit.shade);
        size * 0.06 * (smooth(0.3, 1.0, out) - 0.5 * smooth(1.0, 1.5, out)) + clouds(p * 0.25, 2, 3)
    })
}

fn orbit() -> Canvas {
    let mut canvas = sky(&[(0.0, 0x060414), (240.0, 0x100828)]);
    canvas.shade(|p, space| {
        let swirl = p * (1.0 / 70.0) + v(clouds(p * 0.02, 3, 1), clouds(p * 0.02, 3, 2));
        let gas = |seed: u32| smooth(0.42, 0.85, clouds(swirl, 5, seed));
        space.plus(rgb(0xB02890), gas(8) * 0.8).plus(rgb(0x1870D0), gas(17) * 0.8)
    });
    stars(&mut canvas, 420, 300.0);
    let (planet, radius) = (v(279.0, 130.0), 29.0);
    let rings =
        |front: bool| {
            move |p: Vec2| {
                let local = (p - planet).turned(0.42);
                let out = v(local.x, local.y * 3.8).length() / radius;
                let cover = smooth(1.25, 1.32, out)
                    * smooth(1.95, 1.88, out)
                    * smooth(0.01, 0.06, (out - 1.66).abs());
                rgb(0xE8C8A0)
                    .times(0.75 + 0.25 * sin(out * 24.0))
                    .faded(if (local.y > 0.0) == front { cover } else { 0.0 })
            }
        };
    canvas.fill(&Shape::circle(planet, 60.0), rings(false));
    canvas.emboss(
        &Shape::circle(planet, radius),
        radius,
        Material { ambient: 0.1, ..Material::MATTE },
        |p: Vec2| {
            let local = (p - planet).turned(0.42);
            let band = clouds(v(local.x * 0.03, (local.y + local.x * local.x * 0.006) * 0.2), 3, 5);
            gradient(&[(0.25, 0x903828), (0.5, 0xD08848), (0.75, 0xE8D0A0)], band)
        },
    );
    canvas.fill(&Shape::circle(planet, 60.0), rings(true));
    let world = Shape::circle(v(38.0, 150.0), 19.0);
    canvas.blur(&world, 5.0, rgb(0x50A0FF).faded(0.7));
    canvas.emboss(&world, 19.0, Material { ambient: 0.1, ..Material::SATIN }, |p: Vec2| {
        let ground = rgb(0x1850B8).mix(rgb(0x409840), smooth(0.5, 0.54, clouds(p * 0.1, 4, 6)));
        ground.mix(rgb(0xD8E0E8), smooth(0.54, 0.7, clouds(v(p.x * 0.09, p.y * 0.22), 3, 9)))
    });
    mountains(&mut canvas, 212.0, 26.0, 4, |_, _, lit| rgb(0x282444).mix(rgb(0x8880A8), lit));
    canvas.fill(&Shape::ground(|x| 208.0 - 5.0 * sin(x * PI / 320.0)), |p: Vec2| {
        regolith(p, gradient(&[(204.0, 0x585078), (240.0, 0x9890B0)], p.y), 26.0, 2.4)
    });
    canvas
}

fn storm() -> Canvas {
    let mut canvas = sky(&[(0.0, 0x0C0C28), (120.0, 0x302860), (190.0, 0x586090)]);
    canvas.shade(|p, color| {
        let cloud = |p: Vec2| clouds(v(p.x / 52.0, p.y / 24.0), 5, 44);
        let tint =
            rgb(0x181838).mix(rgb(0x9088D0), 0.15 + (cloud(p) - cloud(p + v(-1.0, 3.0))) * 6.0);
        color.mix(tint, smooth(0.38, 0.55, cloud(p)) * smooth(185.0, 120.0, p.y))
    });
    for layer in 0..7 {
        let near = layer as f32;
        let crest = move |x: f32| {
            188.0
                + near * (4.0 + near * 0.6)
                + (2.0 + near) * sin(x / (6.0 + near * 2.0) + near * 2.0).abs()
        };
        canvas.fill(&Shape::ground(crest), |p: Vec2| {
            let depth = p.y - crest(p.x);
            let foam =
                smooth(1.0 + near * 0.6, 0.0, depth * (0.3 + 1.6 * blotches(p * 0.35, layer)));
            rgb(0x285888).mix(rgb(0x081830), depth / 12.0).mix(rgb(0xB8D0F0), foam * 0.8)
        });
    }
    boulder(&mut canvas, v(8.0, 236.0), v(26.0, 22.0), rgb(0x404060));
    canvas
}

/// A fork of lightning, 56x124.
pub fn bolt() -> Canvas {
    let mut canvas = Canvas::new(56, 124);
    for (top, steps, lean, seed) in
        [(v(34.0, 0.0), 15, -0.8, 1), (v(29.0, 48.0), 7, 3.0, 2), (v(31.0, 28.0), 6, -4.2, 3)]
    {
        let joint = |step: i32| {
            top + v(step as f32 * lean + some(step, seed, -4.0, 4.0), step as f32 * 8.0)
        };
        let fork = Shape::stroke(&Vec::from_iter((0..=steps).map(joint)), steps as f32 * 0.08, 0.4);
        canvas.fill(&fork.grown(0.8), rgb(0x88A0F0));
        canvas.fill(&fork, WHITE);
    }
    canvas.cut_out(rgb(0x586090))
}
