//! The visit: walks the tree in the engine's order, and lets each node add its commands to a display list.

mod space;

use std::sync::Arc;

use batchlab_assets::{Texture, TextureId};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Rect, Vec4};
use batchlab_batch::{
    Blend, Command, DisplayList, Draw, DrawKind, Geometry, Material, Mesh, Op, Owner, Program, Quad, Span, Vertex,
};
use batchlab_profile::Profile;

pub(crate) use self::space::standard_to_clip;
use self::space::{PassCamera, Space};
use crate::children::Entry;
use crate::node::{Body, Flag};
use crate::{MAX_DEPTH, Node, NodeId, Tree, View, World};

/// Only cameras, and stencils that share stencils, can multiply commands this far.
const MAX_COMMANDS: usize = 8_000_000;

const EVERYWHERE: Rect = Rect::new(-1e9, -1e9, 2e9, 2e9);

/// How many siblings before its turn a node is fetched from memory.
const LOOK_AHEAD: usize = 16;

/// A node as the visit meets it.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub node: &'a Node,
    pub owner: Owner,
    /// From the node's space to the frame's pixels.
    pub transform: Affine2,
}

impl Place<'_> {
    #[inline]
    fn place(&self, vertex: Vertex) -> Vertex {
        Vertex { position: self.transform.transform_point2(vertex.position), ..vertex }
    }
}

/// How some geometry is to be drawn.
#[derive(Clone, Copy)]
pub struct Paint<'a> {
    pub kind: DrawKind,
    pub texture: Option<&'a Arc<Texture>>,
    pub blend: Blend,
    pub program: Program,
}

impl<'a> Paint<'a> {
    pub fn textured(kind: DrawKind, texture: &'a Arc<Texture>, blend: Blend) -> Self {
        Self { kind, texture: Some(texture), blend, program: Program::Textured }
    }

    pub fn plain(kind: DrawKind, blend: Blend) -> Self {
        Self { kind, texture: None, blend, program: Program::Textured }
    }
}

pub struct Canvas<'a> {
    pub tree: &'a Tree,
    pub view: &'a View,
    pub profile: &'static Profile,
    pub list: &'a mut DisplayList,
    /// What lies wholly outside this is culled.
    visible: Rect,
    /// What the camera looks at, as [`Self::unprojected`] measures it, for the nodes that cull their own parts under any camera.
    pub in_view: Rect,
    /// Set while a stencil with an alpha threshold is visited.
    pub alpha_test: bool,
    /// How many stencil clips are open.
    pub clips: u32,
    /// The frame's number.
    pub frame: u32,
    /// Where in the frame's commands `list` starts.
    pub(crate) first_command: usize,
    /// The first thing that made the frame impossible to draw.
    pub(crate) fault: Option<(Owner, Error)>,
    /// How deep held nodes take the visit, at most.
    held_depth: usize,
    last_texture: TextureId,
    world: &'a World,
    camera: Option<PassCamera>,
    space: Space,
    /// Whether this is the fast path: no camera moves what is drawn, and no mask hides it.
    is_plain: bool,
    /// Whether the node that is visited is not for this camera.
    is_unseen: bool,
    /// How many commands have already been projected to their final place.
    placed: usize,
    /// The commands of this pass that are drawn far to near, each with its distance.
    sorted: Vec<(usize, f32)>,
}

impl<'a> Canvas<'a> {
    pub fn new(world: &'a World, list: &'a mut DisplayList) -> Self {
        let visible = unculled(&world.view, world.engine.profile());
        Self {
            tree: &world.tree,
            view: &world.view,
            profile: world.engine.profile(),
            list,
            visible,
            in_view: visible,
            alpha_test: false,
            clips: 0,
            frame: world.director.frames(),
            first_command: 0,
            fault: None,
            held_depth: 0,
            last_texture: TextureId::NONE,
            world,
            camera: None,
            space: Space::default(),
            is_plain: true,
            is_unseen: false,
            placed: 0,
            sorted: Vec::new(),
        }
    }

    /// Visits a subtree whose parent has this transform. Its children must be sorted.
    pub fn visit(&mut self, id: NodeId, parent: &Affine2) {
        self.visit_node(&self.tree[id], id.index, parent);
    }

    /// Whether the node that is visited is for this pass's camera. If not, its own draws are left out.
    pub fn is_seen(&self) -> bool {
        !self.is_unseen
    }

