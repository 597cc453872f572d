//! Rendering an instrument to a sample. All mathematics comes from `libm`, so every host agrees.

use std::f64::consts::{LN_10, PI, TAU};

use libm::{cos, exp, exp2, floor, round, sin, sqrt, tan, tanh};
use vhw::Rng;

use crate::instrument::{Instrument, Layer, Wave};

const DRUM_RATE: f64 = 32_000.0;
const EFFECT_RATE: f64 = 22_050.0;
/// Waves are made this many times too fast and then filtered, which removes most aliases.
const OVERSAMPLING: usize = 4;
/// Pitched instruments are brought down to this level, so that equal volumes sound alike.
const LOUDNESS: f64 = 0.4;
const METAL_RATIOS: [f64; 6] = [1.0, 1.447, 1.617, 1.927, 2.503, 2.664];
const ECHO_LEVEL: f64 = 0.35;

pub struct Sample {
    pub name: String,
    pub rate: u32,
    /// The loudest is at full scale, and `volume`, from 0 to 1, is how loud to play it.
    pub frames: Vec<i16>,
    pub volume: f64,
    pub loop_start: Option<usize>,
}

pub fn hertz(key: i32) -> f64 {
    440.0 * exp2(f64::from(key - 69) / 12.0)
}

/// Falls from 1, by nine tenths in each `time`; stays at 1 if that is 0.
fn fall(t: f64, time: f64) -> f64 {
    if time > 0.0 { exp(-LN_10 * t / time) } else { 1.0 }
}

/// A state-variable filter, integrated by trapezoids so that it is stable at any setting.
#[derive(Default)]
struct Filter([f64; 2]);

impl Filter {
    /// The low, band and high outputs, for a corner given as a share of the sample rate.
    fn run(&mut self, input: f64, corner: f64, resonance: f64) -> [f64; 3] {
        let (g, damping) = (tan(PI * corner.clamp(0.0001, 0.45)), 1.4 * (1.0 - resonance));
        let [band_state, low_state] = self.0;
        let band = (band_state + g * (input - low_state)) / (1.0 + g * (g + damping));
        let low = low_state + g * band;
        self.0 = [2.0 * band - band_state, 2.0 * low - low_state];
        [low, band, input - damping * band - low]
    }
}

fn noise(rng: &mut Rng) -> f64 {
    f64::from(rng.between(-32_768, 32_768)) / 32_768.0
}

/// A string pulled aside at `place` along it, whose higher harmonics die sooner.
fn pluck(phase: f64, t: f64, frequency: f64, place: f64) -> f64 {
    let harmonics = (1..=24).map(f64::from).take_while(|n| n * frequency < 9000.0);
    let damping = t * (0.5 + frequency / 500.0);
    harmonics
        .map(|n| sin(PI * n * place) / n * sin(TAU * n * phase) * exp(-(n - 1.0) * damping))
        .sum()
}

/// Adds one note of a layer to `out`.
fn add_note(all: &[Instrument], layer: &Layer, frequency: f64, rate: f64, out: &mut [f64]) {
    let frequency = frequency * layer.ratio * exp2(layer.detune / 1200.0);
    let mut borrowed = Vec::new();
    if let Wave::Instrument(number) = layer.wave {
        borrowed = layers(all, &all[number], frequency, rate, out.len());
        normalise(&mut borrowed);
    }
    let mut rng = Rng::new(frequency.to_bits());
    let (mut phase, mut filters) = (0.0, <[Filter; 3]>::default());
    for (index, out) in out.iter_mut().enumerate() {
        let t = index as f64 / rate;
        let gate = if layer.hold > 0.0 { ((layer.hold - t) / 0.01 + 1.0).min(1.0) } else { 1.0 };
        let decayed =
            layer.sustain + (1.0 - layer.sustain) * fall((t - layer.attack).max(0.0), layer.decay);
        if gate.min(decayed) < 0.0001 {
            break;
        }
        let wobble = sin(TAU * layer.rate * t);
        let depth = layer.fm * fall(t, layer.fm_decay);
        let bent = phase + depth * sin(TAU * phase * layer.fm_ratio) / TAU;
        let turn = |phase: f64| phase - floor(phase);
        let pulse =
            |phase: f64| f64::from(u8::from(turn(phase) < layer.width)) * 2.0 - 2.0 * layer.width;
        let mut level = match layer.wave {
            Wave::Sine => sin(TAU * bent),
            Wave::Triangle => 1.0 - 4.0 * (turn(bent + 0.25) - 0.5).abs(),
            Wave::Saw => 2.0 * turn(bent + 0.5) - 1.0,
            Wave::Square => pulse(bent),
            Wave::Noise => 2.0 * noise(&mut rng),
            Wave::Metal => METAL_RATIOS.iter().map(|ratio| pulse(bent * ratio) / 3.0).sum(),
            Wave::Pluck => pluck(bent, t, frequency, layer.width),
            Wave::Instrument(_) => borrowed[index],
        };
        let sweep = layer.sweep * fall(t, layer.sweep_decay);
        for (kind, corner) in
            [layer.lowpass, layer.bandpass, layer.highpass].into_iter().enumerate()
        {
            if corner > 0.0 {
                let corner = if kind < 2 { corner + sweep } else { corner };
                level = filters[kind].run(level, corner / rate, layer.resonance)[kind];
            }
        }
        let risen = if t < layer.attack { t / layer.attack } else { 1.0 };
        *out += level
            * layer.level
            * risen
            * decayed
            * gate
            * (1.0 - layer.tremolo * (0.5 - wobble / 2.0));
        let pitch =
            layer.bend * fall(t, layer.bend_decay) + layer.slide * t + layer.vibrato * wobble;
        phase += (frequency * exp2(pitch / 12.0) / rate).min(0.5);
    }
}

