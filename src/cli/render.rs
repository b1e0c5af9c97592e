use std::path::PathBuf;

use super::Verdict;
use super::scene_args::SceneArgs;
use crate::error::Result;
use crate::gl::{Camera, PaintOptions, View};
use crate::save;

/// Draw one frame into a PNG file; needs no display
#[derive(clap::Args)]
pub struct Args {
    /// The file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// What to show: normal, batches, overdraw or stencil
    #[arg(long, value_name = "NAME", default_value_t)]
    view: View,
    /// Stop after this many draw calls
    #[arg(long, value_name = "N")]
    draws: Option<usize>,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let session = self.scene.run()?;
        let options = PaintOptions { view: self.view, draw_limit: self.draws, brightness: session.world.brightness };
        save::png(&self.output, &Camera::new()?.capture(session.frame(), &options)?)?;
        Ok(Verdict::Passed)
    }
}
