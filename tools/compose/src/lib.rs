//! Builds S3M, GDM and MIDI files from songs written as text.
