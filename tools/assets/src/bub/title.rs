//! The title picture, the board for scores and messages, and the banners shown over the pit.

use super::mascot::{self, Pose};
use super::{INK, balls, cabinet, scenes};
use crate::art::{
    BLACK, Canvas, Lettering, Material, Shape, Vec2, WHITE, gradient, rgb, smooth, v,
};

/// Three fat letters of coloured glass in gold rims, tumbling a little.
fn logo(canvas: &mut Canvas) {
    let lettering = Lettering { stretch: 1.08, ..Lettering::new(86.0, 21.0) };
    let letters = [
        ("B", v(88.0, 60.0), -0.13, [0xFF8878, 0xE81830, 0x900838]),
        ("B", v(233.0, 59.0), 0.12, [0x78E0FF, 0x2068F8, 0x2018A0]),
        ("U", v(160.0, 63.0), 0.01, [0xFFF890, 0xF8C010, 0xE06808]),
    ];
    let shapes =
        letters.map(|(text, at, tilt, _)| lettering.text(text, v(0.0, 0.0)).placed(at, 1.0, tilt));
    let word = Shape::union(shapes.clone());
    canvas.blur(&word.grown(9.0), 14.0, rgb(0xC0FFFF).faded(0.55));
    canvas.blur(&word.grown(4.0).moved(v(4.0, 7.0)), 4.0, rgb(0x041030).faded(0.7));
    for (shape, (_, at, _, [top, middle, bottom])) in shapes.iter().zip(letters) {
        canvas.fill(&shape.grown(4.4), INK);
        canvas.emboss(&shape.grown(3.2), 2.4, Material::METAL, rgb(0xF0C868));
        canvas.fill(&shape.grown(0.4), INK);
        canvas.emboss(
            &shape.grown(-0.4),
            9.4,
            Material { ambient: 0.45, ..Material::GLASS },
            |p: Vec2| gradient(&[(-42.0, top), (-6.0, middle), (46.0, bottom)], p.y - at.y),
        );
    }
    for (at, size) in [(v(60.0, 27.0), 9.0), (v(183.0, 26.0), 6.0), (v(256.0, 70.0), 7.0)] {
        canvas.blur(&Shape::circle(at, 1.0), size * 0.6, WHITE);
        canvas.fill(&Shape::star(at, 4, size, 1.1), WHITE);
    }
}

fn air_bubble(canvas: &mut Canvas, at: Vec2, radius: f32) {
    canvas.fill(&Shape::circle(at, radius), |p: Vec2| {
        rgb(0xC8FFFF).faded(0.08 + 0.7 * smooth(radius * 0.6, radius * 1.1, (p - at).length()))
    });
    canvas.blur(&Shape::ellipse(v(0.0, -0.62), v(0.3, 0.14)).placed(at, radius, -0.7), 0.7, WHITE);
}

pub fn title() -> Canvas {
    let mut canvas = scenes::reef();
    for (x, y, radius) in [
        (26.0, 30.0, 11.0),
        (40.0, 72.0, 6.0),
        (294.0, 38.0, 13.0),
        (283.0, 12.0, 5.0),
        (304.0, 70.0, 4.0),
    ] {
        air_bubble(&mut canvas, v(x, y), radius);
    }
    logo(&mut canvas);
    canvas.blur(&Shape::ellipse(v(52.0, 220.0), v(46.0, 6.0)), 5.0, BLACK.faded(0.5));
    let heap = [
        (6, 22.0, 207.0),
        (3, 52.0, 208.0),
        (4, 82.0, 209.0),
        (2, 36.0, 181.0),
        (5, 67.0, 182.0),
        (0, 52.0, 155.0),
    ];
    for (kind, x, y) in heap {
        balls::paint(&mut canvas, kind, v(x, y), 15.5, (x - 48.0) * 0.012);
    }
    canvas.blur(&Shape::ellipse(v(268.0, 222.0), v(36.0, 5.0)), 5.0, BLACK.faded(0.5));
    canvas.draw(&mascot::draw(Pose::Watching, 3), 222, 116);
    cabinet::plaque(&mut canvas, [105.0, 116.0, 110.0, 104.0], rgb(0xD8A040), rgb(0x06203C));
    canvas.shade(|p, color| color.times(1.0 - 0.6 * smooth(218.0, 230.0, p.y)));
    canvas
}

pub fn notice() -> Canvas {
    let mut canvas = scenes::reef();
    cabinet::plaque(&mut canvas, [36.0, 14.0, 248.0, 204.0], rgb(0xD8A040), rgb(0x06203C));
    for (kind, x, y) in [(1, 20.0, 224.0), (2, 44.0, 226.0), (0, 31.0, 204.0)] {
        balls::paint(&mut canvas, kind, v(x, y), 12.0, (x - 30.0) * 0.02);
    }
    canvas
}

/// The party on the reef, round a plaque for the credits.
pub fn ending() -> Canvas {
    let mut canvas = scenes::reef();
    let word =
        Lettering { gap: 2.0, ..Lettering::new(34.0, 8.5) }.text("ALL CLEAR!", v(160.0, 34.0));
    canvas.blur(&word.grown(6.0), 10.0, rgb(0xC0FFFF).faded(0.55));
    canvas.fill(&word.grown(2.2), INK);
    canvas.emboss(&word, 4.0, Material { ambient: 0.5, ..Material::GLASS }, |p: Vec2| {
        gradient(&[(17.0, 0xFFFCB0), (34.0, 0xF8C018), (51.0, 0xE06808)], p.y)
    });
    cabinet::plaque(&mut canvas, [88.0, 68.0, 144.0, 68.0], rgb(0xD8A040), rgb(0x06203C));
    canvas.draw(&mascot::draw(Pose::Cheering, 2), 160, 158);
    canvas.draw(&mascot::brother(Pose::Cheering, 3).shrunk(2), 88, 176);
    canvas.draw(&super::figure("CALM")[0], 134, 208);
    canvas
}

/// Cells of 120x32, one above another.
pub fn banners() -> Canvas {
    const GOLD: [u32; 3] = [0xFFFCB0, 0xF8C018, 0xE06808];
    const RED: [u32; 3] = [0xFFB098, 0xF03038, 0x900818];
    const AQUA: [u32; 3] = [0xD0FFFF, 0x30B8E0, 0x2058F0];
    let words = [
        ("CLEAR!", GOLD, 1.0),
        ("YOU WIN", GOLD, 0.8),
        ("YOU LOSE", RED, 0.66),
        ("PAUSED", AQUA, 0.92),
        ("READY?", AQUA, 0.92),
    ];
    let banner = |(text, [top, middle, bottom], stretch): (&str, [u32; 3], f32)| {
        let mut canvas = Canvas::zoomed(120, 32, 2);
        let word =
            Lettering { stretch, gap: 1.4, ..Lettering::new(23.0, 5.4) }.text(text, v(60.0, 14.5));
        canvas.fill(&word.grown(1.5).moved(v(0.5, 2.0)), INK);
        canvas.fill(&word.grown(1.5), INK);
        canvas.emboss(&word, 2.4, Material { ambient: 0.5, ..Material::GLASS }, |p: Vec2| {
            gradient(&[(3.0, top), (13.0, middle), (27.0, bottom)], p.y)
        });
        canvas.shrunk(2).cut_out(INK)
    };
    Canvas::sheet(&words.map(banner), 1)
}
