//! The two clocks of a side in lockstep, and the delay between them.
//!
//! The player's own clock says when each step's input is sent. The shared one says when that step
//! is taken, and cannot pass a step for which the rival's input is missing. So the delay grows to
//! fit the line, and shrinks again once it has had time to spare for a second.

use crate::rules::{FRAMES_PER_SECOND, Speed};

/// Clocks count in strides, of which a frame has this many, and a step the next.
const FRAME: u32 = Speed::Normal.steps_a_second();
const STEP: u32 = FRAMES_PER_SECOND;
/// At this delay, in frames, the player's own snake stops too.
pub const LONGEST_DELAY: u32 = 46;
/// What is kept in hand for jitter.
const MARGIN: u32 = FRAME;

#[derive(Default)]
pub struct Clock {
    own: u32,
    shared: u32,
    frames: u32,
    /// The least that the shared clock has had to spare in this second.
    spare: u32,
    /// How much it may still gain.
    gain: u32,
    /// How much the player's own clock is still to lose, for being ahead of the rival's.
    loss: u32,
}

impl Clock {
    /// The input delay, in frames.
    pub fn delay(&self) -> u32 {
        (self.own - self.shared) / FRAME
    }

    /// How far the own and the shared clock are towards their next steps.
    pub fn strides(&self) -> [u32; 2] {
        [self.own % STEP, self.shared % STEP]
    }

    /// Whether the next frame takes the own clock to a step.
    pub fn is_step_due(&self) -> bool {
        self.own % STEP + self.own_speed() >= STEP
    }

    /// Moves the own clock on a frame, and tells whether it has come to a step.
    pub fn advance_own(&mut self) -> bool {
        let is_due = self.is_step_due();
        self.own += self.own_speed();
        self.loss = self.loss.saturating_sub(1);
        is_due
    }

    /// Moves the shared clock on a frame, when the rival's inputs for so many more steps are here.
    /// Tells whether it has come to a step.
    pub fn advance_shared(&mut self, inputs: usize) -> bool {
        let step = self.shared / STEP;
        let limit = self.own.min((step + 1 + inputs as u32) * STEP - 1);
        let extra = self.gain.min(FRAME / 4);
        self.gain -= extra;
        self.shared = limit.min(self.shared + FRAME + extra);
        self.spare = self.spare.min(limit - self.shared);
        self.frames += 1;
        if self.frames.is_multiple_of(FRAMES_PER_SECOND) {
            self.gain = std::mem::replace(&mut self.spare, u32::MAX).saturating_sub(MARGIN);
        }
        self.shared / STEP > step
    }

    /// The side that started first has the longer delay. It slows a little until the two are equal.
    pub fn hear_delay(&mut self, rivals: u32) {
        self.loss = self.delay().saturating_sub(rivals + 2) * FRAME / 3;
    }

    fn own_speed(&self) -> u32 {
        if self.delay() >= LONGEST_DELAY { 0 } else { FRAME - self.loss.min(1) }
    }
}
