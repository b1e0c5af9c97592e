//! Images that several runs share. Decoding them is most of what it takes to start a game.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Decoded, Image, ImageError, PixelFormat};

/// Past this, images are decoded and not kept.
const MOST_BYTES: usize = 512 << 20;

/// What a game has chosen for the images that it loads next.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Conversion {
    pub format: PixelFormat,
    pub pvr_is_premultiplied: bool,
    pub png_is_premultiplied: bool,
}

/// An image as a texture holds it.
#[derive(Clone)]
pub struct Converted {
    pub image: Arc<Image>,
    pub format: PixelFormat,
    pub is_pkm: bool,
}

impl Conversion {
    pub fn apply(self, contents: &[u8]) -> Result<Converted, ImageError> {
        let mut decoded = Decoded::from_file_as(contents, self)?;
        decoded.convert(self.format);
        Ok(Converted { image: decoded.image.into(), format: decoded.format, is_pkm: decoded.is_pkm })
    }
}

#[derive(Default)]
pub struct SharedImages(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    files: HashMap<(PathBuf, Conversion), Arc<File>>,
    bytes: usize,
}

struct File {
    /// Another run may have other contents at the same path.
    contents: Vec<u8>,
    converted: Converted,
}

impl SharedImages {
    /// As [`Conversion::apply`].
    pub fn convert(&self, path: &Path, contents: &[u8], conversion: Conversion) -> Result<Converted, ImageError> {
        let (key, lock) = ((path.into(), conversion), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
        let known = lock().files.get(&key).cloned();
        if let Some(file) = known.filter(|file| file.contents == contents) {
            return Ok(file.converted.clone());
        }
        let converted = conversion.apply(contents)?;
        let (mut kept, bytes) = (lock(), contents.len() + size_of_val(&converted.image.pixels[..]));
        if let Some(old) = kept.files.remove(&key) {
            kept.bytes -= old.contents.len() + size_of_val(&old.converted.image.pixels[..]);
        }
        if kept.bytes + bytes <= MOST_BYTES {
            kept.bytes += bytes;
            kept.files.insert(key, Arc::new(File { contents: contents.into(), converted: converted.clone() }));
        }
        Ok(converted)
    }
}

impl fmt::Debug for SharedImages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedImages").finish_non_exhaustive()
    }
}
