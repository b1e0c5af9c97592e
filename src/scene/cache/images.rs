//! From an image file to a texture.

use std::path::Path;
use std::sync::Arc;

use batchlab_assets::{AssetError, Decoded, Image, ImageError, MissingFile, Texture};
use batchlab_base::error::Result;

use crate::World;

/// `name` is the script's for `path`. `None`, and a line in the report, if the engine declines the file.
pub(super) fn read_texture(world: &mut World, name: &str, path: &Path) -> Result<Option<Arc<Texture>>> {
    let title = world.files.short_name(path);
    let mut decoded = match Decoded::from_file(&world.files.read(path)?, world.cache.pvr_is_premultiplied) {
        Ok(decoded) => decoded,
        Err(ImageError::Invalid(cause)) => return Err(AssetError::new(title, cause).into()),
        Err(ImageError::Unsupported(cause)) => {
            world.log.note_missing(MissingFile { unreadable: Some(cause), ..world.files.missing(name) });
            return Ok(None);
        }
    };
    decoded.convert(world.cache.pixel_format);
    let (mut image, format, mut without_alpha) = (decoded.image, decoded.format, None);
    // ETC1 has no alpha, so the engine takes it from a second file, if there is one.
    if decoded.is_pkm
        && world.engine.profile().reads_etc1_alpha
        && let Some(mask) = world.files.find(&format!("{name}@alpha"))?
    {
        let opaque = Image { premultiplied: true, ..image.clone() };
        let opaque = Texture::stored_as(format!("{title} without its alpha file"), opaque, format, None);
        without_alpha = Some(world.count_texture(opaque)?);
        let alpha = world.files.load(&mask, Image::decode)?;
        image.take_alpha_from(&alpha).map_err(|cause| AssetError::new(world.files.short_name(&mask), cause))?;
    }
    world.count_texture(Texture::stored_as(title, image, format, without_alpha)).map(Some)
}
