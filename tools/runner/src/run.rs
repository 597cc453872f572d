//! A run: one machine, or two on a cable, and the sinks that take down what they do.

use crate::cable::Cable;
use crate::image::Image;
use crate::key_script::KeyScript;
use crate::machine::{Ending, Event, Launch, Machine, Monitor, Order, Output};
use crate::sink::{Needs, Sink};
use anyhow::Result;
use vhw::Nanos;
use vhw::host::{Detail, Input};

/// A screen passes over the first frames, which may be of the mode that the machine starts in.
pub const UNSHOWN_FRAMES: u64 = 3;

/// One machine of a run.
struct Seat {
    machine: Machine,
    script: KeyScript,
    /// Inputs that go with the next order.
    inputs: Vec<(Nanos, Input)>,
    /// What the program has printed, if that is kept.
    messages: Option<Vec<String>>,
}

/// Machines, numbered from 0, that run only when they are stepped.
pub struct Run {
    seats: Vec<Seat>,
    cable: Option<Box<dyn Cable>>,
    sinks: Vec<Box<dyn Sink>>,
    detail: Detail,
    hashes: bool,
    monitor: Option<Monitor>,
}

impl Run {
    /// Machines at power-on, which work nothing out until they are asked to.
    pub fn new(launches: impl IntoIterator<Item = Launch>) -> Run {
        let seat = |launch| Seat {
            machine: Machine::new(launch),
            script: KeyScript::default(),
            inputs: Vec::new(),
            messages: None,
        };
        Run {
            seats: launches.into_iter().map(seat).collect(),
            cable: None,
            sinks: Vec::new(),
            detail: Detail::NONE,
            hashes: false,
            monitor: None,
        }
    }

    /// Plugs the machines' UARTs into a cable.
    pub fn plug(&mut self, cable: impl Cable + 'static) {
        self.cable = Some(Box::new(cable));
    }

    /// Shows a sink all that happens from now on.
    pub fn attach(&mut self, sink: impl Sink + 'static) {
        self.sinks.push(Box::new(sink));
    }

    /// Has a key script play a machine.
    pub fn set_script(&mut self, machine: usize, script: KeyScript) {
        self.seats[machine].script = script;
    }

    /// Sets what to work out, beyond what the sinks need. Only machine 0 is inspected.
    pub fn set_detail(&mut self, detail: Detail) {
        self.detail = detail;
    }

    /// Sets whether to hash frames even if no sink needs it.
    pub fn set_hashing(&mut self, hashes: bool) {
        self.hashes = hashes;
    }

    /// Has a monitor watch the next step.
    pub fn watch(&mut self, monitor: Monitor) {
        self.monitor = Some(monitor);
    }

    /// Keeps what the programs print from now on, for [`Run::messages`].
    pub fn keep_messages(&mut self) {
        for seat in &mut self.seats {
            seat.messages.get_or_insert_default();
        }
    }

    /// Gives a machine an input when it next runs. A time already past means then.
    pub fn give(&mut self, machine: usize, time: Nanos, input: Input) {
        self.seats[machine].inputs.push((time, input));
    }

    /// Takes back the inputs that a machine has not yet been given.
    pub(crate) fn withdraw_inputs(&mut self, machine: usize) {
        self.seats[machine].inputs.clear();
    }

    pub(crate) fn has_sinks(&self) -> bool {
        !self.sinks.is_empty()
    }

    /// The cable, if there is one.
    pub fn cable(&self) -> Option<&dyn Cable> {
        self.cable.as_deref()
    }

    /// What a machine has put out.
    pub fn output(&self, machine: usize) -> &Output {
        self.seats[machine].machine.output()
    }

    /// The same for each machine.
    pub fn outputs(&self) -> impl ExactSizeIterator<Item = &Output> + Clone {
        self.seats.iter().map(|seat| seat.machine.output())
    }

    /// The lines that a machine's program has printed, on either stream, while they were kept.
    pub fn messages(&self, machine: usize) -> &[String] {
        self.seats[machine].messages.as_deref().unwrap_or_default()
    }

