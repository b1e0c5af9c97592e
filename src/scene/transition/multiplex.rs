//! A layer that keeps several others, and has one of them at a time as its child.

use crate::error::{Error, Result};
use crate::scene::nodes::layer::LAYER;
use crate::scene::{Class, NodeId, Notice, World};

pub static MULTIPLEX: Class = Class::new("cc.LayerMultiplex", &LAYER).reacting(react);

#[derive(Default)]
pub struct Multiplex {
    /// One that has been given up leaves a gap.
    layers: Vec<Option<NodeId>>,
    shown: usize,
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Released {
        let layers = std::mem::take(&mut world.tree.edit::<Multiplex>(id).layers);
        layers.into_iter().flatten().for_each(|layer| world.release(layer));
    }
    Ok(())
}

impl World {
    pub fn create_multiplex(&mut self, layers: &[NodeId]) -> Result<NodeId> {
        let id = self.create_layer(&MULTIPLEX)?;
        self.tree[id].attach(Multiplex::default());
        layers.iter().for_each(|&layer| self.add_multiplex_layer(id, layer));
        layers.first().map_or(Ok(()), |&first| self.add_child(id, first, self.tree[first].local_z())).map(|()| id)
    }

    pub fn add_multiplex_layer(&mut self, id: NodeId, layer: NodeId) {
        self.retain(layer);
        self.tree.edit::<Multiplex>(id).layers.push(Some(layer));
    }

    /// With `gives_up`, it cannot switch back to the layer that it leaves.
    pub fn switch_layer(&mut self, id: NodeId, index: usize, cleanup: bool, gives_up: bool) -> Result {
        let multiplex = self.tree.edit::<Multiplex>(id);
        let new = multiplex.layers.get(index).copied().flatten();
        let new = new.ok_or_else(|| Error::engine_asserts(format!("this LayerMultiplex has no layer {index}")))?;
        let slot = &mut multiplex.layers[std::mem::replace(&mut multiplex.shown, index)];
        if let Some(old) = if gives_up { slot.take() } else { *slot } {
            self.remove_child(id, old, cleanup)?;
            gives_up.then(|| self.autorelease(old));
        }
        self.add_child(id, new, self.tree[new].local_z())
    }
}
