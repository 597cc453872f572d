//! The CRTC's horizontal and vertical counters: where the beam is at any time.
//!
//! The counters are never ticked. The beam keeps the tick of the dot crystal at which it last left
//! the top of the screen, and divides. When the timing changes it keeps its line and its place in
//! the line, and goes on at the new pace.
//!
//! The monitor locks on to any timing that has both sync pulses and 20 to 200 frames a second.
//!
//! Not emulated: a counter that a lowered total has left behind ends its line or frame at once,
//! where the chip's would first count on until it overflowed.

use std::ops::{Range, RangeInclusive};

use super::Units;
use super::border::Margins;
use super::crtc::ModeControl;
use super::general::Status1;
use crate::clock::{NEVER, Nanos, Rate, SECOND};

/// The frame rates that the monitor can show.
const FRAMES_A_SECOND: RangeInclusive<u64> = 20..=200;
/// What the counters run on when no crystal is selected, so that a polling loop still ends.
const FALLBACK_HERTZ: u64 = 25_175_000;

/// The shape of a frame, in ticks of the dot crystal and in scan lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Timing {
    crystal: Rate,
    line_ticks: u32,
    display_ticks: u32,
    pub total_lines: u32,
    pub display_lines: u32,
    /// The lines that come before the end of a frame: those, and the bottom border if it is drawn.
    pub shown_lines: u32,
    retrace: (u32, u32),
    pub in_sync: bool,
}

impl Timing {
    pub fn of(units: &Units) -> Timing {
        let (crtc, ega) = (&units.crtc, units.is_ega());
        let crystal = units.misc.dot_clock(units.adapter);
        let hertz = crystal.unwrap_or(FALLBACK_HERTZ);
        let character = units.sequencer.dots_per_character() * units.sequencer.ticks_per_dot();
        let line_ticks = crtc.total_characters(ega) * character;
        let total_lines = crtc.total_lines();
        let retrace = crtc.retrace_lines();
        let display_lines = crtc.display_lines().min(total_lines);
        let border = if units.full_raster { Margins::of(units).bottom as u32 } else { 0 };
        Timing {
            crystal: Rate::new(hertz, 1),
            line_ticks,
            display_ticks: crtc.display_characters(ega) * character,
            total_lines,
            display_lines,
            shown_lines: display_lines + border,
            retrace: (retrace.start, retrace.end.min(total_lines)),
            in_sync: crystal.is_some()
                && units.sequencer.running()
                && crtc.mode().contains(ModeControl::SYNC_ENABLE)
                && crtc.horizontal_retrace_start() < crtc.total_characters(ega)
                && retrace.start < total_lines
                && FRAMES_A_SECOND.contains(&(hertz / u64::from(line_ticks * total_lines))),
        }
    }

    /// The lines of vertical retrace, if the counter ever reaches them.
    pub fn retrace(&self) -> Option<Range<u32>> {
        Some(self.retrace.0..self.retrace.1).filter(|lines| !lines.is_empty())
    }

    /// The line that raises the vertical interrupt: the first after the picture.
    pub fn interrupt_line(&self) -> u32 {
        self.display_lines % self.total_lines
    }

    /// How many of a line's `columns` equal parts show the picture.
    pub fn display_columns(&self, columns: usize) -> usize {
        (self.display_ticks as usize * columns / self.line_ticks as usize).min(columns)
    }

    /// Frames in a thousand seconds, if the monitor is in sync.
    pub fn millihertz(&self) -> Option<u64> {
        let frame = u64::from(self.line_ticks * self.total_lines);
        self.in_sync.then(|| (self.crystal.ticks_at(1000 * SECOND) + frame / 2) / frame)
    }
}

/// A place on the screen.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub line: u32,
    tick: u32,
    /// The tick of the crystal at which this frame's line 0 began.
    top: i64,
}

pub(super) struct Beam {
    timing: Timing,
    /// The tick at which line 0 began. A change of timing can put it before power-on.
    top: i64,
    /// How many lines [`Beam::advance`] has reported since then.
    begun: u32,
}

impl Beam {
    pub fn new(timing: Timing) -> Beam {
        Beam { timing, top: 0, begun: 0 }
    }

    pub fn timing(&self) -> &Timing {
        &self.timing
    }

