//! The Scale9Sprites of a button, an image view, a bar or a slider, which are sliced or not together.

use batchlab_scene::sprite::{Sprite, blank_frame, set_sprite_frame, set_texture_rect};

use crate::button::BUTTON;
use crate::loading_bar::{LOADING_BAR, recut};
use crate::prelude::*;
use crate::scale9::{add_scale9_part, copy_scale9, reload_scale9, set_cap_insets, set_scale9_sliced};
use crate::sizing::{set_ignores_size, set_natural_size};
use crate::slider::SLIDER;
use crate::widget::{set_widget_bright, widget};

#[derive(Clone)]
pub struct Skin {
    /// The first gives the widget its natural size.
    pub layers: Vec<Layer>,
    pub sliced: bool,
    /// Whether the widget goes back to ignoring its size when the slicing ends.
    ignored_size: bool,
    /// Whether its pictures are cut short to show a percentage.
    is_bar: bool,
}

#[derive(Clone)]
pub struct Layer {
    pub sprite: NodeId,
    pub picture: Option<Rc<SpriteFrame>>,
    pub insets: Rect,
}

impl Layer {
    pub fn size(&self) -> Vec2 {
        self.picture.as_ref().map_or(Vec2::ZERO, |picture| picture.size)
    }
}

pub(crate) fn add_skin(world: &mut World, id: NodeId, layers: usize, z: i32) -> Result {
    let layer = |_| Ok(Layer { sprite: add_scale9_part(world, id, z)?, picture: None, insets: Rect::default() });
    let layers = (0..layers).map(layer).collect::<Result<_>>()?;
    world.tree[id].attach(Skin { layers, sliced: false, ignored_size: true, is_bar: false });
    set_natural_size(world, id, Vec2::ZERO)
}

pub fn skin_layer(world: &World, id: NodeId, layer: usize) -> &Layer {
    &world.tree.get::<Skin>(id).layers[layer]
}

/// Without a picture, the layer stays as it is.
pub fn load_skin(world: &mut World, id: NodeId, layer: usize, picture: Option<Rc<SpriteFrame>>) -> Result {
    let Some(picture) = picture else { return Ok(()) };
    let Layer { sprite, insets, .. } = *skin_layer(world, id, layer);
    if !world.tree.get::<Skin>(id).is_bar {
        reload_scale9(world, sprite, picture, None)?;
    } else {
        show_picture(world, sprite, picture)?;
        recut(world, id);
        // A slider's slices keep their shares of the picture.
        if world.tree[id].class.is(&LOADING_BAR) {
            set_cap_insets(world, sprite, insets);
        }
    }
    adopt_picture(world, id, layer)
}

/// Leaves a layer without a picture. The widget keeps its size.
pub fn clear_skin(world: &mut World, id: NodeId, layer: usize) -> Result {
    world.tree.state::<Skin>(id).layers[layer].picture = None;
    let blank = blank_frame(world);
    set_sprite_frame(world, skin_layer(world, id, layer).sprite, blank)
}

/// Takes note of what a layer's sprite now shows.
pub(crate) fn adopt_picture(world: &mut World, id: NodeId, layer: usize) -> Result {
    let picture = world.tree.get::<Sprite>(skin_layer(world, id, layer).sprite).frame().clone();
    world.tree.state::<Skin>(id).layers[layer].picture = Some(picture.clone());
    world.request_refresh(id);
    recolor_parts(world, id)?;
    if layer > 0 {
        return Ok(());
    }
    let widget = world.tree.state::<Widget>(id);
    if !widget.ignores_size && widget.custom_size == Vec2::ZERO {
        widget.custom_size = picture.size;
    }
    set_natural_size(world, id, picture.size)
}

pub fn set_skin_sliced(world: &mut World, id: NodeId, sliced: bool) -> Result {
    let skin = world.tree.state::<Skin>(id);
    if std::mem::replace(&mut skin.sliced, sliced) == sliced {
        return Ok(());
    }
    let Skin { layers, ignored_size, .. } = skin.clone();
    let ignored_size = if sliced { widget(world, id).ignores_size } else { ignored_size };
    set_ignores_size(world, id, ignored_size && !sliced)?;
    world.tree.state::<Skin>(id).ignored_size = ignored_size;
    for (place, layer) in layers.iter().enumerate() {
        set_scale9_sliced(world, layer.sprite, sliced);
        set_skin_insets(world, id, Some(place), layer.insets)?;
    }
    recut(world, id);
    if world.tree[id].class.is(&BUTTON) { set_widget_bright(world, id, widget(world, id).is_bright()) } else { Ok(()) }
}

