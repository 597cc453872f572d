//! The menus' fonts, and a skin's.

use crate::art::{
    Canvas, Color, Dither, Lettering, Palette, Shape, Vec2, WHITE, font, gradient, v,
};

/// A character of the display alphabet and its width, or else the small font's, dot by dot.
fn letter(lettering: Lettering, character: char) -> Option<(Shape, f32)> {
    if let (Some(shape), width) = lettering.letter(character) {
        return Some((shape, width));
    }
    let (glyph, dot) = (font::small_glyph(character)?, lettering.height / 7.0);
    let places = (0..7).flat_map(|y| (0..7).map(move |x| (x, y)));
    let dots = places.filter(|&(x, y)| glyph.get(x, y).a > 0.0);
    let square = |(x, y)| Shape::rect(x as f32 * dot, y as f32 * dot, dot, dot, 0.0).grown(0.2);
    Some((Shape::union(dots.map(square)), glyph.width() as f32 * dot))
}

/// A sheet of ASCII whose greys say how much of a pixel is covered.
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

/// The manual's sheet: 15 letters of 14x14 in a row, at a pitch of 26 by 16.
pub fn skin_sheet(lettering: Lettering, face: &[(f32, u32)], edge: Color) -> Canvas {
    let mut sheet = Canvas::new(378, 65);
    for (index, character) in (0..).zip('!'..='Z') {
        let mut cell = Canvas::zoomed(14, 14, 4);
        if let Some((shape, width)) = letter(lettering, character) {
            let lean = lettering.slant * lettering.height;
            let shape = shape.moved(v((14.0 - width - lean) / 2.0, 1.0));
            cell.fill(&shape.grown(1.3), edge);
            cell.fill(&shape, |p: Vec2| gradient(face, p.y));
        }
        sheet.draw(&cell.shrunk(4).cut_out(edge), index % 15 * 26, index / 15 * 16);
    }
    sheet
}
