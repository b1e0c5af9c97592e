use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use batchlab_base::error::{Error, Result};
use batchlab_optimize::{MAX_FRAMES, Outcome, Request, optimize};
use batchlab_report::terminal::plain;
use batchlab_session::{Session, Span};
use batchlab_testing::undrawn_frames;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::scene_args::run_with;
use crate::span_args::{SpanFlags, WithSpan};
use crate::{Verdict, output, span_args};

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
    /// What the fix may change
    #[arg(long, value_name = "WHAT", default_value = "order")]
    allow: Allow,
    /// A .lua file, or a game's folder (one with src/main.lua)
    scene: PathBuf,
    #[command(flatten)]
    flags: SpanFlags,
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
        let config = self.flags.scene.config(&self.scene)?;
        let (frames, asked) = (self.flags.frames(&config.inputs), self.flags.scene.frame);
        let count = |frames: RangeInclusive<u32>| -> Result<Span> {
            if frames.size_hint().0 > MAX_FRAMES as usize {
                return Err(Error::new(format!("a fix is checked over 1 to {MAX_FRAMES} frames"))
                    .with_note("choose fewer with --frames"));
            }
            run_with(config.clone(), |session| session.play(frames, |_| Ok(()))).map(|(_, span)| span)
        };
        let frame = asked.unwrap_or(1);
        let span = count(frames.clone().unwrap_or(frame..=frame))?;
        let (frame, assets) = (self.flags.shown(&span), self.allow == Allow::Assets);
        let mut outcome = search(&Request { config, frame, frames, assets })?;
        outcome.notes.extend(undrawn_frames(&span).map(|frames| format!("the fix is not proved on {frames}")));
        let written = self.output.as_deref().map(|folder| write(&outcome, folder)).transpose()?;
        if self.json {
            return output::print_json(&WithSpan { value: &outcome, span: &span }).map(|()| Verdict::Passed);
        }
        let heading = span_args::heading(&span, &span_args::summary(&span), outcome.frame);
        let offer = if outcome.after < outcome.before { "\n-o DIR writes the complete fix.\n" } else { "" };
        output::print(format_args!("{heading}{outcome}{}", written.as_deref().unwrap_or(offer)))
            .map(|()| Verdict::Passed)
    }
}

/// Shows progress on standard error, if that is a terminal. Ctrl-C ends the process only once the search has removed
/// its temporary folders. After the search it is ignored, so that a fix is written whole.
fn search(request: &Request) -> Result<Outcome> {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, caught.clone(), signal as usize).map_err(Error::new)?;
    }
    let style = ProgressStyle::with_template("{bar:30} {msg}").expect("it is a valid template");
    let (bar, start) = (ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear), Instant::now());
    let outcome = optimize(request, &|task, done| {
        if start.elapsed() > PATIENCE {
            bar.set_message(task.to_owned());
            bar.set_position((done * 100.0) as u64);
        }
        caught.load(Ordering::Relaxed) == 0
    });
    drop(bar);
    if let signal @ 1.. = caught.load(Ordering::Relaxed) {
        signal_hook::low_level::emulate_default_handler(signal as i32).map_err(Error::new)?;
    }
    outcome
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
