//! How a command ended, if nothing was at fault.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// A budget, a test or a puzzle failed.
    Failed,
}
