//! The rooms' backgrounds, two for each theme. They are kept dim, so that sprites stand out.

use super::scenery::*;
use crate::art::noise::{cells, clouds};
use crate::art::{BLACK, Canvas, Material, Shape, Vec2, gradient, rgb, sin, smooth, v};

/// A screen's name, and how it is painted.
pub type Scene = (&'static str, fn() -> Canvas);

pub const ALL: [Scene; 8] = [
    ("VALLEY", valley),
    ("FALLS", falls),
    ("HALL", hall),
    ("SHRINE", shrine),
    ("GROTTO", crystal_cave),
    ("LAKE", lake),
    ("MAGMA", magma),
    ("VAULT", vault),
];

fn valley() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x3878D0), (70.0, 0x78B8E8), (125.0, 0xD0E8E0)]);
    let c = &mut canvas;
    cloudbanks(c, 100.0, rgb(0xF0F8FF));
    hills(c, 130.0, 72.0, 3, rgb(0x7098C0), rgb(0xB0D4D8));
    canopy(c, 130.0, 7.0, rgb(0x80B8B0));
    pyramid(c, v(205.0, 146.0), 0.95, rgb(0xA8B0A8), rgb(0x587078));
    canopy(c, 148.0, 10.0, rgb(0x509888));
    palm(c, v(88.0, 175.0), v(98.0, 112.0), 24.0, rgb(0x507870), rgb(0x408878));
    canopy(c, 172.0, 14.0, rgb(0x307060));
    palm(c, v(18.0, 200.0), v(34.0, 58.0), 44.0, rgb(0x586858), rgb(0x307858));
    palm(c, v(308.0, 200.0), v(290.0, 78.0), 38.0, rgb(0x586858), rgb(0x307858));
    canvas
}

fn falls() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x88C8B8), (90.0, 0x509890), (200.0, 0x286060)]);
    let c = &mut canvas;
    canopy(c, 42.0, 9.0, rgb(0x60A890));
    c.fill(&Shape::ground(|x| 54.0 + 9.0 * sin(x / 37.0)).roughened(4.0, 12.0, 2), |p: Vec2| {
        let height = |p: Vec2| {
            cells(v(p.x / 30.0, p.y / 15.0), 3).edge.min(0.3) * 9.0 + clouds(p * 0.1, 2, 1) * 3.0
        };
        Material { ambient: 0.7, ..Material::MATTE }.relief(rgb(0x487878), p, height)
    });
    cascade(c, v(168.0, 60.0), 17.0, [0x4890A8, 0x70B8C8, 0xB0E0E0]);
    for (x, y) in [(144.0, 52.0), (168.0, 44.0), (194.0, 50.0), (128.0, 104.0), (212.0, 122.0)] {
        bush(c, v(x, y), 11.0, rgb(0x489070));
    }
    c.blur(&Shape::ellipse(v(168.0, 176.0), v(60.0, 20.0)), 22.0, rgb(0xA0D8D8).faded(0.7));
    for (x, half, color) in [
        (84.0, 6.0, 0x386058),
        (246.0, 7.0, 0x386058),
        (26.0, 12.0, 0x304840),
        (298.0, 13.0, 0x304840),
    ] {
        let trunk = Shape::curve(
            [v(x - 4.0, 215.0), v(x + 9.0, 120.0), v(x - 3.0, -15.0)],
            half * 1.4,
            half * 0.8,
        );
        c.emboss(&trunk, half, Material::MATTE, |p: Vec2| {
            rgb(color).times(0.75 + 0.5 * clouds(v(p.x / 2.5, p.y / 24.0), 2, 7))
        });
    }
    c.shade(|p, color| {
        let shaft = smooth(0.5, 0.8, clouds(v((p.x - p.y * 0.45) / 26.0, 0.0), 2, 9));
        color.plus(rgb(0xD0F0A0), shaft * 0.16 * smooth(200.0, 20.0, p.y))
    });
    canopy(c, 180.0, 14.0, rgb(0x286050));
    let mut dice = Dice(4);
    for index in 0..11 {
        vine(c, index as f32 * 30.0 + dice.roll(0.0, 20.0), dice.roll(35.0, 100.0), rgb(0x307858));
    }
    for index in 0..15 {
        bush(
            c,
            v(index as f32 * 23.0, dice.roll(-4.0, 10.0)),
            dice.roll(13.0, 20.0),
            rgb(0x286850),
        );
    }
    canvas
}

