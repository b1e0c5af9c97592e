//! Two states of a scene, side by side.

use std::rc::Rc;
use std::sync::{Arc, Weak};

use batchlab_assets::Image;
use batchlab_base::geometry::{Vec2, vec2};
use batchlab_batch::{Frame, Owner};
use batchlab_report::Report;
use batchlab_report::diff::Diff;
use batchlab_snapshot::Snapshot;

use super::hit::nodes_at;

/// At how many changed pixels the nodes are looked up.
const SAMPLES: usize = 100;

pub struct Comparison {
    pub diff: Diff,
    /// The number of the frame that was compared.
    pub frame: u32,
    /// At a sample of the pixels that changed, a node that was on top and the one that now covers it.
    pub covered: Vec<(Owner, Owner)>,
    /// Whether the two draw the same shapes in the same batches.
    pub(super) is_unchanged: bool,
    /// Whether both sides are from one run. Only then do their node ids match.
    is_one_run: bool,
    /// Kept until their pictures have been compared.
    sides: Option<[Arc<Snapshot>; 2]>,
}

/// Keeps the last report that it made, since one reload's new side is the next one's old side.
#[derive(Default)]
pub(super) struct Reports(Weak<Snapshot>, Rc<Report>);

impl Reports {
    fn of(&mut self, snapshot: &Arc<Snapshot>) -> Rc<Report> {
        if self.0.as_ptr() != Arc::as_ptr(snapshot) {
            *self = Self(Arc::downgrade(snapshot), Rc::new(Report::of_batches(snapshot)));
        }
        self.1.clone()
    }
}

impl Comparison {
    pub(super) fn new(old: Arc<Snapshot>, new: Arc<Snapshot>, reports: &mut Reports) -> Self {
        let (reports, lists) = ([&old, &new].map(|side| reports.of(side)), [&old.frame.list, &new.frame.list]);
        Self {
            diff: Diff::new(&reports[0], &reports[1]),
            frame: new.frame_number,
            covered: Vec::new(),
            is_unchanged: reports[0] == reports[1]
                && lists[0].quads == lists[1].quads
                && (&lists[0].vertices, &lists[0].indices) == (&lists[1].vertices, &lists[1].indices),
            is_one_run: false,
            sides: (old.frame_number == new.frame_number).then_some([old, new]),
        }
    }

    pub(super) fn within_run(old: Arc<Snapshot>, new: Arc<Snapshot>) -> Self {
        Self { is_one_run: true, ..Self::new(old, new, &mut Reports::default()) }
    }

    /// On the first call, counts the pixels that changed and gives the two pictures.
    pub fn compare_pictures(&mut self, mut paint: impl FnMut(&Frame, [f32; 4]) -> Option<Image>) -> Option<[Image; 2]> {
        let [before, after] = self.sides.take()?;
        let (old, new) = (paint(&before.frame, before.brightness)?, paint(&after.frame, after.brightness)?);
        self.diff = std::mem::take(&mut self.diff).with_pictures(&old, &new);
        if self.is_one_run {
            let changed = old.gaps(&new).zip(0..).filter_map(|(gap, place)| (gap > 0).then_some(place));
            let places = changed.step_by(self.diff.pixels_changed.unwrap_or(0) / SAMPLES + 1);
            let centre =
                |place: u32| vec2((place % new.size.x) as f32 + 0.5, (new.size.y - place / new.size.x) as f32 - 0.5);
            self.covered = places.filter_map(|place| swap_at(&before.frame, &after.frame, centre(place))).collect();
        }
        Some([old, new])
    }
}

/// The node that was on top at a point and no longer is, and the node that replaced it.
fn swap_at(before: &Frame, after: &Frame, point: Vec2) -> Option<(Owner, Owner)> {
    let (old, new) = (nodes_at(before, point), nodes_at(after, point));
    let (&lost, &took) = old.iter().zip(&new).find(|(old, new)| old != new)?;
    (new.contains(&lost) && old.contains(&took)).then_some((lost, took))
}
