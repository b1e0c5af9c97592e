//! A frame as a test looks at it: a snapshot, beside the world in which the test finds its nodes.

use std::ops::Deref;
use std::sync::Arc;

use crate::batch::{Frame, Owner};
use crate::report::{self, Cause};
use crate::scene::{NodeId, World};
use crate::session::take_snapshot;
use crate::snapshot::Snapshot;

pub struct Analysis<'a> {
    pub world: &'a World,
    pub frame: &'a Frame,
    snapshot: Snapshot,
}

impl Deref for Analysis<'_> {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}

impl<'a> Analysis<'a> {
    pub fn new(world: &'a World, frame: &'a Frame) -> Self {
        let snapshot = take_snapshot(world, Arc::new(frame.clone()), String::new(), &mut Default::default());
        Self { world, frame, snapshot }
    }

    pub fn id(&self, owner: Owner) -> NodeId {
        self.tree.id_of(owner)
    }

    pub fn causes(&self) -> Vec<Cause> {
        report::causes(self)
    }

    pub fn detail(&self, draw: usize) -> String {
        report::detail(self, draw)
    }
}
