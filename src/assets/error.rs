use std::fmt::Display;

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
