//! LoadingBar: a sprite that is cut short. Unlike a ProgressTimer, it batches.

use super::prelude::*;
use crate::scene::actions::Gauge;

pub static LOADING_BAR: Class = Class::new("ccui.LoadingBar", &WIDGET).reacting(react);

#[derive(Clone, Copy)]
pub struct LoadingBar {
    pub percent: f32,
    pub from_right: bool,
}

struct BarKind;

impl Kind for BarKind {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        world.create_loading_bar()
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        *world.state::<LoadingBar>(to) = *world.tree.get(from);
        world.copy_skin(from, to)
    }
}

impl World {
    /// Its picture is layer 0 of its skin.
    pub fn create_loading_bar(&mut self) -> Result<NodeId> {
        let id = self.create_widget_of(&LOADING_BAR, &BarKind)?;
        self.tree.quietly(id).attach(LoadingBar { percent: 100.0, from_right: false });
        self.tree.quietly(id).attach(Gauge {
            get: |world, id| world.tree.get::<LoadingBar>(id).percent,
            set: |world, id, percent| {
                world.set_bar_percent(id, percent);
                Ok(())
            },
        });
        self.add_skin(id, 1, -1).map(|()| id)
    }

    pub fn set_bar_percent(&mut self, id: NodeId, percent: f32) {
        self.edit_later::<LoadingBar>(id).percent = percent.clamp(0.0, 100.0);
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice != Notice::Refresh {
        return Ok(());
    }
    let LoadingBar { percent, from_right } = *world.tree.get(id);
    world.fill_with_layer(id, 0, percent / 100.0, from_right)
}
