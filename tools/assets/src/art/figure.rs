//! Figures written as text: a heading, and then lit shapes from the back to the front.
//!
//! A heading is `NAME WIDTH HEIGHT FRAMES`, and a blank line ends the figure. Each part, between
//! semicolons or line ends, is any of the words below, a shape, a colour in hex, and numbers.
//!
//! | word | meaning |
//! |---|---|
//! | `both` | and its mirror image |
//! | `times N DX DY` | N copies, each moved on from the last |
//! | `flat`, `glass`, `wood`, `stone` | its surface, which is otherwise satin |
//!
//! | shape | numbers |
//! |---|---|
//! | `disc`, `eye` | x, y, radius |
//! | `oval` | x, y, two radii, perhaps an angle |
//! | `box` | x, y, width, height, perhaps the corners' radius |
//! | `ring` | x, y, radius, width |
//! | `star` | x, y, points, two radii |
//! | `gear` | x, y, radius, teeth, the teeth by which it is turned |
//! | `poly` | points |
//! | `line`, `curve` | the radius at each end, then points |
//!
//! Over the frames, `8~2` swings 2 each way from 8, `8^2` does so a quarter of a cycle earlier, and
//! `8>2` runs from 8 towards 10.

use std::f32::consts::TAU;

use super::noise::{blotches, clouds};
use super::{Canvas, Material, Shape, Vec2, cos, rgb, sin, v};

/// Figures are painted this many times larger, and then shrunk.
const ZOOM: usize = 3;
const INK: super::Color = rgb(0x100818);

/// One figure of a text.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    /// The first word of its heading.
    pub name: &'a str,
    /// In pixels.
    pub size: (usize, usize),
    /// How many frames it has.
    pub count: usize,
    parts: &'a str,
}

/// The figures of a text, whose first paragraph is a comment.
///
/// # Panics
/// At a mistake in the text.
pub fn figures(text: &str) -> impl Iterator<Item = Figure<'_>> {
    text.split("\n\n").skip(1).map(|text| {
        let (heading, parts) = text.split_once('\n').expect("a figure has parts");
        let words: Vec<&str> = heading.split(' ').collect();
        let number = |at: usize| words[at].parse().unwrap_or_else(|_| panic!("{heading}"));
        Figure { name: words[0], size: (number(1), number(2)), count: number(3), parts }
    })
}

/// A number at an angle through the cycle.
fn number(word: &str, t: f32) -> f32 {
    let plain = |text: &str| text.parse::<f32>().unwrap_or_else(|_| panic!("{word}: not a number"));
    let moving =
        [('~', sin(t)), ('^', cos(t)), ('>', t / TAU)].into_iter().find_map(|(mark, share)| {
            word.split_once(mark).map(|(middle, reach)| plain(middle) + plain(reach) * share)
        });
    moving.unwrap_or_else(|| plain(word))
}

fn gear(at: Vec2, radius: f32, teeth: f32, turn: f32) -> Shape {
    let depth = (radius * 0.22).min(5.0);
    let corner = |index: usize| {
        let along = (index / 4) as f32 + [0.0, 0.14, 0.46, 0.6][index % 4] + turn;
        at + Vec2::polar(along * TAU / teeth, radius - [depth, 0.0, 0.0, depth][index % 4])
    };
    let holes = (0..4).map(|hole| {
        let angle = (hole as f32 + turn) * TAU / 4.0;
        Shape::circle(at + Vec2::polar(angle, radius * 0.46), radius * 0.19)
    });
    Shape::polygon(&Vec::from_iter((0..4 * teeth as usize).map(corner))).minus(&Shape::union(holes))
}

