//! A test a behaviour of the YMF262, with values from Yamaha's data sheets.

use vhw_fm::Ymf262;

const RATE: usize = 49_716;
const PEAK: f64 = 4084.0;
/// A held sine at full level on the first channel's carrier, with its key up. 440 Hz in block 4.
const SINE: [(u16, u8); 5] = [(0x23, 0x21), (0x63, 0xF0), (0x83, 0x0F), (0xA0, 0x44), (0xB0, 0x12)];
const KEY_ON: (u16, u8) = (0xB0, 0x32);
const KEY_OFF: (u16, u8) = (0xB0, 0x12);
const NEW: (u16, u8) = (0x105, 1);

struct Chip(Ymf262);

impl Chip {
    /// Plays [`SINE`], changed by `writes`.
    fn playing(writes: &[(u16, u8)]) -> Chip {
        let mut chip = Chip(Ymf262::default());
        chip.set(&SINE).set(&[KEY_ON]).set(writes);
        chip
    }

    fn set(&mut self, writes: &[(u16, u8)]) -> &mut Chip {
        writes.iter().for_each(|&(register, value)| self.0.write(register, value));
        self
    }

    fn stereo(&mut self, milliseconds: usize) -> Vec<[i16; 2]> {
        let mut sound = vec![[0; 2]; RATE * milliseconds / 1000];
        self.0.render(&mut sound);
        sound
    }

    fn left(&mut self, milliseconds: usize) -> Vec<i16> {
        self.stereo(milliseconds).into_iter().map(|frame| frame[0]).collect()
    }

    /// The peak of the next 5 ms, against an operator's full level.
    fn decibels(&mut self) -> f64 {
        20.0 * (f64::from(self.left(5).into_iter().max().unwrap().max(1)) / PEAK).log(10.0)
    }

    fn hertz(&mut self, milliseconds: usize) -> f64 {
        let sound = self.left(milliseconds);
        let rises: Vec<usize> =
            (1..sound.len()).filter(|&n| sound[n - 1] < 0 && sound[n] >= 0).collect();
        ((rises.len() - 1) * RATE) as f64 / (rises[rises.len() - 1] - rises[0]) as f64
    }

    fn milliseconds_until(&mut self, reached: impl Fn(f64) -> bool) -> f64 {
        5.0 * (0..4000).position(|_| reached(self.decibels())).unwrap() as f64
    }
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, margin: f64) {
    assert!((measured - expected).abs() <= margin, "{measured} is not {expected}");
}

fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

#[test]
fn multiples_skip_11_13_and_14() {
    let multiples = [0.5, 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 10., 12., 12., 15., 15.];
    for (value, multiple) in (0x20..).zip(multiples) {
        assert_near(Chip::playing(&[(0x23, value)]).hertz(200) / multiple, 440.0, 0.2);
    }
}

#[test]
fn total_level_counts_three_quarters_of_a_decibel() {
    assert_near(Chip::playing(&[(0x43, 32)]).decibels(), -24.0, 0.2);
}

#[test]
fn key_scale_level_takes_3_1_5_or_6_db_an_octave() {
    for (value, slope) in [(0x00, 0.0), (0x40, 3.0), (0x80, 1.5), (0xC0, 6.0)] {
        let [low, high] =
            [0x32, 0x36].map(|block| Chip::playing(&[(0x43, value), (0xB0, block)]).decibels());
        assert_near(low - high, slope, 0.15);
    }
}

#[test]
fn attack_takes_the_tables_time() {
    // Rate 10, from a register of 2 and a key offset of 2.
    assert_near(
        Chip::playing(&[(0x63, 0x20)]).milliseconds_until(|level| level > -0.05),
        942.0,
        30.0,
    );
}

/// The time for a decay at register rate 4 to fall by 48 dB, which is half of the table's.
fn decay(writes: &[(u16, u8)]) -> f64 {
    let mut chip = Chip::playing(&[(0x63, 0xF4), (0x83, 0xF0)]);
    chip.set(writes).milliseconds_until(|level| level < -48.0)
}

