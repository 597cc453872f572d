//! Choosing up to 256 colours, and reducing a canvas to them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::canvas::Canvas;
use super::color::Color;
use super::indexed::Indexed;

type Rgb = [u8; 3];

/// What to do with a colour that lies between two of the palette's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dither {
    /// Take the nearer: for sprites.
    None,
    /// Mix the two in a 4x4 pattern: for skies and other large gradients.
    Ordered,
}

/// 256 colours, black until they are set, each of which a six-bit DAC shows exactly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(pub(super) [Rgb; 256]);

impl Default for Palette {
    fn default() -> Palette {
        Palette([[0; 3]; 256])
    }
}

fn on_the_dac(color: Rgb) -> Rgb {
    color.map(|part| part & 0xFC | part >> 6)
}

/// The eye is keenest in green and dullest in blue.
const KEENNESS: [i32; 3] = [3, 4, 2];

fn product(a: [i32; 3], b: [i32; 3]) -> i32 {
    KEENNESS[0] * a[0] * b[0] + KEENNESS[1] * a[1] * b[1] + KEENNESS[2] * a[2] * b[2]
}

fn difference(a: Rgb, b: Rgb) -> [i32; 3] {
    [0, 1, 2].map(|part| i32::from(a[part]) - i32::from(b[part]))
}

fn error(a: Rgb, b: Rgb) -> i32 {
    product(difference(a, b), difference(a, b))
}

/// Colours with their weights.
type Cluster = Vec<(Rgb, u64)>;

fn mean(cluster: &[(Rgb, u64)]) -> Rgb {
    let weight = cluster.iter().map(|entry| entry.1).sum::<u64>().max(1);
    let sum =
        |part: usize| cluster.iter().map(|(color, n)| u64::from(color[part]) * n).sum::<u64>();
    [0, 1, 2].map(|part| ((sum(part) + weight / 2) / weight) as u8)
}

/// How widely a cluster is spread along its widest axis, and which that is.
fn spread(cluster: &[(Rgb, u64)]) -> (u64, usize) {
    let middle = mean(cluster);
    let along = |part: usize| {
        let squares = cluster
            .iter()
            .map(|(color, n)| u64::from(color[part].abs_diff(middle[part])).pow(2) * n);
        (squares.sum::<u64>() * KEENNESS[part] as u64, part)
    };
    along(0).max(along(1)).max(along(2))
}

impl Palette {
    /// Sets colours from `first` on.
    pub fn set(&mut self, first: usize, colors: impl IntoIterator<Item = Color>) {
        for (entry, color) in self.0[first..].iter_mut().zip(colors) {
            *entry = on_the_dac(color.bytes());
        }
    }

    /// Fills `entries` with the colours that best suit the opaque pixels of `pictures`.
    pub fn fit(&mut self, entries: Range<usize>, pictures: &[&Canvas]) {
        let mut counts = BTreeMap::<Rgb, u64>::new();
        for pixel in pictures.iter().flat_map(|picture| &picture.pixels).filter(|p| p.a >= 0.5) {
            *counts.entry(on_the_dac(pixel.bytes())).or_default() += 1;
        }
        // Square roots keep a large sky from starving a small bright detail.
        let all: Cluster =
            counts.into_iter().map(|(color, count)| (color, count.isqrt())).collect();
        let mut clusters = vec![(spread(&all), all.clone())];
        while clusters.len() < entries.len() {
            clusters.sort_by_key(|cluster| cluster.0);
            let Some(((_, part), widest)) = clusters.pop_if(|cluster| cluster.0.0 > 0) else {
                break;
            };
            let top = widest.iter().map(|entry| entry.0[part]).max().unwrap_or(1);
            let cut = mean(&widest)[part].min(top - 1);
            let (low, high): (Cluster, Cluster) =
                widest.iter().partition(|entry| entry.0[part] <= cut);
            clusters.extend([low, high].map(|half| (spread(&half), half)));
        }
        let mut colors: Vec<Rgb> = clusters.iter().map(|cluster| mean(&cluster.1)).collect();
        for _ in 0..3 {
            let mut members = vec![Cluster::new(); colors.len()];
            for entry in &all {
                let nearest = (0..colors.len()).min_by_key(|&index| error(colors[index], entry.0));
                members[nearest.unwrap_or(0)].push(*entry);
            }
            colors = members.iter().map(|cluster| mean(cluster)).collect();
        }
        colors.sort_by_key(|&color| (error(color, [0; 3]), color));
        for (entry, color) in self.0[entries].iter_mut().zip(colors) {
            *entry = on_the_dac(color);
        }
    }

    /// A canvas in the colours at `entries`. Pixels under half opaque become colour 0.
    pub fn reduce(
        &self,
        canvas: &Canvas,
        entries: impl IntoIterator<Item = usize>,
        dither: Dither,
    ) -> Indexed {
        const BAYER: [i32; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
        let entries: Vec<usize> = entries.into_iter().collect();
        let mut known = BTreeMap::new();
        let mut picture = Indexed::new(canvas.width(), canvas.height(), self);
        for (index, pixel) in canvas.pixels.iter().enumerate().filter(|(_, pixel)| pixel.a >= 0.5) {
            let color = pixel.bytes().map(|part| part & 0xFE);
            let (near, far, share) =
                *known.entry(color).or_insert_with(|| self.blend(color, &entries));
            let threshold = BAYER[index / canvas.width() % 4 * 4 + index % canvas.width() % 4];
            picture.pixels[index] =
                if dither == Dither::Ordered && share > threshold { far } else { near };
        }
        picture
    }

    /// The nearest entry, the nearest on the colour's other side, and the sixteenths of that one.
    fn blend(&self, color: Rgb, entries: &[usize]) -> (u8, u8, i32) {
        let distance = |&entry: &usize| error(self.0[entry], color);
        let near = entries.iter().copied().min_by_key(distance).unwrap_or(0);
        let missing = difference(color, self.0[near]);
        let step = |entry: usize| difference(self.0[entry], self.0[near]);
        let beyond = entries.iter().copied().filter(|&entry| product(step(entry), missing) > 0);
        let far = beyond.min_by_key(distance).unwrap_or(near);
        (
            near as u8,
            far as u8,
            16 * product(missing, step(far)) / product(step(far), step(far)).max(1),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::super::{BLACK, WHITE, rgb};
    use super::*;

    #[test]
    fn a_picture_with_few_colours_keeps_them_and_its_holes() {
        let canvas = Canvas::from_grid(
            "rg.\nwrr",
            &[('r', rgb(0xFF0000)), ('g', rgb(0x00FF00)), ('w', WHITE)],
        );
        let mut palette = Palette::default();
        palette.fit(5..20, &[&canvas]);
        let picture = palette.reduce(&canvas, 5..20, Dither::None);
        assert_eq!(picture.pixels, [5, 6, 0, 7, 5, 5]);
        assert_eq!(palette.0[5..8], [[255, 0, 0], [0, 255, 0], [255; 3]]);
    }

    #[test]
    fn dithering_mixes_in_proportion() {
        let (mut canvas, mut palette) = (Canvas::new(4, 4), Palette::default());
        canvas.shade(|_, _| rgb(0x404040));
        palette.set(0, [BLACK, WHITE]);
        assert_eq!(palette.reduce(&canvas, 0..2, Dither::Ordered).pixels.iter().sum::<u8>(), 4);
    }
}
