//! The skeletons of Cocos Studio 2. A bone is a plain node whose other children are its skins. A skeleton draws the skins
//! of all of its bones in one run, in the order of those bones' local Z, wherever they are in the tree.

use batchlab_base::error::Result;
use batchlab_base::geometry::{Rect, Vec2, vec2};
use batchlab_batch::{Blend, DrawKind, Geometry, Vertex};
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Notice, Paint, Place, Singleton, Tree, World};
use rustc_hash::FxHashMap;

use crate::blend::set_blend;

pub static BONE_NODE: Class = Class::new("ccs.BoneNode", &NODE).reacting(react);
pub static SKELETON_NODE: Class = Class::new("ccs.SkeletonNode", &BONE_NODE);

pub struct BoneNode {
    /// Its skins take it as they are added.
    pub blend: Blend,
    /// Whether it draws the editor's mark for itself, and that mark's length, width and colour.
    pub shows_mark: bool,
    pub mark_size: Vec2,
    pub mark_color: [f32; 4],
    /// Breaks ties in local Z across the skeleton.
    arrival: u64,
}

/// A skeleton's attachment: sets of skins by name, each a skin's name for a bone's.
#[derive(Default)]
pub struct SkinGroups(pub FxHashMap<String, Vec<(String, String)>>);

#[derive(Default)]
struct Arrivals(u64);

impl Singleton for Arrivals {}

/// `class` is [`BONE_NODE`] or [`SKELETON_NODE`]. As in the engine, neither takes a colour from its parent.
pub fn create_bone_node(world: &mut World, class: &'static Class) -> Result<NodeId> {
    // A skeleton's own mark is clear until it is given a colour.
    let (length, mark_color) = if class.is(&SKELETON_NODE) { (20.0, [0.0; 4]) } else { (50.0, [1.0; 4]) };
    let mark_size = vec2(length, 20.0);
    let bone = BoneNode { blend: Blend::STRAIGHT, shows_mark: false, mark_size, mark_color, arrival: 0 };
    let id = world.create(class, bone)?;
    world.tree.keep_own_color(id);
    Ok(id)
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::ChildAdded(child) if is_bone(&world.tree, child) => note_arrival(world, child),
        Notice::ChildAdded(skin) => set_blend(world, skin, world.tree.get::<BoneNode>(id).blend),
        _ => {}
    }
    Ok(())
}

fn note_arrival(world: &mut World, bone: NodeId) {
    let Arrivals(count) = world.singletons.get();
    *count += 1;
    world.tree.edit::<BoneNode>(bone).arrival = *count;
}

/// Works for any node. A bone also goes behind the skeleton's others of that Z.
pub fn set_local_z(world: &mut World, id: NodeId, z: i32) {
    if is_bone(&world.tree, id) && world.tree[id].local_z() != z {
        note_arrival(world, id);
    }
    world.tree.set_local_z(id, z);
}

/// Works for any node. A bone passes it on to its skins.
pub fn set_blend_with_skins(world: &mut World, id: NodeId, blend: Blend) {
    match world.tree[id].part_mut::<BoneNode>().map(|bone| std::mem::replace(&mut bone.blend, blend)) {
        None => set_blend(world, id, blend),
        Some(old) if old == blend => {}
        Some(_) => Vec::from_iter(skins(&world.tree, id)).into_iter().for_each(|skin| set_blend(world, skin, blend)),
    }
}

fn is_bone(tree: &Tree, id: NodeId) -> bool {
    tree[id].class.is(&BONE_NODE)
}

pub fn skins(tree: &Tree, bone: NodeId) -> impl Iterator<Item = NodeId> {
    tree.children(bone).filter(|&child| !is_bone(tree, child))
}

pub fn child_bones(tree: &Tree, bone: NodeId) -> impl Iterator<Item = NodeId> {
    tree.children(bone).filter(|&child| is_bone(tree, child))
}

/// All the bones under one, each before its children and after its later siblings.
pub fn sub_bones(tree: &Tree, bone: NodeId) -> impl Iterator<Item = NodeId> {
    let mut waiting: Vec<_> = child_bones(tree, bone).collect();
    std::iter::from_fn(move || waiting.pop().inspect(|&bone| waiting.extend(child_bones(tree, bone))))
}

/// The nearest one, if only bones lie between. A skeleton is its own.
pub fn skeleton_of(tree: &Tree, bone: NodeId) -> Option<NodeId> {
    tree.lineage(bone).take_while(|&id| is_bone(tree, id)).find(|&id| tree[id].class.is(&SKELETON_NODE))
}

