//! A picture on a quad: the one kind of node that always batches.

use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::{Outline, Region, Texture};
use batchlab_base::error::Result;
use batchlab_base::geometry::{Affine2, Rect, Vec2, vec2};
use batchlab_batch::{Blend, DrawKind, Program, Quad, Vertex};
use batchlab_profile::Profile;

use crate::node::Body;
use crate::{Canvas, Class, NODE, Node, NodeId, Paint, Place, SpriteFrame, World};

pub static SPRITE: Class = Class::new("cc.Sprite", &NODE);

pub struct Sprite {
    frame: Rc<SpriteFrame>,
    pub blend: Blend,
    pub program: Program,
    pub flipped: [bool; 2],
    /// Whether a new content size stretches the picture, or only centres it.
    pub stretches: bool,
    /// Whether opacity scales the colour too, as a premultiplied texture needs.
    pub premultiplies: bool,
    /// Whether it has the program for ETC1 with an alpha file. The engine chooses by a sprite's first texture.
    pub reads_alpha_file: bool,
    /// Whether it is cut in nine around its node's [`Center`].
    sliced: bool,
}

/// The part of a sliced picture that stretches, as shares of the picture, from its top left.
struct Center(Rect);

const WHOLE: Rect = Rect::of_size(Vec2::ONE);

impl Sprite {
    pub fn frame(&self) -> &Rc<SpriteFrame> {
        &self.frame
    }

    pub fn texture(&self) -> &Arc<Texture> {
        &self.frame.texture
    }

    /// The picture in the node's space, flipped, stretched and tinted.
    #[inline(always)]
    pub fn quad(&self, node: &Node) -> Quad {
        let quad = Quad { color: node.tint(self.premultiplies), ..self.frame.quad };
        let size = node.placement.size();
        // As one word, the sizes compare at once.
        let bits = |size: Vec2| u64::from(size.x.to_bits()) | u64::from(size.y.to_bits()) << 32;
        if self.flipped == [false; 2] && bits(size) == bits(self.frame.size) {
            quad
        } else {
            quad.transformed(&self.fit(size))
        }
    }

    #[inline]
    pub(crate) fn is_one_quad(&self) -> bool {
        !self.sliced && self.frame.region.outline.is_none()
    }

    #[inline(always)]
    pub(crate) fn draw(&self, at: &Place, canvas: &mut Canvas) {
        if !canvas.is_on_screen(at) {
            return;
        }
        match &self.frame.region.outline {
            None if self.sliced => self.draw_slices(*at, canvas),
            None => canvas.quad(at, self.paint(), self.quad(at.node)),
            Some(outline) => self.draw_outline(outline, *at, canvas),
        }
    }

