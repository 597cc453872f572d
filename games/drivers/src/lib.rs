//! Video, keyboard, serial and score drivers that the vhw games share.
