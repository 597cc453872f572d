//! Handing pictures and sound to the page.

use crate::page::Request;
use std::collections::BTreeMap;
use vhw_runner::image::Image;
use vhw_runner::machine::Output;

#[derive(Default)]
pub struct Screen {
    /// For each machine whose last frame the page has, the size of that.
    sizes: BTreeMap<usize, (usize, usize)>,
    rgba: Vec<u32>,
}

impl Screen {
    /// Sends the band of rows that has changed, and the first machine's sound.
    pub fn show(&mut self, machine: usize, output: &Output) {
        let raster = &output.raster;
        let size = (raster.width, raster.height);
        let is_new = self.sizes.insert(machine, size) != Some(size);
        let mut rows = (0..raster.height).filter(|&row| is_new || raster.changed[row]);
        if let Some(top) = rows.next() {
            let end = rows.next_back().unwrap_or(top) + 1;
            self.send(machine, size, top, &raster.pixels[top * size.0..end * size.0]);
        }
        if machine == 0 && !output.sound.is_empty() {
            Request::Sound.send_with(bytemuck::cast_slice(&output.sound));
        }
    }

    pub fn show_still(&mut self, machine: usize, picture: &Image) {
        self.sizes.remove(&machine);
        self.send(machine, picture.size(), 0, &picture.pixels);
    }

    fn send(
        &mut self,
        machine: usize,
        (width, height): (usize, usize),
        top: usize,
        pixels: &[u32],
    ) {
        self.rgba.clear();
        self.rgba
            .extend(pixels.iter().map(|&rgb| 0xFF00_0000 | rgb << 16 | rgb & 0xFF00 | rgb >> 16));
        Request::Picture { machine, width, height, top }
            .send_with(bytemuck::cast_slice(&self.rgba));
    }
}
