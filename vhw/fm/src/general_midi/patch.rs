//! A two-operator FM instrument, and a short way to write one.

use crate::voices::{Operator, Timbre};

const SUSTAINED: u8 = 0x20;

/// A sine at a multiple of the note (0 is a half), `attenuation` steps of 0.75 dB down.
pub const fn op(multiple: u8, attenuation: u8, envelope: u16) -> Operator {
    Operator { character: SUSTAINED | multiple, level: attenuation, envelope, wave: 0 }
}

impl Operator {
    pub(super) const fn wave(self, wave: u8) -> Operator {
        Operator { wave, ..self }
    }

    pub(super) const fn vibrato(self) -> Operator {
        Operator { character: self.character | 0x40, ..self }
    }

    pub(super) const fn tremolo(self) -> Operator {
        Operator { character: self.character | 0x80, ..self }
    }

    /// Higher notes die sooner, as strings and bars do.
    pub(super) const fn struck(self) -> Operator {
        Operator { character: self.character | 0x10, ..self }
    }

    /// 1.5 dB less in each higher octave, which keeps a modulator from turning shrill.
    pub(super) const fn mellow(self) -> Operator {
        Operator { level: self.level | 0x80, ..self }
    }
}

pub struct Patch {
    pub name: &'static str,
    pub timbre: Timbre,
    /// Semitones added to the note. A drum always plays this note.
    pub transpose: i8,
    /// Whether a second voice, slightly sharp, joins in when voices are plentiful.
    pub doubled: bool,
    /// How far above its note it starts, in semitones, before falling to it.
    pub drop: i8,
}

/// The first operator modulates the second.
pub const fn fm(name: &'static str, feedback: u8, modulator: Operator, carrier: Operator) -> Patch {
    let timbre = Timbre { operators: [modulator, carrier], connection: feedback << 1 };
    Patch { name, timbre, transpose: 0, doubled: false, drop: 0 }
}

/// Both operators are heard.
pub const fn add(name: &'static str, feedback: u8, first: Operator, second: Operator) -> Patch {
    let mut patch = fm(name, feedback, first, second);
    patch.timbre.connection |= 1;
    patch
}

impl Patch {
    pub const fn at(self, transpose: i8) -> Patch {
        Patch { transpose, ..self }
    }

    pub const fn doubled(self) -> Patch {
        Patch { doubled: true, ..self }
    }

    pub const fn drop(self, drop: i8) -> Patch {
        Patch { drop, ..self }
    }
}
