//! Writes files whole or not at all, so that a full disk or Ctrl-C never leaves half of one.

use std::io::{self, Write};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::assets::Image;
use crate::error::{Error, Result};

/// Makes the file's folder if need be, and replaces what is there.
pub fn bytes(path: &Path, bytes: &[u8]) -> Result {
    replace(path, bytes).map_err(|error| Error::new(format!("cannot write {}: {error}", path.display())))
}

pub fn png(path: &Path, image: &Image) -> Result {
    let mut encoded = Vec::new();
    let pixels = image.pixels.as_flattened();
    PngEncoder::new(&mut encoded)
        .write_image(pixels, image.size.x, image.size.y, ExtendedColorType::Rgba8)
        .map_err(Error::new)?;
    bytes(path, &encoded)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe is written to, and a link is written through.
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file.persist(&path).map(drop)?)
}
