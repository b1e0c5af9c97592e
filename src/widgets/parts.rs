//! Small steps that widgets share. The setters leave a node alone if it would not change, so that frames can be
//! patched.

use std::any::Any;

use batchlab_assets::{Image, Region, Texture};
use batchlab_base::geometry::{UVec2, WHITE, uvec2};
use batchlab_batch::Program;
use batchlab_scene::STEP;
use batchlab_scene::actions::Action;
use batchlab_scene::sprite::{SPRITE, Sprite, blank_frame, create_sprite, set_sprite_frame};

use crate::prelude::*;

pub const MIDDLE: Vec2 = Vec2::splat(0.5);
/// How many pixels a finger moves before it scrolls: the engine's 7/160 of an inch, at 160 to the inch.
pub const DRAG_THRESHOLD: f32 = 7.0;

/// A widget's own record, for changes that its next refresh will show.
pub fn edit_later<T: Any>(world: &mut World, id: NodeId) -> &mut T {
    world.request_refresh(id);
    world.tree.state(id)
}

/// The picture that a widget is given by name: a sheet's frame or a file. None for no name and for a missing file.
pub fn widget_picture(world: &mut World, name: &str, in_sheet: bool) -> Result<Option<Rc<SpriteFrame>>> {
    match name {
        "" => Ok(None),
        _ if in_sheet => world.sprite_frame(name).map(Some),
        _ => world.image(name),
    }
}

/// Adds a part, which takes its owner's global Z.
pub fn add_part(world: &mut World, owner: NodeId, part: NodeId, z: i32) -> Result<NodeId> {
    if world.tree[part].global_z() != world.tree[owner].global_z() {
        world.set_global_z(part, world.tree[owner].global_z())?;
    }
    world.add_inner_child(owner, part, z).map(|()| part)
}

/// Adds a part that its owner can do without.
pub fn add_loose_part(world: &mut World, owner: NodeId, part: NodeId, z: i32) -> Result {
    add_part(world, owner, part, z).map(|part| world.tree[part].attach(Loose))
}

pub fn remove_loose_part(world: &mut World, owner: NodeId, part: NodeId, cleanup: bool) -> Result {
    match world.tree[part].part() {
        _ if world.tree.parent(part) != Some(owner) || !world.tree[part].is_inner() => Ok(()),
        Some(Loose) => world.detach(part, cleanup),
        None => Err(Error::new("batchlab cannot take this part out of its widget")
            .with_note("a button's title and what addProtectedChild added can be taken out; hide other parts")),
    }
}

struct Loose;

pub fn size_of(world: &World, id: NodeId) -> Vec2 {
    world.tree[id].placement.size()
}

pub fn position_of(world: &World, id: NodeId) -> Vec2 {
    world.tree[id].placement.position
}

pub fn move_to(world: &mut World, id: NodeId, position: Vec2) {
    if position_of(world, id) != position {
        world.tree[id].placement.position = position;
    }
}

pub fn scale_to(world: &mut World, id: NodeId, scale: Vec2) {
    if world.tree[id].placement.scale() != scale {
        world.tree[id].placement.set_scale(scale);
    }
}

pub fn set_visible(world: &mut World, id: NodeId, visible: bool) {
    if world.tree[id].visible != visible {
        world.tree[id].visible = visible;
    }
}

/// Puts a part in the middle of its owner.
pub fn center(world: &mut World, owner: NodeId, part: NodeId) {
    move_to(world, part, size_of(world, owner) / 2.0);
}

/// The scale that takes one size to another, unless the first is empty.
pub fn stretch(from: Vec2, to: Vec2) -> Vec2 {
    if from.min_element() > 0.0 { to / from } else { Vec2::ONE }
}

/// `part / whole`, or zero on an axis where the whole is empty.
pub fn share_of(part: Vec2, whole: Vec2) -> Vec2 {
    Vec2::select(whole.cmpgt(Vec2::ZERO), part / whole, Vec2::ZERO)
}

pub fn blank_sprite(world: &mut World) -> Result<NodeId> {
    let frame = blank_frame(world);
    create_sprite(world, &SPRITE, frame)
}

/// A white disc that fills a square, or the top of it. Each is a texture of its own.
pub fn disc(world: &World, name: &str, size: UVec2) -> Rc<SpriteFrame> {
    let (mut image, radius) = (Image::filled(size, WHITE, true), size.x as f32 / 2.0);
    for (pixel, place) in image.pixels.iter_mut().zip(0..) {
        let from_center = uvec2(place % size.x, place / size.x).as_vec2() + 0.5 - radius;
        *pixel = [((radius + 0.5 - from_center.length()) * 255.0) as u8; 4];
    }
    SpriteFrame::whole(Texture::new(name, image), world.view.content_scale)
}

pub fn is_above_a_child(world: &World, id: NodeId) -> bool {
    world.tree.children(id).any(|child| world.tree[child].global_z() < world.tree[id].global_z())
}

