//! Laying out text in a bitmap font, for any video mode.
//!
//! A [`Font`] holds whatever a video driver draws, and says where each glyph goes. Load one of
//! [`Picture`]s, [`map`](Font::map) it to the driver's own sprites (once for each ink), and draw
//! what [`Font::layout`] yields.

use vhw::Pc;

use crate::picture::{Picture, PictureError, Rect};

/// Which part of a line stands at its x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    Left,
    /// Its middle.
    Centre,
    /// Its right end.
    Right,
}

/// A glyph of type `G` and a width for each printable ASCII character. Others print as `?`.
#[derive(Clone, Debug)]
pub struct Font<G = Picture> {
    glyphs: Vec<(G, i32)>,
    height: i32,
    gap: i32,
}

const COLUMNS: i32 = 16;
const ROWS: i32 = 6;

impl Font {
    /// A proportional font from a sheet of ASCII, from the space on, in 6 rows of 16 cells.
    /// A glyph is as wide as what is drawn in its cell, and `gap` pixels lie between two.
    pub fn from_sheet(sheet: &Picture, gap: i32) -> Font {
        let (cells, height) = (sheet.cells(COLUMNS, ROWS), sheet.height() / ROWS);
        let glyph = |character: char| {
            let cell = &cells[character as usize - ' ' as usize];
            let extent = cell.extent();
            let width = if extent.width == 0 { height * 3 / 10 - gap } else { extent.width };
            (cell.part(Rect::new(extent.x, 0, extent.width, height)), width)
        };
        Font::from_glyphs(height, gap, glyph)
    }

    /// [`Font::from_sheet`] for a PCX file.
    pub fn load(pc: &mut Pc, name: &str, gap: i32) -> Result<Font, PictureError> {
        let (sheet, _) = Picture::load(pc, name)?;
        if sheet.width() % COLUMNS != 0 || sheet.height() % ROWS != 0 {
            let cause = format!("a font must divide into {ROWS} rows of {COLUMNS} equal cells");
            return Err(PictureError::Unusable(name.into(), cause));
        }
        Ok(Font::from_sheet(&sheet, gap))
    }
}

impl<G> Font<G> {
    /// A font from each printable character's glyph and width.
    pub fn from_glyphs(height: i32, gap: i32, glyph: impl FnMut(char) -> (G, i32)) -> Font<G> {
        Font { glyphs: (' '..='~').map(glyph).collect(), height, gap }
    }

    /// The same font with other glyphs: in another ink, or ready for a video driver.
    pub fn map<H>(&self, mut change: impl FnMut(&G) -> H) -> Font<H> {
        let glyphs = self.glyphs.iter().map(|(glyph, width)| (change(glyph), *width)).collect();
        Font { glyphs, height: self.height, gap: self.gap }
    }

    /// The height of a line.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The width of a line.
    pub fn width(&self, text: &str) -> i32 {
        (text.chars().map(|c| self.glyph(c).1 + self.gap).sum::<i32>() - self.gap).max(0)
    }

    /// Each glyph of a line but the spaces, with the x of its left edge.
    pub fn layout(&self, text: &str, x: i32, align: Align) -> impl Iterator<Item = (i32, &G)> {
        let mut pen = match align {
            Align::Left => x,
            Align::Centre => x - self.width(text) / 2,
            Align::Right => x - self.width(text),
        };
        text.chars().filter_map(move |character| {
            let ((glyph, width), left) = (self.glyph(character), pen);
            pen += width + self.gap;
            (character != ' ').then_some((left, glyph))
        })
    }

    /// `text` broken into lines no wider than `width`: at each `\n`, at spaces, and inside a word
    /// only if it is too long for a line.
    pub fn wrap<'a>(&self, text: &'a str, width: i32) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while let Some(over) = self.overflow(rest, width) {
                let space = if rest[over..].starts_with(' ') {
                    Some(over)
                } else {
                    rest[..over].rfind(' ')
                };
                let (line, after) = rest.split_at(space.filter(|&at| at > 0).unwrap_or(over));
                lines.push(line.trim_end());
                rest = after.trim_start();
            }
            lines.push(rest);
        }
        lines
    }

    /// Where the first character that does not fit begins. The very first always fits.
    fn overflow(&self, text: &str, width: i32) -> Option<usize> {
        let mut used = -self.gap;
        text.char_indices().find_map(|(at, character)| {
            used += self.gap + self.glyph(character).1;
            (used > width && at > 0).then_some(at)
        })
    }

    fn glyph(&self, character: char) -> &(G, i32) {
        let shown = if matches!(character, ' '..='~') { character } else { '?' };
        &self.glyphs[shown as usize - ' ' as usize]
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn font() -> Font<char> {
        Font::from_glyphs(8, 1, |character| (character, if character == 'i' { 1 } else { 4 }))
    }

    #[test]
    fn lines_are_aligned_by_their_drawn_width() {
        let font = font();
        let placed =
            |align| font.layout("ai é", 100, align).map(|(x, &c)| (x, c)).collect::<Vec<_>>();
        assert_eq!(placed(Align::Left), [(100, 'a'), (105, 'i'), (112, '?')]);
        assert_eq!((placed(Align::Centre)[0].0, placed(Align::Right)[2].0), (92, 96));
    }

    #[test]
    fn wrapping_prefers_spaces_and_splits_only_what_cannot_fit() {
        assert_eq!(font().wrap("ab cd ef\n\nabcdefgh", 24), ["ab cd", "ef", "", "abcde", "fgh"]);
        assert_eq!(font().wrap("ab", 0), ["a", "b"]);
    }

    #[test]
    fn a_sheet_gives_each_glyph_the_width_of_its_ink() {
        let sheet =
            Picture::from_fn(16 * 8, 6 * 10, |x, y| u8::from(y == 22 && (10..13).contains(&x)));
        assert_eq!(Font::from_sheet(&sheet, 1).width("AA"), 7);
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([999, 1_310_020].map(grouped), ["999", "1,310,020"]);
    }
}
