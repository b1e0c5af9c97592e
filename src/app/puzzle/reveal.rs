//! After a prediction: the inspector's pipeline draws the frame, one draw call at a time.

use std::time::Duration;

use batchlab_lang::{message, tr};
use batchlab_puzzle::Level;
use batchlab_report::draw_calls;
use egui::{Context, ScrollArea, Ui};

use super::guide::{Guide, main_button};
use crate::inspector::{Dock, Inspector, PanelContext, Side};
use crate::theme::{GOOD, WARNING};
use crate::{Host, SceneStart, widgets};

const SECONDS_PER_DRAW: f64 = 1.2;

pub struct Reveal {
    inspector: Inspector,
    /// While it plays: when it began, and how many draw calls it has shown.
    playing: Option<(f64, usize)>,
}

impl Reveal {
    pub fn new(context: &Context, level: &Level) -> Self {
        let mut inspector = Inspector::new(context, SceneStart { config: level.config(), frame: 1, record: None });
        (inspector.state.side, inspector.state.dock) = (Side::Guide, Dock::Pipeline);
        inspector.state.way_back = Some(message!("puzzle-map"));
        Self { inspector, playing: Some((context.time(), 0)) }
    }

    pub fn show(&mut self, ui: &mut Ui, host: &mut Host, guide: &mut Guide) {
        let Self { inspector, playing } = self;
        let left = inspector.show_puzzle(ui, host, &mut |ui, cx| {
            play(ui, cx, playing);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                guide.title(ui);
                let draws = draw_calls(cx.frame().batches.len());
                ui.label(match guide.looks_back() {
                    true => widgets::strong(tr!("reveal-right", draws), 18.0).color(GOOD),
                    false => widgets::strong(tr!("reveal-answer", draws), 18.0).color(WARNING),
                });
                ui.label(widgets::faint(tr!("reveal-how")));
                if ui.button(tr!("reveal-again")).clicked() {
                    *playing = Some((ui.time(), 0));
                    ui.ctx().request_repaint();
                }
                if guide.looks_back() {
                    guide.lesson(ui);
                } else {
                    guide.restart_button(ui, main_button(tr!("reveal-try")));
                }
            });
        });
        left.into_iter().for_each(|_| guide.leave());
    }
}

fn play(ui: &Ui, cx: &mut PanelContext, playing: &mut Option<(f64, usize)>) {
    let Some((start, shown)) = playing else { return };
    let due = ((ui.time() - *start) / SECONDS_PER_DRAW) as usize + 1;
    if due > cx.frame().batches.len() {
        (*playing, cx.state.draw_limit) = (None, None);
    } else if std::mem::replace(shown, due) != due {
        cx.step_to(due);
        ui.ctx().request_repaint();
    }
    ui.ctx().request_repaint_after(Duration::from_secs_f64(SECONDS_PER_DRAW / 8.0));
}
