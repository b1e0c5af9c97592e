//! LoadingBar: a sprite that is cut short. Unlike a ProgressTimer, it batches.

use super::prelude::*;
use super::skin::{Skin, add_bar_skin};
use crate::scene::actions::Gauge;

pub static LOADING_BAR: Class = Class::new("ccui.LoadingBar", &WIDGET).reacting(react);

#[derive(Clone, Copy)]
pub struct LoadingBar {
    pub percent: f32,
    pub from_right: bool,
    /// The share of the picture that the percentage is of. It is less than one only in a copy.
    cut: f32,
}

impl LoadingBar {
    fn shown(&self) -> f32 {
        self.cut * self.percent / 100.0
    }
}

struct BarKind;

impl Kind for BarKind {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        world.create_loading_bar()
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let (original, sliced) = (*world.tree.get::<LoadingBar>(from), world.tree.get::<Skin>(from).sliced);
        world.copy_skin(from, to)?;
        // The engine takes the cut picture for the whole one, and cuts it again.
        *world.state(to) = LoadingBar { cut: if sliced { 1.0 } else { original.shown() }, ..original };
        Ok(())
    }
}

impl World {
    /// Its picture is layer 0 of its skin.
    pub fn create_loading_bar(&mut self) -> Result<NodeId> {
        let id = self.create_widget_of(&LOADING_BAR, &BarKind)?;
        self.tree.quietly(id).attach(LoadingBar { percent: 100.0, from_right: false, cut: 1.0 });
        self.tree.quietly(id).attach(Gauge {
            get: |world, id| world.tree.get::<LoadingBar>(id).percent,
            set: |world, id, percent| {
                world.set_bar_percent(id, percent);
                Ok(())
            },
        });
        add_bar_skin(self, id, 1, -1).map(|()| id)
    }

    pub fn set_bar_percent(&mut self, id: NodeId, percent: f32) {
        let (bar, percent) = (self.edit_later::<LoadingBar>(id), percent.clamp(0.0, 100.0));
        if bar.percent != percent {
            (bar.percent, bar.cut) = (percent, 1.0);
        }
    }
}

/// The bar was given another picture or other slices, which it cuts afresh.
pub(super) fn recut(world: &mut World, id: NodeId) {
    world.tree.quietly(id).part_mut::<LoadingBar>().into_iter().for_each(|bar| bar.cut = 1.0);
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice != Notice::Refresh {
        return Ok(());
    }
    let bar = *world.tree.get::<LoadingBar>(id);
    let size = if world.widget(id).ignores_size { world.skin_layer(id, 0).size() } else { size_of(world, id) };
    world.fill_with_layer(id, 0, size, bar.shown(), bar.from_right)
}
