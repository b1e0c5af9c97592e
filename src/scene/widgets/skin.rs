//! The Scale9Sprites of a button, an image view, a bar or a slider, which are sliced or not together.

use super::prelude::*;
use crate::scene::nodes::sprite::Sprite;

#[derive(Clone)]
pub struct Skin {
    /// The first gives the widget its natural size.
    pub layers: Vec<Layer>,
    pub sliced: bool,
    /// Whether the widget goes back to ignoring its size when the slicing ends.
    ignored_size: bool,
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
        self.tree.quietly(id).attach(Skin { layers, sliced: false, ignored_size: true });
        self.set_natural_size(id, Vec2::ZERO)
    }

    pub fn skin_layer(&self, id: NodeId, layer: usize) -> &Layer {
        &self.tree.get::<Skin>(id).layers[layer]
    }

    /// Without a picture, the layer stays as it is.
    pub fn load_skin(&mut self, id: NodeId, layer: usize, picture: Option<Rc<SpriteFrame>>) -> Result {
        let Some(picture) = picture else { return Ok(()) };
        self.state::<Skin>(id).layers[layer].picture = Some(picture.clone());
        self.reload_sprite(self.skin_layer(id, layer).sprite, picture.clone())?;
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
        Ok(())
    }

    /// Of one layer, or of all. Insets that are larger than the picture become a line through its middle.
    pub fn set_skin_insets(&mut self, id: NodeId, layer: Option<usize>, insets: Rect) -> Result {
        for place in layer.map_or(0..self.tree.get::<Skin>(id).layers.len(), |layer| layer..layer + 1) {
            let skin = self.state::<Skin>(id);
            skin.layers[place].insets = restrict_insets(insets, skin.layers[place].size());
            let Layer { sprite, picture, insets } = skin.layers[place].clone();
            if let Some(picture) = picture.filter(|_| skin.sliced) {
                // A bar may have cut its picture short.
                self.set_sprite_frame(sprite, picture)?;
                self.set_cap_insets(sprite, insets);
            }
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

    /// Makes a layer fill a share of the widget's width. Unless it is sliced, its picture is cut short, not squeezed.
    pub(super) fn fill_with_layer(&mut self, id: NodeId, layer: usize, share: f32, from_right: bool) -> Result {
        let (size, sliced) = (size_of(self, id), self.tree.get::<Skin>(id).sliced);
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
        let skin = self.tree.get::<Skin>(from).clone();
        self.set_skin_sliced(to, skin.sliced)?;
        self.state::<Skin>(to).ignored_size = skin.ignored_size;
        skin.layers.into_iter().enumerate().try_for_each(|(place, layer)| {
            self.load_skin(to, place, layer.picture)?;
            self.set_skin_insets(to, Some(place), layer.insets)
        })
    }
}

pub fn restrict_insets(insets: Rect, picture: Vec2) -> Rect {
    let too_large = insets.size.cmpgt(picture);
    Rect {
        origin: Vec2::select(too_large, picture / 2.0, insets.origin),
        size: Vec2::select(too_large, picture.ceil().min(Vec2::ONE), insets.size),
    }
}
