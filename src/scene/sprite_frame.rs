//! Textures and their regions, as scripts and sprites hold them.

use std::cell::RefCell;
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
    /// The part that stretches in a sprite which is given it, in points from its top left.
    pub center: Option<Rect>,
    /// The untrimmed size in pixels that scripts and copies get. The engine sets it apart from the one in points.
    pub told_size: Vec2,
    pub(crate) revision: Revision,
}

/// What a script has changed a frame to. The sprites that show the frame already stay as they are.
#[derive(Default)]
pub(crate) struct Revision(RefCell<Option<Rc<SpriteFrame>>>);

/// A copy is another frame, which has not been changed.
impl Clone for Revision {
    fn clone(&self) -> Self {
        Self::default()
    }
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
        let (size, revision) = (untrimmed_size / scale, Revision::default());
        Rc::new(Self {
            quad,
            size,
            texture,
            region,
            scale,
            made_from: None,
            center: None,
            told_size: untrimmed_size,
            revision,
        })
    }

    /// The frame as scripts have left it.
    #[inline]
    pub fn latest(self: Rc<Self>) -> Rc<Self> {
        let revision = self.revision.0.borrow().clone();
        revision.unwrap_or(self)
    }

    /// Changes the texture, the region or the centre for the sprites that are given it from now on.
    pub fn revise(self: &Rc<Self>, change: impl FnOnce(&mut Self)) {
        let mut draft = Rc::unwrap_or_clone(self.clone().latest());
        change(&mut draft);
        let new = Rc::unwrap_or_clone(Self::new(draft.texture, draft.region, draft.scale));
        self.revision.0.replace(Some(Rc::new(Self { center: draft.center, told_size: draft.told_size, ..new })));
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
