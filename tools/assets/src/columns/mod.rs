//! Columns' menus and its two skins. The `.SKN` files are their own source, in `data/`.

mod antiquity;
mod fonts;
mod orchard;
mod skin;
pub mod sound;
mod title;

use crate::Files;
use crate::art::{
    BLACK, Canvas, Color, Dither, Lettering, Palette, Shape, Vec2, font, gradient, rgb,
};

/// The outline of jewels and letters. It is not black, which would be clear.
const INK: Color = rgb(0x100C20);

pub fn files() -> Files {
    let mut files = vec![
        ("TITLE.BMP".into(), bmp(&title::backdrop(), Dither::Ordered)),
        ("LOGO.BMP".into(), bmp(&title::logo(), Dither::None)),
        ("LARGE.BMP".into(), font::coverage(Lettering::new(17.0, 3.3))),
        (
            "SMALL.BMP".into(),
            font::coverage(Lettering { stretch: 0.9, ..Lettering::new(11.0, 2.0) }),
        ),
    ];
    files.extend(antiquity::skin().files());
    files.extend(orchard::skin().files());
    files
}

/// A picture in 255 colours of its own, and black where it is clear.
fn bmp(canvas: &Canvas, dither: Dither) -> Vec<u8> {
    let (mut canvas, mut palette) = (canvas.clone(), Palette::default());
    canvas.shade(|_, color| Color { b: color.b.max(0.035), ..color });
    palette.set(0, [BLACK]);
    palette.fit(1..256, &[&canvas]);
    palette.reduce(&canvas, 1..256, dither).bmp()
}

/// A whole screen of sky, measured as 320x240.
fn sky(stops: &[(f32, u32)]) -> Canvas {
    let mut canvas = Canvas::zoomed(320, 240, 2);
    canvas.shade(|p, _| gradient(stops, p.y));
    canvas
}

/// A four-pointed glint.
fn glint(canvas: &mut Canvas, at: Vec2, size: f32, color: Color) {
    canvas.blur(&Shape::circle(at, size * 0.15), size * 0.4, color);
    canvas.fill(&Shape::star(at, 4, size, size * 0.14), color);
}
