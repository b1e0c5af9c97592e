//! The command line: a file per command.

mod audit;
mod bench;
mod capture;
mod check_args;
mod diff;
#[cfg(windows)]
mod double_click;
mod explain;
mod help;
mod new;
mod optimize;
mod output;
mod puzzle;
mod reference;
mod render;
mod run;
mod scene_args;
mod share;
mod span_args;
mod span_heading;
mod test;
mod verdict;

use std::process::ExitCode;

use batchlab_base::error::Result;
use batchlab_lang::Lang;
use batchlab_report::terminal;
use clap::{CommandFactory, Parser, Subcommand};

use self::verdict::Verdict;

batchlab_lang::messages!("commands", "help", "puzzle");

/// Runs cocos2d-x Lua scenes, and says why each draw call happens and at which line.
#[derive(Parser)]
#[command(name = "batchlab", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The language of reports and the window: en, zh or ja [default: the locale's]
    #[arg(long, global = true, value_name = "LANG")]
    lang: Option<Lang>,
}

const EXAMPLES: &str = "\
Examples:
  batchlab                                  open the gallery and the puzzles
  batchlab run bag.lua                      inspect a scene, and reload it on save
  batchlab audit my-game -o audit           find and rank a game's screens
  batchlab explain my-game --tap 10:480,340 --budget 20
  batchlab optimize bag.lua -o fixed
  batchlab render bag.lua --view batches -o bag.png

Exit status: 0 fine; 1 a budget, test or puzzle failed; 2 the call, the scene or a file is at fault.";

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Explain(explain::Args),
    Audit(audit::Args),
    Diff(diff::Args),
    Render(render::Args),
    Optimize(optimize::Args),
    Test(test::Args),
    Puzzle(puzzle::Args),
    Bench(bench::Args),
    New(new::Args),
    Capture(capture::Args),
    Api(reference::Args),
    /// Print a completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    #[cfg(windows)]
    if let Some(status) = double_click::run() {
        return status;
    }
    let Cli { command, lang } = Cli::try_parse().unwrap_or_else(|error| help::exit(&error, Cli::command));
    lang.unwrap_or_else(Lang::of_locale).choose();
    match command.map_or_else(run::gallery, dispatch) {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            output::warn(terminal::error(&error));
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command) -> Result<Verdict> {
    match command {
        Command::Explain(args) => args.run(),
        Command::Audit(args) => args.run(),
        Command::Render(args) => args.run(),
        Command::Run(args) => args.run(),
        Command::Diff(args) => args.run(),
        Command::Optimize(args) => args.run(),
        Command::Test(args) => args.run(),
        Command::Puzzle(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::New(args) => args.run(),
        Command::Capture(args) => args.run(),
        Command::Api(args) => args.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "batchlab", &mut script);
            output::print(String::from_utf8_lossy(&script)).map(|()| Verdict::Passed)
        }
    }
}
