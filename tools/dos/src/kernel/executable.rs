//! COM and EXE files. It is the first two bytes that tell them apart, not the name.

use crate::board::Far;

const PAGE: usize = 512;
const HEADER_WORDS: usize = 14;
/// A segment, less the PSP and the word on the stack.
const LARGEST_COM: usize = 0xFEFE;
/// Nothing larger fits in conventional memory.
const LARGEST_IMAGE: usize = 0xA0000;

pub struct Executable {
    pub image: Vec<u8>,
    /// The words to which the image's segment is added.
    pub relocations: Vec<Far>,
    /// A COM file has none.
    pub header: Option<Header>,
}

pub struct Header {
    /// The paragraphs that the header counts for the image, which are whole pages.
    pub paragraphs: u16,
    /// The least and the most paragraphs that it wants beyond those.
    pub extra: [u16; 2],
    /// Relative to the image.
    pub stack: Far,
    pub start: Far,
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair))
}

impl Executable {
    /// An error says what is wrong with it.
    pub fn parse(file: &[u8]) -> Result<Executable, &'static str> {
        if !file.starts_with(b"MZ") && !file.starts_with(b"ZM") {
            return match file.len() {
                0 => Err("it is empty"),
                1..=LARGEST_COM => {
                    Ok(Executable { image: file.into(), relocations: vec![], header: None })
                }
                _ => Err("it has no EXE header, and is too big for a COM file"),
            };
        }
        let header: Vec<u16> = words(file).take(HEADER_WORDS).collect();
        let [_, _, pages, count, size, least, most, ss, sp, _, ip, cs, table, _] = header[..]
        else {
            return Err("its header is cut short");
        };
        // Like DOS, it loads the whole of the last page, whatever the header says is in it.
        let (start, end) = (16 * usize::from(size), PAGE * usize::from(pages & 0x7FF));
        let image = file.get(start..end.min(file.len())).filter(|image| !image.is_empty());
        let image = image.ok_or("it ends before its code begins")?;
        if end - start > LARGEST_IMAGE {
            return Err("it is too big for conventional memory");
        }
        let table = usize::from(if count == 0 { 0 } else { table });
        let entries = file.get(table..table + 4 * usize::from(count));
        let entries = entries.ok_or("its relocation table is cut short")?.as_chunks().0.iter();
        Ok(Executable {
            image: image.into(),
            relocations: entries.map(|&entry| Far::from_bits(u32::from_le_bytes(entry))).collect(),
            header: Some(Header {
                paragraphs: ((end - start) / 16) as u16,
                extra: [least, most],
                stack: Far(ss, sp),
                start: Far(cs, ip),
            }),
        })
    }
}
