use std::path::PathBuf;

use batchlab_assets::save::{Kind, Output};
use batchlab_base::error::Result;
use batchlab_gl::{Camera, PaintOptions, View};
use batchlab_report::span_summary;

use crate::span_args::SpanFlags;
use crate::{Verdict, output, span_heading};

/// Draw a frame, or a span's worst frame, into a PNG file; needs no display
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
    /// A .lua file, a game's folder (one with src/main.lua), or a layout, skeleton or map file
    scene: PathBuf,
    #[command(flatten)]
    flags: SpanFlags,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let file = Output::new(&self.output, Kind::Png)?;
        let played = self.flags.play(&self.scene)?;
        let (file, frame) = (file.apart_from(played.session.world.files.consulted())?, self.flags.shown(&played.span));
        let (session, span) = played.on_frame(frame)?;
        let options = PaintOptions { view: self.view, draw_limit: self.draws, brightness: session.world.brightness };
        file.write_png(&Camera::new()?.capture(session.frame(), &options)?)?;
        // The picture itself may be going to standard output.
        output::warn(span_heading::heading(&span, &span_summary(&span), frame));
        Ok(Verdict::Passed)
    }
}
