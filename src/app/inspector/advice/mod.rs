//! The optimizer's advice, as a panel of the inspector.

mod search;

use std::time::Duration;

use batchlab_optimize::{Grade, Kind, Outcome, Request};
use batchlab_report::count;
use batchlab_report::terminal::plain;
use batchlab_whatif::{Edit, Target};
use egui::{Button, ProgressBar, RichText, ScrollArea, Sense, Ui, UiBuilder};

use self::search::Search;
use super::context::{Hover, PanelContext};
use crate::theme::{BAD, GOOD, STRONG, WARNING};
use crate::widgets;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct Advice {
    search: Option<Search>,
    with_assets: bool,
    /// The scene's edition and edits when the panel was last shown.
    seen: (u64, Vec<Edit>),
}

impl Advice {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let live = cx.live;
        let (edition, edits) = std::mem::replace(&mut self.seen, (live.edition(), live.edits().to_vec()));
        // Advice is for the script as it is written, so trying some does not make it stale.
        let mut is_stale = edition != live.edition() && edits == live.edits();
        ui.horizontal(|ui| {
            is_stale |= widgets::segmented(ui, &mut self.with_assets, &[(false, "Order"), (true, "With assets")]);
            is_stale |=
                widgets::right(ui, |ui| ui.button("Search again").on_hover_text("From the frame on show").clicked());
        });
        self.search.take_if(|_| is_stale);
        let search = self.search.get_or_insert_with(|| {
            let request = Request::new(live.config().clone());
            Search::start(ui.ctx(), Request { frame: live.frame_number().max(1), assets: self.with_assets, ..request })
        });
        ui.add_space(4.0);
        match search.outcome() {
            Some(Ok(outcome)) => {
                _ = ScrollArea::vertical().id_salt("advice").auto_shrink(false).show(ui, |ui| list(ui, cx, outcome))
            }
            Some(Err(error)) => _ = ui.colored_label(BAD, plain(&error.to_string(), 600)),
            None => {
                let (task, done) = search.progress();
                ui.add(ProgressBar::new(done).desired_height(6.0));
                ui.label(widgets::faint(widgets::sentence(&task) + "…"));
                ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
            }
        }
    }
}

fn list(ui: &mut Ui, cx: &mut PanelContext, outcome: &Outcome) {
    ui.label(widgets::strong(outcome.headline(), 18.0).color(if outcome.after < outcome.before {
        GOOD
    } else {
        STRONG
    }));
    ui.label(widgets::faint(format!("Frame {}. {}", outcome.frame, outcome.bound())));
    for (title, advice) in outcome.sections() {
        ui.add_space(6.0);
        widgets::heading(ui, title);
        advice.into_iter().for_each(|advice| card(ui, cx, advice));
    }
    ui.add_space(6.0);
    if outcome.after < outcome.before {
        ui.label(widgets::faint(outcome.proof()));
        ui.label(widgets::faint("batchlab optimize SCENE -o DIR writes the complete fix."));
    }
    outcome.notes.iter().for_each(|note| _ = ui.colored_label(WARNING, widgets::sentence(&plain(note, 600))));
}

fn card(ui: &mut Ui, cx: &mut PanelContext, advice: &batchlab_optimize::Advice) {
    let contents = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(widgets::strong(format!("−{}", count(advice.saves, "draw call")), 15.0).color(GOOD));
            ui.label(widgets::faint(format!("{} → {}", advice.before, advice.after)));
            match advice.grade {
                Grade::Identical => {}
                Grade::Near => _ = ui.colored_label(WARNING, "near"),
                Grade::Unsafe => _ = ui.colored_label(WARNING, "unsafe"),
            }
        });
        ui.label(RichText::new(widgets::sentence(&plain(&advice.change, 600))).color(STRONG));
        if !advice.explanation.is_empty() {
            ui.label(widgets::faint(advice.explanation));
        }
        ui.horizontal(|ui| {
            advice.line.iter().for_each(|line| cx.link(ui, line));
            if advice.kind == Kind::Line {
                widgets::right(ui, |ui| buttons(ui, cx, advice));
            }
        });
    };
    let card = ui.scope_builder(UiBuilder::new().sense(Sense::hover()), |ui| widgets::card(ui, contents));
    if card.response.contains_pointer() {
        let is_own = |target: &&Target| match target {
            Target::Line { line, .. } | Target::Titles { line } => Some(line) == advice.line.as_ref(),
            _ => false,
        };
        let targets = advice.edits.iter().map(|edit| &edit.target).filter(is_own);
        cx.hover(Hover::Nodes(targets.flat_map(|target| target.nodes(cx.snapshot)).collect()));
    }
}

/// From right to left.
fn buttons(ui: &mut Ui, cx: &mut PanelContext, advice: &batchlab_optimize::Advice) {
    if ui.button("Copy Lua").clicked() {
        cx.copy(ui, advice.lua.clone());
    }
    let is_tried = cx.live.edits() == advice.edits;
    let button = ui.add(Button::new(if is_tried { "Undo" } else { "Try" }).selected(is_tried));
    if button.on_hover_text("With the advice above it, in place of other edits").clicked() {
        let edits = if is_tried { Vec::new() } else { advice.edits.clone() };
        cx.state.draw = None;
        cx.later(move |live| live.set_edits(edits));
    }
}
