//! Opening a trace, and reading its records a chunk at a time.

use super::chunk::{ChunkReader, Kind, ReadSeek, SIZE_LIMIT};
use super::codec::Take;
use super::header::{Header, Keeps};
use super::record::{Epochs, Record};
use crate::machine::{Contents, FileAccess};
use anyhow::{Context, Result, anyhow, ensure};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::sync::Arc;
use vhw::Nanos;
use vhw::host::Input;

/// The most that the files in one trace may come to.
const FILES_LIMIT: usize = 512 << 20;
const MOST_RECORDS_IN_A_CHUNK: usize = 1 << 21;

/// What one machine did.
#[derive(Clone, Default)]
pub struct Summary {
    /// How many frames ended.
    pub frames: u64,
    /// When the last of them did.
    pub duration: Nanos,
    /// How many frames have each size.
    pub sizes: BTreeMap<(usize, usize), u64>,
    /// How many keys, mouse moves, joystick moves and serial signals came.
    pub inputs: [u64; 4],
    /// Each use of the folder.
    pub files: Vec<FileAccess>,
    /// Whether the program ended by itself.
    pub returned: bool,
}

impl Summary {
    /// The size that most frames have.
    pub fn usual_size(&self) -> (usize, usize) {
        self.sizes.iter().max_by_key(|&(_, count)| count).map_or((0, 0), |(&size, _)| size)
    }

    fn add(&mut self, record: Record) {
        match record {
            Record::Frame(frame) => {
                self.frames += 1;
                self.duration = frame.end;
                *self.sizes.entry(frame.size).or_default() += 1;
            }
            Record::Input(_, Input::Key(..)) => self.inputs[0] += 1,
            Record::Input(_, Input::Mouse { .. }) => self.inputs[1] += 1,
            Record::Input(_, Input::Joystick { .. }) => self.inputs[2] += 1,
            Record::Input(_, Input::Serial(_)) => self.inputs[3] += 1,
            Record::File(access) => self.files.push(access),
            Record::Voices(_) => {}
        }
    }
}

/// The error for a trace that ends before its header does.
#[derive(Debug)]
pub struct NoHeader;

impl std::fmt::Display for NoHeader {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("it is cut short, inside its header")
    }
}

type Source = Box<dyn Fn() -> io::Result<Box<dyn ReadSeek>> + Send + Sync>;

/// A trace whose every chunk has been checked.
pub struct Trace {
    /// What messages call it.
    pub name: String,
    /// The version of its format.
    pub format: u16,
    /// What was run.
    pub header: Header,
    /// What each machine did.
    pub machines: Vec<Summary>,
    /// Whether its last chunk is missing.
    pub cut_short: bool,
    source: Source,
    /// Where its body begins and ends.
    body: std::ops::Range<u64>,
}

/// A body chunk.
#[derive(Default)]
pub struct Chunk {
    pub records: Vec<(usize, Record)>,
    packed_pictures: Vec<u8>,
}

fn inflate(packed: &[u8]) -> Result<Vec<u8>> {
    decompress_to_vec_with_limit(packed, SIZE_LIMIT)
        .map_err(|_| anyhow!("a chunk does not inflate"))
}

impl Chunk {
    fn decode(payload: &[u8], machines: usize) -> Result<Chunk> {
        let mut parts = Take(payload);
        let (bytes, mut epochs) = (inflate(parts.block()?)?, Epochs::default());
        let (mut take, mut records) = (Take(&bytes), Vec::new());
        while !take.0.is_empty() {
            ensure!(records.len() < MOST_RECORDS_IN_A_CHUNK, "a chunk has too many records");
            records.push(Record::decode(&mut take, machines, &mut epochs)?);
        }
        Ok(Chunk { records, packed_pictures: parts.block()?.to_vec() })
    }

    pub fn pictures(&self) -> Result<Vec<u8>> {
        inflate(&self.packed_pictures)
    }
}

impl Trace {
    /// Checks a trace. `source` gives its bytes from the start, each time that they are needed.
    pub fn open(
        name: &str,
        source: impl Fn() -> io::Result<Box<dyn ReadSeek>> + Send + Sync + 'static,
    ) -> Result<Trace> {
        Trace::scan(name, Box::new(source)).with_context(|| name.to_owned())
    }

