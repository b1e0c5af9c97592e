use std::path::PathBuf;

use super::scene_args::SceneArgs;
use super::{Verdict, output};
use crate::app::{self, Start, Visit};
use crate::error::Result;
use crate::report::terminal;
use crate::session::Session;

/// Inspect a scene in a window, and reload it on save
#[derive(clap::Args)]
pub struct Args {
    /// Keep the input of the play-through in this file, for --replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let config = self.scene.flags.config(&self.scene.scene)?;
        // A script's error belongs in the window, where it can be mended. A wrong path does not.
        Session::new(config.clone())?;
        window(Start::Scene(Box::new(Visit { config, frame: self.scene.flags.frame, record: self.record })))
    }
}

/// What `batchlab` alone does.
pub fn gallery() -> Result<Verdict> {
    window(Start::Gallery)
}

pub fn window(start: Start) -> Result<Verdict> {
    let announce = |news: Result<String>| match news {
        // The window is of use even when nothing can be printed.
        Ok(line) => _ = output::print(terminal::plain(&line, usize::MAX) + "\n"),
        Err(error) => output::warn(terminal::error(&error)),
    };
    app::run(start, Box::new(announce)).map(|()| Verdict::Passed)
}
