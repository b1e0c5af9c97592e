//! The puzzles in the window: their list in the gallery, and a level being played.

use egui::{Context, Ui};

use super::inspector::Inspector;
use super::{Host, Start, Visit, widgets};
use crate::session::Config;

/// Which level to play.
pub struct Choice {
    pub config: Box<Config>,
}

#[derive(Default)]
pub struct List {}

impl List {
    pub fn show(&mut self, ui: &mut Ui, _host: &mut Host) -> Option<Choice> {
        ui.label(widgets::faint("This list is not built yet."));
        None
    }
}

pub struct Play {
    inspector: Inspector,
}

impl Play {
    pub fn new(context: &Context, choice: Choice) -> Self {
        Self { inspector: Inspector::new(context, Visit { config: *choice.config, frame: 1, record: None }) }
    }

    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Start> {
        self.inspector
            .show_puzzle(ui, host, &mut |ui, _desk| _ = ui.label(widgets::faint("This panel is not built yet.")))
    }
}
