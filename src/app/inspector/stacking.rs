//! Why the selected node is under some nodes and over others.

use batchlab_lang::{Message, message, tr};
use batchlab_report::stacking::{Neighbour, Stacking, stacking};
use batchlab_report::terminal::plain;
use batchlab_snapshot::NodeId;
use egui::{Align2, RichText, Ui, vec2};

use super::background::Background;
use super::{Hover, PanelContext};
use crate::theme::{CARD, FAINT, SMALL, STRONG};
use crate::{theme, widgets};

#[derive(Default)]
pub struct Neighbours {
    node: Option<NodeId>,
    stacking: Background<Stacking>,
}

impl Neighbours {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, id: NodeId) {
        if self.node.replace(id) != Some(id) {
            self.stacking = Background::default();
        }
        widgets::heading(ui, tr!("why-here"));
        let Some(stacking) = self.stacking.get(ui, cx, move |snapshot| stacking(snapshot, id)) else { return };
        if *stacking == Stacking::default() {
            ui.label(widgets::faint(tr!("no-neighbours")));
        }
        stacking.facts.iter().for_each(|fact| _ = ui.label(RichText::new(plain(fact, 300)).size(13.0)));
        stacking.over.iter().for_each(|over| neighbour(ui, cx, message!("is-under"), over));
        stacking.under.iter().for_each(|under| neighbour(ui, cx, message!("is-over"), under));
    }
}

fn neighbour(ui: &mut Ui, cx: &mut PanelContext, relation: Message, &Neighbour { node, ref reason }: &Neighbour) {
    if cx.tree().get(node).is_none() {
        return;
    }
    let (title, reason) = (relation.format(&[("node", &cx.label(node))]), plain(reason, 400));
    let words = ui.painter().layout(reason.clone(), theme::font(SMALL), theme::TEXT, ui.available_width() - 16.0);
    let response = widgets::row(ui, words.size().y + 32.0, CARD, false, || format!("{title}: {reason}"));
    let (painter, inner) = (ui.painter(), response.rect.shrink2(vec2(8.0, 6.0)));
    let taken = widgets::fit_text(painter, inner, Align2::LEFT_TOP, &title, theme::bold(13.0), STRONG);
    let (rest, place) = (inner.with_min_x(taken.right() + 8.0), cx.short_place(node));
    widgets::fit_text(painter, rest, Align2::RIGHT_TOP, &place, theme::font(11.0), FAINT);
    painter.galley(inner.min + vec2(0.0, 19.0), words, theme::TEXT);
    if response.hovered() {
        cx.hover(Hover::Nodes(vec![node]));
    }
    if response.clicked() {
        cx.select_node(Some(node));
    }
}
