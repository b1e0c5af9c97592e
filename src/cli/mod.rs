//! The command line: a file per command.

mod bench;
mod explain;
mod output;
mod render;
mod scene_args;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::Result;
use crate::report::terminal;

/// Runs cocos2d-x Lua scenes, and says why each draw call happens and at which line.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  batchlab explain bag.lua --budget 20
  batchlab render bag.lua --view batches -o bag.png

Exit status: 0 fine; 1 a budget, test or puzzle failed; 2 the call, the scene or a file is at fault.";

#[derive(Subcommand)]
enum Command {
    Explain(explain::Args),
    Render(render::Args),
    Bench(bench::Args),
}

/// How a command ended, if nothing was at fault.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Passed,
    /// A budget, a test or a puzzle failed.
    Failed,
}

pub fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            output::warn(terminal::error(&error));
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> Result<Verdict> {
    match command {
        Command::Explain(args) => args.run(),
        Command::Render(args) => args.run(),
        Command::Bench(args) => args.run(),
    }
}
