use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::scene_args::SceneArgs;
use super::{Verdict, output};
use crate::error::{Error, Result};
use crate::optimize::{Outcome, Request, optimize};
use crate::report::terminal::plain;
use crate::session::{MAX_FRAMES, Session};

/// A search that is over sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// Find how to draw the same picture in fewer draw calls
#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON value and nothing else
    #[arg(long)]
    json: bool,
    /// Write the complete fix here: fix.lua, any new assets, and a main.lua that runs the scene with them
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The frames that the fix must hold on [default: the reported frame and, if the scene moves, the next 120]
    #[arg(long, value_name = "A-B", value_parser = parse_frames)]
    frames: Option<RangeInclusive<u32>>,
    /// What the fix may change
    #[arg(long, value_name = "WHAT", default_value = "order")]
    allow: Allow,
    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Allow {
    /// Local Z, global Z and parents
    Order,
    /// Also textures, fonts, clips and kinds of node
    Assets,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let SceneArgs { scene, flags } = &self.scene;
        let (config, assets) = (flags.config(scene)?, self.allow == Allow::Assets);
        let outcome = search(&Request { config, frame: flags.frame, frames: self.frames.clone(), assets })?;
        let written = self.output.as_deref().map(|folder| write(&outcome, folder)).transpose()?;
        if self.json {
            return output::print_json(&outcome).map(|()| Verdict::Passed);
        }
        let offer = if outcome.after < outcome.before { "\n-o DIR writes the complete fix.\n" } else { "" };
        output::print(format_args!("{outcome}{}", written.as_deref().unwrap_or(offer))).map(|()| Verdict::Passed)
    }
}

/// Shows progress on standard error, if that is a terminal.
fn search(request: &Request) -> Result<Outcome> {
    let style = ProgressStyle::with_template("{bar:30} {msg}").expect("it is a valid template");
    let (bar, start) = (ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear), Instant::now());
    optimize(request, &|task, done| {
        if start.elapsed() > PATIENCE {
            bar.set_message(task.to_owned());
            bar.set_position((done * 100.0) as u64);
        }
        true
    })
}

/// Says how to run what it wrote.
fn write(outcome: &Outcome, folder: &Path) -> Result<String> {
    let config = outcome.fix.write(folder)?;
    // The proof ran in an empty folder, and files that were in this one could take the place of the scene's.
    if Session::load(config.clone())?.run_to(outcome.frame)?.batches.len() != outcome.after {
        return Err(Error::new(format!(
            "other files in {} change the scene; choose an empty folder",
            folder.display()
        )));
    }
    let quoted = |path: &Path| plain(&shlex::try_quote(&path.to_string_lossy()).unwrap_or_default(), usize::MAX);
    let names: Vec<_> = outcome.fix.files.iter().map(|(name, _)| name.as_str()).collect();
    let assets: String = config.assets.iter().map(|folder| format!(" --assets {}", quoted(folder))).collect();
    let (names, scene) = (names.join(", "), quoted(&config.scene));
    Ok(format!("\nWrote {names}. To see it, with the same flags as here:\n  batchlab explain {scene}{assets}\n"))
}

fn parse_frames(text: &str) -> Result<RangeInclusive<u32>, String> {
    let frame = |text: &str| text.trim().parse().ok().filter(|frame| (1..=MAX_FRAMES).contains(frame));
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let frames = frame(first).zip(frame(last)).map(|(first, last)| first..=last).filter(|frames| !frames.is_empty());
    frames.ok_or_else(|| "write it as 1-120, with frames counted from 1".into())
}
