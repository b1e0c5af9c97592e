//! Reads Lua source, edits it in its own style, and writes a set of changed files. Knows no nodes and no batching.

mod edit;
mod parse;
mod patch;
mod script;
mod write;

pub use edit::{Edit, apply};
pub use patch::{Change, OldLines, Patch, changed_lines};
pub use script::{Argument, Call, Function, Loop, ResultUse, Script, Use, Value};
