//! Textures and their regions, as scripts and sprites hold them.

use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::{Region, Texture};
use batchlab_base::geometry::{Rect, Vec2, WHITE};
use batchlab_batch::Quad;

use crate::{Class, Object, REF};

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
