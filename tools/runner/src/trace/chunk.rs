//! A trace's outer layer: a signature, a version, and checked chunks.
//!
//! A chunk's length has a check of its own, so that a damaged length is not taken for a file that
//! was cut short. Both checks take in the chunk's offset, so that a lost chunk is noticed.

use anyhow::{Context, Result, bail, ensure};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use twox_hash::XxHash3_64;

/// What every trace begins with.
pub const SIGNATURE: &[u8; 8] = b"VHWTRACE";
pub const VERSION: u16 = 2;
pub const FIRST_CHUNK: u64 = 10;
/// The most that a chunk may hold, packed or unpacked.
pub const SIZE_LIMIT: usize = 128 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Header = b'H' as isize,
    Body = b'B' as isize,
    End = b'E' as isize,
}

fn check(offset: u64, bytes: &[u8]) -> [u8; 8] {
    XxHash3_64::oneshot_with_seed(offset, bytes).to_le_bytes()
}

#[derive(Clone)]
pub struct ChunkWriter<W> {
    pub out: W,
    offset: u64,
}

impl<W: Write> ChunkWriter<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(&[&SIGNATURE[..], &VERSION.to_le_bytes()].concat())?;
        Ok(ChunkWriter { out, offset: FIRST_CHUNK })
    }

    /// Hands the chunk to the system at once, so that it outlives the process.
    pub fn write(&mut self, kind: Kind, payload: &[u8]) -> io::Result<()> {
        let head = [&[kind as u8][..], &(payload.len() as u32).to_le_bytes()].concat();
        let chunk = [&head, &check(self.offset, &head)[..4], payload, &check(self.offset, payload)]
            .concat();
        self.offset += chunk.len() as u64;
        self.out.write_all(&chunk)
    }
}

/// The bytes of a trace, wherever they are kept.
pub trait ReadSeek: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadSeek for T {}

pub struct ChunkReader {
    file: BufReader<Box<dyn ReadSeek>>,
    pub offset: u64,
    /// Of the format.
    pub version: u16,
}

impl ChunkReader {
    pub fn new(file: Box<dyn ReadSeek>) -> Result<ChunkReader> {
        let mut reader =
            ChunkReader { file: BufReader::new(file), offset: FIRST_CHUNK, version: VERSION };
        let opening =
            reader.bytes(FIRST_CHUNK as usize)?.filter(|opening| opening.starts_with(SIGNATURE));
        let opening = opening.context("not a vhw trace")?;
        let version = u16::from_le_bytes([opening[8], opening[9]]);
        ensure!(version != 0, "damaged: its format version is 0");
        ensure!(
            version <= VERSION,
            "its format, version {version}, is newer than this vhw, which reads up to version {VERSION}"
        );
        Ok(ChunkReader { version, ..reader })
    }

    pub fn seek(&mut self, offset: u64) -> io::Result<()> {
        self.offset = self.file.seek(SeekFrom::Start(offset))?;
        Ok(())
    }

    /// Exactly `length` bytes, unless the file ends first.
    fn bytes(&mut self, length: usize) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        Ok((self.file.by_ref().take(length as u64).read_to_end(&mut bytes)? == length)
            .then_some(bytes))
    }

    /// The next chunk, or `None` where the file ends before or inside it.
    pub fn next(&mut self) -> Result<Option<(Kind, Vec<u8>)>> {
        let offset = self.offset;
        let Some(head) = self.bytes(9)? else { return Ok(None) };
        let length = u32::from_le_bytes([head[1], head[2], head[3], head[4]]) as usize;
        let kind =
            [Kind::Header, Kind::Body, Kind::End].into_iter().find(|&kind| kind as u8 == head[0]);
        let Some(kind) =
            kind.filter(|_| head[5..] == check(offset, &head[..5])[..4] && length <= SIZE_LIMIT)
        else {
            bail!("damaged at byte {offset}: no chunk begins there");
        };
        let Some(mut payload) = self.bytes(length + 8)? else { return Ok(None) };
        let stored = payload.split_off(length);
        ensure!(
            stored == check(offset, &payload),
            "damaged: the chunk at byte {offset} fails its checksum"
        );
        self.offset += 17 + length as u64;
        Ok(Some((kind, payload)))
    }
}
