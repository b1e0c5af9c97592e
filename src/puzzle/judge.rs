//! Judges an attempt at a fix or find level: it runs beside the level's own scene, each in a session of its own.

use batchlab_assets::Image;
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;
use batchlab_gl::Camera;
use batchlab_lang::{list, tr};
use batchlab_report::compare::TouchOrder;
use batchlab_scene::events::{Input, Phase};
use batchlab_session::{Config, Session};
use batchlab_snapshot::Snapshot;
use batchlab_whatif::{Edit, WhatIf};
use rustc_hash::FxHashMap;

use crate::compare::Comparison;
use crate::level::Level;
use crate::pictures::{PictureFault, picture_fault};
use crate::rules::{Fix, Goal};

const MOST_FAULTS: usize = 4;
/// Far more than a person can sort out.
const MAX_NODES: usize = 2000;

pub struct Verdict {
    /// On the costliest frame, and in the worst order of ties that the engine leaves open.
    pub draw_calls: usize,
    /// The same, for the level's own scene.
    pub start_draw_calls: usize,
    pub par: Option<usize>,
    /// What is wrong apart from the count.
    pub faults: Vec<String>,
    /// The frame that differs most from the goal, and its picture with those pixels marked.
    pub difference: Option<(u32, Image)>,
}

impl Verdict {
    pub fn is_solved(&self) -> bool {
        self.faults.is_empty() && self.par.is_none_or(|par| self.draw_calls <= par)
    }
}

/// The edits are made on top of the attempt's script. It needs GL, and takes the place of the thread's context.
pub fn judge(level: &Level, fix: &Fix, attempt: Config, edits: Vec<Edit>) -> Result<Verdict> {
    judge_watched(level, fix, attempt, edits, |_| Ok(()))
}

/// `watch` is called with each frame's number before it is judged. An error from it ends the judging.
pub fn judge_watched(
    level: &Level,
    fix: &Fix,
    attempt: Config,
    edits: Vec<Edit>,
    watch: impl Fn(u32) -> Result,
) -> Result<Verdict> {
    let (mut start, mut attempt) = (Session::load(level.goal())?, Session::load(attempt)?);
    let (mut what_if, mut camera) = (WhatIf::new(edits), Camera::new()?);
    let (mut draw_calls, mut start_draw_calls) = (0, 0);
    let (mut faults, mut worst) = (Vec::new(), None::<(u32, PictureFault)>);
    let dated = |fault: String, frame: u32| if fix.frames > 1 { tr!("fault-on-frame", fault, frame) } else { fault };
    for number in 1..=fix.frames {
        watch(number)?;
        start_draw_calls = start_draw_calls.max(start.step()?.batches.len());
        if start.world.tree.count() > MAX_NODES {
            return Err(Error::new(format!("{}: a level may have at most {MAX_NODES} nodes", start.name())));
        }
        what_if.advance(&mut attempt)?;
        let frame = attempt.draw()?;
        draw_calls = draw_calls.max(frame.tie_range().map_or(frame.batches.len(), |ties| ties.worst));
        if faults.is_empty() {
            let (old, new) = (start.snapshot(), attempt.snapshot());
            faults.extend(node_faults(&old, &new, fix, &mut camera)?.into_iter().map(|fault| dated(fault, number)));
            let most = worst.as_ref().map_or(0, |(_, fault)| fault.pixels);
            if let Some(fault) = picture_fault(&mut camera, &old.frame, &new.frame)?.filter(|new| new.pixels > most) {
                worst = Some((number, fault));
            }
        }
    }
    if faults.is_empty() {
        faults.extend(tap_fault(&mut start, &mut attempt)?);
    }
    faults.extend(worst.as_ref().map(|(frame, fault)| dated(fault.message.clone(), *frame)));
    if let (Goal::Show { node, .. }, Some(_)) = (&fix.goal, &worst) {
        // Listing each node's differences would give the answer away.
        faults = vec![tr!("fault-unseen", node)];
    }
    let difference = worst.map(|(frame, fault)| (frame, fault.marked));
    Ok(Verdict { draw_calls, start_draw_calls, par: fix.par(), faults, difference })
}

fn node_faults(old: &Snapshot, new: &Snapshot, fix: &Fix, camera: &mut Camera) -> Result<Vec<String>> {
    let settings = [
        (old.engine != new.engine, tr!("fault-engine", old = old.engine, new = new.engine)),
        (old.screen.size != new.screen.size, tr!("fault-size").into()),
        (old.brightness != new.brightness, tr!("fault-brightness").into()),
    ];
    if let Some((_, fault)) = settings.into_iter().find(|(differs, _)| *differs) {
        return Ok(vec![fault]);
    }
    let mut faults = Comparison::new(old, new, fix).faults(camera)?;
    if faults.is_empty() {
        faults.extend(TouchOrder::of(old).change_to(&TouchOrder::of(new)));
    } else if faults.len() > MOST_FAULTS {
        let more = faults.drain(MOST_FAULTS - 1..).count();
        faults.push(tr!("fault-more", more));
    }
    Ok(faults)
}

/// What a listener does with a touch is up to its script. So both runs are touched in the middle of each listener's
/// node and near its corners, and the same listeners must claim each touch.
fn tap_fault(start: &mut Session, attempt: &mut Session) -> Result<Option<String>> {
    let snapshot = start.snapshot();
    for corners in snapshot.listeners.iter().filter_map(|listener| listener.node).map(|id| snapshot.corners(id)) {
        let middle = corners[0].midpoint(corners[2]);
        for at in [middle].into_iter().chain(corners.map(|corner| middle.lerp(corner, 0.9))) {
            let (was, is) = (tap(start, at)?, tap(attempt, at)?);
            if was != is {
                return Ok(Some(tr!("fault-touch", x = at.x.round(), y = at.y.round(), is, was)));
            }
        }
    }
    Ok(None)
}

/// Runs a frame with a touch that begins and is cancelled, and names those who claimed it.
fn tap(session: &mut Session, at: Vec2) -> Result<String> {
    let frame = session.frame_number() + 1;
    for phase in [Phase::Began, Phase::Cancelled] {
        session.config.inputs.add(frame, Input::Touch { phase, at: at.into() });
    }
    session.advance()?;
    let Snapshot { tree, listeners, touch_offers, .. } = session.snapshot();
    let nodes = listeners.iter().filter_map(|listener| listener.node);
    let names: FxHashMap<_, _> = tree.identify(nodes).into_iter().collect();
    let name = |node| {
        Option::and_then(node, |id| names.get(&id)).map_or(tr!("fault-touch.listener").into(), ToString::to_string)
    };
    let claimed: Vec<String> =
        touch_offers.iter().filter(|offer| offer.claimed).map(|offer| name(offer.node)).collect();
    Ok(if claimed.is_empty() { tr!("fault-touch.nobody").into() } else { list(claimed) })
}
