//! Tunes and effects on the PC speaker, played from the timer's interrupt.
//!
//! ```
//! use vhw_drivers::speaker::Tune;
//!
//! let fanfare = Tune::notes(8, "g4 c5 e5 - c5+e5+g5:4").unwrap();
//! let fall = Tune::sweep(900, 100, 30);
//! assert_eq!(fanfare.then(fall).ticks(), 94);
//! ```

use std::rc::Rc;

use vhw::{Handler, Hook, Pc};

const CHANNEL_2: u16 = 0x42;
const CONTROL: u16 = 0x43;
/// Channel 2, low byte then high, as a square wave (mode 3).
const SQUARE_WAVE: u8 = 0xB6;
const PORT_B: u16 = 0x61;
const GATE_AND_DATA: u8 = 0x03;
const CLOCK_HERTZ: u32 = 1_193_182;
/// The counts that give C1 to B1. Each octave up halves them.
const LOWEST_OCTAVE: [u32; 12] =
    [36485, 34437, 32505, 30680, 28958, 27333, 25799, 24351, 22984, 21694, 20477, 19327];
const SILENCE: u16 = 0;

/// A pitch, or silence, for each tick of the timer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tune(Rc<[u16]>);

fn count_of(note: &str) -> Option<u16> {
    let (name, octave) = note.split_at_checked(note.len().checked_sub(1)?)?;
    let names = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
    let count = LOWEST_OCTAVE[names.iter().position(|&known| known == name)?];
    let halvings = octave.parse::<u32>().ok()?.checked_sub(1)?;
    Some((((count * 2) >> halvings).div_ceil(2)) as u16)
}

impl Tune {
    /// Reads notes such as `f#4`, rests (`-`) and chords (`c4+e4+g4`), which are played as fast
    /// arpeggios. Each lasts one `beat` of ticks, or as many as follow a colon, and ends with a tick
    /// of silence. Bar lines (`|`) are skipped. The error is the word that is none of these.
    pub fn notes(beat: u8, text: &str) -> Result<Tune, &str> {
        let mut counts = Vec::new();
        for word in text.split_whitespace().filter(|&word| word != "|") {
            let (chord, beats) = word.split_once(':').unwrap_or((word, "1"));
            let ticks = usize::from(beats.parse::<u8>().or(Err(word))?) * usize::from(beat);
            let pitch = |note| if note == "-" { Some(SILENCE) } else { count_of(note) };
            let chord: Vec<u16> = chord.split('+').map(pitch).collect::<Option<_>>().ok_or(word)?;
            let at =
                |tick| if tick == ticks { SILENCE } else { chord[(tick - 1) / 3 % chord.len()] };
            counts.extend((1..=ticks).map(at));
        }
        Ok(Tune(counts.into()))
    }

    /// A pitch in hertz for each tick. One under 19 Hz, the timer's lowest, is silence.
    pub fn pitches(hertz: impl IntoIterator<Item = u32>) -> Tune {
        let count = |hertz| CLOCK_HERTZ.checked_div(hertz).and_then(|count| count.try_into().ok());
        Tune(hertz.into_iter().map(|hertz| count(hertz).unwrap_or(SILENCE)).collect())
    }

    /// A slide from one pitch to another, in hertz.
    pub fn sweep(from: u16, to: u16, ticks: u16) -> Tune {
        let [from, to, ticks] = [from, to, ticks].map(u32::from);
        Tune::pitches((0..ticks).map(|tick| (from * (ticks - tick) + to * tick) / ticks))
    }

    /// This, and `next` after it.
    pub fn then(self, next: Tune) -> Tune {
        Tune([self.0, next.0].concat().into())
    }

    /// Two voices on one: each note of `bass` takes its first `pluck` ticks from this melody.
    pub fn over(self, bass: &Tune, pluck: usize) -> Tune {
        let mut age = 0;
        let mix = |(&high, &low): (&u16, &u16)| {
            age = if low == SILENCE { 0 } else { age + 1 };
            if (1..=pluck).contains(&age) { low } else { high }
        };
        let bass = bass.0.iter().chain(std::iter::repeat(&SILENCE));
        Tune(self.0.iter().zip(bass).map(mix).collect())
    }

    /// Its length.
    pub fn ticks(&self) -> usize {
        self.0.len()
    }
}

#[derive(Default)]
struct Voice {
    tune: Tune,
    tick: usize,
}

impl Voice {
    fn next(&mut self) -> Option<u16> {
        self.tick += 1;
        self.tune.0.get(self.tick - 1).copied()
    }
}

