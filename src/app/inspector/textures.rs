//! Every texture with its memory, and one of them with its parts in use and their users.

use batchlab_assets::TextureId;
use batchlab_lang::tr;
use batchlab_report::cost::{self, TextureReport, TextureUsers};
use batchlab_report::{bytes, draw_calls, percent, texture_label};
use batchlab_snapshot::NodeId;
use egui::{Align2, Color32, Label, Rect, ScrollArea, Sense, StrokeKind, Ui, vec2};

use super::background::Background;
use super::stage::MOST_LIT;
use super::{Hover, PanelContext};
use crate::theme::{ACCENT, CARD, FAINT, RAISED, SMALL, STRONG, TEXT, WARNING, WELL};
use crate::{theme, widgets};

const ROW: f32 = 42.0;
const SHEET_SIDE: u32 = 512;
const MOST_PARTS: usize = 2000;

#[derive(Default)]
pub struct Textures {
    all: Background<Vec<(TextureId, TextureReport)>>,
    /// A reload gives it another id, and then its name finds it.
    chosen: Option<(TextureId, String)>,
    users: Background<TextureUsers>,
    /// The selection whose texture was last chosen.
    followed: Option<NodeId>,
}

impl Textures {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(all) = self.all.get(ui, cx, cost::textures) else { return };
        let selected = cx.live.selected.filter(|&id| self.followed.replace(id) != Some(id));
        let of_node = selected.and_then(|id| Some(cx.first_command(id)?.draw()?.material.texture));
        let with_id = |id| all.iter().find(|(other, _)| *other == id);
        let kept = |(id, name): &(_, String)| with_id(*id).or_else(|| all.iter().find(|(_, it)| it.name == *name));
        let Some(shown) = of_node.and_then(with_id).or(self.chosen.as_ref().and_then(kept)).or(all.first()) else {
            ui.label(widgets::faint(tr!("no-textures")));
            return;
        };
        self.choose(shown);
        self.sheet(ui, cx, shown.0, &shown.1);

        let sum = |drawn: bool| {
            all.iter().filter(|(_, it)| it.draws.is_empty() != drawn).map(|(_, it)| it.bytes).sum::<u64>()
        };
        ui.horizontal(|ui| {
            ui.label(widgets::strong(
                tr!("texture-memory", bytes = bytes(sum(true) + sum(false)), count = all.len()),
                14.0,
            ));
            ui.label(widgets::faint(tr!("texture-memory-undrawn", bytes = bytes(sum(false)))));
        });
        ui.spacing_mut().item_spacing.y = 4.0;
        ScrollArea::vertical().id_salt("textures").auto_shrink(false).show_rows(ui, ROW, all.len(), |ui, rows| {
            for texture in &all[rows] {
                if row(ui, cx, texture, texture.0 == shown.0) {
                    self.choose(texture);
                    ui.ctx().request_repaint();
                }
            }
        });
    }

    fn choose(&mut self, (id, texture): &(TextureId, TextureReport)) {
        if self.chosen.as_ref().is_none_or(|(chosen, _)| chosen != id) {
            (self.chosen, self.users) = (Some((*id, texture.name.clone())), Background::default());
        }
    }

    fn sheet(&mut self, ui: &mut Ui, cx: &mut PanelContext, id: TextureId, report: &TextureReport) {
        let users = self.users.get(ui, cx, move |snapshot| cost::texture_users(snapshot, id)).unwrap_or_default();
        let side = (ui.available_height() * 0.48).min(ui.available_width() * 0.5);
        ui.horizontal_top(|ui| {
            picture(ui, cx, id, &users, side);
            ui.vertical(|ui| {
                ui.set_max_height(side);
                ui.spacing_mut().item_spacing.y = 3.0;
                let name = batchlab_report::terminal::plain(&texture_label(&report.name), 200);
                ui.add(Label::new(widgets::strong(name, 14.0)).truncate());
                ui.label(widgets::faint(tr!(
                    "texture-used-in",
                    share = percent(report.used),
                    calls = draw_calls(report.draws.len())
                )));
                if let Some(line) = cx.snapshot.textures.get(&id).and_then(|info| info.source.as_ref()) {
                    widgets::heading(ui, tr!("texture-loaded-at"));
                    cx.link(ui, line);
                }
                if !users.lines.is_empty() {
                    widgets::heading(ui, tr!("texture-drawn-by"));
                }
                ScrollArea::vertical().id_salt("users").show_rows(ui, 20.0, users.lines.len(), |ui, rows| {
                    users.lines[rows].iter().for_each(|nodes| user(ui, cx, nodes));
                });
            });
        });
    }
}

