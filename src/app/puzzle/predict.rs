//! A predict level: the tree, the picture and the player's answer. Nothing that would give the answer away.

use batchlab_gl::{PaintOptions, batch_color};
use batchlab_puzzle::{Guess, Question, Row};
use batchlab_report::count;
use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align2, Button, CentralPanel, Color32, Frame, Panel, Rect, RichText, ScrollArea, Stroke, StrokeKind, Ui, pos2, vec2,
};

use super::guide::{Guide, main_button};
use crate::theme::{BAD, CARD, FAINT, SMALL, STRONG, TEXT, WARNING, WELL};
use crate::{Host, theme, widgets};

const ROW_HEIGHT: f32 = 30.0;
/// Where the columns start, as shares of a row's width.
const COLUMNS: [f32; 5] = [0.02, 0.3, 0.44, 0.6, 0.99];

pub struct Predicting {
    question: Question,
    /// Each chosen name, and whether a draw call begins with it.
    steps: Vec<(String, bool)>,
    /// What the last check found, and at which step.
    fault: Option<(String, usize)>,
    hovered: Option<usize>,
}

impl Predicting {
    pub fn new(question: Question) -> Self {
        Self { question, steps: Vec::new(), fault: None, hovered: None }
    }

    /// Gives whether it is time for the engine's answer.
    pub fn show(&mut self, ui: &mut Ui, host: &mut Host, guide: &mut Guide) -> bool {
        guide.top_bar(ui);
        let (width, before) = (ui.available_width(), self.steps.clone());
        let side = Panel::left("puzzle guide").frame(theme::panel()).exact_size((width * 0.25).clamp(280.0, 420.0));
        side.resizable(false).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                guide.title(ui);
                guide.brief(ui);
                guide.hints(ui);
            });
        });
        let bottom = Panel::bottom("answer").frame(theme::panel()).exact_size(190.0).resizable(false);
        let is_over = bottom.show(ui, |ui| self.answer(ui, guide)).inner;
        let tree = Panel::left("question").frame(theme::panel()).exact_size((width * 0.38).clamp(360.0, 600.0));
        tree.resizable(false).show(ui, |ui| self.tree(ui));
        CentralPanel::no_frame().frame(Frame::new().fill(WELL)).show(ui, |ui| self.picture(ui, host));
        if self.steps != before {
            self.fault = None;
            ui.ctx().request_repaint();
        }
        is_over
    }

    fn tree(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.label(widgets::strong("1. Click the nodes in the order in which they draw", 14.0));
        let engine = &self.question.report.engine;
        ui.label(widgets::faint(format!(
            "Engine {engine}. Children are indented, and siblings listed as they were added."
        )));
        ui.spacing_mut().item_spacing.y = 3.0;
        let (head, _) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), egui::Sense::hover());
        cells(ui, head, ["Node", "Local Z", "Global Z", "Texture or kind"].map(|title| (title.into(), FAINT)), 0);
        self.hovered = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, Row { name, depth, local_z, global_z, facts, .. }) in self.question.rows.iter().enumerate() {
                let chosen = self.steps.iter().position(|(step, _)| step == name);
                let row = widgets::row(ui, ROW_HEIGHT, CARD, chosen.is_some(), || name.clone());
                let z = |z: f32| (z.to_string(), if z == 0.0 { FAINT } else { WARNING });
                cells(
                    ui,
                    row.rect,
                    [(name.clone(), STRONG), z(*local_z as f32), z(*global_z), (facts.clone(), TEXT)],
                    *depth,
                );
                self.hovered = row.hovered().then_some(index).or(self.hovered);
                match chosen {
                    _ if !row.clicked() => {}
                    Some(place) => _ = self.steps.remove(place),
                    None => self.steps.push((name.clone(), false)),
                }
            }
        });
    }

    fn answer(&mut self, ui: &mut Ui, guide: &mut Guide) -> bool {
        ui.label(widgets::strong("2. Click each + where a new draw call begins, to cut there", 14.0));
        ScrollArea::vertical()
            .max_height(ui.available_height() - 38.0)
            .auto_shrink(false)
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.chain(ui)));
        let guess = self.guess();
        let buttons = |ui: &mut Ui| {
            if ui.add_enabled(!self.steps.is_empty(), main_button("Check")).clicked() {
                self.fault = self.question.fault(&guess).map(|fault| (fault, self.question.right_steps(&guess)));
                if self.fault.is_none() {
                    guide.win();
                }
            }
            if ui.button("Clear").clicked() {
                self.steps.clear();
            }
            let gives_up = ui.button("Show me the answer").clicked();
            match &self.fault {
                Some((fault, _)) => ui.label(RichText::new(format!("Not yet: {fault}.")).color(BAD)),
                None => ui.label(widgets::faint(format!("You predict {}.", count(guess.0.len(), "draw call")))),
            };
            gives_up
        };
        ui.horizontal(buttons).inner || guide.is_won
    }

    /// The chosen nodes, in the colours of their draw calls, with a link or a cut between each two.
    fn chain(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = vec2(3.0, 8.0);
        if self.steps.is_empty() {
            ui.label(widgets::faint("The nodes that you click line up here. Click one again to take it back."));
        }
        let (mut draw, mut removed) = (0, None);
        for (place, (name, begins)) in self.steps.iter_mut().enumerate() {
            if place > 0 {
                let (symbol, action) = if *begins { ("✂", "Join") } else { ("+", "Cut before") };
                *begins ^= widgets::symbol_button(ui, symbol, &format!("{action} {name}")).clicked();
                draw += usize::from(*begins);
            }
            let (fill, is_wrong) =
                (theme::color(batch_color(draw)), self.fault.as_ref().is_some_and(|fault| fault.1 == place));
            let facts = self.question.rows.iter().find(|row| row.name == *name).map_or("", |row| &row.facts);
            let (mut text, ink) = (LayoutJob::default(), theme::ink_on(fill));
            text.append(name, 0.0, TextFormat::simple(theme::bold(13.5), ink));
            text.append(
                &format!("\n{}", facts.split(',').next().unwrap_or_default()),
                0.0,
                TextFormat::simple(theme::font(11.5), ink),
            );
            let chip = ui.add(Button::new(text).fill(fill).min_size(vec2(0.0, 44.0)));
            if is_wrong {
                ui.painter().rect_stroke(chip.rect, theme::RADIUS, Stroke::new(4.0, BAD), StrokeKind::Inside);
            }
            removed = chip
                .on_hover_text(format!("In draw call {}. Click to take it back", draw + 1))
                .clicked()
                .then_some(place)
                .or(removed);
        }
        removed.into_iter().for_each(|place| _ = self.steps.remove(place));
    }

    fn guess(&self) -> Guess {
        let draws = self.steps.chunk_by(|_, (_, begins)| !begins);
        Guess(draws.map(|draw| draw.iter().map(|(name, _)| name.clone()).collect()).collect())
    }

    fn picture(&self, ui: &mut Ui, host: &mut Host) {
        let (stage, frame) = (ui.max_rect().shrink(10.0), &self.question.frame);
        if let Err(error) = host.present(frame, PaintOptions::default()) {
            ui.label(RichText::new(error.to_string()).color(BAD));
            return;
        }
        let size = vec2(frame.list.size.x as f32, frame.list.size.y as f32);
        let picture = Rect::from_center_size(stage.center(), size * (stage.size() / size).min_elem());
        let upside_down = Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0));
        ui.painter().image(host.texture(), picture, upside_down, Color32::WHITE);
        if let Some(Row { area, .. }) = self.hovered.map(|index| &self.question.rows[index]) {
            let [low, high] =
                [area.origin, area.max()].map(|at| picture.lerp_inside(vec2(at.x / size.x, 1.0 - at.y / size.y)));
            ui.painter().rect_stroke(Rect::from_two_pos(low, high), 2, Stroke::new(2.0, STRONG), StrokeKind::Outside);
        }
    }
}

fn cells(ui: &Ui, row: Rect, texts: [(String, Color32); 4], depth: usize) {
    for (column, (text, color)) in texts.into_iter().enumerate() {
        let [left, right] = [column, column + 1].map(|edge| row.left() + row.width() * COLUMNS[edge]);
        let (indent, font) =
            if column == 0 { (16.0 * depth as f32, theme::bold(13.5)) } else { (0.0, theme::font(SMALL)) };
        widgets::fit_text(
            ui.painter(),
            row.with_min_x(left + indent).with_max_x(right),
            Align2::LEFT_CENTER,
            &text,
            font,
            color,
        );
    }
}
