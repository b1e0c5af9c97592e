use super::scene_args::SceneArgs;
use super::{Verdict, output};
use crate::error::Result;
use crate::report::terminal::{self, BAD};
use crate::report::{Report, count};

/// List one frame's draw calls, and why each began
#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON value and nothing else
    #[arg(long)]
    json: bool,
    /// Show every cause, draw and printed line, not one screen of them
    #[arg(long)]
    all: bool,
    /// Exit with status 1 if the frame has more draw calls than this
    #[arg(long, value_name = "N")]
    budget: Option<usize>,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let report = Report::new(&self.scene.run()?);
        if self.json { output::print_json(&report) } else { output::print(terminal::explanation(&report, self.all)) }?;
        let Some(budget) = self.budget.filter(|&budget| report.draw_calls > budget) else { return Ok(Verdict::Passed) };
        output::warn(format!(
            "\n{BAD}over budget{BAD:#}: {}, and the budget is {budget}\n",
            count(report.draw_calls, "draw call")
        ));
        Ok(Verdict::Failed)
    }
}
