//! The puzzles in the window: their list in the gallery, and a level being played.

mod fix;
mod guide;
mod list;
mod predict;
mod referee;
mod reveal;

use egui::{Context, Ui};

use self::fix::Fixing;
use self::guide::Guide;
pub use self::list::List;
use self::predict::Predicting;
use self::reveal::Reveal;
use super::{Host, Start, widgets};
use crate::error::{Error, Result};
use crate::puzzle::{Kind, Level, Store};

/// Which level to play, and where the player's files are.
pub struct Choice {
    pub level: Box<Level>,
    pub store: Result<Store>,
}

pub struct Play {
    guide: Guide,
    phase: Phase,
}

enum Phase {
    Fixing(Box<Fixing>),
    Predicting(Box<Predicting>),
    /// The engine gives a predict level's answer.
    Reveal(Box<Reveal>),
    Broken(Error),
}

impl Play {
    pub fn new(context: &Context, choice: Choice) -> Self {
        let mut guide = Guide::new(choice);
        let phase = match guide.level.kind.clone() {
            Kind::Fix(fix) => Phase::Fixing(Box::new(Fixing::new(context, &mut guide, fix))),
            Kind::Predict => Predicting::new(&guide.level).map(Box::new).map_or_else(Phase::Broken, Phase::Predicting),
        };
        Self { guide, phase }
    }

    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Start> {
        let guide = &mut self.guide;
        match &mut self.phase {
            Phase::Fixing(fixing) => fixing.show(ui, host, guide),
            Phase::Reveal(reveal) => reveal.show(ui, host, guide),
            Phase::Predicting(predicting) => {
                if predicting.show(ui, host, guide) {
                    self.phase = Phase::Reveal(Box::new(Reveal::new(ui.ctx(), &guide.level)));
                    ui.ctx().request_repaint();
                }
            }
            Phase::Broken(error) => {
                guide.top_bar(ui);
                let text = |ui: &mut Ui| widgets::card(ui, |ui| ui.label(error.to_string()));
                egui::CentralPanel::default().show(ui, text);
            }
        }
        guide.destination.take()
    }
}
