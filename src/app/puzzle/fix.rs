//! A fix level: the inspector on the player's working copy, with the judge's verdict beside it.

use batchlab_puzzle::{Fix, Move};
use batchlab_report::count;
use batchlab_report::terminal::plain;
use egui::{Context, RichText, ScrollArea, Ui};

use super::guide::Guide;
use super::judging::Judging;
use crate::inspector::{Inspector, Moves, PanelContext, Side};
use crate::theme::{BAD, FAINT, GOOD, WARNING};
use crate::{Host, SceneStart, editor, widgets};

pub struct Fixing {
    inspector: Inspector,
    judging: Judging,
}

impl Fixing {
    pub fn new(context: &Context, guide: &mut Guide, fix: Fix) -> Self {
        // Without a working copy, the controls of the window still work.
        let copy = guide.store.clone().and_then(|store| store.working_copy(&guide.level));
        let file = copy.inspect_err(|error| guide.notice = Some(error.to_string())).unwrap_or(guide.level.path.clone());
        let mut inspector =
            Inspector::new(context, SceneStart { config: guide.level.attempt(&file), frame: 1, record: None });
        let (state, allows) = (&mut inspector.state, |kind| fix.moves.contains(&kind));
        state.moves = Moves { local_z: allows(Move::LocalZ), global_z: allows(Move::GlobalZ), visibility: false };
        (state.side, state.whole_line) = (Side::Guide, true);
        Self { inspector, judging: Judging::new(fix) }
    }

    pub fn show(&mut self, ui: &mut Ui, host: &mut Host, guide: &mut Guide) {
        let Self { inspector, judging } = self;
        if judging.follow(ui.ctx(), &inspector.live, &guide.level) && judging.is_solved() {
            guide.win();
            inspector.state.side = Side::Guide;
        }
        let is_due = |frame| frame == inspector.live.frame_number() || judging.fix.frames == 1;
        inspector.state.overlay = judging.mask.clone().filter(|&(frame, _)| is_due(frame)).map(|(_, mask)| mask);
        let left = inspector.show_puzzle(ui, host, &mut |ui, cx| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| panel(ui, judging, cx, guide));
        });
        guide.destination = guide.destination.take().or(left);
    }
}

fn panel(ui: &mut Ui, judging: &Judging, cx: &mut PanelContext, guide: &mut Guide) {
    guide.title(ui);
    widgets::card(ui, |ui| score(ui, judging, cx));
    if judging.is_solved() {
        return guide.lesson(ui);
    }
    guide.brief(ui);
    let how = match (cx.state.moves.local_z || cx.state.moves.global_z, judging.fix.is_only_z()) {
        (true, true) => {
            "Click a node in the picture, and again for the one beneath. Then change its Z in the What if box at the \
             lower right, for all the nodes from its line of the script or for this one alone."
        }
        (true, false) => "Z can be changed here. The other moves are made in the script, which reloads on save.",
        (false, _) => "This move is made in the script, which reloads when you save it.",
    };
    ui.label(widgets::faint(format!("Allowed: {}. {how}", judging.fix.allowed())));
    let file = &cx.live.config().scene;
    ui.horizontal_wrapped(|ui| {
        if ui.button("Open the working copy").on_hover_text(file.display().to_string()).clicked() {
            cx.state.notice = editor::open(file, 1).err().map(Err);
        }
        if ui.button("Copy its path").clicked() {
            ui.ctx().copy_text(file.display().to_string());
            cx.state.notice = Some(Ok(format!("Copied {}", file.display())));
        }
    });
    guide.hints(ui);
}

fn score(ui: &mut Ui, judging: &Judging, cx: &mut PanelContext) {
    let (par, verdict) = (judging.fix.par, judging.verdict.as_ref());
    let judged = verdict.and_then(|verdict| verdict.as_ref().ok());
    let draws = judged.map_or(cx.frame().batches.len(), |verdict| verdict.draw_calls);
    let (status, color) = match verdict {
        None if judging.frame > 1 => (format!("Judging frame {}…", judging.frame), FAINT),
        None => ("Judging…".into(), FAINT),
        Some(Err(error)) => (error.to_string(), BAD),
        Some(Ok(verdict)) if !verdict.faults.is_empty() => ("This does not count:".into(), BAD),
        Some(Ok(_)) if draws > par => (format!("{} to go.", draws - par), WARNING),
        Some(Ok(_)) if draws < par => ("Solved, and under par!".into(), GOOD),
        Some(Ok(_)) => ("Solved!".into(), GOOD),
    };
    ui.horizontal(|ui| {
        ui.label(widgets::strong(count(draws, "draw call"), 18.0).color(color));
        widgets::right(ui, |ui| ui.label(widgets::strong(format!("par {par}"), 18.0)));
    });
    if judging.fix.frames > 1 {
        ui.label(widgets::faint(format!("The most on any of frames 1 to {}.", judging.fix.frames)));
    }
    ui.label(RichText::new(plain(&status, 300)).color(color));
    for fault in judged.iter().flat_map(|verdict| &verdict.faults) {
        ui.label(RichText::new(widgets::sentence(&plain(fault, 300)) + ".").size(13.0));
    }
    let elsewhere = |&frame: &u32| judging.fix.frames > 1 && frame != cx.live.frame_number();
    if let Some(frame) = judging.mask.as_ref().map(|&(frame, _)| frame).filter(elsewhere)
        && ui.button(format!("Show frame {frame}")).clicked()
    {
        cx.later(move |live| live.seek(frame));
    }
}