    /// For what is visited with no camera.
    pub fn stop_culling(&mut self) {
        (self.visible, self.in_view) = (EVERYWHERE, EVERYWHERE);
    }

    /// Visits a node that the one at `at` holds.
    pub fn visit_held(&mut self, at: &Place, held: NodeId) {
        let levels = usize::from(at.node.depth) + 4;
        self.held_depth += levels;
        if self.held_depth > MAX_DEPTH.into() {
            self.fail(at, Error::engine_asserts("this node is part of what it draws itself"));
        } else if self.has_room(at.owner) && self.tree.is_alive(held) {
            self.visit(held, &at.transform);
        }
        self.held_depth -= levels;
    }

    /// Visits the children below local Z zero, calls `draw`, and visits the rest.
    #[inline]
    pub fn between_children(&mut self, at: &Place, draw: impl FnOnce(&mut Self)) {
        let draw = |canvas: &mut Self| {
            if !canvas.is_unseen {
                draw(canvas);
            }
        };
        let Some(family) = &at.node.family else { return draw(self) };
        let ((behind, in_front), (inner_behind, inner_in_front)) = (family.children.split(), family.inner.split());
        self.visit_all(behind, &at.transform);
        self.visit_all(inner_behind, &at.transform);
        draw(self);
        self.visit_all(inner_in_front, &at.transform);
        self.visit_all(in_front, &at.transform);
    }

    /// The engine's culling test: whether the bounding box of the node's content touches the screen.
    #[inline]
    pub fn is_on_screen(&self, at: &Place) -> bool {
        if !self.is_plain {
            return self.is_on_screen_in_space(at);
        }
        // Most nodes have their own origin inside, which settles it.
        let origin = at.transform.translation;
        if Vec4::from((self.visible.origin, origin)).cmplt(Vec4::from((origin, self.visible.max()))).all() {
            return true;
        }
        let half = at.node.placement.size() / 2.0;
        let axes = at.transform.matrix2;
        let reach = (axes.x_axis * half.x).abs() + (axes.y_axis * half.y).abs();
        let center = at.transform.transform_point2(half);
        (center.cmpge(self.visible.origin - reach) & center.cmple(self.visible.max() + reach)).all()
    }

    /// Adds one command that draws quads given in the node's space. No quads, no command.
    #[inline(always)]
    pub fn quads(&mut self, at: &Place, paint: Paint, quads: impl IntoIterator<Item = Quad>) {
        let start = self.list.quads.len();
        self.list.quads.extend(quads.into_iter().map(|quad| quad.transformed(&at.transform)));
        self.draw(at, paint, Geometry::Quads(Span::between(start, self.list.quads.len())));
    }

    /// As [`Self::quads`], for one.
    #[inline(always)]
    pub fn quad(&mut self, at: &Place, paint: Paint, quad: Quad) {
        let start = self.list.quads.len();
        self.list.quads.push(quad.transformed(&at.transform));
        self.draw(at, paint, Geometry::Quads(Span::between(start, start + 1)));
    }

    /// As [`Self::quads`], for those that the engine keeps in a TextureAtlas and has GL place.
    pub fn atlas(&mut self, at: &Place, paint: Paint, quads: impl IntoIterator<Item = Quad>) {
        let (start, joins) = (self.list.quads.len(), self.profile.joins(paint.kind));
        self.quads(at, paint, quads);
        if self.list.quads.len() > start && !joins {
            self.list.atlas_transforms.push((start as u32, at.transform));
        }
    }

    /// Emits commands in global Z queues of their own, if the engine has those here.
    pub fn queue_if(&mut self, has_queue: bool, at: &Place, content: impl FnOnce(&mut Self)) {
        if !has_queue {
            return content(self);
        }
        self.command(at, Op::OpenGroup);
        content(self);
        self.command(at, Op::CloseGroup);
    }

    /// Adds one command that draws triangles given in the node's space, three indices to each. No indices, no command.
    pub fn mesh(
        &mut self,
        at: &Place,
        paint: Paint,
        vertices: impl IntoIterator<Item = Vertex>,
        indices: impl IntoIterator<Item = u32>,
    ) -> Option<&mut Mesh> {
        let mut indices = indices.into_iter().peekable();
        indices.peek()?;
        let id = self.list.add_mesh(vertices.into_iter().map(|vertex| at.place(vertex)), indices);
        self.draw(at, paint, Geometry::Mesh(id));
        self.list.meshes.last_mut()
    }

