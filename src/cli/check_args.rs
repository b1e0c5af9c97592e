//! The flags of the commands that check a budget, and the verdict of such a check.

use batchlab_base::error::{Error, Result};
use batchlab_report::{Report, terminal};
use batchlab_session::Span;
use batchlab_testing::{Coverage, check_in_frame};

use crate::span_args::SpanFlags;
use crate::{Verdict, output};

/// The flags that let a budget or a check pass in spite of missing files.
#[derive(clap::Args)]
pub struct CheckFlags {
    /// A picture or font, or a folder ending in /, whose absence does not fail the check; may repeat
    #[arg(long, value_name = "NAME")]
    allow_missing: Vec<String>,
}

impl CheckFlags {
    pub fn faults(&self, flags: &SpanFlags, report: &Report, span: &Span, may_be_empty: bool) -> Vec<Error> {
        let coverage = Coverage { allow_missing: self.allow_missing.clone() };
        let checks = [coverage.check_art(&report.missing_files), coverage.check_span(span, may_be_empty)];
        let taps = flags.scene.tap.iter().map(|&(_, at)| check_in_frame(at, report.size.into()));
        checks.into_iter().chain(taps).filter_map(Result::err).collect()
    }
}

/// Shows why a check cannot pass, if there is a reason.
pub fn verdict(faults: &[Error]) -> Verdict {
    faults.iter().for_each(|fault| output::warn(format!("\n{}", terminal::error(fault))));
    if faults.is_empty() { Verdict::Passed } else { Verdict::Failed }
}
