//! ZSoft's PCX format: version 5, one plane of eight bits, with the palette at the end.

use byteorder::{ByteOrder, LittleEndian};

use crate::dac::Palette;
use crate::picture::Picture;

const MANUFACTURER: u8 = 10;
const HEADER: usize = 128;
const PALETTE_MARK: u8 = 12;
const RUN: u8 = 0xC0;

pub(crate) fn decode(file: &[u8]) -> Result<(Picture, Palette), String> {
    let Some((header @ [MANUFACTURER, ..], rest)) = file.split_first_chunk::<HEADER>() else {
        return Err("it is not a PCX file".into());
    };
    let (compressed, bits, planes) = (header[2] != 0, header[3], header[65]);
    if (bits, planes) != (8, 1) {
        return Err("it is not a 256-colour picture; save it with a palette".into());
    }
    let word = |offset: usize| i32::from(LittleEndian::read_u16(&header[offset..]));
    let (width, height, stride) = (word(8) - word(4) + 1, word(10) - word(6) + 1, word(66));
    let limit = Picture::MAX_SIDE;
    if ![width, height, stride].iter().all(|side| (1..=limit).contains(side)) || stride < width {
        return Err(format!(
            "it claims to be {width}x{height} in rows of {stride}; a side is 1 to {limit}"
        ));
    }
    let Some(([data @ .., PALETTE_MARK], colors)) = rest.split_last_chunk::<768>() else {
        return Err("it is cut short: there is no palette at its end".into());
    };
    let (mut rows, mut data) = (Vec::new(), data.iter().copied());
    while rows.len() < (stride * height) as usize {
        let (count, value) = match data.next() {
            Some(byte) if compressed && byte >= RUN => (byte - RUN, data.next()),
            byte => (1, byte),
        };
        let value = value.ok_or("it is cut short: some rows are missing")?;
        rows.resize(rows.len() + usize::from(count), value);
    }
    let picture = Picture::from_fn(width, height, |x, y| rows[(y * stride + x) as usize]);
    Ok((picture, std::array::from_fn(|index| colors.as_chunks().0[index])))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 3x2 in rows of 4, with a run that crosses from one row into the next.
    fn sample() -> Vec<u8> {
        let mut file = vec![10, 5, 1, 8, 0, 0, 0, 0, 2, 0, 1, 0];
        file.resize(HEADER, 0);
        (file[65], file[66]) = (1, 4);
        file.extend([7, 0xC1, 0xFF, 0xC3, 9, 0, 1, 0, PALETTE_MARK]);
        file.extend((0..768).map(|part| part as u8));
        file
    }

    #[test]
    fn runs_padding_and_palette_are_read() {
        let (picture, palette) = decode(&sample()).unwrap();
        assert_eq!((picture.pixels(), palette[2]), (&[7, 255, 9, 9, 0, 1][..], [6, 7, 8]));
    }

    #[test]
    fn every_truncation_is_refused() {
        assert!((0..sample().len()).all(|length| decode(&sample()[..length]).is_err()));
    }

    #[test]
    fn no_damage_panics_the_reader() {
        let mut rng = vhw::Rng::new(1);
        for _ in 0..20_000 {
            let mut file = sample();
            for _ in 0..4 {
                file[rng.below(140) as usize] = rng.below(256) as u8;
            }
            if let Ok((picture, _)) = decode(&file) {
                assert_eq!(picture.pixels().len() as i32, picture.width() * picture.height());
            }
        }
    }
}
