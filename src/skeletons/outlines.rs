//! A skeleton's debug drawing, which the engine gives to a DrawNode straight after the skeleton.

use batchlab_base::error::Result;
use batchlab_base::geometry::{Rgba, Vec2, vec2};
use batchlab_nodes::draw_node::Shapes;
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Place, Tree, World};
use batchlab_spine::Shape;

use crate::art::Form;
use crate::node::SkeletonNode;

static OUTLINES: Class = Class::new("cc.DrawNode", &NODE);

const RED: Rgba = [255, 0, 0, 255];
const GREEN: Rgba = [0, 255, 0, 255];
const BLUE: Rgba = [0, 0, 255, 255];
const YELLOW: Rgba = [255, 255, 0, 255];

#[derive(Clone, Copy, Default)]
pub struct Outlines {
    pub slots: bool,
    pub bones: bool,
    pub meshes: bool,
}

fn holder(tree: &Tree, skeleton: NodeId) -> Option<NodeId> {
    tree.inner_children(skeleton).next()
}

pub fn outlines(tree: &Tree, skeleton: NodeId) -> Outlines {
    holder(tree, skeleton).map_or_else(Outlines::default, |holder| *tree.get(holder))
}

pub fn edit_outlines(world: &mut World, skeleton: NodeId) -> Result<&mut Outlines> {
    if holder(&world.tree, skeleton).is_none() {
        let made = world.create(&OUTLINES, Outlines::default())?;
        world.add_inner_child(skeleton, made, 0)?;
    }
    Ok(world.tree.edit(holder(&world.tree, skeleton).expect("it was just added")))
}

impl Content for Outlines {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        let Some(parent) = canvas.tree.parent(canvas.tree.id_of(at.owner)) else { return };
        let node = canvas.tree.get::<SkeletonNode>(parent);
        match self.shapes(node) {
            Ok(shapes) => shapes.draw(&Place { transform: at.transform * node.to_node(), ..*at }, canvas),
            Err(error) => canvas.fail(at, error),
        }
    }
}

impl Outlines {
    fn shapes(self, SkeletonNode { skeleton, art, .. }: &SkeletonNode) -> Result<Shapes> {
        let mut shapes = Shapes::default();
        for (slot, attachment) in skeleton.draw_order().filter_map(|(slot, shown)| Some((slot, shown?))) {
            match (&art.data.attachments[attachment].shape, art.pictures[attachment].first().map(|it| &it.form)) {
                (_, Some(Form::Quad(quad))) if self.slots => {
                    let corners = quad.transformed(&skeleton.bones()[art.data.slots[slot].bone]).vertices();
                    shapes.add_path(&[0, 1, 3, 2].map(|corner| corners[corner].position), true, BLUE)?;
                }
                (Shape::Mesh(_, mesh), _) if self.meshes => {
                    let points: Vec<Vec2> = skeleton.posed(slot, &mesh.vertices).collect();
                    for triangle in mesh.triangles.as_chunks::<3>().0 {
                        shapes.add_path(&triangle.map(|corner| points[usize::from(corner)]), true, YELLOW)?;
                    }
                }
                _ => {}
            }
        }
        for (bone, world) in art.data.bones.iter().zip(skeleton.bones()).filter(|_| self.bones) {
            shapes.add_path(&[world.translation, world.transform_point2(vec2(bone.length, 0.0))], false, RED)?;
            shapes.add_points(&[world.translation], 4.0, if bone.parent.is_none() { BLUE } else { GREEN })?;
        }
        Ok(shapes)
    }
}
