//! A lower bound on a frame's draw calls, over all orders in which overlapping draws keep their order.

use batchlab_report::compare::{Coverage, OverlapMap};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashSet;

/// A draw that never batches costs one draw call. The rest are counted for each material.
///
/// Take draws that each overlap the next, with the materials A, B, A. Their order is fixed, so A needs two draw calls.
/// Each material is charged for the chain of overlaps in which it is interrupted most often.
pub fn lower_bound(snapshot: &Snapshot) -> u32 {
    let (frame, profile) = (&snapshot.frame, snapshot.engine.profile());
    let (mut coverage, mut map, mut overlaps) = (Coverage::default(), OverlapMap::default(), Vec::new());
    coverage.size = snapshot.screen.size;
    let mut materials = Vec::new();
    for draw in frame.batches.iter().flat_map(|batch| frame.members(batch)).filter_map(|command| command.draw()) {
        coverage.spans.clear();
        coverage.add_draw(draw, snapshot);
        map.add(materials.len() as u32, 0, &coverage.spans, &mut overlaps);
        materials.push(profile.joins(draw.kind).then_some(draw.material));
    }
    let most_runs = |material| {
        let is_own = |draw: u32| u32::from(materials[draw as usize] == Some(material));
        let mut runs: Vec<u32> = (0..materials.len() as u32).map(is_own).collect();
        for &(lower, upper) in &overlaps {
            runs[upper as usize] = runs[upper as usize].max(runs[lower as usize] + is_own(upper) * (1 - is_own(lower)));
        }
        runs.into_iter().max().unwrap_or_default()
    };
    let joining: u32 = FxHashSet::from_iter(materials.iter().flatten().copied()).into_iter().map(most_runs).sum();
    (joining + materials.iter().filter(|material| material.is_none()).count() as u32).min(frame.batches.len() as u32)
}
