//! The deprecated LabelTTF and LabelBMFont. Each is a plain node around a label, which its global Z does not reach.

use crate::error::Result;
use crate::geometry::Vec2;
use crate::scene::{Class, NODE, NodeId, Notice, World};

pub static LABEL_TTF: Class = Class::new("cc.LabelTTF", &NODE).reacting(react);
pub static LABEL_BM_FONT: Class = Class::new("cc.LabelBMFont", &NODE).reacting(react);

/// A wrapper's label.
pub struct Wrapped(pub NodeId);

impl World {
    pub fn wrap_label(&mut self, class: &'static Class, label: NodeId) -> Result<NodeId> {
        let id = self.create_empty(class)?;
        self.tree[id].attach(Wrapped(label));
        self.tree[id].placement.set_anchor(Vec2::splat(0.5));
        self.tree[label].placement.set_anchor(Vec2::ZERO);
        self.set_cascades_color(id, std::ptr::eq(class, &LABEL_TTF))?;
        self.set_cascades_opacity(id, true)?;
        self.add_inner_child(id, label, 0)?;
        self.request_refresh(id);
        Ok(id)
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice != Notice::Refresh {
        return Ok(());
    }
    let size = world.measured(world.tree.get::<Wrapped>(id).0)?.placement.size();
    world.set_size(id, size)
}