/// Around the skins that it shows, in its own space.
pub fn skins_box(tree: &Tree, bone: NodeId) -> Rect {
    around(skins(tree, bone).filter(|&skin| tree[skin].visible).map(|skin| tree[skin].bounding_box()))
}

/// In its parent's space. That of a skeleton is around the skins of its bones too.
pub fn bounding_box(tree: &Tree, id: NodeId) -> Rect {
    let in_skeleton = |bone| {
        let up_to_skeleton = tree.lineage(bone).take_while(|&ancestor| ancestor != id);
        let to_skeleton = up_to_skeleton.map(|step| tree[step].to_parent()).reduce(|inner, outer| outer * inner);
        skins_box(tree, bone).transformed(&to_skeleton.unwrap_or_default())
    };
    let others = sub_bones(tree, id).take_while(|_| tree[id].class.is(&SKELETON_NODE));
    around(others.chain([id]).map(in_skeleton)).transformed(&tree[id].to_parent())
}

fn around(areas: impl Iterator<Item = Rect>) -> Rect {
    Rect::around(areas.filter(|&area| area != Rect::default()).flat_map(Rect::corners))
}

impl Content for BoneNode {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        if self.shows_mark {
            self.mark_bone(at, canvas);
        }
    }

    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        let (tree, id) = (canvas.tree, canvas.tree.id_of(at.owner));
        match skeleton_of(tree, id) {
            None => canvas.between_children(at, |canvas| self.draw(at, canvas)),
            Some(skeleton) if skeleton == id => self.visit_skeleton(at, canvas),
            Some(_) => child_bones(tree, id).for_each(|bone| canvas.visit(bone, &at.transform)),
        }
    }

    fn visits_children_plainly(&self) -> bool {
        false
    }
}

impl BoneNode {
    /// As in the engine, the skins of a skeleton inside it are drawn by both.
    fn visit_skeleton(&self, at: &Place, canvas: &mut Canvas) {
        let tree = canvas.tree;
        canvas.between_children(at, |_| {});
        let (mut bones, mut next) = (vec![*at], 0);
        while let Some(&parent) = bones.get(next) {
            let place = |bone: NodeId| Place {
                node: &tree[bone],
                owner: bone.owner(),
                transform: parent.transform * tree[bone].to_parent(),
            };
            bones.extend(child_bones(tree, tree.id_of(parent.owner)).filter(|&bone| tree[bone].visible).map(place));
            next += 1;
        }
        let (bones, state) = (&mut bones[1..], |at: &Place| tree.get::<Self>(tree.id_of(at.owner)));
        bones.sort_by_key(|bone| (bone.node.local_z(), state(bone).arrival));
        for bone in &*bones {
            skins(tree, tree.id_of(bone.owner)).for_each(|skin| canvas.visit_held(bone, skin));
        }
        if self.shows_mark {
            let Vec2 { x, y } = self.mark_size / 2.0;
            self.mark(at, canvas, [vec2(0.0, -y), vec2(x / 4.0, 0.0), vec2(0.0, y), vec2(-x / 4.0, 0.0)]);
            self.mark(at, canvas, [vec2(0.0, -y / 4.0), vec2(-x, 0.0), vec2(0.0, y / 4.0), vec2(x, 0.0)]);
            bones.iter().for_each(|bone| state(bone).mark_bone(bone, canvas));
        }
    }

    fn mark_bone(&self, at: &Place, canvas: &mut Canvas) {
        let Vec2 { x: length, y: width } = self.mark_size;
        let shoulder = vec2(length / 10.0, width / 2.0);
        self.mark(at, canvas, [shoulder.with_y(-shoulder.y), Vec2::ZERO, shoulder, vec2(length, 0.0)]);
    }

    /// Each is a draw call.
    fn mark(&self, at: &Place, canvas: &mut Canvas, corners: [Vec2; 4]) {
        let (anchor, color) =
            (at.node.placement.anchor_in_points(), self.mark_color.map(|share| (share * 255.0) as u8));
        let vertex = |corner: usize| Vertex { position: corners[corner] + anchor, uv: Vec2::ZERO, color };
        let paint = Paint::plain(DrawKind::Shapes, self.blend);
        canvas.primitives(at, paint, Geometry::Triangles, [0, 1, 2, 0, 2, 3].map(vertex));
    }
}
