//! ImageView: a widget around one sprite.

use batchlab_scene::SharesProgram;
use batchlab_scene::sprite::set_sprite_frame;

use crate::prelude::*;
use crate::skin::{Layer, add_skin, adopt_picture, copy_slicing, set_skin_insets, skin_layer, spread_skin};
use crate::widget::{create_widget_of, widget_renderer};

pub static IMAGE_VIEW: Class = Class::new("ccui.ImageView", &WIDGET).reacting(react);

pub struct ImageView;

impl Kind for ImageView {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        create_image_view(world)
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        // It takes nothing from the original's sprite but the frame.
        let Layer { sprite, insets, .. } = *skin_layer(world, from, 0);
        let (copy, frame) = (skin_layer(world, to, 0).sprite, frame_for_copy(world, sprite));
        copy_slicing(world, from, to)?;
        remember_frame(world, copy, frame.clone());
        set_sprite_frame(world, copy, frame)?;
        adopt_picture(world, to, 0)?;
        set_skin_insets(world, to, None, insets)
    }
}

/// Its picture is layer 0 of its skin.
pub fn create_image_view(world: &mut World) -> Result<NodeId> {
    let id = create_widget_of(world, &IMAGE_VIEW, &ImageView)?;
    add_skin(world, id, 1, -1)?;
    let picture = widget_renderer(world, id);
    world.tree[id].attach(SharesProgram(picture));
    Ok(id)
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Refresh { spread_skin(world, id) } else { Ok(()) }
}
