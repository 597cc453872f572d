//! A window's pixels, and where a picture goes among them.

use super::layout::Layout;
use super::platform::Canvas;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use vhw::host::Raster;

pub(super) struct Sheet {
    pub layout: Layout,
    pub canvas: Canvas,
}

impl Sheet {
    /// Draws rows of the picture, each with its number, and shows them if there are any.
    pub fn draw<'a>(&mut self, rows: impl Iterator<Item = (usize, &'a [u32])>) {
        let mut rows = rows.peekable();
        if rows.peek().is_some() {
            let pixels = self.canvas.pixels();
            rows.for_each(|(y, row)| self.layout.draw_row(y, row, pixels));
            self.canvas.present();
        }
    }
}

/// Clones share it, so that the machine's thread can draw straight from the video card.
#[derive(Clone)]
pub struct Surface(Arc<Mutex<Sheet>>);

impl Surface {
    pub(super) fn new(sheet: Sheet) -> Surface {
        Surface(Arc::new(Mutex::new(sheet)))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Sheet> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Draws the frame that follows the one on show. Returns false if it has another size.
    pub fn follow(&self, raster: &Raster) -> bool {
        let mut sheet = self.lock();
        let fits = sheet.layout.picture == (raster.width, raster.height);
        let rows = raster.pixels.chunks(raster.width.max(1)).enumerate();
        sheet.draw(rows.filter(|&(y, _)| fits && raster.changed[y]));
        fits
    }

    /// Whether the window has news for the main thread.
    pub fn has_events(&self) -> bool {
        self.lock().canvas.has_events()
    }
}
