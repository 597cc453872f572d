//! Watching the bus for an [`Inspection`].

use super::Pc;
use super::memory::is_video;
use crate::clock::Nanos;
use crate::host::{Activity, BeamMap, BusOperation, Inspection, Signal, Voice};

impl Pc {
    /// Marks the cells that the beam crossed during an operation that has just ended.
    #[inline(never)]
    pub(super) fn probe_bus(&mut self, operation: BusOperation) {
        let cost = |address| if is_video(address) { self.byte_costs.0 } else { self.byte_costs.1 };
        let (to, length, reading) = match operation {
            BusOperation::Out(port, _) | BusOperation::OutWord(port, _) => {
                return self.mark_beam(self.port_activity(port), 0);
            }
            BusOperation::Write(to, bytes) => (to, bytes.len() as u32, 0),
            BusOperation::Fill(to, length, _) => (to, length, 0),
            BusOperation::Copy(from, to, length) => (to, length, cost(from)),
            _ => return,
        };
        let activity = if is_video(to) { Activity::VIDEO_MEMORY } else { Activity::MEMORY };
        self.mark_beam(activity, Nanos::from(length) * (reading + cost(to)));
    }

    pub(super) fn probe_interrupt(&mut self, irq: u8) {
        if let Some(probe) = &mut self.probe {
            probe.interrupts[usize::from(irq & 15)] += 1;
            self.mark_beam(Activity::INTERRUPT, 0);
        }
    }

    pub(super) fn probe_serial(&mut self, sent: bool, signal: Signal) {
        if let (Some(probe), Signal::Byte(byte, _)) = (&mut self.probe, signal) {
            probe.serial.push((sent, byte));
        }
    }

    fn mark_beam(&mut self, activity: Activity, duration: Nanos) {
        let Some(probe) = &mut self.probe else { return };
        let (last, count, total) = self.video.beam_cells(self.now, duration, BeamMap::COLUMNS);
        probe.beam.cells.resize(total, Activity::empty());
        for back in 0..count.min(total) {
            probe.beam.cells[(last + total - back) % total] |= activity;
        }
    }

    /// Completes the inspection of the frame that has just ended, and starts on the next.
    pub(super) fn take_inspection(&mut self) -> Option<Inspection> {
        let mut inspection = std::mem::take(self.probe.as_deref_mut()?);
        self.video.inspect(&mut inspection);
        inspection.units.extend([self.pics.inspect(), self.timer.inspect(), self.serial.inspect()]);
        inspection.voices = self.voices();
        inspection.processor.extend(self.fitting.iter().flat_map(|fitting| fitting.state.clone()));
        Some(inspection)
    }

    pub(super) fn voices(&self) -> Vec<Voice> {
        let mut voices = Vec::from_iter(self.timer.speaker_voice());
        self.sound.inspect(&mut voices);
        voices
    }
}
