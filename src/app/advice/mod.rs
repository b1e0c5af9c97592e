//! The optimizer's advice, as a panel of the inspector.

use egui::Ui;

use super::inspector::Desk;
use super::widgets;

#[derive(Default)]
pub struct Advice {}

impl Advice {
    pub fn show(&mut self, ui: &mut Ui, _desk: &mut Desk) {
        ui.label(widgets::faint("This panel is not built yet."));
    }
}
