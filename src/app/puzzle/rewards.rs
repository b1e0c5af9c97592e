//! Stars and confetti.

use std::f32::consts::{PI, TAU};

use batchlab_gl::batch_color;
use batchlab_lang::tr;
use batchlab_puzzle::MOST_STARS;
use egui::emath::{Rot2, easing};
use egui::{Color32, Id, LayerId, Mesh, Order, Painter, Pos2, Role, Sense, Shape, Ui, Vec2, WidgetInfo, vec2};

use crate::theme::{self, RAISED, WARNING};

/// How long confetti flies. All else that moves in a celebration has stopped by then.
const SECONDS: f32 = 3.0;
const PIECES: usize = 160;

/// `age` is in seconds: they pop up one after another.
pub fn stars(ui: &mut Ui, won: usize, radius: f32, age: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(2.2 * MOST_STARS as f32, 2.0) * radius, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, tr!("puzzle-stars", won, all = MOST_STARS)));
    response.on_hover_text(tr!("puzzle-stars-rule"));
    paint_stars(ui.painter(), rect.center(), won, radius, age);
}

pub fn paint_stars(painter: &Painter, middle: Pos2, won: usize, radius: f32, age: f32) {
    for place in 0..MOST_STARS {
        let center = middle + vec2((place as f32 - 1.0) * 2.2 * radius, 0.0);
        let grown = ((age - 0.3 * (place + 1) as f32) / 0.35).clamp(0.0, 1.0);
        paint_star(painter, center, radius, RAISED);
        if place < won && grown > 0.0 {
            paint_star(painter, center, radius * easing::back_out(grown), WARNING);
        }
    }
}

pub fn paint_star(painter: &Painter, center: Pos2, radius: f32, color: Color32) {
    let corner = |at: u32| center + Vec2::angled(at as f32 * TAU / 10.0 - PI / 2.0) * radius / (1 + at % 2) as f32;
    let mut fan = Mesh::default();
    (0..10).map(corner).chain([center]).for_each(|at| fan.colored_vertex(at, color));
    (0..10).for_each(|at| fan.add_triangle(10, at, (at + 1) % 10));
    painter.add(fan);
    // A mesh has no smooth edge of its own.
    painter.add(Shape::closed_line((0..10).map(corner).collect(), (1.0, color)));
}

/// Quads in the colours of draw calls, thrown from the window's lower corners. It keeps the window awake only while
/// they fly.
pub fn confetti(ui: &Ui, age: f32) {
    if age > SECONDS {
        return;
    }
    ui.ctx().request_repaint();
    let (window, painter) = (ui.ctx().content_rect(), ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::NULL)));
    for piece in 0..PIECES {
        // Multiples of irrational numbers spread evenly, and are the same on every frame.
        let [across, up, spin] = [0.754_877_7, 0.569_840_3, 0.414_213_6].map(|step| (piece as f32 * step).fract());
        let (start, side) = if piece % 2 == 0 { (window.left_bottom(), 1.0) } else { (window.right_bottom(), -1.0) };
        let thrown = vec2(side * across * 0.62, -0.45 - up * 0.75) * (1.0 - (-3.5 * age).exp());
        let center = start + (thrown + vec2(0.0, 0.11 * age * age)) * window.size();
        let (turn, half) = (Rot2::from_angle(spin * (TAU + 9.0 * age)), vec2(7.0, 4.5 * (up * 20.0 + age * 8.0).sin()));
        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
        let color = theme::color(batch_color(piece / 2)).gamma_multiply((SECONDS - age).min(1.0));
        let corners = corners.map(|corner| center + turn * (corner * half.abs().max(Vec2::splat(1.0))));
        painter.add(Shape::convex_polygon(corners.into(), color, egui::Stroke::NONE));
    }
}
