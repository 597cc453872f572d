//! Numbered screenshot files.

use vhw::{Failure, Pc};

/// Saves a file under the first free name from `SHOT0001.extension` on, which it returns.
/// `extension` is in capitals.
pub fn save(pc: &mut Pc, extension: &str, file: &[u8]) -> Result<String, Failure> {
    let listed = pc.list_files("");
    for name in (1..=9999).map(|number| format!("SHOT{number:04}.{extension}")) {
        if listed.binary_search(&name).is_ok() {
            continue;
        }
        // Another running copy may have taken the name since the listing.
        let mut is_taken = false;
        pc.update_file(&name, |old| {
            is_taken = old.is_some();
            Ok::<_, Failure>(old.unwrap_or(file).to_vec())
        })?;
        if !is_taken {
            return Ok(name);
        }
    }
    Err(Failure::unusable("there are 9999 already"))
}
