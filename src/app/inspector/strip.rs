//! The frame's draw calls from left to right. Each break is marked with its reason.

use std::ops::Range;

use batchlab_batch::Reason;
use batchlab_lang::{colon, tr};
use batchlab_report::terminal::plain;
use batchlab_report::{Rule, detail, nodes};
use egui::{
    Align2, Button, Mesh, Painter, Pos2, Rect, Role, ScrollArea, Sense, Slider, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::{Dock, Hover, PanelContext, materials};
use crate::theme::{FAINT, PANEL, RAISED, SMALL, STRONG, TEXT};
use crate::{theme, widgets};

const NARROWEST: f32 = 28.0;
const WIDEST: f32 = 320.0;
/// The row of marks above the blocks.
const MARKS: f32 = 19.0;
const OVERVIEW: f32 = 14.0;
/// A narrower block has no room for its texture's name, so a key below gives the names.
const NAMED: f32 = 104.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let (draws, area) = (cx.frame().batches.len(), ui.available_rect_before_wrap());

    let width = (area.width() / draws as f32).clamp(NARROWEST, WIDEST);
    let overflows = width * draws as f32 > area.width() + 1.0;
    let foot = area.with_min_y(area.bottom() - OVERVIEW);
    let map = foot.with_min_x(if overflows { foot.right() - foot.width() / 4.0 } else { foot.right() });
    let mut scroll = ScrollArea::horizontal()
        .id_salt("strip")
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
    if let Some(at) = overflows
        .then(|| ui.interact(map, ui.make_persistent_id("overview"), Sense::click_and_drag()).interact_pointer_pos())
        .flatten()
    {
        let middle = (at.x - map.left()) / map.width() * width * draws as f32;
        scroll = scroll
            .horizontal_scroll_offset((middle - area.width() / 2.0).clamp(0.0, width * draws as f32 - area.width()));
    }

    let height = area.height() - if width < NAMED { OVERVIEW + 3.0 } else { 0.0 };
    let shown = scroll.show_viewport(ui, |ui, viewport| {
        let (rect, _) = ui.allocate_exact_size(vec2(width * draws as f32, height), Sense::hover());
        let cell = |index: usize| Rect::from_min_size(rect.min + vec2(width * index as f32, 0.0), vec2(width, height));
        let current = cx.state.draw.or_else(|| Some(cx.summary.position(cx.live.selected?.owner())?.draw as usize));
        if let Some(index) = current.filter(|_| cx.state.reveals) {
            ui.scroll_to_rect(cell(index).expand2(vec2(3.0 * NARROWEST, 0.0)), None);
        }
        let shown = columns_in(viewport, width, draws);
        shown.clone().for_each(|index| block(ui, cx, index, cell(index), current == Some(index)));
        shown
    });
    if width < NAMED {
        key(ui, cx, foot.with_max_x(map.left() - 12.0));
    }
    if overflows {
        overview(ui.painter(), cx, map, shown.inner);
    }
}

