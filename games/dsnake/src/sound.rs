//! The tunes, and an effect for each event.

use vhw::Pc;
use vhw_music::{Audio, Card, Effect, Repeat, Song};

use crate::files::config::Config;
use crate::files::tunes::{Tune, Tunes};
use crate::rules::{Cell, Event, Kind, Power, Spell, WIDTH};

macro_rules! cues {
    ($($cue:ident)*) => {
        /// An effect. Its file has its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cue { $($cue,)* }

        impl Cue {
            pub const ALL: &[Cue] = &[$(Cue::$cue,)*];
        }
    };
}

cues! {
    Move Choose Refuse Start Record Crash Shrink
    Appear Vanish Wall Sprout Croak Chime
    Munch Mega Gulp Unwrap Candy Poison Spores Harmless Tailbite
    Stone Tick Crunch GenComes GenGoes GenEaten GenSafe
    Antidote Diet Multiply Dynamite Reverse Shield Gold Life
    Sober Exposed Expire Swish Boom Clang
}

impl Cue {
    pub fn file(self) -> String {
        format!("{self:?}.WAV").to_uppercase()
    }

    /// An event's effect, the place that it comes from, and its pitch in semitones.
    fn of(event: &Event) -> Option<(Cue, Option<Cell>, i32)> {
        const SCALE: [i32; 9] = [-5, -3, -1, 0, 2, 4, 5, 7, 9];
        let note = |number: u8| SCALE[usize::from(number - 1)];
        Some(match *event {
            Event::Appeared(cell, kind) | Event::Turned(cell, kind) => {
                let cue = match kind {
                    Kind::Food(_) | Kind::Candy => Cue::Appear,
                    Kind::Megafood(_) | Kind::Gift => Cue::Chime,
                    Kind::Stone(_) => Cue::Stone,
                    Kind::Frog { .. } => Cue::Croak,
                    Kind::RedMushroom | Kind::BlueMushroom => Cue::Sprout,
                    Kind::Generator => Cue::GenComes,
                    Kind::BlueWall | Kind::GreyWall | Kind::Rock => Cue::Wall,
                };
                (cue, Some(cell), 0)
            }
            Event::Vanished(cell, Kind::Generator) => (Cue::GenGoes, Some(cell), 0),
            Event::Vanished(cell, _) => (Cue::Vanish, Some(cell), 0),
            Event::Counted(cell, number) => (Cue::Tick, Some(cell), note(number)),
            Event::Ate { cell, kind: Kind::Food(number), .. } => {
                (Cue::Munch, Some(cell), note(number))
            }
            Event::Ate { cell, kind, is_immune, .. } => {
                let cue = match kind {
                    Kind::Megafood(_) => Cue::Mega,
                    Kind::Frog { .. } => Cue::Gulp,
                    Kind::Gift => Cue::Unwrap,
                    Kind::Candy => Cue::Candy,
                    Kind::Generator if is_immune => Cue::GenSafe,
                    Kind::Generator => Cue::GenEaten,
                    Kind::RedMushroom | Kind::BlueMushroom if is_immune => Cue::Harmless,
                    Kind::RedMushroom => Cue::Poison,
                    Kind::BlueMushroom => Cue::Spores,
                    _ => Cue::Crunch,
                };
                (cue, Some(cell), 0)
            }
            Event::Got(power) => match power {
                Power::Antidote => (Cue::Antidote, None, 0),
                Power::Candy => (Cue::Chime, None, 5),
                Power::Diet => (Cue::Diet, None, 0),
                Power::Doubler => (Cue::Multiply, None, 0),
                Power::Tripler => (Cue::Multiply, None, 5),
                Power::Dynamite => (Cue::Dynamite, None, 0),
                Power::Reverse => (Cue::Reverse, None, 0),
                Power::Shield => (Cue::Shield, None, 0),
                Power::Gold => (Cue::Gold, None, 0),
                Power::Life => (Cue::Life, None, 0),
            },
            Event::WoreOff(Spell::Poison) => (Cue::Sober, None, 0),
            Event::WoreOff(Spell::Antidote | Spell::Guard) => (Cue::Exposed, None, 0),
            Event::WoreOff(_) => (Cue::Expire, None, 0),
            Event::Tailbite { .. } => (Cue::Tailbite, None, 0),
            Event::Reversed => (Cue::Swish, None, 0),
            Event::Detonated => (Cue::Boom, None, 0),
            Event::Shielded => (Cue::Clang, None, 0),
            Event::Refused => (Cue::Refuse, None, 0),
            Event::Crashed => (Cue::Crash, None, 0),
            Event::Shrank(cell) => (Cue::Shrink, Some(cell), (cell.x + cell.y) % 5),
            Event::Restarted => (Cue::Start, None, 0),
            Event::Filled => (Cue::Record, None, 0),
            Event::Demolished(..) => return None,
        })
    }
}

