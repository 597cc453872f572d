//! The S key's files.

use vhw::{Failure, Pc};
use vhw_drivers::bitmap::Bitmap;

/// Saves a picture under the first name that is free, which it returns.
pub fn save(pc: &mut Pc, picture: &Bitmap) -> Result<String, Failure> {
    let listed = pc.list_files("");
    for name in (1..=9999).map(|number| format!("SHOT{number:04}.BMP")) {
        if listed.binary_search(&name).is_ok() {
            continue;
        }
        // Another running copy may have taken the name since the listing.
        let mut is_taken = false;
        pc.update_file(&name, |old| {
            is_taken = old.is_some();
            Ok::<_, Failure>(old.map_or_else(|| picture.to_bmp(), <[u8]>::to_vec))
        })?;
        if !is_taken {
            return Ok(name);
        }
    }
    Err(Failure::unusable("there are 9999 already"))
}
