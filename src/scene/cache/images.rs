//! From a name in a script to a texture or a frame.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::{AssetError, Converted, Decoded, Image, ImageError, MissingFile, Texture};
use batchlab_base::error::{Error, Result};

use crate::{SpriteFrame, World};

impl World {
    /// Finds a file that the scene needs, and lists it in the report if it is missing.
    pub fn find_file(&mut self, name: &str) -> Result<Option<PathBuf>> {
        let path = self.files.find(name)?;
        if path.is_none() {
            self.log.note_missing(self.files.missing(name));
        }
        Ok(path)
    }

    pub fn texture(&mut self, name: &str) -> Result<Option<Arc<Texture>>> {
        Ok(self.image(name)?.map(|frame| frame.texture.clone()))
    }

    /// A frame that shows the whole of an image file.
    pub fn image(&mut self, name: &str) -> Result<Option<Rc<SpriteFrame>>> {
        if let Some(frame) = self.cache.images.get(name) {
            return Ok(Some(frame.clone()));
        }
        let Some(path) = self.find_file(name)? else { return Ok(None) };
        let Some(texture) = self.load_texture(name, &path)? else { return Ok(None) };
        let frame = SpriteFrame::whole(texture, self.view.content_scale);
        self.cache.images.insert(name.into(), frame.clone());
        Ok(Some(frame))
    }

    /// The pixels of an image file and its path, with no texture made of them.
    pub fn decode_image(&mut self, name: &str) -> Result<Option<(Decoded, PathBuf)>> {
        let Some(path) = self.find_file(name)? else { return Ok(None) };
        let decoded = Decoded::from_file_as(&self.files.read(&path)?, self.cache.conversion());
        Ok(unless_declined(self, name, &path, decoded)?.map(|decoded| (decoded, path)))
    }

    /// A frame that a loaded sheet must have.
    pub fn sprite_frame(&self, name: &str) -> Result<Rc<SpriteFrame>> {
        self.cache.frames.get(name).ok_or_else(|| {
            let error = Error::engine_asserts(format!("no loaded sheet has a frame named \"{name}\""));
            let distance =
                |known: &&String| (strsim::levenshtein(&known.to_lowercase(), &name.to_lowercase()), (*known).clone());
            match self
                .cache
                .frames
                .iter()
                .map(|(name, _)| name)
                .min_by_key(distance)
                .filter(|nearest| distance(nearest).0 <= 4)
            {
                Some(nearest) => error.with_note(format!("the nearest name is \"{nearest}\"")),
                None => error,
            }
        })
    }

    fn load_texture(&mut self, name: &str, path: &Path) -> Result<Option<Arc<Texture>>> {
        let key = self.files.spelled(name, path);
        if let Some(texture) = self.cache.texture_at(&key) {
            return Ok(Some(texture));
        }
        let texture = read_texture(self, name, path)?;
        self.cache.textures.extend(texture.clone().map(|texture| (key.into(), texture)));
        Ok(texture)
    }

    /// Holds a new texture to the limit that all share.
    pub fn count_texture(&mut self, texture: Arc<Texture>) -> Result<Arc<Texture>> {
        self.cache.newly_loaded.push(Arc::downgrade(&texture));
        let counted = self.cache.budget.admit(texture.size, || texture.clone());
        Ok(counted.map_err(|excess| AssetError::new(&texture.name, format!("with this image, textures {excess}")))?)
    }
}

/// `name` is the script's for `path`. `None`, and a line in the report, if the engine declines the file.
fn read_texture(world: &mut World, name: &str, path: &Path) -> Result<Option<Arc<Texture>>> {
    let title = world.files.short_name(path);
    let (contents, cache) = (world.files.read(path)?, &world.cache);
    let conversion = cache.conversion();
    let converted = match &cache.shared_images {
        Some(shared) => shared.convert(path, &contents, conversion),
        None => conversion.apply(&contents),
    };
    let Some(Converted { mut image, format, is_pkm }) = unless_declined(world, name, path, converted)? else {
        return Ok(None);
    };
    let mut without_alpha = None;
    // ETC1 has no alpha, so the engine takes it from a second file, if there is one.
    if is_pkm
        && world.engine.profile().reads_etc1_alpha
        && let Some(mask) = world.files.find(&format!("{name}{}", world.cache.alpha_suffix()))?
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

fn unless_declined<T>(world: &mut World, name: &str, path: &Path, image: Result<T, ImageError>) -> Result<Option<T>> {
    match image {
        Ok(image) => Ok(Some(image)),
        Err(ImageError::Invalid(cause)) => Err(AssetError::new(world.files.short_name(path), cause).into()),
        Err(ImageError::Unsupported(cause)) => {
            world.log.note_missing(MissingFile { unreadable: Some(cause), ..world.files.missing(name) });
            Ok(None)
        }
    }
}
