//! The hashes that traces keep. `docs/traces.md` defines them.

use twox_hash::XxHash3_64;
use vhw::Files;
use vhw::host::Raster;

pub fn bytes(bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot(bytes)
}

/// Of each file's name and contents, whatever their order.
pub fn files(files: Files) -> u64 {
    let hashes = |&(name, contents): &(&str, &[u8])| [bytes(name.as_bytes()), bytes(contents)];
    let mut pairs: Vec<[u64; 2]> = files.iter().map(hashes).collect();
    pairs.sort_unstable();
    numbers(pairs.as_flattened())
}

/// The hash of numbers in little-endian order.
fn numbers<T: bytemuck::Pod>(numbers: &[T]) -> u64 {
    let native: &[u8] = bytemuck::cast_slice(numbers);
    if cfg!(target_endian = "little") {
        return bytes(native);
    }
    let swapped = native.chunks(size_of::<T>()).flat_map(|number| number.iter().rev().copied());
    bytes(&swapped.collect::<Vec<u8>>())
}

pub fn sound(samples: &[[i16; 2]]) -> u64 {
    numbers(samples.as_flattened())
}

/// The hash of a black picture.
pub fn black((width, height): (usize, usize)) -> u64 {
    numbers(&vec![numbers(&vec![0u32; width]); height])
}

/// Hashes successive frames, redoing only the rows that changed.
#[derive(Default)]
pub struct PictureHasher {
    rows: Vec<u64>,
}

impl PictureHasher {
    pub fn next(&mut self, raster: &Raster) -> u64 {
        let resized = self.rows.len() != raster.height;
        self.rows.resize(raster.height, 0);
        for (y, row) in raster.pixels.chunks(raster.width.max(1)).enumerate() {
            if resized || raster.changed[y] {
                self.rows[y] = numbers(row);
            }
        }
        numbers(&self.rows)
    }

    /// To be called when a frame has been drawn but not hashed.
    pub fn forget(&mut self) {
        self.rows.clear();
    }
}
