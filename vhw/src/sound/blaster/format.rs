//! What the bytes of a transfer mean, and their way to the converter.

use bitflags::bitflags;

use super::adpcm::{Adpcm, Width};
use super::dac::{Dac, Place};
use crate::sound::mixer::{Frame, Track};

bitflags! {
    /// The first four sit where commands Bxh and Cxh and their mode byte have them.
    #[derive(Clone, Copy)]
    pub struct Format: u16 {
        const AUTO_INIT = 0x04;
        const INPUT = 0x08;
        const SIGNED = 0x10;
        const STEREO = 0x20;
        const SIXTEEN_BIT = 0x100;
        /// A timed pause, without DMA.
        const SILENCE = 0x200;
        const ADPCM_4 = 0x400;
        const ADPCM_3 = 0x800;
        const ADPCM_2 = 0x1000;
        /// The first byte is ADPCM's reference.
        const REFERENCE = 0x2000;
        /// The DSP takes no commands until it ends.
        const HIGH_SPEED = 0x4000;
    }
}

impl Format {
    pub fn sample_bytes(self) -> u64 {
        1 + u64::from(self.contains(Format::SIXTEEN_BIT))
    }

    pub fn frame_bytes(self) -> u64 {
        self.sample_bytes() << u32::from(self.contains(Format::STEREO))
    }

    pub fn adpcm(self) -> Option<Width> {
        let widths = [
            (Format::ADPCM_4, Width::Four),
            (Format::ADPCM_3, Width::Three),
            (Format::ADPCM_2, Width::Two),
        ];
        widths.into_iter().find(|&(flag, _)| self.contains(flag)).map(|(_, width)| width)
    }

    /// The ticks of the sample clock that one frame lasts.
    pub fn frame_ticks(self) -> u64 {
        self.adpcm().map_or(1, |width| width.codes().len() as u64)
    }

    /// What to flip in a sample's top byte to make it signed.
    pub fn sign(self) -> u8 {
        if self.contains(Format::SIGNED) { 0 } else { 0x80 }
    }
}

/// A sample's level on the 16-bit scale, from its top byte made signed.
fn level(low: u8, high: u8) -> i32 {
    i16::from_le_bytes([low, high]).into()
}

/// The Pro's stereo: a switch in its mixer sends every other sample to each side.
pub struct Sides {
    /// The right comes first, which is why drivers begin by playing one silent byte.
    right_is_next: bool,
    left: i32,
}

impl Sides {
    pub fn new() -> Sides {
        Sides { right_is_next: true, left: 0 }
    }
}

pub struct Decoder {
    pub dac: Dac,
    pub adpcm: Adpcm,
    pub sides: Option<Sides>,
    frames: Vec<Frame>,
}

impl Decoder {
    pub fn new() -> Decoder {
        Decoder { dac: Dac::new(), adpcm: Adpcm::new(), sides: None, frames: Vec::new() }
    }

    /// Plays whole frames, whose samples arrive `period` apart from `place`.
    pub fn play(
        &mut self,
        format: Format,
        bytes: &[u8],
        mut place: Place,
        mut period: Place,
        track: &mut Track,
    ) {
        let (frames, sign) = (&mut self.frames, format.sign());
        frames.clear();
        match (format.adpcm(), format.sample_bytes(), format.contains(Format::STEREO)) {
            (Some(width), ..) => {
                for &byte in bytes {
                    self.adpcm
                        .decode(width, byte, |sample| frames.push([level(0, sample ^ sign); 2]));
                }
            }
            (_, 1, false) => frames.extend(bytes.iter().map(|byte| [level(0, byte ^ sign); 2])),
            (_, 1, true) => {
                let pairs = bytes.as_chunks().0.iter();
                frames.extend(pairs.map(|[a, b]| [level(0, a ^ sign), level(0, b ^ sign)]));
            }
            (_, _, false) => {
                frames.extend(bytes.as_chunks().0.iter().map(|&[a, b]| [level(a, b ^ sign); 2]));
            }
            (_, _, true) => {
                let (fours, flip) = (bytes.as_chunks().0.iter(), i16::from_le_bytes([0, sign]));
                let word = |low, high| i32::from(i16::from_le_bytes([low, high]) ^ flip);
                frames.extend(fours.map(|&[a, b, c, d]| [word(a, b), word(c, d)]));
            }
        }
        if let Some(sides) = &mut self.sides {
            place += if sides.right_is_next { 0 } else { period };
            period *= 2;
            frames.retain_mut(|[left, _]| {
                sides.right_is_next = !sides.right_is_next;
                std::mem::swap(left, &mut sides.left);
                !sides.right_is_next
            });
        }
        self.dac.play(place, period, frames, track);
    }

    /// Lets bytes go by unheard.
    pub fn skip(&mut self, bytes: u64) {
        self.adpcm.awaits_reference &= bytes == 0;
        if let Some(sides) = &mut self.sides {
            sides.right_is_next ^= bytes % 2 == 1;
        }
    }
}
