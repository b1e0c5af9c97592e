//! Runs scenes to the frames that are reported, in parallel, and takes their pictures.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use batchlab_assets::Image;
use batchlab_base::error::Result;
use batchlab_gl::{Camera, PaintOptions};
use batchlab_profile::Release;
use batchlab_report::Report;
use batchlab_report::audit::Ported;
use batchlab_report::cost::Outlines;
use batchlab_report::diff::Diff;
use batchlab_session::{Config, Session};
use batchlab_snapshot::Snapshot;

#[derive(Default)]
pub struct Runner {
    pub takes_pictures: bool,
    new_engine: Option<Release>,
    deadline: Option<Instant>,
    was_late: AtomicBool,
    inputs: Mutex<BTreeSet<PathBuf>>,
}

/// A frame as a page shows it.
pub type Picture = (Arc<Image>, Arc<Outlines>);

impl Runner {
    pub fn new(takes_pictures: bool, new_engine: Option<Release>, deadline: Option<Instant>) -> Self {
        Self { takes_pictures, new_engine, deadline, ..Self::default() }
    }

    pub fn run_to(&self, config: Config, frame: u32) -> Result<Session> {
        let mut session = Session::load(config)?;
        session.run_to(frame)?;
        let read = session.world.files.consulted().map(Path::to_owned);
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner).extend(read);
        Ok(session)
    }

    /// `None` if no pictures are wanted, or the time is up. The camera is made when it is first needed.
    pub fn picture(&self, snapshot: &Snapshot, camera: &mut Option<Camera>) -> Result<Option<Picture>> {
        if !self.takes_pictures || !self.has_time() {
            return Ok(None);
        }
        let camera = match camera {
            Some(camera) => camera,
            None => camera.insert(Camera::new()?),
        };
        let options = PaintOptions { brightness: snapshot.brightness, ..PaintOptions::default() };
        Ok(Some((camera.capture(&snapshot.frame, &options)?.into(), Outlines::of(snapshot).into())))
    }

    pub fn ports(&self) -> bool {
        self.new_engine.is_some()
    }

    /// Runs the frame that `old` reports under the new engine, if there is one.
    pub fn port(
        &self,
        config: &Config,
        (old, old_picture): (&Report, Option<&Image>),
        camera: &mut Option<Camera>,
    ) -> Result<Option<Ported>> {
        let Some(release) = self.new_engine else { return Ok(None) };
        let mut config = Config { release: Some(release), ..config.clone() };
        config.setup.engine = Some(release.nearest());
        let session = match self.run_to(config, old.frame) {
            Ok(session) => session,
            Err(error) => return Ok(Some(Ported { error: Some(error.to_string()), ..Ported::default() })),
        };
        let snapshot = session.snapshot();
        let picture = old_picture.map_or(Ok(None), |_| self.picture(&snapshot, camera))?.map(|(picture, _)| picture);
        let pixels_changed = old_picture.zip(picture.as_deref()).map(|(old, new)| old.pixels_changed(new));
        let Diff { after, lines, removed_calls, .. } = Diff::new(old, &Report::of_batches(&snapshot));
        let picture = picture.filter(|_| pixels_changed > Some(0));
        Ok(Some(Ported { peak: Some(after as u32), error: None, pixels_changed, lines, removed_calls, picture }))
    }

    /// Call this before any work that can be skipped.
    pub fn has_time(&self) -> bool {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        self.was_late.fetch_or(is_late, Ordering::Relaxed);
        !is_late
    }

    /// Whether any work was left out.
    pub fn was_late(&self) -> bool {
        self.was_late.load(Ordering::Relaxed)
    }

    pub fn into_inputs(self) -> BTreeSet<PathBuf> {
        self.inputs.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Maps the items in parallel, starting them in order. Each thread reuses one camera.
pub fn map_with_camera<T: Sync, R: Send>(items: &[T], work: impl Fn(&T, &mut Option<Camera>) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_turns = |_: rayon::BroadcastContext| {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let mut camera = None;
        places.map_while(|place| Some((place, work(items.get(place)?, &mut camera)))).collect::<Vec<_>>()
    };
    let mut results: Vec<_> = rayon::broadcast(take_turns).into_iter().flatten().collect();
    results.sort_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}
