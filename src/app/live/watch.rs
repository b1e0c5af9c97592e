//! Tells when a file that the scene read, or looked for, has changed.
//!
//! Editors save by rename, which would end a watch on the file itself, so it is the folders that are watched.
//! Some file systems send no events and do not say so, such as NFS and WSL's Windows drives, so the files are polled too.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant, SystemTime};

use batchlab_assets::BUILT_IN_SCRIPTS;
use notify::{Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

/// A save is several events. It is over once there has been none for this long.
const QUIET: Duration = Duration::from_millis(10);
/// Saves that never pause still give a reload this often.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
/// The pause between two polls.
const POLL: Duration = Duration::from_millis(300);

pub(super) struct Watcher {
    /// `None` if the system has no watches left. Polling then finds every change.
    notifier: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    shared: Arc<Mutex<Shared>>,
}

/// What a poll compares.
#[derive(Clone, Copy, PartialEq)]
enum Stamp {
    Absent,
    Folder,
    File { saved: Option<SystemTime>, bytes: u64 },
}

impl Stamp {
    fn of(path: &Path) -> Self {
        match path.metadata() {
            Ok(file) if file.is_dir() => Self::Folder,
            Ok(file) => Self::File { saved: file.modified().ok(), bytes: file.len() },
            Err(_) => Self::Absent,
        }
    }
}

#[derive(Default)]
struct Shared {
    /// The last known state of each file, so that a poll does not report a change that an event already did.
    files: BTreeMap<PathBuf, Stamp>,
    /// The first and the last event since the scene was loaded.
    changes: Option<(Instant, Instant)>,
}

impl Shared {
    fn note_change(&mut self) {
        let now = Instant::now();
        self.changes = Some((self.changes.map_or(now, |(first, _)| first), now));
    }

    /// Takes in an event. Tells whether the path is one of the files, or a folder on the way to one.
    fn hear_of(&mut self, path: &PathBuf) -> bool {
        let files = self.files.range_mut::<PathBuf, _>(path..).take_while(|(file, _)| file.starts_with(path));
        files.map(|(file, stamp)| *stamp = Stamp::of(file)).count() > 0
    }
}

/// Runs until the watcher is dropped. The disk may be slow, so it is read with no lock held.
fn poll(shared: &Weak<Mutex<Shared>>, wake: impl Fn()) {
    while let Some(shared) = shared.upgrade() {
        let mut files = lock(&shared).files.clone();
        files.retain(|file, stamp| Stamp::of(file) != *stamp);
        let mut known = lock(&shared);
        files.retain(|file, stamp| known.files[file] == *stamp && known.hear_of(file));
        if !files.is_empty() {
            known.note_change();
            wake();
        }
        drop(known);
        std::thread::sleep(POLL);
    }
}

impl Watcher {
    pub fn new(wake: impl Fn() + Clone + Send + 'static) -> Self {
        let shared = Arc::<Mutex<Shared>>::default();
        let (heard, polled, wake_for_poll) = (shared.clone(), Arc::downgrade(&shared), wake.clone());
        std::thread::spawn(move || poll(&polled, wake_for_poll));
        let hear = move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            let mut shared = lock(&heard);
            if event.paths.iter().filter(|path| shared.hear_of(path)).count() > 0 || event.need_rescan() {
                shared.note_change();
                drop(shared);
                wake();
            }
        };
        // A load opens the files, so with access events each load would set off the next.
        let notifier = RecommendedWatcher::new(hear, notify::Config::default().with_event_kinds(EventKindMask::CORE));
        Self { notifier: notifier.ok(), folders: BTreeSet::new(), shared }
    }

    /// The files were read after `read_from`. One that has been saved since, and was not watched, counts as changed.
    pub fn add<'a>(&mut self, files: impl IntoIterator<Item = &'a Path>, read_from: SystemTime) {
        for file in files {
            if file.starts_with(BUILT_IN_SCRIPTS) || lock(&self.shared).files.contains_key(file) {
                continue;
            }
            // A link's target is what an editor saves.
            for path in dunce::canonicalize(file).into_iter().chain([file.to_owned()]) {
                self.watch_folder_of(&path);
                let stamp = Stamp::of(&path);
                lock(&self.shared).files.insert(path, stamp);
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
        files.keys().filter(|file| parents.insert(file.parent())).for_each(|file| self.watch_folder_of(file));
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
            // A folder that cannot be watched is left to polling.
            _ = notifier.watch(folder, RecursiveMode::NonRecursive);
        }
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
