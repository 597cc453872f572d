//! The numbers and strings that a trace is made of.

use anyhow::{Context, Result, bail, ensure};
use byteorder::{LittleEndian, ReadBytesExt};

pub trait Put {
    /// An unsigned LEB128 number.
    fn number(&mut self, value: u64);
    /// A length, and that many bytes.
    fn block(&mut self, bytes: &[u8]);
    /// A count, and that many blocks.
    fn texts<'a>(&mut self, texts: impl ExactSizeIterator<Item = &'a String>);
}

impl Put for Vec<u8> {
    fn number(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.push(value as u8);
    }

    fn block(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.extend_from_slice(bytes);
    }

    fn texts<'a>(&mut self, texts: impl ExactSizeIterator<Item = &'a String>) {
        self.number(texts.len() as u64);
        texts.for_each(|text| self.block(text.as_bytes()));
    }
}

/// Bytes still to be read.
pub struct Take<'a>(pub &'a [u8]);

const SHORT: &str = "a record ends too soon";
const MOST_TEXTS: usize = 1 << 20;

impl<'a> Take<'a> {
    pub fn byte(&mut self) -> Result<u8> {
        self.0.read_u8().ok().context(SHORT)
    }

    pub fn hash(&mut self) -> Result<u64> {
        self.0.read_u64::<LittleEndian>().ok().context(SHORT)
    }

    pub fn number(&mut self) -> Result<u64> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            value |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        bail!("a number is too long")
    }

    /// A number that is at most `limit`.
    pub fn count(&mut self, limit: usize) -> Result<usize> {
        let value = self.number()?;
        ensure!(value <= limit as u64, "a number is out of range");
        Ok(value as usize)
    }

    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).context(SHORT)
    }

    pub fn block(&mut self) -> Result<&'a [u8]> {
        let length = self.count(self.0.len())?;
        self.bytes(length)
    }

    pub fn text(&mut self) -> Result<String> {
        Ok(str::from_utf8(self.block()?)?.to_owned())
    }

    pub fn texts(&mut self) -> Result<Vec<String>> {
        (0..self.count(MOST_TEXTS)?).map(|_| self.text()).collect()
    }
}
