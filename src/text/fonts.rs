//! One scene's fonts. Each file is read once, and labels that ask for the same font share it.
//!
//! As in the engine, a font and its pages outlive its labels, until [`Fonts::purge`].

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use batchlab_assets::{AssetError, Files, Texture, TextureId};
use batchlab_base::geometry::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::atlas::Atlas;
use crate::budget::Budget;
use crate::{CharMap, Edge, Face, Fnt, Font, SystemFont, check_font_size, check_outline};

#[derive(Default)]
pub struct Fonts {
    fnts: FxHashMap<PathBuf, Rc<Fnt>>,
    faces: FxHashMap<PathBuf, Rc<Face>>,
    bitmaps: FxHashMap<(*const Fnt, IVec2), Rc<Font>>,
    char_maps: FxHashMap<(CharMap, TextureId), Rc<Font>>,
    true_types: FxHashMap<(u64, [u32; 2], bool), Rc<Font>>,
    system: InUse<(Option<u64>, [u32; 2]), SystemFont>,
    budget: Budget,
}

impl Fonts {
    pub fn fnt(&mut self, files: &mut Files, path: &Path) -> Result<Rc<Fnt>, AssetError> {
        read_once(&mut self.fnts, path, || files.load(path, Fnt::parse))
    }

    pub fn face(&mut self, files: &mut Files, path: &Path) -> Result<Rc<Face>, AssetError> {
        read_once(&mut self.faces, path, || {
            let name = files.short_name(path);
            Face::new(&name, files.read(path)?, 0).map_err(|cause| AssetError::new(name, cause))
        })
    }

    /// `fnt` comes from [`Self::fnt`], and its image begins `image_offset` pixels into the texture.
    pub fn bitmap(&mut self, fnt: &Rc<Fnt>, texture: &Arc<Texture>, image_offset: Vec2) -> Rc<Font> {
        let font = self.bitmaps.entry((Rc::as_ptr(fnt), image_offset.as_ivec2()));
        font.or_insert_with(|| Font::bitmap(fnt, texture.clone(), image_offset).into()).clone()
    }

    /// What [`Self::bitmap`] gave before. It keeps its texture, whatever the texture cache has done since.
    pub fn known_bitmap(&self, fnt: &Rc<Fnt>, image_offset: Vec2) -> Option<Rc<Font>> {
        self.bitmaps.get(&(Rc::as_ptr(fnt), image_offset.as_ivec2())).cloned()
    }

    pub fn char_map(&mut self, map: CharMap, texture: &Arc<Texture>) -> Rc<Font> {
        self.char_maps.entry((map, texture.id)).or_insert_with(|| Font::char_map(map, texture.clone()).into()).clone()
    }

    /// The images that bitmap fonts and character maps hold, with or without labels.
    pub fn textures(&self) -> impl Iterator<Item = TextureId> {
        self.bitmaps.values().chain(self.char_maps.values()).map(|font| font.pages()[0].id)
    }

    /// Labels keep the fonts that they have, and later ones get new fonts.
    pub fn purge(&mut self) {
        self.bitmaps.clear();
        self.fnts.clear();
        self.char_maps.clear();
        self.true_types.clear();
    }

    /// The size is in pixels.
    pub fn true_type(&mut self, face: &Rc<Face>, size: f32, edge: Edge) -> Result<Rc<Font>, String> {
        check_font_size(size).and(check_outline(edge.outline()))?;
        let size = size.max(1.0);
        let key = (face.id(), [size, edge.outline()].map(f32::to_bits), edge.is_field());
        let atlas = || Atlas::new(face.clone(), size, edge, self.budget.clone());
        Ok(self.true_types.entry(key).or_insert_with(|| Font::true_type(atlas()).into()).clone())
    }

    /// The built-in font, unless a face is given. The size and the stroke's width are in pixels.
    pub fn system(&mut self, face: Option<&Rc<Face>>, size: f32, stroke: f32) -> Result<Rc<SystemFont>, String> {
        check_font_size(size).and(check_outline(stroke))?;
        let size = size.trunc().max(1.0);
        let key = (face.map(|face| face.id()), [size, stroke].map(f32::to_bits));
        Ok(self.system.share(key, || SystemFont::new(face.cloned(), size, stroke, self.budget.clone())))
    }
}

fn read_once<T>(
    known: &mut FxHashMap<PathBuf, Rc<T>>,
    path: &Path,
    read: impl FnOnce() -> Result<T, AssetError>,
) -> Result<Rc<T>, AssetError> {
    if !known.contains_key(path) {
        known.insert(path.to_owned(), Rc::new(read()?));
    }
    Ok(known[path].clone())
}

/// Each goes when its last label does.
struct InUse<K, T>(FxHashMap<K, Weak<T>>);

impl<K, T> Default for InUse<K, T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Hash + Eq, T> InUse<K, T> {
    fn share(&mut self, key: K, make: impl FnOnce() -> T) -> Rc<T> {
        self.0.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            if self.0.len() == self.0.capacity() {
                self.0.retain(|_, font| font.strong_count() > 0);
            }
            let font = Rc::new(make());
            self.0.insert(key, Rc::downgrade(&font));
            font
        })
    }
}
