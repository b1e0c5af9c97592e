//! The fewest draw calls that any order of a frame's draws could take, if it keeps what lies on what.

use batchlab_report::compare::{Coverage, OverlapMap};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashSet;

/// Each draw that joins nothing is a draw call. A material needs one for each of its runs on a chain of overlaps.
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
