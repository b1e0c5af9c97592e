//! How the tree becomes draw calls: the visit, the queues of global Z, and the batches, with each node followed across.

use std::cmp::Ordering;
use std::ops::Range;

use batchlab_batch::{Op, StateChange};
use batchlab_lang::tr;
use batchlab_snapshot::{NodeId, Snapshot};
use egui::epaint::CubicBezierShape;
use egui::{Align2, Color32, Painter, Rangef, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::strip::columns_in;
use super::summary::Cached;
use super::{Hover, PanelContext};
use crate::theme::{FAINT, RAISED, STRONG, TEXT};
use crate::{theme, widgets};

const NARROWEST: f32 = 3.0;
const WIDEST: f32 = 110.0;
const LANE: f32 = 22.0;
/// The height of one level of queues, and the most levels that get a row.
const LEVEL: f32 = 16.0;
const LEVELS: usize = 3;

#[derive(Default)]
pub struct Pipeline {
    flow: Cached<Flow>,
    /// The selection that the lanes last scrolled to.
    revealed: Option<NodeId>,
}

/// A frame's drawing commands in their two orders.
#[derive(Default)]
struct Flow {
    /// In draw order.
    items: Vec<Item>,
    /// For each place in the visit, the place in `items`.
    visited: Vec<usize>,
    /// For each depth of clips, its queues from left to right.
    queues: Vec<Vec<Queue>>,
    /// The items of each draw call.
    draws: Vec<Range<usize>>,
}

struct Item {
    node: NodeId,
    visit: usize,
    draw: usize,
}

struct Queue {
    /// Whether the queue's global Z is below, at or above zero.
    side: Ordering,
    items: Range<usize>,
}

impl Flow {
    fn new(snapshot: &Snapshot) -> Self {
        let (frame, mut flow, mut visits) = (&snapshot.frame, Self::default(), 0);
        let count = |command: &batchlab_batch::Command| {
            visits += usize::from(command.draw().is_some());
            visits.saturating_sub(1)
        };
        let visit_of: Vec<usize> = frame.list.commands.iter().map(count).collect();
        flow.visited.resize(visits, 0);
        // For each open group, whether its next command starts a queue.
        let (mut groups, mut item_at) = (vec![true], Vec::with_capacity(frame.order.len()));
        for &index in &frame.order {
            let (command, place) = (&frame.list.commands[index as usize], flow.items.len());
            item_at.push(place);
            if command.op == Op::CloseGroup && groups.len() > 1 {
                groups.pop();
            } else if command.op == Op::State(StateChange::NextPass) {
                groups[0] = true;
            } else if command.draw().is_some() || command.op == Op::OpenGroup {
                flow.enter_queue(&mut groups, command.global_z.partial_cmp(&0.0).unwrap_or(Ordering::Equal));
                groups.extend((command.op == Op::OpenGroup).then_some(true));
            }
            if command.draw().is_some() {
                flow.visited[visit_of[index as usize]] = place;
                flow.items.push(Item {
                    node: snapshot.tree.id_of(command.owner),
                    visit: visit_of[index as usize],
                    draw: 0,
                });
                let open = flow.queues.iter_mut().take(groups.len()).filter_map(|level| level.last_mut());
                open.for_each(|queue| queue.items.end = place + 1);
            }
        }
        for (draw, batch) in frame.batches.iter().enumerate() {
            let first = item_at[batch.members.start as usize];
            flow.draws.push(first..first + batch.members.len as usize);
            flow.items[flow.draws[draw].clone()].iter_mut().for_each(|item| item.draw = draw);
        }
        flow
    }

    fn enter_queue(&mut self, groups: &mut [bool], side: Ordering) {
        let (depth, place) = (groups.len() - 1, self.items.len());
        self.queues.resize_with(self.queues.len().max(depth + 1), Vec::new);
        if std::mem::take(&mut groups[depth]) || self.queues[depth].last().is_none_or(|queue| queue.side != side) {
            self.queues[depth].push(Queue { side, items: place..place });
        }
    }
}

/// Where things go in the scrolled area.
struct Lanes {
    left: f32,
    width: f32,
    visit: Rangef,
    sorted: Rangef,
    batches: Rangef,
}

impl Lanes {
    fn span(&self, items: &Range<usize>, lane: Rangef) -> Rect {
        let x = |place: usize| self.left + self.width * place as f32;
        Rect::from_x_y_ranges(x(items.start)..=x(items.end) - 1.0, lane)
    }

    fn cell(&self, place: usize, lane: Rangef) -> Rect {
        self.span(&(place..place + 1), lane)
    }

    fn connect(&self, painter: &Painter, visit: usize, place: usize, stroke: Stroke) {
        let (from, to) = (self.cell(visit, self.visit).center_bottom(), self.cell(place, self.sorted).center_top());
        let bend = vec2(0.0, (to.y - from.y) / 2.0);
        if visit == place || self.width < 12.0 {
            painter.line_segment([from, to], stroke);
        } else {
            painter.add(CubicBezierShape::from_points_stroke(
                [from, from + bend, to - bend, to],
                false,
                Color32::TRANSPARENT,
                stroke,
            ));
        }
    }
}

impl Pipeline {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let flow = self.flow.get(cx.live, || Flow::new(cx.snapshot));
        let area = ui.available_rect_before_wrap();
        let (bottom, levels) = (area.bottom() - 10.0, flow.queues.len().clamp(1, LEVELS));
        let lane = |top: f32| Rangef::new(top, top + LANE);
        let (visit, batches) = (lane(area.top() + 6.0), lane(bottom - LANE));
        let sorted = lane(batches.min - 8.0 - LEVEL * levels as f32 - LANE);
        let titles = [
            (visit, tr!("lane-visit"), tr!("lane-visit-rule")),
            (sorted, tr!("lane-queue"), tr!("lane-queue-rule")),
            (batches, tr!("lane-batch"), tr!("lane-batch-rule")),
        ];
        for (lane, title, rule) in titles {
            ui.painter().text(pos2(area.left(), lane.min - 3.0), Align2::LEFT_TOP, title, theme::bold(13.0), STRONG);
            ui.painter().text(
                pos2(area.left() + 15.0, lane.min + 12.0),
                Align2::LEFT_TOP,
                rule,
                theme::font(11.0),
                FAINT,
            );
        }

        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(area.with_min_x(area.left() + 136.0)));
        let width = (ui.available_width() / flow.items.len() as f32).clamp(NARROWEST, WIDEST);
        let reveal = cx.live.selected.filter(|&id| self.revealed.replace(id) != Some(id));
        ui.spacing_mut().scroll.dormant_handle_opacity = 0.6;
        ScrollArea::horizontal().id_salt("pipeline").auto_shrink(false).show_viewport(&mut ui, |ui, viewport| {
            let (rect, response) =
                ui.allocate_exact_size(vec2(width * flow.items.len() as f32, area.height()), Sense::click());
            let lanes = Lanes { left: rect.left(), width, visit, sorted, batches };
            if let Some(place) = reveal.and_then(|id| flow.items.iter().position(|item| item.node == id)) {
                ui.scroll_to_rect(lanes.cell(place, sorted).expand2(vec2(60.0, 0.0)), None);
            }
            paint(ui.painter(), cx, flow, &lanes, columns_in(viewport, width, flow.items.len()));
            let Some(at) = response.hover_pos() else { return };
            let column = ((at.x - rect.left()) / width) as usize;
            let place =
                if at.y < (visit.max + sorted.min) / 2.0 { flow.visited.get(column).copied() } else { Some(column) };
            let Some(item) =
                place.and_then(|place| flow.items.get(place)).filter(|item| cx.tree().get(item.node).is_some())
            else {
                return;
            };
            match (at.y > batches.min, response.clicked()) {
                (true, true) => cx.select_draw(item.draw),
                (true, false) => cx.hover(Hover::Draws(vec![item.draw])),
                (false, true) => cx.select_node(Some(item.node)),
                (false, false) => cx.hover(Hover::Nodes(vec![item.node])),
            }
            let node = &cx.tree()[item.node];
            let (label, local, global) = (cx.label(item.node), node.local_z, node.global_z);
            response.on_hover_text_at_pointer(tr!("pipeline-node", label, local, global, draw = item.draw + 1));
        });
    }
}

