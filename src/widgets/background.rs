//! A layout's background: a colour layer, and an image over it.
//!
//! Each setter changes only what the engine's does. That matters, because setting a part's colour or opacity discards
//! what it had inherited from the layout.

use batchlab_base::geometry::{Rgba, WHITE};
use batchlab_nodes::layer;
use batchlab_nodes::layer::{create_color_layer, create_gradient_layer};
use batchlab_scene::sprite::blank_frame;

use crate::layout::Layout;
use crate::prelude::*;
use crate::scale9::{add_scale9_part, reload_scale9, set_cap_insets, set_scale9_sliced};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fill {
    #[default]
    None,
    Solid,
    Gradient,
}

#[derive(Clone)]
pub struct Background {
    pub fill: Fill,
    pub color: [u8; 3],
    /// The gradient's start and end.
    pub gradient: [[u8; 3]; 2],
    pub direction: Vec2,
    pub opacity: u8,
    pub picture: Option<Rc<SpriteFrame>>,
    /// Whether the picture is sliced to fill the layout. If not, it is centred at its own size.
    pub sliced: bool,
    pub insets: Rect,
    pub tint: Rgba,
    color_layer: Option<NodeId>,
    image: Option<NodeId>,
    image_size: Vec2,
}

impl Default for Background {
    fn default() -> Self {
        Self {
            fill: Fill::None,
            color: [255; 3],
            gradient: [[255; 3]; 2],
            direction: Vec2::NEG_Y,
            opacity: 255,
            picture: None,
            sliced: false,
            insets: Rect::default(),
            tint: WHITE,
            color_layer: None,
            image: None,
            image_size: Vec2::ZERO,
        }
    }
}

impl Background {
    pub fn image_size(&self) -> Vec2 {
        self.image_size
    }

    fn layer_of(&self, fill: Fill) -> Option<NodeId> {
        self.color_layer.filter(|_| self.fill == fill)
    }
}

/// Sets all but the image's tint.
pub fn set_all(world: &mut World, id: NodeId, model: Background) -> Result {
    set_sliced(world, id, model.sliced)?;
    if model.picture.is_some() {
        set_image(world, id, model.picture)?;
    }
    set_insets(world, id, model.insets);
    set_fill(world, id, model.fill)?;
    set_color(world, id, model.color)?;
    set_gradient(world, id, model.gradient)?;
    set_direction(world, id, model.direction);
    set_opacity(world, id, model.opacity)
}

pub fn set_fill(world: &mut World, id: NodeId, fill: Fill) -> Result {
    let background = state(world, id);
    if std::mem::replace(&mut background.fill, fill) == fill {
        return Ok(());
    }
    let Background { color, gradient: [start, end], direction, opacity, color_layer, .. } = *background;
    let layer = match fill {
        Fill::None => None,
        Fill::Solid => Some(create_color_layer(world, opaque(color), None)?),
        Fill::Gradient => Some(create_gradient_layer(world, opaque(start), opaque(end), Some(direction))?),
    };
    state(world, id).color_layer = layer;
    color_layer.map_or(Ok(()), |old| world.detach(old, true))?;
    let Some(layer) = layer else { return Ok(()) };
    world.set_opacity(layer, opacity)?;
    add_part(world, id, layer, -2)?;
    fit(world, id)
}

pub fn set_color(world: &mut World, id: NodeId, color: [u8; 3]) -> Result {
    let background = state(world, id);
    background.color = color;
    background.layer_of(Fill::Solid).map_or(Ok(()), |layer| world.set_color(layer, color))
}

pub fn set_gradient(world: &mut World, id: NodeId, [start, end]: [[u8; 3]; 2]) -> Result {
    state(world, id).gradient = [start, end];
    edit_gradient(world, id, |gradient| gradient.end = opaque(end));
    state(world, id).layer_of(Fill::Gradient).map_or(Ok(()), |layer| world.set_color(layer, start))
}

