//! `vhw music --wav`: the driver on a machine whose picture nobody looks at, with the sound cut to
//! the song itself, leaving out the time that loading the card takes.

use std::cell::RefCell;
use std::fs::File;
use std::io::{BufWriter, Read};
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use vhw::host::{Frame, Host, MemoryDisk, Orders, SAMPLE_RATE, Stream};
use vhw::{Boot, MAX_FILE_SIZE, Nanos, Pc, SECOND};
use vhw_host::Outputs;
use vhw_music::{Audio, Card, Repeat, Song};

struct Tape {
    writer: WavWriter<BufWriter<File>>,
    /// The samples to keep, counted from power-on, once the song has begun.
    wanted: Option<Range<u64>>,
    passed: u64,
    result: hound::Result<()>,
}

struct Recorder(Rc<RefCell<Tape>>);

impl Host for Recorder {
    fn frame(&mut self, frame: Frame) {
        let tape = &mut *self.0.borrow_mut();
        let index =
            |sample: u64| sample.saturating_sub(tape.passed).min(frame.sound.len() as u64) as usize;
        let kept =
            tape.wanted.as_ref().map_or(0..0, |wanted| index(wanted.start)..index(wanted.end));
        let samples = frame.sound[kept].as_flattened();
        tape.passed += frame.sound.len() as u64;
        let mut block = tape.writer.get_i16_writer(samples.len() as u32);
        samples.iter().for_each(|&sample| block.write_sample(sample));
        if let Err(error) = block.flush() {
            tape.result = Err(error);
        }
    }

    fn poll(&mut self, _now: Nanos, orders: &mut Orders) {
        let tape = self.0.borrow();
        orders.detail.picture = false;
        orders.stop = tape.result.is_err()
            || tape.wanted.as_ref().is_some_and(|wanted| tape.passed >= wanted.end);
    }

    fn message(&mut self, _stream: Stream, text: &str) {
        eprintln!("{}", vhw::text::printable(text));
    }
}

fn samples(time: Nanos) -> u64 {
    (u128::from(time) * u128::from(SAMPLE_RATE)).div_ceil(SECOND.into()) as u64
}

fn read(file: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        File::open(file).and_then(|open| open.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {file}"))?;
    ensure!(
        bytes.len() as u64 <= MAX_FILE_SIZE,
        "{file}: it is over the limit of {} MB",
        MAX_FILE_SIZE >> 20
    );
    Ok(bytes)
}

pub fn render(file: &str, card: Card, limit: Nanos, wav: &Path) -> Result<()> {
    let song = Song::parse(file, &read(file)?)?;
    let mut outputs = Outputs::new([file], [wav])?;
    let failure = || format!("cannot write {}", wav.display());
    let spec = WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let output = BufWriter::with_capacity(1 << 17, outputs.create(wav)?);
    let writer = WavWriter::new(output, spec).with_context(failure)?;
    let tape = Rc::new(RefCell::new(Tape { writer, wanted: None, passed: 0, result: Ok(()) }));
    let (host, disk) = (Box::new(Recorder(tape.clone())), Box::new(MemoryDisk::default()));
    let refusal = Pc::new(super::MACHINE, Boot::default(), &[], host, disk).run(|pc| {
        if let Err(error) = Audio::open(pc, card).play(pc, &song, Repeat::Once) {
            return error;
        }
        let start = samples(pc.now());
        tape.borrow_mut().wanted = Some(start..start + samples(song.length().min(limit)));
        loop {
            pc.delay(SECOND);
        }
    });
    refusal.map_or(Ok(()), Err)?;
    let tape = Rc::into_inner(tape).context("the machine has not stopped")?.into_inner();
    tape.result.and_then(|()| tape.writer.finalize()).with_context(failure)?;
    outputs.commit()
}
