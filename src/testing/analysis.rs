//! A snapshot of the test's current frame, with the world in which to look up its nodes.

use std::ops::Deref;

use batchlab_batch::{Frame, Owner};
use batchlab_report::Cause;
use batchlab_scene::{NodeId, World};
use batchlab_session::Session;
use batchlab_snapshot::Snapshot;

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
    pub fn new(session: &'a Session) -> Self {
        Self { world: &session.world, frame: session.frame(), snapshot: session.snapshot() }
    }

    pub fn id(&self, owner: Owner) -> NodeId {
        self.tree.id_of(owner)
    }

    pub fn causes(&self) -> Vec<Cause> {
        batchlab_report::causes(self)
    }

    pub fn detail(&self, draw: usize) -> String {
        batchlab_report::detail(self, draw)
    }
}
