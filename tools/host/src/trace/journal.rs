//! Keeping a run that nobody asked to record.
//!
//! A journal is a trace without hashes or pictures, in a nameless temporary file, so it costs next
//! to nothing. Replaying it makes the whole trace.

use super::reader::Trace;
use super::record::Header;
use super::recorder::Recorder;
use super::replay::rerecord;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use vhw::Program;

pub struct Journal {
    pub recorder: Recorder,
    /// It shares its position with the recorder's file.
    file: File,
    program: Program,
}

impl Journal {
    pub fn begin(program: &Program, header: &Header) -> io::Result<Journal> {
        let (file, header) = (tempfile::tempfile()?, Header { pictures: false, ..header.clone() });
        let recorder = Recorder::new(file.try_clone()?, "the run's journal".as_ref(), &header)?;
        Ok(Journal { recorder, file, program: *program })
    }

    /// Returns the slow part of writing the run so far as a trace, which any thread may do.
    pub fn keep(&mut self) -> impl FnOnce(&Path) -> Result<()> + Send + use<> {
        self.recorder.flush();
        let copy = tempfile::NamedTempFile::new().and_then(|mut copy| {
            self.file.rewind()?;
            io::copy(&mut self.file, &mut copy).map(|_| copy)
        });
        let (copy, program) = (self.file.seek(io::SeekFrom::End(0)).and(copy), self.program);
        move |to| {
            let copy = copy.context("cannot copy the run's journal")?;
            rerecord(&Trace::open(copy.path())?, &[&program], to, true, false)
        }
    }
}