/// Grey is another program, so it breaks the batch.
pub fn set_gray(world: &mut World, sprite: NodeId, gray: bool) {
    if world.engine.profile().backend.is_some_and(|backend| backend.widgets_compile_programs) {
        return batchlab_effects::backend::give_own_program(world, sprite, gray);
    }
    let program = if gray { Program::Gray } else { Program::Textured };
    if world.tree.get::<Sprite>(sprite).program != program {
        world.tree.edit::<Sprite>(sprite).program = program;
    }
}

/// Whether the picture is an image file, and not a part of a sheet.
pub fn is_file(picture: &SpriteFrame) -> bool {
    picture.region == Region::new(Rect::of_size(picture.texture.size.as_vec2()))
}

/// The frame that a sprite was last given. Loading a file does not replace it.
struct LastFrame(Rc<SpriteFrame>);

pub fn remember_frame(world: &mut World, sprite: NodeId, frame: Rc<SpriteFrame>) {
    world.tree[sprite].attach(LastFrame(frame));
}

/// What a copy of the sprite shows: its last frame, even if it has loaded a file since.
pub fn frame_for_copy(world: &World, sprite: NodeId) -> Rc<SpriteFrame> {
    let last = world.tree[sprite].part::<LastFrame>().map(|last| &last.0);
    last.unwrap_or(world.tree.get::<Sprite>(sprite).frame()).clone()
}

pub fn show_picture(world: &mut World, sprite: NodeId, picture: Rc<SpriteFrame>) -> Result {
    if !is_file(&picture) {
        remember_frame(world, sprite, picture.clone());
    }
    set_sprite_frame(world, sprite, picture)
}

/// Hands a widget's colour and opacity down to its parts.
pub fn recolor_parts(world: &mut World, id: NodeId) -> Result {
    paint(world, id, world.tree[id].color())
}

pub fn paint(world: &mut World, id: NodeId, [red, green, blue, opacity]: [u8; 4]) -> Result {
    world.set_color(id, [red, green, blue])?;
    world.set_opacity(id, opacity)
}

/// Calls a listener, if there is one, with its node and the number of what happened.
pub fn tell(world: &mut World, listener: Option<Callback>, id: NodeId, event: i32) -> Result {
    listener.map_or(Ok(()), |listener| listener.run(world, &[Value::Node(id), event.into()]))
}

/// Nodes that another keeps alive without showing them.
#[derive(Default)]
struct Kept(Vec<NodeId>);

/// The owner's class must call [`let_all_go`] when it is released.
pub fn keep(world: &mut World, owner: NodeId, id: NodeId) {
    world.retain(id);
    world.tree.attachment::<Kept>(owner).0.push(id);
}

/// The node lasts until the end of the frame.
pub fn let_go(world: &mut World, owner: NodeId, id: NodeId) {
    let kept = &mut world.tree.attachment::<Kept>(owner).0;
    if let Some(place) = kept.iter().rposition(|&node| node == id) {
        kept.swap_remove(place);
        world.autorelease(id);
    }
}

pub fn let_all_go(world: &mut World, owner: NodeId) {
    let kept = world.tree.try_state::<Kept>(owner).map(std::mem::take).unwrap_or_default();
    kept.0.into_iter().for_each(|id| world.release(id));
}

/// Takes the seconds that have passed, and says whether there is more to do.
type Step = fn(&mut World, NodeId, f32) -> Result<bool>;

#[derive(Default)]
struct Animating(bool);

/// Calls `step` on each frame while it has more to do and the node is in the scene. A node has one such step. It
/// leaves the node's update to scripts, and lets a scene at rest count as still.
pub fn animate(world: &mut World, id: NodeId, step: Step) {
    if std::mem::replace(&mut world.tree.attachment::<Animating>(id).0, true) {
        return;
    }
    world.scheduler.defer(Callback::new(move |world, _| {
        if world.tree.is_alive(id) {
            world.tree.state::<Animating>(id).0 = false;
            let (node, seconds) = (&world.tree[id], STEP * world.scheduler.time_scale);
            if node.is_running() && (node.is_paused() || step(world, id, seconds)?) {
                animate(world, id, step);
            }
        }
        Ok(Default::default())
    }));
}

/// The engine's tag for a menu item's zoom.
const ZOOM_TAG: i32 = 0xc0c0_5002_u32.cast_signed();

/// Says whether the node had a zoom.
pub fn stop_zoom(world: &mut World, id: NodeId) -> bool {
    let mut found = false;
    world.stop_actions(id, |action| {
        found |= action.tag().get() == ZOOM_TAG;
        action.tag().get() == ZOOM_TAG
    });
    found
}

/// Scales a node over some time, or at once, in place of any zoom that it had.
pub fn zoom(world: &mut World, id: NodeId, scale: f32, seconds: f32) -> Result {
    stop_zoom(world, id);
    if seconds == 0.0 {
        scale_to(world, id, Vec2::splat(scale));
        return Ok(());
    }
    let action = Action::scale_to(seconds, Vec2::splat(scale));
    action.tag().set(ZOOM_TAG);
    world.run_action(id, action)
}
