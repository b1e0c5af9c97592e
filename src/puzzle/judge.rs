//! Judges an attempt at a fix level: it runs beside the level's start, each in a session of its own.

use super::compare::Comparison;
use super::{Fix, Level};
use crate::assets::Image;
use crate::batch::{Command, DisplayList, Frame, Options};
use crate::error::{Error, Result};
use crate::gl::{Camera, PaintOptions};
use crate::report::count;
use crate::scene::NodeId;
use crate::scene::events::Topic;
use crate::session::{Config, Session};
use crate::testing::Difference;
use crate::whatif::{Edit, WhatIf};

/// How far a channel may be off. Filtering rounds a little differently on another texture.
const TOLERANCE: u8 = 2;
/// How many orders of 3.2's ties the picture is tried in.
const SHUFFLES: u64 = 16;
const MOST_FAULTS: usize = 4;
/// Far more than a person can sort out.
const MAX_NODES: usize = 2000;

pub struct Verdict {
    /// On the costliest frame, and in the worst order of 3.2's ties.
    pub draw_calls: usize,
    pub par: usize,
    /// What is wrong apart from the count.
    pub faults: Vec<String>,
    /// The picture that differs most from the goal, with its frame.
    pub difference: Option<(u32, Difference)>,
}

impl Verdict {
    pub fn is_solved(&self) -> bool {
        self.faults.is_empty() && self.draw_calls <= self.par
    }
}

/// The edits are made on top of the attempt's script. It needs GL, and takes the place of the thread's context.
pub fn judge(level: &Level, fix: &Fix, attempt: Config, edits: Vec<Edit>) -> Result<Verdict> {
    judge_watched(level, fix, attempt, edits, |_| Ok(()))
}

/// `watch` hears the number of each frame that is about to be judged, and can end the judging with an error.
pub fn judge_watched(
    level: &Level,
    fix: &Fix,
    attempt: Config,
    edits: Vec<Edit>,
    watch: impl Fn(u32) -> Result,
) -> Result<Verdict> {
    let (mut start, mut attempt) = (Session::load(level.config())?, Session::load(attempt)?);
    let (mut what_if, mut eye) = (WhatIf::new(edits), Eye(Camera::new()?));
    let mut verdict = Verdict { draw_calls: 0, par: fix.par, faults: Vec::new(), difference: None };
    let mut picture_fault = None;
    for number in 1..=fix.frames {
        watch(number)?;
        start.step()?;
        if start.world.tree.count() > MAX_NODES {
            return Err(Error::new(format!("{}: a level may have at most {MAX_NODES} nodes", start.name())));
        }
        what_if.advance(&mut attempt)?;
        let frame = attempt.draw()?;
        verdict.draw_calls = verdict.draw_calls.max(frame.tie_range().map_or(frame.batches.len(), |ties| ties.worst));
        if verdict.faults.is_empty() {
            let dated = |fault: String| if fix.frames > 1 { format!("{fault}, on frame {number}") } else { fault };
            verdict.faults = node_faults(&mut start, &mut attempt, fix, &mut eye)?.into_iter().map(dated).collect();
            let most = verdict.difference.as_ref().map_or(0, |(_, difference)| difference.pixels);
            if let Some((fault, difference)) = eye.picture_fault(&start, &attempt)?.filter(|(_, new)| new.pixels > most)
            {
                (picture_fault, verdict.difference) = (Some(dated(fault)), Some((number, difference)));
            }
        }
    }
    verdict.faults.extend(picture_fault);
    Ok(verdict)
}

fn node_faults(start: &mut Session, attempt: &mut Session, fix: &Fix, eye: &mut Eye) -> Result<Vec<String>> {
    let (old, new) = (&start.world, &attempt.world);
    let settings = [
        (old.engine != new.engine, format!("the level runs on engine {}, and this on {}", old.engine, new.engine)),
        (old.view.frame_size() != new.view.frame_size(), "the frame has another size".into()),
        (old.brightness != new.brightness, "the brightness has been changed".into()),
    ];
    if let Some((_, fault)) = settings.into_iter().find(|(differs, _)| *differs) {
        return Ok(vec![fault]);
    }
    let (before, after) = (touch_order(start), touch_order(attempt));
    let comparison = Comparison::new(start, attempt, fix);
    let mut faults = comparison.faults(eye)?;
    if faults.is_empty() {
        faults.extend(comparison.touch_fault(&before, &after));
    } else if faults.len() > MOST_FAULTS {
        let more = faults.drain(MOST_FAULTS - 1..).count();
        faults.push(format!("{} have faults too", count(more, "more node")));
    }
    Ok(faults)
}

fn touch_order(session: &mut Session) -> Vec<NodeId> {
    let listeners = session.world.listeners_in_order(&Topic::Touch);
    listeners.iter().filter(|listener| listener.enabled.get()).filter_map(|listener| listener.node()).collect()
}

/// Compares by drawing.
pub struct Eye(Camera);

impl Eye {
    /// Whether the commands of two frames look the same with nothing else on the screen.
    pub fn looks_alike_alone(&mut self, sides: [(&Frame, &[Command]); 2]) -> Result<bool> {
        let [old, new] = sides.map(|(frame, commands)| {
            let commands = commands.iter().map(|&command| Command { global_z: 0.0, ..command }).collect();
            // On grey, both light and shade show.
            let list = DisplayList { commands, clear_color: [0.5, 0.5, 0.5, 1.0], ..frame.list.clone() };
            self.look(&Frame::new(list, frame.options))
        });
        Ok(differences(&old?, &new?).is_none())
    }

    fn picture_fault(&mut self, start: &Session, attempt: &Session) -> Result<Option<(String, Difference)>> {
        let (goal, frame) = (self.look(start.frame())?, attempt.frame());
        if let Some(difference) = differences(&goal, &self.look(frame)?) {
            return Ok(Some((format!("the picture differs in {}", count(difference.pixels, "pixel")), difference)));
        }
        let engine = frame.options.engine;
        let may_shuffle =
            !engine.rules().stable_ties && frame.list.commands.iter().any(|command| command.global_z != 0.0);
        for seed in (0..SHUFFLES).filter(|_| may_shuffle) {
            let shuffled = Frame::new(frame.list.clone(), Options { tie_seed: Some(seed), ..frame.options });
            if let Some(difference) = differences(&goal, &self.look(&shuffled)?) {
                let fault = format!("nodes of equal global Z overlap, and {engine} may draw them in either order");
                return Ok(Some((fault, difference)));
            }
        }
        Ok(None)
    }

    fn look(&mut self, frame: &Frame) -> Result<Image> {
        Ok(self.0.capture(frame, &PaintOptions::default())?)
    }
}

fn differences(goal: &Image, found: &Image) -> Option<Difference> {
    (goal != found).then(|| Difference::between(goal, found, 0))?.filter(|difference| difference.largest > TOLERANCE)
}
