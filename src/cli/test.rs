use std::fmt::{self, Display};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use batchlab_assets::save::{Kind, Output};
use batchlab_base::error::{Error, Result};
use batchlab_lang::tr;
use batchlab_report::terminal;
use batchlab_report::terminal::{BAD, FAINT, GOOD, STRONG, plain};
use batchlab_testing::{Broken, Case, Outcome, Settings};
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::{Verdict, output};

/// How many printed lines are shown with a failure.
const LAST_PRINTED: usize = 10;

/// Run regression scripts: files named *_test.lua
#[derive(clap::Args)]
pub struct Args {
    /// Test files, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run only the tests whose file or name holds this text; may repeat
    #[arg(short = 'k', long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Name the tests, and run none
    #[arg(long)]
    list: bool,
    /// Write the snapshots that are missing or differ
    #[arg(long)]
    update: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Where to write the pictures of a failure [default: failures/ beside the test]
    #[arg(long, value_name = "DIR")]
    failures: Option<PathBuf>,
    /// One more place for files and `require`, for every test and scene; may repeat
    #[arg(long, value_name = "DIR")]
    assets: Vec<PathBuf>,
    /// How many tests run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// How long one test may take
    #[arg(long, value_name = "SECONDS", default_value_t = Settings::DEFAULT_SECONDS,
          value_parser = clap::value_parser!(u64).range(1..=86_400))]
    time_limit: u64,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let start = Instant::now();
        let settings = Settings {
            update: self.update,
            assets: self.assets.clone(),
            failures: self.failures.clone(),
            time_limit: Duration::from_secs(self.time_limit),
        };
        let junit = self.junit.as_deref().map(|path| Output::new(path, Kind::JUnit)).transpose()?;
        let (cases, broken) = self.choose(&settings)?;
        let mut verdict = Verdict::Passed;
        if self.list {
            output::print(cases.iter().map(|case| plain(&case.full_name(), usize::MAX) + "\n").collect::<String>())?;
        } else {
            let bar = ProgressBar::new(cases.len() as u64);
            let outcomes = batchlab_testing::run_all(&cases, &settings, self.jobs.map(Into::into), || bar.inc(1))?;
            bar.finish_and_clear();
            let results: Vec<_> = cases.into_iter().zip(outcomes).collect();
            output::print(summary(&results, start.elapsed()))?;
            if let Some(file) = junit {
                let file = file.apart_from(results.iter().flat_map(|(_, outcome)| &outcome.read))?;
                file.write(batchlab_testing::junit(&results, &broken)?.as_bytes())?;
            }
            if results.iter().any(|(_, outcome)| outcome.failure.is_some()) {
                verdict = Verdict::Failed;
            }
        }
        broken.iter().for_each(|(_, error)| output::warn(terminal::error(error)));
        let names: Vec<_> = broken.iter().map(|(file, _)| file.name.as_str()).collect();
        if names.is_empty() { Ok(verdict) } else { Err(Error::new(format!("no test ran from {}", names.join(", ")))) }
    }

    /// The tests to run, and the files that could not be read.
    fn choose(&self, settings: &Settings) -> Result<(Vec<Case>, Vec<Broken>)> {
        let files = batchlab_testing::find(&self.paths)?;
        if files.is_empty() {
            let paths: Vec<_> = self.paths.iter().map(|path| path.to_string_lossy()).collect();
            return Err(Error::new(format!("no test was found in {}", paths.join(", ")))
                .with_note("a regression script is a file named *_test.lua"));
        }
        let (mut cases, mut broken) = (Vec::new(), Vec::new());
        for (listed, file) in files.into_par_iter().map(|file| (file.cases(settings), file)).collect::<Vec<_>>() {
            listed.map_or_else(|error| broken.push((file, error)), |listed| cases.extend(listed));
        }
        cases.retain(|case| self.filter.is_empty() || self.filter.iter().any(|text| case.full_name().contains(text)));
        if cases.is_empty() && broken.is_empty() {
            return Err(Error::new(format!("no test has \"{}\" in its name", self.filter.join("\" or \"")))
                .with_note("--list names them all"));
        }
        Ok((cases, broken))
    }
}

fn summary(results: &[(Case, Outcome)], time: Duration) -> impl Display {
    fmt::from_fn(move |f| {
        for (case, outcome) in results {
            let (style, word) =
                if outcome.failure.is_some() { (BAD, tr!("test-failed")) } else { (GOOD, tr!("test-passed")) };
            writeln!(f, "{style}{word}{style:#}  {}", plain(&case.full_name(), 200))?;
        }
        let mut failed = 0;
        for (case, Outcome { failure, output, .. }) in results {
            let Some(error) = failure else { continue };
            failed += 1;
            write!(f, "\n{STRONG}{}{STRONG:#}\n{}", plain(&case.full_name(), 200), terminal::error(error))?;
            for line in &output[output.len().saturating_sub(LAST_PRINTED)..] {
                writeln!(f, "{FAINT}{}{FAINT:#}", tr!("test-printed", line = plain(line, 200)))?;
            }
        }
        let style = if failed > 0 { BAD } else { GOOD };
        write!(f, "\n{style}{}{style:#}", tr!("test-totals", passed = results.len() - failed, failed))?;
        match results.iter().map(|(_, outcome)| outcome.written).sum() {
            0 => {}
            written => write!(f, "{}", tr!("test-written", written))?,
        }
        writeln!(f, "{FAINT}{}{FAINT:#}", tr!("test-time", seconds = format!("{:.2}", time.as_secs_f32())))
    })
}
