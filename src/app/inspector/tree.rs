//! The node tree, with each node's Z orders and its place in the frame.

use batchlab_lang::{Message, message, tr};
use batchlab_snapshot::{NodeId, Role};
use egui::{Align2, Color32, Rect, ScrollArea, Sense, Shape, Stroke, TextEdit, Ui, vec2};
use rustc_hash::FxHashSet;

use super::summary::Cached;
use super::{Hover, PanelContext};
use crate::theme::{FAINT, SMALL, STRONG, TEXT};
use crate::{theme, widgets};

const ROW: f32 = 32.0;
const ICON: f32 = 22.0;
const INDENT: f32 = 8.0;
const COLUMN: f32 = 33.0;
static COLUMNS: [Message; 4] =
    [message!("column-local"), message!("column-global"), message!("column-visit"), message!("column-draw")];

#[derive(Default)]
pub struct Tree {
    search: String,
    closed: FxHashSet<NodeId>,
    rows: Cached<Vec<Row>>,
    /// The selection that the list last scrolled to.
    revealed: Option<NodeId>,
}

#[derive(Clone, Copy)]
struct Row {
    id: NodeId,
    depth: u16,
    has_children: bool,
}

impl Tree {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let field = TextEdit::singleline(&mut self.search).hint_text(tr!("search-hint")).margin(vec2(8.0, 4.0));
        let search = ui.add(field.desired_width(f32::INFINITY)).accessible_name(tr!("search"));
        let reveal = cx.live.selected.filter(|&id| self.revealed.replace(id) != Some(id));
        let opened = reveal.map(|id| cx.tree().lineage(id).skip(1).filter(|above| self.closed.remove(above)).count());
        if search.changed() || opened > Some(0) {
            self.rows.clear();
        }
        let rows = self.rows.get(cx.live, || list(cx, &self.search.to_lowercase(), &self.closed));

        let (header, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
        let total = batchlab_report::nodes(rows.len());
        widgets::fit_text(ui.painter(), header, Align2::LEFT_CENTER, &total, theme::font(11.0), FAINT);
        for (column, title) in COLUMNS.into_iter().enumerate() {
            widgets::fit_text(
                ui.painter(),
                cell(header, column),
                Align2::CENTER_CENTER,
                title.text(),
                theme::font(10.5),
                FAINT,
            );
        }

        ui.spacing_mut().item_spacing.y = 0.0;
        let mut toggled = None;
        ScrollArea::vertical().id_salt("tree").auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, shown| {
            if let Some(place) = reveal.and_then(|id| rows.iter().position(|row| row.id == id)) {
                let top = ui.cursor().min + vec2(0.0, (place as f32 - shown.start as f32) * ROW);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW)).expand(ROW), None);
            }
            for row in &rows[shown] {
                if show_row(ui, cx, *row, self.closed.contains(&row.id)) {
                    toggled = Some(row.id);
                }
            }
        });
        if let Some(id) = toggled {
            _ = self.closed.remove(&id) || self.closed.insert(id);
            self.rows.clear();
            ui.ctx().request_repaint();
        }
    }
}

/// The open part of the tree or, given a search, the nodes that match it.
fn list(cx: &PanelContext, search: &str, closed: &FxHashSet<NodeId>) -> Vec<Row> {
    let (tree, mut rows) = (cx.tree(), Vec::new());
    let matches = |id: NodeId| {
        let has = |text: &str| text.to_lowercase().contains(search);
        has(&tree[id].name)
            || has(tree[id].short_class())
            || image(cx, id).is_some_and(has)
            || cx.source(id).is_some_and(|line| has(&line.to_string()))
    };
    let mut waiting: Vec<(NodeId, u16)> = tree.roots().map(|root| (root, 0)).collect();
    waiting.reverse();
    let mut held = FxHashSet::default();
    while let Some((id, depth)) = waiting.pop() {
        let start = waiting.len();
        // A stencil may also be a child, or be shared, and is listed once.
        let owned = tree.held(id).iter().copied().filter(|&id| tree[id].parent.is_none() && held.insert(id));
        let below =
            owned.chain(tree.all_children(id).iter().copied()).filter(|&child| tree[child].role != Role::Camera);
        waiting.extend(below.map(|child| (child, depth.saturating_add(1))));
        waiting[start..].reverse();
        if search.is_empty() {
            rows.push(Row { id, depth, has_children: waiting.len() > start });
            waiting.truncate(if closed.contains(&id) { start } else { waiting.len() });
        } else if matches(id) {
            rows.push(Row { id, depth: 0, has_children: false });
        }
    }
    rows
}

