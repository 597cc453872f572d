//! Frames as a trace stores them: the palette entries and the spans of each row that changed.
//!
//! Each row is kept in the smallest packing that gives its colours exactly. So a palette fade
//! costs only the palette, and a raster effect falls back to direct colour for its rows.

use super::codec::{Put, Take};
use crate::image::Image;
use anyhow::{Result, ensure};
use vhw::host::Raster;

/// Equal bytes between two changes are stored, unless there are at least this many.
const SHORTEST_GAP: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    Indexed,
    Rgb555,
    Rgb565,
    Rgb888,
}

const PACKINGS: [Packing; 4] =
    [Packing::Indexed, Packing::Rgb555, Packing::Rgb565, Packing::Rgb888];

fn widen<const GREEN: u32>(word: u32) -> u32 {
    let channel = |value: u32, bits: u32| {
        let top = (value & ((1 << bits) - 1)) << (8 - bits);
        top | top >> bits
    };
    channel(word >> (5 + GREEN), 5) << 16 | channel(word >> 5, GREEN) << 8 | channel(word, 5)
}

fn narrow<const GREEN: u32>(pixels: &[u32], out: &mut Vec<u8>) -> bool {
    let word = |pixel: u32| {
        (pixel >> 19) << (5 + GREEN) | (pixel & 0xFF00) >> (16 - GREEN) << 5 | (pixel & 0xFF) >> 3
    };
    out.extend(pixels.iter().flat_map(|&pixel| (word(pixel) as u16).to_le_bytes()));
    pixels.iter().fold(true, |exact, &pixel| exact & (widen::<GREEN>(word(pixel)) == pixel))
}

impl Packing {
    fn bytes(self) -> usize {
        [1, 2, 2, 3][self as usize]
    }

    /// Packs a row into `out`. Returns whether that was exact.
    fn pack(self, pixels: &[u32], indices: &[u8], palette: &[u32; 256], out: &mut Vec<u8>) -> bool {
        out.clear();
        match self {
            Packing::Indexed => {
                out.extend_from_slice(indices);
                indices.iter().map(|&index| palette[usize::from(index)]).eq(pixels.iter().copied())
            }
            Packing::Rgb555 => narrow::<5>(pixels, out),
            Packing::Rgb565 => narrow::<6>(pixels, out),
            Packing::Rgb888 => {
                out.extend(
                    pixels.iter().flat_map(|pixel| [0, 8, 16].map(|shift| (pixel >> shift) as u8)),
                );
                true
            }
        }
    }

    fn unpack(self, bytes: &[u8], palette: &[u32; 256], out: &mut Vec<u32>) {
        let words = bytes.as_chunks().0.iter().map(|&word| u32::from(u16::from_le_bytes(word)));
        match self {
            Packing::Indexed => out.extend(bytes.iter().map(|&index| palette[usize::from(index)])),
            Packing::Rgb555 => out.extend(words.map(widen::<5>)),
            Packing::Rgb565 => out.extend(words.map(widen::<6>)),
            Packing::Rgb888 => out.extend(
                bytes.as_chunks().0.iter().map(|&[b, g, r]| u32::from_le_bytes([b, g, r, 0])),
            ),
        }
    }
}

/// The last frame as stored. The writer and the reader each keep one, and change it alike.
#[derive(Clone)]
pub struct Stored {
    size: (usize, usize),
    palette: [u32; 256],
    rows: Vec<(Packing, Vec<u8>)>,
}

impl Default for Stored {
    fn default() -> Stored {
        Stored { size: (0, 0), palette: [0; 256], rows: Vec::new() }
    }
}

impl Stored {
    /// Starts afresh if the size has changed, and returns whether it had.
    fn resize(&mut self, size: (usize, usize)) -> bool {
        let resized = std::mem::replace(&mut self.size, size) != size;
        if resized {
            self.rows = vec![(Packing::Indexed, vec![0; size.0]); size.1];
        }
        resized
    }

    fn row(&mut self, y: usize, packing: Packing) -> &mut [u8] {
        if self.rows[y].0 != packing {
            self.rows[y] = (packing, vec![0; self.size.0 * packing.bytes()]);
        }
        &mut self.rows[y].1
    }

