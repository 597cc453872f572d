//! The sound for `trace play`. A trace keeps only its hashes, so a thread replays it far ahead of
//! the player, and keeps the sound for as long as it verifies.

use anyhow::{Result, anyhow, ensure};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, Weak};
use std::thread::JoinHandle;
use vhw::Program;
use vhw_runner::machine::Output;
use vhw_runner::replay::Replay;
use vhw_runner::sink::{Needs, Sink};
use vhw_runner::trace::Trace;

/// Samples in a temporary file, since an hour of them is 635 MB.
struct Tape {
    file: File,
    /// The byte at which each frame's samples begin, and the one after the last frame's.
    starts: Vec<u64>,
}

/// It ends the replay once nobody holds the tape.
struct Dubbing(Weak<Mutex<Tape>>);

impl Sink for Dubbing {
    fn needs(&self, machine: usize) -> Needs {
        if machine == 0 { Needs::SOUND | Needs::EACH_FRAME } else { Needs::empty() }
    }

    fn output(&mut self, machine: usize, output: &Output) -> Result<()> {
        let tape = self.0.upgrade().ok_or(anyhow!("the player has closed"))?;
        if let (0, Ok(mut tape)) = (machine, tape.lock()) {
            tape.file.seek(SeekFrom::End(0))?;
            tape.file.write_all(bytemuck::cast_slice(&output.sound))?;
            let end = tape.file.stream_position()?;
            tape.starts.push(end);
        }
        Ok(())
    }
}

pub struct Soundtrack {
    tape: Arc<Mutex<Tape>>,
    replay: Option<JoinHandle<Result<()>>>,
}

impl Soundtrack {
    pub fn start(trace: Arc<Trace>, program: Program) -> Result<Soundtrack> {
        let tape = Arc::new(Mutex::new(Tape { file: tempfile::tempfile()?, starts: vec![0] }));
        let dubbing = Dubbing(Arc::downgrade(&tape));
        let replay = std::thread::spawn(move || {
            let difference = Replay::new(&trace, &[&program])?.with(dubbing).follow_all()?;
            ensure!(difference.is_none(), "it does not verify");
            Ok(())
        });
        Ok(Soundtrack { tape, replay: Some(replay) })
    }

    /// Why there will be no more sound, once that is known. It is told once.
    pub fn failure(&mut self) -> Option<anyhow::Error> {
        let error = self.replay.take_if(|replay| replay.is_finished())?.join().ok()?.err()?;
        self.tape.lock().ok()?.starts.clear();
        Some(error)
    }

    /// A frame's sound, if it has been made.
    pub fn of(&self, frame: u64) -> Option<Vec<[i16; 2]>> {
        let mut tape = self.tape.lock().ok()?;
        let &[start, end] = tape.starts.get(frame as usize..)?.first_chunk()?;
        let mut sound = vec![[0; 2]; (end - start) as usize / size_of::<[i16; 2]>()];
        tape.file.seek(SeekFrom::Start(start)).ok()?;
        tape.file.read_exact(bytemuck::cast_slice_mut(&mut sound)).ok()?;
        Some(sound)
    }
}
