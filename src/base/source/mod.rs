//! Script lines, the call stacks that made nodes, and which line of a stack to blame.

mod helper;
mod line;
mod stacks;

pub use line::{Entry, Line, SourceFile, is_framework};
pub use stacks::{FileId, Origin, Origins, Setter, Site, Sources, StackId};