/// A shape, and the bevel that suits it.
fn shape(name: &str, n: &[f32]) -> (Shape, f32) {
    let points: Vec<Vec2> = n.chunks_exact(2).map(|pair| v(pair[0], pair[1])).collect();
    let fifth = n.get(4).copied().unwrap_or(0.0);
    match name {
        "disc" | "eye" => (Shape::circle(points[0], n[2]), n[2]),
        "oval" => {
            (Shape::ellipse(v(0.0, 0.0), points[1]).placed(points[0], 1.0, fifth), n[2].min(n[3]))
        }
        "box" => (Shape::rect(n[0], n[1], n[2], n[3], fifth), fifth.max(1.2)),
        "ring" => (Shape::circle(points[0], n[2]).outline(n[3]), n[3] / 2.0),
        "star" => (Shape::star(points[0], n[2] as u32, n[3], n[4]), n[4]),
        "gear" => (gear(points[0], n[2], n[3], fifth), 1.5),
        "poly" => (Shape::polygon(&points), 1.8),
        "line" => (Shape::stroke(&points[1..], n[0], n[1]), n[0]),
        "curve" => (Shape::curve([points[1], points[2], points[3]], n[0], n[1]), n[0]),
        _ => panic!("{name}: no such shape"),
    }
}

impl Figure<'_> {
    /// Its frames, with soft edges.
    pub fn frames(&self) -> Vec<Canvas> {
        let frame = |frame: usize| {
            let mut canvas = Canvas::zoomed(self.size.0, self.size.1, ZOOM);
            for part in self.parts.split([';', '\n']).filter(|part| !part.trim().is_empty()) {
                self.paint(&mut canvas, part, frame as f32 * TAU / self.count as f32);
            }
            canvas.shrunk(ZOOM)
        };
        (0..self.count).map(frame).collect()
    }

    fn paint(&self, canvas: &mut Canvas, part: &str, t: f32) {
        let mut words = part.split([' ', ',']).filter(|word| !word.is_empty());
        let mut next = || words.next().unwrap_or_else(|| panic!("{part}: too short"));
        let (mut sides, mut times, mut surface) = (1, [1.0, 0.0, 0.0], "");
        let name = loop {
            match next() {
                "both" => sides = 2,
                "times" => times = [(); 3].map(|()| number(next(), t)),
                word @ ("flat" | "glass" | "wood" | "stone") => surface = word,
                name => break name,
            }
        };
        let color = rgb(u32::from_str_radix(next(), 16).unwrap_or_else(|_| panic!("{part}")));
        let numbers: Vec<f32> = words.map(|word| number(word, t)).collect();
        let ((first, bevel), width) = (shape(name, &numbers), self.size.0 as f32);
        for copy in 0..times[0] as usize * sides {
            let mut shape = first.moved(v(times[1], times[2]) * (copy / sides) as f32);
            let mut pupil = v(numbers[0] + 0.25 * numbers[2], numbers[1] + 0.2 * numbers[2]);
            if copy % sides == 1 {
                let (own, far) = (shape.clone(), v(width, self.size.1 as f32));
                shape = Shape::new(v(0.0, 0.0), far, move |p| own.distance(v(width - p.x, p.y)));
                pupil.x = width - pupil.x;
            }
            if surface != "flat" {
                canvas.fill(&shape.grown(0.5), if name == "eye" { INK } else { color.times(0.25) });
            }
            match surface {
                _ if name == "eye" => {
                    canvas.fill(&shape, color);
                    canvas.fill(&Shape::circle(pupil, numbers[2] * 0.5), INK);
                }
                "flat" => canvas.fill(&shape, color),
                "glass" => canvas.emboss(
                    &shape,
                    bevel,
                    Material { ambient: 0.55, ..Material::GLASS },
                    color,
                ),
                "wood" => canvas.emboss(&shape, bevel, Material::MATTE, |p: Vec2| {
                    color.times(0.78 + 0.44 * blotches(v(p.x * 0.16, p.y * 0.9), 2))
                }),
                "stone" => canvas.emboss(&shape, bevel, Material::MATTE, |p: Vec2| {
                    color.times(0.8 + 0.4 * clouds(p * 0.3, 2, 6))
                }),
                _ => canvas.emboss(
                    &shape,
                    bevel,
                    Material { ambient: 0.42, ..Material::SATIN },
                    color,
                ),
            }
        }
    }
}
