//! The deprecated LabelTTF and LabelBMFont. Each is a plain node around a label, which its global Z does not reach.

use batchlab_base::error::Result;
use batchlab_base::geometry::Vec2;
use batchlab_scene::{Class, NODE, NodeId, Notice, World};

pub static LABEL_TTF: Class = Class::new("cc.LabelTTF", &NODE).reacting(react);
pub static LABEL_BM_FONT: Class = Class::new("cc.LabelBMFont", &NODE).reacting(react);

/// A wrapper's label.
pub struct Wrapped(pub NodeId);

pub fn wrap_label(world: &mut World, class: &'static Class, label: NodeId) -> Result<NodeId> {
    let id = world.create_empty(class)?;
    world.tree[id].attach(Wrapped(label));
    world.tree[id].placement.set_anchor(Vec2::splat(0.5));
    world.tree[label].placement.set_anchor(Vec2::ZERO);
    world.set_cascades_color(id, std::ptr::eq(class, &LABEL_TTF))?;
    world.set_cascades_opacity(id, true)?;
    world.add_inner_child(id, label, 0)?;
    world.request_refresh(id);
    Ok(id)
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice != Notice::Refresh {
        return Ok(());
    }
    let size = world.measured(world.tree.get::<Wrapped>(id).0)?.placement.size();
    world.set_size(id, size)
}
