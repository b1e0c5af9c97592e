use std::path::{Path, PathBuf};

use batchlab_app::{Choice, Start};
use batchlab_assets::Files;
use batchlab_base::error::{Error, Result};
use batchlab_puzzle::{Guess, Kind, Level, Progress, Question, Store};
use batchlab_report::count;
use batchlab_report::terminal::{BAD, FAINT, GOOD, STRONG, WARNING, plain};
use serde_json::json;

use crate::{Verdict, output, run};

/// Play the puzzles, list them, or judge a solution
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    /// The level to open in a window: its id, its number or a file [default: the first that is not solved]
    level: Option<String>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the levels, and which are solved
    List {
        /// Print one JSON value and nothing else
        #[arg(long)]
        json: bool,
    },
    /// Print a level's task and the path of your working copy; needs no display
    Show { level: String },
    /// Print one more hint
    Hint { level: String },
    /// Judge a solution; needs no display
    Check {
        level: String,
        /// A scene or, for a predict level, a line of names for each draw call [default: your working copy]
        file: Option<PathBuf>,
    },
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        match self.command {
            None => return play(self.level.as_deref()),
            Some(Command::List { json }) => list(json),
            Some(Command::Show { level }) => show(&Level::find(&level)?),
            Some(Command::Hint { level }) => hint(&Level::find(&level)?),
            Some(Command::Check { level, file }) => return check(&Level::find(&level)?, file),
        }
        .map(|()| Verdict::Passed)
    }
}

fn play(level: Option<&str>) -> Result<Verdict> {
    let first_unsolved = || {
        let progress = progress(Store::progress);
        Level::built_in().into_iter().find(|level| !progress.is_solved(level)).map_or_else(|| Level::find("1"), Ok)
    };
    let level = Box::new(level.map_or_else(first_unsolved, Level::find)?);
    run::window(Start::Puzzle(Choice { level, store: Store::of_user() }))
}

fn list(as_json: bool) -> Result {
    let (progress, mut rows, mut text) = (progress(Store::progress), Vec::new(), String::new());
    for (level, number) in Level::built_in().iter().zip(1..) {
        let (Level { id, title, .. }, solved) = (level, progress.is_solved(level));
        let (kind, moves, task) = match &level.kind {
            Kind::Predict => ("predict", Vec::new(), "predict".into()),
            Kind::Fix(fix) => {
                ("fix", fix.moves.iter().map(|kind| kind.id()).collect(), format!("par {}: {}", fix.par, fix.allowed()))
            }
        };
        rows.push(
            json!({ "id": id, "title": title, "par": level.par()?, "solved": solved, "kind": kind, "moves": moves }),
        );
        let mark = if solved { "solved" } else { "" };
        text += &format!("{number:>2}  {GOOD}{mark:<6}{GOOD:#}  {id:<18} {title:<18} {FAINT}{task}{FAINT:#}\n");
    }
    if as_json { output::print_json(&rows) } else { output::print(text) }
}

fn show(level: &Level) -> Result {
    let copy = Store::of_user()?.working_copy(level)?;
    let task = match &level.kind {
        Kind::Predict => Question::new(level)?.table().to_string(),
        Kind::Fix(fix) => format!("Par is {}. Allowed: {}.\n", count(fix.par, "draw call"), fix.allowed()),
    };
    let (title, brief, copy) = (plain(&level.title, 100), plain(&level.brief, 2000), copy.display());
    output::print(format!(
        "{STRONG}{title}{STRONG:#}\n{brief}\n\n{task}\nEdit {copy}\nthen run `batchlab puzzle check` with this level.\n"
    ))
}

fn hint(level: &Level) -> Result {
    let progress = progress(|store| store.update(|progress| progress.reveal_hint(level)));
    let line =
        |(hint, number): (&String, usize)| format!("Hint {number} of {}: {}\n", level.hints.len(), plain(hint, 2000));
    let lines: String = progress.hints(level).iter().zip(1..).map(line).collect();
    output::print(if level.hints.is_empty() { "This level has no hints.\n" } else { &lines })
}

fn check(level: &Level, file: Option<PathBuf>) -> Result<Verdict> {
    let file = file.map_or_else(|| Store::of_user()?.working_copy(level), Ok::<_, Error>)?;
    let (solved, summary, faults) = assess(level, &file)?;
    if !solved {
        let faults: String = faults.iter().map(|fault| format!("  {}\n", plain(fault, 200))).collect();
        return output::print(format!("{BAD}not solved{BAD:#}: {summary}\n{faults}")).map(|()| Verdict::Failed);
    }
    progress(|store| store.update(|progress| progress.solve(level)));
    output::print(format!("{GOOD}solved{GOOD:#}: {summary}\n\n{}\n", plain(&level.lesson, 2000)))?;
    Ok(Verdict::Passed)
}

/// Whether the file solves the level, its count, and what else is wrong.
fn assess(level: &Level, file: &Path) -> Result<(bool, String, Vec<String>)> {
    let Kind::Fix(fix) = &level.kind else {
        let guess = Guess::parse(&encoding_rs::UTF_8.decode(&Files::default().peek(file)?).0);
        let fault = Question::new(level)?.fault(&guess);
        return Ok((
            fault.is_none(),
            format!("you predict {}", count(guess.0.len(), "draw call")),
            Vec::from_iter(fault),
        ));
    };
    let verdict = batchlab_puzzle::judge(level, fix, level.attempt(file), Vec::new())?;
    let summary = format!("{}, and par is {}", count(verdict.draw_calls, "draw call"), fix.par);
    Ok((verdict.is_solved(), summary, verdict.faults))
}

/// A verdict or a list is worth having even where the progress cannot be read or kept.
fn progress(access: impl FnOnce(&Store) -> Result<Progress>) -> Progress {
    let progress = Store::of_user().and_then(|store| access(&store));
    let notice = progress.as_ref().map_or_else(|error| Some(error.to_string()), |progress| progress.notice.clone());
    notice.iter().for_each(|notice| output::warn(format!("{WARNING}warning{WARNING:#}: {notice}\n")));
    progress.unwrap_or_default()
}
