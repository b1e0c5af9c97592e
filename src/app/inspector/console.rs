//! What the script printed, what the report remarks on, and errors.

use std::time::Duration;

use batchlab_base::error::Error;
use batchlab_lang::{sentences, tr};
use batchlab_report::terminal::plain;
use batchlab_report::{miscased_file, missing_file};
use egui::{Align2, Area, Id, Label, Order, ProgressBar, Rect, RichText, ScrollArea, Sense, Stroke, Ui, vec2};

use super::context::{Requests, link};
use super::{PanelContext, State};
use crate::live::Live;
use crate::theme::{ACCENT, BAD, FAINT, TEXT, WARNING};
use crate::{theme, widgets};

/// How many callers an error lists.
const CALLERS: usize = 4;
const ROW: f32 = 16.0;
const KIND_WIDTH: f32 = 78.0;

pub fn title(cx: &PanelContext) -> String {
    match notes(cx).count() + cx.live.output().len() {
        0 => tr!("tab-console").into(),
        lines => format!("{} ({lines})", tr!("tab-console")),
    }
}

/// Each with its kind and colour.
fn notes<'a>(cx: &PanelContext<'a>) -> impl Iterator<Item = (&'static str, egui::Color32, String)> + use<'a> {
    let (log, live) = (&cx.snapshot.log, cx.live);
    let inert = |name: &String| (tr!("console-inert"), FAINT, tr!("inert-call", name));
    (log.missing_files.iter().map(|file| (tr!("console-missing"), WARNING, missing_file(file))))
        .chain(log.miscased_files.iter().map(|names| (tr!("console-letter-case"), WARNING, miscased_file(names))))
        .chain(cx.summary.remarks.iter().map(|remark| (tr!("console-remark"), WARNING, remark.clone())))
        .chain(live.caveats.iter().map(|caveat| (tr!("console-caveat"), WARNING, caveat.clone())))
        .chain(log.inert_calls.keys().map(inert))
        .chain(live.error().map(|error| (tr!("error"), BAD, error.to_string())))
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let (output, notes) = (cx.live.output(), notes(cx).collect::<Vec<_>>());
    if output.is_empty() && notes.is_empty() {
        ui.label(widgets::faint(tr!("console-empty")));
    }
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, ROW);
    let scroll = ScrollArea::vertical().id_salt("console").auto_shrink(false).stick_to_bottom(true);
    scroll.show_rows(ui, ROW, output.len() + notes.len(), |ui, rows| {
        for row in rows {
            let note = row.checked_sub(output.len()).map(|place| &notes[place]);
            let (kind, color, text) = note.map_or_else(
                || (tr!("console-print"), FAINT, &output[row]),
                |(kind, color, text)| (*kind, *color, text),
            );
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(KIND_WIDTH, ROW), Sense::hover());
                widgets::fit_text(ui.painter(), rect, Align2::RIGHT_CENTER, kind, theme::code(), color);
                let text = RichText::new(plain(&text.replace('\n', "  "), 600)).monospace().color(TEXT);
                ui.add(Label::new(text).truncate().selectable(true));
            });
        }
    });
}

/// Shows the error, the progress of a script or a replay, and the last notice, on top of the scene.
pub fn status(ui: &Ui, stage: Rect, live: &Live, state: &mut State, requests: &mut Requests) {
    let float = |name: &str, pivot: Align2, color, contents: &mut dyn FnMut(&mut Ui)| {
        let area = Area::new(Id::unique(name)).order(Order::Middle).fade_in(false).pivot(pivot);
        area.fixed_pos(pivot.pos_in_rect(&stage.shrink(14.0))).show(ui.ctx(), |ui| {
            theme::card().stroke(Stroke::new(1.5, color)).inner_margin(12).show(ui, |ui| {
                ui.set_width((stage.width() - 56.0).clamp(120.0, 620.0));
                contents(ui);
            });
        });
    };
    if let Some(error) = live.error().or(state.fault.as_ref()).filter(|_| !state.hides_error).cloned() {
        float("error card", Align2::CENTER_TOP, BAD, &mut |ui| error_card(ui, &error, live, state));
    }
    if let Some(time) = live.busy_for().filter(|time| *time >= Duration::from_secs(1)) {
        float("busy", Align2::CENTER_CENTER, WARNING, &mut |ui| {
            ui.horizontal(|ui| {
                ui.label(tr!("busy", seconds = time.as_secs()));
                if widgets::right(ui, |ui| ui.button(tr!("stop-script")).clicked()) {
                    requests.later(Live::stop_script);
                }
            });
        });
    } else if let Some((reached, goal)) = live.progress().filter(|&(reached, goal)| goal - reached.min(goal) > 1) {
        float("progress", Align2::CENTER_CENTER, ACCENT, &mut |ui| {
            ui.horizontal(|ui| {
                ui.label(tr!("replaying", reached, goal));
                if widgets::right(ui, |ui| ui.button(tr!("stop-replay")).clicked()) {
                    requests.later(Live::cancel_replay);
                }
            });
            ui.add(ProgressBar::new(reached as f32 / goal as f32).desired_height(6.0).fill(ACCENT));
        });
    }
    if let Some(notice) = state.notice.clone().or(state.lasting_notice.clone().map(Ok)) {
        float("notice", Align2::CENTER_BOTTOM, if notice.is_ok() { ACCENT } else { WARNING }, &mut |ui| {
            let text = notice.clone().unwrap_or_else(|error| widgets::sentence(&error.to_string()));
            if widgets::closable(ui, RichText::new(text)) && state.notice.take().is_none() {
                state.lasting_notice = None;
            }
        });
    }
}

fn error_card(ui: &mut Ui, error: &Error, live: &Live, state: &mut State) {
    let message: Vec<_> = error.message.lines().take(6).map(|line| plain(line, 400)).collect();
    state.hides_error =
        widgets::closable(ui, widgets::strong(message.join("\n"), 14.5).color(BAD)) && live.snapshot().is_some();
    if let Some(line) = error.trace.first() {
        link(ui, line, state);
        widgets::code_block(ui, line.text());
    }
    for caller in error.trace.iter().skip(1).take(CALLERS) {
        ui.horizontal(|ui| {
            ui.label(widgets::faint(tr!("called-from")));
            link(ui, caller, state);
        });
    }
    error.notes.iter().take(CALLERS).for_each(|note| _ = ui.label(RichText::new(plain(note, 400)).size(13.0)));
    if live.error().is_some() {
        let behind = live.snapshot().map(|_| tr!("last-good-frame"));
        ui.label(widgets::faint(sentences(behind.into_iter().chain([tr!("save-to-retry")]))));
    }
}
