//! A frame as a test looks at it: a snapshot, beside the world in which the test finds its nodes.

use std::ops::Deref;

use crate::batch::{Frame, Owner};
use crate::report::{self, Cause};
use crate::scene::{NodeId, World};
use crate::session::Session;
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
    pub fn new(session: &'a Session) -> Self {
        Self { world: &session.world, frame: session.frame(), snapshot: session.snapshot() }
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
