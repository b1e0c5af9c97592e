//! Finds the order with the fewest draw calls, and the mildest means that gives it.
//!
//! Each region is solved apart. Local Z is tried first, then global Z, which would take a node out of its clip and so
//! serves only where there is none, and last reparenting.

pub mod global;
mod graph;
mod local;
mod reparent;
mod search;

use batchlab_batch::BatchKey;

use crate::script::Operation;
use crate::survey::{Key, Region, Survey};

/// About a third of a second.
const EFFORT: usize = 40_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    LocalZ,
    GlobalZ,
    Reparent,
}

/// One way to reorder one region.
struct Plan {
    /// As [`Region::cost`] counts.
    cost: usize,
    edits: Vec<(Key, Operation)>,
}

/// For each region, the plans that beat all milder ones.
pub struct Plans(Vec<Vec<(Means, Plan)>>);

impl Plans {
    pub fn new(survey: &Survey) -> Self {
        Self(survey.regions.iter().map(|region| plan(survey, region)).collect())
    }

    /// The best that these means can do.
    pub fn edits(&self, allowed: &[Means]) -> Vec<(Key, Operation)> {
        let best = self.0.iter().filter_map(|plans| plans.iter().rfind(|(means, _)| allowed.contains(means)));
        best.flat_map(|(_, plan)| plan.edits.iter().cloned()).collect()
    }
}

fn plan(survey: &Survey, region: &Region) -> Vec<(Means, Plan)> {
    let as_written = region.items.iter().map(|item| survey.table[item.node].global_z).enumerate();
    let (mut to_beat, mut plans) = (region.cost(as_written, survey.engine.profile()), Vec::new());
    let mut consider = |means, plan: Option<Plan>| {
        if let Some(plan) = plan.filter(|plan| plan.cost < to_beat) {
            to_beat = plan.cost;
            plans.push((means, plan));
        }
    };
    consider(Means::LocalZ, local::plan(survey, region));
    let global = region.clip.is_none().then(|| global::plan(survey, region));
    let was_free = global.as_ref().is_some_and(|&(_, was_free)| was_free);
    consider(Means::GlobalZ, global.map(|(plan, _)| plan));
    if !was_free {
        let plan = reparent::plan(survey, region);
        let moves = plan.iter().flat_map(|plan| &plan.edits).any(|(_, edit)| matches!(edit, Operation::MoveUp { .. }));
        consider(if moves { Means::Reparent } else { Means::LocalZ }, plan);
    }
    plans
}

/// No order that keeps each node in its clip, and each overlap as it is, draws the reported frame in fewer calls.
pub fn lower_bound(survey: &Survey) -> usize {
    let of_region = |region: &Region| {
        let mut shown: Vec<_> = (0..region.items.len()).filter(|&item| region.items[item].shown_at.is_some()).collect();
        shown.sort_by_key(|&item| region.items[item].shown_at);
        let (things, mut overlaps) = region.excerpt(&shown);
        overlaps.retain(|(lower, upper)| lower < upper);
        graph::lower_bound(&things, &overlaps, effort(survey, things.len()) / 4)
    };
    survey.regions.iter().map(of_region).sum()
}

/// A search's share of the effort, so that a scene with many regions takes no longer than one with few.
fn effort(survey: &Survey, things: usize) -> usize {
    (EFFORT / survey.item_count.max(things).max(1)).max(1) * things
}

impl Region {
    /// Some of the items, and the overlaps among them, by their places in that list.
    fn excerpt(&self, items: &[usize]) -> (Vec<&[BatchKey]>, Vec<(u32, u32)>) {
        let mut places = vec![None; self.items.len()];
        (0..).zip(items).for_each(|(place, &item)| places[item] = Some(place));
        let overlaps =
            self.overlaps.iter().filter_map(|&(lower, upper)| places[lower as usize].zip(places[upper as usize]));
        (items.iter().map(|&item| &self.items[item].batch_keys[..]).collect(), overlaps.collect())
    }

    /// The global Z that most items have. Among those, the tree decides the order.
    fn usual_z(&self, survey: &Survey) -> f32 {
        let all: Vec<f32> = self.items.iter().map(|item| survey.table[item.node].global_z).collect();
        all.chunk_by(|one, other| one == other).max_by_key(|equals| equals.len()).map_or(0.0, |equals| equals[0])
    }
}
