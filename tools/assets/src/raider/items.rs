//! Cash at 10x10, food at 20x20, and the engine's small props.

use super::{GOLD, INK, part, sprite};
use crate::art::{Canvas, Color, Material, Shape, Vec2, WHITE, rgb, sin, v};

const COIN: &str = "
    ..aaab..
    .awwaab.
    awacbaab
    awacbaac
    aaacbaac
    baacbabc
    .baaabc.
    ..bccc..";
const GEM: &str = "
    ..awaa..
    .awwaab.
    awwaaabb
    bbaabbcc
    .baabcc.
    .bbabcc.
    ..bacc..
    ...bc...";
const HEART: &str = "
    .aa..ab.
    awabbabb
    aaabbbbc
    abbbbbbc
    .bbbbbc.
    ..bbbc..
    ...bc...
    ........";

/// A grid of 8x8 in white and three shades, with an outline.
fn small(grid: &str, [a, b, c]: [u32; 3]) -> Canvas {
    let mut canvas = Canvas::new(10, 10);
    let key = [('w', WHITE), ('a', rgb(a)), ('b', rgb(b)), ('c', rgb(c))];
    canvas.draw(&Canvas::from_grid(grid, &key), 1, 1);
    canvas.outlined(INK)
}

fn gold_coin() -> Canvas {
    small(COIN, [0xFFE840, 0xE0A828, 0xA86818])
}

fn banana(canvas: &mut Canvas) {
    for (pull, tip) in
        [(v(1.0, 12.0), v(5.0, 17.5)), (v(3.0, 17.0), v(12.0, 17.5)), (v(7.0, 16.0), v(17.5, 13.0))]
    {
        let top = v(8.0, 4.5);
        let middle = (top + tip) * 0.25 + pull * 0.5;
        let halves = [(top, (top + pull) * 0.5), (tip, (tip + pull) * 0.5)];
        let fruit =
            Shape::union(halves.map(|(end, pull)| Shape::curve([end, pull, middle], 0.8, 2.2)));
        part(canvas, &fruit, 2.2, rgb(0xFFE030));
    }
    part(canvas, &Shape::line(v(8.0, 4.5), v(9.0, 2.4), 1.2), 1.2, rgb(0x78A030));
}

fn melon(canvas: &mut Canvas) {
    let slice = Shape::circle(v(0.0, 0.0), 9.0).within(&Shape::ground(|_| -1.0)).placed(
        v(10.0, 9.6),
        1.0,
        -0.2,
    );
    canvas.emboss(&slice, 1.2, Material::SATIN, |p: Vec2| match (p - v(10.0, 9.6)).length() {
        7.5.. => rgb(0x38A030),
        6.4.. => rgb(0xE8FFC0),
        _ => rgb(0xF84050),
    });
    for (x, y) in [(6.5, 11.5), (9.5, 13.5), (12.5, 12.5), (13.5, 9.5), (9.5, 10.5)] {
        canvas.fill(&Shape::circle(v(x, y), 0.65), INK);
    }
}

fn pineapple(canvas: &mut Canvas) {
    for (x, y) in [(4.5, 4.0), (15.5, 4.0), (7.0, 1.8), (13.0, 1.8), (10.0, 1.4)] {
        part(canvas, &Shape::stroke(&[v(10.0, 8.0), v(x, y)], 1.7, 0.4), 1.2, rgb(0x50C030));
    }
    canvas.emboss(&Shape::ellipse(v(10.0, 13.0), v(5.2, 6.0)), 5.0, Material::SATIN, |p: Vec2| {
        let lattice = sin((p.x + p.y) * 0.8).abs().min(sin((p.x - p.y) * 0.8).abs());
        rgb(0xA85810).mix(rgb(0xFFD030), lattice * 2.6)
    });
}

fn potion(canvas: &mut Canvas) {
    let flask =
        Shape::circle(v(10.0, 12.8), 6.2).melted(&Shape::rect(8.0, 3.4, 4.0, 6.0, 0.5), 2.0);
    canvas.emboss(&flask, 5.0, Material::GLASS, |p: Vec2| {
        rgb(0xC8E8FF).mix(rgb(0xFF3890), p.y - 9.0)
    });
    part(canvas, &Shape::rect(7.6, 1.2, 4.8, 3.0, 1.0), 1.2, GOLD);
    canvas.fill(&Shape::star(v(10.5, 13.5), 4, 3.2, 1.0), WHITE);
}

pub fn all() -> Vec<(String, Canvas)> {
    let items = [
        ("SILVER", small(COIN, [0xD8E0F8, 0x98A8D0, 0x586890])),
        ("GOLD", gold_coin()),
        ("EMERALD", small(GEM, [0xA0FFC0, 0x28C880, 0x187058])),
        ("RUBY", small(GEM, [0xFFA090, 0xF03030, 0x981C28])),
        ("BANANA", sprite(20, banana)),
        ("MELON", sprite(20, melon)),
        ("PINEAPPL", sprite(20, pineapple)),
        ("POTION", sprite(20, potion)),
    ];
    items.map(|(name, art)| (name.into(), art)).into()
}

fn twinkle(reach: i32) -> Canvas {
    let mut canvas = Canvas::new(9, 9);
    for far in -reach..=reach {
        let color = if far.abs() == reach { rgb(0xFFE860) } else { WHITE };
        canvas.plot(4 + far, 4, color);
        canvas.plot(4, 4 + far, color);
    }
    if reach > 3 {
        [(3, 3), (5, 3), (3, 5), (5, 5)]
            .into_iter()
            .for_each(|(x, y)| canvas.plot(x, y, rgb(0xFFF8C0)));
    }
    canvas
}

fn puff(age: f32, color: Color) -> Canvas {
    let mut canvas = Canvas::new(14, 10);
    for (x, y, size) in [(-1.0, 0.2, 0.9), (1.0, 0.3, 0.8), (0.0, -0.7, 1.0)] {
        let at = v(7.0, 6.0) + v(x, y) * (1.6 + age * 1.2);
        canvas.emboss(
            &Shape::circle(at, size * (2.8 - age * 0.55)),
            2.0,
            Material { ambient: 0.7, ..Material::MATTE },
            color,
        );
    }
    canvas
}

/// The pellet, the gauges' heart and coin, and four frames each of a twinkle and a puff.
pub fn props() -> Vec<Canvas> {
    let pea = sprite(6, |c| {
        c.emboss(&Shape::circle(v(3.0, 3.0), 2.1), 2.0, Material::SATIN, rgb(0x98F040))
    });
    let mut props = vec![pea, small(HEART, [0xFF8878, 0xF03030, 0xA82028]), gold_coin()];
    props.extend([2, 4, 3, 1].map(twinkle));
    props.extend([0.0, 1.0, 2.0, 3.0].map(|age| puff(age, rgb(0xF0E8D8))));
    props
}
