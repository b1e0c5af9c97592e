//! The campaign as a road that winds through its chapters, with a stop for each level and the ending at its end.

use std::sync::Arc;

use batchlab_assets::SharedImages;
use batchlab_base::error::Result;
use batchlab_gl::batch_color;
use batchlab_lang::tr;
use batchlab_puzzle::{Chapter, Fix, Goal, Kind, Level, MOST_STARS, Progress, Store};
use batchlab_session::Config;
use egui::epaint::CubicBezierShape;
use egui::{
    Align, Align2, Color32, CursorIcon, Image, Layout, Pos2, Rect, Response, RichText, Role, Sense, Stroke, Ui,
    WidgetInfo, pos2, vec2,
};

use super::guide::{self, main_button, read_progress};
use super::{ending, rewards};
use crate::start::Choice;
use crate::theme::{ACCENT, CARD, FAINT, GOOD, RAISED, STRONG, TEXT, WARNING, WELL};
use crate::tiles::Preview;
use crate::{Host, theme, widgets};

const CHAPTERS_IN_A_ROW: usize = 2;
const GAP: f32 = 8.0;
/// Room for the road to turn in.
const MARGIN: f32 = 12.0;

pub struct Map {
    store: Result<Store>,
    levels: Vec<Level>,
    previews: Vec<Preview>,
    /// The levels use the same few sheets, which are decoded once for all the pictures.
    images: Arc<SharedImages>,
    progress: Progress,
    notice: Option<String>,
    /// The level that is described beside the map.
    shown: usize,
    /// While the ending is open, the time at which it began.
    ending: Option<f64>,
}

impl Map {
    pub fn new(store: Result<Store>) -> Self {
        let (levels, (progress, notice)) = (Level::built_in(), read_progress(&store));
        let previews = levels.iter().map(|_| Preview::default()).collect();
        let (shown, images) = (progress.next(&levels, None).unwrap_or(0), Arc::default());
        Self { shown, store, levels, previews, images, progress, notice, ending: None }
    }

    /// On the way back from a level. The pictures are kept.
    pub fn refresh(&mut self, store: Result<Store>, ending: Option<f64>) {
        *self = Self { previews: std::mem::take(&mut self.previews), ending, ..Self::new(store) };
    }

    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Choice> {
        let plan = |level: &Level| (Config { shared_images: Some(self.images.clone()), ..level.config() }, 1);
        Preview::load_next_with(ui, host, self.previews.iter_mut().zip(&self.levels), plan);
        if let Some(notice) = &self.notice {
            ui.label(widgets::faint(widgets::sentence(notice)).color(WARNING));
        }
        if let Some(since) = self.ending {
            let is_closed = ending::show(ui, &self.levels, &self.progress, (ui.time() - since) as f32);
            self.ending.take_if(|_| is_closed);
            return None;
        }
        let side = (ui.available_width() * 0.23).clamp(220.0, 340.0);
        let height = (ui.ctx().content_rect().bottom() - 170.0).clamp(500.0, 800.0);
        let columns = |ui: &mut Ui| {
            let chosen = self.road(ui, vec2((ui.available_width() - side - GAP).max(640.0), height));
            let column = Layout::top_down(Align::Min);
            ui.allocate_ui_with_layout(vec2(side, height), column, |ui| self.details(ui)).inner.or(chosen)
        };
        let chosen = ui.horizontal_top(columns).inner?;
        Some(Choice { level: self.levels[chosen].clone().into(), store: self.store.clone() })
    }

