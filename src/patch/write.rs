//! Writes a patch, into another folder or in place.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use batchlab_assets::save;
use batchlab_base::error::{Error, Result};

use crate::patch::{Change, Patch};

const DIFF: &str = "changes.patch";
/// How that file starts. The lines that follow list what was written with it.
const HEADING: &str =
    "# Written by batchlab optimize. The diff has the text; copy the pictures too. MD5 of each file:\n";
/// The folder for backups, under the scene's folder.
const BACKUPS: &str = ".batchlab";

impl Patch {
    /// Writes `files` into a folder, with this patch's diff. It replaces only what an earlier call left there unchanged.
    pub fn write_to_folder(&self, folder: &Path, files: &[(&str, &[u8])]) -> Result {
        let earlier = earlier_files(folder)?;
        let is_in_the_way = |path: &PathBuf| path.symlink_metadata().is_ok() && !earlier.contains(path);
        if let Some(path) = files.iter().map(|(name, _)| folder.join(name)).find(is_in_the_way) {
            return Err(in_the_way(&path));
        }
        let sums: String = files.iter().map(|(name, bytes)| format!("# {:x} {name}\n", md5::compute(bytes))).collect();
        earlier.iter().try_for_each(|path| fs::remove_file(path).map_err(|error| failed("remove", path, error)))?;
        save::bytes(&folder.join(DIFF), &[HEADING.as_bytes(), sums.as_bytes(), &self.diff()].concat())?;
        files.iter().try_for_each(|(name, bytes)| save::bytes(&folder.join(name), bytes))
    }

    /// Makes every change or none. Returns the backup folder under `root`, if any file was replaced.
    pub fn apply(&self, root: &Path) -> Result<Option<PathBuf>> {
        if let Some(change) = self.changes.iter().find(|change| !change.finds_its_original()) {
            let cause = if change.old.is_some() { "has changed since it was read" } else { "is in the way" };
            return Err(Error::new(format!("{} {cause}, so nothing was written", change.path.display()))
                .with_note("optimize again"));
        }
        let folders = (1u64..).map(|number| root.join(BACKUPS).join(format!("replaced-{number}")));
        let backup = folders.into_iter().find(|folder| !folder.exists()).expect("some number is free");
        let replaced: BTreeMap<_, _> =
            self.changes.iter().filter_map(|it| Some((&it.name, it.old.as_ref()?))).collect();
        replaced.iter().try_for_each(|(name, old)| save::bytes(&backup.join(name), old))?;

        // New files go first. They have no effect until a changed file refers to them.
        let mut changes = Vec::from_iter(&self.changes);
        changes.sort_by_key(|change| change.old.is_some());
        for (done, change) in changes.iter().enumerate() {
            if let Err(error) = change.write(&change.new) {
                let note = match changes[..done].iter().rev().try_for_each(|change| change.undo()) {
                    Ok(()) => "every file is as it was".into(),
                    Err(_) => format!("some files have changed; their originals are in {}", backup.display()),
                };
                return Err(error.with_note(note));
            }
        }
        Ok((!replaced.is_empty()).then_some(backup))
    }
}

impl Change {
    fn finds_its_original(&self) -> bool {
        match &self.old {
            Some(old) => fs::read(&self.path).is_ok_and(|bytes| *bytes == **old),
            None => self.path.symlink_metadata().is_err(),
        }
    }

    fn write(&self, bytes: &[u8]) -> Result {
        let permissions = self.path.metadata().map(|file| file.permissions());
        save::bytes(&self.path, bytes)?;
        permissions
            .map_or(Ok(()), |own| fs::set_permissions(&self.path, own))
            .map_err(|it| failed("write", &self.path, it))
    }

    fn undo(&self) -> Result {
        match &self.old {
            Some(old) => self.write(old),
            None => fs::remove_file(&self.path).map_err(|error| failed("remove", &self.path, error)),
        }
    }
}

/// The files that an earlier patch left in a folder. One that was edited since is an error, as it would mix with the new.
fn earlier_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let Ok(diff) = fs::read(folder.join(DIFF)) else { return Ok(Vec::new()) };
    let diff = String::from_utf8_lossy(&diff);
    let list = diff.strip_prefix(HEADING).ok_or_else(|| in_the_way(&folder.join(DIFF)))?;
    let mut paths = Vec::new();
    for (sum, name) in list.lines().map_while(|line| line.strip_prefix("# ")?.split_once(' ')) {
        let (path, is_inside) =
            (folder.join(name), Path::new(name).components().all(|it| matches!(it, Component::Normal(_))));
        match fs::read(&path) {
            Ok(bytes) if is_inside && format!("{:x}", md5::compute(&bytes)) == sum => paths.push(path),
            Ok(_) => return Err(in_the_way(&path)),
            Err(_) => {}
        }
    }
    Ok(paths)
}

fn in_the_way(path: &Path) -> Error {
    Error::new(format!("cannot write beside {}: it is not as an earlier fix left it", path.display()))
        .with_note("choose an empty folder")
}

fn failed(verb: &str, path: &Path, cause: std::io::Error) -> Error {
    Error::new(format!("cannot {verb} {}: {cause}", path.display()))
}
