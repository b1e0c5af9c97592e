//! A bone: a child of its armature, with a place of its own in the tree of bones.

use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Vec2, vec2};
use batchlab_batch::Blend;
use batchlab_editor_files::armature::{BoneData, Pose};
use batchlab_scene::{Class, Content, NODE, NodeId, Notice, World};

use crate::animation::{self, Play};
use crate::armature::Armature;
use crate::display::{self, Displays, choose_display, displays, shown_armature};
use crate::tween::{Cue, Tween};

pub static BONE: Class = Class::new("ccs.Bone", &NODE).reacting(react);

/// Its armature keeps it alive, so it holds no reference to that or to other bones.
pub struct Bone {
    pub data: Rc<BoneData>,
    pub armature: Option<NodeId>,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub blend: Blend,
    /// Whether it keeps its display through a movement that leaves it out.
    pub ignores_movements: bool,
    /// Whether it is to be posed again on the next step.
    pub is_stale: bool,
    /// Its pose with those of its ancestors, and the same as a transform.
    pose: Pose,
    pub to_armature: Affine2,
    pub(crate) tween: Tween,
    pub(crate) displays: Displays,
}

impl Content for Bone {}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Recolored => recolor(world, id),
        Notice::Released => {
            display::hide(world, id)?;
            let slots = std::mem::take(&mut display::edit_displays(world, id).slots);
            slots.into_iter().filter_map(|slot| slot.node).for_each(|node| world.release(node));
            Ok(())
        }
        _ => Ok(()),
    }
}

pub fn create_bone(world: &mut World, data: Rc<BoneData>) -> Result<NodeId> {
    let bone = Bone {
        data: data.clone(),
        armature: None,
        parent: None,
        children: Vec::new(),
        blend: Blend::PREMULTIPLIED,
        ignores_movements: false,
        is_stale: true,
        pose: Pose::default(),
        to_armature: Affine2::IDENTITY,
        tween: Tween::default(),
        displays: Displays::default(),
    };
    let id = world.create(&BONE, bone)?;
    world.tree.set_name(id, &data.name);
    world.tree.set_local_z(id, data.z);
    Ok(id)
}

pub fn alive(world: &World, id: Option<NodeId>) -> Option<NodeId> {
    id.filter(|&id| world.tree.is_alive(id))
}

pub fn armature_of(world: &World, bone: NodeId) -> Option<NodeId> {
    alive(world, world.tree.get::<Bone>(bone).armature)
}

pub fn parent_bone(world: &World, bone: NodeId) -> Option<NodeId> {
    alive(world, world.tree.get::<Bone>(bone).parent)
}

pub fn child_bones(world: &World, bone: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
    world.tree.get::<Bone>(bone).children.iter().copied().filter(|&child| world.tree.is_alive(child))
}

pub fn add_child_bone(world: &mut World, parent: NodeId, child: NodeId) -> Result {
    if parent_bone(world, child).is_some() {
        return Err(Error::engine_asserts("this bone already has a parent bone"));
    }
    let mut lineage = std::iter::successors(Some(parent), |&bone| parent_bone(world, bone));
    if parent == child || (child_bones(world, child).next().is_some() && lineage.any(|bone| bone == child)) {
        return Err(Error::engine_asserts("a bone cannot be added to itself or to its own descendant"));
    }
    world.tree.edit::<Bone>(parent).children.push(child);
    world.tree.edit::<Bone>(child).parent = Some(parent);
    Ok(())
}

pub fn leave_parent_bone(world: &mut World, bone: NodeId) {
    if let Some(parent) = parent_bone(world, bone) {
        world.tree.edit::<Bone>(parent).children.retain(|&child| child != bone);
        world.tree.edit::<Bone>(bone).parent = None;
    }
}

/// Takes a bone off its parent bone, which also hides it. With `recursive`, the same happens to all under it.
pub fn cut_off(world: &mut World, bone: NodeId, recursive: bool) -> Result {
    let mut waiting = Vec::from_iter(parent_bone(world, bone).map(|_| bone));
    while let Some(bone) = waiting.pop() {
        waiting.extend(child_bones(world, bone).filter(|_| recursive));
        leave_parent_bone(world, bone);
        display::hide(world, bone)?;
    }
    Ok(())
}

