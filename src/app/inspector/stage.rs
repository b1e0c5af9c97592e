//! The scene itself: pan and zoom, picking, and lighting up what the pointer is over elsewhere.

use batchlab_base::geometry;
use batchlab_base::geometry::Vec2;
use batchlab_batch::{Command, DrawKind, Geometry, Owner, Quad};
use batchlab_gl::{PaintOptions, View, overdraw_color};
use batchlab_lang::{list, tr};
use batchlab_snapshot::NodeId;
use egui::epaint::Vertex;
use egui::{
    Align2, Button, Color32, Frame, Mesh, Painter, Panel, Pos2, Rect, Response, Role, Sense, Shape, Stroke, Ui,
    WidgetInfo, pos2, vec2,
};
use rustc_hash::FxHashSet;

use super::projection::Projection;
use super::{Hover, PanelContext, console, input};
use crate::live::nodes_at;
use crate::theme::{ACCENT, DIFFERENT, FAINT, STRONG, WELL};
use crate::{Host, theme, widgets};

/// How many nodes can be lit up at once.
pub const MOST_LIT: usize = 1000;
const ZOOMS: std::ops::RangeInclusive<f32> = 0.05..=32.0;

#[derive(Default)]
pub struct Stage {
    /// From the middle of the stage to the middle of the frame, in points.
    pan: egui::Vec2,
    controller: input::Controller,
}

pub fn paint_options(cx: &PanelContext) -> PaintOptions {
    PaintOptions { view: cx.state.view, draw_limit: cx.state.draw_limit, brightness: cx.picture.brightness }
}

/// The frame that was last presented.
pub fn paint_picture(painter: &Painter, host: &Host, place: Rect) {
    painter.image(host.texture(), place, Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0)), Color32::WHITE);
    painter.rect_stroke(place, 0, (1.0, theme::LINE), egui::StrokeKind::Outside);
}

impl Stage {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let bar = Panel::top("stage bar")
            .frame(Frame::new().inner_margin(egui::Margin::symmetric(10, 6)))
            .show_separator_line(false);
        bar.resizable(false).show(ui, |ui| ui.horizontal(|ui| controls(ui, cx)));
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("stage")));
        let size = cx.snapshot.screen.size.as_vec2();
        let projection = Projection { picture: self.place(ui, cx, &response, vec2(size.x, size.y)), size };
        cx.state.picture = Some(projection.picture);
        // A frame that failed to draw is empty, and the last good one stays in the texture.
        if cx.picture.frame.list.size != geometry::UVec2::ZERO {
            cx.state.fault = cx.host.present(&cx.picture.frame, paint_options(cx)).err().map(Into::into);
        }

        let painter = ui.painter_at(rect);
        paint_picture(&painter, cx.host, projection.picture);
        if let Some(mask) = changed_pixels(cx).filter(|_| !cx.state.hides_pixels) {
            painter.image(mask, projection.picture, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
        spotlight(&painter, cx, projection);
        mark_selection(&painter, cx, projection);
        if cx.state.view == View::Overdraw {
            overdraw_key(&painter, rect);
        }
        if cx.state.interacts {
            self.controller.forward(ui, cx, &response, projection);
        } else {
            pick(&painter, cx, &response, projection);
        }
        console::status(ui, rect, cx.live, cx.state, cx.requests);
    }

    /// Follows the user's panning and zooming, and gives the frame's rectangle.
    fn place(&mut self, ui: &Ui, cx: &mut PanelContext, response: &Response, size: egui::Vec2) -> Rect {
        let (stage, pixel) = (response.rect, 1.0 / ui.pixels_per_point());
        let fit = ((stage.size() - vec2(20.0, 12.0)) / (size * pixel)).min_elem().max(*ZOOMS.start());
        let mut zoom = cx.state.zoom.unwrap_or(fit);
        if cx.state.zoom.is_none() {
            self.pan = egui::Vec2::ZERO;
        }
        // While the scene has the mouse, the wheel and most buttons are its own.
        let (pinch, wheel) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta().y));
        let factor = if cx.state.interacts { pinch } else { pinch * (wheel / 300.0).exp() };
        if let Some(at) = response.hover_pos().filter(|_| factor != 1.0) {
            let (new, anchor) = ((zoom * factor).clamp(*ZOOMS.start(), *ZOOMS.end()), at - stage.center());
            self.pan = anchor + (self.pan - anchor) * (new / zoom);
            (zoom, cx.state.zoom) = (new, Some(new));
        }
        if response.dragged_by(egui::PointerButton::Middle) || (response.dragged() && !cx.state.interacts) {
            (self.pan, cx.state.zoom) = (self.pan + response.drag_delta(), Some(zoom));
        }
        let size = size * pixel * zoom;
        self.pan = self.pan.clamp(-size / 2.0, size / 2.0);
        let corner = ((stage.center() + self.pan - size / 2.0) / pixel).round() * pixel;
        Rect::from_min_size(corner, size)
    }
}

