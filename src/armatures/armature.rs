//! The armature node: its bones, its box, and how it is drawn.

use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Rect, Vec2};
use batchlab_batch::{Blend, Quad};
use batchlab_editor_files::armature::{AnimationData, ArmatureData};
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Notice, Paint, Place, World};
use rustc_hash::FxHashMap;

use crate::animation::{self, Player};
use crate::bone::{self, Bone, add_child_bone, create_bone};
use crate::display::{self, Kind, Origin, choose_display, display_box};
use crate::library::Library;

pub static ARMATURE: Class = Class::new("ccs.Armature", &NODE).reacting(react).with_own_update();

/// How many armatures may be made inside each other.
const MAX_NESTING: usize = 32;

pub struct Armature {
    pub data: Rc<ArmatureData>,
    /// In the order in which they were added. It holds a reference to each.
    pub bones: Vec<NodeId>,
    by_name: FxHashMap<String, NodeId>,
    pub(crate) roots: Vec<NodeId>,
    /// The bone that shows it.
    pub parent_bone: Option<NodeId>,
    /// For the skins whose bones have the usual one.
    pub blend: Blend,
    /// A share of the box around its first pose. The node's own anchor is from its origin, which is inside that box.
    pub anchor: Vec2,
    /// From the corner of that box to the origin.
    pub offset: Vec2,
    /// Where it was on its last update.
    last_place: Option<Affine2>,
    pub(crate) player: Player,
}

impl Armature {
    pub fn bone(&self, name: &str) -> Option<NodeId> {
        self.by_name.get(name).copied()
    }
}

impl Content for Armature {
    /// Its children are drawn in one run, whatever their local Z. A hidden bone still draws, and nothing is culled.
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        if canvas.is_seen() {
            self.draw_children(canvas.tree.id_of(at.owner), at, canvas);
        }
    }

    fn visits_children_plainly(&self) -> bool {
        false
    }
}

impl Armature {
    /// `outermost` is this armature, or the one that it is inside of.
    fn draw_children(&self, id: NodeId, outermost: &Place, canvas: &mut Canvas) {
        let tree = canvas.tree;
        for child in tree.children(id) {
            let Some(bone) = tree[child].part::<Bone>() else {
                canvas.visit(child, &outermost.transform);
                continue;
            };
            match bone.displays.shown {
                None => {}
                Some((skin, Kind::Skin)) => self.draw_skin(bone, skin, outermost, canvas),
                Some((inner, Kind::Armature)) => tree.get::<Self>(inner).draw_children(inner, outermost, canvas),
                Some((node, Kind::Particles | Kind::Other)) => canvas.visit_held(outermost, node),
            }
        }
    }

    /// A hidden skin shrinks to a point, and still takes part in batching.
    fn draw_skin(&self, bone: &Bone, skin: NodeId, outermost: &Place, canvas: &mut Canvas) {
        let (node, sprite) = (&canvas.tree[skin], canvas.tree.get::<Sprite>(skin));
        let blend = [bone.blend, self.blend].into_iter().find(|&blend| blend != Blend::PREMULTIPLIED);
        let paint = Paint { blend: blend.unwrap_or(Blend::normal(sprite.texture().premultiplied)), ..sprite.paint() };
        let mut quad = sprite.quad(node);
        // The engine flips a skin twice, so only a trimmed picture's margins change sides.
        if sprite.flipped != [false; 2] {
            let (upright, center) = (sprite.frame().quad, |quad: Quad| quad.origin + (quad.across + quad.up) / 2.0);
            quad = Quad { origin: upright.origin + center(quad) - center(upright), color: quad.color, ..upright };
        }
        let quad = if node.visible { quad } else { Quad { across: Vec2::ZERO, up: Vec2::ZERO, ..quad } };
        let transform = outermost.transform * node.to_parent();
        canvas.quad(&Place { node, owner: skin.owner(), transform }, paint, quad);
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Entered => world.schedule_update(id, 0, None),
        Notice::Exited => world.unschedule_update(id),
        Notice::Update(seconds) if world.tree.is_alive(id) => {
            let place = Some(world.tree[id].placement.to_parent());
            let has_moved = world.tree.get::<Armature>(id).last_place != place;
            if has_moved {
                world.tree.edit::<Armature>(id).last_place = place;
            }
            return animation::advance(world, id, seconds).and_then(|()| bone::pose_all(world, id, seconds, has_moved));
        }
        // As in the engine, a new size forgets the offset.
        Notice::Resized => {
            let anchor = world.tree.get::<Armature>(id).anchor;
            world.tree[id].placement.set_anchor(anchor);
        }
        Notice::Released => {
            let armature = world.tree.edit::<Armature>(id);
            (armature.roots, armature.player.bones) = Default::default();
            std::mem::take(&mut armature.bones).into_iter().for_each(|bone| world.release(bone));
        }
        _ => {}
    }
    Ok(())
}

/// An empty name gives one without bones.
pub fn create_armature(world: &mut World, name: &str) -> Result<NodeId> {
    create_inside(world, name, None, 0)
}

