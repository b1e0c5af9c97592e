use std::path::{Path, PathBuf};

use batchlab_audit::{Audited, Folder, Progress, Settings, audit, summary};
use batchlab_base::error::{Error, Result};
use batchlab_lang::tr;
use batchlab_pages::audit::{html, markdown};
use batchlab_profile::Release;
use batchlab_report::terminal::plain;
use batchlab_session::Config;
use indicatif::{ProgressBar, ProgressStyle};

use crate::scene_args::{SceneFlags, parse_seconds};
use crate::share::{self, ShareFlags};
use crate::{Verdict, output};

const BAR_STEPS: usize = 100;

/// Play a game by itself, and rank its screens and layouts by their draw calls
#[derive(clap::Args)]
#[command(mut_arg("frame", |frame| frame.hide(true)), mut_arg("keep_going", |flag| flag.hide(true)))]
pub struct Args {
    /// A game's folder, or a .lua file
    game: PathBuf,
    /// How long the audit may take; a longer one plays more
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT_SECONDS, value_parser = parse_seconds)]
    seconds: f64,
    /// Write index.html, a replay for each screen and error, and a regression script here
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Also run each screen and layout under this engine, and say what moving to it would change
    #[arg(long, value_name = "VERSION")]
    new_engine: Option<Release>,
    /// Print one JSON value and nothing else
    #[arg(long)]
    json: bool,
    /// Show every screen, cause, error and layout, not one screen of them
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    share: ShareFlags,
    #[command(flatten)]
    flags: SceneFlags,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        if self.flags.frame.is_some() {
            return Err(Error::new("audit finds its own frames, and takes no --frame"));
        }
        self.share.check()?;
        let (folder, config) = (self.output.as_deref().map(Folder::new).transpose()?, self.flags.config(&self.game)?);
        let has_page = folder.is_some() || self.share.html.is_some();
        let takes_pictures = (has_page || self.new_engine.is_some()) && share::camera(tr!("no-gl-page"))?.is_some();
        let bar = output::progress(BAR_STEPS);
        bar.set_style(ProgressStyle::with_template("{bar:30} {wide_msg}").map_err(Error::new)?);
        let settings = Settings { seconds: self.seconds, takes_pictures, new_engine: self.new_engine };
        let mut audited = audit(&config, settings, &|now| show(&bar, now))?;
        drop(bar);
        audited.inputs.extend(self.flags.replay.clone());
        folder.iter().try_for_each(|folder| folder.write(&mut audited, &config, html))?;
        let Audited { audit, inputs, .. } = &audited;
        let inputs: Vec<_> = inputs.iter().map(PathBuf::as_path).collect();
        self.share.write(&inputs, || html(audit), || markdown(audit))?;
        if self.json {
            return output::print_json(audit).map(|()| Verdict::Passed);
        }
        output::print(summary(audit, self.all))?;
        output::print(match folder {
            Some(folder) => {
                next_steps(&folder, &config, audit.screens.first().and_then(|it| it.route.replay.as_ref()))?
            }
            None => format!("\n{}\n", tr!("audit-hint")),
        })?;
        Ok(Verdict::Passed)
    }
}

fn show(bar: &ProgressBar, progress: Progress) {
    let (share, message) = match progress {
        Progress::Playing(now) => {
            (now.done, tr!("audit-playing", plays = now.plays, screens = now.screens, peak = now.peak))
        }
        Progress::Layouts { done, all } => (done as f32 / all as f32, tr!("audit-layouts", done, all)),
    };
    bar.set_position((share * BAR_STEPS as f32) as u64);
    bar.set_message(message);
}

fn next_steps(folder: &Folder, config: &Config, costliest: Option<&String>) -> Result<String> {
    let word = |path: &Path| plain(&output::shell_word(path), usize::MAX);
    let mut text = format!("\n{}\n", tr!("audit-wrote", page = word(&folder.page())));
    if let Some(replay) = costliest {
        text += &format!("  batchlab explain {} --replay {}\n", word(&config.scene), word(replay.as_ref()));
    }
    text += &format!("  batchlab test {}", word(&folder.script()));
    // A test reads only under its own project, unless it is allowed more.
    let tests = batchlab_testing::find(&[folder.script()])?;
    let game = if config.scene.is_dir() {
        &config.scene
    } else {
        &config.scene.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref()).into()
    };
    for needed in [game].into_iter().chain(&config.assets).chain(&config.stubs) {
        if !dunce::canonicalize(needed).is_ok_and(|real| tests.iter().all(|test| real.starts_with(&test.project))) {
            text += &format!(" --assets {}", word(needed));
        }
    }
    Ok(text + "\n")
}
