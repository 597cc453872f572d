//! A rounded display alphabet made of strokes, for logos, banners and large fonts at any size.

use super::math::{Vec2, v};
use super::shape::{Shape, bezier};

/// Each character's strokes, on a grid 12 units high. `M` lifts the pen to a point, `L` draws a
/// line, and `Q` draws a curve that bends towards its first point.
const STROKES: &str = include_str!("strokes.txt");
const GRID: f32 = 12.0;

/// A size and weight of the display alphabet. It has capitals, digits and common marks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lettering {
    /// The height of a capital, strokes included.
    pub height: f32,
    /// The thickness of a stroke.
    pub weight: f32,
    /// How wide letters are: 1 is normal.
    pub stretch: f32,
    /// The space between letters.
    pub gap: f32,
    /// How far the top leans to the right for each pixel of height.
    pub slant: f32,
}

impl Lettering {
    /// Upright letters of normal width.
    pub fn new(height: f32, weight: f32) -> Lettering {
        Lettering { height, weight, stretch: 1.0, gap: weight * 0.45, slant: 0.0 }
    }

    /// A character with its top left corner at the origin, and its width. Lower case gives
    /// capitals, and a character that the alphabet lacks gives no shape.
    pub fn letter(&self, character: char) -> (Option<Shape>, f32) {
        let wanted = character.to_ascii_uppercase();
        let Some(path) = STROKES.lines().find_map(|line| line.strip_prefix(wanted)) else {
            return (None, self.height * 0.25);
        };
        let (unit, radius) = ((self.height - self.weight) / GRID, self.weight / 2.0);
        let (mut strokes, mut width): (Vec<Vec<Vec2>>, f32) = (Vec::new(), 0.0);
        for command in path.split_whitespace() {
            let numbers: Vec<f32> =
                command[1..].split(',').map(|n| n.parse().expect("a number")).collect();
            let mut point = |index: usize| {
                let (x, y) =
                    (numbers[2 * index] * unit * self.stretch, numbers[2 * index + 1] * unit);
                width = width.max(x + self.weight);
                v(radius + x + (GRID * unit - y) * self.slant, radius + y)
            };
            match (&command[..1], strokes.last_mut()) {
                ("L", Some(stroke)) => stroke.push(point(0)),
                ("Q", Some(stroke)) => {
                    stroke.extend(bezier(stroke[stroke.len() - 1], point(0), point(1)))
                }
                _ => strokes.push(vec![point(0); 2]),
            }
        }
        (
            Some(Shape::union(strokes.iter().map(|points| Shape::stroke(points, radius, radius)))),
            width,
        )
    }

    /// The letters of `text`, each a shape of its own, centred on `middle`.
    pub fn letters(&self, text: &str, middle: Vec2) -> Vec<Shape> {
        let letters: Vec<_> = text.chars().map(|character| self.letter(character)).collect();
        let width = letters.iter().map(|letter| letter.1 + self.gap).sum::<f32>() - self.gap;
        let mut pen = middle - v(width + self.height * self.slant, self.height) * 0.5;
        let mut shapes = Vec::new();
        for (shape, width) in letters {
            shapes.extend(shape.map(|shape| shape.moved(pen)));
            pen.x += width + self.gap;
        }
        shapes
    }

    /// `text` as one shape, centred on `middle`.
    pub fn text(&self, text: &str, middle: Vec2) -> Shape {
        Shape::union(self.letters(text, middle))
    }
}
