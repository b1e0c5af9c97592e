//! The campaign, as tiles in the gallery.

use egui::{TextureHandle, Ui};

use super::Choice;
use super::guide::read_progress;
use crate::app::theme::{ACCENT, GOOD, WARNING};
use crate::app::{Host, gallery, widgets};
use crate::puzzle::{Kind, Level, Progress, Store};

#[derive(Default)]
pub struct List {
    entries: Vec<Entry>,
    /// Read again on the way back from a level.
    progress: Option<(Progress, Option<String>)>,
}

struct Entry {
    number: usize,
    level: Level,
    /// Once it has been run, its picture.
    preview: Option<Option<TextureHandle>>,
}

impl List {
    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Choice> {
        if self.entries.is_empty() {
            let entry = |(level, number)| Entry { number, level, preview: None };
            self.entries = Level::built_in().into_iter().zip(1..).map(entry).collect();
        }
        // One to a frame, so that the list opens at once.
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.preview.is_none()) {
            entry.preview = Some(gallery::preview(ui, host, &entry.level.path).ok().map(|(picture, _)| picture));
            ui.ctx().request_repaint();
        }
        let (progress, notice) = self.progress.get_or_insert_with(|| read_progress(&Store::of_user()));
        let solved = self.entries.iter().filter(|entry| progress.is_solved(&entry.level)).count();
        ui.label(widgets::faint(format!("{solved} of {} solved. Each builds on the ones before.", self.entries.len())));
        if let Some(notice) = notice {
            ui.label(widgets::faint(widgets::sentence(notice)).color(WARNING));
        }

        let mut chosen = None;
        gallery::grid(ui, &self.entries, |ui, Entry { number, level, preview }, width| {
            let (badge, color) = match &level.kind {
                _ if progress.is_solved(level) => ("Solved".into(), GOOD),
                Kind::Predict => ("Predict".into(), ACCENT),
                Kind::Fix(fix) => (format!("Fix, par {}", fix.par), WARNING),
            };
            let (title, picture) = (format!("{number}. {}", level.title), preview.as_ref().and_then(Option::as_ref));
            if gallery::tile(ui, width, picture, &title, &level.brief, (&badge, color)) {
                chosen = Some(Choice { level: Box::new(level.clone()), store: Store::of_user() });
            }
        });
        chosen.inspect(|_| self.progress = None)
    }
}
