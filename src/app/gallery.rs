//! The first screen: the built-in scenes, and the puzzles.

use std::path::{Path, PathBuf};

use egui::text::LayoutJob;
use egui::{
    Align2, CentralPanel, Color32, CornerRadius, CursorIcon, Frame, Image, Margin, Rect, RichText, Role, ScrollArea,
};
use egui::{Sense, Stroke, StrokeKind, TextureHandle, Ui, UiBuilder, WidgetInfo, vec2};

use super::theme::{self, ACCENT, CARD, FAINT, PANEL, RADIUS, RAISED, SMALL, STRONG, WARNING};
use super::{Host, Start, puzzle, widgets};
use crate::assets::{Files, built_in_scripts};
use crate::error::Result;
use crate::report::count;
use crate::session::{Config, Session};

const CARD_WIDTH: f32 = 270.0;
const GAP: f32 = 16.0;
const PAGE_WIDTH: f32 = 1500.0;

/// The comment that a scene starts with.
#[derive(Default)]
pub struct Blurb {
    pub title: String,
    pub text: String,
    /// What to change in the file, from a line that starts with "Try:".
    pub suggestion: Option<String>,
}

impl Blurb {
    pub fn of(scene: &Path) -> Self {
        let bytes = Files::default().peek(scene).unwrap_or_default();
        let code = encoding_rs::UTF_8.decode(&bytes).0;
        let mut lines = code.lines().map_while(|line| line.strip_prefix("-- ")).take(8);
        let title = lines.next().unwrap_or_default().to_owned();
        let (suggestions, text): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("Try:"));
        Self { title, text: text.join(" "), suggestion: suggestions.first().map(ToString::to_string) }
    }
}

struct Exhibit {
    scene: PathBuf,
    blurb: Blurb,
    /// Its first frame and that frame's draw calls, once it has been run.
    preview: Option<Result<(TextureHandle, usize)>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Shelf {
    Scenes,
    Puzzles,
}

pub struct Gallery {
    exhibits: Vec<Exhibit>,
    puzzles: puzzle::List,
    shelf: Shelf,
}

impl Gallery {
    pub fn new() -> Self {
        let exhibit = |scene: PathBuf| Exhibit { blurb: Blurb::of(&scene), scene, preview: None };
        let exhibits = built_in_scripts("gallery").into_iter().map(exhibit).collect();
        Self { exhibits, puzzles: puzzle::List::default(), shelf: Shelf::Scenes }
    }

    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Start> {
        // One to a frame, so that the window opens at once.
        if let Some(exhibit) = self.exhibits.iter_mut().find(|exhibit| exhibit.preview.is_none()) {
            exhibit.preview = Some(preview(ui, host, &exhibit.scene));
            ui.ctx().request_repaint();
        }
        let page = |ui: &mut Ui| {
            let side = ((ui.available_width() - PAGE_WIDTH) / 2.0).max(32.0);
            let column = UiBuilder::new().max_rect(ui.available_rect_before_wrap().shrink2(vec2(side, 0.0)));
            ui.scope_builder(column, |ui| {
                Frame::new().inner_margin(Margin::symmetric(0, 24)).show(ui, |ui| self.page(ui, host)).inner
            })
            .inner
        };
        let scroll = |ui: &mut Ui| ScrollArea::vertical().auto_shrink(false).show(ui, page).inner;
        CentralPanel::no_frame().frame(Frame::new().fill(PANEL)).show(ui, scroll).inner
    }

    fn page(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Start> {
        ui.horizontal(|ui| {
            logo(ui);
            ui.label(widgets::strong("batchlab", 28.0));
            widgets::right(ui, |ui| {
                ui.label(widgets::faint("Drop a .lua file or a game's folder here to open your own"))
            });
        });
        let pitch = "See why each draw call of a cocos2d-x scene happens, and at which line. Then try the fix.";
        ui.label(RichText::new(pitch).size(16.0));
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            widgets::tabs(ui, &mut self.shelf, &[(Shelf::Scenes, "Scenes"), (Shelf::Puzzles, "Puzzles")])
        });
        ui.add_space(8.0);
        if self.shelf == Shelf::Puzzles {
            return self.puzzles.show(ui, host).map(Start::Puzzle);
        }
        let mut chosen = None;
        grid(ui, &self.exhibits, |ui, exhibit, width| {
            let preview = exhibit.preview.as_ref().and_then(|preview| preview.as_ref().ok());
            let badge = preview.map(|&(_, draws)| count(draws, "draw call")).unwrap_or_default();
            let Blurb { title, text, .. } = &exhibit.blurb;
            if tile(ui, width, preview.map(|(picture, _)| picture), title, text, (&badge, WARNING)) {
                chosen = Some(Start::scene(Config::new(&exhibit.scene)));
            }
        });
        chosen
    }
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

/// A picture with a badge, a title and a few lines. Gives whether it was clicked.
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
        Image::new(picture)
            .corner_radius(CornerRadius { sw: 0, se: 0, ..CornerRadius::same(RADIUS + 2) })
            .paint_at(ui, top);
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

/// A scene's first frame as a small picture, and its draw calls.
pub fn preview(ui: &Ui, host: &mut Host, scene: &Path) -> Result<(TextureHandle, usize)> {
    let mut session = Session::load(Config::new(scene))?;
    let draws = session.step()?.batches.len();
    Ok((widgets::thumbnail(ui.ctx(), &host.capture(session.frame(), session.world.brightness)?, 480), draws))
}

/// Three draw calls of a batch strip.
fn logo(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(44.0, 32.0), Sense::hover());
    for (index, (left, width)) in [(0.0, 17.0), (20.0, 7.0), (30.0, 10.0)].into_iter().enumerate() {
        let cell = Rect::from_min_size(rect.min + vec2(left, 5.0), vec2(width, 23.0));
        ui.painter().rect_filled(cell, 3, theme::color(crate::gl::batch_color(index)));
    }
}
