//! What every level shows: its task, its hints, and its lesson once it is solved.

use batchlab_base::error::Result;
use batchlab_lang::tr;
use batchlab_puzzle::{Kind, Level, Progress, Store};
use batchlab_report::terminal::plain;
use egui::{Atom, Button, Panel, RichText, Ui, vec2};

use super::rewards;
use crate::start::{Choice, Start};
use crate::theme::{ACCENT, GOOD, WARNING};
use crate::{theme, widgets};

pub const MOST_LETTERS: usize = 2000;

pub struct Guide {
    pub level: Level,
    pub store: Result<Store>,
    /// Where the player has asked to go.
    pub destination: Option<Start>,
    /// Why progress is not being kept, or what happened to it.
    pub notice: Option<String>,
    /// While it is being celebrated.
    pub win: Option<Win>,
    pub progress: Progress,
    campaign: Vec<Level>,
    /// The level's place in the campaign.
    place: Option<usize>,
    wants_restart: bool,
    has_restarted: bool,
}

#[derive(Clone, Copy)]
pub struct Win {
    /// By egui's clock.
    pub time: f64,
    /// At the level's start, and now.
    pub draw_calls: [usize; 2],
}

impl Guide {
    pub fn new(Choice { level, store }: Choice) -> Self {
        let (campaign, (progress, notice)) = (Level::built_in(), read_progress(&store));
        Self {
            place: campaign.iter().position(|other| other.path == level.path),
            level: *level,
            store,
            destination: None,
            notice,
            win: None,
            progress,
            campaign,
            wants_restart: false,
            has_restarted: false,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.progress.is_solved(&self.level)
    }

    /// Whether the level is solved, and is not being played again.
    pub fn looks_back(&self) -> bool {
        self.is_solved() && !self.has_restarted
    }

    pub fn celebrate(&mut self, ui: &Ui, draw_calls: [usize; 2]) {
        (self.win, self.has_restarted) = (Some(Win { time: ui.time(), draw_calls }), false);
        self.record(Progress::solve);
    }

    /// Returns whether the player has asked to start again, and then puts the working copy back.
    pub fn take_restart(&mut self) -> bool {
        if !std::mem::take(&mut self.wants_restart) {
            return false;
        }
        (self.win, self.has_restarted) = (None, true);
        if matches!(self.level.kind, Kind::Fix(_)) {
            let kept = self.keep(|store, level| store.reset(level)).flatten();
            kept.into_iter().for_each(|file| self.notice = Some(tr!("puzzle-copy-kept", file = file.display())));
        }
        true
    }

    /// Runs `work` on the player's stored files. If it fails, a notice is shown and the game goes on.
    pub fn keep<T>(&mut self, work: impl FnOnce(&Store, &Level) -> Result<T>) -> Option<T> {
        let result = self.store.clone().and_then(|store| work(&store, &self.level));
        result.inspect_err(|error| self.notice = Some(error.to_string())).ok()
    }

    /// The change holds for this window even if it cannot be saved.
    pub fn record(&mut self, change: fn(&mut Progress, &Level)) {
        change(&mut self.progress, &self.level);
        if let Some(saved) = self.keep(|store, level| store.update(|progress| change(progress, level))) {
            self.notice = saved.notice.or(self.notice.take());
        }
    }

    pub fn leave(&mut self) {
        self.destination = Some(Start::Map(self.store.clone()));
    }

    /// For the screens that have no inspector.
    pub fn top_bar(&mut self, ui: &mut Ui) {
        Panel::top("puzzle bar").frame(theme::panel()).exact_size(50.0).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                if ui.button(tr!("puzzle-map")).clicked() {
                    self.leave();
                }
                ui.label(widgets::strong(tr!("predict-title"), 22.0));
            });
        });
    }

    pub fn title(&self, ui: &mut Ui) {
        let place = |place: usize| tr!("puzzle-place", number = place + 1, all = self.campaign.len());
        ui.horizontal(|ui| {
            widgets::heading(ui, &self.place.map_or(tr!("puzzle-from-file").into(), place));
            if self.is_solved() {
                widgets::right(ui, |ui| rewards::stars(ui, self.progress.stars(&self.level), 8.0, f32::INFINITY));
            }
        });
        ui.label(widgets::strong(plain(self.level.title(), 100), 20.0));
        if let Some(notice) = &self.notice {
            ui.label(widgets::faint(widgets::sentence(notice)).color(WARNING));
        }
    }

    pub fn brief(&self, ui: &mut Ui) {
        ui.label(plain(self.level.brief(), MOST_LETTERS));
    }

    pub fn hints(&mut self, ui: &mut Ui) {
        let (shown, all) = (self.progress.hints(&self.level), self.level.hints().len());
        for (hint, number) in shown.iter().zip(1..) {
            widgets::card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label(widgets::strong(tr!("puzzle-hint", number), 12.5).color(ACCENT));
                ui.label(RichText::new(plain(hint, MOST_LETTERS)).size(13.0));
            });
        }
        let next = tr!("puzzle-show-hint", number = shown.len() + 1, all);
        if shown.len() < all && ui.button(next).on_hover_text(tr!("puzzle-stars-rule")).clicked() {
            self.record(Progress::reveal_hint);
            ui.scroll_to_cursor(None);
        }
    }

    /// Shows the lesson and the button to the next level. While the win card is up, that shows them.
    pub fn lesson(&mut self, ui: &mut Ui) {
        if self.win.is_some() {
            return self.brief(ui);
        }
        widgets::card(ui, |ui| rule(ui, &self.level));
        ui.horizontal_wrapped(|ui| {
            self.next_button(ui);
            self.restart_button(ui, Button::new(tr!("puzzle-play-again")).min_size(vec2(0.0, 30.0)));
        });
    }

    /// To the next level that is not solved, or to the ending.
    pub fn next_button(&mut self, ui: &mut Ui) {
        let store = self.store.clone();
        let (label, start) = match self.progress.next(&self.campaign, self.place).map(|next| &self.campaign[next]) {
            _ if self.place.is_none() => (tr!("puzzle-to-map").into(), Start::Map(store)),
            Some(next) => {
                (tr!("puzzle-next", title = next.title()), Start::Puzzle(Choice { level: next.clone().into(), store }))
            }
            None => (tr!("puzzle-to-ending").into(), Start::Ending(store)),
        };
        if ui.add(main_button(&label)).clicked() {
            self.destination = Some(start);
        }
    }

    pub fn restart_button(&mut self, ui: &mut Ui, button: Button) {
        self.wants_restart |= ui.add(button).clicked();
    }
}

pub fn rule(ui: &mut Ui, level: &Level) {
    ui.label(widgets::strong(tr!("puzzle-rule"), 14.0).color(GOOD));
    ui.label(plain(level.lesson(), MOST_LETTERS));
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
    let label = widgets::strong(label, 14.0).color(theme::WELL);
    Button::new((Atom::grow(), label, Atom::grow())).fill(GOOD).min_size(vec2(96.0, 30.0))
}
