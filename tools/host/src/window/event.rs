//! What every platform tells of a window.

use vhw_runner::controls::Stroke;

pub type Size = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Key(Stroke),
    /// The mouse's place in the window, which may be outside it during a drag.
    Pointer(i32, i32),
    /// The left, right or middle button, as bit 0, 1 or 2, and whether it goes down.
    Button(u8, bool),
    Focus(bool),
    Minimised(bool),
    Resized(Size),
    /// Its pixels must be sent again.
    #[cfg_attr(target_os = "macos", expect(dead_code, reason = "the system keeps its pixels"))]
    Exposed,
    Closed,
}
