//! The level's picture, whose nodes can be clicked, and the one that the player's order gives.

use batchlab_base::geometry::Vec2;
use batchlab_gl::PaintOptions;
use batchlab_lang::tr;
use egui::{Color32, Image, Pos2, Rect, RichText, Sense, StrokeKind, Ui, UiBuilder, pos2, vec2};

use super::Predicting;
use crate::live::nodes_at;
use crate::theme::{BAD, STRONG};
use crate::{Host, theme, widgets};

impl Predicting {
    pub(super) fn pictures(&mut self, ui: &mut Ui, host: &mut Host) {
        if let Err(error) = host.present(&self.question.frame, PaintOptions::default()) {
            ui.label(RichText::new(error.to_string()).color(BAD));
            return;
        }
        let (size, room) = (self.question.frame.list.size.as_vec2(), ui.max_rect());
        let fitted = |room: egui::Vec2| vec2(size.x, size.y) * (room / vec2(size.x, size.y)).min_elem();
        let large = fitted(room.size() * vec2(1.0, 0.65));
        let picture = Rect::from_min_size(pos2(room.center().x - large.x / 2.0, room.top()), large);
        self.scene(ui, host, picture, size);

        let rest = picture.with_min_y(picture.bottom() + 10.0).with_max_y(room.bottom());
        let small = Rect::from_min_size(rest.min, fitted(rest.size() * vec2(0.6, 1.0)));
        if self.preview.is_none() {
            let frame = self.question.preview(self.steps.iter().map(|step| &self.question.rows[step.row]));
            let image = host.capture(&frame, PaintOptions::default().brightness).ok();
            self.preview = image.map(|image| widgets::thumbnail(ui.ctx(), &image, 480));
        }
        self.preview.iter().for_each(|preview| Image::new(preview).paint_at(ui, small));
        ui.painter().rect_stroke(small, 0, (1.0, theme::RAISED), StrokeKind::Outside);
        ui.scope_builder(UiBuilder::new().max_rect(rest.with_min_x(small.right() + 12.0)), |ui| {
            ui.label(widgets::strong(tr!("predict-preview"), 14.0));
            ui.label(widgets::faint(tr!("predict-preview.how")));
        });
    }

    fn scene(&mut self, ui: &Ui, host: &Host, picture: Rect, size: Vec2) {
        let (painter, rows) = (ui.painter_at(picture.expand(2.0)), &self.question.rows);
        painter.image(host.texture(), picture, Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0)), Color32::WHITE);
        let area_of = |row: usize| {
            let corner = |at: Vec2| picture.lerp_inside(vec2(at.x / size.x, 1.0 - at.y / size.y));
            Rect::from_two_pos(corner(rows[row].area.origin), corner(rows[row].area.max()))
        };
        if let Some(row) = self.hovered[0] {
            painter.rect_stroke(area_of(row), 2, (2.0, STRONG), StrokeKind::Outside);
        }
        for (place, step) in self.steps.iter().enumerate() {
            let corner = area_of(step.row).left_top() + vec2(8.0, 8.0);
            self.paint_number(&painter, picture.shrink(14.0).clamp(corner), place);
        }
        let response = ui.interact(picture, ui.make_persistent_id("picture"), Sense::CLICK);
        let row_at = |at: Pos2| {
            let share = (at - picture.min) / picture.size();
            let top = *nodes_at(&self.question.frame, Vec2::new(share.x, 1.0 - share.y) * size).first()?;
            rows.iter().position(|row| row.node.owner() == top)
        };
        if let Some(row) = response.hover_pos().and_then(row_at) {
            self.hovered[1] = Some(row);
            if response.clicked() {
                self.toggle(row);
            }
        }
    }
}
