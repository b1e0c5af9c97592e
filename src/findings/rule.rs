//! What a rule is made of.

use batchlab_base::source::Line;
use batchlab_lang::Message;
use batchlab_snapshot::{NodeId, Snapshot};

use crate::draws::Draws;

/// What a finding is about.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Node(NodeId),
    /// Its name, and the line that asked for it.
    File(&'a str, Option<&'a Line>),
}

/// Reports a finding. It takes the subject, and a function that makes the message from the subject's name.
pub type Report<'a> = dyn FnMut(Subject, &dyn Fn(&str) -> String) + 'a;

pub struct Rule {
    /// How reports and comments name it. It never changes.
    pub name: &'static str,
    pub explanation: Message,
    pub fix: Message,
    pub(crate) check: fn(&Snapshot, &Draws, &mut Report),
}
