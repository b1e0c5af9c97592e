use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use batchlab_base::error::Result;
use batchlab_gl::{Camera, PaintOptions};
use batchlab_lang::tr;
use batchlab_report::{approximate, draw_calls, nodes};

use crate::scene_args::SceneArgs;
use crate::{Verdict, output};

const WARM_UP_FRAMES: usize = 10;
const STAGES: [&str; 6] = ["script", "actions", "sort", "visit", "batch", "gl"];

/// Time frames, stage by stage; needs no display
#[derive(clap::Args)]
pub struct Args {
    /// How many frames to time, after ten to warm up
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Print one JSON value and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

/// Times are medians, in milliseconds. The counts are the last frame's.
#[derive(serde::Serialize)]
struct Results {
    frame_ms: f64,
    stages: BTreeMap<&'static str, f64>,
    load_ms: f64,
    frames: u32,
    nodes: usize,
    draw_calls: usize,
    approximate: bool,
    bytes_uploaded: usize,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let results = self.measure()?;
        if self.json {
            return output::print_json(&results).map(|()| Verdict::Passed);
        }
        let stages: String =
            STAGES.iter().map(|stage| format!("  {stage:<8}{:>9.3} ms\n", results.stages[stage])).collect();
        let time = tr!("bench-time", ms = format!("{:.3}", results.frame_ms), frames = results.frames);
        let (nodes, calls) = (nodes(results.nodes), draw_calls(results.draw_calls) + approximate(results.approximate));
        let counts =
            tr!("bench-counts", nodes, calls, bytes = results.bytes_uploaded, ms = format!("{:.1}", results.load_ms));
        output::print(format!("{time}\n{stages}{counts}\n"))?;
        Ok(Verdict::Passed)
    }

    fn measure(&self) -> Result<Results> {
        let start = Instant::now();
        let mut session = self.scene.run()?;
        let load_ms = start.elapsed().as_secs_f64() * 1e3;
        let mut camera = Camera::new()?;
        let painter = camera.painter()?;
        let (mut samples, mut bytes_uploaded) = (Vec::new(), 0);
        for _ in 0..WARM_UP_FRAMES + self.frames as usize {
            let start = Instant::now();
            session.step()?;
            let built = Instant::now();
            let options = PaintOptions { brightness: session.world.brightness, ..PaintOptions::default() };
            bytes_uploaded = painter.paint(session.frame(), &options)?.bytes_uploaded;
            painter.finish();
            let times = session.world.timings;
            samples.push([
                times.script,
                times.actions,
                times.sort,
                times.visit,
                times.batch,
                built.elapsed(),
                start.elapsed(),
            ]);
        }
        let median = |column: usize| {
            let mut times: Vec<Duration> = samples[WARM_UP_FRAMES..].iter().map(|sample| sample[column]).collect();
            times.sort_unstable();
            times[times.len() / 2].as_secs_f64() * 1e3
        };
        Ok(Results {
            frame_ms: median(STAGES.len()),
            stages: STAGES.into_iter().zip((0..).map(median)).collect(),
            load_ms,
            frames: self.frames,
            nodes: session.world.tree.count(),
            draw_calls: session.frame().batches.len(),
            approximate: session.world.log.is_approximate(),
            bytes_uploaded,
        })
    }
}
