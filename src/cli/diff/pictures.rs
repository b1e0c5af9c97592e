//! Compares the pictures of two runs, frame by frame. It paints only what may differ and has changed.

use batchlab_assets::{Image, Sampling, TextureId};
use batchlab_base::error::Result;
use batchlab_gl::{Camera, PaintOptions};
use batchlab_lang::tr;
use batchlab_report::compare::DrawComparer;
use batchlab_report::diff::{PictureChanges, PixelChange};
use batchlab_session::Session;
use batchlab_snapshot::Snapshot;

use crate::share;

/// Every pair is before and after.
#[derive(Default)]
pub struct PictureComparer {
    changes: PictureChanges,
    draws: DrawComparer,
    /// Made on first use, and `Some(None)` without GL. Each run has its own, to keep its render textures.
    cameras: Option<Option<[Camera; 2]>>,
    /// The revisions that were last compared, and the result. It is reused while they stay the same.
    last: Option<([Revisions; 2], Option<u32>)>,
    most_changed: Option<([Image; 2], [Snapshot; 2])>,
}

/// All that a picture depends on, unless it has render textures or a script's shaders.
#[derive(PartialEq)]
struct Revisions {
    frame: u64,
    brightness: [f32; 4],
    textures: Vec<(TextureId, u32, Sampling)>,
}

impl Revisions {
    fn of(session: &Session) -> Option<Self> {
        let list = &session.frame().list;
        let textures = list.textures.values().map(|texture| {
            let state = texture.state();
            (texture.id, state.revision, state.sampling)
        });
        let (frame, brightness) = (session.frame().revision, session.world.brightness);
        let is_plain = list.targets.is_empty() && list.shadings.states.is_empty();
        is_plain.then(|| Self { frame, brightness, textures: textures.collect() })
    }
}

impl PictureComparer {
    /// Takes in the next frame.
    pub fn add(&mut self, frame: u32, runs: [&Session; 2]) -> Result {
        let revisions = Revisions::of(runs[0]).zip(Revisions::of(runs[1])).map(<[_; 2]>::from);
        let pixels = match self.last.take() {
            Some((last, pixels)) if revisions.as_ref() == Some(&last) => pixels,
            _ => self.pixels_changed(runs)?,
        };
        self.last = revisions.map(|revisions| (revisions, pixels));
        self.changes.push(frame, pixels);
        Ok(())
    }

    pub fn cameras(&mut self) -> Result<Option<&mut [Camera; 2]>> {
        if self.cameras.is_none() {
            let first = share::camera(tr!("no-gl-diff"))?;
            self.cameras = Some(first.map(|first| Camera::new().map(|second| [first, second])).transpose()?);
        }
        Ok(self.cameras.as_mut().and_then(Option::as_mut))
    }

    /// What changed, with the pictures of one frame if they differ or are `wanted`. That is the runs' current frame. If
    /// only other frames changed and it is not `pinned`, it is the one that changed most.
    pub fn finish(
        &mut self,
        runs: [&Session; 2],
        pinned: bool,
        wanted: bool,
    ) -> Result<(PictureChanges, Option<[Image; 2]>)> {
        let (mut changes, frame) = (std::mem::take(&mut self.changes), runs[1].frame_number());
        let here = changes.span.count(frame).filter(|_| runs[0].frame_number() == frame);
        let has_changed = here > Some(0);
        let shown = match self.most_changed.take() {
            Some(most) if most.1[1].frame_number == frame || !(pinned || has_changed) => Some(most),
            _ if has_changed || (wanted && here.is_some()) => {
                self.paint(runs)?.map(|images| (images, runs.map(Session::snapshot)))
            }
            _ => None,
        };
        changes.shown = shown.as_ref().map(|(images, snapshots)| PixelChange::new(images, snapshots.each_ref()));
        Ok((changes, shown.map(|(images, _)| images)))
    }

    fn pixels_changed(&mut self, runs: [&Session; 2]) -> Result<Option<u32>> {
        if self.draws.are_equal(runs.map(Session::frame)) && runs[0].world.brightness == runs[1].world.brightness {
            return Ok(Some(0));
        }
        let Some(images) = self.paint(runs)? else { return Ok(None) };
        let pixels = if images[0] == images[1] { 0 } else { images[0].pixels_changed(&images[1]) as u32 };
        if pixels > self.changes.span.peak {
            self.most_changed = Some((images, runs.map(Session::snapshot)));
        }
        Ok(Some(pixels))
    }

    fn paint(&mut self, runs: [&Session; 2]) -> Result<Option<[Image; 2]>> {
        let Some([old, new]) = self.cameras()? else { return Ok(None) };
        let capture = |camera: &mut Camera, run: &Session| {
            camera.capture(run.frame(), &PaintOptions { brightness: run.world.brightness, ..PaintOptions::default() })
        };
        Ok(Some([capture(old, runs[0])?, capture(new, runs[1])?]))
    }
}
