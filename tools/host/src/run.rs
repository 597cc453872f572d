//! A run: one machine, or two on a cable, and the files that take down what they do.

use crate::bus_log::BusLogFile;
use crate::cable::Cable;
use crate::console;
use crate::key_script::KeyScript;
use crate::machine::{Ending, Event, Launch, Machine, Order};
use crate::picture::Picture;
use crate::trace::{FrameRecord, Journal, Recorder};
use crate::wav::WavFile;
use anyhow::Result;
use vhw::Nanos;
use vhw::host::{Detail, Input, Stream};

/// One machine of a run.
pub struct Seat {
    pub machine: Machine,
    pub script: KeyScript,
    /// Inputs that go with the next order. A time already past means now.
    pub inputs: Vec<(Nanos, Input)>,
    /// The frames of the last order.
    pub frames: Vec<FrameRecord>,
    /// What the program has printed, unless the run echoes it.
    pub messages: Vec<String>,
}

impl Seat {
    pub fn frames_ended(&self) -> u64 {
        self.machine.output.frames
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.machine.output.ending.as_ref()
    }
}

pub struct Run {
    pub seats: Vec<Seat>,
    pub cable: Option<Box<dyn Cable>>,
    pub recorder: Option<Recorder>,
    pub journal: Option<Journal>,
    /// A machine, and the file for its sound.
    pub wav: Option<(usize, WavFile)>,
    /// Of the first machine.
    pub bus_log: Option<BusLogFile>,
    /// What to work out, beyond what the files above need.
    pub detail: Detail,
    /// Whether to hash frames even if there is no recorder.
    pub hashes: bool,
    /// Whether what programs print goes to the terminal.
    pub echo: bool,
    /// What each machine gets of an input to the window.
    pub share: fn(usize, Input) -> Option<Input>,
    /// How many of the machines people play, among which the gamepads are dealt.
    pub players: usize,
}

impl Run {
    pub fn new(launches: impl IntoIterator<Item = Launch>) -> Run {
        let seat = |launch| Seat {
            machine: Machine::new(launch),
            script: KeyScript::default(),
            inputs: Vec::new(),
            frames: Vec::new(),
            messages: Vec::new(),
        };
        Run {
            seats: launches.into_iter().map(seat).collect(),
            cable: None,
            recorder: None,
            journal: None,
            wav: None,
            bus_log: None,
            detail: Detail::NONE,
            hashes: false,
            echo: false,
            share: |machine, input| (machine == 0).then_some(input),
            players: 1,
        }
    }

    /// Runs the machine that is furthest behind for at most `stride` frames, and returns its
    /// number. Returns `None` when each has ended or shown `limit` frames.
    pub fn step(&mut self, limit: u64, stride: u64) -> Result<Option<usize>> {
        let running = |seat: &Seat| seat.ending().is_none() && seat.frames_ended() < limit;
        let clock = |seat: &Seat| if running(seat) { seat.machine.output.now } else { Nanos::MAX };
        let clocks: Vec<Nanos> = self.seats.iter().map(clock).collect();
        let number = (0..clocks.len()).min_by_key(|&number| clocks[number]).unwrap_or(0);
        if clocks[number] == Nanos::MAX {
            return Ok(None);
        }
        let seat = &mut self.seats[number];
        let (frame, mut horizon) = (seat.frames_ended(), Nanos::MAX);
        seat.inputs.extend(seat.script.take(frame).map(|input| (0, input)));
        if let Some(cable) = &mut self.cable {
            let arrivals = cable.receive(number, &clocks);
            seat.inputs
                .extend(arrivals.into_iter().map(|(time, signal)| (time, Input::Serial(signal))));
            horizon = cable.horizon(number, &clocks);
        }
        let next_key = seat.script.next_frame().unwrap_or(limit);
        self.order(number, limit.min(next_key).min(frame.saturating_add(stride)), horizon)?;
        Ok(Some(number))
    }

