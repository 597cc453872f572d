//! The size of the desktop, which minifb does not give.
#![allow(unsafe_code)]

/// The first monitor's size in the units in which windows are measured.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn size() -> Option<(usize, usize)> {
    use std::sync::atomic::{AtomicBool, Ordering};
    /// The first connection stays open. An X server resets when its last client leaves, and a bare
    /// one would then refuse the window that comes next.
    static ONE_IS_HELD: AtomicBool = AtomicBool::new(false);

    let (xlib, heads) = (x11_dl::xlib::Xlib::open().ok()?, x11_dl::xinerama::Xlib::open().ok());
    // SAFETY: the display is checked, used on this thread alone, and never after closing. Xinerama's
    // list is read only if it has an entry, and is freed as its manual says.
    unsafe {
        let display = (xlib.XOpenDisplay)(std::ptr::null());
        if display.is_null() {
            return None;
        }
        let screen = (xlib.XDefaultScreen)(display);
        let mut size =
            ((xlib.XDisplayWidth)(display, screen), (xlib.XDisplayHeight)(display, screen));
        if let Some(heads) = &heads {
            let mut count = 0;
            let list = (heads.XineramaQueryScreens)(display, &mut count);
            if !list.is_null() {
                if count > 0 {
                    size = ((*list).width.into(), (*list).height.into());
                }
                (xlib.XFree)(list.cast());
            }
        }
        if ONE_IS_HELD.swap(true, Ordering::Relaxed) {
            (xlib.XCloseDisplay)(display);
        }
        Some((size.0.try_into().ok()?, size.1.try_into().ok()?))
    }
}

#[cfg(windows)]
pub fn size() -> Option<(usize, usize)> {
    // SAFETY: this is the function's declared type, and it accepts any index.
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn GetSystemMetrics(index: i32) -> i32;
    }
    let [width, height] = [0, 1].map(|index| usize::try_from(GetSystemMetrics(index)).ok());
    width.zip(height).filter(|&(width, _)| width > 0)
}

#[cfg(target_os = "macos")]
pub fn size() -> Option<(usize, usize)> {
    // SAFETY: these are the functions' declared types, and they accept any display.
    #[link(name = "CoreGraphics", kind = "framework")]
    unsafe extern "C" {
        safe fn CGMainDisplayID() -> u32;
        safe fn CGDisplayPixelsWide(display: u32) -> usize;
        safe fn CGDisplayPixelsHigh(display: u32) -> usize;
    }
    let display = CGMainDisplayID();
    Some((CGDisplayPixelsWide(display), CGDisplayPixelsHigh(display))).filter(|size| size.0 > 0)
}