/// Scales a sound to a peak of 1.
fn normalise(sound: &mut [f64]) {
    let peak = sound.iter().fold(1e-9, |peak: f64, level| peak.max(level.abs()));
    sound.iter_mut().for_each(|level| *level /= peak);
}

/// The sum of an instrument's layers, with its drive and echo.
fn layers(
    all: &[Instrument],
    instrument: &Instrument,
    note: f64,
    rate: f64,
    frames: usize,
) -> Vec<f64> {
    let mut sound = vec![0.0; frames];
    for layer in &instrument.layers {
        let own = if layer.hz > 0.0 { layer.hz } else { note };
        let notes =
            layer.notes.iter().map(|&key| hertz(key)).chain(layer.notes.is_empty().then_some(own));
        for (index, frequency) in notes.enumerate() {
            let start = ((layer.start + layer.every * index as f64) * rate) as usize;
            add_note(all, layer, frequency, rate, &mut sound[start.min(frames)..]);
        }
    }
    if instrument.drive > 0.0 {
        normalise(&mut sound);
        sound.iter_mut().for_each(|level| *level = tanh(*level * instrument.drive));
    }
    let delay = (instrument.echo * rate) as usize;
    for index in (delay..frames).filter(|_| delay > 0) {
        sound[index] += ECHO_LEVEL * sound[index - delay];
    }
    sound
}

/// Filters with a windowed sinc and keeps one frame in [`OVERSAMPLING`].
fn decimate(sound: &[f64]) -> Vec<f64> {
    const REACH: usize = 10 * OVERSAMPLING;
    let tap = |index: usize| {
        let x = PI * (index as f64 - REACH as f64 + 0.5);
        sin(0.85 * x / OVERSAMPLING as f64) / x * (1.0 + cos(x / REACH as f64))
    };
    let taps: Vec<f64> = (0..2 * REACH).map(tap).collect();
    let padded = [&[0.0; REACH][..], sound].concat();
    let filter = |window: &[f64]| window.iter().zip(&taps).map(|(level, tap)| level * tap).sum();
    padded.windows(taps.len()).step_by(OVERSAMPLING).map(filter).collect()
}

/// Records an instrument playing a key.
pub fn sample(all: &[Instrument], number: usize, key: i32, pitched_rate: usize) -> Sample {
    let (instrument, note) = (&all[number], hertz(key));
    // A whole number of frames in a cycle lets a loop close exactly.
    let cycle = round(pitched_rate as f64 / note).max(2.0);
    let rate = match (instrument.is_effect, instrument.letter) {
        (true, _) => EFFECT_RATE,
        (false, Some(_)) => DRUM_RATE,
        (false, None) => cycle * note,
    };
    let length = (instrument.length * rate) as usize;
    let fast =
        layers(all, instrument, note, rate * OVERSAMPLING as f64, (length + 16) * OVERSAMPLING);
    let mut sound = decimate(&fast);
    sound.truncate(length);

    // An even number of cycles, for the sake of layers an octave down.
    let repeat = (2.0 * cycle * round(instrument.repeat * note / 2.0).max(1.0)) as usize;
    let loop_start = length.checked_sub(repeat).filter(|_| instrument.repeat > 0.0);
    // The end either blends into what precedes the loop, or fades out.
    let blend = loop_start.map_or(length / 8, |start| (start / 2).min(repeat));
    for left in 0..blend {
        let index = length - 1 - left;
        let other = loop_start.map_or(0.0, |_| sound[index - repeat]);
        sound[index] = other + (sound[index] - other) * left as f64 / blend as f64;
    }
    normalise(&mut sound);
    let opening = &sound[..length.min((0.3 * rate) as usize)];
    let rms = sqrt(opening.iter().map(|level| level * level).sum::<f64>() / opening.len() as f64);
    let evened = if instrument.is_unpitched() { 1.0 } else { (LOUDNESS / rms).min(1.0) };
    Sample {
        name: instrument.name.clone(),
        rate: round(rate) as u32,
        frames: sound.iter().map(|level| round(level * 32_500.0) as i16).collect(),
        volume: evened * instrument.volume / 100.0,
        loop_start,
    }
}
