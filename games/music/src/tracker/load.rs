//! From a file to a module that is ready to play.

use super::module::{Module, Pan};
use super::{flow, gdm, protracker, s3m, soundtracker};
use crate::reader::Parsed;

/// Reads a module, whose contents tell its format.
pub fn parse(file: &[u8]) -> Parsed<Module> {
    let mut module = if file.starts_with(gdm::MAGIC) {
        gdm::parse(file)?
    } else if s3m::recognises(file) {
        s3m::parse(file)?
    } else if protracker::recognises(file) {
        protracker::parse(file)?
    } else {
        soundtracker::parse(file)?
    };
    module.drop_empty_channels();
    let in_surround = |&channel: &usize| {
        let set = module
            .column(channel)
            .flat_map(|cell| [cell.pan, module.instrument(cell.instrument).and_then(|it| it.pan)]);
        set.flatten().chain([module.pans[channel]]).any(|pan| pan == Pan::Surround)
    };
    module.surrounded = (0..module.pans.len()).filter(in_surround).collect();
    (module.rows_played, module.length) = flow::measure(&module)?;
    Ok(module)
}
