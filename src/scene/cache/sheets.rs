//! Loads sheets into the sprite frame cache.

use std::sync::Arc;

use batchlab_assets::{Sheet, Texture};
use batchlab_base::error::Result;

use crate::World;

/// What a sheet's frames are cut from.
pub enum SheetImage<'a> {
    /// The file that the sheet names, or else the PNG of its own name.
    Own,
    File(&'a str),
    Texture(Arc<Texture>),
}

pub fn load_sheet(world: &mut World, name: &str, image: SheetImage) -> Result {
    if matches!(image, SheetImage::Own) && world.cache.frames.has_sheet(name) {
        return Ok(());
    }
    let Some(path) = world.find_file(name)? else { return Ok(()) };
    let sheet = world.files.load(&path, Sheet::parse)?;
    let mut load = |file: &str| {
        let usual = world.cache.pixel_format;
        world.cache.pixel_format =
            sheet.pixel_format.filter(|_| world.engine.profile().sheets_choose_format).unwrap_or(usual);
        let texture = world.texture(file);
        world.cache.pixel_format = usual;
        texture
    };
    let texture = match (image, &sheet.image) {
        (SheetImage::Texture(texture), _) => Some(texture),
        (SheetImage::File(file), _) => load(file)?,
        (SheetImage::Own, Some(own)) => load(&beside(name, own))?,
        (SheetImage::Own, None) => load(&format!("{}.png", name.rsplit_once('.').map_or(name, |(stem, _)| stem)))?,
    };
    if let Some(texture) = texture {
        world.cache.frames.add_sheet(name, sheet, &texture, world.view.content_scale);
    }
    Ok(())
}

pub fn unload_sheet(world: &mut World, name: &str) -> Result {
    if let Some(path) = world.files.find(name)? {
        world.cache.frames.remove_sheet(name, &world.files.load(&path, Sheet::parse)?);
    }
    Ok(())
}

/// The name of a file that another names. It is searched for anew, so an earlier search path wins.
pub fn beside(file: &str, name: &str) -> String {
    file.trim_end_matches(|letter| !matches!(letter, '/' | '\\')).to_owned() + name
}
