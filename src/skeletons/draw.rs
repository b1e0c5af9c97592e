//! A skeleton's commands: one for each attachment that shows, in draw order.

use batchlab_assets::TextureId;
use batchlab_base::error::Error;
use batchlab_base::geometry::{Rgba, Vec4};
use batchlab_batch::{Blend, BlendFactor, DrawKind, Op, Program, Quad, Skin, StateChange, Vertex};
use batchlab_scene::{Canvas, Content, Paint, Place};
use batchlab_spine::{BlendMode, Clip, Corner, Image, Shape};

use crate::art::{Form, Picture};
use crate::node::SkeletonNode;

/// Among more siblings than this, the engine does not look for the next one.
const MAX_SIBLINGS: usize = 100;
/// What the engine's 16-bit indices reach.
const MAX_CLIPPED_VERTICES: usize = 65_536;

/// What a visit leaves behind, and memory for the next.
#[derive(Default)]
pub struct Drawing {
    pub slots: Vec<usize>,
    clip: Clip,
    /// An attachment's corners before it is clipped, and its vertices and indices after.
    corners: Vec<Corner>,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

/// One attachment, ready to draw.
struct Part<'a> {
    slot: usize,
    shape: &'a Shape,
    form: &'a Form,
    paint: Paint<'a>,
    color: Rgba,
    dark: Rgba,
}

impl Content for SkeletonNode {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        let (at, drawing) =
            (&Place { transform: at.transform * self.to_node(), ..*at }, &mut *self.drawing.borrow_mut());
        let tint = Vec4::from_array(at.node.displayed_color().map(f32::from));
        let mut has_drawn = false;
        // While a clip is open, the slot with which it ends, if it has one.
        let mut clip_end = None;
        for (slot, attachment) in self.skeleton.draw_order() {
            match attachment.map(|attachment| (&self.art.data.attachments[attachment].shape, attachment)) {
                Some((Shape::Clip { outline, end }, _)) if clip_end.is_none() => {
                    drawing.clip.set(self.skeleton.posed(slot, outline));
                    clip_end = Some(*end);
                    continue;
                }
                Some((shape @ (Shape::Region(image, _) | Shape::Mesh(image, _)), attachment)) => {
                    let (picture, commands) =
                        (&self.art.pictures[attachment][self.skeleton.frame(slot, image)], canvas.list.commands.len());
                    match self.part(slot, shape, image, picture, tint) {
                        Some(part) if clip_end.is_some() => self.draw_clipped(at, canvas, &part, drawing),
                        Some(part) => self.draw_whole(at, canvas, &part),
                        None => {}
                    }
                    // A camera that draws nothing of it must not erase the slots that another camera recorded.
                    if canvas.list.commands.len() > commands {
                        if !std::mem::replace(&mut has_drawn, true) {
                            drawing.slots.clear();
                        }
                        drawing.slots.push(slot);
                    }
                }
                _ => {}
            }
            clip_end.take_if(|end| *end == Some(slot));
        }
        if self.has_two_colors && has_drawn && !is_followed_by_its_like(at, canvas) {
            canvas.command(at, Op::State(StateChange::Flush(DrawKind::TwoColorSkeleton)));
        }
    }

    fn textures(&self) -> Vec<TextureId> {
        self.pages.iter().map(|page| page.id).collect()
    }

    fn program_mut(&mut self) -> Option<&mut Program> {
        Some(&mut self.program)
    }
}

