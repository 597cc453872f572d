//! The first machine of a trace, run again in step with the player so that it can be inspected.

use super::reader::Trace;
use super::record::Record;
use super::replay::Replay;
use crate::machine::Output;
use crate::run::Run;
use anyhow::Result;
use vhw::host::Detail;
use vhw::{Nanos, Program};

type Records = Box<dyn Iterator<Item = Result<(usize, Record)>>>;

pub struct Shadow {
    run: Run,
    records: Records,
    /// The frames whose inputs have been read.
    read: u64,
}

impl Shadow {
    /// Brings `shadow` to the end of a frame, starting a new one if it is past it or absent.
    pub fn at<'a>(
        shadow: &'a mut Option<Shadow>,
        trace: &Trace,
        programs: &[&Program],
        frame: u64,
    ) -> Result<&'a mut Output> {
        let this = match shadow.take().filter(|shadow| shadow.read <= frame) {
            Some(usable) => shadow.insert(usable),
            None => {
                let (run, records) =
                    (Replay::new(trace, programs)?.run, Box::new(trace.records()?));
                shadow.insert(Shadow { run, records, read: 0 })
            }
        };
        while this.read <= frame {
            match this.records.next().transpose()? {
                Some((0, Record::Input(time, input))) => {
                    this.run.seats[0].inputs.push((time, input))
                }
                Some((0, Record::Frame(_))) => this.read += 1,
                Some(_) => {}
                None => break,
            }
        }
        let mut inspected = Detail::FULL;
        inspected.inspect = true;
        for (detail, frames) in [(Detail::NONE, frame), (inspected, frame + 1)] {
            if this.run.seats[0].frames_ended() < frames {
                this.run.detail = detail;
                this.run.order(0, frames, Nanos::MAX)?;
            }
        }
        Ok(&mut this.run.seats[0].machine.output)
    }
}
