//! The texture cache and the sprite frame cache. Sprites batch when these hand them the same texture.

mod frames;
mod images;
pub mod sheets;

use std::ffi::OsString;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use batchlab_assets::{Budget, Conversion, Image, PixelFormat, SharedImages, Texture, TextureId};
use batchlab_base::geometry::{UVec2, WHITE};
use rustc_hash::FxHashMap;

use self::frames::Frames;
use crate::SpriteFrame;

#[derive(Default)]
pub struct Cache {
    /// By the path as it is spelled, so one file can be several textures, as in the engine.
    textures: FxHashMap<OsString, Arc<Texture>>,
    /// Every texture from a file that may still be alive, in the cache or not.
    budget: Budget<1024>,
    /// Whole images by the names that scripts used. It spares a search for each sprite.
    images: FxHashMap<Box<str>, Rc<SpriteFrame>>,
    /// Textures that come from no image file, each under the name that the engine caches it by.
    pub unfiled: FxHashMap<String, Arc<Texture>>,
    /// Textures that have not yet been told which call loaded them.
    pub newly_loaded: Vec<Weak<Texture>>,
    /// What images are converted to as they load.
    pub pixel_format: PixelFormat,
    pub frames: Frames,
    numbers: FxHashMap<TextureId, (usize, Weak<Texture>)>,
    white: Option<Arc<Texture>>,
    /// PVR version 2 cannot say whether its colours are premultiplied, so a game says it for all.
    pub pvr_is_premultiplied: bool,
    /// Whether PNG files are taken as they are.
    pub png_is_premultiplied: bool,
    /// What the name of an ETC1 image's alpha file adds to its own, if not `@alpha`.
    pub alpha_suffix: Option<String>,
    pub shared_images: Option<Arc<SharedImages>>,
}

impl Cache {
    pub fn alpha_suffix(&self) -> &str {
        self.alpha_suffix.as_deref().unwrap_or("@alpha")
    }

    fn conversion(&self) -> Conversion {
        let Self { pixel_format: format, pvr_is_premultiplied, png_is_premultiplied, .. } = *self;
        Conversion { format, pvr_is_premultiplied, png_is_premultiplied }
    }

    /// What a sprite without a texture shows.
    pub fn white(&mut self) -> Arc<Texture> {
        self.white
            .get_or_insert_with(|| Texture::new("(no texture)", Image::filled(UVec2::splat(2), WHITE, false)))
            .clone()
    }

    /// Stands in for the texture's name in GL, and is the same on every run.
    pub fn number_of(&mut self, texture: &Arc<Texture>) -> usize {
        let next = self.numbers.len() + 1;
        self.numbers.entry(texture.id).or_insert_with(|| (next, Arc::downgrade(texture))).0
    }

    pub fn texture_numbered(&self, number: usize) -> Option<Arc<Texture>> {
        self.numbers.values().find(|entry| entry.0 == number)?.1.upgrade()
    }

    /// To be called when a name could come to mean another file or another size.
    pub fn forget_names(&mut self) {
        self.images.clear();
    }

    pub fn texture_at(&self, path: &Path) -> Option<Arc<Texture>> {
        self.textures.get(path.as_os_str()).cloned()
    }

    /// Each cached texture with its file.
    pub fn textures(&self) -> impl Iterator<Item = (&Path, &Arc<Texture>)> {
        self.textures.iter().map(|(path, texture)| (Path::new(path), texture))
    }

    pub fn path_of(&self, texture: &Texture) -> Option<&Path> {
        self.textures.iter().find(|(_, cached)| cached.id == texture.id).map(|(path, _)| Path::new(path))
    }

    /// Sprites keep the textures that are removed. The file's next load makes a new one, which does not batch with
    /// them.
    pub fn remove_textures(&mut self, remove: impl Fn(&Arc<Texture>) -> bool) {
        self.forget_names();
        self.textures.retain(|_, texture| !remove(texture));
        self.unfiled.retain(|_, texture| !remove(texture));
        self.white.take_if(|white| remove(white));
    }
}
