use std::path::{Path, PathBuf};

use super::scene_args::SceneFlags;
use super::{Verdict, output};
use crate::error::{Error, Result};
use crate::gl::{Camera, GlError, PaintOptions};
use crate::report::diff::Diff;
use crate::report::{FORMAT, Report};
use crate::session::Session;

/// Say which batches joined and which broke between two scenes or saved reports
#[derive(clap::Args)]
pub struct Args {
    /// A scene, or a .json file that `explain --json` wrote
    old: PathBuf,
    /// The same, after the change
    new: PathBuf,
    /// Print one JSON value and nothing else
    #[arg(long)]
    json: bool,
    /// Show every change, not one screen of them
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    flags: SceneFlags,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let ((old, old_scene), (new, new_scene)) = (self.side(&self.old)?, self.side(&self.new)?);
        let mut diff = Diff::new(&old, &new);
        if let Some(scenes) = old_scene.zip(new_scene) {
            match Camera::new() {
                Ok(mut camera) => {
                    let mut picture = |scene: &Session| {
                        let options = PaintOptions { brightness: scene.world.brightness, ..PaintOptions::default() };
                        camera.capture(scene.frame(), &options)
                    };
                    diff = diff.with_pictures(&picture(&scenes.0)?, &picture(&scenes.1)?);
                }
                Err(error @ GlError::NoContext(_)) => output::warn(format!("the pictures are not compared: {error}\n")),
                Err(error) => return Err(error.into()),
            }
        }
        if self.json { output::print_json(&diff) } else { output::print(diff.text(self.all)) }?;
        Ok(Verdict::Passed)
    }

    fn side(&self, path: &Path) -> Result<(Report, Option<Session>)> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            let report = read_report(path).map_err(|cause| Error::new(format!("{}: {cause}", path.display())))?;
            return Ok((report, None));
        }
        let session = self.flags.run(path)?;
        Ok((Report::new(&session), Some(session)))
    }
}

fn read_report(path: &Path) -> Result<Report, Box<dyn std::error::Error>> {
    // A shell's `>` may write a byte-order mark, or UTF-16.
    let report: Report = serde_json::from_str(&encoding_rs::UTF_8.decode(&std::fs::read(path)?).0)?;
    match report.format {
        0 => Err("this is not a report; `batchlab explain SCENE --json` writes one".into()),
        format if format > FORMAT => Err(format!("its format, {format}, needs a newer batchlab").into()),
        _ => Ok(report),
    }
}
