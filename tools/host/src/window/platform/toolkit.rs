//! minifb's part, which is the same everywhere.

use crate::window::event::Size;
use anyhow::{Context, Result};
use minifb::{ScaleMode, WindowOptions};

pub const NO_DISPLAY: &str =
    "cannot open a window: there is no display (--headless runs without one)";

pub fn create(title: &str, (width, height): Size) -> Result<minifb::Window> {
    let options =
        WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
    let mut window = minifb::Window::new(title, width, height, options).ok().context(NO_DISPLAY)?;
    // Its limiter is a plain sleep; the machine's clock does the pacing.
    window.set_target_fps(0);
    // This waits until the system has the window.
    window.update();
    Ok(window)
}
