//! Scale9Sprite: a sliced sprite whose centre is given as cap insets. It batches like any sprite.

use batchlab_assets::Region;
use batchlab_batch::Blend;
use batchlab_scene::sprite::{
    SPRITE, Sprite, blank_frame, create_sprite, set_center_rect, set_sprite_frame, set_sprite_stretches,
    set_texture_rect, slice_sprite,
};

use crate::clone::copy_transform;
use crate::nine_patch;
use crate::prelude::*;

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

/// Empty insets stand for the middle third.
pub fn create_scale9(world: &mut World, frame: Option<Rc<SpriteFrame>>, insets: Rect) -> Result<NodeId> {
    let frame = frame.unwrap_or_else(|| blank_frame(world));
    let id = create_sprite(world, &SCALE9_SPRITE, frame)?;
    world.tree[id].attach(Scale9 { caps: [0.0; 4], sliced: true, gray: false, had_nine_patch: false });
    slice_new_picture(world, id, insets).map(|()| id)
}

/// The part that stretches, from the top left of the untrimmed picture.
pub fn cap_insets(world: &World, id: NodeId) -> Rect {
    let [left, top, right, bottom] = world.tree.get::<Scale9>(id).caps;
    let size = world.tree.get::<Sprite>(id).frame().size;
    Rect::new(left, top, size.x - left - right, size.y - top - bottom)
}

pub fn set_cap_insets(world: &mut World, id: NodeId, insets: Rect) {
    let frame = world.tree.get::<Sprite>(id).frame().clone();
    let (size, picture) = (frame.size, frame.rect().size);
    let insets = if insets == Rect::default() { Rect { origin: size / 3.0, size: size / 3.0 } } else { insets };
    let origin = Vec2::select(insets.origin.cmpgt(size), Vec2::ZERO, insets.origin);
    let extent = Vec2::select(insets.size.cmpgt(size), Vec2::ONE, insets.size);
    let (scale9, rest) = (world.tree.state::<Scale9>(id), size - origin - extent);
    scale9.caps = [origin.x, origin.y, rest.x, rest.y];
    if scale9.sliced {
        let trimmed = frame.quad.origin.with_y(size.y - picture.y - frame.quad.origin.y);
        let (start, end) = ((origin - trimmed).max(Vec2::ZERO), (origin - trimmed + extent).min(picture));
        set_center_rect(world, id, Rect { origin: start, size: end - start });
    }
}

/// `side` is a place in [`Scale9::caps`].
pub fn set_cap(world: &mut World, id: NodeId, side: usize, points: f32) {
    world.tree.state::<Scale9>(id).caps[side] = points;
    set_cap_insets(world, id, cap_insets(world, id));
}

/// Unsliced, the whole picture stretches.
pub fn set_scale9_sliced(world: &mut World, id: NodeId, sliced: bool) {
    if std::mem::replace(&mut world.tree.state::<Scale9>(id).sliced, sliced) == sliced {
        return;
    }
    if sliced { set_cap_insets(world, id, cap_insets(world, id)) } else { slice_sprite(world, id, None) }
}

pub fn set_scale9_gray(world: &mut World, id: NodeId, gray: bool) {
    if std::mem::replace(&mut world.tree.state::<Scale9>(id).gray, gray) != gray {
        set_gray(world, id, gray);
    }
}

/// Adds a blank, unsliced Scale9Sprite to a widget.
pub(crate) fn add_scale9_part(world: &mut World, owner: NodeId, z: i32) -> Result<NodeId> {
    let part = create_scale9(world, None, Rect::default())?;
    set_scale9_sliced(world, part, false);
    add_part(world, owner, part, z)
}

/// Starts afresh with another picture. Without insets, it keeps those that it had.
pub fn reload_scale9(world: &mut World, id: NodeId, picture: Rc<SpriteFrame>, insets: Option<Rect>) -> Result {
    let insets = insets.unwrap_or_else(|| cap_insets(world, id));
    let sprite = world.tree.edit::<Sprite>(id);
    (sprite.flipped, sprite.blend) = ([false; 2], Blend::normal(picture.texture.premultiplied));
    let offset = sprite.frame().region.offset;
    world.tree[id].placement.set_anchor(MIDDLE);
    if offset != Vec2::ZERO && is_file(&picture) {
        // A file does not undo the offset of a trimmed frame before it.
        let region = Region { offset, ..picture.region.clone() };
        set_sprite_frame(world, id, SpriteFrame::new(picture.texture.clone(), region, picture.scale))?;
    } else {
        show_picture(world, id, picture)?;
    }
    slice_new_picture(world, id, insets)
}

/// The copy gets the original's grey flag, but not its program. If it is not sliced, it does not stretch.
pub(crate) fn copy_scale9(world: &mut World, from: NodeId, to: NodeId, picture: Rc<SpriteFrame>) -> Result {
    let original = *world.tree.get::<Scale9>(from);
    reload_scale9(world, to, picture.clone(), Some(cap_insets(world, from)))?;
    remember_frame(world, to, picture);
    set_scale9_sliced(world, to, original.sliced);
    set_sprite_stretches(world, to, original.sliced);
    world.tree.state::<Scale9>(to).gray = original.gray;
    copy_transform(world, from, to);
    paint(world, to, world.tree[from].color())
}

fn slice_new_picture(world: &mut World, id: NodeId, insets: Rect) -> Result {
    let picture = world.tree.get::<Sprite>(id).frame().clone();
    if let Some(marked) = nine_patch::marked_insets(&picture) {
        let inside = nine_patch::inside_border(picture.rect());
        set_texture_rect(world, id, inside, false, inside.size)?;
        world.tree.state::<Scale9>(id).had_nine_patch = true;
        set_cap_insets(world, id, marked);
    } else if !world.tree.get::<Scale9>(id).had_nine_patch {
        set_cap_insets(world, id, insets);
    }
    Ok(())
}
