//! The top bar: the count, what changed it, and whose rules apply.

use batchlab_batch::Options;
use batchlab_profile::Engine;
use batchlab_report::count;
use batchlab_report::diff::Diff;
use batchlab_report::terminal::plain;
use egui::{Button, Color32, RichText, Ui};

use super::context::{Requests, State};
use super::{Detail, PanelContext, Side};
use crate::live::Live;
use crate::theme::{ACCENT, BAD, GOOD, WARNING};
use crate::{editor, widgets};

pub fn title(ui: &mut Ui, live: &Live, state: &State, requests: &mut Requests) {
    requests.leaves |= ui.button(format!("‹ {}", state.way_back.unwrap_or("Gallery"))).clicked();
    let path = live.config().scene.display().to_string();
    ui.label(RichText::new(plain(&live.name(), 26))).on_hover_text(path);
}

/// A puzzle fixes the engine and the renderer, and has a working copy of its own.
pub fn show(ui: &mut Ui, cx: &mut PanelContext, is_puzzle: bool) {
    ui.horizontal_centered(|ui| {
        title(ui, cx.live, cx.state, cx.requests);
        if !is_puzzle {
            edit_button(ui, cx);
        }
        ui.add_space(10.0);
        ui.label(widgets::strong(count(cx.picture.frame.batches.len(), "draw call"), 22.0));
        if cx.snapshot.log.is_approximate {
            ui.label(widgets::faint("approximate").color(WARNING));
        }
        if cx.picture.frame.options.renderer != batchlab_batch::Renderer::default() {
            ui.label(widgets::faint(format!("by the {} renderer", cx.picture.frame.options.renderer)));
        }
        ui.add_space(4.0);
        widgets::right(ui, |ui| {
            cx.state.help |= widgets::symbol_button(ui, "?", "Help").clicked();
            if !is_puzzle {
                rules(ui, cx);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.shrink_clip_rect(ui.max_rect().expand2(egui::vec2(0.0, 8.0)));
                outcome(ui, cx);
                let findings = cx.findings.as_ref().map_or(0, |findings| findings.len());
                if findings > 0 && !is_puzzle && widgets::pill(ui, &count(findings, "finding"), WARNING).clicked() {
                    cx.state.detail = Detail::Findings;
                }
            });
        });
    });
}

fn edit_button(ui: &mut Ui, cx: &mut PanelContext) {
    let scene = &cx.live.config().scene;
    if cx.live.is_built_in() {
        let about = "Saves this scene in the current folder and opens the copy, which reloads when you save it";
        cx.requests.copies_out |= ui.button("Copy out to edit").on_hover_text(about).clicked();
    } else if ui.button("Edit").on_hover_text("Open in your editor. The scene reloads when you save").clicked() {
        let file = if scene.is_dir() { scene.join("src/main.lua") } else { scene.clone() };
        cx.state.notice = editor::open(&file, 1).err().map(Err);
    }
}

/// What the edits changed or, if there are none, all since the baseline or the last reload.
fn outcome(ui: &mut Ui, cx: &mut PanelContext) {
    let live = cx.live;
    let trial = live.trial.as_ref().map(|trial| ("What if", trial));
    let baseline = live.baseline.as_ref().and_then(|it| Some(("Baseline", it.comparison.as_ref()?)));
    if let Some((cause, comparison)) = trial.or(baseline).or(live.reload.as_ref().map(|reload| ("Reloaded", reload))) {
        let diff = &comparison.diff;
        let picture = diff.picture_verdict().map(|verdict| format!(", {verdict}")).unwrap_or_default();
        let pill = widgets::pill(ui, &format!("{cause}: {} → {}{picture}", diff.before, diff.after), color_of(diff));
        if pill.on_hover_text("Show which batches joined and which broke").clicked() {
            cx.state.side = Side::Changes;
        }
    }
    if let Some(range) = cx.summary.tie_range {
        let engine = cx.snapshot.engine;
        let about = format!("{engine} draws nodes of equal global Z in no fixed order. Click to shuffle them.");
        if widgets::pill(ui, &format!("{} to {} by ties", range.best, range.worst), WARNING)
            .on_hover_text(about)
            .clicked()
        {
            shuffle_ties(cx);
        }
    }
}

pub fn color_of(diff: &Diff) -> Color32 {
    match diff.after.cmp(&diff.before) {
        std::cmp::Ordering::Greater => BAD,
        _ if diff.pixels_changed.is_some_and(|pixels| pixels > 0) => WARNING,
        std::cmp::Ordering::Less => GOOD,
        std::cmp::Ordering::Equal => ACCENT,
    }
}

fn rules(ui: &mut Ui, cx: &mut PanelContext) {
    let (options, mut engine) = (cx.live.config().options, cx.snapshot.engine);
    if widgets::segmented(ui, &mut engine, &Engine::ALL.map(|engine| (engine, engine.profile().version))) {
        cx.later(move |live| live.set_engine(engine));
    }
    if !engine.profile().stable_ties {
        if options.tie_seed.is_some() && widgets::symbol_button(ui, "↺", "Draw ties in visit order").clicked() {
            cx.later(move |live| live.set_options(Options { tie_seed: None, ..options }));
        }
        if ui.add(Button::new("Shuffle ties").selected(options.tie_seed.is_some())).clicked() {
            shuffle_ties(cx);
        }
    }
}

fn shuffle_ties(cx: &mut PanelContext) {
    let options = cx.live.config().options;
    cx.later(move |live| live.set_options(Options { tie_seed: Some(options.tie_seed.unwrap_or(0) + 1), ..options }));
}