impl SkeletonNode {
    /// `None` if it is wholly transparent.
    #[inline]
    fn part<'a>(
        &'a self,
        slot: usize,
        shape: &'a Shape,
        image: &Image,
        picture: &'a Picture,
        tint: Vec4,
    ) -> Option<Part<'a>> {
        let color = Some(tint * self.skeleton.color(slot) * image.color).filter(|color| color.w > 0.0)?;
        let strength = if self.premultiplies { color.w / 255.0 } else { 1.0 };
        let bytes = |color: Vec4| color.to_array().map(|channel| channel as u8);
        let (program, dark) = match self.has_two_colors {
            true => (Program::TwoColor, bytes((self.skeleton.dark_color(slot) * strength * 255.0).extend(255.0))),
            false => (self.program, Rgba::default()),
        };
        let blend = blend_of(self.art.data.slots[slot].blend, self.premultiplies);
        let paint = Paint { program, ..Paint::textured(DrawKind::SkinnedMesh, &self.pages[picture.page], blend) };
        Some(Part { slot, shape, form: &picture.form, paint, color: bytes((color * strength).with_w(color.w)), dark })
    }

    #[inline]
    fn draw_whole(&self, at: &Place, canvas: &mut Canvas, part: &Part) {
        let (&Part { slot, paint, color, dark, .. }, world) = (part, self.skeleton.bones());
        let drawn = match (part.form, part.shape) {
            (Form::Quad(quad), _) => {
                let quad = Quad { color, ..quad.transformed(&world[self.art.data.slots[slot].bone]) };
                if !self.has_two_colors {
                    return canvas.quad(at, paint, quad);
                }
                canvas.mesh(at, paint, quad.vertices(), Quad::TRIANGLES.map(|corner| corner as u32))
            }
            (Form::Mesh { vertices, bones }, Shape::Mesh(_, mesh)) => {
                let positions = self.skeleton.posed(slot, &mesh.vertices);
                let posed =
                    positions.zip(vertices.iter()).map(|(position, rest)| Vertex { position, uv: rest.uv, color });
                let mut drawn = canvas.mesh(at, paint, posed, mesh.triangles.iter().copied().map(u32::from));
                let bones = bones.as_ref().filter(|_| !self.has_two_colors && !self.skeleton.is_deformed(slot));
                if let Some((drawn, bones)) = drawn.as_mut().zip(bones) {
                    let bones = bones.iter().map(|&(bone, rest)| at.transform * world[bone] * rest).collect();
                    drawn.skin = Some(Skin { mesh: vertices.clone(), bones, color });
                }
                drawn
            }
            (Form::Mesh { .. }, _) => None,
        };
        drawn.into_iter().for_each(|mesh| mesh.dark = dark);
    }

    fn draw_clipped(&self, at: &Place, canvas: &mut Canvas, part: &Part, drawing: &mut Drawing) {
        let (Drawing { clip, corners, vertices, indices, .. }, slot) = (drawing, part.slot);
        corners.clear();
        vertices.clear();
        indices.clear();
        let triangles = match (part.form, part.shape) {
            (Form::Quad(quad), _) => {
                let quad = quad.transformed(&self.skeleton.bones()[self.art.data.slots[slot].bone]);
                corners.extend(quad.vertices().map(|Vertex { position, uv, .. }| Corner { position, uv }));
                &Quad::TRIANGLES.map(|corner| corner as u16)[..]
            }
            (Form::Mesh { vertices, .. }, Shape::Mesh(_, mesh)) => {
                let posed = self.skeleton.posed(slot, &mesh.vertices).zip(vertices.iter());
                corners.extend(posed.map(|(position, rest)| Corner { position, uv: rest.uv }));
                &mesh.triangles
            }
            (Form::Mesh { .. }, _) => return,
        };
        for triangle in triangles.as_chunks::<3>().0 {
            clip.cut(triangle.map(|corner| corners[usize::from(corner)]), |polygon| {
                indices.extend(batchlab_batch::Mesh::fan(polygon.len()).map(|corner| vertices.len() as u32 + corner));
                vertices.extend(polygon.iter().map(|&Corner { position, uv }| Vertex {
                    position,
                    uv,
                    color: part.color,
                }));
            });
            if vertices.len() > MAX_CLIPPED_VERTICES {
                let slot = &self.art.data.slots[slot].name;
                let excess = format!("clipping cuts slot \"{slot}\" into more than {MAX_CLIPPED_VERTICES} vertices");
                return canvas.fail(at, Error::engine_asserts(excess));
            }
        }
        let drawn = canvas.mesh(at, part.paint, vertices.iter().copied(), indices.iter().copied());
        drawn.into_iter().for_each(|mesh| mesh.dark = part.dark);
    }
}

fn blend_of(mode: BlendMode, premultiplied: bool) -> Blend {
    let normal = Blend::normal(premultiplied);
    match mode {
        BlendMode::Normal => normal,
        BlendMode::Additive => Blend { destination: BlendFactor::One, ..normal },
        BlendMode::Multiply => Blend { source: BlendFactor::DstColor, ..normal },
        BlendMode::Screen => Blend { source: BlendFactor::One, destination: BlendFactor::OneMinusSrcColor },
    }
}

/// Two-colour tint has its own batcher in the engine. A skeleton flushes it, unless the next sibling is known to be
/// tinted too.
fn is_followed_by_its_like(at: &Place, canvas: &Canvas) -> bool {
    let (tree, id) = (canvas.tree, canvas.tree.id_of(at.owner));
    let parent =
        tree.parent(id).filter(|&parent| tree.child_count(id) == 0 && tree.child_count(parent) <= MAX_SIBLINGS);
    let next = parent.and_then(|parent| tree.children(parent).skip_while(|&sibling| sibling != id).nth(1));
    next.map(|next| &tree[next]).is_some_and(|next| {
        let is_tinted = next.part::<SkeletonNode>().is_some_and(|next| next.has_two_colors);
        is_tinted && next.visible && next.global_z() == at.node.global_z()
    })
}
