use std::path::PathBuf;

use batchlab_base::error::Result;
use batchlab_report::terminal::BAD;
use batchlab_report::{Report, count, terminal};

use crate::span_args::{CheckFlags, SpanFlags, WithSpan};
use crate::{Verdict, output, span_args};

/// List the draw calls of a frame, or of a span's worst frame, and why each began
#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON value and nothing else
    #[arg(long)]
    json: bool,
    /// Show every cause, draw and printed line, not one screen of them
    #[arg(long)]
    all: bool,
    /// Exit with status 1 if any frame has more draw calls than this
    #[arg(long, value_name = "N")]
    budget: Option<usize>,
    #[command(flatten)]
    check: CheckFlags,
    /// A .lua file, or a game's folder (one with src/main.lua)
    scene: PathBuf,
    #[command(flatten)]
    flags: SpanFlags,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let played = self.flags.play(&self.scene)?;
        let frame = self.flags.shown(&played.span);
        let (session, span) = played.on_frame(frame)?;
        let report = Report::new(&session);
        if self.json {
            output::print_json(&WithSpan { value: &report, span: &span })?;
        } else {
            let heading = span_args::heading(&span, &span_args::summary(&span), frame);
            output::print(format_args!("{heading}{}", terminal::explanation(&report, self.all)))?;
        }
        let Some(budget) = self.budget else { return Ok(Verdict::Passed) };
        let verdict = span_args::verdict(&self.check.faults(&self.flags, &report, &span, budget == 0));
        if span.peak as usize <= budget {
            return Ok(verdict);
        }
        let peak = count(span.peak as usize, "draw call");
        let when = if span.first == span.last { String::new() } else { format!(" on frame {}", span.peak_frame) };
        output::warn(format!("\n{BAD}over budget{BAD:#}: {peak}{when}, and the budget is {budget}\n"));
        Ok(Verdict::Failed)
    }
}