#[test]
fn key_scale_rate_speeds_the_decay_up() {
    // Rates 18 and 25. The OPL2's table has 3273 and 982 ms, and the chip is 7% slower than it.
    assert_near(decay(&[]) / decay(&[(0x23, 0x31)]), 3273.0 / 982.0, 0.1);
    assert_near(decay(&[]), 3273.0 / 2.0, 130.0);
}

#[test]
fn note_select_chooses_the_bit_that_splits_an_octave() {
    // The F-number has bit 9 and not bit 8, so the rate falls from 25 to 24.
    let slower = decay(&[(0x23, 0x31), (0x08, 0x40), KEY_ON]);
    assert_near(slower / decay(&[(0x23, 0x31)]), 1.25, 0.03);
}

#[test]
fn sustain_level_counts_3_db_and_holds_until_eg_type_is_cleared() {
    let mut chip = Chip::playing(&[(0x63, 0xFA), (0x83, 0x4A)]);
    chip.left(500);
    assert_near(chip.decibels(), -12.0, 0.2);
    chip.set(&[(0x23, 0x01)]).left(100);
    assert!(chip.decibels() < -70.0);
}

#[test]
fn a_rate_written_in_mid_note_counts_at_once() {
    let mut chip = Chip::playing(&[(0x83, 0x00)]);
    chip.left(10);
    chip.set(&[KEY_OFF]).left(500);
    assert_near(chip.decibels(), 0.0, 0.1);
    chip.set(&[(0x83, 0x0F)]).left(10);
    assert!(chip.0.is_at_rest());
}

#[test]
fn a_key_pressed_again_at_once_restarts_the_note() {
    let mut chip = Chip::playing(&[(0x63, 0xFA), (0x83, 0xFA)]);
    chip.left(200);
    assert_near(chip.set(&[KEY_OFF, KEY_ON]).decibels(), 0.0, 2.0);
}

#[test]
fn tremolo_is_1_or_4_8_db() {
    for (depth, decibels) in [(0x00, 1.0), (0x80, 4.8)] {
        let mut chip = Chip::playing(&[(0x23, 0xA1), (0xBD, depth)]);
        let (least, most) = range((0..54).map(|_| chip.decibels()));
        assert_near(most - least, decibels, 0.2);
    }
}

#[test]
fn vibrato_is_7_or_14_cents() {
    for (depth, cents) in [(0x00, 7.0), (0x40, 14.0)] {
        let mut chip = Chip::playing(&[(0x23, 0x61), (0xA0, 0x00), (0xB0, 0x3A), (0xBD, depth)]);
        let (least, most) = range((0..80).map(|_| chip.hertz(15)));
        assert_near(600.0 * (most / least).log(2.0), cents, 2.0);
    }
}

#[test]
fn the_eight_waveforms_have_their_shapes() {
    // In hundredths of the peak, at each odd eighth of a cycle of 1024 samples.
    let shapes = [
        [71, 71, -71, -71],
        [71, 71, 0, 0],
        [71, 71, 71, 71],
        [71, 0, 71, 0],
        [100, -100, 0, 0],
        [100, 100, 0, 0],
        [100, 100, -100, -100],
        [6, 0, 0, -6],
    ];
    for (waveform, shape) in (0..).zip(shapes) {
        let cycle = Chip::playing(&[NEW, (0xE3, waveform), (0xA0, 0), (0xB0, 0x26)]).left(21);
        for (at, expected) in [128, 384, 640, 896].into_iter().zip(shape) {
            assert_near(f64::from(cycle[at]) * 100.0 / PEAK, expected.into(), 1.0);
        }
    }
}

