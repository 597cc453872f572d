//! The one error of songs and effects.

use vhw::FileError;

/// Why a song or an effect cannot be played. It names the file and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn new(file: &str, cause: impl std::fmt::Display) -> Error {
        Error(format!("{file}: {cause}"))
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Error {
        Error(error.to_string())
    }
}
