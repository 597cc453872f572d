//! Squasher's pictures and figures, in sixteen of the EGA's colours.

mod characters;
mod scenes;

use crate::Files;
use crate::art::{Canvas, Dither, Indexed, Lettering, Palette, font, rgb};

/// The game names these in `draw::color`. A theme replaces entry 1 and the last four.
const COLORS: [u32; 16] = [
    0x000000, 0x000055, 0x0055AA, 0x55AAFF, 0xAA0000, 0xFF5555, 0xAA5500, 0xFFAA00, //
    0xFFFF55, 0xFFFFFF, 0xFFAAAA, 0x55FF55, 0x005500, 0x00AA00, 0x555555, 0xAAAAAA,
];
const THEME_ENTRIES: [usize; 5] = [1, 12, 13, 14, 15];

pub fn files() -> Files {
    let lettering = Lettering { stretch: 1.35, ..Lettering::new(14.0, 3.4) };
    vec![
        ("TITLE.PCX".into(), screen(&scenes::title()).pcx()),
        ("ENDING.PCX".into(), screen(&scenes::ending()).pcx()),
        ("TILES.PCX".into(), tiles().pcx()),
        ("LARGE.PCX".into(), font::display(lettering).pcx()),
        ("SQUASHER.FIG".into(), figures().into_bytes()),
    ]
}

/// A scene of 640x480 square pixels, in the EGA's 350 taller lines.
fn screen(scene: &Canvas) -> Indexed {
    let mut squeezed = Canvas::new(640, 350);
    squeezed.shade(|p, _| scene.get(p.x as i32, (p.y * 480.0 / 350.0) as i32));
    let mut palette = Palette::default();
    palette.set(0, COLORS.map(rgb));
    palette.reduce(&squeezed, 0..16, Dither::Ordered)
}

/// The blocks of a source file: a heading's words, and the rows under it.
fn blocks(source: &str) -> impl Iterator<Item = (Vec<&str>, Vec<&str>)> {
    source.split("\n\n").skip(1).map(|block| {
        let (heading, rows) = block.split_once('\n').expect("a heading and rows");
        (heading.split_whitespace().collect(), rows.lines().collect())
    })
}

/// A row for each theme, of its wall and its floor, in sixteen colours of its own.
fn tiles() -> Indexed {
    let (mut palette, mut pixels) = (Palette::default(), Vec::new());
    for (theme, (heading, rows)) in blocks(include_str!("tiles.txt")).enumerate() {
        let mut colors = COLORS;
        for (entry, hex) in THEME_ENTRIES.into_iter().zip(&heading[1..]) {
            colors[entry] = u32::from_str_radix(hex, 16).expect("a colour in hex");
        }
        palette.set(16 * theme, colors.map(rgb));
        let entry = |mark| ":1234".find(mark).map_or(0, |index| THEME_ENTRIES[index]);
        let marks = rows.iter().flat_map(|row| row.chars()).filter(|&mark| mark != ' ');
        pixels.extend(marks.map(|mark| (16 * theme + entry(mark)) as u8));
    }
    Indexed { width: 32, height: pixels.len() / 32, pixels, palette }
}

/// The figure file, with a line for each row of a figure.
fn figures() -> String {
    let mut file = String::new();
    for (names, rows) in blocks(include_str!("figures.txt")) {
        for (place, name) in names.iter().enumerate() {
            let points = |(y, row): (usize, &&str)| -> Vec<String> {
                let marks = row.split_whitespace().nth(place).expect("a row of each figure");
                let drawn = (-4..).zip(marks.chars()).filter(|&(_, mark)| mark == '#');
                drawn.map(|(x, _)| format!("{x:2} {y}")).collect()
            };
            let lines: Vec<_> = rows.iter().enumerate().map(points).collect();
            file += &format!("{}   <-- {name}\r\n", lines.concat().len());
            file.extend(
                lines.iter().filter(|row| !row.is_empty()).map(|row| row.join("  ") + "\r\n"),
            );
        }
    }
    file
}
