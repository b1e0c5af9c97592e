mod pictures;

use std::path::{Path, PathBuf};

use batchlab_assets::Image;
use batchlab_assets::save::{Kind, Output};
use batchlab_base::error::{Error, Result};
use batchlab_lang::{list, tr};
use batchlab_pages::Shot;
use batchlab_profile::Release;
use batchlab_report::compare::Difference;
use batchlab_report::diff::Diff;
use batchlab_report::{FORMAT, Report};
use batchlab_session::{Session, Span, is_layout_file};

use self::pictures::PictureComparer;
use crate::check_args::CheckFlags;
use crate::share::ShareFlags;
use crate::span_args::{Played, SpanFlags};
use crate::{Verdict, check_args, output, span_heading};

/// Say which batches joined and which broke between two scenes or saved reports
#[derive(clap::Args)]
pub struct Args {
    /// A scene, or a .json file that `explain --json` wrote
    old: PathBuf,
    /// The same, after the change [default: OLD again, if a side has an engine of its own]
    #[arg(required_unless_present_any = ["old_engine", "new_engine"])]
    new: Option<PathBuf>,
    /// The old side's engine, in place of --engine
    #[arg(long, value_name = "VERSION")]
    old_engine: Option<Release>,
    /// The new side's engine, in place of --engine: shows what moving to it would change
    #[arg(long, value_name = "VERSION")]
    new_engine: Option<Release>,
    /// Print one JSON value and nothing else
    #[arg(long)]
    json: bool,
    /// Show every change, not one screen of them
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    share: ShareFlags,
    /// Write before.png, after.png and difference.png here
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Compare no pictures, which is quicker over a long span in which they differ
    #[arg(long, conflicts_with = "output")]
    skip_pictures: bool,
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
    /// A saved report. It has every frame's count, but only one frame's draws.
    Saved(Box<Report>, Span),
}

/// A side on the frame that is shown.
struct Shown {
    name: String,
    report: Report,
    span: Span,
    run: Option<Session>,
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
    fn load((flags, path): (&SpanFlags, &Path)) -> Result<Self> {
        if is_saved(path) {
            return read_report(path).map_err(|cause| Error::new(format!("{}: {cause}", path.display())));
        }
        Ok(Self::Scene(Box::new(flags.play(path)?)))
    }

    fn span(&self) -> &Span {
        match self {
            Self::Scene(played) => &played.span,
            Self::Saved(_, span) => span,
        }
    }

    fn saved_frame(&self) -> Option<u32> {
        if let Self::Saved(report, _) = self { Some(report.frame) } else { None }
    }