#[test]
fn until_new_there_are_four_waveforms_and_no_sides() {
    let writes = [(0xE3, 6), (0xC0, 0x10)];
    let opl2 = Chip::playing(&writes).stereo(10);
    assert_eq!(opl2, Chip::playing(&[(0xE3, 2)]).stereo(10));
    assert!(opl2.iter().any(|frame| frame[1] > 4000));
    let opl3 = Chip::playing(&[NEW, writes[0], writes[1]]).stereo(10);
    assert!(opl3[1..].iter().all(|frame| frame[0].abs() > 4000 && frame[1] == 0));
}

#[test]
fn connection_adds_the_first_operator_or_modulates_with_it() {
    let first = [(0x20, 0x21), (0x60, 0xF0)];
    assert_near(Chip::playing(&first).set(&[(0xC0, 1)]).decibels(), 6.0, 0.1);
    assert_near(Chip::playing(&first).decibels(), 0.0, 0.1);
    assert!(Chip::playing(&first).hertz(100) > 2000.0);
}

#[test]
fn feedback_turns_a_sine_into_noise() {
    let hertz = |feedback: u8| {
        Chip::playing(&[(0x20, 0x21), (0x60, 0xF0), (0x63, 0), (0xC0, feedback << 1 | 1)])
            .hertz(100)
    };
    assert_near(hertz(3), 440.0, 1.0);
    assert!(hertz(7) > 5000.0);
}

#[test]
fn each_four_operator_algorithm_lets_its_own_operators_be_heard() {
    for (first, second, heard) in [(0, 0, "...4"), (0, 1, ".2.4"), (1, 0, "1..4"), (1, 1, "1.34")] {
        let sounds = |(name, offset): (char, u16)| {
            let mut chip =
                Chip::playing(&[NEW, (0x104, 1), (0xC0, 0x30 | first), (0xC3, 0x30 | second)]);
            chip.set(&[
                (0x63, 0),
                (0x20 + offset, 0x21),
                (0x60 + offset, 0xF0),
                (0xA0, 0x44),
                KEY_ON,
            ]);
            if chip.decibels() > -1.0 { name } else { '.' }
        };
        assert_eq!(String::from_iter("1234".chars().zip([0, 3, 8, 11]).map(sounds)), heard);
    }
}

/// Rhythm mode, with only the operator at `offset` able to sound.
fn drum(offset: u16, key: u8) -> Chip {
    let mut chip = Chip(Ymf262::default());
    chip.set(&[(0x20 + offset, 0x21), (0x60 + offset, 0xF0), (0x80 + offset, 0x0F)]);
    (6..9).for_each(|channel| _ = chip.set(&[(0xA0 + channel, 0x44), (0xB0 + channel, 0x12)]));
    chip.set(&[(0xBD, 0x20 | key)]);
    chip
}

#[test]
fn bass_drum_and_tom_tom_are_tones_at_twice_a_voices_level() {
    for (offset, key) in [(0x13, 0x10), (0x12, 0x04)] {
        assert_near(drum(offset, key).decibels(), 6.0, 0.1);
        assert_near(drum(offset, key).hertz(100), 440.0, 1.0);
    }
}

#[test]
fn snare_cymbal_and_hi_hat_are_harsh_and_have_their_own_keys() {
    for (offset, key) in [(0x14, 0x08), (0x15, 0x02), (0x11, 0x01)] {
        let sound = drum(offset, key).left(100);
        assert!(sound.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 4000).count() > 300);
        assert!(drum(offset, key ^ 0x1F).decibels() < -70.0);
    }
}

#[test]
fn leaving_rhythm_mode_lets_the_drums_go() {
    let mut chip = drum(0x13, 0x10);
    chip.left(10);
    chip.set(&[(0xBD, 0x10)]).left(10);
    assert!(chip.decibels() < -70.0);
}

#[test]
fn a_channels_key_still_works_in_rhythm_mode() {
    let mut chip = drum(0x13, 0x00);
    assert_near(chip.set(&[(0xB6, 0x32)]).decibels(), 6.0, 0.1);
    chip.set(&[(0xB6, 0x12)]).left(10);
    assert!(chip.decibels() < -70.0);
}