pub fn set_direction(world: &mut World, id: NodeId, direction: Vec2) {
    state(world, id).direction = direction;
    edit_gradient(world, id, |gradient| gradient.direction = direction);
}

pub fn set_opacity(world: &mut World, id: NodeId, opacity: u8) -> Result {
    let background = state(world, id);
    background.opacity = opacity;
    background.color_layer.map_or(Ok(()), |layer| world.set_opacity(layer, opacity))
}

/// No picture stands for a missing file. That still makes the sprite, and so costs a draw call.
pub fn set_image(world: &mut World, id: NodeId, picture: Option<Rc<SpriteFrame>>) -> Result {
    let (image, blank) = (image_of(world, id)?, blank_frame(world));
    picture.clone().map_or(Ok(()), |picture| reload_scale9(world, image, picture, None))?;
    let (size, background) = (size_of(world, image), state(world, id));
    (background.picture, background.image_size) = (picture.or(Some(blank)), size);
    let tint = background.tint;
    paint(world, image, tint)?;
    fit(world, id)
}

pub fn remove_image(world: &mut World, id: NodeId) -> Result {
    let background = state(world, id);
    (background.picture, background.image_size) = (None, Vec2::ZERO);
    background.image.take().map_or(Ok(()), |image| world.detach(image, true))
}

/// A change makes the sprite, which costs a draw call even without a picture.
pub fn set_sliced(world: &mut World, id: NodeId, sliced: bool) -> Result {
    if std::mem::replace(&mut state(world, id).sliced, sliced) == sliced {
        return Ok(());
    }
    let (image, insets) = (image_of(world, id)?, state(world, id).insets);
    set_scale9_sliced(world, image, sliced);
    set_insets(world, id, insets);
    fit(world, id)
}

pub fn set_insets(world: &mut World, id: NodeId, insets: Rect) {
    let background = state(world, id);
    background.insets = insets;
    if let Background { image: Some(image), sliced: true, .. } = *background {
        set_cap_insets(world, image, insets);
    }
}

pub fn set_image_color(world: &mut World, id: NodeId, color: [u8; 3]) -> Result {
    let background = state(world, id);
    background.tint[..3].copy_from_slice(&color);
    background.image.map_or(Ok(()), |image| world.set_color(image, color))
}

pub fn set_image_opacity(world: &mut World, id: NodeId, opacity: u8) -> Result {
    let background = state(world, id);
    background.tint[3] = opacity;
    background.image.map_or(Ok(()), |image| world.set_opacity(image, opacity))
}

pub(crate) fn fit(world: &mut World, id: NodeId) -> Result {
    let (size, &mut Background { color_layer, image, image_size, sliced, .. }) = (size_of(world, id), state(world, id));
    if let Some(image) = image {
        center(world, id, image);
        world.set_size(image, if sliced { size } else { image_size })?;
    }
    color_layer.map_or(Ok(()), |layer| world.set_size(layer, size))
}

fn state(world: &mut World, id: NodeId) -> &mut Background {
    &mut world.tree.state::<Layout>(id).background
}

/// It is made on first use.
fn image_of(world: &mut World, id: NodeId) -> Result<NodeId> {
    let Background { image, sliced, .. } = *state(world, id);
    let image = image.map_or_else(|| add_scale9_part(world, id, -1), Ok)?;
    set_scale9_sliced(world, image, sliced);
    Ok(*state(world, id).image.insert(image))
}

fn edit_gradient(world: &mut World, id: NodeId, edit: impl FnOnce(&mut layer::Gradient)) {
    if let Some(node) = state(world, id).layer_of(Fill::Gradient) {
        world.tree.edit::<layer::Fill>(node).gradient.as_mut().map(edit);
    }
}

fn opaque([red, green, blue]: [u8; 3]) -> Rgba {
    [red, green, blue, 255]
}
