//! Scale9Sprite: a sliced sprite whose centre is given as cap insets. It batches like any sprite.

use super::clone::copy_transform;
use super::nine_patch;
use super::prelude::*;
use crate::assets::Region;
use crate::batch::Blend;
use crate::scene::nodes::sprite::{SPRITE, Sprite};

pub static SCALE9_SPRITE: Class = Class::new("ccui.Scale9Sprite", &SPRITE);

#[derive(Clone, Copy)]
pub struct Scale9 {
    /// The left, top, right and bottom caps, in points of the untrimmed picture.
    pub caps: [f32; 4],
    pub sliced: bool,
    /// What it was last told. A script may have given it another program since.
    pub gray: bool,
    /// Once it has shown a nine-patch, new pictures leave its slices alone.
    had_nine_patch: bool,
}

impl World {
    /// Empty insets stand for the middle third.
    pub fn create_scale9(&mut self, frame: Option<Rc<SpriteFrame>>, insets: Rect) -> Result<NodeId> {
        let frame = frame.unwrap_or_else(|| self.blank_frame());
        let id = self.create_sprite(&SCALE9_SPRITE, frame)?;
        self.tree.quietly(id).attach(Scale9 { caps: [0.0; 4], sliced: true, gray: false, had_nine_patch: false });
        slice_new_picture(self, id, insets).map(|()| id)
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
            let (start, end) = ((origin - trimmed).max(Vec2::ZERO), (origin - trimmed + extent).min(picture));
            self.set_center_rect(id, Rect { origin: start, size: end - start });
        }
    }

    /// `side` is a place in [`Scale9::caps`].
    pub fn set_cap(&mut self, id: NodeId, side: usize, points: f32) {
        self.state::<Scale9>(id).caps[side] = points;
        self.set_cap_insets(id, self.cap_insets(id));
    }

    /// Unsliced, the whole picture stretches.
    pub fn set_scale9_sliced(&mut self, id: NodeId, sliced: bool) {
        if std::mem::replace(&mut self.state::<Scale9>(id).sliced, sliced) == sliced {
            return;
        }
        if sliced { self.set_cap_insets(id, self.cap_insets(id)) } else { self.slice_sprite(id, None) }
    }

    pub fn set_scale9_gray(&mut self, id: NodeId, gray: bool) {
        if std::mem::replace(&mut self.state::<Scale9>(id).gray, gray) != gray {
            set_gray(self, id, gray);
        }
    }

    /// Adds a blank, unsliced Scale9Sprite to a widget.
    pub(super) fn add_scale9_part(&mut self, owner: NodeId, z: i32) -> Result<NodeId> {
        let part = self.create_scale9(None, Rect::default())?;
        self.set_scale9_sliced(part, false);
        self.add_part(owner, part, z)
    }
}

/// Starts afresh with another picture. Without insets, it keeps those that it had.
pub fn reload_scale9(world: &mut World, id: NodeId, picture: Rc<SpriteFrame>, insets: Option<Rect>) -> Result {
    let insets = insets.unwrap_or_else(|| world.cap_insets(id));
    let sprite = world.tree.edit::<Sprite>(id);
    (sprite.flipped, sprite.blend) = ([false; 2], Blend::normal(picture.texture.premultiplied));
    let offset = sprite.frame().region.offset;
    world.tree[id].placement.set_anchor(MIDDLE);
    if offset != Vec2::ZERO && is_file(&picture) {
        // A file does not undo the offset of a trimmed frame before it.
        let region = Region { offset, ..picture.region.clone() };
        world.set_sprite_frame(id, SpriteFrame::new(picture.texture.clone(), region, picture.scale))?;
    } else {
        show_picture(world, id, picture)?;
    }
    slice_new_picture(world, id, insets)
}

/// The copy believes that it is grey if the original is, but does not get the program. Unsliced, it does not stretch.
pub(super) fn copy_scale9(world: &mut World, from: NodeId, to: NodeId, picture: Rc<SpriteFrame>) -> Result {
    let original = *world.tree.get::<Scale9>(from);
    reload_scale9(world, to, picture.clone(), Some(world.cap_insets(from)))?;
    remember_frame(world, to, picture);
    world.set_scale9_sliced(to, original.sliced);
    world.set_sprite_stretches(to, original.sliced);
    world.state::<Scale9>(to).gray = original.gray;
    copy_transform(world, from, to);
    paint(world, to, world.tree[from].color())
}

fn slice_new_picture(world: &mut World, id: NodeId, insets: Rect) -> Result {
    let picture = world.tree.get::<Sprite>(id).frame().clone();
    if let Some(marked) = nine_patch::marked_insets(&picture) {
        let inside = nine_patch::inside_border(picture.rect());
        world.set_texture_rect(id, inside, false, inside.size)?;
        world.state::<Scale9>(id).had_nine_patch = true;
        world.set_cap_insets(id, marked);
    } else if !world.tree.get::<Scale9>(id).had_nine_patch {
        world.set_cap_insets(id, insets);
    }
    Ok(())
}
