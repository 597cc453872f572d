//! `--wav`: a machine's sound as a file.

use crate::outputs::{Outputs, cannot_write};
use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use vhw::host::SAMPLE_RATE;
use vhw_runner::machine::{Ending, Output};
use vhw_runner::sink::{Needs, Sink};

/// The format's sizes have 32 bits, which is a little over six and a half hours.
const MOST_SAMPLES: u32 = (u32::MAX - 1024) / 2;
/// The header is brought up to date this often, so that the file plays however the process ends.
const SAMPLES_A_SECOND: u32 = 2 * SAMPLE_RATE;
/// Room for all that comes between two of those times.
const BUFFER_BYTES: usize = 1 << 18;

pub struct WavFile {
    path: PathBuf,
    writer: WavWriter<BufWriter<File>>,
    /// The machine that it takes down, as a sink.
    machine: usize,
}

impl WavFile {
    pub fn create(outputs: &mut Outputs, path: &Path, machine: usize) -> Result<WavFile> {
        let spec = WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let file = BufWriter::with_capacity(BUFFER_BYTES, outputs.create(path)?);
        let writer = WavWriter::new(file, spec);
        Ok(WavFile {
            path: path.into(),
            writer: writer.with_context(|| cannot_write(path))?,
            machine,
        })
    }

    pub fn write(&mut self, sound: &[[i16; 2]]) -> Result<()> {
        let samples = sound.as_flattened();
        let (before, count) = (self.writer.len(), samples.len() as u32);
        ensure!(
            count <= MOST_SAMPLES - before,
            "{} has reached the 4 GB limit of a WAV file",
            self.path.display()
        );
        let mut block = self.writer.get_i16_writer(count);
        samples.iter().for_each(|&sample| block.write_sample(sample));
        block.flush().with_context(|| cannot_write(&self.path))?;
        if before % SAMPLES_A_SECOND + count >= SAMPLES_A_SECOND { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.writer.flush().with_context(|| cannot_write(&self.path))
    }
}

impl Sink for WavFile {
    fn needs(&self, machine: usize) -> Needs {
        if machine == self.machine { Needs::SOUND } else { Needs::empty() }
    }

    fn output(&mut self, machine: usize, output: &Output) -> Result<()> {
        if machine == self.machine { self.write(&output.sound) } else { Ok(()) }
    }

    fn finish(&mut self, _endings: &[Ending]) -> Result<()> {
        self.flush()
    }
}