fn frieze(canvas: &mut Canvas, y: f32, color: u32) {
    carve(canvas, &Shape::rect(-9.0, y, 340.0, 18.0, 0.0), 2.0, rgb(color));
    let key = [(0, 14), (0, 4), (11, 4), (11, 10), (5, 10), (5, 14), (16, 14)];
    let key = Shape::stroke(&key.map(|(x, y)| v(x as f32, y as f32)), 0.8, 0.8);
    (0..20).for_each(|index| {
        canvas.fill(&key.moved(v(index as f32 * 16.0, y)), rgb(color).times(0.5))
    });
}

fn hall() -> Canvas {
    let mut canvas = ashlar(rgb(0x503830));
    let c = &mut canvas;
    frieze(c, 26.0, 0x584030);
    for x in [64.0, 160.0, 256.0] {
        let arch = [
            v(-20.0, 150.0),
            v(-20.0, 88.0),
            v(-7.0, 64.0),
            v(7.0, 64.0),
            v(20.0, 88.0),
            v(20.0, 150.0),
        ];
        let arch = Shape::polygon(&arch).moved(v(x, 0.0));
        c.fill(&arch, |p: Vec2| {
            let trees = 118.0 - 26.0 * clouds(v(p.x / 13.0, 0.0), 3, 2);
            gradient(&[(60.0, 0x283058), (112.0, 0x785060)], p.y).mix(rgb(0x182830), p.y - trees)
        });
        carve(c, &arch.outline(7.0), 3.0, rgb(0x685040));
        carve(c, &Shape::rect(x - 28.0, 148.0, 56.0, 7.0, 1.0), 2.0, rgb(0x685040));
    }
    for x in [16.0, 112.0, 208.0, 304.0] {
        pillar(c, x, rgb(0x705440));
    }
    for (x, length) in [(40.0, 75.0), (134.0, 50.0), (188.0, 66.0), (281.0, 90.0)] {
        vine(c, x, length, rgb(0x405830));
    }
    lamp(c, v(160.0, 170.0), 70.0, rgb(0x482408));
    vignette(c, 0.5);
    canvas
}

fn shrine() -> Canvas {
    let mut canvas = ashlar(rgb(0x28403C));
    let c = &mut canvas;
    frieze(c, 146.0, 0x30504C);
    idol(c, v(160.0, 106.0), rgb(0x406058), rgb(0xB08828));
    for x in [40.0, 280.0] {
        pillar(c, x, rgb(0x40605C));
    }
    for (x, length) in [(12.0, 120.0), (70.0, 60.0), (244.0, 80.0), (306.0, 55.0)] {
        vine(c, x, length, rgb(0x386838));
    }
    c.shade(|p, color| {
        color.plus(rgb(0x506040), 0.3 * smooth(34.0, 10.0, (p.x - 95.0 - p.y * 0.5).abs()))
    });
    vignette(c, 0.55);
    canvas
}

fn crystal_cave() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x181840), (105.0, 0x304888), (200.0, 0x182050)]);
    let c = &mut canvas;
    grotto(c, 92.0, 1, rgb(0x283870));
    crystals(c, v(168.0, 162.0), 74.0, rgb(0x3878B8));
    grotto(c, 62.0, 2, rgb(0x202858));
    crystals(c, v(56.0, 178.0), 52.0, rgb(0x8040A8));
    crystals(c, v(268.0, 176.0), 46.0, rgb(0x9040A0));
    grotto(c, 30.0, 3, rgb(0x14183C));
    vignette(c, 0.35);
    canvas
}

