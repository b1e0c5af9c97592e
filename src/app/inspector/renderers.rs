//! What each renderer sends to GL for this frame, and who holds the palette's slots.

use batchlab_batch::{Changes, Frame, Options, Owner, Renderer};
use batchlab_gl::{GlError, PaintOptions, Stats};
use batchlab_lang::tr;
use egui::{Align2, DragValue, Grid, Rect, ScrollArea, Sense, StrokeKind, Ui, vec2};

use super::{Hover, PanelContext};
use crate::theme::{BAD, FAINT, RAISED, WARNING};
use crate::{theme, widgets};

const ROW: f32 = 14.0;

#[derive(Default)]
pub struct Renderers {
    /// The same frame, batched by the other renderer.
    other_frame: Frame,
    /// The revision that the other frame follows, and what painting it cost.
    followed: Option<(u64, Result<Stats, GlError>)>,
    /// Who held the slots of each of its batches. The spare painter forgets that when it paints another picture.
    other_slots: Vec<Vec<Option<Owner>>>,
}

impl Renderers {
    /// A puzzle fixes the renderer.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, is_puzzle: bool) {
        let (frame, other) = (&*cx.picture.frame, self.paint_other(cx));
        let chosen = cx.host.present(frame, super::stage::paint_options(cx));
        let uses_palette = frame.options.renderer == Renderer::Palette;
        let both = if uses_palette { [other, chosen] } else { [chosen, other] };
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(340.0);
                if !is_puzzle {
                    ui.horizontal(|ui| choice(ui, cx));
                }
                table(ui, cx, &both);
            });
            ui.vertical(|ui| match uses_palette {
                true => slots(ui, cx, frame, None),
                false => slots(ui, cx, &self.other_frame, Some(&self.other_slots)),
            });
        });
    }

    fn paint_other(&mut self, cx: &mut PanelContext) -> Result<Stats, GlError> {
        let frame = &cx.picture.frame;
        let before = self.followed.take_if(|(revision, _)| *revision != frame.revision).map(|(revision, _)| revision);
        let paint = || {
            self.other_frame.list.clone_from(&frame.list);
            match &frame.changes {
                Changes::Geometry { since, commands } if Some(*since) == before => {
                    self.other_frame.note_patched(commands.clone())
                }
                _ => {
                    let renderer =
                        if frame.options.renderer == Renderer::Stream { Renderer::Palette } else { Renderer::Stream };
                    self.other_frame.options = Options { renderer, ..frame.options };
                    self.other_frame.rebatch();
                }
            }
            let stats = cx.host.spare.paint(&self.other_frame, &PaintOptions::default());
            let batches = 0..self.other_frame.batches.len();
            self.other_slots = batches.map(|batch| cx.host.spare.slots(batch).to_vec()).collect();
            (frame.revision, stats)
        };
        self.followed.get_or_insert_with(paint).1.clone()
    }
}

fn choice(ui: &mut Ui, cx: &mut PanelContext) {
    let mut options = cx.live.config().options;
    ui.label(tr!("draw-with"));
    if widgets::segmented(ui, &mut options.renderer, &[(Renderer::Stream, "Stream"), (Renderer::Palette, "Palette")]) {
        cx.later(move |live| live.set_options(options));
    }
}

fn table(ui: &mut Ui, cx: &mut PanelContext, both: &[Result<Stats, GlError>; 2]) {
    Grid::new("renderers").spacing([16.0, 2.0]).min_col_width(70.0).min_row_height(18.0).show(ui, |ui| {
        [tr!("per-frame"), "Stream", "Palette"].into_iter().for_each(|title| widgets::heading(ui, title));
        ui.end_row();
        let mut row = |name: &str, figure: fn(&Stats) -> usize| {
            ui.label(name);
            both.iter().for_each(|stats| {
                _ = ui
                    .label(widgets::strong(stats.as_ref().map_or("-".into(), |stats| figure(stats).to_string()), 14.0))
            });
            ui.end_row();
        };
        row(tr!("stats-draws"), |stats| stats.draws);
        row(tr!("stats-bytes"), |stats| stats.bytes_uploaded);
        row(tr!("stats-slots"), |stats| stats.slots);
        row(tr!("stats-holes"), |stats| stats.holes);
        let (label, mut options) = (ui.label(tr!("palette-size")), cx.live.config().options);
        ui.label("");
        if ui
            .add(DragValue::new(&mut options.palette_size).range(1..=16_384).speed(0.25))
            .labelled_by(label.id)
            .changed()
        {
            cx.later(move |live| live.set_options(options));
        }
    });
    both.iter()
        .filter_map(|stats| stats.as_ref().err())
        .for_each(|error| _ = ui.label(widgets::faint(error.to_string()).color(BAD)));
}

/// A row for each draw of `frame`, which is cut for the palette renderer. The frame that is shown has no `kept` slots.
fn slots(ui: &mut Ui, cx: &mut PanelContext, frame: &Frame, kept: Option<&[Vec<Option<Owner>>]>) {
    ui.label(widgets::faint(tr!("slots-about")));
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical().id_salt("slots").auto_shrink(false).show_rows(ui, ROW, frame.batches.len(), |ui, rows| {
        for index in rows {
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width() - 12.0, ROW), Sense::hover());
            let (number, row) = rect.split_left_right_at_x(rect.left() + 40.0);
            let (painter, color) = (ui.painter(), cx.state.materials.color(frame, &frame.batches[index].material));
            let note = |rect, text: &str| {
                widgets::fit_text(painter, rect, Align2::LEFT_CENTER, text, theme::font(11.0), FAINT)
            };
            note(number, &(index + 1).to_string());
            let owners = kept.map_or_else(|| cx.host.painter.slots(index), |kept| &kept[index]);
            if owners.is_empty() {
                note(row, tr!("slots-none"));
                continue;
            }
            let width = (row.width() / frame.options.palette_size as f32).min(2.0 * ROW);
            painter.rect_filled(
                row.with_max_x(row.left() + width * frame.options.palette_size as f32),
                2,
                RAISED.gamma_multiply(0.5),
            );
            let mut hovered = None;
            for (slot, owner) in owners.iter().enumerate() {
                let cell = Rect::from_min_size(
                    row.min + vec2(width * slot as f32, 0.0),
                    vec2((width - 2.0).max(width * 0.7), ROW),
                );
                match owner {
                    Some(_) => painter.rect_filled(cell, 0, color),
                    None => painter.rect_stroke(cell, 0, (1.0, WARNING), StrokeKind::Inside),
                };
                hovered = hovered.or(owner.filter(|_| response.hover_pos().is_some_and(|at| cell.contains(at))));
            }
            if let Some(id) = hovered.and_then(|owner| cx.tree().find(owner)) {
                cx.hover(Hover::Nodes(vec![id]));
            }
        }
    });
}
