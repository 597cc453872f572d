//! A window's pixels, and the way that they reach the screen.

#[cfg(target_os = "linux")]
use super::shared_image::SharedImage;

pub enum Canvas {
    /// minifb copies it. On X11 the copy then goes down the socket, which costs more than running
    /// the machine does.
    Copied(Vec<u32>),
    #[cfg(target_os = "linux")]
    Shared(Box<SharedImage>),
}

impl Canvas {
    /// A black one of the window's present size.
    pub fn new(window: &minifb::Window) -> Canvas {
        let (width, height) = window.get_size();
        #[cfg(target_os = "linux")]
        if let Ok(image) = SharedImage::new(window.get_window_handle().addr(), (width, height)) {
            return Canvas::Shared(Box::new(image));
        }
        Canvas::Copied(vec![0; width * height])
    }

    pub fn pixels(&mut self) -> &mut [u32] {
        match self {
            Canvas::Copied(pixels) => pixels,
            #[cfg(target_os = "linux")]
            Canvas::Shared(image) => image.pixels(),
        }
    }

    /// `size` is what the window's was when the canvas was made. A failure loses only this frame.
    pub fn present(&mut self, window: &mut minifb::Window, size: (usize, usize)) {
        match self {
            Canvas::Copied(pixels) if pixels.is_empty() => {}
            Canvas::Copied(pixels) => _ = window.update_with_buffer(pixels, size.0, size.1),
            #[cfg(target_os = "linux")]
            Canvas::Shared(image) => _ = image.present(),
        }
    }
}
