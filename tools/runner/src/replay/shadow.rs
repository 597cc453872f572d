//! The first machine of a trace, run again in step with the player so that it can be inspected.

use super::follow::Replay;
use crate::machine::Output;
use crate::run::Run;
use crate::trace::{Record, Trace};
use anyhow::Result;
use vhw::host::Detail;
use vhw::{Nanos, Program};

type Records = Box<dyn Iterator<Item = Result<(usize, Record)>>>;

/// A replay that goes only as far as it is asked to.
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
    ) -> Result<&'a Output> {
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
                Some((0, Record::Input(time, input))) => this.run.give(0, time, input),
                Some((0, Record::Frame(_))) => this.read += 1,
                Some(_) => {}
                None => break,
            }
        }
        let mut inspected = Detail::FULL;
        inspected.inspect = true;
        for (detail, frames) in [(Detail::NONE, frame), (inspected, frame + 1)] {
            if this.run.output(0).frames < frames {
                this.run.set_detail(detail);
                this.run.order(0, frames, Nanos::MAX)?;
            }
        }
        Ok(this.run.output(0))
    }
}
