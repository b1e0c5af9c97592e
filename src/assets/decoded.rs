//! What comes of decoding an image file.

use crate::{Image, PixelFormat};

/// An image, and how its file held it.
#[derive(Clone)]
pub struct Decoded {
    pub image: Image,
    pub format: PixelFormat,
    /// The engine does not convert such an image to another format.
    pub has_mipmaps: bool,
    /// The engine looks for a second file with such an image's alpha.
    pub is_pkm: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    /// A valid file in a format that the engine does not load. The engine carries on without it.
    #[error("{0}")]
    Unsupported(String),
    #[error("{0}")]
    Invalid(String),
}

impl From<String> for ImageError {
    fn from(cause: String) -> Self {
        Self::Invalid(cause)
    }
}

impl From<&str> for ImageError {
    fn from(cause: &str) -> Self {
        Self::Invalid(cause.into())
    }
}

impl Decoded {
    pub(crate) fn new(image: Image, format: PixelFormat) -> Self {
        Self { image, format, has_mipmaps: false, is_pkm: false }
    }

    /// Converts it as the engine does when it makes a texture.
    pub fn convert(&mut self, wanted: PixelFormat) {
        if !self.has_mipmaps {
            self.format = self.format.convert(&mut self.image, wanted);
        }
    }
}