    /// Adds one command that draws vertices with no indices, given in the node's space, such as `Geometry::Lines`.
    pub fn primitives(
        &mut self,
        at: &Place,
        paint: Paint,
        shape: fn(Span) -> Geometry,
        vertices: impl IntoIterator<Item = Vertex>,
    ) {
        let start = self.list.vertices.len();
        self.list.vertices.extend(vertices.into_iter().map(|vertex| at.place(vertex)));
        self.draw(at, paint, shape(Span::between(start, self.list.vertices.len())));
    }

    #[inline]
    pub fn command(&mut self, at: &Place, op: Op) {
        self.list.push(Command { owner: at.owner, global_z: at.node.global_z, op });
    }

    /// Stops the scene with an error at the line that made the node.
    pub fn fail(&mut self, at: &Place, error: Error) {
        self.fault.get_or_insert((at.owner, error));
    }

    pub fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    /// Ends the visit, with the error that it met, if any.
    pub fn finish(self, world: &World) -> Result {
        self.fault.map_or(Ok(()), |(owner, error)| Err(world.blame(world.tree.id_of(owner), error)))
    }

    /// Whether the visit may go on to another tree.
    fn has_room(&mut self, owner: Owner) -> bool {
        if self.list.commands.len() > MAX_COMMANDS {
            let error = Error::new(format!("the frame has more than the limit of {MAX_COMMANDS} commands"));
            self.fault.get_or_insert((owner, error));
        }
        self.fault.is_none()
    }

    #[inline(always)]
    fn draw(&mut self, at: &Place, paint: Paint, geometry: Geometry) {
        // A clip clears its stencil for every camera.
        if self.list.index_count(geometry) == 0 || (self.is_unseen && paint.kind != DrawKind::StencilClear) {
            return;
        }
        let mut material = Material { texture: TextureId::NONE, blend: paint.blend, program: paint.program };
        if let Some(texture) = paint.texture {
            material.texture = texture.id;
            if self.last_texture != texture.id {
                self.keep(texture);
            }
            if self.alpha_test {
                material.program = Program::AlphaTest;
            }
        }
        self.command(at, Op::Draw(Draw { kind: paint.kind, material, geometry }));
    }

    fn keep(&mut self, texture: &Arc<Texture>) {
        self.last_texture = texture.id;
        self.list.textures.entry(texture.id).or_insert_with(|| texture.clone());
    }

    fn visit_all(&mut self, children: &[Entry], parent: &Affine2) {
        let tree = self.tree;
        for (place, child) in children.iter().enumerate() {
            if let Some(later) = children.get(place + LOOK_AHEAD) {
                tree.prefetch(later.node);
            }
            self.visit_node(&tree.nodes[child.node as usize], child.node, parent);
        }
    }

    #[inline(always)]
    fn visit_node(&mut self, node: &Node, index: u32, parent: &Affine2) {
        let start = self.first_command + self.list.commands.len();
        if node.visible && (node.flags.has(Flag::Spatial) || !self.is_plain) {
            self.visit_in_space(index, parent);
        } else if node.visible {
            let at = Place { node, owner: Owner(index), transform: *parent * node.placement.to_parent() };
            match &node.body {
                Body::Sprite(sprite) if node.family.is_none() && sprite.is_one_quad() => sprite.draw(&at, self),
                body => self.visit_body(body, at),
            }
        }
        let commands = Span::between(start, self.first_command + self.list.commands.len());
        // Skipping the write keeps the cache line clean.
        if node.commands.get() != commands {
            node.commands.set(commands);
        }
    }

    /// Kept out of line, so that the loop over plain sprites stays tight.
    #[inline(never)]
    fn visit_body(&mut self, body: &Body, at: Place) {
        match body {
            Body::Empty => self.between_children(&at, |_| {}),
            Body::Sprite(sprite) => self.between_children(&at, |canvas| sprite.draw(&at, canvas)),
            Body::Other(content) => content.visit(&at, self),
        }
    }
}

/// What a node must touch to be drawn, in pixels.
fn unculled(view: &View, profile: &Profile) -> Rect {
    const HAIR: f32 = 1e-3;
    if !profile.culls_to_scene {
        return view.visible().transformed(&view.to_pixels());
    }
    let scene = Rect::of_size(view.design_size()).transformed(&view.to_pixels());
    Rect { origin: scene.origin + HAIR, size: scene.size - 2.0 * HAIR }
}
