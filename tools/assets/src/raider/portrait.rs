//! Johnny at full size, for the title and the ending.

use super::{GOLD, INK};
use crate::art::{Canvas, Color, Material, Shape, Vec2, WHITE, rgb, sin, smooth, v};

const FUR: Color = rgb(0x98A0C0);
const MASK: Color = rgb(0x383850);
const CREAM: Color = rgb(0xFFF8F0);
const COAT: Color = rgb(0xF88820);
const FELT: Color = rgb(0xC89050);
const LEATHER: Color = rgb(0x885030);
const SCARF: Color = rgb(0xE82830);
const SOFT: Material = Material { ambient: 0.5, gloss: 0.08, tightness: 6.0, bounce: 0.25 };

fn inked(canvas: &mut Canvas, shape: &Shape, bevel: f32, paint: impl Fn(Vec2) -> Color) {
    canvas.fill(&shape.grown(1.0), INK);
    canvas.emboss(shape, bevel, SOFT, paint);
}

fn plain(canvas: &mut Canvas, shape: &Shape, bevel: f32, color: Color) {
    inked(canvas, shape, bevel, |_| color);
}

fn head(canvas: &mut Canvas, at: Vec2, laughing: bool) {
    let here = |shape: Shape| shape.placed(at, 1.0, -0.08);
    let cheeks = [-1.0, 1.0].map(|side| {
        let tufts = [(12.0, -8.0), (27.0, 3.0), (21.0, 5.0), (25.0, 10.0), (8.0, 15.0)];
        Shape::polygon(&tufts.map(|(x, y)| v(x * side, y)))
    });
    let face = here(Shape::ellipse(v(0.0, 0.0), v(20.0, 17.0)).melted(&Shape::union(cheeks), 3.0));
    let patches = [-1.0, 1.0].map(|side| {
        Shape::ellipse(v(0.0, 0.0), v(11.5, 7.2)).placed(v(1.5 + 10.5 * side, 0.0), 1.0, 0.3 * side)
    });
    let mask = here(Shape::union(patches));
    inked(canvas, &face, 12.0, |p| {
        let pale = smooth(3.2, 2.2, mask.distance(p)).max(smooth(4.0, 7.0, p.y - at.y));
        FUR.mix(CREAM, pale).mix(MASK, 0.5 - mask.distance(p))
    });
    for eye in [v(-6.5, -0.5), v(9.5, -0.5)] {
        if laughing {
            let lid = [eye + v(-3.6, 1.4), eye + v(0.0, -4.5), eye + v(3.6, 1.4)];
            canvas.fill(&here(Shape::curve(lid, 1.0, 1.0)), WHITE);
            continue;
        }
        canvas.emboss(
            &here(Shape::ellipse(eye, v(4.3, 5.0))),
            3.0,
            Material { ambient: 0.8, ..SOFT },
            WHITE,
        );
        canvas.fill(&here(Shape::ellipse(eye + v(1.0, 0.2), v(2.8, 3.4))), rgb(0x188860));
        canvas.fill(&here(Shape::ellipse(eye + v(1.2, 0.2), v(1.8, 2.3))), INK);
        canvas.fill(&here(Shape::circle(eye + v(0.0, -1.2), 1.1)), WHITE);
    }
    let grin = Shape::ellipse(v(2.5, 9.0), v(7.0, if laughing { 8.0 } else { 6.2 }));
    let grin = here(grin.within(&Shape::ground(|x| 11.4 - (x - 2.5) * (x - 2.5) * 0.04)));
    canvas.fill(&grin.grown(0.5), rgb(0x380818));
    canvas.fill(&here(Shape::circle(v(3.0, 17.4), 4.0)).within(&grin), rgb(0xF86878));
    canvas.emboss(
        &here(Shape::ellipse(v(2.5, 6.6), v(3.6, 2.5))),
        2.5,
        Material::GLASS,
        rgb(0x482040),
    );

    for side in [-1.0, 1.0] {
        let ear = Shape::polygon(
            &[(13.0, -13.0), (21.0, -27.0), (22.0, -12.0)].map(|(x, y)| v(x * side, y)),
        );
        let ear = here(ear.grown(2.2));
        inked(canvas, &ear, 3.0, |p| CREAM.mix(MASK, -1.4 - ear.distance(p)));
    }
    let crown = Shape::polygon(&[v(-11.0, -15.0), v(-8.0, -29.0), v(8.0, -29.0), v(11.0, -15.0)])
        .grown(3.0);
    let crown = here(crown.minus(&Shape::circle(v(1.0, -39.0), 9.5)));
    let band = here(Shape::rect(-20.0, -22.0, 40.0, 8.0, 0.0));
    inked(canvas, &crown, 7.0, |p| FELT.mix(SCARF, 0.5 - band.distance(p)));
    let brim = Shape::curve([v(-26.0, -15.0), v(0.0, -14.5), v(27.0, -14.0)], 1.2, 1.2);
    plain(canvas, &here(brim.melted(&Shape::ellipse(v(0.0, -13.6), v(22.0, 3.8)), 3.0)), 3.0, FELT);
}

