//! What every level shows: its task, its hints, and its lesson once it is solved.

use batchlab_base::error::Result;
use batchlab_puzzle::{Level, Progress, Store};
use batchlab_report::terminal::plain;
use egui::{Button, Panel, RichText, Ui, vec2};

use crate::start::{Choice, Start};
use crate::theme::{ACCENT, GOOD, WARNING};
use crate::{theme, widgets};

const MOST_LETTERS: usize = 2000;

pub struct Guide {
    pub level: Level,
    pub store: Result<Store>,
    /// Where the player has asked to go.
    pub destination: Option<Start>,
    /// Why progress is not being kept, or what happened to it.
    pub notice: Option<String>,
    /// Whether the level has been solved since it was opened.
    pub is_won: bool,
    progress: Progress,
    /// "Level 3 of 23".
    place: String,
    next: Option<Level>,
}

impl Guide {
    pub fn new(Choice { level, store }: Choice) -> Self {
        let campaign = Level::built_in();
        let index = campaign.iter().position(|other| other.path == level.path);
        let place = index.map_or("From a file".into(), |index| format!("Level {} of {}", index + 1, campaign.len()));
        let next = index.and_then(|index| campaign.into_iter().nth(index + 1));
        let (progress, notice) = read_progress(&store);
        Self { level: *level, store, destination: None, notice, is_won: false, progress, place, next }
    }

    pub fn win(&mut self) {
        self.is_won = true;
        self.record(Progress::solve);
    }

    /// For the screens that have no inspector.
    pub fn top_bar(&mut self, ui: &mut Ui) {
        Panel::top("puzzle bar").frame(theme::panel()).exact_size(50.0).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                if ui.button("‹ Gallery").clicked() {
                    self.destination = Some(Start::Gallery);
                }
                ui.label(widgets::strong("Predict the draw calls", 22.0));
            });
        });
    }

    pub fn title(&self, ui: &mut Ui) {
        let solved = if self.progress.is_solved(&self.level) { ", solved" } else { "" };
        ui.add_space(4.0);
        widgets::heading(ui, &format!("{}{solved}", self.place));
        ui.label(widgets::strong(plain(&self.level.title, 100), 20.0));
        if let Some(notice) = &self.notice {
            ui.label(widgets::faint(widgets::sentence(notice)).color(WARNING));
        }
    }

    pub fn brief(&self, ui: &mut Ui) {
        ui.label(plain(&self.level.brief, MOST_LETTERS));
    }

    pub fn hints(&mut self, ui: &mut Ui) {
        let (shown, all) = (self.progress.hints(&self.level), self.level.hints.len());
        for (hint, number) in shown.iter().zip(1..) {
            widgets::card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label(widgets::strong(format!("Hint {number}"), 12.5).color(ACCENT));
                ui.label(RichText::new(plain(hint, MOST_LETTERS)).size(13.0));
            });
        }
        if shown.len() < all && ui.button(format!("Show hint {} of {all}", shown.len() + 1)).clicked() {
            self.record(Progress::reveal_hint);
            ui.scroll_to_cursor(None);
        }
    }

    /// The rule, and the way on.
    pub fn lesson(&mut self, ui: &mut Ui) {
        widgets::card(ui, |ui| {
            ui.label(widgets::strong("The rule", 14.0).color(GOOD));
            ui.label(plain(&self.level.lesson, MOST_LETTERS));
        });
        let label = self.next.as_ref().map_or("Back to the gallery".into(), |next| format!("Next: {}", next.title));
        if ui.add(main_button(&label)).clicked() {
            self.destination = Some(self.next.as_ref().map_or(Start::Gallery, |next| self.start_of(next)));
        }
    }

    pub fn start_of(&self, level: &Level) -> Start {
        Start::Puzzle(Choice { level: Box::new(level.clone()), store: self.store.clone() })
    }

    /// The change holds for this window even if it cannot be saved.
    fn record(&mut self, change: fn(&mut Progress, &Level)) {
        change(&mut self.progress, &self.level);
        match self.store.clone().and_then(|store| store.update(|progress| change(progress, &self.level))) {
            Ok(saved) => self.notice = saved.notice.or(self.notice.take()),
            Err(error) => self.notice = Some(error.to_string()),
        }
    }
}

/// Also gives what the player should be told about it.
pub fn read_progress(store: &Result<Store>) -> (Progress, Option<String>) {
    match store.clone().and_then(|store| store.progress()) {
        Ok(progress) => (progress.clone(), progress.notice),
        Err(error) => (Progress::default(), Some(error.to_string())),
    }
}

/// The one thing to do next.
pub fn main_button(label: &str) -> Button<'static> {
    Button::new(widgets::strong(label, 14.0).color(theme::WELL)).fill(GOOD).min_size(vec2(96.0, 30.0))
}
