//! The level's nodes, as rows to click.

use batchlab_lang::{list, tr};
use batchlab_puzzle::Row;
use egui::{Align2, Color32, Rect, ScrollArea, Sense, Shape, Ui, Vec2, pos2, vec2};

use super::Predicting;
use crate::theme::{CARD, FAINT, RAISED, SMALL, STRONG, TEXT, WARNING};
use crate::{theme, widgets};

const GAP: f32 = 3.0;
const INDENT: f32 = 22.0;
/// The edges of the columns, as shares of a row's width.
const COLUMNS: [f32; 5] = [0.02, 0.42, 0.56, 0.72, 0.99];

impl Predicting {
    pub(super) fn tree(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = GAP;
        ui.label(widgets::strong(tr!("predict-order"), 14.0));
        ui.label(widgets::faint(tr!("predict-order.how", engine = self.question.report.engine)));
        let (head, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
        let titles = [tr!("predict-node"), tr!("predict-local-z"), tr!("predict-global-z"), tr!("predict-texture")];
        for (column, title) in titles.into_iter().enumerate() {
            widgets::fit_text(ui.painter(), cell(head, column), Align2::LEFT_CENTER, title, theme::font(11.5), FAINT);
        }
        let rows = self.question.rows.len();
        let height = (ui.available_height() / rows as f32 - GAP).clamp(34.0, 72.0).floor();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| (0..rows).for_each(|row| self.row(ui, row, height)));
    }

    fn row(&mut self, ui: &mut Ui, index: usize, height: f32) {
        let (place, fill) = (self.place_of(index), if self.hovered[0] == Some(index) { RAISED } else { CARD });
        let Row { name, depth, local_z, global_z, texture, facts, look, .. } = &self.question.rows[index];
        let response = widgets::row(ui, height, fill, place.is_some(), || name.clone());
        let (painter, rect) = (ui.painter(), response.rect);

        let number = pos2(cell(rect, 0).left() + 12.0 + INDENT * *depth as f32, rect.center().y);
        if *depth > 0 {
            let corner = number - vec2(INDENT, 0.0);
            painter.add(Shape::line(vec![pos2(corner.x, rect.top()), corner, number - vec2(12.0, 0.0)], (1.5, FAINT)));
        }
        match place {
            Some(place) => self.paint_number(painter, number, place),
            None => _ = painter.circle_stroke(number, 10.5, (1.5, FAINT.gamma_multiply(0.5))),
        }
        let side = if look.is_some() { (height - 8.0).min(46.0) } else { 0.0 };
        let picture = Rect::from_center_size(number + vec2(18.0 + side / 2.0, 0.0), Vec2::splat(side));
        let words = cell(rect, 0).with_min_x(picture.right() + 6.0);
        widgets::fit_text(painter, words, Align2::LEFT_CENTER, name, theme::bold(14.0), STRONG);

        for (column, z) in [(1, *local_z as f32), (2, *global_z)] {
            let (font, color) = if z == 0.0 { (theme::font(14.0), FAINT) } else { (theme::bold(16.0), WARNING) };
            widgets::fit_text(painter, cell(rect, column), Align2::LEFT_CENTER, &z.to_string(), font, color);
        }
        let facts = list(facts);
        let lines =
            [texture.as_deref().map(|it| (it, self.ink_of(it))), Some((&*facts, TEXT)).filter(|it| !it.0.is_empty())];
        let lines = Vec::from_iter(lines.into_iter().flatten());
        for (line, (text, color)) in lines.iter().enumerate() {
            let room = cell(rect, 3).translate(vec2(0.0, 15.0 * (line as f32 - (lines.len() - 1) as f32 / 2.0)));
            widgets::fit_text(painter, room, Align2::LEFT_CENTER, text, theme::font(SMALL), *color);
        }

        self.paint_look(painter, picture, index);
        self.hovered[1] = response.hovered().then_some(index).or(self.hovered[1]);
        if response.clicked() {
            self.toggle(index);
        }
    }

    /// Rows of one texture name it in one colour.
    fn ink_of(&self, texture: &str) -> Color32 {
        let mut textures = Vec::from_iter(self.question.rows.iter().filter_map(|row| row.texture.as_deref()));
        textures.sort_unstable();
        textures.dedup();
        let hue = textures.partition_point(|&other| other < texture) as f32 / textures.len() as f32;
        egui::ecolor::Hsva::new(hue + 0.1, 0.6, 1.0, 1.0).into()
    }
}

fn cell(row: Rect, column: usize) -> Rect {
    let [left, right] = [column, column + 1].map(|edge| row.left() + row.width() * COLUMNS[edge]);
    row.with_min_x(left).with_max_x(right)
}
