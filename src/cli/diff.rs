use std::path::{Path, PathBuf};

use batchlab_base::error::{Error, Result};
use batchlab_gl::{Camera, GlError, PaintOptions};
use batchlab_report::diff::Diff;
use batchlab_report::terminal::BAD;
use batchlab_report::{FORMAT, Report};
use batchlab_session::{Session, Span};

use crate::span_args::{CheckFlags, Played, SpanFlags};
use crate::{Verdict, output, span_args};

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
    /// Exit with status 1 if the count rose on any frame
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    allowed: CheckFlags,
    #[command(flatten)]
    flags: SpanFlags,
}

enum Side {
    Scene(Box<Played>),
    /// It has the count of every frame, and the draws of one.
    Saved(Box<Report>, Span),
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    diff: &'a Diff,
    frame: u32,
    old_frame: u32,
    span: &'a Span,
    old_span: &'a Span,
}

impl Side {
    fn span(&self) -> &Span {
        match self {
            Self::Scene(played) => &played.span,
            Self::Saved(_, span) => span,
        }
    }

    fn saved_frame(&self) -> Option<u32> {
        if let Self::Saved(report, _) = self { Some(report.frame) } else { None }
    }

    /// On this frame if it has it, and otherwise on its worst.
    fn report(self, frame: u32) -> Result<(Report, Span, Option<Session>)> {
        match self {
            Self::Saved(report, span) => Ok((*report, span, None)),
            Self::Scene(played) => {
                let frame = if played.span.count(frame).is_some() { frame } else { played.span.peak_frame };
                played.on_frame(frame).map(|(session, span)| (Report::new(&session), span, Some(session)))
            }
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let (old, new) = (self.side(&self.old)?, self.side(&self.new)?);
        let [old_frames, frames] = [&old, &new].map(|side| side.span().frames());
        if self.check && old_frames != frames {
            let [old, new] = [old_frames, frames].map(|frames| format!("{}-{}", frames.start(), frames.end()));
            return Err(Error::new(format!(
                "one side has frames {old} and the other {new}, so they cannot be checked"
            ))
            .with_note("give the flags that the report was made with"));
        }
        let rise = new.span().greatest_rise(old.span());
        let frame = old.saved_frame().or(new.saved_frame()).or(self.flags.scene.frame).or(rise);
        let frame = frame.unwrap_or(old.span().peak_frame);
        let ((old, old_span, old_scene), (new, span, new_scene)) = (old.report(frame)?, new.report(frame)?);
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
        let rise = rise.and_then(|frame| {
            Some(format!("from {} to {} on frame {frame}", old_span.count(frame)?, span.count(frame)?))
        });
        if self.json {
            let (frame, old_frame) = (new.frame, old.frame);
            output::print_json(&Json { diff: &diff, frame, old_frame, span: &span, old_span: &old_span })?;
        } else {
            let change = match &rise {
                _ if old_span.frames() != span.frames() => format!("the old side is frame {}", old.frame),
                Some(rise) => format!("rose most {rise}"),
                None => "no frame rose".into(),
            };
            let heading =
                span_args::heading(&span, &format!("peak {} → {}, {change}", old_span.peak, span.peak), new.frame);
            output::print(format_args!("{heading}{}", diff.text(self.all)))?;
        }
        if !self.check {
            return Ok(Verdict::Passed);
        }
        let sides = [(&self.old, &old, &old_span), (&self.new, &new, &span)];
        let faults = sides.into_iter().flat_map(|(path, report, span)| {
            let faults = self.allowed.faults(&self.flags, report, span, false);
            faults.into_iter().map(move |fault| fault.with_note(format!("this is in {}", path.display())))
        });
        let verdict = span_args::verdict(&faults.collect::<Vec<_>>());
        let Some(rise) = rise else { return Ok(verdict) };
        output::warn(format!("\n{BAD}the draw calls rose{BAD:#} {rise}\n"));
        Ok(Verdict::Failed)
    }

    fn side(&self, path: &Path) -> Result<Side> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            return read_report(path).map_err(|cause| Error::new(format!("{}: {cause}", path.display())));
        }
        Ok(Side::Scene(Box::new(self.flags.play(path)?)))
    }
}

fn read_report(path: &Path) -> Result<Side, Box<dyn std::error::Error>> {
    #[derive(serde::Deserialize)]
    struct Saved {
        span: Option<Span>,
    }

    let bytes = std::fs::read(path)?;
    // A shell's `>` may write a byte-order mark, or UTF-16.
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let report: Report = serde_json::from_str(&text)?;
    match report.format {
        0 => return Err("this is not a report; `batchlab explain SCENE --json` writes one".into()),
        format if format > FORMAT => return Err(format!("its format, {format}, needs a newer batchlab").into()),
        _ => {}
    }
    let span = serde_json::from_str::<Saved>(&text)?.span.unwrap_or_else(|| {
        let mut span = Span::default();
        span.push(report.frame, Some(report.draw_calls as u32));
        span
    });
    Ok(Side::Saved(Box::new(report), span))
}
