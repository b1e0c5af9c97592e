//! The flags of the commands that look at a span of frames, and how they play one.

use std::ops::RangeInclusive;
use std::path::Path;

use batchlab_base::error::{Error, Result};
use batchlab_profile::Release;
use batchlab_session::{Config, Inputs, MAX_FRAMES, Session, Span};

use crate::output;
use crate::scene_args::{SceneFlags, run_with, show_last_printed, show_skipped_errors};

#[derive(clap::Args)]
pub struct SpanFlags {
    /// The frames to look at; the worst is shown [default: with --tap or --replay and no --frame, from 1 to 120 after
    /// the last input]
    #[arg(long, value_name = "A-B", value_parser = parse_frames)]
    frames: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    pub scene: SceneFlags,
}

/// A scene that has run to the end of its span.
pub struct Played {
    pub span: Span,
    pub session: Session,
}

impl SpanFlags {
    /// The span that was given, or that the input implies.
    pub fn frames(&self, inputs: &Inputs) -> Option<RangeInclusive<u32>> {
        let is_implied = self.scene.frame.is_none() && self.scene.has_input();
        let implied = || self.scene.replayed_frame().map_or_else(|| inputs.span(), |last| 1..=last);
        self.frames.clone().or_else(|| is_implied.then(implied))
    }

    pub fn play(&self, scene: &Path) -> Result<Played> {
        self.play_with(scene, |_| {})
    }

    /// Shows `visit` each frame that is drawn.
    pub fn play_with(&self, scene: &Path, mut visit: impl FnMut(&Session)) -> Result<Played> {
        let (config, frames) = self.plan(scene)?;
        let visit = |session: &mut Session| {
            visit(session);
            Ok(())
        };
        let (session, span) = run_with(config, |session| session.play(frames, visit))?;
        Ok(Played { span, session })
    }

    /// Plays two scenes side by side. `visit` gets each frame's number, and both scenes.
    pub fn play_pair(
        sides: [(&Self, &Path); 2],
        mut visit: impl FnMut(u32, [&Session; 2]) -> Result,
    ) -> Result<[Played; 2]> {
        let start = |(flags, scene): (&Self, &Path)| -> Result<_> {
            let (config, frames) = flags.plan(scene)?;
            let mut session = Session::new(config)?;
            let started = session.start().and_then(|()| session.advance_to(frames.start() - 1));
            started.inspect_err(|_| show_last_printed(&session))?;
            Ok((Played { session, span: Span::default() }, frames))
        };
        let step =
            |Played { session, span }: &mut Played| session.step_in(span).inspect_err(|_| show_last_printed(session));
        let ((mut old, frames), (mut new, _)) = (start(sides[0])?, start(sides[1])?);
        let progress = output::progress(frames.size_hint().0);
        for frame in frames {
            step(&mut old)?;
            step(&mut new)?;
            visit(frame, [&old.session, &new.session])?;
            progress.inc(1);
        }
        drop(progress);
        for Played { session, .. } in [&old, &new] {
            show_skipped_errors(session);
        }
        Ok([old, new])
    }

    /// The same flags, with this engine if one is given.
    pub fn under(&self, engine: Option<Release>) -> Self {
        let mut scene = self.scene.clone();
        scene.engine = engine.or(scene.engine);
        Self { frames: self.frames.clone(), scene }
    }

    pub fn for_each_replay(&self) -> impl Iterator<Item = Self> {
        self.scene.for_each_replay().into_iter().map(|scene| Self { frames: self.frames.clone(), scene })
    }

    /// Whether any flag says which frames are meant.
    pub fn names_a_play(&self) -> bool {
        self.frames.is_some() || self.scene.frame.is_some() || self.scene.has_input()
    }

    /// How to run the scene, and the frames to look at.
    pub fn plan(&self, scene: &Path) -> Result<(Config, RangeInclusive<u32>)> {
        let (config, frame) = (self.scene.config(scene)?, self.scene.frame.unwrap_or(1));
        let frames = self.frames(&config.inputs).unwrap_or(frame..=frame);
        if self.scene.frame.is_some() && !frames.contains(&frame) {
            return Err(Error::new(format!("--frame {frame} is not within --frames")));
        }
        Ok((config, frames))
    }

    /// The frame that was asked for, or that a replay leads to, or else the worst.
    pub fn shown(&self, span: &Span) -> u32 {
        self.scene.frame.or(self.scene.replayed_frame().filter(|_| self.frames.is_none())).unwrap_or(span.peak_frame)
    }
}

impl Played {
    /// The scene on one frame of the span. Its log still lists what was missing in the whole span.
    pub fn on_frame(self, frame: u32) -> Result<(Session, Span)> {
        let Self { span, mut session } = self;
        if session.frame_number() != frame {
            let (config, log) = (session.config.clone(), std::mem::take(&mut session.world.log));
            drop(session);
            session = Session::load(config)?;
            session.run_to(frame)?;
            log.missing_files().for_each(|file| session.world.log.note_missing(file.clone()));
            session.world.log.placeholders = log.placeholders;
            session.world.log.removed_calls = log.removed_calls;
        }
        if span.count(frame) != Some(session.run_to(frame)?.batches.len() as u32) {
            return Err(Error::new(format!("frame {frame} was not the same when the scene ran again"))
                .with_note("its files may have changed in between"));
        }
        Ok((session, span))
    }
}

fn parse_frames(text: &str) -> Result<RangeInclusive<u32>, String> {
    let frame = |text: &str| text.trim().parse().ok().filter(|frame| (1..=MAX_FRAMES).contains(frame));
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let frames = frame(first).zip(frame(last)).map(|(first, last)| first..=last).filter(|frames| !frames.is_empty());
    frames.ok_or_else(|| "write it as 1-120, with frames counted from 1".into())
}
