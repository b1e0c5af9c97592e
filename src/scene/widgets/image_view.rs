//! ImageView: a widget around one sprite.

use super::prelude::*;
use super::skin::{Layer, copy_slicing};

pub static IMAGE_VIEW: Class = Class::new("ccui.ImageView", &WIDGET).reacting(react);

pub struct ImageView;

impl Kind for ImageView {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        world.create_image_view()
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        // It takes nothing from the original's sprite but the frame.
        let Layer { sprite, insets, .. } = *world.skin_layer(from, 0);
        let (copy, frame) = (world.skin_layer(to, 0).sprite, frame_for_copy(world, sprite));
        copy_slicing(world, from, to)?;
        remember_frame(world, copy, frame.clone());
        world.set_sprite_frame(copy, frame)?;
        world.adopt_picture(to, 0)?;
        world.set_skin_insets(to, None, insets)
    }
}

impl World {
    /// Its picture is layer 0 of its skin.
    pub fn create_image_view(&mut self) -> Result<NodeId> {
        let id = self.create_widget_of(&IMAGE_VIEW, &ImageView)?;
        self.add_skin(id, 1, -1).map(|()| id)
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Refresh { world.spread_skin(id) } else { Ok(()) }
}
