//! The puzzles in the window: the campaign's map and ending, and a level being played.

mod ending;
mod fix;
mod guide;
mod judging;
mod map;
mod predict;
mod reveal;
mod rewards;
mod win;

use batchlab_base::error::Error;
use batchlab_lang::tr;
use batchlab_puzzle::{Kind, Question};
use egui::{Context, Ui};

use self::fix::Fixing;
use self::guide::Guide;
pub use self::map::Map;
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

impl Phase {
    /// A level that is solved opens on its solution, unless it is being played again.
    fn first(context: &Context, guide: &mut Guide) -> Self {
        match guide.level.kind.clone() {
            Kind::Fix(fix) => Self::Fixing(Box::new(Fixing::new(context, guide, fix))),
            Kind::Predict if guide.looks_back() => Self::reveal(context, guide),
            Kind::Predict => {
                let level = guide.level.clone();
                Self::Loading(Task::start(context, move || Question::new(&level)))
            }
        }
    }

    fn reveal(context: &Context, guide: &Guide) -> Self {
        context.request_repaint();
        Self::Reveal(Box::new(Reveal::new(context, &guide.level)))
    }
}

impl Play {
    pub fn new(context: &Context, choice: Choice) -> Self {
        let mut guide = Guide::new(choice);
        Self { phase: Phase::first(context, &mut guide), guide }
    }

    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Start> {
        let guide = &mut self.guide;
        if let Phase::Loading(task) = &mut self.phase
            && let Some(question) = task.take()
        {
            self.phase = question.map(Predicting::new).map(Box::new).map_or_else(Phase::Broken, Phase::Predicting);
        }
        match &mut self.phase {
            Phase::Loading(_) => message(ui, guide, tr!("puzzle-loading")),
            Phase::Fixing(fixing) => fixing.show(ui, host, guide),
            Phase::Reveal(reveal) => reveal.show(ui, host, guide),
            Phase::Predicting(predicting) => {
                if predicting.show(ui, host, guide) {
                    self.phase = Phase::reveal(ui.ctx(), guide);
                }
            }
            Phase::Broken(error) => message(ui, guide, &error.to_string()),
        }
        win::show(ui, guide);
        if guide.take_restart() {
            self.phase = Phase::first(ui.ctx(), guide);
            ui.ctx().request_repaint();
        }
        guide.destination.take()
    }
}

fn message(ui: &mut Ui, guide: &mut Guide, text: &str) {
    guide.top_bar(ui);
    egui::CentralPanel::default().show(ui, |ui| widgets::card(ui, |ui| ui.label(text)));
}
