//! The modem's speaker: the North American call tones, DTMF, and the gist of a V.34 handshake.

use std::collections::VecDeque;

use vhw::host::SAMPLE_RATE;
use vhw::{MILLISECOND, Nanos, Rng, SECOND};

const RATE: u64 = SAMPLE_RATE as u64;
/// A sine's peak, and that of the speaker at L0.
const UNIT: i64 = 1 << 12;
const SOFTEST: i64 = 1500;
/// The most digits that are heard of a number.
const DIGITS: usize = 7;
/// The keys of a telephone, row by row, and the tones of its rows and columns (ITU-T Q.23).
const KEYPAD: [&str; 12] =
    ["1", "2ABC", "3DEF", "4GHI", "5JKL", "6MNO", "7PQRS", "8TUV", "9WXYZ", "*", "0", "#"];
const ROW_TONES: [u64; 4] = [697, 770, 852, 941];
const COLUMN_TONES: [u64; 3] = [1209, 1336, 1477];

#[derive(Clone, Copy)]
enum Sound {
    Silence,
    Tones(u64, u64),
    /// 2100 Hz, whose phase turns over every 450 ms to switch off echo cancellers.
    Answer,
    /// Both channels of V.21, at 300 bits a second.
    Menu,
    /// Two carriers whose phases carry 600 bits a second.
    Info,
    /// A comb of tones 150 Hz apart, at so many quarters of the full level.
    Probe(i64),
    /// Scrambled data on an 1800 Hz carrier, at so many symbols a second.
    Training(u64),
}

/// A parabola for each half wave: within 6% of a sine, which suits a one-inch speaker.
fn wave(hertz: u64, sample: u64) -> i64 {
    let phase = (hertz * sample % RATE * 4 * UNIT as u64 / RATE) as i64;
    let from_peak = phase % (2 * UNIT) - UNIT;
    let height = UNIT - from_peak * from_peak / UNIT;
    if phase < 2 * UNIT { height } else { -height }
}

impl Sound {
    fn at(self, sample: u64) -> i64 {
        let tone = |hertz| wave(hertz, sample);
        let data = |baud: u64, stream: u64| Rng::new(sample * baud / RATE * 2 + stream).next_u64();
        let sign = |bits: u64| if bits & 1 == 0 { 1 } else { -1 };
        match self {
            Sound::Silence => 0,
            Sound::Tones(low, high) => (tone(low) + tone(high)) / 2,
            Sound::Answer => sign(sample * 1000 / RATE / 450) * tone(2100) / 2,
            Sound::Menu => {
                let keyed = |mark: u64, stream| tone(mark + 200 * (data(300, stream) & 1));
                (keyed(980, 0) + keyed(1650, 1)) / 3
            }
            Sound::Info => (sign(data(600, 0)) * tone(1200) + sign(data(600, 1)) * tone(2400)) / 3,
            Sound::Probe(level) => {
                let teeth = (1..=25).filter(|tooth| ![6, 8, 12, 16].contains(tooth));
                let tooth = |tooth| sign(Rng::new(tooth).next_u64()) * tone(150 * tooth);
                teeth.map(tooth).sum::<i64>() * level / 36
            }
            Sound::Training(baud) => {
                let level = |stream| (data(baud, stream) % 7) as i64 - 3;
                (level(0) * tone(1800) + level(1) * wave(1800, sample + RATE / 7200)) / 6
            }
        }
    }
}

/// Sounds in turn, each for so many milliseconds.
#[derive(Default)]
pub struct Speaker {
    sounds: VecDeque<(Sound, u64)>,
    /// The samples played of the first.
    played: u64,
    /// The output of the filter that stands for the telephone's 3.4 kHz.
    level: i64,
}

impl Speaker {
    fn playing(sounds: impl IntoIterator<Item = (Sound, u64)>) -> Speaker {
        Speaker { sounds: sounds.into_iter().collect(), ..Speaker::default() }
    }

    /// The dial tone, and the end of a number, with letters as on a keypad.
    pub fn dialling(number: &str, tone: Nanos) -> Speaker {
        let key = |it: char| KEYPAD.iter().position(|key| key.contains(it.to_ascii_uppercase()));
        let keys: Vec<usize> = number.chars().filter_map(key).collect();
        let digits = keys[keys.len().saturating_sub(DIGITS)..].iter().flat_map(|key| {
            let pair = Sound::Tones(ROW_TONES[key / 3], COLUMN_TONES[key % 3]);
            [(pair, tone / MILLISECOND), (Sound::Silence, tone / MILLISECOND / 2)]
        });
        Speaker::playing([(Sound::Tones(350, 440), 600)].into_iter().chain(digits))
    }

    /// For as long as S7 can wait.
    pub fn ringing() -> Speaker {
        Speaker::playing([(Sound::Tones(440, 480), 2000), (Sound::Silence, 4000)].repeat(43))
    }

    pub fn busy() -> Speaker {
        Speaker::playing([(Sound::Tones(480, 620), 500), (Sound::Silence, 500)].repeat(2))
    }

    pub fn handshake() -> Speaker {
        Speaker::playing([
            (Sound::Silence, 150),
            (Sound::Answer, 900),
            (Sound::Menu, 650),
            (Sound::Silence, 75),
            (Sound::Info, 150),
            (Sound::Probe(4), 160),
            (Sound::Probe(2), 200),
            (Sound::Tones(1200, 2400), 100),
            (Sound::Probe(4), 160),
            (Sound::Probe(2), 200),
            (Sound::Info, 200),
            (Sound::Training(2400), 500),
            (Sound::Training(3429), 750),
        ])
    }

    pub fn length(&self) -> Nanos {
        self.sounds.iter().map(|(_, milliseconds)| milliseconds * MILLISECOND).sum()
    }

    /// `loudness` is from 0 to 3.
    pub fn mix(&mut self, samples: &mut [[i16; 2]], loudness: u8) {
        for sample in samples {
            let Some(&(sound, milliseconds)) = self.sounds.front() else { return };
            self.level += (sound.at(self.played) - self.level) * 2 / 5;
            let value = self.level * SOFTEST * (1 + i64::from(loudness)) / UNIT;
            *sample = sample.map(|side| side.saturating_add(value as i16));
            self.played += 1;
            if self.played * SECOND >= milliseconds * MILLISECOND * RATE {
                self.sounds.pop_front();
                self.played = 0;
            }
        }
    }
}
