//! Writing a trace as the run goes, a chunk at a time.

use super::chunk::{ChunkWriter, Kind, SIGNATURE};
use super::codec::Put;
use super::pictures::Stored;
use super::record::{Epochs, FileAccess, FrameRecord, Header, Record};
use crate::console;
use crate::machine::Ending;
use anyhow::{Context, Result, bail, ensure};
use miniz_oxide::deflate::compress_to_vec;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use vhw::host::{Input, Raster};
use vhw::{MILLISECOND, Nanos};

/// With the frame that passes it, a chunk spans at most a second.
const CHUNK_TIME: Nanos = 900 * MILLISECOND;
const CHUNK_BYTES: usize = 4 << 20;
const DEFLATE_LEVEL: u8 = 4;

pub struct Recorder {
    path: PathBuf,
    /// After a failed write, the error: the run goes on without its trace.
    chunks: std::io::Result<ChunkWriter>,
    /// For each machine, unless only hashes are kept.
    stored: Vec<Stored>,
    /// Inputs that were given ahead of their frame, with their machines.
    early: Vec<(usize, Nanos, Input)>,
    records: Vec<u8>,
    pictures: Vec<u8>,
    epochs: Epochs,
    flushed: Nanos,
}

impl Recorder {
    /// Begins a trace. It may replace an empty file or another trace, but nothing else.
    pub fn create(path: &Path, header: &Header) -> Result<Recorder> {
        let cannot = || format!("cannot record to {}", path.display());
        if path.exists() {
            let mut opening = Vec::new();
            ensure!(path.is_file(), "{}: it is not an ordinary file", cannot());
            File::open(path)
                .and_then(|file| file.take(8).read_to_end(&mut opening))
                .with_context(cannot)?;
            ensure!(
                opening.is_empty() || opening == SIGNATURE,
                "{}: the file there is not a trace",
                cannot()
            );
        }
        File::create(path).and_then(|file| Recorder::new(file, path, header)).with_context(cannot)
    }

    /// Begins a trace in an empty file. `path` names it in messages.
    pub(super) fn new(file: File, path: &Path, header: &Header) -> std::io::Result<Recorder> {
        let mut chunks = ChunkWriter::new(file)?;
        chunks.write(Kind::Header, &header.encode())?;
        Ok(Recorder {
            path: path.into(),
            chunks: Ok(chunks),
            stored: vec![Stored::default(); if header.pictures { header.boots.len() } else { 0 }],
            early: Vec::new(),
            records: Vec::new(),
            pictures: Vec::new(),
            epochs: Epochs::default(),
            flushed: 0,
        })
    }

    pub fn input(&mut self, machine: usize, time: Nanos, input: Input) {
        self.early.push((machine, time, input));
    }

    fn push_inputs(&mut self, due: impl Fn(usize, Nanos) -> bool) {
        let inputs: Vec<_> = self.early.extract_if(.., |input| due(input.0, input.1)).collect();
        for (machine, time, input) in inputs {
            self.push(machine, &Record::Input(time, input));
        }
    }

    pub fn file(&mut self, machine: usize, access: FileAccess) {
        self.push(machine, &Record::File(access));
    }

    /// `raster.changed` must cover every row that differs from the machine's last frame.
    pub fn frame(&mut self, machine: usize, mut frame: FrameRecord, raster: &Raster) {
        self.push_inputs(|whose, time| whose == machine && time < frame.end);
        // A journal is also given frames that were not drawn.
        frame.size = frame.size.max((1, 1));
        if let Some(stored) = self.stored.get_mut(machine) {
            stored.encode(raster, &mut self.pictures);
        }
        self.push(machine, &Record::Frame(frame));
        if frame.end >= self.flushed + CHUNK_TIME {
            self.flushed = frame.end;
            self.flush();
        }
    }

    fn push(&mut self, machine: usize, record: &Record) {
        record.encode(machine, &mut self.epochs, &mut self.records);
        if self.records.len() + self.pictures.len() > CHUNK_BYTES {
            self.flush();
        }
    }

    pub(super) fn flush(&mut self) {
        let mut payload = Vec::new();
        for part in [&mut self.records, &mut self.pictures] {
            payload.block(&compress_to_vec(part, DEFLATE_LEVEL));
            part.clear();
        }
        self.epochs = Epochs::default();
        self.write(Kind::Body, &payload);
    }

    fn write(&mut self, kind: Kind, payload: &[u8]) {
        if let Ok(Err(error)) = self.chunks.as_mut().map(|chunks| chunks.write(kind, payload)) {
            console::warn(format_args!("{}: recording has stopped: {error}", self.path.display()));
            self.chunks = Err(error);
        }
    }

    /// Closes the trace. That of a program that crashed has no end, and so reads as cut short.
    pub fn finish(mut self, endings: &[Ending]) -> Result<()> {
        self.push_inputs(|_, _| true);
        self.flush();
        let returned = |ending: &Ending| match ending {
            Ending::Stopped => Some(0),
            Ending::Returned(_) => Some(1),
            Ending::Panicked(_) | Ending::Stuck => None,
        };
        if let Some(payload) = endings.iter().map(returned).collect::<Option<Vec<u8>>>() {
            self.write(Kind::End, &payload);
        }
        match self.chunks {
            Ok(_) => Ok(()),
            Err(error) => bail!("{} is cut short: {error}", self.path.display()),
        }
    }
}
