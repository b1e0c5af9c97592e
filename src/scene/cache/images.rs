//! From an image file to a texture.

use std::path::Path;
use std::sync::Arc;

use batchlab_assets::{AssetError, Conversion, Converted, Image, ImageError, MissingFile, Texture};
use batchlab_base::error::Result;

use crate::World;

/// `name` is the script's for `path`. `None`, and a line in the report, if the engine declines the file.
pub(super) fn read_texture(world: &mut World, name: &str, path: &Path) -> Result<Option<Arc<Texture>>> {
    let title = world.files.short_name(path);
    let (contents, cache) = (world.files.read(path)?, &world.cache);
    let conversion = Conversion { format: cache.pixel_format, pvr_is_premultiplied: cache.pvr_is_premultiplied };
    let converted = match &cache.shared_images {
        Some(shared) => shared.convert(path, &contents, conversion),
        None => conversion.apply(&contents),
    };
    let Converted { mut image, format, is_pkm } = match converted {
        Ok(converted) => converted,
        Err(ImageError::Invalid(cause)) => return Err(AssetError::new(title, cause).into()),
        Err(ImageError::Unsupported(cause)) => {
            world.log.note_missing(MissingFile { unreadable: Some(cause), ..world.files.missing(name) });
            return Ok(None);
        }
    };
    let mut without_alpha = None;
    // ETC1 has no alpha, so the engine takes it from a second file, if there is one.
    if is_pkm
        && world.engine.profile().reads_etc1_alpha
        && let Some(mask) = world.files.find(&format!("{name}@alpha"))?
    {
        let opaque = Image { premultiplied: true, ..Image::clone(&image) };
        let opaque = Texture::stored_as(format!("{title} without its alpha file"), opaque, format, None);
        without_alpha = Some(world.count_texture(opaque)?);
        let alpha = world.files.load(&mask, Image::decode)?;
        Arc::make_mut(&mut image)
            .take_alpha_from(&alpha)
            .map_err(|cause| AssetError::new(world.files.short_name(&mask), cause))?;
    }
    world.count_texture(Texture::stored_as(title, image, format, without_alpha)).map(Some)
}
