//! The Scale9Sprites of a button, an image view, a bar or a slider, which are sliced or not together.

use super::button::BUTTON;
use super::loading_bar::{LOADING_BAR, recut};
use super::prelude::*;
use super::scale9::{copy_scale9, reload_scale9};
use super::slider::SLIDER;
use crate::scene::nodes::sprite::Sprite;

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

impl World {
    pub(super) fn add_skin(&mut self, id: NodeId, layers: usize, z: i32) -> Result {
        let layer = |_| Ok(Layer { sprite: self.add_scale9_part(id, z)?, picture: None, insets: Rect::default() });
        let layers = (0..layers).map(layer).collect::<Result<_>>()?;
        self.tree.quietly(id).attach(Skin { layers, sliced: false, ignored_size: true, is_bar: false });
        self.set_natural_size(id, Vec2::ZERO)
    }

    pub fn skin_layer(&self, id: NodeId, layer: usize) -> &Layer {
        &self.tree.get::<Skin>(id).layers[layer]
    }

    /// Without a picture, the layer stays as it is.
    pub fn load_skin(&mut self, id: NodeId, layer: usize, picture: Option<Rc<SpriteFrame>>) -> Result {
        let Some(picture) = picture else { return Ok(()) };
        let Layer { sprite, insets, .. } = *self.skin_layer(id, layer);
        if !self.tree.get::<Skin>(id).is_bar {
            reload_scale9(self, sprite, picture, None)?;
        } else {
            show_picture(self, sprite, picture)?;
            recut(self, id);
            // A slider's slices keep their shares of the picture.
            if self.tree[id].class.is(&LOADING_BAR) {
                self.set_cap_insets(sprite, insets);
            }
        }
        self.adopt_picture(id, layer)
    }

    /// Takes note of what a layer's sprite now shows.
    pub(super) fn adopt_picture(&mut self, id: NodeId, layer: usize) -> Result {
        let picture = self.tree.get::<Sprite>(self.skin_layer(id, layer).sprite).frame().clone();
        self.state::<Skin>(id).layers[layer].picture = Some(picture.clone());
        self.request_refresh(id);
        recolor_parts(self, id)?;
        if layer > 0 {
            return Ok(());
        }
        let widget = self.state::<Widget>(id);
        if !widget.ignores_size && widget.custom_size == Vec2::ZERO {
            widget.custom_size = picture.size;
        }
        self.set_natural_size(id, picture.size)
    }

    pub fn set_skin_sliced(&mut self, id: NodeId, sliced: bool) -> Result {
        let skin = self.state::<Skin>(id);
        if std::mem::replace(&mut skin.sliced, sliced) == sliced {
            return Ok(());
        }
        let Skin { layers, ignored_size, .. } = skin.clone();
        let ignored_size = if sliced { self.widget(id).ignores_size } else { ignored_size };
        self.set_ignores_size(id, ignored_size && !sliced)?;
        self.state::<Skin>(id).ignored_size = ignored_size;
        for (place, layer) in layers.iter().enumerate() {
            self.set_scale9_sliced(layer.sprite, sliced);
            self.set_skin_insets(id, Some(place), layer.insets)?;
        }
        recut(self, id);
        if self.tree[id].class.is(&BUTTON) { self.set_widget_bright(id, self.widget(id).is_bright()) } else { Ok(()) }
    }

    /// Of one layer, or of all. Insets that are larger than the picture become a line through its middle.
    pub fn set_skin_insets(&mut self, id: NodeId, layer: Option<usize>, insets: Rect) -> Result {
        for place in layer.map_or(0..self.tree.get::<Skin>(id).layers.len(), |layer| layer..layer + 1) {
            let skin = self.state::<Skin>(id);
            skin.layers[place].insets = restrict_insets(insets, skin.layers[place].size());
            let Layer { sprite, picture, insets } = skin.layers[place].clone();
            let Skin { sliced: true, is_bar, .. } = *skin else { continue };
            if let Some(whole) = picture.filter(|_| is_bar) {
                self.set_sprite_frame(sprite, whole)?;
            }
            self.set_cap_insets(sprite, insets);
        }
        self.request_refresh(id);
        Ok(())
    }