/// Returns whether the user opened or closed the node.
fn show_row(ui: &mut Ui, cx: &mut PanelContext, Row { id, depth, has_children }: Row, is_closed: bool) -> bool {
    if cx.tree().get(id).is_none() {
        ui.add_space(ROW);
        return false;
    }
    let (node, position) = (&cx.tree()[id], cx.summary.position(id.owner()));
    let label = image(cx, id).filter(|_| node.name.is_empty()).map_or_else(|| cx.label(id), String::from);
    let response = widgets::row(ui, ROW, Color32::TRANSPARENT, cx.live.selected == Some(id), || label.clone());
    let (painter, rect) = (ui.painter(), response.rect);
    let names = rect.with_max_x(cell(rect, 0).left());
    let arrow_x = names.left() + 9.0 + (f32::from(depth) * INDENT).min(names.width() * 0.25);
    if has_children {
        let corners = [vec2(-4.0, -2.0), vec2(4.0, -2.0), vec2(0.0, 3.0)];
        let place =
            |corner: egui::Vec2| egui::pos2(arrow_x, rect.center().y) + if is_closed { corner.yx() } else { corner };
        painter.add(Shape::convex_polygon(corners.map(place).into(), FAINT, Stroke::NONE));
    }
    let color = if node.visible && !node.is_inner() { TEXT } else { FAINT };
    let mut words = names.with_min_x(arrow_x + 8.0).shrink2(vec2(0.0, 2.0));
    if let Some(command) = cx.first_command(id) {
        let icon = Align2::LEFT_CENTER.align_size_within_rect(vec2(ICON, ICON), words);
        cx.state.thumbnails.paint_command(painter, icon, cx.frame(), command);
        words.min.x += ICON + 5.0;
    }
    widgets::fit_text(painter, words, Align2::LEFT_TOP, &label, theme::font(13.0), color);
    words.max.x = rect.right() - 4.0;
    let place = widgets::tail(&cx.short_place(id), words.width() / 5.8);
    widgets::fit_text(painter, words, Align2::LEFT_BOTTOM, &place, theme::font(11.0), FAINT);

    let rect = rect.with_max_y(rect.top() + 20.0);
    let figure = |column, text: String, color| {
        widgets::fit_text(painter, cell(rect, column), Align2::CENTER_CENTER, &text, theme::font(SMALL), color);
    };
    for (column, z) in [node.local_z.to_string(), node.global_z.to_string()].into_iter().enumerate() {
        let color = if z == "0" { FAINT.gamma_multiply(0.6) } else { STRONG };
        figure(column, z, color);
    }
    if let Some(position) = position {
        let fill = cx.draw_color(position.draw as usize);
        painter.rect_filled(cell(rect, 3).shrink(2.0), 4, fill);
        figure(2, (position.visit + 1).to_string(), TEXT);
        figure(3, (position.draw + 1).to_string(), theme::ink_on(fill));
    }

    if response.hovered() {
        cx.hover(Hover::Nodes(cx.tree().subtree(id).take(super::stage::MOST_LIT).collect()));
    }
    let on_arrow = has_children && response.interact_pointer_pos().is_some_and(|at| at.x < arrow_x + 8.0);
    if response.clicked() && !on_arrow {
        cx.select_node(Some(id));
    }
    response.clicked() && on_arrow
}

/// The file of a sprite's texture.
fn image<'a>(cx: &PanelContext<'a>, id: NodeId) -> Option<&'a str> {
    let texture = cx.snapshot.textures.get(&cx.tree()[id].sprite?.texture).filter(|texture| texture.path.is_some())?;
    texture.name.rsplit('/').next()
}

fn cell(row: Rect, column: usize) -> Rect {
    let left = row.right() - COLUMN * (COLUMNS.len() - column) as f32;
    row.with_min_x(left).with_max_x(left + COLUMN)
}
