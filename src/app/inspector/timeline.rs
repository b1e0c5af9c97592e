//! Pause, step and scrub, beside a graph of draw calls by frame with its scenes and their peaks.

use batchlab_lang::{colon, tr};
use batchlab_report::draw_calls;
use egui::{Align2, Button, Mesh, Painter, Rect, Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2};

use super::PanelContext;
use crate::live::{History, Live, is_move};
use crate::theme::{ACCENT, FAINT, RAISED, STRONG, TEXT, WARNING, WELL};
use crate::{theme, widgets};

/// The graph is never shorter than this many frames, and grows by doubling, so that it holds still.
const LEAST_FRAMES: usize = 128;
const CONTROLS: f32 = 296.0;
/// The row above the bars, for the names of scenes.
const CAPTIONS: f32 = 17.0;
const MOST_PRESSES: usize = 2000;

/// Where frames and counts are in the graph.
#[derive(Clone, Copy)]
struct Axes {
    rect: Rect,
    frames: usize,
    top: u32,
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let height = ui.available_height();
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(CONTROLS);
            ui.add_space(((height - 54.0) / 2.0).max(0.0));
            ui.horizontal(|ui| transport(ui, cx));
            ui.horizontal(|ui| actions(ui, cx));
        });
        graph(ui, cx, height);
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

pub fn go_to_worst(cx: &mut PanelContext) {
    cx.later(|live| live.history().worst().into_iter().for_each(|(frame, _)| live.seek(frame)));
}

pub fn toggle_pin(cx: &mut PanelContext) {
    cx.later(|live| {
        if live.baseline.take().is_none() {
            live.pin();
        }
    });
}

fn transport(ui: &mut Ui, cx: &mut PanelContext) {
    let (live, now) = (cx.live, cx.live.frame_number());
    if widgets::symbol_button(ui, "↺", tr!("restart")).clicked() {
        restart(cx);
    }
    if widgets::symbol_button(ui, "−1", tr!("previous-frame")).clicked() {
        cx.later(move |live| live.seek(now.saturating_sub(1)));
    }
    let (symbol, name) = if live.is_paused() { ("▶", tr!("play")) } else { ("❚❚", tr!("pause")) };
    if widgets::symbol_button(ui, symbol, name).clicked() {
        toggle_pause(cx);
    }
    if widgets::symbol_button(ui, "+1", tr!("next-frame")).clicked() {
        cx.later(move |live| live.seek(now + 1));
    }
    let state = match (live.is_paused(), live.is_running(), live.error()) {
        (_, _, Some(_)) => tr!("state-stopped"),
        (true, ..) => tr!("state-paused"),
        (_, true, _) => "",
        _ => tr!("state-still"),
    };
    let (painter, rect) = (ui.painter(), ui.available_rect_before_wrap());
    let taken =
        widgets::fit_text(painter, rect, Align2::LEFT_CENTER, &tr!("frame", frame = now), theme::bold(13.0), STRONG);
    widgets::fit_text(
        painter,
        rect.with_min_x(taken.right() + 6.0),
        Align2::LEFT_CENTER,
        state,
        theme::font(12.0),
        FAINT,
    );
}

fn actions(ui: &mut Ui, cx: &mut PanelContext) {
    ui.spacing_mut().button_padding.x = 7.0;
    if ui.button(tr!("worst-frame")).on_hover_text(tr!("worst-frame-hint")).clicked() {
        go_to_worst(cx);
    }
    let pin = Button::new(if cx.live.baseline.is_some() { tr!("unpin") } else { tr!("pin") });
    if ui.add(pin).on_hover_text(tr!("pin-hint")).clicked() {
        toggle_pin(cx);
    }
    let save = ui.add_enabled(!cx.live.config().inputs.0.is_empty(), Button::new(tr!("save-input")));
    cx.requests.saves_input |= save.on_hover_text(tr!("save-input-hint")).clicked();
}

