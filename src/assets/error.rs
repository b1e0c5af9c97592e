use std::fmt::Display;

use batchlab_base::error::Error;

/// A file that is there but cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct AssetError {
    pub file: String,
    pub cause: String,
}

impl AssetError {
    pub fn new(file: impl Display, cause: impl Display) -> Self {
        Self { file: file.to_string(), cause: cause.to_string() }
    }
}

impl From<AssetError> for Error {
    fn from(error: AssetError) -> Self {
        Self::new(error)
    }
}
