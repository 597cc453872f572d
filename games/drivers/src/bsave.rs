//! QuickBASIC's `BSAVE` files of mode 13h sprites and screens, and the palettes that go with them.
//!
//! A file is FDh, a segment, an offset and a length, each a little-endian word, and then that many
//! bytes. A sprite is a `GET` array: its width in bits, its height, and a byte for each pixel. A
//! pack is several, one after another. A screen is 64,000 pixels with no heading.
//!
//! ```
//! use vhw_drivers::{bsave, picture::Picture};
//!
//! let coin = Picture::from_fn(10, 10, |x, y| (x + y) as u8);
//! let file = bsave::encode_sprites(&[coin.clone()]).unwrap();
//! assert_eq!((file.len(), bsave::sprites(&file)), (7 + 104, Ok(vec![coin])));
//! ```

use byteorder::{ByteOrder, LittleEndian as Le};

use crate::dac::Rgb;
use crate::mode13::SCREEN;
use crate::picture::Picture;

const MAGIC: u8 = 0xFD;
const HEADER: usize = 7;
const VIDEO_SEGMENT: u16 = 0xA000;
const SCREEN_SIZE: usize = (SCREEN.width * SCREEN.height) as usize;
/// The length of a file's data is one word.
pub const MAX_LENGTH: usize = 0xFFFF;

/// Whether a file begins as a `BSAVE` file does.
pub fn is_bsave(file: &[u8]) -> bool {
    file.len() >= HEADER && file[0] == MAGIC
}

fn data(file: &[u8]) -> Result<&[u8], String> {
    if !is_bsave(file) {
        return Err("it is not a BSAVE file, which begins with FDh".into());
    }
    let (length, rest) = (usize::from(Le::read_u16(&file[5..])), &file[HEADER..]);
    rest.get(..length).ok_or(format!("it is cut short: {} of its {length} bytes", rest.len()))
}

/// The sprite at the start of `bytes`, if there is a whole one.
fn sprite(bytes: &[u8]) -> Option<Picture> {
    let (head, pixels) = bytes.split_at_checked(4)?;
    let (bits, height) = (i32::from(Le::read_u16(head)), i32::from(Le::read_u16(&head[2..])));
    let width = bits / 8;
    let fits = (1..=SCREEN.width).contains(&width) && (1..=SCREEN.height).contains(&height);
    (bits % 8 == 0 && fits && pixels.len() >= (width * height) as usize)
        .then(|| Picture::from_fn(width, height, |x, y| pixels[(y * width + x) as usize]))
}

/// The frames of a sprite or a pack. There is at least one.
pub fn sprites(file: &[u8]) -> Result<Vec<Picture>, String> {
    let (mut rest, mut frames) = (data(file)?, Vec::new());
    while let Some(frame) = sprite(rest) {
        rest = rest.get((4 + frame.pixels().len()).next_multiple_of(2)..).unwrap_or_default();
        frames.push(frame);
        // An array is often dimensioned larger than its frames.
        while let [0, 0, after @ ..] = rest {
            rest = after;
        }
    }
    if frames.is_empty() {
        return Err("it holds no mode 13h sprite: a width in bits, a height, and the pixels".into());
    }
    Ok(frames)
}

/// Whether a file is a dump of the screen rather than sprites.
pub fn is_screen(file: &[u8]) -> bool {
    let Ok(data) = data(file) else { return false };
    let covered = |frames: Vec<Picture>| frames.iter().map(|f| 4 + f.pixels().len()).sum::<usize>();
    data.len() >= SCREEN_SIZE
        && (Le::read_u16(&file[1..]) == VIDEO_SEGMENT
            || sprites(file).map_or(0, covered) < SCREEN_SIZE / 2)
}

/// A whole screen: a dump of it, or a sprite of its size.
pub fn screen(file: &[u8]) -> Result<Picture, String> {
    let data = data(file)?;
    if is_screen(file) {
        let pixel = |x, y| data[(y * SCREEN.width + x) as usize];
        return Ok(Picture::from_fn(SCREEN.width, SCREEN.height, pixel));
    }
    let whole = sprite(data).filter(|picture| picture.pixels().len() == SCREEN_SIZE);
    whole.ok_or_else(|| "it is not a 320x200 screen of 64,000 bytes".into())
}

fn encode(segment: u16, data: &[u8]) -> Vec<u8> {
    let words = [segment, 0, data.len() as u16].map(u16::to_le_bytes);
    [&[MAGIC], words.as_flattened(), data].concat()
}

/// A file of one sprite, or a pack of several.
pub fn encode_sprites(frames: &[Picture]) -> Result<Vec<u8>, String> {
    let mut data = Vec::new();
    for frame in frames {
        let (width, height) = (frame.width(), frame.height());
        if !(1..=SCREEN.width).contains(&width) || !(1..=SCREEN.height).contains(&height) {
            return Err(format!("a sprite is from 1x1 to 320x200, not {width}x{height}"));
        }
        data.extend([width as u16 * 8, height as u16].map(u16::to_le_bytes).as_flattened());
        data.extend(frame.pixels());
        data.resize(data.len().next_multiple_of(2), 0);
    }
    if data.len() > MAX_LENGTH {
        return Err(format!("the frames take {} bytes, and BSAVE holds {MAX_LENGTH}", data.len()));
    }
    Ok(encode(0, &data))
}

/// A dump of the top left 320x200 of a picture.
pub fn encode_screen(picture: &Picture) -> Vec<u8> {
    encode(VIDEO_SEGMENT, picture.part(SCREEN).pixels())
}