fn lake() -> Canvas {
    const SHORE: i32 = 142;
    let mut above = wash(&[(0.0, 0x100C28), (120.0, 0x204858), (200.0, 0x204858)]);
    let c = &mut above;
    grotto(c, 88.0, 5, rgb(0x1C3850));
    grotto(c, 44.0, 6, rgb(0x182040));
    c.fill(&Shape::ground(|x| 134.0 + 5.0 * sin(x / 23.0)).roughened(3.0, 9.0, 1), rgb(0x142838));
    for (x, size, color) in [
        (52.0, 66.0, 0x288878),
        (92.0, 30.0, 0x784098),
        (176.0, 22.0, 0x288878),
        (236.0, 38.0, 0x288878),
        (276.0, 74.0, 0x784098),
    ] {
        toadstool(c, v(x, 141.0), size, rgb(color));
    }
    let mut dice = Dice(8);
    for _ in 0..50 {
        let at = v(dice.roll(0.0, 320.0), dice.roll(10.0, 130.0));
        c.blur(&Shape::circle(at, 0.2), 1.3, rgb(0x60C8B0).faded(dice.roll(0.4, 1.0)));
    }
    let mut canvas = above.clone();
    canvas.fill(&Shape::ground(|_| SHORE as f32), |p: Vec2| {
        let ripple = clouds(v(p.x / 22.0, p.y / 1.6), 2, 3) - 0.5;
        let x = (p.x + ripple * 14.0).clamp(0.0, 319.0);
        let mirrored = above.get(x as i32, SHORE - ((p.y - SHORE as f32) * 1.5) as i32 - 1);
        mirrored.mix(rgb(0x103048), 0.4).times(1.0 + ripple * 0.5)
    });
    vignette(&mut canvas, 0.35);
    canvas
}

fn lava_lake(canvas: &mut Canvas, shore: f32) {
    canvas.fill(&Shape::ground(move |_| shore), |p: Vec2| {
        let crust = cells(v(p.x / 24.0, p.y / 5.5), 2).edge;
        gradient(&[(0.0, 0xC05818), (0.14, 0x882010), (0.4, 0x481010)], crust)
    });
    canvas
        .shade(|p, color| color.plus(rgb(0x601800), 0.6 * smooth(46.0, 0.0, (p.y - shore).abs())));
}

fn magma() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x200810), (110.0, 0x581418), (170.0, 0x782410)]);
    let c = &mut canvas;
    grotto(c, 100.0, 11, rgb(0x481418));
    for (x, half) in [(86.0, 7.0), (232.0, 11.0)] {
        cascade(c, v(x, -12.0), half, [0x581010, 0x882410, 0xB85018]);
        lamp(c, v(x, 150.0), 34.0, rgb(0x501800));
    }
    grotto(c, 58.0, 12, rgb(0x301018));
    lava_lake(c, 166.0);
    grotto(c, 22.0, 13, rgb(0x1C0C14));
    vignette(c, 0.4);
    canvas
}

fn vault() -> Canvas {
    let mut canvas = ashlar(rgb(0x382030));
    let c = &mut canvas;
    frieze(c, 30.0, 0x482838);
    idol(c, v(160.0, 98.0), rgb(0x684428), rgb(0xC82820));
    for x in [30.0, 290.0] {
        pillar(c, x, rgb(0x503040));
    }
    hoard(c, v(74.0, 186.0), v(70.0, 40.0), 0.4);
    hoard(c, v(250.0, 186.0), v(66.0, 34.0), 0.4);
    c.blur(&Shape::ground(|_| 196.0), 26.0, BLACK.faded(0.7));
    lamp(c, v(160.0, 150.0), 70.0, rgb(0x381008));
    vignette(c, 0.5);
    canvas
}
