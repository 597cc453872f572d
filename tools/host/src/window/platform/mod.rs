//! minifb makes the window. What it cannot tell or do is asked of the platform, in a file each.
//!
//! Each has a `Native` window, and a `Canvas` of its pixels that any thread may draw on.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11/mod.rs")]
mod native;
mod toolkit;

pub use native::{Canvas, Native, prepare};
