//! A predict level: the tree, the picture and the player's answer. Nothing that would give the answer away.

mod answer;
mod pictures;
mod tree;

use batchlab_gl::batch_color;
use batchlab_lang::tr;
use batchlab_puzzle::{Guess, Question};
use egui::{Align2, CentralPanel, Color32, Frame, Painter, Panel, Pos2, Rect, RichText, ScrollArea, TextureHandle, Ui};

use super::guide::Guide;
use crate::inspector::Thumbnails;
use crate::theme::{ACCENT, WELL};
use crate::{Host, theme, widgets};

pub struct Predicting {
    question: Question,
    steps: Vec<Step>,
    /// What the last check found, and at which step.
    fault: Option<(String, usize)>,
    is_right: bool,
    /// The row that the pointer was over on the last frame, and on this one.
    hovered: [Option<usize>; 2],
    /// The picture that the steps give, once it has been painted.
    preview: Option<TextureHandle>,
    thumbnails: Thumbnails,
}

#[derive(Clone, Copy, PartialEq)]
struct Step {
    row: usize,
    begins_draw: bool,
}

impl Predicting {
    pub fn new(question: Question) -> Self {
        let (preview, thumbnails) = Default::default();
        Self { question, steps: Vec::new(), fault: None, is_right: false, hovered: [None; 2], preview, thumbnails }
    }

    /// Returns whether it is time for the engine's answer.
    pub fn show(&mut self, ui: &mut Ui, host: &mut Host, guide: &mut Guide) -> bool {
        guide.top_bar(ui);
        let (size, before) = (ui.available_size(), self.steps.clone());
        let side = Panel::left("puzzle guide").frame(theme::panel()).exact_size((size.x * 0.24).clamp(280.0, 420.0));
        side.resizable(false).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                guide.title(ui);
                guide.brief(ui);
                guide.hints(ui);
                method(ui);
            });
        });
        let bottom = Panel::bottom("answer").frame(theme::panel()).exact_size((size.y * 0.27).clamp(176.0, 260.0));
        let gives_up = bottom.resizable(false).show(ui, |ui| self.answer(ui, guide)).inner;
        let tree = Panel::left("question").frame(theme::panel()).exact_size((size.x * 0.39).clamp(360.0, 680.0));
        tree.resizable(false).show(ui, |ui| self.tree(ui));
        CentralPanel::no_frame().frame(Frame::new().fill(WELL).inner_margin(10)).show(ui, |ui| self.pictures(ui, host));
        if self.steps != before {
            (self.fault, self.preview) = (None, None);
        }
        if self.steps != before || self.hovered[0] != self.hovered[1] {
            ui.ctx().request_repaint();
        }
        self.hovered = [self.hovered[1], None];
        gives_up || (self.is_right && guide.win.is_none())
    }

    /// Puts a row at the end of the answer, or takes it back.
    fn toggle(&mut self, row: usize) {
        match self.place_of(row) {
            Some(place) => _ = self.steps.remove(place),
            None => self.steps.push(Step { row, begins_draw: false }),
        }
    }

    fn place_of(&self, row: usize) -> Option<usize> {
        self.steps.iter().position(|step| step.row == row)
    }

    /// The draw call that a step is in, from 0.
    fn draw_of(&self, place: usize) -> usize {
        self.steps[1..=place].iter().filter(|step| step.begins_draw).count()
    }

    fn color_of(&self, place: usize) -> Color32 {
        theme::color(batch_color(self.draw_of(place)))
    }

    fn guess(&self) -> Guess {
        let names = |draw: &[Step]| draw.iter().map(|step| self.question.rows[step.row].name.clone()).collect();
        Guess(self.steps.chunk_by(|_, next| !next.begins_draw).map(names).collect())
    }

    /// A step's number, in the colour of its draw call.
    fn paint_number(&self, painter: &Painter, center: Pos2, place: usize) {
        let fill = self.color_of(place);
        painter.circle(center, 12.0, fill, (2.0, WELL));
        painter.text(center, Align2::CENTER_CENTER, place + 1, theme::bold(13.0), theme::ink_on(fill));
    }

    fn paint_look(&mut self, painter: &Painter, rect: Rect, row: usize) {
        if let Some(look) = &self.question.rows[row].look {
            self.thumbnails.paint_command(painter, rect, &self.question.frame, look);
        }
    }
}

/// What holds in every level. Each level's own twist is left to its hints.
fn method(ui: &mut Ui) {
    ui.add_space(8.0);
    widgets::heading(ui, tr!("predict-method"));
    let steps = [
        (tr!("predict-walk"), tr!("predict-walk.how")),
        (tr!("predict-sort"), tr!("predict-sort.how")),
        (tr!("predict-cut"), tr!("predict-cut.how")),
    ];
    for (title, text) in steps {
        widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(widgets::strong(title, 13.0).color(ACCENT));
            ui.label(RichText::new(text).size(13.0));
        });
    }
}