/// Johnny in a box of 104x124, with his pea-shooter or, if `cheering`, with both hands up.
pub fn draw(cheering: bool) -> Canvas {
    let mut canvas = Canvas::zoomed(104, 124, 2);
    let c = &mut canvas;
    let tail = Shape::curve([v(42.0, 97.0), v(10.0, 108.0), v(13.0, 74.0)], 4.5, 9.5);
    inked(c, &tail, 8.0, |p| FUR.mix(MASK, 0.5 + 4.0 * sin((p - v(44.0, 108.0)).length() * 0.55)));
    for (hip, foot, toe) in [(46.0, 41.0, -3.0), (58.0, 63.0, 4.0)] {
        plain(c, &Shape::stroke(&[v(hip, 94.0), v(foot, 110.0)], 5.6, 4.2), 4.0, FUR);
        let boot = Shape::rect(foot - 5.0, 106.0, 10.0, 12.0, 2.0);
        plain(
            c,
            &boot.melted(&Shape::ellipse(v(foot + toe, 117.0), v(8.6, 4.4)), 3.0),
            4.0,
            LEATHER,
        );
    }
    let (left, right) = match cheering {
        true => (
            [v(41.0, 70.0), v(22.0, 66.0), v(16.0, 48.0)],
            [v(63.0, 70.0), v(82.0, 64.0), v(88.0, 44.0)],
        ),
        false => (
            [v(41.0, 70.0), v(22.0, 80.0), v(37.0, 88.0)],
            [v(63.0, 70.0), v(76.0, 88.0), v(84.0, 74.0)],
        ),
    };
    plain(c, &Shape::curve(right, 5.0, 4.0), 4.0, COAT);
    let coat =
        Shape::polygon(&[v(44.0, 66.0), v(60.0, 66.0), v(63.0, 94.0), v(41.0, 94.0)]).grown(4.0);
    let bib = Shape::ellipse(v(53.0, 76.0), v(4.6, 16.0));
    inked(c, &coat, 10.0, |p| COAT.mix(CREAM, 0.5 - bib.distance(p)));
    for x in [40.0, 59.0] {
        c.emboss(&Shape::rect(x, 77.0, 6.5, 6.5, 1.5), 1.4, SOFT, COAT.times(0.8));
    }
    plain(c, &Shape::rect(37.5, 88.0, 29.0, 4.6, 1.0), 1.5, LEATHER);
    c.emboss(&Shape::rect(50.0, 87.6, 6.4, 5.4, 1.0).outline(1.8), 1.0, Material::METAL, GOLD);
    plain(c, &Shape::curve(left, 5.0, 4.0), 4.0, COAT);
    plain(c, &Shape::circle(left[2], 4.4), 4.0, MASK.times(1.5));
    if cheering {
        let at = right[2] + v(1.0, -11.0);
        let cut = [(-9.0, -2.0), (-5.0, -7.0), (5.0, -7.0), (9.0, -2.0), (0.0, 9.0)]
            .map(|(x, y)| at + v(x, y));
        c.fill(&Shape::polygon(&cut).grown(1.0), INK);
        c.emboss(&Shape::polygon(&cut), 4.0, Material::GLASS, rgb(0xF82858));
    } else {
        plain(c, &Shape::stroke(&[v(79.0, 86.0), v(93.0, 52.0)], 2.4, 3.0), 2.6, rgb(0x68C838));
        for (from, to) in [(v(89.0, 52.0), v(96.0, 55.0)), (v(86.0, 62.0), v(91.0, 64.0))] {
            plain(c, &Shape::line(from, to, 1.2), 1.2, GOLD);
        }
    }
    plain(c, &Shape::circle(right[2], 4.6), 4.0, MASK.times(1.5));
    plain(
        c,
        &Shape::polygon(&[v(42.0, 62.0), v(63.0, 61.0), v(55.0, 72.0)]).grown(2.0),
        3.0,
        SCARF,
    );
    head(c, v(52.0, 44.0), cheering);
    canvas.shrunk(2)
}
