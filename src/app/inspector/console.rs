//! What the script printed, what the report remarks on, and errors.

use std::time::Duration;

use batchlab_base::error::Error;
use batchlab_report::terminal::plain;
use egui::{Align2, Area, Id, Label, Order, ProgressBar, Rect, RichText, ScrollArea, Stroke, Ui, vec2};

use super::context::{Requests, link};
use super::{PanelContext, State};
use crate::live::Live;
use crate::theme::{ACCENT, BAD, FAINT, TEXT, WARNING};
use crate::{theme, widgets};

/// How many callers an error lists.
const CALLERS: usize = 4;

pub fn title(cx: &PanelContext) -> String {
    match notes(cx).count() + cx.live.output().len() {
        0 => "Console".into(),
        lines => format!("Console ({lines})"),
    }
}

/// Each with its kind and colour.
fn notes<'a>(cx: &PanelContext<'a>) -> impl Iterator<Item = (&'static str, egui::Color32, String)> + use<'a> {
    let (log, live) = (&cx.snapshot.log, cx.live);
    let miscased =
        |(name, real)| ("letter case", WARNING, format!("\"{name}\" is \"{real}\" on disk, which fails on Android"));
    let inert = |name: &String| ("inert", FAINT, format!("{name} does nothing here"));
    (log.missing_files.iter().map(|file| ("missing", WARNING, file.to_string())))
        .chain(log.miscased_files.iter().map(miscased))
        .chain(cx.summary.remarks.iter().map(|remark| ("remark", WARNING, remark.clone())))
        .chain(live.caveats.iter().map(|caveat| ("caveat", WARNING, caveat.clone())))
        .chain(log.inert_calls.keys().map(inert))
        .chain(live.error().map(|error| ("error", BAD, error.to_string())))
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let (output, notes) = (cx.live.output(), notes(cx).collect::<Vec<_>>());
    if output.is_empty() && notes.is_empty() {
        ui.label(widgets::faint("What the script prints appears here, with errors, missing files and remarks."));
    }
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 16.0);
    let scroll = ScrollArea::vertical().id_salt("console").auto_shrink(false).stick_to_bottom(true);
    scroll.show_rows(ui, 16.0, output.len() + notes.len(), |ui, rows| {
        for row in rows {
            let note = row.checked_sub(output.len()).map(|place| &notes[place]);
            let (kind, color, text) =
                note.map_or_else(|| ("print", FAINT, &output[row]), |(kind, color, text)| (*kind, *color, text));
            ui.horizontal(|ui| {
                ui.label(RichText::new(format!("{kind:>11}")).monospace().color(color));
                let text = RichText::new(plain(&text.replace('\n', "  "), 600)).monospace().color(TEXT);
                ui.add(Label::new(text).truncate().selectable(true));
            });
        }
    });
}

/// Lays the error, how a script or a replay is getting on, and the last notice over the stage.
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
        float("error", Align2::CENTER_TOP, BAD, &mut |ui| error_card(ui, &error, live, state));
    }
    if let Some(time) = live.busy_for().filter(|time| *time >= Duration::from_secs(1)) {
        float("busy", Align2::CENTER_CENTER, WARNING, &mut |ui| {
            ui.horizontal(|ui| {
                ui.label(format!("The script has run for {} s without finishing a frame.", time.as_secs()));
                if widgets::right(ui, |ui| ui.button("Stop it").clicked()) {
                    requests.later(Live::stop_script);
                }
            });
        });
    } else if let Some((reached, goal)) = live.progress().filter(|&(reached, goal)| goal - reached.min(goal) > 1) {
        float("progress", Align2::CENTER_CENTER, ACCENT, &mut |ui| {
            ui.horizontal(|ui| {
                ui.label(format!("Replaying: frame {reached} of {goal}"));
                if widgets::right(ui, |ui| ui.button("Stop here").clicked()) {
                    requests.later(Live::cancel_replay);
                }
            });
            ui.add(ProgressBar::new(reached as f32 / goal as f32).desired_height(6.0).fill(ACCENT));
        });
    }
    if let Some(notice) = state.notice.clone().or(state.lasting_notice.clone().map(Ok)) {
        float("notice", Align2::CENTER_BOTTOM, if notice.is_ok() { ACCENT } else { WARNING }, &mut |ui| {
            let text = notice.clone().unwrap_or_else(|error| widgets::sentence(&error.to_string()));
            if closable(ui, RichText::new(text)) && state.notice.take().is_none() {
                state.lasting_notice = None;
            }
        });
    }
}

fn error_card(ui: &mut Ui, error: &Error, live: &Live, state: &mut State) {
    let message: Vec<_> = error.message.lines().take(6).map(|line| plain(line, 400)).collect();
    state.hides_error = closable(ui, widgets::strong(message.join("\n"), 14.5).color(BAD)) && live.snapshot().is_some();
    if let Some(line) = error.trace.first() {
        link(ui, line, state);
        widgets::code_block(ui, line.text());
    }
    for caller in error.trace.iter().skip(1).take(CALLERS) {
        ui.horizontal(|ui| {
            ui.label(widgets::faint("called from"));
            link(ui, caller, state);
        });
    }
    error.notes.iter().take(CALLERS).for_each(|note| _ = ui.label(RichText::new(plain(note, 400)).size(13.0)));
    if live.error().is_some() {
        let behind = if live.snapshot().is_some() { "This is the last good frame. " } else { "" };
        ui.label(widgets::faint(format!("{behind}Save the file to try again.")));
    }
}

/// Text with a cross beside it. Gives whether the cross was clicked.
fn closable(ui: &mut Ui, text: RichText) -> bool {
    let row = |ui: &mut Ui| {
        ui.allocate_ui(vec2(ui.available_width() - 34.0, 0.0), |ui| {
            ui.take_available_width();
            ui.add(Label::new(text).wrap().selectable(true));
        });
        widgets::symbol_button(ui, "×", "Close").clicked()
    };
    ui.horizontal_top(row).inner
}