    pub fn lines_begun(&self) -> u32 {
        self.begun
    }

    fn ticks_since_top(&self, now: Nanos) -> u64 {
        (self.timing.crystal.ticks_at(now) as i64 - self.top) as u64
    }

    fn time_at(&self, top: i64, line: u32, tick: u32) -> Nanos {
        let tick = top + i64::from(line * self.timing.line_ticks + tick);
        self.timing.crystal.time_of(tick.max(0) as u64)
    }

    /// When a line begins. Lines past the total are those of the next frame.
    pub fn time_of_line(&self, line: u32) -> Nanos {
        self.time_at(self.top, line, 0)
    }

    /// The lines of this frame that have begun since the last call, and whether its last has ended.
    pub fn advance(&mut self, now: Nanos) -> (Range<u32>, bool) {
        let total = u64::from(self.timing.total_lines);
        let line = self.ticks_since_top(now) / u64::from(self.timing.line_ticks);
        let lines = self.begun..(line + 1).min(total) as u32;
        self.begun = lines.end;
        (lines, line >= total)
    }

    pub fn return_to_top(&mut self) {
        self.top += i64::from(self.timing.total_lines * self.timing.line_ticks);
        self.begun = 0;
    }

    pub fn retime(&mut self, timing: Timing, now: Nanos) {
        let at = self.position(now);
        let line = at.line.min(timing.total_lines - 1);
        let ticks = line * timing.line_ticks + at.tick.min(timing.line_ticks - 1);
        let top = timing.crystal.ticks_at(now) as i64 - i64::from(ticks);
        *self = Beam { timing, top, begun: line + 1 };
    }

    pub fn position(&self, now: Nanos) -> Position {
        let Timing { line_ticks, total_lines, .. } = self.timing;
        let since = self.ticks_since_top(now);
        let ticks = (since % u64::from(line_ticks * total_lines)) as u32;
        let top = self.top + (since - u64::from(ticks)) as i64;
        Position { line: ticks / line_ticks, tick: ticks % line_ticks, top }
    }

    pub fn status(&self, now: Nanos) -> Status1 {
        let (at, timing) = (self.position(now), &self.timing);
        let mut status = Status1::empty();
        let outside = at.line >= timing.display_lines || at.tick >= timing.display_ticks;
        status.set(Status1::DISPLAY_DISABLED, outside);
        let retracing = timing.retrace().is_some_and(|lines| lines.contains(&at.line));
        status.set(Status1::VERTICAL_RETRACE, retracing);
        status
    }

    /// When one of the `watched` status bits next changes.
    pub fn next_edge(&self, watched: Status1, now: Nanos) -> Nanos {
        let at = self.position(now);
        let mut edge = NEVER;
        if watched.contains(Status1::DISPLAY_DISABLED) {
            edge = self.next_display_edge(at);
        }
        if let Some(lines) = self.timing.retrace()
            && watched.contains(Status1::VERTICAL_RETRACE)
        {
            let line = if lines.contains(&at.line) { lines.end } else { lines.start };
            edge = edge.min(self.next_start_of(line, at));
        }
        edge
    }

    /// When the beam, which is `at` a place, next begins `line`.
    pub fn next_start_of(&self, line: u32, at: Position) -> Nanos {
        self.time_at(at.top, if line > at.line { line } else { line + self.timing.total_lines }, 0)
    }

    fn next_display_edge(&self, at: Position) -> Nanos {
        let timing = &self.timing;
        if at.line < timing.display_lines && at.tick < timing.display_ticks {
            self.time_at(at.top, at.line, timing.display_ticks)
        } else if at.line + 1 < timing.display_lines {
            self.time_at(at.top, at.line + 1, 0)
        } else {
            self.time_at(at.top, timing.total_lines, 0)
        }
    }

    /// With `columns` cells to a line: the one that the beam is in, and how many it crosses in
    /// `duration`.
    pub fn cells(&self, now: Nanos, duration: Nanos, columns: usize) -> (usize, usize) {
        let cell =
            |ticks: u64| (ticks * columns as u64 / u64::from(self.timing.line_ticks)) as usize;
        let at = self.position(now);
        let crossed = cell(self.timing.crystal.ticks_at(duration));
        (at.line as usize * columns + cell(at.tick.into()), crossed)
    }
}
