//! Reading binary files that may end anywhere.

use byteorder::{BigEndian, ByteOrder, LittleEndian};

/// A value, or why the file is unusable.
pub type Parsed<T> = Result<T, String>;

/// A place in a file, and the name of the part being read, for messages.
#[derive(Clone)]
pub struct Reader<'a> {
    rest: &'a [u8],
    part: &'static str,
    ran_out: bool,
}

impl<'a> Reader<'a> {
    /// An offset past the end gives a reader with nothing left.
    pub fn at(file: &'a [u8], offset: usize, part: &'static str) -> Reader<'a> {
        Reader { rest: file.get(offset..).unwrap_or_default(), part, ran_out: false }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Whether it has been asked for more than it had.
    pub fn ran_out(&self) -> bool {
        self.ran_out
    }

    pub fn take(&mut self, count: usize) -> Parsed<&'a [u8]> {
        self.ran_out |= count > self.rest.len();
        let cut = || format!("it is cut short in its {}", self.part);
        let (taken, rest) = self.rest.split_at_checked(count).ok_or_else(cut)?;
        self.rest = rest;
        Ok(taken)
    }

    pub fn byte(&mut self) -> Parsed<u8> {
        Ok(self.take(1)?[0])
    }

    pub fn le16(&mut self) -> Parsed<u16> {
        self.take(2).map(LittleEndian::read_u16)
    }

    pub fn le32(&mut self) -> Parsed<u32> {
        self.take(4).map(LittleEndian::read_u32)
    }

    pub fn be16(&mut self) -> Parsed<u16> {
        self.take(2).map(BigEndian::read_u16)
    }

    pub fn be32(&mut self) -> Parsed<u32> {
        self.take(4).map(BigEndian::read_u32)
    }

    /// A field of text in code page 437, up to any NUL.
    pub fn text(&mut self, length: usize) -> Parsed<String> {
        let bytes = self.take(length)?.iter().take_while(|&&byte| byte != 0);
        let text: String = bytes.map(|&byte| vhw::text::from_cp437(byte.max(b' '))).collect();
        Ok(text.trim().to_owned())
    }
}

/// The contents of the first chunk called `name` in a RIFF file.
pub fn riff_chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Parsed<&'a [u8]> {
    let mut chunks = Reader::at(file, 12, "chunks");
    while !chunks.rest().is_empty() {
        let (found, length) = (chunks.take(4)? == name, chunks.le32()?);
        // A recorder that could not seek back leaves the length at its largest.
        let length = if length >= 0x7FFF_0000 { chunks.rest().len() } else { length as usize };
        let contents = chunks.take(length)?;
        if found {
            return Ok(contents);
        }
        chunks.take((length % 2).min(chunks.rest().len()))?;
    }
    Err(format!("it has no \"{}\" chunk", name.escape_ascii()))
}
