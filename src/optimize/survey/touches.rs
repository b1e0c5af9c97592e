//! Which listeners overlap, so that it matters which of them hears a touch first.

use super::cover::Cover;
use super::pile::{Pile, digest};
use crate::geometry::{Rect, Vec2};
use crate::scene::events::Topic;
use crate::scene::{NodeId, World};

#[derive(Default)]
pub struct Touches {
    /// The second hears first, as if it were drawn later.
    pub overlaps: Vec<(NodeId, NodeId)>,
    pub fingerprint: u64,
    cover: Cover,
    pile: Pile,
}

impl Touches {
    pub fn read(&mut self, world: &mut World) {
        self.overlaps.clear();
        self.fingerprint = 0;
        self.cover.size = world.view.frame_size();
        for topic in [Topic::Touch, Topic::Touches, Topic::Mouse] {
            let listeners = world.listeners_in_order(&topic);
            let nodes = listeners.iter().rev().filter_map(|listener| listener.node());
            let nodes: Vec<_> = nodes.filter(|&id| world.tree[id].is_running()).collect();
            let mut pairs = Vec::new();
            for (place, &id) in (0..).zip(&nodes) {
                let (node, to_pixels) = (&world.tree[id], world.view.to_pixels() * world.tree.to_world(id));
                let corners = Rect::of_size(node.placement.size()).corners().map(|at| to_pixels.transform_point2(at));
                self.cover.stretches.clear();
                // A node without a size decides for itself where it can be touched.
                match node.placement.size().cmpgt(Vec2::ZERO).all() {
                    true => self.cover.add_convex(&corners),
                    false => self.cover.add_screen(),
                }
                let line = world.sources.lines(node.stack).first().map(|line| line.number);
                let content = digest((node.name(), node.tag(), line, bytemuck::cast::<_, [u32; 8]>(corners)));
                self.pile.add(place, content, &self.cover.stretches, &mut pairs);
            }
            self.overlaps.extend(pairs.iter().map(|&(lower, upper)| (nodes[lower as usize], nodes[upper as usize])));
            self.fingerprint = digest((self.fingerprint, self.pile.fingerprint));
            self.pile.clear();
        }
    }
}
