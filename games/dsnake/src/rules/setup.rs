//! What is chosen before a game.

/// The lives in a long game.
pub const LIVES: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    UltraBasic,
    Basic,
    Deluxe,
    Cash,
}

impl Mode {
    pub const ALL: [Mode; 4] = [Mode::UltraBasic, Mode::Basic, Mode::Deluxe, Mode::Cash];

    pub fn title(self) -> &'static str {
        ["UltraBasic", "Basic", "Deluxe", "Deluxe Cash"][self as usize]
    }

    /// Its name in files.
    pub fn word(self) -> &'static str {
        ["ultrabasic", "basic", "deluxe", "cash"][self as usize]
    }

    pub fn is_deluxe(self) -> bool {
        matches!(self, Mode::Deluxe | Mode::Cash)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Easy,
    Normal,
    Fast,
    TooFast,
}

impl Speed {
    pub const ALL: [Speed; 4] = [Speed::Easy, Speed::Normal, Speed::Fast, Speed::TooFast];

    pub fn title(self) -> &'static str {
        ["Easy", "Normal", "Fast", "Too fast"][self as usize]
    }

    /// Its name in files.
    pub fn word(self) -> &'static str {
        ["easy", "normal", "fast", "too-fast"][self as usize]
    }

    pub const fn steps_a_second(self) -> u32 {
        [6, 8, 11, 15][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub mode: Mode,
    pub speed: Speed,
    /// It counts only in the Deluxe modes.
    pub three_lives: bool,
}

impl Setup {
    pub fn lives(self) -> u32 {
        if self.three_lives && self.mode.is_deluxe() { LIVES } else { 1 }
    }
}
