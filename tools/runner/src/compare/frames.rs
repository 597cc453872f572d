//! One machine's frames in a trace, each with what came with it.

use crate::machine::FrameRecord;
use crate::trace::{Record, Trace};
use anyhow::Result;
use std::rc::Rc;
use vhw::host::Input;

pub struct Step {
    pub frame: FrameRecord,
    /// The inputs during it.
    pub inputs: Vec<Input>,
    /// What sounded at its end, as [`Record::Voices`] has it.
    pub voices: Rc<str>,
}

pub fn steps(trace: &Trace, machine: usize) -> Result<impl Iterator<Item = Result<Step>>> {
    let mut inputs = Vec::new();
    let mut voices: Rc<str> = "".into();
    Ok(trace.records()?.filter_map(move |record| {
        match record {
            Err(error) => return Some(Err(error)),
            Ok((of, _)) if of != machine => {}
            Ok((_, Record::File(_))) => {}
            Ok((_, Record::Input(_, input))) => inputs.push(input),
            Ok((_, Record::Voices(sounding))) => voices = sounding.into(),
            Ok((_, Record::Frame(frame))) => {
                let inputs = std::mem::take(&mut inputs);
                return Some(Ok(Step { frame, inputs, voices: voices.clone() }));
            }
        }
        None
    }))
}
