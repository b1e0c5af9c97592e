//! Scale9Sprite: a sliced sprite whose centre is given as cap insets. It batches like any sprite.

use super::prelude::*;
use crate::batch::Blend;
use crate::scene::nodes::sprite::{SPRITE, Sprite};

pub static SCALE9_SPRITE: Class = Class::new("ccui.Scale9Sprite", &SPRITE);

#[derive(Clone, Copy)]
pub struct Scale9 {
    /// The left, top, right and bottom caps, in points of the untrimmed picture.
    pub caps: [f32; 4],
    pub sliced: bool,
}

impl World {
    /// Empty insets stand for the middle third.
    pub fn create_scale9(&mut self, frame: Option<Rc<SpriteFrame>>, insets: Rect) -> Result<NodeId> {
        let frame = frame.unwrap_or_else(|| self.blank_frame());
        let id = self.create_sprite(&SCALE9_SPRITE, frame)?;
        self.tree.quietly(id).attach(Scale9 { caps: [0.0; 4], sliced: true });
        self.set_cap_insets(id, insets);
        Ok(id)
    }

    /// Starts a sprite afresh with another picture. A Scale9Sprite keeps the insets that it had.
    pub fn reload_sprite(&mut self, id: NodeId, frame: Rc<SpriteFrame>) -> Result {
        let insets = self.tree[id].part::<Scale9>().map(|_| self.cap_insets(id));
        let sprite = self.tree.edit::<Sprite>(id);
        (sprite.flipped, sprite.blend) = ([false; 2], Blend::normal(frame.texture.premultiplied));
        self.tree[id].placement.set_anchor(MIDDLE);
        self.set_sprite_frame(id, frame)?;
        insets.into_iter().for_each(|insets| self.set_cap_insets(id, insets));
        Ok(())
    }

    /// The part that stretches, from the top left of the untrimmed picture.
    pub fn cap_insets(&self, id: NodeId) -> Rect {
        let [left, top, right, bottom] = self.tree.get::<Scale9>(id).caps;
        let size = self.tree.get::<Sprite>(id).frame().size;
        Rect::new(left, top, size.x - left - right, size.y - top - bottom)
    }

    pub fn set_cap_insets(&mut self, id: NodeId, insets: Rect) {
        let frame = self.tree.get::<Sprite>(id).frame().clone();
        let (size, picture) = (frame.size, frame.rect().size);
        let insets = if insets == Rect::default() { Rect { origin: size / 3.0, size: size / 3.0 } } else { insets };
        let origin = Vec2::select(insets.origin.cmpgt(size), Vec2::ZERO, insets.origin);
        let extent = Vec2::select(insets.size.cmpgt(size), Vec2::ONE, insets.size);
        let (scale9, rest) = (self.state::<Scale9>(id), size - origin - extent);
        scale9.caps = [origin.x, origin.y, rest.x, rest.y];
        if scale9.sliced {
            let trimmed = frame.quad.origin.with_y(size.y - picture.y - frame.quad.origin.y);
            let center = Rect { origin: origin - trimmed, size: extent }.intersection(Rect::of_size(picture));
            self.set_center_rect(id, center);
        }
    }

    /// `side` is a place in [`Scale9::caps`].
    pub fn set_cap(&mut self, id: NodeId, side: usize, points: f32) {
        self.state::<Scale9>(id).caps[side] = points;
        self.set_cap_insets(id, self.cap_insets(id));
    }

    /// Unsliced, the whole picture stretches.
    pub fn set_scale9_sliced(&mut self, id: NodeId, sliced: bool) {
        self.state::<Scale9>(id).sliced = sliced;
        if sliced { self.set_cap_insets(id, self.cap_insets(id)) } else { self.slice_sprite(id, None) }
    }

    pub fn set_scale9_gray(&mut self, id: NodeId, gray: bool) {
        set_gray(self, id, gray);
    }

    /// Adds a blank, unsliced Scale9Sprite to a widget.
    pub(super) fn add_scale9_part(&mut self, owner: NodeId, z: i32) -> Result<NodeId> {
        let part = self.create_scale9(None, Rect::default())?;
        self.set_scale9_sliced(part, false);
        self.add_part(owner, part, z)
    }
}