/// The legend: as many textures as fit, starting with the one that has the most draw calls.
fn key(ui: &Ui, cx: &mut PanelContext, mut room: Rect) {
    let frame = cx.frame();
    for &(first, draws) in &cx.summary.textures {
        let Some(material) = frame.batches.get(first).map(|batch| &batch.material) else { break };
        let words = format!("{} ×{draws}", plain(file_name(&materials::name(frame, material)), 28));
        let galley = ui.painter().layout_no_wrap(words.clone(), theme::font(11.5), TEXT);
        let rect = room.with_max_x(room.left() + 14.0 + galley.size().x);
        if rect.right() > room.right() {
            break;
        }
        let chip = Align2::LEFT_CENTER.align_size_within_rect(vec2(10.0, 10.0), rect);
        ui.painter().rect_filled(chip, 2, cx.state.materials.color(frame, material));
        ui.painter().galley(Align2::RIGHT_CENTER.align_size_within_rect(galley.size(), rect).min, galley, TEXT);
        let response = ui.interact(rect, ui.make_persistent_id(("key", first)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
        if response.hovered() {
            let uses_it = |&index: &usize| frame.batches[index].material.texture == material.texture;
            cx.hover(Hover::Draws((first..frame.batches.len()).filter(uses_it).collect()));
        }
        room.min.x = rect.right() + 14.0;
    }
}

fn file_name(texture: &str) -> &str {
    texture.rsplit('/').next().unwrap_or(texture)
}

/// Which of so many equal columns lie in a part of a scrolled row.
pub fn columns_in(viewport: Rect, width: f32, columns: usize) -> Range<usize> {
    ((viewport.left() / width) as usize).min(columns)..((viewport.right() / width) as usize + 1).min(columns)
}

fn block(ui: &mut Ui, cx: &mut PanelContext, index: usize, cell: Rect, selected: bool) {
    let (frame, batch) = (cx.frame(), &cx.frame().batches[index]);
    let response = ui.interact(cell, ui.make_persistent_id(index), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, tr!("draw-call", number = index + 1)));
    let rect = cell.with_min_y(cell.top() + MARKS).shrink2(vec2(1.0, 0.0)).translate(vec2(0.0, -2.0));
    let is_painted = cx.state.draw_limit.is_none_or(|limit| index < limit);
    let (painter, fill) = (ui.painter(), cx.draw_color(index).lerp_to_gamma(PANEL, if is_painted { 0.0 } else { 0.8 }));
    painter.rect_filled(rect, 3, fill);
    if selected || response.hovered() {
        painter.rect_stroke(rect, 3, (2.0, STRONG), StrokeKind::Middle);
        painter.rect_stroke(rect.shrink(1.0), 2, (1.5, theme::WELL), StrokeKind::Inside);
    }

    let (ink, members) = (theme::ink_on(fill), batch.members.len as usize);
    let side = (rect.width() - 4.0).min(if cell.width() < NAMED { rect.height() - 16.0 } else { 32.0 });
    let corner = if cell.width() < NAMED { Align2::CENTER_TOP } else { Align2::LEFT_CENTER };
    let icon =
        corner.align_size_within_rect(vec2(side, side), rect.shrink(if cell.width() < NAMED { 2.0 } else { 6.0 }));
    if let Some(command) = frame.members(batch).next().filter(|_| is_painted) {
        painter.rect_filled(icon, 2, theme::WELL.gamma_multiply(0.8));
        cx.state.thumbnails.paint_command(painter, icon.shrink(1.0), frame, command);
    }
    if cell.width() >= NAMED {
        let words = rect.shrink(4.0).with_min_x(icon.right() + 6.0);
        let ((upper, lower), name) = (words.split_top_bottom_at_fraction(0.5), materials::name(frame, &batch.material));
        widgets::fit_text(painter, upper, Align2::LEFT_BOTTOM, file_name(&name), theme::bold(SMALL), ink);
        widgets::fit_text(painter, lower, Align2::LEFT_TOP, &nodes(members), theme::font(SMALL), ink);
    } else if members > 1 {
        let below = rect.with_min_y(icon.bottom());
        widgets::fit_text(painter, below, Align2::CENTER_CENTER, &members.to_string(), theme::bold(11.0), ink);
    }
    if let Some(pass) = cx.summary.passes.get(usize::from(batch.state.pass)).filter(|pass| pass.first == index) {
        let whole = cell.with_max_x(cell.left() + cell.width() * pass.draw_calls as f32);
        painter.hline(whole.shrink(3.0).x_range(), cell.top() + MARKS - 3.5, (1.5, STRONG));
        let room = cell.with_max_y(cell.top() + 15.0).shrink2(vec2(11.0, 0.0));
        widgets::fit_text(painter, room, Align2::LEFT_CENTER, &plain(&pass.name(), 60), theme::font(11.0), TEXT);
    }
    if let Some(rule) = Rule::behind(batch.reason) {
        let (letter, words) = rule.mark();
        let at = pos2(cell.left(), cell.top() + 7.5);
        badge(painter, at, letter, selected);
        if cell.width() > 110.0 && batch.reason != Reason::Camera {
            painter.text(at + vec2(11.0, 0.0), Align2::LEFT_CENTER, words, theme::font(11.0), FAINT);
        }
    }

    if response.hovered() {
        cx.hover(Hover::Draws(vec![index]));
    }
    if response.clicked() && cx.state.draw_limit.is_some() {
        cx.step_to(index + 1);
    } else if response.clicked() {
        cx.select_draw(index);
    }
    response.on_hover_ui(|ui| tooltip(ui, cx, index));
}

fn badge(painter: &Painter, center: Pos2, letter: &str, lit: bool) {
    painter.circle_filled(center, 7.5, if lit { STRONG } else { RAISED });
    painter.text(center, Align2::CENTER_CENTER, letter, theme::bold(10.0), if lit { PANEL } else { TEXT });
}

pub fn tooltip(ui: &mut Ui, cx: &PanelContext, index: usize) {
    let batch = &cx.frame().batches[index];
    let mut names: Vec<_> = cx.frame().owners(batch).take(5).map(|owner| cx.label(cx.tree().id_of(owner))).collect();
    names.iter_mut().skip(4).for_each(|name| *name = "…".into());
    ui.label(widgets::strong(
        tr!("draw-call", number = index + 1) + colon() + &plain(&detail(cx.snapshot, index), 120),
        13.0,
    ));
    ui.label(plain(&materials::name(cx.frame(), &batch.material), 120));
    ui.label(widgets::faint(names.join(", ")));
    if let Some(pass) = cx.summary.passes.get(usize::from(batch.state.pass)) {
        ui.label(widgets::faint(plain(&pass.summary(), 120)));
    }
}

/// All the draw calls in one thin row, with a frame around those in view.
fn overview(painter: &Painter, cx: &mut PanelContext, map: Rect, shown: Range<usize>) {
    let draws = cx.frame().batches.len();
    let (stripes, mut mesh) = (draws.min(map.width() as usize / 2), Mesh::default());
    let part = |from: usize, to: usize, of: usize| {
        let x = |place: usize| map.left() + map.width() * place as f32 / of as f32;
        map.with_min_x(x(from)).with_max_x(x(to))
    };
    for stripe in 0..stripes {
        let color = cx.draw_color(stripe * draws / stripes).lerp_to_gamma(PANEL, 0.3);
        mesh.add_colored_rect(part(stripe, stripe + 1, stripes).shrink2(vec2(0.0, 2.0)), color);
    }
    painter.add(mesh);
    painter.rect_stroke(part(shown.start, shown.end, draws), 2, (1.5, STRONG), StrokeKind::Middle);
}

/// The controls that step through the draw calls, and the key to the marks. From right to left.
pub fn stepper(ui: &mut Ui, cx: &mut PanelContext) {
    let draws = cx.frame().batches.len();
    let mut limit = cx.state.draw_limit.unwrap_or(draws);
    if ui
        .add_enabled(cx.state.draw_limit.is_some(), Button::new(tr!("paint-all")))
        .on_hover_text(tr!("paint-all-hint"))
        .clicked()
    {
        cx.state.draw_limit = None;
    }
    if widgets::symbol_button(ui, "›", tr!("next-draw-call")).clicked() {
        step(cx, 1);
    }
    ui.spacing_mut().slider_width = 130.0;
    if ui.add(Slider::new(&mut limit, 0..=draws).show_value(false)).accessible_name(tr!("draw-calls-painted")).changed()
    {
        cx.step_to(limit);
    }
    if widgets::symbol_button(ui, "‹", tr!("previous-draw-call")).clicked() {
        step(cx, -1);
    }
    ui.label(cx.state.draw_limit.map_or(tr!("step-through").into(), |limit| tr!("painted", limit, draws)));
    ui.add_space(16.0);
    let keys = if cx.state.dock == Dock::Draws { (ui.available_width() / 125.0) as usize } else { 0 };
    for &(rule, cost) in cx.summary.rules.iter().take(keys).rev() {
        let (letter, words) = rule.mark();
        ui.label(widgets::faint(format!("{words} {cost}")));
        let (rect, _) = ui.allocate_exact_size(vec2(13.0, 16.0), Sense::hover());
        badge(ui.painter(), rect.center(), letter, false);
        ui.add_space(6.0);
    }
}

/// With all painted, a step forwards starts from the selected draw call, or else from the first.
pub fn step(cx: &mut PanelContext, by: isize) {
    let start = if by > 0 { 0 } else { cx.frame().batches.len() };
    let from = cx.state.draw_limit.or(cx.state.draw.map(|draw| draw + 1)).unwrap_or(start);
    cx.step_to(from.saturating_add_signed(by));
}