    fn road(&mut self, ui: &mut Ui, size: egui::Vec2) -> Option<usize> {
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        let (stops, next) = (self.paint_chapters(ui, area), self.progress.next(&self.levels, None));
        for (pair, level) in stops.windows(2).zip(&self.levels) {
            let [from, to] = [pair[0], pair[1]].map(circle_of).map(|(center, _)| center);
            let outwards = vec2((from.x - area.center().x).signum() * pair[0].width() * 0.78, 0.0);
            let middle = from.x.midpoint(to.x);
            let [first, second] = match pair[0].top() == pair[1].top() {
                true => [pos2(middle, from.y + 22.0), pos2(middle, to.y - 22.0)],
                false => [from + outwards, pos2(from.x + outwards.x, to.y)],
            };
            let stroke =
                Stroke::new(5.0, if self.progress.is_solved(level) { GOOD } else { FAINT.gamma_multiply(0.4) });
            let points = [from, first, second, to];
            ui.painter().add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
        }
        let mut chosen = None;
        for (place, &rect) in stops.iter().enumerate().take(self.levels.len()) {
            let response = self.level_stop(ui, rect, place, next == Some(place));
            self.shown = if response.hovered() || response.has_focus() { place } else { self.shown };
            chosen = response.clicked().then_some(place).or(chosen);
        }
        if ending_stop(ui, stops[self.levels.len()], next.is_none()) {
            self.ending = Some(ui.time());
            ui.ctx().request_repaint();
        }
        chosen
    }

    /// Returns the rectangle of each stop, in the road's order. Every other row runs from right to left.
    fn paint_chapters(&self, ui: &Ui, area: Rect) -> Vec<Rect> {
        let (mut chapters, mut stops) = (Chapter::all(), Vec::new());
        chapters.last_mut().into_iter().for_each(|last| last.levels.end += 1);
        let height = (area.height() + GAP) / chapters.len().div_ceil(CHAPTERS_IN_A_ROW) as f32;
        for (row, chapters) in chapters.chunks(CHAPTERS_IN_A_ROW).enumerate() {
            let count: usize = chapters.iter().map(|chapter| chapter.levels.len()).sum();
            let size = vec2((area.width() - 2.0 * MARGIN) / count as f32, height - GAP);
            let room = |place: usize| {
                let column = if row % 2 == 0 { place } else { count - 1 - place };
                Rect::from_min_size(area.min + vec2(MARGIN + column as f32 * size.x, row as f32 * height), size)
            };
            let first = stops.len();
            stops.extend((0..count).map(room));
            for (chapter, index) in chapters.iter().zip(row * CHAPTERS_IN_A_ROW..) {
                let ends = room(chapter.levels.start - first).union(room(chapter.levels.end - 1 - first));
                let (ground, color) = (ends.shrink2(vec2(GAP / 2.0, 0.0)), theme::color(batch_color(index)));
                ui.painter().rect_filled(ground, 12, CARD.lerp_to_gamma(color, 0.1));
                let (title, ink) = (format!("{}  {}", index + 1, chapter.title), color.lerp_to_gamma(STRONG, 0.45));
                let head = ground.shrink2(vec2(12.0, 6.0));
                widgets::fit_text(ui.painter(), head, Align2::CENTER_TOP, &title, theme::bold(13.0), ink);
            }
        }
        stops
    }

    fn level_stop(&self, ui: &mut Ui, rect: Rect, place: usize, is_next: bool) -> Response {
        let (level, (center, radius)) = (&self.levels[place], circle_of(rect));
        let response = stop(ui, rect, level.title(), &format!("{}. {}", place + 1, level.title()));
        let stars = self.progress.stars(level);
        if let Some(picture) = &self.previews[place].picture {
            let size = picture.resolution_vec2();
            let square = Rect::from_center_size(pos2(0.5, 0.5), egui::Vec2::splat(size.min_elem()) / size);
            let tint =
                if stars > 0 || is_next || response.hovered() { Color32::WHITE } else { Color32::from_gray(140) };
            let disc = Rect::from_center_size(center, egui::Vec2::splat(2.0 * radius));
            Image::new(picture).uv(square).tint(tint).corner_radius(radius).paint_at(ui, disc);
        }
        let ring = match () {
            () if place == self.shown => STRONG,
            () if stars > 0 => GOOD,
            () if is_next => ACCENT,
            () => RAISED,
        };
        let (painter, badge) = (ui.painter(), center - egui::Vec2::splat(radius * 0.8));
        painter.circle_stroke(center, radius, (3.0, ring));
        painter.circle_filled(badge, 10.5, if is_next { ACCENT } else { WELL });
        painter.text(badge, Align2::CENTER_CENTER, place + 1, theme::bold(11.5), if is_next { WELL } else { TEXT });
        if stars > 0 {
            let middle = center + vec2(0.0, radius);
            painter.rect_filled(Rect::from_center_size(middle, vec2(48.0, 16.0)), 8, WELL);
            rewards::paint_stars(painter, middle, stars, 6.0, f32::INFINITY);
        }
        response
    }

