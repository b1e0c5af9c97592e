//! The script lines that cost most, dearest first.

use egui::{Align2, ScrollArea, Ui, vec2};

use super::{Desk, Hover};
use crate::app::theme::{self, ACCENT, CARD, FAINT, SMALL, STRONG, WARNING};
use crate::app::widgets;
use crate::report::{Cause, count};

const ROW: f32 = 70.0;
const MOST_COVERED: usize = 3;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    covered(ui, desk);
    let causes = &desk.digest.causes;
    let Some(dearest) = causes.first() else {
        ui.label(widgets::faint("No batch breaks in this frame."));
        return;
    };
    ScrollArea::vertical().id_salt("causes").auto_shrink(false).show_rows(ui, ROW, causes.len(), |ui, rows| {
        causes[rows].iter().for_each(|cause| row(ui, desk, cause, dearest.batches.len()));
    });
}

/// Says which lines' nodes the edits have put under others, since those are the ones to raise next.
fn covered(ui: &mut Ui, desk: &mut Desk) {
    let Some(trial) = desk.live.trial.as_ref().filter(|trial| trial.frame == desk.live.frame_number()) else { return };
    let mut lines = Vec::new();
    for &(lost, took) in &trial.covered {
        let Some((lost, took)) = desk.tree().find(lost).zip(desk.tree().find(took)) else { continue };
        let line = desk.source(lost);
        if lines.contains(&line) || lines.len() == MOST_COVERED {
            continue;
        }
        lines.push(line);
        let title = format!("{} is now under {}", desk.label(lost), desk.label(took));
        let response = widgets::row(ui, 44.0, theme::DIFFERENT.gamma_multiply(0.16), false, || title.clone());
        let (painter, inner) = (ui.painter(), response.rect.shrink2(vec2(10.0, 6.0)));
        widgets::fit_text(painter, inner, Align2::LEFT_TOP, &title, theme::bold(13.0), STRONG);
        let hint = line.map(|line| format!("Raise all of {line} above it")).unwrap_or_default();
        widgets::fit_text(painter, inner, Align2::LEFT_BOTTOM, &hint, theme::font(SMALL), theme::TEXT);
        if response.hovered() {
            desk.hover(Hover::Nodes(vec![lost, took]));
        }
        if response.clicked() {
            desk.select_node(Some(lost));
            desk.state.whole_line = true;
        }
    }
}

fn row(ui: &mut Ui, desk: &mut Desk, cause: &Cause, most: usize) {
    let (cost, title) = (cause.batches.len(), widgets::sentence(cause.rule.title()));
    let place = cause.source.as_ref().map(ToString::to_string).unwrap_or_default();
    let selected = match desk.state.draw {
        Some(draw) => cause.batches.binary_search(&draw).is_ok(),
        None => desk.live.selected.is_some_and(|id| cause.source.is_some() && desk.source(id) == cause.source.as_ref()),
    };
    let response =
        widgets::row(ui, ROW, CARD, selected, || format!("{}: {title} at {place}", count(cost, "draw call")));
    let (painter, inner) = (ui.painter(), response.rect.shrink2(vec2(8.0, 8.0)));
    let (figure, words) = inner.split_left_right_at_x(inner.left() + 48.0);
    let figure = figure.with_max_x(figure.right() - 8.0);

    let size = if cost < 1000 { 19.0 } else { 13.0 };
    widgets::fit_text(
        painter,
        figure.with_max_y(figure.top() + 24.0),
        Align2::CENTER_CENTER,
        &cost.to_string(),
        theme::bold(size),
        WARNING,
    );
    let unit = if cost == 1 { "draw" } else { "draws" };
    widgets::fit_text(
        painter,
        figure.with_min_y(figure.top() + 24.0),
        Align2::CENTER_TOP,
        unit,
        theme::font(11.0),
        FAINT,
    );
    let bar = figure.with_min_y(figure.bottom() - 7.0).with_max_y(figure.bottom() - 3.0);
    painter.rect_filled(bar, 2, theme::WELL);
    painter.rect_filled(bar.with_max_x(bar.left() + (bar.width() * cost as f32 / most as f32).max(3.0)), 2, WARNING);

    widgets::fit_text(painter, words, Align2::LEFT_TOP, &title, theme::bold(13.5), STRONG);
    widgets::fit_text(painter, words, Align2::LEFT_CENTER, &place, theme::font(SMALL), ACCENT);
    let code = cause.source.as_ref().map_or("", |line| line.text().trim());
    widgets::fit_job(painter, words, Align2::LEFT_BOTTOM, widgets::lua(&crate::report::terminal::plain(code, 90)));

    if response.hovered() {
        let culprits = cause.batches.iter().filter_map(|&index| desk.frame().batches.get(index));
        desk.hover(Hover::Nodes(culprits.map(|batch| desk.tree().id_of(batch.culprit)).collect()));
    }
    if response.clicked() {
        // Each further click goes on to the cause's next break.
        let next = cause.batches.iter().find(|&&index| selected && Some(index) > desk.state.draw);
        desk.select_draw(*next.unwrap_or(&cause.batches[0]));
        desk.state.whole_line = true;
    }
}
