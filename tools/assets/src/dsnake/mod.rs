//! Deluxe Snake's pictures, tunes and effects. `TUNES.TXT` is its own source, in `data/`.

mod arenas;
mod bursts;
mod icons;
mod items;
mod plants;
mod snake;
mod title;

use crate::art::*;
use crate::{Files, effect_files, score};

/// The outline of everything.
const INK: Color = rgb(0x140C10);
const ORIGIN: Vec2 = v(0.0, 0.0);

pub fn files() -> Files {
    let mut files: Files = vec![
        ("TITLE.BMP".into(), backdrop(&title::picture())),
        ("ITEMS.BMP".into(), items::sheet().translucent_bmp()),
        ("ROCKS.BMP".into(), items::rocks().translucent_bmp()),
        ("HEADS.BMP".into(), snake::heads().translucent_bmp()),
        ("SKIN.BMP".into(), snake::skin_tile().bmp()),
        ("EFFECTS.BMP".into(), bursts::sheet().translucent_bmp()),
        ("FRAME.BMP".into(), plants::bamboo_frame().translucent_bmp()),
        (
            "SMALL.BMP".into(),
            font::coverage(Lettering { stretch: 0.88, ..Lettering::new(11.0, 2.0) }),
        ),
        ("LARGE.BMP".into(), font::coverage(Lettering::new(17.0, 3.6))),
        ("HUGE.BMP".into(), font::coverage(Lettering::new(32.0, 7.5))),
    ];
    files.extend(arenas::all().map(|(name, picture)| (name.into(), backdrop(&picture))));
    files
}

pub fn sounds() -> Files {
    let mut files = effect_files(&score("effects.score", include_str!("effects.score")));
    for (name, text) in [
        ("charmer", include_str!("charmer.score")),
        ("frogfunk", include_str!("frogfunk.score")),
        ("mango", include_str!("mango.score")),
    ] {
        files.push((
            format!("{}.MID", name.to_uppercase()),
            score(name, text).midi().expect("a tune that fits"),
        ));
    }
    files
}

/// A whole screen in 256 colours of its own.
fn backdrop(canvas: &Canvas) -> Vec<u8> {
    let mut palette = Palette::default();
    palette.fit(0..256, &[canvas]);
    palette.reduce(canvas, 0..256, Dither::None).bmp()
}

/// Paints shapes that are measured from a point of a canvas, and scaled and turned about it.
struct Easel<'a> {
    canvas: &'a mut Canvas,
    at: Vec2,
    scale: f32,
    angle: f32,
}

impl Easel<'_> {
    /// A square picture, measured from its middle.
    fn sprite(side: usize, angle: f32, paint: impl FnOnce(&mut Easel)) -> Canvas {
        const ZOOM: usize = 3;
        let (mut canvas, half) = (Canvas::zoomed(side, side, ZOOM), side as f32 / 2.0);
        paint(&mut Easel { canvas: &mut canvas, at: v(half, half), scale: 1.0, angle });
        canvas.shrunk(ZOOM)
    }

    fn place(&self, shape: &Shape) -> Shape {
        shape.placed(self.at, self.scale, self.angle)
    }

    fn local<P: Paint>(&self, paint: P) -> impl Paint + use<P> {
        let (at, across) = (self.at, v(1.0 / self.scale, 0.0).turned(self.angle));
        move |p: Vec2| paint.at(v((p - at).dot(across), (p - at).dot(v(-across.y, across.x))))
    }

    fn flat(&mut self, shape: &Shape, paint: impl Paint) {
        self.canvas.fill(&self.place(shape), self.local(paint));
    }

    fn glow(&mut self, shape: &Shape, softness: f32, color: Color) {
        self.canvas.blur(&self.place(shape), softness * self.scale, color);
    }

    fn shadow(&mut self, shape: &Shape) {
        let shape = self.place(shape).moved(v(1.6, 2.2) * self.scale);
        self.canvas.blur(&shape, 1.6 * self.scale, BLACK.faded(0.45));
    }

    fn raised(&mut self, shape: &Shape, bevel: f32, material: Material, paint: impl Paint) {
        self.canvas.emboss(&self.place(shape), bevel * self.scale, material, self.local(paint));
    }

    /// Raised and outlined.
    fn solid(&mut self, shape: &Shape, bevel: f32, material: Material, paint: impl Paint) {
        self.canvas.fill(&self.place(shape).grown(0.9 * self.scale.sqrt()), INK);
        self.raised(shape, bevel, material, paint);
    }

    fn text(&mut self, text: &str, at: Vec2, height: f32, face: Color, edge: Color) {
        let stretch = if text.len() > 1 { 0.74 } else { 0.95 };
        let shape = Lettering { stretch, ..Lettering::new(height, height * 0.215) }.text(text, at);
        self.flat(&shape.grown(0.85), edge);
        self.flat(&shape, face);
    }
}

fn disc(x: f32, y: f32, radius: f32) -> Shape {
    Shape::circle(v(x, y), radius)
}

fn oval(x: f32, y: f32, across: f32, down: f32) -> Shape {
    Shape::ellipse(v(x, y), v(across, down))
}

/// A shape for the right side, and for the left.
fn pair(shape: impl Fn(f32) -> Shape) -> Shape {
    Shape::union([shape(1.0), shape(-1.0)])
}
