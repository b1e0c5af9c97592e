//! The script lines that cost most, costliest first.

use batchlab_lang::tr;
use batchlab_report::draw_calls;
use egui::{Align2, CursorIcon, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::{Hover, PanelContext};
use crate::theme::{ACCENT, CARD, FAINT, SMALL, STRONG, WARNING};
use crate::{theme, widgets};

const ROW: f32 = 70.0;
const MOST_COVERED: usize = 3;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    covered(ui, cx);
    let causes = &cx.summary.causes;
    let Some(dearest) = causes.first() else {
        ui.label(widgets::faint(tr!("no-breaks")));
        return;
    };
    ScrollArea::vertical().id_salt("causes").auto_shrink(false).show_rows(ui, ROW, causes.len(), |ui, rows| {
        rows.for_each(|place| row(ui, cx, place, dearest.batches.len()));
    });
}

/// Says which lines' nodes the edits have put under others, since those are the ones to raise next.
fn covered(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(trial) = cx.live.trial.as_ref().filter(|trial| trial.frame == cx.live.frame_number()) else { return };
    let mut lines = Vec::new();
    for &(lost, took) in &trial.covered {
        let Some((lost, took)) = cx.tree().find(lost).zip(cx.tree().find(took)) else { continue };
        let line = cx.source(lost);
        if lines.contains(&line) || lines.len() == MOST_COVERED {
            continue;
        }
        lines.push(line);
        let title = tr!("now-under", lost = cx.label(lost), took = cx.label(took));
        let response = widgets::row(ui, 44.0, theme::DIFFERENT.gamma_multiply(0.16), false, || title.clone());
        let (painter, inner) = (ui.painter(), response.rect.shrink2(vec2(10.0, 6.0)));
        widgets::fit_text(painter, inner, Align2::LEFT_TOP, &title, theme::bold(13.0), STRONG);
        let hint = line.map(|line| tr!("raise-line", line)).unwrap_or_default();
        widgets::fit_text(painter, inner, Align2::LEFT_BOTTOM, &hint, theme::font(SMALL), theme::TEXT);
        if response.hovered() {
            cx.hover(Hover::Nodes(vec![lost, took]));
        }
        if response.clicked() {
            cx.select_node(Some(lost));
            cx.state.whole_line = true;
        }
    }
}

fn row(ui: &mut Ui, cx: &mut PanelContext, index: usize, most: usize) {
    let (cause, heading) = (&cx.summary.causes[index], widgets::sentence(&cx.summary.short_titles[index]));
    let (cost, title) = (cause.batches.len(), widgets::sentence(&cx.summary.titles[index]));
    let place = cause.source.as_ref().map(ToString::to_string).unwrap_or_default();
    let selected = match cx.state.draw {
        Some(draw) => cause.batches.binary_search(&draw).is_ok(),
        None => cx.live.selected.is_some_and(|id| cause.source.is_some() && cx.source(id) == cause.source.as_ref()),
    };
    let response = widgets::row(ui, ROW, CARD, selected, || tr!("cause-card", calls = draw_calls(cost), title, place));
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
    let unit = &tr!("draws-unit", cost);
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

    widgets::fit_text(painter, words, Align2::LEFT_TOP, &heading, theme::bold(13.5), STRONG);
    let link = widgets::fit_text(
        painter,
        words,
        Align2::LEFT_CENTER,
        &widgets::tail(&place, words.width() / 6.2),
        theme::font(SMALL),
        ACCENT,
    );
    let code = cause.source.as_ref().map_or("", |line| line.text().trim());
    widgets::fit_job(painter, words, Align2::LEFT_BOTTOM, widgets::lua(&batchlab_report::terminal::plain(code, 90)));

    let link = ui.interact(link, response.id.with("link"), Sense::click()).on_hover_cursor(CursorIcon::PointingHand);
    link.widget_info(|| WidgetInfo::labeled(Role::Link, true, tr!("open-place", place)));
    if link.hovered() {
        painter.hline(link.rect.x_range(), link.rect.bottom(), (1.0, ACCENT));
    }
    if link.clicked() {
        cx.state.opened.clone_from(&cause.source);
    }
    if response.hovered() || link.hovered() {
        let culprits = cause.batches.iter().filter_map(|&index| cx.frame().batches.get(index));
        cx.hover(Hover::Nodes(culprits.map(|batch| cx.tree().id_of(batch.culprit)).collect()));
    }
    if response.clicked() || (link.clicked() && !selected) {
        // Each further click goes on to the cause's next break.
        let next = cause.batches.iter().find(|&&index| selected && Some(index) > cx.state.draw);
        cx.select_draw(*next.unwrap_or(&cause.batches[0]));
        cx.state.whole_line = true;
    }
}