fn controls(ui: &mut Ui, cx: &mut PanelContext) {
    ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::CARD;
    if ui.available_width() < 480.0 {
        ui.spacing_mut().button_padding.x = 3.0;
    }
    widgets::segmented(ui, &mut cx.state.interacts, &[(false, tr!("mode-pick")), (true, tr!("mode-interact"))]);
    let name = |view| match view {
        View::Normal => tr!("view-normal"),
        View::Batches => tr!("view-batches"),
        View::Overdraw => tr!("view-overdraw"),
        View::Stencil => tr!("view-stencil"),
    };
    widgets::segmented(ui, &mut cx.state.view, &View::ALL.map(|view| (view, name(view))));
    widgets::right(ui, |ui| {
        let zoom = cx.state.zoom.map_or(tr!("zoom-fit").into(), |zoom| format!("{:.0}%", zoom * 100.0));
        if ui.button(zoom).on_hover_text(tr!("zoom-hint")).clicked() {
            cx.state.zoom = cx.state.zoom.xor(Some(1.0));
        }
        if changed_pixels(cx).is_some() && ui.available_width() > 30.0 {
            let color = if cx.state.hides_pixels { FAINT } else { DIFFERENT };
            let text =
                egui::RichText::new(if ui.available_width() > 130.0 { tr!("changed-pixels") } else { "■" }).size(13.0);
            cx.state.hides_pixels ^=
                ui.add(Button::new(text.color(color))).on_hover_text(tr!("changed-pixels-hint")).clicked();
        }
    });
}

fn changed_pixels(cx: &PanelContext) -> Option<egui::TextureId> {
    let is_current = cx.live.trial.as_ref().is_some_and(|trial| trial.frame == cx.live.frame_number());
    cx.state.overlay.as_ref().or(cx.state.edited_pixels.as_ref().filter(|_| is_current)).map(egui::TextureHandle::id)
}

/// Names the node under the pointer. A click selects it, and each further click the one below.
fn pick(painter: &Painter, cx: &mut PanelContext, response: &Response, projection: Projection) {
    let Some(at) = response.hover_pos().filter(|_| !response.dragged()) else { return };
    let owners =
        nodes_at(&cx.picture.frame, projection.to_frame(at)).into_iter().filter(|_| projection.picture.contains(at));
    let under: Vec<NodeId> = owners.filter_map(|owner| cx.tree().find(owner)).collect();
    if response.clicked() {
        let next =
            under.iter().position(|&id| Some(id) == cx.live.selected).map_or(0, |place| (place + 1) % under.len());
        cx.select_node(under.get(next).copied());
    }
    if let Some(&top) = under.first() {
        outline(painter, projection, &shapes_of_nodes(cx, &[top]), Stroke::new(1.0, STRONG));
        let draw = cx.summary.position(top.owner()).map(|position| tr!("in-draw-call", number = position.draw + 1));
        response.clone().on_hover_text_at_pointer(list([cx.label(top)].into_iter().chain(draw)));
    }
}

