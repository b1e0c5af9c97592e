//! The nodes of a snapshot.

use std::ops::Index;

use batchlab_assets::TextureId;
use batchlab_base::geometry::{Affine2, Rgba, Vec2};
use batchlab_base::source::StackId;
use batchlab_batch::{Blend, NodeId, Owner, Span, VisitStep};

/// Every node of the run, in a scene or not, under the id that it has there.
#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    /// One flat list. For each node it has the held nodes, then the inner children, then the children.
    links: Vec<NodeId>,
    spans: Vec<[Span; 3]>,
    pub running_scene: Option<NodeId>,
    /// Drawn over every scene.
    pub notification_node: Option<NodeId>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub id: NodeId,
    /// False for one that was released, which a frame's commands may still name.
    pub is_alive: bool,
    /// The order of creation. Unlike the order among siblings, no Z changes it.
    pub birth: u64,
    /// Such as "cc.Sprite".
    pub class: &'static str,
    pub name: Box<str>,
    pub tag: Option<i32>,
    pub parent: Option<NodeId>,
    pub role: Role,
    pub local_z: i32,
    pub global_z: f32,
    pub visible: bool,
    /// Whether it has entered the running scene.
    pub is_running: bool,
    /// Its own colour and opacity.
    pub color: Rgba,
    /// Of its content, in its own space.
    pub size: Vec2,
    pub to_parent: Affine2,
    pub position_z: f32,
    pub camera_mask: u16,
    /// Empty if the engine made it.
    pub stack: StackId,
    /// By [`batchlab_base::source::Setter`]. Empty where no script called it.
    pub set_by: [StackId; 3],
    pub sprite: Option<Sprite>,
}

/// How a node relates to its parent or owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Child,
    /// The child that the engine gives each scene.
    Camera,
    /// A part of a widget or label, hidden from the list of children.
    Part,
    /// The part that is a button's title.
    Title,
    /// It has no parent, and a clip holds it.
    Stencil,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub texture: TextureId,
    pub blend: Blend,
}

impl Node {
    /// Its class without the namespace.
    pub fn short_class(&self) -> &'static str {
        self.class.rsplit('.').next().unwrap_or(self.class)
    }

    /// Its name or, if it has none, its class.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { self.short_class() } else { &self.name }
    }

    /// Its name in quotes or, if it has none, its class.
    pub fn quoted(&self) -> String {
        if self.name.is_empty() { self.short_class().into() } else { format!("\"{}\"", self.name) }
    }

    pub fn is_inner(&self) -> bool {
        matches!(self.role, Role::Part | Role::Title)
    }

    pub fn is_camera(&self) -> bool {
        self.class == "cc.Camera"
    }

    /// Whether it is a `cc.Node` and nothing more.
    pub fn is_plain(&self) -> bool {
        self.class == "cc.Node"
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index as usize]
    }
}

impl Tree {
    pub fn with_capacity(nodes: usize) -> Self {
        let (links, spans) = (Vec::with_capacity(nodes), Vec::with_capacity(nodes));
        Self { nodes: Vec::with_capacity(nodes), links, spans, ..Self::default() }
    }

    /// Adds the node with the next index. Each list of children is in visit order.
    #[inline]
    pub fn push(
        &mut self,
        node: Node,
        held: impl Iterator<Item = NodeId>,
        inner_children: impl Iterator<Item = NodeId>,
        children: impl Iterator<Item = NodeId>,
    ) {
        fn append(links: &mut Vec<NodeId>, more: impl Iterator<Item = NodeId>) -> Span {
            let start = links.len();
            more.for_each(|id| links.push(id));
            Span::between(start, links.len())
        }
        let links = &mut self.links;
        self.spans.push([append(links, held), append(links, inner_children), append(links, children)]);
        self.nodes.push(node);
    }

    pub fn set_role(&mut self, id: NodeId, role: Role) {
        self.nodes[id.index as usize].role = role;
    }

    /// `None` if the node had been released, or not yet made.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id.index as usize).filter(|node| node.id == id && node.is_alive)
    }

    /// The node that issued a command of the snapshot's frame.
    pub fn id_of(&self, owner: Owner) -> NodeId {
        self.nodes[owner.0 as usize].id
    }

    /// As [`Self::id_of`], for a command of any frame of the run.
    pub fn find(&self, owner: Owner) -> Option<NodeId> {
        self.nodes.get(owner.0 as usize).filter(|node| node.is_alive).map(|node| node.id)
    }

    /// The nodes that are alive.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.is_alive)
    }

    /// The trees that the frame shows, in order.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> + use<> {
        [self.running_scene, self.notification_node].into_iter().flatten()
    }

    /// The node, its parent, and so on.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&node| self[node].parent)
    }

    /// The nodes that it owns and draws apart from its children, such as a stencil.
    pub fn held(&self, id: NodeId) -> &[NodeId] {
        &self.links[self.spans[id.index as usize][0].range()]
    }

    pub fn inner_children(&self, id: NodeId) -> &[NodeId] {
        &self.links[self.spans[id.index as usize][1].range()]
    }

    /// In visit order.
    pub fn children(&self, id: NodeId) -> &[NodeId] {
        &self.links[self.spans[id.index as usize][2].range()]
    }

    /// Inner children, then the others.
    pub fn all_children(&self, id: NodeId) -> &[NodeId] {
        let [_, inner, children] = self.spans[id.index as usize];
        &self.links[inner.range().start..children.range().end]
    }

    /// The node and its descendants, parents first. Inner children are left out.
    pub fn subtree(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![id];
        std::iter::from_fn(move || waiting.pop().inspect(|&node| waiting.extend(self.children(node).iter().rev())))
    }

    /// The node and its descendants in the order in which a visit draws them, without those that are hidden.
    pub fn visit(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![(VisitStep::ChildrenInFront, id)];
        std::iter::from_fn(move || {
            loop {
                let (step, id) = waiting.pop()?;
                if step == VisitStep::Itself {
                    return Some(id);
                }
                if self[id].visible {
                    let step = |&id: &NodeId| (VisitStep::of_child(self[id].local_z, self[id].is_inner()), id);
                    let start = waiting.len();
                    waiting.extend(self.all_children(id).iter().map(step).chain([(VisitStep::Itself, id)]));
                    waiting[start..].sort_by_key(|&(step, _)| step);
                    waiting[start..].reverse();
                }
            }
        })
    }

    /// The widget or label that this node is an inner part of. For any other node, the node itself.
    pub fn whole(&self, id: NodeId) -> NodeId {
        self.lineage(id).find(|&node| !self[node].is_inner()).unwrap_or(id)
    }

    /// Whether it or an ancestor is not visible.
    pub fn is_hidden(&self, id: NodeId) -> bool {
        self.lineage(id).any(|id| !self[id].visible)
    }

    /// From the node's space to the scene's.
    pub fn to_world(&self, id: NodeId) -> Affine2 {
        self.lineage(id).fold(Affine2::IDENTITY, |inner, node| self[node].to_parent * inner)
    }

    /// The stack that made the node or, if the engine made it, its nearest ancestor.
    pub fn stack_of(&self, id: NodeId) -> StackId {
        self.lineage(id).map(|node| self[node].stack).find(|&stack| stack != StackId::default()).unwrap_or_default()
    }
}
