//! The top bar: the count, what changed it, and whose rules apply.

use batchlab_batch::Options;
use batchlab_lang::{colon, list, message, tr};
use batchlab_profile::Engine;
use batchlab_report::diff::Diff;
use batchlab_report::draw_calls;
use batchlab_report::terminal::plain;
use egui::{Button, Color32, RichText, Ui};

use super::context::{Requests, State};
use super::{Detail, PanelContext, Side};
use crate::live::Live;
use crate::theme::{ACCENT, BAD, GOOD, WARNING};
use crate::{editor, language, widgets};

pub fn title(ui: &mut Ui, live: &Live, state: &State, requests: &mut Requests) {
    requests.leaves |= ui.button(state.way_back.unwrap_or(message!("back-to-gallery")).text()).clicked();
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
        ui.label(widgets::strong(draw_calls(cx.picture.frame.batches.len()), 22.0));
        if cx.snapshot.log.is_approximate {
            ui.label(widgets::faint(tr!("approximate")).color(WARNING));
        }
        if cx.picture.frame.options.renderer != batchlab_batch::Renderer::default() {
            ui.label(widgets::faint(tr!("by-renderer", name = cx.picture.frame.options.renderer)));
        }
        ui.add_space(4.0);
        widgets::right(ui, |ui| {
            cx.state.help |= widgets::symbol_button(ui, "?", tr!("help")).clicked();
            language::menu(ui);
            if !is_puzzle {
                rules(ui, cx);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.shrink_clip_rect(ui.max_rect().expand2(egui::vec2(0.0, 8.0)));
                outcome(ui, cx);
                let findings = cx.findings.as_ref().map_or(0, |findings| findings.len());
                if findings > 0 && !is_puzzle && widgets::pill(ui, &tr!("finding-count", findings), WARNING).clicked() {
                    cx.state.detail = Detail::Findings;
                }
            });
        });
    });
}

fn edit_button(ui: &mut Ui, cx: &mut PanelContext) {
    let scene = &cx.live.config().scene;
    if cx.live.is_built_in() {
        let about = tr!("copy-out-hint");
        cx.requests.copies_out |= ui.button(tr!("copy-out")).on_hover_text(about).clicked();
    } else if ui.button(tr!("edit")).on_hover_text(tr!("edit-hint")).clicked() {
        let file = cx.live.config().entry.as_ref().map(|entry| scene.join(entry));
        let file = file.or_else(|| batchlab_session::main_script(scene)).unwrap_or_else(|| scene.clone());
        cx.state.notice = editor::open(&file, 1).err().map(Err);
    }
}

/// What the edits changed or, if there are none, all since the baseline or the last reload.
fn outcome(ui: &mut Ui, cx: &mut PanelContext) {
    let live = cx.live;
    let trial = live.trial.as_ref().map(|trial| (tr!("what-if"), trial));
    let baseline = live.baseline.as_ref().and_then(|it| Some((tr!("baseline"), it.comparison.as_ref()?)));
    if let Some((cause, comparison)) =
        trial.or(baseline).or(live.reload.as_ref().map(|reload| (tr!("reloaded"), reload)))
    {
        let diff = &comparison.diff;
        let counts = format!("{cause}{}{} → {}", colon(), diff.before, diff.after);
        let pill = widgets::pill(ui, &list([counts].into_iter().chain(diff.picture_verdict())), color_of(diff));
        if pill.on_hover_text(tr!("outcome-hint")).clicked() {
            cx.state.side = Side::Changes;
        }
    }
    if let Some(range) = cx.summary.tie_range {
        let engine = cx.snapshot.engine;
        let about = tr!("ties-hint", engine);
        if widgets::pill(ui, &tr!("ties", best = range.best, worst = range.worst), WARNING)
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
        if options.tie_seed.is_some() && widgets::symbol_button(ui, "↺", tr!("unshuffle-ties")).clicked() {
            cx.later(move |live| live.set_options(Options { tie_seed: None, ..options }));
        }
        if ui.add(Button::new(tr!("shuffle-ties")).selected(options.tie_seed.is_some())).clicked() {
            shuffle_ties(cx);
        }
    }
}

fn shuffle_ties(cx: &mut PanelContext) {
    let options = cx.live.config().options;
    cx.later(move |live| live.set_options(Options { tie_seed: Some(options.tie_seed.unwrap_or(0) + 1), ..options }));
}