/// With an outline around each part in use. One under the pointer lights up its nodes.
fn picture(ui: &mut Ui, cx: &mut PanelContext, id: TextureId, users: &TextureUsers, side: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 4, WELL);
    let Some(texture) = cx.snapshot.textures.get(&id).and_then(|info| info.texture.upgrade()) else { return };
    let place = cx.state.thumbnails.paint(&painter, rect.shrink(6.0), &texture, SHEET_SIDE);
    let picture = cx.state.thumbnails.of(ui.ctx(), &texture, SHEET_SIDE).id();
    painter.rect(place, 0, WELL.gamma_multiply(0.62), (1.0, RAISED), StrokeKind::Outside);
    let parts = users.parts.iter().take(MOST_PARTS).map(|(part, nodes)| {
        let uv = Rect::from_min_size(part.origin.to_array().into(), part.size.to_array().into());
        (Rect::from_min_max(place.lerp_inside(uv.min.to_vec2()), place.lerp_inside(uv.max.to_vec2())), uv, nodes)
    });
    parts.clone().for_each(|(area, uv, _)| _ = painter.image(picture, area, uv, Color32::WHITE));
    parts.clone().for_each(|(area, ..)| _ = painter.rect_stroke(area, 0, (1.0, ACCENT), StrokeKind::Inside));
    let pointed = parts.filter(|(area, ..)| response.hover_pos().is_some_and(|at| area.contains(at)));
    if let Some((area, _, nodes)) = pointed.min_by(|a, b| a.0.area().total_cmp(&b.0.area())) {
        painter.rect_stroke(area, 0, (2.0, WARNING), StrokeKind::Outside);
        point_at(cx, nodes, response.clicked());
    }
}

/// The nodes of one line.
fn user(ui: &mut Ui, cx: &mut PanelContext, nodes: &[NodeId]) {
    let place = cx.tree().get(nodes[0]).map(|node| cx.short_place(node.id)).unwrap_or_default();
    let number = batchlab_report::nodes(nodes.len());
    let response = widgets::row(ui, 20.0, Color32::TRANSPARENT, false, || tr!("texture-user", number, place));
    let (painter, inner) = (ui.painter(), response.rect.shrink2(vec2(4.0, 0.0)));
    let taken = widgets::fit_text(painter, inner, Align2::RIGHT_CENTER, &number, theme::font(SMALL), FAINT);
    widgets::fit_text(
        painter,
        inner.with_max_x(taken.left() - 6.0),
        Align2::LEFT_CENTER,
        &place,
        theme::font(SMALL),
        TEXT,
    );
    if response.hovered() {
        point_at(cx, nodes, response.clicked());
    }
}

fn point_at(cx: &mut PanelContext, nodes: &[NodeId], selects: bool) {
    cx.hover(Hover::Nodes(nodes.iter().copied().take(MOST_LIT).collect()));
    if selects {
        cx.select_node(cx.tree().get(nodes[0]).map(|node| node.id));
    }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, cx: &mut PanelContext, (id, report): &(TextureId, TextureReport), is_chosen: bool) -> bool {
    let TextureReport { name, width, height, format, draws, .. } = report;
    let (memory, kind) = (bytes(report.bytes), format!("{width}×{height} {format}"));
    let used = if draws.is_empty() {
        tr!("texture-undrawn").into()
    } else {
        tr!("texture-used", share = percent(report.used))
    };
    let response = widgets::row(ui, ROW, CARD, is_chosen, || format!("{name}: {kind}, {memory}, {used}"));
    let (painter, inner) = (ui.painter(), response.rect.shrink2(vec2(6.0, 5.0)));
    let (icon, words) = (inner.with_max_x(inner.left() + inner.height()), inner.with_min_x(inner.left() + 40.0));
    painter.rect_filled(icon, 3, WELL);
    if let Some(texture) = cx.snapshot.textures.get(id).and_then(|info| info.texture.upgrade()) {
        cx.state.thumbnails.paint(painter, icon.shrink(1.0), &texture, 64);
    }
    let (left, right) = (words.with_max_x(words.right() - 100.0), words.with_max_x(words.right() - 6.0));
    widgets::fit_text(painter, left, Align2::LEFT_TOP, &texture_label(name), theme::bold(13.0), STRONG);
    widgets::fit_text(painter, left, Align2::LEFT_BOTTOM, &kind, theme::font(SMALL), FAINT);
    widgets::fit_text(painter, right, Align2::RIGHT_TOP, &memory, theme::bold(13.0), STRONG);
    let color = if draws.is_empty() { WARNING } else { FAINT };
    widgets::fit_text(painter, right, Align2::RIGHT_BOTTOM, &used, theme::font(SMALL), color);
    if response.hovered() && !draws.is_empty() {
        cx.hover(Hover::Draws(draws.clone()));
    }
    response.clicked()
}
