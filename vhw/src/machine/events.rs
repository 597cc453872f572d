//! The passing of time: what is due next, and carrying it out at its exact moment.

use super::{Pc, Stop};
use crate::clock::{NEVER, Nanos};
use crate::host::{Frame, Input};
use crate::origin::TagMap;
use std::collections::VecDeque;

#[derive(Default)]
pub(super) struct Schedule {
    /// The time of the earliest event.
    pub due: Nanos,
    /// Inputs still to come, in order of time.
    inputs: VecDeque<(Nanos, Input)>,
    wake: Option<Nanos>,
}

/// The sources of events, in the order in which they act at one instant. Inputs come last, so
/// that it makes no difference whether the host gave them earlier or at that very instant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Timer,
    Rtc,
    Keyboard,
    Serial,
    Sound,
    Retrace,
    Frame,
    Wake,
    Input,
}

impl Pc {
    /// Lets `duration` pass, running interrupt handlers on the way.
    pub fn delay(&mut self, duration: Nanos) {
        let end = self.now.saturating_add(duration);
        self.dispatch();
        while self.now < end && !self.is_stopping() {
            if !self.interrupts.ready {
                self.pass(self.schedule.due.min(end).saturating_sub(self.now));
            }
            self.dispatch();
        }
    }

    /// Waits until an interrupt has been handled, like `hlt`.
    pub fn halt(&mut self) {
        let handled = self.interrupts.handled;
        self.dispatch();
        while self.interrupts.handled == handled && !self.is_stopping() {
            self.pass(self.schedule.due.saturating_sub(self.now));
            self.dispatch();
        }
    }

    /// Moves the clock, and carries out the events that it passes.
    #[inline]
    pub(super) fn pass(&mut self, duration: Nanos) {
        self.now += duration;
        if self.now >= self.schedule.due {
            self.run_events();
        }
    }

    fn event_times(&self) -> [Nanos; 9] {
        [
            self.timer.next_event(),
            self.rtc.next_event(),
            self.keyboard.next_event(),
            self.serial.next_event(),
            self.sound.next_event(),
            self.video.interrupt_due(),
            self.video.frame_due(),
            self.schedule.wake.unwrap_or(NEVER),
            self.schedule.inputs.front().map_or(NEVER, |&(time, _)| time),
        ]
    }

    #[inline(never)]
    fn run_events(&mut self) {
        use Event::*;
        while self.schedule.due <= self.now {
            let events = [Timer, Rtc, Keyboard, Serial, Sound, Retrace, Frame, Wake, Input];
            let next = self.event_times().into_iter().zip(events).min();
            let Some((time, event)) = next.filter(|&(time, _)| time <= self.now) else {
                return self.rewire();
            };
            match event {
                Timer => self.timer.catch_up(time),
                Rtc => self.rtc.catch_up(time),
                Keyboard => self.keyboard.catch_up(time),
                Serial => self.serial.catch_up(time),
                Sound => self.sound.catch_up(time, &mut self.ram),
                Retrace => self.video.raise_interrupt(),
                Frame => self.end_frame(time),
                Wake => self.poll_host(time, false),
                Input => self.apply_input(time),
            }
            self.rewire();
        }
    }

    /// After a chip has changed: carries its interrupt line and cable output onward, and finds
    /// the next event.
    pub(crate) fn rewire(&mut self) {
        while let Some((time, signal)) = self.serial.take_sent() {
            self.probe_serial(true, signal);
            self.host.sent(time, signal);
        }
        let board = u16::from(self.timer.irq())
            | self.keyboard.irq_lines()
            | u16::from(self.video.irq()) << 2
            | u16::from(self.rtc.irq()) << 8
            | self.bios.mouse.irq_lines();
        self.pics.set_lines(board | self.serial.irq_lines() | self.sound.irq_lines());
        self.sense_interrupts();
        self.schedule.due = self.event_times().into_iter().min().unwrap_or(NEVER);
    }

    fn end_frame(&mut self, end: Nanos) {
        self.video.end_frame();
        self.timer.drive_speaker(end, &mut self.sound);
        self.samples.clear();
        self.sound.mix(end, &mut self.ram, &mut self.samples);
        if !self.is_stopping() {
            let inspection = self.take_inspection();
            let voices = if self.detail.voices { self.voices() } else { Vec::new() };
            self.host.frame(Frame {
                number: self.frame,
                end,
                raster: self.detail.picture.then(|| self.video.raster()),
                sound: &self.samples,
                origins: if self.detail.origins { self.video.origins() } else { &[] },
                instructions: self.fitting.as_ref().map(|fitting| &fitting.instructions[..]),
                inspection: inspection.as_ref(),
                voices: &voices,
            });
        }
        self.frame += 1;
        self.poll_host(end, true);
    }

    pub(super) fn poll_host(&mut self, time: Nanos, between_frames: bool) {
        self.schedule.wake = None;
        if self.is_stopping() {
            return;
        }
        self.host.poll(time, &mut self.orders);
        if self.orders.stop {
            self.stopping = true;
            std::panic::resume_unwind(Box::new(Stop));
        }
        self.schedule.wake = self.orders.wake.take().map(|wake| wake.max(time + 1));
        for (at, input) in std::mem::take(&mut self.orders.inputs) {
            self.schedule(at.max(time), input);
        }
        if between_frames && self.orders.detail != self.detail {
            self.change_detail();
        }
    }

    fn change_detail(&mut self) {
        self.detail = self.orders.detail;
        if self.detail.tags && self.tags.is_none() {
            self.tags = Some(TagMap::default());
            self.video.start_tagging();
        }
        self.probe = self.detail.inspect.then(Box::default);
        self.video.set_drawing(self.detail.picture);
        self.video.set_explaining(self.detail.origins && self.tags.is_some());
        self.sound.set_synthesis(self.detail.sound);
    }

    pub(crate) fn schedule(&mut self, time: Nanos, input: Input) {
        let place = self.schedule.inputs.partition_point(|&(earlier, _)| earlier <= time);
        self.schedule.inputs.insert(place, (time, input));
        self.schedule.due = self.schedule.due.min(time);
    }

    fn apply_input(&mut self, time: Nanos) {
        match self.schedule.inputs.pop_front().map(|(_, input)| input) {
            Some(Input::Key(key, down)) => self.keyboard.set_key(key, down, time),
            Some(Input::Mouse { x, y, buttons }) => {
                self.bios.mouse.set(self.video.pixel_of_mode([x, y]), buttons)
            }
            Some(Input::Joystick { x, y, buttons }) => {
                let stick = usize::from(buttons & Input::SECOND_STICK != 0);
                self.game_port.set(stick, [x, y], buttons, time)
            }
            Some(Input::Serial(signal)) => {
                self.probe_serial(false, signal);
                self.serial.receive(signal, time)
            }
            None => {}
        }
    }

    pub(crate) fn frame_due(&self) -> Nanos {
        self.video.frame_due()
    }
}
