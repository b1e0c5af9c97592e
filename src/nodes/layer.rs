//! Layers: nodes the size of the screen, plain or filled with a colour or a gradient.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_base::error::Result;
use batchlab_base::geometry::{Rect, Rgba, Vec2, vec2};
use batchlab_batch::{Blend, DrawKind, Mesh, Quad, Vertex};
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Paint, Place, World};

pub static LAYER: Class = Class::new("cc.Layer", &NODE);
pub static LAYER_COLOR: Class = Class::new("cc.LayerColor", &LAYER);
pub static LAYER_GRADIENT: Class = Class::new("cc.LayerGradient", &LAYER_COLOR);

/// Fills the node with its colour.
pub struct Fill {
    pub blend: Blend,
    pub gradient: Option<Gradient>,
    /// Set if it is a sprite of this texture, which batches and is culled.
    white: Option<Arc<Texture>>,
}

/// Runs from the node's colour to `end`.
#[derive(Clone, Copy)]
pub struct Gradient {
    pub start_opacity: u8,
    pub end: Rgba,
    pub direction: Vec2,
    /// Whether a slanted gradient reaches its full colours in the corners.
    pub compressed: bool,
}

impl Gradient {
    pub fn new(start_opacity: u8, end: Rgba) -> Self {
        Self { start_opacity, end, direction: vec2(0.0, -1.0), compressed: true }
    }

    /// `corner` is measured from the centre, with the edges at -1 and 1.
    fn color_at(&self, corner: Vec2, [red, green, blue, opacity]: Rgba) -> Rgba {
        let span =
            if self.compressed { self.direction.abs().element_sum() } else { self.direction.length() * 2f32.sqrt() };
        let progress = 0.5 + 0.5 * corner.dot(self.direction) / span;
        let start = [red, green, blue, self.start_opacity];
        let mut color =
            [0, 1, 2, 3].map(|i| f32::from(start[i]) + (f32::from(self.end[i]) - f32::from(start[i])) * progress);
        color[3] *= f32::from(opacity) / 255.0;
        color.map(|channel| channel.round() as u8)
    }
}

impl Content for Fill {
    /// The engine gives the corners the node's Z, and then moves them by it again, unless the layer is a sprite.
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        if self.white.is_some() && !canvas.is_on_screen(at) {
            return;
        }
        let z = if self.white.is_some() { 0.0 } else { at.node.position_3d().z };
        canvas.at_depth(at, z, |at, canvas| self.fill(at, canvas));
    }
}

impl Fill {
    fn fill(&self, at: &Place, canvas: &mut Canvas) {
        let (size, color) = (at.node.placement.size(), at.node.displayed_color());
        let quad = Quad::upright(Rect::of_size(size), Rect::default(), color);
        let paint = Paint { texture: self.white.as_ref(), ..Paint::plain(DrawKind::ColorLayer, self.blend) };
        let Some(gradient) = self.gradient.filter(|gradient| gradient.direction != Vec2::ZERO) else {
            return canvas.quads(at, paint, [quad]);
        };
        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), Vec2::ONE];
        let vertex =
            |corner: usize| Vertex { color: gradient.color_at(corners[corner], color), ..quad.vertices()[corner] };
        canvas.mesh(at, paint, (0..4).map(vertex), Mesh::strip(4));
    }
}

/// `class` is [`LAYER`] or a subclass that draws nothing.
pub fn create_layer(world: &mut World, class: &'static Class) -> Result<NodeId> {
    let id = world.create_empty(class)?;
    world.fill_screen(id)?;
    Ok(id)
}

pub fn create_color_layer(world: &mut World, color: Rgba, size: Option<Vec2>) -> Result<NodeId> {
    create_fill(world, &LAYER_COLOR, color, None, size)
}

pub fn create_gradient_layer(world: &mut World, start: Rgba, end: Rgba, direction: Option<Vec2>) -> Result<NodeId> {
    let mut gradient = Gradient::new(start[3], end);
    gradient.direction = direction.unwrap_or(gradient.direction);
    create_fill(world, &LAYER_GRADIENT, [start[0], start[1], start[2], 255], Some(gradient), None)
}

fn create_fill(
    world: &mut World,
    class: &'static Class,
    color: Rgba,
    gradient: Option<Gradient>,
    size: Option<Vec2>,
) -> Result<NodeId> {
    let white = world.engine.profile().joins(DrawKind::ColorLayer).then(|| world.cache.white());
    let id = world.create(class, Fill { blend: Blend::STRAIGHT, gradient, white })?;
    world.fill_screen(id)?;
    world.set_size(id, size.unwrap_or(world.view.design_size()))?;
    world.set_color(id, [color[0], color[1], color[2]])?;
    world.set_opacity(id, color[3])?;
    Ok(id)
}
