//! The statements that define instruments, drums and effects.

use vhw::text::quoted;

use super::{harmony, number};
use crate::instrument::{Instrument, Layer, Wave};

/// Oscillators in one sound, counting each note and each borrowed layer.
const MOST_OSCILLATORS: usize = 256;

/// The latest sound of that name, so that a score can replace one from the stock.
pub fn find(all: &[Instrument], name: &str) -> Result<usize, String> {
    let found = all.iter().rposition(|instrument| instrument.name == name);
    found.ok_or_else(|| format!("there is no instrument {}", quoted(name)))
}

fn split(setting: &str) -> Result<(&str, &str), String> {
    setting
        .split_once('=')
        .ok_or_else(|| format!("{} is not of the form name=value", quoted(setting)))
}

fn set(slot: Option<(&mut f64, f64, f64)>, name: &str, value: &str) -> Result<(), String> {
    let (slot, low, high) =
        slot.ok_or_else(|| format!("there is no setting {} here", quoted(name)))?;
    *slot = number(name, value, low, high)?;
    Ok(())
}

pub fn begin(
    all: &mut Vec<Instrument>,
    kind: &str,
    name: &str,
    settings: &[String],
) -> Result<(), String> {
    let mut instrument = Instrument::new(name, kind == "effect");
    if kind != "instrument" {
        instrument.release = 0.0;
    }
    for setting in settings {
        match split(setting)? {
            ("letter", letter) if kind == "drum" => {
                instrument.letter = letter.parse().ok().filter(char::is_ascii_lowercase);
            }
            (name, value) => set(instrument.setting(name), name, value)?,
        }
    }
    if kind == "drum" && instrument.letter.is_none() {
        return Err("a drum needs a letter from a to z, as in letter=k".into());
    }
    all.push(instrument);
    Ok(())
}

fn oscillators(all: &[Instrument], instrument: &Instrument) -> usize {
    let each = |layer: &Layer| match layer.wave {
        Wave::Instrument(number) => 1 + oscillators(all, &all[number]),
        _ => 1,
    };
    instrument.layers.iter().map(|layer| each(layer) * layer.notes.len().max(1)).sum()
}

/// Adds a layer to the last sound.
pub fn layer(all: &mut [Instrument], wave: &str, settings: &[String]) -> Result<(), String> {
    let Some((instrument, earlier)) = all.split_last_mut() else { return Ok(()) };
    let mut layer = Layer::new(match wave {
        "sine" => Wave::Sine,
        "triangle" => Wave::Triangle,
        "saw" => Wave::Saw,
        "square" => Wave::Square,
        "noise" => Wave::Noise,
        "metal" => Wave::Metal,
        "pluck" => Wave::Pluck,
        name => Wave::Instrument(
            find(earlier, name)
                .map_err(|_| format!("{} is neither a wave nor an instrument", quoted(name)))?,
        ),
    });
    for setting in settings {
        match split(setting)? {
            ("notes", notes) => {
                let mut octave = 4;
                let key = |note| {
                    harmony::key(note, &mut octave)
                        .ok_or_else(|| format!("{} is not a note", quoted(note)))
                };
                layer.notes = notes.split(',').map(key).collect::<Result<_, _>>()?;
            }
            (name, value) => set(layer.setting(name), name, value)?,
        }
    }
    instrument.layers.push(layer);
    if oscillators(earlier, instrument) > MOST_OSCILLATORS {
        return Err(format!("a sound may have up to {MOST_OSCILLATORS} oscillators"));
    }
    Ok(())
}
