use std::path::{Path, PathBuf};

use batchlab_app::{SceneStart, Start};
use batchlab_assets::save::{Kind, Output};
use batchlab_assets::{Files, save};
use batchlab_base::error::Result;
use batchlab_lang::tr;
use batchlab_report::terminal;
use batchlab_session::Session;

use crate::scene_args::SceneArgs;
use crate::{Verdict, output};

/// Inspect a scene in a window, and reload it on save; or open an audit's audit.json
#[derive(clap::Args)]
pub struct Args {
    /// Keep the input of the play-through in this file, for --replay; an earlier recording is kept beside it
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let config = self.scene.flags.config(&self.scene.scene)?;
        if let audit @ Start::Audit(_) = Start::of_file(config.clone())? {
            return window(audit);
        }
        // A wrong path fails here. A script's error is left for the window, where the user can fix it.
        Session::new(config.clone())?;
        let earlier = self.record.as_deref().map(|path| self.keep_earlier(path)).transpose()?.flatten();
        let scene = SceneStart { config, frame: self.scene.flags.only_frame(), record: self.record.clone() };
        let closed = window(Start::Scene(Box::new(scene)));
        if let Some((path, copy)) = self.record.zip(earlier)
            && std::fs::read(path).is_ok_and(|now| std::fs::read(&copy).is_ok_and(|before| before == now))
        {
            // Nothing was recorded, so the copy is not needed.
            _ = std::fs::remove_file(copy);
        }
        closed
    }

    /// Copies the recording that the first click would replace, and gives the copy's path.
    fn keep_earlier(&self, path: &Path) -> Result<Option<PathBuf>> {
        Output::new(path, Kind::Recording)?.apart_from(&self.scene.flags.replay)?;
        if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Ok(None);
        }
        let copy = save::set_aside(path, "earlier", &Files::default().peek(path)?)?;
        output::warn(tr!("earlier-recording", copy = copy.display()) + "\n");
        Ok(Some(copy))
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
    batchlab_app::run(start, Box::new(announce)).map(|()| Verdict::Passed)
}
