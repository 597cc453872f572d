//! The General MIDI drums, on ordinary voices rather than the chip's five-drum rhythm mode.
//!
//! An operator at full level with the most feedback is white noise.

use super::patch::{Patch, add, fm, op};

/// The key of the first drum.
pub const FIRST_KEY: u8 = 35;

#[rustfmt::skip]
pub static DRUMS: [Patch; 47] = [
    fm("Deep kick", 2, op(1, 22, 0xFBFA), op(1, 0, 0xF7F8)).at(31).drop(22),
    fm("Kick", 3, op(1, 19, 0xFBFA), op(1, 0, 0xF7F8)).at(34).drop(24),
    fm("Side stick", 6, op(5, 10, 0xFCFB), op(2, 3, 0xFAFA)).at(62),
    add("Snare", 7, op(15, 0, 0xF7F7), op(1, 0, 0xF8F8)).at(54).drop(7),
    fm("Clap", 7, op(12, 2, 0xF007), op(2, 2, 0xC8F8)).at(62),
    add("Tight snare", 7, op(15, 0, 0xF8F8), op(1, 0, 0xF8F8)).at(57).drop(9),
    fm("Low floor tom", 4, op(1, 22, 0xFAF8), op(1, 1, 0xF6F7)).at(40).drop(7),
    fm("Closed hi-hat", 7, op(15, 0, 0xF00F), op(15, 11, 0xF9F9).wave(2)).at(84),
    fm("High floor tom", 4, op(1, 22, 0xFAF8), op(1, 1, 0xF6F7)).at(43).drop(7),
    fm("Pedal hi-hat", 7, op(15, 0, 0xF00F), op(15, 14, 0xB9F9).wave(2)).at(82),
    fm("Low tom", 4, op(1, 22, 0xFAF8), op(1, 1, 0xF6F7)).at(46).drop(7),
    fm("Open hi-hat", 7, op(15, 0, 0xF002), op(15, 12, 0xF6F6).wave(2)).at(84),
    fm("Low middle tom", 4, op(1, 22, 0xFAF8), op(1, 1, 0xF6F7)).at(49).drop(7),
    fm("High middle tom", 4, op(1, 22, 0xFAF8), op(1, 1, 0xF6F7)).at(52).drop(7),
    fm("Crash", 7, op(15, 0, 0xF001), op(13, 7, 0xF4F4)).at(80),
    fm("High tom", 4, op(1, 22, 0xFAF8), op(1, 1, 0xF6F7)).at(55).drop(7),
    fm("Ride", 6, op(15, 4, 0xF113), op(11, 15, 0xF5F5)).at(85),
    fm("China cymbal", 6, op(13, 2, 0xF002), op(7, 8, 0xF5F5)).at(76),
    fm("Ride bell", 3, op(11, 17, 0xF4F4), op(8, 11, 0xF5F5)).at(64),
    fm("Tambourine", 7, op(15, 4, 0xF004), op(12, 11, 0xD7F7).tremolo()).at(86),
    fm("Splash", 7, op(15, 0, 0xF002), op(14, 9, 0xF5F5)).at(86),
    fm("Cowbell", 2, op(3, 24, 0xF9A7), op(2, 4, 0xF8F8)).at(61),
    fm("Second crash", 7, op(14, 0, 0xF001), op(11, 7, 0xF4F4)).at(78),
    fm("Vibraslap", 7, op(9, 8, 0xF005).tremolo(), op(5, 10, 0xF6F6).tremolo()).at(66),
    fm("Second ride", 6, op(14, 4, 0xF113), op(9, 15, 0xF5F5)).at(83),
    fm("High bongo", 2, op(2, 27, 0xFBFA), op(1, 2, 0xF8F8)).at(69).drop(2),
    fm("Low bongo", 2, op(2, 27, 0xFBFA), op(1, 2, 0xF8F8)).at(64).drop(2),
    fm("Muted conga", 3, op(2, 24, 0xFBFA), op(1, 2, 0xF9F9)).at(62).drop(2),
    fm("High conga", 2, op(2, 27, 0xFBFA), op(1, 2, 0xF8F8)).at(60).drop(2),
    fm("Low conga", 2, op(2, 27, 0xFBFA), op(1, 2, 0xF8F8)).at(55).drop(2),
    fm("High timbale", 6, op(3, 18, 0xF9F8), op(1, 3, 0xF7F7)).at(66).drop(2),
    fm("Low timbale", 6, op(3, 18, 0xF9F8), op(1, 3, 0xF7F7)).at(60).drop(2),
    fm("High agogo", 0, op(7, 25, 0xF8F7), op(2, 6, 0xF7F7)).at(69),
    fm("Low agogo", 0, op(7, 25, 0xF8F7), op(2, 6, 0xF7F7)).at(64),
    fm("Cabasa", 7, op(15, 0, 0xF00F), op(15, 14, 0x99F9)).at(88),
    fm("Maracas", 7, op(15, 0, 0xF00F), op(15, 13, 0xBAFA)).at(90),
    fm("Short whistle", 0, op(0, 40, 0xF008), op(2, 10, 0xB8F8).vibrato()).at(86),
    fm("Long whistle", 0, op(0, 40, 0xF006), op(2, 10, 0xB6F6).vibrato()).at(84),
    fm("Short guiro", 7, op(0, 4, 0xF008), op(8, 12, 0xA9F9)).at(40),
    fm("Long guiro", 7, op(0, 4, 0xF007), op(8, 12, 0x87F7)).at(36),
    fm("Claves", 0, op(1, 40, 0xFCFA), op(2, 3, 0xF9F9)).at(86),
    fm("High woodblock", 0, op(5, 24, 0xFBFA), op(2, 3, 0xF9F9)).at(69),
    fm("Low woodblock", 0, op(5, 24, 0xFBFA), op(2, 3, 0xF9F9)).at(64),
    fm("Muted cuica", 1, op(1, 30, 0xA8F8), op(1, 6, 0x98F8)).at(74).drop(-7),
    fm("Open cuica", 1, op(1, 30, 0xA7F7), op(1, 6, 0x97F7)).at(62).drop(9),
    fm("Muted triangle", 0, op(7, 30, 0xF8F8), op(5, 14, 0xF8F8)).at(84),
    fm("Open triangle", 0, op(7, 30, 0xF3F3), op(5, 14, 0xF4F4)).at(84),
];
