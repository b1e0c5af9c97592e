//! The puzzles in the window: their list in the gallery, and a level being played.

mod fix;
mod guide;
mod judging;
mod list;
mod predict;
mod reveal;

use batchlab_base::error::Error;
use batchlab_puzzle::{Kind, Question};
use egui::{Context, Ui};

use self::fix::Fixing;
use self::guide::Guide;
pub use self::list::List;
use self::predict::Predicting;
use self::reveal::Reveal;
use crate::host::Host;
use crate::start::{Choice, Start};
use crate::task::Task;
use crate::widgets;

pub struct Play {
    guide: Guide,
    phase: Phase,
}

enum Phase {
    Fixing(Box<Fixing>),
    /// A predict level's script is running.
    Loading(Task<Question>),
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
            Kind::Predict => {
                let level = guide.level.clone();
                Phase::Loading(Task::start(context, move || Question::new(&level)))
            }
        };
        Self { guide, phase }
    }

    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Start> {
        let guide = &mut self.guide;
        if let Phase::Loading(task) = &mut self.phase
            && let Some(question) = task.take()
        {
            self.phase = question.map(Predicting::new).map(Box::new).map_or_else(Phase::Broken, Phase::Predicting);
        }
        match &mut self.phase {
            Phase::Loading(_) => message(ui, guide, "Running the level's script…"),
            Phase::Fixing(fixing) => fixing.show(ui, host, guide),
            Phase::Reveal(reveal) => reveal.show(ui, host, guide),
            Phase::Predicting(predicting) => {
                if predicting.show(ui, host, guide) {
                    self.phase = Phase::Reveal(Box::new(Reveal::new(ui.ctx(), &guide.level)));
                    ui.ctx().request_repaint();
                }
            }
            Phase::Broken(error) => message(ui, guide, &error.to_string()),
        }
        guide.destination.take()
    }
}

fn message(ui: &mut Ui, guide: &mut Guide, text: &str) {
    guide.top_bar(ui);
    egui::CentralPanel::default().show(ui, |ui| widgets::card(ui, |ui| ui.label(text)));
}
