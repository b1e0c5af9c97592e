//! The texture cache and the sprite frame cache. Sprites batch when these hand them the same texture.

mod images;
pub mod purge;
pub mod sheets;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use batchlab_assets::{AssetError, Budget, Image, PixelFormat, Region, SharedImages, Texture, TextureId};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Rect, UVec2, Vec2, WHITE};
use batchlab_batch::Quad;
use rustc_hash::FxHashMap;

use self::sheets::Frames;
use crate::{Class, Object, REF, World};

pub static TEXTURE: Class = Class::new("cc.Texture2D", &REF);
pub static SPRITE_FRAME: Class = Class::new("cc.SpriteFrame", &REF);

impl Object for Arc<Texture> {
    fn class(&self) -> &'static Class {
        &TEXTURE
    }

    fn identity(&self) -> usize {
        Arc::as_ptr(self).addr()
    }
}

/// A region of a texture, ready to draw.
#[derive(Clone)]
pub struct SpriteFrame {
    /// In points, from the bottom left of the untrimmed picture.
    pub quad: Quad,
    /// The untrimmed size, in points.
    pub size: Vec2,
    pub texture: Arc<Texture>,
    /// In pixels.
    pub region: Region,
    /// Pixels to a point.
    pub scale: f32,
    /// The frame that a sprite had before its texture or rectangle was changed, and which the engine still holds.
    pub(crate) made_from: Option<Rc<Self>>,
}

impl Object for SpriteFrame {
    fn class(&self) -> &'static Class {
        &SPRITE_FRAME
    }
}

impl SpriteFrame {
    pub fn new(texture: Arc<Texture>, region: Region, scale: f32) -> Rc<Self> {
        let Region { rect, offset, untrimmed_size, .. } = region;
        let area = Rect { origin: offset + (untrimmed_size - rect.size) / 2.0, size: rect.size };
        let (area, per_pixel) = (area.scaled(Vec2::splat(1.0 / scale)), texture.size.as_vec2().recip());
        let mut quad = Quad::upright(area, rect.scaled(per_pixel), WHITE);
        if region.rotated {
            // The texture's X then runs up the picture, and its Y across.
            let stored = Rect { origin: rect.origin, size: Vec2::new(rect.size.y, rect.size.x) }.scaled(per_pixel);
            quad = Quad { across: quad.up, up: quad.across, uv_start: stored.origin, uv_end: stored.max(), ..quad };
        }
        Rc::new(Self { quad, size: untrimmed_size / scale, texture, region, scale, made_from: None })
    }

    /// Makes it the changed form of a sprite's frame.
    pub fn in_place_of(self, old: &Rc<Self>) -> Rc<Self> {
        Rc::new(Self { made_from: Some(old.made_from.as_ref().unwrap_or(old).clone()), ..self })
    }

    pub fn whole(texture: Arc<Texture>, scale: f32) -> Rc<Self> {
        let region = Region::new(Rect::of_size(texture.size.as_vec2()));
        Self::new(texture, region, scale)
    }

    /// Takes the rectangle in points, from the texture's top left.
    pub fn part(texture: Arc<Texture>, rect: Rect, rotated: bool, scale: f32) -> Rc<Self> {
        Self::new(texture, Region { rotated, ..Region::new(rect.scaled(Vec2::splat(scale))) }, scale)
    }

    /// The region's rectangle in points.
    pub fn rect(&self) -> Rect {
        self.region.rect.scaled(Vec2::splat(1.0 / self.scale))
    }
}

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
    pub shared_images: Option<Arc<SharedImages>>,
}

impl Cache {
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
        let texture = images::read_texture(self, name, path)?;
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
