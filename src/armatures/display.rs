//! What a bone can show: a skin, which is a sprite that the armature draws, or another armature, particles or any node.

use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Rect, lift, vec2};
use batchlab_editor_files::armature::{Display, Pose};
use batchlab_particles::{Emitter, load_emitter, update_emitter};
use batchlab_scene::sprite::{SPRITE, blank_frame, create_sprite};
use batchlab_scene::{Class, NodeId, SpriteFrame, World};

use crate::animation;
use crate::armature::{self, ARMATURE, Armature};
use crate::bone::Bone;
use crate::library::{Library, without_ending};

pub static SKIN: Class = Class::new("ccs.Skin", &SPRITE);

/// The attachment of a skin.
#[derive(Default)]
pub struct Skin {
    /// That of its frame or file.
    pub name: String,
    pub bone: Option<NodeId>,
    /// From its own space to its bone's.
    to_bone: Affine2,
}

pub struct Slot {
    /// `None` for a picture that is missing.
    pub node: Option<NodeId>,
    pub kind: Kind,
    /// What a script can choose it by.
    pub name: String,
    /// Where a skin sits on the bone. One that takes this slot later sits there too.
    pose: Pose,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Skin,
    Armature,
    Particles,
    Other,
}

/// A bone's displays. It holds a reference to each.
pub struct Displays {
    pub slots: Vec<Slot>,
    /// Below zero for none.
    pub index: i32,
    /// Whether a script has chosen the display, so that keys do not.
    pub is_forced: bool,
    pub are_visible: bool,
    pub shown: Option<(NodeId, Kind)>,
}

impl Default for Displays {
    fn default() -> Self {
        Self { slots: Vec::new(), index: -1, is_forced: false, are_visible: true, shown: None }
    }
}

pub fn displays(world: &World, bone: NodeId) -> &Displays {
    &world.tree.get::<Bone>(bone).displays
}

pub fn edit_displays(world: &mut World, bone: NodeId) -> &mut Displays {
    &mut world.tree.edit::<Bone>(bone).displays
}

pub fn shown_armature(world: &World, bone: NodeId) -> Option<NodeId> {
    displays(world, bone).shown.filter(|&(_, kind)| kind == Kind::Armature).map(|(node, _)| node)
}

pub fn create_skin(world: &mut World, name: &str, frame: Rc<SpriteFrame>) -> Result<NodeId> {
    let id = create_sprite(world, &SKIN, frame)?;
    world.tree[id].attach(Skin { name: name.into(), ..Skin::default() });
    Ok(id)
}

/// Where an armature's data came from, and how many armatures it is being made inside of.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub folder: &'a str,
    pub depth: usize,
}

/// Makes a display that a file describes. A skin sits at `fixed`, if that is given.
pub fn add_from_data(world: &mut World, bone: NodeId, display: &Display, fixed: Option<Pose>, from: Origin) -> Result {
    let (node, kind, name, pose) = match display {
        Display::Picture { name, pose } => {
            let skin = picture(world, name)?;
            skin.into_iter().for_each(|skin| fit_skin(world, skin, bone, fixed.unwrap_or(*pose)));
            (skin, Kind::Skin, name.clone(), *pose)
        }
        Display::Armature(name) => {
            let inner = armature::create_inside(world, name, Some(bone), from.depth + 1)?;
            (Some(inner), Kind::Armature, name.clone(), Pose::default())
        }
        Display::Particles(file) => {
            let file = format!("{}{file}", from.folder);
            (load_emitter(world, &file)?, Kind::Particles, file, Pose::default())
        }
    };
    node.into_iter().for_each(|node| world.retain(node));
    edit_displays(world, bone).slots.push(Slot { node, kind, name, pose });
    Ok(())
}

/// Whatever ending a file gives a picture, its frame's is `.png`. As in the engine, one that is missing is left out.
fn picture(world: &mut World, name: &str) -> Result<Option<NodeId>> {
    let name = without_ending(name);
    let frame_name = format!("{name}.png");
    let frame = if name.is_empty() { Some(blank_frame(world)) } else { world.cache.frames.get(&frame_name) };
    if frame.is_none() {
        let looked_in = vec!["the sprite frame cache".into()];
        world.log.note_missing(batchlab_assets::MissingFile { looked_in, ..world.files.missing(&frame_name) });
    }
    frame.map(|frame| create_skin(world, &frame_name, frame)).transpose()
}

fn fit_skin(world: &mut World, skin: NodeId, bone: NodeId, pose: Pose) {
    let name = without_ending(&world.tree.get::<Skin>(skin).name);
    let pivot = world.singletons.find::<Library>().and_then(|library| library.pivots.get(name)).copied();
    let placement = &mut world.tree[skin].placement;
    pivot.into_iter().for_each(|pivot| placement.set_anchor(pivot));
    placement.position = pose.position;
    placement.set_scale(pose.scale);
    placement.set_rotation(vec2(pose.skew.x, -pose.skew.y).map(f32::to_degrees));
    let to_bone = placement.to_parent();
    let state = world.tree.state::<Skin>(skin);
    (state.bone, state.to_bone) = (Some(bone), to_bone);
    place_skin(world, skin, world.tree.get::<Bone>(bone).to_armature);
}

pub fn place_skin(world: &mut World, skin: NodeId, bone_to_armature: Affine2) {
    let to_bone = world.tree.get::<Skin>(skin).to_bone;
    world.tree[skin].placement.set_to_parent(bone_to_armature * to_bone);
}