    /// Also notes the choice, for when the slicing ends.
    pub(super) fn skin_lets_size_be_ignored(&mut self, id: NodeId, ignores: bool) -> bool {
        match self.tree.quietly(id).part_mut::<Skin>() {
            Some(skin) if skin.sliced && ignores => return false,
            Some(skin) => skin.ignored_size = ignores,
            None => {}
        }
        true
    }

    /// Stretches every layer over the widget.
    pub(super) fn spread_skin(&mut self, id: NodeId) -> Result {
        for place in 0..self.tree.get::<Skin>(id).layers.len() {
            let sprite = self.skin_layer(id, place).sprite;
            center(self, id, sprite);
            self.set_size(sprite, size_of(self, id))?;
        }
        Ok(())
    }

    /// Makes a layer fill a share of a width. Unless it is sliced, its picture is cut short, not squeezed.
    pub(super) fn fill_with_layer(
        &mut self,
        id: NodeId,
        layer: usize,
        size: Vec2,
        share: f32,
        from_right: bool,
    ) -> Result {
        let sliced = self.tree.get::<Skin>(id).sliced;
        let Layer { sprite, picture, .. } = self.skin_layer(id, layer).clone();
        let end = vec2(f32::from(from_right), 0.5);
        self.tree[sprite].placement.set_anchor(end);
        self.tree.edit::<Sprite>(sprite).flipped[0] = from_right && !sliced;
        move_to(self, sprite, size * end);
        let Some(picture) = picture else { return Ok(()) };
        if sliced {
            scale_to(self, sprite, Vec2::ONE);
            return self.set_size(sprite, size.with_x(size.x * share));
        }
        let whole = picture.rect();
        let shown = Rect { size: whole.size.with_x(picture.size.x * share), ..whole };
        scale_to(self, sprite, stretch(picture.size, size));
        self.set_texture_rect(sprite, shown, picture.region.rotated, shown.size)
    }

    pub(super) fn copy_skin(&mut self, from: NodeId, to: NodeId) -> Result {
        copy_slicing(self, from, to)?;
        let Skin { layers, is_bar, .. } = self.tree.get::<Skin>(from).clone();
        for (place, Layer { sprite, picture, insets }) in layers.into_iter().enumerate() {
            let copy = self.skin_layer(to, place).sprite;
            let shown = picture.clone().filter(|_| is_bar).unwrap_or_else(|| frame_for_copy(self, sprite));
            copy_scale9(self, sprite, copy, shown)?;
            if picture.is_some() {
                self.adopt_picture(to, place)?;
            }
            // A slider's copy has the slices, but forgets what they were set to.
            if !self.tree[to].class.is(&SLIDER) {
                self.set_skin_insets(to, Some(place), insets)?;
            }
        }
        Ok(())
    }
}

pub(super) fn add_bar_skin(world: &mut World, id: NodeId, layers: usize, z: i32) -> Result {
    world.add_skin(id, layers, z)?;
    world.state::<Skin>(id).is_bar = true;
    Ok(())
}

pub(super) fn copy_slicing(world: &mut World, from: NodeId, to: NodeId) -> Result {
    let Skin { sliced, ignored_size, .. } = *world.tree.get(from);
    world.state::<Skin>(to).ignored_size = ignored_size;
    world.set_skin_sliced(to, sliced)
}

pub fn restrict_insets(insets: Rect, picture: Vec2) -> Rect {
    let too_large = insets.size.cmpgt(picture);
    Rect {
        origin: Vec2::select(too_large, picture / 2.0, insets.origin),
        size: Vec2::select(too_large, picture.ceil().min(Vec2::ONE), insets.size),
    }
}
