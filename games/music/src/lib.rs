//! Tracker and MIDI players that drive the sound cards of the virtual PC.