    #[inline]
    pub fn paint(&self) -> Paint<'_> {
        let is_whole = self.reads_alpha_file || self.program != Program::Textured;
        let texture = if is_whole { self.texture() } else { self.texture().first_file() };
        Paint { program: self.program, ..Paint::textured(DrawKind::Sprite, texture, self.blend) }
    }

    #[cold]
    fn draw_outline(&self, outline: &Outline, at: Place, canvas: &mut Canvas) {
        // The engine does not stretch a polygon.
        let (flip, color) = (self.fit(self.frame.size), at.node.tint(self.premultiplies));
        let vertex = |&(place, texel): &(Vec2, Vec2)| Vertex {
            position: flip.transform_point2(place / self.frame.scale),
            uv: texel / self.texture().size.as_vec2(),
            color,
        };
        let (vertices, indices) = (outline.vertices.iter().map(vertex), outline.indices.iter().copied());
        if let Some(mesh) = canvas.mesh(&at, self.paint(), vertices, indices).filter(|_| !outline.is_traced) {
            // The engine takes a sheet's count of coordinates for its count of vertices.
            mesh.buffer_vertices *= 2;
        }
    }

    /// The part of the picture that stretches, as shares of it, from its top left.
    pub fn center(node: &Node) -> Rect {
        node.part().map_or(WHOLE, |&Center(center)| center)
    }

    #[inline(never)]
    fn draw_slices(&self, at: Place, canvas: &mut Canvas) {
        let (center, size, frame) = (Self::center(at.node), at.node.placement.size(), &self.frame);
        let (whole, picture) = (frame.quad, frame.rect().size);
        let start = center.origin.with_y(1.0 - center.max().y);
        let shares = [Vec2::ZERO, start, start + center.size, Vec2::ONE];

        // Caps that do not fit take half each. What was trimmed from the picture stays as a margin.
        let caps = [picture * start, picture * (1.0 - shares[2])];
        let rest = size - (frame.size - picture) - caps[0] - caps[1];
        // Insets that miss a trimmed picture give a centre of no size or less, which never grows.
        let middle = Vec2::select(center.size.cmpgt(Vec2::ZERO), rest.max(Vec2::ZERO), rest.min(Vec2::ZERO));
        let middle = Vec2::select(center.size.cmpeq(Vec2::ZERO), Vec2::ZERO, middle);
        let mut caps = caps.map(|cap| Vec2::select(size.cmplt(caps[0] + caps[1]), size / 2.0, cap));
        // The engine stretches a centre of no size by infinity, and loses it and the cap beyond it.
        for axis in (0..2).filter(|&axis| center.size[axis] == 0.0 && rest[axis] > 0.0) {
            caps[usize::from(!self.flipped[axis])][axis] = 0.0;
        }
        let [first, last] = caps;
        let cuts = [Vec2::ZERO, first, first + middle, first + middle + last].map(|cut| whole.origin + cut);
        let end = frame.size - picture + first + middle + last;
        let cuts = cuts.map(|cut| Vec2::select(self.flipped.into(), end - cut, cut));

        let color = at.node.tint(self.premultiplies);
        let slice = |cell: usize| {
            let corner = |lines: &[Vec2; 4], step: usize| vec2(lines[cell % 3 + step].x, lines[cell / 3 + step].y);
            let (origin, extent) = (corner(&cuts, 0), corner(&cuts, 1) - corner(&cuts, 0));
            let (mut across, mut up) = (extent.with_y(0.0), extent.with_x(0.0));
            let mut uv = [corner(&shares, 0), corner(&shares, 1)];
            if frame.region.rotated {
                (across, up, uv) = (up, across, uv.map(|share| vec2(share.y, share.x)));
            }
            let [uv_start, uv_end] = uv.map(|share| whole.uv_start + share * (whole.uv_end - whole.uv_start));
            Quad { origin, across, up, uv_start, uv_end, color }
        };
        canvas.quads(&at, self.paint(), (0..9).map(slice));
    }

    /// From the frame's space to that of a node of this size.
    fn fit(&self, size: Vec2) -> Affine2 {
        let stretch = (size / self.frame.size)
            .map(|factor| if self.stretches && factor.is_finite() { factor.max(0.0) } else { 1.0 });
        let flip = Vec2::from(self.flipped.map(|flipped| if flipped { -1.0 } else { 1.0 }));
        Affine2::from_translation(size / 2.0)
            * Affine2::from_scale(stretch * flip)
            * Affine2::from_translation(self.frame.size / -2.0)
    }

    /// A new texture brings its own blend function. Says whether it was new.
    fn show(&mut self, frame: Rc<SpriteFrame>) -> bool {
        let is_new = frame.texture.id != self.frame.texture.id;
        if is_new {
            self.premultiplies = frame.texture.premultiplied;
            self.blend = Blend::normal(self.premultiplies);
        }
        self.frame = frame;
        is_new
    }

    /// For when it is given a texture.
    fn forget_program(&mut self, profile: &Profile) {
        if profile.backend.is_some_and(|backend| backend.textures_reset_program) {
            self.program = Program::Textured;
        }
    }
}

