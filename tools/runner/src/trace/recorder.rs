//! Writing a trace as the run goes, a chunk at a time.

use super::chunk::{ChunkWriter, Kind};
use super::codec::Put;
use super::header::{Header, Keeps};
use super::pictures::Stored;
use super::record::{Epochs, Record};
use crate::machine::{Ending, Event, FrameRecord, Output};
use crate::sink::{Needs, Sink};
use anyhow::{Result, bail};
use miniz_oxide::deflate::compress_to_vec;
use std::io::{self, Write};
use vhw::host::{Input, Voice};
use vhw::{MILLISECOND, Nanos};

/// With the frame that passes it, a chunk spans at most a second.
const CHUNK_TIME: Nanos = 900 * MILLISECOND;
const CHUNK_BYTES: usize = 4 << 20;
const DEFLATE_LEVEL: u8 = 4;

/// A machine's last frame, from which the next is stored as a difference.
#[derive(Clone, Default)]
struct LastFrame {
    picture: Stored,
    voices: String,
}

/// The sink that writes a trace.
pub struct Recorder<W> {
    name: String,
    keeps: Keeps,
    /// After a failed write, the error: the run goes on without its trace.
    chunks: io::Result<ChunkWriter<W>>,
    warn: fn(String),
    last: Vec<LastFrame>,
    /// Inputs that were given ahead of their frame, with their machines.
    early: Vec<(usize, Nanos, Input)>,
    records: Vec<u8>,
    pictures: Vec<u8>,
    epochs: Epochs,
    flushed: Nanos,
}

impl<W: Write> Recorder<W> {
    /// Begins a trace. `name` is for messages.
    pub fn new(name: &str, out: W, header: &Header) -> io::Result<Self> {
        let mut chunks = ChunkWriter::new(out)?;
        chunks.write(Kind::Header, &header.encode())?;
        Ok(Recorder {
            name: name.into(),
            keeps: header.keeps,
            chunks: Ok(chunks),
            warn: drop,
            last: vec![LastFrame::default(); header.boots.len()],
            early: Vec::new(),
            records: Vec::new(),
            pictures: Vec::new(),
            epochs: Epochs::default(),
            flushed: 0,
        })
    }

    /// Has `warn` told at once if a write fails, and not only when the run ends.
    pub fn warning(self, warn: fn(String)) -> Self {
        Recorder { warn, ..self }
    }

    /// Writes out all that it holds, and returns a complete trace of the run so far.
    pub(super) fn snapshot(&mut self) -> io::Result<W>
    where
        W: Clone,
    {
        self.flush();
        let mut copy = self.chunks.as_ref().map_err(io::Error::kind)?.clone();
        copy.write(Kind::End, &vec![0; self.last.len()])?;
        Ok(copy.out)
    }

    fn push_inputs(&mut self, due: impl Fn(usize, Nanos) -> bool) {
        let inputs: Vec<_> = self.early.extract_if(.., |input| due(input.0, input.1)).collect();
        for (machine, time, input) in inputs {
            self.push(machine, &Record::Input(time, input));
        }
    }

    fn frame(&mut self, machine: usize, mut frame: FrameRecord, output: &Output) {
        self.push_inputs(|whose, time| whose == machine && time < frame.end);
        match self.keeps {
            Keeps::InputsOnly => {
                frame = FrameRecord { end: frame.end, size: (1, 1), picture: 0, sound: 0 }
            }
            Keeps::Hashes => {}
            Keeps::Pictures => {
                let voices: String = output.voices.iter().map(describe).collect();
                if voices != self.last[machine].voices {
                    self.push(machine, &Record::Voices(voices.clone()));
                    self.last[machine].voices = voices;
                }
                self.last[machine].picture.encode(&output.raster, &mut self.pictures);
            }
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

    fn flush(&mut self) {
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
            (self.warn)(format!("{}: recording has stopped: {error}", self.name));
            self.chunks = Err(error);
        }
    }
}

fn describe(voice: &Voice) -> String {
    format!("{}\t{}, level {}\n", voice.name, voice.detail.trim(), voice.level)
}

impl<W: Write> Sink for Recorder<W> {
    fn needs(&self, _machine: usize) -> Needs {
        let hashed = Needs::PICTURE | Needs::SOUND | Needs::HASHES;
        match self.keeps {
            Keeps::InputsOnly => Needs::empty(),
            Keeps::Hashes => hashed,
            Keeps::Pictures => hashed | Needs::VOICES | Needs::EACH_FRAME,
        }
    }

    fn input(&mut self, machine: usize, time: Nanos, input: Input) {
        self.early.push((machine, time, input));
    }

    fn output(&mut self, machine: usize, output: &Output) -> Result<()> {
        for event in &output.events {
            match event {
                Event::Frame(frame) => self.frame(machine, *frame, output),
                Event::File(access) => self.push(machine, &Record::File(access.clone())),
                _ => {}
            }
        }
        Ok(())
    }

    /// The trace of a program that crashed has no end, and so reads as cut short.
    fn finish(&mut self, endings: &[Ending]) -> Result<()> {
        self.push_inputs(|_, _| true);
        self.flush();
        if endings.iter().all(|ending| ending.crash().is_none()) {
            let returned = |ending| u8::from(matches!(ending, &Ending::Returned(_)));
            self.write(Kind::End, &endings.iter().map(returned).collect::<Vec<u8>>());
        }
        match &self.chunks {
            Ok(_) => Ok(()),
            Err(error) => bail!("{} is cut short: {error}", self.name),
        }
    }
}