pub(crate) fn create_inside(
    world: &mut World,
    name: &str,
    parent_bone: Option<NodeId>,
    depth: usize,
) -> Result<NodeId> {
    if depth > MAX_NESTING {
        return Err(Error::new(format!("the armature \"{name}\" is inside itself, or over {MAX_NESTING} others")));
    }
    let (data, animation, folder) = match name {
        "" => {
            (Rc::new(ArmatureData { name: "new_armature".into(), ..Default::default() }), Rc::default(), Rc::default())
        }
        _ => world.singletons.get::<Library>().data_of(name)?,
    };
    let armature = Armature {
        data: data.clone(),
        bones: Vec::new(),
        by_name: FxHashMap::default(),
        roots: Vec::new(),
        parent_bone,
        blend: Blend::PREMULTIPLIED,
        anchor: Vec2::ZERO,
        offset: Vec2::ZERO,
        last_place: None,
        player: Player::new(animation.clone()),
    };
    let id = world.create(&ARMATURE, armature)?;
    world.tree.set_name(id, &data.name);
    add_bones(world, id, &data, &animation, Origin { folder: &folder, depth })?;
    animation::update(world, id, 0.0)?;
    fit_box(world, id)?;
    world.set_cascades_opacity(id, true)?;
    world.set_cascades_color(id, true).map(|()| id)
}

/// Each bone starts as the first key of the first movement has it.
fn add_bones(world: &mut World, id: NodeId, data: &ArmatureData, animation: &AnimationData, from: Origin) -> Result {
    for bone_data in &data.bones {
        let bone = create_bone(world, bone_data.clone())?;
        add_bone(world, id, bone, &bone_data.parent)?;
        let fixed = Some(bone_data.pose).filter(|_| !data.keys_are_offsets);
        bone_data.displays.iter().try_for_each(|shown| display::add_from_data(world, bone, shown, fixed, from))?;
        if let Some(track) = animation.movements.first().and_then(|movement| movement.tracks.get(&bone_data.name)) {
            world.tree.edit::<Bone>(bone).tween.state = track.keys[0].state;
            choose_display(world, bone, track.keys[0].state.display, false)?;
        }
    }
    Ok(())
}

pub fn add_bone(world: &mut World, id: NodeId, bone: NodeId, parent: &str) -> Result {
    let name = world.tree[bone].name().to_owned();
    if world.tree.get::<Armature>(id).bone(&name).is_some() || bone::armature_of(world, bone).is_some() {
        return Err(Error::engine_asserts(format!("a bone named \"{name}\" has been added already")));
    }
    world.add_child(id, bone, world.tree[bone].local_z())?;
    world.retain(bone);
    world.tree.edit::<Bone>(bone).armature = Some(id);
    let armature = world.tree.edit::<Armature>(id);
    let parent = armature.bone(parent).filter(|_| !parent.is_empty());
    armature.bones.push(bone);
    armature.by_name.insert(name, bone);
    hang(world, id, bone, parent)
}

fn hang(world: &mut World, id: NodeId, bone: NodeId, parent: Option<NodeId>) -> Result {
    match parent {
        Some(parent) => add_child_bone(world, parent, bone)?,
        None => world.tree.edit::<Armature>(id).roots.push(bone),
    }
    Ok(())
}

/// As in the engine, a bone that loses its parent to an empty name is posed no more.
pub fn change_bone_parent(world: &mut World, id: NodeId, bone: NodeId, parent: &str) -> Result {
    expect_own(world, id, bone)?;
    bone::leave_parent_bone(world, bone);
    if parent.is_empty() {
        return Ok(());
    }
    let armature = world.tree.edit::<Armature>(id);
    armature.roots.retain(|&root| root != bone);
    let parent = armature.bone(parent);
    hang(world, id, bone, parent)
}

pub fn remove_bone(world: &mut World, id: NodeId, bone: NodeId, recursive: bool) -> Result {
    expect_own(world, id, bone)?;
    bone::cut_off(world, bone, recursive)?;
    world.tree.edit::<Bone>(bone).armature = None;
    let armature = world.tree.edit::<Armature>(id);
    armature.by_name.retain(|_, other| *other != bone);
    armature.player.bones = armature.player.bones.iter().copied().filter(|&other| other != bone).collect();
    [&mut armature.bones, &mut armature.roots].into_iter().for_each(|list| list.retain(|&other| other != bone));
    let removed = world.remove_child(id, bone, true);
    world.release(bone);
    removed
}

fn expect_own(world: &World, id: NodeId, bone: NodeId) -> Result {
    let stranger = || Error::engine_asserts(format!("\"{}\" is not a bone of this armature", world.tree[bone].name()));
    (bone::armature_of(world, bone) == Some(id)).then_some(()).ok_or_else(stranger)
}

/// Around what it shows now, in its parent's space.
pub fn bounding_box(world: &mut World, id: NodeId) -> Result<Rect> {
    let mut corners = Vec::new();
    for bone in drawn_bones(world, id) {
        corners.extend(Some(display_box(world, bone)?).filter(|&area| area != Rect::default()).map(Rect::corners));
    }
    Ok(Rect::around(corners.into_iter().flatten()).transformed(&world.tree[id].placement.to_parent()))
}

pub fn drawn_bones(world: &World, id: NodeId) -> Vec<NodeId> {
    world.tree.children(id).filter(|&child| world.tree[child].class.is(&bone::BONE)).collect()
}

/// Takes the size of what it shows now, and anchors itself at its origin.
pub fn fit_box(world: &mut World, id: NodeId) -> Result {
    let area = bounding_box(world, id)?;
    world.set_size(id, area.size)?;
    world.tree.edit::<Armature>(id).offset = Vec2::ZERO - area.origin;
    if area.size.min_element() > 0.0 {
        set_anchor(world, id, (Vec2::ZERO - area.origin) / area.size);
    }
    Ok(())
}

pub fn set_anchor(world: &mut World, id: NodeId, anchor: Vec2) {
    let (size, armature) = (world.tree[id].placement.size(), world.tree.edit::<Armature>(id));
    if std::mem::replace(&mut armature.anchor, anchor) != anchor {
        let from_origin = (anchor - armature.offset / size).map(|share| if share.is_finite() { share } else { 0.0 });
        world.tree[id].placement.set_anchor(from_origin);
    }
}
