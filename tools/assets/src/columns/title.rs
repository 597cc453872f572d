//! The menus' backdrop, and the logo.

use super::antiquity::temple::{frieze, marble, pillar};
use super::antiquity::{gems, scenes};
use super::{INK, sky};
use crate::art::noise::clouds;
use crate::art::scenery::{glow, mountains};
use crate::art::{BLACK, Canvas, Lettering, Material, Shape, Vec2, gradient, rgb, smooth, v};

/// Chiselled gold, with a ruby for its O.
pub fn logo() -> Canvas {
    let mut canvas = Canvas::zoomed(472, 104, 2);
    let lettering = Lettering { gap: 8.0, stretch: 0.98, ..Lettering::new(72.0, 16.0) };
    let word = Shape::union([
        Lettering { height: 88.0, weight: 18.0, ..lettering }.text("C", v(38.0, 50.0)),
        lettering.text("LUMNS", v(309.0, 52.0)),
    ]);
    let setting = Shape::circle(v(109.0, 52.0), 35.0);
    let all = Shape::union([word.clone(), setting.clone()]);
    canvas.fill(&all.grown(4.0).moved(v(2.0, 4.0)), INK);
    canvas.fill(&all.grown(4.5), INK);
    canvas.emboss(&all.grown(3.2), 2.0, Material::SATIN, rgb(0x902848));
    canvas.fill(&all.grown(0.8), INK);
    let gold = |p: Vec2| gradient(&[(10.0, 0xFFF0A0), (50.0, 0xF8C040), (92.0, 0xE08018)], p.y);
    let metal = Material { ambient: 0.3, gloss: 0.75, ..Material::METAL };
    canvas.fill(&word, |p: Vec2| metal.relief(gold(p), p, |p| (-word.distance(p)).min(6.0) * 0.8));
    canvas.emboss(&setting, 4.0, metal, gold);
    gems::gem(0).paint(&mut canvas, v(109.0, 52.0), 2.05, 0.0, 0.0);
    canvas.shrunk(2).cut_out(INK)
}

/// A terrace over a bay at dusk, heaped with treasure.
pub fn backdrop() -> Canvas {
    const FLOOR: f32 = 388.0;
    let mut view = sky(&[(0.0, 0x080830), (70.0, 0x28186C), (125.0, 0x883888), (155.0, 0xF88060)]);
    view.shade(|p, air| {
        let mist = smooth(0.45, 0.8, clouds(v(p.x / 60.0, p.y / 16.0), 4, 15));
        air.plus(rgb(0x9048B0), mist * 0.35)
    });
    scenes::stars(&mut view, 330, 130.0);
    glow(&mut view, v(160.0, 48.0), 55.0, rgb(0x403070));
    mountains(&mut view, 166.0, 36.0, 6, |_, depth, lee| {
        rgb(0x784078).mix(rgb(0x382060), lee).mix(rgb(0x983868), depth / 50.0)
    });
    scenes::shrine(&mut view, v(64.0, 152.0), 0.5, rgb(0xF8C0A0));
    scenes::water(&mut view, 158.0, rgb(0x181450));

    let mut canvas = view.shrunk(1);
    canvas.fill(&Shape::ground(|_| FLOOR), |p: Vec2| {
        let far = 1.0 / (p.y - 290.0);
        let (across, along) = ((p.x - 320.0) * far * 2.2, far * 900.0);
        let edge = |t: f32, width: f32| smooth(width, 0.0, (t - t.round()).abs());
        let is_dark = (across.floor() + along.floor()) as i32 % 2 == 0;
        let tile = marble(rgb(if is_dark { 0x281C50 } else { 0x604080 }), v(across, along) * 60.0);
        tile.mix(rgb(0xB08040), edge(across, 0.025).max(edge(along, 0.05)) * 0.7)
            .times(1.1 - 0.6 * smooth(FLOOR, 480.0, p.y))
    });
    canvas.emboss(
        &Shape::rect(-9.0, FLOOR - 6.0, 660.0, 9.0, 0.0),
        3.0,
        Material::SATIN,
        rgb(0x9878A0),
    );
    for x in [42.0, 598.0] {
        pillar(&mut canvas, x, [16.0, 440.0], 26.0, rgb(0xE8D0D0));
    }
    frieze(&mut canvas, [0.0, 640.0], 0.0, rgb(0x401850));
    let hoard = [
        (3, 92.0, 374.0, 2.5, -0.3),
        (5, 128.0, 424.0, 2.0, 0.35),
        (2, 34.0, 432.0, 1.9, -0.2),
        (0, 80.0, 440.0, 2.1, 0.1),
        (4, 546.0, 372.0, 2.7, 0.2),
        (1, 512.0, 426.0, 1.9, -0.25),
        (6, 608.0, 432.0, 1.9, 0.2),
        (5, 562.0, 442.0, 2.1, -0.3),
    ];
    for (kind, x, y, scale, angle) in hoard {
        let shadow = Shape::ellipse(v(x + 4.0, y + 13.0 * scale), v(14.0, 3.5) * scale);
        canvas.blur(&shadow, 6.0, BLACK.faded(0.55));
        gems::gem(kind).paint(&mut canvas, v(x, y), scale, angle, 0.0);
    }
    canvas
}
