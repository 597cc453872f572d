//! Video, keyboard, serial and score drivers that the vhw games share.
//!
//! [`picture`], [`text`], [`menu`] and [`scores`] know no video mode. Every function that draws is
//! `#[track_caller]` and makes no bus access inside a closure, so that `vhw trace why` names the
//! line of the game rather than one of these.

pub mod bitmap;
pub mod bsave;
pub mod check;
pub mod dac;
pub mod ega;
pub mod joystick;
pub mod keyboard;
pub mod menu;
pub mod mode13;
pub mod modex;
pub mod mouse;
mod pages;
pub mod pcx;
pub mod picture;
pub mod retrace;
pub mod scores;
pub mod serial;
pub mod snapshot;
pub mod speaker;
pub mod text;
pub mod timer;
pub mod vesa;
