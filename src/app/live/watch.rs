//! Tells when a file that the scene read, or looked for, has changed.
//!
//! Editors save by rename, which would end a watch on the file itself, so it is the folders that are watched.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use notify::{Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::assets::BUILT_IN_SCRIPTS;
use crate::error::Error;

/// A save is several events. It is over once there has been none for this long.
const QUIET: Duration = Duration::from_millis(10);
/// Saves that never pause still give a reload this often.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

pub(super) struct Watcher {
    notifier: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    shared: Arc<Mutex<Shared>>,
    /// Why a save may go unnoticed.
    pub fault: Option<Error>,
}

#[derive(Default)]
struct Shared {
    files: BTreeSet<PathBuf>,
    /// The first and the last event since the scene was loaded.
    changes: Option<(Instant, Instant)>,
}

impl Shared {
    fn note_change(&mut self) {
        let now = Instant::now();
        self.changes = Some((self.changes.map_or(now, |(first, _)| first), now));
    }

    /// Whether the path is one of the files, or a folder on the way to one.
    fn cares_about(&self, path: &PathBuf) -> bool {
        self.files.range::<PathBuf, _>(path..).next().is_some_and(|file| file.starts_with(path))
    }
}

impl Watcher {
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let shared = Arc::<Mutex<Shared>>::default();
        let heard = shared.clone();
        let hear = move |event: notify::Result<Event>| {
            let mut shared = lock(&heard);
            if event.is_ok_and(|event| event.need_rescan() || event.paths.iter().any(|path| shared.cares_about(path))) {
                shared.note_change();
                drop(shared);
                wake();
            }
        };
        // A load opens the files, so with access events each load would set off the next.
        let notifier = RecommendedWatcher::new(hear, notify::Config::default().with_event_kinds(EventKindMask::CORE));
        let fault = notifier.as_ref().err().map(cannot_watch);
        Self { notifier: notifier.ok(), folders: BTreeSet::new(), shared, fault }
    }

    /// The files were read after `read_from`. One that has been saved since, and was not watched, counts as changed.
    pub fn add<'a>(&mut self, files: impl IntoIterator<Item = &'a Path>, read_from: SystemTime) {
        for file in files {
            if file.starts_with(BUILT_IN_SCRIPTS) || lock(&self.shared).files.contains(file) {
                continue;
            }
            // A link's target is what an editor saves.
            for path in dunce::canonicalize(file).into_iter().chain([file.to_owned()]) {
                self.watch_folder_of(&path);
                lock(&self.shared).files.insert(path);
            }
            let saved = file.metadata().and_then(|file| file.modified());
            if saved.is_ok_and(|saved| (read_from..SystemTime::now()).contains(&saved)) {
                lock(&self.shared).note_change();
            }
        }
    }

    /// Watches anew, since folders may have been deleted or made. To be called before the files are read.
    pub fn renew(&mut self) {
        for folder in std::mem::take(&mut self.folders) {
            // This fails for a folder that is gone, whose watch has gone with it.
            _ = self.notifier.as_mut().map(|notifier| notifier.unwatch(&folder));
        }
        let files = lock(&self.shared).files.clone();
        let mut parents = BTreeSet::new();
        files.iter().filter(|file| parents.insert(file.parent())).for_each(|file| self.watch_folder_of(file));
    }

    /// If something has changed, how long until [`Self::take_change`] will say so.
    pub fn time_to_settle(&self) -> Option<Duration> {
        let (first, last) = lock(&self.shared).changes?;
        Some((last + QUIET).min(first + LONGEST_WAIT).saturating_duration_since(Instant::now()))
    }

    pub fn take_change(&mut self) -> bool {
        self.time_to_settle() == Some(Duration::ZERO) && lock(&self.shared).changes.take().is_some()
    }

    /// Of a file whose folder does not exist, watches the nearest one that does.
    fn watch_folder_of(&mut self, file: &Path) {
        let nearest = || file.ancestors().skip(1).find(|folder| folder.is_dir());
        let Some(notifier) = &mut self.notifier else { return };
        // A nearer folder may appear before the watch has begun, so this looks again.
        while let Some(folder) = nearest().filter(|&folder| self.folders.insert(folder.to_owned())) {
            if let Err(error) = notifier.watch(folder, RecursiveMode::NonRecursive) {
                self.fault = folder.is_dir().then(|| cannot_watch(&error));
            }
        }
    }
}

fn cannot_watch(error: &notify::Error) -> Error {
    Error::new(format!("cannot watch for saves: {error}")).with_note("press Ctrl+R in the window to reload")
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
