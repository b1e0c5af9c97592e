//! The chosen nodes in a line, cut into draw calls.

use batchlab_lang::tr;
use batchlab_puzzle::Progress;
use batchlab_report::draw_calls;
use egui::{Align2, Button, Rect, RichText, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::Predicting;
use crate::puzzle::guide::{Guide, main_button};
use crate::theme::{BAD, FAINT, GOOD, RADIUS, SMALL};
use crate::{theme, widgets};

const CHIP_HEIGHT: f32 = 84.0;
/// The button between two chips, and the gaps around it.
const LINK_WIDTH: f32 = 34.0;

impl Predicting {
    /// Returns whether the player has asked for the answer.
    pub(super) fn answer(&mut self, ui: &mut Ui, guide: &mut Guide) -> bool {
        ui.label(widgets::strong(tr!("predict-cuts"), 14.0));
        let line = ScrollArea::vertical().max_height(ui.available_height() - 38.0).auto_shrink(false);
        line.show(ui, |ui| ui.horizontal_wrapped(|ui| self.chain(ui)));
        let guess = self.guess();
        let buttons = |ui: &mut Ui| {
            if ui.add_enabled(!self.steps.is_empty(), main_button(tr!("predict-check"))).clicked() {
                self.fault = self.question.fault(&guess).map(|fault| (fault, self.question.right_steps(&guess)));
                self.is_right = self.fault.is_none();
                if self.is_right {
                    guide.celebrate(ui, [guess.0.len(); 2]);
                }
            }
            let button = |label| Button::new(label).min_size(vec2(0.0, 30.0));
            if ui.add(button(tr!("predict-clear"))).clicked() {
                self.steps.clear();
            }
            let gives_up = ui.add(button(tr!("predict-give-up"))).on_hover_text(tr!("predict-give-up.cost")).clicked();
            match &self.fault {
                Some((fault, _)) => ui.label(RichText::new(tr!("predict-not-yet", fault)).color(BAD)),
                None => ui.label(widgets::faint(tr!("predict-count", draws = draw_calls(guess.0.len())))),
            };
            gives_up
        };
        let gives_up = ui.horizontal(buttons).inner;
        if gives_up {
            guide.record(Progress::reveal_answer);
        }
        gives_up
    }

    fn chain(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = vec2(3.0, 8.0);
        ui.set_row_height(CHIP_HEIGHT);
        let rows = self.question.rows.len();
        let width = (ui.max_rect().width() / rows as f32 - LINK_WIDTH).clamp(60.0, 130.0);
        let mut taken_back = None;
        for place in 0..self.steps.len() {
            let step = &mut self.steps[place];
            let name = &self.question.rows[step.row].name;
            if place > 0 {
                let (symbol, action) = match step.begins_draw {
                    true => ("✂", tr!("predict-join", name)),
                    false => ("+", tr!("predict-cut-before", name)),
                };
                step.begins_draw ^= widgets::symbol_button(ui, symbol, &action).clicked();
            }
            taken_back = self.chip(ui, place, width).then_some(place).or(taken_back);
        }
        taken_back.into_iter().for_each(|place| _ = self.steps.remove(place));
        let room = ui.available_size_before_wrap().x - 12.0;
        if self.steps.len() < rows && room > 120.0 {
            ui.add_space(6.0);
            let (rect, _) = ui.allocate_exact_size(vec2(room, CHIP_HEIGHT), Sense::hover());
            let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
            ui.painter().extend(Shape::dashed_line(&corners, Stroke::new(1.0, FAINT.gamma_multiply(0.6)), 6.0, 5.0));
            let text = if self.steps.is_empty() { tr!("predict-empty") } else { tr!("predict-more") };
            widgets::fit_text(ui.painter(), rect.shrink(8.0), Align2::CENTER_CENTER, text, theme::font(SMALL), FAINT);
        }
    }

    /// Returns whether it was clicked.
    fn chip(&mut self, ui: &mut Ui, place: usize, width: f32) -> bool {
        let (row, fill) = (self.steps[place].row, self.color_of(place));
        let (rect, response) = ui.allocate_exact_size(vec2(width, CHIP_HEIGHT), Sense::click());
        let (painter, inner, ink) = (ui.painter(), rect.shrink(4.0), theme::ink_on(fill));
        painter.rect_filled(rect, RADIUS, fill);
        self.paint_look(painter, Rect::from_center_size(inner.center_top() + vec2(0.0, 21.0), vec2(40.0, 40.0)), row);
        let node = &self.question.rows[row];
        let (above, texture) = (inner.with_max_y(inner.bottom() - 15.0), node.texture.as_deref().unwrap_or_default());
        widgets::fit_text(painter, above, Align2::CENTER_BOTTOM, &node.name, theme::bold(13.0), ink);
        widgets::fit_text(painter, inner, Align2::CENTER_BOTTOM, texture, theme::font(11.0), ink);
        if let Some(&(_, wrong)) = self.fault.as_ref().filter(|&&(_, wrong)| place <= wrong) {
            let ((mark, color), at) =
                (if place < wrong { ("✓", GOOD) } else { ("×", BAD) }, inner.min + vec2(7.0, 7.0));
            painter.circle_filled(at, 9.0, theme::WELL);
            painter.text(at, Align2::CENTER_CENTER, mark, theme::bold(13.0), color);
            painter.rect_stroke(rect, RADIUS, (if place < wrong { 0.0 } else { 4.0 }, BAD), StrokeKind::Inside);
        }
        let about = tr!("predict-take-back", name = node.name, draw = self.draw_of(place) + 1);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &about));
        self.hovered[1] = response.hovered().then_some(row).or(self.hovered[1]);
        response.on_hover_text(about).clicked()
    }
}
