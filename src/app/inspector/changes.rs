//! The what-if edits, and how the batches changed: by those edits, by the last reload, and since the baseline.

use batchlab_lang::tr;
use batchlab_report::diff::Regrouping;
use egui::{Align2, Button, ScrollArea, Ui, vec2};

use super::{Hover, PanelContext, toolbar};
use crate::live::{Comparison, Live};
use crate::theme::{CARD, FAINT, SMALL, STRONG, TEXT};
use crate::{theme, widgets};

/// How many changes of each kind, and how many edits, are listed.
const MOST_ROWS: usize = 30;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let live = cx.live;
    ScrollArea::vertical().id_salt("changes").auto_shrink(false).show(ui, |ui| {
        baseline(ui, cx);
        if let Some(trial) = &live.trial {
            comparison(ui, cx, tr!("what-if"), trial, edits);
        }
        if let Some(reload) = &live.reload {
            comparison(ui, cx, tr!("last-reload"), reload, |_, _| {});
        }
        if live.trial.is_none() && live.reload.is_none() && live.baseline.is_none() {
            ui.label(widgets::faint(tr!("no-changes")));
        }
    });
}

fn baseline(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(baseline) = &cx.live.baseline else { return };
    let frame = baseline.snapshot.frame_number;
    if let Some(compared) = &baseline.comparison {
        return comparison(ui, cx, tr!("since-baseline"), compared, |_, _| {});
    }
    widgets::heading(ui, &format!("{} · {}", tr!("baseline"), batchlab_report::frame(frame)));
    if ui.button(tr!("go-to-baseline", frame)).clicked() {
        cx.later(move |live| live.seek(frame));
    }
}

/// From right to left.
pub fn buttons(ui: &mut Ui, cx: &mut PanelContext) {
    if ui.add_enabled(!cx.live.edits().is_empty(), Button::new(tr!("copy-lua"))).clicked() {
        cx.copy(ui, cx.live.lua());
    }
    if ui.add_enabled(cx.live.can_undo(), Button::new(tr!("undo"))).clicked() {
        cx.later(Live::undo);
    }
}

fn edits(ui: &mut Ui, cx: &mut PanelContext) {
    let edits = cx.live.edits();
    for (place, edit) in edits.iter().enumerate().take(MOST_ROWS) {
        ui.horizontal_top(|ui| {
            if widgets::symbol_button(ui, "×", tr!("drop-edit")).clicked() {
                cx.later(move |live| live.set_edits([&live.edits()[..place], &live.edits()[place + 1..]].concat()));
            }
            ui.vertical(|ui| widgets::code_block(ui, &edit.lua(cx.snapshot)));
        });
    }
    widgets::more(ui, edits.len(), MOST_ROWS);
    ui.horizontal(|ui| {
        if ui.button(tr!("drop-edits")).clicked() {
            cx.later(|live| live.set_edits(Vec::new()));
        }
        widgets::right(ui, |ui| buttons(ui, cx));
    });
}

fn comparison(
    ui: &mut Ui,
    cx: &mut PanelContext,
    title: &str,
    comparison: &Comparison,
    about: fn(&mut Ui, &mut PanelContext),
) {
    let diff = &comparison.diff;
    ui.add_space(4.0);
    widgets::heading(ui, &format!("{title} · {}", batchlab_report::frame(comparison.frame)));
    ui.label(widgets::strong(diff.headline(), 18.0).color(toolbar::color_of(diff)));
    ui.label(widgets::sentence(&diff.verdict()));
    about(ui, cx);
    for (kind, changes) in diff.sections() {
        widgets::heading(ui, kind);
        changes.iter().take(MOST_ROWS).for_each(|change| row(ui, cx, change));
        widgets::more(ui, changes.len(), MOST_ROWS);
    }
    ui.add_space(8.0);
}

fn row(ui: &mut Ui, cx: &mut PanelContext, change: &Regrouping) {
    let summary = widgets::sentence(&change.summary());
    let response = widgets::row(ui, 64.0, CARD, false, || summary.clone());
    let (painter, inner) = (ui.painter(), response.rect.shrink2(vec2(10.0, 7.0)));
    widgets::fit_text(painter, inner, Align2::LEFT_TOP, &summary, theme::bold(13.0), STRONG);
    widgets::fit_text(painter, inner, Align2::LEFT_CENTER, &change.nodes, theme::font(SMALL), TEXT);
    let cause = format!("{} {}", change.source, change.cause());
    widgets::fit_text(painter, inner, Align2::LEFT_BOTTOM, &cause, theme::font(SMALL), FAINT);
    if response.hovered() {
        cx.hover(Hover::Draws(change.new.clone()));
    }
    if let Some(&draw) = change.new.get(1).or(change.new.first()).filter(|_| response.clicked()) {
        cx.select_draw(draw);
    }
    response.on_hover_text(cause);
}
