//! Johnny Raider's pictures and rooms. A background has colours 0 to 74, and the rest are fixed.

mod baddies;
mod blocks;
mod hero;
mod items;
mod peak;
mod portrait;
mod rooms;
mod scenery;
mod scenes;
mod screens;
pub mod sound;
mod wreck;

use std::ops::Range;

use vhw_drivers::bsave;
use vhw_drivers::picture::Picture;

use crate::Files;
use crate::art::figure::{Figure, figures};
use crate::art::{
    Canvas, Color, Dither, Indexed, Lettering, Material, Palette, Shape, font, gradient, rgb,
};

/// The outline of every sprite and glyph.
const INK: Color = rgb(0x100818);
const BACKGROUND: Range<usize> = 0..75;
const FIXED: Range<usize> = 75..256;
/// After the ink, ramps of ten: the brightest, fifth and darkest shade of each. The fifth yellow is
/// colour 200, as in the manual.
const RAMPS: [[u32; 3]; 18] = [
    [0xFFFFFF, 0x9898A0, 0x202028], // grey
    [0xE0ECFF, 0x7888B0, 0x181C34], // steel
    [0xFFF4D8, 0xC8A878, 0x382818], // sand
    [0xE0A870, 0x905830, 0x20100C], // brown
    [0xFFE8D8, 0xF0A078, 0x582820], // peach
    [0xFFC8B8, 0xF03030, 0x400818], // red
    [0xFFD8F0, 0xF058B0, 0x480C40], // pink
    [0xE8D0FF, 0x9858E8, 0x1C0C40], // purple
    [0xC8E0FF, 0x3870F0, 0x0C1048], // blue
    [0xE8FFFF, 0x30D0F0, 0x083050], // cyan
    [0xC0FFE0, 0x28B090, 0x08282C], // teal
    [0xE8FFA0, 0x58C030, 0x0C3018], // green
    [0xFFFFE0, 0xFFE020, 0x604008], // yellow
    [0xFFE8A0, 0xFF8818, 0x501408], // orange
    [0xD8E098, 0x788840, 0x182010], // moss
    [0xFFF8C0, 0xD89C28, 0x382008], // gold
    [0xD0B8C8, 0x706078, 0x18101C], // basalt
    [0xF8C098, 0xB85838, 0x301010], // brick
];
const GOLD: Color = rgb(0xF0B828);
/// Sprites are painted this many times larger, and then shrunk.
const ZOOM: usize = 4;

const TERRAIN: &str = include_str!("terrain.txt");

/// The sources of a shipped episode. Its own file is in `data/` alone.
struct Episode {
    /// Its folders.
    rooms: &'static str,
    pictures: &'static str,
    plans: &'static str,
    figures: &'static str,
    /// The figures from this one on are scenery, which is dimmed and has no outline.
    first_prop: &'static str,
    themes: Range<usize>,
    scenes: &'static [scenes::Scene],
    ending: fn() -> Canvas,
}

const FIRST: Episode = Episode {
    rooms: "ROOMS",
    pictures: "SPRITES",
    plans: include_str!("rooms.txt"),
    figures: "",
    first_prop: "",
    themes: 0..4,
    scenes: &scenes::ALL,
    ending: screens::ending,
};

impl Episode {
    fn figures(&self) -> impl Iterator<Item = Figure<'static>> {
        figures(TERRAIN).filter(|_| !self.figures.is_empty()).chain(figures(self.figures))
    }

    /// Each sprite or pack that its rooms may name.
    fn sprites(&self) -> Vec<(String, Vec<Canvas>)> {
        let singles = blocks::all(self.themes.clone()).into_iter().chain(items::all());
        let mut sprites: Vec<_> = singles.map(|(name, art)| (name, vec![art])).collect();
        let cast =
            baddies::ALL.iter().filter(|kind| self.plans.contains(&kind.name.to_lowercase()));
        sprites.extend(cast.filter_map(|kind| Some((kind.name.into(), kind.frames()?))));
        let mut is_prop = false;
        for figure in self.figures() {
            is_prop |= figure.name == self.first_prop;
            let finish = |mut art: Canvas| match figure.name {
                _ if is_prop => {
                    art.shade(|_, color| Color { a: color.a, ..color.mix(rgb(0x303048), 0.3) });
                    art.cut_out(rgb(0x303048))
                }
                "WAVES" | "DRAUGHT" | "JET" | "LAVA" => art.cut_out(rgb(0x88A8C8)),
                _ => art.cut_out(INK).outlined(INK),
            };
            sprites.push((figure.name.into(), figure.frames().into_iter().map(finish).collect()));
        }
        sprites
    }
}

