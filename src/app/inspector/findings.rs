//! The panel of findings: likely mistakes in the frame.

use batchlab_findings::Finding;
use batchlab_lang::tr;

use batchlab_report::terminal::plain;
use egui::{RichText, ScrollArea, Ui};

use super::{Hover, PanelContext};
use crate::theme::{GOOD, WARNING};
use crate::{theme, widgets};

const MOST_CARDS: usize = 30;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(findings) = cx.findings.clone() else { return };
    if findings.is_empty() {
        ui.label(widgets::faint(tr!("no-findings")));
    }
    ScrollArea::vertical().id_salt("findings").auto_shrink(false).show(ui, |ui| {
        findings.iter().take(MOST_CARDS).for_each(|finding| card(ui, cx, finding));
        widgets::more(ui, findings.len(), MOST_CARDS);
    });
}

fn card(ui: &mut Ui, cx: &mut PanelContext, Finding { rule, source, message, nodes }: &Finding) {
    let area = widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.label(RichText::new(rule.name).font(theme::code()).color(WARNING));
        ui.label(widgets::strong(plain(message, 300), 13.5));
        if let Some(line) = source {
            cx.link(ui, line);
            widgets::code_block(ui, line.text());
        }
        ui.label(RichText::new(rule.explanation.text()).size(13.0));
        ui.label(RichText::new(rule.fix.text()).size(13.0).color(GOOD));
        let title = if nodes.len() > 1 { tr!("select-first", count = nodes.len()) } else { tr!("select-it").into() };
        if ui.button(title).clicked() {
            cx.select_node(nodes.iter().copied().find(|&id| cx.tree().get(id).is_some()));
        }
        ui.min_rect()
    });
    if ui.rect_contains_pointer(area) {
        cx.hover(Hover::Nodes(nodes.iter().copied().take(super::stage::MOST_LIT).collect()));
    }
}
