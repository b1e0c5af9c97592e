//! The card that celebrates a win. It lies along the bottom, and leaves the scene in view.

use batchlab_gl::batch_color;
use batchlab_lang::tr;
use batchlab_puzzle::{Fix, Goal, Kind};
use batchlab_report::draw_calls;
use batchlab_report::terminal::plain;
use egui::emath::easing;
use egui::{Align, Align2, Area, Button, Id, Key, Layout, Order, Rect, ScrollArea, Sense, Ui, vec2};

use super::guide::{self, Guide, Win};
use super::rewards;
use crate::theme::GOOD;
use crate::{theme, widgets};

const SCORE_WIDTH: f32 = 300.0;
const HEIGHT: f32 = 160.0;

pub fn show(ui: &Ui, guide: &mut Guide) {
    let Some(Win { time, draw_calls }) = guide.win else { return };
    let (age, width) = ((ui.time() - time) as f32, (ui.ctx().content_rect().width() - 60.0).min(900.0));
    let drop = 200.0 * (1.0 - easing::cubic_out((age / 0.35).min(1.0)));
    let area = Area::new(Id::unique("win")).order(Order::Foreground).constrain(false);
    area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, drop - 10.0)).show(ui.ctx(), |ui| {
        theme::card().stroke((2.0, GOOD)).corner_radius(14).inner_margin(16).show(ui, |ui| {
            ui.set_width(width);
            ui.horizontal_top(|ui| {
                let left = Layout::top_down(Align::Center);
                ui.allocate_ui_with_layout(vec2(SCORE_WIDTH, HEIGHT), left, |ui| score(ui, guide, draw_calls, age));
                ui.add_space(14.0);
                ui.vertical(|ui| lesson(ui, guide));
            });
        });
    });
    rewards::confetti(ui, age);
}

fn score(ui: &mut Ui, guide: &Guide, [before, after]: [usize; 2], age: f32) {
    rewards::stars(ui, guide.progress.stars(&guide.level), 24.0, age);
    let fallen = easing::cubic_in_out((age / 1.4).min(1.0));
    let now = egui::lerp(before as f32..=after as f32, fallen).round() as usize;
    let (word, result) = match &guide.level.kind {
        Kind::Predict => (tr!("win-predicted"), draw_calls(after)),
        Kind::Fix(Fix { goal: Goal::Show { node, .. }, .. }) => (tr!("win-found"), tr!("win-found.node", node)),
        Kind::Fix(Fix { goal: Goal::Par(par), .. }) => {
            let word = if after < *par { tr!("win-under-par") } else { tr!("win-solved") };
            (word, format!("{before} → {}", draw_calls(now)))
        }
    };
    ui.label(widgets::strong(word, 26.0).color(GOOD));
    ui.label(widgets::strong(plain(&result, 60), 16.0));
    let (strip, _) = ui.allocate_exact_size(vec2(SCORE_WIDTH - 20.0, 20.0), Sense::hover());
    let cells = now.clamp(1, 64);
    let width = strip.width() / cells as f32;
    for index in 0..cells {
        let cell = Rect::from_min_size(strip.min + vec2(width * index as f32, 0.0), vec2(width - 2.0, strip.height()));
        ui.painter().rect_filled(cell, 3, theme::color(batch_color(index)));
    }
}

fn lesson(ui: &mut Ui, guide: &mut Guide) {
    let text = ScrollArea::vertical().min_scrolled_height(HEIGHT - 36.0).max_height(HEIGHT - 36.0).auto_shrink(false);
    text.show(ui, |ui| {
        ui.style_mut().override_font_id = Some(theme::font(15.5));
        guide::rule(ui, &guide.level);
    });
    ui.horizontal(|ui| {
        guide.next_button(ui);
        let stay = if matches!(guide.level.kind, Kind::Predict) { tr!("win-watch") } else { tr!("win-stay") };
        if ui.add(Button::new(stay).min_size(vec2(0.0, 30.0))).clicked() || ui.input(|it| it.key_pressed(Key::Escape)) {
            guide.win = None;
            ui.ctx().request_repaint();
        }
    });
}
