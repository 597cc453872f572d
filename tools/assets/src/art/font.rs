//! Font sheets for `vhw_drivers::text::Font`: ASCII from the space on, in 6 rows of 16 cells.
//!
//! A sheet holds shades rather than colours, so that a game can print it in any ink: 0 is clear,
//! [`EDGE`] is the outline or shadow, and [`SHADES`] run from dark to bright.

use std::ops::Range;

use super::{
    BLACK, CLEAR, Canvas, Dither, Indexed, Lettering, Material, Palette, Shape, Vec2, WHITE, mix, v,
};

/// The value of a glyph's outline or shadow.
pub const EDGE: u8 = 1;
/// The values of a glyph's face.
pub const SHADES: Range<usize> = 2..8;

/// Blocks of a line of characters and then their pixels, side by side.
const SMALL: &str = include_str!("small_font.txt");

/// A character of the small font in white: 9 rows, of which a capital takes the first 7.
pub fn small_glyph(character: char) -> Option<Canvas> {
    SMALL.split("\n\n").find_map(|block| {
        let (names, rows) = block.split_once('\n')?;
        let place = names.split(' ').position(|name| name.starts_with(character))?;
        let grid: Vec<&str> = rows.lines().filter_map(|row| row.split(' ').nth(place)).collect();
        Some(Canvas::from_grid(&grid.join("\n"), &[('#', WHITE)]))
    })
}

/// The small font with an outline, in cells of 10x11, or of 11x11 if bold. Print it with a gap of
/// -1, so that neighbours share their outline.
pub fn small(bold: bool) -> Indexed {
    sheet(|character| {
        let mut cell = Canvas::new(10 + usize::from(bold), 11);
        if let Some(glyph) = small_glyph(character) {
            cell.draw(&glyph, 1, 1);
            cell.draw(&glyph, 1 + i32::from(bold), 1);
        }
        cell.shade(|p, color| color.times(mix(1.1, 0.6, p.y / 9.0)));
        cell.outlined(BLACK)
    })
}

/// The display alphabet, bevelled and outlined, in square cells a little larger than its height.
/// Print it with a gap of 0 or -1.
pub fn display(lettering: Lettering) -> Indexed {
    const ZOOM: usize = 3;
    let height = lettering.height;
    sheet(|character| {
        let mut cell =
            Canvas::zoomed((height * lettering.stretch) as usize + 4, height as usize + 4, ZOOM);
        if let Some(letter) = lettering.letter(character).0.map(|shape| shape.moved(v(1.0, 1.0))) {
            cell.fill(&letter.grown(0.9), BLACK);
            cell.fill(&letter.grown(0.7).moved(v(0.0, 1.0)), BLACK);
            let face = |p: Vec2| WHITE.times(mix(1.0, 0.6, p.y / height));
            cell.emboss(
                &letter,
                lettering.weight * 0.3,
                Material { ambient: 0.6, ..Material::MATTE },
                face,
            );
        }
        cell.shrunk(ZOOM)
    })
}

/// A sheet from a drawing of each character, in greys and all of one size. Black is the edge.
pub fn sheet(glyph: impl Fn(char) -> Canvas) -> Indexed {
    let mut canvas = Canvas::sheet(&(' '..='\x7F').map(glyph).collect::<Vec<_>>(), 16);
    canvas.shade(|_, color| if color.a < 0.4 { CLEAR } else { color.over(BLACK) });
    let mut palette = Palette::default();
    palette.set(0, [super::rgb(0x000080), BLACK]);
    palette
        .set(SHADES.start, (0..SHADES.len()).map(|shade| WHITE.times(0.25 + 0.15 * shade as f32)));
    palette.reduce(&canvas, EDGE.into()..SHADES.end, Dither::None)
}

/// A character of the display alphabet and its width, or else the small font's, dot by dot.
pub fn letter(lettering: Lettering, character: char) -> Option<(Shape, f32)> {
    if let (Some(shape), width) = lettering.letter(character) {
        return Some((shape, width));
    }
    let (glyph, dot) = (small_glyph(character)?, lettering.height / 7.0);
    let places = (0..7).flat_map(|y| (0..7).map(move |x| (x, y)));
    let dots = places.filter(|&(x, y)| glyph.get(x, y).a > 0.0);
    let square = |(x, y)| Shape::rect(x as f32 * dot, y as f32 * dot, dot, dot, 0.0).grown(0.2);
    Some((Shape::union(dots.map(square)), glyph.width() as f32 * dot))
}

/// A BMP sheet for `vesa::inked`, whose greys say how much of a pixel is covered.
pub fn coverage(lettering: Lettering) -> Vec<u8> {
    let side = lettering.height as usize + 3;
    let cell = |character| {
        let mut cell = Canvas::zoomed(side, side, 4);
        if let Some((shape, _)) = letter(lettering, character).filter(|_| character != ' ') {
            cell.fill(&shape.moved(v(1.0, 1.0)), WHITE);
        }
        cell.shrunk(4)
    };
    let mut sheet = Canvas::sheet(&(' '..='\x7F').map(cell).collect::<Vec<_>>(), 16);
    sheet.shade(|_, color| WHITE.times(color.a));
    let mut palette = Palette::default();
    palette.set(0, (0..16).map(|grey| WHITE.times(grey as f32 / 15.0)));
    palette.reduce(&sheet, 0..16, Dither::None).bmp()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_font_has_a_different_glyph_for_each_printable_character() {
        let glyphs: Vec<Canvas> =
            ('!'..='~').map(|character| small_glyph(character).unwrap()).collect();
        for (index, glyph) in glyphs.iter().enumerate() {
            assert!(glyph.width() <= 7 && (7..=9).contains(&glyph.height()));
            assert!(!glyphs[..index].contains(glyph), "glyph {index} is a repeat");
        }
    }
}