    /// The last frame of each machine, side by side.
    pub fn picture(&self) -> Image {
        let pictures: Vec<Image> = self.outputs().map(|output| (&output.raster).into()).collect();
        Image::side_by_side(&pictures)
    }

    /// Runs the machine that is furthest behind for at most `stride` frames, and returns its
    /// number. Returns `None` when each has ended or shown `limit` frames.
    pub fn step(&mut self, limit: u64, stride: u64) -> Result<Option<usize>> {
        let clock = |output: &Output| {
            if output.ending.is_none() && output.frames < limit { output.now } else { Nanos::MAX }
        };
        let clocks: Vec<Nanos> = self.outputs().map(clock).collect();
        let number = (0..clocks.len()).min_by_key(|&number| clocks[number]).unwrap_or(0);
        if clocks[number] == Nanos::MAX {
            return Ok(None);
        }
        let seat = &mut self.seats[number];
        let frame = seat.machine.output().frames;
        seat.inputs.extend(seat.script.take(frame).map(|input| (0, input)));
        let mut horizon = Nanos::MAX;
        if let Some(cable) = &mut self.cable {
            cable.check()?;
            let arrivals = cable.receive(number, &clocks).into_iter();
            seat.inputs.extend(arrivals.map(|(time, signal)| (time, Input::Serial(signal))));
            horizon = cable.horizon(number, &clocks);
        }
        let next_key = seat.script.next_frame().unwrap_or(limit);
        self.order(number, limit.min(next_key).min(frame.saturating_add(stride)), horizon)?;
        Ok(Some(number))
    }

    /// Runs one machine until `frames` have ended since power-on, or until `time`. It goes a
    /// frame at most if a sink must see each.
    pub fn order(&mut self, number: usize, mut frames: u64, time: Nanos) -> Result<()> {
        let needs: Needs = self.sinks.iter().map(|sink| sink.needs(number)).collect();
        let seat = &mut self.seats[number];
        let output = seat.machine.output();
        let mut inputs = std::mem::take(&mut seat.inputs);
        for (time, input) in &mut inputs {
            *time = output.now.max(*time);
            self.sinks.iter_mut().for_each(|sink| sink.input(number, *time, *input));
        }
        if needs.contains(Needs::EACH_FRAME) {
            frames = frames.min(output.frames + 1);
        }
        let mut detail = self.detail;
        detail.inspect &= number == 0;
        detail.picture |= needs.contains(Needs::PICTURE);
        detail.sound |= needs.contains(Needs::SOUND);
        detail.voices |= needs.contains(Needs::VOICES);
        let hashes = self.hashes || needs.contains(Needs::HASHES);
        let bus_log = needs.contains(Needs::BUS);
        let monitor = self.monitor.take();
        seat.machine.run(Order { inputs, frames, time, detail, hashes, bus_log, monitor });
        if let Some(cable) = self.cable.as_mut().filter(|_| number == 0) {
            cable.mix(seat.machine.sound_mut());
        }
        self.pass_on(number)
    }

    /// Passes what a machine has just put out to wherever it goes.
    fn pass_on(&mut self, number: usize) -> Result<()> {
        let seat = &mut self.seats[number];
        let output = seat.machine.output();
        for event in &output.events {
            match (event, &mut self.cable, &mut seat.messages) {
                (&Event::Sent(time, signal), Some(cable), _) => cable.send(number, time, signal),
                (Event::Message(_, text), _, Some(messages)) => messages.push(text.clone()),
                _ => {}
            }
        }
        // One sink's failure must not cost another its last frames.
        self.sinks.iter_mut().map(|sink| sink.output(number, output)).fold(Ok(()), Result::and)
    }

    /// Stops the machines and finishes the sinks. Returns how each program ended.
    pub fn finish(&mut self) -> Result<Vec<Ending>> {
        let mut result = Ok(());
        for number in 0..self.seats.len() {
            self.seats[number].machine.stop();
            result = result.and(self.pass_on(number));
        }
        let endings: Vec<Ending> =
            self.outputs().filter_map(|output| output.ending.clone()).collect();
        for mut sink in self.sinks.drain(..) {
            result = result.and(sink.finish(&endings));
        }
        result.map(|()| endings)
    }
}
