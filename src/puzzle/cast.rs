//! The nodes of one frame, under names that mean the same in another run.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::batch::{Command, Draw, DrawKind, Frame, Geometry, Op, Span, Stencil};
use crate::scene::{CAMERA, Node, NodeId, Tree, World};
use crate::session::Session;

pub struct Cast<'a> {
    pub world: &'a World,
    pub frame: &'a Frame,
    /// In the order in which they were made.
    pub actors: Vec<Actor<'a>>,
    by_name: FxHashMap<String, usize>,
    by_id: FxHashMap<NodeId, usize>,
}

/// A node that a script put in the tree, together with its parts and its stencil.
pub struct Actor<'a> {
    /// Its name in quotes, or its class. From the second of a name on, with a number.
    pub name: String,
    pub id: NodeId,
    pub node: &'a Node,
    /// What it draws in colour.
    pub ink: Vec<Command>,
    /// What it draws into the stencil buffer.
    pub shape: Vec<Command>,
}

impl<'a> Cast<'a> {
    pub fn new(session: &'a Session) -> Self {
        let (world, frame, tree) = (&session.world, session.frame(), &session.world.tree);
        let mut ids: Vec<_> = world.director.roots().flat_map(|root| tree.subtree(root)).collect();
        ids.retain(|&id| !tree[id].class.is(&CAMERA));
        ids.sort_unstable();
        let mut cast =
            Self { world, frame, actors: Vec::new(), by_name: Default::default(), by_id: Default::default() };
        let mut namesakes = FxHashMap::<String, usize>::default();
        for id in ids {
            let node = &tree[id];
            let name = match node.name() {
                "" => format!("the unnamed {}", node.class.short_name()),
                name => format!("\"{name}\""),
            };
            let count = *namesakes.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            let name = if count == 1 { name } else { format!("{name} (number {count})") };
            cast.by_name.insert(name.clone(), cast.actors.len());
            cast.by_id.insert(id, cast.actors.len());
            cast.actors.push(Actor { name, id, node, ink: Vec::new(), shape: Vec::new() });
        }
        cast.hand_out_commands();
        cast
    }

    pub fn named(&self, name: &str) -> Option<&Actor<'a>> {
        self.by_name.get(name).map(|&place| &self.actors[place])
    }

    pub fn actor(&self, id: NodeId) -> Option<&Actor<'a>> {
        self.by_id.get(&id).map(|&place| &self.actors[place])
    }

    pub fn parent_name(&self, actor: &Actor) -> Option<&str> {
        Some(&self.actor(self.world.tree.parent(actor.id)?)?.name)
    }

    pub fn is_hidden(&self, actor: &Actor) -> bool {
        self.world.tree.lineage(actor.id).any(|id| !self.world.tree[id].visible)
    }

    /// Every draw goes to some actor, so that nothing can be drawn unseen by the judge.
    fn hand_out_commands(&mut self) {
        let (tree, mut actor_of) = (&self.world.tree, self.by_id.clone());
        for (place, actor) in self.actors.iter().enumerate() {
            let mut parts: Vec<_> = tree.inner_children(actor.id).chain(actor.node.held().iter().copied()).collect();
            while let Some(part) = parts.pop() {
                if let Entry::Vacant(entry) = actor_of.entry(part) {
                    entry.insert(place);
                    parts.extend(tree.all_children(part).chain(tree[part].held().iter().copied()));
                }
            }
        }
        for batch in &self.frame.batches {
            for (id, command) in self.frame.members(batch).flat_map(|&command| share_out(tree, command)) {
                let place = actor_of.get(&id).copied().unwrap_or_default();
                let Some(actor) = self.actors.get_mut(place) else { continue };
                let is_shape = matches!(batch.state.stencil, Stencil::Write { .. });
                if is_shape { &mut actor.shape } else { &mut actor.ink }.push(command);
            }
        }
    }
}

/// A SpriteBatchNode draws for its sprites, a quad each. Any other command is its owner's.
fn share_out(tree: &Tree, command: Command) -> Vec<(NodeId, Command)> {
    let (owner, mut sprites) = (tree.id_of(command.owner), Vec::new());
    if let Op::Draw(draw @ Draw { kind: DrawKind::SpriteBatch, geometry: Geometry::Quads(quads), .. }) = command.op {
        tree.children(owner).for_each(|child| list_shown(tree, child, &mut sprites));
        if sprites.len() == quads.range().len() {
            let one = |start| Op::Draw(Draw { geometry: Geometry::Quads(Span { start, len: 1 }), ..draw });
            return sprites
                .into_iter()
                .zip(quads.start..)
                .map(|(id, quad)| (id, Command { op: one(quad), ..command }))
                .collect();
        }
    }
    vec![(owner, command)]
}

/// In visit order.
fn list_shown(tree: &Tree, id: NodeId, shown: &mut Vec<NodeId>) {
    if tree[id].visible {
        let (behind, in_front): (Vec<_>, Vec<_>) = tree.children(id).partition(|&child| tree[child].local_z() < 0);
        behind.into_iter().for_each(|child| list_shown(tree, child, shown));
        shown.push(id);
        in_front.into_iter().for_each(|child| list_shown(tree, child, shown));
    }
}
