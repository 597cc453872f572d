//! Zips, within limits.

use std::io::{Cursor, Read, Write};

use vhw::text::quoted;
use vhw::{Failure, MAX_FILE_SIZE};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::Files;

/// The most bytes in a zip, and in all that it unpacks to.
pub const MAX_PACK_SIZE: u64 = 256 << 20;
const MAX_COUNT: usize = 10_000;

pub fn zip(files: &Files) -> Result<Vec<u8>, Failure> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        writer.start_file(name.replace('\\', "/"), SimpleFileOptions::default())?;
        writer.write_all(contents)?;
    }
    Ok(writer.finish()?.into_inner())
}

/// Its files, with `/` between the parts of their names.
pub fn unzip(zip: &[u8]) -> Result<Files, Failure> {
    let refuse = |cause: String| Err(Failure::unusable(cause));
    let mut archive = ZipArchive::new(Cursor::new(zip))
        .map_err(|error| Failure::unusable(format!("it is not a whole zip file ({error})")))?;
    if archive.len() > MAX_COUNT {
        return refuse(format!("it has {} files, and the limit is {MAX_COUNT}", archive.len()));
    }
    let (mut wanted, mut total) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let (name, size) = (entry.name()?.replace('\\', "/"), entry.size());
        let leaves =
            name.starts_with('/') || name.split('/').any(|it| it == ".." || it.ends_with(':'));
        total += size.min(MAX_PACK_SIZE);
        if leaves || entry.is_symlink() {
            return refuse(format!("{} would lead out of the game's folder", quoted(&name)));
        } else if size > MAX_FILE_SIZE {
            return refuse(format!(
                "{} is over the limit of {} MiB",
                quoted(&name),
                MAX_FILE_SIZE >> 20
            ));
        } else if total > MAX_PACK_SIZE {
            return refuse(format!("it unpacks to over the limit of {} MiB", MAX_PACK_SIZE >> 20));
        }
        wanted.extend((!name.ends_with('/')).then_some((index, name, size)));
    }
    let read = |(index, name, size): (usize, String, u64)| {
        let mut contents = Vec::new();
        let entry = archive.by_index(index).map_err(std::io::Error::other);
        // Only reading past the end tests the checksum.
        match entry.and_then(|entry| entry.take(size + 1).read_to_end(&mut contents)) {
            Ok(length) if length as u64 == size => Ok((name, contents)),
            Ok(_) => {
                Err(Failure::unusable(format!("{} is not the size that it claims", quoted(&name))))
            }
            Err(error) => Err(Failure::unusable(format!("{}: {error}", quoted(&name)))),
        }
    };
    wanted.into_iter().map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zip_of(names: &[&str], size: usize) -> Vec<u8> {
        zip(&names.iter().map(|&name| (name.into(), vec![7; size])).collect()).unwrap()
    }

    #[test]
    fn no_name_leaves_the_folder() {
        for name in ["../x", "a/../../x", r"..\x", "/etc/x", r"C:\x"] {
            let message = unzip(&zip_of(&["good", name], 1)).unwrap_err().message;
            assert!(message.contains("out of the game's folder"), "{name}: {message}");
        }
        assert_eq!(unzip(&zip_of(&[r"a\b..c"], 2)), Ok(vec![("a/b..c".into(), vec![7; 2])]));
    }

    #[test]
    fn sizes_and_counts_have_limits_and_a_false_size_is_noticed() {
        let claiming = |names: &[&str], size: u32| {
            let mut zip = zip_of(names, 1000);
            let headers = (0..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02"));
            for at in Vec::from_iter(headers) {
                zip[at + 24..][..4].copy_from_slice(&size.to_le_bytes());
            }
            unzip(&zip).unwrap_err().message
        };
        assert_eq!(claiming(&["a"], 33 << 20), "\"a\" is over the limit of 32 MiB");
        let nine = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
        assert_eq!(claiming(&nine, 30 << 20), "it unpacks to over the limit of 256 MiB");
        assert!(claiming(&["a"], 10).starts_with("\"a\""));
        let folders = (0..=MAX_COUNT).map(|number| (number.to_string(), Vec::new())).collect();
        assert!(unzip(&zip(&folders).unwrap()).unwrap_err().message.contains("limit is 10000"));
    }

    #[test]
    fn a_zip_that_is_cut_short_is_refused() {
        let whole = zip_of(&["a"], 100);
        assert!((0..whole.len() - 2).all(|length| unzip(&whole[..length]).is_err()));
    }
}
