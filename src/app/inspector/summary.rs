//! What the panels need to know of a frame, worked out once and not for each frame of the interface.

use std::time::{Duration, Instant};

use batchlab_assets::TextureId;
use batchlab_batch::{Owner, TieRange};
use batchlab_report::{Cause, Rule, causes, remarks};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;

use crate::live::Live;

/// While the scene plays, refreshing a cached value may take at most 1/N of the time.
const SHARE_OF_TIME: u32 = 100;

/// A value that follows the frame's batches. In a large scene that plays it lags a little, so whoever reads it checks
/// that its nodes and draws still exist.
pub struct Cached<T>(Option<Entry<T>>);

struct Entry<T> {
    value: T,
    layout_revision: u64,
    edition: u64,
    good_until: Instant,
}

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Cached<T> {
    pub fn get(&mut self, live: &Live, make: impl FnOnce() -> T) -> &T {
        let (layout_revision, edition) =
            (live.snapshot().map_or(0, |shown| shown.frame.layout_revision), live.edition());
        let may_lag =
            |entry: &Entry<T>| live.is_running() && entry.edition == edition && Instant::now() < entry.good_until;
        self.0.take_if(|entry| entry.layout_revision != layout_revision && !may_lag(entry));
        let make = || {
            let (start, value) = (Instant::now(), make());
            let rest = (start.elapsed() * SHARE_OF_TIME).min(Duration::from_secs(2));
            Entry { value, layout_revision, edition, good_until: start + rest }
        };
        &self.0.get_or_insert_with(make).value
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }
}

/// Where a node's first drawing is in the frame. All count from 0.
#[derive(Clone, Copy)]
pub struct DrawPosition {
    pub visit: u32,
    pub draw: u32,
    pub command: u32,
}

pub struct FrameSummary {
    pub causes: Vec<Cause>,
    /// The title of each cause. It is stored, since it needs the snapshot that the cause came from.
    pub titles: Vec<String>,
    /// The same, in a form that starts with what tells them apart.
    pub short_titles: Vec<String>,
    /// What each rule costs, the costliest first. Nodes that draw alone count as one rule.
    pub rules: Vec<(Rule, usize)>,
    /// Empty if there is only one.
    pub passes: Vec<batchlab_report::PassReport>,
    /// For each texture, its first draw call and how many it has. The busiest comes first.
    pub textures: Vec<(usize, usize)>,
    pub tie_range: Option<TieRange>,
    pub remarks: Vec<String>,
    /// By owner.
    positions: Vec<Option<DrawPosition>>,
}

impl FrameSummary {
    pub fn new(snapshot: &Snapshot) -> Self {
        let (frame, causes) = (&snapshot.frame, causes(snapshot));
        let mut rules = Vec::<(Rule, usize)>::new();
        for cause in &causes {
            match rules.iter_mut().find(|(rule, _)| rule.mark().0 == cause.rule.mark().0) {
                Some((_, cost)) => *cost += cause.batches.len(),
                None => rules.push((cause.rule, cause.batches.len())),
            }
        }
        rules.sort_by_key(|&(_, cost)| std::cmp::Reverse(cost));

        let mut textures = FxHashMap::default();
        for (index, batch) in frame.batches.iter().enumerate().filter(|(_, it)| it.material.texture != TextureId::NONE)
        {
            textures.entry(batch.material.texture).or_insert((index, 0)).1 += 1;
        }
        let mut textures = Vec::from_iter(textures.into_values());
        textures.sort_by_key(|&(first, draws)| (std::cmp::Reverse(draws), first));

        let mut draw_of = vec![0; frame.list.commands.len()];
        for (index, batch) in frame.batches.iter().enumerate().rev() {
            frame.order[batch.members.range()].iter().for_each(|&command| draw_of[command as usize] = index as u32);
        }
        let mut positions = Vec::new();
        let drawings =
            frame.list.commands.iter().zip(draw_of).zip(0..).filter(|((command, _), _)| command.draw().is_some());
        for (visit, ((command, draw), index)) in (0..).zip(drawings) {
            let owner = command.owner.0 as usize;
            positions.resize(positions.len().max(owner + 1), None);
            positions[owner].get_or_insert(DrawPosition { visit, draw, command: index });
        }
        let short_title = |cause: &Cause| {
            cause.changes_to(snapshot).map_or(cause.rule.title().into(), |to| format!("{} → {to}", cause.rule.mark().1))
        };
        Self {
            short_titles: causes.iter().map(short_title).collect(),
            titles: causes.iter().map(|cause| cause.title(snapshot)).collect(),
            causes,
            rules,
            passes: batchlab_report::passes(snapshot),
            textures,
            tie_range: frame.tie_range(),
            remarks: remarks(snapshot),
            positions,
        }
    }

    pub fn position(&self, owner: Owner) -> Option<DrawPosition> {
        *self.positions.get(owner.0 as usize)?
    }
}