pub struct Sound {
    pub audio: Audio,
    effects: Vec<Effect>,
    /// From the next to be played round to the present one.
    queue: Vec<Tune>,
    /// The title of the present one.
    title: String,
}

impl Sound {
    pub fn new(pc: &mut Pc, tunes: Tunes) -> Sound {
        let effects = Cue::ALL.iter().map(|cue| Effect::load_or_warn(pc, &cue.file())).collect();
        let audio = Audio::open(pc, Card::SoundBlaster);
        Sound { audio, effects, queue: tunes.0, title: String::new() }
    }

    pub fn configure(&mut self, pc: &mut Pc, config: &Config) {
        self.audio.set_music_volume(pc, config.music);
        self.audio.set_effect_volume(config.effects);
    }

    /// Goes on to the next tune. One that cannot be played is reported once and left out.
    pub fn next_tune(&mut self, pc: &mut Pc) {
        while !self.queue.is_empty() {
            let tune = self.queue.remove(0);
            let song = Song::load(pc, &tune.file);
            match song.and_then(|song| self.audio.play(pc, &song, Repeat::Once).map(|()| song)) {
                Ok(song) => {
                    self.title =
                        if song.title().is_empty() { &tune.file } else { song.title() }.into();
                    return self.queue.push(tune);
                }
                Err(error) => pc.warn(format_args!("{error}; playing without that tune")),
            }
        }
    }

    /// Starts the next tune if the last has ended.
    pub fn keep_playing(&mut self, pc: &mut Pc) {
        if !self.audio.is_playing(pc) {
            self.next_tune(pc);
        }
    }

    /// The present tune's title and composer.
    pub fn tune(&self) -> Option<(&str, &str)> {
        self.queue.last().map(|tune| (&*self.title, &*tune.composer))
    }

    pub fn cue(&self, pc: &mut Pc, cue: Cue) {
        self.audio.effect(pc, &self.effects[cue as usize]);
    }

    /// Sounds a frame's events, each effect once at most.
    pub fn events(&self, pc: &mut Pc, events: &[Event]) {
        let mut played = Vec::new();
        for (cue, cell, pitch) in events.iter().filter_map(Cue::of) {
            if !played.contains(&cue) {
                played.push(cue);
                let pan = cell.map_or(0, |cell| (cell.x - WIDTH / 2) * 4);
                self.audio.effect(pc, &self.effects[cue as usize].pan(pan).pitch(pitch));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_events_that_the_manual_names_each_have_a_sound_of_their_own() {
        let cell = Cell { x: 0, y: 0 };
        let generator =
            |is_immune| Event::Ate { cell, kind: Kind::Generator, points: 40, is_immune };
        let events = [
            Event::WoreOff(Spell::Poison),
            Event::WoreOff(Spell::Antidote),
            Event::Appeared(cell, Kind::Stone(1)),
            Event::Counted(cell, 2),
            Event::Appeared(cell, Kind::Generator),
            Event::Vanished(cell, Kind::Generator),
            generator(true),
            generator(false),
            Event::Got(Power::Reverse),
            Event::Refused,
        ];
        let sound = |event| {
            let name = Cue::of(event).unwrap().0.file();
            vhw_data::DSNAKE.iter().find(|file| file.0 == name).unwrap().1
        };
        let sounds: std::collections::BTreeSet<&[u8]> = events.iter().map(sound).collect();
        assert_eq!(sounds.len(), events.len());
    }
}