/// Dims all but what is hovered in some panel.
fn spotlight(painter: &Painter, cx: &PanelContext, projection: Projection) {
    let frame = &cx.picture.frame;
    let lit = match &cx.state.hover {
        Some(Hover::Nodes(nodes)) => shapes_of_nodes(cx, nodes),
        Some(Hover::Draws(draws)) => {
            shapes(cx, draws.iter().filter_map(|&draw| frame.batches.get(draw)).flat_map(|batch| frame.members(batch)))
        }
        None => return,
    };
    painter.rect_filled(projection.picture, 0, WELL.gamma_multiply(0.7));
    let mut mesh = Mesh::with_texture(cx.host.texture());
    for corners in &lit {
        let first = mesh.vertices.len() as u32;
        let vertex = |at: Vec2| Vertex {
            pos: projection.to_window(at),
            uv: (at / projection.size).to_array().into(),
            color: Color32::WHITE,
        };
        mesh.vertices.extend(corners.map(vertex));
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    painter.with_clip_rect(projection.picture).add(mesh);
    outline(painter, projection, &lit, Stroke::new(1.0, STRONG));
}

fn mark_selection(painter: &Painter, cx: &PanelContext, projection: Projection) {
    let Some(id) = cx.live.selected else { return };
    let mut shapes = shapes_of_nodes(cx, &[id]);
    if shapes.is_empty() {
        shapes.push(cx.snapshot.corners(id));
    }
    outline(painter, projection, &shapes, Stroke::new(4.0, WELL));
    outline(painter, projection, &shapes, Stroke::new(2.0, ACCENT));
}

fn outline(painter: &Painter, projection: Projection, shapes: &[[Vec2; 4]], stroke: Stroke) {
    painter.extend(
        shapes.iter().map(|corners| Shape::closed_line(corners.map(|at| projection.to_window(at)).into(), stroke)),
    );
}

/// For a clip, this gives the shapes of its content, since its own command covers the whole screen.
fn shapes_of_nodes(cx: &PanelContext, nodes: &[NodeId]) -> Vec<[Vec2; 4]> {
    let tree = cx.tree();
    let with_contents = |&id: &NodeId| tree.subtree(id).take(if tree.held(id).is_empty() { 1 } else { MOST_LIT });
    let owners: FxHashSet<Owner> = nodes
        .iter()
        .filter(|&&id| tree.get(id).is_some())
        .flat_map(with_contents)
        .take(MOST_LIT)
        .map(NodeId::owner)
        .collect();
    let (first, last) = (owners.iter().min().copied(), owners.iter().max().copied());
    let is_wanted = |command: &&Command| {
        (first..=last).contains(&Some(command.owner))
            && owners.contains(&command.owner)
            && command.draw().is_some_and(|draw| draw.kind != DrawKind::StencilClear)
    };
    shapes(cx, cx.picture.frame.list.commands.iter().filter(is_wanted))
}

/// The corners of each command that draws: of its one quad, or else of its bounds.
fn shapes<'a>(cx: &PanelContext, commands: impl Iterator<Item = &'a Command>) -> Vec<[Vec2; 4]> {
    let list = &cx.picture.frame.list;
    let corners = |geometry| match geometry {
        Geometry::Quads(span) if span.len == 1 => {
            let Quad { origin, across, up, .. } = list.quads[span.start as usize];
            [origin, origin + across, origin + across + up, origin + up]
        }
        _ => list.bounds_of(geometry).corners(),
    };
    commands.filter_map(Command::draw).take(MOST_LIT).map(|draw| corners(draw.geometry)).collect()
}

fn overdraw_key(painter: &Painter, stage: Rect) {
    let layers = [1, 2, 3, 4, 5, 8, 12, 26];
    let key =
        Align2::LEFT_BOTTOM.align_size_within_rect(vec2(92.0 + 24.0 * layers.len() as f32, 18.0), stage.shrink(16.0));
    painter.rect_filled(key.expand(5.0), 5, theme::PANEL);
    painter.text(key.left_center(), Align2::LEFT_CENTER, tr!("times-shaded"), theme::font(12.0), theme::TEXT);
    for (place, layers) in layers.into_iter().enumerate() {
        let (cell, fill) = (
            Rect::from_min_size(key.min + vec2(92.0 + 24.0 * place as f32, 0.0), vec2(24.0, 18.0)),
            theme::color(overdraw_color(layers)),
        );
        painter.rect_filled(cell, 0, fill);
        painter.text(cell.center(), Align2::CENTER_CENTER, layers, theme::font(11.0), theme::ink_on(fill));
    }
}
