use std::path::{Path, PathBuf};

use batchlab_app::{Choice, Start};
use batchlab_assets::Files;
use batchlab_base::error::{Error, Result};
use batchlab_lang::{colon, tr};
use batchlab_puzzle::{Goal, Guess, Kind, Level, Progress, Question, Solution, Store};
use batchlab_report::draw_calls;
use batchlab_report::terminal::{BAD, FAINT, GOOD, STRONG, WARNING, plain};
use serde_json::json;

use crate::{Verdict, output, run};

/// Play the puzzles, list them, or judge a solution
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    /// The level to open in a window: its id, its number or a file [default: the first that is not solved, or the map]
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
        Level::built_in().into_iter().find(|level| !progress.is_solved(level))
    };
    let store = Store::of_user();
    run::window(match level.map(Level::find).transpose()?.or_else(first_unsolved) {
        Some(level) => Start::Puzzle(Choice { level: level.into(), store }),
        None => Start::Map(store),
    })
}

fn list(as_json: bool) -> Result {
    let (progress, mut rows, mut text) = (progress(Store::progress), Vec::new(), String::new());
    for (level, number) in Level::built_in().iter().zip(1..) {
        let (id, title, stars) = (&level.id, level.title(), progress.stars(level));
        let (moves, task) = match &level.kind {
            Kind::Predict => (Vec::new(), tr!("puzzle-predict").into()),
            Kind::Fix(fix) => {
                let task = match &fix.goal {
                    Goal::Par(par) => tr!("puzzle-fix", par, moves = fix.allowed()),
                    Goal::Show { node, .. } => tr!("puzzle-find", node),
                };
                (fix.moves.iter().map(|kind| kind.id()).collect(), task)
            }
        };
        let (kind, solved, par) = (level.kind.id(), stars > 0, level.par()?);
        rows.push(
            json!({ "id": id, "title": title, "par": par, "solved": solved, "stars": stars, "kind": kind, "moves": moves }),
        );
        let mark = if solved {
            format!("  {GOOD}{} {}{GOOD:#}", tr!("puzzle-solved"), "★".repeat(stars))
        } else {
            "".into()
        };
        text += &format!("{number:>2}  {id:<18} {title}  {FAINT}{task}{FAINT:#}{mark}\n");
    }
    if as_json { output::print_json(&rows) } else { output::print(text) }
}

fn show(level: &Level) -> Result {
    let edit = tr!("puzzle-edit", file = Store::of_user()?.working_copy(level)?.display());
    let task = match &level.kind {
        Kind::Predict => Question::new(level)?.table().to_string(),
        Kind::Fix(fix) => plain(&fix.task(), 300) + "\n",
    };
    let (title, brief, then) = (plain(level.title(), 100), plain(level.brief(), 2000), tr!("puzzle-edit.then"));
    output::print(format!("{STRONG}{title}{STRONG:#}\n{brief}\n\n{task}\n{edit}\n{then}\n"))?;
    if progress(Store::progress).is_solved(level) {
        output::print(format!("\n{GOOD}{}{GOOD:#}{}{}\n", tr!("puzzle-solved"), colon(), plain(level.lesson(), 2000)))?;
    }
    Ok(())
}

fn hint(level: &Level) -> Result {
    let (progress, all) = (progress(|store| store.update(|progress| progress.reveal_hint(level))), level.hints().len());
    let line = |(hint, number): (&str, usize)| tr!("puzzle-hint", number, all, hint = plain(hint, 2000)) + "\n";
    let lines: String = progress.hints(level).into_iter().zip(1..).map(line).collect();
    output::print(if all == 0 { format!("{}\n", tr!("puzzle-no-hints")) } else { lines })
}

fn check(level: &Level, file: Option<PathBuf>) -> Result<Verdict> {
    let file = file.map_or_else(|| Store::of_user()?.working_copy(level), Ok::<_, Error>)?;
    let ((solved, summary, faults), colon) = (assess(level, &file)?, colon());
    if !solved {
        let faults: String = faults.iter().map(|fault| format!("  {}\n", plain(fault, 200))).collect();
        output::print(format!("{BAD}{}{BAD:#}{colon}{summary}\n{faults}", tr!("puzzle-not-solved")))?;
        return Ok(Verdict::Failed);
    }
    progress(|store| {
        let progress = store.update(|progress| progress.solve(level))?;
        if matches!(level.kind, Kind::Fix(_)) {
            store.keep_solution(level, &Solution::of_file(&file)?)?;
        }
        Ok(progress)
    });
    let lesson = plain(level.lesson(), 2000);
    output::print(format!("{GOOD}{}{GOOD:#}{colon}{summary}\n\n{lesson}\n", tr!("puzzle-solved")))?;
    Ok(Verdict::Passed)
}

/// Whether the file solves the level, its count, and what else is wrong.
fn assess(level: &Level, file: &Path) -> Result<(bool, String, Vec<String>)> {
    let Kind::Fix(fix) = &level.kind else {
        let guess = Guess::parse(&encoding_rs::UTF_8.decode(&Files::default().peek(file)?).0);
        let fault = Question::new(level)?.fault(&guess);
        return Ok((fault.is_none(), tr!("puzzle-guess", draws = draw_calls(guess.0.len())), Vec::from_iter(fault)));
    };
    let verdict = batchlab_puzzle::judge(level, fix, level.attempt(file), Vec::new())?;
    let draws = draw_calls(verdict.draw_calls);
    let summary = verdict.par.map_or_else(|| draws.clone(), |par| tr!("puzzle-score", draws, par));
    Ok((verdict.is_solved(), summary, verdict.faults))
}

/// If the progress cannot be read or saved, the command still goes on.
fn progress(access: impl FnOnce(&Store) -> Result<Progress>) -> Progress {
    let progress = Store::of_user().and_then(|store| access(&store));
    let notice = progress.as_ref().map_or_else(|error| Some(error.to_string()), |progress| progress.notice.clone());
    notice.iter().for_each(|notice| output::warn(format!("{WARNING}warning{WARNING:#}: {notice}\n")));
    progress.unwrap_or_default()
}
