//! The window, sound, cable, traces and command line for programs on the virtual PC.
