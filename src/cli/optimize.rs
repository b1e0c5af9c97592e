use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use batchlab_audit::Settings;
use batchlab_base::error::{Error, Result};
use batchlab_lang::tr;
use batchlab_optimize::{Outcome, Play, Request, optimize};
use batchlab_pages::advice;
use batchlab_report::terminal::plain;
use batchlab_session::{Config, Session};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::scene_args::run_with;
use crate::share::ShareFlags;
use crate::span_args::SpanFlags;
use crate::{Verdict, output};

/// Progress is shown only after this long.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);
/// How many of an audit's costliest screens are optimized.
const MOST_SCREENS: usize = 12;

/// Write a patch to the game's source and art that saves draw calls
#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON value and nothing else
    #[arg(long)]
    json: bool,
    /// Write the new and changed files here, with changes.patch
    #[arg(short, long, value_name = "DIR", conflicts_with = "write")]
    output: Option<PathBuf>,
    /// Make the changes in place, and keep what they replace in .batchlab
    #[arg(long)]
    write: bool,
    /// What the patch may change; each includes those before it
    #[arg(long, value_name = "WHAT", default_value = "assets")]
    allow: Allow,
    /// Take only the advice with these numbers
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    only: Vec<usize>,
    /// Also optimize the costliest screens that an audit of this many seconds finds
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, require_equals = true, value_parser = clap::value_parser!(u32).range(1..=3600))]
    audit: Option<Option<u32>>,
    #[command(flatten)]
    share: ShareFlags,
    /// A .lua file, or a game's folder (one with src/main.lua)
    scene: PathBuf,
    #[command(flatten)]
    flags: SpanFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Allow {
    /// Global Z, inside a scope that confines it
    Order,
    /// Sheets, baked fonts, and sprites in place of nodes that draw alone
    Assets,
    /// Small changes to the picture
    Looks,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        self.share.check()?;
        let allow = match self.allow {
            Allow::Order => batchlab_optimize::Allow::Order,
            Allow::Assets => batchlab_optimize::Allow::Assets,
            Allow::Looks => batchlab_optimize::Allow::Looks,
        };
        let request = Request { plays: self.plays()?, allow, only: self.only.clone() };
        let outcome = search(&request)?;
        // From here on Ctrl-C is ignored, so that the patch is written whole.
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::new(AtomicBool::new(false))).map_err(Error::new)?;
        }
        self.share.write(&[], || advice::html(&outcome.report), || advice::markdown(&outcome.report))?;
        let ending = match &self.output {
            Some(folder) => Some(write_to_folder(&outcome, folder, &request.plays[0])?),
            None if outcome.report.advice.is_empty() => None,
            None if self.write => Some(match outcome.apply()? {
                Some(backup) => tr!("optimize-wrote-with-backup", backup = quoted(&backup)),
                None => tr!("optimize-wrote").into(),
            }),
            None => Some(tr!("optimize-hint").into()),
        };
        let ending = ending.map(|text| format!("\n{text}\n")).unwrap_or_default();
        if self.json {
            output::print_json(&outcome.report)
        } else {
            output::print(format_args!("{}{ending}", outcome.report))
        }?;
        Ok(Verdict::Passed)
    }

    fn plays(&self) -> Result<Vec<Play>> {
        let given = |flags: SpanFlags| flags.plan(&self.scene).map(|(config, frames)| Play { config, frames });
        let mut plays: Vec<Play> = self.flags.for_each_replay().map(given).collect::<Result<_>>()?;
        // A scene that does not start is reported with what it printed.
        run_with(plays[0].config.clone(), |_| Ok(()))?;
        if let Some(seconds) = self.audit {
            let config = Config { inputs: Default::default(), ..plays[0].config.clone() };
            let screens = batchlab_audit::screens(&config, seconds.map_or(Settings::DEFAULT_SECONDS, f64::from))?;
            plays.retain(|_| screens.is_empty() || self.flags.names_a_play());
            plays.extend(screens.into_iter().take(MOST_SCREENS).map(|screen| {
                let (replay, frame) = (screen.replay.clone(), screen.replay.frame.unwrap_or(1));
                let keep_going = config.keep_going || replay.keep_going;
                Play { config: Config { inputs: replay.inputs, keep_going, ..config.clone() }, frames: frame..=frame }
            }));
        }
        Ok(plays)
    }
}

/// Shows progress on standard error, if that is a terminal.
fn search(request: &Request) -> Result<Outcome> {
    let style = ProgressStyle::with_template("{bar:30} {msg}").expect("it is a valid template");
    let (bar, start) = (ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear), Instant::now());
    optimize(request, &|task, done| {
        if start.elapsed() > PROGRESS_DELAY {
            bar.set_message(task.to_owned());
            bar.set_position((done * 100.0) as u64);
        }
        true
    })
}

/// Writes the patch for `-o`, and returns instructions for using it.
fn write_to_folder(outcome: &Outcome, folder: &Path, play: &Play) -> Result<String> {
    let Some(Config { scene, assets, .. }) = outcome.write_to_folder(folder)? else {
        return Ok(tr!("optimize-wrote-files", folder = quoted(folder)));
    };
    // Files that were in the folder already could take the place of the scene's.
    let written = Config { scene: scene.clone(), assets: assets.clone(), ..play.config.clone() };
    let (frame, count) = outcome.first_play_after;
    if Session::load(written)?.run_to(frame)?.batches.len() != count as usize {
        return Err(Error::new(format!("other files in {} change the scene", folder.display()))
            .with_note("choose an empty folder"));
    }
    let assets: String = assets.iter().map(|folder| format!(" --assets {}", quoted(folder))).collect();
    Ok(format!(
        "{}\n  batchlab explain {}{assets}",
        tr!("optimize-wrote-scene", folder = quoted(folder)),
        quoted(&scene)
    ))
}

fn quoted(path: &Path) -> String {
    plain(&output::shell_word(path), usize::MAX)
}
