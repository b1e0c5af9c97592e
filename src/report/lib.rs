//! Reads a snapshot, and says why each draw call began and which script lines cost most.

pub mod advice;
pub mod audit;
mod breaks;
mod causes;
mod caveats;
pub mod compare;
pub mod cost;
pub mod diff;
mod engine;
mod model;
mod passes;
mod rule;
pub mod stacking;
pub mod syntax;
pub mod terminal;
mod words;

pub use breaks::Break;
pub use causes::{Cause, causes, detail, remarks};
pub use caveats::caveats;
pub use engine::{RemovedCall, engine_title};
pub use model::{
    CauseReport, DrawReport, FORMAT, FindingReport, InertCall, NodeReport, Report, miscased_file, missing_file,
};
pub use passes::{PassReport, passes};
pub use rule::Rule;
pub use words::{
    approximate, bytes, columns, count, draw_calls, frame, more, nodes, pad, percent, sentence, short_place,
    span_summary, texture_label,
};

batchlab_lang::messages!("advice", "causes", "diff", "report", "rules", "stacking");
