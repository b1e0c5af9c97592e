//! Scenes as tiles with a picture, for the gallery, the list of puzzles and an audit.

use std::path::Path;

use batchlab_session::{Config, Session};
use batchlab_snapshot::Snapshot;
use egui::text::LayoutJob;
use egui::{
    Align2, CentralPanel, Color32, CornerRadius, CursorIcon, Frame, Image, Margin, Role, ScrollArea, Sense, Stroke,
    StrokeKind, TextureHandle, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::host::Host;
use crate::task::Task;
use crate::theme::{ACCENT, CARD, FAINT, RADIUS, RAISED, SMALL, STRONG};
use crate::{theme, widgets};

const CARD_WIDTH: f32 = 270.0;
const PAGE_WIDTH: f32 = 1500.0;
const GAP: f32 = 16.0;

/// One frame of a scene.
#[derive(Default)]
pub struct Preview {
    /// Both are there once the scene has run.
    pub picture: Option<TextureHandle>,
    pub draw_calls: Option<usize>,
    task: Option<Task<Snapshot>>,
    is_done: bool,
}

impl Preview {
    /// Advances the first unfinished preview by one step. Only one scene runs at a time.
    pub fn load_next<'a>(ui: &Ui, host: &mut Host, previews: impl Iterator<Item = (&'a mut Self, &'a Path)>) {
        Self::load_next_with(ui, host, previews, |scene| (Config::new(scene), 1));
    }

    /// `plan` gives the run and the frame that a preview shows.
    pub fn load_next_with<'a, T>(
        ui: &Ui,
        host: &mut Host,
        mut previews: impl Iterator<Item = (&'a mut Self, T)>,
        plan: impl FnOnce(T) -> (Config, u32),
    ) {
        let Some((preview, scene)) = previews.find(|(preview, _)| !preview.is_done) else { return };
        let task = preview.task.get_or_insert_with(|| {
            let (config, frame) = plan(scene);
            Task::start(ui.ctx(), move || {
                let mut session = Session::load(config)?;
                session.run_to(frame)?;
                Ok(session.snapshot())
            })
        });
        let Some(result) = task.take() else { return };
        if let Ok(Snapshot { frame, brightness, .. }) = result {
            preview.picture =
                host.capture(&frame, brightness).ok().map(|image| widgets::thumbnail(ui.ctx(), &image, 480));
            preview.draw_calls = Some(frame.batches.len());
        }
        preview.is_done = true;
        ui.ctx().request_repaint();
    }
}

/// A column that scrolls, in the middle of the window.
pub fn page<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let page = |ui: &mut Ui| {
        let side = ((ui.available_width() - PAGE_WIDTH) / 2.0).max(32.0);
        let column = UiBuilder::new().max_rect(ui.available_rect_before_wrap().shrink2(vec2(side, 0.0)));
        ui.scope_builder(column, |ui| Frame::new().inner_margin(Margin::symmetric(0, 24)).show(ui, contents).inner)
            .inner
    };
    let scroll = |ui: &mut Ui| ScrollArea::vertical().auto_shrink(false).show(ui, page).inner;
    CentralPanel::no_frame().frame(Frame::new().fill(theme::PANEL)).show(ui, scroll).inner
}

/// Lays tiles out in as many columns as fit. `show` gets the width of one.
pub fn grid<T>(ui: &mut Ui, items: &[T], mut show: impl FnMut(&mut Ui, &T, f32)) {
    let columns = ((ui.available_width() + GAP) / (CARD_WIDTH + GAP)).floor().max(1.0);
    let width = ((ui.available_width() + GAP) / columns - GAP).floor();
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    for row in items.chunks(columns as usize) {
        ui.horizontal(|ui| row.iter().for_each(|item| show(ui, item, width)));
    }
}

/// A picture with a badge, a title and a few lines. Returns whether it was clicked.
pub fn tile(
    ui: &mut Ui,
    width: f32,
    picture: Option<&TextureHandle>,
    title: &str,
    text: &str,
    badge: (&str, Color32),
) -> bool {
    let picture_height = (width * 2.0 / 3.0).round();
    let (rect, response) = ui.allocate_exact_size(vec2(width, picture_height + 90.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, title));
    let (painter, lit) = (ui.painter(), response.hovered() || response.has_focus());
    let (top, below) = rect.split_top_bottom_at_y(rect.top() + picture_height);
    painter.rect_filled(rect, RADIUS + 2, if lit { RAISED } else { CARD });
    if let Some(picture) = picture {
        let size = picture.resolution_vec2();
        let place = egui::Rect::from_center_size(top.center(), size * (top.size() / size).min_elem());
        Image::new(picture)
            .corner_radius(CornerRadius { sw: 0, se: 0, ..CornerRadius::same(RADIUS + 2) })
            .paint_at(ui, place);
    }
    if !badge.0.is_empty() {
        let galley = painter.layout_no_wrap(badge.0.into(), theme::bold(SMALL), badge.1);
        let place = Align2::RIGHT_BOTTOM.align_size_within_rect(galley.size(), top.shrink2(vec2(16.0, 12.0)));
        painter.rect_filled(place.expand2(vec2(8.0, 4.0)), 11, Color32::from_black_alpha(215));
        painter.galley(place.min, galley, badge.1);
    }
    let below = below.shrink2(vec2(12.0, 10.0));
    widgets::fit_text(painter, below, Align2::LEFT_TOP, title, theme::bold(15.0), STRONG);
    let mut job = LayoutJob::simple(text.into(), theme::font(SMALL), FAINT, below.width());
    job.wrap.max_rows = 3;
    painter.galley(below.min + vec2(0.0, 24.0), painter.layout_job(job), FAINT);
    if lit {
        painter.rect_stroke(rect, RADIUS + 2, Stroke::new(2.0, ACCENT), StrokeKind::Inside);
    }
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
