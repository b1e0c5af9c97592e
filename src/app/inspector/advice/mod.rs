//! The optimizer's patch, as a panel of the inspector.

mod search;

use std::time::Duration;

use batchlab_lang::{colon, full_stop, sentences, tr};
use batchlab_optimize::{Allow, Outcome, Play, Request};
use batchlab_report::advice::{Hunk, Left, Optimization, saving};
use batchlab_report::bytes;
use batchlab_report::terminal::plain;
use batchlab_session::Config;
use egui::{Button, Label, ProgressBar, RichText, ScrollArea, Ui};

use self::search::Search;
use super::context::PanelContext;
use crate::theme::{BAD, GOOD, SMALL, STRONG, WARNING};
use crate::widgets;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct Advice {
    search: Option<Search>,
    allow: Allow,
    /// The one piece of advice to take, if not all.
    only: Option<usize>,
    /// How often the scene's files had changed when the search began.
    saves: u64,
}

impl Advice {
    /// The search starts again when it is next shown.
    pub fn forget(&mut self) {
        self.search = None;
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let (live, only) = (cx.live, self.only);
        let mut is_stale = std::mem::replace(&mut self.saves, live.saves()) != live.saves();
        ui.horizontal(|ui| {
            let choices = [
                (Allow::Order, tr!("allow-order")),
                (Allow::Assets, tr!("allow-assets")),
                (Allow::Looks, tr!("allow-looks")),
            ];
            is_stale |= widgets::segmented(ui, &mut self.allow, &choices);
            is_stale |= widgets::right(ui, |ui| {
                ui.button(tr!("advice-search")).on_hover_text(tr!("advice-search-hint")).clicked()
            });
        });
        self.only.take_if(|_| is_stale);
        self.search.take_if(|_| is_stale);
        let search = self.search.get_or_insert_with(|| {
            let (config, frame) =
                (Config { overlay: Default::default(), ..live.config().clone() }, live.frame_number().max(1));
            let plays = vec![Play { config, frames: frame..=frame }];
            Search::start(ui.ctx(), Request { plays, allow: self.allow, only: Vec::from_iter(self.only) })
        });
        ui.add_space(4.0);
        match search.outcome() {
            Some(Ok(outcome)) => {
                heading(ui, cx, outcome);
                ScrollArea::vertical()
                    .id_salt("advice")
                    .auto_shrink(false)
                    .show(ui, |ui| list(ui, &outcome.report, &mut self.only));
            }
            Some(Err(error)) => _ = ui.colored_label(BAD, plain(&error.to_string(), 600)),
            None => {
                let (task, done) = search.progress();
                ui.add(ProgressBar::new(done).desired_height(6.0));
                ui.label(widgets::faint(widgets::sentence(&task) + "…"));
                ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
            }
        }
        self.search.take_if(|_| self.only != only && !is_stale);
        if self.search.as_mut().is_none_or(|search| search.outcome().is_none()) && live.is_patched() {
            cx.later(|live| live.try_patch(Default::default()));
        }
    }
}

fn heading(ui: &mut Ui, cx: &mut PanelContext, outcome: &Outcome) {
    let report = &outcome.report;
    ui.label(widgets::strong(report.headline(), 18.0).color(if report.advice.is_empty() { STRONG } else { GOOD }));
    if report.advice.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        let is_tried = cx.live.is_patched();
        let button = ui.add(Button::new(if is_tried { tr!("undo") } else { tr!("advice-try") }).selected(is_tried));
        if button.on_hover_text(tr!("advice-try-hint")).clicked() {
            let overlay = if is_tried { Default::default() } else { outcome.patch.overlay() };
            cx.state.draw = None;
            cx.later(move |live| live.try_patch(overlay));
        }
        if ui
            .add_enabled(!cx.live.is_built_in(), Button::new(tr!("advice-apply")))
            .on_hover_text(tr!("advice-apply-hint"))
            .clicked()
        {
            cx.state.notice = Some(outcome.apply().map(|backup| match backup {
                Some(backup) => tr!("advice-wrote-with-backup", backup = backup.display()),
                None => tr!("advice-wrote").into(),
            }));
        }
        if ui.button(tr!("advice-copy")).clicked() {
            ui.ctx().copy_text(report.patch.clone());
            cx.state.notice = Some(Ok(tr!("advice-copied").into()));
        }
    });
}

fn list(ui: &mut Ui, report: &Optimization, only: &mut Option<usize>) {
    for advice in &report.advice {
        widgets::card(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(
                    widgets::strong(widgets::sentence(&saving(advice.saves, advice.saves_on_average)), 15.0)
                        .color(GOOD),
                );
                ui.label(widgets::faint(format!("{} → {}", advice.before, advice.after)));
                if only.is_none()
                    && report.advice.len() > 1
                    && widgets::right(ui, |ui| ui.button(tr!("advice-only")).clicked())
                {
                    *only = Some(advice.number);
                }
            });
            ui.label(RichText::new(&advice.change).color(STRONG));
            ui.label(widgets::faint(advice.explanation));
            ui.label(if advice.condition.is_some() {
                RichText::new(advice.holds()).color(WARNING)
            } else {
                widgets::faint(advice.holds())
            });
            advice.hunks.iter().for_each(|hunk| show_hunk(ui, hunk));
        });
    }
    if only.is_some() && ui.button(tr!("advice-all")).clicked() {
        *only = None;
    }
    if !report.advice.is_empty() {
        let memory = [report.texture_bytes_before, report.texture_bytes_after].map(bytes).join(" → ");
        ui.label(widgets::faint(sentences([tr!("advice-memory", frame = report.frame, memory), report.proof()])));
        widgets::heading(ui, tr!("advice-files"));
        for file in &report.files {
            let name = plain(&file.name, 200);
            ui.label(widgets::faint(if file.is_new { tr!("advice-new-file", name) } else { name }));
        }
    }
    show_left(ui, tr!("advice-dropped"), &report.dropped);
    show_left(ui, tr!("advice-left"), &report.left);
    report.notes.iter().for_each(|note| _ = ui.colored_label(WARNING, widgets::sentence(&plain(note, 600))));
}

fn show_hunk(ui: &mut Ui, hunk: &Hunk) {
    ui.add_space(2.0);
    ui.label(
        RichText::new([plain(&hunk.source, 200), saving(hunk.saves, hunk.saves_on_average)].join(colon())).size(SMALL),
    );
    for line in &hunk.lines {
        let text = RichText::new(format!("{} {}", line.sign, plain(line.text.trim(), 400))).monospace().size(SMALL);
        ui.add(Label::new(text.color(if line.sign == '+' { GOOD } else { BAD })).wrap());
    }
}

fn show_left(ui: &mut Ui, title: &str, all: &[Left]) {
    if !all.is_empty() {
        ui.add_space(6.0);
        widgets::heading(ui, title);
    }
    for Left { source, what, reason, .. } in all {
        ui.label(plain(&source.iter().chain([what]).cloned().collect::<Vec<_>>().join(colon()), 300));
        ui.label(widgets::faint(full_stop(widgets::sentence(&plain(reason, 600)))));
    }
}
