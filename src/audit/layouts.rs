//! Ranks the layouts, skeletons and maps in a game's folder, each loaded alone.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use batchlab_base::error::{Error, Result};
use batchlab_report::Report;
use batchlab_report::audit::Layout;
use batchlab_session::{Config, Inputs, Session, is_layout_file};
use walkdir::{DirEntry, WalkDir};

use crate::runner::{Runner, map_with_camera};

/// How many layouts get a picture.
const PICTURES: usize = 24;

/// The costliest first, and those that do not load last. A lone scene has none. `progress` gets how many are
/// done, and how many there are.
pub fn rank(game: &Config, runner: &Runner, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Vec<Layout>> {
    let (files, done) = (find(&game.scene), AtomicUsize::new(0));
    let config = |path: &Path| Config { scene: path.into(), inputs: Inputs::default(), ..game.clone() };
    let load = |path: &Path| -> Result<Session> {
        if !runner.has_time() {
            return Err(Error::new("there was no time left to load it; allow more with --seconds"));
        }
        runner.run_to(config(path), 1)
    };
    let mut layouts = map_with_camera(&files, |path, _| {
        let file = path.strip_prefix(&game.scene).unwrap_or(path).to_string_lossy().replace('\\', "/");
        let layout = match load(path).map(|session| Report::new(&session)) {
            Ok(report) => Layout { file, peak: report.draw_calls as u32, report: Some(report), ..Layout::default() },
            Err(error) => Layout { file, error: Some(cause(error)), ..Layout::default() },
        };
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, files.len());
        (path.clone(), layout)
    });
    layouts.sort_by_key(|(_, layout)| (layout.report.is_none(), Reverse(layout.peak)));
    let pictured = layouts.iter().take(PICTURES).take_while(|(_, layout)| runner.takes_pictures && layout.peak > 0);
    let pictures = map_with_camera(&layouts[..pictured.count()], |(path, _), camera| {
        load(path).map_or(Ok(None), |session| runner.picture(&session.snapshot(), camera))
    });
    for ((_, layout), picture) in layouts.iter_mut().zip(pictures) {
        (layout.picture, layout.outlines) = picture?.unzip();
    }
    let ports = map_with_camera(&layouts, |(path, Layout { report, picture, .. }), camera| match report {
        Some(report) if runner.ports() && runner.has_time() => {
            runner.port(&config(path), (report, picture.as_deref()), camera)
        }
        _ => Ok(None),
    });
    for ((_, layout), ported) in layouts.iter_mut().zip(ports) {
        layout.ported = ported?;
    }
    Ok(layouts.into_iter().map(|(_, layout)| layout).collect())
}

/// An error's text, with its place in the layout file but without the Lua line that loaded the file.
fn cause(mut error: Error) -> String {
    error.trace.retain(|line| line.file.is_layout());
    error.to_string()
}

/// The layout files, sorted. Hidden folders are not searched, and links are not followed.
fn find(folder: &Path) -> Vec<PathBuf> {
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_shown);
    let files = entries.flatten().filter(|entry| entry.file_type().is_file());
    files.map(DirEntry::into_path).filter(|path| is_layout_file(path)).collect()
}
