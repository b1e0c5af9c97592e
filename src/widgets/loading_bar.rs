//! LoadingBar: a sprite that is cut short. Unlike a ProgressTimer, it batches.

use batchlab_scene::actions::Gauge;

use crate::prelude::*;
use crate::skin::{Skin, add_bar_skin, copy_skin, fill_with_layer, skin_layer};
use crate::widget::{create_widget_of, widget};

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
        create_loading_bar(world)
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let (original, sliced) = (*world.tree.get::<LoadingBar>(from), world.tree.get::<Skin>(from).sliced);
        copy_skin(world, from, to)?;
        // The engine takes the cut picture for the whole one, and cuts it again.
        *world.tree.state(to) = LoadingBar { cut: if sliced { 1.0 } else { original.shown() }, ..original };
        Ok(())
    }
}

/// Its picture is layer 0 of its skin.
pub fn create_loading_bar(world: &mut World) -> Result<NodeId> {
    let id = create_widget_of(world, &LOADING_BAR, &BarKind)?;
    world.tree[id].attach(LoadingBar { percent: 100.0, from_right: false, cut: 1.0 });
    world.tree[id].attach(Gauge {
        get: |world, id| world.tree.get::<LoadingBar>(id).percent,
        set: |world, id, percent| {
            set_bar_percent(world, id, percent);
            Ok(())
        },
    });
    add_bar_skin(world, id, 1, -1).map(|()| id)
}

pub fn set_bar_percent(world: &mut World, id: NodeId, percent: f32) {
    let (bar, percent) = (edit_later::<LoadingBar>(world, id), percent.clamp(0.0, 100.0));
    if bar.percent != percent {
        (bar.percent, bar.cut) = (percent, 1.0);
    }
}

/// The bar was given another picture or other slices, which it cuts afresh.
pub(crate) fn recut(world: &mut World, id: NodeId) {
    world.tree.try_state::<LoadingBar>(id).into_iter().for_each(|bar| bar.cut = 1.0);
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice != Notice::Refresh {
        return Ok(());
    }
    let bar = *world.tree.get::<LoadingBar>(id);
    let size = if widget(world, id).ignores_size { skin_layer(world, id, 0).size() } else { size_of(world, id) };
    fill_with_layer(world, id, 0, size, bar.shown(), bar.from_right)
}