    /// Runs one machine until `frames` have ended since power-on, or until `time`. A recorder
    /// must see every picture, so with one it goes a frame at most.
    pub fn order(&mut self, number: usize, mut frames: u64, time: Nanos) -> Result<()> {
        let (seat, mut detail) = (&mut self.seats[number], self.detail);
        let now = seat.machine.output.now;
        let inputs: Vec<_> =
            seat.inputs.drain(..).map(|(time, input)| (time.max(now), input)).collect();
        let bus_log = number == 0 && self.bus_log.is_some();
        for recorder in recorders(&mut self.recorder, &mut self.journal) {
            inputs.iter().for_each(|&(time, input)| recorder.input(number, time, input));
        }
        detail.inspect &= number == 0;
        if self.recorder.is_some() {
            (detail.picture, detail.sound) = (true, true);
        }
        if self.recorder.is_some() || bus_log {
            frames = frames.min(seat.frames_ended() + 1);
        }
        detail.sound |= self.wav.as_ref().is_some_and(|&(heard, _)| heard == number);
        // The beam splits block transfers, and so dates them, only while it draws.
        detail.picture |= bus_log;
        let hashes = self.hashes || self.recorder.is_some();
        seat.machine.output.raster.changed.fill(false);
        seat.machine.run(Order { inputs, frames, time, detail, hashes, bus_log });
        self.take_down(number)
    }

    /// Passes what a machine has just put out to wherever it goes.
    fn take_down(&mut self, number: usize) -> Result<()> {
        let prefix =
            if self.seats.len() > 1 { format!("machine {}: ", number + 1) } else { String::new() };
        let seat = &mut self.seats[number];
        let output = &mut *seat.machine.output;
        let mut bus_log = self.bus_log.as_mut().filter(|_| number == 0);
        seat.frames.clear();
        for event in output.events.drain(..) {
            let recorders = recorders(&mut self.recorder, &mut self.journal);
            match (event, &mut bus_log, &mut self.cable) {
                (Event::Frame(frame), bus_log, _) => {
                    seat.frames.push(frame);
                    recorders.for_each(|recorder| recorder.frame(number, frame, &output.raster));
                    bus_log.iter_mut().try_for_each(|log| log.end_frame(frame.end))?;
                }
                (Event::File(access), ..) => {
                    recorders.for_each(|recorder| recorder.file(number, access.clone()))
                }
                (Event::Bus(line), Some(log), _) => log.push(line),
                (Event::Sent(time, signal), .., Some(cable)) => cable.send(number, time, signal),
                (Event::Message(_, text), ..) if !self.echo => seat.messages.push(text),
                (Event::Message(Stream::Out, text), ..) => {
                    console::print(format_args!("{prefix}{text}"))
                }
                (Event::Message(Stream::Error, text), ..) => {
                    console::warn(format_args!("{prefix}{text}"))
                }
                _ => {}
            }
        }
        match &mut self.wav {
            Some((heard, wav)) if *heard == number => wav.write(&output.sound),
            _ => Ok(()),
        }
    }

    /// The last frame of each machine, side by side.
    pub fn picture(&self) -> Picture {
        let picture = |seat: &Seat| Picture::from(&seat.machine.output.raster);
        match &self.seats[..] {
            [only] => picture(only),
            seats => Picture::side_by_side(&seats.iter().map(picture).collect::<Vec<Picture>>()),
        }
    }

    /// Stops the machines and completes the files. Returns how each program ended.
    pub fn finish(&mut self) -> Result<Vec<Ending>> {
        let mut result = Ok(());
        for number in 0..self.seats.len() {
            self.seats[number].machine.stop();
            result = result.and(self.take_down(number));
        }
        let endings: Vec<Ending> =
            self.seats.iter().filter_map(|seat| seat.ending().cloned()).collect();
        let recorded = self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(&endings));
        let heard = self.wav.take().map_or(Ok(()), |(_, wav)| wav.finish());
        result.and(recorded).and(heard).map(|()| endings)
    }
}

fn recorders<'a>(
    recorder: &'a mut Option<Recorder>,
    journal: &'a mut Option<Journal>,
) -> impl Iterator<Item = &'a mut Recorder> {
    recorder.iter_mut().chain(journal.iter_mut().map(|journal| &mut journal.recorder))
}
