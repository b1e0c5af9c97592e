//! The campaign, as tiles in the gallery.

use batchlab_puzzle::{Kind, Level, Progress, Store};
use egui::Ui;

use super::guide::read_progress;
use crate::start::Choice;
use crate::theme::{ACCENT, GOOD, WARNING};
use crate::tiles::{Preview, grid, tile};
use crate::{Host, widgets};

#[derive(Default)]
pub struct List {
    entries: Vec<Entry>,
    /// Read again on the way back from a level.
    progress: Option<(Progress, Option<String>)>,
}

struct Entry {
    number: usize,
    level: Level,
    preview: Preview,
}

impl List {
    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Choice> {
        if self.entries.is_empty() {
            let entry = |(level, number)| Entry { number, level, preview: Preview::default() };
            self.entries = Level::built_in().into_iter().zip(1..).map(entry).collect();
        }
        Preview::load_next(ui, host, self.entries.iter_mut().map(|entry| (&mut entry.preview, &*entry.level.path)));
        let (progress, notice) = self.progress.get_or_insert_with(|| read_progress(&Store::of_user()));
        let solved = self.entries.iter().filter(|entry| progress.is_solved(&entry.level)).count();
        ui.label(widgets::faint(format!("{solved} of {} solved. Each builds on the ones before.", self.entries.len())));
        if let Some(notice) = notice {
            ui.label(widgets::faint(widgets::sentence(notice)).color(WARNING));
        }

        let mut chosen = None;
        grid(ui, &self.entries, |ui, Entry { number, level, preview }, width| {
            let (badge, color) = match &level.kind {
                _ if progress.is_solved(level) => ("Solved".into(), GOOD),
                Kind::Predict => ("Predict".into(), ACCENT),
                Kind::Fix(fix) => (format!("Fix, par {}", fix.par), WARNING),
            };
            let (title, picture) = (format!("{number}. {}", level.title), preview.picture.as_ref());
            if tile(ui, width, picture, &title, &level.brief, (&badge, color)) {
                chosen = Some(Choice { level: Box::new(level.clone()), store: Store::of_user() });
            }
        });
        chosen.inspect(|_| self.progress = None)
    }
}
