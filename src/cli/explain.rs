use std::path::PathBuf;

use batchlab_base::error::{Error, Result};
use batchlab_lang::tr;
use batchlab_pages::{Shot, explain};
use batchlab_report::{Report, draw_calls, span_summary, terminal};
use batchlab_session::Span;
use batchlab_testing::{Budget, Peaks};

use crate::check_args::CheckFlags;
use crate::share::{self, ShareFlags};
use crate::span_args::SpanFlags;
use crate::{Verdict, check_args, output, span_heading};

/// List the draw calls of a frame, or of a span's worst frame, and why each began
#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON value and nothing else
    #[arg(long)]
    json: bool,
    /// Show every cause, draw, texture and printed line, not one screen of them
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    share: ShareFlags,
    /// Exit with status 1 if any frame has more draw calls than this
    #[arg(long, value_name = "N")]
    budget: Option<u32>,
    /// The same for the bytes of textures, such as 32M or 512K
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    texture_budget: Option<f64>,
    /// The same for overdraw: the area drawn, divided by the frame's area
    #[arg(long, value_name = "N", value_parser = parse_amount)]
    overdraw_budget: Option<f64>,
    /// The same for vertices
    #[arg(long, value_name = "N")]
    vertex_budget: Option<u32>,
    #[command(flatten)]
    check: CheckFlags,
    /// A .lua file, a game's folder (one with src/main.lua), or a layout, skeleton or map file
    scene: PathBuf,
    #[command(flatten)]
    flags: SpanFlags,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    report: &'a Report,
    span: &'a Span,
    peaks: &'a Peaks,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        self.share.check()?;
        let budget = Budget {
            draw_calls: self.budget,
            texture_bytes: self.texture_budget,
            overdraw: self.overdraw_budget,
            vertices: self.vertex_budget.map(f64::from),
        };
        let mut peaks = Peaks::for_budget(&budget);
        let played = self.flags.play_with(&self.scene, |session| peaks.measure(session, session.frame_number()))?;
        let frame = self.flags.shown(&played.span);
        let (session, span) = played.on_frame(frame)?;
        let snapshot = session.snapshot();
        let report = Report::of(&snapshot);

        let mut faults = Vec::new();
        if !budget.is_empty() {
            faults = self.check.faults(&self.flags, &report, &span, budget.expects_nothing());
        }
        if let Some(most) = self.budget.filter(|&most| span.peak > most) {
            let calls = draw_calls(span.peak);
            faults.push(Error::new(match span.first == span.last {
                true => tr!("over-budget", calls, most),
                false => tr!("over-budget-on-frame", calls, frame = span.peak_frame, most),
            }));
        }
        faults.extend(peaks.excesses(&budget).iter().map(|excess| match excess.frame == frame {
            true => excess.error(Some(&snapshot)),
            false => excess.error(None).with_note(tr!("see-that-frame", frame = excess.frame)),
        }));

        let alerts: Vec<_> = faults.iter().map(|fault| fault.message.to_string()).collect();
        let name = self.scene.display().to_string();
        let page = || {
            let shot = Shot::take(&snapshot, share::camera(tr!("no-gl-page"))?.as_mut())?;
            Ok(explain::html(&name, &report, &span, &shot, &alerts))
        };
        let inputs: Vec<_> = session.world.files.consulted().collect();
        self.share.write(&inputs, page, || explain::markdown(&name, &report, &span, &alerts))?;
        if self.json {
            output::print_json(&Json { report: &report, span: &span, peaks: &peaks })?;
        } else {
            let heading = span_heading::heading(&span, &span_summary(&span), frame);
            output::print(format_args!("{heading}{}", terminal::explanation(&report, self.all)))?;
        }
        // The process is about to end, and a large scene takes long to free.
        std::mem::forget((session, snapshot, report));
        Ok(check_args::verdict(&faults))
    }
}

fn parse_amount(text: &str) -> Result<f64, String> {
    let is_valid = |amount: &f64| amount.is_finite() && *amount >= 0.0;
    text.trim().parse().ok().filter(is_valid).ok_or_else(|| "it must be a number, 0 or more".into())
}

fn parse_bytes(text: &str) -> Result<f64, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.to_lowercase().as_str() {
        "" | "b" => Some(0),
        "k" | "kb" | "kib" => Some(10),
        "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        _ => None,
    };
    let bytes = parse_amount(number).ok().zip(shift).map(|(number, shift)| number * f64::from(1 << shift));
    bytes.ok_or_else(|| "write it as 32M, 512K or a number of bytes".into())
}