fn paint(painter: &Painter, cx: &mut PanelContext, flow: &Flow, lanes: &Lanes, shown: Range<usize>) {
    let hovered = match &cx.state.hover {
        Some(Hover::Nodes(nodes)) if nodes.len() == 1 => Some(nodes[0]),
        _ => None,
    };
    let followed = hovered.or(cx.live.selected);
    let mut lit = Vec::new();
    for column in shown.clone() {
        for (place, lane) in [(flow.visited[column], lanes.visit), (column, lanes.sorted)] {
            let item = &flow.items[place];
            let color = cx.draw_color(item.draw);
            let name = (lanes.width > 34.0 && cx.tree().get(item.node).is_some()).then(|| cx.label(item.node));
            labelled(painter, lanes.cell(column, lane), color, &name.unwrap_or_default());
            // A line with both ends in view is drawn once.
            if lane == lanes.sorted || !shown.contains(&place) {
                let strength = if item.visit == place { 0.3 } else { 0.6 };
                lanes.connect(painter, item.visit, place, Stroke::new(1.0, color.gamma_multiply(strength)));
                lit.extend((Some(item.node) == followed).then_some(place));
            }
        }
    }
    for (depth, level) in flow.queues.iter().take(LEVELS).enumerate() {
        let top = lanes.sorted.max + 3.0 + LEVEL * depth as f32;
        for queue in &level[overlapping(level, |queue| &queue.items, &shown)] {
            let relation = ["<", "=", ">"][(queue.side as i8 + 1) as usize];
            let rect = lanes.span(&queue.items, Rangef::new(top, top + LEVEL - 2.0)).shrink2(vec2(1.0, 0.0));
            let words = match (rect.width() > 130.0, depth) {
                (false, _) => format!("{relation} 0"),
                (true, 0) => tr!("queue", relation),
                (true, _) => tr!("inner-queue", relation),
            };
            labelled(
                painter,
                rect,
                if queue.side == Ordering::Equal { RAISED } else { RAISED.lerp_to_gamma(TEXT, 0.2) },
                &words,
            );
        }
    }
    for draw in overlapping(&flow.draws, |items| items, &shown) {
        labelled(painter, lanes.span(&flow.draws[draw], lanes.batches), cx.draw_color(draw), &(draw + 1).to_string());
    }
    for place in lit {
        let (item, stroke) = (&flow.items[place], Stroke::new(2.0, STRONG));
        lanes.connect(painter, item.visit, place, stroke);
        painter.vline(lanes.cell(place, lanes.sorted).center().x, lanes.sorted.max..=lanes.batches.min, stroke);
        for rect in [
            lanes.cell(item.visit, lanes.visit),
            lanes.cell(place, lanes.sorted),
            lanes.span(&flow.draws[item.draw], lanes.batches),
        ] {
            painter.rect_stroke(rect, 2, stroke, StrokeKind::Outside);
        }
    }
}

/// Which of some spans, in order from left to right, reach into the shown columns.
fn overlapping<T>(all: &[T], items: impl Fn(&T) -> &Range<usize>, shown: &Range<usize>) -> Range<usize> {
    let end = all.partition_point(|span| items(span).start < shown.end);
    all[..end].partition_point(|span| items(span).end <= shown.start)..end
}

/// A block, with its text in the middle of what can be seen of it.
fn labelled(painter: &Painter, rect: Rect, fill: Color32, text: &str) {
    painter.rect_filled(rect, if rect.width() > 8.0 { 3 } else { 0 }, fill);
    let room = rect.intersect(painter.clip_rect()).shrink2(vec2(1.0, 0.0));
    if !text.is_empty() && room.width() > (7.0 * text.len() as f32).min(30.0) {
        widgets::fit_text(painter, room, Align2::CENTER_CENTER, text, theme::font(11.0), theme::ink_on(fill));
    }
}
