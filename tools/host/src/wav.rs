//! `--wav`: the machine's sound as a file.

use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use vhw::host::SAMPLE_RATE;

/// The format's sizes have 32 bits, which is a little over six and a half hours.
const MOST_SAMPLES: u32 = (u32::MAX - 1024) / 2;

pub struct WavFile {
    path: PathBuf,
    writer: WavWriter<BufWriter<File>>,
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

impl WavFile {
    pub fn create(path: &Path) -> Result<WavFile> {
        let spec = WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        Ok(WavFile {
            path: path.into(),
            writer: WavWriter::create(path, spec).with_context(|| failure(path))?,
        })
    }

    pub fn write(&mut self, sound: &[[i16; 2]]) -> Result<()> {
        let samples = sound.as_flattened();
        let count = samples.len() as u32;
        ensure!(
            count <= MOST_SAMPLES - self.writer.len(),
            "{} has reached the 4 GB limit of a WAV file",
            self.path.display()
        );
        let mut block = self.writer.get_i16_writer(count);
        samples.iter().for_each(|&sample| block.write_sample(sample));
        block.flush().with_context(|| failure(&self.path))
    }

    pub fn finish(self) -> Result<()> {
        self.writer.finalize().with_context(|| failure(&self.path))
    }
}
