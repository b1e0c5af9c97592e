//! What a rule is made of.

use std::fmt::Arguments;

use batchlab_snapshot::{NodeId, Snapshot};

use crate::draws::Draws;

/// Takes a node, and the rest of a sentence that starts with its name.
pub type Report<'a> = dyn FnMut(NodeId, Arguments) + 'a;

pub struct Rule {
    /// How reports and comments name it. It never changes.
    pub name: &'static str,
    pub explanation: &'static str,
    pub fix: &'static str,
    pub(crate) check: fn(&Snapshot, &Draws, &mut Report),
}