/// The colours of a palette file, whose parts run from 0 to 63. It may hold bytes in threes or (if
/// it has 1,024) in fours, a `BSAVE` of bytes or words, or numbers as text.
pub fn palette(file: &[u8]) -> Result<Vec<Rgb>, String> {
    const PARTS: usize = 768;
    let bytes = if is_bsave(file) { data(file)? } else { file };
    let parts: Vec<u32> = match (numbers(bytes), bytes.len()) {
        (Some(numbers), _) => numbers,
        (_, 1024..=1028) => {
            bytes.chunks_exact(4).flat_map(|quad| &quad[..3]).map(|&part| part.into()).collect()
        }
        (_, 1536..=1560) => bytes.chunks_exact(2).map(|word| Le::read_u16(word).into()).collect(),
        (_, ..1024) => bytes.iter().map(|&part| part.into()).collect(),
        _ => Vec::new(),
    };
    let parts = &parts[..parts.len().min(PARTS)];
    if parts.is_empty() || !parts.len().is_multiple_of(3) {
        return Err("it is not a palette: red, green and blue for up to 256 colours".into());
    }
    if let Some(at) = parts.iter().position(|&part| part > 63) {
        return Err(format!("colour {} has a part of {}, and 63 is the most", at / 3, parts[at]));
    }
    let widen = |part: u32| (part << 2 | part >> 4) as u8;
    Ok(parts.as_chunks().0.iter().map(|color: &[u32; 3]| color.map(widen)).collect())
}

/// The numbers in a text file that holds nothing else.
fn numbers(bytes: &[u8]) -> Option<Vec<u32>> {
    const LONGEST: usize = 1 << 16;
    // In a binary palette 1Ah is a colour's part, not the end of the text.
    let early_end = bytes.iter().position(|&byte| byte == 0x1A).is_some_and(|at| at < 16);
    let text = (bytes.len() <= LONGEST && !early_end).then(|| vhw::text::decode(bytes))?;
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect::<Option<Vec<u32>>>().filter(|all| all.len() >= 3)
}

/// A palette file of three bytes a colour.
pub fn encode_palette(colors: &[Rgb]) -> Vec<u8> {
    colors.as_flattened().iter().map(|part| part >> 2).collect()
}

#[cfg(test)]
mod tests {
    use vhw::Rng;

    use super::*;

    #[test]
    fn frames_are_padded_to_words_and_slack_between_them_is_skipped() {
        let file = b"\xFD\x12\x34\0\0\x14\0\x18\0\x01\0abc?\0\0\x08\0\x02\0de\0\0\0\0\x1A";
        let frames = sprites(file).unwrap();
        assert_eq!(frames.iter().map(Picture::pixels).collect::<Vec<_>>(), [&b"abc"[..], b"de"]);
        assert_eq!(
            encode_sprites(&frames).unwrap(),
            b"\xFD\0\0\0\0\x0E\0\x18\0\x01\0abc\0\x08\0\x02\0de"
        );
        assert!(sprites(&file[..20]).unwrap_err().contains("13 of its 20 bytes"));
    }

    #[test]
    fn a_screen_whose_first_pixels_look_like_a_sprite_is_still_a_screen() {
        let picture =
            Picture::from_fn(320, 200, |x, y| if y == 0 { [8, 0][x as usize % 2] } else { 7 });
        let mut file = encode_screen(&picture);
        assert_eq!((file.len(), screen(&file)), (64_007, Ok(picture.clone())));
        file[2] = 0x12;
        assert_eq!(screen(&file), Ok(picture.clone()));
        let got = encode_sprites(std::slice::from_ref(&picture)).unwrap();
        assert_eq!((is_screen(&got), screen(&got)), (false, Ok(picture)));
    }

    #[test]
    fn every_layout_of_palette_gives_the_same_colours() {
        let parts: Vec<u8> = (0..768).map(|part| (part * 7 % 64) as u8).collect();
        let quads: Vec<u8> = parts.chunks(3).flat_map(|c| [c[0], c[1], c[2], 0]).collect();
        let words: Vec<u8> = parts.iter().flat_map(|&part| [part, 0]).collect();
        let text: String = parts.iter().map(|part| format!(" {part}\r\n")).collect();
        let colors = palette(&parts).unwrap();
        assert_eq!((colors[3], encode_palette(&colors)), ([255, 24, 52], parts.clone()));
        for file in [quads, encode(0, &words), encode(0, &parts), text.into_bytes()] {
            assert_eq!(palette(&file).as_ref(), Ok(&colors));
        }
        assert!(palette(&[0, 0, 0, 1, 64, 1]).unwrap_err().contains("colour 1"));
    }

    #[test]
    fn no_file_panics_a_reader_and_what_is_read_can_be_written() {
        let mut rng = Rng::new(13);
        let good = encode_sprites(&vec![Picture::from_fn(3, 3, |x, _| x as u8); 3]).unwrap();
        for _ in 0..20_000 {
            let mut file = good.clone();
            for _ in 0..rng.between(1, 30) {
                file[rng.below(good.len() as u32) as usize] = rng.below(256) as u8 >> rng.below(8);
            }
            file.truncate(rng.below(2 * good.len() as u32) as usize);
            assert!(screen(&file).is_err() && palette(&file).unwrap_or_default().len() <= 256);
            if let Ok(frames) = sprites(&file) {
                assert_eq!(sprites(&encode_sprites(&frames).unwrap()), Ok(frames));
            }
        }
    }
}