    /// Checks a trace that is in memory.
    pub fn from_bytes(name: &str, bytes: impl Into<Arc<[u8]>>) -> Result<Trace> {
        let bytes = bytes.into();
        Trace::open(name, move || Ok(Box::new(Cursor::new(bytes.clone()))))
    }

    fn scan(name: &str, source: Source) -> Result<Trace> {
        let mut chunks = ChunkReader::new(source()?)?;
        let (kind, payload) = chunks.next()?.context(NoHeader)?;
        ensure!(kind == Kind::Header, "damaged: it has no header");
        let format = chunks.version;
        let header = Header::decode(&mut Take(&payload), format).context("damaged header")?;
        let mut machines = vec![Summary::default(); header.boots.len()];
        let (mut body, mut cut_short, mut file_bytes) = (chunks.offset..chunks.offset, true, 0);
        while let Some((kind, payload)) = chunks.next()? {
            let damaged = || format!("damaged at byte {}", body.end);
            ensure!(cut_short && kind != Kind::Header, "{}: a chunk is out of place", damaged());
            if kind == Kind::End {
                cut_short = false;
                machines
                    .iter_mut()
                    .zip(payload)
                    .for_each(|(summary, how)| summary.returned = how == 1);
                continue;
            }
            for (machine, record) in
                Chunk::decode(&payload, machines.len()).with_context(damaged)?.records
            {
                file_bytes += match &record {
                    Record::File(FileAccess::Read(_, Contents::Bytes(bytes))) => 256 + bytes.len(),
                    Record::File(FileAccess::List(_, names)) => 256 * (1 + names.len()),
                    Record::File(_) => 256,
                    _ => 0,
                };
                ensure!(
                    file_bytes <= FILES_LIMIT,
                    "its files are over the limit of {} MiB",
                    FILES_LIMIT >> 20
                );
                machines[machine].add(record);
            }
            body.end = chunks.offset;
        }
        Ok(Trace { name: name.into(), format, header, machines, cut_short, source, body })
    }

    pub(super) fn body(&self) -> Result<Body> {
        let mut chunks = ChunkReader::new((self.source)()?)?;
        chunks.seek(self.body.start)?;
        Ok(Body { chunks, end: self.body.end, machines: self.machines.len() })
    }

    /// Every record in order, with the number of its machine.
    pub fn records(&self) -> Result<impl Iterator<Item = Result<(usize, Record)>> + use<>> {
        let mut body = self.body()?;
        let chunks = std::iter::from_fn(move || body.next().transpose());
        Ok(chunks.flat_map(|chunk| match chunk {
            Ok(chunk) => chunk.records.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        }))
    }

    /// Whether it keeps what each voice was playing.
    pub fn has_voices(&self) -> bool {
        self.format > 1 && self.header.keeps == Keeps::Pictures
    }

    /// The complaint about a trace of inputs only, to someone who wants to compare its frames.
    pub fn nothing_to_compare(&self) -> String {
        format!(
            "{}: it is a saved game, with inputs only; `trace bless` gives it frames",
            self.name
        )
    }

    /// Checks a machine's number, counted from 1 as a user gives it, and a frame of that machine.
    pub fn locate(&self, machine: usize, frame: Option<u64>) -> Result<(usize, u64)> {
        let name = &self.name;
        ensure!((1..=self.machines.len()).contains(&machine), "{name} has no machine {machine}");
        let last = self.machines[machine - 1]
            .frames
            .checked_sub(1)
            .with_context(|| format!("{name} has no frames"))?;
        let frame = frame.unwrap_or(last);
        ensure!(frame <= last, "{name} has no frame {frame}; its last is {last}");
        Ok((machine - 1, frame))
    }
}

/// A place among the body chunks.
pub struct Body {
    pub chunks: ChunkReader,
    end: u64,
    machines: usize,
}

impl Body {
    pub fn next(&mut self) -> Result<Option<Chunk>> {
        if self.chunks.offset >= self.end {
            return Ok(None);
        }
        let (_, payload) = self.chunks.next()?.context("the trace changed while it was read")?;
        Chunk::decode(&payload, self.machines).map(Some)
    }
}
