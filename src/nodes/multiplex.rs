//! A layer that keeps several others, and has one of them at a time as its child.

use batchlab_base::error::{Error, Result};
use batchlab_scene::{Class, NodeId, Notice, World};

use crate::layer::{LAYER, create_layer};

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

pub fn create_multiplex(world: &mut World, layers: &[NodeId]) -> Result<NodeId> {
    let id = create_layer(world, &MULTIPLEX)?;
    world.tree[id].attach(Multiplex::default());
    layers.iter().for_each(|&layer| add_multiplex_layer(world, id, layer));
    layers.first().map_or(Ok(()), |&first| world.add_child(id, first, world.tree[first].local_z())).map(|()| id)
}

pub fn add_multiplex_layer(world: &mut World, id: NodeId, layer: NodeId) {
    world.retain(layer);
    world.tree.edit::<Multiplex>(id).layers.push(Some(layer));
}

/// With `gives_up`, it cannot switch back to the layer that it leaves.
pub fn switch_layer(world: &mut World, id: NodeId, index: usize, cleanup: bool, gives_up: bool) -> Result {
    let multiplex = world.tree.edit::<Multiplex>(id);
    let new = multiplex.layers.get(index).copied().flatten();
    let new = new.ok_or_else(|| Error::engine_asserts(format!("this LayerMultiplex has no layer {index}")))?;
    let slot = &mut multiplex.layers[std::mem::replace(&mut multiplex.shown, index)];
    if let Some(old) = if gives_up { slot.take() } else { *slot } {
        world.remove_child(id, old, cleanup)?;
        gives_up.then(|| world.autorelease(old));
    }
    world.add_child(id, new, world.tree[new].local_z())
}
