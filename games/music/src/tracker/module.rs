//! A module, in one form for all three formats.

use std::collections::BTreeSet;
use std::rc::Rc;

use bitflags::bitflags;
use vhw::Nanos;
use vhw_fm::voices::Timbre;

use crate::reader::Parsed;
use crate::sample::{RIGHT, Sample};
use crate::time::RATE;

/// Rows in a pattern.
pub const ROWS: usize = 64;
pub const FULL_VOLUME: u8 = 64;
/// The most frames that a module's samples may hold together.
const MOST_FRAMES: usize = 32 << 20;

bitflags! {
    /// Where the tracker that made a module differs from the others.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Quirks: u16 {
        /// ProTracker's rules rather than Scream Tracker's: Amiga periods, slides without memory
        /// or fine forms, and a pattern loop for each channel.
        const AMIGA = 1 << 0;
        /// ProTracker itself: a sample number alone swaps the sample at its end, a new tempo takes
        /// a tick to arrive, vibrato skips each row's first tick, and a delay holds back only a note.
        const PROTRACKER = 1 << 1;
        /// Slides stop at the ends of the Amiga's three octaves.
        const AMIGA_LIMITS = 1 << 2;
        /// Timed by the screen, so that a tempo command sets the speed.
        const VBLANK = 1 << 3;
        /// Scream Tracker 3 itself: most commands share one memory.
        const SHARED_MEMORY = 1 << 4;
        /// Volume slides also run on the first tick.
        const FAST_SLIDES = 1 << 5;
        /// Scream Tracker 2's vibrato, which is twice as deep.
        const DEEP_VIBRATO = 1 << 6;
        /// A portamento to a note with another sample changes to that sample.
        const GLIDE_CHANGES_SAMPLE = 1 << 7;
    }
}

/// An effect. Those from `FineUp` on take only their parameter's low digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Command {
    #[default]
    None,
    Speed,
    /// A speed in each digit, which take turns.
    TwoSpeeds,
    Tempo,
    Jump,
    Break,
    VolumeSlide,
    SlideUp,
    SlideDown,
    Portamento,
    PortamentoAndVolume,
    Vibrato,
    FineVibrato,
    VibratoAndVolume,
    Tremolo,
    Tremor,
    Arpeggio,
    Offset,
    Retrigger,
    ChannelVolume,
    ChannelVolumeSlide,
    GlobalVolume,
    GlobalVolumeSlide,
    FineUp,
    FineDown,
    ExtraFineUp,
    ExtraFineDown,
    FineLouder,
    FineSofter,
    Glissando,
    Finetune,
    VibratoShape,
    TremoloShape,
    RetriggerInRow,
    Cut,
    Delay,
    Loop,
    RowDelay,
    TickDelay,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Note {
    #[default]
    None,
    Off,
    /// Semitones, where 48 plays a sample at its own rate.
    Key(u8),
}

