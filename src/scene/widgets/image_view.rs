//! ImageView: a widget around one sprite.

use super::prelude::*;

pub static IMAGE_VIEW: Class = Class::new("ccui.ImageView", &WIDGET).reacting(react);

pub struct ImageView;

impl Kind for ImageView {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        world.create_image_view()
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        world.copy_skin(from, to)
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
