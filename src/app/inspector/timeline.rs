//! Pause, step and scrub, over a graph of draw calls by frame.

use batchlab_report::count;
use egui::{Align2, Button, Mesh, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::PanelContext;
use crate::live::Live;
use crate::theme::{ACCENT, FAINT, STRONG, WELL};
use crate::{theme, widgets};

/// The graph is never shorter than this many frames, and grows by doubling, so that it holds still.
const LEAST_FRAMES: usize = 128;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let (live, now) = (cx.live, cx.live.frame_number());
    ui.horizontal_centered(|ui| {
        if widgets::symbol_button(ui, "↺", "Restart from frame 1").clicked() {
            restart(cx);
        }
        if widgets::symbol_button(ui, "−1", "Previous frame").clicked() {
            cx.later(move |live| live.seek(now.saturating_sub(1)));
        }
        let (symbol, name) = if live.is_paused() { ("▶", "Play") } else { ("❚❚", "Pause") };
        if widgets::symbol_button(ui, symbol, name).clicked() {
            toggle_pause(cx);
        }
        if widgets::symbol_button(ui, "+1", "Next frame").clicked() {
            cx.later(move |live| live.seek(now + 1));
        }
        let (rect, _) = ui.allocate_exact_size(vec2(132.0, 24.0), Sense::hover());
        let taken = widgets::fit_text(
            ui.painter(),
            rect.shrink(4.0),
            Align2::LEFT_CENTER,
            &format!("Frame {now}"),
            theme::bold(13.0),
            STRONG,
        );
        let state = match (live.is_paused(), live.is_running(), live.error()) {
            (_, _, Some(_)) => "stopped",
            (true, ..) => "paused",
            (_, true, _) => "",
            _ => "still",
        };
        widgets::fit_text(
            ui.painter(),
            rect.with_min_x(taken.right() + 6.0),
            Align2::LEFT_CENTER,
            state,
            theme::font(12.0),
            FAINT,
        );
        widgets::right(ui, |ui| {
            let save = ui.add_enabled(!live.config().inputs.0.is_empty(), Button::new("Save input"));
            cx.requests.saves_input |= save.on_hover_text("Keep this play-through in a file, for --replay").clicked();
            graph(ui, cx);
        });
    });
}

pub fn toggle_pause(cx: &mut PanelContext) {
    cx.state.draw_limit = None;
    cx.later(|live| live.set_paused(!live.is_paused()));
}

pub fn restart(cx: &mut PanelContext) {
    cx.requests.played = true;
    cx.later(Live::restart);
}

fn graph(ui: &mut Ui, cx: &mut PanelContext) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 30.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Draw calls by frame"));
    let (counts, painter) = (cx.live.counts(), ui.painter());
    // It must not grow under a drag, which would then chase its end.
    let mut frames = counts.len().next_power_of_two().max(LEAST_FRAMES);
    frames = ui.data_mut(|data| {
        let held = data.get_temp_mut_or(response.id, frames);
        *held = if response.is_pointer_button_down_on() { *held } else { frames };
        *held
    });
    let x = |frame: usize| rect.left() + rect.width() * frame as f32 / frames as f32;
    painter.rect_filled(rect, 4, WELL);

    let per_bar = frames.div_ceil((rect.width() as usize / 2).max(1));
    let bars: Vec<u32> = counts.chunks(per_bar).map(|bar| bar.iter().copied().max().unwrap_or(0)).collect();
    let (peak, mut mesh) = (bars.iter().copied().max().unwrap_or(0).max(1), Mesh::default());
    for (place, &draws) in bars.iter().enumerate() {
        let top = rect.bottom() - (rect.height() - 5.0) * draws as f32 / peak as f32;
        let across = x(place * per_bar)..=x(((place + 1) * per_bar).min(counts.len()));
        mesh.add_colored_rect(Rect::from_x_y_ranges(across, top..=rect.bottom()), ACCENT.gamma_multiply(0.4));
    }
    let presses = cx
        .live
        .config()
        .inputs
        .0
        .iter()
        .rev()
        .take(2000)
        .filter(|(_, inputs)| !inputs.iter().all(crate::live::is_move));
    for (&frame, _) in presses {
        mesh.add_colored_rect(
            Rect::from_min_size(egui::pos2(x(frame as usize - 1), rect.bottom() - 5.0), vec2(2.0, 5.0)),
            theme::WARNING,
        );
    }
    painter.with_clip_rect(rect).add(mesh);
    let caption = format!("draw calls by frame, {peak} at most");
    widgets::fit_text(painter, rect.shrink(6.0), Align2::RIGHT_CENTER, &caption, theme::font(11.0), FAINT);
    let now = cx.live.progress().map_or(cx.live.frame_number(), |(_, goal)| goal) as usize;
    painter.vline((x(now) + x(now.saturating_sub(1))) / 2.0, rect.y_range(), (2.0, STRONG));

    let Some(at) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let frame = (((at.x - rect.left()) / rect.width() * frames as f32) as usize + 1).min(frames);
    if (response.clicked() || response.dragged()) && (frame != now || !cx.live.is_paused()) {
        cx.later(move |live| live.seek(frame as u32));
    }
    let draws = counts.get(frame - 1).map(|&draws| format!(": {}", count(draws as usize, "draw call")));
    response.on_hover_text_at_pointer(format!("Frame {frame}{}", draws.unwrap_or_default()));
}
