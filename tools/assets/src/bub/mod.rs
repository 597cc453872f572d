//! Bub's pictures. They share one palette, whose last part each backdrop fills for itself.

mod balls;
mod cabinet;
mod launcher;
mod mascot;
mod scenes;
pub mod sound;
mod title;

use std::ops::Range;

use crate::Files;
use crate::art::figure::figures;
use crate::art::{Canvas, Color, Dither, Indexed, Lettering, Palette, WHITE, font, gradient, rgb};

/// The outline of every sprite and glyph.
const INK: Color = rgb(0x0A0818);
/// Four ramps for text, one after another from entry 2: silver, gold, aqua and red.
const TEXT_RAMPS: [[u32; 3]; 4] = [
    [0x343A5C, 0xA8B4D8, 0xFFFFFF],
    [0x5C2808, 0xF8A818, 0xFFFCB0],
    [0x083858, 0x30B8E0, 0xD0FFFF],
    [0x500818, 0xF04048, 0xFFD0B8],
];
/// The launcher has colours of its own, so that the game can flash it through the DAC.
const LAUNCHER: Range<usize> = 26..50;
const BALLS: Range<usize> = 50..136;
const PROPS: Range<usize> = 136..168;
const SCENE: Range<usize> = 168..256;

/// The end of that, in a scene whose colours go round.
const CYCLE: Range<usize> = 248..256;

fn figure(name: &str) -> Vec<Canvas> {
    figures(include_str!("figures.txt")).find(|it| it.name == name).expect("a figure").frames()
}

fn cast(names: &[&str], columns: usize) -> Canvas {
    let cells = names.iter().flat_map(|name| figure(name)).map(|cell| cell.cut_out(INK));
    Canvas::sheet(&Vec::from_iter(cells), columns)
}

pub fn files() -> Files {
    let mut palette = Palette::default();
    palette.set(1, [INK]);
    for (ramp, [dark, middle, bright]) in TEXT_RAMPS.into_iter().enumerate() {
        let shade =
            |shade: usize| gradient(&[(0.0, dark), (2.8, middle), (5.0, bright)], shade as f32);
        palette.set(
            font::SHADES.start + ramp * font::SHADES.len(),
            (0..font::SHADES.len()).map(shade),
        );
    }
    palette.set(font::SHADES.end - 1, [WHITE]);

    let machine = [("AIMER", launcher::aimer()), ("MOUNT", launcher::mount())];
    let props = [
        ("MASCOT", mascot::sheet()),
        ("ROOF", cabinet::roof()),
        ("BANNERS", title::banners()),
        ("BALLS", balls::sheet(16)),
        ("MINI", balls::sheet(8)),
        ("BURST", balls::bursts()),
        ("SPARKS", balls::sparks()),
        ("CRANK", mascot::cranking()),
        ("LOADER", mascot::loader()),
        ("MOODS", mascot::moods()),
        ("RIVAL", cast(&["CALM", "BLINK", "PANIC"], 3)),
        ("LIFE", cast(&["FISH", "VULTURE", "GOOSE", "EMBER", "SAUCER"], 2)),
        ("BOLT", scenes::bolt()),
    ];
    palette.fit(LAUNCHER, &[&launcher::mount(), &launcher::aimer_at(0.4)]);
    palette.fit(BALLS, &[&props[3].1]);
    palette.fit(PROPS, &[&props[0].1, &props[1].1]);

    let pcx = |name: &str, picture: Indexed| (format!("{name}.PCX"), picture.pcx());
    let steady = |end: usize| (1..LAUNCHER.start).chain(LAUNCHER.end..end);
    let mut files = vec![
        pcx("SMALL", font::small(false)),
        pcx("LARGE", font::display(Lettering { stretch: 0.95, ..Lettering::new(12.0, 2.7) })),
    ];
    files
        .extend(machine.map(|(name, art)| pcx(name, palette.reduce(&art, LAUNCHER, Dither::None))));
    files.extend(
        props.map(|(name, art)| pcx(name, palette.reduce(&art, steady(PROPS.end), Dither::None))),
    );

    let backdrop = |art: &Canvas, mut palette: Palette, end: usize| {
        palette.fit(SCENE.start..end, &[art]);
        palette.reduce(art, steady(end), Dither::Ordered)
    };
    let versus = cabinet::around(&scenes::VERSUS, true);
    let still = [
        ("TITLE", title::title()),
        ("NOTICE", title::notice()),
        ("ENDING", title::ending()),
        ("VERSUS", versus),
    ];
    files.extend(still.map(|(name, art)| pcx(name, backdrop(&art, palette.clone(), SCENE.end))));
    for theme in scenes::ALL {
        let (art, mut palette) = (cabinet::around(&theme, false), palette.clone());
        let Some(([dark, bright], phase)) = theme.cycle else {
            files.push(pcx(theme.name, backdrop(&art, palette, SCENE.end)));
            continue;
        };
        palette.set(
            CYCLE.start,
            [0.0, 0.15, 0.5, 0.85, 1.0, 0.85, 0.5, 0.15]
                .map(|share| rgb(dark).mix(rgb(bright), share)),
        );
        let (mut picture, scene) = (backdrop(&art, palette, CYCLE.start), (theme.paint)());
        for (at, pixel) in (0..).zip(&mut picture.pixels) {
            let (x, y) = (at % 320, at / 320);
            let is_in_view = (art.get(x, y).luma() - scene.get(x, y).luma()).abs() < 0.02
                && !(84..236).contains(&x);
            if let Some(phase) = phase(&scene, x, y).filter(|_| is_in_view) {
                *pixel = (CYCLE.start + (phase * CYCLE.len() as f32) as usize % CYCLE.len()) as u8;
            }
        }
        files.push(pcx(theme.name, picture));
    }
    files
}