/// Of one layer, or of all. Insets that are larger than the picture become a line through its middle.
pub fn set_skin_insets(world: &mut World, id: NodeId, layer: Option<usize>, insets: Rect) -> Result {
    for place in layer.map_or(0..world.tree.get::<Skin>(id).layers.len(), |layer| layer..layer + 1) {
        let skin = world.tree.state::<Skin>(id);
        skin.layers[place].insets = restrict_insets(insets, skin.layers[place].size());
        let Layer { sprite, picture, insets } = skin.layers[place].clone();
        let Skin { sliced: true, is_bar, .. } = *skin else { continue };
        if let Some(whole) = picture.filter(|_| is_bar) {
            set_sprite_frame(world, sprite, whole)?;
        }
        set_cap_insets(world, sprite, insets);
    }
    world.request_refresh(id);
    Ok(())
}

/// Also notes the choice, for when the slicing ends.
pub(crate) fn skin_lets_size_be_ignored(world: &mut World, id: NodeId, ignores: bool) -> bool {
    match world.tree.try_state::<Skin>(id) {
        Some(skin) if skin.sliced && ignores => return false,
        Some(skin) => skin.ignored_size = ignores,
        None => {}
    }
    true
}

/// Stretches every layer over the widget.
pub(crate) fn spread_skin(world: &mut World, id: NodeId) -> Result {
    for place in 0..world.tree.get::<Skin>(id).layers.len() {
        let (layer, widget) = (skin_layer(world, id, place), widget(world, id));
        let size = if widget.unified && widget.ignores_size { layer.size() } else { size_of(world, id) };
        let sprite = layer.sprite;
        center(world, id, sprite);
        world.set_size(sprite, size)?;
    }
    Ok(())
}

/// Makes a layer fill a share of a width. Unless it is sliced, its picture is cut short, not squeezed.
pub(crate) fn fill_with_layer(
    world: &mut World,
    id: NodeId,
    layer: usize,
    size: Vec2,
    share: f32,
    from_right: bool,
) -> Result {
    let sliced = world.tree.get::<Skin>(id).sliced;
    let Layer { sprite, picture, .. } = skin_layer(world, id, layer).clone();
    let end = vec2(f32::from(from_right), 0.5);
    world.tree[sprite].placement.set_anchor(end);
    world.tree.edit::<Sprite>(sprite).flipped[0] = from_right && !sliced;
    move_to(world, sprite, size * end);
    let Some(picture) = picture else { return Ok(()) };
    if sliced {
        scale_to(world, sprite, Vec2::ONE);
        return world.set_size(sprite, size.with_x(size.x * share));
    }
    let whole = picture.rect();
    let shown = Rect { size: whole.size.with_x(picture.size.x * share), ..whole };
    scale_to(world, sprite, stretch(picture.size, size));
    set_texture_rect(world, sprite, shown, picture.region.rotated, shown.size)
}

pub(crate) fn copy_skin(world: &mut World, from: NodeId, to: NodeId) -> Result {
    copy_slicing(world, from, to)?;
    let Skin { layers, is_bar, .. } = world.tree.get::<Skin>(from).clone();
    for (place, Layer { sprite, picture, insets }) in layers.into_iter().enumerate() {
        let copy = skin_layer(world, to, place).sprite;
        let shown = picture.clone().filter(|_| is_bar).unwrap_or_else(|| frame_for_copy(world, sprite));
        copy_scale9(world, sprite, copy, shown)?;
        if picture.is_some() {
            adopt_picture(world, to, place)?;
        }
        // A slider's copy has the slices, but forgets what they were set to.
        if !world.tree[to].class.is(&SLIDER) {
            set_skin_insets(world, to, Some(place), insets)?;
        }
    }
    Ok(())
}

pub(crate) fn add_bar_skin(world: &mut World, id: NodeId, layers: usize, z: i32) -> Result {
    add_skin(world, id, layers, z)?;
    world.tree.state::<Skin>(id).is_bar = true;
    Ok(())
}

pub(crate) fn copy_slicing(world: &mut World, from: NodeId, to: NodeId) -> Result {
    let Skin { sliced, ignored_size, .. } = *world.tree.get(from);
    world.tree.state::<Skin>(to).ignored_size = ignored_size;
    set_skin_sliced(world, to, sliced)
}

pub fn restrict_insets(insets: Rect, picture: Vec2) -> Rect {
    let too_large = insets.size.cmpgt(picture);
    Rect {
        origin: Vec2::select(too_large, picture / 2.0, insets.origin),
        size: Vec2::select(too_large, picture.ceil().min(Vec2::ONE), insets.size),
    }
}
