//! The first screen: the built-in scenes, and the puzzles.

use std::path::PathBuf;

use batchlab_assets::built_in_scripts;
use batchlab_base::error::Result;
use batchlab_lang::tr;
use batchlab_puzzle::Store;
use batchlab_report::draw_calls;
use batchlab_session::Config;
use egui::{Rect, RichText, Sense, Ui, vec2};

use crate::description::Description;
use crate::host::Host;
use crate::open::Open;
use crate::puzzle::Map;
use crate::start::Start;
use crate::theme::WARNING;
use crate::tiles::{self, Preview, grid, tile};
use crate::{language, theme, widgets};

struct Entry {
    scene: PathBuf,
    description: Description,
    preview: Preview,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Scenes,
    Puzzles,
}

pub struct Gallery {
    entries: Vec<Entry>,
    /// Read when it is first shown.
    puzzles: Option<Map>,
    open: Open,
    tab: Tab,
}

impl Gallery {
    pub fn new() -> Self {
        let entry = |scene: PathBuf| Entry { description: Description::default(), scene, preview: Preview::default() };
        let entries = built_in_scripts("gallery").into_iter().map(entry).collect();
        Self { entries, puzzles: None, open: Open::default(), tab: Tab::Scenes }
    }

    /// Puts the scenes' descriptions in the current language.
    pub fn describe(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.description = Description::of(&entry.scene));
    }

    /// `ending` is the time at which the ending begins, if it is to be shown.
    pub fn open_puzzles(&mut self, store: Result<Store>, ending: Option<f64>) {
        self.tab = Tab::Puzzles;
        self.puzzles.get_or_insert_with(|| Map::new(store.clone())).refresh(store, ending);
    }

    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Start> {
        Preview::load_next(ui, host, self.entries.iter_mut().map(|entry| (&mut entry.preview, &*entry.scene)));
        tiles::page(ui, |ui| self.page(ui, host))
    }

    fn page(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Start> {
        let mut picked = None;
        ui.horizontal(|ui| {
            logo(ui);
            ui.label(widgets::strong("batchlab", 28.0));
            widgets::right(ui, |ui| {
                language::menu(ui);
                picked = self.open.show(ui).map(Start::of_path);
                ui.label(widgets::faint(tr!("drop-hint")))
            });
        });
        let pitch = tr!("pitch");
        ui.label(RichText::new(pitch).size(16.0));
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            widgets::tabs(ui, &mut self.tab, &[(Tab::Scenes, tr!("tab-scenes")), (Tab::Puzzles, tr!("tab-puzzles"))])
        });
        ui.add_space(8.0);
        if self.tab == Tab::Puzzles {
            let map = self.puzzles.get_or_insert_with(|| Map::new(Store::of_user()));
            return map.show(ui, host).map(Start::Puzzle).or(picked);
        }
        let mut chosen = picked;
        grid(ui, &self.entries, |ui, entry, width| {
            let badge = entry.preview.draw_calls.map(draw_calls).unwrap_or_default();
            let Description { title, text, .. } = &entry.description;
            if tile(ui, width, entry.preview.picture.as_ref(), title, text, (&badge, WARNING)) {
                chosen = Some(Start::scene(Config::new(&entry.scene)));
            }
        });
        chosen
    }
}

/// Three draw calls of a batch strip.
fn logo(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(44.0, 32.0), Sense::hover());
    for (index, (left, width)) in [(0.0, 17.0), (20.0, 7.0), (30.0, 10.0)].into_iter().enumerate() {
        let cell = Rect::from_min_size(rect.min + vec2(left, 5.0), vec2(width, 23.0));
        ui.painter().rect_filled(cell, 3, theme::color(batchlab_gl::batch_color(index)));
    }
}
