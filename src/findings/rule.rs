//! What a rule is made of.

use std::fmt::Arguments;

use batchlab_base::source::Line;
use batchlab_snapshot::{NodeId, Snapshot};

use crate::draws::Draws;

/// What a finding is about.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Node(NodeId),
    /// Its name, and the line that asked for it.
    File(&'a str, Option<&'a Line>),
}

/// Takes a subject, and the rest of a sentence that starts with its name.
pub type Report<'a> = dyn FnMut(Subject, Arguments) + 'a;

pub struct Rule {
    /// How reports and comments name it. It never changes.
    pub name: &'static str,
    pub explanation: &'static str,
    pub fix: &'static str,
    pub(crate) check: fn(&Snapshot, &Draws, &mut Report),
}
