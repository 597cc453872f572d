//! The size of the desktop, which minifb does not give.
#![allow(unsafe_code)]

/// The first monitor's size in the units in which windows are measured.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn size() -> Option<(usize, usize)> {
    use x11rb::connection::Connection;
    use x11rb::protocol::xinerama::ConnectionExt;
    use x11rb::rust_connection::RustConnection;
    /// It stays open. An X server resets when its last client leaves, and a bare one would then
    /// refuse the window that comes next.
    static SERVER: std::sync::OnceLock<Option<(RustConnection, usize)>> =
        std::sync::OnceLock::new();

    let (server, number) = SERVER.get_or_init(|| RustConnection::connect(None).ok()).as_ref()?;
    let screen = server.setup().roots.get(*number)?;
    let monitors = server.xinerama_query_screens().ok().and_then(|cookie| cookie.reply().ok());
    let first =
        monitors.and_then(|reply| reply.screen_info.first().map(|it| (it.width, it.height)));
    let (width, height) = first.unwrap_or((screen.width_in_pixels, screen.height_in_pixels));
    Some((width.into(), height.into()))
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