#[derive(Default)]
struct Sequencer {
    music: Voice,
    effect: Voice,
    priority: u8,
    muted: bool,
    sounding: u16,
}

impl Sequencer {
    fn sound(&mut self, pc: &mut Pc, count: u16) {
        let before = std::mem::replace(&mut self.sounding, count);
        if count == before {
            return;
        }
        // A count without a control word waits for the end of the half cycle, so a slide is clean.
        if before == SILENCE {
            pc.outb(CONTROL, SQUARE_WAVE);
        }
        if count != SILENCE {
            count.to_le_bytes().into_iter().for_each(|byte| pc.outb(CHANNEL_2, byte));
        }
        if before == SILENCE || count == SILENCE {
            let others = pc.inb(PORT_B) & !GATE_AND_DATA;
            pc.outb(PORT_B, if count == SILENCE { others } else { others | GATE_AND_DATA });
        }
    }
}

impl Handler for Sequencer {
    fn interrupt(&mut self, pc: &mut Pc) {
        let count = self.effect.next().or(self.music.next()).filter(|_| !self.muted);
        self.sound(pc, count.unwrap_or(SILENCE));
        pc.chain();
    }
}

/// The speaker. An effect hides the music, which keeps its time underneath.
pub struct Speaker(Hook<Sequencer>);

impl Speaker {
    /// Hooks IRQ 0, at whatever rate it has. Start any [`Timer`](crate::timer::Timer) first.
    pub fn install(pc: &mut Pc) -> Speaker {
        Speaker(pc.hook(0, Sequencer::default()))
    }

    /// Plays a tune once, in place of the last. An empty one stops the music.
    pub fn music(&self, pc: &mut Pc, tune: &Tune) {
        pc.with(&self.0, |sequencer, _| sequencer.music = Voice { tune: tune.clone(), tick: 0 });
    }

    /// Plays an effect, unless one of a higher priority is playing.
    pub fn effect(&self, pc: &mut Pc, tune: &Tune, priority: u8) {
        pc.with(&self.0, |sequencer, _| {
            if priority >= sequencer.priority
                || sequencer.effect.tick >= sequencer.effect.tune.ticks()
            {
                (sequencer.effect, sequencer.priority) =
                    (Voice { tune: tune.clone(), tick: 0 }, priority);
            }
        });
    }

    /// Turns the sound off, or on again. Tunes run on unheard.
    pub fn toggle(&self, pc: &mut Pc) {
        pc.with(&self.0, |sequencer, _| sequencer.muted ^= true);
    }

    /// Silences the speaker and unhooks the interrupt.
    pub fn remove(self, pc: &mut Pc) {
        pc.unhook(self.0).sound(pc, SILENCE);
    }
}

#[cfg(test)]
mod tests {
    use vhw::host::Rig;
    use vhw::{Adapter, Bus, SECOND, Spec};

    use super::*;
    use crate::timer::Timer;

    /// The cycles heard in the next second.
    fn hertz(pc: &mut Rig) -> usize {
        pc.delay(SECOND / 4);
        pc.take_sound();
        pc.delay(SECOND);
        let sound = pc.take_sound();
        let loud: Vec<bool> = sound.iter().filter(|s| s[0].abs() > 500).map(|s| s[0] > 0).collect();
        loud.windows(2).filter(|pair| !pair[0] && pair[1]).count() * 44_100 / sound.len()
    }

    #[test]
    fn an_effect_hides_the_music_and_yields_only_to_its_betters() {
        let mut pc = Rig::new(Spec::new(Adapter::Ega, Bus::Isa));
        let _timer = Timer::start(&mut pc, 100);
        let speaker = Speaker::install(&mut pc);
        speaker.music(&mut pc, &Tune::notes(100, "a4:9").unwrap());
        assert!(hertz(&mut pc).abs_diff(440) <= 2);
        speaker.effect(&mut pc, &Tune::sweep(1000, 1000, 130), 2);
        speaker.effect(&mut pc, &Tune::sweep(200, 200, 130), 1);
        assert!(hertz(&mut pc).abs_diff(1000) <= 2);
        assert!(hertz(&mut pc).abs_diff(440) <= 2);
        speaker.toggle(&mut pc);
        assert_eq!(hertz(&mut pc), 0);
    }

    #[test]
    fn a_word_that_is_no_note_is_named() {
        for word in ["h4", "c0", "c", "é", "c4:x", "c4+", ":2"] {
            assert_eq!(Tune::notes(4, &format!("c4 | {word}")), Err(word));
        }
    }
}
