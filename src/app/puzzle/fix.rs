//! A fix or find level: the inspector on the player's working copy, with the judge's verdict beside it.

use batchlab_lang::{full_stop, message, tr};
use batchlab_puzzle::{Fix, Goal, Move, Solution};
use batchlab_report::draw_calls;
use batchlab_report::terminal::plain;
use egui::{Button, Context, RichText, ScrollArea, Ui};

use super::guide::Guide;
use super::judging::Judging;
use crate::inspector::{Detail, Inspector, Moves, PanelContext, Side};
use crate::theme::{BAD, FAINT, GOOD, WARNING};
use crate::{Host, SceneStart, widgets};

pub struct Fixing {
    inspector: Inspector,
    judging: Judging,
    /// A stored solution, whose edits are made once the scene has loaded.
    kept: Option<Solution>,
    /// Whether the last verdict was a win. A solution that is opened again is not celebrated again.
    was_solved: bool,
}

impl Fixing {
    pub fn new(context: &Context, guide: &mut Guide, fix: Fix) -> Self {
        let was_solved = guide.looks_back();
        let (kept, config) = was_solved.then(|| guide.keep(|store, level| store.solution(level))?).flatten().unzip();
        let config = config.unwrap_or_else(|| {
            // Without a working copy, the controls of the window still work.
            let file = guide.keep(|store, level| store.working_copy(level)).unwrap_or(guide.level.path.clone());
            guide.level.attempt(&file)
        });
        let mut inspector = Inspector::new(context, SceneStart { config, frame: 1, record: None });
        let (state, allows) = (&mut inspector.state, |kind| fix.moves.contains(&kind));
        let visibility = fix.par().is_none();
        state.moves = Moves { local_z: allows(Move::LocalZ), global_z: allows(Move::GlobalZ), visibility };
        (state.side, state.whole_line, state.way_back) = (Side::Guide, !visibility, Some(message!("puzzle-map")));
        if !fix.moves.iter().any(|kind| kind.is_z()) {
            state.detail = Detail::Source;
        }
        Self { inspector, judging: Judging::new(fix), kept, was_solved }
    }

    pub fn show(&mut self, ui: &mut Ui, host: &mut Host, guide: &mut Guide) {
        self.follow(ui, guide);
        let Self { inspector, judging, .. } = self;
        let is_due = |frame| frame == inspector.live.frame_number() || judging.fix.frames == 1;
        inspector.state.overlay = judging.mask.clone().filter(|&(frame, _)| is_due(frame)).map(|(_, mask)| mask);
        let left = inspector.show_puzzle(ui, host, &mut |ui, cx| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| panel(ui, judging, cx, guide));
        });
        left.into_iter().for_each(|_| guide.leave());
    }

    fn follow(&mut self, ui: &Ui, guide: &mut Guide) {
        let live = &mut self.inspector.live;
        if let Some(edits) = live.snapshot().and_then(|snapshot| Some(self.kept.take()?.edits(snapshot))) {
            Some(edits).filter(|edits| !edits.is_empty()).into_iter().for_each(|edits| live.set_edits(edits));
        }
        if !self.judging.follow(ui.ctx(), live, &guide.level) {
            return;
        }
        let win = self.judging.win();
        let was_solved = std::mem::replace(&mut self.was_solved, win.is_some());
        // In a find level, the marks on changed pixels would cover the node that was just found.
        self.inspector.state.hides_pixels = win.is_some();
        let Some((verdict, solution)) = win else { return guide.win = None };
        guide.keep(|store, level| store.keep_solution(level, &solution.clone()?));
        if !was_solved {
            guide.celebrate(ui, [verdict.start_draw_calls, verdict.draw_calls]);
            self.inspector.state.side = Side::Guide;
        }
    }
}

fn panel(ui: &mut Ui, judging: &Judging, cx: &mut PanelContext, guide: &mut Guide) {
    guide.title(ui);
    widgets::card(ui, |ui| score(ui, judging, cx, guide.is_solved()));
    if judging.win().is_some() || guide.looks_back() {
        guide.lesson(ui);
    }
    if judging.win().is_none() {
        guide.brief(ui);
        moves(ui, &judging.fix, cx);
        guide.hints(ui);
        guide.restart_button(ui, Button::new(widgets::faint(tr!("fix-restart"))).frame(false));
    }
}

/// What is allowed, and which panel it is done in.
fn moves(ui: &mut Ui, fix: &Fix, cx: &mut PanelContext) {
    if fix.par().is_some() {
        ui.label(widgets::strong(tr!("fix-allowed", moves = fix.allowed()), 13.0));
    }
    let has = |is_z| fix.moves.iter().any(|kind| kind.is_z() == is_z);
    if has(true) && has(false) {
        let panels = [(Detail::Selection, tr!("fix-use-z")), (Detail::Source, tr!("fix-use-script"))];
        ui.horizontal(|ui| widgets::segmented(ui, &mut cx.state.detail, &panels));
    }
    let in_script = !has(true) || (has(false) && cx.state.detail == Detail::Source);
    ui.label(widgets::faint(if in_script { tr!("fix-use-script.how") } else { tr!("fix-use-z.how") }));
}

fn score(ui: &mut Ui, judging: &Judging, cx: &mut PanelContext, was_solved: bool) {
    let (fix, verdict) = (&judging.fix, judging.verdict.as_ref());
    let judged = verdict.and_then(|verdict| verdict.as_ref().ok());
    let draws = judged.map_or(cx.frame().batches.len(), |verdict| verdict.draw_calls);
    let (status, color) = match (verdict, fix.par()) {
        (None, _) if judging.frame > 1 => (tr!("fix-judging.frame", frame = judging.frame), FAINT),
        (None, _) => (tr!("fix-judging").into(), FAINT),
        (Some(Err(error)), _) => (error.to_string(), BAD),
        (Some(Ok(verdict)), None) if verdict.difference.is_some() => (tr!("fix-unseen").into(), WARNING),
        (Some(Ok(verdict)), _) if !verdict.faults.is_empty() => (tr!("fix-refused").into(), BAD),
        (_, Some(par)) if draws > par && was_solved => (tr!("fix-to-go.again", left = draws - par), WARNING),
        (_, Some(par)) if draws > par => (tr!("fix-to-go", left = draws - par), WARNING),
        (_, Some(par)) if draws < par => (tr!("win-under-par").into(), GOOD),
        _ => (tr!("win-solved").into(), GOOD),
    };
    ui.horizontal(|ui| match &fix.goal {
        Goal::Par(par) => {
            ui.label(widgets::strong(draw_calls(draws), 17.0).color(color));
            widgets::right(ui, |ui| ui.label(widgets::strong(tr!("puzzle-par", par), 17.0)));
        }
        Goal::Show { node, .. } => _ = ui.label(widgets::strong(tr!("fix-find", node = plain(node, 20)), 17.0)),
    });
    if fix.frames > 1 {
        ui.label(widgets::faint(tr!("fix-frames", frames = fix.frames)));
    }
    ui.label(RichText::new(plain(&status, 300)).color(color));
    for fault in judged.iter().filter(|it| it.par.is_some() || it.difference.is_none()).flat_map(|it| &it.faults) {
        ui.label(RichText::new(full_stop(widgets::sentence(&plain(fault, 300)))).size(13.0));
    }
    let elsewhere = |&frame: &u32| fix.frames > 1 && frame != cx.live.frame_number();
    if let Some(frame) = judging.mask.as_ref().map(|&(frame, _)| frame).filter(elsewhere)
        && ui.button(tr!("fix-show-frame", frame)).clicked()
    {
        cx.later(move |live| live.seek(frame));
    }
}