/// A key of each colour, and a missile.
fn tokens() -> Vec<Canvas> {
    let all: Vec<_> = figures(include_str!("tokens.txt")).flat_map(|it| it.frames()).collect();
    let key = [0xFFD020, 0xF84848, 0x50A0FF].map(rgb).map(|tint| {
        let mut key = all[0].clone();
        key.shade(|_, color| Color { a: color.a, ..tint.times(color.luma() * 1.1) });
        key
    });
    key.iter().chain(&all[1..]).map(|art| art.clone().cut_out(INK).outlined(INK)).collect()
}

/// A sprite of `size` by `size`, with an outline.
fn sprite(size: usize, paint: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::zoomed(size, size, ZOOM);
    paint(&mut canvas);
    canvas.shrunk(ZOOM).cut_out(INK).outlined(INK)
}

/// A rounded part of a figure, with a line between it and what is behind.
fn part(canvas: &mut Canvas, shape: &Shape, bevel: f32, color: Color) {
    canvas.fill(&shape.grown(0.45), color.times(0.22));
    canvas.emboss(shape, bevel, Material::SATIN, color);
}

fn picture(indexed: &Indexed) -> Picture {
    let pixel = |x: i32, y: i32| indexed.pixels[y as usize * indexed.width + x as usize];
    Picture::from_fn(indexed.width as i32, indexed.height as i32, pixel)
}

fn fixed_palette() -> Palette {
    let mut palette = Palette::default();
    let shades = RAMPS.into_iter().flat_map(|[bright, main, dark]| {
        (0..10).map(move |shade| gradient(&[(0.0, bright), (4.0, main), (9.0, dark)], shade as f32))
    });
    palette.set(FIXED.start, [INK].into_iter().chain(shades));
    palette
}

fn pack(name: String, frames: impl IntoIterator<Item = Indexed>) -> (String, Vec<u8>) {
    let frames: Vec<Picture> = frames.into_iter().map(|frame| picture(&frame)).collect();
    (format!("{name}.BIN"), bsave::encode_sprites(&frames).expect("frames that fit a file"))
}

/// A screen and its palette. It may use the colours up to `last`.
fn screen(name: &str, art: &Canvas, last: usize) -> [(String, Vec<u8>); 2] {
    let mut palette = fixed_palette();
    palette.fit(BACKGROUND, &[art]);
    let indexed = palette.reduce(art, 0..last, Dither::Ordered);
    [
        (format!("{name}.BIN"), bsave::encode_screen(&picture(&indexed))),
        (format!("{name}.PAL"), bsave::encode_palette(indexed.colors())),
    ]
}

pub fn files() -> Files {
    let palette = fixed_palette();
    let reduced = |frames: Vec<Canvas>| -> Vec<Indexed> {
        frames.iter().map(|frame| palette.reduce(frame, FIXED, Dither::None)).collect()
    };
    let large = font::display(Lettering { stretch: 0.95, ..Lettering::new(13.0, 2.9) });
    let mut files = vec![
        ("SYSTEM/RAIDER.PAL".into(), bsave::encode_palette(Indexed::new(0, 0, &palette).colors())),
        pack("SYSTEM/SMALL".into(), [font::small(false)]),
        pack("SYSTEM/LARGE".into(), [large]),
        pack("SYSTEM/HERO".into(), reduced(hero::frames())),
        pack("SYSTEM/PROPS".into(), reduced(items::props())),
        pack("SYSTEM/TOKENS".into(), reduced(tokens())),
    ];
    for episode in [FIRST, wreck::EPISODE, peak::EPISODE] {
        let file = |name: &str| format!("{}/{name}", episode.pictures);
        files.extend(
            episode.sprites().into_iter().map(|(name, art)| pack(file(&name), reduced(art))),
        );
        for (name, paint) in episode.scenes {
            files.extend(screen(&file(name), &paint(), BACKGROUND.end));
        }
        let ending =
            if episode.figures.is_empty() { "SYSTEM/ENDING".into() } else { file("ENDING") };
        files.extend(screen(&ending, &(episode.ending)(), FIXED.end));
        files.extend(rooms::files(&episode));
    }
    for (name, paint) in screens::ALL {
        files.extend(screen(&format!("SYSTEM/{name}"), &paint(), FIXED.end));
    }
    files
}
