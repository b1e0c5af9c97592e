//! A node whose children each move at a share of its own movement.

use batchlab_base::error::Result;
use batchlab_base::geometry::Vec2;
use batchlab_scene::{Class, NODE, NodeId, Singleton, World};

pub static PARALLAX: Class = Class::new("cc.ParallaxNode", &NODE);

/// An attachment of each child.
#[derive(Clone, Copy)]
pub struct Depth {
    pub ratio: Vec2,
    pub offset: Vec2,
}

/// Each parallax node, and where it was when its children were last placed.
#[derive(Default)]
struct Parallaxes(Vec<(NodeId, Option<Vec2>)>);

impl Singleton for Parallaxes {
    fn after_layout(world: &mut World) -> Result {
        follow_parallaxes(world);
        Ok(())
    }
}

pub fn create_parallax(world: &mut World) -> Result<NodeId> {
    let id = world.create_empty(&PARALLAX)?;
    world.singletons.get::<Parallaxes>().0.push((id, None));
    Ok(id)
}

pub fn add_parallax_child(world: &mut World, id: NodeId, child: NodeId, z: i32, depth: Depth) -> Result {
    world.tree[child].attach(depth);
    place_at_depth(world, child, summed_position(world, id));
    world.add_child(id, child, z)
}

fn follow_parallaxes(world: &mut World) {
    let mut parallaxes = std::mem::take(world.singletons.get::<Parallaxes>());
    parallaxes.0.retain(|&(id, _)| world.tree.is_alive(id));
    for (id, last) in &mut parallaxes.0 {
        let position = summed_position(world, *id);
        if last.replace(position) != Some(position) {
            let children: Vec<_> = world.tree.children(*id).collect();
            children.into_iter().for_each(|child| place_at_depth(world, child, position));
        }
    }
    *world.singletons.get() = parallaxes;
}

/// The engine adds up the ancestors' positions, and heeds nothing else of their transforms.
fn summed_position(world: &World, id: NodeId) -> Vec2 {
    world.tree.lineage(id).map(|node| world.tree[node].placement.position).sum()
}

fn place_at_depth(world: &mut World, child: NodeId, position: Vec2) {
    if let Some(&Depth { ratio, offset }) = world.tree[child].part() {
        world.tree[child].placement.position = position * ratio - position + offset;
    }
}
