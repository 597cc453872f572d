//! A recorded sound, and a voice's orders for playing one.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// A gain of 1.
pub const UNITY: u32 = 1 << 16;
/// Pan positions run from 0 on the left to this on the right.
pub const RIGHT: u32 = 256;
/// Frequencies have this many bits after the point.
pub const HERTZ_BITS: u32 = 8;

/// Mono sound, which either ends or repeats from some point to its end.
#[derive(Debug)]
pub struct Sample {
    /// The sound and one frame more, for interpolation: the loop's first, or silence.
    frames: Vec<i16>,
    pub loop_start: Option<u32>,
    inverse: OnceCell<Rc<Sample>>,
}

impl Sample {
    /// A loop that is empty or lies outside the sound is ignored.
    pub fn new(mut frames: Vec<i16>, repeat: Range<usize>) -> Rc<Sample> {
        let end = repeat.end.min(frames.len());
        let loop_start = (repeat.start < end).then_some(repeat.start as u32);
        if loop_start.is_some() {
            frames.truncate(end);
        }
        frames.push(loop_start.map_or(0, |start| frames[start as usize]));
        Rc::new(Sample { frames, loop_start, inverse: OnceCell::new() })
    }

    /// The same sound upside down.
    pub fn inverse(&self) -> &Rc<Sample> {
        self.inverse.get_or_init(|| {
            let frames =
                self.frames.iter().map(|frame| frame.saturating_neg().min(0x7F00)).collect();
            Rc::new(Sample { frames, loop_start: self.loop_start, inverse: OnceCell::new() })
        })
    }

    pub fn len(&self) -> u32 {
        self.frames.len() as u32 - 1
    }

    /// Every frame, and the extra one.
    pub fn frames(&self) -> &[i16] {
        &self.frames
    }

    /// Where a voice that has gone `distance` frames from the start is, unless it has ended.
    pub fn wrap(&self, distance: u64) -> Option<u32> {
        let Some(past) = distance.checked_sub(self.len().into()) else {
            return Some(distance as u32);
        };
        self.loop_start.map(|start| start + (past % u64::from(self.len() - start)) as u32)
    }
}

/// Little-endian PCM of `width` bytes a sample, as its top 16 bits.
pub fn decode(bytes: &[u8], width: usize, signed: bool) -> Vec<i16> {
    let sign = if signed { 0 } else { 0x80 };
    let low = |sample: &[u8]| if width > 1 { sample[width - 2] } else { 0 };
    let top = |sample: &[u8]| i16::from_le_bytes([low(sample), sample[width - 1] ^ sign]);
    bytes.chunks_exact(width).map(top).collect()
}

/// The bytes that `frames` take in ModPlug's ADPCM.
pub fn adpcm_size(frames: usize) -> usize {
    16 + frames.div_ceil(2)
}

/// ModPlug's ADPCM: a table of 16 differences, then a digit for each frame, the low one first.
pub fn decode_adpcm(bytes: &[u8]) -> Vec<i16> {
    let (table, digits) = bytes.split_at_checked(16).unwrap_or_default();
    let mut level = 0u8;
    let frame = |digit: u8| {
        level = level.wrapping_add(table[usize::from(digit)]);
        i16::from_le_bytes([0, level])
    };
    digits.iter().flat_map(|byte| [byte & 15, byte >> 4]).map(frame).collect()
}

/// What a voice does when it comes to the end of its sample.
#[derive(Clone, Default)]
pub enum Ending {
    /// It goes round the loop, if there is one.
    #[default]
    Loop,
    Stop,
    /// It goes on in the loop of another. A card that cannot is told to start that a little later.
    Swap(Rc<Sample>),
}

/// What a player wants of one of a card's voices.
#[derive(Clone, Default)]
pub struct Voice {
    /// `None` for silence.
    pub sample: Option<Rc<Sample>>,
    /// An order to start again from this frame, which the card's driver takes.
    pub start: Option<u32>,
    pub ending: Ending,
    /// Frames a second; see [`HERTZ_BITS`].
    pub hertz: u32,
    /// The left and right gains sum to this, which is at most [`UNITY`].
    pub gain: u32,
    pub pan: u32,
}