/// `class` is [`SPRITE`] or a subclass.
pub fn create_sprite(world: &mut World, class: &'static Class, frame: Rc<SpriteFrame>) -> Result<NodeId> {
    let frame = frame.latest();
    let center = frame.center;
    let (size, anchor, premultiplies) = (frame.size, frame.region.anchor, frame.texture.premultiplied);
    let blend = Blend::normal(premultiplies);
    let sprite = Sprite {
        reads_alpha_file: frame.texture.without_alpha.is_some(),
        frame,
        blend,
        program: Program::Textured,
        flipped: [false; 2],
        stretches: true,
        premultiplies,
        sliced: false,
    };
    let id = world.create_with(class, Body::Sprite(sprite))?;
    let placement = &mut world.tree.quietly(id).placement;
    placement.set_size(size);
    placement.set_anchor(anchor.unwrap_or(Vec2::splat(0.5)));
    center.into_iter().for_each(|center| set_center_rect(world, id, center));
    Ok(id)
}

/// What a sprite shows when it has no image: nothing, until it is given a rectangle, and then white.
pub fn blank_frame(world: &mut World) -> Rc<SpriteFrame> {
    SpriteFrame::new(world.cache.white(), Region::default(), world.view.content_scale)
}

/// Shows a frame at its own size.
pub fn set_sprite_frame(world: &mut World, id: NodeId, frame: Rc<SpriteFrame>) -> Result {
    let frame = frame.latest();
    let (size, anchor, center) = (frame.size, frame.region.anchor, frame.center);
    let sprite = world.tree.edit::<Sprite>(id);
    if sprite.show(frame) {
        sprite.forget_program(world.engine.profile());
    }
    center.into_iter().for_each(|center| set_center_rect(world, id, center));
    if let Some(anchor) = anchor {
        world.tree[id].placement.set_anchor(anchor);
    }
    world.set_size(id, size)
}

/// Changes the texture alone. As in the engine, the quad keeps its size and its share of the texture.
pub fn set_sprite_texture(world: &mut World, id: NodeId, texture: Arc<Texture>) {
    let sprite = world.tree.edit::<Sprite>(id);
    (sprite.premultiplies, sprite.blend) = (texture.premultiplied, Blend::normal(texture.premultiplied));
    sprite.frame = SpriteFrame { texture, ..SpriteFrame::clone(&sprite.frame) }.in_place_of(&sprite.frame);
    sprite.forget_program(world.engine.profile());
}

/// Cuts the picture in nine around this part of it, given in shares from its top left. `None` makes it whole.
pub fn slice_sprite(world: &mut World, id: NodeId, center: Option<Rect>) {
    let center = center.unwrap_or(WHOLE);
    if center != Sprite::center(&world.tree[id]) {
        world.tree[id].attach(Center(center));
        world.tree.edit::<Sprite>(id).sliced = center != WHOLE;
    }
}

/// As [`slice_sprite`], in points. A blank sprite stays as it is.
pub fn set_center_rect(world: &mut World, id: NodeId, center: Rect) {
    let picture = world.tree.get::<Sprite>(id).frame.rect().size;
    if picture.min_element() > 0.0 {
        slice_sprite(world, id, Some(Rect { origin: center.origin / picture, size: center.size / picture }));
    }
}

pub fn set_sprite_stretches(world: &mut World, id: NodeId, stretches: bool) {
    world.tree.edit::<Sprite>(id).stretches = stretches;
    if !stretches {
        slice_sprite(world, id, None);
    }
}

/// Shows another part of the texture, given in points.
pub fn set_texture_rect(world: &mut World, id: NodeId, rect: Rect, rotated: bool, untrimmed_size: Vec2) -> Result {
    let (old, scale) = (world.tree.get::<Sprite>(id).frame(), world.view.content_scale);
    let (rect, untrimmed_size) = (rect.scaled(Vec2::splat(scale)), untrimmed_size * scale);
    let region = Region { rect, rotated, untrimmed_size, offset: old.region.offset, ..Region::default() };
    let part = Rc::unwrap_or_clone(SpriteFrame::new(old.texture.clone(), region, scale));
    set_sprite_frame(world, id, part.in_place_of(old))
}
