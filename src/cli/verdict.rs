//! The outcome of a command that ran without an error.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// A budget, a test or a puzzle failed.
    Failed,
}
