//! Why one draw call began: the two nodes at the break, the rule, and the usual fix.

use batchlab_batch::Owner;
use batchlab_lang::tr;
use batchlab_report::terminal::plain;
use batchlab_report::{Break, detail, nodes};
use egui::{Align2, RichText, Sense, Ui, vec2};

use super::{Hover, PanelContext, materials};
use crate::theme::{GOOD, SMALL, STRONG, WARNING, WELL};
use crate::{theme, widgets};

/// In a lower window, each quoted line gets one row.
const TALL_WINDOW: f32 = 860.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext, index: usize) {
    let (batch, cut) = (&cx.frame().batches[index], Break::before(cx.snapshot, index));
    let (rule, (before, first)) = (cut.as_ref().map(|cut| cut.rule), cx.frame().neighbours(index));
    ui.spacing_mut().item_spacing.y = 4.0;
    let heading = [tr!("draw-call", number = index + 1), nodes(cx.frame().owners(batch).count())];
    widgets::heading(ui, &heading.join(" · "));
    let title = rule.map_or(tr!("first-draw").into(), |rule| widgets::sentence(rule.title()));
    ui.label(widgets::strong(title, 16.0).color(if rule.is_some() { WARNING } else { STRONG }));
    if let Some(cut) = cut {
        ui.label(RichText::new(cut.rule.statement(cx.snapshot.engine.profile())).size(13.0));
        ui.label(RichText::new(cut.remedy()).size(13.0).color(GOOD));
    }
    if let Some(before) = before {
        side(ui, cx, before, index - 1);
        ui.label(widgets::faint(format!("✂ {}", plain(&detail(cx.snapshot, index), 160))).color(WARNING));
    }
    first.into_iter().for_each(|first| side(ui, cx, first, index));
}

/// The node on one side of the break, in the draw call at `index`.
fn side(ui: &mut Ui, cx: &mut PanelContext, owner: Owner, index: usize) {
    let (id, frame) = (cx.tree().id_of(owner), cx.frame());
    let (material, color) = (&frame.batches[index].material, cx.draw_color(index));
    let texture = frame.list.textures.get(&material.texture);
    theme::card().inner_margin(7).show(ui, |ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::click());
        let (square, words) = (rect.with_max_x(rect.left() + 32.0), rect.with_min_x(rect.left() + 42.0));
        let painter = ui.painter();
        painter.rect(square, 4, WELL, (2.0, color), egui::StrokeKind::Outside);
        if let Some(command) = cx.first_command(id) {
            cx.state.thumbnails.paint_command(painter, square.shrink(1.0), frame, command);
        }
        widgets::fit_text(painter, words, Align2::LEFT_TOP, &cx.label(id), theme::bold(13.5), STRONG);
        widgets::fit_text(
            painter,
            words,
            Align2::LEFT_BOTTOM,
            &materials::name(frame, material),
            theme::font(SMALL),
            theme::TEXT,
        );
        if response.hovered() {
            cx.hover(Hover::Nodes(vec![id]));
        }
        if response.clicked() {
            cx.select_node(Some(id));
        }
        if let Some(texture) = texture {
            response.on_hover_ui(|ui| _ = ui.image(&cx.state.thumbnails.of(ui.ctx(), texture, 256)));
        }
        let Some(line) = cx.source(id) else { return };
        ui.spacing_mut().item_spacing.y = 2.0;
        cx.link(ui, line);
        if ui.ctx().content_rect().height() > TALL_WINDOW {
            widgets::code_block(ui, line.text());
        } else {
            ui.add(egui::Label::new(widgets::lua(&plain(line.text().trim(), 240))).truncate());
        }
    });
}
