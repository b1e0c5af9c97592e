//! A node whose children each move at a share of its own movement.

use crate::error::Result;
use crate::geometry::Vec2;
use crate::scene::{Callback, Class, NODE, NodeId, World};

pub static PARALLAX: Class = Class::new("cc.ParallaxNode", &NODE);

/// An attachment of each child.
#[derive(Clone, Copy)]
pub struct Depth {
    pub ratio: Vec2,
    pub offset: Vec2,
}

/// Each parallax node, and where it was when its children were last placed.
#[derive(Default)]
pub(super) struct Parallaxes(Vec<(NodeId, Option<Vec2>)>);

impl World {
    pub fn create_parallax(&mut self) -> Result<NodeId> {
        let id = self.create_empty(&PARALLAX)?;
        self.actions.parallaxes.0.push((id, None));
        if self.actions.parallaxes.0.len() == 1 {
            // This frame's actions have asked for no pass.
            self.follow_parallaxes_later();
        }
        Ok(id)
    }

    pub fn add_parallax_child(&mut self, id: NodeId, child: NodeId, z: i32, depth: Depth) -> Result {
        self.tree[child].attach(depth);
        self.place_at_depth(child, self.summed_position(id));
        self.add_child(id, child, z)
    }

    /// Has the children placed once this frame's updates and timers have moved the nodes.
    pub(super) fn follow_parallaxes_later(&mut self) {
        if !self.actions.parallaxes.0.is_empty() {
            self.scheduler.defer(Callback::new(|world, _| {
                world.follow_parallaxes();
                Ok(Default::default())
            }));
        }
    }

    fn follow_parallaxes(&mut self) {
        let mut parallaxes = std::mem::take(&mut self.actions.parallaxes);
        parallaxes.0.retain(|&(id, _)| self.tree.is_alive(id));
        for (id, last) in &mut parallaxes.0 {
            let position = self.summed_position(*id);
            if last.replace(position) != Some(position) {
                let children: Vec<_> = self.tree.children(*id).collect();
                children.into_iter().for_each(|child| self.place_at_depth(child, position));
            }
        }
        self.actions.parallaxes = parallaxes;
    }

    /// The engine adds up the ancestors' positions, and heeds nothing else of their transforms.
    fn summed_position(&self, id: NodeId) -> Vec2 {
        self.tree.lineage(id).map(|node| self.tree[node].placement.position).sum()
    }

    fn place_at_depth(&mut self, child: NodeId, position: Vec2) {
        if let Some(&Depth { ratio, offset }) = self.tree[child].part() {
            self.tree[child].placement.position = position * ratio - position + offset;
        }
    }
}
