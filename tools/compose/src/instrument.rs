//! What an instrument or an effect is made of. Times are in seconds and pitches in semitones.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    Sine,
    Triangle,
    Saw,
    Square,
    Noise,
    /// Six square waves at unrelated pitches, as in a drum machine's cymbals.
    Metal,
    /// A plucked string.
    Pluck,
    /// All the layers of an earlier instrument.
    Instrument(usize),
}

/// One oscillator, with its envelope and filters.
#[derive(Clone, Debug)]
pub struct Layer {
    pub wave: Wave,
    pub level: f64,
    /// Keys to play in turn, `every` apart, in place of the note.
    pub notes: Vec<i32>,
    pub every: f64,
    pub hz: f64,
    pub ratio: f64,
    /// In cents.
    pub detune: f64,
    pub start: f64,
    /// When it is cut off; 0 for never.
    pub hold: f64,
    pub attack: f64,
    /// This and the other decays are the time to go nine tenths of the way; 0 for no decay.
    pub decay: f64,
    pub sustain: f64,
    pub width: f64,
    pub fm: f64,
    pub fm_ratio: f64,
    pub fm_decay: f64,
    pub bend: f64,
    pub bend_decay: f64,
    /// In semitones a second.
    pub slide: f64,
    pub vibrato: f64,
    pub tremolo: f64,
    /// Of both, in hertz.
    pub rate: f64,
    pub lowpass: f64,
    pub bandpass: f64,
    pub highpass: f64,
    /// Added to the low-pass or band-pass frequency at the start.
    pub sweep: f64,
    pub sweep_decay: f64,
    pub resonance: f64,
}

impl Layer {
    pub fn new(wave: Wave) -> Layer {
        Layer {
            wave,
            level: 1.0,
            notes: Vec::new(),
            every: 0.1,
            hz: 0.0,
            ratio: 1.0,
            detune: 0.0,
            start: 0.0,
            hold: 0.0,
            attack: 0.002,
            decay: 0.0,
            sustain: 0.0,
            width: 0.5,
            fm: 0.0,
            fm_ratio: 1.0,
            fm_decay: 0.0,
            bend: 0.0,
            bend_decay: 0.05,
            slide: 0.0,
            vibrato: 0.0,
            tremolo: 0.0,
            rate: 6.0,
            lowpass: 0.0,
            bandpass: 0.0,
            highpass: 0.0,
            sweep: 0.0,
            sweep_decay: 0.2,
            resonance: 0.0,
        }
    }

    /// The number that a setting names, and its bounds.
    pub fn setting(&mut self, name: &str) -> Option<(&mut f64, f64, f64)> {
        Some(match name {
            "level" => (&mut self.level, 0.0, 10.0),
            "every" => (&mut self.every, 0.0, 10.0),
            "hz" => (&mut self.hz, 0.0, 16_000.0),
            "ratio" => (&mut self.ratio, 0.01, 64.0),
            "detune" => (&mut self.detune, -1200.0, 1200.0),
            "start" => (&mut self.start, 0.0, 10.0),
            "hold" => (&mut self.hold, 0.0, 10.0),
            "attack" => (&mut self.attack, 0.0, 10.0),
            "decay" => (&mut self.decay, 0.0, 100.0),
            "sustain" => (&mut self.sustain, 0.0, 1.0),
            "width" => (&mut self.width, 0.02, 0.98),
            "fm" => (&mut self.fm, 0.0, 50.0),
            "fm-ratio" => (&mut self.fm_ratio, 0.01, 64.0),
            "fm-decay" => (&mut self.fm_decay, 0.0, 100.0),
            "bend" => (&mut self.bend, -96.0, 96.0),
            "bend-decay" => (&mut self.bend_decay, 0.0, 100.0),
            "slide" => (&mut self.slide, -1000.0, 1000.0),
            "vibrato" => (&mut self.vibrato, 0.0, 48.0),
            "tremolo" => (&mut self.tremolo, 0.0, 1.0),
            "rate" => (&mut self.rate, 0.0, 1000.0),
            "lowpass" => (&mut self.lowpass, 0.0, 16_000.0),
            "bandpass" => (&mut self.bandpass, 0.0, 16_000.0),
            "highpass" => (&mut self.highpass, 0.0, 16_000.0),
            "sweep" => (&mut self.sweep, -16_000.0, 16_000.0),
            "sweep-decay" => (&mut self.sweep_decay, 0.0, 100.0),
            "resonance" => (&mut self.resonance, 0.0, 0.95),
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Instrument {
    pub name: String,
    pub is_effect: bool,
    /// The letter that plays it in a grid, if it is a drum.
    pub letter: Option<char>,
    /// Its General MIDI program from 1, or a drum's key.
    pub gm: f64,
    pub length: f64,
    /// How much of its end repeats while a note is held; 0 for none.
    pub repeat: f64,
    /// How long a note takes to fade when it ends; 0 to let it ring.
    pub release: f64,
    /// A percentage.
    pub volume: f64,
    pub drive: f64,
    pub echo: f64,
    pub layers: Vec<Layer>,
}

impl Instrument {
    pub fn new(name: &str, is_effect: bool) -> Instrument {
        Instrument {
            name: name.to_owned(),
            is_effect,
            letter: None,
            gm: 1.0,
            length: 0.5,
            repeat: 0.0,
            release: 0.08,
            volume: 100.0,
            drive: 0.0,
            echo: 0.0,
            layers: Vec::new(),
        }
    }

    /// The number that a setting names, and its bounds.
    pub fn setting(&mut self, name: &str) -> Option<(&mut f64, f64, f64)> {
        Some(match name {
            "gm" => (&mut self.gm, 1.0, 128.0),
            "length" => (&mut self.length, 0.01, 10.0),
            "loop" => (&mut self.repeat, 0.0, 5.0),
            "release" => (&mut self.release, 0.0, 10.0),
            "volume" => (&mut self.volume, 0.0, 100.0),
            "drive" => (&mut self.drive, 0.0, 50.0),
            "echo" => (&mut self.echo, 0.0, 2.0),
            _ => return None,
        })
    }

    /// Whether it is recorded once, at its own pitch, rather than across its range.
    pub fn is_unpitched(&self) -> bool {
        self.is_effect || self.letter.is_some()
    }
}
