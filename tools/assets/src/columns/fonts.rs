//! A skin's font.

use crate::art::font::letter;
use crate::art::{Canvas, Color, Lettering, Vec2, gradient, v};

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