impl Note {
    /// A byte with the octave in its high digit and the semitone in its low.
    pub fn from_digits(byte: u8) -> Note {
        Note::Key(((byte >> 4) * 12 + (byte & 15)).min(119))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub note: Note,
    /// From 1; 0 for none.
    pub instrument: u8,
    pub volume: Option<u8>,
    pub pan: Option<Pan>,
    pub command: Command,
    pub parameter: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pan {
    /// From 0 on the left to 255.
    At(u8),
    /// On both sides, in opposite phases.
    #[default]
    Surround,
}

impl Pan {
    /// On a voice's scale.
    pub fn position(self) -> u32 {
        match self {
            Pan::At(pan) => u32::from(pan) + u32::from(pan > 128),
            Pan::Surround => RIGHT / 2,
        }
    }
}

/// The length of a tick in whole frames, as Scream Tracker has it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tempo(pub u32);

impl Tempo {
    /// A tick lasts 2.5 seconds over the trackers' "beats a minute".
    pub fn of(beats: u8) -> Tempo {
        Tempo(RATE * 5 / 2 / u32::from(beats.max(1)))
    }

    /// A tick lasts `count` cycles of a timer's clock.
    pub fn from_timer(hertz: u32, count: u32) -> Tempo {
        Tempo((RATE * count + hertz / 2) / hertz)
    }
}

/// A pan position from 0 to 15.
pub fn coarse_pan(digit: u8) -> Pan {
    Pan::At((digit & 15) * 17)
}

/// A row number, which is written in decimal digits.
pub fn decimal(byte: u8) -> u8 {
    (byte >> 4) * 10 + (byte & 15)
}

#[derive(Debug, Default)]
pub struct Instrument {
    pub name: String,
    pub sample: Option<Rc<Sample>>,
    /// What it is instead, if it is an AdLib instrument.
    pub timbre: Option<Timbre>,
    /// Frames a second at middle C.
    pub rate: u32,
    /// Eighths of a semitone, under Amiga rules.
    pub finetune: i8,
    pub volume: Option<u8>,
    pub pan: Option<Pan>,
}

#[derive(Debug, Default)]
pub struct Module {
    pub title: String,
    pub format: &'static str,
    pub instruments: Vec<Instrument>,
    /// Where each channel starts.
    pub pans: Vec<Pan>,
    /// The channels that are ever in surround, each of which takes a second voice.
    pub surrounded: Vec<usize>,
    pub length: Nanos,
    /// How much of the samples the file lacks.
    pub missing_bytes: usize,
    pub quirks: Quirks,
    pub speed: u8,
    pub tempo: Tempo,
    pub global_volume: u8,
    /// Pattern numbers. One that names no pattern is skipped, and `None` ends the song.
    pub orders: Vec<Option<usize>>,
    pub restart: usize,
    /// Each is [`ROWS`] rows of a cell for every channel.
    pub patterns: Vec<Vec<Cell>>,
    /// The rows played before the song repeats.
    pub rows_played: u32,
}

impl Module {
    /// Whether it needs an OPL3.
    pub fn has_fm(&self) -> bool {
        self.instruments.iter().any(|instrument| instrument.timbre.is_some())
    }

    /// How many voices it takes.
    pub fn voices(&self) -> usize {
        self.pans.len() + self.surrounded.len()
    }

    /// Every sample that it has or may need.
    pub fn samples(&self) -> impl Iterator<Item = &Rc<Sample>> {
        let cells = self.surrounded.iter().flat_map(|&channel| self.column(channel));
        let numbers: BTreeSet<u8> = cells.map(|cell| cell.instrument).collect();
        let inverses = numbers
            .into_iter()
            .filter_map(|number| Some(self.instrument(number)?.sample.as_ref()?.inverse()));
        self.instruments.iter().flat_map(|each| &each.sample).chain(inverses)
    }

    /// A channel's cells in every pattern.
    pub fn column(&self, channel: usize) -> impl Iterator<Item = &Cell> {
        self.patterns.iter().flat_map(move |cells| cells[channel..].iter().step_by(self.pans.len()))
    }

    /// The order list of an S3M or a GDM, in which 255 ends the song and 254 is a spacer.
    pub fn set_orders(&mut self, bytes: &[u8]) {
        let pattern = |order: u8| if order == 254 { usize::MAX } else { order.into() };
        self.orders = bytes.iter().map(|&order| (order != 255).then(|| pattern(order))).collect();
    }

    /// `length` bytes of sound from `offset`, or as many as there are.
    pub fn sample_bytes<'a>(
        &mut self,
        file: &'a [u8],
        offset: usize,
        length: usize,
    ) -> Parsed<&'a [u8]> {
        let rest = file.get(offset..).unwrap_or_default();
        let bytes = &rest[..length.min(rest.len())];
        self.missing_bytes = self.missing_bytes.saturating_add(length - bytes.len());
        let held = self.instruments.iter().flat_map(|each| &each.sample);
        if held.map(|sample| sample.len() as usize).sum::<usize>() + bytes.len() > MOST_FRAMES {
            return Err(format!(
                "its samples hold more than the limit of {} MB",
                MOST_FRAMES >> 20
            ));
        }
        Ok(bytes)
    }

    /// Fewer channels let the UltraSound run faster, and the mix be louder.
    pub fn drop_empty_channels(&mut self) {
        let is_used = |channel| self.column(channel).any(|cell| *cell != Cell::default());
        let mut used: Vec<bool> = (0..self.pans.len()).map(is_used).collect();
        used[0] |= !used.contains(&true);
        let mut keep = used.iter().cycle();
        self.pans.retain(|_| keep.next() == Some(&true));
        for pattern in &mut self.patterns {
            pattern.retain(|_| keep.next() == Some(&true));
        }
    }

    pub fn instrument(&self, number: u8) -> Option<&Instrument> {
        self.instruments.get(usize::from(number).checked_sub(1)?)
    }

    pub fn has(&self, quirk: Quirks) -> bool {
        self.quirks.contains(quirk)
    }
}