/// Puts a script's node in a slot, or in a new one at the end if there is no such slot.
pub fn add_display(world: &mut World, bone: NodeId, node: NodeId, index: i32) -> Result {
    let slots = &displays(world, bone).slots;
    let place = usize::try_from(index).map_or(slots.len(), |place| place.min(slots.len()));
    let pose = slots.get(place).or(slots.last()).map(|slot| slot.pose).unwrap_or_default();
    let (class, mut name) = (world.tree[node].class, String::new());
    let kind = if class.is(&SKIN) {
        fit_skin(world, node, bone, pose);
        Kind::Skin
    } else if class.is(&ARMATURE) {
        world.tree.edit::<Armature>(node).parent_bone = Some(bone);
        name = world.tree[node].name().into();
        Kind::Armature
    } else if world.tree[node].part::<Emitter>().is_some() {
        world.remove_from_parent(node, true)?;
        Kind::Particles
    } else {
        Kind::Other
    };
    world.retain(node);
    let displays = edit_displays(world, bone);
    let end = displays.slots.len().min(place + 1);
    let old = displays.slots.splice(place.min(end)..end, [Slot { node: Some(node), kind, name, pose }]).next();
    let chosen = match displays.index == index {
        true => {
            displays.index = -1;
            choose_display(world, bone, index, false)
        }
        false => Ok(()),
    };
    old.and_then(|old| old.node).into_iter().for_each(|old| world.release(old));
    chosen
}

pub fn remove_display(world: &mut World, bone: NodeId, index: i32) -> Result {
    let place = slot_at(world, bone, index)?;
    if displays(world, bone).index == index {
        edit_displays(world, bone).index = -1;
        hide(world, bone)?;
    }
    edit_displays(world, bone).slots.remove(place).node.into_iter().for_each(|node| world.release(node));
    Ok(())
}

fn slot_at(world: &World, bone: NodeId, index: i32) -> Result<usize> {
    let (count, name) = (displays(world, bone).slots.len(), world.tree[bone].name());
    usize::try_from(index).ok().filter(|&place| place < count).ok_or_else(|| {
        Error::engine_asserts(format!("the bone \"{name}\" has no display {index}: it has {count}, numbered from 0"))
    })
}

pub fn choose_display(world: &mut World, bone: NodeId, index: i32, force: bool) -> Result {
    let place = (index >= 0).then(|| slot_at(world, bone, index)).transpose()?;
    let displays = edit_displays(world, bone);
    displays.is_forced = force;
    if std::mem::replace(&mut displays.index, index) == index {
        return Ok(());
    }
    let next = place.and_then(|place| Some((displays.slots[place].node?, displays.slots[place].kind)));
    hide(world, bone)?;
    next.map_or(Ok(()), |(node, kind)| show(world, bone, node, kind))
}

pub fn hide(world: &mut World, bone: NodeId) -> Result {
    let Some((node, kind)) = edit_displays(world, bone).shown.take() else { return Ok(()) };
    if kind == Kind::Armature {
        world.tree.edit::<Armature>(node).parent_bone = None;
    }
    let detached = if world.tree.parent(node) == Some(bone) { world.detach(node, false) } else { Ok(()) };
    world.release(node);
    detached
}

/// A new display has the bone's colour, without that of its key.
fn show(world: &mut World, bone: NodeId, node: NodeId, kind: Kind) -> Result {
    match world.tree.parent(node) {
        Some(_) if kind != Kind::Armature => world.tree.set_held(node, true),
        _ => world.add_dormant_child(bone, node)?,
    }
    world.retain(node);
    edit_displays(world, bone).shown = Some((node, kind));
    world.tree[node].visible = displays(world, bone).are_visible;
    match kind {
        Kind::Armature => world.tree.edit::<Armature>(node).parent_bone = Some(bone),
        Kind::Particles => world.tree.edit::<Emitter>(node).restart(),
        _ => {}
    }
    tint(world, bone, [255; 4])
}

/// Gives the display its bone's colour times this one.
pub fn tint(world: &mut World, bone: NodeId, factor: [i32; 4]) -> Result {
    let Some((node, _)) = displays(world, bone).shown else { return Ok(()) };
    let own = world.tree[bone].displayed_color();
    let color = std::array::from_fn(|place| (i32::from(own[place]).wrapping_mul(factor[place]) / 255) as u8);
    if color == world.tree[node].color() {
        return Ok(());
    }
    let [red, green, blue, alpha] = color;
    world.set_color(node, [red, green, blue])?;
    world.set_opacity(node, alpha)
}

/// Has the display follow its bone for a step. A skin only does so if `has_moved`.
pub fn follow_bone(world: &mut World, bone: NodeId, seconds: f32, has_moved: bool) -> Result {
    let Bone { to_armature, displays: Displays { shown: Some((node, kind)), .. }, .. } = *world.tree.get(bone) else {
        return Ok(());
    };
    match kind {
        Kind::Skin if has_moved => place_skin(world, node, to_armature),
        Kind::Skin => {}
        Kind::Armature => animation::update(world, node, seconds)?,
        Kind::Particles => {
            let (pose, placement) = (Pose::of_matrix(to_armature), &mut world.tree[node].placement);
            placement.position = pose.position;
            placement.set_scale(pose.scale);
            update_emitter(world, node, seconds)?;
        }
        // The engine puts the bone's transform inside the node's own.
        Kind::Other => world.tree[node].spatial_mut().additional = Some(lift(to_armature, 1.0)),
    }
    Ok(())
}

/// In the armature's space. It has no size if the bone shows nothing.
pub fn display_box(world: &mut World, bone: NodeId) -> Result<Rect> {
    Ok(match displays(world, bone).shown {
        None => Rect::default(),
        Some((node, Kind::Armature)) => armature::bounding_box(world, node)?,
        Some((node, Kind::Other)) => world.measured(node)?.bounding_box(),
        Some((node, _)) => world.tree[node].bounding_box(),
    })
}