    /// Gives the level that is described, if the player chooses it.
    fn details(&self, ui: &mut Ui) -> Option<usize> {
        let stars = self.levels.iter().map(|level| self.progress.stars(level));
        let (solved, all) = (stars.clone().filter(|&stars| stars > 0).count(), self.levels.len());
        ui.horizontal(|ui| {
            ui.label(widgets::strong(tr!("map-solved", solved, all), 15.0));
            let stars = format!("★ {} / {}", stars.sum::<usize>(), all * MOST_STARS);
            widgets::right(ui, |ui| ui.label(widgets::strong(stars, 15.0).color(WARNING)));
        });
        let (level, is_solved) = (&self.levels[self.shown], self.progress.is_solved(&self.levels[self.shown]));
        let about = |ui: &mut Ui| {
            let (place, _) = ui.allocate_exact_size(vec2(1.0, 2.0 / 3.0) * ui.available_width(), Sense::hover());
            self.previews[self.shown].picture.iter().for_each(|it| Image::new(it).corner_radius(6).paint_at(ui, place));
            ui.label(widgets::strong(level.title(), 18.0));
            let task = match &level.kind {
                Kind::Predict => tr!("predict-title").into(),
                Kind::Fix(Fix { goal: Goal::Par(par), .. }) => tr!("map-fix", par),
                Kind::Fix(Fix { goal: Goal::Show { .. }, .. }) => tr!("map-find").into(),
            };
            ui.label(RichText::new(task).color(WARNING));
            if is_solved {
                guide::rule(ui, level)
            } else {
                _ = ui.label(level.brief())
            }
            ui.add(main_button(if is_solved { tr!("map-review") } else { tr!("map-play") })).clicked()
        };
        widgets::card(ui, about).then_some(self.shown)
    }
}

fn circle_of(stop: Rect) -> (Pos2, f32) {
    (stop.center() - vec2(0.0, 2.0), (stop.height() * 0.23).min(stop.width() * 0.32))
}

/// An empty disc with a caption.
fn stop(ui: &Ui, rect: Rect, caption: &str, name: &str) -> Response {
    let response = ui.interact(rect.with_min_y(rect.top() + 22.0), ui.make_persistent_id(name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let ((center, radius), ink) = (circle_of(rect), if response.hovered() { STRONG } else { TEXT });
    ui.painter().circle_filled(center, radius, WELL);
    widgets::fit_text(
        ui.painter(),
        rect.shrink2(vec2(2.0, 7.0)),
        Align2::CENTER_BOTTOM,
        caption,
        theme::font(11.5),
        ink,
    );
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Returns whether it was opened.
fn ending_stop(ui: &Ui, rect: Rect, is_reached: bool) -> bool {
    let (response, (center, radius)) = (stop(ui, rect, tr!("map-ending"), tr!("map-ending")), circle_of(rect));
    let color = if is_reached { WARNING } else { RAISED };
    ui.painter().circle_stroke(center, radius, (3.0, color));
    rewards::paint_star(ui.painter(), center, radius * 0.65, color);
    if !is_reached {
        response.clone().on_hover_text(tr!("map-ending.closed"));
    }
    is_reached && response.clicked()
}