    /// Appends the difference from this to `raster`, and becomes it.
    pub fn encode(&mut self, raster: &Raster, out: &mut Vec<u8>) {
        let resized = self.resize((raster.width, raster.height));
        let entries = raster.palette.iter().copied().zip(&mut self.palette).enumerate();
        let changed: Vec<_> = entries.filter(|(_, (new, old))| new != *old).collect();
        let redo_all = resized || !changed.is_empty();
        out.number(changed.len() as u64);
        for (index, (new, old)) in changed {
            *old = new;
            out.extend((new << 8 | index as u32).to_le_bytes());
        }

        let (mut packed, mut next_row) = (Vec::new(), 0);
        for y in (0..raster.height).filter(|&y| redo_all || raster.changed[y]) {
            let span = y * raster.width..(y + 1) * raster.width;
            let (pixels, indices) =
                (&raster.pixels[span.clone()], raster.indices.get(span).unwrap_or_default());
            // Keeping a row's packing keeps its changes small.
            let kept = Some(self.rows[y].0).filter(|&kept| kept != Packing::Rgb888);
            let mut choices = [Packing::Indexed].into_iter().chain(kept).chain(PACKINGS);
            let packing =
                choices.find(|packing| packing.pack(pixels, indices, &self.palette, &mut packed));
            let packing = packing.unwrap_or(Packing::Rgb888);
            if self.rows[y].0 != packing || self.rows[y].1 != packed {
                out.number((y + 1 - std::mem::replace(&mut next_row, y + 1)) as u64);
                out.push(packing as u8);
                encode_spans(self.row(y, packing), &packed, out);
            }
        }
        out.push(0);
    }

    /// Applies the difference that leads to the next frame, which has this size.
    pub fn decode(&mut self, size: (usize, usize), take: &mut Take) -> Result<()> {
        self.resize(size);
        for _ in 0..take.count(256)? {
            let [index, b, g, r] = take.bytes(4)?.try_into()?;
            self.palette[usize::from(index)] = u32::from_le_bytes([b, g, r, 0]);
        }
        let mut next_row = 0;
        while let step @ 1.. = take.count(size.1 - next_row)? {
            next_row += step;
            let mut row = self.row(next_row - 1, PACKINGS[take.count(3)?]);
            while let length @ 1.. = take.count(row.len())? {
                let skip = take.count(row.len())?;
                ensure!(skip + length <= row.len(), "a span runs off its row");
                row[skip..][..length].copy_from_slice(take.bytes(length)?);
                row = &mut row[skip + length..];
            }
        }
        Ok(())
    }

    pub fn picture(&self) -> Image {
        let mut pixels = Vec::with_capacity(self.size.0 * self.size.1);
        self.rows
            .iter()
            .for_each(|(packing, bytes)| packing.unpack(bytes, &self.palette, &mut pixels));
        Image { width: self.size.0, height: self.size.1, pixels }
    }
}

fn encode_spans(old: &mut [u8], new: &[u8], out: &mut Vec<u8>) {
    let differs = |&at: &usize| old[at] != new[at];
    let mut done = 0;
    while let Some(start) = (done..new.len()).find(differs) {
        let mut end = start + 1;
        while let Some(further) = (end..new.len().min(end + SHORTEST_GAP)).rfind(differs) {
            end = further + 1;
        }
        out.number((end - start) as u64);
        out.number((start - done) as u64);
        out.extend_from_slice(&new[start..end]);
        done = end;
    }
    out.push(0);
    old.copy_from_slice(new);
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn raster() -> impl Strategy<Value = Raster> {
        let row =
            (0..4usize, prop::collection::vec(prop_oneof![4 => Just(1), 1 => any::<u32>()], 24));
        (prop::collection::vec(row, 3..5), any::<u8>()).prop_map(|(rows, shade)| {
            let mut raster = Raster::default();
            (raster.width, raster.height, raster.changed) =
                (24, rows.len(), vec![true; rows.len()]);
            raster.palette = (0..256).map(|index| index << 8 | u32::from(shade & 1)).collect();
            for (kind, values) in rows {
                for value in values {
                    let colours = [
                        raster.palette[value as usize & 255],
                        widen::<5>(value),
                        widen::<6>(value),
                        value >> 8,
                    ];
                    raster.indices.push(value as u8);
                    raster.pixels.push(colours[kind]);
                }
            }
            raster
        })
    }

    proptest! {
        #![proptest_config(crate::property::seeded(200))]

        #[test]
        fn frames_come_back_exactly(rasters in prop::collection::vec(raster(), 1..6)) {
            let (mut writer, mut reader) = (Stored::default(), Stored::default());
            for raster in rasters {
                let mut bytes = Vec::new();
                writer.encode(&raster, &mut bytes);
                let mut take = Take(&bytes);
                reader.decode((raster.width, raster.height), &mut take).unwrap();
                prop_assert_eq!((reader.picture(), take.0.len()), (Image::from(&raster), 0));
            }
        }

        #[test]
        fn any_bytes_leave_a_whole_picture(bytes in prop::collection::vec(0..7u8, 0..40)) {
            let mut reader = Stored::default();
            _ = reader.decode((4, 3), &mut Take(&bytes));
            prop_assert_eq!(reader.picture().pixels.len(), 12);
        }
    }
}