fn graph(ui: &mut Ui, cx: &mut PanelContext, height: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
    let (live, history, painter) = (cx.live, cx.live.history(), &ui.painter_at(rect));
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, tr!("graph")));
    let pinned = live.baseline.as_ref().map_or(&[][..], |baseline| &baseline.history.counts);
    // The graph must not grow during a drag, or its end would keep moving away from the pointer.
    let mut frames = history.counts.len().max(pinned.len()).next_power_of_two().max(LEAST_FRAMES);
    frames = ui.data_mut(|data| {
        let held = data.get_temp_mut_or(response.id, frames);
        *held = if response.is_pointer_button_down_on() { *held } else { frames };
        *held
    });
    let per_bar = frames.div_ceil((rect.width() as usize / 2).max(1));
    let [bars, pinned_bars] = [&history.counts[..], pinned].map(|counts| levels(counts, per_bar));
    let top = bars.iter().chain(&pinned_bars).map(|&(.., draws)| draws).max().unwrap_or(0).max(1);
    let axes = Axes { rect: rect.with_min_y(rect.top() + CAPTIONS + 4.0), frames, top };

    painter.rect_filled(rect, 4, WELL);
    let mut mesh = Mesh::default();
    for (start, end, draws) in bars {
        let bar = Rect::from_x_y_ranges(axes.x(start)..=axes.x(end), axes.y(draws)..=rect.bottom());
        mesh.add_colored_rect(bar, ACCENT.gamma_multiply(0.45));
    }
    let inputs = live.config().inputs.0.iter().rev().take(MOST_PRESSES);
    for (&frame, _) in inputs.filter(|(_, inputs)| !inputs.iter().all(is_move)) {
        let tick = Rect::from_min_size(pos2(axes.x(frame as usize - 1), rect.bottom() - 5.0), vec2(2.0, 5.0));
        mesh.add_colored_rect(tick, WARNING);
    }
    painter.add(mesh);
    let steps =
        pinned_bars.iter().flat_map(|&(start, end, draws)| [start, end].map(|at| pos2(axes.x(at), axes.y(draws))));
    painter.extend(Shape::dashed_line(&Vec::from_iter(steps), (1.0, TEXT), 4.0, 3.0));
    scenes(ui, painter, history, axes);
    let now = live.progress().map_or(live.frame_number(), |(_, goal)| goal) as usize;
    painter.vline(axes.middle(now), axes.rect.y_range(), (2.0, STRONG));

    let Some(at) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let frame = (((at.x - rect.left()) / rect.width() * frames as f32) as usize + 1).min(frames);
    if (response.clicked() || response.dragged()) && (frame != now || !live.is_paused()) {
        cx.later(move |live| live.seek(frame as u32));
    }
    let draws = history.counts.get(frame - 1).map(|&draws| format!("{}{}", colon(), draw_calls(draws)));
    let was = pinned.get(frame - 1).map(|draws| tr!("in-baseline", draws));
    response.on_hover_text_at_pointer(tr!("frame", frame) + &draws.unwrap_or_default() + &was.unwrap_or_default());
}

/// Runs of equal bars, as (first frame, end frame, draw calls). A bar is the worst of its frames.
fn levels(counts: &[u32], per_bar: usize) -> Vec<(usize, usize, u32)> {
    let mut levels = Vec::<(usize, usize, u32)>::new();
    for (bar, start) in counts.chunks(per_bar).zip((0..).step_by(per_bar)) {
        match (levels.last_mut(), bar.iter().copied().max().unwrap_or(0)) {
            (Some((_, end, level)), draws) if *level == draws => *end += bar.len(),
            (_, draws) => levels.push((start, start + bar.len(), draws)),
        }
    }
    levels
}

/// Divides the graph at each scene, marks the scene's peak, and names both above the bars where there is room.
fn scenes(ui: &Ui, painter: &Painter, history: &History, axes: Axes) {
    let starts = history.scenes.iter().map(|(&frame, name)| (frame, name.as_str()));
    let starts = Vec::from_iter((!history.scenes.contains_key(&1)).then_some((1, "")).into_iter().chain(starts));
    let (worst, top) = (history.worst(), axes.rect.top() - CAPTIONS - 4.0);
    for (place, &(first, name)) in starts.iter().enumerate() {
        let end = starts.get(place + 1).map_or(u32::MAX, |&(next, _)| next);
        let (left, right) = (axes.x(first as usize - 1), axes.x(end as usize - 1).min(axes.rect.right()));
        let Some((frame, peak)) = history.worst_in(first, end) else { continue };
        let color = if worst == Some((frame, peak)) { WARNING } else { TEXT };
        if place > 0 {
            painter.vline(left, top..=axes.rect.bottom(), (1.0, RAISED));
        }
        painter.circle_filled(pos2(axes.middle(frame as usize), axes.y(peak)), 3.0, color);
        let room = Rect::from_x_y_ranges(left + 5.0..=right - 3.0, top + 1.0..=top + CAPTIONS);
        if room.width() < 14.0 {
            continue;
        }
        let when = if room.width() > 220.0 { tr!("peak", peak, frame) } else { peak.to_string() };
        let taken = widgets::fit_text(painter, room, Align2::LEFT_CENTER, &when, theme::bold(11.5), color);
        if room.right() - taken.right() > 24.0 {
            let rest = room.with_min_x(taken.right() + 6.0);
            widgets::fit_text(painter, rest, Align2::LEFT_CENTER, name, theme::font(11.5), FAINT);
        }
        let caption = ui.interact(room, ui.make_persistent_id(("scene", first)), Sense::hover());
        caption.widget_info(|| WidgetInfo::labeled(Role::Label, true, [name, &tr!("peak", peak, frame)].join(colon())));
    }
}

impl Axes {
    /// After so many frames.
    fn x(self, frames: usize) -> f32 {
        self.rect.left() + self.rect.width() * frames as f32 / self.frames as f32
    }

    fn middle(self, frame: usize) -> f32 {
        self.x(frame).midpoint(self.x(frame.saturating_sub(1)))
    }

    fn y(self, draws: u32) -> f32 {
        self.rect.bottom() - self.rect.height() * draws as f32 / self.top as f32
    }
}