    /// Shows `frame` if this side has it, and otherwise its worst.
    fn on_frame(self, path: &Path, frame: u32) -> Result<Shown> {
        let name = path.display().to_string();
        match self {
            Self::Saved(report, span) => Ok(Shown { name, report: *report, span, run: None }),
            Self::Scene(played) => {
                let frame = if played.span.count(frame).is_some() { frame } else { played.span.peak_frame };
                let (run, span) = played.on_frame(frame)?;
                Ok(Shown { name, report: Report::new(&run), span, run: Some(run) })
            }
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        self.share.check()?;
        self.picture_files(&[])?;
        let mut comparer = PictureComparer::default();
        let (paths, engines) = (self.paths(), [self.old_engine, self.new_engine]);
        if let Some((path, _)) = paths.iter().zip(engines).find(|(path, engine)| is_saved(path) && engine.is_some()) {
            return Err(Error::new(format!("{} is a saved report, and keeps its engine", path.display())));
        }
        let flags = engines.map(|engine| self.flags.under(engine));
        let plans = [(&flags[0], paths[0]), (&flags[1], paths[1])];
        let is_compared = !self.skip_pictures && !paths.into_iter().any(is_saved);
        let [old, new] = if is_compared {
            let played = SpanFlags::play_pair(plans, |frame, runs| comparer.add(frame, runs))?;
            played.map(|played| Side::Scene(Box::new(played)))
        } else {
            [Side::load(plans[0])?, Side::load(plans[1])?]
        };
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
        let (old, new) = (old.on_frame(paths[0], frame)?, new.on_frame(paths[1], frame)?);
        let (mut diff, mut pictures) = (Diff::new(&old.report, &new.report), None);
        if let (true, Some(old), Some(new)) = (is_compared, &old.run, &new.run) {
            let wanted = self.output.is_some() || self.share.html.is_some();
            let (changes, images) = comparer.finish([old, new], self.flags.scene.frame.is_some(), wanted)?;
            (diff, pictures) = (diff.with_picture_changes(changes), images);
        }
        let rise =
            rise.and_then(|frame| Some(tr!("rise", from = old.span.count(frame)?, to = new.span.count(frame)?, frame)));
        let faults = if self.check { self.faults([&old, &new], rise.as_deref()) } else { Vec::new() };

        let runs = [&old, &new].into_iter().flat_map(|side| &side.run);
        let inputs: Vec<_> = runs.flat_map(|run| run.world.files.consulted()).collect();
        self.write_pictures(pictures.as_ref(), &inputs)?;
        let alerts: Vec<_> = faults.iter().map(|fault| fault.message.to_string()).collect();
        let sides =
            [&old, &new].map(|Shown { name, report, span, .. }| batchlab_pages::diff::Side { name, report, span });
        let page = || {
            let mut shot = |side: &Shown, place: usize| -> Result<_> {
                let Some(run) = &side.run else { return Ok(None) };
                Shot::take(&run.snapshot(), comparer.cameras()?.map(|cameras| &mut cameras[place])).map(Some)
            };
            let shots = [shot(&old, 0)?, shot(&new, 1)?];
            batchlab_pages::diff::html(&diff, sides, shots.each_ref().map(Option::as_ref), pictures.as_ref(), &alerts)
        };
        self.share.write(&inputs, page, || batchlab_pages::diff::markdown(&diff, sides, &alerts))?;
        self.print(&diff, &old, &new, rise.as_deref())?;
        Ok(check_args::verdict(&faults))
    }

    fn paths(&self) -> [&Path; 2] {
        [&self.old, self.new.as_ref().unwrap_or(&self.old)]
    }

    fn faults(&self, sides: [&Shown; 2], rise: Option<&str>) -> Vec<Error> {
        let unseen = sides.into_iter().flat_map(|side| {
            let faults = self.allowed.faults(&self.flags, &side.report, &side.span, false);
            faults.into_iter().map(move |fault| fault.with_note(tr!("check-side", name = side.name)))
        });
        unseen.chain(rise.map(|rise| Error::new(tr!("check-rose", rise)))).collect()
    }

    fn print(&self, diff: &Diff, old: &Shown, new: &Shown, rise: Option<&str>) -> Result {
        let (frame, old_frame, span, old_span) = (new.report.frame, old.report.frame, &new.span, &old.span);
        if self.json {
            return output::print_json(&Json { diff, frame, old_frame, span, old_span });
        }
        let before = Some(old_span).filter(|old| old.frames() == span.frames());
        let change = match (before, rise) {
            (None, _) => tr!("old-frame", old_frame),
            (_, Some(rise)) => tr!("rose-most", rise),
            _ => tr!("no-rise").into(),
        };
        let (peak, mean) =
            (format!("{} → {}", old_span.peak, span.peak), format!("{:.1} → {:.1}", old_span.mean, span.mean));
        let summary = list([tr!("peak-and-mean", peak, mean), change]);
        output::print(format_args!(
            "{}{}",
            span_heading::heading_beside(before, span, &summary, frame),
            diff.text(self.all)
        ))
    }

    /// Before, after and the difference, if they were asked for.
    fn picture_files(&self, inputs: &[&Path]) -> Result<Vec<Output>> {
        let Some(folder) = &self.output else { return Ok(Vec::new()) };
        if self.paths().into_iter().any(is_saved) {
            return Err(Error::new("a saved report has no picture for -o to write").with_note("give two scenes"));
        }
        let file = |name| Output::new(&folder.join(name), Kind::Png)?.apart_from(inputs);
        ["before.png", "after.png", "difference.png"].into_iter().map(file).collect()
    }

    fn write_pictures(&self, pictures: Option<&[Image; 2]>, inputs: &[&Path]) -> Result {
        let files = self.picture_files(inputs)?;
        if files.is_empty() {
            return Ok(());
        }
        let [old, new] =
            pictures.ok_or_else(|| Error::new("no frame could be painted on both sides, so -o has no pictures"))?;
        let images = [old, new, &Difference::marked(old, new, 0)];
        files.iter().zip(images).try_for_each(|(file, image)| file.write_png(image))
    }
}

fn is_saved(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) && !is_layout_file(path)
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