pub fn recolor(world: &mut World, bone: NodeId) -> Result {
    display::tint(world, bone, world.tree.get::<Bone>(bone).tween.state.color)
}

fn keys_are_offsets(world: &World, bone: NodeId) -> bool {
    armature_of(world, bone).is_some_and(|armature| world.tree.get::<Armature>(armature).data.keys_are_offsets)
}

pub fn reorder(world: &mut World, bone: NodeId, key_z: i32) {
    let own = if keys_are_offsets(world, bone) { world.tree.get::<Bone>(bone).data.z } else { 0 };
    world.tree.set_local_z(bone, own.wrapping_add(key_z));
}

/// Does what the bone's tween has asked for, and empties the list.
pub(crate) fn obey(world: &mut World, bone: NodeId, cues: &mut Vec<Cue>) -> Result {
    for cue in cues.drain(..) {
        match cue {
            Cue::Key { display, z, blend, movement } => {
                if !displays(world, bone).is_forced {
                    choose_display(world, bone, display, false)?;
                }
                reorder(world, bone, z);
                world.tree.edit::<Bone>(bone).blend = blend;
                if let Some((inner, movement)) = shown_armature(world, bone).zip(movement) {
                    animation::play(world, inner, &movement, Play::default())?;
                }
            }
            Cue::Event { name, key, frame } => animation::note_frame_event(world, bone, name, key, frame),
            Cue::Recolor => recolor(world, bone)?,
        }
    }
    Ok(())
}

/// Poses the bones that are stale and all under them, parents first, and has each display follow its bone.
pub(crate) fn pose_all(world: &mut World, armature: NodeId, seconds: f32, has_moved: bool) -> Result {
    let state = world.tree.get::<Armature>(armature);
    let (outer, adds) = (alive(world, state.parent_bone), state.data.keys_are_offsets);
    let outer_is_stale = outer.is_some_and(|outer| world.tree.get::<Bone>(outer).is_stale);
    // The bones of an armature inside another are posed in the outermost one's space.
    let own = outer.map(|_| world.tree[armature].placement.to_parent());
    let mut waiting: Vec<_> = state.roots.iter().rev().map(|&bone| (bone, outer, outer_is_stale)).collect();
    while let Some((bone, parent, parent_was_stale)) = waiting.pop() {
        let is_stale = parent_was_stale || world.tree.get::<Bone>(bone).is_stale;
        if is_stale {
            let pose = pose_under(world, bone, parent, adds);
            let state = world.tree.edit::<Bone>(bone);
            state.to_armature = own.map_or(pose.matrix(), |own| pose.matrix() * own);
            (state.pose, state.is_stale) = (pose, true);
        }
        display::follow_bone(world, bone, seconds, is_stale || has_moved)?;
        if is_stale {
            world.tree.edit::<Bone>(bone).is_stale = false;
        }
        waiting.extend(child_bones(world, bone).rev().map(|child| (child, Some(bone), is_stale)));
    }
    Ok(())
}

/// Scales multiply and skews add, so a parent's uneven scale never shears its child.
fn pose_under(world: &World, id: NodeId, parent: Option<NodeId>, adds_own: bool) -> Pose {
    let (bone, moved) = (world.tree.get::<Bone>(id), &world.tree[id].placement);
    let mut pose = bone.tween.state.pose;
    if adds_own {
        pose = pose + bone.data.pose - Pose::default();
    }
    let turn: Vec2 = moved.rotation().map(f32::to_radians);
    pose.position += moved.position;
    pose.scale *= moved.scale();
    // The engine takes a script's skew for radians.
    pose.skew += moved.skew() + vec2(turn.x, -turn.y);
    let Some(parent) = parent.map(|parent| world.tree.get::<Bone>(parent)) else { return pose };
    Pose {
        position: parent.to_armature.matrix2 * pose.position + parent.pose.position,
        scale: pose.scale * parent.pose.scale,
        skew: pose.skew + parent.pose.skew,
    }
}
