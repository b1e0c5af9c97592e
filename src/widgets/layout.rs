//! Layout: a widget that may have a background, clip its children and arrange them.
//!
//! | feature | draw calls |
//! | --- | --- |
//! | background colour | one of its own |
//! | background image | shares them like a sprite |
//! | stencil clipping | two of its own, and nothing inside batches with anything outside |
//! | scissor clipping | none, but it ends the batch on the way in and on the way out |

use batchlab_batch::{Blend, DrawKind, Geometry, Op, Program, Quad, StateChange};
use batchlab_lang::tr;
use batchlab_nodes::clipping::stencil_clip;
use batchlab_scene::{Canvas, Content, Paint, Place};

use crate::arrange::{Arrangement, arrange, arrangement, set_arrangement, supply_parameter};
use crate::background;
use crate::background::Background;
use crate::prelude::*;
use crate::widget::{container_of, make_widget, widget};

pub static LAYOUT: Class = Class::new("ccui.Layout", &WIDGET).reacting(react);
pub static H_BOX: Class = Class::new("ccui.HBox", &LAYOUT);
pub static V_BOX: Class = Class::new("ccui.VBox", &LAYOUT);
pub static RELATIVE_BOX: Class = Class::new("ccui.RelativeBox", &LAYOUT);

/// The public fields can be set through [`batchlab_scene::Tree::edit`].
#[derive(Default)]
pub struct Layout {
    pub clips: bool,
    /// Whether it clips with the scissor, and not the stencil.
    pub uses_scissor: bool,
    pub(crate) arrangement: Arrangement,
    pub(crate) background: Background,
}

impl Layout {
    pub fn background(&self) -> &Background {
        &self.background
    }

    pub fn arrangement(&self) -> Arrangement {
        self.arrangement
    }
}

impl Content for Layout {
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        let content = |canvas: &mut Canvas| canvas.between_children(at, |_| {});
        if !self.clips {
            content(canvas);
        } else if self.uses_scissor {
            let area = scissor_area(canvas, canvas.tree.id_of(at.owner));
            canvas.queue_if(canvas.profile.scissor_layouts_have_a_queue, at, |canvas| {
                scissor_clip(at, canvas, area, false);
            });
        } else {
            let shape = Quad::upright(Rect::of_size(at.node.placement.size()), Rect::default(), [0, 255, 0, 255]);
            let paint = Paint { program: Program::Shape, ..Paint::plain(DrawKind::Shapes, Blend::PREMULTIPLIED) };
            let stencil = |canvas: &mut Canvas| canvas.primitives(at, paint, Geometry::Triangles, shape.triangles());
            stencil_clip(at, canvas, false, stencil, content);
        }
    }
}

/// Visits a node's children with the scissor set to an area of the scene, `within` the outer scissor or in its place.
pub(crate) fn scissor_clip(at: &Place, canvas: &mut Canvas, area: Rect, within: bool) {
    let origin = area.origin * canvas.view.scale() + canvas.view.scene_area().origin;
    let area = Rect { origin: origin.trunc(), size: (area.size * canvas.view.scale()).trunc().max(Vec2::ZERO) };
    canvas.command(at, Op::State(StateChange::PushScissor { area, within }));
    canvas.between_children(at, |_| {});
    canvas.command(at, Op::State(StateChange::PopScissor));
}

/// Most engines subtract the anchor offset from the corner twice. All consider outer clips only through an unbroken
/// chain of layouts.
fn scissor_area(canvas: &Canvas, id: NodeId) -> Rect {
    let tree = canvas.tree;
    let (placement, to_world) = (&tree[id].placement, tree.to_world(id));
    let size = placement.size() * vec2(to_world.matrix2.x_axis.x, to_world.matrix2.y_axis.y);
    let mut area = Rect { origin: to_world.translation, size };
    let mut shifted = area.origin - size * placement.anchor();
    if canvas.profile.scissor_follows_corners {
        area = Rect::around([area.origin, to_world.transform_point2(placement.size())]);
        shifted = area.origin;
    }
    let mut layouts = tree.lineage(id).skip(1).map_while(|node| Some((node, tree[node].part::<Layout>()?)));
    let Some((outer, _)) = layouts.find(|(_, layout)| layout.clips) else { return Rect { origin: shifted, ..area } };
    let inside = area.intersection(scissor_area(canvas, outer));
    Rect { origin: Vec2::select(inside.origin.cmpgt(area.origin), inside.origin, shifted), ..inside }
}

pub(crate) struct LayoutKind;

impl Kind for LayoutKind {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        create_layout(world, &LAYOUT)
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let Layout { clips, uses_scissor, ref background, .. } = *world.tree.get(from);
        let (background, arrangement) = (background.clone(), arrangement(world, from));
        let layout = world.tree.edit::<Layout>(to);
        (layout.clips, layout.uses_scissor) = (clips, uses_scissor);
        set_arrangement(world, to, arrangement);
        background::set_all(world, to, background)
    }

    fn renderer(&self, _: &World, id: NodeId) -> NodeId {
        id
    }
}

/// `class` is [`LAYOUT`] or one of the boxes.
pub fn create_layout(world: &mut World, class: &'static Class) -> Result<NodeId> {
    let id = create_layout_of(world, class, &LayoutKind)?;
    let boxes =
        [(&H_BOX, Arrangement::Horizontal), (&V_BOX, Arrangement::Vertical), (&RELATIVE_BOX, Arrangement::Relative)];
    if let Some((_, arrangement)) = boxes.into_iter().find(|(kind, _)| class.is(kind)) {
        set_arrangement(world, id, arrangement);
    }
    Ok(id)
}

pub(crate) fn create_layout_of(world: &mut World, class: &'static Class, kind: &'static dyn Kind) -> Result<NodeId> {
    let id = world.create(class, Layout::default())?;
    make_widget(world, id, kind);
    world.tree.state::<Widget>(id).ignores_size = false;
    world.tree[id].placement.set_anchor(Vec2::ZERO);
    Ok(id)
}

/// Adds a child as its parent's class would: a layout gives it its own global Z, a scroll view puts it in its
/// container, and a list makes it an item.
pub fn add_content(world: &mut World, parent: NodeId, child: NodeId, z: i32) -> Result {
    if !world.tree[parent].class.is(&LAYOUT) {
        return world.add_child(parent, child, z);
    }
    let container = container_of(world, parent);
    impose_global_z(world, container, child)?;
    world.add_child(container, child, z)?;
    widget(world, parent).kind.adopted(world, parent, child)
}

fn impose_global_z(world: &mut World, layout: NodeId, child: NodeId) -> Result {
    let (z, own) = (world.tree[layout].global_z(), world.tree[child].global_z());
    let imposed = world.tree[child].part::<Imposed>().map_or(0.0, |imposed| imposed.0);
    if own != z && own != imposed {
        world.remark(child, tr!("global-z-overwritten"));
    }
    if z != imposed {
        world.tree[child].attach(Imposed(z));
    }
    world.set_global_z(child, z)
}

/// The global Z that a layout last gave a node. Overwriting that one needs no remark.
struct Imposed(f32);

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::GlobalZChanged => {
            let children: Vec<_> = world.tree.children(id).collect();
            children.into_iter().try_for_each(|child| impose_global_z(world, id, child))?;
        }
        Notice::Resized => background::fit(world, id)?,
        Notice::ChildAdded(child) => {
            supply_parameter(world, id, child);
            world.request_refresh(id);
        }
        Notice::Entered | Notice::ChildRemoved(_) => world.request_refresh(id),
        Notice::Refresh => arrange(world, id),
        _ => {}
    }
    Ok(())
}
