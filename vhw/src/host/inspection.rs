//! What the machine shows of itself after a frame, when [`Detail::inspect`](super::Detail) is set.
//! Making it reads the chips and changes none of them.

use std::ops::Range;

/// The state of the chips at the end of a frame, and what was done to them during it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inspection {
    /// All of video memory.
    pub memory: MemoryView,
    /// The colours in force, as `0x00RRGGBB`: 16, 256, or none in hi-colour.
    pub palette: Vec<u32>,
    /// Registers and what they mean, for each unit.
    pub units: Vec<Unit>,
    /// Where the beam was at each write.
    pub beam: BeamMap,
    /// How many interrupts were taken on each line.
    pub interrupts: [u32; 16],
    /// The sound cards' voices that are set up to play.
    pub voices: Vec<Voice>,
    /// The bytes on the cable in order, each with whether it was sent (true) or received.
    pub serial: Vec<(bool, u8)>,
    /// The processor's registers and its next instructions, in lines, if the machine has one.
    pub processor: Vec<String>,
}

/// Video memory as the card would show it on an endless screen, from address 0 at the present pitch.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MemoryView {
    /// Pixels in a row.
    pub width: usize,
    /// `0x00RRGGBB` colours. Very tall memory is thinned to every second row or fewer.
    pub pixels: Vec<u32>,
    /// The columns and rows that are on the screen: one block, or two with a split screen.
    pub visible: Vec<[Range<usize>; 2]>,
}

/// One chip, or one unit of a card.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unit {
    /// Its name.
    pub name: &'static str,
    /// Its registers as they were written, from index 0, if it has such a file of them.
    pub registers: Vec<u8>,
    /// What they mean, in short lines. The wording is for people, and may change.
    pub meaning: Vec<String>,
}

impl Unit {
    pub(crate) fn new(name: &'static str, registers: &[u8], meaning: &[String]) -> Unit {
        Unit { name, registers: registers.into(), meaning: meaning.into() }
    }
}

/// The whole sweep of the beam, blanking included, divided into cells.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BeamMap {
    /// [`BeamMap::COLUMNS`] cells for each scan line.
    pub cells: Vec<Activity>,
    /// The columns and scan lines in which the picture is shown.
    pub display: [usize; 2],
    /// The scan lines of vertical retrace.
    pub retrace: Range<usize>,
}

impl BeamMap {
    /// The cells in a scan line.
    pub const COLUMNS: usize = 100;
}

bitflags::bitflags! {
    /// What happened while the beam crossed a cell.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Activity: u8 {
        /// Video memory was written.
        const VIDEO_MEMORY = 1;
        /// System memory was written.
        const MEMORY = 2;
        /// A video register was written.
        const VIDEO_PORT = 4;
        /// The DAC was written.
        const PALETTE = 8;
        /// A sound card or a DMA controller was written.
        const SOUND_PORT = 16;
        /// Any other port was written.
        const OTHER_PORT = 32;
        /// An interrupt was taken.
        const INTERRUPT = 64;
    }
}

/// One source of sound.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Voice {
    /// The card, and the voice's number on it.
    pub name: String,
    /// Its volume setting, from 0 for 48 dB down or silent to 255 for full.
    pub level: u8,
    /// Its pitch, and whatever else describes it, for people.
    pub detail: String,
}
